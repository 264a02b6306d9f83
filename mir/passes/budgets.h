/* Every limit on how much work a pass does, with its reason and what happens past it.
 *
 * The limits keep the compiler's time linear in the size of the program. Past one, the code is left as it is,
 * which costs a constant factor at run time and never changes a result. A "size" is what mir_function_size
 * gives: about one for each instruction.
 */
#ifndef MIR_PASSES_BUDGETS_H
#define MIR_PASSES_BUDGETS_H

#include "mir/mir.h"

/* ---- Whole functions ---- */
enum {
    /* A function with more variables, some 40,000 lines of source, outgrows the processor's caches, so each
     * walk over it is slow. It is simplified once, and the passes that only tune code leave it alone. */
    OVERSIZED_VARIABLES = 100000,
    /* A function with more variables is copied once by `prune`, so that its instructions lie in order in
     * memory. For a smaller one the copy would cost more than it saves. */
    COMPACTED_VARIABLES = 40000,
};

static inline bool mir_is_oversized(const MirFunction *function) {
    return function->variable_count > OVERSIZED_VARIABLES;
}

/* ---- simplify ---- */
enum {
    /* Each round over a function takes linear time, and may enable another. What a further round would have
     * gained stays in the code. A function with many blocks gets fewer rounds. */
    SIMPLIFY_ROUNDS = 10,
    SIMPLIFY_LONG_BLOCKS = 2000,
    SIMPLIFY_LONG_ROUNDS = 3,
    /* How many earlier switches on a value are consulted, and how many keys a default arm may rule out. More
     * would make a long chain of tests quadratic. Past either, a switch that could be decided stays. */
    FACTS_CONSULTED = 4,
    FACTS_EXCLUDED_KEYS = 8,
    /* Threading a jump copies its target block. A larger target is not copied, and its switch still runs. */
    THREAD_INSTRS = 10,
    THREAD_PARAMS = 32,
    THREAD_ARMS = 64,
    /* Bypassing an empty block copies its jump's arguments to each predecessor. With more, the block stays.
     */
    BYPASS_ARGS = 24,
    /* Unboxing gives a block a parameter for each field. A wider object is still allocated. */
    UNBOX_FIELDS = 24,
    /* Each cell that becomes a local may add a parameter to every block of its loop, which is quadratic for a
     * long chain of iterators. The cells of a longer chain stay on the heap, and are read and written there.
     */
    PROMOTED_CELLS = 48,
    /* How many appends to a temporary Str move onto the Str that it is added to. The earlier ones of a longer
     * chain still build a temporary. */
    APPEND_CHAIN = 16,
};

/* ---- inline ---- */
enum {
    /* The largest callee that is inlined, for each reason to inline it. A larger one stays a call. */
    INLINE_TINY = 8,            /* no larger than the call, so even on a path that ends in a panic */
    INLINE_SMALL = 30,          /* the call is a good part of its cost */
    INLINE_GIVEN_DATA = 60,     /* an argument is an object that need then not be allocated */
    INLINE_GIVEN_CLOSURE = 200, /* an argument is a closure that can then be called directly */
    INLINE_REBUILDING = 250,    /* it rebuilds an argument, whose memory the caller could then reuse */
    INLINE_LARGEST = 300,       /* it has one caller, or is a step of an iterator */
    /* A function may grow by a fixed amount, and by a multiple of its size up to a cap, which bounds the time
     * of all later passes and of LLVM. Its remaining calls then stay calls. */
    INLINE_FREE_GROWTH = 2500,
    INLINE_GROWTH_FACTOR = 3,
    INLINE_MOST_GROWTH = 20000,
    /* How much of that may come from functions that lead back to it, or each in a ring would hold them all.
     */
    INLINE_CYCLE_GROWTH = 300,
    /* How deep inlined calls may nest, which bounds the search for recursion. A deeper call stays. */
    INLINE_DEPTH = 100,
    /* How often a function is scanned and simplified. A call that only a further scan would resolve stays. */
    INLINE_SCANS = 4,
};

/* ---- specialise: past any of these, the closure is still allocated and applied ---- */
enum {
    SPECIALISE_SIZE = 1000,         /* of a callee, since each copy must be compiled */
    SPECIALISE_PARAMS = 24,         /* of a copy, which takes every capture as a parameter */
    SPECIALISE_DEPTH = 8,           /* of copies made for copies: a recursion may wrap its closure for ever */
    SPECIALISE_FREE_GROWTH = 20000, /* all copies together may be this much larger than the program */
};

/* ---- dispatch: past either, the closure is applied as before ---- */
enum {
    DISPATCH_LEAVES = 4,    /* of one closure type, since each is tested for and copied at every `apply` */
    DISPATCH_APPLIES = 100, /* in the whole program, which bounds its growth */
};

