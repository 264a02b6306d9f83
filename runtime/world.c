/* Answering a request for real, with changes to files going to the overlay if there is one. Each function
 * that gives false leaves the reason in errno. */
#include "runtime/request.h"

#include "runtime/descriptor.h"
#include "runtime/file_system.h"
#include "runtime/input.h"
#include "runtime/save.h"
#include "runtime/spawn.h"
#include "runtime/str.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>

enum { NANOSECONDS = 1000000000 };
/* As the prelude's FileKind. */
enum { REGULAR_FILE, DIRECTORY, SYMLINK, OTHER_FILE };

static const RtFileSystem *files(void) {
    return rt_options.overlay_fd ? &rt_overlay : &rt_disk;
}

/* A time that an Int cannot hold becomes the nearest that it can. */
static int64_t nanoseconds_of(struct timespec time) {
    int64_t total = 0;
    if (__builtin_mul_overflow(time.tv_sec, NANOSECONDS, &total) ||
        __builtin_add_overflow(total, time.tv_nsec, &total))
        return time.tv_sec < 0 ? INT64_MIN : INT64_MAX;
    return total;
}

static bool read_clock(clockid_t clock, RtAnswer *answer) {
    struct timespec time;
    clock_gettime(clock, &time);
    answer->numbers[0] = nanoseconds_of(time);
    return true;
}

static bool sleep_for(int64_t nanoseconds) {
    struct timespec left = {nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
    return true;
}

static bool read_variable(RtBytes name, RtAnswer *answer) {
    size_t length = (size_t)name.length;
    if (memchr(name.bytes, '\0', length) || memchr(name.bytes, '=', length)) return rt_refuse(EINVAL);
    char *terminated = strndup(name.bytes, length);
    if (!terminated) rt_out_of_memory();
    const char *value = getenv(terminated);
    free(terminated);
    if (value) answer->text = rt_str_append(answer->text, value, (int64_t)strlen(value));
    return value || rt_refuse(ENOENT);
}

static bool draw_random_bytes(int64_t count, RtAnswer *answer) {
    RtStr *text = answer->text = rt_str_reserve(answer->text, count);
    while (text->length < count) {
        ssize_t drawn = getrandom(text->bytes + text->length, (size_t)(count - text->length), 0);
        if (drawn < 0 && errno != EINTR) return false;
        if (drawn > 0) text->length += drawn;
    }
    return true;
}

/* ---- Files ---- */

static bool to_path(RtBytes text, char path[PATH_MAX]) {
    if (memchr(text.bytes, '\0', (size_t)text.length)) return rt_refuse(EINVAL);
    if (text.length >= PATH_MAX) return rt_refuse(ENAMETOOLONG);
    memcpy(path, text.bytes, (size_t)text.length);
    path[text.length] = '\0';
    return true;
}

/* The descriptor of the program's stdout or stderr, if the path names that; or 0. */
static int own_stream(const char *path) {
    RtDestination destination;
    return rt_find_destination(path, &destination) && destination.kind == RT_OWN_STREAM ? destination.stream
                                                                                        : 0;
}

static bool read_file(const char *path, RtAnswer *answer) {
    int fd = files()->open(path, O_RDONLY);
    return fd >= 0 && rt_close_after(fd, rt_read_up_to(fd, INT64_MAX, &answer->text));
}

static bool write_file(const char *path, RtBytes content, RtAnswer *answer) {
    answer->numbers[0] = own_stream(path);
    return answer->numbers[0] || files()->save(path, content.bytes, (size_t)content.length);
}

static void append_name(const char *name, void *context) {
    RtAnswer *answer = context;
    answer->text = rt_str_push_byte(rt_str_append(answer->text, name, (int64_t)strlen(name)), '/');
}

static bool examine(const char *path, RtAnswer *answer) {
    struct stat status;
    if (!files()->status(path, false, &status)) return false;
    mode_t mode = status.st_mode;
    answer->numbers[0] = S_ISREG(mode)   ? REGULAR_FILE
                         : S_ISDIR(mode) ? DIRECTORY
                         : S_ISLNK(mode) ? SYMLINK
                                         : OTHER_FILE;
    answer->numbers[1] = status.st_size;
    answer->numbers[2] = nanoseconds_of(status.st_mtim);
    return true;
}

static bool make_one_folder(const char *path) {
    if (files()->make_folder(path)) return true;
    int reason = errno;
    struct stat status;
    return (files()->status(path, true, &status) && S_ISDIR(status.st_mode)) || rt_refuse(reason);
}

static bool make_folders(char *path) {
    if (make_one_folder(path)) return true;
    if (errno != ENOENT || !*path) return false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool made = make_one_folder(path);
        *slash = '/';
        if (!made) return false;
    }
    return make_one_folder(path);
}

