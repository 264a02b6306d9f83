/* `loop`, `while`, `for` and `for-yield`. A `for` over a collection, or directly over a call of `range`, is a
 * loop over an index, which borrows the elements and allocates nothing. One directly over `str_words` cuts
 * each word out when it gets there. Any other Iter is called for each element. */
#include "frontend/lower/lowering.h"

void lower_loop(LoweredBody *body, Term *term, Destination to) {
    MirBlock *head = new_block(body);
    MirValues initial = {0};
    EACH (i, term->scope.bindings) {
        Binding binding = term->scope.bindings.items[i];
        MirValues words = lower_carried(body, binding.value);
        set_local(body, binding.local, words);
        mir_values_append(body->lowering->arena, &initial, words);
    }
    EACH (i, initial) mir_block_param(&body->at, head, initial.items[i]->type);
    emit_jump(body, head, initial);
    move_to(body, head);

    uint32_t first = 0;
    EACH (i, term->scope.bindings) {
        const Local *local = term->scope.bindings.items[i].local;
        uint32_t count = body->frame->slots[local->index].words.count;
        set_local(body, local, mir_values_slice(head->params, first, first + count));
        first += count;
    }
    MirBlock *outer = body->frame->loop_head;
    body->frame->loop_head = head;
    lower_into(body, term->scope.body, (Destination){.join = to.join, .heap_literals = true});
    body->frame->loop_head = outer;
}

void lower_recur(LoweredBody *body, Term *term, Destination to) {
    (void)to;
    MirValues words = {0};
    EACH (i, term->terms)
        mir_values_append(body->lowering->arena, &words, lower_carried(body, term->terms.items[i]));
    blame(body, term);
    emit_jump(body, body->frame->loop_head, words);
}

typedef struct {
    MirBlock *head, *done;
} LoopBlocks;

static LoopBlocks begin_loop(LoweredBody *body) {
    LoopBlocks blocks = {new_block(body), new_block(body)};
    emit_jump(body, blocks.head, NO_VALUES);
    move_to(body, blocks.head);
    return blocks;
}

static MirValues lower_iteration(LoweredBody *body, Term *block, LoopBlocks blocks) {
    SourceFrame *frame = body->frame;
    LoopBlocks outer = {frame->next_iteration, frame->after_loop};
    frame->next_iteration = blocks.head;
    frame->after_loop = blocks.done;
    MirValues words = lower_value(body, block);
    frame->next_iteration = outer.head;
    frame->after_loop = outer.done;
    return words;
}

static void end_loop(LoweredBody *body, LoopBlocks blocks) {
    emit_jump(body, blocks.head, NO_VALUES);
    move_to(body, blocks.done);
}

MirValues lower_while(LoweredBody *body, Term *term) {
    LoopBlocks blocks = begin_loop(body);
    lower_guard(body, term->branch.condition, blocks.done);
    lower_iteration(body, term->branch.then, blocks);
    end_loop(body, blocks);
    return NO_VALUES;
}

/* A walk through a `for`'s source. */
typedef struct {
    Shape *shape;     /* of the source; NULL for a `range` or `str_words` */
    MirValue *source; /* for an Iter, the function that gives its next element */
    MirValue *end;    /* of a range, List or Str */
    bool gives_words; /* of the Str `source` */
    Mutable position;
} Cursor;

/* What the call would make here is never built. */
static void mark_skipped_call(LoweredBody *body, const Term *call) {
    if (!body->frame->decl->module->is_prelude) emit_mark(body, call->call.callee->name.decl->ident.name);
}

static Cursor open_cursor(LoweredBody *body, const Term *loop, Term *source) {
    for (; calls_prelude(source, "iter"); source = source->call.args.items[0])
        mark_skipped_call(body, source);
    Cursor cursor = {0};
    MirValue *start = int_value(body, 0);
    if (calls_prelude(source, "range")) {
        mark_skipped_call(body, source);
        start = lower_word(body, source->call.args.items[0]);
        cursor.end = lower_word(body, source->call.args.items[1]);
    } else if (calls_prelude(source, "str_words")) {
        mark_skipped_call(body, source);
        cursor.gives_words = true;
        cursor.source = lower_word(body, source->call.args.items[0]);
    } else {
        cursor.shape = shape_in_frame(body, source->type);
        cursor.source = lower_word(body, source);
    }
    blame(body, loop);
    BuiltinType kind = cursor.shape ? shape_kind(cursor.shape) : BUILTIN_NONE;
    if (kind == BUILTIN_LIST || kind == BUILTIN_STR)
        cursor.end =
            emit_prim(body, kind == BUILTIN_LIST ? PRIM_LIST_LEN : PRIM_STR_LEN, VALUES(cursor.source));
    if (kind == BUILTIN_ITER)
        cursor.source = emit_start_walk(body, cursor.shape, cursor.source);
    else
        cursor.position = new_mutable(body, body->lowering->int_shape, VALUES(start));
    return cursor;
}

