/* One walk down the dominator tree that folds each instruction, and drops it if it repeats an earlier one.
 *
 * A length is looked up under the List that it goes back to, through any updates that keep it. The earlier
 * read stays where it was, so nothing is read from a List that has been consumed.
 */
#include "mir/passes/optimise/facts.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/steps.h"

/* An instruction whose result is there for the blocks that its own dominates. */
typedef struct {
    MirInstr *instr;
    MirValues key; /* its arguments, or what stands for them */
    MirBlock *block;
} Available;

typedef struct {
    const MirGraph *graph;
    GHashTable *available;
    MirValue **length_sources;
} Sharing;

/* With its index and its arguments, this tells instructions of one operation apart. */
static uint64_t subject_of(const MirInstr *instr) {
    if (instr->op == MIR_PRIM) return instr->prim;
    return instr->op == MIR_CALL ? instr->callee->id : (uint64_t)instr->layout->id;
}

static guint hash_available(gconstpointer pointer) {
    const Available *entry = pointer;
    uint64_t hash = (subject_of(entry->instr) << 40) + ((uint64_t)entry->instr->index << 24);
    EACH (i, entry->key) {
        const MirValue *value = entry->key.items[i];
        hash =
            (hash + (value->kind == MIR_WORD ? (uint64_t)value->integer : value->id)) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return (guint)hash;
}

static gboolean same_available(gconstpointer left, gconstpointer right) {
    const Available *a = left;
    const Available *b = right;
    if (a->instr->op != b->instr->op || a->instr->index != b->instr->index) return false;
    if (subject_of(a->instr) != subject_of(b->instr)) return false;
    EACH (i, a->key)
        if (!mir_same_value(a->key.items[i], b->key.items[i])) return false;
    return true;
}

static Sharing start_sharing(const MirGraph *graph) {
    return (Sharing){.graph = graph,
                     .available = arena_table(graph->scratch, hash_available, same_available)};
}

/* What follows an instruction with an unwind edge may be reached through its handler, without the result. */
static void share(Sharing *sharing, MirBlock *block, MirInstr *instr, MirValues key) {
    Available entry = {instr, key, block};
    const Available *earlier = g_hash_table_lookup(sharing->available, &entry);
    if (earlier && mir_dominates(sharing->graph, earlier->block, block)) {
        EACH (i, instr->results) instr->results.items[i]->forward = earlier->instr->results.items[i];
        mir_remove(block, instr);
    } else if (!instr->unwind) {
        g_hash_table_add(sharing->available, arena_copy(sharing->graph->scratch, &entry, sizeof entry));
    }
}

void mir_share_fields(const MirGraph *graph) {
    Sharing sharing = start_sharing(graph);
    EACH (i, graph->preorder) {
        MirBlock *block = graph->preorder.items[i];
        EACH_INSTR (instr, block) {
            mir_resolve_args(instr);
            if (instr->op == MIR_FIELD) share(&sharing, block, instr, instr->args);
        }
    }
}

static void share_length(Sharing *sharing, MirBlock *block, MirInstr *instr) {
    MirValue *source = mir_length_source(sharing->length_sources, instr->args.items[0]);
    if (source->kind == MIR_VARIABLE && source->def && mir_is_prim(source->def, PRIM_LIST_FILL)) {
        instr->results.items[0]->forward = source->def->args.items[1];
        mir_remove(block, instr);
        return;
    }
    share(sharing, block, instr, mir_values_copy(sharing->graph->scratch, VALUES(source)));
}

/* Unsharing leaves the elements as they were. A reference is read again, since the old List lent the old. */
static void share_element(Sharing *sharing, MirBlock *block, MirInstr *instr) {
    MirValue *list = instr->args.items[0];
    const MirInstr *made = mir_made_by(list, MIR_PRIM);
    if (made && made->prim == PRIM_LIST_UNSHARE && !mir_is_reference(instr->results.items[0]->type))
        list = made->args.items[0];
    share(sharing, block, instr,
          mir_values_copy(sharing->graph->scratch, VALUES(list, instr->args.items[1])));
}

static void visit(Sharing *sharing, MirBlock *block, MirInstr *instr) {
    if (mir_is_prim(instr, PRIM_LIST_LEN))
        share_length(sharing, block, instr);
    else if (instr->op == MIR_ELEMENT)
        share_element(sharing, block, instr);
    else if (mir_is_repeatable(instr))
        share(sharing, block, instr, instr->args);
}

bool mir_share_and_fold(MirProgram *program, const MirGraph *graph) {
    Sharing sharing = start_sharing(graph);
    sharing.length_sources = mir_length_sources(graph);
    MirFacts *facts = mir_facts_new(graph);
    bool lost_an_edge = false;
    EACH (i, graph->preorder) {
        MirBlock *block = graph->preorder.items[i];
        MirInstr *last = block->last;
        MirOp ending = last->op;
        mir_facts_enter(facts, block);
        EACH_INSTR (instr, block) {
            mir_resolve_args(instr);
            if (!mir_fold(program, block, instr)) visit(&sharing, block, instr);
        }
        MirBlock *target = last->op == MIR_SWITCH ? mir_facts_decide(facts, last, last->args.items[0]) : NULL;
        if (target) mir_become_jump(last, target);
        mir_facts_leave(facts, block);
        lost_an_edge |= last->op != ending;
    }
    return lost_an_edge;
}
