/* The MIR's reader and verifier. Whatever they accept must also print, and read back as the same text. */
#include "mir/print.h"
#include "mir/read.h"
#include "mir/verify.h"
#include "tests/libfuzzer/input.h"

static void check_round_trip(Arena *arena, const MirProgram *program, bool is_sound) {
    g_autoptr(GString) text = g_string_new(NULL);
    mir_print(text, program);
    const MirProgram *again =
        mir_read(arena, source_from_text(arena, "again.mir", text->str, text->len), diagnostics_new(arena));
    g_assert(again && is_sound == !mir_verify(again));
    g_autoptr(GString) second = g_string_new(NULL);
    mir_print(second, again);
    g_assert(g_string_equal(text, second));
}

void consume(Arena *arena, const Source *source, Diagnostics *errors) {
    const MirProgram *program = mir_read(arena, source, errors);
    if (!program) return;
    const MirFault *fault = mir_verify(program);
    if (fault) mir_fault_report(errors, program, fault);
    check_round_trip(arena, program, !fault);
}
