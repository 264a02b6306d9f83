/* Inlining, callees first.
 *
 * Gives:  the callee's body instead of a call, if the callee is small, is used once, is given a known
 *         closure or object, is a step of an iterator, or takes data apart and rebuilds it. Each function
 *         that changed is simplified again.
 * Memory: in the copy each value dies at its last use, as an owned parameter does at -O0.
 *
 * A copy is folded and scanned as soon as it is made, before the code that follows the call. An `apply` in
 * the copy then becomes a call, which is inlined too, so a whole chain of iterators opens up in one scan.
 *
 * The early pass does not inline a pure function with a loop, such as a search. CSE can remove a repeated
 * call but not a repeated loop, and so `map_get` followed by `map_put` looks for the key once.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/splice.h"
#include "mir/passes/optimise/steps.h"

/* The inlined calls that a block came from, innermost first. */
typedef struct Origin {
    const MirFunction *callee;
    const struct Origin *outer;
    uint32_t depth;
} Origin;

typedef struct {
    MirBlock *block;
    const Origin *origin;
} Pending;

typedef struct {
    MirBuilder builder;
    Arena *scratch;
    uint32_t *uses; /* NULL, or by function id: its calls and closures */
    bool is_early;
    bool was_guarded;      /* whether a call that it has inlined had an unwind edge */
    int64_t room;          /* how much the function may still grow */
    int64_t overdraft;     /* and how much beyond that, by tiny callees */
    uint32_t cycle_growth; /* what it has taken from the other functions of its recursion */
    VEC(Pending) pending;
    GHashTable *reached; /* the blocks that a scanned edge goes to */
} Inliner;

static bool calls_itself(const MirFunction *function) {
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (mir_is_call_of(instr, function)) return true;
    return false;
}

/* Whether it reads a parameter's fields, and makes an object of the same type that could reuse its memory. */
static bool rebuilds(const MirFunction *function) {
    const MirType *read = NULL;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (instr->op == MIR_NEW && instr->layout->type == read) return true;
            if (instr->op != MIR_FIELD || instr->layout->type->kind != MIR_DATA) continue;
            const MirValue *object = instr->args.items[0];
            if (object->kind == MIR_VARIABLE && object->id < function->signature.params.count)
                read = object->type;
        }
    }
    return false;
}

static bool is_given_known(const MirInstr *call, MirKind kind) {
    EACH (i, call->args)
        if (call->args.items[i]->type->kind == kind && mir_known_object(call->args.items[i]).layout)
            return true;
    return false;
}

/* Two stages of one iterator chain may be the same function, so a callee that is given a known closure may
 * be inlined inside its own copy. */
static bool would_recurse(const Origin *origin, const MirInstr *call) {
    if (origin->depth >= INLINE_DEPTH || calls_itself(call->callee)) return true;
    if (is_given_known(call, MIR_CLOSURE) && call->callee->is_adapter) return false;
    uint32_t entries = 0;
    for (; origin; origin = origin->outer) entries += origin->callee == call->callee;
    return entries > (is_given_known(call, MIR_CLOSURE) ? 2 : 0);
}

static bool is_used_once(const Inliner *inliner, const MirFunction *callee) {
    return inliner->uses && inliner->uses[callee->id] == 1;
}

static bool pays(const Inliner *inliner, const MirInstr *call, uint32_t size) {
    if (size <= INLINE_TINY) return inliner->room + inliner->overdraft >= size;
    if (inliner->room < size || inliner->builder.block->last->op == MIR_UNREACHABLE) return false;
    if (size <= INLINE_SMALL || call->callee->is_adapter || is_used_once(inliner, call->callee)) return true;
    return (size <= INLINE_GIVEN_DATA && is_given_known(call, MIR_DATA)) ||
           (size <= INLINE_GIVEN_CLOSURE && is_given_known(call, MIR_CLOSURE)) ||
           (size <= INLINE_REBUILDING && rebuilds(call->callee));
}

static void count_uses(uint32_t *uses, const MirFunction *function) {
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (mir_is_direct_call(instr)) uses[instr->callee->id]++;
}

static void queue_blocks(Inliner *inliner, uint32_t first, const Origin *origin) {
    MirBlocks blocks = inliner->builder.function->blocks;
    for (uint32_t i = blocks.count; i-- > first;)
        PUSH(inliner->scratch, inliner->pending, ((Pending){blocks.items[i], origin}));
}

