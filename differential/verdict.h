/* What `diff` concludes about one program. */
#ifndef DIFFERENTIAL_VERDICT_H
#define DIFFERENTIAL_VERDICT_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#define VERDICT_KINDS(KIND)                                                                                  \
    KIND(OK, "ok")                                                                                           \
    KIND(NO_MAIN, "no-main")                                                                                 \
    KIND(REFUSED, "refused")                                                                                 \
    KIND(VERIFIER, "verifier")                                                                               \
    KIND(BUILD, "build")                                                                                     \
    KIND(CRASH, "crash")                                                                                     \
    KIND(TIMEOUT, "timeout")                                                                                 \
    KIND(FLOOD, "flood")                                                                                     \
    KIND(EXHAUSTED, "exhausted")                                                                             \
    KIND(RC_FAULT, "rc-fault")                                                                               \
    KIND(LEAK, "leak")                                                                                       \
    KIND(EXPECTED, "expected-stdout")                                                                        \
    KIND(TEST, "test")                                                                                       \
    KIND(STDOUT, "stdout")                                                                                   \
    KIND(STDERR, "stderr")                                                                                   \
    KIND(STATUS, "status")                                                                                   \
    KIND(FILES, "files")                                                                                     \
    KIND(REQUESTS, "requests")                                                                               \
    KIND(EXTERNAL, "external")                                                                               \
    KIND(COUNTS, "counts")                                                                                   \
    KIND(COST, "cost")                                                                                       \
    KIND(HARNESS, "harness")

#define VERDICT_ENUMERATOR(id, text) VERDICT_##id,
typedef enum { VERDICT_KINDS(VERDICT_ENUMERATOR) VERDICT_KIND_COUNT } VerdictKind;
#undef VERDICT_ENUMERATOR

typedef struct {
    int64_t allocs, frees, live, peak_bytes, total_bytes;
} Counts;

/* Its texts are valid UTF-8 without control characters, but for the line ends of `detail`. */
typedef struct {
    VerdictKind kind;
    char *run;       /* the one that failed, such as "native -O2"; or NULL */
    char *pass;      /* the pass that is at fault; or NULL */
    char *summary;   /* one line; NULL if ok */
    GString *detail; /* whole lines */
    Counts counts;   /* the oracle's, at the last level that ran */
    int status;      /* the exit status there */
    double seconds;
} Verdict;

/* Starts as ok. */
Verdict *verdict_new(void);
void verdict_free(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_free)

/* Replaces any earlier failure. Returns false, for the check that failed to return in turn. */
__attribute__((format(printf, 4, 5))) bool verdict_fail(Verdict *verdict, VerdictKind kind, const char *run,
                                                        const char *format, ...);
/* Adds a line to the detail. */
__attribute__((format(printf, 2, 3))) void verdict_note(Verdict *verdict, const char *format, ...);
/* Adds the lines of a child's output to the detail; of a long one, the last few. */
void verdict_quote(Verdict *verdict, GBytes *text);

const char *verdict_kind_name(VerdictKind kind);
json_t *verdict_to_json(const Verdict *verdict);
/* NULL, the result of a worker that died, gives a failure. */
Verdict *verdict_from_json(json_t *json);

#endif
