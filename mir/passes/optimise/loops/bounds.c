/* Drops each `check_index` that the comparisons on the way to it make sure of. */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/steps.h"

/* A comparison that holds inside `block`: low < high, or low <= high. It is in a list of each of the two. */
typedef struct Order {
    const MirValue *low, *high;
    bool is_strict;
    const MirBlock *block;
    const struct Order *next_above, *next_below;
} Order;

typedef struct {
    const MirBlock *home;
    uint32_t position;          /* of a parameter */
    const Order *above, *below; /* the comparisons in which it is the low value, and the high one */
    uint32_t assumed_in;        /* the last proof that took it not to be negative */
} KnownBounds;

typedef struct {
    const MirGraph *graph;
    KnownBounds *variables; /* by id */
    uint32_t proof;
    int effort;
} Prover;

static void note_order(Prover *prover, Order order) {
    Order *kept = arena_copy(prover->graph->scratch, &order, sizeof order);
    if (order.low->kind == MIR_VARIABLE) {
        kept->next_above = prover->variables[order.low->id].above;
        prover->variables[order.low->id].above = kept;
    }
    if (order.high->kind == MIR_VARIABLE) {
        kept->next_below = prover->variables[order.high->id].below;
        prover->variables[order.high->id].below = kept;
    }
}

static void note_block(Prover *prover, const MirBlock *block) {
    EACH (i, block->params)
        prover->variables[block->params.items[i]->id] = (KnownBounds){.home = block, .position = i};
    EACH_INSTR (instr, block)
        EACH (i, instr->results) prover->variables[instr->results.items[i]->id].home = block;
    const MirInstr *test = block->last;
    const MirInstr *compare = test->op == MIR_SWITCH ? mir_made_by(test->args.items[0], MIR_PRIM) : NULL;
    if (!compare || (compare->prim != PRIM_INT_LT && compare->prim != PRIM_INT_LE)) return;
    const MirValue *a = compare->args.items[0];
    const MirValue *b = compare->args.items[1];
    const MirBlock *holds = mir_arm_for(test, 1);
    const MirBlock *fails = mir_arm_for(test, 0);
    if (holds == fails) return;
    note_order(prover,
               (Order){.low = a, .high = b, .is_strict = compare->prim == PRIM_INT_LT, .block = holds});
    note_order(prover,
               (Order){.low = b, .high = a, .is_strict = compare->prim == PRIM_INT_LE, .block = fails});
}

static bool holds_in(const Prover *prover, const Order *order, const MirBlock *block) {
    return mir_dominates(prover->graph, order->block, block);
}

/* Whether a comparison with a constant shows that the value is `least` or more. */
static bool is_at_least(Prover *prover, const MirValue *value, int64_t least, const MirBlock *block) {
    if (value->kind == MIR_WORD) return value->integer >= least;
    for (const Order *order = prover->variables[value->id].below; order && prover->effort-- > 0;
         order = order->next_below)
        if (order->low->kind == MIR_WORD && order->low->integer >= least - order->is_strict &&
            holds_in(prover, order, block))
            return true;
    return false;
}

/* Whether adding one cannot wrap. */
static bool has_room(Prover *prover, const MirValue *value, const MirBlock *block) {
    if (value->kind == MIR_WORD) return value->integer < INT64_MAX;
    for (const Order *order = prover->variables[value->id].above; order && prover->effort-- > 0;
         order = order->next_above)
        if (order->is_strict && holds_in(prover, order, block)) return true;
    return false;
}

static bool is_natural(Prover *prover, const MirValue *value, const MirBlock *block);

static bool yields_natural(Prover *prover, const MirInstr *def, const MirBlock *block) {
    MirValue **args = def->args.items;
    MirPrim prim = def->prim;
    if (mir_has_trait(def, MIR_TRAIT_NATURAL)) return true;
    if (prim == PRIM_INT_ADD || prim == PRIM_INT_MUL || prim == PRIM_INT_DIV)
        return is_natural(prover, args[0], block) && is_natural(prover, args[1], block);
    if (prim == PRIM_INT_REM || prim == PRIM_SHR) return is_natural(prover, args[0], block);
    if (prim == PRIM_BIT_AND) return is_natural(prover, args[1], block);
    if (prim == PRIM_WRAP_ADD)
        return args[1]->kind == MIR_WORD && args[1]->integer == 1 && has_room(prover, args[0], block) &&
               is_natural(prover, args[0], block);
    return (prim == PRIM_INT_SUB || prim == PRIM_WRAP_SUB) && args[1]->kind == MIR_WORD &&
           args[1]->integer >= 0 && is_at_least(prover, args[0], args[1]->integer, block);
}

