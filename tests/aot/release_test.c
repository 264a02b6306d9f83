/* What `ail diff` relies on: the builds that it checks have the code that `ail aot` ships. */
#include "driver/compile.h"
#include "driver/native.h"
#include "tests/support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM(name) (AIL_SOURCE_DIR "/tests/aot/" name ".ail")

RtOptions rt_options; /* of the runtime that the optimiser folds constants with */

static const AotOptions shipped = {.llvm_level = 2};
static const AotOptions checked = {.llvm_level = 2,
                                   .runtime = {.stats_fd = STDERR_FILENO, .overlay_fd = 9, .refusal_fd = 8}};

/* A leaking program is one that the verifier would refuse. */
static const MirProgram *load(Arena *arena, const char *path) {
    CompileOptions options = {.source = {.path = path}, .level = LEVEL_O2, .verification = VERIFY_NEVER};
    Compiled compiled = compile(arena, &options);
    assert_int_equal(compiled.status, COMPILE_DONE);
    return compiled.mir;
}

static void build(const char *source, const AotOptions *options, const char *output) {
    Arena *arena = arena_new();
    assert_true(native_build(load(arena, source), options, output, NULL));
    arena_free(arena);
}

static Finished machine_code(const AotOptions *options) {
    build(PROGRAM("every_block"), options, "program");
    return expect_status(0, ARGV("readelf", "--hex-dump=.text", "program"));
}

static void an_overlay_and_a_census_change_no_machine_code(void **state) {
    (void)state;
    g_auto(Finished) plain = machine_code(&shipped);
    g_auto(Finished) observed = machine_code(&checked);
    assert_in_range(plain.out_length, 10000, SIZE_MAX);
    assert_true(g_str_equal(plain.out, observed.out));
}

static void a_correct_program_ends_with_no_block_in_use(void **state) {
    (void)state;
    build(PROGRAM("every_block"), &checked, "program");
    g_auto(Finished) run = expect_status(0, ARGV("./program"));
    assert_string_equal(run.err, "live=0\n");
}

static void a_leak_is_counted(void **state) {
    (void)state;
    write_leaking_mir("leak.mir");
    build("leak.mir", &checked, "program");
    g_auto(Finished) run = expect_status(0, ARGV("./program"));
    assert_in_range(number_after(run.err, "live=", 0), 1, 100);
}

static void an_end_without_unwinding_has_no_count(void **state) {
    (void)state;
    write_main("panic.ail", "(app panic \"stop\")");
    build("panic.ail", &checked, "program");
    expect_message(101, "\nlive=unknown\n", ARGV("./program"));
    write_main("exit.ail", "(do io/exit 3)");
    build("exit.ail", &checked, "program");
    expect_message(3, "live=unknown\n", ARGV("./program"));
}

static void a_release_build_runs_in_memory(void **state) {
    (void)state;
    pid_t child = fork();
    if (child == 0) {
        dup2(creat("out", S_IRWXU), STDOUT_FILENO);
        dup2(creat("err", S_IRWXU), STDERR_FILENO);
        AotMain entry = aot_compile_in_memory(load(arena_new(), PROGRAM("every_block")), &checked, NULL);
        _exit(entry ? entry(1, (char *[]){"program", NULL}) : EXIT_FAILURE);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    assert_file_holds("out", "[1, 2, 3]\n301001\n");
    assert_file_holds("err", "live=0\n");
}

static void every_kind_of_build_has_the_destroyers(void **state) {
    (void)state;
    static const char *const flags[] = {"-O2", "-O0", "--stats", "--alloc=malloc", "--trace-rc"};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        expect_message(0, "void @ail.destroy.",
                       AIL("aot", flags[i], "--emit=llvm", "-o", "-", PROGRAM("every_block")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlay_and_a_census_change_no_machine_code),
        cmocka_unit_test(a_correct_program_ends_with_no_block_in_use),
        cmocka_unit_test(a_leak_is_counted),
        cmocka_unit_test(an_end_without_unwinding_has_no_count),
        cmocka_unit_test(a_release_build_runs_in_memory),
        cmocka_unit_test(every_kind_of_build_has_the_destroyers),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