static MirValues pull_element(LoweredBody *body, Cursor cursor, MirBlock *done) {
    Shape *walk = shape_result(shape_stand_in(body->shapes, cursor.shape));
    MirValues option = emit_apply(body, walk, cursor.source, NO_VALUES);
    guard_ctor(body, shape_result(walk), CTOR_SOME, option, done);
    return read_ctor(body, shape_result(walk), CTOR_SOME, option);
}

static MirValues entry_element(LoweredBody *body, Cursor cursor, MirValue *entry) {
    MirValues words = read_slot(body, cursor.source, (ElementSlot){cursor.shape, 0, entry});
    if (shape_kind(cursor.shape) == BUILTIN_SET) return words;
    mir_values_append(body->lowering->arena, &words,
                      read_slot(body, cursor.source, (ElementSlot){cursor.shape, 1, entry}));
    return make_ctor(body, shape_builtin(body->shapes, BUILTIN_PAIR, cursor.shape->args), 0, words);
}

static MirValue *next_word(LoweredBody *body, Cursor cursor, MirBlock *done) {
    MirValue *text = cursor.source;
    MirValue *from =
        emit_prim(body, PRIM_WORD_START, VALUES(text, read_mutable(body, cursor.position).items[0]));
    emit_guard(body, emit_prim(body, PRIM_INT_LT, VALUES(from, emit_prim(body, PRIM_STR_LEN, VALUES(text)))),
               done);
    MirValue *to = emit_prim(body, PRIM_WORD_END, VALUES(text, from));
    write_mutable(body, cursor.position, VALUES(to));
    return emit_prim(body, PRIM_STR_CUT, VALUES(text, from, to));
}

/* Gives the next element and steps past it, or goes to `done`. */
static MirValues advance(LoweredBody *body, Cursor cursor, MirBlock *done) {
    BuiltinType kind = cursor.shape ? shape_kind(cursor.shape) : BUILTIN_NONE;
    if (kind == BUILTIN_ITER) return pull_element(body, cursor, done);
    if (cursor.gives_words) return one_word(body, next_word(body, cursor, done));
    MirValue *at = read_mutable(body, cursor.position).items[0];
    if (cursor.end) {
        emit_guard(body, emit_prim(body, PRIM_INT_LT, VALUES(at, cursor.end)), done);
    } else {
        at = emit_prim(body, PRIM_MAP_NEXT, VALUES(cursor.source, at));
        emit_guard(body, emit_prim(body, PRIM_INT_LE, VALUES(int_value(body, 0), at)), done);
    }
    MirValues element = one_word(body, at);
    if (kind == BUILTIN_STR)
        element = one_word(body, emit_prim(body, PRIM_STR_CHAR_AT, VALUES(cursor.source, at)));
    else if (kind == BUILTIN_LIST)
        element = read_slot(body, cursor.source, (ElementSlot){cursor.shape, 0, at});
    else if (kind != BUILTIN_NONE)
        element = entry_element(body, cursor, at);
    MirValue *next = kind == BUILTIN_STR ? emit_prim(body, PRIM_STR_NEXT, VALUES(cursor.source, at))
                                         : emit_prim(body, PRIM_WRAP_ADD, VALUES(at, int_value(body, 1)));
    write_mutable(body, cursor.position, VALUES(next));
    return element;
}

static void find_early_leave(Term *term, void *found) {
    if (term->kind == TERM_BREAK || term->kind == TERM_CONTINUE || term->kind == TERM_RETURN ||
        term->kind == TERM_TRY)
        *(bool *)found = true;
    else if (term->kind != TERM_FOR_YIELD && term->kind != TERM_LAM)
        term_each_child(term, find_early_leave, found);
}

/* A range may be far longer than memory, with a body that panics long before its end. */
enum { MOST_RESERVED_FOR_RANGE = 1 << 16 };

/* How many elements the source has, or NULL if only walking it would tell. */
static MirValue *expected_length(LoweredBody *body, Cursor cursor) {
    if (cursor.gives_words) return NULL;
    if (!cursor.shape) {
        MirValue *start = read_mutable(body, cursor.position).items[0];
        MirValue *length = emit_prim(body, PRIM_WRAP_SUB, VALUES(cursor.end, start));
        return emit_prim(body, PRIM_LESSER, VALUES(length, int_value(body, MOST_RESERVED_FOR_RANGE)));
    }
    BuiltinType kind = shape_kind(cursor.shape);
    if (kind == BUILTIN_LIST) return cursor.end;
    return kind == BUILTIN_MAP || kind == BUILTIN_SET ? emit_prim(body, PRIM_MAP_LEN, VALUES(cursor.source))
                                                      : NULL;
}

