/* Specialisation on closures: a call that passes a known closure goes to a copy of the callee made for it.
 *
 * Gives:  copies that take the closure's captures instead. Each makes the closure again at its entry, so
 *         that folding and inlining remove it, and a recursive call finds the same copy.
 *
 *     map(xs, new add_n(n))    =>    map<add_n>(xs, n)
 *
 * Memory: one allocation of the closure must not become one for each call. So a callee that may keep the
 *         closure is left alone unless the closure is static, and a copy in which it survives is not used.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/steps.h"

/* What a function does with a parameter. */
typedef enum { OPENS = 1, KEEPS = 2 } Use;

typedef struct {
    const MirFunction *callee;
    const MirLayout *layout; /* NULL for the entry that holds `use` */
    size_t param;
    MirFunction *copy; /* NULL once it is given up */
    unsigned use;
} Specialisation;

typedef struct {
    MirProgram *program;
    Arena *scratch;
    GHashTable *entries;
    VEC(Specialisation *) copies; /* the entries that have a layout, oldest first */
    int64_t room;                 /* how much the program may still grow */
} Specialiser;

static guint hash_entry(gconstpointer pointer) {
    const Specialisation *entry = pointer;
    return (entry->callee->id * 31 + (guint)entry->param) * 31 +
           (entry->layout ? (guint)entry->layout->id : 0);
}

static gboolean same_entry(gconstpointer left, gconstpointer right) {
    const Specialisation *a = left;
    const Specialisation *b = right;
    return a->callee == b->callee && a->layout == b->layout && a->param == b->param;
}

static Specialisation *remember(Specialiser *specialiser, Specialisation entry) {
    Specialisation *kept = arena_copy(specialiser->scratch, &entry, sizeof entry);
    g_hash_table_add(specialiser->entries, kept);
    return kept;
}

static unsigned use_of_param(Specialiser *specialiser, const MirFunction *function, uint32_t param,
                             uint32_t depth);

static unsigned use_of_arg(Specialiser *specialiser, const MirInstr *instr, uint32_t arg, uint32_t depth) {
    if (mir_is_direct_call(instr)) return use_of_param(specialiser, instr->callee, arg, depth + 1);
    return arg == 0 && (mir_is_apply(instr) || instr->op == MIR_FIELD) ? OPENS : KEEPS;
}

/* A recursive call sees what has been found so far. That is only a guess, which copy_for checks. */
static unsigned use_of_param(Specialiser *specialiser, const MirFunction *function, uint32_t param,
                             uint32_t depth) {
    Specialisation key = {.callee = function, .param = param};
    Specialisation *entry = g_hash_table_lookup(specialiser->entries, &key);
    if (entry) return entry->use;
    if (depth > SPECIALISE_DEPTH || mir_function_size(function, SPECIALISE_SIZE) > SPECIALISE_SIZE)
        return KEEPS;
    entry = remember(specialiser, key);
    const MirValue *value = function->blocks.items[0]->params.items[param];
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            EACH (i, instr->args)
                if (instr->args.items[i] == value) entry->use |= use_of_arg(specialiser, instr, i, depth);
    return entry->use;
}

static MirValue *take_captures(MirBuilder *builder, MirLayout *layout) {
    MirValues params = builder->block->params;
    EACH (i, layout->fields)
        mir_function_param(builder->program, builder->function, layout->fields.items[i].type, MIR_UNDECIDED);
    return mir_emit_new(
        builder, layout,
        mir_values_slice(builder->block->params, params.count, params.count + layout->fields.count));
}

/* The captures come last, after the parameters that stay. */
static MirFunction *copy_function(Specialiser *specialiser, const MirFunction *callee, uint32_t param,
                                  MirLayout *layout) {
    MirProgram *program = specialiser->program;
    const char *name = arena_printf(program->arena, "%s<%s>", callee->name, layout->function->name);
    MirFunction *copy =
        mir_function_new(program, callee == layout->function ? callee->name : name, callee->site);
    copy->signature.results = callee->signature.results;
    copy->signature.may_panic = callee->signature.may_panic;
    MirBuilder builder = {.program = program, .function = copy, .block = copy->blocks.items[0]};
    MirValues args = {0};
    EACH (i, callee->signature.params) {
        MirParam old = callee->signature.params.items[i];
        MirMode mode = callee == layout->function ? MIR_UNDECIDED : old.mode;
        PUSH(specialiser->scratch, args,
             i == param ? NULL : mir_function_param(program, copy, old.type, mode));
    }
    args.items[param] = take_captures(&builder, layout);
    mir_emit_jump(&builder, mir_clone_body(&builder, callee, args), NO_VALUES);
    return copy;
}

