/* Any bytes give a tree or an error. */
#include "base/sexp.h"
#include "tests/libfuzzer/input.h"

void consume(Arena *arena, const Source *source, Diagnostics *errors) {
    const SexpFile *file = sexp_read(arena, source, errors);
    g_assert(errors->list.count > 0 || !(file->abandoned || file->unbalanced));
}
