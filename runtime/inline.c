/* The one external definition of each fast path. As bitcode, this is what native code inlines. */
#define RT_INLINE extern inline __attribute__((always_inline))

#include "runtime/runtime.h"

/* What else native code calls. Naming a function here puts its declaration into the bitcode. */
const void *const rt_entry_points[] = {
#define PRIM(id, name, ...) rt_##name,
#include "runtime/primitives.def"
#undef PRIM
    rt_raise, rt_raise_and_end,      rt_end_unwound, rt_report_if_uncaught, rt_leave_breakpoint, rt_list_free,
    rt_main,  rt_set_c_output_aside, &rt_site,
};
