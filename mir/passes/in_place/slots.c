/* A search forwards from the point, which follows each variable that carries the slot for as long as that
 * variable is live. An update of another element, a jump and a `with` pass the slot on to a new carrier.
 * Along a path, reading a part gives a carrier one level down, and putting it back gives one a level up.
 *
 * Later searches for one slot take over what earlier ones found, so a slot costs its carriers' lives once.
 */
#include "mir/passes/in_place/slots.h"

#include "mir/build.h"
#include "mir/forward.h"
#include "mir/passes/in_place/indices.h"
#include "mir/passes/liveness.h"
#include "mir/passes/optimise/fold.h"

enum { REMEMBERED_PER_ITEM = 2 }; /* stretches, for each block and variable */

typedef VEC(Point) Points;

/* One carrier in one block, from some point on. */
typedef struct Stretch {
    const MirInstr *read; /* the last of the path */
    uint32_t length;      /* of the path */
    uint32_t level;       /* which of the path's reads fits the carrier; `length` for the content itself */
    const MirValue *carrier;
    Point from;
    bool is_seen; /* the content can be seen from here */
    uint32_t search;
    struct Stretch *source;
} Stretch;

typedef enum { FATE_OPEN, FATE_SEEN, FATE_UNUSED, FATE_REPLACED } Fate;

/* What all the searches for one cell's slot have met. */
typedef struct {
    MirValues cells;      /* those whose content is seen, and that may be the same cell */
    const MirBlock *loop; /* the first header that a search came round to */
} Rivals;

struct Slots {
    const Refs *refs;
    const Survey *survey;
    Liveness liveness;
    Points *uses;        /* by variable id, in the order of the code; NULL before the first search */
    Rivals *rivals;      /* by the id of a load's result */
    GHashTable *written; /* the signatures of all writes */
    GHashTable *stretches;
    VEC(Stretch *) stock; /* all that were ever allocated; the first `stock_used` are in use */
    uint32_t stock_used;
    VEC(Fate) fates; /* by search; the last is the running one's */
    VEC(Stretch *) pending;
    Stretch *current;
    SlotPath path;
    bool is_seen, is_replaced;
};

/* What a primitive does with the elements of its first argument. By default it may look at them. */
typedef enum { ELEMENTS_SEEN, ELEMENTS_IGNORED, ELEMENTS_PASSED_ON } ElementUse;

static const ElementUse element_uses[MIR_PRIM_COUNT] = {
    [PRIM_IS_PRESENT] = ELEMENTS_IGNORED,      [PRIM_LIST_LEN] = ELEMENTS_IGNORED,
    [PRIM_MAP_LEN] = ELEMENTS_IGNORED,         [PRIM_MAP_LAST] = ELEMENTS_IGNORED,
    [PRIM_MAP_NEXT] = ELEMENTS_IGNORED,        [PRIM_MAP_PROBE] = ELEMENTS_IGNORED,
    [PRIM_MAP_PROBE_AGAIN] = ELEMENTS_IGNORED, [PRIM_MAP_HAS_ENTRY] = ELEMENTS_IGNORED,
    [PRIM_LIST_UNSHARE] = ELEMENTS_PASSED_ON,  [PRIM_LIST_RESERVE] = ELEMENTS_PASSED_ON,
    [PRIM_LIST_EXTEND] = ELEMENTS_PASSED_ON,   [PRIM_LIST_SHORTEN] = ELEMENTS_PASSED_ON,
    [PRIM_LIST_VACATE] = ELEMENTS_PASSED_ON,   [PRIM_MAP_UNSHARE] = ELEMENTS_PASSED_ON,
    [PRIM_MAP_EXTEND] = ELEMENTS_PASSED_ON,    [PRIM_MAP_DELETE] = ELEMENTS_PASSED_ON,
    [PRIM_MAP_VACATE] = ELEMENTS_PASSED_ON,
};

