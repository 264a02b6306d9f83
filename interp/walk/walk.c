/* The reference interpreter. It walks the MIR as it stands, and does for each instruction what
 * mir/instructions.def says. It analyses nothing, fuses nothing and skips nothing.
 *
 *     walker.h      a frame for each call
 *     slots.h       a slot in it for each variable
 *     operands.h    the checks on each argument
 *     debug_heap.h  the heap, on which a released object is always recognised
 */
#include "interp/primitive_call.h"
#include "interp/walk/operands.h"
#include "interp/walk/tallies.h"

/* ---- Results and fields ---- */

INLINE void give(Running at, uint32_t result, Word word) {
    at.frame->slots[at.instr->free_slot + result] = word;
}

INLINE void give_pointer(Running at, void *pointer) {
    give(at, 0, (Word){.pointer = pointer});
}

/* `base` is an object or an element that has the instruction's layout. */
INLINE Word load_field(const MirInstr *instr, const void *base, uint32_t index) {
    const MirField *field = &instr->layout->fields.items[index];
    return word_load((const char *)base + field->offset, field->width);
}

INLINE void store_field(const MirInstr *instr, void *base, uint32_t index, Word word) {
    const MirField *field = &instr->layout->fields.items[index];
    word_store((char *)base + field->offset, field->width, word);
}

INLINE bool is_reference_field(const MirInstr *instr, uint32_t index) {
    return mir_is_reference(instr->layout->fields.items[index].type);
}

/* ---- Objects ---- */

INLINE void construct(Running at, RtObject *object) {
    EACH (i, at.instr->layout->fields) store_field(at.instr, object, i, any_operand(at, i));
    give_pointer(at, object);
}

/* A stale reference must not find a live object in a cell that was reused. So the cell moves, which marks its
 * old address as released and counts as no event. */
INLINE RtObject *relocate(const MirInstr *instr, RtObject *cell) {
    return rt_resize(cell, instr->layout->size, instr->layout->size);
}

static void unpack(Running at) {
    const MirLayout *layout = at.instr->layout;
    RtObject *object = subject_operand(at), *token = object;
    for (uint32_t i = 1; i < at.instr->args.count; i++) any_operand(at, i);
    if (rt_is_unique(object)) {
        EACH (i, layout->fields)
            if (is_reference_field(at.instr, i) && !mir_is_kept(at.instr, i))
                rt_release(load_field(at.instr, object, i).object);
        if (at.instr->results.count == 0) rt_free(object, layout->size);
    } else {
        for (uint32_t i = 1; i < at.instr->args.count; i++)
            if (has_counts(at, i)) rt_retain(reference_operand(at, i));
        if (at.instr->results.count)
            token = at.instr->is_lazy ? NULL : rt_fresh_token(object, layout->size, (uint32_t)layout->id);
        rt_release_shared(object);
    }
    if (at.instr->results.count) give_pointer(at, token ? relocate(at.instr, token) : NULL);
}

static void reuse(Running at) {
    RtObject *token = reference_operand(at, at.instr->args.count - 1);
    uint32_t layout = (uint32_t)at.instr->layout->id;
    if (token) rt_reuse(token, token->layout, layout);
    construct(at, token ? relocate(at.instr, token) : rt_alloc(at.instr->layout->size, layout));
}

INLINE void load(Running at) {
    Word content = load_field(at.instr, subject_operand(at), at.instr->index);
    if (is_reference_field(at.instr, at.instr->index)) rt_retain(content.object);
    give(at, 0, content);
}

INLINE void swap(Running at) {
    RtObject *cell = require_mortal(subject_operand(at));
    Word content = any_operand(at, 1);
    give(at, 0, load_field(at.instr, cell, at.instr->index));
    store_field(at.instr, cell, at.instr->index, content);
}

static void open_hole(Running at) {
    char *object = (char *)require_unique(subject_operand(at));
    give_pointer(at, object + at.instr->layout->fields.items[at.instr->index].offset);
}

static void link_hole(Running at) {
    RtObject *root = reference_operand(at, 0);
    RtObject **hole = (RtObject **)plain_operand(at, 1).pointer;
    RtObject *value = reference_operand(at, 2);
    if (hole) {
        require_unique(require_held(debug_heap_object_around((void *)hole)));
        *hole = value;
    }
    give_pointer(at, hole ? root : value);
}

INLINE void release(Running at) {
    const MirValue *value = at.instr->args.items[0];
    if (value->type->kind == MIR_TOKEN)
        rt_free_lazy(reference_operand(at, 0), value->def->layout->size);
    else
        rt_release(reference_operand(at, 0));
}

static void swap_global(Running at) {
    Word *global = &walker.image->globals[at.instr->global->id];
    Word content = any_operand(at, 0);
    give(at, 0, *global);
    *global = content;
}

/* ---- Collections ---- */

