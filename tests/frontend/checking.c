#include "tests/frontend/checking.h"

#include <string.h>

static Arena *arena;
static GHashTable *files;

Arena *test_arena(void) {
    if (!arena) {
        arena = arena_new();
        files = arena_table(arena, g_str_hash, g_str_equal);
    }
    return arena;
}

int forget_programs(G_GNUC_UNUSED void **state) {
    arena_free(test_arena());
    arena = NULL;
    return 0;
}

void provide_file(const char *path, const char *text) {
    test_arena();
    g_hash_table_insert(files, (void *)path, (void *)text);
}

static const char *provided_file(const char *path, G_GNUC_UNUSED void *context) {
    return g_hash_table_lookup(files, path);
}

Program *check_file(const char *text) {
    static const char *const folders[] = {"first", "second/", NULL};
    CheckOptions options = {"t.ail", text, strlen(text), folders, provided_file, .record_mentions = true};
    return program_check(test_arena(), &options, diagnostics_new(test_arena()));
}

Program *check_declarations(const char *declarations) {
    return check_file(arena_printf(test_arena(), "(module t %s)", declarations));
}

void each_acceptance_program(void (*visit)(const char *path, void *context), void *context) {
    const char *folder = AIL_SOURCE_DIR "/tests/conformance/language";
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(names));) {
        if (!g_str_has_suffix(name, ".ail")) continue;
        visit(arena_printf(test_arena(), "%s/%s", folder, name), context);
        count++;
    }
    assert_true(count > 0);
}

static const char *keep_text(const GString *text) {
    return arena_string(test_arena(), text->str, text->len);
}

const char *printed(const Diagnostics *errors) {
    g_autoptr(GString) text = g_string_new(NULL);
    diagnostics_append(text, errors, false);
    return keep_text(text);
}

const char *edited(const Diagnostic *error) {
    const char *original = error->span.source->text;
    g_autoptr(GString) text = g_string_new(NULL);
    uint32_t copied = 0;
    EACH (i, error->edits) {
        const Edit *edit = &error->edits.items[i];
        assert_true(edit->span.start >= copied);
        g_string_append_len(text, original + copied, edit->span.start - copied);
        g_string_append(text, edit->text);
        copied = edit->span.end;
    }
    return keep_text(g_string_append(text, original + copied));
}

void assert_no_error(const Diagnostics *errors) {
    assert_string_equal(printed(errors), "");
}

const Diagnostic *assert_one_error(const Diagnostics *errors, ErrorCode code, const char *marked,
                                   const char *words) {
    const Diagnostic *error = errors->list.count == 1 ? errors->list.items[0] : NULL;
    if (!error || error->code != code ||
        !g_str_has_prefix(error->span.source->text + error->span.start, marked) ||
        !(strstr(error->message, words) || (error->help && strstr(error->help, words))))
        fail_msg("wanted one %s at `%s` saying \"%s\", but got:\n%s", error_code_name(code), marked, words,
                 printed(errors));
    return error;
}

void assert_accepted(const char *declarations) {
    assert_no_error(check_declarations(declarations)->errors);
}

const Diagnostic *assert_refused(const char *declarations, ErrorCode code, const char *marked,
                                 const char *words) {
    return assert_one_error(check_declarations(declarations)->errors, code, marked, words);
}

void assert_mended(const char *declarations, ErrorCode code, const char *marked, const char *words) {
    assert_no_error(check_file(edited(assert_refused(declarations, code, marked, words)))->errors);
}

int main(void) {
    int failures = test_reader() + test_diagnostics() + test_syntax() + test_parens() + test_names() +
                   test_safety() + test_types() + test_effects() + test_classes() + test_patterns() +
                   test_control() + test_places() + test_limits() + test_trees() + test_format() +
                   test_lowering() + test_warnings() + test_hints();
    return failures > 0;
}
