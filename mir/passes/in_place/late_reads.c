/* Late reads. A read of a value that an update may have changed by then moves to the last point where none
 * can have, so that the old value need not outlive the update.
 *
 *     ys = list_pop xs                        n = list_len xs
 *     n = list_len xs                         x = if n - 1 is an index of xs: element xs (n - 1)
 *     if n == 0: panic               =>       ys = list_pop xs
 *     x = element xs (n - 1)                  if n == 0: panic
 *
 * The arithmetic and the two-way choices that compute its operands move with it, and reads of its result
 * follow it. Every check and every branch stays, so a panic happens where it did. speculate.h says how the
 * moved code is made safe.
 */
#include "mir/forward.h"
#include "mir/passes/in_place/choice.h"
#include "mir/passes/in_place/speculate.h"
#include "mir/passes/in_place/steps.h"
#include "mir/passes/liveness.h"

typedef struct {
    Point earliest;   /* it could be computed anywhere after this. Nowhere, if it needs no variable */
    Point wanted;     /* where reads of it should go, because it is or may be the result of a late read */
    MirValue *origin; /* the nearest value that is ever changed, and that it is, or is a part of */
    bool is_part;     /* of `origin` */
    Point present;    /* the highest point so far after which it is surely an object */
    const MirLayout *layout; /* which one, if it is data */
    MirInstr *moved;         /* what computes it, once that has moved */
    int64_t key;             /* of a choice */
    MirInstr *branch;        /* of the number of an arm: the switch that it is for */
    bool is_present;         /* as make_safe takes it */
} Movable;

typedef struct {
    MirBuilder builder;
    Survey *survey;
    Speculation *speculation;
    Movable *variables; /* by id */
    GHashTable *moved;  /* from each instruction that has moved to its Movable */
} Hoister;

static Movable *movable(const Hoister *hoister, const MirValue *variable) {
    return &hoister->variables[variable->id];
}

/* ---- How far up a value can go ---- */

static Choice choice_at(const Survey *survey, const MirValue *param) {
    return choice_of(survey->graph, survey->homes[param->id].block, survey->positions[param->id]);
}

/* An operand that comes from one branch only cannot leave it. Then the value stays at home. */
static void find_earliest(const Hoister *hoister, const MirValue *variable, MirValues operands,
                          bool can_move) {
    const Survey *survey = hoister->survey;
    Point home = survey->homes[variable->id];
    Point earliest = {0};
    for (uint32_t i = 0; can_move && i < operands.count; i++) {
        if (operands.items[i]->kind != MIR_VARIABLE) continue;
        Point needed = movable(hoister, operands.items[i])->earliest;
        if (!needed.block) continue;
        can_move = point_precedes(survey, needed, home);
        if (!earliest.block || point_precedes(survey, earliest, needed)) earliest = needed;
    }
    movable(hoister, variable)->earliest = can_move ? earliest : home;
}

/* ---- Where reads of a value should go ---- */

/* The one variable that a joined value is, unless it is a constant. Else NULL. */
static MirValue *only_source(const Survey *survey, const MirValue *param) {
    MirBlocks from = joined_from(survey, param);
    MirValue *only = NULL;
    EACH (i, from) {
        MirValue *arg = passed_from(survey, from.items[i], param);
        if (arg->kind != MIR_VARIABLE) continue;
        if (only && only != arg) return NULL;
        only = arg;
    }
    return only;
}

static void find_origin(const Hoister *hoister, const MirValue *variable) {
    MirValue *source = variable->def ? mir_lender(variable) : only_source(hoister->survey, variable);
    if (!source || source->kind != MIR_VARIABLE) return;
    Movable *state = movable(hoister, variable);
    state->is_part = variable->def != NULL;
    if (is_ever_changed(hoister->survey, source, state->is_part ? CHANGE_HANDED : CHANGE_TOUCHED)) {
        state->origin = source;
    } else {
        state->origin = movable(hoister, source)->origin;
        state->is_part |= movable(hoister, source)->is_part;
    }
}

