/* The words of the MIR's text, for both the printer and the reader. */
#ifndef MIR_TEXT_SYNTAX_H
#define MIR_TEXT_SYNTAX_H

#include "base/source.h"
#include "mir/mir.h"

/* The head word of a type's declaration. NULL for the kinds that have one built-in type. */
const char *mir_kind_word(MirKind kind);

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
