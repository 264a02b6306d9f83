#include "interp/walk/slots.h"

#include "mir/graph.h"

static uint32_t number_variables(MirValues variables, uint32_t slot) {
    EACH (i, variables) variables.items[i]->slot = slot++;
    return slot;
}

static uint32_t number_block(const MirBlock *block, uint32_t slot) {
    slot = number_variables(block->params, slot);
    EACH_INSTR (instr, block) {
        instr->free_slot = slot;
        for (uint32_t i = 0; i < MIN(instr->args.count, G_N_ELEMENTS(instr->arg_slots)); i++)
            instr->arg_slots[i] =
                instr->args.items[i]->kind == MIR_VARIABLE ? (int32_t)instr->args.items[i]->slot : -1;
        slot = number_variables(instr->results, slot);
    }
    return slot;
}

uint32_t slots_number(const MirFunction *function) {
    Arena *scratch = arena_new();
    bool *is_found = NEW_ARRAY(scratch, bool, function->blocks.count);
    MirBlocks found = {0};
    PUSH(scratch, found, function->blocks.items[0]);
    uint32_t most = number_block(found.items[0], 0);
    for (uint32_t i = 0; i < found.count; i++) {
        MirBlocks successors = {0};
        mir_successors(scratch, found.items[i], &successors);
        EACH (j, successors) {
            MirBlock *block = successors.items[j];
            if (is_found[block->id]) continue;
            is_found[block->id] = true;
            PUSH(scratch, found, block);
            uint32_t end = number_block(block, found.items[i]->last->free_slot);
            most = MAX(most, end);
        }
    }
    arena_free(scratch);
    return most;
}