static bool open_file(const char *path, RtFileMode mode, RtAnswer *answer) {
    answer->numbers[0] = mode == RT_READ_ONLY ? 0 : -own_stream(path);
    if (answer->numbers[0]) return true;
    int writing = O_WRONLY | O_CREAT | (mode == RT_APPEND ? O_APPEND : O_TRUNC);
    int fd = files()->open(path, mode == RT_READ_ONLY ? O_RDONLY : writing);
    struct stat status;
    if (fd >= 0 && fstat(fd, &status) == 0 && S_ISDIR(status.st_mode))
        return rt_close_after(fd, rt_refuse(EISDIR));
    answer->numbers[0] = fd;
    return fd >= 0;
}

/* Reading nothing asks the system nothing, which would hide a File in the wrong mode. */
static bool is_open_for(int fd, int access) {
    return (fcntl(fd, F_GETFL) & O_ACCMODE) == access || rt_refuse(EBADF);
}

static bool carry_out(const RtRequest *request, RtAnswer *answer) {
    char path[PATH_MAX], other[PATH_MAX];
    RtBytes subject = request->subject, content = request->content;
    int fd = (int)request->descriptor;
    switch (request->kind) {
    case RT_REQUEST_ENV: return read_variable(subject, answer);
    case RT_REQUEST_NOW: return read_clock(CLOCK_REALTIME, answer);
    case RT_REQUEST_TICKS: return read_clock(CLOCK_MONOTONIC, answer);
    case RT_REQUEST_SLEEP: return sleep_for(request->number);
    case RT_REQUEST_RANDOM_BYTES: return draw_random_bytes(request->number, answer);
    case RT_REQUEST_READ_FILE: return to_path(subject, path) && read_file(path, answer);
    case RT_REQUEST_WRITE_FILE: return to_path(subject, path) && write_file(path, content, answer);
    case RT_REQUEST_LIST_DIR:
        return to_path(subject, path) && files()->list(path, (RtNameVisitor){append_name, answer});
    case RT_REQUEST_STAT: return to_path(subject, path) && examine(path, answer);
    case RT_REQUEST_MAKE_DIR: return to_path(subject, path) && make_folders(path);
    case RT_REQUEST_REMOVE: return to_path(subject, path) && files()->remove(path);
    case RT_REQUEST_RENAME:
        return to_path(subject, path) && to_path(content, other) && files()->rename(path, other);
    case RT_REQUEST_OPEN:
        return to_path(subject, path) && open_file(path, (RtFileMode)request->number, answer);
    case RT_REQUEST_READ:
        return request->number ? rt_read_up_to(fd, request->number, &answer->text)
                               : is_open_for(fd, O_RDONLY);
    case RT_REQUEST_WRITE:
        return content.length ? rt_write_to_file(fd, content.bytes, (size_t)content.length)
                              : is_open_for(fd, O_WRONLY);
    case RT_REQUEST_RUN: return rt_spawn(request, answer);
    case RT_REQUEST_FOREIGN: break; /* the program makes the call */
    }
    return rt_refuse(ENOSYS);
}

void rt_meet_world(const RtRequest *request, RtAnswer *answer) {
    if (carry_out(request, answer)) return;
    answer->error = errno;
    if (answer->text) answer->text->length = 0;
}
