/* Checks each instruction's operands and results against its operation, and the `may_panic` flags. */
#include "mir/verify/verifier.h"

#include <inttypes.h>
#include <stdlib.h>

#define KIND(kind) (1U << (kind))
enum {
    OBJECTS = KIND(MIR_DATA) | KIND(MIR_CLOSURE),
    COLLECTIONS = KIND(MIR_LIST) | KIND(MIR_MAP),
    REFERENCES = OBJECTS | COLLECTIONS | KIND(MIR_STR) | KIND(MIR_RESOURCE) | KIND(MIR_CELL),
};

static bool has_counts(Verifier *verifier, const MirInstr *instr, uint32_t args, uint32_t results) {
    if (instr->args.count != args)
        return verify_fail(verifier, NULL, "this takes %u argument%s, not %u", args, args == 1 ? "" : "s",
                           instr->args.count);
    return instr->results.count == results ||
           verify_fail(verifier, NULL, "this gives %u result%s, not %u", results, results == 1 ? "" : "s",
                       instr->results.count);
}

static bool has_type(Verifier *verifier, const MirValue *value, const MirType *type) {
    return value->type == type ||
           verify_fail(verifier, value, "has type `%s`, but `%s` is expected", value->type->name, type->name);
}

static bool have_types(Verifier *verifier, MirValues values, MirTypes types) {
    EACH (i, types)
        if (!has_type(verifier, values.items[i], types.items[i])) return false;
    return true;
}

static bool has_kind(Verifier *verifier, const MirValue *value, uint32_t kinds, const char *wanted) {
    return (KIND(value->type->kind) & kinds) ||
           verify_fail(verifier, value, "has type `%s`, but %s is expected", value->type->name, wanted);
}

static int compare_keys(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Sorts the keys. */
static bool are_distinct(int64_t *keys, uint32_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 1; i < count; i++)
        if (keys[i] == keys[i - 1]) return false;
    return true;
}

/* ---- Primitives and calls ---- */

static bool fits_word(Verifier *verifier, const MirValue *value, MirPrimWord word) {
    const MirProgram *program = verifier->program;
    if (word == WORD_LIST || word == WORD_OWN_LIST)
        return has_kind(verifier, value, KIND(MIR_LIST), "a List");
    if (word == WORD_MAP || word == WORD_OWN_MAP) return has_kind(verifier, value, KIND(MIR_MAP), "a Map");
    if (word == WORD_REFERENCE)
        return mir_is_reference(value->type) || verify_fail(verifier, value, "is not a reference");
    return has_type(verifier, value, mir_word_type(program, word));
}

/* What a row's traits ask of the elements of a List. */
static bool check_elements(Verifier *verifier, const MirInstr *instr) {
    if (mir_has_trait(instr, MIR_TRAIT_SAME_TYPES))
        return has_type(verifier, instr->args.items[1], instr->args.items[0]->type);
    if (!mir_has_trait(instr, MIR_TRAIT_STR_LIST)) return true;
    MirFields element = instr->args.items[0]->type->layouts.items[0]->fields;
    return (element.count == 1 && element.items[0].type->kind == MIR_STR) ||
           verify_fail(verifier, instr->args.items[0], "is not a List of Str");
}

static bool check_foreign(Verifier *verifier, const MirInstr *instr) {
    const MirSymbol *symbol = instr->symbol;
    const MirType *result = mir_c_word_type(verifier->program, symbol->result);
    if (!has_counts(verifier, instr, symbol->params.count, result != NULL)) return false;
    EACH (i, symbol->params)
        if (!has_type(verifier, instr->args.items[i],
                      mir_c_word_type(verifier->program, symbol->params.items[i])))
            return false;
    return !result || has_type(verifier, instr->results.items[0], result);
}

static bool check_prim(Verifier *verifier, const MirInstr *instr) {
    const MirPrimInfo *row = &mir_prims[instr->prim];
    uint32_t arity = 0;
    while (arity < MIR_PRIM_MAX_PARAMS && row->params[arity] != WORD_NONE) arity++;
    if (!has_counts(verifier, instr, arity, row->result != WORD_NONE)) return false;
    for (uint32_t i = 0; i < arity; i++)
        if (!fits_word(verifier, instr->args.items[i], row->params[i])) return false;
    if (!check_elements(verifier, instr)) return false;
    if (row->result == WORD_LIST || row->result == WORD_MAP)
        return has_type(verifier, instr->results.items[0], instr->args.items[0]->type);
    return row->result == WORD_NONE || fits_word(verifier, instr->results.items[0], row->result);
}

