/* The required rules for parameter modes. */
#include "mir/passes/modes.h"

#include "mir/passes/liveness.h"
#include "mir/passes/passes.h"

Property modes_property(Modes *modes) {
    const MirProgram *program = modes->program;
    Property property = {NEW_ARRAY(modes->scratch, Fact, program->functions.count),
                         NEW_ARRAY(modes->scratch, Fact, program->types.count)};
    EACH (i, program->functions)
        property.functions[i] = horn_facts(modes->horn, program->functions.items[i]->variable_count);
    EACH (i, program->types)
        property.types[i] = horn_facts(modes->horn, program->types.items[i]->signature.params.count);
    return property;
}

Fact variable_fact(Property property, const MirFunction *function, const MirValue *value) {
    return mir_is_countable(value) ? property.functions[function->id] + value->id : HORN_FALSE;
}

Fact param_fact(Property property, const MirFunction *function, uint32_t param) {
    return variable_fact(property, function, function->blocks.items[0]->params.items[param]);
}

Fact receiver_fact(Property property, const MirFunction *function, const MirInstr *instr, uint32_t arg) {
    if (instr->op == MIR_JUMP)
        return variable_fact(property, function, mir_jump_target(instr)->params.items[arg]);
    if (mir_is_direct_call(instr)) return param_fact(property, instr->callee, arg);
    return property.types[instr->args.items[0]->type->id] + arg;
}

void modes_link_with_types(Modes *modes, Property property, bool mutual) {
    EACH (i, modes->program->layouts) {
        const MirLayout *layout = modes->program->layouts.items[i];
        if (!layout->function) continue;
        EACH (param, layout->function->signature.params) {
            Fact of_function = param_fact(property, layout->function, param);
            Fact of_type = property.types[layout->type->id] + param;
            horn_implies(modes->horn, of_function, of_type);
            if (mutual) horn_implies(modes->horn, of_type, of_function);
        }
    }
}

void modes_follow_definitions(Modes *modes, Property property, const MirFunction *function,
                              const MirInstr *instr) {
    if (mir_gives_lasting(instr)) return;
    EACH (i, instr->results) {
        const MirValue *lender = mir_lender(instr->results.items[i]);
        Fact cause = lender ? variable_fact(property, function, lender) : HORN_TRUE;
        horn_implies(modes->horn, cause, variable_fact(property, function, instr->results.items[i]));
    }
}

void modes_follow_arguments(Modes *modes, Property property, const MirFunction *function,
                            const MirInstr *instr) {
    EACH (i, instr->args)
        horn_implies(modes->horn, variable_fact(property, function, instr->args.items[i]),
                     receiver_fact(property, function, instr, i));
}

/* The caller of a tail call is gone before the callee runs, so it can lend only what is usable throughout it.
 * To know what that is, `owned` follows each value from its definition through reads and jumps. */
static void require(Modes *modes, const MirFunction *function, const MirInstr *instr) {
    modes_follow_definitions(modes, modes->owned, function, instr);
    if (instr->op == MIR_JUMP || mir_is_tail_call(instr))
        modes_follow_arguments(modes, modes->owned, function, instr);
}

typedef void ParamAction(Modes *modes, MirParam *param, Fact owned);

static void each_param(Modes *modes, ParamAction *action) {
    EACH (i, modes->program->functions) {
        MirFunction *function = modes->program->functions.items[i];
        EACH (j, function->signature.params)
            action(modes, &function->signature.params.items[j], param_fact(modes->owned, function, j));
    }
    EACH (i, modes->program->types) {
        MirSignature *signature = &modes->program->types.items[i]->signature;
        EACH (j, signature->params) action(modes, &signature->params.items[j], modes->owned.types[i] + j);
    }
}

static void own_if_declared(Modes *modes, MirParam *param, Fact owned) {
    if (param->mode == MIR_OWN) horn_assert(modes->horn, owned);
}

static void own_if_undecided(Modes *modes, MirParam *param, Fact owned) {
    if (param->mode == MIR_UNDECIDED) horn_assert(modes->horn, owned);
}

static void write_mode(Modes *modes, MirParam *param, Fact owned) {
    if (mir_is_reference(param->type)) param->mode = horn_holds(modes->horn, owned) ? MIR_OWN : MIR_BORROW;
}

static void forget_if_overridden(Modes *modes, MirParam *param, Fact owned) {
    if (param->mode == MIR_BORROW && horn_holds(modes->horn, owned)) param->mode = MIR_UNDECIDED;
}

Modes modes_without_facts(MirProgram *program) {
    Arena *scratch = arena_new();
    return (Modes){.program = program, .scratch = scratch, .horn = horn_new(scratch)};
}

Modes modes_begin(MirProgram *program) {
    Modes modes = modes_without_facts(program);
    modes.owned = modes_property(&modes);
    each_param(&modes, own_if_declared);
    modes_link_with_types(&modes, modes.owned, true);
    EACH (i, program->functions) {
        const MirFunction *function = program->functions.items[i];
        EACH_BLOCK (block, function)
            EACH_INSTR (instr, block) require(&modes, function, instr);
    }
    return modes;
}

void modes_finish(Modes *modes) {
    each_param(modes, write_mode);
    arena_free(modes->scratch);
}

void mir_decide_modes(MirProgram *program) {
    Modes modes = modes_begin(program);
    each_param(&modes, own_if_undecided);
    modes_finish(&modes);
}

void mir_forget_overridden_borrows(MirProgram *program) {
    Modes modes = modes_begin(program);
    each_param(&modes, own_if_undecided);
    each_param(&modes, forget_if_overridden);
    arena_free(modes.scratch);
}
