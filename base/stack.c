/* Running a phase of the compiler on a large stack. */
#include "base/stack.h"

#include "runtime/stack.h"

#include <string.h>
#include <unistd.h>

/* Address space only: pages are touched as recursion reaches them. */
enum { STACK_BYTES = 256 << 20 };
enum { EXIT_OUT_OF_MEMORY = 102 };

/* Safe in a signal handler. */
static void end_out_of_stack(void) {
    static const char message[] =
        "out of memory: the limit on memory leaves too small a stack for compiling\n";
    (void)!write(STDERR_FILENO, message, strlen(message));
    _exit(EXIT_OUT_OF_MEMORY);
}

void run_on_large_stack(void (*work)(void *context), void *context) {
    static bool on_large_stack;
    if (on_large_stack) {
        work(context);
        return;
    }
    on_large_stack = true;
    if (!rt_run_on_stack(&(RtStackJob){work, context, STACK_BYTES, end_out_of_stack})) end_out_of_stack();
    on_large_stack = false;
}
