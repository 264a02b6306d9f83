#include "mir/passes/in_place/speculate.h"

typedef enum {
    NEEDS_UNKNOWN, /* it is not run early, unless it is pure and takes only numbers */
    NEEDS_OBJECT,  /* its one reference is not null */
    NEEDS_BYTE,
    NEEDS_DIVISOR,
    NEEDS_SHIFT,
    NEEDS_INT_RANGE,
    NEEDS_WRAPPING, /* `wrapping` gives the same wherever it does not panic */
} Needs;

static const struct {
    Needs needs;
    MirPrim wrapping;
} prims[MIR_PRIM_COUNT] = {
    [PRIM_LIST_LEN] = {.needs = NEEDS_OBJECT},
    [PRIM_STR_LEN] = {.needs = NEEDS_OBJECT},
    [PRIM_MAP_LEN] = {.needs = NEEDS_OBJECT},
    [PRIM_HASH_STR] = {.needs = NEEDS_OBJECT},
    [PRIM_STR_BYTE_AT] = {.needs = NEEDS_BYTE},
    [PRIM_INT_DIV] = {.needs = NEEDS_DIVISOR},
    [PRIM_INT_REM] = {.needs = NEEDS_DIVISOR},
    [PRIM_SHL] = {.needs = NEEDS_SHIFT},
    [PRIM_SHR] = {.needs = NEEDS_SHIFT},
    [PRIM_USHR] = {.needs = NEEDS_SHIFT},
    [PRIM_FLOAT_TO_INT] = {.needs = NEEDS_INT_RANGE},
    [PRIM_INT_ADD] = {NEEDS_WRAPPING, PRIM_WRAP_ADD},
    [PRIM_INT_SUB] = {NEEDS_WRAPPING, PRIM_WRAP_SUB},
    [PRIM_INT_MUL] = {NEEDS_WRAPPING, PRIM_WRAP_MUL},
};

enum { WORD_BITS = 64 };

Speculation speculation_new(Arena *arena, MirProgram *program) {
    return (Speculation){program, NEW_ARRAY(arena, MirValue *, program->types.count),
                         NEW_ARRAY(arena, bool, program->types.count)};
}

/* ---- Stand-ins ----
 *
 * A key may rightly have null words, as `None` has, so a lookup cannot be skipped for one. It gets some other
 * value of the type instead, which it ignores if the key is a real one. */

static MirValue *stand_in(Speculation *speculation, MirType *type);

static MirValue *stand_in_with(Speculation *speculation, MirLayout *layout) {
    MirProgram *program = speculation->program;
    if (layout->id < RT_FIRST_LAYOUT) return mir_word(program, layout->type, layout->id);
    MirValues fields = {0};
    for (uint32_t i = 0; layout->type->kind == MIR_DATA && i < layout->fields.count; i++) {
        MirValue *field = stand_in(speculation, layout->fields.items[i].type);
        if (!field) return NULL;
        PUSH(program->arena, fields, field);
    }
    return mir_object(program, layout, fields);
}

/* NULL if there is none. While a type is being tried, the constructors that lead back to it fail. */
static MirValue *stand_in(Speculation *speculation, MirType *type) {
    MirValue **known = &speculation->stand_ins[type->id];
    if (*known || speculation->is_tried[type->id]) return *known;
    speculation->is_tried[type->id] = true;
    if (type->kind == MIR_INT) *known = mir_int(speculation->program, 0);
    if (type->kind == MIR_STR) *known = mir_text(speculation->program, "", 0);
    if (type->kind == MIR_DATA || type->kind == MIR_LIST || type->kind == MIR_MAP)
        for (uint32_t i = 0; i < type->layouts.count && !*known; i++)
            *known = stand_in_with(speculation, type->layouts.items[i]);
    return *known;
}

/* In a type that has a constructor without fields, null is the first of those. */
static bool may_be_missing(const MirValue *value) {
    EACH (i, value->type->layouts)
        if (value->type->layouts.items[i]->id == 0) return false;
    return mir_is_reference(value->type) && (value->kind == MIR_VARIABLE || value->kind == MIR_WORD);
}

