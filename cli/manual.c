/* A term form or a code is explained by the table rows that start with it. Other forms have a line of
 * grammar. */
#include "cli/manual.h"

#include "base/error_codes.h"
#include "frontend/syntax/tree.h"

#include <string.h>

extern const char manual_language[], manual_errors[];

/* The second cells of the page's rows whose first cell matches the pattern, a line each; NULL if there is
 * none. */
static const char *explanation_in(Arena *arena, const char *page, const char *first_cell) {
    g_autofree char *pattern = g_strdup_printf("^\\| %s \\| (.*?) \\|", first_cell);
    g_autoptr(GRegex) row = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *text = NULL;
    for (g_regex_match(row, page, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *cell = g_match_info_fetch(match, 1);
        text = arena_printf(arena, "%s%s%s", text ? text : "", text ? "\n" : "", cell);
    }
    return text;
}

static void add_grammar(Arena *arena, ManualEntries *entries, const char *word) {
    g_autofree char *pattern = g_strdup_printf("^(?:[A-Z]+ *=| +\\|) (\\(%s .*?)(?: +;.*)?$", word);
    g_autoptr(GRegex) rule = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(rule, manual_language, 0, &match))
        PUSH(arena, *entries,
             ((ManualEntry){.title = arena_adopt(arena, g_match_info_fetch(match, 1), g_free)}));
}

ManualEntries manual_look_up(Arena *arena, const char *word) {
    enum { LONGEST_WORD = 40 };
    ManualEntries entries = {0};
    /* Any other word could be misread as a pattern. */
    if (strlen(word) > LONGEST_WORD || word[strspn(word, "abcdefghijklmnopqrstuvwxyz-")]) return entries;
    const TermForm *form = term_form_named(word);
    if (form)
        PUSH(arena, entries,
             ((ManualEntry){form->shape,
                            explanation_in(arena, manual_language,
                                           arena_printf(arena, "(?:[^|]*, )?`\\(%s[ )][^|]*", word))}));
    else
        add_grammar(arena, &entries, word);
    for (ErrorCode code = 0; code < ERROR_CODE_COUNT; code++)
        if (strcmp(error_code_name(code), word) == 0)
            PUSH(arena, entries,
                 ((ManualEntry){arena_printf(arena, "the code %s", word),
                                explanation_in(arena, manual_errors, arena_printf(arena, "`%s`", word))}));
    return entries;
}
