#include "mir/passes/depth.h"

#include "mir/passes/optimise/steps.h"

/* The "whole" of a variable is the parameter that it is, or is a part of, counted from 1. It is UNSEEN before
 * the search reaches the variable, and FOREIGN if there is no one such parameter. */
enum { UNSEEN = 0, FOREIGN = UINT32_MAX };

static uint32_t whole_of(const uint32_t *wholes, const MirValue *value) {
    return value->kind == MIR_VARIABLE && value->type->kind == MIR_DATA ? wholes[value->id] : FOREIGN;
}

static bool merge(uint32_t *known, uint32_t whole) {
    if (whole == UNSEEN || whole == *known || *known == FOREIGN) return false;
    *known = *known == UNSEEN ? whole : FOREIGN;
    return true;
}

static bool pass_on(uint32_t *wholes, const MirInstr *instr) {
    bool changed = false;
    EACH (i, instr->results)
        changed |= merge(&wholes[instr->results.items[i]->id],
                         instr->op == MIR_FIELD ? whole_of(wholes, instr->args.items[0]) : FOREIGN);
    for (uint32_t i = 0; instr->op == MIR_JUMP && i < instr->args.count; i++)
        changed |= merge(&wholes[mir_jump_target(instr)->params.items[i]->id],
                         whole_of(wholes, instr->args.items[i]));
    return changed;
}

static uint32_t *find_wholes(const MirFunction *function) {
    uint32_t *wholes = g_new0(uint32_t, function->variable_count);
    MirValues params = function->blocks.items[0]->params;
    EACH (i, params) wholes[params.items[i]->id] = i + 1;
    for (bool changed = true; changed;) {
        changed = false;
        EACH_BLOCK (block, function)
            EACH_INSTR (instr, block) changed |= pass_on(wholes, instr);
    }
    return wholes;
}

static bool shrinks_one(const MirInstr *call, const bool *may_grow) {
    EACH (i, call->args)
        if (!may_grow[i] && mir_made_by(call->args.items[i], MIR_FIELD)) return true;
    return false;
}

/* Data has no cycles. So a recursion ends if every call passes a proper part of some parameter, and no call
 * passes anything there but that parameter or a part of it. */
bool mir_recursion_must_end(const MirFunction *function) {
    g_autofree uint32_t *wholes = find_wholes(function);
    g_autofree bool *may_grow = g_new0(bool, function->signature.params.count);
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            for (uint32_t i = 0; mir_is_call_of(instr, function) && i < instr->args.count; i++)
                may_grow[i] |= whole_of(wholes, instr->args.items[i]) != i + 1;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (mir_is_call_of(instr, function) && !shrinks_one(instr, may_grow)) return false;
    return true;
}

MirInstr *mir_open_recursion(MirBuilder *builder, MirValue **depth) {
    MirProgram *program = builder->program;
    bool is_counted = !mir_recursion_must_end(builder->function);
    MirInstr *start = mir_make_entry_a_loop(program, builder->function);
    *depth = is_counted ? mir_block_param(builder, mir_jump_target(start), program->int_type) : NULL;
    if (is_counted) PUSH(program->arena, start->args, mir_int(program, 0));
    return start;
}

MirValue *mir_emit_deeper(MirBuilder *builder, MirValue *depth) {
    MirInstr *step = mir_emit_prim(builder, PRIM_WRAP_ADD, VALUES(depth, mir_int(builder->program, 1)));
    mir_emit_prim(builder, PRIM_CHECK_DEPTH, step->results);
    return step->results.items[0];
}
