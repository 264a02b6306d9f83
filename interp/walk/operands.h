/* Reading the arguments of the instruction that is running, each with the checks of what it must be. */
#ifndef INTERP_WALK_OPERANDS_H
#define INTERP_WALK_OPERANDS_H

#include "interp/walk/debug_heap.h"
#include "runtime/map.h"

INLINE void require(bool holds, FaultKind kind, RtObject *object) {
    if (RT_UNLIKELY(!holds)) walker_fail(kind, object);
}

/* An int, a float or a hole. */
INLINE Word plain_operand(Running at, uint32_t index) {
    const int32_t *slots = at.instr->arg_slots;
    if (index < G_N_ELEMENTS(at.instr->arg_slots) && RT_LIKELY(slots[index] >= 0))
        return at.frame->slots[slots[index]];
    const MirValue *value = at.instr->args.items[index];
    if (RT_UNLIKELY(value->kind != MIR_VARIABLE)) return (Word){.integer = value->integer};
    return at.frame->slots[value->slot];
}

/* A reference or a token. It may be null or an immediate, but not an object that has been released. */
INLINE RtObject *reference_operand(Running at, uint32_t index) {
    RtObject *reference = plain_operand(at, index).object;
    if (rt_is_object(reference) && RT_UNLIKELY(is_released(reference)))
        walker_fail(at.instr->op == MIR_RELEASE ? FAULT_DOUBLE_RELEASE : FAULT_USE_AFTER_RELEASE, reference);
    return reference;
}

INLINE bool has_counts(Running at, uint32_t index) {
    return mir_has_counts(at.instr->args.items[index]->type);
}

INLINE Word any_operand(Running at, uint32_t index) {
    return has_counts(at, index) ? (Word){.object = reference_operand(at, index)} : plain_operand(at, index);
}

/* A reference to a live object. */
INLINE RtObject *object_operand(Running at, uint32_t index) {
    RtObject *object = reference_operand(at, index);
    require(rt_is_object(object), FAULT_MOVED_OUT, NULL);
    return object;
}

/* The first argument, which must have the instruction's layout. */
INLINE RtObject *subject_operand(Running at) {
    RtObject *object = object_operand(at, 0);
    require(object->layout == at.instr->layout->id, FAULT_WRONG_CONSTRUCTOR, object);
    return object;
}

INLINE RtObject *require_mortal(RtObject *object) {
    require(object->count != RT_IMMORTAL, FAULT_STATIC_WRITE, object);
    return object;
}

INLINE RtObject *require_unique(RtObject *object) {
    require(rt_is_unique(require_mortal(object)), FAULT_SHARED_WRITE, object);
    return object;
}

/* For an object that is no operand itself, but is reached through one. */
INLINE RtObject *require_held(RtObject *object) {
    require(rt_is_object(object), FAULT_MOVED_OUT, NULL);
    if (is_released(object)) walker_fail_inside(FAULT_USE_AFTER_RELEASE, object);
    return object;
}

/* Where the element that the second argument numbers lies in the collection. */
INLINE char *element_operand(Running at, RtObject *collection) {
    int64_t index = plain_operand(at, 1).integer;
    int64_t size = at.instr->layout->size;
    if (RT_LIKELY(at.instr->layout->type->kind == MIR_LIST)) {
        RtList *list = (RtList *)collection;
        require((uint64_t)index < (uint64_t)list->length, FAULT_NO_ELEMENT, collection);
        return list->elements + index * size;
    }
    RtMap *map = (RtMap *)collection;
    require(rt_map_has_entry(map, index), FAULT_NO_ELEMENT, collection);
    return at.instr->op == MIR_ELEMENT ? rt_map_entry(map, index, size)
                                       : rt_map_entry_to_write(map, index, size);
}

#endif