static bool check_callee(Verifier *verifier, const MirInstr *instr) {
    if (instr->op == MIR_CALL || instr->op == MIR_TAIL_CALL)
        return is_listed_function(verifier->program, instr->callee) ||
               verify_fail(verifier, NULL, "the callee is not in the program");
    if (instr->args.count == 0) return verify_fail(verifier, NULL, "this needs a closure to apply");
    return has_kind(verifier, instr->args.items[0], KIND(MIR_CLOSURE), "a closure");
}

static bool check_call(Verifier *verifier, const MirInstr *instr) {
    if (!check_callee(verifier, instr)) return false;
    const MirSignature *callee = mir_callee_signature(instr);
    bool is_tail = mir_is_terminator(instr->op);
    if (!has_counts(verifier, instr, callee->params.count, is_tail ? 0 : callee->results.count)) return false;
    EACH (i, callee->params)
        if (!has_type(verifier, instr->args.items[i], callee->params.items[i].type)) return false;
    if (!is_tail) return have_types(verifier, instr->results, callee->results);
    return same_types(callee->results, verifier->at.function->signature.results) ||
           verify_fail(verifier, NULL, "the results of a tail call must be those of its caller");
}

/* ---- Objects ---- */

static bool has_layout(Verifier *verifier, const MirInstr *instr, uint32_t kinds) {
    const MirLayout *layout = instr->layout;
    if (!(KIND(layout->type->kind) & kinds))
        return verify_fail(verifier, NULL, "this operation does not work on a `%s`", layout->type->name);
    return layout->id > 0 || verify_fail(verifier, NULL, "`%s` is an immediate, not an object", layout->name);
}

static bool has_fields(Verifier *verifier, const MirInstr *instr, uint32_t count) {
    uint64_t end = (uint64_t)instr->index + count;
    return end <= instr->layout->fields.count ||
           verify_fail(verifier, NULL, "`%s` has no field %" PRIu64, instr->layout->name, end - 1);
}

/* Whether the values have the types of the layout's fields from `first` on. */
static bool fit_fields(Verifier *verifier, MirValue *const *values, uint32_t count, const MirLayout *layout,
                       uint32_t first) {
    for (uint32_t i = 0; i < count; i++)
        if (!has_type(verifier, values[i], layout->fields.items[first + i].type)) return false;
    return true;
}

static bool check_token(Verifier *verifier, const MirValue *token, const MirLayout *layout) {
    if (!has_type(verifier, token, verifier->program->token_type)) return false;
    if (token->def->op != MIR_UNPACK) return verify_fail(verifier, token, "does not come from an `unpack`");
    uint32_t size = token->def->layout->size;
    return size == layout->size ||
           verify_fail(verifier, token, "has %u bytes, but a `%s` has %u", size, layout->name, layout->size);
}

static bool check_construction(Verifier *verifier, const MirInstr *instr) {
    const MirLayout *layout = instr->layout;
    uint32_t fields = layout->fields.count;
    bool reuses = instr->op == MIR_REUSE;
    if (layout->type->kind == MIR_CLOSURE && !layout->function)
        return verify_fail(verifier, NULL, "closure `%s` has no function", layout->name);
    return has_layout(verifier, instr, OBJECTS | KIND(MIR_CELL)) &&
           has_counts(verifier, instr, fields + reuses, 1) &&
           fit_fields(verifier, instr->args.items, fields, layout, 0) &&
           has_type(verifier, instr->results.items[0], layout->type) &&
           (!reuses || check_token(verifier, instr->args.items[fields], layout));
}

/* An operation that takes an object first, and gives one word that has to do with one field. */
static bool check_access(Verifier *verifier, const MirInstr *instr, uint32_t kinds, uint32_t args) {
    if (!has_layout(verifier, instr, kinds) || !has_counts(verifier, instr, args, 1) ||
        !has_fields(verifier, instr, 1) || !has_type(verifier, instr->args.items[0], instr->layout->type))
        return false;
    const MirProgram *program = verifier->program;
    const MirType *field = instr->layout->fields.items[instr->index].type;
    if (instr->op == MIR_OPEN && !mir_is_reference(field))
        return verify_fail(verifier, NULL, "only a reference field can be a hole");
    return has_type(verifier, instr->results.items[0], instr->op == MIR_OPEN ? program->hole_type : field) &&
           (args == 1 ||
            has_type(verifier, instr->args.items[1], instr->op == MIR_SWAP ? field : program->int_type));
}

