/* The installed highlighting knows every head word, in head position only, and every kind of atom. */
#include "tests/support.h"

#include <jansson.h>

typedef struct {
    const char *before, *text, *after; /* a line of source */
    const char *vim_group, *vscode_scope;
} Sample;

static const Sample samples[] = {
#define TERM_FORM(id, word, ...) {"(", word, ")", "ailTerm", "keyword.control.ail"},
#include "frontend/syntax/term_forms.def"
#undef TERM_FORM
#define CLAUSE_WORD(word) {"( ", word, "", "ailClause", "storage.type.ail"},
#include "frontend/syntax/clause_words.def"
#undef CLAUSE_WORD
    {"", "list", ")", "ailName", "meta.name.ail"},
    {"(", "list_push", "", "ailName", "meta.name.ail"},
    {"(", "for-each", "", "ailName", "meta.name.ail"},
    {"", "größe2", "", "ailName", "meta.name.ail"},
    {"", "units", "", "ailName", "meta.name.ail"},
    {"", "-", "", "ailName", "meta.name.ail"},
    {"", "unit", ")", "ailConstant", "constant.language.ail"},
    {"(", "json.Null", ")", "ailType", "entity.name.type.ail"},
    {"", "-2.5e-3", ")", "ailNumber", "constant.numeric.ail"},
    {"", "'\"'", ")", "ailChar", "string.quoted.single.ail"},
    {"", "';'", ")", "ailChar", "string.quoted.single.ail"},
    {"", "\"(if ; 1\"", ")", "ailStr", "string.quoted.double.ail"},
    {"", "; (if \"", "", "ailComment", "comment.line.semicolon.ail"},
};

static int install(void **state) {
    int failed = workspace_create(state);
    g_auto(Finished) run = expect_status(0, ARGV(CMAKE, "--install", AIL_BUILD_DIR, "--prefix", "usr"));
    return failed;
}

static void neovim_highlights_without_any_set_up(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) source = g_string_new("\"a\\\"\nb\"\n");
    g_autoptr(GString) wanted = g_string_new("ailStr \"a\nailEscape \\\"\nailStr b\"\n");
    for (const Sample *sample = samples; sample < samples + G_N_ELEMENTS(samples); sample++) {
        g_string_append_printf(source, "%s%s%s\n", sample->before, sample->text, sample->after);
        g_string_append_printf(wanted, "%s %s\n", sample->vim_group, sample->text);
    }
    write_file("sample.ail", source->str);
    g_autofree char *here = g_get_current_dir(), *home = g_strconcat("HOME=", here, NULL),
                    *data = g_strconcat("XDG_DATA_DIRS=", here, "/usr/share", NULL);
    const char *script = "luafile " AIL_SOURCE_DIR "/tests/packaging/highlighting.lua";
    g_auto(Finished) run = expect_status(0, ARGV("env", home, data, "nvim", "--headless", "-u", "NORC", "-i",
                                                 "NONE", "-n", "-c", script, "-c", "qall!"));
    assert_file_holds("groups.txt", wanted->str);
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* As in TextMate, the earliest match wins, and of those the first rule. */
static void expect_scope(const json_t *rules, const Sample *sample) {
    g_autofree char *line = g_strconcat(sample->before, sample->text, sample->after, NULL), *text = NULL;
    const char *scope = "";
    int earliest = G_MAXINT;
    for (size_t i = 0; i < json_array_size(rules); i++) {
        const json_t *rule = json_array_get(rules, i);
        const json_t *capture = json_object_get(json_object_get(rule, "captures"), "1");
        g_autofree char *pattern =
            text_at(rule, "match") ? g_strdup(text_at(rule, "match"))
                                   : g_strconcat(text_at(rule, "begin"), ".*?", text_at(rule, "end"), NULL);
        g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
        assert_non_null(regex);
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0;
        if (!g_regex_match(regex, line, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL) ||
            start >= earliest)
            continue;
        earliest = start;
        scope = text_at(capture ? capture : rule, "name");
        g_free(text);
        text = g_match_info_fetch(match, capture ? 1 : 0);
    }
    assert_string_equal(scope, sample->vscode_scope);
    assert_string_equal(text, sample->text);
}

static json_t *read_extension_file(const char *name) {
    g_autofree char *path = g_build_filename("usr/share/ail/vscode", name, NULL);
    json_t *content = json_load_file(path, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(content);
    return content;
}

static void the_vscode_extension_names_a_grammar_that_matches(G_GNUC_UNUSED void **state) {
    json_auto_t *package = read_extension_file("package.json");
    const char *configuration = NULL, *path = NULL, *scope = NULL;
    assert_int_equal(json_unpack(package, "{s{s[{ss}] s[{ss ss}]}}", "contributes", "languages",
                                 "configuration", &configuration, "grammars", "path", &path, "scopeName",
                                 &scope),
                     0);
    json_decref(read_extension_file(configuration));
    json_auto_t *grammar = read_extension_file(path);
    assert_string_equal(text_at(grammar, "scopeName"), scope);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        expect_scope(json_object_get(grammar, "patterns"), &samples[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neovim_highlights_without_any_set_up),
        cmocka_unit_test(the_vscode_extension_names_a_grammar_that_matches),
    };
    return cmocka_run_group_tests(tests, install, workspace_remove);
}
