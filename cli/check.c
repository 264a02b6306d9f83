/* `ail check`: report errors and warnings, as text or as JSON, and run nothing. */
#include "base/json.h"
#include "cli/command.h"
#include "cli/files.h"
#include "cli/fix.h"
#include "driver/compile.h"

static json_t *span_json(Span span) {
    if (span.line == 0) return json_null();
    Span end = span_end(span);
    return json_pack("{si si si si si si}", "start", span.start, "end", span.end, "line", span.line, "column",
                     span.column, "end_line", end.line, "end_column", end.column);
}

static json_t *diagnostic_json(const Diagnostic *error) {
    json_t *notes = json_array(), *edits = json_array();
    EACH (i, error->notes) {
        const Note *note = &error->notes.items[i];
        json_array_append_new(notes,
                              json_pack("{so so so}", "message", json_text(note->message), "file",
                                        json_text(note->span.source->path), "span", span_json(note->span)));
    }
    EACH (i, error->edits) {
        const Edit *edit = &error->edits.items[i];
        json_array_append_new(
            edits, json_pack("{so so}", "span", span_json(edit->span), "text", json_text(edit->text)));
    }
    return json_pack("{ss ss so so so so so so sb}", "code", error_code_name(error->code), "severity",
                     severity_name(error->severity), "message", json_text(error->message), "file",
                     json_text(error->span.source->path), "span", span_json(error->span), "help",
                     error->help ? json_text(error->help) : json_null(), "notes", notes, "edits", edits,
                     "certain", error->is_certain);
}

static void print_json(const Diagnostics *errors) {
    EACH (i, errors->list) {
        json_auto_t *object = diagnostic_json(errors->list.items[i]);
        json_dumpf(object, stdout, JSON_COMPACT);
        putchar('\n');
    }
}

/* Several of the files may import one module, whose errors are reported once. */
static void drop_repeated(Diagnostics *errors, GHashTable *reported) {
    uint32_t kept = 0;
    EACH (i, errors->list) {
        Diagnostic *error = errors->list.items[i];
        g_autofree char *path = g_canonicalize_filename(error->span.source->path, NULL);
        if (g_hash_table_add(reported, g_strdup_printf("%s:%u:%s", path, error->span.start, error->message)))
            errors->list.items[kept++] = error;
    }
    errors->list.count = kept;
}

typedef struct {
    gboolean as_json, denies_warnings;
    GHashTable *reported;
} CheckRun;

static int check_file(const CheckRun *run, const CheckOptions *source) {
    Arena *arena = arena_new();
    Compiled compiled = compile(arena, &(CompileOptions){*source, .last_stage = STAGE_LOWER, .warns = true});
    bool fails =
        compiled.status == COMPILE_REFUSED || (run->denies_warnings && compiled.errors->list.count > 0);
    bool follows_others = g_hash_table_size(run->reported) > 0;
    drop_repeated(compiled.errors, run->reported);
    if (run->as_json) {
        print_json(compiled.errors);
    } else if (compiled.errors->list.count > 0) {
        if (follows_others) fputc('\n', stderr);
        diagnostics_print(stderr, compiled.errors);
    }
    if (compiled.fault) fputs(compiled.fault, stderr);
    arena_free(arena);
    if (compiled.status == COMPILE_FAULTY) return EXIT_RC_FAULT;
    return fails ? EXIT_REFUSED : 0;
}

int command_check(Invocation *call) {
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    CheckRun run = {.reported = reported};
    gboolean fixes = FALSE;
    char **folders = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &run.as_json,
         "Write each error or warning to stdout as one line of JSON", NULL},
        {"deny-warnings", 0, 0, G_OPTION_ARG_NONE, &run.denies_warnings, "Fail if there is a warning", NULL},
        {"fix", 0, 0, G_OPTION_ARG_NONE, &fixes, "Apply the edits that are certain, then report what is left",
         NULL},
        G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    command_add_import_option(call, &folders);
    if (!command_parse(call)) return call->status;

    SourceFiles files = find_source_files(call->arena, call->operands);
    if (files.count == 0)
        return command_fail("there is no source file in the folder `%s`", call->operands[0]);
    CheckOptions source = {.import_folders = (const char *const *)folders};
    int worst = fixes ? fix_files(files, source.import_folders) : 0;
    EACH (i, files) {
        source.path = files.items[i].path;
        int status = check_file(&run, &source);
        worst = MAX(worst, status);
    }
    return worst;
}
