/* All that a program asks of the operating system, but for its standard streams, is a request with an answer.
 *
 *     system.c     the primitives, which make the requests
 *     recording.c  under `ail diff`: one run records the answers, and the others replay them
 *     world.c      what gives the answers
 */
#ifndef RUNTIME_REQUEST_H
#define RUNTIME_REQUEST_H

#include "runtime/layout.h"

typedef enum {
#define REQUEST(id, ...) RT_REQUEST_##id,
#include "runtime/requests.def"
#undef REQUEST
} RtRequestKind;

typedef enum { RT_REACH_READS, RT_REACH_CHANGES, RT_REACH_EXTERNAL } RtReach;

/* As the prelude's FileMode. */
typedef enum { RT_READ_ONLY, RT_OVERWRITE, RT_APPEND } RtFileMode;

typedef struct {
    const char *bytes;
    int64_t length;
} RtBytes;

/* requests.def says which members each kind has. The others are zero. */
typedef struct {
    RtRequestKind kind;
    RtBytes subject, content;
    int64_t number;
    int64_t descriptor; /* of the open file that `subject` names */
} RtRequest;

enum { RT_ANSWER_NUMBERS = 3 };

typedef struct {
    int64_t error; /* an errno, or 0 */
    int64_t numbers[RT_ANSWER_NUMBERS];
    RtStr *text; /* the asker's empty Str, to append to; NULL if the kind answers without one */
} RtAnswer;

/* Gets the answer from the world or from the recording. A request that may not be made ends the process. */
void rt_ask(const RtRequest *request, RtAnswer *answer);
/* The two halves of rt_ask, for a request that the asker carries out between them. If the first gives true,
 * it has replayed the answer instead, and the second ignores the one that it is given. */
bool rt_replay_own(const RtRequest *request, RtBytes *answer);
void rt_conclude_own(const RtRequest *request, RtBytes answer);
/* Hands the request to the harness, as one that may not be made, and ends the process. */
__attribute__((noreturn)) void rt_refuse_request(const RtRequest *request);
/* Whether answers come from a recording, so that no descriptor in them is open here. */
bool rt_is_replaying(void);
/* Tells the harness how many requests there were. */
void rt_report_requests(void);

/* world.c */
void rt_meet_world(const RtRequest *request, RtAnswer *answer);

/* A recording is a series of these, each followed by its four texts in order, and padded to whole words. */
typedef struct {
    int64_t kind, number, descriptor;
    int64_t error, numbers[RT_ANSWER_NUMBERS];
    uint32_t line, column;
    /* The name of the source file is left out if it is that of the record before. */
    int64_t file_length, subject_length, content_length, answer_length;
} RtRecord;

typedef struct {
    RtRequest request;
    const RtRecord *header;
    RtBytes file, answer;
} RtRecorded;

/* Reads the first record and takes it off `rest`. Keeps `recorded->file` if it has none. False at the end. */
bool rt_next_record(RtBytes *rest, RtRecorded *recorded);

#endif
