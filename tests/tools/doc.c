/* `ail doc` shows what is public, and the pages of the prelude and the library in docs/ are its output. */
#include "base/error_codes.h"
#include "frontend/syntax/tree.h"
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
    expect_message(1, "did you mean `print`?", AIL("doc", "println"));
    expect_message(1, "neither", AIL("doc", "(\xFF"));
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
    expect_message(0, "# std/json", AIL("doc", "json"));
    expect_message(0, "(data Json", AIL("doc", "json.Null"));
}

static void any_other_word_is_searched_for_in_names_and_then_in_docs(G_GNUC_UNUSED void **state) {
    write_file("sort/in_the_way", "");
    g_auto(Finished) run = expect_status(0, AIL("doc", "sort"));
    assert_true(g_str_has_prefix(run.out, "## In names\n\nlist_sort "));
    assert_contains(strstr(run.out, "## In docs"), "\nio/list_dir ");
    assert_null(strstr(run.out, "merge_sort")); /* it is private */
    write_file("split", "(module script)");
    expect_message(0, "# script", AIL("doc", "split"));
    expect_message(0, "\ntime.is_leap_year ", AIL("doc", "LEAP"));
}

static void modules_are_found_and_searched_in_import_folders(G_GNUC_UNUSED void **state) {
    write_file("lib/shapes/round.ail",
               "(module round (const tau (doc \"A whole turn. Twice pi.\") (type (con Float)) (body 6.28)))");
    expect_message(0, "# round\n\n(const tau", AIL("doc", "-I", "lib", "shapes/round"));
    expect_message(0, "Twice pi.", AIL("doc", "-I", "lib/shapes", "round.tau"));
    expect_message(0, "round.tau                A whole turn.\n", AIL("doc", "-I", "lib", "twice"));
}

static void every_form_and_every_code_is_explained(G_GNUC_UNUSED void **state) {
    expect_message(0, "(for-yield PATTERN SOURCE BLOCK)\n    Go through", AIL("doc", "for-yield"));
    expect_message(0, "(data Name ", AIL("doc", "data"));
    for (int kind = LAST_ATOM_KIND + 1; kind < TERM_KIND_COUNT; kind++)
        expect_message(0, ")\n    ", AIL("doc", term_head_word(kind)));
    for (ErrorCode code = 0; code < ERROR_CODE_COUNT; code++) {
        g_autofree char *entry = g_strdup_printf("the code %s\n    ", error_code_name(code));
        expect_message(0, entry, AIL("doc", error_code_name(code)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_gives_its_signature_and_its_doc),
        cmocka_unit_test(an_unknown_name_is_refused_with_a_suggestion),
        cmocka_unit_test(a_module_shows_its_public_declarations_in_their_sections),
        cmocka_unit_test(the_prelude_page_is_up_to_date),
        cmocka_unit_test(the_library_page_is_up_to_date_and_describes_every_name),
        cmocka_unit_test(a_module_or_a_name_of_the_library_is_found),
        cmocka_unit_test(any_other_word_is_searched_for_in_names_and_then_in_docs),
        cmocka_unit_test(modules_are_found_and_searched_in_import_folders),
        cmocka_unit_test(every_form_and_every_code_is_explained),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
