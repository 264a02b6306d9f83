/* Loops of every kind. Each counts its iterations, or walks a finite source. */
#include "fuzz/generate/generator.h"

GenVariable gen_counter(Generator *g) {
    return (GenVariable){.name = gen_name(g, "i"), .type = g->plain[BUILTIN_INT], .is_counter = true};
}

/* Makes the context of a loop's inside, and gives its number of iterations. */
static uint32_t choose_iterations(Generator *g, GenContext *context) {
    bool is_long = g->swarm.large && context->loop_depth == 0 && gen_chance(g, 50);
    *context = context_in_loop(g, *context);
    if (!is_long) return gen_between(g, 1, GEN_TYPICAL_ITERATIONS);
    context->iterations *= GEN_MOST_ITERATIONS / GEN_TYPICAL_ITERATIONS;
    context->loop_depth++;
    return gen_between(g, GEN_TYPICAL_ITERATIONS, GEN_MOST_ITERATIONS);
}

bool emit_large_list(Generator *g, GenContext context, const GenType *element) {
    if (!g->swarm.large || context.loop_depth > 0 || context.depth < 0 || gen_chance(g, 60)) return false;
    GenVariable index = gen_counter(g);
    GenContext inside = context_of_leaf(context);
    inside.loop_depth++;
    g->growing_uses++; /* so that no inner loop walks it */
    emit(g, "(for-yield %s (app range 0 %u) ", index.name, gen_between(g, 5, GEN_MOST_ITERATIONS));
    gen_declare(g, index);
    if (gen_is(element, BUILTIN_STR))
        emit(g, "(str \"k\" (app %% (app * %s 7) 31))", index.name);
    else
        emit_leaf(g, inside, element);
    g->scope.count--;
    emit(g, ")");
    return true;
}

bool emit_loop(Generator *g, GenContext context, const GenType *type) {
    if (context.loop_depth >= GEN_MAX_LOOP_DEPTH) return false;
    uint32_t outer = g->scope.count;
    GenVariable counter = gen_counter(g);
    emit(g, "(loop (%s (con Int) 0)", counter.name);
    gen_declare(g, counter);
    LoopBinders binders = {counter.name, g->scope.count, gen_between(g, 1, 3)};
    for (uint32_t i = 0; i < binders.count; i++) {
        GenVariable binder = gen_fresh(g, i == 0 ? type : gen_choose_type(g, context, 0), true);
        emit(g, " (%s ", binder.name);
        emit_type(g, binder.type);
        emit(g, " ");
        emit_term(g, context_of_operand(context), binder.type);
        emit(g, ")");
        gen_declare(g, binder);
    }

    GenContext inside = context;
    inside.loop = NULL;
    emit(g, " (if (app ge %s %u) ", counter.name, choose_iterations(g, &inside));
    emit_term(g, gen_chance(g, 60) ? context_of_leaf(inside) : context_of_branch(inside), type);
    inside.loop = &binders;
    emit(g, " (seq");
    emit_block(g, inside, type);
    emit(g, ")))");
    g->scope.count = outer;
    return true;
}

void emit_recur(Generator *g, GenContext context) {
    emit(g, "(recur (app + %s 1)", context.loop->counter);
    for (uint32_t i = 0; i < context.loop->count; i++) {
        GenVariable binder = g->scope.items[context.loop->first + i];
        emit(g, " ");
        emit_fed_back(g, context_of_operand(context), binder.type, &binder);
    }
    emit(g, ")");
}

static GenContext context_of_body(GenContext inside) {
    inside = context_of_operand(inside);
    inside.may_break = true;
    return inside;
}

static void emit_possible_exit(Generator *g, GenContext body) {
    emit(g, " ");
    if (gen_chance(g, 35)) emit_guarded_jump(g, body, NULL);
}

static void emit_body(Generator *g, GenContext inside) {
    GenContext body = context_of_body(inside);
    emit_statements(g, body, gen_between(g, 0, 1));
    emit_possible_exit(g, body);
    emit_statements(g, body, gen_between(g, 1, 2));
}

bool emit_while(Generator *g, GenContext context) {
    if (context.loop_depth >= GEN_MAX_LOOP_DEPTH) return false;
    uint32_t outer = g->scope.count;
    GenVariable counter = gen_counter(g);
    counter.is_var = true;
    gen_declare(g, counter);
    bool has_condition = gen_chance(g, 25);
    emit(g, "(mut (var %s (con Int) 0) (while %s", counter.name, has_condition ? "(and " : "");
    emit(g, "(app lt %s %u)", counter.name, choose_iterations(g, &context));
    if (has_condition) {
        emit(g, " ");
        emit_condition(g, context);
        emit(g, ")");
    }
    emit(g, " (assign %s (app + %s 1))", counter.name, counter.name);
    emit_body(g, context);
    emit(g, "))");
    g->scope.count = outer;
    return true;
}

