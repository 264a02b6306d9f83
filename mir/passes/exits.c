#include "mir/passes/exits.h"

#include "mir/passes/budgets.h"
#include "mir/passes/liveness.h"
#include "mir/passes/resources.h"

/* The instructions of the exit so far. */
typedef struct {
    const MirProgram *program;
    const MirCallGraph *calls;
    const MirFunction *function;
    const MirInstr *items[CROWDED_EXIT_INSTRS];
    uint32_t count;
} ExitInstrs;

static bool is_made_in(const ExitInstrs *exit, const MirValue *value) {
    if (value->kind != MIR_VARIABLE) return false;
    if (!value->def || mir_reads_part(value->def) || value->def->op == MIR_LOAD) return false;
    EACH (i, *exit)
        if (exit->items[i] == value->def) return true;
    return false;
}

/* Passing a value on, or putting it into an object, takes a count of it but leaves it as it is. */
static bool may_update(const MirInstr *instr, uint32_t arg) {
    if (arg == 0 && mir_has_trait(instr, MIR_TRAIT_NEEDS_UNIQUE)) return true;
    if (instr->op == MIR_LINK) return mir_is_countable(instr->args.items[arg]); /* it fills a hole */
    if (mir_is_terminator(instr->op) || mir_has_trait(instr, MIR_TRAIT_WRAPS)) return false;
    if (instr->op == MIR_STORE && arg > 0) return false;
    return mir_is_countable(instr->args.items[arg]) && mir_consumes(instr, arg);
}

static bool add_block(ExitInstrs *exit, const MirBlock *block) {
    if (mir_is_tail_call(block->last) || block->last->op == MIR_UNWIND) return false;
    EACH_INSTR (instr, block) {
        if (exit->count == CROWDED_EXIT_INSTRS || mir_may_recurse(exit->calls, exit->function, instr) ||
            mir_may_notice_closing(exit->program, instr))
            return false;
        EACH (i, instr->args)
            if (may_update(instr, i) && !is_made_in(exit, instr->args.items[i])) return false;
        exit->items[exit->count++] = instr;
    }
    return true;
}

bool mir_is_plain_exit(const MirProgram *program, const MirCallGraph *calls, const MirGraph *graph,
                       const MirBlock *first) {
    ExitInstrs exit = {.program = program, .calls = calls, .function = graph->function};
    for (uint32_t at = graph->nodes[first->id].enter; at < graph->nodes[first->id].leave; at++)
        if (!add_block(&exit, graph->preorder.items[at])) return false;
    return true;
}
