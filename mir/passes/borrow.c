/* Borrow inference: the reasons to own a parameter beyond the required ones. Facts flow from uses back to
 * definitions, and only ever become true.
 *
 * A parameter is owned if it is `kept`, since borrowing would cost a retain. That a field of it is kept is no
 * reason: the field is retained either way. But if the field is `updated`, the update would copy it for as
 * long as the caller held the parameter, so then the parameter counts as updated too.
 */
#include "mir/passes/liveness.h"
#include "mir/passes/modes.h"
#include "mir/passes/passes.h"

typedef struct {
    Modes modes;
    Horn *horn;
    const MirFunction *function;
    Property kept;    /* something consumes it */
    Property updated; /* something works in place only if it, or a part of it, is unique */
    Property escapes; /* it, or a part of it, may be in its function's result */
} Borrows;

static Fact fact(const Borrows *borrows, Property property, const MirValue *value) {
    return variable_fact(property, borrows->function, value);
}

static Fact of_any_result(Borrows *borrows, Property property, const MirInstr *instr) {
    if (instr->results.count == 1) return fact(borrows, property, instr->results.items[0]);
    Fact any = horn_facts(borrows->horn, 1);
    EACH (i, instr->results)
        horn_implies(borrows->horn, fact(borrows, property, instr->results.items[i]), any);
    return any;
}

static void flow_from_receiver(Borrows *borrows, Property from, Property to, const MirInstr *instr,
                               uint32_t arg) {
    horn_implies(borrows->horn, receiver_fact(from, borrows->function, instr, arg),
                 fact(borrows, to, instr->args.items[arg]));
}

static void visit_jump(Borrows *borrows, const MirInstr *jump) {
    EACH (i, jump->args) {
        flow_from_receiver(borrows, borrows->kept, borrows->kept, jump, i);
        flow_from_receiver(borrows, borrows->updated, borrows->updated, jump, i);
        flow_from_receiver(borrows, borrows->escapes, borrows->escapes, jump, i);
    }
}

/* A recursion that lent each level a new value would keep them all until it returned. */
static void own_what_recursion_makes(Borrows *borrows, const MirInstr *call) {
    EACH (i, call->args) {
        const MirValue *arg = call->args.items[i];
        bool is_made = mir_is_countable(arg) && arg->def && !mir_gives_lasting(arg->def) && !mir_lender(arg);
        if (is_made) horn_assert(borrows->horn, param_fact(borrows->kept, call->callee, i));
    }
}

static void visit_call(Borrows *borrows, const MirInstr *call) {
    Fact result_updated = of_any_result(borrows, borrows->updated, call);
    Fact result_escapes =
        mir_is_terminator(call->op) ? HORN_TRUE : of_any_result(borrows, borrows->escapes, call);
    EACH (i, call->args) {
        const MirValue *arg = call->args.items[i];
        Fact in_result = receiver_fact(borrows->escapes, borrows->function, call, i);
        horn_both_imply(borrows->horn, in_result, result_escapes, fact(borrows, borrows->escapes, arg));
        horn_both_imply(borrows->horn, in_result, result_updated, fact(borrows, borrows->updated, arg));
        flow_from_receiver(borrows, borrows->modes.owned, borrows->kept, call, i);
        if (mir_consumes(call, i)) flow_from_receiver(borrows, borrows->updated, borrows->updated, call, i);
    }
    if (call->op == MIR_CALL && call->callee == borrows->function) own_what_recursion_makes(borrows, call);
}

/* A closure is rarely unique, and owning it would cost every function of its type a release. */
static void visit_read(Borrows *borrows, const MirInstr *read) {
    const MirValue *object = read->args.items[0];
    const MirValue *part = read->results.items[0];
    horn_implies(borrows->horn, fact(borrows, borrows->escapes, part),
                 fact(borrows, borrows->escapes, object));
    if (object->type->kind != MIR_CLOSURE)
        horn_implies(borrows->horn, fact(borrows, borrows->updated, part),
                     fact(borrows, borrows->updated, object));
}

