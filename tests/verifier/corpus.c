/* Every program of the corpus is sound after every pass, and its MIR survives printing and reading. */
#include "cli/files.h"
#include "driver/compile.h"
#include "mir/pipeline.h"
#include "tests/verifier/texts.h"

#include <string.h>

enum { FEWEST_PROGRAMS = 120 };

static void assert_verifies(const MirProgram *program, const char *path, const char *stage) {
    const char *fault = fault_of(program);
    if (*fault) fail_msg("%s, after %s:\n%s", path, stage, fault);
}

static void assert_round_trips(const MirProgram *program, const char *path, const char *stage) {
    const char *text = printed(program);
    const MirProgram *again = read_whole(text);
    assert_verifies(again, path, stage);
    if (strcmp(printed(again), text) != 0) fail_msg("%s, after %s, reads back differently", path, stage);
}

/* Reading is the slow part, so each program is read back at the ends and at one stage between. */
static void check_passes(MirProgram *program, const char *path, uint32_t read_back_after) {
    assert_round_trips(program, path, STAGE_LOWER);
    for (uint32_t i = 0; i < mir_pass_count; i++) {
        mir_run_pass(program, &mir_passes[i]);
        assert_verifies(program, path, mir_passes[i].name);
        if (i == read_back_after || i + 1 == mir_pass_count)
            assert_round_trips(program, path, mir_passes[i].name);
    }
}

static void each_stage_is_sound_and_round_trips(G_GNUC_UNUSED void **state) {
    Arena *names = arena_new();
    SourceFiles files =
        find_source_files(names, (char *[]){AIL_SOURCE_DIR "/tests/conformance", AIL_SOURCE_DIR "/examples",
                                            AIL_SOURCE_DIR "/bench/workloads", NULL});
    uint32_t programs = 0;
    EACH (i, files) {
        const char *path = files.items[i].path;
        Arena *arena = arena_new();
        Compiled compiled = compile(arena, &(CompileOptions){.source.path = path, .last_stage = STAGE_LOWER});
        if (compiled.fault) fail_msg("%s", compiled.fault);
        if (compiled.status == COMPILE_DONE) check_passes(compiled.mir, path, programs++ % mir_pass_count);
        arena_free(arena);
        forget_texts(NULL);
    }
    arena_free(names);
    assert_true(programs >= FEWEST_PROGRAMS);
}

int test_corpus(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stage_is_sound_and_round_trips),
    };
    return cmocka_run_group_tests_name("corpus", tests, NULL, forget_texts);
}
