/* However a loop ends and whoever holds its collection, each element is released exactly once. */
#include "tests/language/expect.h"
#include "tests/language/matrix.h"

/* The sanitizers watch `ail`, not LLVM, which takes most of the time. So they see one type's native build. */
enum { SAMPLED = __has_feature(address_sanitizer), SAMPLED_TYPE = 1 };

static void every_cell_prints_its_digits_and_leaks_nothing(void **state) {
    (void)state;
    unsigned cells = 0;
    for (unsigned type = 0; type < MATRIX_ELEMENT_TYPES; type++) {
        Matrix matrix = matrix_generate(type);
        assert_true(g_file_set_contents("matrix.ail", matrix.source->str, -1, NULL));
        expect_unoptimised("matrix.ail");
        if (!SAMPLED || type == SAMPLED_TYPE) expect_in_both_engines("matrix.ail");
        cells += matrix.cells;
        g_string_free(matrix.source, TRUE);
    }
    /* 7 element types x 5 sources, less the Set of closures; x 6 exits x 5 holders */
    assert_int_equal(cells, (7 * 5 - 1) * 6 * 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_cell_prints_its_digits_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