/* A List with room for every element, if their number is known and each iteration yields one. */
static MirValue *empty_yield(LoweredBody *body, Term *term, Cursor cursor) {
    MirValue *list = empty_collection(body, shape_in_frame(body, term->type));
    bool leaves_early = false;
    if (term->kind == TERM_FOR_YIELD) find_early_leave(term->each.body, &leaves_early);
    MirValue *length = leaves_early ? NULL : expected_length(body, cursor);
    return length ? emit_prim(body, PRIM_LIST_RESERVE, VALUES(list, length)) : list;
}

MirValues lower_for(LoweredBody *body, Term *term) {
    bool yields = term->kind == TERM_FOR_YIELD;
    Shape *shape = shape_in_frame(body, term->type);
    Cursor cursor = open_cursor(body, term, term->each.source);
    Mutable result = new_mutable(body, shape, yields ? VALUES(empty_yield(body, term, cursor)) : NO_VALUES);
    LoopBlocks blocks = begin_loop(body);
    bind_pattern(body, term->each.pattern, advance(body, cursor, blocks.done));
    MirValues element = lower_iteration(body, term->each.body, blocks);
    blame(body, term);
    if (yields)
        write_mutable(body, result,
                      VALUES(push_element(body, shape, read_mutable(body, result).items[0], element)));
    end_loop(body, blocks);
    return read_mutable(body, result);
}

/* The function of a `map`. A named one needs no closure. */
typedef struct {
    Term *function;
    MirValue *closure;
} MapStep;

typedef VEC(MapStep) MapSteps;

/* Opens what lies under the source's calls of `map`, and lists their functions from the innermost out. */
static Cursor open_mapped(LoweredBody *body, const Term *call, Term *source, MapSteps *steps) {
    if (!calls_prelude(source, "map")) return open_cursor(body, call, source);
    mark_skipped_call(body, source);
    Cursor cursor = open_mapped(body, call, source->call.args.items[0], steps);
    Term *function = source->call.args.items[1];
    MapStep step = {function, lower_callee(body, function)};
    PUSH(body->lowering->arena, *steps, step);
    return cursor;
}

/* An Iter does not know its length, but a `for-yield` over what the Iter was made of may. */
MirValues lower_collect(LoweredBody *body, Term *call) {
    Shape *shape = shape_in_frame(body, call->type);
    mark_skipped_call(body, call);
    MapSteps steps = {0};
    Cursor cursor = open_mapped(body, call, call->call.args.items[0], &steps);
    blame(body, call);
    Mutable result = new_mutable(body, shape, VALUES(empty_yield(body, call, cursor)));
    LoopBlocks blocks = begin_loop(body);
    MirValues element = advance(body, cursor, blocks.done);
    EACH (i, steps) {
        blame(body, steps.items[i].function);
        element = call_callee(body, steps.items[i].function, steps.items[i].closure, ARGUMENTS(element));
    }
    blame(body, call);
    write_mutable(body, result,
                  VALUES(push_element(body, shape, read_mutable(body, result).items[0], element)));
    end_loop(body, blocks);
    return read_mutable(body, result);
}

bool joins_yield(const Term *call) {
    return calls_prelude(call, "str_join") && call->call.args.items[0]->kind == TERM_FOR_YIELD &&
           call->call.args.items[1]->kind == TERM_LITERAL;
}

/* Bytes to start with, which spare a short result several moves. */
enum { JOIN_ROOM = 64 };

/* Each element goes straight onto the result, where the optimiser may then build it. */
MirValues lower_joined_yield(LoweredBody *body, Term *call) {
    Term *term = call->call.args.items[0];
    mark_skipped_call(body, call);
    Cursor cursor = open_cursor(body, term, term->each.source);
    MirValue *separator = lower_word(body, call->call.args.items[1]);
    Shape *str_shape = shape_in_frame(body, call->type);
    Mutable result = new_mutable(
        body, str_shape,
        VALUES(emit_prim(body, PRIM_STR_RESERVE, VALUES(text_value(body, ""), int_value(body, JOIN_ROOM)))));
    Mutable has_element = new_mutable(body, body->lowering->int_shape, VALUES(int_value(body, false)));
    LoopBlocks blocks = begin_loop(body);
    bind_pattern(body, term->each.pattern, advance(body, cursor, blocks.done));
    MirValue *element = lower_iteration(body, term->each.body, blocks).items[0];
    blame(body, call);
    MirValue *out = read_mutable(body, result).items[0];
    if (separator->length > 0)
        out = emit_prim(body, PRIM_STR_CONCAT_IF,
                        VALUES(out, separator, read_mutable(body, has_element).items[0]));
    write_mutable(body, result, VALUES(emit_prim(body, PRIM_STR_CONCAT, VALUES(out, element))));
    write_mutable(body, has_element, VALUES(int_value(body, true)));
    end_loop(body, blocks);
    return read_mutable(body, result);
}