static bool same_value(const MirValue *left, const MirValue *right) {
    return left == right ||
           (left->kind == MIR_WORD && right->kind == MIR_WORD && left->integer == right->integer);
}

static bool check_kept(Verifier *verifier, const MirInstr *unpack) {
    if (unpack->args.count > 1 && verifier->program->phase != MIR_COUNTED)
        return verify_fail(verifier, NULL, "only a `counted` program may keep fields");
    int64_t *indices = NEW_ARRAY(verifier->arena, int64_t, unpack->args.count);
    for (uint32_t i = 1; i < unpack->args.count; i++) {
        const MirValue *kept = unpack->args.items[i];
        const MirInstr *read = kept->kind == MIR_VARIABLE ? kept->def : NULL;
        if (!read || read->op != MIR_FIELD || read->layout != unpack->layout || read->args.count != 1 ||
            !same_value(read->args.items[0], unpack->args.items[0]))
            return verify_fail(verifier, kept, "is kept, but is not a `field` of the unpacked object");
        if (!mir_is_reference(kept->type))
            return verify_fail(verifier, kept, "is kept, but is not a reference");
        indices[i - 1] = read->index;
    }
    return are_distinct(indices, unpack->args.count - 1) ||
           verify_fail(verifier, NULL, "a field is kept twice");
}

static bool check_unpack(Verifier *verifier, const MirInstr *instr) {
    bool gives_token = instr->results.count > 0;
    return has_layout(verifier, instr, OBJECTS) &&
           has_counts(verifier, instr, MAX(instr->args.count, 1), gives_token) &&
           has_type(verifier, instr->args.items[0], instr->layout->type) &&
           (!gives_token || has_type(verifier, instr->results.items[0], verifier->program->token_type)) &&
           check_kept(verifier, instr);
}

/* A `take` or a `store`. */
static bool check_update(Verifier *verifier, const MirInstr *instr) {
    uint32_t stored = instr->op == MIR_STORE ? MAX(instr->args.count, 2) - 2 : 0;
    uint32_t taken = instr->op == MIR_TAKE ? MAX(instr->results.count, 1) - 1 : 0;
    const MirLayout *layout = instr->layout;
    return has_layout(verifier, instr, COLLECTIONS) && has_counts(verifier, instr, 2 + stored, 1 + taken) &&
           has_fields(verifier, instr, stored + taken) &&
           has_type(verifier, instr->args.items[0], layout->type) &&
           has_type(verifier, instr->args.items[1], verifier->program->int_type) &&
           has_type(verifier, instr->results.items[0], layout->type) &&
           fit_fields(verifier, instr->args.items + 2, stored, layout, instr->index) &&
           fit_fields(verifier, instr->results.items + 1, taken, layout, instr->index);
}

static bool is_reference(Verifier *verifier, const MirValue *value) {
    return has_kind(verifier, value, REFERENCES, "a reference");
}

static bool check_link(Verifier *verifier, const MirInstr *instr) {
    return has_counts(verifier, instr, 3, 1) && is_reference(verifier, instr->args.items[0]) &&
           has_type(verifier, instr->args.items[1], verifier->program->hole_type) &&
           has_type(verifier, instr->args.items[2], instr->args.items[0]->type) &&
           has_type(verifier, instr->results.items[0], instr->args.items[0]->type);
}

static bool check_global(Verifier *verifier, const MirInstr *instr) {
    const MirGlobal *global = instr->global;
    if (global->id >= verifier->program->globals.count ||
        verifier->program->globals.items[global->id] != global)
        return verify_fail(verifier, NULL, "the global is not in the program");
    bool swaps = instr->op == MIR_SWAP_GLOBAL;
    return has_counts(verifier, instr, swaps, 1) &&
           has_type(verifier, instr->results.items[0], global->type) &&
           (!swaps || has_type(verifier, instr->args.items[0], global->type));
}

static bool check_count_change(Verifier *verifier, const MirInstr *instr) {
    if (!has_counts(verifier, instr, 1, 0)) return false;
    const MirValue *value = instr->args.items[0];
    return (instr->op == MIR_RELEASE && value->type->kind == MIR_TOKEN) || is_reference(verifier, value);
}

/* ---- Control ---- */

static bool check_jump(Verifier *verifier, const MirInstr *instr) {
    MirValues params = instr->arms.items[0].target->params;
    if (!has_counts(verifier, instr, params.count, 0)) return false;
    EACH (i, params)
        if (!has_type(verifier, instr->args.items[i], params.items[i]->type)) return false;
    return true;
}

