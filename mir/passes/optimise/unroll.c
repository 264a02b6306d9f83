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

static void unroll(MirProgram *program, MirFunction *function, uint32_t most_growth) {
    uint32_t size = mir_function_size(function, most_growth);
    if (size > most_growth) return;
    uint32_t calls = 0;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) calls += is_self_call(function, instr);
    if (calls == 0 || calls * size > most_growth) return;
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

void mir_unroll_recursion(MirProgram *program) {
    uint32_t count = program->functions.count;
    for (uint32_t i = 0; i < count; i++) {
        unroll(program, program->functions.items[i], UNROLL_FIRST_GROWTH);
        unroll(program, program->functions.items[i], UNROLL_SECOND_GROWTH);
    }
    if (program->functions.count > count) mir_settle(program);
}
