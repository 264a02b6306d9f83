/* An element that is read, changed and put back leaves its slot before the change, which is then in place.
 *
 *     row = element xs i                      row = element xs i
 *     new_row = push row x             =>     ys, old = take (unshare xs) i
 *     ys, old = take (unshare xs) i           new_row = push old x
 *
 * Required: every path from the moved `take` gets to where it stood, or panics out of the function, and none
 * uses the collection on the way. Otherwise it would be the collection that is copied.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/steps.h"

typedef struct {
    const MirGraph *graph;
    const MirValue *collection, *index;
    uint32_t *visits; /* by block id: the last search that came by */
    uint32_t number;
    int effort;
    MirBlock *best_block;
    MirInstr *best; /* the earliest instruction so far that works on the element */
} SlotSearch;

static bool is_in_the_way(SlotSearch *search, const MirInstr *instr) {
    EACH (i, instr->args)
        if (instr->args.items[i] == search->collection) return true;
    return instr->unwind || search->effort-- <= 0;
}

/* The `element` that read this reference from the slot, or NULL. */
static const MirInstr *read_of_slot(const SlotSearch *search, const MirValue *value) {
    const MirInstr *read = mir_made_by(value, MIR_ELEMENT);
    bool is_slot = read && mir_is_reference(value->type) && read->args.items[0] == search->collection &&
                   mir_same_value(read->args.items[1], search->index);
    return is_slot ? read : NULL;
}

static bool works_on_element(const SlotSearch *search, const MirInstr *instr) {
    if (instr->op != MIR_FIELD && instr->op != MIR_CALL && mir_is_repeatable(instr)) return false;
    EACH (i, instr->args)
        if (read_of_slot(search, instr->args.items[i])) return true;
    return false;
}

/* Whether all paths from the end of `from` are clear up to `goal`. They may loop, but not back to `top`. */
static bool leads_only_to(SlotSearch *search, const MirBlock *top, const MirBlock *from,
                          const MirBlock *goal) {
    if (from->last->arms.count == 0) return from->last->op == MIR_UNREACHABLE;
    EACH (i, from->last->arms) {
        const MirBlock *next = from->last->arms.items[i].target;
        if (next->id <= top->id) return false;
        if (next == goal || search->visits[next->id] == search->number) continue;
        search->visits[next->id] = search->number;
        EACH_INSTR (instr, next)
            if (is_in_the_way(search, instr)) return false;
        if (!leads_only_to(search, top, next, goal)) return false;
    }
    return true;
}

static void search_up(SlotSearch *search, MirBlock *block, MirInstr *instr) {
    for (;;) {
        for (; instr; instr = instr->previous) {
            if (is_in_the_way(search, instr)) return;
            if (!works_on_element(search, instr)) continue;
            search->best = instr;
            search->best_block = block;
        }
        MirBlock *top = search->graph->nodes[block->id].dominator;
        if (!top || mir_is_loop_header(search->graph, block) || !leads_only_to(search, top, top, block))
            return;
        block = top;
        instr = block->last;
    }
}

/* Later code uses the value that the `take` gave, which is owned, instead of the earlier read, which would
 * need a retain. */
static void use_what_is_taken(const SlotSearch *search, const MirInstr *take) {
    MirInstr *instr = take->next;
    for (int left = VACATE_STEPS; instr && left > 0; instr = instr->next, left--) {
        EACH (i, instr->args) {
            const MirInstr *read = read_of_slot(search, instr->args.items[i]);
            if (read && read->index >= take->index && read->index - take->index + 1 < take->results.count)
                instr->args.items[i] = take->results.items[read->index - take->index + 1];
        }
    }
}

static void hoist_take(SlotSearch *search, MirBlock *block, MirInstr *take) {
    MirInstr *unshare = take->previous;
    if (!unshare || !mir_has_trait(unshare, MIR_TRAIT_UNSHARES)) return;
    if (take->args.items[0] != unshare->results.items[0]) return;
    search->collection = unshare->args.items[0];
    search->index = take->args.items[1];
    search->number++;
    search->effort = VACATE_STEPS;
    search->best = NULL;
    search_up(search, block, unshare->previous);
    if (search->best) {
        mir_remove(block, unshare);
        mir_remove(block, take);
        mir_insert(search->best_block, search->best, unshare);
        mir_insert(search->best_block, search->best, take);
    }
    use_what_is_taken(search, take);
}

void mir_vacate_slots(const MirGraph *graph) {
    SlotSearch search = {.graph = graph,
                         .visits = NEW_ARRAY(graph->scratch, uint32_t, graph->function->blocks.count)};
    EACH_BLOCK (block, graph->function)
        EACH_INSTR (instr, block)
            if (instr->op == MIR_TAKE) hoist_take(&search, block, instr);
}
