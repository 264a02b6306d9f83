/* The checker: load a module and its imports, and check names, types, effects, classes and patterns.
 *
 * Needs:  an entry file, or its text.
 * Gives:  the trees of frontend/syntax/ with their "checked" fields filled in, and every independent error.
 *         Despite errors the trees are whole, with *_INVALID where something was wrong.
 *
 * The prelude is parsed and checked a declaration at a time, when one is first used. What depends on
 * specialisation (growing types, a constant that reaches itself, a Ref's content) is left to lowering. */
#ifndef FRONTEND_CHECK_PROGRAM_H
#define FRONTEND_CHECK_PROGRAM_H

#include "base/diagnostics.h"
#include "frontend/check/types.h"

typedef struct {
    const char *path;
    const char *text; /* the entry file's; NULL to read it from `path` */
    size_t length;
    const char *const *import_folders; /* ends with NULL; may be NULL */
    /* Optional: gives the text to use for an imported file in place of what is on disk, or NULL. */
    const char *(*overlay)(const char *path, void *context);
    void *overlay_context;
    bool record_mentions;
} CheckOptions;

/* A name in a user's module, at a use or at its definition, and what it stands for. */
typedef struct {
    Span span;
    Span definition; /* without a source for a built-in type */
    Type *type;      /* at this position; NULL for a class or a module */
    const Decl
        *decl; /* what is named (for a constructor or a field, its type); NULL for a local or a module */
    const Decl *within; /* NULL for an import */
    const Local *local; /* or NULL */
} Mention;

typedef struct {
    Arena *arena;
    Diagnostics *errors;
    Module *prelude;
    Module *entry;         /* NULL if its file cannot be read */
    VEC(Module *) modules; /* without the prelude; each after its imports, so the entry is last */
    Decl *main;            /* the entry module's, or NULL */
    Decls tests;           /* the entry module's */
    Decl *builtin_types[BUILTIN_COUNT];
    Decl *builtin_classes[CLASS_COUNT];
    VEC(Mention) mentions; /* if asked for; in no order */
    struct Checker *checker;
} Program;

/* Never NULL. The program is valid if no error was added. All of it is freed with the arena. */
Program *program_check(Arena *arena, const CheckOptions *options, Diagnostics *errors);

/* Adds the entry module's warnings to `program->errors`, unless that holds an error. Call it after lowering,
 * on a program that was checked with `record_mentions`. */
void program_add_warnings(Program *program);
/* A file of the prelude is no valid module by itself. If the entry file has the text of one, this replaces
 * its errors with what is found in that part of the prelude, and returns true. */
bool program_review_prelude_copy(Program *program);

/* Call this before reading a function's or a constant's body: those inside `ail` are checked on demand. */
void program_check_body(Program *program, Decl *decl);
/* Checks all of the prelude, and so fills in every declaration of `program->prelude`. */
void program_check_prelude(Program *program);
/* The prelude's value, type or class of that name, private or not; NULL if there is none. */
Decl *prelude_find(Program *program, NameSpace space, const char *name);

/* The instance that the program declares for a class and a data type, or NULL. */
Decl *class_instance(const Decl *class, const Decl *data);

#endif
