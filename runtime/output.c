#include "runtime/output.h"

#include "runtime/descriptor.h"
#include "runtime/format.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

RtOutputBuffer rt_stdout;
void (*rt_before_failed_end)(void);

/* `log_out` buffers for the descriptor that rt_print wrote to last, other than stderr. */
static RtOutputBuffer log_out;
static bool out_is_terminal;
static void (*flush_c_stdout)(void); /* NULL until C is called */

void rt_output_start(void) {
    rt_stdout.fd = STDOUT_FILENO;
    out_is_terminal = isatty(STDOUT_FILENO);
}

static void flush_stdio(void) {
    (void)fflush(stdout);
}

void rt_share_stdout_with_c(void) {
    flush_c_stdout = flush_stdio;
}

static void prepare_failed_end(void) {
    if (rt_before_failed_end) rt_before_failed_end();
}

/* Ends as SIGPIPE would have, had it not been ignored. */
static __attribute__((noreturn)) void end_quietly(void) {
    prepare_failed_end();
    _exit(128 + SIGPIPE);
}

static void deliver(const RtOutputBuffer *stream, const char *bytes, size_t length) {
    if (flush_c_stdout) flush_c_stdout();
    if (rt_write_fully(stream->fd, bytes, length) || stream != &rt_stdout) return;
    if (errno == EPIPE) end_quietly();
    rt_fail_io("write to stdout");
}

static void flush_stream(RtOutputBuffer *stream) {
    size_t used = stream->used;
    stream->used = 0;
    deliver(stream, stream->bytes, used);
}

static inline __attribute__((always_inline)) void put(RtOutputBuffer *stream, const char *bytes,
                                                      size_t length) {
    if (RT_UNLIKELY(length > sizeof stream->bytes - stream->used)) {
        flush_stream(stream);
        if (length > sizeof stream->bytes) {
            deliver(stream, bytes, length);
            return;
        }
    }
    rt_copy_bytes(stream->bytes + stream->used, bytes, (int64_t)length);
    stream->used += length;
}

void rt_flush(void) {
    flush_stream(&log_out);
    flush_stream(&rt_stdout);
}

void rt_write_out(const RtStr *text) {
    put(&rt_stdout, text->bytes, (size_t)text->length);
    if (out_is_terminal && memchr(text->bytes, '\n', (size_t)text->length)) rt_flush();
}

void rt_write_line(const RtStr *text) {
    put(&rt_stdout, text->bytes, (size_t)text->length);
    put(&rt_stdout, "\n", 1);
    if (out_is_terminal) rt_flush();
}

static void write_error_bytes(const char *bytes, size_t length) {
    rt_flush();
    rt_write_fully(STDERR_FILENO, bytes, length);
}

void rt_write_err(const RtStr *text) {
    write_error_bytes(text->bytes, (size_t)text->length);
}

void rt_print(int fd, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = rt_format(format, arguments);
    va_end(arguments);
    if (fd == STDERR_FILENO) {
        write_error_bytes(text, strlen(text));
    } else {
        if (fd != log_out.fd) flush_stream(&log_out);
        log_out.fd = fd;
        put(&log_out, text, strlen(text));
    }
    free(text);
}

void rt_abandon(const char *message, int status) {
    rt_write_fully(log_out.fd, log_out.bytes, log_out.used);
    rt_write_fully(STDOUT_FILENO, rt_stdout.bytes, rt_stdout.used);
    rt_write_fully(STDERR_FILENO, message, strlen(message));
    _exit(status);
}

void rt_fail_io(const char *action) {
    char message[256];
    (void)snprintf(message, sizeof message, "error: cannot %s: %s\n", action, strerror(errno));
    prepare_failed_end();
    rt_abandon(message, RT_EXIT_IO);
}
