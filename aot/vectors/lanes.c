#include "aot/vectors/lanes.h"

#include "aot/budgets.h"
#include "aot/vectors/arithmetic.h"

typedef struct {
    Arena *arena;
    VectorLoop vector;
    bool walks_a_list;
} LaneSurvey;

static bool is_defined_inside(const VectorLoop *vector, const MirValue *value) {
    return value->kind == MIR_VARIABLE && vector->shapes[value->id].header == vector->loop.header;
}

LaneShape lanes_shape(const VectorLoop *vector, const MirValue *value) {
    return is_defined_inside(vector, value) ? vector->shapes[value->id]
                                            : (LaneShape){.kind = LANES_EQUAL, .origin = value};
}

static LaneShape shape_of_arg(const LaneSurvey *survey, const MirInstr *instr, uint32_t index) {
    return lanes_shape(&survey->vector, instr->args.items[index]);
}

static void set_shape(LaneSurvey *survey, const MirValue *value, LaneShape shape) {
    shape.header = survey->vector.loop.header;
    if (!shape.origin) shape.origin = value;
    survey->vector.shapes[value->id] = shape;
}

static bool is_copy(LaneShape one, LaneShape other) {
    return one.kind == other.kind && mir_same_value(one.origin, other.origin);
}

static bool shape_arithmetic(LaneSurvey *survey, const MirInstr *instr) {
    if (instr->args.count == 0 || mir_takes_reference(instr) || !mir_is_repeatable(instr)) return false;
    if (instr->results.count != 1 || mir_is_reference(instr->results.items[0]->type)) return false;
    const MirValue *result = instr->results.items[0];
    LaneShape a = shape_of_arg(survey, instr, 0), b = shape_of_arg(survey, instr, instr->args.count - 1);
    if (a.kind == LANES_EQUAL && b.kind == LANES_EQUAL) {
        set_shape(survey, result, (LaneShape){.kind = LANES_EQUAL});
        return instr->args.count <= 2;
    }
    bool adds = instr->prim == PRIM_INT_ADD || instr->prim == PRIM_WRAP_ADD;
    bool subtracts = instr->prim == PRIM_INT_SUB || instr->prim == PRIM_WRAP_SUB;
    if (a.kind == LANES_SUM || b.kind == LANES_SUM) {
        set_shape(survey, result, a.kind == LANES_SUM ? a : b);
        survey->vector.checks_sums |= mir_may_panic(instr);
        return a.kind != b.kind && (adds || (subtracts && a.kind == LANES_SUM));
    }
    bool counts = (adds || subtracts) && (a.kind == LANES_EQUAL || b.kind == LANES_EQUAL) &&
                  (a.kind == LANES_COUNT || b.kind == LANES_COUNT);
    set_shape(survey, result,
              counts ? (LaneShape){.kind = LANES_COUNT, .step = adds ? a.step + b.step : a.step - b.step}
                     : (LaneShape){.kind = LANES_VARY});
    return arithmetic_has_vector_form(instr);
}

static bool is_index(const LaneSurvey *survey, LaneShape shape) {
    return shape.kind == LANES_EQUAL || (shape.kind == LANES_COUNT && shape.step == survey->vector.direction);
}

/* Whether a `store` only returns a row to the slot that it was taken from. */
static bool puts_back(const LaneSurvey *survey, const MirInstr *store) {
    const MirValue *row = shape_of_arg(survey, store, 2).origin;
    const MirInstr *take = mir_made_by(row, MIR_TAKE);
    return take && is_defined_inside(&survey->vector, row) && take->results.count == 2 &&
           take->index == store->index &&
           is_copy(shape_of_arg(survey, take, 0), shape_of_arg(survey, store, 0)) &&
           is_copy(shape_of_arg(survey, take, 1), shape_of_arg(survey, store, 1));
}

