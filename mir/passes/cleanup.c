#include "mir/passes/cleanup.h"

#include <stdlib.h>

#include "mir/build.h"
#include "mir/passes/liveness.h"

struct CleanupChain {
    MirValue *variable;
    CleanupChain *rest;
    MirBlock *block;
};

typedef struct {
    MirValue *variable;
    uint32_t last_use;  /* counting instructions in the order of the blocks */
    uint32_t owned_in;  /* the epoch in which it is owned */
    CleanupChain *link; /* its place in the current chain, if any */
} Holding;

struct Cleanup {
    MirBuilder builder;
    Arena *scratch;
    GHashTable *chains;
    Holding *holdings; /* by variable id */
    uint32_t epoch;
    CleanupChain *chain;  /* releases only what is owned */
    VEC(Holding *) loose; /* all else that is owned, and some that no longer are */
};

static guint hash_chain(gconstpointer key) {
    const CleanupChain *chain = key;
    return chain->variable->id * 31 + (chain->rest ? chain->rest->block->id * 2654435761U : 0);
}

static gboolean equal_chains(gconstpointer first, gconstpointer second) {
    const CleanupChain *a = first;
    const CleanupChain *b = second;
    return a->variable == b->variable && a->rest == b->rest;
}

Cleanup *cleanup_new(MirProgram *program, const MirGraph *graph) {
    Cleanup *cleanup = NEW(graph->scratch, Cleanup);
    *cleanup = (Cleanup){.builder = {.program = program, .function = graph->function},
                         .scratch = graph->scratch,
                         .chains = arena_table(graph->scratch, hash_chain, equal_chains),
                         .holdings = NEW_ARRAY(graph->scratch, Holding, graph->function->variable_count)};
    uint32_t clock = 0;
    EACH_BLOCK (block, graph->function) {
        EACH_INSTR (instr, block) {
            clock++;
            EACH (i, instr->args)
                if (mir_is_counted(instr->args.items[i]))
                    cleanup->holdings[instr->args.items[i]->id].last_use = clock;
        }
    }
    return cleanup;
}

static void pop(Cleanup *cleanup) {
    Holding *top = &cleanup->holdings[cleanup->chain->variable->id];
    top->link = NULL;
    PUSH(cleanup->scratch, cleanup->loose, top);
    cleanup->chain = cleanup->chain->rest;
}

void cleanup_restart(Cleanup *cleanup, CleanupChain *near) {
    while (cleanup->chain) pop(cleanup);
    cleanup->loose.count = 0;
    cleanup->epoch++;
    cleanup->chain = near;
    for (CleanupChain *link = near; link; link = link->rest)
        cleanup->holdings[link->variable->id].link = link;
}

CleanupChain *cleanup_chain(const Cleanup *cleanup) {
    return cleanup->chain;
}

void cleanup_acquire(Cleanup *cleanup, MirValue *variable) {
    Holding *holding = &cleanup->holdings[variable->id];
    holding->variable = variable;
    holding->owned_in = cleanup->epoch;
    if (!holding->link) PUSH(cleanup->scratch, cleanup->loose, holding);
}

void cleanup_forget(Cleanup *cleanup, const MirValue *variable) {
    Holding *holding = &cleanup->holdings[variable->id];
    holding->owned_in = 0;
    while (holding->link) pop(cleanup);
}

bool cleanup_owns(const Cleanup *cleanup, const MirValue *variable) {
    return cleanup->holdings[variable->id].owned_in == cleanup->epoch;
}

static CleanupChain *extend(Cleanup *cleanup, MirValue *variable, CleanupChain *rest) {
    CleanupChain wanted = {.variable = variable, .rest = rest};
    CleanupChain *chain = g_hash_table_lookup(cleanup->chains, &wanted);
    if (chain) return chain;
    MirBuilder *builder = &cleanup->builder;
    wanted.block = builder->block = mir_block_new(builder);
    mir_emit(builder, MIR_RELEASE, VALUES(variable));
    if (rest)
        mir_emit_jump(builder, rest->block, NO_VALUES);
    else
        mir_emit(builder, MIR_UNWIND, NO_VALUES);
    chain = arena_copy(cleanup->scratch, &wanted, sizeof wanted);
    g_hash_table_add(cleanup->chains, chain);
    return chain;
}

static int longest_lived_first(const void *first, const void *second) {
    const Holding *a = *(Holding *const *)first;
    const Holding *b = *(Holding *const *)second;
    if (a->last_use != b->last_use) return a->last_use > b->last_use ? -1 : 1;
    return (a > b) - (a < b);
}

/* What dies soonest goes on top, where taking it off leaves the rest of the chain as it is. */
MirBlock *cleanup_block(Cleanup *cleanup) {
    if (cleanup->loose.count > 1)
        qsort((void *)cleanup->loose.items, cleanup->loose.count, sizeof(Holding *), longest_lived_first);
    EACH (i, cleanup->loose) {
        Holding *holding = cleanup->loose.items[i];
        if (holding->owned_in == cleanup->epoch)
            holding->link = cleanup->chain = extend(cleanup, holding->variable, cleanup->chain);
    }
    cleanup->loose.count = 0;
    return cleanup->chain ? cleanup->chain->block : NULL;
}
