/* `ail lsp` works with a real editor, and answers a client that breaks the protocol without crashing. */
#include "tests/support.h"

#include <string.h>

#define INITIALIZE "{\"id\":1,\"method\":\"initialize\"}"
#define SHUTDOWN "{\"id\":9,\"method\":\"shutdown\"}"
#define EXIT "{\"method\":\"exit\"}"
#define ABOUT(id, method, rest)                                                                              \
    "{" id "\"method\":\"textDocument/" method                                                               \
    "\",\"params\":{\"textDocument\":{\"uri\":\"untitled:1\"" rest "}}"

static Finished converse(const char *const *messages) {
    g_autoptr(GString) input = g_string_new(NULL);
    for (; *messages; messages++)
        g_string_append_printf(input, "Content-Length: %zu\r\n\r\n%s", strlen(*messages), *messages);
    write_file("messages", input->str);
    return process_run(AIL("lsp"), "messages");
}

static void neovim_gets_every_feature_with_the_documented_set_up(G_GNUC_UNUSED void **state) {
    g_autofree char *folder = g_path_get_dirname(AIL_BINARY), *here = g_get_current_dir();
    g_autofree char *path = g_strconcat("PATH=", folder, ":", g_getenv("PATH"), NULL),
                    *home = g_strconcat("HOME=", here, NULL);
    expect_message(0, "passed",
                   ARGV("env", "-C", AIL_SOURCE_DIR, path, home, "nvim", "--headless", "-u", "NONE", "-i",
                        "NONE", "-n", "-c", "luafile tests/tools/neovim.lua"));
}

static void bad_requests_get_the_protocols_errors(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = converse(
        ARGV(SHUTDOWN, INITIALIZE, "{nonsense", "[]", "{\"id\":\"x\",\"method\":\"other\"}", SHUTDOWN, EXIT));
    assert_contains(run.out, "{\"id\":9,\"error\":{\"code\":-32002");
    assert_contains(run.out, "{\"id\":null,\"error\":{\"code\":-32700");
    assert_contains(run.out, "{\"id\":null,\"error\":{\"code\":-32600");
    assert_contains(run.out, "{\"id\":\"x\",\"error\":{\"code\":-32601");
    assert_int_equal(run.status, 0);
}

static void odd_documents_and_positions_get_empty_answers(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run =
        converse(ARGV(INITIALIZE, ABOUT("\"id\":2,", "hover", "}"), ABOUT("", "didChange", "}"),
                      ABOUT("", "didOpen", ",\"text\":\"(a\\u0000\"}"),
                      ABOUT("\"id\":3,", "definition", "},\"position\":{\"line\":99,\"character\":-1}"),
                      ABOUT("\"id\":4,", "formatting", "}"), ABOUT("", "didClose", "}"), SHUTDOWN, EXIT));
    assert_contains(run.out, "{\"id\":2,\"result\":null");
    assert_contains(run.out, "\"code\":\"encoding\"");
    assert_contains(run.out, "{\"id\":3,\"result\":null");
    assert_contains(run.out, "{\"id\":4,\"result\":[]");
    assert_contains(run.out, "\"diagnostics\":[]");
    assert_int_equal(run.status, 0);
}

static void ending_without_shutdown_is_a_failure(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = converse(ARGV(INITIALIZE, EXIT));
    assert_int_equal(run.status, 1);
    write_file("messages", "Content-Length: 99999999999999\r\n\r\n{}");
    g_auto(Finished) broken = process_run(AIL("lsp"), "messages");
    assert_int_equal(broken.status, 1);
    assert_contains(broken.err, "framing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neovim_gets_every_feature_with_the_documented_set_up),
        cmocka_unit_test(bad_requests_get_the_protocols_errors),
        cmocka_unit_test(odd_documents_and_positions_get_empty_answers),
        cmocka_unit_test(ending_without_shutdown_is_a_failure),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
