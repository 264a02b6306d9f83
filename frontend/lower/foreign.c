/* A call of an `extern`, expanded where it stands so that its panics name the caller's line.
 *
 * All checks come first. Nothing after them can panic, so a handle is never disowned without its call, and a
 * pointer that C gives is never lost. runtime/foreign.h has the steps that record and replay the call.
 */
#include "frontend/syntax/foreign.h"

#include "frontend/lower/lowering.h"

typedef struct {
    const ForeignType *type;
    MirValue *argument; /* NULL if it takes none */
    MirValue *word;     /* what C gets */
    int64_t slot;       /* of an `out` or `inout` */
} CParam;

typedef struct {
    LoweredBody *body;
    const Foreign *foreign;
    VEC(CParam) params;
    MirValues handles; /* those among the arguments */
    MirValues closed;  /* the pointers of the handles that the call frees */
    MirValues lent;    /* all that an argument or a result may point into */
    bool has_outputs;  /* C writes to memory, or gives a pointer to be read */
} ForeignCall;

/* ---- Symbols ---- */

static CType passed_as(const ForeignType *type) {
    if (foreign_is_in_slot(type)) return C_PTR;
    switch (type->kind) {
    case FOREIGN_NUMBER: return type->number;
    case FOREIGN_VOID: return C_VOID;
    case FOREIGN_TEXT: return type->role == FOREIGN_RETURNED ? C_PTR : C_BYTES;
    case FOREIGN_BYTES:
    case FOREIGN_BUFFER: return C_BYTES;
    case FOREIGN_HANDLE:
    case FOREIGN_NULL: break;
    }
    return C_PTR;
}

/* `name` is one of the texts of the declaration, which tells symbols apart by its address. */
static MirSymbol *symbol_for(LoweredBody *body, const Foreign *foreign, const char *name, Span span) {
    MirSymbol *symbol = g_hash_table_lookup(body->lowering->symbols, name);
    if (symbol) return symbol;
    MirProgram *mir = body->at.program;
    symbol = mir_symbol_new(mir, foreign->library, name, span);
    g_hash_table_insert(body->lowering->symbols, (void *)name, symbol);
    return symbol;
}

static MirSymbol *called_symbol(const ForeignCall *call) {
    const Foreign *foreign = call->foreign;
    MirSymbol *symbol = symbol_for(call->body, foreign, foreign->symbol, foreign->from);
    for (uint32_t i = symbol->params.count; i < foreign->params.count; i++)
        PUSH(call->body->at.program->arena, symbol->params, passed_as(&foreign->params.items[i]));
    symbol->result = passed_as(&foreign->result);
    return symbol;
}

static MirValue *emit_address(LoweredBody *body, MirSymbol *symbol) {
    MirInstr *instr = mir_emit(&body->at, MIR_ADDRESS, NO_VALUES);
    instr->symbol = symbol;
    return mir_add_result(&body->at, instr, body->at.program->int_type);
}

/* ---- Arguments ---- */

static void panic_unless(LoweredBody *body, MirValue *holds, const char *message) {
    MirBlock *failed = new_block(body);
    emit_guard(body, holds, failed);
    MirBlock *passed = body->at.block;
    move_to(body, failed);
    emit_prim(body, PRIM_PANIC, VALUES(text_value(body, message)));
    emit_end(body, MIR_UNREACHABLE, NO_VALUES);
    move_to(body, passed);
}

static MirValue *emit_fits(LoweredBody *body, MirValue *integer, CTypeInfo type) {
    int64_t values = INT64_C(1) << type.bits;
    if (type.is_signed)
        integer = emit_prim(body, PRIM_WRAP_ADD, VALUES(integer, int_value(body, values / 2)));
    return emit_prim(body, PRIM_IS_INDEX, VALUES(integer, int_value(body, values)));
}

