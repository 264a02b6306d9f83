/* A fixpoint. Every block parameter starts as usable throughout. It may then get a lender, which can only be
 * replaced by a lender of that lender, and at last it becomes owned. No step goes back, so the fixpoint ends.
 */
#include "mir/passes/lenders.h"

#include "mir/passes/budgets.h"

typedef struct {
    const Liveness *liveness;
    bool *lasts; /* by variable id: it is usable throughout the function */
    bool changed;
} Lenders;

static bool lasts(const Lenders *lenders, const MirValue *value) {
    return !mir_is_countable(value) || lenders->lasts[value->id];
}

/* The nearest of `candidate` and its lenders that can lend the argument to the block. */
static MirValue *common_lender(const Lenders *lenders, const MirBlock *block, MirValue *candidate,
                               const MirValue *arg) {
    for (uint32_t step = 0; candidate && step < LENDER_STEPS; step++, candidate = mir_lender(candidate)) {
        if (lasts(lenders, candidate)) break;
        if (is_live_in(lenders->liveness, block, candidate) && mir_descends_from(arg, candidate))
            return candidate;
    }
    return NULL;
}

static void pass_argument(Lenders *lenders, const MirBlock *block, MirValue *param, MirValue *arg) {
    if (!param->borrowed || lasts(lenders, arg)) return;
    MirValue *lender = common_lender(lenders, block, param->lender ? param->lender : arg, arg);
    if (lender && lender == param->lender) return;
    param->lender = lender;
    param->borrowed = lender != NULL;
    lenders->lasts[param->id] = false;
    lenders->changed = true;
}

static void visit(Lenders *lenders, const MirInstr *instr) {
    EACH (i, instr->results) {
        const MirValue *result = instr->results.items[i];
        const MirValue *lender = mir_lender(result);
        lenders->lasts[result->id] = lender ? lasts(lenders, lender) : mir_gives_lasting(instr);
    }
    if (instr->op != MIR_JUMP) return;
    const MirBlock *target = instr->arms.items[0].target;
    EACH (i, instr->args) pass_argument(lenders, target, target->params.items[i], instr->args.items[i]);
}

const bool *mir_choose_lenders(const Liveness *liveness) {
    const MirFunction *function = liveness->graph->function;
    Lenders lenders = {liveness, NEW_ARRAY(liveness->graph->scratch, bool, function->variable_count), true};
    EACH_BLOCK (block, function) {
        EACH (i, block->params) {
            MirValue *param = block->params.items[i];
            param->borrowed = block->id > 0 && mir_is_reference(param->type);
            lenders.lasts[param->id] =
                block->id > 0 ? param->borrowed : function->signature.params.items[i].mode == MIR_BORROW;
        }
    }
    while (lenders.changed) {
        lenders.changed = false;
        EACH_BLOCK (block, function)
            EACH_INSTR (instr, block) visit(&lenders, instr);
    }
    return lenders.lasts;
}
