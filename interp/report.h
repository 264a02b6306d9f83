/* Faults and leaks as data, and the one place that words them. Reports go to stderr. */
#ifndef INTERP_REPORT_H
#define INTERP_REPORT_H

#include "interp/chain.h"

typedef enum {
    FAULT_DOUBLE_RELEASE,
    FAULT_USE_AFTER_RELEASE,
    FAULT_SHARED_WRITE,
    FAULT_STATIC_WRITE,
    /* What follows when an update in place changed an object behind an uncounted reference. */
    FAULT_MOVED_OUT,
    FAULT_WRONG_CONSTRUCTOR,
    FAULT_NO_ELEMENT,
    FAULT_UNREACHABLE,
} FaultKind;

typedef struct {
    FaultKind kind;
    RtObject *object; /* of the debug heap, or static; NULL if the fault concerns none */
    bool is_inside;   /* it is no operand of the instruction, but held by one */
} Fault;

/* Reports a fault of the code at this site, which these calls led to, and ends the process. */
__attribute__((cold, noreturn)) void report_fault(Arena *arena, Fault fault, uint32_t site,
                                                  const Chain *calls);

/* The objects of one type that one site allocated and nothing freed. */
typedef struct {
    uint32_t site;
    const char *type;
    int64_t objects, bytes;
    int64_t first; /* the lowest serial number */
} Leak;

typedef VEC(Leak) Leaks;

/* `leaks` has the largest group first. It is empty if the heap kept no record. */
void report_leaks(Arena *arena, Leaks leaks);
void report_calls(const Chain *calls);

/* Writes the text after everything that the program has written, and frees it. */
void report_write(GString *text);

#endif
