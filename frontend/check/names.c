/* The four name spaces of a module: filling them, looking names up, and suggesting one for an unknown name.
 */
#include "base/spelling.h"
#include "frontend/check/hints.h"
#include "frontend/syntax/parser.h"

#include <string.h>

enum { MOST_SPELLING_OFFERS = 2000000 }; /* keeps a huge program that is full of unknown names quick */

static const char *const space_titles[SPACE_COUNT] = {"name", "constructor", "type", "class"};

void add_mention(Checker *checker, Mention mention) {
    if (checker->record_mentions && !(mention.within && mention.within->module->is_prelude))
        PUSH(checker->arena, checker->program->mentions, mention);
}

void report_duplicate(Checker *checker, Ident second, Ident first, const char *what) {
    diag_note(diag_error(checker->errors, ERROR_DUPLICATE_NAME, second.span, "the %s `%s` is defined twice",
                         what, second.name),
              first.span, "the first definition is here");
}

static Ident ident_of(const void *entry, NameSpace space) {
    return space == SPACE_CTOR ? ((const Ctor *)entry)->ident : ((const Decl *)entry)->ident;
}

static bool is_private(const void *entry, NameSpace space) {
    return space == SPACE_CTOR ? ((const Ctor *)entry)->data->is_private : ((const Decl *)entry)->is_private;
}

static void declare(Checker *checker, Module *module, NameSpace space, void *entry) {
    Ident ident = ident_of(entry, space);
    const void *earlier = g_hash_table_lookup(module->names[space], ident.name);
    if (earlier)
        report_duplicate(checker, ident, ident_of(earlier, space), space_titles[space]);
    else
        g_hash_table_insert(module->names[space], (void *)ident.name, entry);
}

static void declare_decl(Checker *checker, Module *module, Decl *decl) {
    switch (decl->kind) {
    case DECL_FN:
    case DECL_CONST:
    case DECL_METHOD: declare(checker, module, SPACE_VALUE, decl); break;
    case DECL_ALIAS: declare(checker, module, SPACE_TYPE, decl); break;
    case DECL_DATA:
        declare(checker, module, SPACE_TYPE, decl);
        EACH (i, decl->ctors) declare(checker, module, SPACE_CTOR, decl->ctors.items[i]);
        break;
    case DECL_CLASS:
        declare(checker, module, SPACE_CLASS, decl);
        EACH (i, decl->methods) declare_decl(checker, module, decl->methods.items[i]);
        break;
    case DECL_TEST:
    case DECL_INSTANCE: break;
    }
}

void declare_names(Checker *checker, Module *module) {
    for (int space = 0; space < SPACE_COUNT; space++)
        module->names[space] = arena_table(checker->arena, NULL, NULL);
    EACH (i, module->decls) declare_decl(checker, module, module->decls.items[i]);
    module->import_by_alias = arena_table(checker->arena, NULL, NULL);
    EACH (i, module->imports) {
        Import *import = &module->imports.items[i];
        const Import *earlier = g_hash_table_lookup(module->import_by_alias, import->alias.name);
        if (earlier)
            report_duplicate(checker, import->alias, earlier->alias, "module name");
        else
            g_hash_table_insert(module->import_by_alias, (void *)import->alias.name, import);
    }
}

static bool is_operation(Name name) {
    return g_str_has_prefix(name, "io/");
}

/* A skimmed function does not say whether it is private until it is parsed. */
static void *find_public(Checker *checker, const Module *home, NameSpace space, Name name) {
    void *entry = g_hash_table_lookup(home->names[space], name);
    if (entry && space == SPACE_VALUE) parse_if_skimmed(checker->arena, entry, checker->errors);
    return entry && !is_private(entry, space) ? entry : NULL;
}

/* What other modules see of `home`. */
static void *find_exported(Checker *checker, const Module *home, NameSpace space, Name name) {
    return home->is_prelude && is_operation(name) ? NULL : find_public(checker, home, space, name);
}

/* The two halves of `m.x`; `alias` is NULL for a plain name. */
typedef struct {
    Name alias, name;
    const Import *import;
} Qualified;

static Qualified split_name(Checker *checker, const Module *module, Name name) {
    const char *last = name_without_module(name);
    if (last == name) return (Qualified){.name = name};
    g_autofree char *prefix = g_strndup(name, last - 1 - name);
    Name alias = arena_intern(checker->arena, prefix);
    return (Qualified){alias, arena_intern(checker->arena, last),
                       g_hash_table_lookup(module->import_by_alias, alias)};
}

