#include "runtime/file.h"

#include "runtime/descriptor.h"
#include "runtime/input.h"
#include "runtime/output.h"
#include "runtime/overlay.h"
#include "runtime/str.h"

#include <errno.h>
#include <fcntl.h>

static bool last_file_failed;

int64_t rt_file_failed(void) {
    return last_file_failed;
}

static bool to_system_path(const RtStr *text, char path[PATH_MAX]) {
    if (memchr(text->bytes, '\0', (size_t)text->length)) return rt_refuse(EINVAL);
    if (text->length >= PATH_MAX) return rt_refuse(ENAMETOOLONG);
    memcpy(path, text->bytes, (size_t)text->length);
    path[text->length] = '\0';
    return true;
}

static bool read_whole_file(const char *path, RtStr **content) {
    char shadow[PATH_MAX];
    int fd = open(rt_overlay_find(path, shadow) ? shadow : path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 && rt_close_after(fd, rt_read_to_end(fd, content));
}

static bool write_whole_file(const char *path, const char *bytes, size_t length) {
    RtDestination destination;
    if (!rt_find_destination(path, &destination)) return false;
    if (rt_overlay_takes(&destination)) return rt_overlay_write(&destination, bytes, length);
    return rt_save(&destination, bytes, length, (RtSaveOptions){0});
}

/* Gives the result, or after a failure the path and errno's reason. */
static RtStr *conclude_access(const RtStr *path, bool succeeded, RtStr *result) {
    last_file_failed = !succeeded;
    if (succeeded) return result;
    const char *text = strerror(errno);
    rt_release((RtObject *)result);
    return rt_str_append(rt_str_append(rt_str_clone(path), ": ", 2), text, (int64_t)strlen(text));
}

RtStr *rt_read_file(const RtStr *path) {
    char system_path[PATH_MAX];
    RtStr *content = rt_str_new(0);
    bool succeeded = to_system_path(path, system_path) && read_whole_file(system_path, &content);
    return conclude_access(path, succeeded, content);
}

RtStr *rt_write_file(const RtStr *path, const RtStr *content) {
    char system_path[PATH_MAX];
    RtStr *nothing = rt_str_new(0);
    rt_flush(); /* the file may be stdout */
    bool succeeded = to_system_path(path, system_path) &&
                     write_whole_file(system_path, content->bytes, (size_t)content->length);
    return conclude_access(path, succeeded, nothing);
}
