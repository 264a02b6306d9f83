/* A file is mended in memory, in rounds: check it, and apply the certain edits that do not touch each other.
 * One round may uncover more for the next. Only the last text is written. */
#include "cli/fix.h"

#include "cli/command.h"
#include "driver/compile.h"
#include "frontend/syntax/format.h"

#include <string.h>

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
    g_qsort_with_data(edits.items, (int)edits.count, sizeof(Edit), compare_edits, NULL);
    return edits;
}

static Draft edit_draft(const Draft *draft, Edits edits, CheckOptions options) {
    const Source *source = draft->source;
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

/* Returns whether it replaced the draft with a better one. A valid program never gives way to an invalid one.
 */
static bool improve(Draft *draft, const CheckOptions *options) {
    Edits edits = certain_edits(draft);
    if (edits.count == 0) return false;
    Draft next = edit_draft(draft, edits, *options);
    bool is_better = is_valid(&next) || !is_valid(draft);
    arena_free(is_better ? draft->arena : next.arena);
    if (is_better) *draft = next;
    return is_better;
}

typedef enum { FIX_NOTHING, FIX_WRITTEN, FIX_FAILED } FixResult;

static FixResult fix_file(const CheckOptions *options) {
    Draft draft = check_draft(options);
    FixResult result = FIX_NOTHING;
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
