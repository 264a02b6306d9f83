#include "mir/build.h"

#include <string.h>

static guint hash_text(gconstpointer pointer) {
    const MirValue *text = pointer;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text->bytes, text->length);
    return g_bytes_hash(bytes);
}

static gboolean same_text(gconstpointer left, gconstpointer right) {
    const MirValue *a = left, *b = right;
    return a->length == b->length && (a->length == 0 || memcmp(a->bytes, b->bytes, a->length) == 0);
}

MirProgram *mir_program_new(Arena *arena) {
    MirProgram *program = NEW(arena, MirProgram);
    program->arena = arena;
    program->texts = arena_table(arena, hash_text, same_text);
    program->int_type = mir_type_new(program, MIR_INT, "int");
    program->float_type = mir_type_new(program, MIR_FLOAT, "float");
    program->hole_type = mir_type_new(program, MIR_HOLE, "hole");
    program->token_type = mir_type_new(program, MIR_TOKEN, "token");
    program->resource_type = mir_type_new(program, MIR_RESOURCE, "resource");
    program->str_type = mir_type_new(program, MIR_STR, "Str");
    mir_site_new(program, (RtSite){.file = "?"}, "?", NULL);
    return program;
}

MirType *mir_type_new(MirProgram *program, MirKind kind, const char *name) {
    MirType *type = NEW(program->arena, MirType);
    *type = (MirType){.kind = kind, .id = program->types.count, .name = name};
    PUSH(program->arena, program->types, type);
    return type;
}

/* References first, then the rest from wide to narrow, so that nothing needs padding. */
static void lay_out_fields(MirLayout *layout) {
    bool is_element = layout->type->kind == MIR_LIST || layout->type->kind == MIR_MAP;
    uint32_t offset = is_element ? 0 : sizeof(RtObject);
    uint32_t alignment = is_element ? 1 : 8;
    static const uint32_t widths[] = {8, 8, 4, 1};
    for (uint32_t round = 0; round < 4; round++) {
        EACH (i, layout->fields) {
            MirField *field = &layout->fields.items[i];
            if (mir_is_reference(field->type) != (round == 0) || field->width != widths[round]) continue;
            field->offset = offset;
            offset += field->width;
            layout->references += round == 0;
            alignment = field->width > alignment ? field->width : alignment;
        }
    }
    layout->size = (offset + alignment - 1) / alignment * alignment;
}

static int64_t next_immediate(const MirType *type) {
    for (uint32_t i = type->layouts.count; i-- > 0;)
        if (type->layouts.items[i]->id <= 0) return type->layouts.items[i]->id - 1;
    return 0;
}

MirLayout *mir_layout_new(MirProgram *program, MirType *type, const char *name, MirFields fields) {
    MirLayout *layout = NEW(program->arena, MirLayout);
    *layout = (MirLayout){.name = name, .type = type};
    EACH (i, fields) PUSH(program->arena, layout->fields, fields.items[i]);
    if (type->kind == MIR_DATA && fields.count == 0) {
        layout->id = next_immediate(type);
    } else {
        layout->id = RT_FIRST_LAYOUT + program->layouts.count;
        PUSH(program->arena, program->layouts, layout);
        lay_out_fields(layout);
    }
    PUSH(program->arena, type->layouts, layout);
    return layout;
}

MirGlobal *mir_global_new(MirProgram *program, const char *name, MirType *type) {
    MirGlobal *global = NEW(program->arena, MirGlobal);
    *global = (MirGlobal){.id = program->globals.count, .name = name, .type = type};
    PUSH(program->arena, program->globals, global);
    return global;
}

MirSymbol *mir_symbol_new(MirProgram *program, const char *library, const char *name, Span declaration) {
    MirSymbol *symbol = NEW(program->arena, MirSymbol);
    *symbol =
        (MirSymbol){program->symbols.count, library, name, .result = C_VOID, .declaration = declaration};
    PUSH(program->arena, program->symbols, symbol);
    return symbol;
}

