/* What the declarations that a data type mentions, at any depth, say about it. */
#include "frontend/lower/shapes.h"

typedef struct {
    Decl *root;
    GHashTable *seen[2]; /* by `indirect` */
    DataFacts facts;
} FactSearch;

static void search_fields(FactSearch *search, Decl *data, bool indirect);

static bool is_indirection(BuiltinType builtin) {
    return builtin >= BUILTIN_LIST && builtin <= BUILTIN_REF;
}

/* As in `(Nest (Pair a a))`, each level of which is a new type. */
static bool has_growing_argument(Type *type) {
    EACH (i, type->args) {
        Type *arg = type_resolve(type->args.items[i]);
        if (arg->kind != TYPE_VAR && arg->is_generic) return true;
    }
    return false;
}

static bool mentions_variable(Type *type, uint32_t index) {
    type = type_resolve(type);
    if (type->kind == TYPE_VAR) return type->index == index;
    if (!type->is_generic) return false;
    EACH (i, type->args)
        if (mentions_variable(type->args.items[i], index)) return true;
    return type->kind == TYPE_FN && mentions_variable(type->result, index);
}

bool holds_argument(const Decl *data, uint32_t index) {
    EACH (i, data->ctors)
        EACH (j, data->ctors.items[i]->fields)
            if (mentions_variable(data->ctors.items[i]->fields.items[j].type, index)) return true;
    return data->ctors.count == 0;
}

/* `indirect` says that a reference, such as a List, lies between the root and this type. A root that contains
 * itself only behind a reference still has a finite size. */
static void search_type(FactSearch *search, Type *type, bool indirect) {
    type = type_resolve(type);
    BuiltinType builtin = type_builtin(type);
    if (type->kind == TYPE_FN || builtin == BUILTIN_ITER || builtin == BUILTIN_REF)
        search->facts.can_reach_code = true;
    if (type->kind == TYPE_FN) search_type(search, type->result, true);
    if (type->kind == TYPE_CON) {
        bool ends = indirect && !has_growing_argument(type);
        search->facts.is_recursive |= type->decl == search->root && !ends;
        search_fields(search, type->decl, ends);
    }
    EACH (i, type->args)
        if (type->kind == TYPE_FN || holds_argument(type->decl, i))
            search_type(search, type->args.items[i],
                        indirect || type->kind == TYPE_FN || is_indirection(builtin));
}

static void search_fields(FactSearch *search, Decl *data, bool indirect) {
    if (!g_hash_table_add(search->seen[indirect], data)) return;
    EACH (i, data->ctors)
        EACH (j, data->ctors.items[i]->fields)
            search_type(search, data->ctors.items[i]->fields.items[j].type, indirect);
}

const DataFacts *data_facts(ShapeTable *table, Decl *data) {
    DataFacts *facts = g_hash_table_lookup(table->decl_facts, data);
    if (facts) return facts;
    g_autoptr(GHashTable) seen_directly = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen_indirectly = g_hash_table_new(NULL, NULL);
    FactSearch search = {.root = data, .seen = {seen_directly, seen_indirectly}};
    search.facts.can_reach_code = data->builtin == BUILTIN_ITER || data->builtin == BUILTIN_REF;
    search_fields(&search, data, false);
    facts = arena_copy(table->arena, &search.facts, sizeof search.facts);
    g_hash_table_insert(table->decl_facts, data, facts);
    return facts;
}
