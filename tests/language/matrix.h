/* The test matrix: element type x source x way out of the loop x holder of the collection. */
#pragma once

#include <glib.h>

enum { MATRIX_ELEMENT_TYPES = 7 };

/* All the cells of one element type, as one program that prints a line a cell and says
 * in its comments what that must be; see expect.h. */
typedef struct {
    const char *element;
    GString *source;
    unsigned cells;
} Matrix;

Matrix matrix_generate(unsigned element_type);
