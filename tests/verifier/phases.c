/* A program knows its phase, its text records it, and each pass gets only the phases that it declares. */
#include "mir/pipeline.h"
#include "tests/verifier/texts.h"

#include <string.h>

#define REBUILDS                                                                                             \
    "(data D (C int)) (fn main (params) (results) (%d = new C 1) (%t = unpack C %d) (%e = reuse C 2 %t) "    \
    "(return))"

static void text_without_a_phase_is_in_the_first_that_allows_its_instructions(G_GNUC_UNUSED void **state) {
    assert_int_equal(read_whole("(mir) (fn main (params) (results) (return))")->phase, MIR_LOWERED);
    assert_contains(printed(read_whole("(mir)" REBUILDS)), "(mir reusing ");
}

static void text_must_keep_what_its_phase_promises(G_GNUC_UNUSED void **state) {
    assert_contains(reading_error("(mir pruned)" REBUILDS), "only `pruned` cannot have `unpack`");
    assert_contains(
        reading_error("(mir moded) (fn main (params) (results) (return))" FN("(%s Str)", "", "(return)")),
        "neither `own` nor `borrow`");
}

static bool note_pass(void *names, const MirPass *pass) {
    g_string_append_printf(names, "%s ", pass->name);
    return true;
}

static void a_program_skips_the_passes_that_it_is_too_late_for(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) names = g_string_new(NULL);
    MirProgram *program = read_whole("(mir)" REBUILDS);
    assert_true(mir_run_passes(
        program, &(MirPipeline){.level = UINT32_MAX, .before_pass = note_pass, .context = names}));
    assert_null(strstr(names->str, "simplify"));
    assert_contains(names->str, "borrow");
    assert_int_equal(program->phase, MIR_COUNTED);
    assert_string_equal(fault_of(program), "");
}

/* The pipeline aborts at a pass that is given a phase that it does not declare. */
static void every_level_leads_from_every_phase_to_counted(G_GNUC_UNUSED void **state) {
    for (MirPhase phase = MIR_LOWERED; phase <= MIR_COUNTED; phase++) {
        for (uint32_t level = 0; level <= mir_pass_count; level++) {
            g_autofree char *text =
                g_strdup_printf("(mir %s) (fn main (params) (results) (return))", mir_phase_name(phase));
            MirProgram *program = read_whole(text);
            assert_int_equal(program->phase, phase);
            assert_true(mir_run_passes(program, &(MirPipeline){.level = level}));
            assert_int_equal(program->phase, MIR_COUNTED);
        }
    }
}

int test_phases(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_without_a_phase_is_in_the_first_that_allows_its_instructions),
        cmocka_unit_test(text_must_keep_what_its_phase_promises),
        cmocka_unit_test(a_program_skips_the_passes_that_it_is_too_late_for),
        cmocka_unit_test(every_level_leads_from_every_phase_to_counted),
    };
    return cmocka_run_group_tests_name("phases", tests, NULL, forget_texts);
}
