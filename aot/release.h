/* Releasing references. Hot code frees through a destroyer that is made for each type. */
#ifndef AOT_RELEASE_H
#define AOT_RELEASE_H

#include "aot/module.h"

void release_emit(IrModule *module, const MirType *type, LLVMValueRef reference);
/* Frees an object without looking at its fields. */
void release_emit_free(const IrModule *module, const MirLayout *layout, LLVMValueRef object);
/* Comes after the last release_emit. */
void release_define_destroyers(IrModule *module);

#endif
