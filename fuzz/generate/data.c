/* Declarations of data types, aliases, classes and instances. */
#include "fuzz/generate/generator.h"

#include <string.h>

enum { METHOD_BUDGET = 4, WIDE_FIELDS = 34 /* over 256 bytes */ };

static void set_type_vars(Generator *g, uint32_t count, Traits traits) {
    g->type_vars = (GenTypes){0};
    for (uint32_t i = 0; i < count; i++) PUSH(g->arena, g->type_vars, gen_var(g->arena, i, traits));
}

/* The data type applied to the current type variables. */
static const GenType *own_type(Generator *g, const GenData *data) {
    return gen_con(g->arena, data, data->arity > 0 ? g->type_vars.items[0] : NULL,
                   data->arity > 1 ? g->type_vars.items[1] : NULL);
}

/* In a first constructor, only inside something that can be empty. */
static const GenType *recursive_field(Generator *g, const GenType *self, bool is_first) {
    switch (gen_between(g, 0, is_first ? 2 : 9)) {
    case 0: return gen_apply(g, BUILTIN_LIST, self, NULL);
    case 1: return gen_apply(g, BUILTIN_OPTION, self, NULL);
    case 2: return gen_apply(g, BUILTIN_MAP, g->plain[BUILTIN_INT], self);
    case 3: return gen_apply(g, BUILTIN_PAIR, g->plain[BUILTIN_STR], self);
    default: return self;
    }
}

static GenTypes choose_fields(Generator *g, uint32_t count) {
    GenTypes fields = {0};
    for (uint32_t i = 0; i < count; i++) {
        bool is_filler = count > 4 && gen_chance(g, 80);
        PUSH(g->arena, fields,
             is_filler ? g->plain[gen_between(g, BUILTIN_INT, BUILTIN_STR)] : gen_new_type(g, 0, 1));
    }
    return fields;
}

static void choose_ctors(Generator *g, GenData *data) {
    static const uint32_t RECORD_WIDTHS[] = {1, 2, 2, 2, 3, 3, 3, 4, 4, 6, 9, WIDE_FIELDS};
    bool is_recursive = gen_chance(g, data->is_record ? 15 : 60);
    uint32_t count = data->is_record ? 1 : gen_between(g, is_recursive ? 2 : 1, 4);
    for (uint32_t c = 0; c < count; c++) {
        uint32_t width =
            data->is_record ? RANDOM_ITEM(&g->random, RECORD_WIDTHS) : gen_between(g, 0, c ? 3 : 1);
        GenCtor ctor = {.name = gen_global_name(g, "C")};
        ctor.fields = choose_fields(g, width);
        for (uint32_t left = is_recursive && (c > 0 || count == 1) ? gen_between(g, 1, 2) : 0; left > 0;
             left--) {
            if (left > 1 && gen_chance(g, 50)) continue;
            PUSH(g->arena, ctor.fields, recursive_field(g, own_type(g, data), c == 0));
        }
        PUSH(g->arena, data->ctors, ctor);
    }
    gen_derive_traits(data);
    if (is_recursive) data->traits &= ~TRAIT_BOUNDED;
}

static void emit_ctor_declaration(Generator *g, const GenData *data, const GenCtor *ctor) {
    emit(g, " (ctor %s", ctor->name);
    EACH (i, ctor->fields) {
        if (data->is_record)
            emit(g, " (field %s %s)", gen_field_name(g->arena, data, i), ctor->fields.items[i]->text);
        else
            emit(g, " %s", ctor->fields.items[i]->text);
    }
    emit(g, ")");
}

/* The type gains the trait only afterwards, so that no method can reach itself. */
static void emit_instance(Generator *g, const char *class, Traits trait, GenData *data, const GenFn *methods,
                          uint32_t method_count) {
    set_type_vars(g, data->arity, trait);
    GenBindings bindings = {.types = {own_type(g, data)}};
    emit(g, "(instance %s ", class);
    if (data->arity > 0) emit_forall(g, 0);
    emit(g, data->arity > 0 ? "%s)" : "%s", bindings.types[0]->text);
    for (uint32_t i = 0; i < method_count; i++) {
        emit(g, " (method %s ", methods[i].name);
        emit_definition(g, gen_substitute(g->arena, methods[i].type, &bindings), METHOD_BUDGET);
        emit(g, ")");
    }
    emit(g, ")");
    data->traits |= trait;
    set_type_vars(g, 0, 0);
}

static const GenFn *function_named(const Generator *g, const char *name) {
    uint32_t index = 0;
    while (strcmp(g->functions.items[index].name, name) != 0) index++;
    return &g->functions.items[index];
}

