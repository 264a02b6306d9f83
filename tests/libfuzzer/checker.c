/* Any bytes give an error, or a program that lowers to well-formed MIR. */
#include "frontend/lower/lower.h"
#include "mir/verify.h"
#include "tests/libfuzzer/input.h"

void consume(Arena *arena, const Source *source, Diagnostics *errors) {
    CheckOptions options = {source->path, source->text, source->length, .record_mentions = true};
    Program *program = program_check(arena, &options, errors);
    const MirProgram *mir = errors->list.count == 0 ? lower_program(program, &(LowerOptions){0}) : NULL;
    g_assert((mir == NULL) == (errors->list.count > 0));
    const MirFault *fault = mir ? mir_verify_form(mir) : NULL;
    if (fault) g_error("%s", fault->message);
}
