/* The nodes that call C, and that give the address of a C function. */
#include "interp/fast/prepare.h"
#include "runtime/watch.h"

INLINE Step call_c(const Node *node, Frame *frame, const Machine *machine) {
    const MirInstr *instr = node->instr;
    Caller *caller = machine->image->callers[instr->symbol->id];
    Word *arguments = caller_arguments(caller);
    for (uint32_t i = 0; i < node->count; i++) arguments[i] = value(frame, node->items[i].operand);
    if (instr->site) rt_site = instr->site->id;
    Word result = caller_call(caller);
    return instr->results.count ? give_past(node, node->count, frame, result)
                                : proceed_past(node, node->count, frame);
}
HANDLER(run_foreign, call_c(node, frame, machine))
HANDLER(run_address, give(node, frame, (Word){.pointer = node->instr->symbol->address}))

void prepare_foreign(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    Node *node = add_node(preparer, instr->op == MIR_ADDRESS ? run_address : run_foreign, instr->args.count);
    EACH (i, instr->args) node->items[i].operand = operand_of(preparer, instr->args.items[i]);
}
