#include "lsp/project.h"

#include "base/paths.h"
#include "base/source_files.h"
#include "frontend/syntax/parser.h"

#include <string.h>

Span mention_name_span(const Mention *mention) {
    Span span = mention->span, defined = mention->definition;
    size_t length = defined.source  ? defined.end - defined.start
                    : mention->decl ? strlen(mention->decl->ident.name)
                                    : 0;
    return length < span.end - span.start ? span_within(span, span.end - length, span.end) : span;
}

static Name file_key(const Project *project, const char *path) {
    g_autofree char *resolved = resolved_path(path);
    return arena_intern(project->arena, resolved);
}

/* Each check has its own Sources, so a definition is known by its file and its offset. `keys` saves asking
 * the file system about one Source twice. */
static Name definition_key(const Project *project, GHashTable *keys, const Mention *mention) {
    const Source *source = mention->definition.source;
    if (!source) return arena_intern(project->arena, mention->decl ? mention->decl->ident.name : "");
    if (!g_hash_table_contains(keys, source))
        g_hash_table_insert(keys, (void *)source, (void *)file_key(project, source->path));
    g_autofree char *key =
        g_strdup_printf("%u %s", mention->definition.start, (char *)g_hash_table_lookup(keys, source));
    return arena_intern(project->arena, key);
}

/* NULL if the file cannot be read. */
static ProjectFile *add_file(Project *project, const char *path, const Document *open) {
    Name key = file_key(project, path);
    ProjectFile *file = g_hash_table_lookup(project->files, key);
    if (file || (!open && !g_file_test(path, G_FILE_TEST_IS_REGULAR))) return file;
    const Source *source = open ? source_from_text(project->arena, path, open->text->str, open->text->len)
                                : source_read(project->arena, path, NULL);
    if (!source) return NULL;
    file = NEW(project->arena, ProjectFile);
    *file = (ProjectFile){source, .open = open};
    g_hash_table_insert(project->files, (void *)key, file);
    return file;
}

static void add_folders(Project *project, const char *const *folders) {
    SourceFiles found =
        folders ? find_source_files(project->arena, (char *const *)folders) : (SourceFiles){0};
    EACH (i, found)
        if (!is_mir_path(found.items[i].path)) add_file(project, found.items[i].path, NULL);
}

static void add_folder_of(Project *project, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    add_folders(project, (const char *[]){folder, NULL});
}

static void add_all_files(Project *project, const Mention *mention) {
    const Server *server = project->document->server;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, server->documents);
    for (Document *open; g_hash_table_iter_next(&iterator, NULL, (void **)&open);)
        if (!is_copy_path(open->path)) add_file(project, open->path, open);
    add_folders(project, (const char *const *)server->workspace_folders);
    add_folders(project, server->import_folders);
    if (!is_copy_path(project->document->path)) add_folder_of(project, project->document->path);
    const Source *home = mention->definition.source;
    if (home && !is_inside_ail(project->document->program, home)) add_folder_of(project, home->path);
}

static bool spells(const Source *source, const char *word) {
    return memmem(source->text, source->length, word, strlen(word)) != NULL;
}

static Name module_name(const Project *project, const ProjectFile *file) {
    g_autofree char *base = g_path_get_basename(file->source->path), *name = path_with_suffix(base, "");
    return arena_intern(project->arena, name);
}

static bool imports(const Project *project, ProjectFile *file, Name module) {
    if (!spells(file->source, module)) return false;
    if (!file->parsed)
        file->parsed = parse_module(project->arena, file->source, diagnostics_new(project->arena));
    EACH (i, file->parsed->imports)
        if (file->parsed->imports.items[i].last_part == module) return true;
    return false;
}

static int compare_files(const void *a, const void *b) {
    const ProjectFile *first = *(ProjectFile *const *)a, *second = *(ProjectFile *const *)b;
    if (first->is_imported != second->is_imported) return first->is_imported - second->is_imported;
    return strcmp(first->source->path, second->source->path);
}

static void involve(Project *project, ProjectFile *file) {
    if (!file->is_involved) PUSH(project->arena, project->entries, file);
    file->is_involved = true;
}

/* Importers are involved because a module may find its own imports only beside the entry file. They come
 * first because one check then covers many files. */
static void choose_entries(Project *project) {
    g_autoptr(GList) files = g_hash_table_get_values(project->files);
    for (GList *at = files; at; at = at->next)
        if (spells(((ProjectFile *)at->data)->source, project->name)) involve(project, at->data);
    EACH (i, project->entries) {
        Name module = module_name(project, project->entries.items[i]);
        for (GList *at = files; at; at = at->next) {
            if (!imports(project, at->data, module)) continue;
            project->entries.items[i]->is_imported = true;
            involve(project, at->data);
        }
    }
    if (project->entries.count > 0)
        qsort((void *)project->entries.items, project->entries.count, sizeof(ProjectFile *), compare_files);
}

Project project_around(Arena *arena, const Document *document, const Mention *mention) {
    Project project = {arena, document, span_text(arena, mention_name_span(mention)),
                       .files = arena_table(arena, NULL, NULL)};
    project.definition = definition_key(&project, arena_table(arena, NULL, NULL), mention);
    ProjectFile *own = add_file(&project, document->path, document);
    if (mention->local) {
        involve(&project, own);
        return project;
    }
    project.home = mention->decl ? mention->decl->module->ident.name : project.name;
    add_all_files(&project, mention);
    choose_entries(&project);
    return project;
}

