/* A call chain in bounded space: its innermost and outermost calls, and how many there are in all. */
#ifndef INTERP_CHAIN_H
#define INTERP_CHAIN_H

#include "mir/mir.h"
#include "runtime/calls.h"

typedef struct {
    const MirSite *inner[RT_CHAIN_INNER];
    const MirSite *outer[RT_CHAIN_OUTER]; /* a ring */
    size_t length;
} Chain;

/* Makes the chain just this instruction. */
void chain_start(Chain *chain, const MirInstr *instr);
/* Adds the next call outwards, with those that were inlined around it. One without a site is left out. */
void chain_add(Chain *chain, const MirInstr *instr);
/* Appends a heading and a line for each call, or nothing for an empty chain. */
void chain_append(GString *out, const Chain *chain);
/* Appends FILE:LINE:COL. */
void place_append(GString *out, RtSite place);

#endif