/* A search for the highest point between two others. */
typedef struct {
    Point after, best;
} Target;

static void offer(const Survey *survey, Target *target, Point point) {
    if (!point_precedes(survey, point, target->best)) return;
    if (!target->after.block || point_precedes(survey, target->after, point)) target->best = point;
}

static void offer_changes(const Hoister *hoister, Target *target, const MirValue *object, Point now) {
    if (object->kind != MIR_VARIABLE) return;
    offer(hoister->survey, target, movable(hoister, object)->wanted);
    for (Change change = CHANGE_TOUCHED; object; object = movable(hoister, object)->origin) {
        offer(hoister->survey, target, before_change(hoister->survey, object, change, now));
        if (movable(hoister, object)->is_part) change = CHANGE_HANDED;
    }
}

/* ---- Moving ---- */

/* A checked operation stays behind for its panic, and a copy takes over its result. */
static MirInstr *detach(Hoister *hoister, MirValue *variable) {
    MirBuilder *builder = &hoister->builder;
    MirInstr *def = variable->def;
    if (!mir_effect_rules(mir_effect(def)).may_panic) {
        mir_remove(hoister->survey->homes[variable->id].block, def);
        return def;
    }
    variable->def = arena_copy(builder->program->arena, def, sizeof *def);
    variable->def->args = mir_values_copy(builder->program->arena, def->args);
    variable->def->unwind = NULL;
    def->results = NO_VALUES;
    mir_add_result(builder, def, variable->type);
    return variable->def;
}

static MirInstr *hold_choice(Hoister *hoister, MirValue *param) {
    Choice choice = choice_at(hoister->survey, param);
    Arena *arena = hoister->builder.program->arena;
    MirInstr *holder = NEW(arena, MirInstr);
    *holder = (MirInstr){.op = MIR_MARK, .args = mir_values_copy(arena, choice_operands(&choice))};
    param->forward = mir_add_result(&hoister->builder, holder, param->type);
    movable(hoister, param)->key = choice.key;
    return holder;
}

static const MirLayout *layout_needed(const MirInstr *read) {
    return read->op == MIR_FIELD ? read->layout : NULL;
}

/* An update by a primitive shows that its object is there, even just before it. */
static bool is_present(const Hoister *hoister, const MirInstr *read, Point target) {
    if (!reads_first_argument(read) || read->args.items[0]->kind != MIR_VARIABLE) return false;
    const Movable *object = movable(hoister, read->args.items[0]);
    target.order++;
    return object->layout == layout_needed(read) && point_precedes(hoister->survey, object->present, target);
}

static void hoist(Hoister *hoister, MirValue *variable, Point target) {
    Survey *survey = hoister->survey;
    if (is_defined_at(survey, variable, target)) return;
    Movable *state = movable(hoister, variable);
    if (state->moved)
        mir_remove(survey->homes[variable->id].block, state->moved);
    else
        state->moved = variable->def ? detach(hoister, variable) : hold_choice(hoister, variable);
    EACH (i, state->moved->args) hoist(hoister, state->moved->args.items[i], target);
    mir_insert(target.block, target.instr, state->moved);
    g_hash_table_insert(hoister->moved, state->moved, state);
    state->is_present = is_present(hoister, state->moved, target);
    survey->homes[variable->id] = (Point){target.block, target.instr, target.order - 1};
}

/* ---- The walk ---- */

static void note_presence(const Hoister *hoister, Point now) {
    const MirInstr *instr = now.instr;
    bool is_update = instr->op == MIR_PRIM && instr->args.count > 0 && mir_consumes(instr, 0) &&
                     !mir_has_trait(instr, MIR_TRAIT_TAKES_NULL);
    if ((!is_update && !reads_first_argument(instr)) || instr->args.items[0]->kind != MIR_VARIABLE) return;
    Movable *object = movable(hoister, instr->args.items[0]);
    if (point_precedes(hoister->survey, object->present, now)) return;
    object->present = now;
    object->layout = layout_needed(instr);
}

