/* The prelude's `(builtin)` functions and the built-in classes' methods: an intrinsic, which depends on its
 * type arguments, or else the primitive of the same name. */
#include "frontend/lower/lowering.h"

#include <string.h>

typedef struct {
    LoweredBody *body;
    Shapes types;
    const MirValues *args;
    Shape *subject; /* the first parameter's */
    Shape *result;
    int variant, other_variant;
} BuiltinCall;

static MirValue *word(const BuiltinCall *call, uint32_t arg) {
    return call->args[arg].items[0];
}

static MirValues reinterpret(const BuiltinCall *call) {
    return call->args[0];
}

static MirValues leave(const BuiltinCall *call) {
    emit_prim(call->body, (MirPrim)call->variant, call->args[0]);
    emit_end(call->body, MIR_UNREACHABLE, NO_VALUES);
    return zero_words(call->body, call->result);
}

static MirValues negation(const BuiltinCall *call) {
    return one_word(call->body, emit_not(call->body, word(call, 0)));
}

static MirValues equality(const BuiltinCall *call) {
    MirValue *equal = emit_eq(call->body, call->subject, call->args[0], call->args[1]);
    return one_word(call->body, call->variant ? equal : emit_not(call->body, equal));
}

static MirValues relation(const BuiltinCall *call) {
    return one_word(call->body, emit_relation(call->body, call->subject, call->args[0], call->args[1],
                                              (Relation)call->variant));
}

static MirValues compare(const BuiltinCall *call) {
    return one_word(call->body, emit_compare(call->body, call->subject, call->args[0], call->args[1]));
}

static MirValues show(const BuiltinCall *call) {
    return one_word(call->body, emit_show(call->body, (Derived)call->variant, call->subject, call->args[0]));
}

static MirValues show_onto(const BuiltinCall *call) {
    return one_word(call->body,
                    emit_show_onto(call->body, call->types.items[0], word(call, 0), call->args[1]));
}

static MirValues hash_into(const BuiltinCall *call) {
    return one_word(call->body, emit_hash(call->body, call->types.items[0], word(call, 0), call->args[1]));
}

static bool is_float(const BuiltinCall *call) {
    return shape_kind(call->subject) == BUILTIN_FLOAT;
}

static MirValues arithmetic(const BuiltinCall *call) {
    MirPrim prim = (MirPrim)(is_float(call) ? call->other_variant : call->variant);
    return one_word(call->body, emit_prim(call->body, prim, VALUES(word(call, 0), word(call, 1))));
}

static MirValues negate(const BuiltinCall *call) {
    LoweredBody *body = call->body;
    return one_word(body, is_float(call)
                              ? emit_prim(body, PRIM_FLOAT_NEG, call->args[0])
                              : emit_prim(body, PRIM_INT_SUB, VALUES(int_value(body, 0), word(call, 0))));
}

static MirValues absolute(const BuiltinCall *call) {
    if (is_float(call)) return one_word(call->body, emit_prim(call->body, PRIM_FLOAT_ABS, call->args[0]));
    LoweredBody *body = call->body;
    MirBlock *join = new_join(body, call->result);
    MirBlock *negative = new_block(body);
    emit_guard(body, emit_prim(body, PRIM_INT_LE, VALUES(int_value(body, 0), word(call, 0))), negative);
    emit_jump(body, join, call->args[0]);
    move_to(body, negative);
    emit_jump(body, join, negate(call));
    move_to(body, join);
    return join->params;
}

static MirValues iterate(const BuiltinCall *call) {
    static const char *const names[BUILTIN_COUNT] = {[BUILTIN_STR] = "iter_str",
                                                     [BUILTIN_LIST] = "iter_list",
                                                     [BUILTIN_MAP] = "iter_map",
                                                     [BUILTIN_SET] = "iter_set"};
    const char *name = names[shape_kind(call->subject)];
    return name ? call_prelude(call->body, name, call->subject->args, ARGUMENTS(call->args[0]))
                : call->args[0];
}

static MirValues start_walk(const BuiltinCall *call) {
    return one_word(call->body, emit_start_walk(call->body, call->subject, word(call, 0)));
}

static MirValues empty(const BuiltinCall *call) {
    return one_word(call->body, empty_collection(call->body, call->result));
}

static MirValues push(const BuiltinCall *call) {
    return one_word(call->body, push_element(call->body, call->subject, word(call, 0), call->args[1]));
}

static ElementSlot slot_of(const BuiltinCall *call) {
    return (ElementSlot){call->subject, (uint32_t)call->variant, word(call, 1)};
}