static void check_argument(ForeignCall *call, CParam *param) {
    static const char out_of_range[] = "argument out of range";
    LoweredBody *body = call->body;
    const ForeignType *type = param->type;
    MirValue *argument = param->argument;
    if (type->kind == FOREIGN_NUMBER && c_type_is_narrow_int(type->number))
        panic_unless(body, emit_fits(body, argument, c_types[type->number]), out_of_range);
    if (type->kind == FOREIGN_BUFFER)
        panic_unless(body, emit_prim(body, PRIM_INT_LE, VALUES(int_value(body, 0), argument)), out_of_range);
    if (type->kind == FOREIGN_TEXT)
        panic_unless(body, emit_not(body, emit_prim(body, PRIM_STR_HAS_NUL, VALUES(argument))),
                     "NUL in text");
    if (type->kind != FOREIGN_HANDLE) return;
    param->word = emit_prim(body, PRIM_HANDLE_POINTER, VALUES(argument));
    panic_unless(body, emit_not(body, emit_prim(body, PRIM_INT_EQ, VALUES(param->word, int_value(body, 0)))),
                 "closed handle");
    PUSH(body->lowering->arena, call->handles, argument);
    if (type->role != FOREIGN_CLOSE) return;
    EACH (i, call->closed)
        panic_unless(body,
                     emit_not(body, emit_prim(body, PRIM_INT_EQ, VALUES(param->word, call->closed.items[i]))),
                     "closed handle");
    PUSH(body->lowering->arena, call->closed, param->word);
}

static bool is_float(const ForeignType *type) {
    return type->kind == FOREIGN_NUMBER && c_types[type->number].is_float;
}

static MirValue *fill_slot(LoweredBody *body, const CParam *param) {
    MirValue *slot = int_value(body, param->slot), *value = param->argument;
    if (value && is_float(param->type))
        return emit_prim(body, PRIM_FILL_FLOAT_SLOT,
                         VALUES(slot, value, int_value(body, c_types[param->type->number].bits)));
    return emit_prim(body, PRIM_FILL_INT_SLOT, VALUES(slot, value ? value : int_value(body, 0)));
}

static MirValue *convert_argument(LoweredBody *body, const CParam *param) {
    if (foreign_is_in_slot(param->type)) return fill_slot(body, param);
    if (param->type->role == FOREIGN_CLOSE) emit_prim(body, PRIM_HANDLE_DISOWN, VALUES(param->argument));
    switch (param->type->kind) {
    case FOREIGN_TEXT: return emit_prim(body, PRIM_C_TEXT, VALUES(param->argument));
    case FOREIGN_BUFFER: return emit_prim(body, PRIM_ZEROED_STR, VALUES(param->argument));
    case FOREIGN_NULL: return int_value(body, 0);
    case FOREIGN_HANDLE: return param->word;
    case FOREIGN_NUMBER:
    case FOREIGN_BYTES:
    case FOREIGN_VOID: break;
    }
    return param->argument;
}

static void prepare_arguments(ForeignCall *call, Arguments args) {
    Arena *arena = call->body->lowering->arena;
    uint32_t taken = 0, slots = 0;
    EACH (i, call->foreign->params) {
        CParam param = {.type = &call->foreign->params.items[i]};
        if (foreign_is_in_slot(param.type)) param.slot = slots++;
        if (foreign_takes_argument(param.type)) {
            param.argument = args.items[taken++].items[0];
            check_argument(call, &param);
        }
        call->has_outputs |= foreign_gives_result(param.type);
        PUSH(arena, call->params, param);
    }
    EACH (i, call->params) {
        CParam *param = &call->params.items[i];
        param->word = convert_argument(call->body, param);
        if (passed_as(param->type) == C_BYTES && param->type->kind != FOREIGN_BUFFER)
            PUSH(arena, call->lent, param->word);
    }
    mir_values_append(arena, &call->lent, call->handles);
}

/* ---- The call ---- */

