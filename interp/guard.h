/* The nodes that stand around an instruction's own on a watched heap. They say which site is running, count
 * runs, and on the debug heap stop an instruction that would touch what it may not. */
#ifndef INTERP_GUARD_H
#define INTERP_GUARD_H

#include "interp/prepare.h"

bool needs_guard(const Preparer *preparer, const MirInstr *instr);
/* `tally` is the instruction's place in InterpOptions' `tallies`. */
void guard_before(Preparer *preparer, size_t tally);
void guard_after(Preparer *preparer);

#endif
