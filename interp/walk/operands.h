/* Reading the arguments of the instruction that is running, each with the checks of what it must be. */
#ifndef INTERP_WALK_OPERANDS_H
#define INTERP_WALK_OPERANDS_H

#include "interp/walk/debug_heap.h"
#include "runtime/map.h"

INLINE void require(const Walker *walker, bool holds, FaultKind kind, RtObject *object) {
    if (RT_UNLIKELY(!holds)) walker_fail(walker, (Fault){.kind = kind, .object = object});
}

/* An int, a float or a hole. */
INLINE Word plain_operand(const MirInstr *instr, uint32_t index) {
    return walker_read(instr->args.items[index]);
}

/* A reference or a token. It may be null or an immediate, but not an object that has been released. */
INLINE RtObject *reference_operand(const Walker *walker, const MirInstr *instr, uint32_t index) {
    RtObject *reference = walker_read(instr->args.items[index]).object;
    require(walker, !rt_is_object(reference) || !is_released(reference),
            instr->op == MIR_RELEASE ? FAULT_DOUBLE_RELEASE : FAULT_USE_AFTER_RELEASE, reference);
    return reference;
}

INLINE bool is_counted(const MirValue *value) {
    return mir_is_reference(value->type) || value->type->kind == MIR_TOKEN;
}

INLINE Word any_operand(const Walker *walker, const MirInstr *instr, uint32_t index) {
    return is_counted(instr->args.items[index]) ? (Word){.object = reference_operand(walker, instr, index)}
                                                : plain_operand(instr, index);
}

/* A reference to a live object. */
INLINE RtObject *object_operand(const Walker *walker, const MirInstr *instr, uint32_t index) {
    RtObject *object = reference_operand(walker, instr, index);
    require(walker, rt_is_object(object), FAULT_MOVED_OUT, NULL);
    return object;
}

/* The first argument, which must have the instruction's layout. */
INLINE RtObject *subject_operand(const Walker *walker, const MirInstr *instr) {
    RtObject *object = object_operand(walker, instr, 0);
    require(walker, object->layout == instr->layout->id, FAULT_WRONG_CONSTRUCTOR, object);
    return object;
}

INLINE RtObject *require_mortal(const Walker *walker, RtObject *object) {
    require(walker, object->count != RT_IMMORTAL, FAULT_STATIC_WRITE, object);
    return object;
}

INLINE RtObject *require_unique(const Walker *walker, RtObject *object) {
    require(walker, rt_is_unique(require_mortal(walker, object)), FAULT_SHARED_WRITE, object);
    return object;
}

/* For an object that is no operand itself, but is reached through one. */
INLINE RtObject *require_held(const Walker *walker, RtObject *object) {
    require(walker, rt_is_object(object), FAULT_MOVED_OUT, NULL);
    if (is_released(object)) walker_fail(walker, (Fault){FAULT_USE_AFTER_RELEASE, object, .is_inside = true});
    return object;
}

/* Where the element that the second argument numbers lies in the collection. */
INLINE char *element_operand(const Walker *walker, const MirInstr *instr, RtObject *collection) {
    int64_t index = plain_operand(instr, 1).integer;
    int64_t size = instr->layout->size;
    if (instr->layout->type->kind == MIR_LIST) {
        RtList *list = (RtList *)collection;
        require(walker, (uint64_t)index < (uint64_t)list->length, FAULT_NO_ELEMENT, collection);
        return list->elements + index * size;
    }
    RtMap *map = (RtMap *)collection;
    require(walker, rt_map_has_entry(map, index), FAULT_NO_ELEMENT, collection);
    return instr->op == MIR_ELEMENT ? rt_map_entry(map, index, size)
                                    : rt_map_entry_to_write(map, index, size);
}

#endif
