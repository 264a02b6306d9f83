#include "mir/passes/inherited.h"

static void follow_values(Inherited *inherited, const MirCallGraph *calls, const MirFunction *function) {
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            modes_follow_definitions(&inherited->facts, inherited->made, function, instr);
            if (instr->op == MIR_JUMP || mir_may_recurse(calls, function, instr))
                modes_follow_arguments(&inherited->facts, inherited->made, function, instr);
        }
    }
}

Inherited inherited_find(MirProgram *program, const MirCallGraph *calls) {
    Inherited inherited = {.facts = modes_without_facts(program)};
    inherited.made = modes_property(&inherited.facts);
    modes_link_with_types(&inherited.facts, inherited.made, true);
    EACH (i, calls->groups) {
        const MirGroup *group = calls->groups.items[i];
        if (group->is_recursive)
            EACH (j, group->functions) follow_values(&inherited, calls, group->functions.items[j]);
    }
    return inherited;
}

void inherited_free(Inherited *inherited) {
    arena_free(inherited->facts.scratch);
}

bool is_inherited(const Inherited *inherited, const MirFunction *function, const MirValue *variable) {
    return !horn_holds(inherited->facts.horn, variable_fact(inherited->made, function, variable));
}