static void visit_param(const Hoister *hoister, const MirValue *param) {
    const Survey *survey = hoister->survey;
    Choice choice = choice_at(survey, param);
    find_earliest(hoister, param, choice_operands(&choice), choice.operands[0] != NULL);
    if (!mir_is_countable(param)) return;
    find_origin(hoister, param);
    Target target = {movable(hoister, param)->earliest, survey->homes[param->id]};
    for (uint32_t i = 1; i < choice_operands(&choice).count; i++)
        offer_changes(hoister, &target, choice.operands[i], target.best);
    if (target.best.order > 0) movable(hoister, param)->wanted = target.best;
}

/* A switch on data reads its constructor. The number of the arm that it will take is found early instead. */
static void visit_switch(Hoister *hoister, Point now) {
    MirValue *subject = now.instr->args.items[0];
    if (subject->kind != MIR_VARIABLE || subject->type->kind != MIR_DATA) return;
    Target target = {movable(hoister, subject)->earliest, now};
    offer_changes(hoister, &target, subject, now);
    if (target.best.instr == now.instr) return;
    hoist(hoister, subject, target.best);
    MirBuilder builder = {hoister->builder.program, hoister->builder.function, target.best.block,
                          target.best.instr, now.instr->site};
    Movable *arm = NEW(hoister->survey->graph->scratch, Movable);
    arm->branch = now.instr;
    g_hash_table_insert(hoister->moved, mir_emit(&builder, MIR_MARK, VALUES(subject)), arm);
}

static void visit_instr(Hoister *hoister, Point now) {
    const MirInstr *instr = now.instr;
    bool can_move = can_speculate(hoister->speculation, instr);
    EACH (i, instr->results) {
        find_earliest(hoister, instr->results.items[i], instr->args, can_move);
        find_origin(hoister, instr->results.items[i]);
    }
    note_presence(hoister, now);
    if (instr->op == MIR_SWITCH) visit_switch(hoister, now);
    if (!can_move || !reads_first_argument(instr)) return;
    MirValue *result = instr->results.items[0];
    Target target = {movable(hoister, result)->earliest, now};
    offer_changes(hoister, &target, instr->args.items[0], now);
    if (target.best.instr == instr) return;
    movable(hoister, result)->wanted = target.best;
    hoist(hoister, result, target.best);
}

static void visit_block(Hoister *hoister, MirBlock *block) {
    EACH (i, block->params) visit_param(hoister, block->params.items[i]);
    Point now = {.block = block};
    EACH_INSTR (instr, block) {
        now.instr = instr;
        now.order += 2;
        visit_instr(hoister, now);
    }
}

/* From the end of a block up, so that what is left to do stays in the block. */
static void make_moved_code_safe(Hoister *hoister, MirBlock *block) {
    EACH_INSTR_BACKWARD (instr, block) {
        const Movable *state = g_hash_table_lookup(hoister->moved, instr);
        if (!state) continue;
        hoister->builder.block = block;
        hoister->builder.site = instr->site;
        if (state->branch)
            make_early_switch(&hoister->builder, instr, state->branch);
        else if (instr->op == MIR_MARK)
            make_choice(&hoister->builder, instr, state->key);
        else
            make_safe(hoister->speculation, &hoister->builder, instr, state->is_present);
    }
}

bool mir_hoist_late_reads(Speculation *speculation, Survey *survey) {
    const MirGraph *graph = survey->graph;
    Hoister hoister = {.builder = {.program = speculation->program, .function = graph->function},
                       .survey = survey,
                       .speculation = speculation,
                       .variables = NEW_ARRAY(graph->scratch, Movable, graph->function->variable_count),
                       .moved = arena_table(graph->scratch, NULL, NULL)};
    EACH (i, graph->preorder) visit_block(&hoister, graph->preorder.items[i]);
    if (g_hash_table_size(hoister.moved) == 0) return false;
    EACH (i, graph->preorder) make_moved_code_safe(&hoister, graph->preorder.items[i]);
    return true;
}
