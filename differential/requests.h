/* The recording of what one run asked of the system, which every other run must ask too. */
#ifndef DIFFERENTIAL_REQUESTS_H
#define DIFFERENTIAL_REQUESTS_H

#include "differential/run.h"

/* Whether the run was ended at a request: by the recorder's overlay, or for not being the recorded one. */
bool was_refused(const Run *run);
/* Whether the run made the recorder's requests and no others. Both are over, and they may be one. */
bool compare_requests(const Run *recorder, const Run *run, Verdict *verdict);

/* Calls `visit` for each file that the recorder wrote whole, in order, until that gives false. */
bool each_written_file(const Run *recorder, bool (*visit)(const char *path, GBytes *content, void *context),
                       void *context);

#endif
