/* Recognising, and reducing, a program that fails its own check. */
#include "fuzz/self_check.h"

#include "fuzz/reduce/predicates.h"
#include "fuzz/reduce/reduce.h"

#include <string.h>

typedef struct {
    const Session *session;
    DiffOptions options;
} Target;

void self_check_judge(Verdict *verdict) {
    if (verdict->kind == VERDICT_OK && verdict->status == SELF_CHECK_STATUS)
        verdict_fail(verdict, VERDICT_TEST, NULL,
                     "an update changed a shared value, so `" SELF_CHECK_NAME "` exits with %d",
                     SELF_CHECK_STATUS);
}

static char *without_spaces(const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, " \n", 0);
    return g_strjoinv("", words);
}

static bool test_candidate(const char *text, void *context) {
    const Target *target = context;
    g_autofree char *program = without_spaces(text);
    g_autofree char *check = without_spaces(SELF_CHECK_DECLARATION);
    if (!strstr(program, check)) return false;
    g_autoptr(Verdict) verdict = diff_candidate(target->session, target->options, text);
    self_check_judge(verdict);
    return verdict->kind == VERDICT_TEST;
}

char *self_check_reduce(const Session *session, const DiffOptions *options) {
    Target target = {session, *options};
    target.options.compile.level = LEVEL_O0;
    target.options.skip_native = true;
    target.options.limits.seconds = 1; /* many edits make a loop endless */
    return reduce_program(&(Reduction){session, options->compile.source, test_candidate, &target});
}
