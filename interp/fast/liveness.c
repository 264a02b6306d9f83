/* Each variable is followed backwards from its uses to its definition. That is quadratic when very many
 * variables cross very many blocks, so the steps come out of a budget that grows with the function. */
#include "interp/fast/liveness.h"

enum { SPARE_STEPS = 1 << 18, STEPS_PER_VARIABLE = 32 };

typedef struct {
    Arena *arena;
    LiveRanges result;
    size_t budget;
    /* Of the variable that is being followed: the blocks that it reaches, and by block, its last use or 0. */
    VEC(uint32_t) reached;
    uint32_t *until;
} LivenessSearch;

static bool is_read(const MirInstr *instr, uint32_t arg) {
    if (instr->op == MIR_UNPACK) return arg == 0;
    return instr->op != MIR_REUSE || arg == instr->args.count - 1 || !mir_is_unchanged(instr, arg);
}

static void add_point(LivenessSearch *search, const UsePoint **list, UsePoint point) {
    point.more = *list;
    *list = arena_copy(search->arena, &point, sizeof point);
}

static void note_instr(LivenessSearch *search, UsePoint point) {
    const MirInstr *instr = point.instr;
    LiveRanges *life = &search->result;
    EACH (i, instr->args)
        if (instr->args.items[i]->kind == MIR_VARIABLE && is_read(instr, i))
            add_point(search, &life->variables[instr->args.items[i]->id].uses, point);
    EACH (i, instr->results) life->variables[instr->results.items[i]->id].block = point.block;
    EACH (i, instr->arms) add_point(search, &life->blocks[instr->arms.items[i].target->id].edges, point);
    if (instr->unwind) add_point(search, &life->blocks[instr->unwind->id].edges, point);
}

static void reach(LivenessSearch *search, const UsePoint *point) {
    uint32_t *until = &search->until[point->block->id];
    if (!*until) PUSH(search->arena, search->reached, point->block->id);
    *until = MAX(*until, point->position);
}

static bool follow(LivenessSearch *search, const VariableLife *variable) {
    search->budget += STEPS_PER_VARIABLE;
    for (const UsePoint *use = variable->uses; use; use = use->more) reach(search, use);
    EACH (i, search->reached) {
        uint32_t block = search->reached.items[i];
        if (block == variable->block->id) continue;
        for (const UsePoint *edge = search->result.blocks[block].edges; edge; edge = edge->more) {
            if (search->budget == 0) return false;
            search->budget--;
            reach(search, edge);
        }
    }
    return true;
}

static void record(LivenessSearch *search, uint32_t id) {
    VariableLife *variable = &search->result.variables[id];
    variable->unknown = !follow(search, variable);
    EACH (i, search->reached) {
        uint32_t block = search->reached.items[i];
        if (block == variable->block->id)
            variable->until = search->until[block];
        else if (!variable->unknown)
            PUSH(search->arena, search->result.blocks[block].entering, ((Life){id, search->until[block]}));
        search->until[block] = 0;
    }
    search->reached.count = 0;
}

LiveRanges liveness_find(Arena *arena, const MirFunction *function) {
    LivenessSearch search = {.arena = arena, .budget = SPARE_STEPS};
    search.until = NEW_ARRAY(arena, uint32_t, function->blocks.count);
    search.result.blocks = NEW_ARRAY(arena, BlockLife, function->blocks.count);
    search.result.variables = NEW_ARRAY(arena, VariableLife, function->variable_count);
    uint32_t position = 0;
    EACH_BLOCK (block, function) {
        search.result.blocks[block->id].position = position++;
        EACH (i, block->params) search.result.variables[block->params.items[i]->id].block = block;
        EACH_INSTR (instr, block) note_instr(&search, (UsePoint){block, instr, position++, NULL});
    }
    for (uint32_t id = 0; id < function->variable_count; id++) record(&search, id);
    return search.result;
}
