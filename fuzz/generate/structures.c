/* Small functions that take a recursive type apart and build it again, as map, merge and rotate do. These are
 * what reuse, constructor loops and unrolling are for, and chance alone seldom writes one.
 *
 * They need no fuel, since they recurse only into parts of their arguments. On any path a part goes into the
 * result at most once, so sizes stay linear. Conditions and statements may look at any part. */
#include "fuzz/generate/generator.h"

enum { MOST_PARTS = 64, TREE_DEPTH = 3, FUNCTION_BUDGET = 4, STRUCTURAL_COST = 100, NO_PARAM = -1 };

typedef uint64_t PartSet;

/* A variable of the recursive type. */
typedef struct {
    const char *name;
    int param;       /* the one that it is, or lies inside */
    bool is_inner;   /* it is smaller than that */
    PartSet lineage; /* itself, and those that it lies inside */
} StructurePart;

typedef struct {
    Generator *g;
    const GenType *type, *element;
    GenFn function;        /* its first parameters, and no others, are of the type */
    uint32_t tree_count;   /* how many those are */
    bool recurses, merges; /* a merge goes into both of its parameters; otherwise the second accumulates */
    const char *mapper;    /* a parameter that is a function on elements, or NULL */
    VEC(GenFn) helpers;    /* the earlier functions that do not recurse */
    VEC(StructurePart) parts;
    PartSet spent; /* on the current path */
} Structure;

static void emit_tree(Structure *s, GenContext context);

static void declare_part(Structure *s, const char *name, const StructurePart *whole, int param) {
    StructurePart part = {name, whole ? whole->param : param, whole != NULL, (PartSet)1 << s->parts.count};
    if (whole) part.lineage |= whole->lineage;
    PUSH(s->g->arena, s->parts, part);
}

static PartSet parts_inside(const Structure *s, uint32_t index) {
    PartSet inside = 0;
    for (uint32_t i = index + 1; i < s->parts.count; i++)
        inside |= (s->parts.items[i].lineage >> index & 1) << i;
    return inside;
}

static bool is_available(const Structure *s, uint32_t index) {
    return !(s->spent & (s->parts.items[index].lineage | parts_inside(s, index)));
}

/* A part that has been matched and is then passed on whole gets matched twice once the call is inlined. */
static uint32_t weight_of(const Structure *s, uint32_t index) {
    if (!s->parts.items[index].is_inner) return 1;
    return parts_inside(s, index) ? 16 : 4;
}

/* NULL if there is none. With NO_PARAM, a part of anything will do. */
static const StructurePart *choose_part(const Structure *s, int param, bool must_be_inner) {
    Lottery lottery = {0};
    EACH (i, s->parts) {
        const StructurePart *part = &s->parts.items[i];
        if (is_available(s, i) && (param == NO_PARAM || part->param == param) &&
            (part->is_inner || !must_be_inner))
            lottery_offer(&lottery, &s->g->random, part, weight_of(s, i));
    }
    return lottery.winner;
}

static bool emit_spent(Structure *s, const StructurePart *part) {
    if (!part) return false;
    s->spent |= (PartSet)1 << (part - s->parts.items);
    emit(s->g, "%s", part->name);
    return true;
}

static void emit_element(Structure *s, GenContext context, const GenType *type) {
    Generator *g = s->g;
    const GenVariable *old = gen_find_typed(g, context, type);
    if (old && s->mapper && gen_same(type, s->element) && !old->is_multiple && gen_chance(g, 50))
        emit(g, "(app %s %s)", s->mapper, old->name);
    else if (old && (gen_is(type, BUILTIN_STR) || gen_is(type, BUILTIN_INT)) && !old->is_multiple &&
             gen_chance(g, 15))
        emit(g, "(app trace %s)", old->name); /* shows whether it runs before or after a recursive call */
    else if (old && gen_chance(g, 65))
        emit_use(g, old);
    else
        emit_fed_back(g, context_of_leaf(context), type, old);
}

static void emit_arguments(Structure *s, GenContext context, GenTypes types, uint32_t first) {
    for (uint32_t i = first; i < types.count; i++) {
        emit(s->g, " ");
        if (gen_same(types.items[i], s->type))
            emit_tree(s, context_of_operand(context));
        else if (types.items[i]->kind == TYPE_FN)
            emit_leaf(s->g, context, types.items[i]);
        else
            emit_element(s, context, types.items[i]);
    }
    emit(s->g, ")");
}

