/* Checks a function's shape: its blocks and their edges, and that each variable has one definition. */
#include "mir/verify/verifier.h"

/* By a variable's id, the one that is defined under it. */
typedef const MirValue **Defined;

static bool define(Verifier *verifier, Defined defined, MirValues variables, const MirInstr *instr) {
    EACH (i, variables) {
        const MirValue *variable = variables.items[i];
        if (variable->kind != MIR_VARIABLE || variable->id >= verifier->at.function->variable_count)
            return verify_fail(verifier, variable, "is not a variable of this function");
        if (defined[variable->id]) return verify_fail(verifier, variable, "is defined twice");
        if (variable->def != instr)
            return verify_fail(verifier, variable, "does not point at its definition");
        if (variable->forward) return verify_fail(verifier, variable, "is still forwarded to another value");
        defined[variable->id] = variable;
    }
    return true;
}

static bool check_target(Verifier *verifier, const MirBlock *target, bool passes_values) {
    MirBlocks blocks = verifier->at.function->blocks;
    if (target->id >= blocks.count || blocks.items[target->id] != target)
        return verify_fail(verifier, NULL, "this goes to a block that is not in the function");
    if (target->id == 0) return verify_fail(verifier, NULL, "nothing may go to the entry block");
    return passes_values || target->params.count == 0 ||
           verify_fail(verifier, NULL, "only a `jump` may go to a block with parameters");
}

static bool check_edges(Verifier *verifier, const MirInstr *instr) {
    bool arms_fit =
        instr->op == MIR_SWITCH ? instr->arms.count > 0 : instr->arms.count == (instr->op == MIR_JUMP);
    if (!arms_fit) return verify_fail(verifier, NULL, "this cannot have %u targets", instr->arms.count);
    EACH (i, instr->arms)
        if (!check_target(verifier, instr->arms.items[i].target, instr->op == MIR_JUMP)) return false;
    if (!instr->unwind) return true;
    if (instr->op != MIR_PRIM && instr->op != MIR_CALL && instr->op != MIR_APPLY)
        return verify_fail(verifier, NULL,
                           "only a primitive, a `call` or an `apply` may have an unwind edge");
    return check_target(verifier, instr->unwind, false);
}

static bool check_block(Verifier *verifier, Defined defined, const MirBlock *block) {
    if (!define(verifier, defined, block->params, NULL)) return false;
    const MirInstr *previous = NULL;
    for (const MirInstr *instr = block->first; instr; previous = instr, instr = instr->next) {
        verifier->at.instr = instr;
        if (instr->previous != previous || (!instr->next && instr != block->last))
            return verify_fail(verifier, NULL, "the block's list of instructions is broken");
        if (previous && mir_is_terminator(previous->op))
            return verify_fail(verifier, NULL, "this follows the block's terminator");
        if (!check_edges(verifier, instr) || !define(verifier, defined, instr->results, instr)) return false;
    }
    return (previous && mir_is_terminator(previous->op)) ||
           verify_fail(verifier, NULL, "the block does not end in a terminator, such as `return` or `jump`");
}

static bool check_use(Verifier *verifier, Defined defined, const MirValue *value) {
    if (value->kind != MIR_VARIABLE) return verify_constant(verifier, value);
    return (value->id < verifier->at.function->variable_count && defined[value->id] == value) ||
           verify_fail(verifier, value, "is not defined in this function");
}

static bool check_param(Verifier *verifier, Defined defined, const MirValue *param) {
    if (param->type->kind == MIR_TOKEN)
        return verify_fail(verifier, param, "is a token, so it cannot be passed");
    if (param->borrowed && verifier->program->phase != MIR_COUNTED && verifier->at.block->id > 0)
        return verify_fail(verifier, param, "is borrowed, but only a `counted` program's blocks may borrow");
    if (!param->borrowed || !param->lender) return true;
    if (param->lender->kind != MIR_VARIABLE || !mir_is_reference(param->lender->type))
        return verify_fail(verifier, param, "has a lender that is not a reference variable");
    return check_use(verifier, defined, param->lender);
}

static bool check_uses(Verifier *verifier, Defined defined, const MirBlock *block) {
    EACH (i, block->params)
        if (!check_param(verifier, defined, block->params.items[i])) return false;
    EACH_INSTR (instr, block) {
        verifier->at.instr = instr;
        EACH (i, instr->args)
            if (!check_use(verifier, defined, instr->args.items[i])) return false;
    }
    return true;
}

static bool entry_matches_signature(const MirFunction *function) {
    MirValues params = function->blocks.items[0]->params;
    if (params.count != function->signature.params.count) return false;
    EACH (i, params)
        if (params.items[i]->type != function->signature.params.items[i].type) return false;
    return true;
}

bool verify_structure(Verifier *verifier) {
    const MirFunction *function = verifier->at.function;
    if (!entry_matches_signature(function))
        return verify_fail(verifier, NULL, "the entry block's parameters differ from the signature's");
    Defined defined = NEW_ARRAY(verifier->arena, const MirValue *, function->variable_count);
    EACH (i, function->blocks) {
        verifier->at = (MirFault){.function = function, .block = function->blocks.items[i]};
        if (verifier->at.block->id != i) return verify_fail(verifier, NULL, "the block's id is stale");
        if (!check_block(verifier, defined, verifier->at.block)) return false;
    }
    EACH_BLOCK (block, function) {
        verifier->at = (MirFault){.function = function, .block = block};
        if (!check_uses(verifier, defined, block)) return false;
    }
    return true;
}
