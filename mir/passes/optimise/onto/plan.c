#include "mir/passes/optimise/onto/plan.h"

#include "mir/passes/budgets.h"
#include "mir/passes/optimise/steps.h"

static TextFacts facts_of(const Texts *texts, const MirValue *variable) {
    return texts->variables[variable->id];
}

/* ---- The tail ---- */

/* A copy could not keep a tail call, and gains nothing unless the function builds what it returns. */
static bool is_worth_a_copy(const MirFunction *function) {
    if (function->signature.results.count != 1 || mir_function_size(function, ONTO_SIZE) > ONTO_SIZE)
        return false;
    bool builds = false;
    EACH_BLOCK (block, function) {
        if (mir_is_tail_call(block->last)) return false;
        const MirValue *result = block->last->op == MIR_RETURN ? block->last->args.items[0] : NULL;
        if (result && result->kind == MIR_VARIABLE)
            builds |=
                !result->def || result->def->op == MIR_CALL || mir_has_trait(result->def, MIR_TRAIT_APPENDS);
    }
    return builds;
}

typedef struct {
    const Texts *texts;
    OntoPlan *plan;
    uint32_t *uses_met; /* by variable id */
    TextUses pending;
} TailSearch;

static void follow_tail(TailSearch *search, TextUse use) {
    const Texts *texts = search->texts;
    Arena *scratch = texts->graph->scratch;
    MirValue *value = text_at(use);
    bool is_handed_on = value->kind == MIR_VARIABLE && !facts_of(texts, value).outlives_use;
    TextUses sources = is_handed_on ? texts_sources(texts, value) : (TextUses){0};
    MirInstr *call = is_handed_on && sources.count == 0 ? mir_made_by(value, MIR_CALL) : NULL;
    if (sources.count == 0 && !(call && is_worth_a_copy(call->callee))) {
        PUSH(scratch, search->plan->starts, use);
    } else if (search->uses_met[value->id]++ == 0) {
        PUSH(scratch, search->plan->versions, value);
        if (call)
            PUSH(scratch, search->plan->starts,
                 ((TextUse){facts_of(texts, value).home, call, STARTS_IN_CALL}));
        EACH (i, sources) PUSH(scratch, search->pending, sources.items[i]);
    }
}

/* Fails if no version is built, or if anything else sees one, since each will begin with the prefix. */
static bool find_versions(const Texts *texts, TextUse tail, OntoPlan *plan) {
    g_autofree uint32_t *uses_met = g_new0(uint32_t, texts->graph->function->variable_count);
    TailSearch search = {texts, plan, uses_met, {0}};
    follow_tail(&search, tail);
    while (search.pending.count > 0) follow_tail(&search, search.pending.items[--search.pending.count]);
    bool builds = false;
    EACH (i, plan->versions) {
        const MirValue *version = plan->versions.items[i];
        if (uses_met[version->id] != facts_of(texts, version).uses) return false;
        builds |= version->def != NULL;
    }
    return builds && plan->starts.count <= ONTO_STARTS;
}

/* ---- The paths ---- */

static TextUse before_all_starts(const MirGraph *graph, TextUses starts) {
    if (starts.count == 1) return starts.items[0];
    MirBlock *block = starts.items[0].block;
    EACH (i, starts) block = mir_common_dominator(graph, block, starts.items[i].block);
    return (TextUse){block, block->last, 0};
}

typedef struct {
    const MirInstr *from;
    uint32_t starts; /* that the path has passed */
} OntoPath;

/* Moves to the concat or to the block's terminator. False if the path is of no use. */
static bool follow_path(const OntoPlan *plan, const MirInstr *concat, OntoPath *path) {
    for (; path->from != concat; path->from = path->from->next) {
        EACH (i, plan->starts) path->starts += plan->starts.items[i].instr == path->from;
        if (path->starts > 1 || path->from->unwind) return false;
        if (!path->from->next) return path->from->arms.count > 0 || path->from->op == MIR_UNREACHABLE;
    }
    return path->starts == 1;
}

/* Whether each path from `ready` comes to the concat by way of one start, or else panics. The prefix is then
 * used up exactly once, and none of it is built in vain. */
static bool each_path_starts_once(const MirGraph *graph, const OntoPlan *plan, const MirInstr *concat) {
    g_autofree bool *is_met = g_new0(bool, 2 * (size_t)graph->function->blocks.count);
    VEC(OntoPath) pending = {0};
    PUSH(graph->scratch, pending, ((OntoPath){plan->ready.instr, 0}));
    while (pending.count > 0) {
        OntoPath path = pending.items[--pending.count];
        if (!follow_path(plan, concat, &path)) return false;
        EACH (i, path.from->arms) {
            const MirBlock *next = path.from->arms.items[i].target;
            if (next == plan->ready.block) return false;
            bool *met = &is_met[(2 * next->id) + path.starts];
            if (!*met) PUSH(graph->scratch, pending, ((OntoPath){next->first, path.starts}));
            *met = true;
        }
    }
    return true;
}

/* ---- The prefix ---- */

static bool exists_before(const Texts *texts, const MirValue *value, TextUse point) {
    if (value->kind != MIR_VARIABLE) return true;
    if (!mir_dominates(texts->graph, facts_of(texts, value).home, point.block)) return false;
    for (const MirInstr *instr = point.instr; instr; instr = instr->next)
        if (instr == value->def) return false;
    return true;
}

static bool can_append_before(const Texts *texts, const MirValue *result, TextUse point) {
    const MirInstr *append = result->def;
    TextFacts facts = facts_of(texts, result);
    if (!append || !mir_has_trait(append, MIR_TRAIT_APPENDS) || facts.uses != 1 || facts.outlives_use)
        return false;
    for (uint32_t i = 1; i < append->args.count && append->prim != PRIM_STR_RESERVE; i++)
        if (!exists_before(texts, append->args.items[i], point)) return false;
    return true;
}

/* Callees are numbered before their callers, except along a cycle. A copy comes after them all. */
static bool has_recursion(const Texts *texts, const OntoPlan *plan) {
    EACH (i, plan->versions) {
        const MirInstr *call = mir_made_by(plan->versions.items[i], MIR_CALL);
        if (call && call->callee->id >= texts->graph->function->id) return true;
    }
    return false;
}

/* A `str` that starts from a literal makes its result once, at the right size. To grow it piece by piece pays
 * only in a recursion, where each level would copy the text again. */
static bool find_base(const Texts *texts, MirValue *prefix, OntoPlan *plan) {
    for (; !exists_before(texts, prefix, plan->ready); prefix = prefix->def->args.items[0]) {
        if (!can_append_before(texts, prefix, plan->ready)) return false;
        PUSH(texts->graph->scratch, plan->late, prefix);
    }
    plan->base = prefix;
    return prefix->kind == MIR_TEXT ? has_recursion(texts, plan) : texts_is_private(texts, prefix);
}

bool onto_plan(const Texts *texts, MirInstr *concat, OntoPlan *plan) {
    *plan = (OntoPlan){0};
    if (!find_versions(texts, (TextUse){facts_of(texts, concat->results.items[0]).home, concat, 1}, plan))
        return false;
    plan->ready = before_all_starts(texts->graph, plan->starts);
    return each_path_starts_once(texts->graph, plan, concat) && find_base(texts, concat->args.items[0], plan);
}
