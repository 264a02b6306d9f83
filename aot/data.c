#include "aot/data.h"

#include <string.h>

_Static_assert(sizeof(RtOptions) == 10 * sizeof(int64_t), "define_options lists every member");

static LLVMValueRef structure(const IrModule *module, IrValues members) {
    return llvm.ConstStructInContext(module->context, members.items, members.count, false);
}

static LLVMValueRef raw_bytes(const IrModule *module, const char *bytes, size_t size) {
    return llvm.ConstStringInContext(module->context, bytes, (unsigned)size, true);
}

static LLVMValueRef c_string(IrModule *module, const char *text) {
    if (!text) return llvm.ConstNull(module->pointer);
    return ir_add_global(module, "name", raw_bytes(module, text, strlen(text) + 1), true);
}

static LLVMValueRef table(IrModule *module, const char *name, LLVMValueRef *rows, uint32_t count) {
    if (!count) return llvm.ConstNull(module->pointer);
    return ir_add_global(module, name, llvm.ConstArray2(llvm.TypeOf(rows[0]), rows, count), true);
}

/* A pointer for each reference, and the other words as they are. */
static LLVMValueRef static_content(IrModule *module, const MirValue *value) {
    size_t size = 0;
    const char *image = mir_static_image(module->arena, value, &size);
    if (value->kind == MIR_TEXT || !value->layout->references) return raw_bytes(module, image, size);
    uint32_t count = (uint32_t)(size / 8);
    LLVMValueRef *parts = NEW_ARRAY(module->arena, LLVMValueRef, count);
    EACH (i, value->fields) {
        MirField field = mir_static_field(value, i);
        if (mir_is_reference(field.type))
            parts[field.offset / 8] = data_constant(module, value->fields.items[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!parts[i]) parts[i] = raw_bytes(module, image + ((size_t)i * 8), 8);
    return structure(module, (IrValues){parts, count});
}

static bool is_undefined_static(const IrModule *module, const MirValue *value) {
    return value->kind != MIR_WORD && !module->statics[value->id];
}

/* Fields first, and without recursion: a constant list may be very long. */
static void define_static(IrModule *module, const MirValue *root) {
    VEC(const MirValue *) pending = {0};
    PUSH(module->arena, pending, root);
    while (pending.count) {
        uint32_t waiting = pending.count;
        const MirValue *value = pending.items[waiting - 1];
        MirValues fields = value->kind == MIR_OBJECT ? value->fields : (MirValues){0};
        EACH (i, fields)
            if (is_undefined_static(module, fields.items[i])) PUSH(module->arena, pending, fields.items[i]);
        if (pending.count > waiting) continue;
        pending.count--;
        if (!is_undefined_static(module, value)) continue;
        module->statics[value->id] = ir_add_global(module, "static", static_content(module, value), true);
    }
}

LLVMValueRef data_constant(IrModule *module, const MirValue *value) {
    if (is_undefined_static(module, value)) define_static(module, value);
    if (value->kind != MIR_WORD) return module->statics[value->id];
    LLVMValueRef bits = ir_int(module, value->integer);
    if (value->type->kind == MIR_INT) return bits;
    return value->type->kind == MIR_FLOAT ? llvm.ConstBitCast(bits, module->f64)
                                          : llvm.ConstIntToPtr(bits, module->pointer);
}

static LLVMValueRef layout_table(IrModule *module) {
    const MirProgram *program = module->program;
    LLVMValueRef *rows = NEW_ARRAY(module->arena, LLVMValueRef, program->layouts.count);
    EACH (i, program->layouts) {
        RtLayout layout = mir_runtime_layout(program->layouts.items[i]);
        const char *name = module->options->runtime.heap == RT_WATCHED ? layout.name : NULL;
        rows[i] = structure(module, IR(c_string(module, name), ir_int32(module, layout.size),
                                       ir_int32(module, layout.references), ir_int32(module, layout.form)));
    }
    return table(module, "layouts", rows, program->layouts.count);
}

static LLVMValueRef site_table(IrModule *module) {
    const MirProgram *program = module->program;
    GHashTable *files = arena_table(module->arena, g_str_hash, g_str_equal);
    LLVMValueRef *rows = NEW_ARRAY(module->arena, LLVMValueRef, program->sites.count);
    EACH (i, program->sites) {
        RtSite position = program->sites.items[i]->position;
        LLVMValueRef file = g_hash_table_lookup(files, position.file);
        if (!file) g_hash_table_insert(files, (void *)position.file, file = c_string(module, position.file));
        rows[i] =
            structure(module, IR(file, ir_int32(module, position.line), ir_int32(module, position.column)));
    }
    return table(module, "sites", rows, program->sites.count);
}

/* Replaces the bitcode's declaration, so that the fast paths read constants. */
static void define_options(IrModule *module) {
    const RtOptions *options = &module->options->runtime;
    LLVMValueRef content =
        structure(module, IR(layout_table(module), site_table(module), ir_int(module, options->heap),
                             ir_int(module, options->counts), ir_int(module, options->stats_fd),
                             ir_int(module, options->trace_fd), ir_int(module, options->trace_object),
                             ir_int(module, options->recording_fd), ir_int(module, options->refusal_fd),
                             ir_int(module, options->overlay_fd)));
    LLVMValueRef declared = llvm.GetNamedGlobal(module->ir, "rt_options");
    LLVMValueRef defined = ir_add_global(module, "options", content, true);
    llvm.ReplaceAllUsesWith(declared, defined);
    llvm.DeleteGlobal(declared);
    llvm.SetValueName2(defined, "rt_options", strlen("rt_options"));
    llvm.SetLinkage(defined, module->part == 0 ? LLVMExternalLinkage : LLVMAvailableExternallyLinkage);
}

static LLVMValueRef closure_table(IrModule *module) {
    const MirProgram *program = module->program;
    LLVMValueRef *rows = NEW_ARRAY(module->arena, LLVMValueRef, program->layouts.count);
    EACH (i, program->layouts) {
        const MirFunction *function = program->layouts.items[i]->function;
        rows[i] = function ? module_function(module, function) : llvm.ConstNull(module->pointer);
    }
    return table(module, "closures", rows, program->layouts.count);
}

/* Starts as zero, and lives in the first part. */
static LLVMValueRef mutable_global(IrModule *module, const char *name, uint32_t number, LLVMTypeRef type) {
    LLVMValueRef global = ir_add_global(module, name, llvm.ConstNull(type), false);
    module_export(module, global, arena_printf(module->arena, "global.%s", name), number);
    if (module->part > 0) llvm.SetInitializer(global, NULL);
    return global;
}

static LLVMValueRef transfer_area(IrModule *module) {
    uint32_t words = 0;
    EACH (i, module->plan->pieces) {
        const MirSignature *signature = &module->plan->pieces.items[i]->signature;
        words = MAX(words, MAX(signature->params.count, signature->results.count));
    }
    return mutable_global(module, "transfer_area", module->program->globals.count,
                          llvm.ArrayType2(module->i64, words));
}

void data_define(IrModule *module) {
    EACH (i, module->program->globals) {
        const MirGlobal *global = module->program->globals.items[i];
        module->globals[i] = mutable_global(module, global->name, i, ir_word_type(module, global->type));
    }
    if (module->part < module->plan->optimised_parts) define_options(module);
    module->closure_table = closure_table(module);
    module->transfer_area = transfer_area(module);
}