static bool shape_access(LaneSurvey *survey, const MirInstr *instr) {
    LaneShape list = shape_of_arg(survey, instr, 0), index = shape_of_arg(survey, instr, 1);
    if (instr->layout->type->kind != MIR_LIST || list.kind != LANES_EQUAL || !is_index(survey, index))
        return false;
    bool walks = index.kind == LANES_COUNT;
    survey->walks_a_list |= walks;
    EACH (i, instr->results) {
        bool is_list = i == 0 && instr->op != MIR_ELEMENT;
        set_shape(survey, instr->results.items[i],
                  is_list ? list : (LaneShape){.kind = walks ? LANES_VARY : LANES_EQUAL});
    }
    if (instr->op != MIR_STORE) return true;
    if (instr->args.count != 3) return false;
    if (mir_is_reference(instr->args.items[2]->type)) return !walks && puts_back(survey, instr);
    /* LLVM's own vectors hold more of a narrower element. */
    return walks && instr->layout->size == 8 && instr->layout->fields.count == 1 &&
           shape_of_arg(survey, instr, 2).kind != LANES_SUM;
}

static bool shape_instr(LaneSurvey *survey, const MirInstr *instr) {
    if (instr->op == MIR_JUMP) return true;
    if (instr->op == MIR_SWITCH)
        return instr->args.items[0]->type->kind == MIR_INT &&
               shape_of_arg(survey, instr, 0).kind != LANES_SUM;
    if (instr->op == MIR_ELEMENT || instr->op == MIR_TAKE || instr->op == MIR_STORE)
        return shape_access(survey, instr);
    if (lanes_reads_word(instr)) {
        set_shape(survey, instr->results.items[0], (LaneShape){.kind = shape_of_arg(survey, instr, 0).kind});
        return true;
    }
    if (mir_is_prim(instr, PRIM_LIST_UNSHARE)) {
        set_shape(survey, instr->results.items[0], shape_of_arg(survey, instr, 0));
        return shape_of_arg(survey, instr, 0).kind == LANES_EQUAL;
    }
    if (mir_is_prim(instr, PRIM_CHECK_INDEX))
        return is_index(survey, shape_of_arg(survey, instr, 0)) &&
               shape_of_arg(survey, instr, 1).kind == LANES_EQUAL;
    return instr->op == MIR_PRIM && shape_arithmetic(survey, instr);
}

/* A parameter of a block inside the loop. */
static bool shape_join(LaneSurvey *survey, const MirBlock *block, uint32_t position) {
    MirBlocks from = mir_predecessors(survey->vector.loop.graph, block);
    LaneShape joined = shape_of_arg(survey, from.items[0]->last, position);
    EACH (i, from) {
        LaneShape brought = shape_of_arg(survey, from.items[i]->last, position);
        if (is_copy(brought, joined)) continue;
        if (brought.kind == LANES_SUM || joined.kind == LANES_SUM) return false;
        joined = (LaneShape){.kind = LANES_VARY, .origin = block->params.items[position]};
    }
    set_shape(survey, block->params.items[position], joined);
    return joined.kind != LANES_VARY || !mir_is_reference(block->params.items[position]->type);
}

/* This is an assumption, which keeps_its_shape tests. */
static LaneShape shape_of_param(const MirLoop *loop, uint32_t position) {
    const MirValue *param = loop->header->params.items[position];
    int64_t step = mir_counter_step(loop, position);
    if (step != 0) return (LaneShape){.kind = LANES_COUNT, .step = step};
    return (LaneShape){.kind = param->type->kind == MIR_INT ? LANES_SUM : LANES_EQUAL};
}

static bool keeps_its_shape(const LaneSurvey *survey, uint32_t position) {
    const MirLoop *loop = &survey->vector.loop;
    LaneShape shape = lanes_shape(&survey->vector, loop->header->params.items[position]);
    EACH (i, loop->latches)
        if (shape.kind != LANES_COUNT &&
            !is_copy(shape, shape_of_arg(survey, loop->latches.items[i]->last, position)))
            return false;
    return true;
}

