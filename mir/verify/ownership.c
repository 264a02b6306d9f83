/* Checks the ownership rules at the top of mir/mir.h, on every path.
 *
 * Each block is walked once, with the counts of the first edge that reaches it, and every other edge must
 * bring the same counts. Whether a variable is usable depends on the counts alone, so what holds on the
 * walked path holds on all.
 */
#include "mir/verify/ledger.h"
#include "mir/verify/verifier.h"

typedef struct {
    Verifier *verifier;
    Ledger ledger;
    const LedgerEntry *empty;
    const LedgerEntry **arrivals; /* by a block's id, its state before its parameters; NULL until reached */
    /* Last in, first out, so that the next block's state always lies on the current path. */
    VEC(const MirBlock *) waiting;
} OwnershipWalk;

static bool is_tracked(const MirValue *value) {
    return value->kind == MIR_VARIABLE && (mir_is_reference(value->type) || value->type->kind == MIR_TOKEN);
}

/* This and open_result repeat two columns of mir/instructions.def on purpose. The passes go by the table, so
 * a mistake in it would go unseen if the verifier did too. */
static bool consumes(const MirInstr *instr, uint32_t arg) {
    switch (instr->op) {
    case MIR_PRIM: return mir_prim_consumes(instr->prim, arg);
    case MIR_CALL:
    case MIR_APPLY:
    case MIR_TAIL_CALL:
    case MIR_TAIL_APPLY: return mir_callee_signature(instr)->params.items[arg].mode == MIR_OWN;
    case MIR_JUMP: return !instr->arms.items[0].target->params.items[arg]->borrowed;
    case MIR_UNPACK: return arg == 0;
    case MIR_SWAP: return arg == 1;
    case MIR_NEW:
    case MIR_REUSE:
    case MIR_TAKE:
    case MIR_STORE:
    case MIR_LINK:
    case MIR_SWAP_GLOBAL:
    case MIR_RELEASE:
    case MIR_RETURN: return true;
    case MIR_FOREIGN:
    case MIR_FOREIGN_PURE:
    case MIR_ADDRESS:
    case MIR_FIELD:
    case MIR_LOAD:
    case MIR_ELEMENT:
    case MIR_OPEN:
    case MIR_GLOBAL:
    case MIR_RETAIN:
    case MIR_MARK:
    case MIR_READ:
    case MIR_WRITE:
    case MIR_SWITCH:
    case MIR_UNWIND:
    case MIR_UNREACHABLE: break;
    }
    return false;
}

/* Notes the latest change on this path that bears on the variable, as the likely cause of its fault. */
static const LedgerEntry *blame(OwnershipWalk *walk, const MirValue *variable) {
    const LedgerEntry *latest = ledger_latest(&walk->ledger, variable);
    walk->verifier->at.cause = latest && latest->instr != walk->verifier->at.instr ? latest->instr : NULL;
    return latest;
}

static bool check_usable(OwnershipWalk *walk, const MirValue *variable) {
    if (ledger_is_usable(&walk->ledger, variable)) return true;
    const LedgerEntry *latest = blame(walk, variable);
    return verify_fail(walk->verifier, variable, "is used after %s",
                       latest && latest->variable == variable ? "its last count is gone"
                                                              : "its lender is gone");
}

static bool consume(OwnershipWalk *walk, const MirValue *variable, const MirInstr *instr) {
    if (ledger_count(&walk->ledger, variable) > 0) {
        ledger_change(&walk->ledger, variable, -1, instr);
        return true;
    }
    const LedgerEntry *latest = blame(walk, variable);
    if (latest && latest->variable == variable)
        return verify_fail(walk->verifier, variable, "is consumed again after its last count is gone");
    walk->verifier->at.cause = NULL;
    return verify_fail(walk->verifier, variable,
                       "is consumed, but it is only lent and has not been retained");
}

static bool check_lent_to_block(OwnershipWalk *walk, const MirValue *arg, const MirValue *param) {
    if (ledger_lasts_as_long(&walk->ledger, arg, param->lender)) return true;
    return verify_fail(walk->verifier, arg, "is lent to a block's parameter, but %s",
                       param->lender ? "is not lent by that parameter's lender" : "is not usable throughout");
}

/* What an instruction borrows must outlast what it consumes, because a callee may release that first. */
static bool check_still_lent(OwnershipWalk *walk, const MirInstr *instr, uint32_t index) {
    const MirValue *arg = instr->args.items[index];
    if (instr->op == MIR_JUMP)
        return check_lent_to_block(walk, arg, instr->arms.items[0].target->params.items[index]);
    return instr->op == MIR_UNPACK || ledger_is_usable(&walk->ledger, arg) ||
           verify_fail(walk->verifier, arg,
                       "is lent to an instruction that also consumes what keeps it alive");
}

/* A collection that is still usable once it has been consumed is certainly shared. */
static bool check_written_alone(OwnershipWalk *walk, const MirInstr *instr) {
    if (instr->op != MIR_TAKE && instr->op != MIR_STORE) return true;
    const MirValue *collection = instr->args.items[0];
    return !is_tracked(collection) || !ledger_is_usable(&walk->ledger, collection) ||
           verify_fail(walk->verifier, collection, "is written in place while it is shared");
}

static bool pass_arguments(OwnershipWalk *walk, const MirInstr *instr) {
    MirValue *const *args = instr->args.items;
    EACH (i, instr->args)
        if (is_tracked(args[i]) && !consumes(instr, i) && !check_usable(walk, args[i])) return false;
    EACH (i, instr->args)
        if (is_tracked(args[i]) && consumes(instr, i) && !consume(walk, args[i], instr)) return false;
    EACH (i, instr->args)
        if (is_tracked(args[i]) && !consumes(instr, i) && !check_still_lent(walk, instr, i)) return false;
    return check_written_alone(walk, instr);
}

