/* Parsing declarations. One whose clauses do not parse is kept, so that its uses are not reported as unknown.
 */
#include "base/spelling.h"
#include "frontend/syntax/parsing.h"

#include <string.h>

Decl *new_decl(Parser *parser, DeclKind kind, Ident ident, Span span) {
    parser->decl = NEW(parser->arena, Decl);
    *parser->decl =
        (Decl){kind, STAGE_PARSED, ident, span, parser->module, .is_damaged = parser->errors->muted};
    return parser->decl;
}

/* Returns false, having reported it, if the declaration has no name. */
static bool begin_decl(Parser *parser, const Sexp *form, DeclKind kind, NameCase name_case,
                       const char *what) {
    Ident ident = parse_name(parser, &form->items[1], name_case, what);
    parser->module->is_damaged |= !ident.name;
    return ident.name && new_decl(parser, kind, ident, form->span);
}

/* A doc or a title goes into reports and editors, so a `\xNN` in it must not break UTF-8. */
static const char *parse_prose(Parser *parser, const Sexp *item) {
    if (g_utf8_validate(item->text, -1, NULL)) return item->text;
    diag_error(parser->errors, ERROR_BAD_LITERAL, item->span,
               "a `doc` or a test's title must be valid UTF-8");
    return "?";
}

/* META = (doc "text") | (private) */
static void parse_meta(Parser *parser, const Sexp *form) {
    g_autoptr(GString) doc = g_string_new(NULL);
    for (const Sexp *item = form->items + 2; item < form->items + form->count; item++) {
        if (sexp_has_head(item, "private"))
            parser->decl->is_private = has_operands(parser, item, 0, 0, "(private)");
        if (!sexp_has_head(item, "doc") || !has_operands(parser, item, 1, 1, "(doc \"text\")")) continue;
        if (item->items[1].kind == SEXP_STR)
            g_string_append_printf(doc, "%s%s", doc->len ? "\n" : "", parse_prose(parser, &item->items[1]));
        else
            report_expected(parser, &item->items[1], "the text of the `doc` as a Str");
    }
    if (doc->len) parser->decl->doc = arena_string(parser->arena, doc->str, doc->len);
}

void parse_clauses(Parser *parser, const Sexp *form, const ClauseForm *rules) {
    parser->decl->is_damaged |= !check_clauses(parser, form, rules);
    parse_meta(parser, form);
}

/* The TYPE of a `(type TYPE)` clause, or NULL. */
static const Sexp *find_signature(Parser *parser, const Sexp *form, const ClauseForm *rules) {
    const Sexp *clause = find_clause(form, rules, "type");
    return clause && has_operands(parser, clause, 1, 1, "(type TYPE)") ? &clause->items[1] : NULL;
}

static void require_fn_type(Parser *parser, const Sexp *signature) {
    TypeExpr *written = parser->decl->written;
    if (!written || written->kind == TYPE_EXPR_FN || written->kind == TYPE_EXPR_INVALID) return;
    diag_help(report_expected(parser, signature, "a function's type"),
              "write `(fn-type (params TYPE...) (ret TYPE))`");
    written->kind = TYPE_EXPR_INVALID;
}

/* (params name*) (body BLOCK) */
static void parse_params_and_body(Parser *parser, const Sexp *form, const ClauseForm *rules) {
    Decl *decl = parser->decl;
    const Sexp *params = find_clause(form, rules, "params"), *body = find_clause(form, rules, "body");
    if (params) decl->params_clause = params->span;
    for (uint32_t i = 1; params && i < params->count; i++) {
        const Sexp *item = &params->items[i];
        if (sexp_head(item)) {
            diag_help(report_expected(parser, item, "a parameter's name"),
                      "the parameters of a `%s` are plain names: their types are in its signature",
                      sexp_head(form));
            decl->is_damaged = true;
            break;
        }
        PUSH(parser->arena, decl->params, parse_local(parser, item));
    }
    if (body) decl->body = parse_block(parser, body, 1);
}