void *find_name(Checker *checker, const Module *module, NameSpace space, Name name) {
    void *entry = g_hash_table_lookup(module->names[space], name);
    if (!entry) entry = find_exported(checker, checker->program->prelude, space, name);
    if (entry) return entry;
    Qualified qualified = split_name(checker, module, name);
    return qualified.import && qualified.import->module
               ? find_exported(checker, qualified.import->module, space, qualified.name)
               : NULL;
}

/* Offers the table's names: only the exported ones if `home`, their module, is given. */
static void offer_names(Checker *checker, Spelling *spelling, GHashTable *names, const Module *home,
                        NameSpace space) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, names);
    for (void *name;
         checker->spelling_offers < MOST_SPELLING_OFFERS && g_hash_table_iter_next(&iterator, &name, NULL);) {
        checker->spelling_offers++;
        if (!home || find_exported(checker, home, space, name)) spelling_offer(spelling, name);
    }
}

static const char *imported_name(Checker *checker, const Module *module, NameSpace space, Name name) {
    EACH (i, module->imports) {
        const Import *import = &module->imports.items[i];
        if (import->module && find_exported(checker, import->module, space, name))
            return arena_printf(checker->arena, "%s.%s", import->alias.name, name);
    }
    return NULL;
}

static const char *nearest_name(Checker *checker, const Module *module, NameSpace space, Name name,
                                GHashTable *locals) {
    Spelling spelling = {.word = name};
    if (locals) offer_names(checker, &spelling, locals, NULL, space);
    offer_names(checker, &spelling, module->names[space], NULL, space);
    offer_names(checker, &spelling, checker->program->prelude->names[space], checker->program->prelude,
                space);
    return spelling.best;
}

/* Explains a name that means something, but not what its position needs. */
static bool explain_misuse(Checker *checker, Diagnostic *error, const Module *module, NameSpace space,
                           Name name) {
    for (int other = 0; other < SPACE_COUNT; other++)
        if (find_name(checker, module, other, name))
            diag_help(error, "`%s` is a %s", name, other == SPACE_VALUE ? "value" : space_titles[other]);
    if (space != SPACE_VALUE) return error->help != NULL;
    if (is_operation(name))
        diag_help(error, "an IO operation is run with `(do %s ...)`, and is not a value", name);
    if ((name[0] == '-' || name[0] == '+' || name[0] == '.') && g_ascii_isdigit(name[1]))
        diag_help(error, "a number has no `+`, and a Float has a digit on both sides of its point");
    if (strcmp(name, "_") == 0) diag_help(error, "`_` ignores a value in a pattern, and cannot be read");
    if (g_strcmp0(suggest_head_word(name), name) == 0)
        diag_help(error, "`%s` is a head word, not a function: write `(%s ...)`", name, name);
    return error->help != NULL;
}

static bool may_have_lost(const Module *module, NameSpace space) {
    return module->is_damaged || (space == SPACE_CTOR && module->may_lack_ctor);
}

static void report_unknown_member(Checker *checker, NameSpace space, Ident ident, Qualified qualified) {
    const Module *home = qualified.import->module;
    if (!home) return;
    const void *hidden = g_hash_table_lookup(home->names[space], qualified.name);
    if (hidden) {
        diag_note(diag_error(checker->errors, ERROR_PRIVATE_NAME, ident.span,
                             "`%s` is private to the module `%s`", qualified.name,
                             qualified.import->name.name),
                  ident_of(hidden, space).span, "it is declared `(private)`");
    } else if (!may_have_lost(home, space)) {
        Diagnostic *error = diag_error(checker->errors, ERROR_UNKNOWN_NAME, ident.span, "unknown %s `%s`",
                                       space_titles[space], ident.name);
        Spelling spelling = {.word = qualified.name};
        offer_names(checker, &spelling, home->names[space], home, space);
        if (spelling.best)
            suggest_spelling(error, ident.span,
                             arena_printf(checker->arena, "%s.%s", qualified.alias, spelling.best));
    }
}

