#include "mir/passes/cleanup.h"

#include <stdlib.h>

#include "mir/build.h"
#include "mir/passes/liveness.h"

typedef struct ReleaseChain {
    MirValue *variable;
    struct ReleaseChain *rest;
    MirBlock *block;                /* once a panic needs it */
    struct ReleaseChain *returning; /* the same releases and then a return, once an exit needs them */
} ReleaseChain;

typedef struct {
    MirValue *owned;    /* the variable itself, while it is owned */
    ReleaseChain *link; /* its link in the current chain, if any */
    uint32_t last_use;  /* as note_last_uses counts */
} CleanupVariable;

typedef struct Unchained {
    CleanupVariable *tracked;
    struct Unchained *rest;
} Unchained;

struct Cleanup {
    MirBuilder builder;
    Arena *scratch;
    Trail *trail;
    GHashTable *chains;
    GHashTable *ends;           /* by target: the link without a variable that ends the chains into it */
    CleanupVariable *variables; /* by variable id */
    ReleaseChain *chain;        /* the current chain; everything in it is owned */
    Unchained *unchained; /* the owned variables that are not in it, and some that are no longer owned */
    VEC(CleanupVariable *) sorted; /* these two are buffers */
    MirValues owned;
    MirBlock *returning; /* returns its parameters; NULL until it is needed */
};

static guint hash_chain(gconstpointer key) {
    const ReleaseChain *chain = key;
    return chain->variable->id * 2654435761U + g_direct_hash(chain->rest);
}

static gboolean equal_chains(gconstpointer first, gconstpointer second) {
    const ReleaseChain *a = first;
    const ReleaseChain *b = second;
    return a->variable == b->variable && a->rest == b->rest;
}

static uint32_t note_uses(Cleanup *cleanup, const MirBlock *block, uint32_t clock) {
    EACH_INSTR (instr, block) {
        clock++;
        EACH (i, instr->args)
            if (mir_is_countable(instr->args.items[i]))
                cleanup->variables[instr->args.items[i]->id].last_use = clock;
    }
    return clock;
}

/* Counts instructions down the dominator tree, and takes the largest subtree of each block last. A use in an
 * early exit then counts where the exit branches off, and not after the rest of the function. */
static void note_last_uses(Cleanup *cleanup, const MirGraph *graph) {
    MirBlocks pending = {0};
    PUSH(cleanup->scratch, pending, graph->function->blocks.items[0]);
    for (uint32_t clock = 0; pending.count > 0;) {
        const MirBlock *block = pending.items[--pending.count];
        clock = note_uses(cleanup, block, clock);
        uint32_t bottom = pending.count;
        uint32_t largest = 0;
        for (uint32_t at = graph->nodes[block->id].enter + 1; at < graph->nodes[block->id].leave;) {
            MirBlock *child = graph->preorder.items[at];
            uint32_t size = graph->nodes[child->id].leave - at;
            at += size;
            PUSH(cleanup->scratch, pending, child);
            if (size < largest) continue;
            largest = size;
            pending.items[pending.count - 1] = pending.items[bottom];
            pending.items[bottom] = child;
        }
    }
}

Cleanup *cleanup_new(MirProgram *program, const MirGraph *graph, Trail *trail) {
    Cleanup *cleanup = NEW(graph->scratch, Cleanup);
    *cleanup =
        (Cleanup){.builder = {.program = program, .function = graph->function},
                  .scratch = graph->scratch,
                  .trail = trail,
                  .chains = arena_table(graph->scratch, hash_chain, equal_chains),
                  .ends = arena_table(graph->scratch, NULL, NULL),
                  .variables = NEW_ARRAY(graph->scratch, CleanupVariable, graph->function->variable_count)};
    note_last_uses(cleanup, graph);
    return cleanup;
}

static void leave_unchained(Cleanup *cleanup, CleanupVariable *tracked) {
    Unchained unchained = {tracked, cleanup->unchained};
    trail_set(cleanup->trail, (void *)&cleanup->unchained,
              arena_copy(cleanup->scratch, &unchained, sizeof unchained));
}

void cleanup_acquire(Cleanup *cleanup, MirValue *variable) {
    CleanupVariable *tracked = &cleanup->variables[variable->id];
    trail_set(cleanup->trail, (void *)&tracked->owned, variable);
    leave_unchained(cleanup, tracked);
}

static void unlink_top(Cleanup *cleanup) {
    CleanupVariable *top = &cleanup->variables[cleanup->chain->variable->id];
    trail_set(cleanup->trail, (void *)&top->link, NULL);
    trail_set(cleanup->trail, (void *)&cleanup->chain, cleanup->chain->rest);
    if (top->owned) leave_unchained(cleanup, top);
}

/* Taking a variable out of the chain means rebuilding the links above it. We take as many again off below it,
 * so that cleanup_settle can sort the long-lived ones further down. Variables that die in the order of
 * their definitions then cost n log n blocks, not n squared. */
void cleanup_forget(Cleanup *cleanup, const MirValue *variable) {
    CleanupVariable *tracked = &cleanup->variables[variable->id];
    trail_set(cleanup->trail, (void *)&tracked->owned, NULL);
    uint32_t depth = 0;
    for (; tracked->link; depth++) unlink_top(cleanup);
    for (; depth > 1 && cleanup->chain; depth--) unlink_top(cleanup);
}

bool cleanup_owns(const Cleanup *cleanup, const MirValue *variable) {
    return cleanup->variables[variable->id].owned != NULL;
}

