/* Being inside a C function: saying which one if it crashes, and keeping what it prints from the harness. */
#ifndef RUNTIME_IN_C_H
#define RUNTIME_IN_C_H

#include "runtime/request.h"

/* Between these two, a crash first names the symbol and `rt_site` on stderr. They may nest. */
void rt_enter_c(RtBytes symbol);
void rt_leave_c(void);

/* The same, and whatever is written to stdout and stderr meanwhile is set aside. */
void rt_enter_c_quietly(RtBytes symbol);
void rt_leave_c_quietly(void);

#endif
