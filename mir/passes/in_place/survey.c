#include "mir/passes/in_place/survey.h"

#include "mir/passes/liveness.h"

typedef struct {
    uint64_t key; /* the block's id and the change's */
    Point point;
} FirstChange;

static uint32_t change_id(const MirValue *variable, Change change) {
    return (variable->id * CHANGE_COUNT) + change;
}

static uint64_t first_key(const MirBlock *block, uint32_t id) {
    return (uint64_t)block->id << 32 | id;
}

static guint hash_first(gconstpointer pointer) {
    return (guint)(((const FirstChange *)pointer)->key * 0x9e3779b97f4a7c15U >> 32);
}

MirBlocks joined_from(const Survey *survey, const MirValue *variable) {
    const MirBlock *home = survey->homes[variable->id].block;
    if (variable->def || mir_is_loop_header(survey->graph, home)) return (MirBlocks){0};
    return mir_predecessors(survey->graph, home);
}

MirValue *passed_from(const Survey *survey, const MirBlock *from, const MirValue *param) {
    return from->last->args.items[survey->positions[param->id]];
}

/* A change to a joined value is one to each value that it may be. Touching a part touches the whole. */
static const IdSet *note_change(Survey *survey, const IdSet *changed, MirValues *pending, Change change,
                                Point point) {
    Arena *scratch = survey->graph->scratch;
    while (pending->count > 0) {
        const MirValue *value = pending->items[--pending->count];
        if (!mir_is_countable(value) || value->type->kind == MIR_CLOSURE) continue;
        uint32_t id = change_id(value, change);
        if (id_set_has(survey->space, changed, id)) continue;
        changed = id_set_put(survey->space, changed, id, true);
        FirstChange first = {first_key(point.block, id), point};
        g_hash_table_add(survey->firsts, arena_copy(scratch, &first, sizeof first));
        survey->is_changed[id] = true;
        if (change == CHANGE_TOUCHED && mir_lender(value)) PUSH(scratch, *pending, mir_lender(value));
        MirBlocks from = joined_from(survey, value);
        EACH (i, from) PUSH(scratch, *pending, passed_from(survey, from.items[i], value));
    }
    return changed;
}

static void note_homes(Survey *survey, MirValues variables, Point point) {
    EACH (i, variables) {
        uint32_t id = variables.items[i]->id;
        survey->homes[id] = point;
        survey->values[id] = variables.items[i];
        survey->positions[id] = i;
    }
}

/* Gives away a value for good. A `new` or a jump may only carry it to a slot that is about to be emptied. */
static bool gives_away(const MirInstr *instr, uint32_t arg) {
    return instr->op != MIR_NEW && instr->op != MIR_JUMP && mir_is_countable(instr->args.items[arg]) &&
           mir_consumes(instr, arg);
}

/* An update of a value that is given away again later must copy it, whatever reads are moved. */
typedef struct {
    const IdSet **after; /* by block id: the variables that later blocks give away */
    Point *last;         /* by variable id: where the block at hand last does */
} Demands;

static Demands find_demands(const Survey *survey) {
    const MirGraph *graph = survey->graph;
    MirBlocks blocks = graph->function->blocks;
    Demands demands = {NEW_ARRAY(graph->scratch, const IdSet *, blocks.count),
                       NEW_ARRAY(graph->scratch, Point, graph->function->variable_count)};
    for (uint32_t id = blocks.count; id-- > 0;) {
        const IdSet *given = demands.after[id];
        EACH_INSTR (instr, blocks.items[id])
            EACH (i, instr->args)
                if (gives_away(instr, i))
                    given = id_set_put(survey->space, given, instr->args.items[i]->id, true);
        MirBlocks from = mir_predecessors(graph, blocks.items[id]);
        EACH (i, from) {
            const IdSet **after = &demands.after[from.items[i]->id];
            if (from.items[i]->id < id) *after = id_set_union(survey->space, given, *after);
        }
    }
    return demands;
}

