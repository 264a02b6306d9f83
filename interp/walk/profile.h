/* `--profile`: the source lines that allocate most, and those that copy shared values most. */
#ifndef INTERP_WALK_PROFILE_H
#define INTERP_WALK_PROFILE_H

#include "interp/image.h"

/* Listens to the watched heap, in addition to whatever already does. */
void profile_start(const Image *image);
void profile_report(const Image *image);

#endif
