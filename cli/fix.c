/* A file is mended in memory, in rounds: check it, and apply the certain edits that do not touch each other.
 * One round may uncover more for the next. Only the last text is written. */
#include "cli/fix.h"

#include "base/scanner.h"
#include "cli/command.h"
#include "driver/compile.h"
#include "frontend/syntax/format.h"

#include <string.h>

/* Bounds the checking that is spent on trying where a parenthesis could go. */
enum { TRIAL_BUDGET = 32 << 20, TRIAL_OVERHEAD = 32 << 10 };

typedef VEC(Edit) Edits;

/* A text, and what checking it found. All of it is in the arena. */
typedef struct {
    Arena *arena;
    Compiled compiled;
    const Source *source;
} Draft;

static Draft check_draft(const CheckOptions *options) {
    Draft draft = {.arena = arena_new()};
    draft.compiled = compile(draft.arena, &(CompileOptions){*options, .verification = VERIFY_NEVER,
                                                            .last_stage = STAGE_LOWER, .warns = true});
    const Module *module = draft.compiled.program->entry;
    draft.source = module ? module->source : NULL;
    return draft;
}

static bool is_valid(const Draft *draft) {
    return draft->compiled.status != COMPILE_REFUSED;
}

/* Marks the bytes of the fix's edits, and the one after each, unless another fix has marked one of them. */
static bool claim(char *claimed, const Diagnostic *fix) {
    EACH (i, fix->edits) {
        Span span = fix->edits.items[i].span;
        if (memchr(claimed + span.start, 1, span.end - span.start + 1)) return false;
    }
    EACH (i, fix->edits) {
        Span span = fix->edits.items[i].span;
        memset(claimed + span.start, 1, span.end - span.start + 1);
    }
    return true;
}

static int compare_edits(const void *left, const void *right, G_GNUC_UNUSED void *context) {
    uint32_t a = ((const Edit *)left)->span.start, b = ((const Edit *)right)->span.start;
    return (a > b) - (a < b);
}

static Edits certain_edits(const Draft *draft) {
    Edits edits = {0};
    if (!draft->source) return edits;
    char *claimed = arena_alloc(draft->arena, draft->source->length + 1);
    EACH (i, draft->compiled.errors->list) {
        const Diagnostic *fix = draft->compiled.errors->list.items[i];
        if (!fix->is_certain || fix->span.source != draft->source || !claim(claimed, fix)) continue;
        EACH (j, fix->edits) PUSH(draft->arena, edits, fix->edits.items[j]);
    }
    return edits;
}

