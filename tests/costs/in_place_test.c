/* No way of updating state that the language promises to do in place copies, at either level. */
#include "tests/support.h"

#define FOLDER AIL_SOURCE_DIR "/tests/costs/"
#define STEPS "1000"

enum {
    /* The state takes a few kB, and a step adds an element or an entry. Copying a List at each step would
     * take 4 MB. */
    MOST_BYTES = 300000,
    /* A literal may be copied at its first update. */
    MOST_COPIES = 50,
    /* Lowering treats a function of over 10,000 variables differently. */
    LONG_FILLER = 6000,
};

/* Gives what the program printed. */
static char *run_in_place(const char *level) {
    g_auto(Finished) run =
        expect_status(0, AIL("eval", level, "--stats", "--verify-each", "way.ail", "--", STEPS));
    assert_in_range(number_after(run.err, "total_bytes=", -1), 1, MOST_BYTES);
    assert_in_range(number_after(run.err, "copies=", -1), 0, MOST_COPIES);
    return g_strdup(run.out);
}

static void expect_in_place(const char *step) {
    g_autofree char *template = read_file(FOLDER "state.ail");
    g_autoptr(GString) program = g_string_new(template);
    assert_int_equal(g_string_replace(program, "; STEP", step, 1), 1);
    write_file("way.ail", program->str);
    g_autofree char *unoptimised = run_in_place("-O0");
    g_autofree char *optimised = run_in_place("-O2");
    assert_string_equal(unoptimised, optimised);
}

static void a_way_is_in_place(void **step) {
    expect_in_place(*step);
}

static void distance_does_not_matter(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) filler = g_string_new("(if (app eq i 5) (seq");
    for (int i = 0; i < LONG_FILLER; i++)
        g_string_append_printf(filler, " (if (app eq t %d) (assign t (app + t k)))", i);
    g_string_append(filler, "))");
    g_autofree char *step = g_strconcat(
        "(let ys (app list_push xs i)) (let row (app list_push (at g k) i))"
        "(let logged (app list_push (app ref_get r) i)) (let v (app add_wide w i))",
        filler->str,
        "(assign t (app + (app list_last xs) (app list_len (get w xs)))) (assign xs ys) (assign w v)"
        "(assign (at g k) row) (app ref_set r logged)"
        "(assign m (app map_put m k (app list_push (app unwrap_or (app map_get m k) (list)) i)))"
        "(assign m (app map_put m k (app list_push (app unwrap_or (app map_get m k) (list)) i)))",
        NULL);
    expect_in_place(step);
}

int main(void) {
    g_autofree char *ways = read_file(FOLDER "ways.txt");
    g_auto(GStrv) lines = g_strsplit(ways, "\n", -1);
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    for (char **line = lines; *line; line++) {
        if (**line != ' ') continue;
        struct CMUnitTest way = {.name = line[-1], .test_func = a_way_is_in_place, .initial_state = *line};
        g_array_append_val(tests, way);
    }
    struct CMUnitTest distance = cmocka_unit_test(distance_does_not_matter);
    g_array_append_val(tests, distance);
    return run_with_own_states("in place", (const void *)tests->data, tests->len, NULL);
}
