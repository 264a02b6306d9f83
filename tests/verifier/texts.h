/* What the tests of the verifier and of the MIR's text share. Programs are written as text, after a preamble
 * that declares a few types and functions and an empty `main`. */
#ifndef TESTS_VERIFIER_TEXTS_H
#define TESTS_VERIFIER_TEXTS_H

#include "mir/mir.h"
#include "tests/support.h"

#define FN(params, results, body) "(fn f (params " params ") (results " results ") " body ")"
#define PANICKING_FN(params, results, body) "(fn f (params " params ") (results " results ") panics " body ")"

/* All that these give lasts until forget_texts, which is each group's tear-down. */
int forget_texts(void **state);
const char *with_preamble(const char *declarations);
/* Fails the test if the text is refused. */
MirProgram *read_whole(const char *text);
const char *reading_error(const char *text);
const char *printed(const MirProgram *program);
/* The empty text for a sound program. */
const char *fault_of(const MirProgram *program);

/* It also has to survive printing and reading. */
void assert_sound(const char *declarations);
/* The reader accepts it, and the verifier's report holds the message. */
void assert_unsound(const char *declarations, const char *message);
void assert_malformed(const char *declarations, const char *message);

int test_form(void);
int test_edits(void);
int test_ownership(void);
int test_text(void);
int test_dominators(void);
int test_large(void);
int test_snapshots(void);
int test_commands(void);
int test_phases(void);
int test_corpus(void);

#endif
