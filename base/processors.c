#include "base/processors.h"

#include <sched.h>

unsigned usable_processors(void) {
    cpu_set_t allowed[8]; /* Linux supports up to 8,192 processors, and a set holds 1,024 */
    if (sched_getaffinity(0, sizeof allowed, allowed) != 0) return 1;
    return (unsigned)CPU_COUNT_S(sizeof allowed, allowed);
}
