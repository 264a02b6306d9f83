#include "mir/passes/sink.h"

#include "mir/build.h"
#include "mir/passes/budgets.h"
#include "mir/passes/liveness.h"
#include "mir/passes/resources.h"

typedef struct {
    MirProgram *program;
    const MirCallGraph *calls;
    const MirGraph *graph;
} Sinker;

/* Whatever consumes a reference may update it in place, or cost a retain that the `unpack` would save. */
static bool is_barrier(const Sinker *sinker, const MirBlock *block, const MirInstr *instr) {
    EACH (i, instr->args) {
        const MirValue *arg = instr->args.items[i];
        if (mir_is_countable(arg) && arg->type->kind != MIR_CLOSURE && mir_consumes(instr, i)) return true;
    }
    bool makes_one_object = mir_has_trait(instr, MIR_TRAIT_WRAPS);
    return instr->unwind || instr->op == MIR_SWAP ||
           (!makes_one_object && mir_may_allocate(sinker->calls, block, instr));
}

/* The arm that every path to the use takes, if there is one. */
static MirBlock *arm_toward(const MirGraph *graph, const MirBlock *branch, MirBlock *use) {
    for (uint32_t step = 0; step < SINK_DISTANCE && use; step++) {
        MirBlock *dominator = graph->nodes[use->id].dominator;
        if (dominator == branch) return mir_predecessors(graph, use).count == 1 ? use : NULL;
        use = dominator;
    }
    return NULL;
}

static bool uses_lie_in_arms(const MirGraph *graph, MirToken token) {
    EACH (i, token.uses)
        if (!arm_toward(graph, token.block, token.uses.items[i].block)) return false;
    return true;
}

static MirInstr *copy_unpack(const Sinker *sinker, const MirInstr *unpack, MirBlock *arm) {
    MirBuilder builder = {sinker->program, sinker->graph->function, arm, arm->first, unpack->site};
    MirInstr *copy = mir_emit(&builder, MIR_UNPACK, unpack->args);
    copy->layout = unpack->layout;
    mir_add_result(&builder, copy, sinker->program->token_type);
    return copy;
}

/* The first instruction from here on that reuses the token, ends the block, or may panic into a `catch`. */
static const MirInstr *next_event(const Sinker *sinker, const MirInstr *instr, const MirValue *token) {
    bool may_be_caught = mir_may_be_caught(sinker->calls, sinker->graph->function);
    for (; instr->next; instr = instr->next) {
        if (instr->op == MIR_REUSE && instr->args.items[instr->args.count - 1] == token) break;
        if (mir_may_panic(instr) && (instr->unwind || may_be_caught)) break;
    }
    return instr;
}

/* Whether every path from the `unpack` comes to a `reuse` of its token, or ends the program. */
static bool is_surely_reused(const Sinker *sinker, MirToken token) {
    MirBlock *room[SURE_REUSE_BLOCKS] = {token.block};
    MirBlocks reached = {.items = room, .count = 1};
    EACH (i, reached) {
        const MirInstr *event = next_event(sinker, i == 0 ? token.unpack : reached.items[i]->first,
                                           token.unpack->results.items[0]);
        if (event->op == MIR_REUSE || event->op == MIR_UNREACHABLE) continue;
        if (event->arms.count == 0) return false;
        EACH (j, event->arms) {
            MirBlock *next = event->arms.items[j].target;
            if (next == token.block || !mir_dominates(sinker->graph, token.block, next)) return false;
            if (mir_blocks_include(reached, next)) continue;
            if (reached.count == SURE_REUSE_BLOCKS) return false;
            reached.items[reached.count++] = next;
        }
    }
    return true;
}

static void sink(const Sinker *sinker, MirToken token, uint32_t distance);

static void split_among_arms(const Sinker *sinker, MirToken token, uint32_t distance) {
    Arena *scratch = sinker->graph->scratch;
    g_autoptr(GHashTable) by_arm = g_hash_table_new(NULL, NULL);
    VEC(MirToken *) parts = {0};
    EACH (i, token.uses) {
        MirTokenUse use = token.uses.items[i];
        MirBlock *arm = arm_toward(sinker->graph, token.block, use.block);
        MirToken *part = g_hash_table_lookup(by_arm, arm);
        if (!part) {
            part = NEW(scratch, MirToken);
            *part = (MirToken){.block = arm, .unpack = copy_unpack(sinker, token.unpack, arm)};
            g_hash_table_insert(by_arm, arm, part);
            PUSH(scratch, parts, part);
        }
        use.reuse->args.items[use.reuse->args.count - 1] = part->unpack->results.items[0];
        PUSH(scratch, part->uses, use);
    }
    EACH (i, parts) sink(sinker, *parts.items[i], distance);
}

static void sink(const Sinker *sinker, MirToken token, uint32_t distance) {
    MirInstr *stop = token.unpack->next;
    for (; distance < SINK_DISTANCE && stop->next && !is_barrier(sinker, token.block, stop); distance++) {
        if (token.unpack->layout->type->holds_resource && mir_may_notice_closing(sinker->program, stop))
            break;
        stop = stop->next;
    }
    mir_remove(token.block, token.unpack);
    if (stop->op == MIR_SWITCH && distance < SINK_DISTANCE && uses_lie_in_arms(sinker->graph, token)) {
        split_among_arms(sinker, token, distance + 1);
        return;
    }
    mir_insert(token.block, stop, token.unpack);
    token.unpack->is_lazy = !is_surely_reused(sinker, token);
}

void mir_sink_unpack(MirProgram *program, const MirCallGraph *calls, const MirGraph *graph, MirToken token) {
    sink(&(Sinker){program, calls, graph}, token, 0);
}
