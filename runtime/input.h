/* Buffered stdin. Stdout is flushed before each wait for it, and a failed read ends the program. */
#ifndef RUNTIME_INPUT_H
#define RUNTIME_INPUT_H

#include "runtime/layout.h"

int64_t rt_input_ended(void);
/* Without its LF or CRLF. */
RtStr *rt_read_line(void);
RtStr *rt_read_all(void);

/* Appends all that is left in a file to a Str on the heap. False leaves the reason in errno. */
bool rt_read_to_end(int fd, RtStr **text);

#endif