/* A callee is more often another language's function than a misspelling, and any other name less often. */
static void suggest_name(Checker *checker, Diagnostic *error, const Module *module, NameSpace space,
                         Name name, GHashTable *locals) {
    if (suggest_spelling(error, error->span, imported_name(checker, module, space, name))) return;
    bool is_called = name == checker->being_called;
    const char *nearest = nearest_name(checker, module, space, name, locals);
    bool is_near_a_local = !is_called && nearest && locals && g_hash_table_contains(locals, nearest);
    if (!is_near_a_local && give_hint(error, module, translate_name(checker, module, space, name))) return;
    if (explain_misuse(checker, error, module, space, name)) return;
    bool may_guess = is_called || (!nearest && (space != SPACE_VALUE || strchr(name, '_')));
    if (!may_guess || !give_hint(error, module, guess_name(checker, module, space, name)))
        suggest_spelling(error, error->span, nearest);
}

static void report_unknown(Checker *checker, const Module *module, NameSpace space, Ident ident,
                           GHashTable *locals) {
    Qualified qualified = split_name(checker, module, ident.name);
    if (qualified.import) {
        report_unknown_member(checker, space, ident, qualified);
        return;
    }
    if (may_have_lost(module, space)) return;
    bool kept = diagnostics_listening(checker->errors);
    Diagnostic *error = diag_error(checker->errors, ERROR_UNKNOWN_NAME, ident.span, "unknown %s `%s`",
                                   space_titles[space], ident.name);
    if (!kept) return;
    bool starts_with_local = qualified.alias && locals && g_hash_table_contains(locals, qualified.alias);
    const char *function = starts_with_local && ident.name == checker->being_called
                               ? guess_name(checker, module, space, qualified.name).name
                               : NULL;
    if (function) {
        diag_help(error, "a value has no methods: make it the first argument, as in `(app %s %s ...)`",
                  function, qualified.alias);
    } else if (starts_with_local) {
        const char *access = arena_printf(checker->arena, "(get %s %s)", qualified.alias, qualified.name);
        diag_help(error, "a field is read with `%s`", access);
        diag_edit(error, ident.span, access);
    } else if (!qualified.alias) {
        suggest_name(checker, error, module, space, ident.name, locals);
    } else if (!give_hint(error, module, translate_name(checker, module, space, ident.name)) &&
               !give_hint(error, module, guess_name(checker, module, space, ident.name))) {
        diag_help(error, "no module is imported as `%s`; add `(import %s)`", qualified.alias,
                  qualified.alias);
    }
}

void *require_name(Checker *checker, const Module *module, NameSpace space, Ident ident, GHashTable *locals) {
    void *entry = find_name(checker, module, space, ident.name);
    if (!entry) report_unknown(checker, module, space, ident, locals);
    return entry;
}

Decl *require_operation(Checker *checker, Ident ident) {
    const Module *prelude = checker->program->prelude;
    Decl *operation =
        is_operation(ident.name) ? find_public(checker, prelude, SPACE_VALUE, ident.name) : NULL;
    if (operation) return operation;
    Diagnostic *error =
        diag_error(checker->errors, ERROR_UNKNOWN_NAME, ident.span, "unknown operation `%s`", ident.name);
    g_autoptr(GString) known = g_string_new(NULL);
    Spelling spelling = {
        .word = is_operation(ident.name) ? ident.name : arena_printf(checker->arena, "io/%s", ident.name)};
    EACH (i, prelude->decls) {
        Name name = prelude->decls.items[i]->ident.name;
        if (!is_operation(name) || !find_public(checker, prelude, SPACE_VALUE, name)) continue;
        g_string_append_printf(known, " %s", name);
        spelling_offer(&spelling, name);
    }
    if (find_exported(checker, prelude, SPACE_VALUE, ident.name))
        diag_help(error, "`%s` is a function: write `(app %s ...)`", ident.name, ident.name);
    else if (!suggest_spelling(error, ident.span, spelling.best))
        diag_help(error, "the operations are%s", known->str);
    return NULL;
}

void append_qualified(GString *out, Name name, NameSpace space, const Module *home, const Decl *within) {
    const Module *user = within ? within->module : home;
    bool plain = user == home || (home->is_prelude && !g_hash_table_contains(user->names[space], name));
    Name alias = home->ident.name;
    for (uint32_t i = 0; !plain && i < user->imports.count; i++)
        if (user->imports.items[i].module == home) alias = user->imports.items[i].alias.name;
    if (!plain && alias) g_string_append_printf(out, "%s.", alias);
    g_string_append(out, name);
}