static guint hash_stretch(gconstpointer pointer) {
    const Stretch *stretch = pointer;
    uint32_t hash = (stretch->read->results.items[0]->id * 1000003) + stretch->carrier->id;
    return (hash * 1000003) + stretch->from.block->id;
}

static gboolean same_stretch(gconstpointer left, gconstpointer right) {
    const Stretch *a = left, *b = right;
    return a->read == b->read && a->carrier == b->carrier && a->from.block == b->from.block &&
           a->from.order == b->from.order && a->length == b->length && a->level == b->level;
}

/* Equal for all the reads and writes of one slot. */
static gpointer signature_of(const MirInstr *access) {
    bool has_index = access->op == MIR_ELEMENT || access->op == MIR_TAKE;
    uint64_t hash = (uintptr_t)access->layout + (has_index ? hash_index(access->args.items[1]) * 1000003 : 0);
    return GSIZE_TO_POINTER(hash);
}

Slots *slots_new(const Refs *refs, const Survey *survey) {
    const MirGraph *graph = survey->graph;
    Slots *slots = NEW(graph->scratch, Slots);
    *slots = (Slots){.refs = refs,
                     .survey = survey,
                     .written = arena_table(graph->scratch, NULL, NULL),
                     .stretches = arena_table(graph->scratch, hash_stretch, same_stretch)};
    EACH_BLOCK (block, graph->function)
        EACH_INSTR (instr, block)
            if (instr->op == MIR_TAKE || instr->op == MIR_SWAP || (instr->op == MIR_NEW && instr->is_with))
                g_hash_table_add(slots->written, signature_of(instr));
    return slots;
}

bool slot_may_be_written(const Slots *slots, const MirInstr *read) {
    return read->args.items[0]->kind == MIR_VARIABLE &&
           g_hash_table_contains(slots->written, signature_of(read));
}

static void find_uses(Slots *slots) {
    const MirGraph *graph = slots->survey->graph;
    slots->liveness = liveness_of(graph);
    slots->rivals = NEW_ARRAY(graph->scratch, Rivals, graph->function->variable_count);
    slots->uses = NEW_ARRAY(graph->scratch, Points, graph->function->variable_count);
    EACH_BLOCK (block, graph->function) EACH_POINT(point, block)
    EACH (i, point.instr->args)
        if (mir_is_countable(point.instr->args.items[i]))
            PUSH(graph->scratch, slots->uses[point.instr->args.items[i]->id], point);
}

static bool is_used(const Slots *slots, const MirValue *reference) {
    return slots->uses[reference->id].count > 0;
}

static void follow(Slots *slots, const MirValue *carrier, Point from, uint32_t level) {
    Arena *scratch = slots->survey->graph->scratch;
    Stretch next = {slots->current->read,   slots->path.count, level, carrier, from, false,
                    slots->fates.count - 1, slots->current};
    const Stretch *known = g_hash_table_lookup(slots->stretches, &next);
    if (known && (known->is_seen || slots->fates.items[known->search] != FATE_SEEN)) {
        slots->is_seen |= known->is_seen;
        slots->is_replaced |= slots->fates.items[known->search] == FATE_REPLACED;
        return;
    }
    if (slots->stock_used == slots->stock.count) PUSH(scratch, slots->stock, NEW(scratch, Stretch));
    Stretch *stretch = slots->stock.items[slots->stock_used++];
    *stretch = next;
    g_hash_table_add(slots->stretches, stretch);
    PUSH(scratch, slots->pending, stretch);
}

static Point start_of(MirBlock *block) {
    return (Point){block, block->first, 0};
}

static Point after(Point point) {
    return (Point){point.block, point.instr->next, point.order + 1};
}

static void follow_result(Slots *slots, Point use, uint32_t level) {
    follow(slots, use.instr->results.items[0], after(use), level);
}

static const MirInstr *current_read(const Slots *slots) {
    return slots->path.items[slots->current->level];
}

static bool is_innermost(const Slots *slots) {
    return slots->current->level + 1 == slots->path.count;
}

