/* A whole program: its mix of features, its declarations, and a `main` that uses them. */
#include "fuzz/generate/generate.h"

#include "fuzz/generate/generator.h"
#include "fuzz/self_check.h"

#include <inttypes.h>

enum { IMPORT_PERIOD = 16, SECTION_BUDGET = 7, SAMPLES = 3 };

static void adopt_library(Generator *g, const GenLibrary *library) {
    EACH (i, library->data) {
        GenData *data = library->data.items[i];
        if (data->builtin == BUILTIN_NONE)
            PUSH(g->arena, g->data, data);
        else
            g->builtins[data->builtin] = data;
        if (data->builtin != BUILTIN_NONE && data->arity == 0)
            g->plain[data->builtin] = gen_con(g->arena, data, NULL, NULL);
    }
    EACH (i, library->functions) PUSH(g->arena, g->functions, library->functions.items[i]);
}

/* Instances add traits to the library's types, which all programs share. */
static void restore_library(const GenLibrary *library) {
    EACH (i, library->data) library->data.items[i]->traits &= TRAIT_FIRST_CLASS - 1;
}

static void choose_swarm(Generator *g, uint32_t library_count) {
    static const uint32_t MODE_PERCENTS[] = {0, 25, 70};
    Swarm *swarm = &g->swarm;
    swarm->has_structure = gen_chance(g, 35);
    /* `cons` leaves alone what may panic under a `catch`, so half of the structural recursions run without.
     */
    swarm->catches = gen_chance(g, swarm->has_structure ? 50 : 90);
    swarm->panics = gen_chance(g, swarm->catches ? 65 : 25);
    swarm->extremes = swarm->panics && gen_chance(g, 30);
    swarm->few_literals = gen_chance(g, 40);
    swarm->large = gen_chance(g, 20);
    swarm->checks_places = gen_chance(g, 20);
    swarm->exits = gen_chance(g, 6);
    swarm->variable_percent = gen_between(g, 25, 60);
    swarm->mode_percent = RANDOM_ITEM(&g->random, MODE_PERCENTS);
    gen_swarm_types(g);
    gen_swarm_terms(g);
    gen_swarm_statements(g);
    EACH (i, g->functions) {
        GenFn *function = &g->functions.items[i];
        if (i < library_count)
            function->weight = function->is_partial && !swarm->panics ? 0 : gen_swarm_weight(g, 1);
        if (function->is_private) function->weight = 0; /* it is an imported one */
    }
}

static void emit_declarations(Generator *g) {
    if (!g->limit) emit_limit_declaration(g);
    emit(g, "%s", SELF_CHECK_DECLARATION);
    if (g->swarm.checks_places) emit(g, "%s", PLACE_CHECK_DECLARATION);
    for (uint32_t left = gen_between(g, 0, 2); left > 0; left--) emit_data(g);
    for (uint32_t left = gen_between(g, 2, 3); left > 0; left--)
        PUSH(g->arena, g->favourites, gen_new_type(g, 0, 2));
    if (gen_chance(g, 20)) emit_alias(g);
    if (gen_chance(g, 15)) emit_class(g);
    if (g->swarm.has_structure) emit_structure_functions(g);
    if (gen_chance(g, 10)) emit_tail_call_group(g);
    if (gen_chance(g, 10)) emit_ordered_functions(g);
    if (gen_chance(g, 10)) emit_map_versions(g);
    if (gen_chance(g, 10)) emit_printer(g);
    if (gen_chance(g, 20)) emit_counted_loops(g);
    if (gen_chance(g, 15)) emit_long_loops(g);
    for (uint32_t left = gen_between(g, 1, g->swarm.has_structure ? 1 : 3); left > 0; left--) {
        if (gen_chance(g, 15)) emit_const(g);
        if (gen_chance(g, 35))
            emit_recursive_group(g);
        else
            emit_function(g);
    }
}

static void open_section(Generator *g) {
    emit(g, g->swarm.catches ? " (app print (catch" : " (seq");
}

static void close_section(Generator *g) {
    emit(g, g->swarm.catches ? "))" : ")");
}

/* A part of `main`: calls `function`, or without one makes statements up, and prints what they bind. */
static void emit_section(Generator *g, GenContext context, const GenFn *function) {
    uint32_t outer = g->scope.count;
    g->budget = function ? 2 : SECTION_BUDGET;
    open_section(g);
    if (function) {
        const char *name = gen_name(g, "result");
        emit(g, " (let %s ", name);
        const GenType *type = emit_call_of(g, context, function);
        if (type) gen_declare(g, (GenVariable){.name = name, .type = type});
        emit(g, type ? ")" : "unit)"); /* it costs too much */
    } else {
        emit_statements(g, context, gen_between(g, 2, 4));
    }
    for (uint32_t i = outer, end = MIN(g->scope.count, outer + 4); i < end; i++) {
        emit(g, " ");
        emit_print(g, context, g->scope.items[i]);
    }
    close_section(g);
    g->scope.count = outer;
}