/* (fn name META* (type SCHEME) (params name*) (body BLOCK)) */
void parse_fn(Parser *parser, const Sexp *form) {
    static const ClauseForm ordinary = {"(fn name (doc \"...\") (type TYPE) (params name...) (body BLOCK))",
                                        2,
                                        {META_CLAUSES,
                                         {"type", 1, .required = true},
                                         {"params", 2, .required = true},
                                         {"body", 3, .required = true}}};
    static const ClauseForm builtin = {"(fn name (doc \"...\") (type TYPE) (builtin))",
                                       2,
                                       {META_CLAUSES, {"type", 1, .required = true}, {"builtin", .rank = 2}}};
    parser->decl->is_builtin = parser->module->is_prelude && find_clause(form, &builtin, "builtin");
    const ClauseForm *rules = parser->decl->is_builtin ? &builtin : &ordinary;
    parse_clauses(parser, form, rules);
    const Sexp *signature = find_signature(parser, form, rules);
    if (signature) parse_scheme(parser, signature);
    require_fn_type(parser, signature);
    parse_params_and_body(parser, form, rules);
}

/* (const name META* (type TYPE) (body BLOCK)) */
static void parse_const(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {
        "(const name (doc \"...\") (type TYPE) (body BLOCK))",
        2,
        {META_CLAUSES, {"type", 1, .required = true}, {"body", 2, .required = true}}};
    parse_clauses(parser, form, &rules);
    const Sexp *signature = find_signature(parser, form, &rules);
    if (signature) parser->decl->written = parse_type(parser, signature);
    parse_params_and_body(parser, form, &rules);
}

/* TYPE | (field name TYPE) */
static Field parse_field(Parser *parser, const Sexp *item, bool named) {
    if (sexp_head(item) && item->count == 2 && g_ascii_islower(*sexp_head(item)) &&
        sexp_has_head(&item->items[1], "con") && !looks_like_type(parser, item)) {
        Diagnostic *error = report_expected(parser, item, "a field");
        diag_help(error, "a named field is `(field name TYPE)`");
        diag_edit(error, span_start(item->items[0].span), "field ");
        diag_certain(error);
        return (Field){0};
    }
    if (sexp_has_head(item, "field") != named) {
        diag_help(report_expected(parser, item, named ? "`(field name TYPE)`" : "a type"),
                  "either all of a constructor's fields have names, or none has");
        return (Field){0};
    }
    if (!named) return (Field){.written = parse_type(parser, item)};
    if (!has_operands(parser, item, 2, 2, "(field name TYPE)")) return (Field){0};
    Ident name = parse_name(parser, &item->items[1], NAME_LOWER, "a field's name");
    return (Field){name, .written = parse_type(parser, &item->items[2])};
}

/* CTOR = (ctor Name TYPE*) | (ctor Name (field name TYPE)+) */
static bool parse_ctor(Parser *parser, const Sexp *form) {
    if (!has_operands(parser, form, 1, ANY_NUMBER, "(ctor Name TYPE...)")) return false;
    Ctor *ctor = NEW(parser->arena, Ctor);
    ctor->ident = parse_name(parser, &form->items[1], NAME_CAPITALISED, "a constructor's name");
    if (!ctor->ident.name) return false;
    ctor->data = parser->decl;
    ctor->index = parser->decl->ctors.count;
    PUSH(parser->arena, parser->decl->ctors, ctor);
    bool whole = true;
    for (uint32_t i = 2; i < form->count; i++) {
        Field field = parse_field(parser, &form->items[i], sexp_has_head(&form->items[2], "field"));
        whole &= field.written != NULL;
        PUSH(parser->arena, ctor->fields, field);
    }
    return whole;
}

/* (data Name META* (vars a*)? CTOR+) */
static void parse_data(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {
        "(data Name (doc \"...\") (vars a...) (ctor Name TYPE...)...)",
        2,
        {META_CLAUSES, {"vars", .rank = 1}, {"ctor", 2, .required = true, .repeats = true}}};
    parse_clauses(parser, form, &rules);
    const Sexp *vars = find_clause(form, &rules, "vars");
    if (vars) parse_vars(parser, vars);
    for (uint32_t i = 2; i < form->count; i++)
        if (sexp_has_head(&form->items[i], "ctor") && !parse_ctor(parser, &form->items[i]))
            parser->decl->is_damaged = true;
    parser->module->may_lack_ctor |= parser->decl->is_damaged;
}