static void note_replaced(Slots *slots) {
    slots->is_replaced |= is_innermost(slots);
}

/* The use has read what may be the carrier's part on the path. */
static void follow_part(Slots *slots, Point use, const MirValue *part) {
    if (is_innermost(slots))
        slots->is_seen = true;
    else
        follow(slots, part, after(use), slots->current->level + 1);
}

/* ---- Elements ---- */

/* Whether the function only adds to the collection that it is given, as the prelude's `map_append` does. */
static bool only_extends(const MirFunction *function) {
    if (function->blocks.count > 1 || function->signature.results.count != 1) return false;
    const MirValue *collection = function->blocks.items[0]->params.items[0];
    EACH_INSTR (instr, function->blocks.items[0]) {
        for (uint32_t i = 1; i < instr->args.count; i++)
            if (instr->args.items[i]->type == collection->type) return false;
        if (instr->args.count == 0 || instr->args.items[0]->type != collection->type) continue;
        if (instr->args.items[0] != collection) return false;
        if (instr->op == MIR_RETURN) return true;
        ElementUse use = instr->op == MIR_PRIM ? element_uses[instr->prim] : ELEMENTS_SEEN;
        if (instr->op == MIR_STORE || use == ELEMENTS_PASSED_ON)
            collection = instr->results.items[0];
        else if (use == ELEMENTS_SEEN)
            return false;
    }
    return false;
}

static bool is_only_put_back(const Slots *slots, const MirInstr *take, uint32_t result) {
    const MirValue *taken = take->results.items[result];
    Points uses = slots->uses[taken->id];
    EACH (i, uses) {
        const MirInstr *use = uses.items[i].instr;
        if (!stores_back(use, take)) return false;
        EACH (arg, use->args)
            if (use->args.items[arg] == taken && arg != result + 1) return false;
    }
    return true;
}

static ElementUse use_by_take(Slots *slots, const MirInstr *read, Point use) {
    const MirInstr *take = use.instr;
    const MirValue *index = take->args.items[1];
    if (read->index < take->index || read->index - take->index + 1 >= take->results.count ||
        is_other_element(read, index))
        return ELEMENTS_PASSED_ON;
    uint32_t result = read->index - take->index + 1;
    if (is_used(slots, take->results.items[result])) {
        if (is_only_put_back(slots, take, result)) return ELEMENTS_PASSED_ON;
        follow_part(slots, use, take->results.items[result]);
    }
    if (!is_same_element(read, index)) return ELEMENTS_PASSED_ON;
    note_replaced(slots);
    return ELEMENTS_IGNORED;
}

/* A lookup sees only keys. No key is ever taken, so no key's slot is ever found replaced. */
static ElementUse use_of_collection(Slots *slots, const MirInstr *read, Point use) {
    const MirInstr *instr = use.instr;
    if (mir_is_prim(instr, PRIM_MAP_DELETE) && is_same_element(read, instr->args.items[1])) {
        const MirInstr *search = search_for(read->args.items[1]);
        if (search && read->index + 2 >= search->args.count)
            note_replaced(slots); /* it is no word of the key */
        return ELEMENTS_IGNORED;
    }
    if (instr->op == MIR_PRIM) return element_uses[instr->prim];
    if (instr->op == MIR_TAKE) return use_by_take(slots, read, use);
    if (instr->op == MIR_ELEMENT) {
        if (instr->index == read->index && !is_other_element(read, instr->args.items[1]))
            follow_part(slots, use, instr->results.items[0]);
        return ELEMENTS_IGNORED;
    }
    if (mir_is_lookup(instr) && read->layout->type->kind == MIR_MAP) return ELEMENTS_IGNORED;
    bool passes_on = instr->op == MIR_STORE || (instr->op == MIR_CALL && only_extends(instr->callee));
    return passes_on ? ELEMENTS_PASSED_ON : ELEMENTS_SEEN;
}

