/* Buffered output. Stdout is flushed before stderr is written, and by line on a terminal. */
#ifndef RUNTIME_OUTPUT_H
#define RUNTIME_OUTPUT_H

#include "runtime/layout.h"

void rt_output_start(void);
void rt_write_out(const RtStr *text);
void rt_write_line(const RtStr *text);
void rt_write_err(const RtStr *text);
/* To stderr or to a log. */
__attribute__((format(printf, 2, 3))) void rt_print(int fd, const char *format, ...);
/* If stdout cannot be written, the program ends. */
void rt_flush(void);
/* Flushes, writes to stderr and ends the process. A signal handler may call it. */
__attribute__((cold, noreturn)) void rt_abandon(const char *message, int status);
/* Ends the process with errno's reason. */
__attribute__((cold, noreturn)) void rt_fail_io(const char *action);

#endif
