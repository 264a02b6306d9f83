/* Counting: one depth-first walk over each function, which tracks the variables that hold a count.
 *
 * Which variables do depends only on which are live. So all the edges into a block agree, and the block is
 * counted once, from the first edge that reaches it.
 */
#include "mir/build.h"
#include "mir/passes/budgets.h"
#include "mir/passes/call_graph.h"
#include "mir/passes/calls.h"
#include "mir/passes/cleanup.h"
#include "mir/passes/exits.h"
#include "mir/passes/lenders.h"
#include "mir/passes/passes.h"
#include "mir/passes/resources.h"

/* The first edge that was found to a block. */
typedef struct {
    MirBlock *target;
    const MirBlock *from;  /* these two are NULL for the entry */
    const MirInstr *instr; /* a terminator, or one that may panic */
    uint32_t trail_count;  /* the length of the trail there, which restores the state */
} FirstEdge;

/* The variables that one variable has lent on the current path, as a linked list. */
typedef struct {
    MirValue *first, *next_sibling;
} Borrowers;

typedef struct {
    MirBuilder builder;
    const MirCallGraph *calls;
    Arena *scratch;
    Liveness liveness;
    const bool *lasts; /* by variable id: usable throughout, so that it never holds a count */
    Trail trail;
    Cleanup *cleanup;
    Borrowers *borrowers;   /* by variable id */
    bool *is_found;         /* by block id */
    VEC(FirstEdge) edges;   /* a stack, so that rewinding the trail always reaches the next edge's state */
    MirValues unvisited;    /* a worklist */
    MirBlock *crowded_exit; /* the first block of the one that the walk is in, or NULL */
    const MirBlock **defined_in; /* by variable id: `crowded_exit` as it was at the definition */
} Counter;

static void emit(Counter *counter, MirOp op, MirValue *variable) {
    if (counter->builder.before->op != MIR_UNREACHABLE) mir_emit(&counter->builder, op, VALUES(variable));
}

static void define(Counter *counter, MirValues variables) {
    EACH (i, variables) {
        MirValue *variable = variables.items[i];
        if (!mir_is_countable(variable) || counter->lasts[variable->id]) continue;
        counter->defined_in[variable->id] = counter->crowded_exit;
        const MirValue *lender = mir_lender(variable);
        if (lender) {
            Borrowers *of_lender = &counter->borrowers[lender->id];
            counter->borrowers[variable->id].next_sibling = of_lender->first;
            trail_set(&counter->trail, (void *)&of_lender->first, variable);
        } else {
            cleanup_acquire(counter->cleanup, variable);
        }
    }
}

/* The owner is about to lose its count. Each live variable that it lent, directly or through dead ones, is
 * retained first. */
static void retain_live_borrowers(Counter *counter, MirValue *owner) {
    cleanup_forget(counter->cleanup, owner);
    PUSH(counter->scratch, counter->unvisited, owner);
    while (counter->unvisited.count > 0) {
        MirValue *borrower = counter->unvisited.items[--counter->unvisited.count];
        if (is_live(&counter->liveness, borrower)) {
            emit(counter, MIR_RETAIN, borrower);
            cleanup_acquire(counter->cleanup, borrower);
            continue;
        }
        const Borrowers *borrowers = counter->borrowers;
        for (MirValue *next = borrowers[borrower->id].first; next; next = borrowers[next->id].next_sibling)
            PUSH(counter->scratch, counter->unvisited, next);
    }
}

/* A crowded exit is one on which many variables die. If each listed its releases, the code would be
 * quadratic. So it keeps all that it owns at its start up to its end, which makes its list like those of the
 * other exits, and then jumps to a cleanup chain that they have in common. */
static bool is_kept_through_exit(const Counter *counter, const MirValue *variable) {
    return counter->crowded_exit && mir_is_reference(variable->type) &&
           counter->defined_in[variable->id] != counter->crowded_exit;
}

static bool is_dead_owner(const Counter *counter, const MirValue *value) {
    if (!mir_is_countable(value) || !cleanup_owns(counter->cleanup, value)) return false;
    return !is_kept_through_exit(counter, value) && !is_live(&counter->liveness, value);
}

