/* Show at each shape, and `str`. Text is appended to one Str, so a structure's parts allocate nothing. */
#include "frontend/lower/lowering.h"

#include <string.h>

MirValue *text_value(LoweredBody *body, const char *text) {
    return mir_text(body->at.program, text, strlen(text));
}

static MirValue *show_bool(LoweredBody *body, MirValue *truth) {
    MirBlock *join = new_block(body);
    MirValue *text = mir_block_param(&body->at, join, body->at.program->str_type);
    MirInstr *choice = emit_switch(body, truth);
    enter_arm(body, choice, false);
    emit_jump(body, join, VALUES(text_value(body, "false")));
    enter_arm(body, choice, true);
    emit_jump(body, join, VALUES(text_value(body, "true")));
    move_to(body, join);
    return text;
}

/* The text of a value that has it as a Str of its own; NULL for one that is better appended. */
static MirValue *whole_text(LoweredBody *body, Shape *shape, MirValues value) {
    Decl *own = own_method(body, CLASS_SHOW, shape);
    if (own) return call_decl(body, own, shape->args, ARGUMENTS(value)).items[0];
    switch (shape_kind(shape)) {
    case BUILTIN_STR: return value.items[0];
    case BUILTIN_CHAR: return emit_prim(body, PRIM_CHAR_TO_STR, value);
    case BUILTIN_BOOL: return show_bool(body, value.items[0]);
    case BUILTIN_UNIT: return text_value(body, "unit");
    case BUILTIN_NONE:
    case BUILTIN_INT:
    case BUILTIN_FLOAT:
    case BUILTIN_LIST:
    case BUILTIN_MAP:
    case BUILTIN_SET:
    case BUILTIN_ITER:
    case BUILTIN_FILE:
    case BUILTIN_REF:
    case BUILTIN_OPTION:
    case BUILTIN_RESULT:
    case BUILTIN_PAIR:
    case BUILTIN_TRIPLE:
    case BUILTIN_COUNT: break;
    }
    return NULL;
}

static MirValue *append_shown(LoweredBody *body, Derived style, Shape *shape, MirValue *out,
                              MirValues value) {
    BuiltinType kind = shape_kind(shape);
    if (kind == BUILTIN_INT) return emit_prim(body, PRIM_STR_PUSH_INT, VALUES(out, value.items[0]));
    if (kind == BUILTIN_FLOAT && style == DERIVED_SHOW_EXACTLY)
        return emit_prim(body, PRIM_STR_CONCAT, VALUES(out, emit_prim(body, PRIM_FLOAT_REPR, value)));
    if (kind == BUILTIN_FLOAT) return emit_prim(body, PRIM_STR_PUSH_FLOAT, VALUES(out, value.items[0]));
    if (kind == BUILTIN_CHAR) return emit_prim(body, PRIM_STR_PUSH, VALUES(out, value.items[0]));
    MirValue *text = whole_text(body, shape, value);
    if (text) return emit_prim(body, PRIM_STR_CONCAT, VALUES(out, text));
    return call_structural(body, style, shape, ARGUMENTS(VALUES(out), value)).items[0];
}

MirValue *emit_show(LoweredBody *body, Derived style, Shape *shape, MirValues value) {
    MirValue *text = whole_text(body, shape, value);
    return text ? text : append_shown(body, style, shape, text_value(body, ""), value);
}

MirValue *emit_show_onto(LoweredBody *body, Shape *shape, MirValue *out, MirValues value) {
    BuiltinType kind = shape_kind(shape);
    Derived style = body->job->derived_for ? body->job->derived : DERIVED_SHOW;
    if (kind != BUILTIN_STR && kind != BUILTIN_CHAR) return append_shown(body, style, shape, out, value);
    MirValue *quote = int_value(body, kind == BUILTIN_STR ? '"' : '\'');
    return emit_prim(body, PRIM_STR_PUSH_QUOTED, VALUES(out, whole_text(body, shape, value), quote));
}

typedef struct {
    Shape *shape;
    MirValues value;
} ShownPiece;

/* The bytes that the pieces will take: exact for Strs and Ints, a guess for the rest. */
static MirValue *room_for(LoweredBody *body, const ShownPiece *pieces, uint32_t count) {
    enum { GUESS = 8 };
    int64_t known = 0;
    MirValue *measured = NULL;
    for (uint32_t i = 0; i < count; i++) {
        BuiltinType kind = shape_kind(pieces[i].shape);
        if (kind != BUILTIN_STR && kind != BUILTIN_INT) {
            known += kind == BUILTIN_CHAR ? 1 : GUESS;
        } else if (pieces[i].value.items[0]->kind == MIR_TEXT) {
            known += (int64_t)pieces[i].value.items[0]->length;
        } else {
            MirValue *size =
                emit_prim(body, kind == BUILTIN_STR ? PRIM_STR_LEN : PRIM_INT_WIDTH, pieces[i].value);
            measured = measured ? emit_prim(body, PRIM_WRAP_ADD, VALUES(measured, size)) : size;
        }
    }
    if (!measured) return int_value(body, known);
    return known ? emit_prim(body, PRIM_WRAP_ADD, VALUES(measured, int_value(body, known))) : measured;
}

/* A Str that comes first is what the rest is appended to, so `(str s ...)` grows an unshared `s` in place. */
MirValues lower_str(LoweredBody *body, Term *term) {
    uint32_t count = term->terms.count;
    ShownPiece *pieces = NEW_ARRAY(body->lowering->arena, ShownPiece, count);
    EACH (i, term->terms)
        pieces[i] = (ShownPiece){shape_in_frame(body, term->terms.items[i]->type),
                                 lower_value(body, term->terms.items[i])};
    blame(body, term);
    if (count <= 1)
        return one_word(body, count ? emit_show(body, DERIVED_SHOW, pieces[0].shape, pieces[0].value)
                                    : text_value(body, ""));

    uint32_t next = shape_kind(pieces[0].shape) == BUILTIN_STR;
    MirValue *out = next ? pieces[0].value.items[0] : text_value(body, "");
    if (count - next > 1)
        out = emit_prim(body, PRIM_STR_RESERVE, VALUES(out, room_for(body, pieces + next, count - next)));
    for (; next < count; next++)
        out = append_shown(body, DERIVED_SHOW, pieces[next].shape, out, pieces[next].value);
    return one_word(body, out);
}
