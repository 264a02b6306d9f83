/* Checking programs held in memory, and asserting what the front end says of them. */
#ifndef TESTS_FRONTEND_CHECKING_H
#define TESTS_FRONTEND_CHECKING_H

#include "frontend/check/program.h"

#include <setjmp.h>

#include <cmocka.h>

#define INT "(con Int)"
#define STR "(con Str)"
#define UNIT "(con Unit)"
#define BOOL "(con Bool)"
#define FN_TYPE(params, result) "(fn-type (params " params ") (ret " result "))"
#define EFFECT_TYPE(params, result, effects)                                                                 \
    "(fn-type (params " params ") (ret " result ") (effects " effects "))"
#define FORALL(vars, rest) "(forall (vars " vars ") " rest ")"
#define FN(name, type, params, body) "\n  (fn " name " (type " type ") (params " params ") (body " body "))"
#define MAIN(body) FN("main", EFFECT_TYPE("", UNIT, "IO Mut"), "", body)
#define MODULE(name, declarations) "(module " name declarations ")"

/* What these return lives until the group of tests ends. */
Arena *test_arena(void);
Program *check_file(const char *text);
Program *check_declarations(const char *declarations);
const char *printed(const Diagnostics *errors);
/* The text of the error's file after its suggested edits. */
const char *edited(const Diagnostic *error);
/* Makes the text the content of a file that later checks can import. */
void provide_file(const char *path, const char *text);
/* Calls `visit` on each program of tests/conformance/language. */
void each_acceptance_program(void (*visit)(const char *path, void *context), void *context);
int forget_programs(void **state);

void assert_no_error(const Diagnostics *errors);
/* There is one error and no more; its span starts with `marked`, and its message or its help has the `words`.
 */
const Diagnostic *assert_one_error(const Diagnostics *errors, ErrorCode code, const char *marked,
                                   const char *words);

void assert_accepted(const char *declarations);
const Diagnostic *assert_refused(const char *declarations, ErrorCode code, const char *marked,
                                 const char *words);
/* Also, the suggested edits give a valid program. */
void assert_mended(const char *declarations, ErrorCode code, const char *marked, const char *words);

/* Each file's group of tests; they return the number of failures. */
int test_reader(void);
int test_diagnostics(void);
int test_syntax(void);
int test_parens(void);
int test_names(void);
int test_safety(void);
int test_types(void);
int test_effects(void);
int test_classes(void);
int test_patterns(void);
int test_control(void);
int test_places(void);
int test_limits(void);
int test_trees(void);
int test_lowering(void);
int test_format(void);
int test_hints(void);
int test_warnings(void);

#endif
