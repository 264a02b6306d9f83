#include "mir/forward.h"

MirValue *mir_resolve(MirValue *value) {
    MirValue *end = value;
    while (end->kind == MIR_VARIABLE && end->forward) end = end->forward;
    while (value != end) {
        MirValue *next = value->forward;
        value->forward = end;
        value = next;
    }
    return end;
}

void mir_resolve_args(MirInstr *instr) {
    EACH (i, instr->args) instr->args.items[i] = mir_resolve(instr->args.items[i]);
}

void mir_resolve_function(MirFunction *function) {
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) mir_resolve_args(instr);
}
