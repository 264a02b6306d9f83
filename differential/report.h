/* Reporting verdicts as they come: as lines or JSON on stdout, and at the end as a summary and JUnit XML. */
#ifndef DIFFERENTIAL_REPORT_H
#define DIFFERENTIAL_REPORT_H

#include "differential/verdict.h"

typedef struct {
    const char *suite; /* the command */
    const char *noun;  /* what is counted: "program" or "test" */
    bool json;
    const char *junit; /* a path, or NULL */
    unsigned total;
    bool oracle_only; /* native code is not checked, which every form of the report says */

    unsigned passed, failed, skipped;
    double seconds;
    GString *cases;         /* the XML so far */
    GHashTable *case_names; /* those in it, after their file's */
    char *progress;         /* the line that a terminal shows */
} Report;

/* The caller fills in the first group of members. */
void report_begin(Report *report);
/* `title` is a test's, or NULL. */
void report_add(Report *report, const char *path, const char *title, const Verdict *verdict);
void report_skip(Report *report);
/* On a terminal, shows what the next result waits for. */
void report_step(Report *report, const char *path, const char *step);
/* Frees what the report holds. False if the JUnit file cannot be written. */
bool report_end(Report *report, bool interrupted, GError **error);

#endif
