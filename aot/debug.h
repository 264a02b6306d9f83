/* What `-g` adds. Without `debug_info` these do nothing. */
#ifndef AOT_DEBUG_H
#define AOT_DEBUG_H

#include "aot/body.h"

/* debug.c: DWARF's functions, scopes and lines, from the MIR's sites */

void debug_begin(IrModule *module);
/* The builder is in the entry block of a piece. */
void debug_enter_function(IrModule *module, const MirFunction *function, LLVMValueRef defined);
/* For the instructions that are built next. NULL leaves the position as it is. */
void debug_move_to(IrModule *module, const MirSite *site);
void debug_end(IrModule *module);

/* debug_locals.c: the values of the source's locals, if the program names them */

void debug_begin_body(Body *body);
void debug_enter_block(Body *body, const MirBlock *block);
/* Also moves to the instruction's site. */
void debug_begin_instr(Body *body, const MirInstr *instr);
void debug_end_body(Body *body);

/* debug_calls.c: the chain of calls, and the stop at an uncaught panic */

/* These go around a call that is not in tail position. */
void debug_enter_call(const Body *body, const MirInstr *instr);
void debug_leave_call(const Body *body, const MirInstr *instr);
/* Whether a fault of this instruction must be followed by debug_stop_at_panic. */
bool debug_may_stop(const Body *body, const MirInstr *instr);
void debug_stop_at_panic(const Body *body, const MirInstr *instr);

#endif
