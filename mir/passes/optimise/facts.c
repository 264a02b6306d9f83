#include "mir/passes/optimise/facts.h"

#include "mir/forward.h"
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/fold.h"

/* Inside `block`, the switch has taken this arm. */
typedef struct TakenArm {
    const MirInstr *test;
    uint32_t arm;
    const MirBlock *block;
    struct TakenArm *older; /* about the same value, in a dominating block */
} TakenArm;

struct MirFacts {
    const MirGraph *graph;
    const MirBlock *current;
    TakenArm *on_entry; /* by block id */
    TakenArm **latest;  /* by variable id */
};

MirFacts *mir_facts_new(const MirGraph *graph) {
    MirFacts *facts = NEW(graph->scratch, MirFacts);
    facts->graph = graph;
    facts->on_entry = NEW_ARRAY(graph->scratch, TakenArm, graph->function->blocks.count);
    facts->latest = NEW_ARRAY(graph->scratch, TakenArm *, graph->function->variable_count);
    return facts;
}

static TakenArm *latest_fact(MirFacts *facts, const MirValue *value) {
    TakenArm **latest = &facts->latest[value->id];
    while (*latest && !mir_dominates(facts->graph, (*latest)->block, facts->current))
        *latest = (*latest)->older;
    return *latest;
}

void mir_facts_enter(MirFacts *facts, MirBlock *block) {
    facts->current = block;
    TakenArm *fact = &facts->on_entry[block->id];
    if (!fact->test) return;
    const MirValue *value = fact->test->args.items[0];
    fact->older = latest_fact(facts, value);
    facts->latest[value->id] = fact;
}

void mir_facts_leave(MirFacts *facts, const MirBlock *block) {
    const MirInstr *test = block->last;
    if (test->op != MIR_SWITCH || test->args.items[0]->kind != MIR_VARIABLE) return;
    EACH (i, test->arms) {
        const MirBlock *target = test->arms.items[i].target;
        if (mir_predecessors(facts->graph, target).count == 1)
            facts->on_entry[target->id] = (TakenArm){.test = test, .arm = i, .block = target};
    }
}

static bool is_default(const TakenArm *fact) {
    return fact->arm + 1 == fact->test->arms.count;
}

static bool rules_out(const TakenArm *fact, int64_t key) {
    for (uint32_t seen = 0; fact && seen < FACTS_CONSULTED; fact = fact->older, seen++) {
        if (!is_default(fact)) return fact->test->arms.items[fact->arm].key != key;
        if (fact->arm <= FACTS_EXCLUDED_KEYS && mir_arm_for(fact->test, key) != fact->block) return true;
    }
    return false;
}

/* The one constructor that is left, if there is just one. */
static const MirLayout *remaining_layout(const TakenArm *fact, const MirType *type) {
    if (type->layouts.count > FACTS_EXCLUDED_KEYS) return NULL;
    const MirLayout *remaining = NULL;
    EACH (i, type->layouts) {
        if (rules_out(fact, type->layouts.items[i]->id)) continue;
        if (remaining) return NULL;
        remaining = type->layouts.items[i];
    }
    return remaining;
}

static bool is_comparison(const MirValue *value) {
    const MirInstr *made = mir_made_by(value, MIR_PRIM);
    return made && mir_has_trait(made, MIR_TRAIT_COMPARES);
}

MirBlock *mir_facts_decide(MirFacts *facts, const MirInstr *test, const MirValue *value) {
    int64_t key = 0;
    if (mir_known_key(value, &key)) return mir_arm_for(test, key);
    const TakenArm *fact = value->kind == MIR_VARIABLE ? latest_fact(facts, value) : NULL;
    if (!fact) return NULL;
    if (!is_default(fact)) return mir_arm_for(test, fact->test->arms.items[fact->arm].key);
    if (is_comparison(value) && rules_out(fact, 0) != rules_out(fact, 1))
        return mir_arm_for(test, rules_out(fact, 0));
    const MirLayout *layout = remaining_layout(fact, value->type);
    if (layout) return mir_arm_for(test, layout->id);
    uint32_t last = test->arms.count - 1;
    for (uint32_t i = 0; i < last; i++)
        if (!rules_out(fact, test->arms.items[i].key)) return NULL;
    return test->arms.items[last].target;
}
