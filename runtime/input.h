/* Buffered stdin. Stdout is flushed before each wait for it, and a failed read ends the program. */
#ifndef RUNTIME_INPUT_H
#define RUNTIME_INPUT_H

#include "runtime/layout.h"

int64_t rt_input_ended(void);
/* Without its LF or CRLF. */
RtStr *rt_read_line(void);
RtStr *rt_read_all(void);
/* Fewer only at the end. */
RtStr *rt_read_bytes(int64_t count);

/* Appends a file's next bytes to a Str on the heap, up to the limit or the file's end. False leaves the
 * reason in errno. */
bool rt_read_up_to(int fd, int64_t limit, RtStr **text);

#endif
