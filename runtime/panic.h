/* Panics and the other ways in which a program ends.
 *
 * A fallible primitive only returns its fault. The engine hands it to rt_raise and takes the unwind edge.
 * From then on the panic is pending, until a `catch` takes its message or the program ends with it.
 */
#ifndef RUNTIME_PANIC_H
#define RUNTIME_PANIC_H

#include "runtime/options.h"

enum { RT_EXIT_IO = 74, RT_EXIT_PANIC = 101, RT_EXIT_EXHAUSTED = 102 };

typedef enum {
    RT_NO_FAULT,
    RT_OVERFLOW,
    RT_DIVISION_BY_ZERO,
    RT_BAD_SHIFT,
    RT_BAD_FLOAT,
    RT_BAD_INDEX,
    RT_BAD_SLICE,
    RT_MESSAGE, /* rt_panic has stored it */
    RT_EXITING, /* rt_exit has stored the status */
} RtFault;

typedef struct {
    int64_t value;
    int64_t fault; /* an RtFault */
} RtChecked;

/* If the primitive's effect is QUOTES, the last three are its arguments, which the message shows. */
__attribute__((cold)) void rt_raise(int64_t fault, uint32_t site, int64_t a, int64_t b, int64_t c);
/* For a panic that nothing can catch, in a program that need not release what it holds. */
__attribute__((cold, noreturn)) void rt_raise_and_end(int64_t fault, uint32_t site, int64_t a, int64_t b,
                                                      int64_t c);
__attribute__((cold, noreturn)) void rt_end_unwound(void);
/* Writes the message and the position of the panic that ends the program, once. */
void rt_report_panic(void);
/* Flushes stdout and, if main was left by unwinding, reports why. Gives the exit status. */
int rt_conclude(bool unwound);
/* Whether what is pending is `io/exit` and not a panic. */
bool rt_is_exiting(void);

__attribute__((cold, noreturn)) void rt_out_of_memory(void);
__attribute__((cold, noreturn)) void rt_out_of_stack(void);

RtChecked rt_panic(RtStr *message);
RtChecked rt_exit(int64_t status);
/* Gives a fault if what is pending is `io/exit`, which no `catch` stops. */
RtChecked rt_catch(void);
RtStr *rt_caught_message(void);

RT_INLINE RtChecked rt_checked(int64_t value, bool failed, RtFault fault) {
    return (RtChecked){value, failed ? fault : RT_NO_FAULT};
}

RT_INLINE RtChecked rt_check_index(int64_t index, int64_t length) {
    return rt_checked(0, (uint64_t)index >= (uint64_t)length, RT_BAD_INDEX);
}

RT_INLINE RtChecked rt_check_slice(int64_t from, int64_t to, int64_t length) {
    return rt_checked(0, from < 0 || from > to || to > length, RT_BAD_SLICE);
}

/* Recursion that a pass made into a loop still runs out of stack, at about the depth where calls would. */
RT_INLINE void rt_check_depth(int64_t depth) {
    if (RT_UNLIKELY(depth == 1 << 25)) rt_out_of_stack();
}

#endif
