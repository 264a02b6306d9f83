/* Unrolling: a small recursive function is inlined into itself once or twice, which saves most of its calls.
 *
 * Needs:  MIR in which constructor recursion is already a loop, since a copy would hide that pattern. Nothing
 *         is folded here, for an object with an open field is not what its `new` says.
 * Memory: as for inlining.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/splice.h"
#include "mir/passes/optimise/steps.h"

#include <stdlib.h>

static bool is_self_call(const MirFunction *function, const MirInstr *instr) {
    return instr->op == MIR_CALL && instr->callee == function;
}

static MirFunction *copy_of(MirProgram *program, const MirFunction *function) {
    MirFunction *copy = mir_function_new(program, function->name, function->site);
    EACH (i, function->signature.params)
        mir_function_param(program, copy, function->signature.params.items[i].type, MIR_UNDECIDED);
    MirBuilder builder = {.program = program, .function = copy, .block = copy->blocks.items[0]};
    mir_emit_jump(&builder, mir_clone_body(&builder, function, builder.block->params), NO_VALUES);
    return copy;
}

/* The size of a copy for each call that the function makes of itself. 0 if that is over the limit. */
static uint32_t growth_of(const MirFunction *function, uint32_t limit) {
    uint32_t size = mir_function_size(function, limit);
    if (size > limit) return 0;
    uint32_t calls = 0;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) calls += is_self_call(function, instr);
    return calls * size > limit ? 0 : calls * size;
}

static void unroll(MirProgram *program, MirFunction *function) {
    mir_tidy(program, function);
    MirFunction *body = copy_of(program, function);
    EACH_BLOCK (block, function) {
        EACH_INSTR_BACKWARD (instr, block) {
            if (!is_self_call(function, instr)) continue;
            instr->callee = body;
            mir_splice_call(&(MirBuilder){.program = program, .function = function, .block = block}, instr);
        }
    }
    mir_mend_shape(program, function);
    mir_tidy(program, function);
}

typedef struct {
    MirFunction *function;
    uint32_t growth;
} Recursion;

static int cheapest_first(const void *a, const void *b) {
    const Recursion *left = a, *right = b;
    return left->growth != right->growth ? (int)left->growth - (int)right->growth
                                         : (int)left->function->id - (int)right->function->id;
}

/* The smallest functions go first, since calls are the largest part of their time. Gives the room left. */
static uint32_t unroll_round(MirProgram *program, uint32_t count, uint32_t limit, uint32_t room) {
    g_autofree Recursion *recursions = g_new(Recursion, count);
    for (uint32_t i = 0; i < count; i++)
        recursions[i] =
            (Recursion){program->functions.items[i], growth_of(program->functions.items[i], limit)};
    qsort(recursions, count, sizeof *recursions, cheapest_first);
    for (uint32_t i = 0; i < count && recursions[i].growth <= room; i++) {
        if (recursions[i].growth) unroll(program, recursions[i].function);
        room -= recursions[i].growth;
    }
    return room;
}

void mir_unroll_recursion(MirProgram *program) {
    uint32_t count = program->functions.count, size = 0;
    EACH (i, program->functions) size += mir_function_size(program->functions.items[i], UINT32_MAX);
    uint32_t room = UNROLL_FREE_GROWTH + size / UNROLL_SIZE_PER_GROWTH;
    room = unroll_round(program, count, UNROLL_FIRST_GROWTH, room);
    unroll_round(program, count, UNROLL_SECOND_GROWTH, room);
    if (program->functions.count > count) mir_settle(program);
}