/* Whether the edge is taken only if the slot's key is missing from the carrier. Then there is no slot. */
static bool is_edge_without_slot(const Slots *slots, const MirBlock *target) {
    const Stretch *stretch = slots->current;
    if (stretch->level == stretch->length) return false;
    const MirInstr *read = current_read(slots), *branch = stretch->from.block->last;
    if (read->op != MIR_ELEMENT || branch->op != MIR_SWITCH) return false;
    const MirInstr *test = mir_made_by(branch->args.items[0], MIR_PRIM);
    if (!test || test->prim != PRIM_INT_LT || target == mir_arm_for(branch, false)) return false;
    const MirValue *entry = test->args.items[0], *limit = test->args.items[1];
    const MirInstr *search = search_for(entry);
    return limit->kind == MIR_WORD && limit->integer == 0 && target == mir_arm_for(branch, true) &&
           is_same_element(read, entry) &&
           (entry == read->args.items[1] || (search && search->args.items[0] == stretch->carrier));
}

/* ---- Carriers ---- */

/* Whether the use puts its argument in a slot like the one that `read` names. */
static bool puts_back(const MirInstr *read, const MirInstr *instr, uint32_t arg) {
    MirOp writer = read->op == MIR_FIELD ? MIR_NEW : read->op == MIR_LOAD ? MIR_SWAP : MIR_STORE;
    if (instr->op != writer || instr->layout != read->layout) return false;
    if (writer == MIR_NEW) return arg == read->index;
    if (writer == MIR_SWAP) return instr->args.items[0] == read->args.items[0] && instr->index == read->index;
    return arg >= 2 && instr->index + arg - 2 == read->index && is_same_element(read, instr->args.items[1]);
}

static void visit_use(Slots *slots, Point use, uint32_t arg) {
    const MirInstr *instr = use.instr;
    uint32_t level = slots->current->level;
    if (instr->op == MIR_JUMP) {
        MirBlock *target = mir_jump_target(instr);
        follow(slots, target->params.items[arg], start_of(target), level);
    } else if (level > 0 && puts_back(slots->path.items[level - 1], instr, arg)) {
        slots->is_replaced |= level == slots->path.count;
        follow(slots, (instr->op == MIR_SWAP ? instr->args : instr->results).items[0], after(use), level - 1);
    } else if (level == slots->path.count || arg > 0) {
        slots->is_seen = true;
    } else if (current_read(slots)->op == MIR_FIELD) {
        slots->is_seen |= instr->op != MIR_FIELD || instr->layout != current_read(slots)->layout;
        if (!slots->is_seen && instr->index == current_read(slots)->index)
            follow_result(slots, use, level + 1);
        note_replaced(slots);
    } else {
        ElementUse what = use_of_collection(slots, current_read(slots), use);
        slots->is_seen |= what == ELEMENTS_SEEN;
        if (what == ELEMENTS_PASSED_ON) follow_result(slots, use, level);
    }
}