/* When the argument that this instruction consumes wants to be unique. */
static Fact update_of(Borrows *borrows, const MirInstr *instr, uint32_t arg) {
    if (instr->op == MIR_PRIM) return instr->results.count > 0 ? HORN_TRUE : HORN_FALSE;
    if (mir_has_trait(instr, MIR_TRAIT_WRAPS))
        return fact(borrows, borrows->updated, instr->results.items[0]);
    return arg == 0 && mir_has_trait(instr, MIR_TRAIT_RECYCLES) ? HORN_TRUE : HORN_FALSE;
}

static void visit_consumer(Borrows *borrows, const MirInstr *instr) {
    Fact result_escapes =
        instr->op == MIR_RETURN ? HORN_TRUE : of_any_result(borrows, borrows->escapes, instr);
    EACH (i, instr->args) {
        const MirValue *arg = instr->args.items[i];
        if (!mir_consumes(instr, i)) continue;
        horn_assert(borrows->horn, fact(borrows, borrows->kept, arg));
        horn_implies(borrows->horn, update_of(borrows, instr, i), fact(borrows, borrows->updated, arg));
        horn_implies(borrows->horn, result_escapes, fact(borrows, borrows->escapes, arg));
    }
}

static void visit(Borrows *borrows, const MirInstr *instr) {
    if (instr->op == MIR_JUMP)
        visit_jump(borrows, instr);
    else if (mir_callee_signature(instr))
        visit_call(borrows, instr);
    else if (mir_reads_part(instr))
        visit_read(borrows, instr);
    else
        visit_consumer(borrows, instr);
}

/* Owning for the sake of one function of a closure type would cost each of the others a release. */
static void own_what_all_keep(Borrows *borrows, const MirType *type, uint32_t param) {
    Fact all = HORN_TRUE;
    EACH (i, type->layouts) {
        const MirFunction *function = type->layouts.items[i]->function;
        if (!function) continue;
        Fact so_far = horn_facts(borrows->horn, 1);
        horn_both_imply(borrows->horn, all, param_fact(borrows->kept, function, param), so_far);
        all = so_far;
    }
    if (type->signature.params.items[param].mode == MIR_UNDECIDED)
        horn_implies(borrows->horn, all, borrows->modes.owned.types[type->id] + param);
}

static void visit_function(Borrows *borrows, const MirFunction *function, bool is_closure) {
    borrows->function = function;
    EACH (i, function->signature.params) {
        if (function->signature.params.items[i].mode != MIR_UNDECIDED) continue;
        Fact owned = param_fact(borrows->modes.owned, function, i);
        if (!is_closure) horn_implies(borrows->horn, param_fact(borrows->kept, function, i), owned);
        horn_implies(borrows->horn, param_fact(borrows->updated, function, i), owned);
    }
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) visit(borrows, instr);
}

void mir_infer_borrows(MirProgram *program) {
    Borrows borrows = {.modes = modes_begin(program)};
    borrows.horn = borrows.modes.horn;
    borrows.kept = modes_property(&borrows.modes);
    borrows.updated = modes_property(&borrows.modes);
    borrows.escapes = modes_property(&borrows.modes);
    modes_link_with_types(&borrows.modes, borrows.updated, false);
    modes_link_with_types(&borrows.modes, borrows.escapes, false);
    bool *is_closure = NEW_ARRAY(borrows.modes.scratch, bool, program->functions.count);
    EACH (i, program->layouts)
        if (program->layouts.items[i]->function) is_closure[program->layouts.items[i]->function->id] = true;
    EACH (i, program->functions) visit_function(&borrows, program->functions.items[i], is_closure[i]);
    EACH (i, program->types)
        EACH (j, program->types.items[i]->signature.params)
            own_what_all_keep(&borrows, program->types.items[i], j);
    modes_finish(&borrows.modes);
}
