/* The SQLite module of examples/, the tool that is built on it, and the benchmark's program. */
#include "tests/support.h"

#define FOLDER AIL_SOURCE_DIR "/examples/sqlite"
#define QUERY(...) AIL("eval", FOLDER "/query.ail", "--", __VA_ARGS__)

static void the_modules_own_tests_pass(G_GNUC_UNUSED void **state) {
    expect_message(0, "3 ok", AIL("test", "--allow-external", FOLDER "/sqlite.ail"));
}

static void the_tool_answers_a_query_with_values(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = expect_status(
        0, QUERY(FOLDER "/orders.csv",
                 "select item, sum(quantity) as n from data where price > ? group by item", "2.5"));
    assert_string_equal(run.out, "item,n\r\nbracket,13\r\nthreaded rod,2\r\n");
}

static void cells_and_headings_stay_text(G_GNUC_UNUSED void **state) {
    write_file("odd.csv", "\"a\"\"); drop table data; --\",zip,ZIP,\n'); drop table data; --,01234,7\n");
    g_auto(Finished) run = expect_status(0, QUERY("odd.csv", "select * from data"));
    assert_string_equal(
        run.out, "\"a\"\"); drop table data; --\",zip,ZIP_2,column\r\n'); drop table data; --,01234,7,\r\n");
}

static void mistakes_are_reported(G_GNUC_UNUSED void **state) {
    write_file("long.csv", "a,b\n1,2\n1,2,3\n");
    expect_message(1, "long.csv: row 3 has more cells", QUERY("long.csv", "select 1"));
    expect_message(1, "no such column: absent", QUERY(FOLDER "/orders.csv", "select absent from data"));
}

static void the_benchmark_inserts_its_rows(G_GNUC_UNUSED void **state) {
    /* The ids add up to 45, the prices to half of that, and the names have 60 bytes. */
    expect_message(0, "10 127.5\n",
                   AIL("eval", "-I", FOLDER, AIL_SOURCE_DIR "/bench/sqlite/inserts.ail", "--", "10"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_modules_own_tests_pass),
        cmocka_unit_test(the_tool_answers_a_query_with_values),
        cmocka_unit_test(cells_and_headings_stay_text),
        cmocka_unit_test(mistakes_are_reported),
        cmocka_unit_test(the_benchmark_inserts_its_rows),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
