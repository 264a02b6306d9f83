/* Running another program to its end. */
#ifndef RUNTIME_SPAWN_H
#define RUNTIME_SPAWN_H

#include "runtime/request.h"

/* Answers an RT_REQUEST_RUN. False leaves the reason in errno. */
bool rt_spawn(const RtRequest *request, RtAnswer *answer);

#endif
