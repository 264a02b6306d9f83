/* Counting: one depth-first walk over each function, which follows who holds a count.
 *
 * Who does depends on the live variables alone, so every way into a block agrees, and the first will do.
 */
#include "mir/build.h"
#include "mir/passes/calls.h"
#include "mir/passes/cleanup.h"
#include "mir/passes/lenders.h"
#include "mir/passes/passes.h"

enum { MOST_LISTED_RELEASES = 24 };

/* The first edge that was found to a block. */
typedef struct {
    MirBlock *target;
    const MirBlock *from;  /* these two are NULL for the entry */
    const MirInstr *instr; /* a terminator, or one that may panic */
    uint32_t trail_count;  /* the state there */
} Edge;

/* A variable's place in the forest of those that have been lent on the current path. */
typedef struct {
    MirValue *first_heir, *next_heir;
} Family;

typedef struct {
    MirBuilder builder;
    Arena *scratch;
    Liveness liveness;
    const bool *lasts; /* by variable id: usable throughout, so that it never holds a count */
    Trail trail;
    Cleanup *cleanup;
    Family *families; /* by variable id */
    bool *is_found;   /* by block id */
    VEC(Edge) edges;  /* last in, first out, so that the next one's state is always on the trail */
    MirValues heirs;  /* a worklist */
} Counter;

static void emit(Counter *counter, MirOp op, MirValue *variable) {
    if (counter->builder.before->op != MIR_UNREACHABLE) mir_emit(&counter->builder, op, VALUES(variable));
}

static void define(Counter *counter, MirValues variables) {
    EACH (i, variables) {
        MirValue *variable = variables.items[i];
        if (!mir_is_counted(variable) || counter->lasts[variable->id]) continue;
        const MirValue *lender = mir_lender(variable);
        if (lender) {
            Family *family = &counter->families[lender->id];
            counter->families[variable->id].next_heir = family->first_heir;
            trail_set(&counter->trail, (void *)&family->first_heir, variable);
        } else {
            cleanup_acquire(counter->cleanup, variable);
        }
    }
}

