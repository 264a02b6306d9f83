#include "mir/pipeline.h"

#include "mir/passes/optimise/optimise.h"
#include "mir/passes/passes.h"

/* Reuse is marked before borrows are inferred, or whatever is matched and rebuilt would come out borrowed. */
const MirPass mir_passes[] = {
    {"prune", mir_prune, true},
    {"simplify", mir_simplify, false},
    {"inline", mir_inline_early, false},
    {"specialise", mir_specialise, false},
    {"inline-late", mir_inline_late, false},
    {"schedule", mir_schedule, false},
    {"loops", mir_improve_loops, false},
    {"cons", mir_loop_constructor_recursion, false},
    {"unroll", mir_unroll_recursion, false},
    {"gather", mir_gather_reads, false},
    {"reuse", mir_mark_reuse, false},
    {"reuse-with", mir_mark_promised_reuse, true},
    {"borrow", mir_infer_borrows, false},
    {"modes", mir_decide_modes, true},
    {"linger", mir_let_lenders_linger, false},
    {"count", mir_insert_counts, true},
    {"unpack", mir_specialise_releases, false},
    {"unique", mir_drop_needless_unshares, false},
};

const uint32_t mir_pass_count = G_N_ELEMENTS(mir_passes);
