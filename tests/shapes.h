/* Programs of any size, for the tests of how costs grow. In a shape, `[…]` is repeated with `#` as its
 * number. */
#pragma once

/* Writes shape.ail, whose `main` runs the body for each `k` of 0, 20, 30 and 99. */
void write_shape(const char *declarations, const char *body, int count);

#define FN_OF_K(result, body)                                                                                \
    "(fn f (type (fn-type (params (con Int)) (ret " result "))) (params k) (body " body "))"
