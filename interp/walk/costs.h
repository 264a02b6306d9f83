/* What each line of the source allocates and copies, for `--profile` and for the reports of `diff`. */
#ifndef INTERP_WALK_COSTS_H
#define INTERP_WALK_COSTS_H

#include "interp/image.h"
#include "interp/interp.h"

typedef enum {
    COST_ALLOCATED, /* growth adds bytes, but no times */
    COST_COPIED,
    COST_AT_PEAK, /* the bytes of its objects that were live at about the time of the peak */
    COST_KIND_COUNT,
} CostKind;

typedef struct {
    const MirSite *site;
    int64_t times[COST_KIND_COUNT], bytes[COST_KIND_COUNT];
} LineCost;

typedef VEC(LineCost) LineCosts;

/* Listens to the debug heap, as far as the options ask for it. */
void costs_start(const Image *image, const InterpOptions *options);
/* One entry for each line that has cost anything so far, in order of file and line. */
LineCosts costs_by_line(void);
/* `FILE:LINE in FUNCTION`, printable. The caller frees it. */
char *costs_name_line(const MirSite *site);
/* Writes the list that the options' `costs_fd` asks for, if it does. */
void costs_write(void);

#endif
