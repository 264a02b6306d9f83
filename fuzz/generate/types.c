/* Building, comparing and instantiating the generator's types. */
#include "fuzz/generate/types.h"

#include <string.h>

const char *gen_effects_clause(Arena *arena, EffectSet effects) {
    if (!effects) return "";
    return arena_printf(arena, " (effects%s%s%s)", effects & EFFECT_IO ? " IO" : "",
                        effects & EFFECT_MUT ? " Mut" : "", effects & EFFECT_FIRST_VARIABLE ? " e" : "");
}

/* Fills in what follows from the arguments, and gives their text. */
static const char *absorb_args(Arena *arena, GenType *type) {
    const char *text = "";
    EACH (i, type->args) {
        const GenType *arg = type->args.items[i];
        type->size += arg->size;
        type->mentioned |= arg->mentioned;
        text = arena_printf(arena, "%s %s", text, arg->text);
    }
    return text;
}

const GenType *gen_con(Arena *arena, const GenData *data, const GenType *first, const GenType *second) {
    GenType *type = NEW(arena, GenType);
    *type = (GenType){.kind = TYPE_CON, .size = 1, .data = data};
    if (data->arity > 0) PUSH(arena, type->args, first);
    if (data->arity > 1) PUSH(arena, type->args, second);
    type->text = arena_printf(arena, "(con %s%s)", data->name, absorb_args(arena, type));
    return type;
}

const GenType *gen_fn(Arena *arena, GenTypes params, const GenType *result, EffectSet effects) {
    GenType *type = NEW(arena, GenType);
    *type = (GenType){.kind = TYPE_FN, .args = params, .result = result, .effects = effects};
    type->size = 1 + result->size;
    type->mentioned = result->mentioned;
    type->text = arena_printf(arena, "(fn-type (params%s) (ret %s)%s)", absorb_args(arena, type),
                              result->text, gen_effects_clause(arena, effects));
    return type;
}

const GenType *gen_var(Arena *arena, uint32_t index, Traits traits) {
    GenType *type = NEW(arena, GenType);
    *type = (GenType){.kind = TYPE_VAR, .size = 1, .mentioned = 1U << index, .index = index};
    type->traits = traits | TRAIT_PURE | (traits & (TRAIT_ORD | TRAIT_HASH) ? TRAIT_EQ : 0);
    type->text = arena_printf(arena, "%c", 'a' + index);
    return type;
}

bool gen_same(const GenType *a, const GenType *b) {
    return a == b || strcmp(a->text, b->text) == 0;
}

bool gen_is(const GenType *type, BuiltinType builtin) {
    return type->kind == TYPE_CON && type->data->builtin == builtin;
}

/* `assumed` is granted to every variable. */
static Traits traits_of(const GenType *type, Traits assumed) {
    if (type->kind == TYPE_VAR) return type->traits | assumed;
    if (type->kind == TYPE_FN) return TRAIT_PURE;
    Traits traits = type->data->traits;
    EACH (i, type->args) traits &= traits_of(type->args.items[i], assumed);
    return traits;
}

bool gen_has(const GenType *type, Traits traits) {
    return (traits_of(type, 0) & traits) == traits;
}

void gen_derive_traits(GenData *data) {
    data->traits = TRAITS_STRUCTURAL;
    EACH (c, data->ctors) {
        GenTypes fields = data->ctors.items[c].fields;
        EACH (f, fields) data->traits &= traits_of(fields.items[f], TRAITS_STRUCTURAL);
    }
}

EffectSet gen_substitute_effects(EffectSet effects, const GenBindings *bindings) {
    if (!(effects & EFFECT_FIRST_VARIABLE)) return effects;
    return (effects & ~(EffectSet)EFFECT_FIRST_VARIABLE) | bindings->effects;
}

bool gen_match(const GenType *pattern, const GenType *type, GenBindings *bindings) {
    if (pattern->kind == TYPE_VAR) {
        const GenType **bound = &bindings->types[pattern->index];
        if (!*bound) *bound = type;
        return gen_same(*bound, type);
    }
    if (pattern->kind != type->kind || pattern->data != type->data) return false;
    if (pattern->args.count != type->args.count) return false;
    EACH (i, pattern->args)
        if (!gen_match(pattern->args.items[i], type->args.items[i], bindings)) return false;
    if (pattern->kind == TYPE_CON) return true;
    return gen_substitute_effects(pattern->effects, bindings) == type->effects &&
           gen_match(pattern->result, type->result, bindings);
}

static GenTypes substitute_each(Arena *arena, GenTypes types, const GenBindings *bindings) {
    GenTypes replaced = {0};
    EACH (i, types) PUSH(arena, replaced, gen_substitute(arena, types.items[i], bindings));
    return replaced;
}

const GenType *gen_substitute(Arena *arena, const GenType *type, const GenBindings *bindings) {
    if (type->kind == TYPE_VAR) return bindings->types[type->index];
    GenTypes args = substitute_each(arena, type->args, bindings);
    if (type->kind == TYPE_FN)
        return gen_fn(arena, args, gen_substitute(arena, type->result, bindings),
                      gen_substitute_effects(type->effects, bindings));
    if (args.count == 0) return type;
    return gen_con(arena, type->data, args.items[0], args.items[args.count - 1]);
}

GenTypes gen_fields(Arena *arena, const GenType *type, const GenCtor *ctor) {
    GenBindings bindings = {0};
    EACH (i, type->args) bindings.types[i] = type->args.items[i];
    return substitute_each(arena, ctor->fields, &bindings);
}

const char *gen_field_name(Arena *arena, const GenData *record, uint32_t index) {
    if (record->builtin == BUILTIN_PAIR) return index == 0 ? "fst" : "snd";
    return arena_printf(arena, "field%u", index);
}
