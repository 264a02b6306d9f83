/* Borrow inference: the reasons to own a parameter beyond the required ones. passes.h gives the rules. Each
 * is a Horn clause over the facts below, which only ever become true. */
#include "mir/passes/call_graph.h"
#include "mir/passes/liveness.h"
#include "mir/passes/modes.h"
#include "mir/passes/old_values.h"
#include "mir/passes/passes.h"

typedef struct {
    Modes modes;
    Horn *horn;
    const MirCallGraph *calls;
    Aliases aliases;
    Property kept;     /* something consumes it */
    Property mortal;   /* it may be freed at its last use, since no caller is sure to keep it alive */
    Property outlived; /* of a parameter: something may be allocated or updated after its last use */
    /* Of the function at hand. */
    const MirFunction *function;
    Liveness liveness;
} Borrows;

static Fact fact(const Borrows *borrows, Property property, const MirValue *value) {
    return variable_fact(property, borrows->function, value);
}

static Fact of_receiver(const Borrows *borrows, Property property, const MirInstr *instr, uint32_t arg) {
    return receiver_fact(property, borrows->function, instr, arg);
}

static void note_kept(Borrows *borrows, const MirInstr *instr) {
    EACH (i, instr->args) {
        Fact cause = mir_consumes(instr, i) ? HORN_TRUE : HORN_FALSE;
        if (instr->op == MIR_JUMP) cause = of_receiver(borrows, borrows->kept, instr, i);
        if (mir_callee_signature(instr)) cause = of_receiver(borrows, borrows->modes.owned, instr, i);
        horn_implies(borrows->horn, cause, fact(borrows, borrows->kept, instr->args.items[i]));
    }
}

static void note_mortal(Borrows *borrows, const MirInstr *instr) {
    modes_follow_definitions(&borrows->modes, borrows->mortal, borrows->function, instr);
    if (instr->op != MIR_JUMP && !mir_callee_signature(instr)) return;
    EACH (i, instr->args)
        if (instr->op == MIR_JUMP || !is_held(&borrows->liveness, instr->args.items[i]))
            horn_implies(borrows->horn, fact(borrows, borrows->mortal, instr->args.items[i]),
                         of_receiver(borrows, borrows->mortal, instr, i));
}

/* A parameter that a call takes whole lives on in the callee, which then knows whether it is outlived. */
static Fact outlived_by(const Borrows *borrows, const MirInstr *instr, const MirValue *param) {
    if (mir_callee_signature(instr))
        EACH (i, instr->args)
            if (instr->args.items[i] == param) return of_receiver(borrows, borrows->outlived, instr, i);
    return HORN_TRUE;
}

static void note_allocation(Borrows *borrows, const MirInstr *instr) {
    MirValues params = borrows->function->blocks.items[0]->params;
    EACH (i, params)
        if (mir_is_countable(params.items[i]) && !is_live(&borrows->liveness, params.items[i]))
            horn_implies(borrows->horn, outlived_by(borrows, instr, params.items[i]),
                         fact(borrows, borrows->outlived, params.items[i]));
}

static void visit_function(Borrows *borrows, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    borrows->function = function;
    borrows->liveness = liveness_of(graph);
    aliases_enter(&borrows->aliases, graph);
    EACH_BLOCK (block, function) {
        liveness_enter(&borrows->liveness, block);
        EACH_INSTR (instr, block) {
            liveness_pass_consumed(&borrows->liveness);
            note_kept(borrows, instr);
            note_mortal(borrows, instr);
            aliases_note(&borrows->aliases, &borrows->liveness, instr);
            if (mir_may_allocate(borrows->calls, block, instr)) note_allocation(borrows, instr);
            liveness_pass_borrowed(&borrows->liveness);
        }
    }
}

/* `closure` is the function's layout, if it has one. */
static void link_params(Borrows *borrows, const MirFunction *function, const MirLayout *closure) {
    EACH (i, function->signature.params) {
        if (!closure && function->signature.params.items[i].mode == MIR_UNDECIDED)
            horn_implies(borrows->horn, param_fact(borrows->kept, function, i),
                         param_fact(borrows->modes.owned, function, i));
        bool is_static = closure && i == 0 && closure->fields.count == 0;
        if (closure && !is_static)
            horn_implies(borrows->horn, borrows->mortal.types[closure->type->id] + i,
                         param_fact(borrows->mortal, function, i));
    }
}

static void own_what_would_be_held(Borrows *borrows, OldValues *old, const MirFunction *function) {
    EACH (i, function->signature.params) {
        MirParam param = function->signature.params.items[i];
        Fact owned = param_fact(borrows->modes.owned, function, i);
        if (param.mode == MIR_UNDECIDED && !horn_holds(borrows->horn, owned) &&
            horn_holds(borrows->horn, param_fact(borrows->mortal, function, i)) &&
            (param.type->holds_resource ||
             (horn_holds(borrows->horn, param_fact(borrows->outlived, function, i)) &&
              !old_values_hold(old, param.type))))
            horn_assert(borrows->horn, owned);
    }
}

/* Needs every `mortal` and `outlived` fact. Neither depends on the modes. */
static void protect_memory(Borrows *borrows) {
    OldValues *old = old_values_new(borrows->modes.program, borrows->calls, &borrows->aliases);
    for (uint32_t i = borrows->calls->groups.count; i-- > 0;) {
        const MirGroup *group = borrows->calls->groups.items[i];
        old_values_enter(old, group);
        EACH (j, group->functions) own_what_would_be_held(borrows, old, group->functions.items[j]);
    }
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

void mir_infer_borrows(MirProgram *program) {
    g_autoptr(MirCallGraph) calls = mir_call_graph_new(program);
    Borrows borrows = {.modes = modes_begin(program), .calls = calls};
    borrows.horn = borrows.modes.horn;
    borrows.aliases = aliases_new(&borrows.modes);
    borrows.kept = modes_property(&borrows.modes);
    borrows.mortal = modes_property(&borrows.modes);
    borrows.outlived = modes_property(&borrows.modes);
    modes_link_with_types(&borrows.modes, borrows.outlived, false);
    const MirLayout **closures =
        NEW_ARRAY(borrows.modes.scratch, const MirLayout *, program->functions.count);
    EACH (i, program->layouts)
        if (program->layouts.items[i]->function)
            closures[program->layouts.items[i]->function->id] = program->layouts.items[i];
    EACH (i, program->functions) {
        visit_function(&borrows, program->functions.items[i]);
        link_params(&borrows, program->functions.items[i], closures[i]);
    }
    EACH (i, program->types)
        EACH (j, program->types.items[i]->signature.params)
            own_what_all_keep(&borrows, program->types.items[i], j);
    protect_memory(&borrows);
    modes_finish(&borrows.modes);
}
