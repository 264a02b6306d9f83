/* Stacks and jobs fit the limits that a container or a shell sets. */
#include "base/processors.h"
#include "runtime/stack.h"
#include "tests/support.h"

#include <sched.h>

#define UNDER_DATA_LIMIT(...) ARGV("prlimit", "--data=409600000", AIL_BINARY, __VA_ARGS__)

static size_t limit_for(const char *membership) {
    write_file("membership", membership);
    return rt_cgroup_memory_limit("membership", "mounts");
}

static void the_tightest_cgroup_up_the_hierarchy_counts(void **state) {
    (void)state;
    write_file("mounts/a/b/c/memory.max", "max\n");
    write_file("mounts/a/b/memory.max", "3000\n");
    write_file("mounts/a/memory.max", "2000\n");
    write_file("mounts/memory/memory.limit_in_bytes", "5000\n");
    write_file("mounts/memory/x/memory.limit_in_bytes", "1000\n");
    assert_int_equal(limit_for("0::/a/b/c\n"), 2000);
    assert_int_equal(limit_for("0::/\n"), SIZE_MAX);
    assert_int_equal(limit_for("3:cpu:/a\n2:pids,memory:/x\n0::/a\n"), 1000);
    assert_int_equal(limit_for("2:memory:/hidden/by/the/container\n"), 5000);
    assert_int_equal(limit_for("nonsense"), SIZE_MAX);
    assert_int_equal(rt_cgroup_memory_limit("missing", "mounts"), SIZE_MAX);
}

static void jobs_follow_the_affinity(void **state) {
    (void)state;
    cpu_set_t before, one;
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(usable_processors(), 1);
    assert_int_equal(sched_setaffinity(0, sizeof before, &before), 0);
    assert_int_equal(usable_processors(), CPU_COUNT(&before));
}

/* AddressSanitizer's shadow memory fits under no limit. */
#if !__has_feature(address_sanitizer)
static void every_command_works_under_a_data_limit(void **state) {
    (void)state;
    write_main("hello.ail", "(app print \"hello\")");
    write_file("tested.ail", "(module tested (test \"adds\" (app assert_eq (app + 1 1) 2)))");
    expect_message(0, "", UNDER_DATA_LIMIT("fmt", "hello.ail"));
    expect_message(0, "", UNDER_DATA_LIMIT("check", "hello.ail"));
    expect_message(0, "hello", UNDER_DATA_LIMIT("mir", "hello.ail"));
    expect_message(0, "hello\n", UNDER_DATA_LIMIT("eval", "hello.ail"));
    expect_message(0, "hello\n", UNDER_DATA_LIMIT("aot", "--run", "hello.ail"));
    expect_message(0, "ok", UNDER_DATA_LIMIT("diff", "hello.ail"));
    expect_message(0, "ok", UNDER_DATA_LIMIT("test", "tested.ail"));
}

static void runaway_recursion_runs_out_of_stack_first(void **state) {
    (void)state;
    write_file("runaway.ail",
               "(module runaway (fn down (type (fn-type (params (con Int)) (ret (con Int)))) (params n)"
               "  (body (app bit_xor (app down (app + n 1)) (app down (app + n 2)))))"
               "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
               "  (body (app print (app down 0)))))");
    expect_message(102, "out of stack", UNDER_DATA_LIMIT("eval", "runaway.ail"));
    expect_message(102, "out of stack", UNDER_DATA_LIMIT("aot", "--run", "runaway.ail"));
}

static void a_compiler_stack_that_the_limit_cuts_short_ends_with_a_message(void **state) {
    (void)state;
    enum { DEPTH = 19000 };
    g_autoptr(GString) body = g_string_new("(app print ");
    for (int i = 0; i < DEPTH; i++) g_string_append(body, "(if true 1 ");
    g_string_append_c(body, '1');
    for (int i = 0; i <= DEPTH; i++) g_string_append_c(body, ')');
    write_main("deep.ail", body->str);
    expect_message(102, "out of memory", ARGV("prlimit", "--data=16000000", AIL_BINARY, "check", "deep.ail"));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_cgroup_up_the_hierarchy_counts),
        cmocka_unit_test(jobs_follow_the_affinity),
#if !__has_feature(address_sanitizer)
        cmocka_unit_test(every_command_works_under_a_data_limit),
        cmocka_unit_test(runaway_recursion_runs_out_of_stack_first),
        cmocka_unit_test(a_compiler_stack_that_the_limit_cuts_short_ends_with_a_message),
#endif
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
