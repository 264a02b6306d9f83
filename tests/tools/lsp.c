/* `ail lsp` works with a real editor, and answers a client that breaks the protocol without crashing. */
#include "tests/support.h"

#include "frontend/check/program.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define INITIALIZE "{\"id\":1,\"method\":\"initialize\"}"
#define SHUTDOWN "{\"id\":9,\"method\":\"shutdown\"}"
#define EXIT "{\"method\":\"exit\"}"
#define ABOUT(id, method, rest)                                                                              \
    "{" id "\"method\":\"textDocument/" method                                                               \
    "\",\"params\":{\"textDocument\":{\"uri\":\"untitled:1\"" rest "}}"

#define OPEN(text) ABOUT("", "didOpen", ",\"text\":\"" text "\"}")
#define CHANGE(change) ABOUT("", "didChange", "},\"contentChanges\":[{" change "}]")
#define CHANGE_TO(text) CHANGE("\"text\":\"" text "\"")
#define ASK(id, method) ABOUT("\"id\":" #id ",", method, "}")

static void write_messages(const char *const *messages) {
    g_autoptr(GString) input = g_string_new(NULL);
    for (; *messages; messages++)
        g_string_append_printf(input, "Content-Length: %zu\r\n\r\n%s", strlen(*messages), *messages);
    write_file("messages", input->str);
}

static Finished converse(const char *const *messages) {
    write_messages(messages);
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
    assert_contains(run.out, "{\"id\":4,\"result\":null");
    assert_contains(run.out, "\"diagnostics\":[]");
    assert_int_equal(run.status, 0);
}

/* The first text is badly laid out, so formatting it would give an edit. */
static void expect_no_edit_after(const char *change, const char *diagnostic) {
    g_auto(Finished) run = converse(ARGV(
        INITIALIZE, OPEN("(module  m)"), change, ASK(2, "formatting"), ASK(3, "codeAction"),
        ASK(4, "completion"), CHANGE_TO("(module  n) ; \\ud83d\\ude00 \\\\ud800"), ASK(5, "formatting")));
    assert_contains(run.out, diagnostic);
    assert_contains(run.out, "{\"id\":2,\"result\":null");
    assert_contains(run.out, "{\"id\":3,\"result\":null");
    assert_contains(run.out, "{\"id\":4,\"result\":null");
    assert_contains(run.out, "\"newText\":\"(module n) ; \U0001F600 \\\\ud800\\n\"");
}

static void no_edit_is_offered_for_text_that_was_not_seen_or_is_not_unicode(G_GNUC_UNUSED void **state) {
    expect_no_edit_after(CHANGE_TO("(module  m) ; \xE9"), "byte 0xE9 is not valid UTF-8");
    expect_no_edit_after(CHANGE_TO("(module  m) ; \\ud83d"), "byte 0xED is not valid UTF-8");
    expect_no_edit_after(CHANGE_TO("(module  m) ; \\ude00\\ud83d\\ude00"), "byte 0xED is not valid UTF-8");
    expect_no_edit_after(CHANGE_TO("a raw\ttab is no JSON"), "\"code\":-32700");
    expect_no_edit_after(CHANGE("\"range\":{},\"text\":\"(module  part)\""), "\"diagnostics\":[]");
    expect_no_edit_after(CHANGE(""), "\"diagnostics\":[]");
}

static char *uri_of(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_filename_to_uri(whole, NULL, NULL);
}

static char *opening(const char *path, const char *text) {
    g_autofree char *uri = uri_of(path);
    return g_strdup_printf("{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":"
                           "{\"uri\":\"%s\",\"text\":\"%s\"}}}",
                           uri, text);
}

static void unsaved_text_is_seen_through_a_linked_folder(G_GNUC_UNUSED void **state) {
    assert_int_equal(mkdir("real", S_IRWXU), 0);
    assert_int_equal(symlink("real", "linked"), 0);
    write_file("real/saved.ail", "(module saved)");
    g_autofree char *saved = opening("real/saved.ail", "(module saved (alias A (con Int)))");
    g_autofree char *unsaved = opening("real/unsaved.ail", "(module unsaved)");
    write_messages(ARGV(INITIALIZE, saved, unsaved,
                        OPEN("(module m (import saved) (import unsaved) (alias B (con\\nsaved.A)))"),
                        ABOUT("\"id\":2,", "definition", "},\"position\":{\"line\":1,\"character\":1}")));
    g_auto(Finished) run = process_run(AIL("lsp", "-I", "linked"), "messages");
    assert_null(strstr(run.out, "\"severity\":1"));
    assert_contains(strstr(run.out, "{\"id\":2"), "/real/saved.ail\",\"range\"");
}

static void a_file_named_like_the_prelude_is_checked_as_any_other(G_GNUC_UNUSED void **state) {
    g_autofree char *open = opening("std/prelude/list.ail", "(module prelude (alias A (con Nothing)))");
    g_auto(Finished) run = converse(ARGV(INITIALIZE, open));
    assert_contains(run.out, "unknown type `Nothing`");
}

