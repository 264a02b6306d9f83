/* `ail check` refuses each line of refused.txt, for the reason that the line's comment gives. */
#include "tests/support.h"

#include <stdbool.h>
#include <string.h>

#define REASON "; error: "

static bool is_refused(const char *line) {
    g_autofree char *source = g_strdup_printf("(module refused\n%s\n)\n", line);
    assert_true(g_file_set_contents("refused.ail", source, -1, NULL));
    g_auto(Finished) run = process_run(ARGV(AIL_BINARY, "check", "refused.ail"), "/dev/null");
    /* Only the first line counts, since the later ones quote the source with its comment. */
    g_autofree char *message = g_strndup(run.err, strcspn(run.err, "\n"));
    const char *reason = strstr(line, REASON);
    if (run.status == 1 && reason && g_str_has_prefix(message, "refused.ail:2:") &&
        strstr(message, reason + strlen(REASON)))
        return true;
    print_error("%s\n  gave exit %d: %s\n", line, run.status, message);
    return false;
}

static void every_ill_formed_program_is_refused_for_its_reason(void **state) {
    (void)state;
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(AIL_SOURCE_DIR "/tests/language/refused.txt", &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    unsigned cases = 0, refused = 0;
    for (char **line = lines; *line; line++) {
        if (**line != '(') continue;
        cases++;
        refused += is_refused(*line);
    }
    assert_true(cases > 0);
    assert_int_equal(refused, cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_ill_formed_program_is_refused_for_its_reason)};
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
