/* The overlay: with `rt_options.overlay`, a program's writes go into that folder, under their absolute paths,
 * and its reads see them there. Each function that gives false leaves the reason in errno. */
#ifndef RUNTIME_OVERLAY_H
#define RUNTIME_OVERLAY_H

#include "runtime/save.h"

/* False without an overlay, and for what keeps nothing: the program's own streams, and the likes of
 * /dev/null. */
bool rt_overlay_takes(const RtDestination *destination);
/* Writes to a device or a FIFO add up, as they would for whoever reads the real one. */
bool rt_overlay_write(const RtDestination *destination, const char *bytes, size_t length);
/* Whether the program has written this regular file, and if so where its content is. */
bool rt_overlay_find(const char *path, char shadow[PATH_MAX]);

#endif
