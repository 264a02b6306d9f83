/* Recognising, and reducing, a program that fails its own check. */
#include "fuzz/self_check.h"

#include "fuzz/reduce/predicates.h"
#include "fuzz/reduce/reduce.h"

#include <string.h>

typedef struct {
    const Session *session;
    DiffOptions options;
} SelfCheckTarget;

void self_check_judge(Verdict *verdict) {
    if (verdict->kind == VERDICT_OK && verdict->status == SELF_CHECK_STATUS)
        verdict_fail(
            verdict, VERDICT_TEST, NULL,
            "an update changed a shared value or gave a wrong one, so the program's own check exits with %d",
            SELF_CHECK_STATUS);
}

static char *without_spaces(const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, " \n", 0);
    return g_strjoinv("", words);
}

/* How often the part occurs, however either is laid out. */
static uint32_t count_in(const char *text, const char *part) {
    g_autofree char *whole = without_spaces(text), *sought = without_spaces(part);
    uint32_t count = 0;
    for (const char *at = strstr(whole, sought); at; at = strstr(at + 1, sought)) count++;
    return count;
}

static bool test_candidate(const char *text, void *context) {
    const SelfCheckTarget *target = context;
    if (count_in(text, SELF_CHECK_EXIT) !=
        count_in(text, SELF_CHECK_DECLARATION) + count_in(text, PLACE_CHECK_DECLARATION))
        return false;
    g_autoptr(Verdict) verdict = diff_candidate(target->session, target->options, text);
    self_check_judge(verdict);
    return verdict->kind == VERDICT_TEST;
}

char *self_check_reduce(const Session *session, const DiffOptions *options) {
    SelfCheckTarget target = {session, *options};
    target.options.compile.level = LEVEL_O0;
    target.options.skip_native = true;
    target.options.limits.seconds = 1; /* many edits make a loop endless */
    return reduce_program(&(Reduction){session, options->compile.source, test_candidate, &target});
}
