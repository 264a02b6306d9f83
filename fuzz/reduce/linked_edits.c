/* Edits that change a definition together with its uses. They find uses by spelling and ignore scopes: a
 * wrong guess is only one more candidate that the checker or the test turns down. */
#include "fuzz/reduce/reducer.h"

#include <string.h>

static void delete_item(Reducer *r, const Sexp *list, uint32_t index) {
    if (list && index < list->count) reducer_edit(r, list->items[index].span, "");
}

static bool declares_function(const Sexp *module, const char *name) {
    for (uint32_t i = 2; i < module->count; i++)
        if (sexp_has_head(&module->items[i], "fn") && sexp_is_name(&module->items[i].items[1], name))
            return true;
    return false;
}

/* Without the functions, such as `main`, whose names the importer has too. */
static void append_declarations(Arena *arena, GString *out, const Source *source, const Sexp *importer) {
    const Sexp *module = sexp_read(arena, source, diagnostics_new(arena))->top.items;
    for (uint32_t i = 2; i < module->count; i++) {
        const Sexp *declaration = &module->items[i];
        if (!sexp_has_head(declaration, "fn") || !declares_function(importer, declaration->items[1].text))
            g_string_append(out, span_text(arena, declaration->span));
    }
}

static void edit_in_module(Reducer *r, const Sexp *node, const Import *import) {
    Arena *arena = r->best.arena;
    g_autoptr(GString) declarations = g_string_new(NULL);
    append_declarations(arena, declarations, import->module->source, r->best.nodes.items[0]);
    reducer_edit(r, node->span, arena_string(arena, declarations->str, declarations->len));
    const char *prefix = arena_printf(arena, "%s.", import->alias.name);
    EACH (i, r->best.nodes) {
        const Sexp *name = r->best.nodes.items[i];
        if (name->kind == SEXP_NAME && g_str_has_prefix(name->text, prefix))
            reducer_edit(r, name->span, name->text + strlen(prefix));
    }
}

/* Moves an imported module's declarations into the file, so that they shrink too. */
bool shrink_import(Reducer *r, const Sexp *node) {
    if (!sexp_has_head(node, "import")) return false;
    const Module *entry = r->best.program->entry;
    EACH (i, entry->imports) {
        const Import *import = &entry->imports.items[i];
        if (node->count < 2 || import->name.span.start != node->items[1].span.start) continue;
        edit_in_module(r, node, import);
        return reducer_try(r);
    }
    return false;
}

static const Sexp *function_type_of(const Sexp *function) {
    const Sexp *type = clause_of(function, "type");
    const Sexp *scheme = clause_of(type, "forall");
    return clause_of(scheme ? scheme : type, "fn-type");
}

bool shrink_parameter(Reducer *r, const Sexp *node) {
    const Sexp *params = sexp_has_head(node, "fn") ? clause_of(node, "params") : NULL;
    for (uint32_t index = 1; params && index < params->count; index++) {
        delete_item(r, params, index);
        delete_item(r, clause_of(function_type_of(node), "params"), index);
        EACH (i, r->best.nodes)
            if (is_call_of(r->best.nodes.items[i], node->items[1].text))
                delete_item(r, r->best.nodes.items[i], index + 1);
        if (reducer_try(r)) return true;
    }
    return false;
}

static void delete_recur_argument(Reducer *r, const Sexp *node, uint32_t index) {
    if (node->kind != SEXP_LIST || sexp_has_head(node, "loop")) return;
    if (sexp_has_head(node, "recur")) {
        delete_item(r, node, index);
        return;
    }
    for (uint32_t i = 0; i < node->count; i++) delete_recur_argument(r, &node->items[i], index);
}

bool shrink_binder(Reducer *r, const Sexp *node) {
    for (uint32_t index = 1; sexp_has_head(node, "loop") && index + 1 < node->count; index++) {
        delete_item(r, node, index);
        delete_recur_argument(r, &node->items[node->count - 1], index);
        if (reducer_try(r)) return true;
    }
    return false;
}

static void append_let(Arena *arena, GString *out, const Sexp *pattern, const Sexp *value) {
    g_string_append_printf(out, "(let %s %s)", span_text(arena, pattern->span),
                           span_text(arena, value->span));
}

/* `(seq LETS… BLOCK)`, where the block is the list's items from `first` on. */
static const char *with_lets(Arena *arena, const GString *lets, const Sexp *list, uint32_t first) {
    return arena_printf(arena, "(seq %s %s)", lets->str,
                        span_text(arena, items_span(list, first, list->count)));
}

static bool try_single_case(Reducer *r, const Sexp *match, const Sexp *arm) {
    if (!sexp_has_head(arm, "case") || arm->count < 3) return false;
    g_autoptr(GString) lets = g_string_new(NULL);
    append_let(r->best.arena, lets, &arm->items[1], &match->items[1]);
    return reducer_try_replacing(r, match->span, with_lets(r->best.arena, lets, arm, 2));
}

/* `(for PAT (list TERM…) BLOCK)`, for one of the terms. */
static bool try_single_iteration(Reducer *r, const Sexp *loop) {
    const Sexp *source = &loop->items[2];
    for (uint32_t i = 1; sexp_has_head(source, "list") && i < source->count; i++) {
        g_autoptr(GString) lets = g_string_new(NULL);
        append_let(r->best.arena, lets, &loop->items[1], &source->items[i]);
        if (reducer_try_replacing(r, loop->span, with_lets(r->best.arena, lets, loop, 3))) return true;
    }
    return false;
}

