/* Being inside a C function: saying which one if it crashes, and keeping what it prints from the harness. */
#ifndef RUNTIME_IN_C_H
#define RUNTIME_IN_C_H

#include "runtime/request.h"

/* Between these two, a crash first names the symbol and `rt_site` on stderr. They may nest. */
void rt_enter_c(RtBytes symbol);
void rt_leave_c(void);

/* Under the harness, sets aside all that C prints through stdio from now on. A program that has symbols calls
 * this before `main`. */
void rt_set_c_output_aside(void);
/* For the run that records: like rt_enter_c, and even what is written to descriptors 1 and 2 is set aside. */
void rt_enter_c_quietly(RtBytes symbol);
void rt_leave_c_quietly(void);

#endif
