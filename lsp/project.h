/* The project: the files that may use a name, open or not. It is read afresh for each request. */
#ifndef LSP_PROJECT_H
#define LSP_PROJECT_H

#include "lsp/server.h"

typedef struct {
    const Source *source;
    const Document *open; /* or NULL */
    const Module *parsed; /* made when first needed */
    bool is_involved;     /* it may spell the name, or imports a file that is involved */
    bool is_imported;     /* by a file that is involved */
    const char *edited;   /* the text to check in place of the source's, or NULL */
} ProjectFile;

/* A name where it is written, without its `module.`. */
typedef struct {
    ProjectFile *file;
    uint32_t start, end;
    Name definition; /* equal for those that mean the same */
    bool is_definition;
} Occurrence;

/* What checking the project finds. */
typedef struct {
    VEC(Occurrence) occurrences; /* in the order of their files and positions */
    const char *error;           /* the first one that may hide an occurrence, with its position; or NULL */
} Survey;

typedef struct {
    Arena *arena;
    const Document *document;
    const char *name;
    Name definition;            /* as in an Occurrence */
    const char *home;           /* the name of the module that defines it; NULL for a local */
    GHashTable *files;          /* by resolved path */
    VEC(ProjectFile *) entries; /* the files to check, those that nothing imports first */
} Project;

/* The part of the mention's span that spells the name of its definition. */
Span mention_name_span(const Mention *mention);

/* Finds the files that may use what the document's mention names. */
Project project_around(Arena *arena, const Document *document, const Mention *mention);
/* Finds every occurrence of the project's name, whatever it means there, and of `other_name` if there is one.
 */
Survey project_survey(Project *project, const char *other_name);
const char *project_file_uri(const Project *project, const ProjectFile *file);

#endif
