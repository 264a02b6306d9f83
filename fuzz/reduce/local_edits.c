/* Edits that change one node in a program. */
#include "fuzz/reduce/reducer.h"

enum { HOIST_DEPTH = 4, SPLICE_DEPTH = 2, MAX_VARIABLES = 12 };

/* Clauses and types are never terms, and each candidate costs a check. */
static bool may_be_term(const Sexp *node) {
    static const char *const OTHERS[] = {"module", "fn",   "type", "params", "body", "con",  "fn-type",
                                         "ret",    "case", "var",  "field",  "ctor", "data", "effects"};
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        if (sexp_has_head(node, OTHERS[i]) || sexp_is_name(node, OTHERS[i])) return false;
    return !sexp_is_name(node, "app");
}

/* Comparing the outermost constructors rules out nearly all that the checker would. */
static bool may_have_type(const Reducer *r, const Sexp *node, const Type *wanted) {
    const Type *type = draft_type(&r->best, node);
    return type && type->kind == wanted->kind && (type->kind != TYPE_CON || type->decl == wanted->decl);
}

/* Goes down the largest items, and tries the part that is half way, then a quarter of the way, and so on. */
static bool try_hoisting_from_afar(Reducer *r, const Sexp *node, const Type *type) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (const Sexp *list = node; list->kind == SEXP_LIST && list->count > 0;) {
        const Sexp *largest = list->items;
        for (const Sexp *item = list->items; item < list->items + list->count; item++)
            if (item->span.end - item->span.start > largest->span.end - largest->span.start) largest = item;
        list = largest;
        if (may_have_type(r, list, type)) g_ptr_array_add(parts, (void *)list);
    }
    for (guint depth = parts->len / 2; depth >= HOIST_DEPTH; depth /= 2) {
        const Sexp *part = parts->pdata[depth];
        if (reducer_try_replacing(r, node->span, span_text(r->best.arena, part->span))) return true;
    }
    return false;
}

bool shrink_by_hoisting(Reducer *r, const Sexp *node) {
    Type *type = draft_type(&r->best, node);
    if (is_module(r, node) || sexp_has_head(node, "fn") || (r->is_typed && !type)) return false;
    if (type && try_hoisting_from_afar(r, node, type)) return true;
    Nodes inner = nodes_within(r->best.arena, node, HOIST_DEPTH);
    for (uint32_t i = 1; i < inner.count; i++) {
        const Sexp *part = inner.items[i];
        if (r->is_typed ? !may_have_type(r, part, type) : may_be_term(part) != may_be_term(node)) continue;
        const char *text = span_text(r->best.arena, part->span);
        if (reducer_try_replacing(r, node->span, text)) return true;
        /* In a block, a term of any type can stay for its effects. */
        if (!r->is_typed && part->kind == SEXP_LIST && may_be_term(part) &&
            reducer_try_replacing(r, node->span, arena_printf(r->best.arena, "(let _ %s)", text)))
            return true;
    }
    return false;
}

/* Puts the statements of an inner block in place of the node. */
bool shrink_by_splicing(Reducer *r, const Sexp *node) {
    if (!may_be_term(node)) return false;
    Nodes inner = nodes_within(r->best.arena, node, SPLICE_DEPTH);
    EACH (i, inner) {
        const Sexp *list = inner.items[i];
        for (uint32_t first = 1; list->kind == SEXP_LIST && first <= 3 && first + 1 < list->count; first++) {
            const char *text = span_text(r->best.arena, items_span(list, first, list->count));
            if (reducer_try_replacing(r, node->span, text)) return true;
            if (reducer_try_replacing(r, node->span, arena_printf(r->best.arena, "(seq %s)", text)))
                return true;
        }
    }
    return false;
}

bool shrink_to_if(Reducer *r, const Sexp *node) {
    if (!sexp_has_head(node, "cond") || node->count != 3 || !draft_type(&r->best, node)) return false;
    const Sexp *first = &node->items[1], *second = &node->items[2];
    return reducer_try_replacing(
        r, node->span,
        arena_printf(r->best.arena, "(if %s %s)", operands_text(r, first), operands_text(r, second)));
}

static bool try_declared_ctors(Reducer *r, const Sexp *node) {
    EACH (i, r->best.nodes) {
        const Sexp *ctor = r->best.nodes.items[i];
        if (!sexp_has_head(ctor, "ctor") || ctor->count != 2 || ctor->items[1].kind != SEXP_NAME) continue;
        if (reducer_try_replacing(r, node->span, ctor->items[1].text)) return true;
    }
    return false;
}

