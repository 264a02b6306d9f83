/* Value numbering: values that are computed alike get one number, and an earlier one replaces a later one.
 *
 * It finds more than CSE, because a program may spell out one slot several times:
 * - Values in different branches can have one number, and so the choices between them can. That makes two
 *   `unwrap_or`s of `map_get` one value.
 * - A field of a record that is built only to be taken apart again is what was put there.
 * - What a place takes from an element is what a read of that element gave. If that is being updated, the
 *   place goes on with it, and becomes an ordinary write-back.
 * - A word that is stored back unchanged is the one that was taken, so the read of it need not stay alive.
 * - Objects that are built alike are twins. Each stays, but a lookup takes the first of them for its key.
 */
#include <string.h>

#include "mir/forward.h"
#include "mir/passes/in_place/choice.h"
#include "mir/passes/in_place/indices.h"
#include "mir/passes/in_place/steps.h"
#include "mir/passes/liveness.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/steps.h"

typedef VEC(uint64_t) Formula;

/* All that one formula gives. A number is the address of one of these, or of a value that has no formula. */
typedef struct {
    Formula formula;
    MirValue *latest;      /* NULL for a check */
    const MirBlock *scope; /* the blocks that this one dominates have `latest` */
    bool is_updated;       /* any of them is */
    const MirValue *index; /* if they are an element */
} Equals;

typedef struct {
    MirBuilder builder;
    const MirGraph *graph;
    const Updates *updates;
    GHashTable *equals;
    uint32_t variable_count;
    const bool *is_determined; /* by function id */
    Equals **numbers;          /* by variable id, as are the next four */
    MirValue **twins;
    const MirBlock **zero_in; /* the arm of a switch that has found it to be zero */
    Choice *choices;
    bool *is_used_whole;     /* by more than reads of its fields, and records that hold it */
    VEC(MirInstr *) decided; /* the switches that are known to be on zero */
    Formula formula;         /* a buffer */
} Numbering;

static guint hash_equals(gconstpointer pointer) {
    Formula formula = ((const Equals *)pointer)->formula;
    uint64_t hash = 0;
    EACH (i, formula) hash = (hash + formula.items[i] + (hash >> 32)) * 0x9e3779b97f4a7c15U;
    return (guint)(hash >> 32);
}

static gboolean same_equals(gconstpointer left, gconstpointer right) {
    Formula a = ((const Equals *)left)->formula, b = ((const Equals *)right)->formula;
    return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof *a.items) == 0;
}

static void add_word(Numbering *numbering, uint64_t word) {
    PUSH(numbering->graph->scratch, numbering->formula, word);
}

static void start_formula(Numbering *numbering, MirOp op, uint64_t subject, uint32_t index) {
    numbering->formula.count = 0;
    add_word(numbering, (uint64_t)index << 32 | op);
    add_word(numbering, subject);
}

/* A `take` gets new results as the work goes on, which the tables have no room for. */
static bool is_numbered(const Numbering *numbering, const MirValue *value) {
    return value->kind == MIR_VARIABLE && value->id < numbering->variable_count;
}

static Equals *number_of(const Numbering *numbering, const MirValue *value) {
    return is_numbered(numbering, value) ? numbering->numbers[value->id] : NULL;
}

/* Adds two words. All the empty Lists of a type are equal, and so are its empty Maps. */
static void add_operand(Numbering *numbering, MirValue *value) {
    value = mir_resolve(value);
    const void *number = value;
    if (value->kind == MIR_WORD) number = value->type;
    if (value->kind == MIR_OBJECT && value->fields.count == 0) number = value->layout;
    if (number_of(numbering, value)) number = number_of(numbering, value);
    add_word(numbering, (uintptr_t)number);
    add_word(numbering, value->kind == MIR_WORD ? (uint64_t)value->integer : 0);
}

static Equals *find_equals(const Numbering *numbering) {
    return g_hash_table_lookup(numbering->equals, &(Equals){.formula = numbering->formula});
}

