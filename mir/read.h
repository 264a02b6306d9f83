/* Reads the text that mir/print.h writes, or that a person wrote in the same form. */
#ifndef MIR_READ_H
#define MIR_READ_H

#include "base/diagnostics.h"
#include "mir/mir.h"

/* NULL if it adds errors. A program that it gives has passed mir_verify_form, but its ownership is unchecked,
 * and it may not be `counted` yet. Code without a written position gets its position in this text. */
MirProgram *mir_read(Arena *arena, const Source *source, Diagnostics *errors);

#endif