/* Some of the values are printed last, and so are shared all along. The others die where they are last used.
 */
static void emit_survivors(Generator *g, GenContext context) {
    open_section(g);
    for (uint32_t i = 0, end = g->scope.count; i < end; i++) {
        if (!g->scope.items[i].is_var && gen_chance(g, 60)) continue;
        emit(g, " ");
        emit_print(g, context, g->scope.items[i]);
    }
    close_section(g);
    emit(g, " (app print \"end\")");
}

/* Whatever the swarm, a few of the library's functions are tried, so that a short run reaches them all. */
static void emit_samples(Generator *g, GenContext context, const GenLibrary *library) {
    context.depth = 1;
    for (int i = 0; i < SAMPLES; i++) {
        const GenFn *function = &library->functions.items[random_below(&g->random, library->functions.count)];
        if (g->swarm.catches || !function->is_partial) emit_section(g, context, function);
    }
}

/* Updates a collection a few times while it is shared. */
static void emit_shared_updates(Generator *g, GenContext context) {
    static const BuiltinType KINDS[] = {BUILTIN_LIST, BUILTIN_LIST, BUILTIN_MAP,
                                        BUILTIN_MAP,  BUILTIN_SET,  BUILTIN_STR};
    const GenType *part = g->plain[gen_chance(g, 70) ? BUILTIN_STR : BUILTIN_INT];
    GenVariable shared = gen_fresh(g, gen_apply(g, RANDOM_ITEM(&g->random, KINDS), part, part), false);
    context = context_of_leaf(context);
    open_section(g);
    emit(g, " (let %s ", shared.name);
    emit_construction(g, context, shared.type);
    emit(g, ")");
    for (int i = 0; i < SAMPLES; i++) {
        emit(g, " (app print ");
        emit_checked_update(g, context, shared);
        emit(g, ")");
    }
    close_section(g);
}

static void emit_place_checks(Generator *g, GenContext context) {
    open_section(g);
    for (int i = 0; i < SAMPLES; i++) {
        emit(g, " ");
        emit_checked_place(g, context);
    }
    close_section(g);
}

static void emit_main(Generator *g, const GenLibrary *library, uint32_t first_function) {
    const char *large = gen_chance(g, 20) ? emit_large_value_functions(g) : NULL;
    const char *write_backs = gen_chance(g, 25) ? emit_write_back_functions(g) : NULL;
    GenContext context = gen_begin_body(g, EFFECT_IO | EFFECT_MUT, 0);
    emit(g, "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO Mut))) (params) (body");
    if (large) emit(g, " (app print (app %s))", large);
    if (write_backs) emit(g, " (app print (app %s))", write_backs);
    for (uint32_t i = g->favourites.count - MIN(g->favourites.count, 4); i < g->favourites.count; i++) {
        GenVariable variable = gen_fresh(g, g->favourites.items[i], false);
        emit(g, " (let %s ", variable.name);
        emit_leaf(g, context, variable.type);
        emit(g, ")");
        gen_declare(g, variable);
    }
    emit(g, " (mut");
    emit_vars(g, context);
    for (uint32_t i = first_function; i < g->functions.count; i++)
        emit_section(g, context, &g->functions.items[i]);
    for (uint32_t left = gen_between(g, 1, 2); left > 0; left--) emit_section(g, context, NULL);
    emit_samples(g, context, library);
    if (gen_chance(g, 50)) emit_shared_updates(g, context);
    if (g->swarm.checks_places) emit_place_checks(g, context);
    emit_survivors(g, context);
    emit(g, ")))");
}

static const char *module_name(Arena *arena, uint64_t seed, uint64_t number) {
    return arena_printf(arena, "fuzz_%" PRIu64 "_%" PRIu64, seed, number);
}

static void emit_contents(Generator *g, const GenLibrary *library, uint64_t seed, uint64_t number) {
    uint32_t first_function = g->functions.count;
    g->random = random_start(seed, number);
    choose_swarm(g, library->functions.count);
    emit_declarations(g);
    emit_main(g, library, first_function);
}

Generated generate_program(Arena *arena, const GenLibrary *library, uint64_t seed, uint64_t number) {
    Generated program = {module_name(arena, seed, number), NULL, number % IMPORT_PERIOD == IMPORT_PERIOD - 1};
    Generator g = {.arena = arena, .out = g_string_new(NULL), .qualifier = "lib."};
    adopt_library(&g, library);
    /* Making the imported program again, under its qualified names, is how we learn what it declares. */
    if (program.imports_previous) emit_contents(&g, library, seed, number - 1);

    g.qualifier = "";
    g_string_printf(g.out, "(module %s ", program.name);
    if (program.imports_previous) emit(&g, "(import %s (as lib))", module_name(arena, seed, number - 1));
    emit_contents(&g, library, seed, number);
    emit(&g, ")\n");
    restore_library(library);
    program.text = arena_string(arena, g.out->str, g.out->len);
    g_string_free(g.out, TRUE);
    return program;
}
