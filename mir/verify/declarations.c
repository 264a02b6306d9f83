/* Checks all but the functions' bodies: types and their layouts, constants, globals and signatures. */
#include "mir/verify/verifier.h"

static bool is_storable(const MirType *type) {
    return type->kind != MIR_HOLE && type->kind != MIR_TOKEN;
}

static bool is_collection(const MirType *type) {
    return type->kind == MIR_LIST || type->kind == MIR_MAP;
}

bool is_listed_function(const MirProgram *program, const MirFunction *function) {
    return function && function->id < program->functions.count &&
           program->functions.items[function->id] == function;
}

bool same_types(MirTypes left, MirTypes right) {
    if (left.count != right.count) return false;
    EACH (i, left)
        if (left.items[i] != right.items[i]) return false;
    return true;
}

static bool check_signature(Verifier *verifier, const MirSignature *signature, const char *name) {
    EACH (i, signature->params) {
        MirParam param = signature->params.items[i];
        if (param.type->kind == MIR_TOKEN) return verify_fail(verifier, NULL, "`%s` takes a token", name);
        if (verifier->program->phase >= MIR_MODED && mir_is_reference(param.type) &&
            param.mode == MIR_UNDECIDED)
            return verify_fail(verifier, NULL, "parameter %u of `%s` is neither `own` nor `borrow`", i + 1,
                               name);
    }
    EACH (i, signature->results)
        if (signature->results.items[i]->kind == MIR_TOKEN)
            return verify_fail(verifier, NULL, "`%s` returns a token", name);
    return true;
}

/* How a function differs from the closure type that it is a value of, or NULL. */
static const char *closure_mismatch(const MirSignature *own, const MirSignature *type, bool counted) {
    if (own->params.count != type->params.count) return "has another number of parameters";
    EACH (i, own->params) {
        MirParam param = own->params.items[i];
        if (param.type != type->params.items[i].type) return "has a parameter of another type";
        if (counted && mir_is_reference(param.type) && param.mode != type->params.items[i].mode)
            return "has a parameter of another mode";
    }
    if (!same_types(own->results, type->results)) return "has other results";
    return counted && own->may_panic && !type->may_panic ? "may panic" : NULL;
}

static bool check_closure_function(Verifier *verifier, const MirLayout *layout) {
    const MirProgram *program = verifier->program;
    if (!is_listed_function(program, layout->function))
        return verify_fail(verifier, NULL, "the function of closure `%s` is not in the program",
                           layout->name);
    const char *mismatch = closure_mismatch(&layout->function->signature, &layout->type->signature,
                                            program->phase == MIR_COUNTED);
    return !mismatch || verify_fail(verifier, NULL, "`%s` does not fit the closure type `%s`: it %s",
                                    layout->function->name, layout->type->name, mismatch);
}

/* The runtime finds an object's references by their number alone, so they must come first. */
static bool is_well_placed(const MirLayout *layout, MirField field) {
    uint32_t start = is_collection(layout->type) ? 0 : sizeof(RtObject);
    bool has_width =
        field.width == 8 || (field.type->kind == MIR_INT && (field.width == 1 || field.width == 4));
    bool among_references = field.offset < start + layout->references * sizeof(RtObject *);
    return has_width && field.offset >= start && field.offset % field.width == 0 &&
           field.offset + field.width <= layout->size && among_references == mir_is_reference(field.type);
}

static bool check_layout(Verifier *verifier, const MirLayout *layout) {
    EACH (i, layout->fields) {
        MirField field = layout->fields.items[i];
        if (!is_storable(field.type))
            return verify_fail(verifier, NULL, "`%s` stores a %s", layout->name, field.type->name);
        if (!is_well_placed(layout, field))
            return verify_fail(verifier, NULL, "field %u of `%s` is misplaced", i, layout->name);
    }
    return !layout->function || check_closure_function(verifier, layout);
}

static bool check_type(Verifier *verifier, const MirType *type) {
    verifier->at.declaration = type;
    if ((is_collection(type) || type->kind == MIR_CELL) && type->layouts.count != 1)
        return verify_fail(verifier, NULL, "`%s` must have exactly one layout", type->name);
    if (type->kind == MIR_CLOSURE) {
        if (type->signature.params.count == 0 || type->signature.params.items[0].type != type)
            return verify_fail(verifier, NULL, "the first parameter of `%s` must be the closure", type->name);
        if (!check_signature(verifier, &type->signature, type->name)) return false;
    }
    EACH (i, type->layouts) {
        if (!check_layout(verifier, type->layouts.items[i])) return false;
        verifier->immediate_counts[type->id] += type->layouts.items[i]->id <= 0;
    }
    verifier->at.declaration = NULL;
    return true;
}

