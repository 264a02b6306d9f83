/* Eq, Ord and Hash at each shape: the program's own instance, a primitive, or the structural method. */
#include "frontend/lower/lowering.h"

Decl *own_method(LoweredBody *body, BuiltinClass class, Shape *shape) {
    const Decl *instance = class_instance(body->lowering->program->builtin_classes[class], shape->decl);
    return instance ? instance->methods.items[0] : NULL;
}

const char *method_in_prelude(Derived derived, const Shape *shape) {
    static const char *const in_prelude[BUILTIN_COUNT][DERIVED_COUNT] = {
        [BUILTIN_LIST] = {"eq_list", "compare_list", "show_list", "hash_list"},
        [BUILTIN_MAP] = {[DERIVED_EQ] = "eq_map", [DERIVED_SHOW] = "show_map"},
        [BUILTIN_SET] = {[DERIVED_EQ] = "eq_set", [DERIVED_SHOW] = "show_set"}};
    return in_prelude[shape_kind(shape)][derived];
}

MirValues call_structural(LoweredBody *body, Derived derived, Shape *shape, Arguments args) {
    const char *name = method_in_prelude(derived, shape);
    if (name) return call_prelude(body, name, shape->args, args);
    return emit_call(body, request_derived(body, shape, derived), flatten_arguments(body, args));
}

/* The one int that equality, order and hash go by, or NULL if the value is more than that. */
static MirValue *as_int(LoweredBody *body, Shape *shape, MirValues value) {
    BuiltinType kind = shape_kind(shape);
    if (kind == BUILTIN_UNIT) return int_value(body, 0);
    if (kind == BUILTIN_INT || kind == BUILTIN_BOOL || kind == BUILTIN_CHAR) return value.items[0];
    EACH (i, shape->decl->ctors)
        if (shape->decl->ctors.items[i]->fields.count) return NULL;
    return shape->decl->ctors.count > 1 ? value.items[0] : NULL;
}

MirValue *emit_not(LoweredBody *body, MirValue *truth) {
    return emit_prim(body, PRIM_INT_EQ, VALUES(truth, int_value(body, false)));
}

MirValue *emit_eq(LoweredBody *body, Shape *shape, MirValues a, MirValues b) {
    Decl *own = own_method(body, CLASS_EQ, shape);
    if (own) return call_decl(body, own, shape->args, ARGUMENTS(a, b)).items[0];
    BuiltinType kind = shape_kind(shape);
    if (kind == BUILTIN_FLOAT || kind == BUILTIN_STR)
        return emit_prim(body, kind == BUILTIN_STR ? PRIM_STR_EQ : PRIM_FLOAT_EQ,
                         VALUES(a.items[0], b.items[0]));
    MirValue *left = as_int(body, shape, a);
    if (left) return emit_prim(body, PRIM_INT_EQ, VALUES(left, as_int(body, shape, b)));
    return call_structural(body, DERIVED_EQ, shape, ARGUMENTS(a, b)).items[0];
}

/* Two ints that are ordered as the values are; false if only `compare` can tell. */
static bool order_as_ints(LoweredBody *body, Shape *shape, MirValues a, MirValues b, MirValue *ints[2]) {
    if (own_method(body, CLASS_ORD, shape)) return false;
    bool is_str = shape_kind(shape) == BUILTIN_STR;
    ints[0] =
        is_str ? emit_prim(body, PRIM_STR_ORDER, VALUES(a.items[0], b.items[0])) : as_int(body, shape, a);
    ints[1] = is_str ? int_value(body, 0) : as_int(body, shape, b);
    return ints[0];
}

MirValue *emit_compare(LoweredBody *body, Shape *shape, MirValues a, MirValues b) {
    MirValue *ints[2];
    if (order_as_ints(body, shape, a, b, ints))
        return call_prelude(body, "compare_int", NO_SHAPES, ARGUMENTS(VALUES(ints[0]), VALUES(ints[1])))
            .items[0];
    if (shape_kind(shape) == BUILTIN_FLOAT)
        return call_prelude(body, "compare_float", NO_SHAPES, ARGUMENTS(a, b)).items[0];
    Decl *own = own_method(body, CLASS_ORD, shape);
    if (own) return call_decl(body, own, shape->args, ARGUMENTS(a, b)).items[0];
    return call_structural(body, DERIVED_COMPARE, shape, ARGUMENTS(a, b)).items[0];
}

MirValue *emit_relation(LoweredBody *body, Shape *shape, MirValues a, MirValues b, Relation relation) {
    bool or_equal = relation == AT_MOST || relation == AT_LEAST;
    bool flipped = relation == GREATER || relation == AT_LEAST;
    MirPrim prim = or_equal ? PRIM_INT_LE : PRIM_INT_LT;
    MirValue *sides[2];
    if (shape_kind(shape) == BUILTIN_FLOAT) {
        prim = or_equal ? PRIM_FLOAT_LE : PRIM_FLOAT_LT;
        sides[0] = a.items[0];
        sides[1] = b.items[0];
    } else if (!order_as_ints(body, shape, a, b, sides)) {
        sides[0] = emit_compare(body, shape, a, b);
        sides[1] = int_value(body, ORDER_EQ);
    }
    return emit_prim(body, prim, VALUES(sides[flipped], sides[!flipped]));
}

MirValue *emit_hash(LoweredBody *body, Shape *shape, MirValue *hash, MirValues value) {
    /* `Eq` of a Map asks only for `Eq` of its keys. If they lack `Hash`, no such Map has an entry. */
    if (shape->can_reach_code) return hash;
    if (shape_kind(shape) == BUILTIN_STR) return emit_prim(body, PRIM_HASH_STR, VALUES(hash, value.items[0]));
    MirValue *integer = as_int(body, shape, value);
    if (integer) return emit_prim(body, PRIM_HASH_INT, VALUES(hash, integer));
    return call_structural(body, DERIVED_HASH, shape, ARGUMENTS(VALUES(hash), value)).items[0];
}
