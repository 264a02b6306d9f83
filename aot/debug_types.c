/* The types of locals. Numbers have DWARF's own. Any other value is its bare words, in a member whose name
 * tells packaging/gdb/ail.py which of the program's `source_types` describes them. */
#include "aot/debug_info.h"

#include <string.h>

enum { DW_ATE_BOOLEAN = 2, DW_ATE_FLOAT = 4, DW_ATE_SIGNED = 5, DW_ATE_UTF = 16 };

static LLVMMetadataRef number_type(const IrModule *module, const char *name, unsigned bits,
                                   unsigned encoding) {
    return llvm.DIBuilderCreateBasicType(module->debug->builder, name, strlen(name), bits, encoding,
                                         LLVMDIFlagZero);
}

static LLVMMetadataRef words_type(const IrModule *module, const MirLocal *local) {
    LLVMDIBuilderRef builder = module->debug->builder;
    uint64_t bits = 64 * (uint64_t)debug_word_count(local);
    LLVMMetadataRef range = llvm.DIBuilderGetOrCreateSubrange(builder, 0, debug_word_count(local));
    LLVMMetadataRef words = llvm.DIBuilderCreateArrayType(
        builder, bits, 0, number_type(module, "Int", 64, DW_ATE_SIGNED), &range, 1);
    const char *name = arena_printf(module->arena, "ail_type_%u", local->type_number);
    LLVMMetadataRef member = llvm.DIBuilderCreateMemberType(builder, NULL, name, strlen(name), NULL, 0, bits,
                                                            0, 0, LLVMDIFlagZero, words);
    return llvm.DIBuilderCreateStructType(builder, NULL, local->type_name, strlen(local->type_name), NULL, 0,
                                          bits, 0, LLVMDIFlagZero, NULL, &member, 1, 0, NULL, "", 0);
}

static LLVMMetadataRef new_type(const IrModule *module, const MirLocal *local) {
    switch (local->kind) {
    case MIR_LOCAL_INT: return number_type(module, "Int", 64, DW_ATE_SIGNED);
    case MIR_LOCAL_FLOAT: return number_type(module, "Float", 64, DW_ATE_FLOAT);
    case MIR_LOCAL_BOOL: return number_type(module, "Bool", 8, DW_ATE_BOOLEAN);
    case MIR_LOCAL_CHAR: return number_type(module, "char32_t", 32, DW_ATE_UTF); /* gdb goes by the name */
    case MIR_LOCAL_OTHER: break;
    }
    return words_type(module, local);
}

LLVMMetadataRef debug_type_of(const IrModule *module, const MirLocal *local) {
    void *key = GUINT_TO_POINTER(local->type_number);
    if (!g_hash_table_contains(module->debug->types, key))
        g_hash_table_insert(module->debug->types, key, new_type(module, local));
    return g_hash_table_lookup(module->debug->types, key);
}

/* Nothing in the program refers to these, so the linker would drop them. */
static void keep(const IrModule *module, IrValues globals) {
    LLVMValueRef list = llvm.ConstArray2(module->pointer, globals.items, globals.count);
    LLVMValueRef used = llvm.AddGlobal(module->ir, llvm.TypeOf(list), "llvm.used");
    llvm.SetInitializer(used, list);
    llvm.SetLinkage(used, LLVMAppendingLinkage);
    llvm.SetSection(used, "llvm.metadata");
}

void debug_add_printer(IrModule *module) {
    if (!module->program->source_types || !module->options->gdb_printer) return;
    LLVMValueRef types = debug_add_text(module, "types", module->program->source_types);
    llvm.SetValueName2(types, "ail_source_types", strlen("ail_source_types"));
    /* An entry that starts with the byte 1 names a Python file for gdb to load. */
    LLVMValueRef script =
        debug_add_text(module, "printer", arena_printf(module->arena, "\1%s", module->options->gdb_printer));
    llvm.SetSection(script, ".debug_gdb_scripts");
    keep(module, IR(types, script));
}
