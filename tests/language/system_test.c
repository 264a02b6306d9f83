/* The operations on the operating system hold up on awkward files and children, in both engines. */
#include "tests/support.h"

#include <sys/stat.h>
#include <unistd.h>

/* Runs the shell command, in which "$@" runs the program, for each engine in a new folder. */
static void expect_output(const char *body, const char *command, const char *expected) {
    write_main("prog.ail", body);
    g_auto(Finished) built = expect_status(0, AIL("aot", "prog.ail"));
    const char *const engines[][3] = {{AIL_BINARY, "eval", "../prog.ail"}, {"../prog"}};
    for (size_t i = 0; i < G_N_ELEMENTS(engines); i++) {
        g_auto(Finished) run =
            expect_status(0, ARGV("env", "-C", g_mkdtemp((char[]){"runXXXXXX"}), "sh", "-c", command, "sh",
                                  engines[i][0], engines[i][1], engines[i][2]));
        assert_string_equal(run.out, expected);
    }
}

#define OPEN(path, mode)                                                                                     \
    "(match (do io/open " path " " mode ") (case (Ok file) file) (case (Err why) (app panic why)))"

static void names_are_bytes_and_links_are_not_followed(void **state) {
    (void)state;
    expect_output("(match (do io/list_dir \".\") (case (Err why) (app print why)) (case (Ok names)"
                  " (for name names (match (do io/stat name) (case (Err why) (app print why)) (case (Ok info)"
                  "  (app print (str (app str_byte name 0) \" \" (get info kind))))))))"
                  "(app print (do io/make_dir \"link/below\"))"
                  "(app print (do io/env \"A=B\"))",
                  "touch \"$(printf '\\377\\n')\" && ln -s nowhere link && mkfifo pipe && A=B=C \"$@\"",
                  "108 Symlink\n112 OtherFile\n255 RegularFile\nErr(\"link/below: File exists\")\nNone\n");
}

static void a_huge_folder_is_listed_in_order(void **state) {
    (void)state;
    expect_output("(match (do io/list_dir \".\") (case (Err why) (app print why)) (case (Ok names)"
                  " (app print (str (app list_len names) \" \" (app list_slice names 0 3) \" \" (app "
                  "list_last names)))))",
                  "seq 20000 | xargs touch && \"$@\"", "20000 [\"1\", \"10\", \"100\"] 9999\n");
}

static void short_reads_are_joined_and_a_lost_reader_is_an_error(void **state) {
    (void)state;
    expect_output(
        "(let source " OPEN(
            "\"in\"",
            "ReadOnly") ")"
                        "(app print (do io/read source 5))"
                        "(app print (do io/read source 9223372036854775807))"
                        "(app print (do io/read_bytes 4))"
                        "(let sink " OPEN(
                            "\"out\"",
                            "Append") ")"
                                      "(app print (do io/write sink (app str_repeat \"x\" 1000000)))",
        "mkfifo in out; drip() { printf ab; sleep 0.1; printf cd; sleep 0.1; printf ef; };"
        "drip > in & head -c 1 out > first & drip | \"$@\"",
        "Ok(\"abcde\")\nOk(\"f\")\nabcd\nErr(\"out: Broken pipe\")\n");
}

static void a_file_is_closed_when_it_is_released(void **state) {
    (void)state;
    expect_output(
        "(for i (app range 0 1000)"
        " (let _ (catch (let log " OPEN(
            "\"log\"",
            "Append") ")"
                      "  (app assert (app is_ok (do io/write log \"x\")))"
                      "  (app assert (app eq (app % i 2) 0))"
                      "  (do io/write log \"y\"))))"
                      "(app print (match (do io/stat \"log\") (case (Ok info) (get info size)) (case _ -1)))",
        "ulimit -n 20 && \"$@\"", "1500\n");
}

static void opening_the_own_stdout_never_empties_it(void **state) {
    (void)state;
    expect_output("(app print \"first\") (let own " OPEN(
                      "\"log\"", "Overwrite") ")"
                                              "(app print (do io/write own \"second\\n\"))",
                  "echo before > log && \"$@\" >> log && cat log", "before\nfirst\nsecond\nOk(unit)\n");
}

static void a_child_may_fill_its_pipes_or_ignore_its_input(void **state) {
    (void)state;
    expect_output("(let input (app str_repeat \"x\" 3000000))"
                  "(for script (list \"head -c 2000000 >&2; cat\" \"exit 4\")"
                  " (match (do io/run (list \"sh\" \"-c\" script) input) (case (Err why) (app print why)) "
                  "(case (Ok done)"
                  "  (app print (list (get done status) (app str_len (get done stdout)) (app str_len (get "
                  "done stderr)))))))"
                  "(app print (do io/run (list) \"\"))"
                  "(app print (do io/run (list \"echo\" \"a\\0b\") \"\"))",
                  "trap '' CHLD; \"$@\"",
                  "[0, 1000000, 2000000]\n[4, 0, 0]\nErr(\"[]: no program to run\")\nErr(\"echo: Invalid "
                  "argument\")\n");
}

static void a_large_file_is_read_in_constant_memory(void **state) {
    (void)state;
    write_file("large", "");
    assert_int_equal(truncate("large", 1 << 30), 0);
    write_main(
        "reads.ail",
        "(let file " OPEN("\"large\"",
                          "ReadOnly") ")"
                                      "(app print (loop (total (con Int) 0) (match (do io/read file 65536)"
                                      " (case (Ok \"\") total) (case (Err why) (app panic why))"
                                      " (case (Ok piece) (recur (app + total (app str_len piece)))))))");
    g_auto(Finished) run = expect_status(0, AIL("eval", "--stats", "reads.ail"));
    assert_string_equal(run.out, "1073741824\n");
    assert_in_range(number_after(run.err, "peak_bytes=", -1), 65536, 3 * 65536);
}

static void a_file_has_no_class(void **state) {
    (void)state;
    write_main("shows.ail", "(app print (do io/open \"x\" ReadOnly))");
    expect_message(1, "`File`", AIL("check", "shows.ail"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_bytes_and_links_are_not_followed),
        cmocka_unit_test(a_huge_folder_is_listed_in_order),
        cmocka_unit_test(short_reads_are_joined_and_a_lost_reader_is_an_error),
        cmocka_unit_test(a_file_is_closed_when_it_is_released),
        cmocka_unit_test(opening_the_own_stdout_never_empties_it),
        cmocka_unit_test(a_child_may_fill_its_pipes_or_ignore_its_input),
        cmocka_unit_test(a_large_file_is_read_in_constant_memory),
        cmocka_unit_test(a_file_has_no_class),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
