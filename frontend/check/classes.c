/* Deciding whether a type has a class.
 *
 * For each class and type name, a summary says either that the type cannot have the class, or which classes
 * its arguments need. A structural summary depends on those of its fields, which may depend on it in turn.
 * All start by needing nothing and only ever need more, so re-evaluating those whose inputs changed comes to
 * an end. */
#include "frontend/check/checker.h"

typedef struct {
    const void *first, *second;
} Key;

/* The innermost reason why a type lacks a class; the type is NULL if it does not. */
typedef struct {
    const Decl *class;
    Type *type;
} Lack;

typedef struct {
    Decl *class;
    uint32_t var;
} Need;

typedef struct Summary {
    Key key;
    Decl *class, *data;
    Lack lack;
    VEC(Need) needs;
    VEC(struct Summary *) dependents;
    bool queued;
} Summary;

typedef struct {
    Checker *checker;
    GQueue *queue;
    const Decl *within; /* whose variables the type has, when it is in a body */
    Summary *building;  /* otherwise: the summary that collects what the variables need */
    GHashTable *seen;   /* Keys of a class and a type, so that shared parts are asked once */
} Query;

static guint hash_key(const void *pointer) {
    const Key *key = pointer;
    return g_direct_hash(key->first) * 31 + g_direct_hash(key->second);
}

static gboolean equal_keys(const void *left, const void *right) {
    const Key *a = left, *b = right;
    return a->first == b->first && a->second == b->second;
}

static bool is_first_visit(Query *query, const void *first, const void *second) {
    if (!query->seen) query->seen = g_hash_table_new_full(hash_key, equal_keys, g_free, NULL);
    Key key = {first, second};
    return g_hash_table_add(query->seen, g_memdup2(&key, sizeof key));
}

static bool may_be_structural(BuiltinClass class, BuiltinType type) {
    switch (class) {
    case CLASS_NUM: return type == BUILTIN_INT || type == BUILTIN_FLOAT;
    case CLASS_EQ:
    case CLASS_SHOW: return type != BUILTIN_ITER && type != BUILTIN_REF && type != BUILTIN_FILE;
    case CLASS_ORD: return may_be_structural(CLASS_EQ, type) && type != BUILTIN_MAP && type != BUILTIN_SET;
    case CLASS_HASH: return may_be_structural(CLASS_ORD, type) && type != BUILTIN_FLOAT;
    case CLASS_DECLARED:
    case CLASS_COUNT: break;
    }
    return false;
}

static bool grants(const Decl *held, const Decl *wanted) {
    return held == wanted || (wanted->builtin_class == CLASS_EQ &&
                              (held->builtin_class == CLASS_ORD || held->builtin_class == CLASS_HASH));
}

static bool variable_has_class(Query *query, Decl *class, uint32_t var) {
    if (query->building) {
        EACH (i, query->building->needs)
            if (query->building->needs.items[i].var == var &&
                grants(query->building->needs.items[i].class, class))
                return true;
        PUSH(query->checker->arena, query->building->needs, ((Need){class, var}));
        return true;
    }
    EACH (i, query->within->constraints) {
        const Constraint *held = &query->within->constraints.items[i];
        if (!held->class || (held->var == var && grants(held->class, class))) return true;
    }
    return false;
}

static void enqueue(GQueue *queue, Summary *summary) {
    if (!summary->queued) g_queue_push_tail(queue, summary);
    summary->queued = true;
}

static void evaluate(Checker *checker, GQueue *queue, Summary *summary);

/* Final for a query from a body. One that builds a summary sees the state so far, and is asked again if that
 * changes. */
static const Summary *summary_of(Query *query, Decl *class, Decl *data) {
    Checker *checker = query->checker;
    if (!checker->summaries) checker->summaries = arena_table(checker->arena, hash_key, equal_keys);
    Summary *summary = g_hash_table_lookup(checker->summaries, &(Key){class, data});
    if (!summary) {
        summary = NEW(checker->arena, Summary);
        *summary = (Summary){{class, data}, class, .data = data};
        g_hash_table_add(checker->summaries, summary);
        enqueue(query->queue, summary);
    }
    if (query->building && is_first_visit(query, class, data))
        PUSH(checker->arena, summary->dependents, query->building);
    while (!query->building && !g_queue_is_empty(query->queue))
        evaluate(checker, query->queue, g_queue_pop_head(query->queue));
    return summary;
}

static Lack find_lack(Query *query, Decl *class, Type *type) {
    type = type_resolve(type);
    if (type->kind == TYPE_FN || (type->kind == TYPE_VAR && !variable_has_class(query, class, type->index)))
        return (Lack){class, type};
    if (type->kind != TYPE_CON) return (Lack){0};
    const Summary *summary = summary_of(query, class, type->decl);
    if (summary->lack.type)
        return (Lack){summary->lack.class,
                      summary->lack.type == type->decl->type ? type : summary->lack.type};
    if (summary->needs.count > 1 && !is_first_visit(query, class, type)) return (Lack){0};
    Lack lack = {0};
    for (uint32_t i = 0; !lack.type && i < summary->needs.count; i++)
        lack = find_lack(query, summary->needs.items[i].class, type->args.items[summary->needs.items[i].var]);
    return lack;
}