static void note_demands(const Demands *demands, MirBlock *block) {
    EACH_POINT(point, block)
    EACH (i, point.instr->args)
        if (gives_away(point.instr, i)) demands->last[point.instr->args.items[i]->id] = point;
}

static bool is_demanded_after(const Survey *survey, const Demands *demands, const MirValue *variable,
                              Point point) {
    Point last = demands->last[variable->id];
    return (last.block == point.block && last.order > point.order) ||
           id_set_has(survey->space, demands->after[point.block->id], variable->id);
}

static void survey_block(Survey *survey, const Demands *demands, MirBlock *block, MirValues *pending) {
    note_demands(demands, block);
    const IdSet *changed = survey->changed[block->id];
    note_homes(survey, block->params, (Point){block, block->first, 0});
    EACH_POINT(point, block) {
        const MirInstr *instr = point.instr;
        note_homes(survey, instr->results, point);
        if (!survey->exits[block->id].block && (instr->unwind || !instr->next))
            survey->exits[block->id] = point;
        MirValues updated = updated_by(survey->updates, instr);
        bool is_shallow = instr->op == MIR_PRIM || mir_has_trait(instr, MIR_TRAIT_RECYCLES);
        for (Change change = 0; change <= (is_shallow ? CHANGE_TOUCHED : CHANGE_HANDED); change++) {
            EACH (i, updated)
                if (!is_demanded_after(survey, demands, updated.items[i], point))
                    PUSH(survey->graph->scratch, *pending, updated.items[i]);
            changed = note_change(survey, changed, pending, change, point);
        }
    }
    MirBlocks successors = survey->graph->nodes[block->id].successors;
    EACH (i, successors) {
        uint32_t next = successors.items[i]->id;
        if (next > block->id)
            survey->changed[next] = id_set_union(survey->space, changed, survey->changed[next]);
    }
}

Survey survey_of(const ProgramUpdates *program, const MirGraph *graph) {
    const MirFunction *function = graph->function;
    Arena *scratch = graph->scratch;
    Survey survey = {.graph = graph,
                     .updates = updates_new(program, graph),
                     .homes = NEW_ARRAY(scratch, Point, function->variable_count),
                     .values = NEW_ARRAY(scratch, MirValue *, function->variable_count),
                     .positions = NEW_ARRAY(scratch, uint32_t, function->variable_count),
                     .exits = NEW_ARRAY(scratch, Point, function->blocks.count),
                     .space = id_space(scratch, function->variable_count * CHANGE_COUNT),
                     .changed = NEW_ARRAY(scratch, const IdSet *, function->blocks.count),
                     .is_changed = NEW_ARRAY(scratch, bool, function->variable_count *CHANGE_COUNT),
                     .firsts = arena_table(scratch, hash_first, g_int64_equal)};
    MirValues pending = {0};
    Demands demands = find_demands(&survey);
    EACH_BLOCK (block, function) survey_block(&survey, &demands, block, &pending);
    return survey;
}

bool is_ever_changed(const Survey *survey, const MirValue *variable, Change change) {
    return survey->is_changed[change_id(variable, change)];
}

static bool is_changed_before(const Survey *survey, const MirBlock *block, uint32_t id) {
    return id_set_has(survey->space, survey->changed[block->id], id);
}

/* What has changed before a block has changed before all that it dominates, so the search can skip. */
Point before_change(const Survey *survey, const MirValue *variable, Change change, Point now) {
    if (!is_ever_changed(survey, variable, change)) return (Point){0};
    uint32_t id = change_id(variable, change);
    const MirBlock *block = now.block;
    while (is_changed_before(survey, block, id)) {
        const MirNode *node = &survey->graph->nodes[block->id];
        block = node->skip && is_changed_before(survey, node->skip, id) ? node->skip : node->dominator;
    }
    const FirstChange *first =
        g_hash_table_lookup(survey->firsts, &(FirstChange){.key = first_key(block, id)});
    if (block == now.block) return first && first->point.order < now.order ? first->point : (Point){0};
    Point exit = survey->exits[block->id];
    return first && first->point.order < exit.order ? first->point : exit;
}
