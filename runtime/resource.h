/* Resources: counted objects that give something back to its owner when they are released. */
#ifndef RUNTIME_RESOURCE_H
#define RUNTIME_RESOURCE_H

#include "runtime/object.h"

/* Takes over the reference to `held`. */
RT_INLINE RtResource *rt_resource_new(int64_t word, void (*close)(int64_t word), RtObject *held) {
    RtResource *resource = rt_alloc(sizeof(RtResource), RT_RESOURCE);
    resource->held = held;
    resource->word = word;
    resource->close = close;
    return resource;
}

#endif