static Draft edit_draft(const Draft *draft, Edits edits, CheckOptions options) {
    const Source *source = draft->source;
    g_qsort_with_data(edits.items, (int)edits.count, sizeof(Edit), compare_edits, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    uint32_t copied = 0;
    EACH (i, edits) {
        g_string_append_len(text, source->text + copied, edits.items[i].span.start - copied);
        g_string_append(text, edits.items[i].text);
        copied = edits.items[i].span.end;
    }
    g_string_append_len(text, source->text + copied, source->length - copied);
    options.text = text->str;
    options.length = text->len;
    return check_draft(&options);
}

/* Keeps one of the two in `draft`, and frees the other. */
static bool choose(Draft *draft, Draft next, bool is_better) {
    arena_free(is_better ? draft->arena : next.arena);
    if (is_better) *draft = next;
    return is_better;
}

/* Returns whether it replaced the draft with a better one. A valid program never gives way to an invalid one.
 */
static bool improve(Draft *draft, const CheckOptions *options) {
    Edits edits = certain_edits(draft);
    if (edits.count == 0) return false;
    Draft next = edit_draft(draft, edits, *options);
    return choose(draft, next, is_valid(&next) || !is_valid(draft));
}

/* The draft after these edits, and all the certain ones that follow from them. */
static Draft follow_edits(const Draft *draft, Edits edits, const CheckOptions *options) {
    Draft result = edit_draft(draft, edits, *options);
    while (improve(&result, options)) continue;
    return result;
}

/* The parser's guesses at the parentheses that are missing or extra, one edit for each run of them. */
static Edits guessed_parens(const Draft *draft) {
    Edits guesses = {0};
    EACH (i, draft->compiled.errors->list) {
        const Diagnostic *error = draft->compiled.errors->list.items[i];
        if ((error->code == ERROR_MISSING_PAREN || error->code == ERROR_EXTRA_PAREN) &&
            error->span.source == draft->source && error->edits.count == 1)
            PUSH(draft->arena, guesses, error->edits.items[0]);
    }
    return guesses;
}

/* Whether only `)` and space lie between the two offsets, so that a `)` means the same at either. */
static bool are_in_one_run(const Source *source, uint32_t a, uint32_t b) {
    return MIN(a, b) + strspn(source->text + MIN(a, b), ") \t") >= MAX(a, b);
}

/* The other ways to add or remove one of the guess's parentheses on its line. */
static Edits rivals_of(const Draft *draft, Edit guess) {
    Edits rivals = {0};
    Scanner scanner = scanner_new(draft->arena, source_span(draft->source), diagnostics_new(draft->arena));
    bool inserts = *guess.text;
    Sexp token;
    for (TokenKind kind, previous = TOKEN_END; (kind = scanner_next(&scanner, &token)) != TOKEN_END;
         previous = kind) {
        if (inserts ? kind != TOKEN_ATOM : kind != TOKEN_CLOSE || previous == TOKEN_CLOSE) continue;
        Span span = inserts ? span_end(token.span) : token.span;
        if (span.line == guess.span.line && !are_in_one_run(draft->source, span.start, guess.span.start))
            PUSH(draft->arena, rivals, ((Edit){span, inserts ? ")" : ""}));
    }
    return rivals;
}

/* Whether a rival of some guess may give a valid program as well. Past the budget, any may. */
static bool has_valid_rival(const Draft *draft, Edits guesses, const CheckOptions *options) {
    int64_t budget = TRIAL_BUDGET;
    bool found = false;
    for (uint32_t i = 0; !found && i < guesses.count; i++) {
        Edit guess = guesses.items[i];
        Edits rivals = rivals_of(draft, guess);
        budget -= (int64_t)(rivals.count + 1) * (draft->source->length + TRIAL_OVERHEAD);
        found = budget < 0;
        for (uint32_t j = 0; !found && j < rivals.count; j++) {
            Edits edits = {arena_copy(draft->arena, guesses.items, guesses.count * sizeof(Edit)),
                           .count = guesses.count};
            edits.items[i].text = *guess.text ? guess.text + 1 : ")";
            PUSH(draft->arena, edits, rivals.items[j]);
            Draft trial = follow_edits(draft, edits, options);
            found = is_valid(&trial);
            arena_free(trial.arena);
        }
    }
    return found;
}

/* Indentation shows which line lacks a `)`, but not where. The parser's guesses become certain if they lead
 * to a valid program, and no other position on those lines does. Returns whether the draft was replaced. */
static bool mend_parens(Draft *draft, const CheckOptions *options) {
    Edits guesses = guessed_parens(draft);
    if (guesses.count == 0) return false;
    Draft next = follow_edits(draft, guesses, options);
    return choose(draft, next, is_valid(&next) && !has_valid_rival(draft, guesses, options));
}

typedef enum { FIX_NOTHING, FIX_WRITTEN, FIX_FAILED } FixResult;

static FixResult fix_file(const CheckOptions *options) {
    Draft draft = check_draft(options);
    FixResult result = mend_parens(&draft, options) ? FIX_WRITTEN : FIX_NOTHING;
    while (improve(&draft, options)) result = FIX_WRITTEN;
    if (result == FIX_WRITTEN) {
        /* A text that still does not parse has no canonical layout, and keeps its own. */
        const char *text = format_source(draft.arena, draft.source, diagnostics_new(draft.arena));
        if (rewrite_source_file(options->path, text ? text : draft.source->text) != 0) result = FIX_FAILED;
    }
    arena_free(draft.arena);
    return result;
}

/* Mending one file can uncover edits in those that import it, so we go round until nothing changes. A pipe is
 * left for the check that follows, since it can be read only once. */
int fix_files(SourceFiles files, const char *const *import_folders) {
    bool changed = true, failed = false;
    while (changed && !failed) {
        changed = false;
        EACH (i, files) {
            const char *path = files.items[i].path;
            if (is_mir_path(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) continue;
            FixResult result = fix_file(&(CheckOptions){path, .import_folders = import_folders});
            changed |= result == FIX_WRITTEN;
            failed |= result == FIX_FAILED;
        }
    }
    return failed ? EXIT_REFUSED : 0;
}
