/* The MIR of a few small programs is what we last saw and approved. After a change that is meant,
 * `AIL_UPDATE_SNAPSHOTS=1 ctest --test-dir build -R verifier` writes the new ones, for review as a diff. */
#include "driver/compile.h"
#include "tests/verifier/texts.h"

#include <string.h>

static void check_snapshot(const char *name, uint32_t level) {
    Arena *arena = arena_new();
    const char *stem = arena_printf(arena, AIL_SOURCE_DIR "/tests/verifier/snapshots/%s", name);
    g_autofree char *source = read_file(arena_printf(arena, "%s.ail", stem));
    CheckOptions input = {
        .path = arena_printf(arena, "%s.ail", name), .text = source, .length = strlen(source)};
    Compiled compiled = compile(arena, &(CompileOptions){.source = input, .level = level});
    assert_int_equal(compiled.status, COMPILE_DONE);

    const char *snapshot = arena_printf(arena, "%s.O%d.mir", stem, level == LEVEL_O0 ? 0 : 2);
    if (g_getenv("AIL_UPDATE_SNAPSHOTS")) write_file(snapshot, printed(compiled.mir));
    assert_file_holds(snapshot, printed(compiled.mir));
    arena_free(arena);
}

static void a_str_loop_carries_heap_copies_of_its_literals(G_GNUC_UNUSED void **state) {
    check_snapshot("str_loop", LEVEL_O0);
}

static void a_reader_borrows_and_a_rebuilder_reuses(G_GNUC_UNUSED void **state) {
    check_snapshot("tree", LEVEL_O0);
    check_snapshot("tree", LEVEL_O2);
}

static void a_panic_releases_what_is_live_on_its_way_to_a_catch(G_GNUC_UNUSED void **state) {
    check_snapshot("unwind", LEVEL_O0);
}

static void an_iterator_chain_becomes_one_loop(G_GNUC_UNUSED void **state) {
    check_snapshot("chain", LEVEL_O2);
}

int test_snapshots(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_str_loop_carries_heap_copies_of_its_literals),
        cmocka_unit_test(a_reader_borrows_and_a_rebuilder_reuses),
        cmocka_unit_test(a_panic_releases_what_is_live_on_its_way_to_a_catch),
        cmocka_unit_test(an_iterator_chain_becomes_one_loop),
    };
    return cmocka_run_group_tests_name("snapshots", tests, NULL, forget_texts);
}
