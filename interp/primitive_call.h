/* Calling the C function of a row of runtime/primitives.def.
 *
 * CALL_PRIMITIVE(str_concat, STR, (OWN_STR, STR), FRESH) is the RtChecked of
 *
 *     rt_str_concat(OBJECT_ARGUMENT(0), OBJECT_ARGUMENT(1))
 *
 * The interpreter that includes this defines OBJECT_ARGUMENT(i), a pointer, and PLAIN_ARGUMENT(i), a Word.
 */
#ifndef INTERP_PRIMITIVE_CALL_H
#define INTERP_PRIMITIVE_CALL_H

#include "interp/word.h"
#include "runtime/runtime.h"

#define CALL_PRIMITIVE(name, result, params, effect)                                                         \
    OUTCOME_##effect(BITS_##result, rt_##name ARGUMENTS params)

/* Each argument brings its comma, so a first, dummy one is dropped again. */
#define PASS_(i)
#define PASS_INT(i) , PLAIN_ARGUMENT(i).integer
#define PASS_FLOAT(i) , PLAIN_ARGUMENT(i).real
#define PASS_STR(i) , OBJECT_ARGUMENT(i)
#define PASS_LIST PASS_STR
#define PASS_MAP PASS_STR
#define PASS_REFERENCE PASS_STR
#define PASS_RESOURCE PASS_STR
#define PASS_OWN_STR PASS_STR
#define PASS_OWN_LIST PASS_STR
#define PASS_OWN_MAP PASS_STR
#define WITHOUT_FIRST(first, ...) (__VA_ARGS__)
#define EXPAND_WITHOUT_FIRST(...) WITHOUT_FIRST(__VA_ARGS__)
#define PASS_THREE(a, b, c, ...) EXPAND_WITHOUT_FIRST(_ PASS_##a(0) PASS_##b(1) PASS_##c(2))
#define ARGUMENTS(...) PASS_THREE(__VA_ARGS__, , , )

#define BITS_NONE(call) ((call), 0)
#define BITS_INT(call) (call)
#define BITS_FLOAT(call) (Word){.real = (call)}.integer
#define BITS_STR(call) (Word){.pointer = (call)}.integer
#define BITS_LIST BITS_STR
#define BITS_MAP BITS_STR
#define BITS_RESOURCE BITS_STR

#define OUTCOME_PURE(bits, call) ((RtChecked){.value = bits(call)})
#define OUTCOME_FRESH OUTCOME_PURE
#define OUTCOME_ACTS OUTCOME_PURE
#define OUTCOME_CHECKS(bits, call) call
#define OUTCOME_QUOTES OUTCOME_CHECKS
#define OUTCOME_RAISES OUTCOME_CHECKS

#endif