const char *project_file_uri(const Project *project, const ProjectFile *file) {
    if (file->open) return file->open->uri;
    g_autofree char *path = g_canonicalize_filename(file->source->path, NULL);
    return arena_adopt(project->arena, g_filename_to_uri(path, NULL, NULL), g_free);
}

typedef struct {
    Project *project;
    const char *other_name;
    GHashTable *covered; /* the ProjectFiles that some check has read */
    Survey found;
} Surveyor;

static const char *current_text(const char *path, void *context) {
    const Project *project = context;
    const ProjectFile *file = g_hash_table_lookup(project->files, file_key(project, path));
    if (!file) return NULL;
    return file->edited ? file->edited : file->source->text;
}

/* From the Source of each module that no earlier check has read, to its ProjectFile. */
static GHashTable *cover_modules(Surveyor *surveyor, const Program *program) {
    Project *project = surveyor->project;
    GHashTable *fresh = arena_table(program->arena, NULL, NULL);
    EACH (i, program->modules) {
        const Module *module = program->modules.items[i];
        ProjectFile *file = module->is_standard ? NULL : add_file(project, module->source->path, NULL);
        if (file && g_hash_table_add(surveyor->covered, file))
            g_hash_table_insert(fresh, (void *)module->source, file);
    }
    return fresh;
}

static bool is_spelled(Span span, const char *name) {
    return name && span.end - span.start == strlen(name) &&
           memcmp(span.source->text + span.start, name, strlen(name)) == 0;
}

static void add_occurrences(Surveyor *surveyor, const Program *program, GHashTable *fresh) {
    Project *project = surveyor->project;
    GHashTable *keys = arena_table(program->arena, NULL, NULL);
    EACH (i, program->mentions) {
        const Mention *mention = &program->mentions.items[i];
        ProjectFile *file = g_hash_table_lookup(fresh, mention->span.source);
        if (!file) continue;
        Span span = mention_name_span(mention);
        if (!is_spelled(span, project->name) && !is_spelled(span, surveyor->other_name)) continue;
        bool defines = mention->definition.source == span.source && mention->definition.start == span.start;
        PUSH(project->arena, surveyor->found.occurrences,
             ((Occurrence){file, span.start, span.end, definition_key(project, keys, mention), defines}));
    }
}

/* A file that never names the defining module has nothing to do with the name, unless it is a field's, which
 * is written without its module. */
static bool may_hide_occurrence(const Project *project, const Program *program, const ProjectFile *file) {
    if (!spells(file->source, project->name)) return false;
    if (!project->home) return file->open == project->document;
    EACH (i, program->modules)
        if (g_strcmp0(program->modules.items[i]->ident.name, project->home) == 0) return true;
    return spells(file->source, project->home);
}

static void note_first_error(Surveyor *surveyor, const Program *program, GHashTable *fresh) {
    for (uint32_t i = 0; !surveyor->found.error && i < program->errors->list.count; i++) {
        const Diagnostic *error = program->errors->list.items[i];
        const ProjectFile *file = g_hash_table_lookup(fresh, error->span.source);
        if (file && may_hide_occurrence(surveyor->project, program, file))
            surveyor->found.error = arena_printf(surveyor->project->arena, "%s:%u: %s", file->source->path,
                                                 error->span.line, error->message);
    }
}

static void survey_entry(Surveyor *surveyor, const ProjectFile *entry) {
    Project *project = surveyor->project;
    Arena *arena = arena_new();
    CheckOptions options = {entry->source->path,
                            entry->edited ? entry->edited : entry->source->text,
                            entry->edited ? strlen(entry->edited) : entry->source->length,
                            project->document->server->import_folders,
                            current_text,
                            project,
                            .record_mentions = true};
    const Program *program = program_check(arena, &options, diagnostics_new(arena));
    GHashTable *fresh = cover_modules(surveyor, program);
    add_occurrences(surveyor, program, fresh);
    note_first_error(surveyor, program, fresh);
    arena_free(arena);
}

static int compare_occurrences(const void *a, const void *b) {
    const Occurrence *first = a, *second = b;
    if (first->file != second->file) return strcmp(first->file->source->path, second->file->source->path);
    if (first->start != second->start) return first->start < second->start ? -1 : 1;
    return first->is_definition - second->is_definition;
}

/* An instance's method is mentioned as itself and as its class's method. The second is what it means. */
static void put_in_order(Survey *survey) {
    Occurrence *all = survey->occurrences.items;
    if (!all) return;
    qsort(all, survey->occurrences.count, sizeof *all, compare_occurrences);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < survey->occurrences.count; i++)
        if (all[i].file != all[kept - 1].file || all[i].start != all[kept - 1].start) all[kept++] = all[i];
    survey->occurrences.count = kept;
}

Survey project_survey(Project *project, const char *other_name) {
    Surveyor surveyor = {project, other_name, .covered = arena_table(project->arena, NULL, NULL)};
    EACH (i, project->entries)
        if (!g_hash_table_contains(surveyor.covered, project->entries.items[i]))
            survey_entry(&surveyor, project->entries.items[i]);
    put_in_order(&surveyor.found);
    return surveyor.found;
}