const MirSite *mir_site_new(MirProgram *program, RtSite position, const char *function,
                            const MirSite *inlined_at) {
    MirSite *site = NEW(program->arena, MirSite);
    *site = (MirSite){
        .position = position, .function = function, .inlined_at = inlined_at, .id = program->sites.count};
    PUSH(program->arena, program->sites, site);
    return site;
}

MirValue *mir_word(MirProgram *program, MirType *type, int64_t word) {
    MirValue *value = NEW(program->arena, MirValue);
    *value = (MirValue){.kind = MIR_WORD, .type = type, .integer = word};
    return value;
}

MirValue *mir_int(MirProgram *program, int64_t integer) {
    return mir_word(program, program->int_type, integer);
}

MirValue *mir_float(MirProgram *program, double real) {
    MirValue *value = mir_word(program, program->float_type, 0);
    value->real = real;
    return value;
}

static MirValue *add_static(MirProgram *program, MirValue contents) {
    MirValue *value = arena_copy(program->arena, &contents, sizeof contents);
    value->id = program->statics.count;
    PUSH(program->arena, program->statics, value);
    return value;
}

MirValue *mir_text(MirProgram *program, const char *bytes, size_t length) {
    MirValue wanted = {.kind = MIR_TEXT, .type = program->str_type, .bytes = bytes, .length = length};
    MirValue *text = g_hash_table_lookup(program->texts, &wanted);
    if (!text) g_hash_table_add(program->texts, text = add_static(program, wanted));
    return text;
}

MirValue *mir_object(MirProgram *program, MirLayout *layout, MirValues fields) {
    return add_static(program, (MirValue){.kind = MIR_OBJECT,
                                          .type = layout->type,
                                          .layout = layout,
                                          .fields = mir_values_copy(program->arena, fields)});
}

MirFunction *mir_function_new(MirProgram *program, const char *name, const MirSite *site) {
    MirFunction *function = NEW(program->arena, MirFunction);
    *function = (MirFunction){.id = program->functions.count, .name = name, .site = site};
    PUSH(program->arena, program->functions, function);
    mir_block_new(&(MirBuilder){.program = program, .function = function});
    return function;
}

MirValue *mir_function_param(MirProgram *program, MirFunction *function, MirType *type, MirMode mode) {
    MirParam param = {type, mir_is_reference(type) ? mode : MIR_UNDECIDED};
    PUSH(program->arena, function->signature.params, param);
    return mir_block_param(&(MirBuilder){.program = program, .function = function}, function->blocks.items[0],
                           type);
}

MirBlock *mir_block_new(MirBuilder *builder) {
    MirBlock *block = NEW(builder->program->arena, MirBlock);
    block->id = builder->function->blocks.count;
    PUSH(builder->program->arena, builder->function->blocks, block);
    return block;
}

MirValue *mir_variable(MirBuilder *builder, MirType *type) {
    MirValue *value = NEW(builder->program->arena, MirValue);
    value->id = builder->function->variable_count++;
    value->type = type;
    return value;
}

MirValue *mir_block_param(MirBuilder *builder, MirBlock *block, MirType *type) {
    MirValue *param = mir_variable(builder, type);
    PUSH(builder->program->arena, block->params, param);
    return param;
}

MirValues mir_values_slice(MirValues values, uint32_t from, uint32_t to) {
    return from == to ? NO_VALUES : (MirValues){.items = values.items + from, .count = to - from};
}

MirValues mir_values_copy(Arena *arena, MirValues values) {
    if (values.count == 0) return NO_VALUES;
    MirValue **items =
        (MirValue **)arena_copy(arena, (void *)values.items, values.count * sizeof(MirValue *));
    return (MirValues){.items = items, .count = values.count, .capacity = values.count};
}

void mir_values_append(Arena *arena, MirValues *values, MirValues more) {
    EACH (i, more) PUSH(arena, *values, more.items[i]);
}

