/* The parser: from a source text to a module whose names are not yet resolved. */
#ifndef FRONTEND_SYNTAX_PARSER_H
#define FRONTEND_SYNTAX_PARSER_H

#include "base/diagnostics.h"
#include "frontend/syntax/module.h"

/* Never NULL: what does not parse is reported, and left out or marked invalid. */
Module *parse_module(Arena *arena, const Source *source, Diagnostics *errors);

/* Parses the prelude's types and classes, and leaves its functions at STAGE_SKIMMED. */
Module *skim_prelude(Arena *arena, const Source *source, Diagnostics *errors);
void parse_skimmed(Arena *arena, Decl *decl, Diagnostics *errors);

/* The words that start a term; NULL past the last. */
const char *term_head_word(size_t index);

#endif
