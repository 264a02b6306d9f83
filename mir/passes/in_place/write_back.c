/* Writing back. Just before an update, each slot that the updated value may have been read from is emptied if
 * its content is dead there (slots.h), the outermost first. The value is then unshared.
 *
 *     row = element g i                       row = element g i
 *     longer = list_push row x       =>       h = list_vacate g i
 *     list_set g i longer                     longer = list_push row x
 *                                             list_set h i longer
 *
 * Emptying is right because the content is dead, whether or not the value really came from there. It never
 * copies: a shared collection is left as it is, since its elements are shared too.
 */
#include "mir/forward.h"
#include "mir/passes/in_place/slots.h"
#include "mir/passes/in_place/steps.h"
#include "mir/passes/liveness.h"
#include "mir/passes/optimise/steps.h"
#include "mir/ssa.h"

/* Code to put in front of an update. It empties the slot that `read` names, or else keeps `record` alive. */
typedef struct {
    Point point;
    const MirInstr *read;
    MirValue *record;
    MirValues rivals;
} Emptying;

typedef struct {
    MirBuilder builder;
    const Survey *survey;
    Arena *scratch;
    Slots *slots;
    IdSpace space;
    const IdSet **origins; /* by variable id: the results of the reads that it may be, or be a part of */
    Point *emptied;        /* by the id of such a result: where its slot was last emptied */
    GHashTable *swapped;   /* from a cell's word to the last Point that replaced its content */
    Ids ids;
    VEC(Emptying) plan;
    uint32_t *locals; /* by variable id, from 1: what holds it from now on, if emptying replaces it */
    uint32_t local_count;
    GHashTable *choices; /* the instructions that make_choice has yet to rewrite */
} Emptier;

/* ---- Planning ---- */

static const IdSet *origins_of(const Emptier *emptier, const MirValue *value) {
    return value->kind == MIR_VARIABLE ? emptier->origins[value->id] : NULL;
}

static void note_read(Emptier *emptier, const MirInstr *instr) {
    if ((!mir_reads_part(instr) && instr->op != MIR_LOAD) || !mir_is_countable(instr->results.items[0]))
        return;
    uint32_t id = instr->results.items[0]->id;
    emptier->origins[id] = instr->op == MIR_LOAD ? NULL : origins_of(emptier, instr->args.items[0]);
    if (instr->op != MIR_FIELD && slot_may_be_written(emptier->slots, instr))
        emptier->origins[id] = id_set_put(emptier->space, emptier->origins[id], id, true);
}

static gpointer word_of_cell(const MirInstr *access) {
    return &access->layout->fields.items[access->index];
}

/* The table has one entry for all the cells of a type, which is enough to notice what this pass has done. */
static bool is_empty_already(const Emptier *emptier, const MirInstr *read, Point point) {
    const Survey *survey = emptier->survey;
    uint32_t id = read->results.items[0]->id;
    if (point_precedes(survey, emptier->emptied[id], (Point){point.block, NULL, point.order + 1}))
        return true;
    const Point *swap =
        read->op == MIR_LOAD ? g_hash_table_lookup(emptier->swapped, word_of_cell(read)) : NULL;
    return swap && swap->instr->args.items[0] == read->args.items[0] &&
           point_precedes(survey, survey->homes[id], *swap) && point_precedes(survey, *swap, point);
}

/* Where a load has not run, its cell may be the null word of an inline sum. */
static bool can_name_slot(const Survey *survey, const MirInstr *read, Point point) {
    if (read->op == MIR_LOAD && !mir_made_by(read->args.items[0], MIR_NEW))
        return is_defined_at(survey, read->results.items[0], point);
    EACH (i, read->args)
        if (!is_defined_at(survey, read->args.items[i], point)) return false;
    return true;
}

static bool plan_emptying(Emptier *emptier, const MirInstr *read, Point point) {
    if (!can_name_slot(emptier->survey, read, point) || is_empty_already(emptier, read, point)) return false;
    if (!slot_is_dead(emptier->slots, read, point)) return false;
    emptier->emptied[read->results.items[0]->id] = point;
    PUSH(emptier->scratch, emptier->plan, ((Emptying){point, read, NULL, slot_rivals(emptier->slots, read)}));
    return true;
}

/* A record that has been read from would be let go while its slot still shares it, and a `with` could not
 * reuse it. So it is kept until the slot is empty, unless an earlier update needed it to be gone. */
static void plan_keeping(Emptier *emptier, MirValue *part, const MirValue *content, Point point) {
    const IdSet *origins = origins_of(emptier, content);
    for (; part; part = mir_lender(part)) {
        if (part->type->kind != MIR_DATA || mir_made_by(part, MIR_FIELD) || part->kind != MIR_VARIABLE)
            continue;
        if (origins_of(emptier, part) != origins) continue;
        if (!before_change(emptier->survey, part, CHANGE_TOUCHED, point).block)
            PUSH(emptier->scratch, emptier->plan, ((Emptying){.point = point, .record = part}));
        return;
    }
}