/* ---- What can run early ---- */

static bool takes_only_numbers(const MirInstr *instr) {
    EACH (i, instr->args)
        if (mir_is_reference(instr->args.items[i]->type)) return false;
    return true;
}

bool can_speculate(Speculation *speculation, const MirInstr *instr) {
    if (instr->results.count != 1) return false;
    if (instr->op == MIR_PRIM)
        return prims[instr->prim].needs != NEEDS_UNKNOWN ||
               (mir_effect(instr) == MIR_EFFECT_PURE && takes_only_numbers(instr));
    if (!mir_is_lookup(instr)) return mir_reads_part(instr) && instr->layout->type->kind != MIR_CLOSURE;
    EACH (i, instr->args)
        if (may_be_missing(instr->args.items[i]) && !stand_in(speculation, instr->args.items[i]->type))
            return false;
    return !instr->unwind;
}

MirPrim wrapping_twin(MirPrim prim) {
    return prims[prim].needs == NEEDS_WRAPPING ? prims[prim].wrapping : prim;
}

bool reads_first_argument(const MirInstr *instr) {
    if (instr->args.count == 0 || !mir_is_reference(instr->args.items[0]->type)) return false;
    if (instr->op == MIR_PRIM) return prims[instr->prim].needs != NEEDS_UNKNOWN;
    return mir_reads_part(instr) || (mir_is_lookup(instr) && instr->args.items[0]->type->kind == MIR_MAP);
}

/* ---- Branches ---- */

/* A value that comes from one of several branches. */
typedef struct {
    MirBuilder *builder; /* at the end of the branch in which every test has passed */
    MirBlock *join;
    MirValue *otherwise;
} Fork;

/* Moves `rest` and what follows it to a new block, whose parameter is `result`. */
static Fork fork_before(MirBuilder *builder, MirInstr *rest, MirValue *result, MirValue *otherwise) {
    Fork fork = {builder, mir_block_new(builder), otherwise};
    mir_move_tail(builder->block, rest, fork.join);
    builder->before = NULL;
    result->def = NULL;
    PUSH(builder->program->arena, fork.join->params, result);
    return fork;
}

static void require_key(const Fork *fork, MirValue *subject, int64_t key) {
    MirBuilder *builder = fork->builder;
    MirBlock *passed = mir_block_new(builder), *failed = mir_block_new(builder);
    MirInstr *test = mir_emit(builder, MIR_SWITCH, VALUES(subject));
    mir_add_arm(builder, test, key, passed);
    mir_add_arm(builder, test, 0, failed);
    builder->block = failed;
    mir_emit_jump(builder, fork->join, VALUES(fork->otherwise));
    builder->block = passed;
}

static MirValue *compute(const Fork *fork, MirPrim prim, MirValues args) {
    return mir_emit_prim(fork->builder, prim, args)->results.items[0];
}

static void require(const Fork *fork, MirPrim test, MirValues args) {
    require_key(fork, compute(fork, test, args), true);
}

static void close_fork(const Fork *fork, MirValue *value) {
    mir_emit_jump(fork->builder, fork->join, VALUES(value));
    fork->builder->block = fork->join;
}

void make_choice(MirBuilder *builder, MirInstr *holder, int64_t key) {
    MirInstr *rest = holder->next;
    mir_remove(builder->block, holder);
    Fork fork = fork_before(builder, rest, holder->results.items[0], holder->args.items[2]);
    require_key(&fork, holder->args.items[0], key);
    close_fork(&fork, holder->args.items[1]);
}

void make_early_switch(MirBuilder *builder, MirInstr *holder, MirInstr *branch) {
    MirValue *subject = holder->args.items[0];
    MirInstr *rest = holder->next;
    mir_remove(builder->block, holder);
    branch->args.items[0] = mir_variable(builder, builder->program->int_type);
    Fork fork = fork_before(builder, rest, branch->args.items[0], mir_int(builder->program, 0));
    if (may_be_missing(subject)) require(&fork, PRIM_IS_PRESENT, VALUES(subject));
    MirInstr *early = mir_emit(builder, MIR_SWITCH, VALUES(subject));
    EACH (i, branch->arms) {
        builder->block = mir_block_new(builder);
        mir_add_arm(builder, early, branch->arms.items[i].key, builder->block);
        close_fork(&fork, mir_int(builder->program, i));
        branch->arms.items[i].key = i;
    }
}

