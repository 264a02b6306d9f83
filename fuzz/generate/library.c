/* Turns the prelude's declarations into the generator's, and adds what a signature cannot say. */
#include "fuzz/generate/library.h"

#include "frontend/check/program.h"

#include <stdlib.h>
#include <string.h>

enum { PARTIAL = 1, UPDATE = 2, SPECIAL = 4 };

typedef struct {
    const char *name;
    const char *roles;
    uint32_t flags;
} Rule;

/* A SPECIAL function is written by a form of its own, or would make a program depend on its surroundings. */
static const Rule RULES[] = {
    {"%", ".p", 0},
    {"/", ".p", 0},
    {"assert", "", PARTIAL},
    {"assert_eq", "", PARTIAL},
    {"chain", "", UPDATE},
    {"expect", "", PARTIAL},
    {"filter", "", UPDATE},
    {"flat_map", ".m", 0},
    {"float_fixed", ".c", 0},
    {"float_to_int", "", PARTIAL},
    {"fold", "..o", 0},
    {"int_to_char", "p", 0},
    {"io/args", "", 0},
    {"io/eprint_str", "", 0},
    {"io/flush", "", 0},
    {"io/print_str", "", 0},
    {"iter", "", SPECIAL},
    {"list_concat", "", UPDATE},
    {"list_get", ".i", PARTIAL},
    {"list_insert", ".i", PARTIAL | UPDATE},
    {"list_last", "", PARTIAL},
    {"list_pop", "", PARTIAL | UPDATE},
    {"list_push", "", UPDATE},
    {"list_remove", ".i", PARTIAL | UPDATE},
    {"list_repeat", ".c", 0},
    {"list_reverse", "", UPDATE},
    {"list_set", ".i", PARTIAL | UPDATE},
    {"list_slice", ".ic", PARTIAL | UPDATE},
    {"list_sort", "", UPDATE},
    {"list_sort_by", "", UPDATE},
    {"list_sort_by_key", "", UPDATE},
    {"list_swap", ".ii", PARTIAL | UPDATE},
    {"list_update", ".ir", PARTIAL | UPDATE},
    {"map", ".m", 0},
    {"map_put", "", UPDATE},
    {"map_remove", "", UPDATE},
    {"map_update", "...r", UPDATE},
    {"panic", "", SPECIAL},
    {"parse_float", "n", 0},
    {"parse_int", "n", 0},
    {"range", "ic", 0},
    {"range_step", "icf", 0},
    {"ref_set", ".s", 0},
    {"ref_swap", ".s", 0},
    {"set_add", "", UPDATE},
    {"set_difference", "", UPDATE},
    {"set_intersection", "", UPDATE},
    {"set_remove", "", UPDATE},
    {"set_union", "", UPDATE},
    {"shl", ".p", 0},
    {"shr", ".p", 0},
    {"skip", ".i", UPDATE},
    {"skip_while", "", UPDATE},
    {"str_byte", ".i", PARTIAL},
    {"str_concat", "", UPDATE},
    {"str_find_from", "..i", PARTIAL},
    {"str_join", ".m", 0},
    {"str_pad_left", ".c", UPDATE},
    {"str_pad_right", ".c", UPDATE},
    {"str_push", "", UPDATE},
    {"str_push_be", "..f", UPDATE},
    {"str_push_byte", "", UPDATE},
    {"str_push_le", "..f", UPDATE},
    {"str_read_be", ".if", PARTIAL},
    {"str_read_le", ".if", PARTIAL},
    {"str_repeat", ".c", 0},
    {"str_replace", ".tm", 0},
    {"str_slice", ".ic", PARTIAL | UPDATE},
    {"str_split", ".t", 0},
    {"take", ".c", UPDATE},
    {"take_while", "", UPDATE},
    {"unwrap", "", PARTIAL},
    {"ushr", ".p", 0},
};

static Rule rule_for(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++)
        if (strcmp(RULES[i].name, name) == 0) return RULES[i];
    /* A generated program must not touch the system, so a `do` operation is used only if it has a row. */
    return (Rule){name, "", g_str_has_prefix(name, "io/") ? SPECIAL : 0};
}

static Traits builtin_traits(BuiltinType builtin) {
    const Traits growing = TRAITS_STRUCTURAL & ~TRAIT_BOUNDED;
    switch (builtin) {
    case BUILTIN_INT: return TRAITS_STRUCTURAL | TRAIT_NUM;
    case BUILTIN_FLOAT: return (TRAITS_STRUCTURAL | TRAIT_NUM) & ~TRAIT_HASH;
    case BUILTIN_STR:
    case BUILTIN_LIST: return growing;
    case BUILTIN_MAP:
    case BUILTIN_SET: return growing & ~(TRAIT_ORD | TRAIT_HASH);
    case BUILTIN_ITER: return TRAIT_PURE;
    case BUILTIN_FILE:
    case BUILTIN_REF: return 0;
    case BUILTIN_NONE:
    case BUILTIN_BOOL:
    case BUILTIN_UNIT:
    case BUILTIN_CHAR:
    case BUILTIN_OPTION:
    case BUILTIN_RESULT:
    case BUILTIN_PAIR:
    case BUILTIN_TRIPLE:
    case BUILTIN_COUNT: break;
    }
    return TRAITS_STRUCTURAL;
}

