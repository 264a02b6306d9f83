/* `ail doc` shows what is public, and the prelude's page in docs/ is its output. */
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_gives_its_signature_and_its_doc),
        cmocka_unit_test(an_unknown_name_is_refused_with_a_suggestion),
        cmocka_unit_test(a_module_shows_its_public_declarations_in_their_sections),
        cmocka_unit_test(the_prelude_page_is_up_to_date),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
