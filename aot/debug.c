#include "aot/debug_info.h"

#include "aot/budgets.h"

#include <string.h>

static const RtSite prelude_position = {.file = "<prelude>"};

static RtSite position_of(const MirFunction *function) {
    return function->site ? function->site->position : prelude_position;
}

LLVMMetadataRef debug_file(const IrModule *module, const char *path) {
    const DebugInfo *debug = module->debug;
    return llvm.DIBuilderCreateFile(debug->builder, path, strlen(path), debug->folder, strlen(debug->folder));
}

static void add_flag(const IrModule *module, const char *key, uint32_t value) {
    llvm.AddModuleFlag(module->ir, LLVMModuleFlagBehaviorWarning, key, strlen(key),
                       llvm.ValueAsMetadata(ir_int32(module, value)));
}

void debug_begin(IrModule *module) {
    if (!module->options->debug_info) return;
    DebugInfo *debug = module->debug = NEW(module->arena, DebugInfo);
    debug->builder = llvm.CreateDIBuilder(module->ir);
    debug->folder = arena_adopt(module->arena, g_get_current_dir(), g_free);
    debug->inlined = arena_table(module->arena, g_str_hash, g_str_equal);
    debug->call_sites = arena_table(module->arena, NULL, NULL);
    debug->types = arena_table(module->arena, NULL, NULL);
    debug->scopes = arena_table(module->arena, NULL, NULL);
    debug->variables = arena_table(module->arena, NULL, NULL);
    llvm.DIBuilderCreateCompileUnit(debug->builder, LLVMDWARFSourceLanguageC99,
                                    debug_file(module, position_of(module->program->main).file), "ail",
                                    strlen("ail"), module->level > 0, "", 0, 0, "", 0, LLVMDWARFEmissionFull,
                                    0, false, false, "", 0, "", 0);
    add_flag(module, "Dwarf Version", 4);
    add_flag(module, "Debug Info Version", llvm.DebugMetadataVersion());
    debug_add_printer(module);
}

static LLVMMetadataRef new_subprogram(const IrModule *module, const char *name, RtSite position) {
    LLVMDIBuilderRef builder = module->debug->builder;
    LLVMMetadataRef file = debug_file(module, position.file);
    LLVMMetadataRef type = llvm.DIBuilderCreateSubroutineType(builder, file, NULL, 0, LLVMDIFlagZero);
    return llvm.DIBuilderCreateFunction(builder, file, name, strlen(name), "", 0, file, position.line, type,
                                        true, true, position.line, LLVMDIFlagZero, module->level > 0);
}

void debug_enter_function(IrModule *module, const MirFunction *function, LLVMValueRef defined) {
    DebugInfo *debug = module->debug;
    if (!debug) return;
    RtSite position = position_of(function);
    debug->file = position.file;
    debug->function = function;
    debug->entry = llvm.GetInsertBlock(module->builder);
    debug->call_record = NULL;
    g_hash_table_remove_all(debug->scopes);
    g_hash_table_remove_all(debug->variables);
    debug->subprogram =
        new_subprogram(module, function->site ? function->site->function : function->name, position);
    llvm.SetSubprogram(defined, debug->subprogram);
    debug->start = llvm.DIBuilderCreateDebugLocation(module->context, position.line, position.column,
                                                     debug->subprogram, NULL);
    if (!module->program->source_types) {
        llvm.SetCurrentDebugLocation2(module->builder, debug->start);
        return;
    }
    /* The entry gets no line, so that a breakpoint on the function comes after the parameters are stored.
     * Their slots need an address that never changes. */
    llvm.AddAttributeAtIndex(defined, LLVMAttributeFunctionIndex,
                             llvm.CreateStringAttribute(module->context, "frame-pointer",
                                                        strlen("frame-pointer"), "all", strlen("all")));
}

LLVMValueRef debug_add_slot(const IrModule *module, uint32_t words) {
    LLVMBasicBlockRef current = llvm.GetInsertBlock(module->builder), entry = module->debug->entry;
    LLVMMetadataRef location = llvm.GetCurrentDebugLocation2(module->builder);
    llvm.PositionBuilder(module->builder, entry, llvm.GetFirstInstruction(entry));
    llvm.SetCurrentDebugLocation2(module->builder, NULL);
    LLVMValueRef slot = llvm.BuildAlloca(module->builder, llvm.ArrayType2(module->i64, words), "");
    ir_enter(module, current);
    llvm.SetCurrentDebugLocation2(module->builder, location);
    return slot;
}

LLVMValueRef debug_add_text(IrModule *module, const char *name, const char *text) {
    return ir_add_global(module, name, llvm.ConstStringInContext(module->context, text, strlen(text), false),
                         true);
}

/* Each local opens a scope inside that of the one before it, so that none is shown before it has a value. */
static LLVMMetadataRef nested_scope(const IrModule *module, const MirLocal *local, uint32_t levels_left) {
    DebugInfo *debug = module->debug;
    if (!local || local->parameter_of == debug->function) return debug->subprogram;
    LLVMMetadataRef scope = g_hash_table_lookup(debug->scopes, local);
    if (scope) return scope;
    scope = llvm.DIBuilderCreateLexicalBlock(
        debug->builder, nested_scope(module, levels_left > 0 ? local->outer : NULL, levels_left - 1),
        debug_file(module, local->position.file), local->position.line, local->position.column);
    g_hash_table_insert(debug->scopes, (void *)local, scope);
    return scope;
}

LLVMMetadataRef debug_scope(const IrModule *module, const MirLocal *local) {
    return nested_scope(module, local, DEBUG_SCOPES);
}

static LLVMMetadataRef scope_of(const IrModule *module, const MirSite *site) {
    DebugInfo *debug = module->debug;
    if (!site->inlined_at) {
        if (strcmp(site->position.file, debug->file) == 0) return debug_scope(module, site->scope);
        return llvm.DIBuilderCreateLexicalBlockFile(debug->builder, debug->subprogram,
                                                    debug_file(module, site->position.file), 0);
    }
    char *key = arena_printf(module->arena, "%s %s", site->function, site->position.file);
    LLVMMetadataRef subprogram = g_hash_table_lookup(debug->inlined, key);
    if (!subprogram)
        g_hash_table_insert(debug->inlined, key,
                            subprogram = new_subprogram(module, site->function, site->position));
    return subprogram;
}

static LLVMMetadataRef location_of(const IrModule *module, const MirSite *site) {
    if (!site) return NULL;
    return llvm.DIBuilderCreateDebugLocation(module->context, site->position.line, site->position.column,
                                             scope_of(module, site), location_of(module, site->inlined_at));
}

void debug_move_to(IrModule *module, const MirSite *site) {
    if (module->debug && site) llvm.SetCurrentDebugLocation2(module->builder, location_of(module, site));
}

void debug_end(IrModule *module) {
    if (!module->debug) return;
    llvm.DIBuilderFinalize(module->debug->builder);
    llvm.DisposeDIBuilder(module->debug->builder);
}