static const Traits CLASS_TRAITS[CLASS_COUNT] = {
    [CLASS_EQ] = TRAIT_EQ,     [CLASS_ORD] = TRAIT_ORD, [CLASS_SHOW] = TRAIT_SHOW,
    [CLASS_HASH] = TRAIT_HASH, [CLASS_NUM] = TRAIT_NUM,
};

typedef struct {
    Arena *arena;
    GenLibrary *library;
} LibraryLoader;

static const GenType *convert(LibraryLoader *loader, Type *type);

static const GenData *convert_data(LibraryLoader *loader, const Decl *decl) {
    EACH (i, loader->library->data)
        if (strcmp(loader->library->data.items[i]->name, decl->ident.name) == 0)
            return loader->library->data.items[i];

    GenData *data = NEW(loader->arena, GenData);
    *data = (GenData){.name = decl->ident.name, .builtin = decl->builtin, .arity = decl->vars.count};
    PUSH(loader->arena, loader->library->data, data);
    data->is_record = decl->builtin == BUILTIN_PAIR;
    data->traits = builtin_traits(decl->builtin);
    if (decl->builtin != BUILTIN_NONE && decl->builtin <= BUILTIN_REF) return data;

    EACH (c, decl->ctors) {
        const Ctor *declared = decl->ctors.items[c];
        GenCtor ctor = {.name = declared->ident.name};
        EACH (f, declared->fields)
            PUSH(loader->arena, ctor.fields, convert(loader, declared->fields.items[f].type));
        PUSH(loader->arena, data->ctors, ctor);
    }
    gen_derive_traits(data);
    return data;
}

static const GenType *convert(LibraryLoader *loader, Type *type) {
    type = type_resolve(type);
    if (type->kind == TYPE_VAR) return gen_var(loader->arena, type->index, 0);
    GenTypes args = {0};
    EACH (i, type->args) PUSH(loader->arena, args, convert(loader, type->args.items[i]));
    if (type->kind == TYPE_FN) {
        EffectSet effects = type->effects.known & (EFFECT_IO | EFFECT_MUT);
        if (effects != type->effects.known) effects |= EFFECT_FIRST_VARIABLE;
        return gen_fn(loader->arena, args, convert(loader, type->result), effects);
    }
    return gen_con(loader->arena, convert_data(loader, type->decl), args.count > 0 ? args.items[0] : NULL,
                   args.count > 1 ? args.items[1] : NULL);
}

/* A signature need not say that keys are hashed, or what a Ref may hold. */
static void add_implied_needs(GenFn *function, const GenType *type) {
    Traits implied = 0;
    if (gen_is(type, BUILTIN_MAP) || gen_is(type, BUILTIN_SET)) implied = TRAIT_HASH;
    if (gen_is(type, BUILTIN_REF)) implied = TRAIT_STORABLE;
    if (implied && type->args.items[0]->kind == TYPE_VAR)
        function->needs[type->args.items[0]->index] |= implied;
    EACH (i, type->args) add_implied_needs(function, type->args.items[i]);
    if (type->kind == TYPE_FN) add_implied_needs(function, type->result);
}

static void add_function(LibraryLoader *loader, const Decl *decl) {
    if (!(type_resolve(decl->type)->effects.known & EFFECT_IO))
        PUSH(loader->arena, loader->library->pure_names, decl->ident.name);
    Rule rule = rule_for(decl->ident.name);
    if (rule.flags & SPECIAL) return;

    GenFn function = {
        .name = decl->ident.name,
        .type = convert(loader, decl->type),
        .roles = rule.roles,
        .cost = 1,
        .is_partial = rule.flags & PARTIAL,
        .is_update = rule.flags & UPDATE,
    };
    if (decl->kind == DECL_METHOD) function.needs[0] = CLASS_TRAITS[decl->owner->builtin_class];
    EACH (i, decl->constraints) {
        Constraint constraint = decl->constraints.items[i];
        function.needs[constraint.var] |= CLASS_TRAITS[constraint.class->builtin_class];
    }
    add_implied_needs(&function, function.type);
    PUSH(loader->arena, loader->library->functions, function);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(Decl *const *)a)->ident.name, (*(Decl *const *)b)->ident.name);
}

const GenLibrary *gen_library_load(Arena *arena) {
    static const char EMPTY[] = "(module empty)";
    CheckOptions options = {.path = "empty.ail", .text = EMPTY, .length = strlen(EMPTY)};
    Program *program = program_check(arena, &options, diagnostics_new(arena));
    program_check_prelude(program);

    Decls functions = {0};
    EACH (i, program->prelude->decls) {
        Decl *decl = program->prelude->decls.items[i];
        if (decl->is_private) continue;
        if (decl->kind == DECL_FN) PUSH(arena, functions, decl);
        if (decl->kind == DECL_CLASS)
            EACH (m, decl->methods) PUSH(arena, functions, decl->methods.items[m]);
    }
    g_assert(functions.count > 0);
    qsort((void *)functions.items, functions.count, sizeof(Decl *), by_name);

    LibraryLoader loader = {arena, NEW(arena, GenLibrary)};
    EACH (i, functions) add_function(&loader, functions.items[i]);
    return loader.library;
}
