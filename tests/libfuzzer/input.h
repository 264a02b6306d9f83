/* What the libFuzzer targets share. Each defines `consume`, which must neither crash nor hang on any text. */
#ifndef TESTS_LIBFUZZER_INPUT_H
#define TESTS_LIBFUZZER_INPUT_H

#include "base/diagnostics.h"

void consume(Arena *arena, const Source *source, Diagnostics *errors);

#endif
