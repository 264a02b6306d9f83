/* DWARF line tables and function names, from the MIR's sites. Without `debug_info` these do nothing. */
#ifndef AOT_DEBUG_H
#define AOT_DEBUG_H

#include "aot/module.h"

void debug_begin(Module *module);
void debug_enter_function(Module *module, const MirFunction *function, LLVMValueRef defined);
/* For the instructions that are built next. NULL leaves the position as it is. */
void debug_move_to(Module *module, const MirSite *site);
void debug_end(Module *module);

#endif
