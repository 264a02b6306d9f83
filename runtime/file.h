/* Whole files. Writing follows save.h, or overlay.h if there is an overlay. */
#ifndef RUNTIME_FILE_H
#define RUNTIME_FILE_H

#include "runtime/layout.h"

/* These give the content, or nothing, or the error's text; rt_file_failed says which. */
RtStr *rt_read_file(const RtStr *path);
RtStr *rt_write_file(const RtStr *path, const RtStr *content);
int64_t rt_file_failed(void);

#endif