static bool is_constructor(const Verifier *verifier, const MirType *type, int64_t key) {
    if (key <= 0) return key == 0 || key > -(int64_t)verifier->immediate_counts[type->id];
    uint64_t number = (uint64_t)key - RT_FIRST_LAYOUT;
    return number < verifier->program->layouts.count &&
           verifier->program->layouts.items[number]->type == type;
}

static bool check_switch(Verifier *verifier, const MirInstr *instr) {
    if (!has_counts(verifier, instr, 1, 0) ||
        !has_kind(verifier, instr->args.items[0], KIND(MIR_INT) | OBJECTS, "an int, data or a closure"))
        return false;
    const MirType *type = instr->args.items[0]->type;
    uint32_t count = instr->arms.count - 1;
    int64_t *keys = NEW_ARRAY(verifier->arena, int64_t, instr->arms.count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = instr->arms.items[i].key;
        if (type->kind != MIR_INT && !is_constructor(verifier, type, keys[i]))
            return verify_fail(verifier, NULL, "the key of arm %u is not a constructor of `%s`", i + 1,
                               type->name);
    }
    return are_distinct(keys, count) || verify_fail(verifier, NULL, "two arms have the same key");
}

static bool check_return(Verifier *verifier, const MirInstr *instr) {
    MirTypes results = verifier->at.function->signature.results;
    return has_counts(verifier, instr, results.count, 0) && have_types(verifier, instr->args, results);
}

static bool check_operation(Verifier *verifier, const MirInstr *instr) {
    switch (instr->op) {
    case MIR_PRIM: return check_prim(verifier, instr);
    case MIR_CALL:
    case MIR_APPLY:
    case MIR_TAIL_CALL:
    case MIR_TAIL_APPLY: return check_call(verifier, instr);
    case MIR_FOREIGN:
    case MIR_FOREIGN_PURE: return check_foreign(verifier, instr);
    case MIR_ADDRESS:
        return has_counts(verifier, instr, 0, 1) &&
               has_type(verifier, instr->results.items[0], verifier->program->int_type);
    case MIR_NEW:
    case MIR_REUSE: return check_construction(verifier, instr);
    case MIR_FIELD:
    case MIR_OPEN: return check_access(verifier, instr, OBJECTS, 1);
    case MIR_UNPACK: return check_unpack(verifier, instr);
    case MIR_LOAD: return check_access(verifier, instr, KIND(MIR_CELL), 1);
    case MIR_SWAP: return check_access(verifier, instr, KIND(MIR_CELL), 2);
    case MIR_ELEMENT: return check_access(verifier, instr, COLLECTIONS, 2);
    case MIR_TAKE:
    case MIR_STORE: return check_update(verifier, instr);
    case MIR_LINK: return check_link(verifier, instr);
    case MIR_GLOBAL:
    case MIR_SWAP_GLOBAL: return check_global(verifier, instr);
    case MIR_RETAIN:
    case MIR_RELEASE: return check_count_change(verifier, instr);
    case MIR_JUMP: return check_jump(verifier, instr);
    case MIR_SWITCH: return check_switch(verifier, instr);
    case MIR_RETURN: return check_return(verifier, instr);
    case MIR_MARK: return has_counts(verifier, instr, instr->args.count, 0);
    case MIR_UNWIND:
    case MIR_UNREACHABLE: return has_counts(verifier, instr, 0, 0);
    case MIR_READ:
    case MIR_WRITE: break;
    }
    return verify_fail(verifier, NULL, "a mutable local is left, so the function is not in SSA form");
}

static bool check_phase(Verifier *verifier, const MirInstr *instr) {
    const MirOpInfo *row = &mir_ops[instr->op];
    MirPhase phase = verifier->program->phase;
    return phase >= row->since ||
           verify_fail(verifier, NULL, "a program that is only `%s` cannot have `%s`, which needs `%s`",
                       mir_phase_name(phase), row->name, mir_phase_name(row->since));
}

static bool check_instr(Verifier *verifier, const MirInstr *instr) {
    if (!check_operation(verifier, instr) || !check_phase(verifier, instr)) return false;
    if (verifier->program->phase != MIR_COUNTED || verifier->at.function->signature.may_panic) return true;
    bool leaves = instr->op == MIR_UNWIND || (mir_may_panic(instr) && !instr->unwind);
    return !leaves ||
           verify_fail(verifier, NULL, "a panic may leave here, but the function is not marked `panics`");
}

bool verify_types(Verifier *verifier) {
    return verify_each_instr(verifier, check_instr);
}
