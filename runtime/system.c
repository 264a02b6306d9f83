#include "runtime/system.h"

#include "runtime/descriptor.h"
#include "runtime/output.h"
#include "runtime/request.h"
#include "runtime/resource.h"
#include "runtime/str.h"

#include <errno.h>
#include <unistd.h>

static RtAnswer last;

int64_t rt_request_failed(void) {
    return last.error != 0;
}

int64_t rt_answer_number(int64_t index) {
    return last.numbers[index];
}

static RtBytes bytes_of(const RtStr *text) {
    return (RtBytes){text->bytes, text->length};
}

static int64_t ask_for_number(RtRequest request) {
    last = (RtAnswer){0};
    rt_ask(&request, &last);
    return last.numbers[0];
}

/* Every answer starts from one new Str, so a replayed one allocates as a real one does. */
static void start_answer(void) {
    last = (RtAnswer){.text = rt_str_new(0)};
}

static RtStr *result_or_error(RtBytes name) {
    RtStr *text = last.text;
    last.text = NULL;
    if (!last.error) return rt_str_fit(text);
    const char *reason = strerror((int)last.error);
    text = rt_str_append(rt_str_append(rt_str_fit(text), name.bytes, name.length), ": ", 2);
    return rt_str_append(text, reason, (int64_t)strlen(reason));
}

static RtStr *ask_for_text(RtRequest request) {
    start_answer();
    rt_ask(&request, &last);
    return result_or_error(request.subject);
}

static RtStr *ask_about(RtRequestKind kind, const RtStr *subject) {
    return ask_for_text((RtRequest){kind, .subject = bytes_of(subject)});
}

RtStr *rt_read_variable(const RtStr *name) {
    return ask_about(RT_REQUEST_ENV, name);
}

int64_t rt_read_time(void) {
    return ask_for_number((RtRequest){.kind = RT_REQUEST_NOW});
}

int64_t rt_read_ticks(void) {
    return ask_for_number((RtRequest){.kind = RT_REQUEST_TICKS});
}

void rt_sleep(int64_t nanoseconds) {
    rt_flush();
    ask_for_number((RtRequest){RT_REQUEST_SLEEP, .number = nanoseconds});
}

RtStr *rt_draw_bytes(int64_t count) {
    RtStr *bytes = ask_for_text((RtRequest){RT_REQUEST_RANDOM_BYTES, {"", 0}, .number = count});
    errno = (int)last.error;
    if (errno) rt_fail_io("draw random bytes");
    return bytes;
}

RtStr *rt_read_file(const RtStr *path) {
    return ask_about(RT_REQUEST_READ_FILE, path);
}

/* Every run has its own streams, so this is no request. */
static void write_to_own_stream(int64_t stream, const RtStr *content) {
    rt_flush();
    if (!rt_write_fully((int)stream, content->bytes, (size_t)content->length)) last.error = errno;
}

RtStr *rt_write_file(const RtStr *path, const RtStr *content) {
    start_answer();
    rt_ask(&(RtRequest){RT_REQUEST_WRITE_FILE, bytes_of(path), .content = bytes_of(content)}, &last);
    if (last.numbers[0]) write_to_own_stream(last.numbers[0], content);
    return result_or_error(bytes_of(path));
}

RtStr *rt_list_names(const RtStr *path) {
    return ask_about(RT_REQUEST_LIST_DIR, path);
}

RtStr *rt_examine_path(const RtStr *path) {
    return ask_about(RT_REQUEST_STAT, path);
}

RtStr *rt_make_folders(const RtStr *path) {
    return ask_about(RT_REQUEST_MAKE_DIR, path);
}

RtStr *rt_remove_path(const RtStr *path) {
    return ask_about(RT_REQUEST_REMOVE, path);
}

RtStr *rt_rename_path(const RtStr *from, const RtStr *to) {
    return ask_for_text((RtRequest){RT_REQUEST_RENAME, bytes_of(from), .content = bytes_of(to)});
}

RtStr *rt_open_path(const RtStr *path, int64_t mode) {
    return ask_for_text((RtRequest){RT_REQUEST_OPEN, bytes_of(path), .number = mode});
}

static void close_descriptor(int64_t descriptor) {
    close((int)descriptor);
}

RtResource *rt_opened_file(RtStr *path) {
    int64_t descriptor = last.numbers[0];
    bool is_open_here = descriptor >= 0 && !rt_is_replaying();
    return rt_resource_new(descriptor, is_open_here ? close_descriptor : NULL, &path->object);
}

static RtRequest request_on(RtRequestKind kind, const RtResource *file) {
    return (RtRequest){kind, bytes_of((const RtStr *)file->held), .descriptor = file->word};
}

RtStr *rt_read_from(const RtResource *file, int64_t count) {
    RtRequest request = request_on(RT_REQUEST_READ, file);
    request.number = count;
    return ask_for_text(request);
}

RtStr *rt_write_to(const RtResource *file, const RtStr *content) {
    RtRequest request = request_on(RT_REQUEST_WRITE, file);
    request.content = bytes_of(content);
    if (file->word >= 0) return ask_for_text(request);
    start_answer();
    write_to_own_stream(-file->word, content);
    return result_or_error(request.subject);
}

RtStr *rt_run_words(const RtStr *words, int64_t count, const RtStr *input) {
    rt_flush();
    start_answer();
    rt_ask(&(RtRequest){RT_REQUEST_RUN, bytes_of(words), bytes_of(input), .number = count}, &last);
    return result_or_error((RtBytes){words->bytes, (int64_t)strnlen(words->bytes, (size_t)words->length)});
}
