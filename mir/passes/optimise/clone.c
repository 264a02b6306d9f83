#include "mir/passes/optimise/clone.h"

MirCloner mir_cloner(Arena *scratch, MirBuilder *builder, const MirFunction *source) {
    return (MirCloner){builder, NEW_ARRAY(scratch, MirValue *, source->variable_count),
                       NEW_ARRAY(scratch, MirBlock *, source->blocks.count)};
}

static MirBlock *target_for(const MirCloner *cloner, MirBlock *target) {
    return target && cloner->blocks[target->id] ? cloner->blocks[target->id] : target;
}

void mir_clone_instr(MirCloner *cloner, const MirInstr *instr) {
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
    EACH (i, copy->arms) copy->arms.items[i].target = target_for(cloner, copy->arms.items[i].target);
    copy->unwind = target_for(cloner, copy->unwind);
    mir_insert(builder->block, NULL, copy);
}

void mir_clone_start(MirCloner *cloner, const MirBlock *block) {
    MirBlock *copy = cloner->blocks[block->id] = mir_block_new(cloner->builder);
    EACH (i, block->params) {
        const MirValue *param = block->params.items[i];
        cloner->values[param->id] = mir_block_param(cloner->builder, copy, param->type);
    }
}

MirBlock *mir_clone_code(MirCloner *cloner, const MirBlock *block) {
    cloner->builder->block = cloner->blocks[block->id];
    EACH_INSTR (instr, block) mir_clone_instr(cloner, instr);
    return cloner->builder->block;
}

MirBlock *mir_clone_body(MirBuilder *builder, const MirFunction *source, MirValues args) {
    MirBuilder inside = {.program = builder->program, .function = builder->function};
    Arena *scratch = arena_new();
    MirCloner cloner = mir_cloner(scratch, &inside, source);
    MirBlock *entry = cloner.blocks[0] = mir_block_new(&inside);
    EACH (i, args) cloner.values[source->blocks.items[0]->params.items[i]->id] = args.items[i];
    for (uint32_t i = 1; i < source->blocks.count; i++) mir_clone_start(&cloner, source->blocks.items[i]);
    EACH_BLOCK (block, source) mir_clone_code(&cloner, block);
    arena_free(scratch);
    return entry;
}

MirBlock *mir_edge_to(const MirBuilder *builder, MirBlock *target) {
    MirBuilder edge = {.program = builder->program, .function = builder->function};
    edge.block = mir_block_new(&edge);
    mir_emit_jump(&edge, target, NO_VALUES);
    return edge.block;
}