/* (alias Name META* (vars a*)? TYPE) */
static void parse_alias(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {"(alias Name (doc \"...\") (vars a...) TYPE)",
                                     2,
                                     {META_CLAUSES, {"vars", .rank = 1}, {"", 2, .required = true}}};
    parse_clauses(parser, form, &rules);
    const Sexp *vars = find_clause(form, &rules, "vars");
    if (vars) parse_vars(parser, vars);
    if (!parser->decl->is_damaged) parser->decl->written = parse_type(parser, find_clause(form, &rules, ""));
}

/* (method name FNTYPE). The prelude's may have a `doc`. */
static void parse_class_method(Parser *parser, const Sexp *form) {
    bool documented = parser->module->is_prelude && form->count == 4;
    if (documented) parse_meta(parser, form);
    if (!documented && !has_operands(parser, form, 2, 2, "(method name (fn-type ...))")) return;
    const Sexp *signature = &form->items[form->count - 1];
    parser->decl->written = parse_type(parser, signature);
    require_fn_type(parser, signature);
}

/* (method name (params name*) (body BLOCK)) */
static void parse_instance_method(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {"(method name (params name...) (body BLOCK))",
                                     2,
                                     {{"params", 0, .required = true}, {"body", 1, .required = true}}};
    parser->decl->is_damaged |= !check_clauses(parser, form, &rules);
    parse_params_and_body(parser, form, &rules);
}

static void parse_methods(Parser *parser, const Sexp *form) {
    Decl *owner = parser->decl;
    bool declares = owner->kind == DECL_CLASS;
    for (const Sexp *item = form->items + 2; item < form->items + form->count; item++) {
        if (!sexp_has_head(item, "method")) continue;
        if (!has_operands(parser, item, 1, ANY_NUMBER, "(method name ...)") ||
            !begin_decl(parser, item, declares ? DECL_METHOD : DECL_FN, NAME_LOWER, "a method's name")) {
            owner->is_damaged = true;
            continue;
        }
        Decl *method = parser->decl;
        method->owner = owner;
        method->vars = owner->vars;
        method->is_private = owner->is_private;
        method->is_damaged = owner->is_damaged;
        method->doc = owner->doc;
        method->method_index = owner->methods.count;
        PUSH(parser->arena, owner->methods, method);
        (declares ? parse_class_method : parse_instance_method)(parser, item);
    }
    parser->decl = owner;
}

/* (class Name META* (param a) (method name FNTYPE)+) */
static void parse_class(Parser *parser, const Sexp *form) {
    const ClauseForm rules = {"(class Name (doc \"...\") (param a) (method name (fn-type ...))...)",
                              2,
                              {META_CLAUSES,
                               {"param", 1, .required = true},
                               {"method", 2, .required = !parser->module->is_prelude, .repeats = true}}};
    parse_clauses(parser, form, &rules);
    const Sexp *param = find_clause(form, &rules, "param");
    if (param && has_operands(parser, param, 1, 1, "(param a)")) parse_vars(parser, param);
    if (parser->decl->vars.count == 0) {
        parser->decl->is_damaged = true;
        PUSH(parser->arena, parser->decl->vars, ((Ident){arena_intern(parser->arena, "a"), form->span}));
    }
    parse_methods(parser, form);
    parser->module->is_damaged |= parser->decl->is_damaged;
}

/* (instance Class HEAD (method name (params name*) (body BLOCK))+) */
static void parse_instance(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {
        "(instance Class (con Name) (method name (params name...) (body BLOCK))...)",
        2,
        {{"", 0, .required = true}, {"method", 1, .required = true, .repeats = true}}};
    parser->decl->is_damaged |= !check_clauses(parser, form, &rules);
    const Sexp *head = find_clause(form, &rules, "");
    if (head) parse_scheme(parser, head);
    parse_methods(parser, form);
}

/* (test "title" BLOCK) */
static void parse_test(Parser *parser, const Sexp *form) {
    if (form->items[1].kind != SEXP_STR) {
        diag_help(report_expected(parser, &form->items[1], "the test's title as a Str"),
                  "write `(test \"title\" BLOCK)`");
        return;
    }
    Ident title = {arena_intern(parser->arena, parse_prose(parser, &form->items[1])), form->items[1].span};
    PUSH(parser->arena, parser->module->decls, new_decl(parser, DECL_TEST, title, form->span));
    parser->decl->body = parse_block(parser, form, 2);
}