static Equals *equals_of_formula(const Numbering *numbering) {
    Equals *equals = find_equals(numbering);
    if (equals) return equals;
    Arena *scratch = numbering->graph->scratch;
    equals = NEW(scratch, Equals);
    EACH (i, numbering->formula) PUSH(scratch, equals->formula, numbering->formula.items[i]);
    g_hash_table_add(numbering->equals, equals);
    return equals;
}

/* Makes the value one of the equals, and says whether an earlier one has replaced it. */
static bool number(Numbering *numbering, Equals *equals, MirValue *value, const MirBlock *block,
                   const MirBlock *scope) {
    if (value) {
        numbering->numbers[value->id] = equals;
        equals->is_updated |= is_updated(numbering->updates, value);
    }
    if (equals->scope && mir_dominates(numbering->graph, equals->scope, block)) {
        if (value) value->forward = equals->latest;
        return true;
    }
    equals->latest = value;
    equals->scope = scope;
    return false;
}

static bool is_zero(const MirValue *value) {
    return value->kind == MIR_WORD && value->integer == 0;
}

/* A choice by the tag of an Option that was itself chosen is one by that first test. */
static Choice by_first_test(const Numbering *numbering, Choice choice) {
    const MirValue *subject = choice.operands[0];
    Choice tag = subject->kind == MIR_VARIABLE ? numbering->choices[subject->id] : (Choice){0};
    if (!tag.operands[0] || tag.operands[1]->kind != MIR_WORD || tag.operands[2]->kind != MIR_WORD)
        return choice;
    for (int i = 1; i <= 2; i++)
        tag.operands[i] = choice.operands[tag.operands[i]->integer == choice.key ? 1 : 2];
    return tag;
}

/* What `map_get` gives is an element, or zero if the entry is negative. So it is that element wherever the
 * element can be read. Gives the element's equals, or NULL for any other choice. */
static Equals *element_or_zero(const Numbering *numbering, Choice choice) {
    const MirInstr *test = mir_made_by(choice.operands[0], MIR_PRIM);
    const MirValue *found = choice.operands[1], *missing = choice.operands[2];
    if (!test || test->prim != PRIM_INT_LT || !is_zero(test->args.items[1]) || choice.key != 0) return NULL;
    Equals *element = found->kind == MIR_VARIABLE ? numbering->numbers[found->id] : NULL;
    return element && element->index == test->args.items[0] && is_zero(missing) ? element : NULL;
}

static void number_param(Numbering *numbering, const MirBlock *block, uint32_t position) {
    MirValue *param = block->params.items[position];
    Choice choice = choice_of(numbering->graph, block, position);
    if (!choice.operands[0]) return;
    EACH (i, choice_operands(&choice)) choice.operands[i] = mir_resolve(choice.operands[i]);
    numbering->choices[param->id] = choice = by_first_test(numbering, choice);
    start_formula(numbering, MIR_SWITCH, (uint64_t)choice.key, 0);
    EACH (i, choice_operands(&choice)) add_operand(numbering, choice.operands[i]);
    Equals *element = element_or_zero(numbering, choice);
    number(numbering, element ? element : equals_of_formula(numbering), param, block, block);
}

/* The reads that gave the same as this result of the `take`, or NULL. */
static Equals *reads_of_taken(Numbering *numbering, const MirInstr *take, uint32_t result) {
    const MirInstr *unshare = mir_made_by(take->args.items[0], MIR_PRIM);
    if (!unshare || !mir_has_trait(unshare, MIR_TRAIT_UNSHARES)) return NULL;
    start_formula(numbering, MIR_ELEMENT, (uint64_t)take->layout->id, take->index + result - 1);
    add_operand(numbering, unshare->args.items[0]);
    add_operand(numbering, take->args.items[1]);
    return find_equals(numbering);
}

/* The instruction stays when its result has been replaced, so it needs another. */
static void renew_result(Numbering *numbering, MirInstr *instr, uint32_t position) {
    instr->results.items[position] = mir_variable(&numbering->builder, instr->results.items[position]->type);
    instr->results.items[position]->def = instr;
}

