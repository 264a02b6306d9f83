/* A build with `-g` shows gdb its locals, and its panics' calls, and the passes know nothing of it. */
#include "tests/support.h"

#include "base/source_files.h"
#include "driver/compile.h"
#include "mir/print.h"

#include <string.h>

static const char locals[] = AIL_SOURCE_DIR "/tests/aot/locals.ail";

static int build_locals(void **state) {
    int failed = workspace_create(state);
    g_auto(Finished) built = expect_status(0, AIL("aot", "-g", "-O0", locals));
    return failed;
}

/* The commands are lines of a script. */
static Finished debug(const char *program, const char *commands) {
    write_file("commands", commands);
    g_autofree char *folder = g_path_get_dirname(AIL_BINARY);
    g_autofree char *trust = g_strconcat("add-auto-load-safe-path ", folder, NULL);
    return expect_status(
        0, ARGV("env", "LC_ALL=C.UTF-8", "gdb", "-nx", "-batch", "-iex", trust, "-x", "commands", program));
}

static void each_kind_of_value_is_shown_by_its_name(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = debug("./locals", "break locals.ail:32\nrun\ninfo locals\nprint total + 1\n"
                                             "set print elements 1\nprint words\n");
    assert_contains(run.out, "older = {0: \"0\", 1: \"1\", 39: \"39\", 7: \"x\"}\n"
                             "ages = {0: \"0\", 1: \"1\", 39: \"39\"}\n"
                             "total = 780\n"
                             "cell = Ref(Pair(fst = 0.25, snd = true))\n"
                             "point = Some(Point(x = 0, label = \"a\\n\\\"\\xff0\"))\n"
                             "tree = Node(Leaf, 0, Node(Leaf, 2, Leaf))\n"
                             "words = [\"0\", \"two\"]\n"
                             "text = \"a\\n\\\"\\xff0\"\n"
                             "letter = 233 U'é'\n"
                             "empty = true\n"
                             "ratio = 0.25\n"
                             "zero = 0\n"
                             "$1 = 781\n"
                             "$2 = [\"0\", ...]\n");
}

/* A Map of this size becomes a tree when it is updated while shared. */
static void both_versions_of_a_large_shared_map_are_shown(G_GNUC_UNUSED void **state) {
    write_main("shared.ail", "(var first (app map_new)) (for i (app range 0 300) (assign (at first i) 1))\n"
                             "(let second (app map_put (app map_remove (app map_put first 300 2) 1) 301 3))\n"
                             "(app print (str first second))");
    g_auto(Finished) built = expect_status(0, AIL("aot", "-g", "-O0", "shared.ail"));
    g_auto(Finished) run =
        debug("./shared", "break shared.ail:4\nrun\nset print elements 0\noutput first\noutput second\n");
    g_auto(Finished) shown = expect_status(0, ARGV("./shared"));
    assert_contains(run.out, g_strchomp(shown.out));
}

static void locals_follow_loops_calls_and_scopes(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run =
        debug("./locals", "break locals.ail:28 if i == 5\nbreak shout\nbreak locals.ail:38\n"
                          "break locals.ail:43\nrun\nprint total\ndelete 1\ncontinue\n"
                          "continue\ninfo locals\ncontinue\nprint zero\nprint right\n");
    assert_contains(run.out, "$1 = 10\n");
    assert_contains(run.out, "shout (word=\"0\")");
    assert_contains(run.out, "\nn = 5\nzero = 0\n");
    assert_contains(run.out, "$2 = 9\n$3 = Node(Leaf, 2, Leaf)\n");
}

/* The assignment to `flag` is dropped, as nothing reads it. */
static void what_is_gone_is_never_shown_with_an_old_value(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run =
        debug("./locals", "break locals.ail:43\nrun\nprint gone\nprint flag\nprint point\n");
    assert_contains(run.out, "$1 = <optimized out>\n$2 = <optimized out>\n"
                             "$3 = Some(Point(x = 0, label = <optimized out>))\n");
}

