/* What the tests of the ownership passes share. A test gives functions as MIR text, after a preamble of types
 * and helpers, and names the passes to run. Whatever they give must verify. */
#ifndef TESTS_OWNERSHIP_PASSES_H
#define TESTS_OWNERSHIP_PASSES_H

#include "mir/pipeline.h"
#include "tests/verifier/texts.h"

const MirPass *pass_named(const char *name);
/* `passes` holds names of the pipeline, with spaces between. */
MirProgram *after_passes(const char *passes, const char *functions);
/* The text from `f` on, without positions. */
const char *canonical(MirProgram *program);
const MirFunction *function_named(const MirProgram *program, const char *name);
uint32_t count_of(const MirFunction *function, MirOp op);

/* Names of variables and labels, and the order of blocks, do not matter. */
void assert_becomes(const char *passes, const char *functions, const char *expected);
void assert_unchanged(const char *passes, const char *functions);
/* The modes of `f`, with a letter a parameter: `o` owned, `b` borrowed, `-` neither. */
void assert_modes(const char *passes, const char *functions, const char *expected);

int test_id_set(void);
int test_cons(void);
int test_reuse(void);
int test_modes(void);
int test_linger(void);
int test_count(void);
int test_cleanup(void);
int test_unpack(void);

#endif
