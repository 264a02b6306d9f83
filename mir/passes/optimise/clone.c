#include "mir/passes/optimise/clone.h"

MirInstr *mir_clone_instr(MirCloner *cloner, const MirInstr *instr) {
    MirBuilder *builder = cloner->builder;
    Arena *arena = builder->program->arena;
    MirInstr *copy = arena_copy(arena, instr, sizeof *instr);
    copy->args = mir_values_copy(arena, instr->args);
    EACH (i, copy->args) {
        const MirValue *value = copy->args.items[i];
        if (value->kind == MIR_VARIABLE && cloner->values[value->id])
            copy->args.items[i] = cloner->values[value->id];
    }
    copy->results = NO_VALUES;
    EACH (i, instr->results) {
        const MirValue *result = instr->results.items[i];
        cloner->values[result->id] = mir_add_result(builder, copy, result->type);
    }
    copy->arms.capacity = instr->arms.count;
    if (instr->arms.count > 0)
        copy->arms.items = arena_copy(arena, instr->arms.items, instr->arms.count * sizeof(MirArm));
    mir_insert(builder->block, NULL, copy);
    return copy;
}

static void clone_block(MirCloner *cloner, const MirBlock *block, MirBlock **copies) {
    cloner->builder->block = copies[block->id];
    EACH_INSTR (instr, block) {
        MirInstr *copy = mir_clone_instr(cloner, instr);
        if (copy->unwind) copy->unwind = copies[copy->unwind->id];
        EACH (i, copy->arms) copy->arms.items[i].target = copies[copy->arms.items[i].target->id];
    }
}

MirBlock *mir_clone_body(MirBuilder *builder, const MirFunction *source, MirValues args) {
    MirBuilder inside = {.program = builder->program, .function = builder->function};
    g_autofree MirValue **values = g_new0(MirValue *, source->variable_count + 1);
    uint32_t first = inside.function->blocks.count;
    EACH_BLOCK (block, source) {
        MirBlock *copy = mir_block_new(&inside);
        EACH (i, block->params) {
            const MirValue *param = block->params.items[i];
            values[param->id] = block->id == 0 ? args.items[i] : mir_block_param(&inside, copy, param->type);
        }
    }
    MirCloner cloner = {&inside, values};
    EACH_BLOCK (block, source) clone_block(&cloner, block, inside.function->blocks.items + first);
    return inside.function->blocks.items[first];
}

MirBlock *mir_edge_to(const MirBuilder *builder, MirBlock *target) {
    MirBuilder edge = {.program = builder->program, .function = builder->function};
    edge.block = mir_block_new(&edge);
    mir_emit_jump(&edge, target, NO_VALUES);
    return edge.block;
}
