/* From a name that means nothing here to ours: by a table, by the words that it is made of, or by a search of
 * the standard library. */
#include "frontend/check/hints.h"

#include "base/spelling.h"
#include "frontend/syntax/parser.h"
#include "frontend/syntax/standard.h"

#include <string.h>

typedef enum { ROW_NAME, ROW_ADVICE, ROW_TOPIC, ROW_VERB } ForeignKind;

typedef struct {
    ForeignKind kind;
    NameSpace space;
    const char *theirs, *ours;
} ForeignRow;

static const ForeignRow rows[] = {
#define NAME(space, theirs, ours) {ROW_NAME, SPACE_##space, theirs, ours},
#define ADVICE(theirs, help) {ROW_ADVICE, SPACE_VALUE, theirs, help},
#define TOPIC(theirs, ours) {ROW_TOPIC, SPACE_VALUE, theirs, ours},
#define VERB(theirs, ours) {ROW_VERB, SPACE_VALUE, theirs, ours},
#include "frontend/check/foreign_names.def"
};

static bool lists_word(const char *list, const char *word, size_t length) {
    for (; *list; list += strspn(list, " ")) {
        size_t size = strcspn(list, " ");
        if (size == length && memcmp(list, word, length) == 0) return true;
        list += size;
    }
    return false;
}

/* `toUpper`, `string-length`, `strings.Split` and `Vec::new`, as the prelude would write them. */
static const char *in_snake_case(Arena *arena, const char *name) {
    GString *text = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        bool after_letter = at > name && g_ascii_islower(at[-1]);
        if (after_letter && (g_ascii_isupper(*at) || strchr("-.:", *at))) g_string_append_c(text, '_');
        if (!g_ascii_isalpha(*name) || !strchr("-.:", *at)) g_string_append_c(text, g_ascii_tolower(*at));
    }
    return arena_adopt(arena, g_string_free(text, FALSE), g_free);
}

static const Decl *prelude_function(Checker *checker, const char *name) {
    const Decl *decl = prelude_find(checker->program, SPACE_VALUE, name);
    return decl && !decl->is_private ? decl : NULL;
}

/* A name of the standard module `std/base`, as `module` would write it. */
static Hint standard_hint(Arena *arena, const Module *module, const char *base, const char *name) {
    const char *path = arena_printf(arena, "std/%s", base);
    EACH (i, module->imports) {
        const Import *import = &module->imports.items[i];
        if (strcmp(import->name.name, path) == 0)
            return (Hint){.name = arena_printf(arena, "%s.%s", import->alias.name, name)};
    }
    return (Hint){arena_printf(arena, "%s.%s", base, name), .import = path};
}

Hint translate_name(Checker *checker, const Module *module, NameSpace space, Name name) {
    if (space == SPACE_VALUE) name = in_snake_case(checker->arena, name);
    for (const ForeignRow *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (row->kind > ROW_ADVICE || row->space != space || !lists_word(row->theirs, name, strlen(name)))
            continue;
        if (row->kind == ROW_ADVICE) return (Hint){.help = row->ours};
        const char *plain = name_without_module(row->ours);
        if (plain == row->ours) return (Hint){.name = plain};
        return standard_hint(checker->arena, module,
                             arena_string(checker->arena, row->ours, plain - 1 - row->ours), plain);
    }
    return (Hint){0};
}

/* The prelude's function named by the prefix and the verb, or by a verb that means the same. */
static const Decl *function_for_verb(Checker *checker, const char *prefix, const char *verb) {
    const Decl *found = prelude_function(checker, arena_printf(checker->arena, "%s%s", prefix, verb));
    for (const ForeignRow *row = rows; !found && row < rows + G_N_ELEMENTS(rows); row++)
        if (row->kind == ROW_VERB && lists_word(row->theirs, verb, strlen(verb)))
            found = prelude_function(checker, arena_printf(checker->arena, "%s%s", prefix, row->ours));
    return found;
}

/* Our prefix for the topic that the name starts with, or NULL. `verb` gets the rest. */
static const char *split_topic(const char *name, const char **verb) {
    for (const char *end = strchr(name, '_'); end; end = strchr(end + 1, '_')) {
        for (const ForeignRow *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
            if (row->kind != ROW_TOPIC || !lists_word(row->theirs, name, end - name)) continue;
            *verb = end + 1;
            return row->ours;
        }
    }
    return NULL;
}

static bool is_iter(Type *type) {
    return type_builtin(type) == BUILTIN_ITER;
}

/* For `list_map` and its like, where the verb alone is a function. */
static Hint hint_for_plain_function(Checker *checker, const Decl *function, const char *prefix) {
    Types params = function->type->args;
    if (!*prefix || params.count == 0 || !is_iter(params.items[0]))
        return (Hint){.name = function->ident.name};
    const char *call = arena_printf(checker->arena, "(app %s (app iter xs)%s)", function->ident.name,
                                    params.count > 1 ? " ..." : "");
    if (is_iter(function->type->result)) call = arena_printf(checker->arena, "(app collect %s)", call);
    return (Hint){.help = arena_printf(checker->arena,
                                       "`%s` works on an Iter, which any collection gives: write `%s`",
                                       function->ident.name, call)};
}

static Hint hint_for_operation(Checker *checker, const char *verb) {
    const Decl *operation = prelude_function(checker, arena_printf(checker->arena, "io/%s", verb));
    if (!operation) return (Hint){0};
    return (Hint){.help = arena_printf(checker->arena, "that is an IO operation: write `(do io/%s%s)`", verb,
                                       operation->type->args.count ? " ..." : "")};
}

