/* `--profile`: the source lines that allocate most, and those that copy shared values most. */
#ifndef INTERP_WALK_PROFILE_H
#define INTERP_WALK_PROFILE_H

/* Needs costs_start. */
void profile_report(void);

#endif