/* `(let (Ctor PAT…) (app Ctor TERM…))`. */
static bool try_field_by_field(Reducer *r, const Sexp *let) {
    const Sexp *pattern = &let->items[1], *value = &let->items[2];
    const char *ctor = sexp_head(pattern);
    if (!ctor || !is_call_of(value, ctor) || value->count != pattern->count + 1) return false;
    g_autoptr(GString) lets = g_string_new(NULL);
    for (uint32_t i = 1; i < pattern->count; i++)
        append_let(r->best.arena, lets, &pattern->items[i], &value->items[i + 1]);
    return reducer_try_replacing(r, let->span, lets->str);
}

/* Turns any other form that binds names into plain `let`s. */
bool shrink_scope(Reducer *r, const Sexp *node) {
    if (sexp_has_head(node, "for") && node->count > 3) return try_single_iteration(r, node);
    if (sexp_has_head(node, "let") && node->count == 3) return try_field_by_field(r, node);
    for (uint32_t i = 2; sexp_has_head(node, "match") && i < node->count; i++)
        if (try_single_case(r, node, &node->items[i])) return true;

    bool is_mut = sexp_has_head(node, "mut");
    if (!is_mut && !sexp_has_head(node, "loop")) return false;
    g_autoptr(GString) lets = g_string_new(NULL);
    uint32_t next = 1;
    for (; next + 1 < node->count && (!is_mut || sexp_has_head(&node->items[next], "var")); next++) {
        const Sexp *binding = &node->items[next];
        if (binding->kind != SEXP_LIST || binding->count < 3) return false;
        append_let(r->best.arena, lets, &binding->items[is_mut], &binding->items[binding->count - 1]);
    }
    return next < node->count &&
           reducer_try_replacing(r, node->span, with_lets(r->best.arena, lets, node, next));
}

/* Writes a `let`'s, a constant's or an alias's value where its name is used. */
bool shrink_by_substituting(Reducer *r, const Sexp *node) {
    bool is_let = sexp_has_head(node, "let"), is_alias = sexp_has_head(node, "alias");
    if (!is_let && !is_alias && !sexp_has_head(node, "const")) return false;
    if (node->count < 3 || node->items[1].kind != SEXP_NAME) return false;
    const Sexp *value = &node->items[is_let ? 2 : node->count - 1];
    if (sexp_has_head(value, "body")) value = &value->items[value->count - 1];
    const char *name = node->items[1].text, *text = span_text(r->best.arena, value->span);

    if (is_let && node->count > 3)
        reducer_edit(r, items_span(node, 0, 3), "seq");
    else
        reducer_edit(r, node->span, "");
    EACH (i, r->best.nodes) {
        const Sexp *use = r->best.nodes.items[i];
        if (is_let && use->span.start < node->span.start) continue;
        bool is_use = is_alias ? sexp_has_head(use, "con") && sexp_is_name(&use->items[use->count - 1], name)
                               : sexp_is_name(use, name);
        if (is_use) reducer_edit(r, use->span, text);
    }
    return reducer_try(r);
}

static void edit_in_body(Reducer *r, const Sexp *call, const Sexp *function) {
    const Sexp *params = clause_of(function, "params"), *body = clause_of(function, "body");
    if (!params || !body || body->count < 2 || params->count + 1 != call->count) return;
    g_autoptr(GString) lets = g_string_new(NULL);
    for (uint32_t i = 1; i < params->count; i++) {
        const Sexp *param = &params->items[i];
        bool is_annotated = param->kind == SEXP_LIST && param->count == 2;
        append_let(r->best.arena, lets, is_annotated ? param->items : param, &call->items[i + 1]);
    }
    reducer_edit(r, call->span, with_lets(r->best.arena, lets, body, 1));
}

/* Removes the method from its class and every instance, and those too if it is their only one. */
static void delete_method(Reducer *r, const char *name) {
    const Sexp *module = r->best.nodes.items[0];
    for (const Sexp *owner = module->items + 2; owner < module->items + module->count; owner++) {
        if (!sexp_has_head(owner, "class") && !sexp_has_head(owner, "instance")) continue;
        const Sexp *first = clause_of(owner, "method"), *last = &owner->items[owner->count - 1];
        for (const Sexp *method = first; method && method <= last; method++)
            if (sexp_has_head(method, "method") && sexp_is_name(&method->items[1], name))
                reducer_edit(r, first == last ? owner->span : method->span, "");
    }
}

/* Writes a function's or a method's body in place of its calls, or a `lam`'s where it is called at once. */
bool shrink_by_inlining(Reducer *r, const Sexp *node) {
    if (sexp_has_head(node, "tail-app")) return reducer_try_replacing(r, node->items[0].span, "app");
    if (sexp_has_head(node, "app") && node->count > 1 && sexp_has_head(&node->items[1], "lam")) {
        edit_in_body(r, node, &node->items[1]);
        return reducer_try(r);
    }
    bool is_method = sexp_has_head(node, "method");
    if (!(is_method || sexp_has_head(node, "fn")) || !clause_of(node, "body")) return false;
    if (is_method)
        delete_method(r, node->items[1].text);
    else
        reducer_edit(r, node->span, "");
    EACH (i, r->best.nodes)
        if (is_call_of(r->best.nodes.items[i], node->items[1].text))
            edit_in_body(r, r->best.nodes.items[i], node);
    return reducer_try(r);
}