/* For a verb without a topic, such as `len`: each function that it could be. */
static Hint hint_for_verb(Checker *checker, const char *verb) {
    Hint hint = {0};
    g_autoptr(GString) others = g_string_new(NULL);
    for (const ForeignRow *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        const Decl *function = row->kind == ROW_TOPIC ? function_for_verb(checker, row->ours, verb) : NULL;
        if (function && hint.name) g_string_append_printf(others, " or `%s`", function->ident.name);
        if (function && !hint.name) hint.name = function->ident.name;
    }
    if (others->len > 0)
        hint.help = arena_printf(checker->arena, "did you mean `%s`%s?", hint.name, others->str);
    return hint;
}

static bool is_empty(Hint hint) {
    return !hint.name && !hint.help;
}

static Hint guess_prelude_function(Checker *checker, const Module *module, const char *name) {
    if (prelude_function(checker, name)) return (Hint){.name = name};
    const char *verb = name, *prefix = split_topic(name, &verb);
    const Decl *function = prefix ? function_for_verb(checker, prefix, verb) : NULL;
    if (function) return (Hint){.name = function->ident.name};
    function = prefix ? function_for_verb(checker, "", verb) : NULL;
    if (function) return hint_for_plain_function(checker, function, prefix);
    Hint hint = prefix ? translate_name(checker, module, SPACE_VALUE,
                                        arena_printf(checker->arena, "%s%s", prefix, verb))
                       : (Hint){0};
    if (!is_empty(hint) || (prefix && *prefix)) return hint;
    hint = hint_for_verb(checker, verb);
    return is_empty(hint) ? hint_for_operation(checker, verb) : hint;
}

static bool exports(const Module *module, NameSpace space, const char *name) {
    EACH (i, module->decls) {
        const Decl *decl = module->decls.items[i];
        if (decl->is_private) continue;
        bool is_type = decl->kind == DECL_DATA || decl->kind == DECL_ALIAS;
        bool is_value = decl->kind == DECL_FN || decl->kind == DECL_CONST;
        if ((space == SPACE_TYPE ? is_type : space == SPACE_VALUE && is_value) &&
            strcmp(decl->ident.name, name) == 0)
            return true;
        for (uint32_t j = 0; space == SPACE_CTOR && decl->kind == DECL_DATA && j < decl->ctors.count; j++)
            if (strcmp(decl->ctors.items[j]->ident.name, name) == 0) return true;
    }
    return false;
}

/* Finds `json.parse`, `json_parse`, and a plain name that just one module has. */
static Hint guess_standard_name(Checker *checker, const Module *module, NameSpace space, const char *name) {
    if (!checker->library) checker->library = parse_standard_library(checker->arena);
    const Module *only = NULL;
    uint32_t owners = 0;
    for (const Module *const *home = checker->library; *home; home++) {
        const char *base = (*home)->ident.name;
        const char *rest = g_str_has_prefix(name, base) ? name + strlen(base) : "";
        if ((*rest == '.' || *rest == '_') && exports(*home, space, rest + 1))
            return standard_hint(checker->arena, module, base, rest + 1);
        if (exports(*home, space, name) && owners++ == 0) only = *home;
    }
    return owners == 1 ? standard_hint(checker->arena, module, only->ident.name, name) : (Hint){0};
}

Hint guess_name(Checker *checker, const Module *module, NameSpace space, Name name) {
    Hint hint = {0};
    /* Go's `strings.Split` reads as a constructor. */
    if (space == SPACE_VALUE || (space == SPACE_CTOR && strpbrk(name, ".:")))
        hint = guess_prelude_function(checker, module, in_snake_case(checker->arena, name));
    return is_empty(hint) ? guess_standard_name(checker, module, space, name) : hint;
}

bool give_hint(Diagnostic *error, const Module *module, Hint hint) {
    bool imports = hint.import && module->ident.name;
    if (imports)
        diag_edit(error, span_end(module->ident.span),
                  arena_printf(error->arena, "\n  (import %s)", hint.import));
    suggest_spelling(error, error->span, hint.name);
    if (imports)
        diag_help(error, "the standard library has `%s`, after `(import %s)`", hint.name, hint.import);
    if (hint.help) diag_help(error, "%s", hint.help);
    return !is_empty(hint);
}

const char *counterpart_for(Checker *checker, const Decl *function, BuiltinType subject) {
    static const char *const for_option_and_result[][2] = {{"unwrap", "expect"}, {"is_some", "is_ok"}};
    static const char *const prefixes[BUILTIN_COUNT] = {
        [BUILTIN_STR] = "str_", [BUILTIN_LIST] = "list_",     [BUILTIN_MAP] = "map_",
        [BUILTIN_SET] = "set_", [BUILTIN_OPTION] = "option_", [BUILTIN_RESULT] = "result_"};
    const char *verb = function->ident.name;
    if (!function->module->is_prelude || !prefixes[subject]) return NULL;
    bool is_result = subject == BUILTIN_RESULT;
    for (size_t i = 0; (is_result || subject == BUILTIN_OPTION) && i < G_N_ELEMENTS(for_option_and_result);
         i++)
        if (strcmp(for_option_and_result[i][!is_result], verb) == 0)
            return for_option_and_result[i][is_result];
    split_topic(function->ident.name, &verb);
    const Decl *other = function_for_verb(checker, prefixes[subject], verb);
    bool fits = other && other != function && other->type->args.count == function->type->args.count;
    return fits ? other->ident.name : NULL;
}