static void number_taken(Numbering *numbering, const MirBlock *block, MirInstr *take) {
    for (uint32_t i = 1; i < take->results.count; i++) {
        Equals *read = reads_of_taken(numbering, take, i);
        if (read && read->is_updated && number(numbering, read, take->results.items[i], block, NULL))
            renew_result(numbering, take, i);
    }
}

static void store_what_was_taken(Numbering *numbering, MirInstr *store) {
    const MirInstr *take = mir_made_by(store->args.items[0], MIR_TAKE);
    if (!take || !stores_back(store, take)) return;
    for (uint32_t i = 1; i < take->results.count; i++) {
        MirValue **stored = &store->args.items[i + 1];
        const Equals *read = mir_is_countable(*stored) ? reads_of_taken(numbering, take, i) : NULL;
        if (read && number_of(numbering, *stored) == read) *stored = take->results.items[i];
    }
}

/* ---- Twins ---- */

static MirValue *first_twin(const Numbering *numbering, MirValue *value) {
    MirValue *twin = is_numbered(numbering, value) ? numbering->twins[value->id] : NULL;
    return twin ? twin : value;
}

static bool has_determined_results(const Numbering *numbering, const MirInstr *instr) {
    if (instr->op == MIR_CALL) return numbering->is_determined[instr->callee->id];
    return instr->op == MIR_STORE || mir_effect(instr) == MIR_EFFECT_FRESH;
}

static bool may_give_map(const MirInstr *instr) {
    EACH (i, instr->results) {
        const MirType *type = instr->results.items[i]->type;
        if (mir_is_reference(type) && type->kind != MIR_STR) return true;
    }
    return false;
}

/* Equal Maps may number their entries differently, so no Map has a twin, and no number comes from twins. */
static void find_twin(Numbering *numbering, MirBlock *block, MirInstr *instr, uint32_t position) {
    MirValue *result = instr->results.items[position];
    MirKind kind = result->type->kind;
    bool is_object = kind == MIR_STR || kind == MIR_DATA || kind == MIR_LIST;
    if (!is_object && (kind != MIR_INT || may_give_map(instr))) return;
    start_formula(numbering, instr->op, mir_subject_of(instr), instr->index);
    add_word(numbering, position);
    EACH (i, instr->args)
        add_operand(numbering,
                    is_object ? first_twin(numbering, instr->args.items[i]) : instr->args.items[i]);
    Equals *equals = equals_of_formula(numbering);
    if (!equals->scope || !mir_dominates(numbering->graph, equals->scope, block)) {
        equals->latest = result;
        equals->scope = mir_scope_of(numbering->graph, block, instr);
    } else if (is_object) {
        numbering->twins[result->id] = equals->latest;
    } else {
        result->forward = equals->latest;
        renew_result(numbering, instr, position);
    }
}

static void look_up_first_twins(const Numbering *numbering, MirInstr *lookup) {
    EACH (i, lookup->args) {
        MirValue *twin = first_twin(numbering, lookup->args.items[i]);
        if (twin != lookup->args.items[i] && !is_updated(numbering->updates, twin))
            lookup->args.items[i] = twin;
    }
}

/* ---- Instructions ---- */

/* A record that is used whole keeps its reads, since a later `with` finds its memory by them. */
static bool forward_field(const Numbering *numbering, const MirInstr *instr) {
    const MirInstr *made = instr->op == MIR_FIELD ? mir_made_by(instr->args.items[0], MIR_NEW) : NULL;
    if (!made || made->layout != instr->layout || numbering->is_used_whole[made->results.items[0]->id])
        return false;
    instr->results.items[0]->forward = made->args.items[instr->index];
    return true;
}

static bool forward_const(const MirInstr *instr) {
    if (instr->op != MIR_GLOBAL || !instr->global->constant) return false;
    instr->results.items[0]->forward = instr->global->constant;
    return true;
}

