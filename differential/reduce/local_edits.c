/* Edits that change one place in a program. */
#include "differential/reduce/reducer.h"

enum { HOIST_DEPTH = 4, SPLICE_DEPTH = 2, MAX_VARIABLES = 12 };

static bool is_module(const Reducer *r, const Sexp *node) {
    return node == r->best.nodes.items[0];
}

bool shrink_comments(Reducer *r, const Sexp *node) {
    if (!is_module(r, node) || r->best.file->comments.count == 0) return false;
    EACH (i, r->best.file->comments) reducer_edit(r, r->best.file->comments.items[i], "");
    if (reducer_try(r)) return true;
    EACH (i, r->best.file->comments)
        if (reducer_try_replacing(r, r->best.file->comments.items[i], "")) return true;
    return false;
}

/* Runs of items, long ones first; from the end, because later items use earlier ones. */
bool shrink_by_deleting(Reducer *r, const Sexp *node) {
    if (node->kind != SEXP_LIST || node->count < 2) return false;
    for (uint32_t length = node->count / 2; length > 0; length /= 2)
        for (uint32_t end = node->count; end > length; end -= length)
            if (reducer_try_replacing(r, items_span(node, end - length, end), "")) return true;
    return false;
}

/* Clauses and types are never terms, and each candidate costs a check. */
static bool may_be_term(const Sexp *node) {
    static const char *const OTHERS[] = {"module", "fn",   "type", "params", "body", "con",  "fn-type",
                                         "ret",    "case", "var",  "field",  "ctor", "data", "effects"};
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        if (sexp_has_head(node, OTHERS[i]) || sexp_is_name(node, OTHERS[i])) return false;
    return !sexp_is_name(node, "app");
}

bool shrink_by_hoisting(Reducer *r, const Sexp *node) {
    if (is_module(r, node) || sexp_has_head(node, "fn")) return false;
    Nodes inner = nodes_within(r->best.arena, node, HOIST_DEPTH);
    for (uint32_t i = 1; i < inner.count; i++) {
        const Sexp *part = inner.items[i];
        if (may_be_term(part) != may_be_term(node)) continue;
        const char *text = span_text(r->best.arena, part->span);
        if (reducer_try_replacing(r, node->span, text)) return true;
        /* In a block, a term of any type can stay for its effects. */
        if (part->kind == SEXP_LIST && may_be_term(part) &&
            reducer_try_replacing(r, node->span, arena_printf(r->best.arena, "(let _ %s)", text)))
            return true;
    }
    return false;
}

/* Puts the statements of an inner block in the node's place. */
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

static bool try_declared_ctors(Reducer *r, const Sexp *node) {
    EACH (i, r->best.nodes) {
        const Sexp *ctor = r->best.nodes.items[i];
        if (!sexp_has_head(ctor, "ctor") || ctor->count != 2) continue;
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
                   sexp_has_head(list, "const") || sexp_has_head(list, "field");
    }
    return false;
}

bool shrink_to_constant(Reducer *r, const Sexp *node) {
    static const char *const CONSTANTS[] = {
        "_",
        "unit",
        "0",
        "1",
        "\"\"",
        "\"a\"",
        "true",
        "false",
        "0.0",
        "'a'",
        "None",
        "LT",
        "(list)",
        "(str 0)",
        "(list 0)",
        "(app map_new)",
        "(app set_new)",
        "(app range 0 0)",
        "(app panic \"\")",
        "(app iter (list))",
    };
    if (!may_be_term(node) || is_declared_name(r, node)) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTANTS); i++)
        if (reducer_try_replacing(r, node->span, CONSTANTS[i])) return true;
    return node->kind == SEXP_LIST && try_declared_ctors(r, node);
}

static const Sexp *declaration_around(const Reducer *r, const Sexp *node) {
    const Sexp *declaration = r->best.nodes.items[0]->items;
    while (declaration->span.end < node->span.end) declaration++;
    return declaration;
}

/* Tries names from earlier in the same declaration. `trace` is the least that keeps a value alive. */
bool shrink_to_variable(Reducer *r, const Sexp *node) {
    if (node->kind != SEXP_LIST || !may_be_term(node)) return false;
    Nodes names = nodes_within(r->best.arena, declaration_around(r, node), UINT32_MAX);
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
    const Sexp *function = declaration_around(r, node), *params = clause_of(function, "params");
    if (!sexp_has_head(function, "fn") || !params) return false;
    const char *arguments =
        params->count > 1 ? span_text(r->best.arena, items_span(params, 1, params->count)) : "";
    return reducer_try_replacing(
        r, node->span,
        arena_printf(r->best.arena, "(for _ \"\" (let _ (app %s %s)))", function->items[1].text, arguments));
}
