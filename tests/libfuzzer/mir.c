/* The MIR's reader and verifier. Whatever they accept must also print, and read back as the same text,
 * and if it is not counted yet, come through the passes well formed. */
#include "mir/pipeline.h"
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

static void check_passes(MirProgram *program) {
    for (uint32_t i = 0; i < mir_pass_count; i++) {
        if (program->phase > mir_passes[i].latest) continue;
        mir_run_pass(program, &mir_passes[i]);
        const MirFault *fault = mir_verify_form(program);
        if (fault) g_error("after %s: %s", mir_passes[i].name, fault->message);
    }
}

void consume(Arena *arena, const Source *source, Diagnostics *errors) {
    MirProgram *program = mir_read(arena, source, errors);
    if (!program) return;
    const MirFault *fault = mir_verify(program);
    if (fault) mir_fault_report(errors, program, fault);
    check_round_trip(arena, program, !fault);
    if (program->phase != MIR_COUNTED) check_passes(program);
}
