#include "interp/guard.h"

#include "interp/debug_heap.h"
#include "runtime/object.h"

/* ---- Every instruction ---- */

static Step count_run(const Node *node, Frame *frame, const Machine *machine) {
    InterpTally *tally = &machine->options->tallies[node->tally];
    MirValues args = node->instr->args;
    tally->runs++;
    if (args.count && args.items[0]->type->kind >= MIR_TOKEN) {
        const RtObject *object = arg(node, frame, 0).object;
        tally->on_heap += rt_is_object(object) && object->count != RT_IMMORTAL;
        tally->unique += rt_is_object(object) && rt_is_unique(object);
    }
    return proceed(node, frame);
}
HANDLER(run_count, count_run(node, frame, machine))

static __attribute__((cold, noreturn)) void report_stale(const Machine *machine, RtObject *object) {
    FaultKind kind = machine->instr->op == MIR_RELEASE ? FAULT_DOUBLE_RELEASE : FAULT_USE_AFTER_RELEASE;
    report_fault(machine, (Fault){.kind = kind, .object = object});
}

INLINE void require(const Machine *machine, bool holds, FaultKind kind, RtObject *object) {
    if (RT_UNLIKELY(!holds)) report_fault(machine, (Fault){.kind = kind, .object = object});
}

INLINE void require_mortal(const Machine *machine, RtObject *object) {
    require(machine, object->count != RT_IMMORTAL, FAULT_STATIC_WRITE, object);
}

INLINE void require_unique(const Machine *machine, RtObject *object) {
    require_mortal(machine, object);
    require(machine, rt_is_unique(object), FAULT_SHARED_WRITE, object);
}

/* A guard's items are the instruction's counted operands, and its `site` may be 0. */
INLINE void begin(const Node *node, Frame *frame, Machine *machine, uint32_t count, bool allows_null) {
    machine->instr = node->instr;
    machine->frame = frame;
    if (RT_LIKELY(node->site)) rt_site = node->site;
    for (uint32_t i = 0; i < count; i++) {
        RtObject *object = value(frame, node->items[i].operand).object;
        require(machine, allows_null || rt_is_object(object), FAULT_MOVED_OUT, NULL);
        if (rt_is_object(object) && is_released(object)) report_stale(machine, object);
    }
}

INLINE Step guard_references(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    begin(node, frame, machine, count, true);
    return proceed_past(node, count, frame);
}
COUNTED_HANDLERS(guard_references)

INLINE Step guard_objects(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    begin(node, frame, machine, count, false);
    return proceed_past(node, count, frame);
}
COUNTED_HANDLERS(guard_objects)

/* ---- What particular instructions need of their first operand ---- */

INLINE RtObject *subject(const Node *node, const Frame *frame, const Machine *machine) {
    RtObject *object = arg(node, frame, 0).object;
    require(machine, rt_is_object(object), FAULT_MOVED_OUT, NULL);
    return object;
}

INLINE Step guard_fields(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    begin(node, frame, machine, count, true);
    RtObject *object = subject(node, frame, machine);
    require(machine, object->layout == node->key, FAULT_WRONG_CONSTRUCTOR, object);
    return proceed_past(node, count, frame);
}
COUNTED_HANDLERS(guard_fields)

INLINE Step guard_element(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    begin(node, frame, machine, count, true);
    RtObject *object = subject(node, frame, machine);
    if (node->instr->op != MIR_ELEMENT) require_unique(machine, object);
    int64_t end = rt_layout(object)->form == RT_LIST ? ((RtList *)object)->length : ((RtMap *)object)->end;
    require(machine, (uint64_t)arg(node, frame, 1).integer < (uint64_t)end, FAULT_NO_ELEMENT, object);
    return proceed_past(node, count, frame);
}
COUNTED_HANDLERS(guard_element)

HANDLER(run_check_object, (subject(node, frame, machine), proceed(node, frame)))
HANDLER(run_check_unique, (require_unique(machine, subject(node, frame, machine)), proceed(node, frame)))
HANDLER(run_check_mortal, (require_mortal(machine, subject(node, frame, machine)), proceed(node, frame)))

static void require_held(const Machine *machine, RtObject *object) {
    if (is_released(object))
        report_fault(machine, (Fault){FAULT_USE_AFTER_RELEASE, object, .is_inside = true});
}

