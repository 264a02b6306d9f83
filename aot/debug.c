#include "aot/debug.h"

#include <string.h>

struct DebugInfo {
    LLVMDIBuilderRef builder;
    const char *folder;
    GHashTable *inlined; /* the subprograms of inlined functions, by file and name */
    LLVMMetadataRef subprogram;
    const char *file; /* the subprogram's */
};

static const RtSite prelude_position = {.file = "<prelude>"};

static RtSite position_of(const MirFunction *function) {
    return function->site ? function->site->position : prelude_position;
}

static LLVMMetadataRef file_named(const DebugInfo *debug, const char *path) {
    return llvm.DIBuilderCreateFile(debug->builder, path, strlen(path), debug->folder, strlen(debug->folder));
}

static void add_flag(const Module *module, const char *key, uint32_t value) {
    llvm.AddModuleFlag(module->ir, LLVMModuleFlagBehaviorWarning, key, strlen(key),
                       llvm.ValueAsMetadata(ir_int32(module, value)));
}

void debug_begin(Module *module) {
    if (!module->options->debug_info) return;
    DebugInfo *debug = module->debug = NEW(module->arena, DebugInfo);
    debug->builder = llvm.CreateDIBuilder(module->ir);
    debug->folder = arena_adopt(module->arena, g_get_current_dir(), g_free);
    debug->inlined = arena_table(module->arena, g_str_hash, g_str_equal);
    llvm.DIBuilderCreateCompileUnit(debug->builder, LLVMDWARFSourceLanguageC99,
                                    file_named(debug, position_of(module->program->main).file), "ail",
                                    strlen("ail"), module->level > 0, "", 0, 0, "", 0, LLVMDWARFEmissionFull,
                                    0, false, false, "", 0, "", 0);
    add_flag(module, "Dwarf Version", 4);
    add_flag(module, "Debug Info Version", llvm.DebugMetadataVersion());
}

static LLVMMetadataRef new_subprogram(const Module *module, const char *name, RtSite position) {
    LLVMDIBuilderRef builder = module->debug->builder;
    LLVMMetadataRef file = file_named(module->debug, position.file);
    LLVMMetadataRef type = llvm.DIBuilderCreateSubroutineType(builder, file, NULL, 0, LLVMDIFlagZero);
    return llvm.DIBuilderCreateFunction(builder, file, name, strlen(name), "", 0, file, position.line, type,
                                        true, true, position.line, LLVMDIFlagZero, module->level > 0);
}

void debug_enter_function(Module *module, const MirFunction *function, LLVMValueRef defined) {
    DebugInfo *debug = module->debug;
    if (!debug) return;
    RtSite position = position_of(function);
    debug->file = position.file;
    debug->subprogram =
        new_subprogram(module, function->site ? function->site->function : function->name, position);
    llvm.SetSubprogram(defined, debug->subprogram);
    llvm.SetCurrentDebugLocation2(
        module->builder, llvm.DIBuilderCreateDebugLocation(module->context, position.line, position.column,
                                                           debug->subprogram, NULL));
}

static LLVMMetadataRef scope_of(const Module *module, const MirSite *site) {
    DebugInfo *debug = module->debug;
    if (!site->inlined_at) {
        if (strcmp(site->position.file, debug->file) == 0) return debug->subprogram;
        return llvm.DIBuilderCreateLexicalBlockFile(debug->builder, debug->subprogram,
                                                    file_named(debug, site->position.file), 0);
    }
    char *key = arena_printf(module->arena, "%s %s", site->function, site->position.file);
    LLVMMetadataRef subprogram = g_hash_table_lookup(debug->inlined, key);
    if (!subprogram)
        g_hash_table_insert(debug->inlined, key,
                            subprogram = new_subprogram(module, site->function, site->position));
    return subprogram;
}

static LLVMMetadataRef location_of(const Module *module, const MirSite *site) {
    if (!site) return NULL;
    return llvm.DIBuilderCreateDebugLocation(module->context, site->position.line, site->position.column,
                                             scope_of(module, site), location_of(module, site->inlined_at));
}

void debug_move_to(Module *module, const MirSite *site) {
    if (module->debug && site) llvm.SetCurrentDebugLocation2(module->builder, location_of(module, site));
}

void debug_end(Module *module) {
    if (!module->debug) return;
    llvm.DIBuilderFinalize(module->debug->builder);
    llvm.DisposeDIBuilder(module->debug->builder);
}
