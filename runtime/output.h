/* Buffered output. Stdout is flushed before stderr is written, and by line on a terminal. */
#ifndef RUNTIME_OUTPUT_H
#define RUNTIME_OUTPUT_H

#include "runtime/layout.h"

enum { RT_OUTPUT_BUFFER_BYTES = 64 << 10 };

typedef struct {
    int fd;
    size_t used;
    char bytes[RT_OUTPUT_BUFFER_BYTES];
} RtOutputBuffer;

extern RtOutputBuffer rt_stdout;
/* NULL, or what to do before a failed read or write ends the process, which does not unwind. */
extern void (*rt_before_failed_end)(void);

/* From now on, what C has printed through stdio is written before anything of the program's. */
void rt_share_stdout_with_c(void);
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