/* With a `join`, only the slots that can no longer be named there. Variables are numbered in the order of the
 * code, so outer slots come first. */
static void plan_origins(Emptier *emptier, MirValue *value, Point point, MirBlock *join) {
    emptier->ids.count = 0;
    id_set_subtract(emptier->space, origins_of(emptier, value), NULL, &emptier->ids);
    EACH (i, emptier->ids) {
        const MirValue *content = emptier->survey->values[emptier->ids.items[i]];
        if (join && can_name_slot(emptier->survey, content->def, (Point){.block = join})) continue;
        if (plan_emptying(emptier, content->def, point)) plan_keeping(emptier, value, content, point);
    }
}

static void plan_update(Emptier *emptier, MirValue *value, Point point) {
    plan_origins(emptier, value, point, NULL);
    const MirInstr *read = mir_made_by(value, MIR_FIELD);
    const MirType *record = read ? read->layout->type : NULL;
    if (record && record->kind == MIR_DATA && record->layouts.count == 1 &&
        slot_may_be_written(emptier->slots, read) && point.instr->op != MIR_NEW &&
        point.instr->op != MIR_JUMP)
        plan_emptying(emptier, read, point);
}

static void pass_origins(Emptier *emptier, Point jump) {
    MirBlock *join = mir_jump_target(jump.instr);
    if (mir_is_loop_header(emptier->survey->graph, join)) return;
    EACH (i, join->params) {
        const MirValue *param = join->params.items[i];
        MirValue *arg = jump.instr->args.items[i];
        if (!origins_of(emptier, arg) || !is_updated(emptier->survey->updates, param)) continue;
        plan_origins(emptier, arg, jump, join);
        emptier->origins[param->id] =
            id_set_union(emptier->space, emptier->origins[param->id], origins_of(emptier, arg));
    }
}

static void plan_block(Emptier *emptier, MirBlock *block) {
    EACH_POINT(point, block) {
        const MirInstr *instr = point.instr;
        MirValues updated = updated_by(emptier->survey->updates, instr);
        EACH (i, updated) plan_update(emptier, updated.items[i], point);
        note_read(emptier, instr);
        if (instr->op == MIR_JUMP) pass_origins(emptier, point);
        if (instr->op == MIR_SWAP)
            g_hash_table_insert(emptier->swapped, word_of_cell(instr),
                                arena_copy(emptier->scratch, &point, sizeof point));
    }
}

/* ---- Rewriting: a variable that emptying replaces becomes a mutable local ---- */

static uint32_t local_for(Emptier *emptier, const MirValue *variable) {
    if (!emptier->locals[variable->id]) emptier->locals[variable->id] = ++emptier->local_count;
    return emptier->locals[variable->id] - 1;
}

static void write_local(Emptier *emptier, const MirValue *variable, MirValue *value) {
    mir_emit(&emptier->builder, MIR_WRITE, VALUES(value))->index = local_for(emptier, variable);
}

static MirValue *read_local(Emptier *emptier, const MirValue *variable) {
    MirInstr *read = mir_emit(&emptier->builder, MIR_READ, NO_VALUES);
    read->index = local_for(emptier, variable);
    return mir_add_result(&emptier->builder, read, variable->type);
}

/* From here on the record has null in the field, and so has whatever copies the field from it. */
static void empty_field(Emptier *emptier, const MirInstr *read, MirInstr *update, MirValue *null) {
    MirBuilder *builder = &emptier->builder;
    MirValue *content = read->results.items[0], *record = read->args.items[0];
    MirValue *last_use = read_local(emptier, content);
    EACH (i, update->args)
        if (update->args.items[i] == content) update->args.items[i] = last_use;
    write_local(emptier, content, null);
    MirValues fields = {0};
    EACH (i, read->layout->fields)
        PUSH(emptier->scratch, fields,
             i == read->index ? null : mir_emit_access(builder, MIR_FIELD, read->layout, i, VALUES(record)));
    MirValue *emptied = mir_emit_new(builder, read->layout, fields);
    emptied->def->is_with = true;
    write_local(emptier, record, emptied);
}

/* What to leave in a cell: null, or its content if it turns out to be one of its rivals. */
static MirValue *unless_rival(Emptier *emptier, const Emptying *step, MirValue *null) {
    if (step->rivals.count == 0) return null;
    MirBuilder *builder = &emptier->builder;
    MirValue *cell = step->read->args.items[0], *is_rival = mir_int(builder->program, false);
    EACH (i, step->rivals) {
        MirValue *rival = step->rivals.items[i];
        if (is_sibling(rival, cell))
            rival = mir_emit_access(builder, MIR_FIELD, rival->def->layout, rival->def->index,
                                    VALUES(rival->def->args.items[0]));
        MirValue *is_same = mir_emit_prim(builder, PRIM_SAME_OBJECT, VALUES(cell, rival))->results.items[0];
        is_rival = mir_emit_prim(builder, PRIM_BIT_OR, VALUES(is_rival, is_same))->results.items[0];
    }
    MirValue *content = mir_emit_access(builder, MIR_LOAD, step->read->layout, step->read->index, VALUES(cell));
    MirInstr *choice = mir_emit(builder, MIR_MARK, VALUES(is_rival, null, content));
    g_hash_table_add(emptier->choices, choice);
    return mir_add_result(builder, choice, null->type);
}

