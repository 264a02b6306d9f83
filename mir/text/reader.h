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

typedef struct FunctionText FunctionText;

typedef struct {
    Arena *arena; /* lasts for the reading only */
    Diagnostics *errors;
    MirProgram *program;
    Scope types, layouts, functions, globals, symbols, statics, operations;
    Scope variables, blocks;      /* of the function being read */
    VEC(FunctionText *) bodies;   /* by a function's id */
    VEC(const MirSite *) origins; /* each a site without a line */
    GHashTable *sites;            /* by origin, line and column */
    GHashTable *bare_objects;     /* by layout, its static object without fields */
} MirReader;

/* The items of a list that are still to be read. */
typedef struct {
    const Sexp *list;
    uint32_t next;
} Unread;

/* read_words.c */
__attribute__((format(printf, 3, 4))) bool read_fail(MirReader *reader, const Sexp *at, const char *format,
                                                     ...);
/* Records where a part of the program stands in the text. */
MirWritten *note_written(MirReader *reader, const void *part, const Sexp *form);
Scope scope_new(MirReader *reader, const char *noun);
bool scope_define(MirReader *reader, Scope *scope, const Sexp *name, void *thing);
void *scope_find(MirReader *reader, const Scope *scope, const Sexp *name);
/* The name without the number that made it unique. */
const char *plain_name(const MirReader *reader, const Sexp *name);
bool starts_with(const Sexp *sexp, char sigil);

/* NULL at the end. */
const Sexp *peek_item(const Unread *items);
/* Takes the next item if it is this word. */
bool take_word(Unread *items, const char *word);
/* These report what is `wanted` if the next item is missing or of another kind. */
const Sexp *take_item(MirReader *reader, Unread *items, const char *wanted);
const Sexp *take_kind(MirReader *reader, Unread *items, SexpKind kind, const char *wanted);
bool take_clause(MirReader *reader, Unread *items, const char *head, Unread *clause);
bool take_index(MirReader *reader, Unread *items, uint32_t *index);
void *take_reference(MirReader *reader, Unread *items, const Scope *scope);
bool take_end(MirReader *reader, const Unread *items);

/* read_values.c */
MirValue *take_value(MirReader *reader, Unread *items);
const char *take_text(MirReader *reader, Unread *items, size_t *length);
/* Takes a position if one is next, and otherwise leaves `site` as it is. */
bool take_site(MirReader *reader, Unread *items, const MirSite *context, const MirSite **site);
/* The position of a form in the text that is being read. */
const MirSite *site_in_text(MirReader *reader, const Sexp *form, const char *function);

/* read_declarations.c. Each takes a top-level form's items after its head. */
bool declare_type(MirReader *reader, Unread *items);
bool define_type(MirReader *reader, Unread *items);
bool read_static(MirReader *reader, Unread *items);
bool read_global(MirReader *reader, Unread *items);
bool read_origin(MirReader *reader, Unread *items);
MirMode take_mode(Unread *items);
bool check_mode(MirReader *reader, const Sexp *at, MirParam param);
bool take_results(MirReader *reader, Unread *items, MirSignature *signature);

/* symbols.c */
bool read_symbol(MirReader *reader, Unread *items);

/* read_function.c */
bool declare_function(MirReader *reader, Unread *items);
bool define_function(MirReader *reader, Unread *items);

/* read_instr.c */
Scope operations_scope(MirReader *reader);
/* Reads all that follows the results, but for a switch's arms. */
bool read_operation(MirReader *reader, Unread *items, MirInstr *instr);
bool infer_results(MirReader *reader, const MirFunction *function, MirInstr *instr);
bool read_arms(MirReader *reader, Unread *items, MirInstr *instr);

#endif