static ReleaseChain *link_before(Cleanup *cleanup, MirValue *variable, ReleaseChain *rest) {
    ReleaseChain wanted = {.variable = variable, .rest = rest};
    ReleaseChain *chain = g_hash_table_lookup(cleanup->chains, &wanted);
    if (!chain) {
        chain = arena_copy(cleanup->scratch, &wanted, sizeof wanted);
        g_hash_table_add(cleanup->chains, chain);
    }
    return chain;
}

static void extend(Cleanup *cleanup, CleanupVariable *tracked) {
    ReleaseChain *chain = link_before(cleanup, tracked->owned, cleanup->chain);
    trail_set(cleanup->trail, (void *)&tracked->link, chain);
    trail_set(cleanup->trail, (void *)&cleanup->chain, chain);
}

static int longest_lived_first(const void *first, const void *second) {
    const CleanupVariable *a = *(CleanupVariable *const *)first;
    const CleanupVariable *b = *(CleanupVariable *const *)second;
    if (a->last_use != b->last_use) return a->last_use > b->last_use ? -1 : 1;
    return (a > b) - (a < b);
}

/* What dies soonest goes on top, where taking it off leaves the rest of the chain as it is. */
void cleanup_settle(Cleanup *cleanup) {
    if (!cleanup->unchained) return;
    cleanup->sorted.count = 0;
    for (const Unchained *unchained = cleanup->unchained; unchained; unchained = unchained->rest)
        if (unchained->tracked->owned) PUSH(cleanup->scratch, cleanup->sorted, unchained->tracked);
    trail_set(cleanup->trail, (void *)&cleanup->unchained, NULL);
    if (cleanup->sorted.count > 1)
        qsort((void *)cleanup->sorted.items, cleanup->sorted.count, sizeof(CleanupVariable *),
              longest_lived_first);
    EACH (i, cleanup->sorted) extend(cleanup, cleanup->sorted.items[i]);
}

MirValues cleanup_owned(Cleanup *cleanup) {
    cleanup_settle(cleanup);
    cleanup->owned.count = 0;
    for (const ReleaseChain *link = cleanup->chain; link; link = link->rest)
        PUSH(cleanup->scratch, cleanup->owned, link->variable);
    return cleanup->owned;
}

static MirBlock *block_taking(MirBuilder *builder, MirValues params) {
    MirBlock *block = mir_block_new(builder);
    EACH (i, params) {
        MirValue *param = mir_block_param(builder, block, params.items[i]->type);
        param->borrowed = params.items[i]->borrowed;
        param->lender = params.items[i]->lender;
    }
    return block;
}

/* Each block passes on parameters like `carried`. */
static MirBlock *block_of(Cleanup *cleanup, ReleaseChain *chain, MirValues carried) {
    MirBuilder *builder = &cleanup->builder;
    for (ReleaseChain *link = chain; link && !link->block; link = link->rest)
        link->block = block_taking(builder, carried);
    for (const ReleaseChain *link = chain; link && !link->block->first; link = link->rest) {
        builder->block = link->block;
        mir_emit(builder, MIR_RELEASE, VALUES(link->variable));
        if (link->rest)
            mir_emit_jump(builder, link->rest->block, link->block->params);
        else
            mir_emit(builder, MIR_UNWIND, NO_VALUES);
    }
    return chain ? chain->block : NULL;
}

MirBlock *cleanup_block(Cleanup *cleanup) {
    cleanup_settle(cleanup);
    return block_of(cleanup, cleanup->chain, NO_VALUES);
}

static ReleaseChain *end_of_chains(Cleanup *cleanup, MirBlock *target) {
    ReleaseChain *chain = g_hash_table_lookup(cleanup->ends, target);
    if (!chain) {
        chain = arena_copy(cleanup->scratch, &(ReleaseChain){.block = target}, sizeof(ReleaseChain));
        g_hash_table_insert(cleanup->ends, target, chain);
    }
    return chain;
}

MirBlock *cleanup_before(Cleanup *cleanup, MirValues variables, MirBlock *target) {
    ReleaseChain *chain = end_of_chains(cleanup, target);
    for (uint32_t i = variables.count; i-- > 0;) chain = link_before(cleanup, variables.items[i], chain);
    return block_of(cleanup, chain, target->params);
}

static MirBlock *returning_block(Cleanup *cleanup) {
    if (cleanup->returning) return cleanup->returning;
    MirBuilder *builder = &cleanup->builder;
    MirTypes results = builder->function->signature.results;
    builder->block = cleanup->returning = mir_block_new(builder);
    EACH (i, results) mir_block_param(builder, builder->block, results.items[i]);
    mir_emit(builder, MIR_RETURN, builder->block->params);
    return builder->block;
}

/* Takes time only for the links that no earlier exit had. */
MirBlock *cleanup_returning(Cleanup *cleanup) {
    cleanup_settle(cleanup);
    MirBlock *target = returning_block(cleanup);
    VEC(ReleaseChain *) fresh = {0};
    ReleaseChain *link = cleanup->chain;
    for (; link && !link->returning; link = link->rest) PUSH(cleanup->scratch, fresh, link);
    ReleaseChain *chain = link ? link->returning : end_of_chains(cleanup, target);
    for (uint32_t i = fresh.count; i-- > 0;)
        chain = fresh.items[i]->returning = link_before(cleanup, fresh.items[i]->variable, chain);
    return block_of(cleanup, chain, target->params);
}
