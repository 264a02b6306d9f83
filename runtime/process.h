/* Starting a program. */
#ifndef RUNTIME_PROCESS_H
#define RUNTIME_PROCESS_H

#include "runtime/layout.h"

/* Comes before any other call. The arguments are without the program's name, and are not copied. */
void rt_start(int argc, char *const *argv);
RtList *rt_push_args(RtList *list);

/* The `main` of a native program. `program` runs its MIR main and finish, and says whether main unwound. */
int rt_main(int argc, char *const *argv, bool (*program)(void));

#endif
