/* Forwarding loads. A `load` is replaced by an earlier one if that word of the cell cannot have changed in
 * between, and a `swap` that puts back what the word holds already is dropped. So a `with` on a Ref's record
 * touches only the fields that it changes. */
#include "mir/forward.h"
#include "mir/passes/in_place/steps.h"

/* A stretch of code in which no cell changes. */
typedef struct Era {
    const struct Era *previous; /* NULL if nothing is known of what came before */
    const MirInstr *change;     /* what ended that one */
} Era;

typedef struct {
    const MirInstr *instr;
    const Era *era;
    const MirBlock *block;
} KnownLoad;

typedef struct {
    const Refs *refs;
    const MirGraph *graph;
    GHashTable *known;
} Loads;

static guint hash_load(gconstpointer pointer) {
    const KnownLoad *load = pointer;
    return (((g_direct_hash(load->era) * 1000003) + load->instr->args.items[0]->id) * 31) +
           load->instr->index;
}

static gboolean same_load(gconstpointer left, gconstpointer right) {
    const KnownLoad *a = left, *b = right;
    return a->era == b->era && a->instr->index == b->instr->index &&
           a->instr->args.items[0] == b->instr->args.items[0];
}

static const Era *era_after(const MirGraph *graph, const Era *previous, const MirInstr *change) {
    return arena_copy(graph->scratch, &(Era){previous, change}, sizeof(Era));
}

/* The era in which all the block's predecessors end, or else a new one. One that comes later has none yet. */
static const Era *first_era(const MirGraph *graph, const Era *const *eras, const MirBlock *block) {
    MirBlocks from = mir_predecessors(graph, block);
    const Era *era = from.count > 0 ? eras[from.items[0]->id] : NULL;
    EACH (i, from)
        if (eras[from.items[i]->id] != era) era = NULL;
    return era ? era : era_after(graph, NULL, NULL);
}

/* The load that gave what the accessed word holds now, or else the access itself. */
static KnownLoad earlier_load(const Loads *loads, KnownLoad access) {
    for (KnownLoad key = access;; key.era = key.era->previous) {
        const KnownLoad *load = g_hash_table_lookup(loads->known, &key);
        if (load && mir_dominates(loads->graph, load->block, access.block))
            return (KnownLoad){load->instr, access.era, load->block};
        if (!key.era->previous || refs_may_change_word(loads->refs, key.era->change, access.instr))
            return access;
    }
}

static bool forward_access(const Loads *loads, MirBlock *block, MirInstr *access, const Era *era) {
    mir_resolve_args(access);
    KnownLoad load = earlier_load(loads, (KnownLoad){access, era, block});
    if (load.instr->op != MIR_LOAD) return false;
    g_hash_table_add(loads->known, arena_copy(loads->graph->scratch, &load, sizeof load));
    MirValue *content = load.instr->results.items[0];
    if (load.instr == access || (access->op == MIR_SWAP && access->args.items[1] != content)) return false;
    access->results.items[0]->forward = content;
    mir_remove(block, access);
    return true;
}

bool mir_forward_loads(const Refs *refs, const MirGraph *graph) {
    Loads loads = {refs, graph, arena_table(graph->scratch, hash_load, same_load)};
    const Era **eras = NEW_ARRAY(graph->scratch, const Era *, graph->function->blocks.count);
    bool is_changed = false;
    EACH (i, graph->preorder) {
        MirBlock *block = graph->preorder.items[i];
        const Era *era = first_era(graph, eras, block);
        EACH_INSTR (instr, block) {
            if ((instr->op == MIR_LOAD || instr->op == MIR_SWAP) && forward_access(&loads, block, instr, era))
                is_changed = true;
            else if (refs_may_change(refs, instr))
                era = era_after(graph, era, instr);
        }
        eras[block->id] = era;
    }
    return is_changed;
}
