/* Every command that takes a program copes with odd files and odd names. */
#include "tests/support.h"

#include <sys/stat.h>

static void expect_refused_by_all(const char *path, const char *cause) {
    static const char *const commands[] = {"eval", "aot", "diff", "test", "check", "mir"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        expect_message(1, cause, AIL(commands[i], path));
        expect_message(1, path, AIL(commands[i], path));
    }
}

static void an_unusable_file_gets_a_message_that_names_the_cause(void **state) {
    (void)state;
    expect_refused_by_all("missing.ail", "No such file");
    write_file("blank.ail", "");
    expect_refused_by_all("blank.ail", "empty");
    assert_true(g_file_set_contents("elf.ail", "\177ELF\2\1\1\0\0\0", 10, NULL));
    expect_refused_by_all("elf.ail", "binary");
    assert_true(g_file_set_contents("wide.ail", "\xff\xfe(\0m\0", 6, NULL));
    expect_refused_by_all("wide.ail", "UTF-16");
}

static void a_folder_is_no_program(void **state) {
    (void)state;
    mkdir("hollow", S_IRWXU);
    expect_message(1, "folder", AIL("eval", "hollow"));
    expect_message(1, "folder", AIL("aot", "hollow"));
    expect_message(1, "no program ran", AIL("diff", "hollow"));
}

static void a_module_without_main_has_nothing_to_run(void **state) {
    (void)state;
    write_file("library.ail", "(module library)");
    expect_message(1, "no `main`", AIL("eval", "library.ail"));
    expect_message(1, "no `main`", AIL("aot", "library.ail"));
    expect_message(1, "FAIL library.ail: the module has no `main`", AIL("diff", "library.ail"));
    g_auto(Finished) checked = expect_status(0, AIL("check", "library.ail"));
}

static void odd_file_names_work(void **state) {
    (void)state;
    static const char *const names[] = {"two words", "it's \"$(x)\" `y`;", "caf\xc3\xa9", "-dash",
                                        "latin\xe9"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *source = g_strconcat(names[i], ".ail", NULL);
        g_autofree char *executable = g_strconcat("./", names[i], NULL);
        write_main(source, "(app panic \"here\")");
        expect_message(101, source, AIL("eval", source));
        expect_message(101, source, AIL("eval", "--", source));
        expect_message(0, "\"ok\": true", AIL("diff", "--json", source));
        g_auto(Finished) built = expect_status(0, AIL("aot", "-g", source));
        expect_message(101, source, ARGV(executable));
    }
}

static void a_file_saved_on_windows_runs_with_its_arguments(void **state) {
    (void)state;
    write_file(
        "windows.ail",
        "\xef\xbb\xbf(module m\r\n\t(fn main (type (fn-type (params) (ret (con Unit)) (effects IO)))\r\n"
        "\t\t(params) (body (app print (do io/args)))))");
    write_file("windows.args", "\xef\xbb\xbfone\r\n\r\ntwo words");
    write_file("windows.stdout", "[\"one\", \"\", \"two words\"]\n");
    expect_message(0, "ok ", AIL("diff", "windows.ail"));
}

static void a_program_can_come_through_a_pipe(void **state) {
    (void)state;
    write_main("piped.ail", "(app print 42)");
    expect_message(0, "42\n", ARGV("sh", "-c", "cat piped.ail | \"$0\" eval /dev/stdin", AIL_BINARY));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unusable_file_gets_a_message_that_names_the_cause),
        cmocka_unit_test(a_folder_is_no_program),
        cmocka_unit_test(a_module_without_main_has_nothing_to_run),
        cmocka_unit_test(odd_file_names_work),
        cmocka_unit_test(a_file_saved_on_windows_runs_with_its_arguments),
        cmocka_unit_test(a_program_can_come_through_a_pipe),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
