/* Find references, and rename. A rename knows none of the rules of scope: it checks the edited project, in
 * which every name must mean what it meant before. */
#include "base/json.h"
#include "base/sexp.h"
#include "frontend/syntax/parser.h"
#include "lsp/project.h"

#include <string.h>

/* Occurrences come file by file, so `lines` is kept from one call to the next. */
static json_t *occurrence_range(const Project *project, const Occurrence *occurrence, Lines *lines) {
    const ProjectFile *file = occurrence->file;
    if (lines->source != file->source)
        *lines = (file->open ? lines_of : lines_of_saved)(project->arena, file->source);
    return range_json(lines, occurrence->start, occurrence->end);
}

json_t *answer_references(Document *document, const json_t *params) {
    const Mention *mention = mention_at(document, params);
    if (!mention) return NULL;
    json_t *locations = json_array();
    if (json_is_true(json_object_get(json_object_get(params, "context"), "includeDeclaration")))
        json_array_append_new(locations, location_json(document, mention->definition));
    Arena *arena = arena_new();
    Project project = project_around(arena, document, mention);
    Survey survey = project_survey(&project, NULL);
    Lines lines = {0};
    EACH (i, survey.occurrences) {
        const Occurrence *use = &survey.occurrences.items[i];
        if (use->definition == project.definition && !use->is_definition)
            json_array_append_new(locations,
                                  json_pack("{ss so}", "uri", project_file_uri(&project, use->file), "range",
                                            occurrence_range(&project, use, &lines)));
    }
    arena_free(arena);
    return locations;
}

static bool is_function_name(const Mention *mention) {
    return mention->decl && mention->decl->kind == DECL_FN;
}

/* This and the next two give the reason to refuse, or NULL. */
static const char *why_not_renamed(const Document *document, const Mention *mention) {
    if (!mention) return "there is no name here that can be renamed";
    const char *name = span_text(document->arena, mention_name_span(mention));
    if (!mention->decl && !mention->local) return "a module is named like its file, so rename the file";
    if (!mention->definition.source || is_inside_ail(document->program, mention->definition.source) ||
        is_copy_path(document->path))
        return arena_printf(document->arena, "`%s` belongs to the %s", name,
                            mention->decl && mention->decl->module->is_prelude ? "prelude"
                                                                               : "standard library");
    if (is_function_name(mention) && strcmp(name, "main") == 0) return "the program starts at `main`";
    return NULL;
}

static const char *why_not_named(Arena *arena, const Mention *mention, const char *name) {
    const Sexp *read =
        &sexp_read(arena, source_from_text(arena, "", name, strlen(name)), diagnostics_new(arena))->top;
    if (read->count != 1 || !sexp_is_name(read->items, name) || name_without_module(name) != name)
        return arena_printf(arena, "`%s` is not a plain name", name);
    bool capital = name_is_capitalised(span_text(arena, mention_name_span(mention)));
    if (name_is_capitalised(name) != capital)
        return arena_printf(arena, "this name must %sstart with a capital letter", capital ? "" : "not ");
    if (is_function_name(mention) && strcmp(name, "main") == 0) return "the program would start at `main`";
    return NULL;
}

static const char *why_not_read(const Project *project) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, project->files);
    for (ProjectFile *file; g_hash_table_iter_next(&iterator, NULL, (void **)&file);)
        if (file->open && file->open->is_stale)
            return arena_printf(project->arena, "the server has missed a change to %s", file->source->path);
    return NULL;
}

static void edit_files(const Project *project, const Survey *survey, const char *name) {
    const Occurrence *at = survey->occurrences.items;
    for (uint32_t i = 0; i < survey->occurrences.count;) {
        ProjectFile *file = at[i].file;
        GString *text = g_string_new(NULL);
        uint32_t copied = 0;
        for (; i < survey->occurrences.count && at[i].file == file; i++) {
            if (at[i].definition != project->definition) continue;
            g_string_append_len(text, file->source->text + copied, at[i].start - copied);
            g_string_append(text, name);
            copied = at[i].end;
        }
        g_string_append(text, file->source->text + copied);
        file->edited = arena_adopt(project->arena, g_string_free(text, FALSE), g_free);
    }
}

