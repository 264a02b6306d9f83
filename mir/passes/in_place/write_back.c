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
 *
 * If the slot's holder is itself still needed in an outer slot, it is taken out, emptied and put back.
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
    SlotPath outer; /* the reads whose results are taken out meanwhile, the outermost first */
} Emptying;

typedef struct {
    MirBuilder builder;
    const Survey *survey;
    Arena *scratch;
    const Refs *refs;
    Slots *slots;
    const MirValue **roots;  /* by variable id: the outermost holder of each emptying that changes it */
    uint32_t *visits, visit; /* by block id: the last walk that came there */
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

static bool is_record_field(const MirInstr *read) {
    const MirType *holder = read->layout->type;
    return read->op == MIR_FIELD && holder->kind == MIR_DATA && holder->layouts.count == 1;
}

/* The read that gave the holder which this one reads from, if that can be put back. Else NULL. */
static const MirInstr *outer_read(const MirInstr *read) {
    const MirInstr *outer = read->args.items[0]->def;
    if (read->op == MIR_LOAD || !outer) return NULL;
    bool is_slot = outer->op == MIR_LOAD || outer->op == MIR_ELEMENT ||
                   (outer->op == MIR_FIELD && is_record_field(outer));
    return is_slot && outer->args.items[0]->kind == MIR_VARIABLE ? outer : NULL;
}

static SlotPath path_to(Arena *arena, const MirInstr *read) {
    SlotPath path = {0};
    for (const MirInstr *step = read; step; step = outer_read(step)) PUSH(arena, path, step);
    uint32_t level = path.count;
    for (const MirInstr *step = read; step; step = outer_read(step)) path.items[--level] = step;
    return path;
}

static bool may_end_holding(const Emptier *emptier, const MirInstr *instr, const MirInstr *read) {
    if (read->op == MIR_LOAD) return refs_may_change_word(emptier->refs, instr, read);
    EACH (i, instr->args)
        if (instr->args.items[i] == read->results.items[0] && instr->op != MIR_NEW && mir_consumes(instr, i))
            return true;
    return false;
}

/* Whether a cell surely holds at the point what its `load` gave, or no update has been given what a `field`
 * gave. This walks back from the one to the other. */
static bool still_holds(Emptier *emptier, const MirInstr *read, Point point) {
    VEC(Point) pending = {0};
    PUSH(emptier->scratch, pending, ((Point){point.block, point.instr->previous, 0}));
    emptier->visit++;
    while (pending.count > 0) {
        Point at = pending.items[--pending.count];
        for (; at.instr && at.instr != read; at.instr = at.instr->previous)
            if (may_end_holding(emptier, at.instr, read)) return false;
        MirBlocks from = at.instr ? (MirBlocks){0} : mir_predecessors(emptier->survey->graph, at.block);
        EACH (i, from) {
            if (emptier->visits[from.items[i]->id] == emptier->visit) continue;
            emptier->visits[from.items[i]->id] = emptier->visit;
            PUSH(emptier->scratch, pending, ((Point){from.items[i], from.items[i]->last, 0}));
        }
    }
    return true;
}

/* The outermost level from which on each slot of the path still holds what was read from it. */
static uint32_t first_held(Emptier *emptier, SlotPath path, Point point) {
    uint32_t first = path.count - 1;
    for (; first > 0; first--) {
        const MirInstr *outer = path.items[first - 1];
        if (is_empty_already(emptier, outer, point)) break;
        if (outer->op == MIR_LOAD && !still_holds(emptier, outer, point)) break;
    }
    return first;
}

/* A holder that is put back must have lost only what is dead in the outer holders too. So all the emptyings
 * that change one variable start from the same root. */
static bool plan_path(Emptier *emptier, SlotPath path, uint32_t first, Point point) {
    const MirValue *root = path.items[first]->args.items[0];
    for (uint32_t level = first; level < path.count; level++) {
        const MirValue *holder = path.items[level]->args.items[0], *known = emptier->roots[holder->id];
        if (known && known != root) return false;
        /* A field that has been emptied is null from its update on. */
        if (mir_made_by(holder, MIR_FIELD) && emptier->emptied[holder->id].block &&
            !still_holds(emptier, holder->def, point))
            return false;
    }
    if (!slot_is_dead(emptier->slots, path, first, point)) return false;
    for (uint32_t level = first; level < path.count; level++)
        emptier->roots[path.items[level]->args.items[0]->id] = root;
    const MirInstr *read = path.items[path.count - 1];
    SlotPath outer = {.items = path.items + first, .count = path.count - 1 - first};
    emptier->emptied[read->results.items[0]->id] = point;
    PUSH(emptier->scratch, emptier->plan,
         ((Emptying){point, read, NULL, slot_rivals(emptier->slots, read), outer}));
    return true;
}

static bool plan_emptying(Emptier *emptier, const MirInstr *read, Point point) {
    if (!can_name_slot(emptier->survey, read, point) || is_empty_already(emptier, read, point)) return false;
    if (plan_path(emptier, (SlotPath){.items = &read, .count = 1}, 0, point)) return true;
    SlotPath path = path_to(emptier->scratch, read);
    return path.count > 1 && plan_path(emptier, path, first_held(emptier, path, point), point);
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
    if (read && is_record_field(read) && slot_may_be_written(emptier->slots, read) &&
        point.instr->op != MIR_NEW && point.instr->op != MIR_JUMP)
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

/* Puts the value in the slot that `read` names, whatever that holds. */
static void fill_slot(Emptier *emptier, const MirInstr *read, MirValue *value) {
    MirBuilder *builder = &emptier->builder;
    MirValue *holder = read->args.items[0];
    if (read->op == MIR_LOAD) {
        mir_emit_access(builder, MIR_SWAP, read->layout, read->index, VALUES(holder, value));
    } else if (read->op == MIR_FIELD) {
        MirValues fields = {0};
        EACH (i, read->layout->fields)
            PUSH(emptier->scratch, fields,
                 i == read->index ? value
                                  : mir_emit_access(builder, MIR_FIELD, read->layout, i, VALUES(holder)));
        MirValue *changed = mir_emit_new(builder, read->layout, fields);
        changed->def->is_with = true;
        write_local(emptier, holder, changed);
    } else {
        MirPrim unshare = holder->type->kind == MIR_LIST ? PRIM_LIST_UNSHARE : PRIM_MAP_UNSHARE;
        MirValue *index = read->args.items[1],
                 *unique = mir_emit_prim(builder, unshare, VALUES(holder))->results.items[0];
        MirInstr *take = mir_emit(builder, MIR_TAKE, VALUES(unique, index));
        MirValue *opened = mir_add_result(builder, take, holder->type);
        mir_add_result(builder, take, value->type);
        MirInstr *store = mir_emit(builder, MIR_STORE, VALUES(opened, index, value));
        take->layout = store->layout = read->layout;
        take->index = store->index = read->index;
        write_local(emptier, holder, mir_add_result(builder, store, holder->type));
    }
}

static MirValue *null_for(const Emptier *emptier, const MirInstr *read) {
    return mir_word(emptier->builder.program, read->results.items[0]->type, 0);
}

static void clear_slot(Emptier *emptier, const MirInstr *read) {
    if (read->op != MIR_ELEMENT) {
        fill_slot(emptier, read, null_for(emptier, read));
        return;
    }
    MirBuilder *builder = &emptier->builder;
    MirValue *holder = read->args.items[0];
    MirValue *reference =
        mir_int(builder->program, read->layout->fields.items[read->index].offset / sizeof(RtObject *));
    MirPrim vacate = holder->type->kind == MIR_LIST ? PRIM_LIST_VACATE : PRIM_MAP_VACATE;
    MirInstr *instr = mir_emit_prim(builder, vacate, VALUES(holder, read->args.items[1], reference));
    write_local(emptier, holder, instr->results.items[0]);
}

/* From here on whatever copies the field from its record gets null. */
static void give_field_to_update(Emptier *emptier, const MirInstr *read, MirInstr *update) {
    MirValue *content = read->results.items[0], *last_use = read_local(emptier, content);
    EACH (i, update->args)
        if (update->args.items[i] == content) update->args.items[i] = last_use;
    write_local(emptier, content, null_for(emptier, read));
}

/* What to leave in a cell: null, or its content if it turns out to be one of its rivals. */
static MirValue *unless_rival(Emptier *emptier, const Emptying *step, MirValue *null) {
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
    MirValue *content =
        mir_emit_access(builder, MIR_LOAD, step->read->layout, step->read->index, VALUES(cell));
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
    const MirInstr *read = step->read;
    if (read->op == MIR_FIELD) give_field_to_update(emptier, read, step->point.instr);
    EACH (i, step->outer) clear_slot(emptier, step->outer.items[i]);
    if (step->rivals.count > 0)
        fill_slot(emptier, read, unless_rival(emptier, step, null_for(emptier, read)));
    else
        clear_slot(emptier, read);
    for (uint32_t i = step->outer.count; i-- > 0;)
        fill_slot(emptier, step->outer.items[i], step->outer.items[i]->results.items[0]);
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
                       .refs = refs,
                       .roots = NEW_ARRAY(graph->scratch, const MirValue *, count),
                       .visits = NEW_ARRAY(graph->scratch, uint32_t, graph->function->blocks.count),
                       .slots = slots_new(refs, survey),
                       .origins = NEW_ARRAY(graph->scratch, const IdSet *, count),
                       .emptied = NEW_ARRAY(graph->scratch, Point, count),
                       .choices = arena_table(graph->scratch, NULL, NULL),
                       .swapped = arena_table(graph->scratch, NULL, NULL)};
    EACH (i, graph->preorder) plan_block(&emptier, graph->preorder.items[i]);
    if (emptier.plan.count > 0) carry_out(&emptier);
    return emptier.plan.count > 0;
}
