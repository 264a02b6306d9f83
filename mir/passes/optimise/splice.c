#include "mir/passes/optimise/splice.h"

#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/steps.h"

typedef struct {
    MirBuilder builder;
    const MirInstr *call;
    MirBlock *after;
    GHashTable *sites; /* the callee's, to their copies; made when first needed */
    MirInstr *exit;    /* one of the jumps to `after` */
    uint32_t exit_count;
} Splice;

/* Recurses only as deep as calls are nested in a function that is small enough to inline. */
static const MirSite *inlined_site(Splice *splice, const MirSite *site) {
    if (!site) return splice->call->site;
    if (!splice->call->site) return site;
    if (!splice->sites) splice->sites = g_hash_table_new(NULL, NULL);
    const MirSite *copy = g_hash_table_lookup(splice->sites, site);
    if (copy) return copy;
    copy = mir_site_new(splice->builder.program, site->position, site->function,
                        inlined_site(splice, site->inlined_at));
    g_hash_table_insert(splice->sites, (gpointer)site, (gpointer)copy);
    return copy;
}

static void leave_by_jump(Splice *splice, MirInstr *last, MirBlock *target) {
    last->op = MIR_JUMP;
    mir_add_arm(&splice->builder, last, 0, target);
}

static void redirect_exit(Splice *splice, MirBlock *block) {
    splice->builder.block = block;
    if (mir_is_tail_call(block->last)) mir_untail(&splice->builder, block->last);
    if (block->last->op == MIR_UNWIND && splice->call->unwind)
        leave_by_jump(splice, block->last, splice->call->unwind);
    if (block->last->op != MIR_RETURN) return;
    leave_by_jump(splice, block->last, splice->after);
    splice->exit = block->last;
    splice->exit_count++;
}

static void guard(const Splice *splice, MirBlock *block) {
    EACH_INSTR (instr, block)
        if (!instr->unwind && mir_may_panic(instr)) instr->unwind = splice->call->unwind;
}

/* With one way out, the results are known at once, and the next call in a chain can be resolved. */
static void pass_results(Splice *splice) {
    MirValues results = splice->call->results;
    EACH (i, results)
        results.items[i]->forward = splice->exit_count == 1 ? splice->exit->args.items[i]
                                                            : mir_block_param(&splice->builder, splice->after,
                                                                              results.items[i]->type);
    if (splice->exit_count == 1) splice->exit->args = NO_VALUES;
}

MirBlock *mir_splice_call(MirBuilder *builder, MirInstr *call) {
    Splice splice = {.builder = {.program = builder->program, .function = builder->function}, .call = call};
    if (call->op == MIR_CALL) {
        splice.after = mir_block_new(builder);
        mir_move_tail(builder->block, call->next, splice.after);
    }
    mir_remove(builder->block, call);
    MirBlock *entry = mir_clone_body(builder, call->callee, call->args);
    mir_emit_jump(builder, entry, NO_VALUES);

    MirBlocks blocks = builder->function->blocks;
    for (uint32_t i = entry->id; i < blocks.count; i++) {
        EACH_INSTR (instr, blocks.items[i])
            if (instr->op != MIR_JUMP) instr->site = inlined_site(&splice, instr->site);
        if (splice.after) redirect_exit(&splice, blocks.items[i]);
        if (call->unwind) guard(&splice, blocks.items[i]);
    }
    pass_results(&splice);
    if (splice.sites) g_hash_table_unref(splice.sites);
    return splice.after;
}