INLINE void read_element(Running at) {
    char *element = element_operand(at, object_operand(at, 0));
    give(at, 0, load_field(at.instr, element, at.instr->index));
}

INLINE void take_element(Running at) {
    RtObject *collection = require_unique(object_operand(at, 0));
    char *element = element_operand(at, collection);
    for (uint32_t i = 1, field = at.instr->index; i < at.instr->results.count; i++, field++) {
        give(at, i, load_field(at.instr, element, field));
        if (is_reference_field(at.instr, field)) store_field(at.instr, element, field, (Word){0});
    }
    give_pointer(at, collection);
}

INLINE void store_element(Running at) {
    RtObject *collection = require_unique(object_operand(at, 0));
    char *element = element_operand(at, collection);
    for (uint32_t i = 2, field = at.instr->index; i < at.instr->args.count; i++, field++)
        store_field(at.instr, element, field, any_operand(at, i));
    give_pointer(at, collection);
}

/* ---- Control. Each gives what runs next. ---- */

INLINE Running after(Running at) {
    return (Running){at.frame, at.instr->next};
}

INLINE Running enter(Activation *frame, const MirBlock *block) {
    return (Running){frame, block->first};
}

INLINE void copy_arguments(Running at, Word *to) {
    for (size_t i = 0, count = at.instr->args.count; i < count; i++) to[i] = any_operand(at, i);
}

/* Also a tail call, which takes over the frame. All the arguments are read before any is written, since a
 * loop may pass its parameters to each other. */
INLINE Running jump(Running at, const MirBlock *block) {
    size_t count = block->params.count;
    Word *passed = walker.passed, *params = &at.frame->slots[block->first->free_slot - count];
    copy_arguments(at, passed);
#pragma clang loop vectorize(disable) unroll(disable) /* there are few */
    for (size_t i = 0; i < count; i++) params[i] = passed[i];
    return enter(at.frame, block);
}

INLINE const MirBlock *choose_arm(Running at) {
    int64_t key = has_counts(at, 0) ? rt_constructor(reference_operand(at, 0)) : plain_operand(at, 0).integer;
    const MirArm *arm = at.instr->arms.items;
    /* Keys mostly count up from the first, so a wide switch needs no search. */
    uint64_t keyed = at.instr->arms.count - 1, guess = (uint64_t)key - (uint64_t)arm->key;
    if (keyed > 2 && guess < keyed && arm[guess].key == key) return arm[guess].target;
    for (; keyed && arm->key != key; keyed--) arm++;
    return arm->target;
}

INLINE const MirFunction *closure_function(Running at) {
    uint32_t layout = object_operand(at, 0)->layout;
    return walker.image->program->layouts.items[layout - RT_FIRST_LAYOUT]->function;
}

/* The new frame starts after the slots of the call's results. */
INLINE Running call(Running at, const MirFunction *callee) {
    Activation *frame = (Activation *)&at.frame->slots[at.instr->free_slot + at.instr->results.count];
    if (RT_UNLIKELY(frame > walker.last_frame)) rt_out_of_stack();
    copy_arguments(at, frame->slots);
    frame->caller = at.frame;
    return enter(walker.innermost = frame, callee->blocks.items[0]);
}

/* Gives the call that has ended. */
INLINE Running leave(Activation *frame) {
    walker.innermost = frame->caller;
    return (Running){frame->caller, frame->caller->instr};
}

INLINE Running return_to_caller(Running at) {
    Activation *caller = at.frame->caller;
    copy_arguments(at, &caller->slots[caller->instr->free_slot]);
    return after(leave(at.frame));
}

/* Follows the unwind edge of a primitive or a call that has panicked. Having none means to run `unwind`. */
static Running unwind(Running at) {
    static const MirInstr at_once = {.op = MIR_UNWIND};
    return at.instr->unwind ? enter(at.frame, at.instr->unwind) : (Running){at.frame, &at_once};
}

static Running unwind_to_caller(Running at) {
    Running ended = leave(at.frame);
    chain_add(&walker.image->panic, ended.instr);
    return unwind(ended);
}

/* ---- Primitives ---- */

/* What the C function of a primitive takes on trust, beyond that its operands are live. */
INLINE void check_primitive(Running at, MirPrim prim, unsigned traits) {
    if (traits & MIR_TRAIT_NEEDS_UNIQUE) require_unique(object_operand(at, 0));
    if (prim != PRIM_STR_JOIN) return;
    const RtList *parts = (RtList *)object_operand(at, 0); /* it reads them without counting */
    for (int64_t i = 0; i < parts->length; i++) require_held(((const Word *)parts->elements)[i].object);
}

static Running raise_fault(Running at, int64_t fault) {
    Word args[MIR_PRIM_MAX_PARAMS] = {0};
    EACH (i, at.instr->args) args[i] = plain_operand(at, i);
    image_raise(walker.image, at.instr, fault, args);
    return unwind(at);
}

