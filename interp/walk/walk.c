/* The reference interpreter. It walks the MIR as it stands, and does for each instruction what mir/mir.h
 * says. It analyses nothing, fuses nothing and skips nothing.
 *
 *     walker.h      variables and calls
 *     operands.h    the checks on each argument
 *     debug_heap.h  the heap, on which a released object is always recognised
 */
#include "interp/primitive_call.h"
#include "interp/walk/operands.h"
#include "interp/walk/tallies.h"

/* ---- Results and fields ---- */

INLINE void give(Walker *walker, const MirInstr *instr, uint32_t result, Word word) {
    walker_write(walker, instr->results.items[result], word);
}

INLINE void give_pointer(Walker *walker, const MirInstr *instr, void *pointer) {
    give(walker, instr, 0, (Word){.pointer = pointer});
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

INLINE void construct(Walker *walker, const MirInstr *instr, RtObject *object) {
    EACH (i, instr->layout->fields) store_field(instr, object, i, any_operand(walker, instr, i));
    give_pointer(walker, instr, object);
}

/* A stale reference must not find a live object in a cell that was reused. So the cell moves, which marks its
 * old address as released and counts as no event. */
INLINE RtObject *relocate(const MirInstr *instr, RtObject *cell) {
    return rt_resize(cell, instr->layout->size, instr->layout->size);
}

static void unpack(Walker *walker, const MirInstr *instr) {
    const MirLayout *layout = instr->layout;
    RtObject *object = subject_operand(walker, instr), *token = object;
    for (uint32_t i = 1; i < instr->args.count; i++) any_operand(walker, instr, i);
    if (rt_is_unique(object)) {
        EACH (i, layout->fields)
            if (is_reference_field(instr, i) && !mir_is_kept(instr, i))
                rt_release(load_field(instr, object, i).object);
        if (instr->results.count == 0) rt_free(object, layout->size);
    } else {
        for (uint32_t i = 1; i < instr->args.count; i++)
            if (is_counted(instr->args.items[i])) rt_retain(reference_operand(walker, instr, i));
        if (instr->results.count)
            token = instr->is_lazy ? NULL : rt_fresh_token(object, layout->size, (uint32_t)layout->id);
        rt_release_shared(object);
    }
    if (instr->results.count) give_pointer(walker, instr, token ? relocate(instr, token) : NULL);
}

static void reuse(Walker *walker, const MirInstr *instr) {
    RtObject *token = reference_operand(walker, instr, instr->args.count - 1);
    uint32_t layout = (uint32_t)instr->layout->id;
    if (token) rt_reuse(token, token->layout, layout);
    construct(walker, instr, token ? relocate(instr, token) : rt_alloc(instr->layout->size, layout));
}

INLINE void load(Walker *walker, const MirInstr *instr) {
    Word content = load_field(instr, subject_operand(walker, instr), instr->index);
    if (is_reference_field(instr, instr->index)) rt_retain(content.object);
    give(walker, instr, 0, content);
}

INLINE void swap(Walker *walker, const MirInstr *instr) {
    RtObject *cell = require_mortal(walker, subject_operand(walker, instr));
    Word content = any_operand(walker, instr, 1);
    give(walker, instr, 0, load_field(instr, cell, instr->index));
    store_field(instr, cell, instr->index, content);
}

static void open_hole(Walker *walker, const MirInstr *instr) {
    char *object = (char *)require_unique(walker, subject_operand(walker, instr));
    give_pointer(walker, instr, object + instr->layout->fields.items[instr->index].offset);
}

static void link_hole(Walker *walker, const MirInstr *instr) {
    RtObject *root = reference_operand(walker, instr, 0);
    RtObject **hole = (RtObject **)plain_operand(instr, 1).pointer;
    RtObject *value = reference_operand(walker, instr, 2);
    if (hole) {
        require_unique(walker, require_held(walker, debug_heap_object_around((void *)hole)));
        *hole = value;
    }
    give_pointer(walker, instr, hole ? root : value);
}

INLINE void release(Walker *walker, const MirInstr *instr) {
    const MirValue *value = instr->args.items[0];
    if (value->type->kind == MIR_TOKEN)
        rt_free_lazy(reference_operand(walker, instr, 0), value->def->layout->size);
    else
        rt_release(reference_operand(walker, instr, 0));
}

static void swap_global(Walker *walker, const MirInstr *instr) {
    Word *global = &walker->image->globals[instr->global->id];
    Word content = any_operand(walker, instr, 0);
    give(walker, instr, 0, *global);
    *global = content;
}

/* ---- Collections ---- */

INLINE void read_element(Walker *walker, const MirInstr *instr) {
    char *element = element_operand(walker, instr, object_operand(walker, instr, 0));
    give(walker, instr, 0, load_field(instr, element, instr->index));
}

INLINE void take_element(Walker *walker, const MirInstr *instr) {
    RtObject *collection = require_unique(walker, object_operand(walker, instr, 0));
    char *element = element_operand(walker, instr, collection);
    for (uint32_t i = 1, field = instr->index; i < instr->results.count; i++, field++) {
        give(walker, instr, i, load_field(instr, element, field));
        if (is_reference_field(instr, field)) store_field(instr, element, field, (Word){0});
    }
    give_pointer(walker, instr, collection);
}

INLINE void store_element(Walker *walker, const MirInstr *instr) {
    RtObject *collection = require_unique(walker, object_operand(walker, instr, 0));
    char *element = element_operand(walker, instr, collection);
    for (uint32_t i = 2, field = instr->index; i < instr->args.count; i++, field++)
        store_field(instr, element, field, any_operand(walker, instr, i));
    give_pointer(walker, instr, collection);
}

/* ---- Control. Each gives the next instruction, or NULL when the outermost call has ended. ---- */

/* All the values are read before any is written, since a loop may pass its parameters to each other. */
INLINE void pass_arguments(Walker *walker, const MirInstr *instr) {
    EACH (i, instr->args) walker->passed[i] = any_operand(walker, instr, i);
}

INLINE void receive(Walker *walker, const MirValues *variables) {
    EACH (i, *variables) walker_write(walker, variables->items[i], walker->passed[i]);
}

INLINE const MirInstr *start_block(Walker *walker, const MirBlock *block) {
    receive(walker, &block->params);
    return block->first;
}

INLINE const MirInstr *jump(Walker *walker, const MirInstr *instr) {
    pass_arguments(walker, instr);
    return start_block(walker, instr->arms.items[0].target);
}

INLINE const MirInstr *choose_arm(const Walker *walker, const MirInstr *instr) {
    int64_t key = instr->args.items[0]->type->kind != MIR_INT
                      ? rt_constructor(reference_operand(walker, instr, 0))
                      : plain_operand(instr, 0).integer;
    const MirArm *arm = instr->arms.items, *otherwise = arm + instr->arms.count - 1;
    /* Keys mostly count up from the first, so a wide switch needs no search. */
    uint64_t guess = (uint64_t)key - (uint64_t)arm->key;
    if (guess < instr->arms.count - 1 && arm[guess].key == key) return arm[guess].target->first;
    while (arm < otherwise && arm->key != key) arm++;
    return arm->target->first;
}

INLINE const MirFunction *closure_function(const Walker *walker, const MirInstr *instr) {
    uint32_t layout = object_operand(walker, instr, 0)->layout;
    return walker->image->program->layouts.items[layout - RT_FIRST_LAYOUT]->function;
}

INLINE const MirInstr *call(Walker *walker, const MirInstr *instr, const MirFunction *callee, bool in_tail) {
    pass_arguments(walker, instr);
    walker_enter(walker, callee, in_tail ? walker_leave(walker) : instr);
    return start_block(walker, callee->blocks.items[0]);
}

INLINE const MirInstr *return_to_caller(Walker *walker, const MirInstr *instr) {
    pass_arguments(walker, instr);
    const MirInstr *ended = walker_leave(walker);
    if (!ended) return NULL;
    receive(walker, &ended->results);
    return ended->next;
}

/* Goes to the unwind edge of `from`, or else leaves calls until one has such an edge. */
static const MirInstr *unwind(Walker *walker, const MirInstr *from) {
    while (from && !from->unwind) {
        from = walker_leave(walker);
        chain_add(&walker->image->panic, from);
    }
    walker->unwound = !from;
    return from ? from->unwind->first : NULL;
}

/* ---- Primitives ---- */

/* What the C function of a primitive takes on trust, beyond that its operands are live. */
INLINE void check_primitive(const Walker *walker, const MirInstr *instr, MirPrim prim, unsigned traits) {
    if (traits & MIR_TRAIT_NEEDS_UNIQUE) require_unique(walker, object_operand(walker, instr, 0));
    if (prim != PRIM_STR_JOIN) return;
    const RtList *parts = (RtList *)object_operand(walker, instr, 0); /* it reads them without counting */
    for (int64_t i = 0; i < parts->length; i++)
        require_held(walker, ((const Word *)parts->elements)[i].object);
}

static const MirInstr *raise_fault(Walker *walker, const MirInstr *instr, int64_t fault) {
    Word args[MIR_PRIM_MAX_PARAMS] = {0};
    EACH (i, instr->args) args[i] = plain_operand(instr, i);
    image_raise(walker->image, instr, fault, args);
    return unwind(walker, instr);
}

INLINE const MirInstr *complete(Walker *walker, const MirInstr *instr, RtChecked outcome, bool has_result) {
    if (RT_UNLIKELY(outcome.fault)) return raise_fault(walker, instr, outcome.fault);
    if (has_result) give(walker, instr, 0, (Word){.integer = outcome.value});
    return instr->next;
}

#define PLAIN_ARGUMENT(i) plain_operand(instr, i)
#define OBJECT_ARGUMENT(i)                                                                                   \
    ((void *)(mir_has_trait(instr, MIR_TRAIT_TAKES_NULL) ? reference_operand(walker, instr, i)               \
                                                         : object_operand(walker, instr, i)))

INLINE const MirInstr *run_primitive(Walker *walker, const MirInstr *instr) {
    switch (instr->prim) {
#define PRIM(id, name, result, params, effect, folds, traits)                                                \
    case PRIM_##id:                                                                                          \
        check_primitive(walker, instr, PRIM_##id, MIR_TRAITS traits);                                        \
        return complete(walker, instr, CALL_PRIMITIVE(name, result, params, effect),                         \
                        WORD_##result != WORD_NONE);
#include "runtime/primitives.def"
#undef PRIM
    case MIR_PRIM_COUNT: break;
    }
    g_assert_not_reached();
}

static void call_c(Walker *walker, const MirInstr *instr) {
    Caller *caller = walker->image->callers[instr->symbol->id];
    EACH (i, instr->args)
        caller_arguments(caller)[i] = is_counted(instr->args.items[i])
                                          ? (Word){.object = object_operand(walker, instr, i)}
                                          : plain_operand(instr, i);
    Word result = caller_call(caller);
    if (instr->results.count) give(walker, instr, 0, result);
}

/* ---- Instructions ---- */

INLINE const MirInstr *run_instruction(Walker *walker, const MirInstr *instr) {
    switch (instr->op) {
    case MIR_PRIM: return run_primitive(walker, instr);
    case MIR_CALL: return call(walker, instr, instr->callee, false);
    case MIR_APPLY: return call(walker, instr, closure_function(walker, instr), false);
    case MIR_FOREIGN:
    case MIR_FOREIGN_PURE: call_c(walker, instr); break;
    case MIR_ADDRESS: give_pointer(walker, instr, instr->symbol->address); break;

    case MIR_NEW: construct(walker, instr, rt_alloc(instr->layout->size, (uint32_t)instr->layout->id)); break;
    case MIR_FIELD:
        give(walker, instr, 0, load_field(instr, subject_operand(walker, instr), instr->index));
        break;
    case MIR_UNPACK: unpack(walker, instr); break;
    case MIR_REUSE: reuse(walker, instr); break;
    case MIR_LOAD: load(walker, instr); break;
    case MIR_SWAP: swap(walker, instr); break;
    case MIR_ELEMENT: read_element(walker, instr); break;
    case MIR_TAKE: take_element(walker, instr); break;
    case MIR_STORE: store_element(walker, instr); break;
    case MIR_OPEN: open_hole(walker, instr); break;
    case MIR_LINK: link_hole(walker, instr); break;
    case MIR_GLOBAL: give(walker, instr, 0, walker->image->globals[instr->global->id]); break;
    case MIR_SWAP_GLOBAL: swap_global(walker, instr); break;
    case MIR_RETAIN: rt_retain(reference_operand(walker, instr, 0)); break;
    case MIR_RELEASE: release(walker, instr); break;
    case MIR_MARK:
        EACH (i, instr->args) any_operand(walker, instr, i);
        break;

    case MIR_JUMP: return jump(walker, instr);
    case MIR_SWITCH: return choose_arm(walker, instr);
    case MIR_RETURN: return return_to_caller(walker, instr);
    case MIR_TAIL_CALL: return call(walker, instr, instr->callee, true);
    case MIR_TAIL_APPLY: return call(walker, instr, closure_function(walker, instr), true);
    case MIR_UNWIND: return unwind(walker, instr);
    case MIR_UNREACHABLE: walker_fail(walker, (Fault){.kind = FAULT_UNREACHABLE});

    case MIR_READ:
    case MIR_WRITE: g_assert_not_reached(); /* no engine sees these */
    }
    return instr->next;
}

static void tally(const Walker *walker, const MirInstr *instr) {
    bool counted = instr->args.count && is_counted(instr->args.items[0]);
    tallies_add(walker->tallies, instr, counted ? plain_operand(instr, 0).object : NULL);
}

bool walk(Walker *walker, const MirFunction *function) {
    walker->unwound = false;
    walker_enter(walker, function, NULL);
    const MirInstr *instr = function->blocks.items[0]->first;
    while (instr) {
        walker->instr = instr;
        if (instr->site) rt_site = instr->site->id;
        if (RT_UNLIKELY(walker->tallies)) tally(walker, instr);
        instr = run_instruction(walker, instr);
    }
    walker->instr = NULL;
    return walker->unwound;
}
