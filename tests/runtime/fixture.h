/* The runtime on its own: a counted heap with three layouts, which each test must leave empty. */
#ifndef TESTS_RUNTIME_FIXTURE_H
#define TESTS_RUNTIME_FIXTURE_H

#include "runtime/runtime.h"
#include "tests/support.h"

enum { LIST_OF_STR = RT_FIRST_LAYOUT, MAP_OF_STR, PAIR_OF_REFERENCES };

/* Takes a literal, which may hold NULs. It lives until the test ends, and updates copy it. */
#define STR(literal) borrowed_str(literal, sizeof(literal) - 1)
RtStr *borrowed_str(const char *bytes, size_t length);
/* Releases the Str. */
void expect_str(RtStr *text, const char *expected);

int expect_empty_heap(void **state);
#define HEAP_TEST(name) cmocka_unit_test_teardown(name, expect_empty_heap)

int run_str_tests(void);
int run_float_tests(void);
int run_collection_tests(void);
int run_map_tests(void);
int run_file_tests(void);
int run_save_tests(void);

#endif