static Step check_link(const Node *node, Frame *frame, const Machine *machine) {
    RtObject *holder = debug_heap_object_around(arg(node, frame, 1).pointer);
    if (holder) {
        require_held(machine, holder);
        require_unique(machine, holder);
    }
    return proceed(node, frame);
}
HANDLER(run_check_link, check_link(node, frame, machine))

/* Joining reads the parts without counting them, so the heap would not see a stale one. */
static Step check_parts(const Node *node, Frame *frame, const Machine *machine) {
    const RtList *parts = arg(node, frame, 0).pointer;
    for (int64_t i = 0; i < parts->length; i++) {
        RtObject *part = ((const Word *)parts->elements)[i].object;
        require(machine, rt_is_object(part), FAULT_MOVED_OUT, NULL);
        require_held(machine, part);
    }
    return proceed(node, frame);
}
HANDLER(run_check_parts, check_parts(node, frame, machine))

/* ---- Preparing ---- */

static bool is_counted(const MirValue *value) {
    return mir_is_reference(value->type) || value->type->kind == MIR_TOKEN;
}

static uint32_t counted_among(MirValues values) {
    uint32_t count = 0;
    EACH (i, values) count += is_counted(values.items[i]);
    return count;
}

/* An instruction on plain words needs no guard if whatever runs next replaces its site. */
bool needs_guard(const Preparer *preparer, const MirInstr *instr) {
    if (!preparer->watched) return false;
    if (preparer->machine->options->tallies || counted_among(instr->args) || counted_among(instr->results))
        return true;
    if (instr->op == MIR_PRIM) return !instr->next->site;
    if (instr->op != MIR_JUMP && instr->op != MIR_SWITCH) return true;
    EACH (i, instr->arms)
        if (!instr->arms.items[i].target->first->site) return true;
    return false;
}

static bool accesses_fields(MirOp op) {
    return op == MIR_FIELD || op == MIR_UNPACK || op == MIR_LOAD || op == MIR_SWAP || op == MIR_OPEN;
}

static Handler *guard_for(MirOp op, uint32_t count) {
    if (count && accesses_fields(op)) return guard_fields_handler(count);
    if (count && (op == MIR_ELEMENT || op == MIR_TAKE || op == MIR_STORE))
        return guard_element_handler(count);
    return op == MIR_PRIM ? guard_objects_handler(count) : guard_references_handler(count);
}

/* The rarer checks, or NULL. */
static Handler *further_check(const MirInstr *instr) {
    switch (instr->op) {
    case MIR_OPEN: return run_check_unique;
    case MIR_SWAP: return run_check_mortal;
    case MIR_LINK: return run_check_link;
    case MIR_APPLY:
    case MIR_TAIL_APPLY: return run_check_object;
    case MIR_PRIM:
        if (instr->prim == PRIM_LIST_SHORTEN || instr->prim == PRIM_MAP_DELETE) return run_check_unique;
        return instr->prim == PRIM_STR_JOIN ? run_check_parts : NULL;
    default: return NULL;
    }
}

void guard_before(Preparer *preparer, size_t tally) {
    const InterpOptions *options = preparer->machine->options;
    const MirInstr *instr = preparer->instr;
    if (!needs_guard(preparer, instr)) return;
    if (options->tallies) add_node(preparer, run_count, 0)->tally = tally;

    uint32_t count = options->debug_heap ? counted_among(instr->args) : 0;
    Node *node = add_node(preparer, guard_for(instr->op, count), count);
    node->site = instr->site ? instr->site->id : 0;
    if (accesses_fields(instr->op)) node->key = instr->layout->id;
    for (uint32_t i = 0, added = 0; added < count; i++)
        if (is_counted(instr->args.items[i]))
            node->items[added++].operand = operand_of(preparer, instr->args.items[i]);

    if (options->debug_heap && further_check(instr)) add_node(preparer, further_check(instr), 0);
}

/* ---- Reuse ---- */

/* A reused cell would look alive to a stale reference, or to a token that is used twice. So the debug heap
 * moves it, which poisons the old place and counts as no event. */
static Step relocate(const Node *node, Frame *frame) {
    size_t size = node->instr->layout->size;
    return give(node, frame, (Word){.pointer = rt_resize(slot(frame, node->result)->pointer, size, size)});
}
HANDLER(run_relocate, relocate(node, frame))

void guard_after(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    bool gives_cell = instr->op == MIR_REUSE || (instr->op == MIR_UNPACK && instr->results.count);
    if (gives_cell && preparer->machine->options->debug_heap) add_node(preparer, run_relocate, 0);
}