/* Gives C's result, if it has one. Only a call that gives nothing but that may be dropped or repeated. */
static MirValues emit_foreign(const ForeignCall *call) {
    LoweredBody *body = call->body;
    bool is_pure = !call->foreign->has_io && !call->has_outputs;
    MirInstr *instr = mir_emit(&body->at, is_pure ? MIR_FOREIGN_PURE : MIR_FOREIGN, NO_VALUES);
    EACH (i, call->params) PUSH(body->at.program->arena, instr->args, call->params.items[i].word);
    instr->symbol = called_symbol(call);
    MirType *result = mir_c_word_type(body->at.program, instr->symbol->result);
    if (result) mir_add_result(&body->at, instr, result);
    return instr->results;
}

/* A request has what the program passed, and never the address of a copy. */
static void emit_question(const ForeignCall *call) {
    EACH (i, call->params) {
        const CParam *param = &call->params.items[i];
        if (!param->argument) continue;
        MirValue *asked = param->type->kind == FOREIGN_HANDLE ? param->word : param->argument;
        MirPrim prim = asked->type->kind == MIR_STR ? PRIM_ASK_STR
                       : is_float(param->type)      ? PRIM_ASK_FLOAT
                                                    : PRIM_ASK_INT;
        emit_prim(call->body, prim, VALUES(asked));
    }
}

static MirValues emit_request(const ForeignCall *call) {
    LoweredBody *body = call->body;
    MirProgram *mir = body->at.program;
    MirBlock *real = new_block(body), *answered = new_block(body);
    MirType *result = mir_c_word_type(mir, passed_as(&call->foreign->result));
    if (result) mir_block_param(&body->at, answered, result);

    emit_guard(body, emit_prim(body, PRIM_FOREIGN_BEGIN, NO_VALUES), real);
    emit_question(call);
    emit_guard(body, emit_prim(body, PRIM_FOREIGN_ASK, VALUES(text_value(body, call->foreign->symbol))),
               real);
    emit_jump(body, answered, result ? VALUES(mir_word(mir, result, 0)) : NO_VALUES);
    move_to(body, real);
    emit_jump(body, answered, emit_foreign(call));
    move_to(body, answered);
    if (!result) return NO_VALUES;
    MirPrim answer = result->kind == MIR_FLOAT ? PRIM_ANSWER_FLOAT : PRIM_ANSWER_INT;
    return one_word(body, emit_prim(body, answer, answered->params));
}

/* ---- Results ---- */

/* One object that keeps all the call's handles alive. */
static MirValue *bundle_handles(const ForeignCall *call) {
    if (call->handles.count == 1) return call->handles.items[0];
    LoweredBody *body = call->body;
    MirProgram *mir = body->at.program;
    MirFields fields = {0};
    EACH (i, call->handles)
        PUSH(body->lowering->arena, fields, ((MirField){.type = mir->resource_type, .width = 8}));
    MirLayout *layout = mir_layout_new(mir, mir_type_new(mir, MIR_DATA, "Handles"), "Handles", fields);
    return mir_emit_new(&body->at, layout, call->handles);
}

static MirValue *make_handle(const ForeignCall *call, const Foreign *declared, MirValue *pointer) {
    LoweredBody *body = call->body;
    MirValue *function = emit_address(body, symbol_for(body, declared, declared->symbol, declared->from));
    MirValue *handle =
        emit_prim(body, PRIM_HANDLE_NEW, VALUES(pointer, function, text_value(body, declared->symbol)));
    if (call->handles.count) emit_prim(body, PRIM_HANDLE_KEEP, VALUES(handle, bundle_handles(call)));
    return handle;
}

