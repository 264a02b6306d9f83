/* A program that is divided into several LLVM modules behaves as one. */
#include "tests/support.h"

#include <string.h>

enum { FUNCTIONS = 200 };

/* Each step is a closure that reads a const, and all end in a tail call of one function. All three cross the
 * parts. */
static void write_steps(void) {
    g_autoptr(GString) text = g_string_new(
        "(module steps (const words (type (con List (con Str))) (body (app str_words \"a bb ccc\")))\n"
        "(fn grow (type (fn-type (params (con Int) (con Str)) (ret (con Str)))) (params n text)"
        " (body (if (app le n 0) text (app str_push (app grow (app - n 1) text) '!'))))\n"
        "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params) (body (for step (list\n");
    for (int i = 0; i < FUNCTIONS; i++)
        g_string_append_printf(text,
                               "(lam (params n) (body (let word (app list_get words (app %% (app + n %d) 3)))"
                               " (tail-app grow (app str_len word) (str n word (app * n %d)))))\n",
                               i, i);
    g_string_append(text, ") (app print (app step 5))))))");
    write_file("steps.ail", text->str);
}

static void its_parts_call_each_other_and_share_the_consts(void **state) {
    (void)state;
    write_steps();
    expect_message(0, "ok ", AIL("diff", "steps.ail"));
    g_auto(Finished) listings = expect_status(0, AIL("aot", "--emit=asm", "-o", "-", "steps.ail"));
    g_auto(GStrv) parts = g_strsplit(listings.out, ".note.GNU-stack", 0);
    assert_in_range(g_strv_length(parts) - 1, 2, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(its_parts_call_each_other_and_share_the_consts)};
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