static void emit_builtin_instances(Generator *g, GenData *data) {
    static const struct {
        const char *class, *method;
        Traits trait, needs, spoils;
    } CLASSES[] = {
        {"Show", "show", TRAIT_SHOW, 0, TRAIT_MEASURABLE},
        {"Eq", "eq", TRAIT_EQ, 0, TRAIT_HASH},
        {"Ord", "compare", TRAIT_ORD, TRAIT_EQ, 0},
    };
    /* A method must not use a structural instance that is about to be replaced. */
    Traits structural = data->traits;
    data->traits &= ~(TRAIT_SHOW | TRAIT_EQ | TRAIT_ORD | TRAIT_HASH | TRAIT_MEASURABLE);
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++) {
        if ((data->traits & CLASSES[i].needs) != CLASSES[i].needs) continue;
        if (gen_chance(g, 50)) {
            emit_instance(g, CLASSES[i].class, CLASSES[i].trait, data, function_named(g, CLASSES[i].method),
                          1);
            structural &= ~CLASSES[i].spoils;
        }
        data->traits |= structural & CLASSES[i].trait;
    }
    data->traits |= structural;
}

void emit_data_declaration(Generator *g, const GenData *data) {
    emit(g, "(data %s", data->name);
    if (data->arity > 0) emit(g, data->arity == 1 ? " (vars a)" : " (vars a b)");
    EACH (c, data->ctors) emit_ctor_declaration(g, data, &data->ctors.items[c]);
    emit(g, ")");
}

void emit_data(Generator *g) {
    GenData *data = NEW(g->arena, GenData);
    data->name = gen_global_name(g, "T");
    data->arity = gen_chance(g, 30) ? gen_between(g, 1, 2) : 0;
    data->is_record = gen_chance(g, 45);
    set_type_vars(g, data->arity, 0);
    choose_ctors(g, data);
    emit_data_declaration(g, data);
    set_type_vars(g, 0, 0);
    if (gen_chance(g, 15)) emit_builtin_instances(g, data);

    const GenType *first = gen_new_type(g, TRAIT_PURE, 0), *second = gen_new_type(g, TRAIT_PURE, 0);
    PUSH(g->arena, g->favourites, gen_con(g->arena, data, first, second));
    PUSH(g->arena, g->data, data);
}

void emit_alias(Generator *g) {
    Alias alias = {.name = gen_global_name(g, "A")};
    alias.type = g->favourites.items[random_below(&g->random, g->favourites.count)];
    emit(g, "(alias %s %s)", alias.name, alias.type->text);
    PUSH(g->arena, g->aliases, alias);
}

static GenFn choose_method(Generator *g, Traits trait) {
    const GenType *self = gen_var(g->arena, 0, trait);
    GenTypes params = {0};
    PUSH(g->arena, params, self);
    if (gen_chance(g, 50)) PUSH(g->arena, params, gen_chance(g, 30) ? self : gen_new_type(g, TRAIT_PURE, 1));
    const GenType *result = gen_chance(g, 30) ? self : gen_new_type(g, TRAIT_PURE, 1);
    GenFn method = {
        .name = gen_global_name(g, "method"), .needs = {trait}, .roles = "", .cost = 200, .weight = 8};
    method.type = gen_fn(g->arena, params, result, gen_chance(g, 25) ? EFFECT_IO : 0);
    return method;
}

void emit_class(Generator *g) {
    Traits trait = (Traits)TRAIT_FIRST_CLASS << g->classes.count;
    const char *name = gen_global_name(g, "Class");
    PUSH(g->arena, g->classes, name);
    GenFn methods[2];
    uint32_t count = gen_between(g, 1, G_N_ELEMENTS(methods));
    emit(g, "(class %s (param a)", name);
    for (uint32_t i = 0; i < count; i++) {
        methods[i] = choose_method(g, trait);
        emit(g, " (method %s %s)", methods[i].name, methods[i].type->text);
    }
    emit(g, ")");

    /* Int comes first: it is what a type variable falls back on. */
    emit_instance(g, name, trait, g->builtins[BUILTIN_INT], methods, count);
    for (uint32_t i = 0; i < count; i++) PUSH(g->arena, g->functions, methods[i]);
    static const BuiltinType HEADS[] = {BUILTIN_STR, BUILTIN_LIST, BUILTIN_OPTION, BUILTIN_PAIR};
    for (int i = 0; i < 2; i++) {
        GenData *data = gen_chance(g, 50) ? g->builtins[RANDOM_ITEM(&g->random, HEADS)]
                                          : g->data.items[g->data.count - 1];
        if (!(data->traits & trait) && data->traits & TRAIT_PURE)
            emit_instance(g, name, trait, data, methods, count);
    }
}