/* The edit moves definitions, so meanings are compared by which occurrences go together. Gives the first one
 * that has joined or left a group, or NULL. */
static const Occurrence *first_changed(const Survey *before, const Survey *after) {
    g_autoptr(GHashTable) became = g_hash_table_new(NULL, NULL), was = g_hash_table_new(NULL, NULL);
    EACH (i, before->occurrences) {
        const Occurrence *old = &before->occurrences.items[i];
        if (before->occurrences.count != after->occurrences.count) return old;
        Name now = after->occurrences.items[i].definition;
        if (!g_hash_table_contains(became, old->definition) && g_hash_table_insert(was, (void *)now, NULL))
            g_hash_table_insert(became, (void *)old->definition, (void *)now);
        if (g_hash_table_lookup(became, old->definition) != now) return old;
    }
    return NULL;
}

static const char *why_meaning_changes(Project *project, const Survey *before, const char *name) {
    edit_files(project, before, name);
    Survey after = project_survey(project, name);
    if (after.error) return arena_printf(project->arena, "that name would cause an error: %s", after.error);
    const Occurrence *changed = first_changed(before, &after);
    if (!changed) return NULL;
    Span span = span_within(source_span(changed->file->source), changed->start, changed->end);
    return arena_printf(project->arena, "that name would change what `%s` means at %s:%u:%u",
                        span_text(project->arena, span), span.source->path, span.line, span.column);
}

static json_t *workspace_edit(const Project *project, const Survey *survey, const char *name) {
    json_t *changes = json_object();
    Lines lines = {0};
    EACH (i, survey->occurrences) {
        const Occurrence *occurrence = &survey->occurrences.items[i];
        if (occurrence->definition != project->definition) continue;
        const char *uri = project_file_uri(project, occurrence->file);
        if (!json_object_get(changes, uri)) json_object_set_new(changes, uri, json_array());
        json_array_append_new(json_object_get(changes, uri),
                              json_pack("{so so}", "range", occurrence_range(project, occurrence, &lines),
                                        "newText", json_text(name)));
    }
    return json_pack("{so}", "changes", changes);
}

static json_t *rename_in_project(Arena *arena, Document *document, const Mention *mention, const char *name) {
    Project project = project_around(arena, document, mention);
    Survey survey = project_survey(&project, name);
    const char *reason = why_not_read(&project);
    if (!reason && survey.error)
        reason = arena_printf(arena, "an error may hide a use of `%s`: %s", project.name, survey.error);
    if (!reason) reason = why_meaning_changes(&project, &survey, name);
    return reason ? refusal(document, reason) : workspace_edit(&project, &survey, name);
}

json_t *answer_rename(Document *document, const json_t *params) {
    const Mention *mention = mention_at(document, params);
    g_autoptr(GString) name = g_string_new(NULL);
    const json_t *sent = json_object_get(params, "newName");
    if (json_is_string(sent)) append_sent_bytes(name, sent);
    const char *reason = why_not_renamed(document, mention);
    if (!reason) reason = why_not_named(document->arena, mention, name->str);
    if (reason) return refusal(document, reason);
    Arena *arena = arena_new();
    json_t *edit = rename_in_project(arena, document, mention, name->str);
    arena_free(arena);
    return edit;
}

/* Tells the editor which text to offer, since its own idea of a word differs from the language's. */
json_t *answer_prepare_rename(Document *document, const json_t *params) {
    const Mention *mention = mention_at(document, params);
    const char *reason = why_not_renamed(document, mention);
    if (reason) return refusal(document, reason);
    Span span = mention_name_span(mention);
    return range_json(&document->lines, span.start, span.end);
}
