/* Borrowed block parameters, so that walking a structure that something else keeps alive counts nothing. */
#ifndef MIR_PASSES_LENDERS_H
#define MIR_PASSES_LENDERS_H

#include "mir/passes/liveness.h"

/* Borrows each block parameter whose arguments are all usable throughout the function, or lent by one
 * variable that is live into the block anyway. Gives, by id, which variables are usable throughout. */
const bool *mir_choose_lenders(const Liveness *liveness);

#endif
