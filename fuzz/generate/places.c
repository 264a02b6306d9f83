/* Places: `at`, and `assign` and `update` of a part of a `var`.
 *
 * A path is chosen from the variable's type. Indices and keys are mostly small, so that some are found and
 * some are not. What is stored is made from variables that do not grow, so a loop adds a bounded amount each
 * time. */
#include "fuzz/generate/generator.h"
#include "fuzz/self_check.h"

enum { LONGEST_PATH = 4 };

/* `types[i + 1]` is a part of `types[i]`. */
typedef struct {
    const GenType *types[LONGEST_PATH + 1];
    uint32_t fields[LONGEST_PATH]; /* of the steps into a record */
    uint32_t length;
    bool may_miss; /* an index or a key may be wrong, which panics */
} GenPath;

static bool is_record(const GenType *type) {
    return type->kind == TYPE_CON && type->data->is_record;
}

/* What `at` gives of the type, or NULL. */
static const GenType *indexed_type(const Generator *g, const GenType *type) {
    if (gen_is(type, BUILTIN_STR)) return g->plain[BUILTIN_INT];
    return gen_is(type, BUILTIN_LIST) || gen_is(type, BUILTIN_MAP) ? type->args.items[type->args.count - 1]
                                                                   : NULL;
}

static GenPath choose_path(Generator *g, const GenType *type, bool may_miss) {
    GenPath path = {{type}, .may_miss = may_miss};
    for (; path.length < LONGEST_PATH && gen_chance(g, 85); path.types[++path.length] = type) {
        if (is_record(type)) {
            GenTypes fields = gen_fields(g->arena, type, &type->data->ctors.items[0]);
            path.fields[path.length] = random_below(&g->random, fields.count);
            type = fields.items[path.fields[path.length]];
        } else if (indexed_type(g, type) && (may_miss || gen_is(type, BUILTIN_MAP))) {
            type = indexed_type(g, type);
        } else {
            break;
        }
    }
    return path;
}

/* Each with a space before it. A default keeps a key from being missed. */
static void emit_index(Generator *g, GenContext context, const GenType *whole, bool may_miss) {
    bool is_map = gen_is(whole, BUILTIN_MAP);
    const GenType *index = is_map ? whole->args.items[0] : g->plain[BUILTIN_INT];
    emit(g, " ");
    if (gen_is(index, BUILTIN_INT) && gen_chance(g, 75))
        emit(g, "%d", gen_chance(g, 25));
    else
        emit_term(g, context, index);
    if (!is_map || (may_miss && gen_chance(g, 30))) return;
    emit(g, " ");
    emit_term(g, context, whole->args.items[1]);
}

static void emit_place(Generator *g, GenContext context, const char *name, const GenPath *path) {
    for (uint32_t i = path->length; i-- > 0;) emit(g, is_record(path->types[i]) ? "(get " : "(at ");
    emit(g, "%s", name);
    for (uint32_t i = 0; i < path->length; i++) {
        if (is_record(path->types[i]))
            emit(g, " %s", gen_field_name(g->arena, path->types[i]->data, path->fields[i]));
        else
            emit_index(g, context, path->types[i], path->may_miss);
        emit(g, ")");
    }
}

/* A `lam` from the type to itself, which may panic before or after it has used its argument. */
static void emit_changer(Generator *g, GenContext context, const GenType *type, bool may_panic) {
    GenTypes params = {0};
    PUSH(g->arena, params, type);
    bool panics = may_panic && gen_chance(g, 35);
    const char *old = gen_name(g, "old");
    if (panics) emit(g, "(lam (params %s) (body (let changed (app ", old);
    emit_lam(g, context, gen_fn(g->arena, params, type, 0), true);
    if (!panics) return;
    emit(g, " %s)) (app assert (app eq 0 ", old);
    context.first_own = g->scope.count;
    context.result = NULL;
    context.may_break = false;
    context.effects = 0;
    emit_leaf(g, context_of_leaf(context), g->plain[BUILTIN_INT]);
    emit(g, ")) changed))");
}

/* The function of an `update`, and its other arguments. */
static void emit_change(Generator *g, GenContext context, const GenType *type, bool may_panic) {
    bool is_named = gen_chance(g, 60);
    if (is_named && gen_is(type, BUILTIN_LIST) && may_panic && gen_chance(g, 30)) {
        emit(g, "list_pop");
    } else if (is_named && gen_is(type, BUILTIN_LIST)) {
        emit(g, "list_push ");
        emit_term(g, context, type->args.items[0]);
    } else if (is_named && (gen_is(type, BUILTIN_INT) || gen_is(type, BUILTIN_STR))) {
        const char *arithmetic = may_panic && gen_chance(g, 50) ? "/ " : "wrap_add ";
        emit(g, "%s", gen_is(type, BUILTIN_STR) ? "str_concat " : arithmetic);
        emit_term(g, context, type);
    } else {
        emit_changer(g, context, type, may_panic);
    }
}

static GenContext context_of_store(const Generator *g, GenContext context) {
    context = context_without_growing(g, context_of_operand(context));
    context.depth = MIN(context.depth, 1);
    return context;
}

static void emit_store(Generator *g, GenContext context, const GenVariable *variable, bool may_panic) {
    GenPath path = choose_path(g, variable->type, may_panic);
    bool assigns = gen_chance(g, 35);
    context = context_of_store(g, context);
    emit(g, assigns ? "(assign " : "(update ");
    emit_place(g, context, variable->name, &path);
    emit(g, " ");
    if (assigns)
        emit_term(g, context, path.types[path.length]);
    else
        emit_change(g, context, path.types[path.length], may_panic);
    emit(g, ")");
}

