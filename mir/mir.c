#include "mir/mir.h"

#include <string.h>

MirSignature *mir_callee_signature(const MirInstr *instr) {
    if (mir_is_direct_call(instr)) return &instr->callee->signature;
    if (mir_is_apply(instr)) return &instr->args.items[0]->type->signature;
    return NULL;
}

bool mir_may_panic(const MirInstr *instr) {
    const MirSignature *signature = mir_callee_signature(instr);
    return signature ? signature->may_panic : mir_effect_rules(mir_effect(instr)).may_panic;
}

bool mir_is_unchanged(const MirInstr *reuse, uint32_t field) {
    const MirInstr *unpack = reuse->args.items[reuse->args.count - 1]->def;
    const MirValue *value = reuse->args.items[field];
    const MirInstr *read = value->kind == MIR_VARIABLE ? value->def : NULL;
    if (unpack->is_lazy || !read || read->op != MIR_FIELD || read->args.items[0] != unpack->args.items[0])
        return false;
    MirField was = read->layout->fields.items[read->index];
    MirField is = reuse->layout->fields.items[field];
    return was.offset == is.offset && was.width == is.width;
}

bool mir_is_kept(const MirInstr *unpack, uint32_t field) {
    for (uint32_t i = 1; i < unpack->args.count; i++)
        if (unpack->args.items[i]->def->index == field) return true;
    return false;
}

MirType *mir_word_type(const MirProgram *program, MirPrimWord word) {
    switch (word) {
    case WORD_INT: return program->int_type;
    case WORD_FLOAT: return program->float_type;
    case WORD_STR:
    case WORD_OWN_STR: return program->str_type;
    case WORD_RESOURCE: return program->resource_type;
    case WORD_NONE:
    case WORD_REFERENCE:
    case WORD_LIST:
    case WORD_OWN_LIST:
    case WORD_MAP:
    case WORD_OWN_MAP: break;
    }
    return NULL;
}

MirType *mir_c_word_type(const MirProgram *program, CType type) {
    if (type == C_VOID) return NULL;
    if (type == C_BYTES) return program->str_type;
    return c_types[type].is_float ? program->float_type : program->int_type;
}

bool mir_uses_prim(const MirProgram *program, MirPrim prim) {
    EACH (i, program->functions)
        EACH_BLOCK (block, program->functions.items[i])
            EACH_INSTR (instr, block)
                if (mir_is_prim(instr, prim)) return true;
    return false;
}

uint32_t mir_elements_offset(const MirLayout *layout) {
    return layout->type->kind == MIR_LIST ? offsetof(RtList, elements) : offsetof(RtMap, entries);
}

RtLayout mir_runtime_layout(const MirLayout *layout) {
    RtLayout result = {.name = layout->name, .size = layout->size, .references = layout->references};
    if (layout->type->kind == MIR_LIST) result.form = RT_LIST;
    if (layout->type->kind == MIR_MAP) result.form = RT_MAP;
    return result;
}

uint32_t mir_static_length(const MirValue *list) {
    return list->fields.count ? list->fields.count / list->layout->fields.count : 0;
}

MirField mir_static_field(const MirValue *object, uint32_t index) {
    const MirLayout *layout = object->layout;
    MirField field = layout->fields.items[index % layout->fields.count];
    if (layout->type->kind == MIR_LIST)
        field.offset += mir_elements_offset(layout) + (index / layout->fields.count * layout->size);
    return field;
}

void *mir_static_image(Arena *arena, const MirValue *value, size_t *size) {
    if (value->kind == MIR_TEXT) {
        *size = sizeof(RtStr) + (value->length + 8) / 8 * 8;
        RtStr *text = arena_alloc(arena, *size);
        *text = (RtStr){.object.layout = RT_STATIC_STR, .length = (int64_t)value->length};
        memcpy(text->bytes, value->bytes, value->length);
        return text;
    }
    const MirLayout *layout = value->layout;
    *size = mir_runtime_layout(layout).form == RT_FIELDS ? layout->size : mir_elements_offset(layout);
    uint32_t length = layout->type->kind == MIR_LIST ? mir_static_length(value) : 0;
    *size += (((size_t)length * layout->size) + 7) / 8 * 8;
    RtObject *object = arena_alloc(arena, *size);
    if (length > 0) ((RtList *)object)->length = ((RtList *)object)->capacity = length;
    object->layout = (uint32_t)layout->id;
    EACH (i, value->fields) {
        MirField field = mir_static_field(value, i);
        if (value->fields.items[i]->kind ==
            MIR_WORD) /* little-endian, so a narrow field is the first bytes */
            memcpy((char *)object + field.offset, &value->fields.items[i]->integer, field.width);
    }
    return object;
}
