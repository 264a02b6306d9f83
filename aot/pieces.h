/* Cutting a large function into pieces of bounded size, each of which becomes one function for LLVM.
 *
 * A piece is a set of blocks that can be entered only at its first. An edge to another piece becomes a tail
 * call. So the stack holds one piece of a running function at a time, and any piece can return from it.
 * A function that is not large is a single piece.
 */
#ifndef AOT_PIECES_H
#define AOT_PIECES_H

#include "aot/convention.h"
#include "mir/graph.h"

typedef struct {
    const MirFunction *function;
    uint32_t id;            /* its index among all of the program's pieces */
    MirBlocks blocks;       /* in reverse postorder */
    MirValues live_ins;     /* the variables of other pieces that it takes as arguments */
    MirSignature signature; /* takes its first block's parameters, and then the `live_ins` */
    uint32_t part;          /* of the program, which is one LLVM module */
    bool is_quick;          /* it is compiled without optimisation */
    bool is_exported;       /* code in another part may call it */
} Piece;

typedef VEC(Piece *) Pieces;

/* How one function is cut. */
typedef struct {
    Pieces pieces;          /* the first has the entry block, and is the function for its callers */
    Piece **piece_of_block; /* by id; NULL for a cleanup block that this build never runs */
    bool *is_join;          /* by block id: several edges lead to it */
    /* The frame holds the variables that later pieces need and do not take as arguments. */
    uint32_t frame_words;
    uint32_t *frame_slots; /* by variable id: from 1, or 0 if it is not in the frame; NULL without a frame */
} Partition;

typedef struct {
    uint32_t whole;      /* the heaviest function that is not cut */
    uint32_t piece;      /* the weight of a full piece */
    uint32_t arms;       /* of the widest switch that stays whole */
    uint32_t group_arms; /* of each switch that a wider one is split into */
} CutLimits;

/* About one for each instruction, and more for one with many operands. */
uint32_t piece_weigh(const MirBlock *block);

/* Splits those blocks and switches of a large function that are too much for one piece. */
void pieces_prepare(MirProgram *program, MirFunction *function, CutLimits limits);
/* Gives each block its piece. The pieces' other members are left for the caller to fill in. */
Partition pieces_cut(Arena *arena, const MirGraph *graph, const Conventions *conventions, CutLimits limits);

#endif
