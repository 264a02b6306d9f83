/* Starting a program. */
#ifndef RUNTIME_PROCESS_H
#define RUNTIME_PROCESS_H

#include "runtime/object.h"

/* Comes before any other call. The arguments are without the program's name, and are not copied. */
void rt_start(int argc, char *const *argv);
RtList *rt_push_args(RtList *list);
/* Takes the first argument away from the program, and gives the number that it spells; 0 without one. */
int64_t rt_shift_args(void);

/* The C `main` of a native program. The two run the MIR's main and finish, and say whether they unwound. */
int rt_main(int argc, char *const *argv, bool (*run_main)(void), bool (*finish)(void));

/* Whether native code may use AVX2. */
extern bool rt_found_avx2;

RT_INLINE bool rt_has_avx2(void) {
    return rt_found_avx2;
}

#endif
