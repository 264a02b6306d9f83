/* How a variable gets from the piece that defines it to the other pieces that use it.
 *
 * It is an argument of every piece on the way, if they all have a register left. Otherwise it is stored in
 * the function's frame where it is defined, and loaded where it is used. So a jump between pieces costs the
 * same however many variables are live.
 */
#ifndef AOT_CROSSING_H
#define AOT_CROSSING_H

#include "aot/pieces.h"

/* Fills in the pieces' `live_ins` and signatures, and the frame. Their ids must still be those of pieces_cut.
 */
void crossing_decide(Arena *arena, const MirGraph *graph, Partition *partition);

#endif
