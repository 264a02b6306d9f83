#include "mir/passes/aliases.h"

Aliases aliases_new(Modes *modes) {
    Aliases aliases = {.modes = modes,
                       .aliased = modes_property(modes),
                       .returns_aliased = horn_facts(modes->horn, modes->program->functions.count)};
    modes_link_with_types(modes, aliases.aliased, true);
    return aliases;
}

void aliases_enter(Aliases *aliases, const MirGraph *graph) {
    aliases->passed_by = NEW_ARRAY(graph->scratch, const MirInstr *, graph->function->variable_count);
}

/* When a result of the instruction has an alias. A primitive's is new, or is an argument that was unique. */
static Fact gives_alias(const Aliases *aliases, const MirInstr *instr, uint32_t result) {
    if (mir_is_direct_call(instr)) return aliases->returns_aliased + instr->callee->id;
    bool is_unique = instr->op == MIR_PRIM || mir_has_trait(instr, MIR_TRAIT_WRAPS) ||
                     (result == 0 && mir_has_trait(instr, MIR_TRAIT_GIVES_UNIQUE));
    return is_unique ? HORN_FALSE : HORN_TRUE;
}

/* A value gets an alias where it is passed on or stored, if it is also used afterwards or passed twice. */
static void note_arguments(Aliases *aliases, const Liveness *liveness, const MirInstr *instr) {
    EACH (i, instr->args) {
        const MirValue *arg = instr->args.items[i];
        if (!mir_is_countable(arg) || (!mir_consumes(instr, i) && !mir_callee_signature(instr))) continue;
        if (is_live(liveness, arg) || aliases->passed_by[arg->id] == instr)
            horn_assert(aliases->modes->horn,
                        variable_fact(aliases->aliased, liveness->graph->function, arg));
        aliases->passed_by[arg->id] = instr;
    }
}

void aliases_note(Aliases *aliases, const Liveness *liveness, const MirInstr *instr) {
    Horn *horn = aliases->modes->horn;
    const MirFunction *function = liveness->graph->function;
    Fact returned = aliases->returns_aliased + function->id;
    if (instr->op != MIR_PRIM) note_arguments(aliases, liveness, instr);
    if (instr->op == MIR_JUMP || mir_callee_signature(instr))
        modes_follow_arguments(aliases->modes, aliases->aliased, function, instr);
    EACH (i, instr->results)
        horn_implies(horn, gives_alias(aliases, instr, i),
                     variable_fact(aliases->aliased, function, instr->results.items[i]));
    if (mir_is_tail_call(instr)) horn_implies(horn, gives_alias(aliases, instr, 0), returned);
    if (instr->op == MIR_RETURN)
        EACH (i, instr->args)
            horn_implies(horn, variable_fact(aliases->aliased, function, instr->args.items[i]), returned);
}

bool may_be_aliased(const Aliases *aliases, const MirFunction *function, const MirValue *value) {
    return horn_holds(aliases->modes->horn, variable_fact(aliases->aliased, function, value));
}
