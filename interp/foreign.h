/* Calling C through libffi, for both interpreters. */
#ifndef INTERP_FOREIGN_H
#define INTERP_FOREIGN_H

#include "interp/word.h"
#include "mir/mir.h"

typedef struct Caller Caller;

/* One for each symbol, by its id. The libraries must have been loaded. */
Caller **callers_new(Arena *arena, const MirProgram *program);
/* Room for a word for each parameter, to be filled before each call. */
Word *caller_arguments(const Caller *caller);
Word caller_call(Caller *caller);

#endif