/* The same line has panicked before, inside a `catch`. */
static void only_an_uncaught_panic_stops_in_the_debugger(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = debug("./locals", "run\nbacktrace 2\ninfo locals\ncontinue\n");
    assert_true(g_regex_match_simple(
        "#0 .* pick \\(words=\\[\"0\", \"two\"\\], index=1\\) at .*locals.ail:8\n"
        "#1 .* main \\(\\) at .*locals.ail:45\n(\\(More.*\n)?next = 2\n(.*\n)*.*exited with code 0145",
        run.out, G_REGEX_RAW, 0));
}

static void a_panic_prints_the_chain_that_eval_prints(G_GNUC_UNUSED void **state) {
    write_file(
        "deep.ail",
        "(module deep\n"
        "(fn inverse (type (fn-type (params (con Int)) (ret (con Int)))) (params n) (body (app / 1 n)))\n"
        "(fn down (type (fn-type (params (con Int)) (ret (con Int)))) (params n)\n"
        "  (body (app - (app inverse n) (app down (app - n 1)))))\n"
        "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params) (body\n"
        "  (app print (catch (app down 2))) (if (app eq (do io/args) (list \"exit\")) (do io/exit 3))\n"
        "  (app print (app down 40)))))");
    g_auto(Finished) oracle = expect_status(101, AIL("eval", "deep.ail"));
    assert_contains(oracle.err, " more\n");
    static const char *const options[] = {"-O0", "--alloc=malloc", "-O2"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_auto(Finished) built = expect_status(0, AIL("aot", "-g", options[i], "deep.ail"));
        g_auto(Finished) native = expect_status(101, ARGV("./deep")),
                         exited = expect_status(3, ARGV("./deep", "exit"));
        assert_string_equal(native.out, oracle.out);
        assert_string_equal(native.err, oracle.err);
        assert_string_equal(exited.err, "");
    }
    g_auto(Finished) stopped = debug("./deep", "run\nbacktrace 2\n");
    assert_true(g_regex_match_simple("#0 .*inverse \\(\\) at deep.ail:2\n#1 .*down \\(\\) at deep.ail:4\n",
                                     stopped.out, 0, 0));
}

static char *counted_mir(const char *path, bool names_locals) {
    Arena *arena = arena_new();
    Compiled compiled =
        compile(arena, &(CompileOptions){{.path = path}, LEVEL_O0, .names_locals = names_locals});
    assert_non_null(compiled.mir);
    assert_null(compiled.fault);
    GString *text = g_string_new(NULL);
    mir_print(text, compiled.mir);
    arena_free(arena);
    return g_string_free(text, FALSE);
}

static void names_change_nothing_in_the_mir(G_GNUC_UNUSED void **state) {
    Arena *arena = arena_new();
    SourceFiles files =
        find_source_files(arena, (char *[]){(char *)locals, AIL_SOURCE_DIR "/examples", NULL});
    assert_true(files.count > 1);
    EACH (i, files) {
        g_autofree char *plain = counted_mir(files.items[i].path, false),
                        *named = counted_mir(files.items[i].path, true);
        if (strcmp(plain, named) != 0) fail_msg("names change the MIR of %s", files.items[i].path);
    }
    arena_free(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_value_is_shown_by_its_name),
        cmocka_unit_test(both_versions_of_a_large_shared_map_are_shown),
        cmocka_unit_test(locals_follow_loops_calls_and_scopes),
        cmocka_unit_test(what_is_gone_is_never_shown_with_an_old_value),
        cmocka_unit_test(only_an_uncaught_panic_stops_in_the_debugger),
        cmocka_unit_test(a_panic_prints_the_chain_that_eval_prints),
        cmocka_unit_test(names_change_nothing_in_the_mir),
    };
    return cmocka_run_group_tests(tests, build_locals, workspace_remove);
}
