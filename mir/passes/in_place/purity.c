#include "mir/passes/in_place/purity.h"

#include "mir/passes/horn.h"

/* Globals hold only the words of a `const`, and whether it is evaluated yet, which no result depends on. */
static bool may_vary(const MirInstr *instr) {
    if (instr->op == MIR_GLOBAL || instr->op == MIR_SWAP_GLOBAL) return false;
    if (instr->op == MIR_NEW) return instr->layout->type->kind == MIR_CELL;
    return mir_effect_rules(mir_effect(instr)).is_impure && !mir_has_trait(instr, MIR_TRAIT_ONLY_STOPS);
}

const bool *find_determined_functions(Arena *arena, const MirProgram *program) {
    Horn *horn = horn_new(arena);
    Fact varies = horn_facts(horn, program->functions.count);
    EACH (i, program->functions) {
        EACH_BLOCK (block, program->functions.items[i]) {
            EACH_INSTR (instr, block) {
                if (mir_is_direct_call(instr))
                    horn_implies(horn, varies + instr->callee->id, varies + i);
                else if (may_vary(instr))
                    horn_assert(horn, varies + i);
            }
        }
    }
    bool *is_determined = NEW_ARRAY(arena, bool, program->functions.count);
    EACH (i, program->functions) is_determined[i] = !horn_holds(horn, varies + i);
    return is_determined;
}
