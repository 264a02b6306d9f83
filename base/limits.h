/* The limits on what a source file may hold. docs/limits.md states each of them. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_SOURCE_BYTES = 128 << 20,
    LIMIT_FORMS = 5000000,          /* atoms, lists and comments in one file */
    LIMIT_NESTING = 20000,          /* parentheses open at once */
    LIMIT_TYPE_SIZE = 20000,        /* nodes in one type, written out in full */
    LIMIT_TYPE_VARIABLES = 256,     /* in one declaration */
    LIMIT_EFFECT_VARIABLES = 60,    /* in one signature */
    LIMIT_TREE_BYTES = 1 << 30,     /* of a whole program's trees and types */
    LIMIT_SPECIALISATIONS = 250000, /* of generic functions, in a whole program */
    LIMIT_TYPE_GROWTH = 32, /* times that a chain of calls comes back to one function at a deeper type */
    LIMIT_ERRORS = 1000,
};

#endif