/* ---- onto: past any of these, a Str is still built by itself and then copied ---- */
enum {
    /* Of a function that is copied or rewritten. Each concat may need a search of all of it, and each rewrite
     * a new analysis. */
    ONTO_SIZE = 1500,
    ONTO_REWRITES = 64,
    ONTO_STARTS = 64, /* the branches in which one Str may begin, which are looked for at each instruction */
};

/* ---- schedule ---- */
enum {
    /* How far down the dominator tree a `new` may move; each use walks that far. Else it stays in place. */
    SCHEDULE_DISTANCE = 32,
};

/* ---- loops ---- */
enum {
    /* Each round merges one level of directly nested loops, and joins their parameters. Else they stay two.
     */
    MERGE_ROUNDS = 4,
    MERGE_PARAMS = 32,
    /* How many values and comparisons the proof of one index check may look at. Past it, the check stays. */
    BOUNDS_STEPS = 64,
    /* How far into a loop's header a length is looked for. A later one is read in every iteration. */
    HOIST_INSTRS = 32,
    /* Peeling doubles a loop's code. So the loop must be small, and lose one instruction in so many.
     * Otherwise every iteration repeats the invariant work. */
    PEEL_INSTRS = 100,
    PEEL_INSTRS_PER_SAVING = 20,
    /* Each read of a List that is never made is a switch over its elements. A longer List, or one with more
     * reads, is made. */
    WALKED_LENGTH = 9,
    WALKED_READS = 12,
    /* How many blocks the search for a later use of a mapped List may visit, and how many levels of nested
     * Lists are overwritten. Past either, the loop fills a new List. */
    OVERWRITE_BLOCKS = 128,
    OVERWRITE_ROUNDS = 2,
    /* A loop is flattened if it has so few iterations, and all its copies so few instructions. Each round
     * takes one level of a nest. Otherwise it stays a loop, and the one around it keeps its checks. */
    FLATTEN_ITERATIONS = 4,
    FLATTEN_INSTRS = 200,
    FLATTEN_ROUNDS = 2,
    /* Versioning doubles a loop's code too. So the loop must be small, and lose one check in so many
     * instructions, where a call counts as several. Otherwise it keeps its checks, and may be peeled. */
    VERSION_INSTRS = 160,
    VERSION_PARAMS = 16,
    VERSION_INSTRS_PER_SAVING = 16,
    VERSION_CALL_INSTRS = 48,
    /* LLVM takes some 10 ms more for each, so a function's later loops keep their checks. */
    VERSION_LOOPS = 48,
};

/* ---- cons and unroll ---- */
enum {
    /* How many empty blocks may lie between a constructor and its `return`. A cycle of them has no end, and
     * tidying leaves far fewer. Past it, the recursion stays a recursion, as at -O0. */
    CONS_JUMPS = 8,
    /* The size of all the copies that a function gets of itself, in each of two rounds. So the smallest are
     * unrolled twice, the next once, and a larger one makes all its calls. */
    UNROLL_FIRST_GROWTH = 160,
    UNROLL_SECOND_GROWTH = 400,
    /* All the copies together may be this large, and add one instruction in so many to the program, since
     * LLVM must compile each. The larger recursions then make all their calls. */
    UNROLL_FREE_GROWTH = 800,
    UNROLL_SIZE_PER_GROWTH = 40,
};

/* ---- The ownership passes ---- */
enum {
    /* How far a chain of lenders is followed, as that is done at many instructions. A more distant lender is
     * not used, so the part gets a count of its own. */
    LENDER_STEPS = 32,
    /* How many objects are tracked for reuse, as each is looked at for every instruction. The oldest is then
     * forgotten: it is freed, and a new one allocated. */
    REUSE_DONORS = 32,
    /* How many fields of an object are watched, to tell that it will be rebuilt. If none of those is, another
     * `new` may take its memory first. */
    REUSE_PUT_BACK = 8,
    /* How many instructions an `unpack` may move down, which also bounds a recursion. It stops there, and is
     * lazy if some path then has no `reuse`. */
    SINK_DISTANCE = 64,
    /* How many blocks the search for a path from an `unpack` that misses every `reuse` may visit. Past it,
     * the `unpack` is lazy, which costs a test. */
    SURE_REUSE_BLOCKS = 64,
    /* How many fields of the types that a parameter can reach are looked at, once for each recursion that it
     * enters. Past it, the parameter is not taken to be old, and so is owned. */
    OLD_VALUE_FIELDS = 10000,
    /* How many blocks a loop may have for a structure to be kept alive across it; the search is quadratic.
     * A larger loop retains and releases each node that it visits. */
    LINGER_LOOP_BLOCKS = 32,
    /* How many releases an early exit lists by itself. Many exits with long lists would make the code
     * quadratic, so one with more jumps to a chain of releases that it has in common with other exits. */
    LISTED_RELEASES = 24,
    /* How many instructions such an exit may have, as they are searched for updates. A longer one lists its
     * releases. */
    CROWDED_EXIT_INSTRS = 200,
};

#endif
