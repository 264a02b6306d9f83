#include "runtime/input.h"

#include "runtime/descriptor.h"
#include "runtime/output.h"
#include "runtime/text.h"

#include <poll.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10, PRESIZED_BYTES = 1 << 20 };

/* The bytes from `start` to `end` are read but not yet handed out. */
static struct {
    char *bytes;
    size_t start, end, capacity;
    bool ended;
} input;

static ssize_t read_some(int fd, char *bytes, size_t room) {
    for (;;) {
        ssize_t count = read(fd, bytes, room);
        if (count >= 0 || !rt_should_retry(fd, POLLIN)) return count;
    }
}

static size_t unread_bytes(void) {
    return input.end - input.start;
}

static bool read_more(void) {
    if (input.ended) return false;
    if (input.start) memmove(input.bytes, input.bytes + input.start, unread_bytes());
    input.end -= input.start;
    input.start = 0;
    if (input.end == input.capacity) {
        input.capacity = input.capacity ? 2 * input.capacity : READ_BYTES;
        input.bytes = rt_reallocate(input.bytes, input.capacity);
    }
    rt_flush();
    ssize_t count = read_some(STDIN_FILENO, input.bytes + input.end, input.capacity - input.end);
    if (count < 0) rt_fail_io("read stdin");
    input.end += (size_t)count;
    input.ended = count == 0;
    return !input.ended;
}

int64_t rt_input_ended(void) {
    return !unread_bytes() && !read_more();
}

static RtStr *take_input(int64_t length, size_t consumed) {
    const char *bytes = consumed ? input.bytes + input.start : "";
    input.start += consumed;
    return rt_str_from(bytes, length);
}

RtStr *rt_read_line(void) {
    size_t searched = 0;
    while (searched < unread_bytes() || read_more()) {
        const char *line = input.bytes + input.start;
        const char *feed = memchr(line + searched, '\n', unread_bytes() - searched);
        if (feed) return take_input(rt_line_length(line, feed), (size_t)(feed - line) + 1);
        searched = unread_bytes();
    }
    return take_input((int64_t)searched, searched);
}

/* The Str grows only when it is full, so its final size does not depend on how the reads fell. */
static RtStr *with_some_room(RtStr *text) {
    return rt_str_room(text) ? text : rt_str_reserve(text, text->length + 1024);
}

bool rt_read_up_to(int fd, int64_t limit, RtStr **text) {
    /* A reader of pieces mostly gets all that it asks for, and a huge limit says nothing. */
    if (limit <= PRESIZED_BYTES) *text = rt_str_reserve(*text, limit);
    while (limit > 0) {
        RtStr *roomy = *text = with_some_room(*text);
        int64_t room = rt_str_room(roomy);
        ssize_t count = read_some(fd, roomy->bytes + roomy->length, (size_t)(room < limit ? room : limit));
        if (count <= 0) return count == 0;
        roomy->length += count;
        limit -= count;
    }
    return true;
}

RtStr *rt_read_bytes(int64_t count) {
    while (unread_bytes() < (uint64_t)count && read_more()) continue;
    size_t taken = unread_bytes() < (uint64_t)count ? unread_bytes() : (size_t)count;
    return take_input((int64_t)taken, taken);
}

RtStr *rt_read_all(void) {
    RtStr *text = rt_str_new(0);
    while (unread_bytes()) text = rt_str_push_byte(with_some_room(text), input.bytes[input.start++]);
    rt_flush();
    if (!input.ended && !rt_read_up_to(STDIN_FILENO, INT64_MAX, &text)) rt_fail_io("read stdin");
    input.ended = true;
    return rt_str_fit(text);
}
