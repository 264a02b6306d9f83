/* Building types, and replacing their variables. */
#include "base/limits.h"
#include "frontend/check/checker.h"

Type *type_resolve(Type *type) {
    Type *end = type;
    while (end->kind == TYPE_UNKNOWN && end->link) end = end->link;
    while (type != end) {
        Type *next = type->link;
        type->link = end;
        type = next;
    }
    return end;
}

BuiltinType type_builtin(Type *type) {
    type = type_resolve(type);
    return type->kind == TYPE_CON ? type->decl->builtin : BUILTIN_NONE;
}

Types new_types(Checker *checker, uint32_t count) {
    return (Types){count ? NEW_ARRAY(checker->arena, Type *, count) : NULL, count, count};
}

static void absorb_part(Type *type, Type *part) {
    part = type_resolve(part);
    type->is_generic |= part->is_generic;
    type->size = type->size && part->size ? MIN(type->size + part->size, LIMIT_TYPE_SIZE + 1U) : 0;
}

static Type *new_type(Checker *checker, TypeKind kind, Types args) {
    Type *type = NEW(checker->arena, Type);
    *type = (Type){kind, .size = 1, .args = args};
    EACH (i, args) absorb_part(type, args.items[i]);
    return type;
}

Type *new_con_type(Checker *checker, Decl *data, Types args) {
    if (args.count == 0 && data->type) return data->type;
    Type *type = new_type(checker, TYPE_CON, args);
    type->decl = data;
    return type;
}

Type *new_fn_type(Checker *checker, Types params, Type *result, Effects effects) {
    Type *type = new_type(checker, TYPE_FN, params);
    absorb_part(type, result);
    type->result = result;
    type->effects = effects;
    type->is_generic |= effects.known >= EFFECT_FIRST_VARIABLE;
    return type;
}

Type *new_var_type(Checker *checker, const Decl *decl, uint32_t index) {
    Type *type = new_type(checker, TYPE_VAR, (Types){0});
    type->is_generic = true;
    type->index = index;
    type->name = decl->vars.items[index].name;
    return type;
}

Type *builtin_type(Checker *checker, BuiltinType builtin, Type *first, Type *second) {
    Types args = new_types(checker, second ? 2 : 1);
    args.items[0] = first;
    if (second) args.items[1] = second;
    return new_con_type(checker, checker->program->builtin_types[builtin], args);
}

Type *scalar_type(const Checker *checker, BuiltinType builtin) {
    return checker->program->builtin_types[builtin]->type;
}

/* A written list of effects has at most one variable. */
static Effects substitute_effects(Effects effects, const Substitution *substitution) {
    EffectSet variable = effects.known & ~(EffectSet)(EFFECT_FIRST_VARIABLE - 1);
    if (!variable) return effects;
    return (Effects){effects.known & ~variable, &substitution->effects[__builtin_ctzll(variable)]};
}

Type *substitute(Checker *checker, Type *type, const Substitution *substitution) {
    if (!type->is_generic) return type;
    if (type->kind == TYPE_VAR) return substitution->types.items[type->index];
    Types args = new_types(checker, type->args.count);
    EACH (i, args) args.items[i] = substitute(checker, type->args.items[i], substitution);
    if (type->kind == TYPE_CON) return new_con_type(checker, type->decl, args);
    return new_fn_type(checker, args, substitute(checker, type->result, substitution),
                       substitute_effects(type->effects, substitution));
}

void report_type_too_large(Checker *checker, Span span) {
    diag_help(diag_error(checker->errors, ERROR_LIMIT, span,
                         "a type here is larger than the limit of %d parts", LIMIT_TYPE_SIZE),
              "a `data` type counts as one part, whatever it holds");
}

/* The limit on memory applies only during program_check. After it, only the prelude is still checked, and the
 * arena also holds the work of later phases. */
bool has_room(Checker *checker, Span span) {
    if (!checker->options || arena_size(checker->arena) <= LIMIT_TREE_BYTES) return true;
    if (!checker->out_of_room)
        diag_error(checker->errors, ERROR_LIMIT, span,
                   "by here, the program and its types take more than the limit of %d MiB",
                   LIMIT_TREE_BYTES >> 20);
    checker->out_of_room = true;
    return false;
}