static void a_client_that_can_watch_files_is_asked_to(G_GNUC_UNUSED void **state) {
    const char *initialized = "{\"method\":\"initialized\"}";
    g_auto(Finished) plain = converse(ARGV(INITIALIZE, initialized));
    assert_null(strstr(plain.out, "registerCapability"));
    assert_int_equal(mkdir("library", S_IRWXU), 0);
    write_messages(
        ARGV("{\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":{\"workspace\":"
             "{\"didChangeWatchedFiles\":{\"dynamicRegistration\":true,\"relativePatternSupport\":true}}}}}",
             initialized, "{\"id\":\"watch\",\"result\":null}"));
    g_auto(Finished) run = process_run(AIL("lsp", "-I", "library"), "messages");
    assert_contains(run.out, "\"watchers\":[{\"globPattern\":\"**/*.ail\"}");
    assert_contains(run.out, "/library\",\"pattern\":\"**/*.ail\"");
    assert_null(strstr(run.out, "\"error\""));
}

static void completion_offers_no_private_name_of_the_prelude(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = converse(ARGV(INITIALIZE, OPEN("(module m)"), ASK(2, "completion")));
    assert_contains(run.out, "\"label\":\"list_get\"");
    Arena *arena = arena_new();
    Program *program =
        program_check(arena, &(CheckOptions){"m.ail", "", .length = 0}, diagnostics_new(arena));
    program_check_prelude(program);
    EACH (i, program->prelude->decls) {
        const Decl *decl = program->prelude->decls.items[i];
        if (decl->is_private)
            assert_null(strstr(run.out, arena_printf(arena, "\"label\":\"%s\"", decl->ident.name)));
    }
    arena_free(arena);
}

#define ASK_AT(id, method, line, column)                                                                     \
    ABOUT("\"id\":" #id ",", method, "},\"position\":{\"line\":" #line ",\"character\":" #column "}")

static void the_variable_and_the_fields_of_a_place_are_known(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run =
        converse(ARGV(INITIALIZE,
                      OPEN("(module m (test \\\"t\\\" (var\\npairs (list (app Pair 1 'a')))\\n(update (get "
                           "(at\\npairs 0)\\nfst) + 1)))"),
                      ASK_AT(2, "hover", 3, 1), ASK_AT(3, "definition", 3, 1), ASK_AT(4, "hover", 4, 1),
                      ASK_AT(5, "completion", 2, 3), ASK_AT(6, "completion", 3, 4)));
    assert_contains(run.out, "pairs : (con List (con Pair (con Int) (con Char)))");
    assert_contains(run.out, "\"untitled:1\",\"range\":{\"start\":{\"line\":1,\"character\":0}");
    assert_contains(run.out, "fst : (con Int)");
    assert_contains(run.out, "{\"id\":5,\"result\":[{\"label\":\"update\"");
    assert_contains(run.out, "{\"id\":6,\"result\":[{\"label\":\"pairs\"");
}

static void an_extern_shows_its_type_and_leads_to_its_handle(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run =
        converse(ARGV(INITIALIZE,
                      OPEN("(module m (handle\\nDb (from \\\"absent\\\" \\\"close\\\")) (extern\\nsize (from "
                           "\\\"absent\\\" \\\"size\\\") (params\\nDb) (ret f32) (effects IO)))"),
                      ASK_AT(2, "hover", 2, 1), ASK_AT(3, "definition", 3, 1)));
    assert_contains(run.out, "\"diagnostics\":[]");
    assert_contains(run.out, "size : (fn-type (params (con Db)) (ret (con Float)) (effects IO))");
    assert_contains(run.out, "\"untitled:1\",\"range\":{\"start\":{\"line\":1,\"character\":0}");
}

static void the_names_of_patterns_and_of_the_library_are_known(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = converse(ARGV(
        INITIALIZE,
        OPEN("(module m (import std/path) (test \\\"t\\\" (let (as\\nwhole (or (Ok n) (Err\\nn))) (app Ok 1))"
             " (let _\\npath.join)))"),
        ASK_AT(2, "hover", 1, 1), ASK_AT(3, "hover", 2, 0), ASK_AT(4, "hover", 3, 6)));
    assert_contains(run.out, "whole : (con Result (con Int) (con Int))");
    assert_contains(run.out, "n : (con Int)");
    assert_contains(run.out, "The second path");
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
        cmocka_unit_test(no_edit_is_offered_for_text_that_was_not_seen_or_is_not_unicode),
        cmocka_unit_test(unsaved_text_is_seen_through_a_linked_folder),
        cmocka_unit_test(a_file_named_like_the_prelude_is_checked_as_any_other),
        cmocka_unit_test(a_client_that_can_watch_files_is_asked_to),
        cmocka_unit_test(completion_offers_no_private_name_of_the_prelude),
        cmocka_unit_test(the_variable_and_the_fields_of_a_place_are_known),
        cmocka_unit_test(an_extern_shows_its_type_and_leads_to_its_handle),
        cmocka_unit_test(the_names_of_patterns_and_of_the_library_are_known),
        cmocka_unit_test(ending_without_shutdown_is_a_failure),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
