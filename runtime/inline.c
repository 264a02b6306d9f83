/* The one external definition of each fast path. As bitcode, this is what native code inlines. */
#define RT_INLINE extern inline __attribute__((always_inline))

#include "runtime/runtime.h"
