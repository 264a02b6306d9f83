/* Common subexpression elimination (CSE), with folding. One walk down the dominator tree folds each
 * instruction, and drops it if it repeats an earlier one.
 *
 * Memory: of results that are references, only reads of a field or an element are eliminated. The object that
 * held such a part was live up to the second read, so the part lives no longer and is no more shared.
 *
 * A length is looked up under the earliest List that is sure to be as long (see lengths.c). The earlier read
 * stays where it was, so nothing is read from a List that has been consumed.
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
} Cse;

uint64_t mir_subject_of(const MirInstr *instr) {
    switch (mir_ops[instr->op].subject) {
    case SUBJECT_PRIM: return instr->prim;
    case SUBJECT_CALLEE: return instr->callee->id;
    case SUBJECT_LAYOUT:
    case SUBJECT_FIELD: return (uint64_t)instr->layout->id;
    case SUBJECT_GLOBAL: return instr->global->id;
    case SUBJECT_SYMBOL: return instr->symbol->id;
    case SUBJECT_NONE:
    case SUBJECT_MARK:
    case SUBJECT_LOCAL:
    case SUBJECT_TARGET: break;
    }
    return 0;
}

static guint hash_available(gconstpointer pointer) {
    const Available *entry = pointer;
    uint64_t hash = (mir_subject_of(entry->instr) << 40) + ((uint64_t)entry->instr->index << 24);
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
    if (mir_subject_of(a->instr) != mir_subject_of(b->instr)) return false;
    EACH (i, a->key)
        if (!mir_same_value(a->key.items[i], b->key.items[i])) return false;
    return true;
}

static Cse start_cse(const MirGraph *graph) {
    return (Cse){.graph = graph, .available = arena_table(graph->scratch, hash_available, same_available)};
}

MirBlock *mir_scope_of(const MirGraph *graph, MirBlock *block, const MirInstr *instr) {
    if (!instr->unwind) return block;
    MirBlock *next = block->last->op == MIR_JUMP ? mir_jump_target(block->last) : NULL;
    return next && mir_predecessors(graph, next).count == 1 ? next : NULL;
}

static void eliminate(Cse *cse, MirBlock *block, MirInstr *instr, MirValues key) {
    Available entry = {instr, key, mir_scope_of(cse->graph, block, instr)};
    const Available *earlier = g_hash_table_lookup(cse->available, &entry);
    if (earlier && mir_dominates(cse->graph, earlier->block, block)) {
        EACH (i, instr->results) instr->results.items[i]->forward = earlier->instr->results.items[i];
        mir_remove(block, instr);
    } else if (entry.block) {
        g_hash_table_add(cse->available, arena_copy(cse->graph->scratch, &entry, sizeof entry));
    }
}

void mir_cse_fields(const MirGraph *graph) {
    Cse cse = start_cse(graph);
    EACH (i, graph->preorder) {
        MirBlock *block = graph->preorder.items[i];
        EACH_INSTR (instr, block) {
            mir_resolve_args(instr);
            if (instr->op == MIR_FIELD) eliminate(&cse, block, instr, instr->args);
        }
    }
}

static void eliminate_length(Cse *cse, MirBlock *block, MirInstr *instr) {
    MirValue *source = mir_length_source(cse->length_sources, instr->args.items[0]);
    if (source->kind == MIR_VARIABLE && source->def && mir_is_prim(source->def, PRIM_LIST_FILL)) {
        instr->results.items[0]->forward = source->def->args.items[1];
        mir_remove(block, instr);
        return;
    }
    eliminate(cse, block, instr, mir_values_copy(cse->graph->scratch, VALUES(source)));
}

/* Unsharing leaves the elements as they were, so a number that was read before it still serves. A reference
 * is read again, because the earlier one was lent by the old List. */
static void eliminate_element(Cse *cse, MirBlock *block, MirInstr *instr) {
    MirValue *list = instr->args.items[0];
    const MirInstr *made = mir_made_by(list, MIR_PRIM);
    if (made && made->prim == PRIM_LIST_UNSHARE && !mir_is_reference(instr->results.items[0]->type))
        list = made->args.items[0];
    eliminate(cse, block, instr, mir_values_copy(cse->graph->scratch, VALUES(list, instr->args.items[1])));
}

static void visit(Cse *cse, MirBlock *block, MirInstr *instr) {
    if (mir_is_prim(instr, PRIM_LIST_LEN))
        eliminate_length(cse, block, instr);
    else if (instr->op == MIR_ELEMENT)
        eliminate_element(cse, block, instr);
    else if (mir_is_repeatable(instr))
        eliminate(cse, block, instr, instr->args);
}

bool mir_cse_and_fold(MirProgram *program, const MirGraph *graph) {
    Cse cse = start_cse(graph);
    cse.length_sources = mir_length_sources(graph);
    MirFacts *facts = mir_facts_new(graph);
    bool lost_an_edge = false;
    EACH (i, graph->preorder) {
        MirBlock *block = graph->preorder.items[i];
        MirInstr *last = block->last;
        MirOp ending = last->op;
        mir_facts_enter(facts, block);
        EACH_INSTR (instr, block) {
            mir_resolve_args(instr);
            if (!mir_fold(program, block, instr)) visit(&cse, block, instr);
        }
        MirBlock *target = last->op == MIR_SWITCH ? mir_facts_decide(facts, last, last->args.items[0]) : NULL;
        if (target) mir_become_jump(last, target);
        mir_facts_leave(facts, block);
        lost_an_edge |= last->op != ending;
    }
    return lost_an_edge;
}
