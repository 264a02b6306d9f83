/* `ail doc` shows what is public, and the pages of the prelude and the library in docs/ are its output. */
#include "tests/support.h"

#include <string.h>

static void a_name_gives_its_signature_and_its_doc(G_GNUC_UNUSED void **state) {
    expect_message(0, "(params (con List a) a) (ret (con List a))", AIL("doc", "list_push"));
    expect_message(0, "\n    The quotient", AIL("doc", "/"));
    expect_message(0, "(data Option", AIL("doc", "Some"));
    expect_message(0, "(con Map k v)", AIL("doc", "Map"));
    expect_message(0, "(effects IO)", AIL("doc", "io/args"));
}

static void an_unknown_name_is_refused_with_a_suggestion(G_GNUC_UNUSED void **state) {
    expect_message(1, "did you mean `list_push`?", AIL("doc", "list_psuh"));
    expect_message(1, "No such file", AIL("doc", "absent.ail"));
}

static void a_module_shows_its_public_declarations_in_their_sections(G_GNUC_UNUSED void **state) {
    write_file("m.ail", "(module m\n"
                        "  ; ---- Sizes ----\n"
                        "  (const hidden (private) (type (con Int)) (body 1))\n"
                        "  (const size (doc \"Two\nlines.\") (type (con Int)) (body hidden))\n"
                        "  (test \"t\" unit))");
    g_auto(Finished) run = expect_status(0, AIL("doc", "m.ail"));
    assert_string_equal(run.out, "# m\n\n## Sizes\n\n(const size (type (con Int)))\n    Two\n    lines.\n");
}

static void the_prelude_page_is_up_to_date(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = expect_status(0, AIL("doc", "--markdown"));
    g_autofree char *page = read_file(AIL_SOURCE_DIR "/docs/prelude.md");
    if (strcmp(run.out, page) != 0) fail_msg("run: ail doc --markdown > docs/prelude.md");
}

static void the_library_page_is_up_to_date_and_describes_every_name(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = expect_status(0, AIL("doc", "--markdown", "std"));
    g_autofree char *page = read_file(AIL_SOURCE_DIR "/docs/library.md");
    if (strcmp(run.out, page) != 0) fail_msg("run: ail doc --markdown std > docs/library.md");
    assert_null(strstr(page, "```\n\n#"));
    assert_false(g_str_has_suffix(page, "```\n"));
}

static void a_module_or_a_name_of_the_library_is_found(G_GNUC_UNUSED void **state) {
    expect_message(0, "# std/heap\n\nA priority queue", AIL("doc", "std/heap"));
    expect_message(0, "(fn render_pretty", AIL("doc", "json.render_pretty"));
    expect_message(1, "neither", AIL("doc", "json.read_value"));
    expect_message(1, "did you mean `std/json`?", AIL("doc", "json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_gives_its_signature_and_its_doc),
        cmocka_unit_test(an_unknown_name_is_refused_with_a_suggestion),
        cmocka_unit_test(a_module_shows_its_public_declarations_in_their_sections),
        cmocka_unit_test(the_prelude_page_is_up_to_date),
        cmocka_unit_test(the_library_page_is_up_to_date_and_describes_every_name),
        cmocka_unit_test(a_module_or_a_name_of_the_library_is_found),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
