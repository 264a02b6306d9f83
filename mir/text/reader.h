/* The reader's state, and its parts. It stops at the first error: each part then gives NULL or false. */
#ifndef MIR_TEXT_READER_H
#define MIR_TEXT_READER_H

#include "base/sexp.h"
#include "mir/build.h"
#include "mir/text/syntax.h"

/* The things of one kind, by their written names. */
typedef struct {
    const char *noun;
    GHashTable *things;
} Scope;

typedef struct Body Body;

typedef struct {
    Arena *arena; /* lasts for the reading only */
    Diagnostics *errors;
    MirProgram *program;
    Scope types, layouts, functions, globals, statics, operations;
    Scope variables, blocks;      /* of the function being read */
    VEC(Body *) bodies;           /* by a function's id */
    VEC(const MirSite *) origins; /* each a site without a line */
    GHashTable *sites;            /* by origin, line and column */
    GHashTable *bare_objects;     /* by layout, its static object without fields */
} Reader;

/* The items of a list that are still to be read. */
typedef struct {
    const Sexp *list;
    uint32_t next;
} Items;

/* read_words.c */
__attribute__((format(printf, 3, 4))) bool read_fail(Reader *reader, const Sexp *at, const char *format, ...);
/* Records where a part of the program stands in the text. */
MirWritten *note_written(Reader *reader, const void *part, const Sexp *form);
Scope scope_new(Reader *reader, const char *noun);
bool scope_define(Reader *reader, Scope *scope, const Sexp *name, void *thing);
void *scope_find(Reader *reader, const Scope *scope, const Sexp *name);
/* The name without the number that made it unique. */
const char *plain_name(const Reader *reader, const Sexp *name);
bool starts_with(const Sexp *sexp, char sigil);

/* NULL at the end. */
const Sexp *peek_item(const Items *items);
/* Takes the next item if it is this word. */
bool take_word(Items *items, const char *word);
/* These report what is `wanted` if the next item is missing or of another kind. */
const Sexp *take_item(Reader *reader, Items *items, const char *wanted);
const Sexp *take_kind(Reader *reader, Items *items, SexpKind kind, const char *wanted);
bool take_clause(Reader *reader, Items *items, const char *head, Items *clause);
bool take_index(Reader *reader, Items *items, uint32_t *index);
void *take_reference(Reader *reader, Items *items, const Scope *scope);
bool take_end(Reader *reader, const Items *items);

/* read_values.c */
MirValue *take_value(Reader *reader, Items *items);
const char *take_text(Reader *reader, Items *items, size_t *length);
/* Takes a position if one is next, and otherwise leaves `site` as it is. */
bool take_site(Reader *reader, Items *items, const MirSite *context, const MirSite **site);
/* The place of a form in the text that is being read. */
const MirSite *site_in_text(Reader *reader, const Sexp *form, const char *function);

/* read_declarations.c. Each takes a top-level form's items after its head. */
bool declare_type(Reader *reader, Items *items);
bool define_type(Reader *reader, Items *items);
bool read_static(Reader *reader, Items *items);
bool read_global(Reader *reader, Items *items);
bool read_origin(Reader *reader, Items *items);
MirMode take_mode(Items *items);
bool check_mode(Reader *reader, const Sexp *at, MirParam param);
bool take_results(Reader *reader, Items *items, MirSignature *signature);

/* read_function.c */
bool declare_function(Reader *reader, Items *items);
bool define_function(Reader *reader, Items *items);

/* read_instr.c */
Scope operations_scope(Reader *reader);
/* Reads all that follows the results, but for a switch's arms. */
bool read_operation(Reader *reader, Items *items, MirInstr *instr);
bool infer_results(Reader *reader, const MirFunction *function, MirInstr *instr);
bool read_arms(Reader *reader, Items *items, MirInstr *instr);

#endif