static void note_inputs(LaneSurvey *survey, const MirInstr *instr) {
    MirValues *inputs = &survey->vector.inputs;
    EACH (i, instr->args) {
        MirValue *arg = instr->args.items[i];
        bool is_new = arg->kind == MIR_VARIABLE && !is_defined_inside(&survey->vector, arg);
        EACH (j, *inputs) is_new &= inputs->items[j] != arg;
        if (is_new) PUSH(survey->arena, *inputs, arg);
    }
}

static bool shape_block(LaneSurvey *survey, const MirBlock *block) {
    const MirLoop *loop = &survey->vector.loop;
    EACH (i, block->params) {
        if (block != loop->header && !shape_join(survey, block, i)) return false;
        if (block == loop->header) set_shape(survey, block->params.items[i], shape_of_param(loop, i));
    }
    EACH_INSTR (instr, block) {
        if (!shape_instr(survey, instr)) return false;
        note_inputs(survey, instr);
    }
    return true;
}

static bool shape_loop(LaneSurvey *survey, const Partition *partition) {
    const VectorLoop *vector = &survey->vector;
    const MirLoop *loop = &vector->loop;
    EACH (i, loop->blocks) {
        const MirBlock *block = loop->blocks.items[i];
        if (lanes_stop_at(block)) continue;
        if (partition->piece_of_block[block->id] != partition->piece_of_block[loop->header->id]) return false;
        if (!shape_block(survey, block)) return false;
    }
    EACH (i, loop->header->params)
        if (!keeps_its_shape(survey, i)) return false;
    EACH (i, vector->bounds)
        if (vector->bounds.items[i].step != vector->direction ||
            lanes_shape(vector, vector->bounds.items[i].limit).kind != LANES_EQUAL)
            return false;
    return survey->walks_a_list && !is_defined_inside(vector, vector->bounds.items[0].limit);
}

/* The graph and its tables do not last. */
static VectorLoop *keep(Arena *arena, VectorLoop vector) {
    MirBlocks *blocks = &vector.loop.blocks;
    vector.is_on_spine = NEW_ARRAY(arena, bool, blocks->count);
    EACH (i, *blocks) vector.is_on_spine[i] = mir_is_on_spine(&vector.loop, blocks->items[i]);
    blocks->items = (MirBlock **)arena_copy(arena, (void *)blocks->items, blocks->count * sizeof(MirBlock *));
    vector.loop = (MirLoop){.header = vector.loop.header, .blocks = *blocks};
    vector.bounds.items = arena_copy(arena, vector.bounds.items, vector.bounds.count * sizeof(MirLoopBound));
    return arena_copy(arena, &vector, sizeof vector);
}

VectorLoop **lanes_find_loops(Arena *arena, const MirGraph *graph, const Partition *partition) {
    const MirFunction *function = graph->function;
    VectorLoop **found = NEW_ARRAY(arena, VectorLoop *, function->blocks.count);
    uint32_t *regions = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count);
    LaneShape *shapes = NULL;
    uint32_t count = 0;
    EACH_BLOCK (block, function) {
        if (!mir_is_loop_header(graph, block) || count == VECTOR_LOOPS) continue;
        LaneSurvey survey = {
            .arena = arena,
            .vector.loop = {.graph = graph, .regions = regions, .header = block, .may_unwind = true}};
        VectorLoop *vector = &survey.vector;
        if (mir_find_loop(&vector->loop, VECTOR_INSTRS)) vector->bounds = mir_find_bounds(&vector->loop);
        if (vector->bounds.count > 0) {
            if (!shapes) shapes = NEW_ARRAY(arena, LaneShape, function->variable_count);
            vector->shapes = shapes;
            vector->direction = vector->bounds.items[0].step > 0 ? 1 : -1;
            vector->inputs = mir_values_copy(arena, block->params);
            if (shape_loop(&survey, partition)) found[block->id] = keep(arena, *vector);
            count += found[block->id] != NULL;
        }
        mir_forget_loop(&vector->loop);
    }
    return found;
}
