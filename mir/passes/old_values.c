#include "mir/passes/old_values.h"

#include "mir/passes/budgets.h"
#include "mir/passes/id_set.h"

/* The sets are of type ids. */
typedef struct {
    const IdSet *made, *updated; /* by the group, or by what it calls */
    const IdSet *young;          /* made by a caller that holds old values */
    bool is_inside_holder;       /* there is such a caller */
} GroupTypes;

typedef struct {
    const MirGroup *asked_by; /* the last group that asked about the type */
    bool may_be_held;         /* the answer */
    uint32_t search;          /* the last search that reached it */
} TypeVerdict;

struct OldValues {
    const Aliases *aliases;
    IdSpace space;
    GroupTypes *groups;    /* by id */
    TypeVerdict *verdicts; /* by type id */
    const MirGroup *current;
    bool holds; /* the current group does */
    uint32_t search;
    VEC(const MirType *) reached;
};

static void note_allocation(const OldValues *old, GroupTypes *types, const MirFunction *function,
                            const MirInstr *instr) {
    IdSpace space = old->space;
    bool updates = instr->op == MIR_PRIM ? mir_prim_consumes(instr->prim, 0) : instr->op == MIR_UNPACK;
    if (updates && may_be_aliased(old->aliases, function, instr->args.items[0]))
        types->updated = id_set_put(space, types->updated, instr->args.items[0]->type->id, true);
    if (instr->results.count > 0)
        types->made = id_set_put(space, types->made, instr->results.items[0]->type->id, true);
}

static void note_group(OldValues *old, const MirGroup *group) {
    GroupTypes *types = &old->groups[group->id];
    EACH (i, group->callees) {
        const GroupTypes *callee = &old->groups[group->callees.items[i]->id];
        types->made = id_set_union(old->space, types->made, callee->made);
        types->updated = id_set_union(old->space, types->updated, callee->updated);
    }
    EACH (i, group->functions)
        EACH_BLOCK (block, group->functions.items[i])
            EACH_INSTR (instr, block)
                if (mir_allocates_itself(block, instr))
                    note_allocation(old, types, group->functions.items[i], instr);
}

OldValues *old_values_new(const MirProgram *program, const MirCallGraph *calls, const Aliases *aliases) {
    OldValues *old = NEW(calls->arena, OldValues);
    *old = (OldValues){.aliases = aliases,
                       .space = id_space(calls->arena, program->types.count),
                       .groups = NEW_ARRAY(calls->arena, GroupTypes, calls->groups.count),
                       .verdicts = NEW_ARRAY(calls->arena, TypeVerdict, program->types.count)};
    EACH (i, calls->groups) note_group(old, calls->groups.items[i]);
    return old;
}

static void tell_callees(OldValues *old, const MirGroup *group) {
    const GroupTypes *types = &old->groups[group->id];
    const IdSet *young = old->holds ? id_set_union(old->space, types->young, types->made) : types->young;
    EACH (i, group->callees) {
        GroupTypes *callee = &old->groups[group->callees.items[i]->id];
        callee->young = id_set_union(old->space, callee->young, young);
        callee->is_inside_holder |= old->holds || types->is_inside_holder;
    }
}

void old_values_enter(OldValues *old, const MirGroup *group) {
    if (old->current) tell_callees(old, old->current);
    old->current = group;
    old->holds = false;
}

static void reach(OldValues *old, const MirType *type) {
    if (old->verdicts[type->id].search == old->search) return;
    old->verdicts[type->id].search = old->search;
    PUSH(old->space.arena, old->reached, type);
}

static bool stays_unchanged(OldValues *old, const MirType *whole, const IdSet *updated) {
    old->search++;
    old->reached.count = 0;
    reach(old, whole);
    uint32_t steps = 0;
    EACH (i, old->reached) {
        const MirType *type = old->reached.items[i];
        if (type->kind == MIR_CELL || id_set_has(old->space, updated, type->id)) return false;
        EACH (j, type->layouts) {
            const MirLayout *layout = type->layouts.items[j];
            if (type->kind == MIR_CLOSURE && !layout->function) continue;
            steps += 1 + layout->fields.count;
            if (steps > OLD_VALUE_FIELDS) return false;
            EACH (k, layout->fields) reach(old, layout->fields.items[k].type);
        }
    }
    return true;
}

/* Outside a recursion, owning costs one count a call, which is not worth any memory. */
static bool may_be_held(OldValues *old, const MirType *type) {
    const GroupTypes *types = &old->groups[old->current->id];
    return (old->current->is_recursive || types->is_inside_holder) &&
           !id_set_has(old->space, types->made, type->id) &&
           !id_set_has(old->space, types->young, type->id) && stays_unchanged(old, type, types->updated);
}

bool old_values_hold(OldValues *old, const MirType *type) {
    TypeVerdict *verdict = &old->verdicts[type->id];
    if (verdict->asked_by != old->current) verdict->may_be_held = may_be_held(old, type);
    verdict->asked_by = old->current;
    old->holds |= verdict->may_be_held;
    return verdict->may_be_held;
}