static void release_dead(Counter *counter, MirValues values) {
    EACH (i, values) {
        if (!is_dead_owner(counter, values.items[i])) continue;
        retain_live_borrowers(counter, values.items[i]);
        emit(counter, MIR_RELEASE, values.items[i]);
    }
}

/* A last use takes the count that the variable holds. Any other consuming use needs one more. */
static void supply_arguments(Counter *counter, const MirInstr *instr) {
    EACH (i, instr->args) {
        MirValue *arg = instr->args.items[i];
        if (!mir_is_countable(arg) || !mir_consumes(instr, i)) continue;
        if (is_dead_owner(counter, arg))
            retain_live_borrowers(counter, arg);
        else
            emit(counter, MIR_RETAIN, arg);
    }
}

static void follow(Counter *counter, const MirInstr *instr, MirBlock *target) {
    if (counter->is_found[target->id]) return;
    counter->is_found[target->id] = true;
    PUSH(counter->scratch, counter->edges,
         ((FirstEdge){target, counter->builder.block, instr, counter->trail.entries.count}));
}

/* Removes the "keep" marks that come next, and gives the objects that they kept alive. Those are released
 * together with whatever else dies here, so that no part of them is retained just for that moment. */
static MirValues pass_marks(Counter *counter) {
    MirBuilder *builder = &counter->builder;
    MirValues kept = {0};
    while (builder->before->op == MIR_MARK && builder->before->args.count > 0) {
        mir_values_append(counter->scratch, &kept, builder->before->args);
        builder->before = builder->before->next;
        mir_remove(builder->block, builder->before->previous);
        liveness_skip_instruction(&counter->liveness);
    }
    return kept;
}

/* Counts the instruction that the builder stands before, and moves on. */
static void count_instr(Counter *counter) {
    MirInstr *instr = counter->builder.before;
    MirBlock *handler = instr->unwind;
    counter->builder.site = instr->site;
    liveness_pass_consumed(&counter->liveness);
    supply_arguments(counter, instr);
    if (handler || instr->op == MIR_SWITCH) cleanup_settle(counter->cleanup);
    if (handler) follow(counter, instr, handler);
    EACH (i, instr->arms) follow(counter, instr, instr->arms.items[i].target);
    counter->builder.before = instr->next;
    if (mir_is_terminator(instr->op)) return;
    if (!handler && mir_may_panic(instr)) instr->unwind = cleanup_block(counter->cleanup);

    liveness_pass_borrowed(&counter->liveness);
    define(counter, instr->results);
    release_dead(counter, pass_marks(counter));
    release_dead(counter, instr->args);
    release_dead(counter, instr->results);
    if (handler) release_dead(counter, liveness_kept_for(&counter->liveness, handler));
}

/* Whether the block only builds a message and panics, as a failed `unwrap` does. Its cleanup chain will
 * release everything, so it needs no releases of its own. */
static bool only_panics(const MirProgram *program, const MirBlock *block) {
    EACH_INSTR (instr, block)
        if (instr->op != MIR_PRIM || instr->unwind || mir_may_notice_closing(program, instr))
            return instr->op == MIR_UNREACHABLE;
    return false;
}

static bool ends_crowded_exit(const Counter *counter, const MirInstr *instr) {
    if (!counter->crowded_exit) return false;
    if (instr->op != MIR_JUMP) return instr->op == MIR_RETURN;
    return !mir_dominates(counter->liveness.graph, counter->crowded_exit, mir_jump_target(instr));
}

static MirValues give_up_dead_owners(Counter *counter) {
    MirValues dead = cleanup_owned(counter->cleanup);
    uint32_t kept = 0;
    EACH (i, dead) {
        if (!is_dead_owner(counter, dead.items[i])) continue;
        retain_live_borrowers(counter, dead.items[i]);
        dead.items[kept++] = dead.items[i];
    }
    dead.count = kept;
    return dead;
}

