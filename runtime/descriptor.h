/* Reads and writes that outlast signals and descriptors that would block. */
#ifndef RUNTIME_DESCRIPTOR_H
#define RUNTIME_DESCRIPTOR_H

#include <stdbool.h>
#include <stddef.h>

/* False leaves the reason in errno. */
bool rt_write_fully(int fd, const char *bytes, size_t length);
/* After a read or write failed: whether to try again. Waits first, if the descriptor would not block. */
bool rt_should_retry(int fd, short poll_event);
/* Closes a descriptor that was used. False if the use or the closing failed, with the first reason in errno.
 */
bool rt_close_after(int fd, bool succeeded);
/* Gives false, with the reason in errno. */
bool rt_refuse(int reason);

#endif
