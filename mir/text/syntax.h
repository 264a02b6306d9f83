/* The words of the MIR's text, which the printer and the reader share. */
#ifndef MIR_TEXT_SYNTAX_H
#define MIR_TEXT_SYNTAX_H

#include "base/source.h"
#include "mir/mir.h"

/* What stands between an operation's name and its arguments. */
typedef enum {
    SUBJECT_NONE,
    SUBJECT_CALLEE,
    SUBJECT_LAYOUT,
    SUBJECT_FIELD, /* a layout and an index */
    SUBJECT_GLOBAL,
    SUBJECT_MARK,
    SUBJECT_LOCAL,
    SUBJECT_TARGET,
} MirSubject;

typedef struct {
    const char *name; /* NULL for MIR_PRIM, which goes by its primitive's name */
    MirSubject subject;
} MirOpSyntax;

enum { MIR_OP_COUNT = MIR_UNREACHABLE + 1, MIR_KIND_COUNT = MIR_MAP + 1 };

extern const MirOpSyntax mir_op_syntax[MIR_OP_COUNT];
/* The head word of a type's declaration. NULL for the kinds that have one built-in type. */
extern const char *const mir_kind_words[MIR_KIND_COUNT];

/* The kind of type that this word declares, or MIR_INT if it declares none. */
MirKind mir_kind_named(const char *word);

/* A value of a program's `written` table. Its key is a declaration, a block, an instruction or a variable,
 * or for the header, the program. */
typedef struct {
    Span span;
    const char *name; /* of a variable or a block */
} MirWritten;

/* NULL if the part was not read from text. */
const MirWritten *mir_written(const MirProgram *program, const void *part);

/* Separates a name from the number that makes it unique. */
enum { MIR_NAME_SUFFIX = '#' };

#endif
