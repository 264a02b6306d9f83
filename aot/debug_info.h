/* What the files behind debug.h share. */
#ifndef AOT_DEBUG_INFO_H
#define AOT_DEBUG_INFO_H

#include "aot/debug.h"
#include "mir/locals.h"

struct DebugInfo {
    LLVMDIBuilderRef builder;
    const char *folder;
    GHashTable *inlined;    /* the subprograms of inlined functions, by file and name */
    GHashTable *call_sites; /* from a MirSite to its RtCallSite */
    GHashTable *types;      /* by MirLocal.type_number */

    /* Of the piece that is being built. */
    const MirFunction *function;
    LLVMBasicBlockRef entry;
    LLVMMetadataRef subprogram;
    LLVMMetadataRef start;    /* the position of the function itself */
    const char *file;         /* the subprogram's */
    GHashTable *scopes;       /* by MirLocal */
    GHashTable *variables;    /* by MirLocal; debug_locals.c's */
    LLVMValueRef call_record; /* an RtCall; made on first use */
};

LLVMMetadataRef debug_file(const IrModule *module, const char *path);
/* The scope that the local opens, or for NULL the subprogram. */
LLVMMetadataRef debug_scope(const IrModule *module, const MirLocal *local);
/* Room in the frame of the piece. */
LLVMValueRef debug_add_slot(const IrModule *module, uint32_t words);
/* With a NUL after it. */
LLVMValueRef debug_add_text(IrModule *module, const char *name, const char *text);

/* debug_types.c */

/* A local of several words has a spare one at its end, which is always shown. Otherwise LLVM would not
 * describe the last words once they are gone, and gdb would read them as zero. */
static inline uint32_t debug_word_count(const MirLocal *local) {
    return local->word_count + (local->word_count > 1);
}

LLVMMetadataRef debug_type_of(const IrModule *module, const MirLocal *local);
/* Leaves in the program what gdb's printer needs, and where to find the printer. */
void debug_add_printer(IrModule *module);

#endif