/* The owner is about to lose its count, so the nearest live variables that it lent get their own. */
static void bequeath(Counter *counter, MirValue *owner) {
    cleanup_forget(counter->cleanup, owner);
    PUSH(counter->scratch, counter->heirs, owner);
    while (counter->heirs.count > 0) {
        MirValue *heir = counter->heirs.items[--counter->heirs.count];
        if (is_live(&counter->liveness, heir)) {
            emit(counter, MIR_RETAIN, heir);
            cleanup_acquire(counter->cleanup, heir);
            continue;
        }
        const Family *families = counter->families;
        for (MirValue *next = families[heir->id].first_heir; next; next = families[next->id].next_heir)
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

static void follow(Counter *counter, const MirInstr *instr, MirBlock *target) {
    if (counter->is_found[target->id]) return;
    counter->is_found[target->id] = true;
    PUSH(counter->scratch, counter->edges,
         ((Edge){target, counter->builder.block, instr, counter->trail.entries.count}));
}

/* Removes the marks that keep objects alive up to the builder's place, and gives those objects. They die
 * together with whatever else dies there, so none needs a count for the moment between. */
static MirValues pass_marks(Counter *counter) {
    MirBuilder *builder = &counter->builder;
    MirValues kept = {0};
    while (builder->before->op == MIR_MARK && builder->before->args.count > 0) {
        mir_values_append(counter->scratch, &kept, builder->before->args);
        builder->before = builder->before->next;
        mir_remove(builder->block, builder->before->previous);
        liveness_tick(&counter->liveness);
        liveness_tick(&counter->liveness);
    }
    return kept;
}

/* Counts the instruction at the builder's place, and moves on. */
static void count_instr(Counter *counter) {
    MirInstr *instr = counter->builder.before;
    MirBlock *handler = instr->unwind;
    counter->builder.site = instr->site;
    liveness_tick(&counter->liveness);
    supply_arguments(counter, instr);
    if (handler || instr->op == MIR_SWITCH) cleanup_settle(counter->cleanup);
    if (handler) follow(counter, instr, handler);
    EACH (i, instr->arms) follow(counter, instr, instr->arms.items[i].target);
    counter->builder.before = instr->next;
    if (mir_is_terminator(instr->op)) return;
    if (!handler && mir_may_panic(instr)) instr->unwind = cleanup_block(counter->cleanup);

    liveness_tick(&counter->liveness);
    define(counter, instr->results);
    release_dead(counter, pass_marks(counter));
    release_dead(counter, instr->args);
    release_dead(counter, instr->results);
    if (handler) release_dead(counter, liveness_kept_for(&counter->liveness, handler));
}

/* Such a block, as in a failed `unwrap`, can leave its releases to the shared cleanup blocks. */
static bool only_panics(const MirBlock *block) {
    EACH_INSTR (instr, block)
        if (instr->op != MIR_PRIM || instr->unwind) return instr->op == MIR_UNREACHABLE;
    return false;
}

/* Whether references could outlast the block without any update in it finding its subject shared. */
static bool is_plain_exit(const MirBlock *block) {
    const MirValue *text = NULL; /* the Str that is being built */
    EACH_INSTR (instr, block) {
        if (instr == block->last || instr->op == MIR_NEW) continue;
        EACH (i, instr->args) {
            const MirValue *arg = instr->args.items[i];
            if (mir_is_counted(arg) && mir_consumes(instr, i) && arg != text) return false;
        }
        if (instr->op == MIR_PRIM && instr->results.count > 0 &&
            instr->results.items[0]->type->kind == MIR_STR)
            text = instr->results.items[0];
    }
    return block->last->op == MIR_RETURN || block->last->op == MIR_JUMP;
}

/* Many exits that each listed much to release would make the code quadratic. So such an exit keeps all that
 * it owns to its end, which makes its list like the others', and shares the blocks that release it. */
static void count_crowded_exit(Counter *counter) {
    MirInstr *exit = counter->builder.block->last;
    MirValues owned = cleanup_owned(counter->cleanup);
    EACH (i, owned)
        if (mir_is_reference(owned.items[i]->type)) liveness_keep_to_end(&counter->liveness, owned.items[i]);
    while (counter->builder.before != exit) count_instr(counter);

    liveness_tick(&counter->liveness);
    supply_arguments(counter, exit);
    liveness_tick(&counter->liveness);
    MirValues dead = cleanup_owned(counter->cleanup);
    uint32_t kept = 0;
    EACH (i, dead) {
        if (!is_dead_owner(counter, dead.items[i])) continue;
        bequeath(counter, dead.items[i]);
        dead.items[kept++] = dead.items[i];
    }
    dead.count = kept;
    if (exit->op == MIR_JUMP) {
        follow(counter, exit, exit->arms.items[0].target);
    } else {
        exit->op = MIR_JUMP;
        mir_add_arm(&counter->builder, exit, 0, cleanup_returning(counter->cleanup));
    }
    exit->arms.items[0].target = cleanup_before(counter->cleanup, dead, exit->arms.items[0].target);
    counter->builder.before = NULL;
}

static uint32_t count_dead_owners(const Counter *counter, MirValues values) {
    uint32_t count = 0;
    EACH (i, values) count += is_dead_owner(counter, values.items[i]);
    return count;
}

static void cross(Counter *counter, Edge edge) {
    const MirBlock *block = edge.target;
    define(counter, block->params);
    release_dead(counter, pass_marks(counter));
    release_dead(counter, block->params);
    if (!edge.instr || edge.instr->op == MIR_JUMP || only_panics(block)) return;
    bool is_arm = edge.instr->op == MIR_SWITCH;
    if (is_arm) release_dead(counter, edge.instr->args);
    MirValues lost =
        is_arm ? liveness_lost_on_arm(&counter->liveness, edge.from, block) : cleanup_owned(counter->cleanup);
    if (count_dead_owners(counter, lost) > MOST_LISTED_RELEASES && is_plain_exit(block))
        count_crowded_exit(counter);
    else
        release_dead(counter, lost);
}

static void count_block(Counter *counter, Edge edge) {
    counter->builder.block = edge.target;
    counter->builder.before = edge.target->first;
    counter->builder.site = edge.instr ? edge.instr->site : counter->builder.function->site;
    trail_rewind(&counter->trail, edge.trail_count);
    liveness_enter(&counter->liveness, edge.target);
    cross(counter, edge);
    while (counter->builder.before) count_instr(counter);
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
                       .trail = {.arena = graph->scratch},
                       .families = NEW_ARRAY(graph->scratch, Family, function->variable_count),
                       .is_found = NEW_ARRAY(graph->scratch, bool, function->blocks.count)};
    counter.lasts = mir_choose_lenders(&counter.liveness);
    counter.cleanup = cleanup_new(program, graph, &counter.trail);
    follow(&counter, NULL, function->blocks.items[0]);
    while (counter.edges.count > 0) count_block(&counter, counter.edges.items[--counter.edges.count]);
}

void mir_insert_counts(MirProgram *program) {
    mir_infer_panics(program);
    EACH (i, program->functions) count_function(program, program->functions.items[i]);
    program->counted = true;
}
