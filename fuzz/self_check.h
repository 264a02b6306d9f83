/* The checks that a generated program makes on itself: a value does not change behind its name, and an
 * `update` of a place does what the functions on values do.
 *
 * Both engines use the same runtime and the same lowering. If one of those is wrong, every run prints the
 * same wrong thing, and only the program can tell. */
#ifndef FUZZ_SELF_CHECK_H
#define FUZZ_SELF_CHECK_H

#include "differential/diff.h"

#define SELF_CHECK_NAME "checked"
#define SELF_CHECK_STATUS 77
#define SELF_CHECK_EXIT "(do io/exit " G_STRINGIFY(SELF_CHECK_STATUS) ")"
#define SELF_CHECK_DECLARATION                                                                               \
    "(fn " SELF_CHECK_NAME " (type (forall (vars a) (where (Show a))"                                        \
    " (fn-type (params a (fn-type (params a) (ret a))) (ret a) (effects IO)))) (params value update)"        \
    " (body (let (Pair before updated) (app Pair (app str_clone (str value)) (app update value)))"           \
    " (if (app eq before (str value)) updated " SELF_CHECK_EXIT ")))"

/* It compares the result, the outcome and the order of the terms. The last term gives the variable its value.
 */
#define PLACE_CHECK_NAME "checked_place"
#define PLACE_CHECK_ROW "(con List (con Pair (con Str) a))"
#define PLACE_CHECK_DECLARATION                                                                              \
    "(fn " PLACE_CHECK_NAME " (type (forall (vars a) (where (Show a)) (fn-type"                              \
    " (params (con Map (con Int) " PLACE_CHECK_ROW ") (con Int) " PLACE_CHECK_ROW " (con Int)"               \
    " (fn-type (params a) (ret a))) (ret (con Unit)) (effects IO)))) (params table key row i f)"             \
    " (body (let in_pair (lam (params (Pair x y)) (body (app Pair x (app f y)))))"                           \
    " (let in_row (lam (params old) (body (app list_update old i in_pair))))"                                \
    " (let wanted (match (catch (app map_update table key row in_row))"                                      \
    " (case (Ok new) (str new \"Ok(unit)\")) (case failed (str table failed))))"                             \
    " (var m (app map_new)) (var order \"\")"                                                                \
    " (let outcome (catch (update (get (at (at m (seq (update order str_push 'k') key)"                      \
    " (seq (update order str_push 'd') row)) (seq (update order str_push 'i') i)) snd)"                      \
    " (seq (update order str_push 'f') (assign m table) f))))"                                               \
    " (if (app ne (str m outcome order) (str wanted \"kdif\")) " SELF_CHECK_EXIT ")))"

/* Makes a VERDICT_TEST of an ok verdict whose program failed its own check. */
void self_check_judge(Verdict *verdict);
/* Like reduce_failure, for such a program. A check stays as it is, or goes whole. */
char *self_check_reduce(const Session *session, const DiffOptions *options);

#endif