static void leave_crowded_exit(Counter *counter) {
    MirInstr *exit = counter->builder.before;
    liveness_pass_consumed(&counter->liveness);
    supply_arguments(counter, exit);
    liveness_pass_borrowed(&counter->liveness);
    trail_set(&counter->trail, (void *)&counter->crowded_exit, NULL);
    if (exit->op == MIR_RETURN) {
        exit->op = MIR_JUMP;
        mir_add_arm(&counter->builder, exit, 0, cleanup_returning(counter->cleanup));
    } else {
        MirValues dead = give_up_dead_owners(counter);
        follow(counter, exit, mir_jump_target(exit));
        exit->arms.items[0].target = cleanup_before(counter->cleanup, dead, mir_jump_target(exit));
    }
    counter->builder.before = NULL;
}

static bool is_crowded(const Counter *counter, MirValues lost) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < lost.count && count <= LISTED_RELEASES; i++)
        count += is_dead_owner(counter, lost.items[i]);
    return count > LISTED_RELEASES;
}

static void release_on_edge(Counter *counter, FirstEdge edge) {
    MirBlock *block = edge.target;
    define(counter, block->params);
    release_dead(counter, pass_marks(counter));
    release_dead(counter, block->params);
    if (!edge.instr || edge.instr->op == MIR_JUMP || only_panics(counter->builder.program, block)) return;
    bool is_arm = edge.instr->op == MIR_SWITCH;
    if (is_arm) release_dead(counter, edge.instr->args);
    MirValues lost =
        is_arm ? liveness_lost_on_arm(&counter->liveness, edge.from, block) : cleanup_owned(counter->cleanup);
    if (!counter->crowded_exit && is_crowded(counter, lost) &&
        mir_is_plain_exit(counter->builder.program, counter->calls, counter->liveness.graph, block))
        trail_set(&counter->trail, (void *)&counter->crowded_exit, block);
    else
        release_dead(counter, lost);
}

static void count_block(Counter *counter, FirstEdge edge) {
    counter->builder.block = edge.target;
    counter->builder.before = edge.target->first;
    counter->builder.site = edge.instr ? edge.instr->site : counter->builder.function->site;
    trail_rewind(&counter->trail, edge.trail_count);
    liveness_enter(&counter->liveness, edge.target);
    release_on_edge(counter, edge);
    while (counter->builder.before) {
        if (ends_crowded_exit(counter, counter->builder.before))
            leave_crowded_exit(counter);
        else
            count_instr(counter);
    }
}

static void split_edge(MirBuilder *builder, const MirGraph *graph, MirBlock **target) {
    if (!*target || mir_predecessors(graph, *target).count == 1) return;
    builder->block = mir_block_new(builder);
    mir_emit_jump(builder, *target, NO_VALUES);
    *target = builder->block;
}

/* Drops the unwind edges that cannot be taken. Gives each edge of a branch a block of its own, to hold the
 * releases of what dies on that edge. */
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

static void count_function(MirProgram *program, const MirCallGraph *calls, MirFunction *function) {
    prepare_edges(program, function);
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    Counter counter = {.builder = {.program = program, .function = function},
                       .calls = calls,
                       .scratch = graph->scratch,
                       .liveness = liveness_of(graph),
                       .trail = {.arena = graph->scratch},
                       .borrowers = NEW_ARRAY(graph->scratch, Borrowers, function->variable_count),
                       .defined_in = NEW_ARRAY(graph->scratch, const MirBlock *, function->variable_count),
                       .is_found = NEW_ARRAY(graph->scratch, bool, function->blocks.count)};
    counter.lasts = mir_choose_lenders(&counter.liveness);
    counter.cleanup = cleanup_new(program, graph, &counter.trail);
    follow(&counter, NULL, function->blocks.items[0]);
    while (counter.edges.count > 0) count_block(&counter, counter.edges.items[--counter.edges.count]);
}

void mir_insert_counts(MirProgram *program) {
    mir_infer_panics(program);
    g_autoptr(MirCallGraph) calls = mir_call_graph_new(program);
    EACH (i, program->functions) count_function(program, calls, program->functions.items[i]);
}