static Lack find_structural_lack(Query *query, Decl *class, const Decl *data) {
    bool own_equality = class_instance(query->checker->program->builtin_classes[CLASS_EQ], data) != NULL;
    if (!may_be_structural(class->builtin_class, data->builtin) ||
        (class->builtin_class == CLASS_HASH && own_equality))
        return (Lack){class, class->has_lost_instance ? NULL : data->type};
    if (data->ctors.count == 0)
        EACH (i, data->vars) variable_has_class(query, class, i);
    EACH (i, data->ctors) {
        const Ctor *ctor = data->ctors.items[i];
        EACH (j, ctor->fields) {
            Lack lack = find_lack(query, class, ctor->fields.items[j].type);
            if (lack.type) return lack;
        }
    }
    return (Lack){0};
}

static Lack find_lack_in_definition(Query *query, Decl *class, const Decl *data) {
    const Decl *instance = class_instance(class, data);
    Lack lack = instance ? (Lack){0} : find_structural_lack(query, class, data);
    for (uint32_t i = 0; instance && i < instance->constraints.count; i++) {
        const Constraint *constraint = &instance->constraints.items[i];
        if (constraint->class) variable_has_class(query, constraint->class, constraint->var);
    }
    if (lack.type || class->builtin_class != CLASS_ORD) return lack;
    lack = find_lack(query, query->checker->program->builtin_classes[CLASS_EQ], data->type);
    return instance ? (Lack){0} : lack; /* check_superclass reports the instance */
}

static void end_query(Query *query) {
    if (query->seen) g_hash_table_unref(query->seen);
}

static void evaluate(Checker *checker, GQueue *queue, Summary *summary) {
    summary->queued = false;
    if (summary->lack.type) return;
    uint32_t earlier_needs = summary->needs.count;
    Query query = {checker, queue, .building = summary};
    summary->lack = find_lack_in_definition(&query, summary->class, summary->data);
    end_query(&query);
    if (!summary->lack.type && summary->needs.count == earlier_needs) return;
    EACH (i, summary->dependents) enqueue(queue, summary->dependents.items[i]);
    summary->dependents.count = 0; /* each adds itself again when it is evaluated */
}

static const char *advice_on_arithmetic(BuiltinType operand) {
    if (operand == BUILTIN_STR) return "join Strs with `str_concat` or `(str ...)`";
    if (operand == BUILTIN_CHAR) return "convert it with `char_to_int`";
    if (operand == BUILTIN_OPTION || operand == BUILTIN_RESULT)
        return "take the value out first, with `match` or `try`";
    return "arithmetic is for `(con Int)` and `(con Float)` only";
}

static void explain_lack(Diagnostic *error, Lack lack) {
    Name class = lack.class->ident.name;
    BuiltinClass builtin = lack.class->builtin_class;
    if (lack.type->kind == TYPE_VAR)
        diag_help(error, "add `(%s %s)` to the `(where ...)` that follows the `(vars ...)`", class,
                  lack.type->name);
    else if (builtin == CLASS_NUM)
        diag_help(error, "%s", advice_on_arithmetic(type_builtin(lack.type)));
    else if (lack.type->kind == TYPE_FN)
        diag_help(error, "no function has `%s`, and neither has a type that holds one", class);
    else if (builtin == CLASS_HASH)
        diag_help(error,
                  "`%s` cannot be in a Map's key or a Set's element: `Hash` rules out Float, Map, Set, Iter, "
                  "Ref and a declared `Eq`",
                  lack.type->decl->ident.name);
    else if (builtin == CLASS_DECLARED)
        diag_help(error, "declare an `(instance %s ...)` for `%s`", class, lack.type->decl->ident.name);
    else
        diag_help(error, "no `%s` has `%s`%s", lack.type->decl->ident.name, class,
                  type_builtin(lack.type) == BUILTIN_ITER ? "; `collect` it into a List first" : "");
}

static Lack ask(Checker *checker, const Decl *within, Decl *class, Type *type) {
    GQueue queue = G_QUEUE_INIT;
    Query query = {checker, &queue, .within = within};
    Lack lack = find_lack(&query, class, type);
    end_query(&query);
    return lack;
}

void require_class(Checker *checker, const Decl *within, Decl *class, Type *type, Ident user) {
    Lack lack = ask(checker, within, class, type);
    if (!lack.type) return;
    explain_lack(diag_error(checker->errors, ERROR_MISSING_INSTANCE, user.span,
                            "`%s` needs the class `%s`, which `%s` does not have", user.name,
                            class->ident.name, type_text(checker, type, within)),
                 lack);
}

/* If `Eq` is missing only for a variable of the instance, that is no error here: each use checks it. */
void check_superclass(Checker *checker, const Decl *instance) {
    if (!instance->class || instance->class->builtin_class != CLASS_ORD || instance->is_damaged) return;
    Decl *equality = checker->program->builtin_classes[CLASS_EQ];
    Lack lack = ask(checker, instance, equality, instance->type);
    if (lack.type && lack.type->kind != TYPE_VAR)
        require_class(checker, instance, equality, instance->type, instance->ident);
}
