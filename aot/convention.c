#include "aot/convention.h"

typedef VEC(Convention *) ConventionList;

typedef struct {
    Arena *arena;
    Conventions *conventions;
    ConventionList *callees; /* by node: those that it calls and that may panic */
    ConventionList flagged;
} Unwinding;

static Convention *representative(Convention *node) {
    while (node->merged_into) {
        if (node->merged_into->merged_into) node->merged_into = node->merged_into->merged_into;
        node = node->merged_into;
    }
    return node;
}

Convention *convention_of_function(const Conventions *conventions, const MirFunction *function) {
    return representative(&conventions->nodes[function->id]);
}

static Convention *convention_of_type(const Conventions *conventions, const MirType *type) {
    return representative(&conventions->nodes[conventions->program->functions.count + type->id]);
}

Convention *convention_of_callee(const Conventions *conventions, const MirInstr *call) {
    if (mir_is_direct_call(call)) return convention_of_function(conventions, call->callee);
    return convention_of_type(conventions, call->args.items[0]->type);
}

static void merge(Convention *kept, Convention *other) {
    if (kept == other) return;
    other->merged_into = kept;
    kept->has_tail_calls |= other->has_tail_calls;
}

static void group_by_tail_calls(const Conventions *conventions, const MirFunction *function) {
    EACH_BLOCK (block, function) {
        const MirInstr *last = block->last;
        if (!mir_is_tail_call(last) || is_self_tail_call(function, last)) continue;
        Convention *own = convention_of_function(conventions, function);
        merge(own, convention_of_callee(conventions, last));
        own->has_tail_calls = true;
    }
}

/* Whether the instruction can be left out when the process is about to end. Any that is not named runs. */
static bool is_cleanup(const MirInstr *instr) {
    return instr->op == MIR_RELEASE || instr->op == MIR_RETAIN || instr->op == MIR_UNPACK ||
           instr->op == MIR_FIELD || instr->op == MIR_MARK || instr->op == MIR_JUMP ||
           instr->op == MIR_SWITCH || instr->op == MIR_UNWIND;
}

static bool block_only_cleans_up(const MirBlock *block, const bool *known) {
    EACH_INSTR (instr, block)
        if (!is_cleanup(instr)) return false;
    EACH (i, block->last->arms)
        if (!known[block->last->arms.items[i].target->id]) return false;
    return true;
}

static bool *find_cleanup_blocks(Arena *arena, const MirFunction *function) {
    bool *known = NEW_ARRAY(arena, bool, function->blocks.count);
    for (uint32_t i = function->blocks.count; i-- > 0;)
        known[i] = block_only_cleans_up(function->blocks.items[i], known);
    return known;
}

bool convention_is_handler(const Conventions *conventions, const MirFunction *function,
                           const MirBlock *unwind) {
    return unwind && !conventions->only_cleans_up[function->id][unwind->id];
}

bool convention_ends_at_panic(const Conventions *conventions, const MirFunction *function,
                              const MirBlock *unwind) {
    return !convention_of_function(conventions, function)->returns_flag &&
           !convention_is_handler(conventions, function, unwind);
}

static void require_flag(Unwinding *unwinding, Convention *convention) {
    if (!convention->returns_flag) PUSH(unwinding->arena, unwinding->flagged, convention);
    convention->returns_flag = true;
}

static void note_panicking_calls(Unwinding *unwinding, const MirFunction *function, bool always_unwind) {
    const Conventions *conventions = unwinding->conventions;
    Convention *own = convention_of_function(conventions, function);
    if (always_unwind && function->signature.may_panic) require_flag(unwinding, own);
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (instr->op == MIR_PRIM || !mir_may_panic(instr)) continue;
            Convention *callee = convention_of_callee(conventions, instr);
            PUSH(unwinding->arena, unwinding->callees[own - conventions->nodes], callee);
            if (convention_is_handler(conventions, function, instr->unwind)) require_flag(unwinding, callee);
        }
    }
}

Conventions conventions_decide(Arena *arena, const MirProgram *program, bool always_unwind) {
    uint32_t node_count = program->functions.count + program->types.count;
    Conventions conventions = {.program = program,
                               .nodes = NEW_ARRAY(arena, Convention, node_count),
                               .only_cleans_up = NEW_ARRAY(arena, bool *, program->functions.count)};
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        if (layout->function)
            merge(convention_of_type(&conventions, layout->type),
                  convention_of_function(&conventions, layout->function));
    }
    EACH (i, program->functions) {
        group_by_tail_calls(&conventions, program->functions.items[i]);
        conventions.only_cleans_up[i] = find_cleanup_blocks(arena, program->functions.items[i]);
    }

    Unwinding unwinding = {
        .arena = arena, .conventions = &conventions, .callees = NEW_ARRAY(arena, ConventionList, node_count)};
    EACH (i, program->functions) note_panicking_calls(&unwinding, program->functions.items[i], always_unwind);
    EACH (i, unwinding.flagged) {
        ConventionList callees = unwinding.callees[unwinding.flagged.items[i] - conventions.nodes];
        EACH (j, callees) require_flag(&unwinding, callees.items[j]);
    }
    return conventions;
}
