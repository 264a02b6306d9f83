/* The primitives behind the `do` operations that ask the operating system. See request.h.
 *
 * One that gives a Str gives its result, or nothing, or an error's text: the path, `: ` and the reason.
 */
#ifndef RUNTIME_SYSTEM_H
#define RUNTIME_SYSTEM_H

#include "runtime/layout.h"

/* These tell more of the last answer. */
int64_t rt_request_failed(void);
int64_t rt_answer_number(int64_t index);

RtStr *rt_read_variable(const RtStr *name);
int64_t rt_read_time(void);
int64_t rt_read_ticks(void);
void rt_sleep(int64_t nanoseconds);
RtStr *rt_draw_bytes(int64_t count);

RtStr *rt_read_file(const RtStr *path);
RtStr *rt_write_file(const RtStr *path, const RtStr *content);
RtStr *rt_list_names(const RtStr *path);
RtStr *rt_examine_path(const RtStr *path);
RtStr *rt_make_folders(const RtStr *path);
RtStr *rt_remove_path(const RtStr *path);
RtStr *rt_rename_path(const RtStr *from, const RtStr *to);

/* If the first succeeds, the second must follow at once. It gives the File, which holds the path. */
RtStr *rt_open_path(const RtStr *path, int64_t mode);
RtResource *rt_opened_file(RtStr *path);
RtStr *rt_read_from(const RtResource *file, int64_t count);
RtStr *rt_write_to(const RtResource *file, const RtStr *content);

/* `words` has `count` words, with NULs between them. */
RtStr *rt_run_words(const RtStr *words, int64_t count, const RtStr *input);

#endif