static void specialise_calls(Specialiser *specialiser, MirFunction *function, uint32_t depth);

static bool makes_closure(const MirFunction *function, const MirLayout *layout) {
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (instr->op == MIR_NEW && instr->layout == layout) return true;
    return false;
}

/* A copy that still makes its closure is given up, with the copies made for it, which may call it. */
static MirFunction *copy_for(Specialiser *specialiser, const MirInstr *call, uint32_t param, uint32_t depth) {
    const MirFunction *callee = call->callee;
    const MirValue *closure = call->args.items[param];
    MirLayout *layout = closure->type->kind == MIR_CLOSURE ? mir_known_object(closure).layout : NULL;
    if (!layout || call->args.count + layout->fields.count > SPECIALISE_PARAMS) return NULL;
    Specialisation key = {.callee = callee, .layout = layout, .param = param};
    const Specialisation *entry = g_hash_table_lookup(specialiser->entries, &key);
    if (entry) return entry->copy;
    unsigned use = use_of_param(specialiser, callee, param, 0);
    if (!(use & OPENS) || (use & KEEPS && layout->fields.count > 0)) return NULL;
    if (depth >= SPECIALISE_DEPTH || specialiser->room <= 0) return NULL;

    key.copy = copy_function(specialiser, callee, param, layout);
    uint32_t first_new = specialiser->copies.count;
    PUSH(specialiser->scratch, specialiser->copies, remember(specialiser, key));
    mir_simplify_function(specialiser->program, key.copy);
    mir_inline_into(specialiser->program, key.copy);
    specialiser->room -= mir_function_size(key.copy, UINT32_MAX);
    specialise_calls(specialiser, key.copy, depth + 1);
    if (makes_closure(key.copy, layout))
        for (uint32_t i = first_new; i < specialiser->copies.count; i++)
            specialiser->copies.items[i]->copy = NULL;
    return specialiser->copies.items[first_new]->copy;
}

static void redirect(Arena *arena, MirInstr *call, uint32_t param, MirFunction *copy) {
    MirValues old = call->args;
    call->args = NO_VALUES;
    EACH (i, old)
        if (i != param) PUSH(arena, call->args, old.items[i]);
    mir_values_append(arena, &call->args, mir_known_object(old.items[param]).fields);
    call->callee = copy;
}

/* A capture may be a known closure in turn. */
static bool specialise_call(Specialiser *specialiser, MirInstr *call, uint32_t depth) {
    uint32_t steps = 0;
    for (uint32_t param = 0; param < call->args.count && steps < SPECIALISE_PARAMS;) {
        MirFunction *copy = copy_for(specialiser, call, param, depth);
        if (!copy) {
            param++;
            continue;
        }
        redirect(specialiser->program->arena, call, param, copy);
        steps++;
    }
    return steps > 0;
}

static void specialise_calls(Specialiser *specialiser, MirFunction *function, uint32_t depth) {
    bool gained = false;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (mir_is_direct_call(instr)) gained |= specialise_call(specialiser, instr, depth);
    if (gained) mir_simplify_function(specialiser->program, function);
}

void mir_specialise(MirProgram *program) {
    Specialiser specialiser = {.program = program, .scratch = arena_new(), .room = SPECIALISE_FREE_GROWTH};
    specialiser.entries = arena_table(specialiser.scratch, hash_entry, same_entry);
    uint32_t count = program->functions.count;
    for (uint32_t i = 0; i < count; i++)
        specialiser.room += mir_function_size(program->functions.items[i], UINT32_MAX);
    for (uint32_t i = 0; i < count; i++)
        if (!mir_is_oversized(program->functions.items[i]))
            specialise_calls(&specialiser, program->functions.items[i], 0);
    arena_free(specialiser.scratch);
    if (program->functions.count > count) mir_settle(program);
}