MirInstr *mir_emit(MirBuilder *builder, MirOp op, MirValues args) {
    MirInstr *instr = NEW(builder->program->arena, MirInstr);
    instr->op = op;
    instr->args = mir_values_copy(builder->program->arena, args);
    instr->site = builder->site;
    mir_insert(builder->block, builder->before, instr);
    return instr;
}

MirValue *mir_add_result(MirBuilder *builder, MirInstr *instr, MirType *type) {
    MirValue *result = mir_variable(builder, type);
    result->def = instr;
    if (instr->results.count == 0) /* most have just one, so leave no room to grow */
        instr->results = mir_values_copy(builder->program->arena, VALUES(result));
    else
        PUSH(builder->program->arena, instr->results, result);
    return result;
}

void mir_add_arm(MirBuilder *builder, MirInstr *instr, int64_t key, MirBlock *target) {
    PUSH(builder->program->arena, instr->arms, ((MirArm){key, target}));
}

MirInstr *mir_emit_prim(MirBuilder *builder, MirPrim prim, MirValues args) {
    MirInstr *instr = mir_emit(builder, MIR_PRIM, args);
    instr->prim = prim;
    MirPrimWord result = mir_prims[prim].result;
    MirType *type = mir_word_type(builder->program, result);
    if (result != WORD_NONE) mir_add_result(builder, instr, type ? type : args.items[0]->type);
    return instr;
}

MirInstr *mir_emit_call(MirBuilder *builder, MirFunction *callee, MirValues args) {
    MirInstr *instr = mir_emit(builder, MIR_CALL, args);
    instr->callee = callee;
    EACH (i, callee->signature.results) mir_add_result(builder, instr, callee->signature.results.items[i]);
    return instr;
}

MirValue *mir_emit_new(MirBuilder *builder, MirLayout *layout, MirValues fields) {
    MirInstr *instr = mir_emit(builder, MIR_NEW, fields);
    instr->layout = layout;
    return mir_add_result(builder, instr, layout->type);
}

MirValue *mir_emit_access(MirBuilder *builder, MirOp op, MirLayout *layout, uint32_t index, MirValues args) {
    MirInstr *instr = mir_emit(builder, op, args);
    instr->layout = layout;
    instr->index = index;
    return mir_add_result(builder, instr, layout->fields.items[index].type);
}

MirInstr *mir_emit_jump(MirBuilder *builder, MirBlock *target, MirValues args) {
    MirInstr *instr = mir_emit(builder, MIR_JUMP, args);
    mir_add_arm(builder, instr, 0, target);
    return instr;
}

void mir_insert(MirBlock *block, MirInstr *before, MirInstr *instr) {
    instr->next = before;
    instr->previous = before ? before->previous : block->last;
    *(instr->previous ? &instr->previous->next : &block->first) = instr;
    *(before ? &before->previous : &block->last) = instr;
}

void mir_remove(MirBlock *block, MirInstr *instr) {
    *(instr->previous ? &instr->previous->next : &block->first) = instr->next;
    *(instr->next ? &instr->next->previous : &block->last) = instr->previous;
}

void mir_move_tail(MirBlock *from, MirInstr *first, MirBlock *to) {
    MirInstr *last = from->last;
    from->last = first->previous;
    *(from->last ? &from->last->next : &from->first) = NULL;
    first->previous = to->last;
    *(to->last ? &to->last->next : &to->first) = first;
    to->last = last;
}

MirInstr *mir_make_entry_a_loop(MirProgram *program, MirFunction *function) {
    MirBuilder builder = {.program = program, .function = function, .site = function->site};
    MirBlock *header = function->blocks.items[0];
    MirBlock *entry = builder.block = mir_block_new(&builder);
    header->id = entry->id;
    entry->id = 0;
    function->blocks.items[header->id] = header;
    function->blocks.items[0] = entry;
    EACH (i, header->params) mir_block_param(&builder, entry, header->params.items[i]->type);
    return mir_emit_jump(&builder, header, entry->params);
}