static MirValues option_of_pointer(ForeignCall *call, const ForeignType *type, MirValue *pointer) {
    LoweredBody *body = call->body;
    Shape *content = type->handle ? shape_make(body->shapes, type->handle, NO_SHAPES)
                                  : shape_builtin(body->shapes, BUILTIN_STR, NO_SHAPES);
    Shape *option = shape_builtin(body->shapes, BUILTIN_OPTION, SHAPES(content));
    MirBlock *join = new_join(body, option), *null = new_block(body);
    emit_guard(body, pointer, null);
    MirValue *value = type->handle ? make_handle(call, type->handle->foreign, pointer)
                                   : emit_prim(body, PRIM_COPY_C_TEXT, VALUES(pointer));
    emit_jump(body, join, make_ctor(body, option, CTOR_SOME, VALUES(value)));
    move_to(body, null);
    emit_jump(body, join, make_ctor(body, option, CTOR_NONE, NO_VALUES));
    move_to(body, join);
    if (type->handle) PUSH(body->lowering->arena, call->lent, join->params.items[join->params.count - 1]);
    return join->params;
}

static MirValue *read_output(LoweredBody *body, const CParam *param) {
    if (param->type->kind == FOREIGN_BUFFER) return emit_prim(body, PRIM_ANSWER_BUFFER, VALUES(param->word));
    CTypeInfo type = c_types[param->type->kind == FOREIGN_NUMBER ? param->type->number : C_PTR];
    MirValue *slot = int_value(body, param->slot), *bits = int_value(body, type.bits);
    return type.is_float
               ? emit_prim(body, PRIM_SLOT_FLOAT, VALUES(slot, bits))
               : emit_prim(body, PRIM_SLOT_INT, VALUES(slot, bits, int_value(body, type.is_signed)));
}

/* One result may point into another, so every text is copied before any is freed. */
static MirValues convert_results(ForeignCall *call, MirValues returned) {
    LoweredBody *body = call->body;
    Arena *arena = body->lowering->arena;
    VEC(CParam) outputs = {0};
    if (returned.count) PUSH(arena, outputs, ((CParam){&call->foreign->result, .word = returned.items[0]}));
    EACH (i, call->params) {
        const CParam *param = &call->params.items[i];
        if (!foreign_gives_result(param->type)) continue;
        CParam output = {param->type, .word = read_output(body, param)};
        PUSH(arena, outputs, output);
        if (param->type->kind == FOREIGN_BUFFER) PUSH(arena, call->lent, output.word);
    }
    MirValues words = {0};
    EACH (i, outputs) {
        CParam output = outputs.items[i];
        bool is_pointer = output.type->kind == FOREIGN_TEXT || output.type->kind == FOREIGN_HANDLE;
        mir_values_append(arena, &words,
                          is_pointer ? option_of_pointer(call, output.type, output.word)
                                     : VALUES(output.word));
    }
    EACH (i, outputs) {
        const ForeignType *type = outputs.items[i].type;
        if (!type->freed_by) continue;
        MirValue *function = emit_address(body, symbol_for(body, call->foreign, type->freed_by, type->span));
        emit_prim(body, PRIM_FREE_C_TEXT, VALUES(outputs.items[i].word, function));
    }
    return words;
}

MirValues call_extern(LoweredBody *body, const Decl *decl, Arguments args) {
    const Foreign *foreign = decl->foreign;
    ForeignCall call = {body, foreign, .has_outputs = foreign->result.kind == FOREIGN_TEXT};
    prepare_arguments(&call, args);
    MirValues words = convert_results(&call, foreign->has_io ? emit_request(&call) : emit_foreign(&call));
    if (foreign->has_io) emit_prim(body, PRIM_FOREIGN_END, NO_VALUES);
    if (call.lent.count && (foreign->has_io || call.has_outputs))
        mir_emit(&body->at, MIR_MARK, call.lent)->mark = "keep";
    Shape *result = shape_of(body->shapes, decl->type->result, NO_SHAPES);
    bool is_tuple = shape_kind(result) == BUILTIN_PAIR || shape_kind(result) == BUILTIN_TRIPLE;
    return is_tuple ? make_ctor(body, result, 0, words) : words;
}
