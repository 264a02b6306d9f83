/* Uniqueness: drops each `list_unshare` and `map_unshare` of a collection that cannot be shared.
 *
 * Gives:  the same counts, with fewer tests. A loop that only updates a List then keeps it at one address.
 *
 * A collection is unique if an update in place made it, or every argument for it is unique, and if it is
 * neither retained nor lent to anything that might retain it.
 */
#include "mir/build.h"
#include "mir/forward.h"
#include "mir/passes/budgets.h"
#include "mir/passes/passes.h"

typedef struct {
    bool may_be_shared;
    MirValues passed_to;
} Collection;

typedef struct {
    Arena *scratch;
    Collection *collections; /* by variable id */
    MirValues shared;        /* a worklist of those that may be shared */
} Uniqueness;

static bool is_collection(const MirValue *value) {
    return value->type->kind == MIR_LIST || value->type->kind == MIR_MAP;
}

static void note_shared(Uniqueness *uniqueness, MirValue *value) {
    if (value->kind != MIR_VARIABLE || !is_collection(value)) return;
    Collection *collection = &uniqueness->collections[value->id];
    if (!collection->may_be_shared) PUSH(uniqueness->scratch, uniqueness->shared, value);
    collection->may_be_shared = true;
}

static bool may_retain(const MirInstr *instr, uint32_t arg) {
    const MirSignature *signature = mir_callee_signature(instr);
    if (signature) return signature->params.items[arg].mode == MIR_BORROW;
    if (instr->op == MIR_JUMP) return mir_jump_target(instr)->params.items[arg]->borrowed;
    if (instr->op == MIR_PRIM)
        return mir_prims[instr->prim].effect != MIR_EFFECT_PURE && !mir_prim_consumes(instr->prim, arg);
    return instr->op == MIR_RETAIN;
}

static void note_passing(Uniqueness *uniqueness, MirValue *arg, MirValue *param) {
    if (arg->kind == MIR_VARIABLE)
        PUSH(uniqueness->scratch, uniqueness->collections[arg->id].passed_to, param);
    else
        note_shared(uniqueness, param);
}

static void note_instr(Uniqueness *uniqueness, const MirInstr *instr) {
    for (uint32_t i = mir_has_trait(instr, MIR_TRAIT_GIVES_UNIQUE); i < instr->results.count; i++)
        note_shared(uniqueness, instr->results.items[i]);
    EACH (i, instr->args) {
        MirValue *arg = instr->args.items[i];
        if (!is_collection(arg)) continue;
        if (may_retain(instr, i)) note_shared(uniqueness, arg);
        if (instr->op == MIR_JUMP) note_passing(uniqueness, arg, mir_jump_target(instr)->params.items[i]);
    }
}

static void find_shared(Uniqueness *uniqueness, const MirFunction *function) {
    MirValues params = function->blocks.items[0]->params;
    EACH (i, params) note_shared(uniqueness, params.items[i]);
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) note_instr(uniqueness, instr);
    EACH (i, uniqueness->shared) {
        MirValues receivers = uniqueness->collections[uniqueness->shared.items[i]->id].passed_to;
        EACH (j, receivers) note_shared(uniqueness, receivers.items[j]);
    }
}

static void drop_unshares(MirFunction *function) {
    Uniqueness uniqueness = {.scratch = arena_new()};
    uniqueness.collections = NEW_ARRAY(uniqueness.scratch, Collection, function->variable_count);
    find_shared(&uniqueness, function);
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            MirValue *old = mir_has_trait(instr, MIR_TRAIT_UNSHARES) ? instr->args.items[0] : NULL;
            if (!old || old->kind != MIR_VARIABLE || uniqueness.collections[old->id].may_be_shared) continue;
            instr->results.items[0]->forward = old;
            mir_remove(block, instr);
        }
    }
    mir_resolve_function(function);
    EACH_BLOCK (block, function) {
        EACH (i, block->params) {
            MirValue *param = block->params.items[i];
            if (param->lender) param->lender = mir_resolve(param->lender);
        }
    }
    arena_free(uniqueness.scratch);
}

void mir_drop_needless_unshares(MirProgram *program) {
    EACH (i, program->functions)
        if (!mir_is_oversized(program->functions.items[i])) drop_unshares(program->functions.items[i]);
}