/* A path names a file below a folder that is searched. Its name is NULL if it does not. */
static Ident parse_module_path(Parser *parser, const Sexp *item) {
    Ident path = parse_name(parser, item, NAME_EITHER, "a module's name");
    g_auto(GStrv) parts = g_strsplit(path.name ? path.name : "", "/", -1);
    for (char **part = parts; *part; part++) {
        if (**part && strcmp(*part, ".") != 0 && strcmp(*part, "..") != 0) continue;
        diag_help(diag_error(parser->errors, ERROR_IMPORT, path.span,
                             "no part of an import's path may be empty, `.` or `..`"),
                  "write the path from this file's folder, the entry file's, or one given with `-I`");
        return (Ident){NULL, path.span};
    }
    return path;
}

/* (import path (as name)?) */
static void parse_import(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {"(import name (as name))", 2, {{"as", .rank = 0}}};
    Import import = {.name = parse_module_path(parser, &form->items[1])};
    const char *slash = import.name.name ? strrchr(import.name.name, '/') : NULL;
    import.last_part = slash ? arena_intern(parser->arena, slash + 1) : import.name.name;
    import.alias = (Ident){import.last_part, import.name.span};
    bool whole = check_clauses(parser, form, &rules);
    const Sexp *as = find_clause(form, &rules, "as");
    if (as && has_operands(parser, as, 1, 1, "(as name)"))
        import.alias = parse_name(parser, &as->items[1], NAME_EITHER, "a name for the module");
    if (import.name.name && import.alias.name) PUSH(parser->arena, parser->module->imports, import);
    parser->module->is_damaged |= !whole || !import.name.name || !import.alias.name;
}

typedef struct {
    const char *word;
    void (*parse)(Parser *parser, const Sexp *form);
    DeclKind kind;
    NameCase name_case;
    const char *what; /* its second item; NULL if `parse` reads that itself */
} DeclForm;

static const DeclForm forms[] = {
    {"fn", parse_fn, DECL_FN, NAME_LOWER, "a function's name"},
    {"const", parse_const, DECL_CONST, NAME_LOWER, "a constant's name"},
    {"data", parse_data, DECL_DATA, NAME_CAPITALISED, "a type's name"},
    {"alias", parse_alias, DECL_ALIAS, NAME_CAPITALISED, "a type's name"},
    {"class", parse_class, DECL_CLASS, NAME_CAPITALISED, "a class's name"},
    {"instance", parse_instance, DECL_INSTANCE, NAME_EITHER, "a class's name"},
    {"extern", parse_extern, DECL_FN, NAME_LOWER, "a function's name"},
    {"handle", parse_handle, DECL_DATA, NAME_CAPITALISED, "a type's name"},
    {"test", .parse = parse_test},
    {"import", .parse = parse_import},
};

static const DeclForm *find_form(const char *word) {
    for (const DeclForm *form = forms; word && form < forms + G_N_ELEMENTS(forms); form++)
        if (strcmp(form->word, word) == 0) return form;
    return NULL;
}

bool is_declaration_word(const char *word) {
    return find_form(word) != NULL;
}

static void report_unknown_declaration(Parser *parser, const Sexp *item) {
    Diagnostic *error = report_expected(parser, item, "a declaration");
    diag_help(error, "a module holds `import`, `fn`, `const`, `data`, `alias`, `class`, `instance`, "
                     "`extern`, `handle` and `test`");
    if (!sexp_head(item)) return;
    Spelling spelling = {.word = sexp_head(item)};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) spelling_offer(&spelling, forms[i].word);
    suggest_spelling(error, item->items[0].span, spelling.best);
    parser->module->is_damaged = true;
}

void parse_declaration(Parser *parser, const Sexp *form) {
    const DeclForm *rule = find_form(sexp_head(form));
    if (!rule) {
        report_unknown_declaration(parser, form);
    } else if (form->count == 1) {
        diag_error(parser->errors, ERROR_SYNTAX, form->span, "this `%s` is empty", rule->word);
    } else if (!rule->what) {
        rule->parse(parser, form);
    } else if (begin_decl(parser, form, rule->kind, rule->name_case, rule->what)) {
        PUSH(parser->arena, parser->module->decls, parser->decl);
        rule->parse(parser, form);
    }
}