/* From the end of a block up, so that what is left to do stays in the block. */
static void make_choices(Emptier *emptier, MirBlock *block) {
    EACH_INSTR_BACKWARD (instr, block) {
        if (!g_hash_table_contains(emptier->choices, instr)) continue;
        emptier->builder.block = block;
        emptier->builder.site = instr->site;
        make_choice(&emptier->builder, instr, false);
    }
}

static void empty_slot(Emptier *emptier, const Emptying *step) {
    MirBuilder *builder = &emptier->builder;
    const MirInstr *read = step->read;
    MirValue *holder = read->args.items[0];
    MirValue *null = mir_word(builder->program, read->results.items[0]->type, 0);
    if (read->op == MIR_LOAD) {
        MirValue *left = unless_rival(emptier, step, null);
mir_emit_access(builder, MIR_SWAP, read->layout, read->index, VALUES(holder, left));
    } else if (read->op == MIR_FIELD) {
        empty_field(emptier, read, step->point.instr, null);
    } else {
        MirValue *reference =
            mir_int(builder->program, read->layout->fields.items[read->index].offset / sizeof(RtObject *));
        MirPrim vacate = holder->type->kind == MIR_LIST ? PRIM_LIST_VACATE : PRIM_MAP_VACATE;
        MirInstr *instr = mir_emit_prim(builder, vacate, VALUES(holder, read->args.items[1], reference));
        write_local(emptier, holder, instr->results.items[0]);
    }
}

static bool has_local(const Emptier *emptier, const MirValue *value, uint32_t old_count) {
    return value->kind == MIR_VARIABLE && value->id < old_count && emptier->locals[value->id];
}

static void define_locals(Emptier *emptier, MirValues variables, MirInstr *before, uint32_t old_count) {
    emptier->builder.before = before;
    EACH (i, variables)
        if (has_local(emptier, variables.items[i], old_count))
            write_local(emptier, variables.items[i], variables.items[i]);
}

static void use_locals(Emptier *emptier, MirBlock *block, uint32_t old_count) {
    emptier->builder.block = block;
    EACH_INSTR (instr, block) {
        emptier->builder.before = instr;
        EACH (i, instr->args)
            if (has_local(emptier, instr->args.items[i], old_count))
                instr->args.items[i] = read_local(emptier, instr->args.items[i]);
        define_locals(emptier, instr->results, instr->next, old_count);
    }
    define_locals(emptier, block->params, block->first, old_count);
}

static void carry_out(Emptier *emptier) {
    MirBuilder *builder = &emptier->builder;
    uint32_t old_count = builder->function->variable_count;
    emptier->locals = NEW_ARRAY(emptier->scratch, uint32_t, old_count);
    EACH (i, emptier->plan) {
        Emptying step = emptier->plan.items[i];
        builder->block = step.point.block;
        builder->before = step.point.instr;
        builder->site = step.point.instr->site;
        if (step.read)
            empty_slot(emptier, &step);
        else
            mir_emit(builder, MIR_MARK, VALUES(step.record))->mark = "keep";
    }
    EACH_BLOCK (block, builder->function) use_locals(emptier, block, old_count);
    MirBlocks blocks = emptier->survey->graph->preorder;
    EACH (i, blocks) make_choices(emptier, blocks.items[i]);
    mir_mend_shape(builder->program, builder->function);
    mir_build_ssa(builder->program, builder->function, emptier->local_count);
}

bool mir_empty_dead_slots(MirProgram *program, const Refs *refs, const Survey *survey) {
    const MirGraph *graph = survey->graph;
    uint32_t count = graph->function->variable_count;
    Emptier emptier = {.builder = {.program = program, .function = graph->function},
                       .survey = survey,
                       .scratch = graph->scratch,
                       .space = id_space(graph->scratch, count),
                       .slots = slots_new(refs, survey),
                       .origins = NEW_ARRAY(graph->scratch, const IdSet *, count),
                       .emptied = NEW_ARRAY(graph->scratch, Point, count),
                       .choices = arena_table(graph->scratch, NULL, NULL),
.swapped = arena_table(graph->scratch, NULL, NULL)};
    EACH (i, graph->preorder) plan_block(&emptier, graph->preorder.items[i]);
    if (emptier.plan.count > 0) carry_out(&emptier);
    return emptier.plan.count > 0;
}