/* Whether the value is never negative. This is an induction: a loop's parameter is assumed to be so while its
 * arguments are checked. If any part of a proof fails, all of it does, so no false assumption is kept. */
static bool is_natural(Prover *prover, const MirValue *value, const MirBlock *block) {
    if (is_at_least(prover, value, 0, block)) return true;
    if (value->kind != MIR_VARIABLE || prover->effort-- <= 0) return false;
    KnownBounds *variable = &prover->variables[value->id];
    if (variable->assumed_in == prover->proof) return true;
    variable->assumed_in = prover->proof;
    if (value->def) return value->def->op == MIR_PRIM && yields_natural(prover, value->def, variable->home);
    MirBlocks from = mir_predecessors(prover->graph, variable->home);
    if (from.count == 0 || from.count > BOUNDS_STEPS) return false;
    EACH (i, from)
        if (!is_natural(prover, from.items[i]->last->args.items[variable->position], from.items[i]))
            return false;
    return true;
}

static bool is_within(Prover *prover, const MirValue *value, const MirValue *limit, bool strictly,
                      const MirBlock *block);

/* is_within for the result of an instruction. The limit is taken not to be negative. */
static bool is_made_within(Prover *prover, const MirInstr *def, const MirValue *limit, bool strictly,
                           const MirBlock *block) {
    if (def->op != MIR_PRIM || def->args.count != 2) return false;
    const MirValue *operand = def->args.items[1];
    bool is_natural_constant = operand->kind == MIR_WORD && operand->integer >= 0;
    if (def->prim == PRIM_INT_SUB)
        return is_natural_constant &&
               is_within(prover, def->args.items[0], limit, strictly && operand->integer == 0, block);
    if (def->prim == PRIM_INT_REM)
        return operand == limit || (is_natural_constant && is_within(prover, operand, limit, false, block));
    return def->prim == PRIM_BIT_AND && is_natural_constant &&
           is_within(prover, operand, limit, strictly, block);
}

/* Whether value < limit, or if not `strictly`, value <= limit. */
static bool is_within(Prover *prover, const MirValue *value, const MirValue *limit, bool strictly,
                      const MirBlock *block) {
    if (value == limit) return !strictly;
    if (value->kind == MIR_WORD)
        return value->integer < INT64_MAX && value->integer >= 0 &&
               is_at_least(prover, limit, value->integer + strictly, block);
    if (prover->effort-- <= 0) return false;
    for (const Order *order = prover->variables[value->id].above; order && prover->effort-- > 0;
         order = order->next_above)
        if (holds_in(prover, order, block) &&
            is_within(prover, order->high, limit, strictly && !order->is_strict, block))
            return true;
    return value->def && is_made_within(prover, value->def, limit, strictly, block);
}

/* The check compares without sign, so it passes any index that is not negative if the length is negative. */
static bool must_pass(Prover *prover, const MirInstr *check, const MirBlock *block) {
    prover->proof++;
    prover->effort = BOUNDS_STEPS;
    return is_within(prover, check->args.items[0], check->args.items[1], true, block) &&
           is_natural(prover, check->args.items[0], block);
}

bool mir_drop_sure_checks(G_GNUC_UNUSED MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    Prover prover = {.graph = graph,
                     .variables = NEW_ARRAY(graph->scratch, KnownBounds, function->variable_count)};
    EACH_BLOCK (block, function) note_block(&prover, block);
    bool gained = false;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (!mir_is_prim(instr, PRIM_CHECK_INDEX) || !must_pass(&prover, instr, block)) continue;
            mir_remove(block, instr);
            gained = true;
        }
    }
    return gained;
}
