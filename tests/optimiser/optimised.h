/* What the optimiser's tests share. A test gives `f` as MIR text, after a preamble of types and helpers, and
 * names the passes to run after `prune`. Whatever they give must verify. */
#ifndef TESTS_OPTIMISER_OPTIMISED_H
#define TESTS_OPTIMISER_OPTIMISED_H

#include "tests/ownership/passes.h"

MirProgram *optimised(const char *passes, const char *functions);
const MirFunction *optimised_function(const char *passes, const char *functions);
uint32_t count_prim(const MirFunction *function, MirPrim prim);

/* Names of variables and labels, and the order of blocks, do not matter. */
void assert_optimised(const char *passes, const char *functions, const char *expected);
void assert_kept(const char *passes, const char *functions);

int test_graph(void);
int test_prune(void);
int test_simplify(void);
int test_inline(void);
int test_loops(void);
int test_versions(void);
int test_onto(void);
int test_schedule(void);
int test_programs(void);
int test_growth(void);

#endif
