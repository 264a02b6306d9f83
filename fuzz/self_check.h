/* The check that a generated program makes on itself: a value does not change behind its name.
 *
 * Both engines share the runtime and the lowering. If one of those writes to a shared object, every run
 * prints the same wrong thing, and only the program can tell. */
#ifndef FUZZ_SELF_CHECK_H
#define FUZZ_SELF_CHECK_H

#include "differential/diff.h"

#define SELF_CHECK_NAME "checked"
#define SELF_CHECK_STATUS 77
#define SELF_CHECK_DECLARATION                                                                               \
    "(fn " SELF_CHECK_NAME " (type (forall (vars a) (where (Show a))"                                        \
    " (fn-type (params a (fn-type (params a) (ret a))) (ret a) (effects IO)))) (params value update)"        \
    " (body (let (Pair before updated) (app Pair (app str_clone (str value)) (app update value)))"           \
    " (if (app eq before (str value)) updated (do io/exit " G_STRINGIFY(SELF_CHECK_STATUS) "))))"

/* Makes a VERDICT_TEST of an ok verdict whose program failed its own check. */
void self_check_judge(Verdict *verdict);
/* Like reduce_failure, for such a program. The check itself stays as it is. */
char *self_check_reduce(const Session *session, const DiffOptions *options);

#endif
