/* Counting: one forward walk over each function, which follows who holds a count.
 *
 * Who does depends on the live variables alone, so every way into a block agrees, and the first will do.
 */
#include "mir/build.h"
#include "mir/passes/calls.h"
#include "mir/passes/cleanup.h"
#include "mir/passes/lenders.h"
#include "mir/passes/passes.h"

/* A live variable, with the nearest of its lenders that is live too. If there is none, it holds a count. */
typedef struct {
    MirValue *variable, *holder;
} Claim;

/* What is passed along an edge. The target ends the lives of those that it does not need. */
typedef struct {
    VEC(Claim) claims;
    CleanupChain *chain;
} Estate;

/* A variable's place in the forest of lenders, within the current block. */
typedef struct {
    MirValue *holder, *first_heir, *next_heir;
} Family;

typedef struct {
    MirBuilder builder;
    Arena *scratch;
    Liveness liveness;
    const bool *lasts; /* by variable id: usable throughout, so that it never holds a count */
    Cleanup *cleanup;
    Estate **estates; /* by block id */
    Family *families; /* by variable id */
    MirValues known;  /* the live variables of this block, and some that have died */
    MirValues heirs;  /* a worklist */
} Counter;

static bool is_tracked(const Counter *counter, const MirValue *value) {
    return mir_is_counted(value) && !counter->lasts[value->id];
}

static void emit(Counter *counter, MirOp op, MirValue *variable) {
    if (counter->builder.before->op != MIR_UNREACHABLE) mir_emit(&counter->builder, op, VALUES(variable));
}

/* A holder must be admitted before what it holds. */
static void admit(Counter *counter, MirValue *variable, MirValue *holder) {
    if (!is_tracked(counter, variable)) return;
    Family *family = &counter->families[variable->id];
    *family = (Family){.holder = holder};
    PUSH(counter->scratch, counter->known, variable);
    if (holder) {
        family->next_heir = counter->families[holder->id].first_heir;
        counter->families[holder->id].first_heir = variable;
    } else {
        cleanup_acquire(counter->cleanup, variable);
    }
}

static void define(Counter *counter, MirValues variables) {
    EACH (i, variables) admit(counter, variables.items[i], mir_lender(variables.items[i]));
}

/* The owner is about to lose its count, so the nearest live variables that it lent get their own. */
static void bequeath(Counter *counter, MirValue *owner) {
    cleanup_forget(counter->cleanup, owner);
    PUSH(counter->scratch, counter->heirs, owner);
    while (counter->heirs.count > 0) {
        MirValue *heir = counter->heirs.items[--counter->heirs.count];
        Family *family = &counter->families[heir->id];
        if (is_live(&counter->liveness, heir)) {
            emit(counter, MIR_RETAIN, heir);
            family->holder = NULL;
            cleanup_acquire(counter->cleanup, heir);
            continue;
        }
        for (MirValue *next = family->first_heir; next; next = counter->families[next->id].next_heir)
            PUSH(counter->scratch, counter->heirs, next);
    }
}

static bool is_dead_owner(const Counter *counter, const MirValue *value) {
    return mir_is_counted(value) && cleanup_owns(counter->cleanup, value) &&
           !is_live(&counter->liveness, value);
}

static void release_dead(Counter *counter, MirValues values) {
    EACH (i, values) {
        if (!is_dead_owner(counter, values.items[i])) continue;
        bequeath(counter, values.items[i]);
        emit(counter, MIR_RELEASE, values.items[i]);
    }
}

/* A last use takes the count that the variable holds. Any other consuming use needs one more. */
static void supply_arguments(Counter *counter, const MirInstr *instr) {
    EACH (i, instr->args) {
        MirValue *arg = instr->args.items[i];
        if (!mir_is_counted(arg) || !mir_consumes(instr, i)) continue;
        if (is_dead_owner(counter, arg))
            bequeath(counter, arg);
        else
            emit(counter, MIR_RETAIN, arg);
    }
}