static void replace_nulls(Speculation *speculation, MirBuilder *builder, MirInstr *lookup, bool is_present) {
    for (uint32_t i = is_present; i < lookup->args.count; i++) {
        MirValue *arg = lookup->args.items[i];
        if (!may_be_missing(arg)) continue;
        lookup->args.items[i] = mir_variable(builder, arg->type);
        Fork fork = fork_before(builder, lookup, lookup->args.items[i], stand_in(speculation, arg->type));
        require(&fork, PRIM_IS_PRESENT, VALUES(arg));
        close_fork(&fork, arg);
    }
}

static void require_operands(const Fork *fork, const MirInstr *instr, bool is_present) {
    MirValue *const *args = instr->args.items;
    for (uint32_t i = is_present; i < instr->args.count; i++)
        if (mir_is_reference(args[i]->type)) require(fork, PRIM_IS_PRESENT, VALUES(args[i]));
    Needs needs = instr->op == MIR_PRIM ? prims[instr->prim].needs : NEEDS_UNKNOWN;
    if (instr->op == MIR_FIELD && !is_present && args[0]->type->layouts.count > 1) {
        require_key(fork, args[0], instr->layout->id);
    } else if (instr->op == MIR_ELEMENT && args[0]->type->kind == MIR_MAP) {
        require(fork, PRIM_MAP_HAS_ENTRY, instr->args);
    } else if (instr->op == MIR_ELEMENT || needs == NEEDS_BYTE) {
        MirValue *length = compute(fork, needs == NEEDS_BYTE ? PRIM_STR_LEN : PRIM_LIST_LEN, VALUES(args[0]));
        require(fork, PRIM_IS_INDEX, VALUES(args[1], length));
    } else if (needs == NEEDS_DIVISOR) {
        require(fork, PRIM_HAS_QUOTIENT, instr->args);
    } else if (needs == NEEDS_SHIFT) {
        require(fork, PRIM_IS_INDEX, VALUES(args[1], mir_int(fork->builder->program, WORD_BITS)));
    } else if (needs == NEEDS_INT_RANGE) {
        require(fork, PRIM_FLOAT_LE, VALUES(mir_float(fork->builder->program, (double)INT64_MIN), args[0]));
        require(fork, PRIM_FLOAT_LT, VALUES(args[0], mir_float(fork->builder->program, -(double)INT64_MIN)));
    }
}

static bool is_safe(const MirInstr *instr, bool is_present) {
    if (instr->op != MIR_PRIM) return instr->op == MIR_FIELD && is_present;
    Needs needs = prims[instr->prim].needs;
    return needs == NEEDS_UNKNOWN || (needs == NEEDS_OBJECT && is_present);
}

void make_safe(Speculation *speculation, MirBuilder *builder, MirInstr *instr, bool is_present) {
    if (instr->op == MIR_PRIM) instr->prim = wrapping_twin(instr->prim);
    if (mir_is_lookup(instr)) replace_nulls(speculation, builder, instr, is_present);
    if (mir_is_lookup(instr) || is_safe(instr, is_present)) return;

    MirValue *result = instr->results.items[0];
    MirInstr *rest = instr->next;
    mir_remove(builder->block, instr);
    MirValue *zero = result->type->kind == MIR_FLOAT ? mir_float(builder->program, 0)
                                                     : mir_word(builder->program, result->type, 0);
    Fork fork = fork_before(builder, rest, result, zero);
    require_operands(&fork, instr, is_present);
    mir_insert(builder->block, NULL, instr);
    instr->results = NO_VALUES;
    close_fork(&fork, mir_add_result(builder, instr, result->type));
}