/* NULL unless `for` can walk the type. */
static const GenType *element_of(Generator *g, const GenType *source) {
    if (gen_is(source, BUILTIN_STR)) return g->plain[BUILTIN_CHAR];
    if (gen_is(source, BUILTIN_MAP))
        return gen_apply(g, BUILTIN_PAIR, source->args.items[0], source->args.items[1]);
    bool is_sequence =
        gen_is(source, BUILTIN_LIST) || gen_is(source, BUILTIN_SET) || gen_is(source, BUILTIN_ITER);
    return is_sequence ? source->args.items[0] : NULL;
}

/* Any type of source that gives such elements. */
static const GenType *source_of(Generator *g, const GenType *element) {
    if (gen_is(element, BUILTIN_CHAR) && gen_chance(g, 60)) return g->plain[BUILTIN_STR];
    if (gen_is(element, BUILTIN_PAIR) && gen_has(element->args.items[0], TRAIT_HASH) && gen_chance(g, 60))
        return gen_apply(g, BUILTIN_MAP, element->args.items[0], element->args.items[1]);
    if (gen_has(element, TRAIT_HASH) && gen_chance(g, 20)) return gen_apply(g, BUILTIN_SET, element, NULL);
    return gen_apply(g, gen_chance(g, 40) ? BUILTIN_ITER : BUILTIN_LIST, element, NULL);
}

bool emit_iter(Generator *g, GenContext context, const GenType *type) {
    if (!gen_is(type, BUILTIN_ITER)) return false;
    emit(g, "(app iter ");
    emit_term(g, context_of_operand(context), source_of(g, type->args.items[0]));
    emit(g, ")");
    return true;
}

static const GenType *choose_source(Generator *g, GenContext context) {
    if (gen_chance(g, 6)) return g->plain[BUILTIN_STR];
    const GenType *type = gen_choose_type(g, context, 0);
    bool is_source = element_of(g, type) && (!gen_is(type, BUILTIN_STR) || gen_chance(g, 30));
    return is_source ? type : source_of(g, type);
}

/* `PAT SOURCE`. The pattern comes first in the text, but its names are not in scope for the source. Gives the
 * context of the loop's inside. */
static GenContext emit_header(Generator *g, GenContext context) {
    const GenType *source = choose_source(g, context);
    uint32_t uses = g->growing_uses, unbounded_uses = g->unbounded_uses;
    GString *out = g->out;
    g->out = g_string_new(NULL);
    if (context.loop_depth > 0) /* or the loop around could lengthen this one at each iteration */
        emit_limited(g, context_of_operand(context), source);
    else
        emit_term(g, context_of_operand(context), source);
    g_autofree char *source_text = g_string_free(g->out, FALSE);
    g->out = out;
    if (g->unbounded_uses != unbounded_uses) context = context_in_walk(g, context);
    emit_binding_pattern(g, element_of(g, source), g->growing_uses != uses);
    emit(g, " %s", source_text);
    return context_in_loop(g, context);
}

bool emit_for(Generator *g, GenContext context) {
    if (context.loop_depth >= GEN_MAX_LOOP_DEPTH) return false;
    uint32_t outer = g->scope.count;
    emit(g, "(for ");
    emit_body(g, emit_header(g, context));
    emit(g, ")");
    g->scope.count = outer;
    return true;
}

bool emit_for_yield(Generator *g, GenContext context, const GenType *type) {
    if (!gen_is(type, BUILTIN_LIST) || context.loop_depth >= GEN_MAX_LOOP_DEPTH) return false;
    uint32_t outer = g->scope.count;
    emit(g, "(for-yield ");
    GenContext body = context_of_body(emit_header(g, context));
    emit_possible_exit(g, body);
    if (body.first_in_walk == outer) { /* the block's value is copied once for each element */
        emit_statements(g, context_of_branch(body), gen_between(g, 0, 1));
        emit(g, " ");
        emit_limited(g, body, type->args.items[0]);
    } else {
        emit_block(g, body, type->args.items[0]);
    }
    emit(g, ")");
    g->scope.count = outer;
    return true;
}