static bool emit_part(Structure *s, G_GNUC_UNUSED GenContext context) {
    return emit_spent(s, choose_part(s, NO_PARAM, false));
}

static bool emit_descent(Structure *s, GenContext context) {
    int shrinking = s->merges && gen_chance(s->g, 50);
    const StructurePart *first = choose_part(s, 0, shrinking == 0);
    const StructurePart *second = s->merges ? choose_part(s, 1, shrinking == 1) : NULL;
    if (!s->recurses || !first || (s->merges && !second)) return false;
    emit(s->g, "(%s %s ", context.is_tail && gen_chance(s->g, 30) ? "tail-app" : "app", s->function.name);
    emit_spent(s, first);
    if (second) emit(s->g, " ");
    emit_arguments(s, context, s->function.type->args, 1 + emit_spent(s, second));
    return true;
}

static bool emit_node(Structure *s, GenContext context) {
    const GenCtor *ctor = &s->type->data->ctors.items[gen_between(s->g, 1, s->type->data->ctors.count - 1)];
    emit(s->g, "(app %s", ctor->name);
    emit_arguments(s, context, ctor->fields, 0);
    return true;
}

static bool emit_helper_call(Structure *s, GenContext context) {
    if (s->helpers.count == 0) return false;
    const GenFn *helper = &s->helpers.items[random_below(&s->g->random, s->helpers.count)];
    emit(s->g, "(app %s", helper->name);
    emit_arguments(s, context, helper->type->args, 0);
    return true;
}

/* Starts from what was spent before the branches, and adds what it spends to `after`. */
static void emit_branch(Structure *s, GenContext context, PartSet before, PartSet *after) {
    s->spent = before;
    emit(s->g, " ");
    emit_tree(s, context);
    *after |= s->spent;
}

static bool emit_choice(Structure *s, GenContext context) {
    PartSet before = s->spent, after = before;
    emit(s->g, "(if ");
    emit_condition(s->g, context_of_leaf(context));
    emit_branch(s, context_of_branch(context), before, &after);
    emit_branch(s, context_of_branch(context), before, &after);
    emit(s->g, ")");
    s->spent = after;
    return true;
}

/* A match on the part at `index`. Outside it, that part is spent if any inside it is. */
static void emit_cases(Structure *s, GenContext context, uint32_t index) {
    Generator *g = s->g;
    StructurePart whole = s->parts.items[index];
    uint32_t outer = g->scope.count, outer_parts = s->parts.count;
    s->spent |= parts_inside(s, index); /* they are about to get second names */
    PartSet before = s->spent, after = before;
    bool needs_default = false;
    emit(g, "(match %s", whole.name);
    EACH (c, s->type->data->ctors) {
        if (gen_chance(g, index > 0 ? 50 : 10)) {
            needs_default = true;
            continue;
        }
        emit(g, " (case ");
        emit_ctor_pattern(g, s->type, &s->type->data->ctors.items[c], true);
        for (uint32_t i = outer; i < g->scope.count; i++) {
            GenVariable *field = &g->scope.items[i];
            field->is_part = whole.param == 0;
            field->is_counter = gen_same(field->type, s->type);
            if (field->is_counter) declare_part(s, field->name, &whole, 0);
        }
        emit_branch(s, c == 0 && gen_chance(g, 70) ? context_of_leaf(context) : context, before, &after);
        emit(g, ")");
        g->scope.count = outer;
        s->parts.count = outer_parts;
    }
    if (needs_default) {
        emit(g, " (case _");
        emit_branch(s, context_of_leaf(context), before, &after);
        emit(g, ")");
    }
    emit(g, ")");
    s->spent = after & (((PartSet)1 << outer_parts) - 1);
    if (after != s->spent) s->spent |= (PartSet)1 << index;
}

static bool emit_inspection(Structure *s, GenContext context) {
    const StructurePart *part = choose_part(s, s->merges && gen_chance(s->g, 50) ? 1 : NO_PARAM, false);
    if (!part) return false;
    uint32_t index = (uint32_t)(part - s->parts.items);
    if (index == 0 && gen_chance(s->g, 75)) return false; /* it has been matched already */
    emit_cases(s, context_of_branch(context), index);
    return true;
}