static void emit_guarded_store(Generator *g, GenContext context, const GenVariable *variable) {
    bool is_caught = g->swarm.catches && gen_chance(g, 70);
    if (is_caught) emit(g, context.effects & EFFECT_IO ? "(app print (catch " : "(let _ (catch ");
    emit_store(g, context, variable, is_caught || (g->swarm.panics && gen_chance(g, 30)));
    if (is_caught) emit(g, "))");
}

static bool is_assignable(const GenVariable *variable, G_GNUC_UNUSED const void *unused) {
    return variable->is_var && !variable->is_counter;
}

bool emit_store_statement(Generator *g, GenContext context) {
    const GenVariable *variable = gen_find(g, context, is_assignable, NULL);
    if (variable) emit_guarded_store(g, context, variable);
    return variable != NULL;
}

void emit_update_by_place(Generator *g, GenContext context, GenVariable old) {
    GenVariable copy = gen_fresh(g, old.type, true);
    emit(g, "(seq (var %s ", copy.name);
    emit_use(g, &old);
    emit(g, ") ");
    emit_guarded_store(g, context, &copy);
    emit(g, " %s)", copy.name);
}

static const GenType *nest(Generator *g, const GenType *type) {
    if (gen_chance(g, 45)) return gen_apply(g, BUILTIN_LIST, type, NULL);
    return gen_chance(g, 65) ? gen_apply(g, BUILTIN_MAP, g->plain[BUILTIN_INT], type)
                             : gen_apply(g, BUILTIN_PAIR, g->plain[BUILTIN_STR], type);
}

/* A value with something at every index that is likely to be tried. A List holds one element twice. */
static void emit_filled(Generator *g, GenContext context, const GenType *type) {
    bool is_list = gen_is(type, BUILTIN_LIST);
    if (!is_list && !(gen_is(type, BUILTIN_MAP) && gen_is(type->args.items[0], BUILTIN_INT))) {
        emit_leaf(g, context, type);
        return;
    }
    emit(g, is_list ? "(app list_repeat " : "(app map_put (app map_new) 0 ");
    emit_filled(g, context, indexed_type(g, type));
    emit(g, is_list ? " 2)" : ")");
}

/* Several stores into a deep value, which is shared for some of them. */
bool emit_nested_stores(Generator *g, GenContext context) {
    if (context.loop_depth > 0) return false;
    uint32_t outer = g->scope.count;
    GenVariable variable = gen_fresh(g, nest(g, nest(g, gen_choose_type(g, context, 0))), true);
    GenVariable earlier = gen_fresh(g, variable.type, true), counter = gen_counter(g);
    variable.is_var = true;
    emit(g, "(seq (var %s ", variable.name);
    emit_type(g, variable.type);
    emit(g, " ");
    emit_filled(g, context_of_leaf(context), variable.type);
    emit(g, ") (for %s (app range 0 2)", counter.name);
    gen_declare(g, variable);
    gen_declare(g, counter);
    GenContext inside = context_in_loop(g, context_of_operand(context));
    bool is_shared = gen_chance(g, 40);
    if (is_shared) emit(g, " (let %s %s)", earlier.name, variable.name);
    for (uint32_t left = gen_between(g, 1, 3); left > 0; left--) {
        emit(g, " ");
        emit_guarded_store(g, inside, &variable);
    }
    emit(g, " ");
    if (is_shared) emit_print(g, inside, earlier);
    emit(g, ") ");
    g->scope.count--;
    if (gen_chance(g, 85)) emit_print(g, context, variable);
    emit(g, ")");
    g->scope.count = outer;
    return true;
}

void emit_checked_place(Generator *g, GenContext context) {
    const GenType *part = gen_choose_type(g, context, TRAIT_SHOW | TRAIT_MEASURABLE);
    const GenType *row =
        gen_apply(g, BUILTIN_LIST, gen_apply(g, BUILTIN_PAIR, g->plain[BUILTIN_STR], part), NULL);
    context = context_of_leaf(context);
    emit(g, "(app " PLACE_CHECK_NAME " ");
    emit_filled(g, context, gen_apply(g, BUILTIN_MAP, g->plain[BUILTIN_INT], row));
    emit(g, " %u ", gen_between(g, 0, 1));
    emit_filled(g, context, row);
    emit(g, " %u ", gen_between(g, 0, 2));
    emit_changer(g, context, part, true);
    emit(g, ")");
}

typedef struct {
    const Generator *g;
    const GenType *type;
} WantedElement;

static bool has_element(const GenVariable *variable, const void *pointer) {
    const WantedElement *wanted = pointer;
    const GenType *element = indexed_type(wanted->g, variable->type);
    return element && gen_same(element, wanted->type) &&
           (wanted->g->swarm.panics || gen_is(variable->type, BUILTIN_MAP));
}

bool emit_at(Generator *g, GenContext context, const GenType *type) {
    const GenVariable *whole = gen_find(g, context, has_element, &(WantedElement){g, type});
    if (!whole && (type->size > GEN_MAX_TYPE_SIZE || gen_chance(g, 75))) return false;
    bool is_list = g->swarm.panics && gen_chance(g, 50);
    const GenType *made = is_list ? gen_apply(g, BUILTIN_LIST, type, NULL)
                                  : gen_apply(g, BUILTIN_MAP, g->plain[BUILTIN_INT], type);
    context = context_of_operand(context);
    emit(g, "(at ");
    if (whole)
        emit_use(g, whole);
    else
        emit_filled(g, context, made);
    emit_index(g, context, whole ? whole->type : made, g->swarm.panics);
    emit(g, ")");
    return true;
}