static bool *find_whole_uses(const MirGraph *graph) {
    bool *is_used_whole = NEW_ARRAY(graph->scratch, bool, graph->function->variable_count);
    EACH_BLOCK (block, graph->function)
        EACH_INSTR (instr, block)
            EACH (i, instr->args)
                if (instr->op != MIR_FIELD && instr->op != MIR_NEW &&
                    instr->args.items[i]->kind == MIR_VARIABLE)
                    is_used_whole[instr->args.items[i]->id] = true;
    return is_used_whole;
}

/* Once a key has been found, `map_put` loses the branch that appends it, which would see the whole value. */
static void decide_switch(Numbering *numbering, const MirBlock *block, MirInstr *branch) {
    const MirInstr *test = mir_made_by(branch->args.items[0], MIR_PRIM);
    if (!test || test->prim != PRIM_INT_LT || !search_for(test->args.items[0])) return;
    const MirBlock **found = &numbering->zero_in[branch->args.items[0]->id], *arm = mir_arm_for(branch, 0);
    if (*found && mir_dominates(numbering->graph, *found, block))
        PUSH(numbering->graph->scratch, numbering->decided, branch);
    else if (mir_predecessors(numbering->graph, arm).count == 1)
        *found = arm;
}

static void number_instr(Numbering *numbering, MirBlock *block, MirInstr *instr) {
    mir_resolve_args(instr);
    if (forward_field(numbering, instr) || forward_const(instr)) {
        mir_remove(block, instr);
        return;
    }
    if (instr->op == MIR_TAKE) number_taken(numbering, block, instr);
    if (instr->op == MIR_SWITCH) decide_switch(numbering, block, instr);
    if (instr->op == MIR_STORE) store_what_was_taken(numbering, instr);
    if (mir_is_lookup(instr)) look_up_first_twins(numbering, instr);
    if (!mir_is_repeatable(instr) || instr->results.count > 1) {
        if (has_determined_results(numbering, instr))
            EACH (i, instr->results) find_twin(numbering, block, instr, i);
        return;
    }
    start_formula(numbering, instr->op, mir_subject_of(instr), instr->index);
    EACH (i, instr->args) add_operand(numbering, instr->args.items[i]);
    MirValue *result = instr->results.count > 0 ? instr->results.items[0] : NULL;
    Equals *equals = equals_of_formula(numbering);
    if (instr->op == MIR_ELEMENT) equals->index = instr->args.items[1];
    if (number(numbering, equals, result, block, mir_scope_of(numbering->graph, block, instr)))
        mir_remove(block, instr);
}

void mir_number_values(MirProgram *program, const MirGraph *graph, const Updates *updates,
                       const bool *is_determined) {
    uint32_t count = graph->function->variable_count;
    Numbering numbering = {.builder = {.program = program, .function = graph->function},
                           .graph = graph,
                           .updates = updates,
                           .equals = arena_table(graph->scratch, hash_equals, same_equals),
                           .variable_count = count,
                           .zero_in = NEW_ARRAY(graph->scratch, const MirBlock *, count),
                           .is_determined = is_determined,
                           .twins = NEW_ARRAY(graph->scratch, MirValue *, count),
                           .numbers = NEW_ARRAY(graph->scratch, Equals *, count),
                           .choices = NEW_ARRAY(graph->scratch, Choice, count),
                           .is_used_whole = find_whole_uses(graph)};
    EACH (i, graph->preorder) {
        MirBlock *block = graph->preorder.items[i];
        EACH (j, block->params) number_param(&numbering, block, j);
        EACH_INSTR (instr, block) number_instr(&numbering, block, instr);
    }
    EACH (i, numbering.decided) {
        MirInstr *branch = numbering.decided.items[i];
        branch->arms.items[0] = (MirArm){.target = mir_arm_for(branch, 0)};
        branch->arms.count = 1;
        branch->args = NO_VALUES;
        branch->op = MIR_JUMP;
    }
}