static bool emit_inspected_result(Structure *s, GenContext context) {
    const char *name = gen_name(s->g, "made");
    emit(s->g, "(let %s ", name);
    emit_tree(s, context_of_operand(context));
    emit(s->g, " ");
    declare_part(s, name, NULL, NO_PARAM);
    emit_cases(s, context_of_branch(context), s->parts.count - 1);
    s->spent &= ~((PartSet)1 << --s->parts.count);
    emit(s->g, ")");
    return true;
}

/* Before or after the tree is built, so that a part may be shared while it is. */
static bool emit_with_statement(Structure *s, GenContext context) {
    uint32_t outer = s->g->scope.count;
    const char *name = gen_chance(s->g, 50) ? gen_name(s->g, "made") : NULL;
    emit(s->g, "(seq");
    if (name) {
        emit(s->g, " (let %s ", name);
        emit_tree(s, context_of_operand(context));
        emit(s->g, ")");
    }
    emit_statements(s->g, context_of_leaf(context), 1);
    s->g->scope.count = outer;
    emit(s->g, " %s", name ? name : "");
    if (!name) emit_tree(s, context_of_branch(context));
    emit(s->g, ")");
    return true;
}

static void emit_tree(Structure *s, GenContext context) {
    static bool (*const FORMS[])(Structure *, GenContext) = {
        emit_descent,    emit_part,        emit_node,           emit_choice,
        emit_inspection, emit_helper_call, emit_with_statement, emit_inspected_result};
    static const uint32_t AT_ROOT[] = {3, 1, 10, 4, 4, 3, 1, 1}, BELOW[] = {12, 6, 3, 0, 3, 1, 0, 0};
    enum { LEAF_FORMS = 2 };
    bool may_nest = context.depth > 0 && s->parts.count < MOST_PARTS / 2;
    for (int attempt = 0; attempt < 4; attempt++) {
        uint32_t form = random_weighted(&s->g->random, context.is_tail ? AT_ROOT : BELOW,
                                        may_nest ? G_N_ELEMENTS(FORMS) : LEAF_FORMS);
        if (FORMS[form](s, context)) return;
    }
    emit(s->g, "%s", s->type->data->ctors.items[0].name);
}

static void choose_signature(Structure *s) {
    Generator *g = s->g;
    GenTypes params = {0}, mapped = {0};
    s->tree_count = gen_between(g, 1, 2);
    s->merges = s->tree_count == 2 && gen_chance(g, 40);
    for (uint32_t i = 0; i < s->tree_count; i++) PUSH(g->arena, params, s->type);
    if (gen_chance(g, 50)) PUSH(g->arena, params, s->element);
    PUSH(g->arena, mapped, s->element);
    if (s->recurses && gen_chance(g, 35)) PUSH(g->arena, params, gen_fn(g->arena, mapped, s->element, 0));
    s->function = (GenFn){.name = gen_global_name(g, "walk"),
                          .type = gen_fn(g->arena, params, s->type, 0),
                          .roles = "",
                          .cost = STRUCTURAL_COST,
                          .weight = 8};
}

static void emit_walk(Structure *s) {
    Generator *g = s->g;
    choose_signature(s);
    GenTypes params = s->function.type->args;
    GenContext context = gen_begin_body(g, 0, FUNCTION_BUDGET);
    s->parts.count = 0;
    s->spent = 0;
    s->mapper = NULL;
    emit(g, "(fn %s ", s->function.name);
    emit_signature(g, s->function.type);
    emit(g, "(params");
    EACH (i, params) {
        GenVariable param = gen_fresh(g, params.items[i], true);
        emit(g, " %s", param.name);
        param.is_counter = i < s->tree_count;
        gen_declare(g, param);
        if (param.is_counter) declare_part(s, param.name, NULL, (int)i);
        if (param.type->kind == TYPE_FN) s->mapper = param.name;
    }
    emit(g, ") (body ");
    context = context_in_loop(g, context);
    context.depth = TREE_DEPTH;
    context.is_tail = true;
    emit_cases(s, context, 0);
    emit(g, "))");
    PUSH(g->arena, g->functions, s->function);
    if (!s->recurses) PUSH(g->arena, s->helpers, s->function);
}