INLINE Running complete(Running at, RtChecked outcome, bool has_result) {
    if (RT_UNLIKELY(outcome.fault)) return raise_fault(at, outcome.fault);
    if (has_result) give(at, 0, (Word){.integer = outcome.value});
    return after(at);
}

#define PLAIN_ARGUMENT(i) plain_operand(at, i)
#define OBJECT_ARGUMENT(i)                                                                                   \
    ((void *)(mir_has_trait(at.instr, MIR_TRAIT_TAKES_NULL) ? reference_operand(at, i)                       \
                                                            : object_operand(at, i)))

INLINE Running run_primitive(Running at) {
    switch (at.instr->prim) {
#define PRIM(id, name, result, params, effect, folds, traits)                                                \
    case PRIM_##id:                                                                                          \
        check_primitive(at, PRIM_##id, MIR_TRAITS traits);                                                   \
        return complete(at, CALL_PRIMITIVE(name, result, params, effect), WORD_##result != WORD_NONE);
#include "runtime/primitives.def"
#undef PRIM
    case MIR_PRIM_COUNT: break;
    }
    g_assert_not_reached();
}

static void call_c(Running at) {
    Caller *caller = walker.image->callers[at.instr->symbol->id];
    EACH (i, at.instr->args)
        caller_arguments(caller)[i] =
            has_counts(at, i) ? (Word){.object = object_operand(at, i)} : plain_operand(at, i);
    Word result = caller_call(caller);
    if (at.instr->results.count) give(at, 0, result);
}

/* ---- Instructions ---- */

static void tally(GHashTable *tallies, Running at) {
    bool counted = at.instr->args.count && has_counts(at, 0);
    tallies_add(tallies, at.instr, counted ? plain_operand(at, 0).object : NULL);
}

/* Runs until the outermost call ends, and gives whether it unwound. */
static bool run(Running at, GHashTable *tallies) {
    for (;;) {
        const MirInstr *instr = at.frame->instr = at.instr;
        if (RT_LIKELY(instr->site)) rt_site = instr->site->id;
        if (RT_UNLIKELY(tallies)) tally(tallies, at);
        switch (instr->op) {
        case MIR_PRIM: at = run_primitive(at); continue;
        case MIR_CALL: at = call(at, instr->callee); continue;
        case MIR_APPLY: at = call(at, closure_function(at)); continue;
        case MIR_FOREIGN:
        case MIR_FOREIGN_PURE: call_c(at); break;
        case MIR_ADDRESS: give_pointer(at, instr->symbol->address); break;

        case MIR_NEW: construct(at, rt_alloc(instr->layout->size, (uint32_t)instr->layout->id)); break;
        case MIR_FIELD: give(at, 0, load_field(instr, subject_operand(at), instr->index)); break;
        case MIR_UNPACK: unpack(at); break;
        case MIR_REUSE: reuse(at); break;
        case MIR_LOAD: load(at); break;
        case MIR_SWAP: swap(at); break;
        case MIR_ELEMENT: read_element(at); break;
        case MIR_TAKE: take_element(at); break;
        case MIR_STORE: store_element(at); break;
        case MIR_OPEN: open_hole(at); break;
        case MIR_LINK: link_hole(at); break;
        case MIR_GLOBAL: give(at, 0, walker.image->globals[instr->global->id]); break;
        case MIR_SWAP_GLOBAL: swap_global(at); break;
        case MIR_RETAIN: rt_retain(reference_operand(at, 0)); break;
        case MIR_RELEASE: release(at); break;
        case MIR_MARK:
            EACH (i, instr->args) any_operand(at, i);
            break;

        case MIR_JUMP: at = jump(at, mir_jump_target(instr)); continue;
        case MIR_SWITCH: at = enter(at.frame, choose_arm(at)); continue;
        case MIR_TAIL_CALL: at = jump(at, instr->callee->blocks.items[0]); continue;
        case MIR_TAIL_APPLY: at = jump(at, closure_function(at)->blocks.items[0]); continue;
        case MIR_RETURN:
            if (!at.frame->caller) return false;
            at = return_to_caller(at);
            continue;
        case MIR_UNWIND:
            if (!at.frame->caller) return true;
            at = unwind_to_caller(at);
            continue;
        case MIR_UNREACHABLE: walker_fail(FAULT_UNREACHABLE, NULL);

        case MIR_READ:
        case MIR_WRITE: g_assert_not_reached(); /* no engine sees these */
        }
        at = after(at);
    }
}

bool walk(const MirFunction *function, GHashTable *tallies) {
    Running first = enter(walker.innermost = walker.outermost, function->blocks.items[0]);
    bool unwound = run(first, tallies);
    walker.innermost = NULL;
    return unwound;
}
