#include "mir/passes/cleanup.h"

#include <stdlib.h>

#include "mir/build.h"
#include "mir/passes/liveness.h"

typedef struct Chain {
    MirValue *variable;
    struct Chain *rest;
    MirBlock *block; /* once a panic needs it */
} Chain;

typedef struct {
    MirValue *owned;   /* the variable itself, while it is owned */
    Chain *link;       /* its place in the current chain, if any */
    uint32_t last_use; /* counting instructions in the order of the blocks */
} Holding;

typedef struct Loose {
    Holding *holding;
    struct Loose *rest;
} Loose;

struct Cleanup {
    MirBuilder builder;
    Arena *scratch;
    Trail *trail;
    GHashTable *chains;
    GHashTable *ends;      /* by target: the link without a variable that ends the chains into it */
    Holding *holdings;     /* by variable id */
    Chain *chain;          /* releases only what is owned */
    Loose *loose;          /* all else that is owned, and some that no longer are */
    VEC(Holding *) sorted; /* these two are buffers */
    MirValues owned;
    MirBlock *returning; /* returns its parameters; NULL until it is needed */
};

static guint hash_chain(gconstpointer key) {
    const Chain *chain = key;
    return chain->variable->id * 2654435761U + g_direct_hash(chain->rest);
}

static gboolean equal_chains(gconstpointer first, gconstpointer second) {
    const Chain *a = first;
    const Chain *b = second;
    return a->variable == b->variable && a->rest == b->rest;
}

Cleanup *cleanup_new(MirProgram *program, const MirGraph *graph, Trail *trail) {
    Cleanup *cleanup = NEW(graph->scratch, Cleanup);
    *cleanup = (Cleanup){.builder = {.program = program, .function = graph->function},
                         .scratch = graph->scratch,
                         .trail = trail,
                         .chains = arena_table(graph->scratch, hash_chain, equal_chains),
                         .ends = arena_table(graph->scratch, NULL, NULL),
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

static void loosen(Cleanup *cleanup, Holding *holding) {
    Loose loose = {holding, cleanup->loose};
    trail_set(cleanup->trail, (void *)&cleanup->loose, arena_copy(cleanup->scratch, &loose, sizeof loose));
}

void cleanup_acquire(Cleanup *cleanup, MirValue *variable) {
    Holding *holding = &cleanup->holdings[variable->id];
    trail_set(cleanup->trail, (void *)&holding->owned, variable);
    loosen(cleanup, holding);
}

static void unlink_top(Cleanup *cleanup) {
    Holding *top = &cleanup->holdings[cleanup->chain->variable->id];
    trail_set(cleanup->trail, (void *)&top->link, NULL);
    trail_set(cleanup->trail, (void *)&cleanup->chain, cleanup->chain->rest);
    if (top->owned) loosen(cleanup, top);
}

/* As much is taken off below the variable as lay above it. Long-lived ones so sink in steps that double, and
 * variables that die in the order of their birth cost n log n blocks, not n squared. */
void cleanup_forget(Cleanup *cleanup, const MirValue *variable) {
    Holding *holding = &cleanup->holdings[variable->id];
    trail_set(cleanup->trail, (void *)&holding->owned, NULL);
    uint32_t depth = 0;
    for (; holding->link; depth++) unlink_top(cleanup);
    for (; depth > 1 && cleanup->chain; depth--) unlink_top(cleanup);
}

bool cleanup_owns(const Cleanup *cleanup, const MirValue *variable) {
    return cleanup->holdings[variable->id].owned != NULL;
}

static Chain *link_before(Cleanup *cleanup, MirValue *variable, Chain *rest) {
    Chain wanted = {.variable = variable, .rest = rest};
    Chain *chain = g_hash_table_lookup(cleanup->chains, &wanted);
    if (!chain) {
        chain = arena_copy(cleanup->scratch, &wanted, sizeof wanted);
        g_hash_table_add(cleanup->chains, chain);
    }
    return chain;
}

static void extend(Cleanup *cleanup, Holding *holding) {
    Chain *chain = link_before(cleanup, holding->owned, cleanup->chain);
    trail_set(cleanup->trail, (void *)&holding->link, chain);
    trail_set(cleanup->trail, (void *)&cleanup->chain, chain);
}

static int longest_lived_first(const void *first, const void *second) {
    const Holding *a = *(Holding *const *)first;
    const Holding *b = *(Holding *const *)second;
    if (a->last_use != b->last_use) return a->last_use > b->last_use ? -1 : 1;
    return (a > b) - (a < b);
}

/* What dies soonest goes on top, where taking it off leaves the rest of the chain as it is. */
void cleanup_settle(Cleanup *cleanup) {
    if (!cleanup->loose) return;
    cleanup->sorted.count = 0;
    for (const Loose *loose = cleanup->loose; loose; loose = loose->rest)
        if (loose->holding->owned) PUSH(cleanup->scratch, cleanup->sorted, loose->holding);
    trail_set(cleanup->trail, (void *)&cleanup->loose, NULL);
    if (cleanup->sorted.count > 1)
        qsort((void *)cleanup->sorted.items, cleanup->sorted.count, sizeof(Holding *), longest_lived_first);
    EACH (i, cleanup->sorted) extend(cleanup, cleanup->sorted.items[i]);
}

MirValues cleanup_owned(Cleanup *cleanup) {
    cleanup_settle(cleanup);
    cleanup->owned.count = 0;
    for (const Chain *link = cleanup->chain; link; link = link->rest)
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
static MirBlock *block_of(Cleanup *cleanup, Chain *chain, MirValues carried) {
    MirBuilder *builder = &cleanup->builder;
    for (Chain *link = chain; link && !link->block; link = link->rest)
        link->block = block_taking(builder, carried);
    for (const Chain *link = chain; link && !link->block->first; link = link->rest) {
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

MirBlock *cleanup_before(Cleanup *cleanup, MirValues variables, MirBlock *target) {
    Chain *chain = g_hash_table_lookup(cleanup->ends, target);
    if (!chain) {
        chain = arena_copy(cleanup->scratch, &(Chain){.block = target}, sizeof(Chain));
        g_hash_table_insert(cleanup->ends, target, chain);
    }
    for (uint32_t i = variables.count; i-- > 0;) chain = link_before(cleanup, variables.items[i], chain);
    return block_of(cleanup, chain, target->params);
}

MirBlock *cleanup_returning(Cleanup *cleanup) {
    if (cleanup->returning) return cleanup->returning;
    MirBuilder *builder = &cleanup->builder;
    MirTypes results = builder->function->signature.results;
    builder->block = cleanup->returning = mir_block_new(builder);
    EACH (i, results) mir_block_param(builder, builder->block, results.items[i]);
    mir_emit(builder, MIR_RETURN, builder->block->params);
    return builder->block;
}