static bool try_inlining(Inliner *inliner, MirInstr *call, const Origin *origin) {
    const MirFunction *callee = call->callee;
    if (callee == inliner->builder.function) return false;
    uint32_t size = mir_function_size(callee, INLINE_LARGEST);
    if (size > INLINE_LARGEST || !pays(inliner, call, size) || would_recurse(origin, call)) return false;
    if (inliner->is_early && mir_is_repeatable(call) && mir_has_loop(callee)) return false;
    /* Callees come first in the program, so a later one leads back here. */
    if (callee->id > inliner->builder.function->id && !callee->is_adapter && !is_used_once(inliner, callee)) {
        if (inliner->cycle_growth + size > INLINE_CYCLE_GROWTH) return false;
        inliner->cycle_growth += size;
    }
    inliner->room -= size;
    inliner->was_guarded |= call->unwind != NULL;
    if (inliner->uses && !is_used_once(inliner, callee)) count_uses(inliner->uses, callee);

    MirBlock *after = mir_splice_call(&inliner->builder, call);
    if (after) PUSH(inliner->scratch, inliner->pending, ((Pending){after, origin}));
    Origin inner = {callee, origin, origin->depth + 1};
    queue_blocks(inliner, mir_jump_target(inliner->builder.block->last)->id,
                 arena_copy(inliner->scratch, &inner, sizeof inner));
    return true;
}

/* Says whether anything changed. Stops at the first call that it inlines: the rest of the block is then
 * another block. */
static bool scan_block(Inliner *inliner, Pending pending) {
    MirBlock *block = pending.block;
    inliner->builder.block = block;
    bool folded = false;
    EACH_INSTR (instr, block) {
        mir_resolve_args(instr);
        MirOp op = instr->op;
        bool is_gone = mir_fold(inliner->builder.program, block, instr);
        folded |= is_gone || instr->op != op;
        if (is_gone) continue;
        if (mir_is_direct_call(instr) && try_inlining(inliner, instr, pending.origin)) return true;
    }
    return folded;
}

static bool scan_function(Inliner *inliner) {
    MirFunction *function = inliner->builder.function;
    Origin root = {.callee = function};
    g_hash_table_remove_all(inliner->reached);
    g_hash_table_add(inliner->reached, function->blocks.items[0]);
    queue_blocks(inliner, 0, &root);
    MirBlocks successors = {0};
    bool gained = false;
    while (inliner->pending.count > 0) {
        Pending next = inliner->pending.items[--inliner->pending.count];
        if (!g_hash_table_contains(inliner->reached, next.block)) continue;
        gained |= scan_block(inliner, next);
        successors.count = 0;
        mir_successors(inliner->scratch, next.block, &successors);
        EACH (i, successors) g_hash_table_add(inliner->reached, successors.items[i]);
    }
    return gained;
}

static bool inline_into(MirProgram *program, MirFunction *function, uint32_t *uses, bool is_early) {
    int64_t size = mir_function_size(function, UINT32_MAX);
    Inliner inliner = {.builder = {.program = program, .function = function},
                       .scratch = arena_new(),
                       .uses = uses,
                       .is_early = is_early,
                       .room = INLINE_FREE_GROWTH + MIN(INLINE_GROWTH_FACTOR * size, INLINE_MOST_GROWTH),
                       .overdraft = MIN(INLINE_TINY * size, INLINE_MOST_GROWTH)};
    inliner.reached = arena_table(inliner.scratch, NULL, NULL);
    uint32_t scans = 0;
    for (; scans < INLINE_SCANS && scan_function(&inliner); scans++) {
        if (inliner.was_guarded) mir_mend_shape(program, function);
        mir_simplify_function(program, function);
    }
    arena_free(inliner.scratch);
    return scans > 0;
}

void mir_inline_into(MirProgram *program, MirFunction *function) {
    inline_into(program, function, NULL, true);
}

static void inline_all(MirProgram *program, bool is_early) {
    g_autofree uint32_t *uses = g_new0(uint32_t, program->functions.count);
    EACH (i, program->layouts)
        if (program->layouts.items[i]->function) uses[program->layouts.items[i]->function->id]++;
    EACH (i, program->functions) count_uses(uses, program->functions.items[i]);
    bool gained = false;
    EACH (i, program->functions)
        if (!mir_is_oversized(program->functions.items[i]))
            gained |= inline_into(program, program->functions.items[i], uses, is_early);
    if (gained) mir_settle(program);
}

void mir_inline_early(MirProgram *program) {
    inline_all(program, true);
}

void mir_inline_late(MirProgram *program) {
    inline_all(program, false);
}
