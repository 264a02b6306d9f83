/* The program's constants and globals, and the tables through which the runtime knows the program. */
#ifndef AOT_DATA_H
#define AOT_DATA_H

#include "aot/module.h"

/* Needs the functions declared. */
void data_define(IrModule *module);
/* Any value but a variable. */
LLVMValueRef data_constant(IrModule *module, const MirValue *value);

#endif