static uint32_t first_use(Points uses, const Stretch *stretch) {
    uint32_t low = 0, high = uses.count;
    while (low < high) {
        uint32_t middle = low + ((high - low) / 2);
        Point use = uses.items[middle];
        if (use.block == stretch->from.block ? use.order < stretch->from.order
                                             : use.block->id < stretch->from.block->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* In a loop's next iteration, a variable that is defined inside it may name another cell or element. */
static bool names_slot_in(const Slots *slots, const MirInstr *read, MirBlock *block) {
    if (read->op == MIR_FIELD) return true;
    const MirValue *name = read->args.items[read->args.count - 1];
    return is_defined_at(slots->survey, name, (Point){.block = block});
}

/* Whether the next iteration may mistake another slot for this one. */
static bool closes_loop(const Slots *slots, MirBlock *target) {
    if (target->id > slots->current->from.block->id) return false;
    EACH (i, slots->path)
        if (!names_slot_in(slots, slots->path.items[i], target)) return true;
    return false;
}

static void visit_carrier(Slots *slots) {
    const Stretch *stretch = slots->current;
    Points uses = slots->uses[stretch->carrier->id];
    for (uint32_t i = first_use(uses, stretch); i < uses.count && !slots->is_seen; i++) {
        Point use = uses.items[i];
        if (use.block != stretch->from.block) break;
        EACH (arg, use.instr->args)
            if (use.instr->args.items[arg] == stretch->carrier) visit_use(slots, use, arg);
        if (use.instr->op == MIR_JUMP) slots->is_seen |= closes_loop(slots, mir_jump_target(use.instr));
    }
    MirBlocks successors = slots->survey->graph->nodes[stretch->from.block->id].successors;
    EACH (i, successors) {
        MirBlock *next = successors.items[i];
        if (!is_live_in(&slots->liveness, next, stretch->carrier) || is_edge_without_slot(slots, next))
            continue;
        slots->is_seen |= closes_loop(slots, next);
        follow(slots, stretch->carrier, start_of(next), stretch->level);
    }
}

/* ---- Cells: any code may see one, whether or not its variable is live ---- */

static bool is_parameter(const Slots *slots, const MirValue *value) {
    return value->kind == MIR_VARIABLE && !value->def && slots->survey->homes[value->id].block->id == 0;
}

/* A cell that is made here is neither one that is made elsewhere here nor one that was passed in. */
static bool may_be_same_cell(const Slots *slots, const MirValue *a, const MirValue *b) {
    bool a_is_new = mir_made_by(a, MIR_NEW), b_is_new = mir_made_by(b, MIR_NEW);
    if (a == b || (!a_is_new && !b_is_new)) return true;
    return !(a_is_new || is_parameter(slots, a)) || !(b_is_new || is_parameter(slots, b));
}

bool is_sibling(const MirValue *rival, const MirValue *cell) {
    const MirInstr *ours = mir_made_by(cell, MIR_FIELD), *theirs = mir_made_by(rival, MIR_FIELD);
    return ours && theirs && ours->layout == theirs->layout && ours->args.items[0] == theirs->args.items[0] &&
           ours->args.items[0]->kind == MIR_VARIABLE;
}

static Rivals *rivals_of(const Slots *slots, const MirInstr *read) {
    return &slots->rivals[read->results.items[0]->id];
}

/* Whether the value surely or untestably leads to the slot's cell. Another cell of its type becomes a rival.
 */
static bool leads_to_cell(const Slots *slots, const MirInstr *read, MirValue *value) {
    const MirValue *cell = read->args.items[0];
    if (value->type != cell->type) return refs_are_among(slots->refs, VALUES(value), cell->type);
    if (value == cell || slots->path.count > 1) return may_be_same_cell(slots, cell, value);
    MirValues *rivals = &rivals_of(slots, read)->cells;
    EACH (i, *rivals)
        if (rivals->items[i] == value) return false;
    if (may_be_same_cell(slots, cell, value)) PUSH(slots->survey->graph->scratch, *rivals, value);
    return false;
}

/* A rival must have its value at the point already, and keep it. */
static bool can_test_rivals(const Slots *slots, const MirInstr *read, Point point) {
    const Rivals *rivals = rivals_of(slots, read);
    EACH (i, rivals->cells) {
        const MirValue *rival = rivals->cells.items[i];
        if (rival->kind != MIR_VARIABLE) continue;
        if (is_sibling(rival, read->args.items[0])) rival = rival->def->args.items[0];
        if (!is_defined_at(slots->survey, rival, point)) return false;
        if (rivals->loop && rivals->loop->id <= slots->survey->homes[rival->id].block->id) return false;
    }
    return true;
}

MirValues slot_rivals(const Slots *slots, const MirInstr *read) {
    return mir_values_copy(slots->survey->graph->scratch, rivals_of(slots, read)->cells);
}

static bool sees_cell(const Slots *slots, const MirInstr *read, const MirInstr *instr) {
    const MirValue *cell = read->args.items[0];
    if (instr->op == MIR_LOAD || instr->op == MIR_SWAP)
        return instr->layout == read->layout && instr->index == read->index &&
               is_used(slots, instr->results.items[0]) && leads_to_cell(slots, read, instr->args.items[0]);
    if (mir_callee_signature(instr) && refs_are_used_by(slots->refs, instr, cell->type))
        EACH (i, instr->args)
            if (leads_to_cell(slots, read, instr->args.items[i])) return true;
    bool is_made_here = mir_made_by(cell, MIR_NEW);
    if (instr->op == MIR_RETURN || mir_is_tail_call(instr))
        return !is_made_here || refs_are_among(slots->refs, instr->args, cell->type);
    bool may_leave = instr->op == MIR_UNWIND || (mir_may_panic(instr) && !instr->unwind);
    return may_leave && !is_made_here &&
           refs_outlive_panic(slots->refs, slots->survey->graph->function, cell->type);
}

static void visit_cell(Slots *slots) {
    const Stretch *stretch = slots->current;
    const MirInstr *read = current_read(slots);
    for (Point point = stretch->from; point.instr; point.instr = point.instr->next) {
        const MirInstr *instr = point.instr;
        bool is_access = instr->op == MIR_LOAD || instr->op == MIR_SWAP;
        if (sees_cell(slots, read, instr)) {
            /* All the uses of what it gives come later, so the stretch's own order will do. */
            if (is_access) follow_part(slots, point, instr->results.items[0]);
            slots->is_seen |= !is_access;
        }
        bool replaces =
            instr->op == MIR_SWAP && instr->args.items[0] == stretch->carrier && instr->index == read->index;
        if (replaces) note_replaced(slots);
        if (slots->is_seen || replaces) return;
    }
    MirBlocks successors = slots->survey->graph->nodes[stretch->from.block->id].successors;
    EACH (i, successors) {
        MirBlock *next = successors.items[i];
        const MirBlock **loop = &rivals_of(slots, stretch->read)->loop;
        if (next->id <= stretch->from.block->id && (!*loop || next->id < (*loop)->id)) *loop = next;
        slots->is_seen |= closes_loop(slots, next);
        follow(slots, stretch->carrier, start_of(next), 0);
    }
}

/* What earlier searches found only saves time, so it is forgotten before it outgrows the function. */
static void limit_memory(Slots *slots) {
    const MirFunction *function = slots->survey->graph->function;
    if (slots->stock_used <= REMEMBERED_PER_ITEM * (function->blocks.count + function->variable_count))
        return;
    g_hash_table_remove_all(slots->stretches);
    slots->stock_used = 0;
}

bool slot_is_dead(Slots *slots, SlotPath path, uint32_t first, Point point) {
    const MirInstr *read = path.items[path.count - 1];
    slots->path = path;
    if (!slots->uses) find_uses(slots);
    limit_memory(slots);
    slots->current = &(Stretch){.read = read};
    slots->is_seen = slots->is_replaced = false;
    slots->pending.count = 0;
    PUSH(slots->survey->graph->scratch, slots->fates, FATE_OPEN);
    for (uint32_t level = first; level < path.count; level++)
        follow(slots, path.items[level]->args.items[0], point, level);
    if (read->op == MIR_FIELD) follow(slots, read->results.items[0], after(point), path.count);
    EACH (i, slots->pending) slots->pending.items[i]->source = NULL;

    for (uint32_t i = 0; i < slots->pending.count && !slots->is_seen; i++) {
        Stretch *stretch = slots->current = slots->pending.items[i];
        if (stretch->level == 0 && path.items[0]->op == MIR_LOAD)
            visit_cell(slots);
        else
            visit_carrier(slots);
    }
    for (Stretch *stretch = slots->current; slots->is_seen && stretch; stretch = stretch->source)
        stretch->is_seen = true;
    Fate unseen = slots->is_replaced ? FATE_REPLACED : FATE_UNUSED;
    slots->fates.items[slots->fates.count - 1] = slots->is_seen ? FATE_SEEN : unseen;
    return !slots->is_seen && slots->is_replaced && can_test_rivals(slots, read, point);
}