static void open_result(Ledger *ledger, const MirInstr *instr, const MirValue *result) {
    switch (instr->op) {
    case MIR_FIELD:
    case MIR_ELEMENT: ledger_open_lent(ledger, result, instr->args.items[0]); break;
    case MIR_GLOBAL: ledger_open_permanent(ledger, result); break;
    case MIR_PRIM:
    case MIR_CALL:
    case MIR_APPLY:
    case MIR_NEW:
    case MIR_UNPACK:
    case MIR_REUSE:
    case MIR_LOAD:
    case MIR_SWAP:
    case MIR_TAKE:
    case MIR_STORE:
    case MIR_LINK:
    case MIR_SWAP_GLOBAL: ledger_open_owned(ledger, result, instr); break;
    case MIR_FOREIGN:
    case MIR_FOREIGN_PURE:
    case MIR_ADDRESS:
    case MIR_OPEN:
    case MIR_RETAIN:
    case MIR_RELEASE:
    case MIR_MARK:
    case MIR_READ:
    case MIR_WRITE:
    case MIR_JUMP:
    case MIR_SWITCH:
    case MIR_RETURN:
    case MIR_TAIL_CALL:
    case MIR_TAIL_APPLY:
    case MIR_UNWIND:
    case MIR_UNREACHABLE: g_assert_not_reached(); /* the types are checked, and these give no reference */
    }
}

static void take_results(OwnershipWalk *walk, const MirInstr *instr) {
    Ledger *ledger = &walk->ledger;
    if (instr->op == MIR_RETAIN && is_tracked(instr->args.items[0]))
        ledger_change(ledger, instr->args.items[0], 1, instr);
    if (instr->op == MIR_UNPACK)
        for (uint32_t i = 1; i < instr->args.count; i++)
            ledger_change(ledger, instr->args.items[i], 1, instr);
    EACH (i, instr->results)
        if (is_tracked(instr->results.items[i])) open_result(ledger, instr, instr->results.items[i]);
}

static bool check_nothing_held(OwnershipWalk *walk, const char *when) {
    if (walk->ledger.state->total == 0) return true;
    int32_t none = 0;
    const MirValue *variable = ledger_difference(&walk->ledger, walk->empty, &none);
    blame(walk, variable);
    return verify_fail(walk->verifier, variable, "leaks: it still holds a count %s", when);
}

static bool follow_edge(OwnershipWalk *walk, const MirBlock *target) {
    const LedgerEntry *state = walk->ledger.state, *earlier = walk->arrivals[target->id];
    if (target->first->op == MIR_UNREACHABLE) return true;
    if (!earlier) {
        walk->arrivals[target->id] = state;
        PUSH(walk->verifier->arena, walk->waiting, target);
        return true;
    }
    if (state->total == earlier->total && state->fingerprint == earlier->fingerprint) return true;
    int32_t other_count = 0;
    const MirValue *variable = ledger_difference(&walk->ledger, earlier, &other_count);
    int32_t count = ledger_count(&walk->ledger, variable);
    blame(walk, variable);
    return verify_fail(walk->verifier, variable,
                       "holds %d count%s on this edge, but %d on another to the same block", count,
                       count == 1 ? "" : "s", other_count);
}

static bool check_exits(OwnershipWalk *walk, const MirInstr *instr) {
    EACH (i, instr->arms)
        if (!follow_edge(walk, instr->arms.items[i].target)) return false;
    if (instr->unwind) return follow_edge(walk, instr->unwind);
    if (instr->op == MIR_UNWIND) return check_nothing_held(walk, "when the function unwinds");
    if (instr->op == MIR_RETURN || instr->op == MIR_TAIL_CALL || instr->op == MIR_TAIL_APPLY)
        return check_nothing_held(walk, "when the function ends");
    return !mir_may_panic(instr) || check_nothing_held(walk, "if this panics, and there is no unwind edge");
}

static void open_params(OwnershipWalk *walk, const MirBlock *block) {
    const MirSignature *signature = &walk->verifier->at.function->signature;
    bool is_entry = block->id == 0;
    EACH (i, block->params) {
        const MirValue *param = block->params.items[i];
        if (!is_tracked(param)) continue;
        if (is_entry ? signature->params.items[i].mode == MIR_OWN : !param->borrowed)
            ledger_open_owned(&walk->ledger, param, NULL);
        else if (!is_entry && param->lender)
            ledger_open_lent(&walk->ledger, param, param->lender);
        else
            ledger_open_permanent(&walk->ledger, param);
    }
}

static bool walk_block(OwnershipWalk *walk, const MirBlock *block) {
    walk->verifier->at.block = block;
    ledger_rewind(&walk->ledger, walk->arrivals[block->id]);
    open_params(walk, block);
    EACH_INSTR (instr, block) {
        walk->verifier->at.instr = instr;
        if (!pass_arguments(walk, instr) || !check_exits(walk, instr)) return false;
        take_results(walk, instr);
    }
    return true;
}

bool verify_ownership(Verifier *verifier) {
    const MirFunction *function = verifier->at.function;
    OwnershipWalk walk = {.verifier = verifier,
                          .ledger = ledger_new(verifier->arena, function->variable_count),
                          .arrivals =
                              NEW_ARRAY(verifier->arena, const LedgerEntry *, function->blocks.count)};
    walk.empty = walk.ledger.state;
    follow_edge(&walk, function->blocks.items[0]);
    while (walk.waiting.count > 0)
        if (!walk_block(&walk, walk.waiting.items[--walk.waiting.count])) return false;
    return true;
}