static MirValues read_part(const BuiltinCall *call) {
    return read_slot(call->body, word(call, 0), slot_of(call));
}

static MirValues take_part(const BuiltinCall *call) {
    return make_ctor(call->body, call->result, 0, take_slot(call->body, word(call, 0), slot_of(call)));
}

static MirValues store_part(const BuiltinCall *call) {
    return one_word(call->body, store_slot(call->body, word(call, 0), slot_of(call), call->args[2]));
}

static MirValues new_cell(const BuiltinCall *call) {
    LoweredBody *body = call->body;
    return one_word(body, mir_emit_new(&body->at, shape_layout(body->shapes, call->result), call->args[0]));
}

/* The variant is MIR_LOAD or MIR_SWAP. */
static MirValues access_cell(const BuiltinCall *call) {
    LoweredBody *body = call->body;
    MirLayout *layout = shape_layout(body->shapes, call->subject);
    MirValues content = {0};
    EACH (i, layout->fields) {
        MirValues args =
            call->variant == MIR_SWAP ? VALUES(word(call, 0), call->args[1].items[i]) : call->args[0];
        PUSH(body->lowering->arena, content,
             mir_emit_access(&body->at, (MirOp)call->variant, layout, i, args));
    }
    return shape_kind(call->result) == BUILTIN_UNIT ? NO_VALUES : content;
}

static const struct {
    const char *name;
    MirValues (*lower)(const BuiltinCall *call);
    int variant, other_variant;
} intrinsics[] = {
    {"+", arithmetic, PRIM_INT_ADD, PRIM_FLOAT_ADD},
    {"-", arithmetic, PRIM_INT_SUB, PRIM_FLOAT_SUB},
    {"*", arithmetic, PRIM_INT_MUL, PRIM_FLOAT_MUL},
    {"/", arithmetic, PRIM_INT_DIV, PRIM_FLOAT_DIV},
    {"eq", equality, true, 0},
    {"ne", equality, false, 0},
    {"lt", relation, LESS, 0},
    {"le", relation, AT_MOST, 0},
    {"gt", relation, GREATER, 0},
    {"ge", relation, AT_LEAST, 0},
    {"not", negation, 0, 0},
    {"neg", negate, 0, 0},
    {"abs", absolute, 0, 0},
    {"compare", compare, 0, 0},
    {"show", show, DERIVED_SHOW, 0},
    {"show_exactly", show, DERIVED_SHOW_EXACTLY, 0},
    {"show_onto", show_onto, 0, 0},
    {"hash_into", hash_into, 0, 0},
    {"panic", leave, PRIM_PANIC, 0},
    {"exit", leave, PRIM_EXIT, 0},
    {"reinterpret", reinterpret, 0, 0},
    {"set_map", reinterpret, 0, 0},
    {"iterator", reinterpret, 0, 0},
    {"starter", reinterpret, 0, 0},
    {"start_walk", start_walk, 0, 0},
    {"iter", iterate, 0, 0},
    {"map_new", empty, 0, 0},
    {"list_push", push, 0, 0},
    {"list_at", read_part, 0, 0},
    {"list_take", take_part, 0, 0},
    {"list_store", store_part, 0, 0},
    {"entry_key", read_part, 0, 0},
    {"entry_value", read_part, 1, 0},
    {"entry_take_value", take_part, 1, 0},
    {"entry_store_key", store_part, 0, 0},
    {"entry_store_value", store_part, 1, 0},
    {"cell_new", new_cell, 0, 0},
    {"cell_get", access_cell, MIR_LOAD, 0},
    {"cell_set", access_cell, MIR_SWAP, 0},
    {"cell_swap", access_cell, MIR_SWAP, 0},
    {"ref_swap", access_cell, MIR_SWAP, 0},
};

MirValues call_builtin(LoweredBody *body, Decl *decl, Shapes type_args, Arguments args) {
    const char *name = decl->ident.name;
    for (size_t i = 0; i < G_N_ELEMENTS(intrinsics); i++) {
        if (strcmp(intrinsics[i].name, name) != 0) continue;
        Shape *type = shape_of(body->shapes, decl->type, type_args);
        return intrinsics[i].lower(&(BuiltinCall){body, type_args, args.items, type->args.items[0],
                                                  shape_result(type), intrinsics[i].variant,
                                                  intrinsics[i].other_variant});
    }
    MirValues words = {0};
    EACH (i, args) PUSH(body->lowering->arena, words, args.items[i].items[0]);
    MirValue *result = emit_prim(body, mir_prim_named(name), words);
    return result ? one_word(body, result) : NO_VALUES;
}