/* `_` would do for the name of the module or of something unused, and read badly. */
static bool is_declared_name(const Reducer *r, const Sexp *node) {
    EACH (i, r->best.nodes) {
        const Sexp *list = r->best.nodes.items[i];
        if (list->kind == SEXP_LIST && list->count > 1 && node == &list->items[1])
            return sexp_has_head(list, "module") || sexp_has_head(list, "fn") ||
                   sexp_has_head(list, "const") || sexp_has_head(list, "ctor") ||
                   sexp_has_head(list, "field");
    }
    return false;
}

static const struct {
    const char *text;
    BuiltinType type; /* BUILTIN_COUNT if it does not fit every type of that name */
} CONSTANTS[] = {
    {"_", BUILTIN_COUNT},
    {"unit", BUILTIN_UNIT},
    {"0", BUILTIN_INT},
    {"1", BUILTIN_INT},
    {"\"\"", BUILTIN_STR},
    {"\"a\"", BUILTIN_STR},
    {"true", BUILTIN_BOOL},
    {"false", BUILTIN_BOOL},
    {"0.0", BUILTIN_FLOAT},
    {"'a'", BUILTIN_CHAR},
    {"None", BUILTIN_OPTION},
    {"LT", BUILTIN_COUNT},
    {"(list)", BUILTIN_LIST},
    {"(str 0)", BUILTIN_STR},
    {"(list 0)", BUILTIN_COUNT},
    {"(app map_new)", BUILTIN_MAP},
    {"(app set_new)", BUILTIN_SET},
    {"(app range 0 0)", BUILTIN_COUNT},
    {"(app iter (list))", BUILTIN_ITER},
};

const char *constant_of_type(Type *type) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTANTS); i++)
        if (CONSTANTS[i].type == type_builtin(type)) return CONSTANTS[i].text;
    return NULL;
}

bool shrink_to_constant(Reducer *r, const Sexp *node) {
    Type *type = draft_type(&r->best, node);
    if (r->is_typed ? !type : !may_be_term(node) || is_declared_name(r, node)) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTANTS); i++)
        if ((!r->is_typed || CONSTANTS[i].type == type_builtin(type)) &&
            reducer_try_replacing(r, node->span, CONSTANTS[i].text))
            return true;
    if (r->is_typed || node->kind != SEXP_LIST) return false;
    return reducer_try_replacing(r, node->span, "(app panic \"\")") || try_declared_ctors(r, node);
}

/* Tries names from earlier in the same declaration. `trace` is the least that keeps a value alive. */
bool shrink_to_variable(Reducer *r, const Sexp *node) {
    if (node->kind != SEXP_LIST || !may_be_term(node)) return false;
    Nodes names = nodes_within(r->best.arena, draft_declaration_at(&r->best, node->span.start), UINT32_MAX);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (i, names) {
        const Sexp *list = names.items[i];
        if (list->kind != SEXP_LIST || list->span.start > node->span.start) continue;
        bool is_params = sexp_has_head(list, "params");
        if (!is_params && !sexp_has_head(list, "let") && !sexp_has_head(list, "var") &&
            !sexp_has_head(list, "for"))
            continue;
        for (uint32_t k = 1; k < (is_params ? list->count : 2) && g_hash_table_size(seen) < MAX_VARIABLES;
             k++) {
            const Sexp *name = &list->items[k];
            if (name->kind != SEXP_NAME || !g_hash_table_add(seen, (char *)name->text)) continue;
            if (reducer_try_replacing(r, node->span, name->text) ||
                reducer_try_replacing(r, node->span,
                                      arena_printf(r->best.arena, "(app trace %s)", name->text)))
                return true;
        }
    }
    return false;
}

/* Code that never runs may serve only to keep its function from being inlined. A recursion does that too. */
bool shrink_to_self_call(Reducer *r, const Sexp *node) {
    if (node->kind != SEXP_LIST || !may_be_term(node)) return false;
    const Sexp *function = draft_declaration_at(&r->best, node->span.start),
               *params = clause_of(function, "params");
    if (!sexp_has_head(function, "fn") || !params) return false;
    return reducer_try_replacing(r, node->span,
                                 arena_printf(r->best.arena, "(for _ \"\" (let _ (app %s %s)))",
                                              function->items[1].text, operands_text(r, params)));
}
