#include "runtime/descriptor.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool rt_should_retry(int fd, short poll_event) {
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = poll_event}, 1, -1) >= 0) return true;
    return errno == EINTR;
}

bool rt_write_fully(int fd, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fd, bytes + done, length - done);
        if (written < 0 && !rt_should_retry(fd, POLLOUT)) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

bool rt_close_after(int fd, bool succeeded) {
    int reason = errno;
    bool closed = close(fd) == 0;
    return succeeded ? closed : rt_refuse(reason);
}

bool rt_refuse(int reason) {
    errno = reason;
    return false;
}
