/* Every limit on how much work the back end does, with its reason and what happens past it.
 *
 * The limits keep the time of a build linear in the size of the program. Past one, the code is slower by a
 * constant factor, and its results are the same. A "weight" is what piece_weigh gives: about one for each
 * instruction.
 */
#ifndef AOT_BUDGETS_H
#define AOT_BUDGETS_H

/* ---- Pieces ---- */
enum {
    /* LLVM's time for each instruction grows with the function, and so does its stack frame. A heavier
     * function is cut into pieces, and a jump between two of them costs about as much as a call. */
    WHOLE_FUNCTION_WEIGHT = 5000,
    /* LLVM slows down much sooner on long code than on wide code, and long code loses least by being cut. So
     * a function is also cut if one path down its dominator tree weighs more than this. */
    WHOLE_PATH_WEIGHT = 1000,
    /* The weight at which a piece is full, and the next one starts. */
    PIECE_WEIGHT = 500,
    /* Replaces these three at -O0, where each variable takes stack, so that a million nested calls still fit.
     */
    UNOPTIMISED_PIECE_WEIGHT = 120,
    /* Code this light costs LLVM no more than a jump to another piece would, so it joins even a full piece.
     */
    TRIVIAL_WEIGHT = 6,
    /* LLVM is quadratic in the edges into one block. A block of a cut function with more starts a piece. */
    JOINED_EDGES = 128,
    /* LLVM is quadratic in the cases of one function. A switch with more arms first chooses among groups of
     * them, which costs a second jump. */
    SWITCH_ARMS = 1000,
    SWITCH_GROUP_ARMS = 250,
    /* How many words a piece takes as arguments, which is what fits in registers. Its other variables from
     * earlier pieces are read from the function's frame. */
    PIECE_ARGUMENTS = 6,
    /* These replace the limits above under `cuts_finely`, so that small test programs have many pieces. */
    FINE_PIECE_WEIGHT = 12,
    FINE_SWITCH_ARMS = 3,
};

/* ---- Effort ---- */
enum {
    /* A program up to this weight is optimised whole, which takes about half a second. In a heavier one, only
     * hot code is optimised. */
    WHOLE_PROGRAM_WEIGHT = 4000,
    /* Code that may run this often is hot. Code that cannot would not win back the time to optimise it. */
    HOT_RUNS = 32,
    /* Hot code of twice this weight is divided into parts of at least this, which are compiled side by side.
     * A call from one part to another is not inlined by LLVM. */
    PART_WEIGHT = 2000,
};

/* ---- Vectors: past any of these, a loop runs one iteration at a time ---- */
enum {
    VECTOR_INSTRS = 120,    /* of a loop, since every lane runs all its branches */
    VECTOR_LOOPS = 48,      /* of a function, since LLVM takes some milliseconds for each kernel */
    VECTOR_ITERATIONS = 12, /* a loop with fewer would not win back the call and the prologue */
};

/* ---- Choices and prefetching ---- */
enum {
    /* A choice runs all its arms. A larger one keeps its branches. */
    CHOICE_INSTRS = 14,
    CHOICE_BLOCKS = 20,
    /* How many operations may stand between a read and the comparison that starts a choice. */
    CHOICE_DEPTH = 2,
    /* A larger loop hides the wait for memory behind its own work, and gets no prefetch. */
    LOOKAHEAD_INSTRS = 200,
};

/* ---- Applying a closure ---- */
enum {
    /* How many functions an `apply` tests for and calls directly. It calls the others through a table. */
    APPLY_DIRECT_TARGETS = 4,
    /* If a closure type has more functions, a test would seldom succeed, so all go through the table. */
    APPLY_CANDIDATES = 32,
    /* A direct target without calls and with this many instructions is inlined. A larger one is called. */
    APPLY_INLINED_INSTRS = 30,
};

/* ---- Twins: past either, the switch stays a branch ---- */
enum {
    TWIN_INSTRS = 12,   /* of each arm: in a longer one, a wrong prediction matters less than the selects */
    TWIN_OPERANDS = 16, /* of one instruction, since each may cost a select */
};

/* ---- Destroyers: past any of these, the runtime's worklist frees the object, about half as fast ---- */
enum {
    DESTROYER_DEPTH = 200,    /* of destroyers calling each other, which bounds the stack */
    DESTROYER_LAYOUTS = 32,   /* of one type, since each is a case of the destroyer */
    DESTROYER_REFERENCES = 8, /* in one object or element, since each release is written out */
};

/* A destroyer has a copy of its cases for each field of its own type. If that makes more cases than this, it
 * calls itself for each child. */
enum { DESTROYER_UNROLLED_CASES = 32 };

/* A debugger is shown at most this many nested scopes, bindings from before a piece, and references that may
 * die. Past that, a long function's locals are left out, since each piece would describe them all again. */
enum { DEBUG_SCOPES = 128, DEBUG_BINDINGS = 512, DEBUG_REFERENCES = 128 };

#endif
