/* Every kind of error and warning, with the stable code that tools see. docs/errors.md explains each. */
#ifndef BASE_ERROR_CODES_H
#define BASE_ERROR_CODES_H

#define ERROR_CODES(CODE)                                                                                    \
    CODE(UNREADABLE_FILE, "unreadable-file")                                                                 \
    CODE(ENCODING, "encoding")                                                                               \
    CODE(LIMIT, "limit")                                                                                     \
    CODE(MISSING_PAREN, "missing-paren")                                                                     \
    CODE(EXTRA_PAREN, "extra-paren")                                                                         \
    CODE(BAD_LITERAL, "bad-literal")                                                                         \
    CODE(SYNTAX, "syntax")                                                                                   \
    CODE(MISSING_APP, "missing-app")                                                                         \
    CODE(MISSING_CON, "missing-con")                                                                         \
    CODE(MISSING_SEQ, "missing-seq")                                                                         \
    CODE(CLAUSE_ORDER, "clause-order")                                                                       \
    CODE(IMPORT, "import")                                                                                   \
    CODE(UNKNOWN_NAME, "unknown-name")                                                                       \
    CODE(PRIVATE_NAME, "private-name")                                                                       \
    CODE(DUPLICATE_NAME, "duplicate-name")                                                                   \
    CODE(RECURSIVE_ALIAS, "recursive-alias")                                                                 \
    CODE(BAD_SIGNATURE, "bad-signature")                                                                     \
    CODE(BAD_INSTANCE, "bad-instance")                                                                       \
    CODE(MAIN, "main")                                                                                       \
    CODE(TYPE_MISMATCH, "type-mismatch")                                                                     \
    CODE(ARGUMENT_COUNT, "argument-count")                                                                   \
    CODE(DISCARDED_VALUE, "discarded-value")                                                                 \
    CODE(UNDETERMINED_TYPE, "undetermined-type")                                                             \
    CODE(FIELD, "field")                                                                                     \
    CODE(MISSING_INSTANCE, "missing-instance")                                                               \
    CODE(EFFECT, "effect")                                                                                   \
    CODE(CAPTURED_VAR, "captured-var")                                                                       \
    CODE(NOT_A_VAR, "not-a-var")                                                                             \
    CODE(NOT_A_PLACE, "not-a-place")                                                                         \
    CODE(NOT_IN_TAIL_POSITION, "not-in-tail-position")                                                       \
    CODE(MISPLACED_JUMP, "misplaced-jump")                                                                   \
    CODE(BAD_PATTERN, "bad-pattern")                                                                         \
    CODE(NOT_EXHAUSTIVE, "not-exhaustive")                                                                   \
    CODE(GROWING_TYPE, "growing-type")                                                                       \
    CODE(RECURSIVE_CONST, "recursive-const")                                                                 \
    CODE(REF_CONTENT, "ref-content")                                                                         \
    CODE(FOREIGN, "foreign")                                                                                 \
    CODE(LIBRARY, "library")                                                                                 \
    CODE(BAD_MIR, "bad-mir")                                                                                 \
    CODE(UNUSED_IMPORT, "unused-import")                                                                     \
    CODE(UNUSED_VARIABLE, "unused-variable")                                                                 \
    CODE(UNUSED_PARAMETER, "unused-parameter")                                                               \
    CODE(UNUSED_DECLARATION, "unused-declaration")                                                           \
    CODE(UNASSIGNED_VAR, "unassigned-var")                                                                   \
    CODE(UNREACHABLE_CASE, "unreachable-case")                                                               \
    CODE(UNUSED_EFFECT, "unused-effect")

#define ERROR_CODE_ENUMERATOR(id, text) ERROR_##id,
typedef enum { ERROR_CODES(ERROR_CODE_ENUMERATOR) ERROR_CODE_COUNT } ErrorCode;
#undef ERROR_CODE_ENUMERATOR

const char *error_code_name(ErrorCode code);

#endif