/* Skips the dead holders, and drops the dead variables, so that the next estate costs less. */
static Estate *settle_estate(Counter *counter) {
    Estate *estate = NEW(counter->scratch, Estate);
    estate->chain = cleanup_chain(counter->cleanup);
    EACH (i, counter->known) {
        MirValue *variable = counter->known.items[i];
        Family *family = &counter->families[variable->id];
        if (family->holder && !is_live(&counter->liveness, family->holder))
            family->holder = counter->families[family->holder->id].holder;
        if (is_live(&counter->liveness, variable))
            PUSH(counter->scratch, estate->claims, ((Claim){variable, family->holder}));
    }
    counter->known.count = estate->claims.count;
    EACH (i, estate->claims) counter->known.items[i] = estate->claims.items[i].variable;
    return estate;
}

static void pass_estate(Counter *counter, const MirInstr *instr) {
    Estate *estate = settle_estate(counter);
    if (instr->unwind) counter->estates[instr->unwind->id] = estate;
    EACH (i, instr->arms) {
        Estate **inherited = &counter->estates[instr->arms.items[i].target->id];
        if (!*inherited) *inherited = estate;
    }
}

static void count_instr(Counter *counter, MirInstr *instr) {
    const MirBlock *handler = instr->unwind;
    counter->builder.before = instr;
    counter->builder.site = instr->site;
    liveness_tick(&counter->liveness);
    supply_arguments(counter, instr);
    if (handler || instr->arms.count > 0) pass_estate(counter, instr);
    if (mir_is_terminator(instr->op)) return;
    if (!handler && mir_may_panic(instr)) instr->unwind = cleanup_block(counter->cleanup);

    counter->builder.before = instr->next;
    liveness_tick(&counter->liveness);
    define(counter, instr->results);
    release_dead(counter, instr->args);
    release_dead(counter, instr->results);
    if (handler) release_dead(counter, counter->liveness.live_in[handler->id]);
}

/* A release on an edge is charged to the first code that it comes before. */
static const MirSite *first_site(const Counter *counter, const MirBlock *block) {
    MirBlocks from = mir_predecessors(counter->liveness.graph, block);
    if (block->first->site) return block->first->site;
    return from.count > 0 ? from.items[0]->last->site : counter->builder.function->site;
}

static void count_block(Counter *counter, MirBlock *block) {
    const Estate *estate = counter->estates[block->id];
    counter->builder.block = block;
    counter->builder.before = block->first;
    counter->builder.site = first_site(counter, block);
    counter->known.count = 0;
    liveness_enter(&counter->liveness, block);
    cleanup_restart(counter->cleanup, estate->chain);
    EACH (i, estate->claims) admit(counter, estate->claims.items[i].variable, estate->claims.items[i].holder);
    define(counter, block->params);
    MirInstr *first = block->first;
    release_dead(counter, counter->known);
    for (MirInstr *instr = first, *next = NULL; instr; instr = next) {
        next = instr->next;
        count_instr(counter, instr);
    }
}

static void split_edge(MirBuilder *builder, const MirGraph *graph, MirBlock **target) {
    if (!*target || mir_predecessors(graph, *target).count == 1) return;
    builder->block = mir_block_new(builder);
    mir_emit_jump(builder, *target, NO_VALUES);
    *target = builder->block;
}

/* Leaves only the unwind edges that can be taken, and a block of its own for what dies on any branch. */
static void prepare_edges(MirProgram *program, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    MirBuilder builder = {.program = program, .function = function};
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (!mir_may_panic(instr)) instr->unwind = NULL;
            split_edge(&builder, graph, &instr->unwind);
            if (instr->op == MIR_SWITCH)
                EACH (i, instr->arms) split_edge(&builder, graph, &instr->arms.items[i].target);
        }
    }
}

static void count_function(MirProgram *program, MirFunction *function) {
    prepare_edges(program, function);
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    Counter counter = {.builder = {.program = program, .function = function},
                       .scratch = graph->scratch,
                       .liveness = liveness_of(graph),
                       .cleanup = cleanup_new(program, graph),
                       .estates = NEW_ARRAY(graph->scratch, Estate *, function->blocks.count),
                       .families = NEW_ARRAY(graph->scratch, Family, function->variable_count)};
    counter.lasts = mir_choose_lenders(&counter.liveness);
    counter.estates[0] = NEW(graph->scratch, Estate);
    EACH_BLOCK (block, function) count_block(&counter, block);
}

void mir_insert_counts(MirProgram *program) {
    mir_infer_panics(program);
    EACH (i, program->functions) count_function(program, program->functions.items[i]);
    program->counted = true;
}