/* In a shape, `e` is an element, `n` an Int and `t` the type itself. */
static const GenType *emit_tree_type(Generator *g, const GenType *element) {
    static const char *const SHAPES[] = {"et", "et",   "tet", "tet", "tt", "e",
                                         "te", "ntet", "t",   "eet", "ete"};
    GenData *data = NEW(g->arena, GenData);
    data->name = gen_global_name(g, "Tree");
    const GenType *type = gen_con(g->arena, data, NULL, NULL);
    for (uint32_t c = 0, count = gen_between(g, 2, 3); c < count; c++) {
        GenCtor ctor = {.name = gen_global_name(g, "C")};
        for (const char *field = c > 0 ? RANDOM_ITEM(&g->random, SHAPES) : ""; *field; field++)
            PUSH(g->arena, ctor.fields,
                 *field == 't'   ? type
                 : *field == 'e' ? element
                                 : g->plain[BUILTIN_INT]);
        PUSH(g->arena, data->ctors, ctor);
    }
    data->traits = TRAITS_STRUCTURAL; /* which its own fields are taken to have */
    gen_derive_traits(data);
    data->traits &= ~TRAIT_BOUNDED;
    emit_data_declaration(g, data);
    PUSH(g->arena, g->data, data);
    PUSH(g->arena, g->favourites, type);
    return type;
}

/* A function of a depth, whose elements differ. */
static const char *emit_builder(Structure *s) {
    Generator *g = s->g;
    const char *name = gen_global_name(g, "build");
    GenContext context = context_in_loop(g, gen_begin_body(g, 0, 0));
    GenVariable depth = gen_counter(g);
    gen_declare(g, depth);
    emit(g, "(fn %s (type (fn-type (params (con Int)) (ret %s))) (params %s) (body (cond", name,
         s->type->text, depth.name);
    emit(g, " (case (app le %s 0) %s)", depth.name, s->type->data->ctors.items[0].name);
    for (uint32_t c = s->type->data->ctors.count - 1; c > 0; c--) {
        const GenCtor *ctor = &s->type->data->ctors.items[c];
        emit(g, c > 1 ? " (case (app eq (app %% %s 3) 1)" : " (else", depth.name);
        emit(g, " (app %s", ctor->name);
        EACH (i, ctor->fields) {
            emit(g, " ");
            if (gen_same(ctor->fields.items[i], s->type))
                emit(g, "(app %s (app - %s %u))", name, depth.name, gen_between(g, 1, 2));
            else if (gen_is(ctor->fields.items[i], BUILTIN_STR))
                emit(g, gen_chance(g, 40) ? "(app trace (str %s))" : "(str %s)", depth.name);
            else
                emit_leaf(g, context, ctor->fields.items[i]);
        }
        emit(g, "))");
    }
    emit(g, ")))");
    return name;
}

/* Feeds the functions from `first` on with new values and with each other's. Those that it prints at the end
 * are shared all along. */
static void emit_driver(Structure *s, uint32_t first) {
    enum { BUILT = 2, WALKED = 3 };
    Generator *g = s->g;
    const char *builder = emit_builder(s);
    GenFn driver = {
        .name = gen_global_name(g, "drive"), .roles = "", .cost = WALKED * STRUCTURAL_COST, .weight = 1};
    driver.type = gen_fn(g->arena, (GenTypes){0}, g->plain[BUILTIN_UNIT], EFFECT_IO);
    GenContext context = gen_begin_body(g, EFFECT_IO, 0);
    emit(g, "(fn %s (type %s) (params) (body", driver.name, driver.type->text);
    for (int i = 0; i < BUILT + WALKED; i++) {
        GenVariable tree = gen_fresh(g, s->type, true);
        emit(g, " (let %s ", tree.name);
        if (i < BUILT)
            emit(g, "(app %s %u)", builder, gen_between(g, 2, 5));
        else
            emit_call_of(g, context, &g->functions.items[gen_between(g, first, g->functions.count - 1)]);
        emit(g, ")");
        gen_declare(g, tree);
        if (i >= BUILT) emit_print(g, context, tree);
    }
    EACH (i, g->scope)
        if (gen_chance(g, 25)) emit_print(g, context, g->scope.items[i]);
    emit(g, "))");
    PUSH(g->arena, g->functions, driver);
}

void emit_structure_functions(Generator *g) {
    Structure s = {
        .g = g, .element = gen_chance(g, 50) ? g->plain[BUILTIN_STR] : gen_new_type(g, TRAIT_MEASURABLE, 1)};
    s.type = emit_tree_type(g, s.element);
    uint32_t first = g->functions.count;
    for (uint32_t left = gen_between(g, 2, 3); left > 0; left--) {
        s.recurses = left == 1 || gen_chance(g, 60);
        emit_walk(&s);
    }
    emit_driver(&s, first);
}