static bool check_word(Verifier *verifier, const MirValue *word) {
    const MirType *type = word->type;
    if (type->kind == MIR_TOKEN) return verify_fail(verifier, NULL, "a token cannot be a constant");
    if (type->kind == MIR_INT || type->kind == MIR_FLOAT || word->integer == 0) return true;
    return (word->integer < 0 && word->integer > -(int64_t)verifier->immediate_counts[type->id]) ||
           verify_fail(verifier, word, "is not a constant of type `%s`", type->name);
}

bool verify_constant(Verifier *verifier, const MirValue *constant) {
    if (constant->kind == MIR_WORD) return check_word(verifier, constant);
    MirValues statics = verifier->program->statics;
    if (constant->id >= statics.count || statics.items[constant->id] != constant)
        return verify_fail(verifier, constant, "is not among the program's statics");
    return !verifier->lacks_code[constant->id] ||
           verify_fail(verifier, constant, "is or holds a closure that has no function");
}

static bool check_static_field(Verifier *verifier, const MirValue *object, uint32_t index) {
    const MirValue *field = object->fields.items[index];
    const MirType *type = mir_static_field(object, index).type;
    if (field->kind == MIR_VARIABLE || (field->kind != MIR_WORD && field->id >= object->id))
        return verify_fail(verifier, NULL, "field %u of a static `%s` is not an earlier constant", index,
                           object->layout->name);
    if (field->type != type)
        return verify_fail(verifier, NULL, "field %u of a static `%s` has type `%s`, not `%s`", index,
                           object->layout->name, field->type->name, type->name);
    if (field->kind == MIR_WORD) return check_word(verifier, field);
    verifier->lacks_code[object->id] |= verifier->lacks_code[field->id];
    return true;
}

static bool check_static(Verifier *verifier, const MirValue *object) {
    if (object->kind != MIR_OBJECT) return true;
    const MirLayout *layout = object->layout;
    verifier->at.declaration = object;
    if (layout->id <= 0 || layout->type->kind == MIR_CELL)
        return verify_fail(verifier, NULL, "`%s` cannot be a static object", layout->name);
    uint32_t expected = is_collection(layout->type) ? 0 : layout->fields.count;
    if (layout->type->kind == MIR_LIST && layout->fields.count > 0)
        expected = mir_static_length(object) * layout->fields.count;
    if (object->fields.count != expected)
        return verify_fail(verifier, NULL, "a static `%s` has %u fields, not %u", layout->name, expected,
                           object->fields.count);
    verifier->lacks_code[object->id] = layout->type->kind == MIR_CLOSURE && !layout->function;
    EACH (i, object->fields)
        if (!check_static_field(verifier, object, i)) return false;
    verifier->at.declaration = NULL;
    return true;
}

static bool check_entry_point(Verifier *verifier, const MirFunction *function, const char *role) {
    verifier->at.function = NULL;
    if (!is_listed_function(verifier->program, function))
        return verify_fail(verifier, NULL, "the program has no `%s`", role);
    verifier->at.function = function;
    return (function->signature.params.count == 0 && function->signature.results.count == 0) ||
           verify_fail(verifier, NULL, "`%s` must have no parameters and no results", role);
}

static bool check_functions(Verifier *verifier) {
    const MirProgram *program = verifier->program;
    EACH (i, program->functions) {
        const MirFunction *function = program->functions.items[i];
        verifier->at.function = NULL;
        if (function->id != i) return verify_fail(verifier, NULL, "the id of `%s` is stale", function->name);
        if (function->blocks.count == 0)
            return verify_fail(verifier, NULL, "`%s` has no block", function->name);
        verifier->at.function = function;
        if (!check_signature(verifier, &function->signature, function->name)) return false;
    }
    return check_entry_point(verifier, program->main, "main") &&
           check_entry_point(verifier, program->finish, "finish");
}

bool verify_declarations(Verifier *verifier) {
    const MirProgram *program = verifier->program;
    verifier->immediate_counts = NEW_ARRAY(verifier->arena, uint32_t, program->types.count);
    verifier->lacks_code = NEW_ARRAY(verifier->arena, bool, program->statics.count);
    EACH (i, program->types)
        if (!check_type(verifier, program->types.items[i])) return false;
    EACH (i, program->statics)
        if (!check_static(verifier, program->statics.items[i])) return false;
    EACH (i, program->globals) {
        const MirGlobal *global = program->globals.items[i];
        verifier->at.declaration = global;
        if (!is_storable(global->type))
            return verify_fail(verifier, NULL, "global `%s` stores a %s", global->name, global->type->name);
    }
    verifier->at.declaration = NULL;
    return check_functions(verifier);
}
