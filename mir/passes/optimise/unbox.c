/* Objects that only travel between blocks are passed as their fields, and so are never allocated.
 *
 * Jumps tie variables into groups. A group is unboxed if all that enters it is a `new` or a static of one
 * layout, and if nothing but `field`, `switch` and those jumps uses it. Each parameter is then made again at
 * the top of its block, which leaves it to folding to remove every one of the `new`s.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/steps.h"

typedef struct Group {
    struct Group *merged_into;
    MirLayout *layout;
    bool stays_boxed;
    bool is_applied;
} Group;

static bool is_object(const MirValue *value) {
    return value->type->kind == MIR_DATA || value->type->kind == MIR_CLOSURE;
}

static Group *group_of(Group *groups, const MirValue *variable) {
    Group *group = &groups[variable->id];
    while (group->merged_into) {
        if (group->merged_into->merged_into) group->merged_into = group->merged_into->merged_into;
        group = group->merged_into;
    }
    return group;
}

static void add_layout(Group *group, MirLayout *layout) {
    group->stays_boxed |=
        !layout || layout->fields.count > UNBOX_FIELDS || (group->layout && group->layout != layout);
    group->layout = layout;
}

static void note_passing(Group *groups, const MirValue *param, const MirValue *arg) {
    Group *group = group_of(groups, param);
    if (arg->kind != MIR_VARIABLE || arg->def) add_layout(group, mir_known_object(arg).layout);
    Group *other = arg->kind == MIR_VARIABLE ? group_of(groups, arg) : group;
    if (other == group) return;
    other->merged_into = group;
    group->stays_boxed |= other->stays_boxed;
    group->is_applied |= other->is_applied;
    if (other->layout) add_layout(group, other->layout);
}

static void keep_boxed(Group *groups, MirValues values) {
    EACH (i, values)
        if (values.items[i]->kind == MIR_VARIABLE) group_of(groups, values.items[i])->stays_boxed = true;
}

static void note_uses(Group *groups, const MirInstr *instr) {
    if (instr->op == MIR_JUMP) {
        EACH (i, instr->args)
            if (is_object(instr->args.items[i]))
                note_passing(groups, mir_jump_target(instr)->params.items[i], instr->args.items[i]);
    } else if (instr->op != MIR_FIELD && instr->op != MIR_SWITCH && !mir_is_apply(instr)) {
        keep_boxed(groups, instr->args);
    } else {
        const MirValue *subject = instr->args.items[0];
        if (mir_is_apply(instr) && subject->kind == MIR_VARIABLE)
            group_of(groups, subject)->is_applied = true;
        keep_boxed(groups, (MirValues){.items = instr->args.items + 1, .count = instr->args.count - 1});
    }
}

/* The old parameter becomes the result of the `new`, so its uses need no change. */
static void unbox_param(MirBuilder *builder, MirBlock *block, MirValue *param, MirLayout *layout) {
    uint32_t first = block->params.count;
    EACH (i, layout->fields) mir_block_param(builder, block, layout->fields.items[i].type);
    builder->block = block;
    builder->before = block->first;
    MirValues fields = mir_values_slice(block->params, first, first + layout->fields.count);
    param->def = mir_emit(builder, MIR_NEW, fields);
    param->def->layout = layout;
    param->def->results = mir_values_copy(builder->program->arena, VALUES(param));
}

/* An `apply` of a closure that is made again needs the closure, unless its function is then inlined or
 * specialised. One allocation before a loop would otherwise become one for each iteration. */
static MirLayout *unboxed_layout(Group *groups, const MirValue *param) {
    Group *group = group_of(groups, param);
    if (group->is_applied && group->layout && !group->stays_boxed)
        group->stays_boxed =
            mir_function_size(group->layout->function, INLINE_GIVEN_CLOSURE) > INLINE_GIVEN_CLOSURE;
    group->is_applied = false; /* so that the function is measured once */
    return group->stays_boxed ? NULL : group->layout;
}

static bool unbox_params(MirBuilder *builder, Group *groups, MirBlock *block) {
    MirValues old = block->params;
    bool any = false;
    EACH (i, old) any |= unboxed_layout(groups, old.items[i]) != NULL;
    if (!any) return false;
    block->params = NO_VALUES;
    EACH (i, old) {
        MirLayout *layout = unboxed_layout(groups, old.items[i]);
        if (layout)
            unbox_param(builder, block, old.items[i], layout);
        else
            PUSH(builder->program->arena, block->params, old.items[i]);
    }
    return true;
}

/* `params` are the target's as they were. */
static void unbox_args(Arena *arena, MirInstr *jump, MirValues params) {
    MirValues old = jump->args;
    jump->args = NO_VALUES;
    EACH (i, old)
        mir_values_append(arena, &jump->args,
                          params.items[i]->def ? mir_known_object(old.items[i]).fields
                                               : VALUES(old.items[i]));
}

bool mir_unbox_params(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    g_autofree Group *groups = g_new0(Group, function->variable_count + 1);
    keep_boxed(groups, function->blocks.items[0]->params);
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) note_uses(groups, instr);

    MirBuilder builder = {.program = program, .function = function};
    g_autofree MirValues *old_params = g_new0(MirValues, function->blocks.count);
    bool gained = false;
    EACH_BLOCK (block, function) {
        old_params[block->id] = block->params;
        gained |= unbox_params(&builder, groups, block);
    }
    if (!gained) return false;
    EACH_BLOCK (block, function)
        if (block->last->op == MIR_JUMP)
            unbox_args(program->arena, block->last, old_params[mir_jump_target(block->last)->id]);
    return true;
}
