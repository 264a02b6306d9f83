/* The parser: from a source text to a module whose names are not yet resolved. */
#ifndef FRONTEND_SYNTAX_PARSER_H
#define FRONTEND_SYNTAX_PARSER_H

#include "base/diagnostics.h"
#include "frontend/syntax/module.h"

/* Never NULL: what does not parse is reported, and left out or marked invalid. */
Module *parse_module(Arena *arena, const Source *source, Diagnostics *errors);

/* For tools that only read a text: a module named `prelude` may use the prelude's own forms. */
Module *parse_module_or_prelude(Arena *arena, const Source *source, Diagnostics *errors);

/* Parses the prelude's types and classes, and leaves its functions at STAGE_SKIMMED. */
Module *skim_prelude(Arena *arena, Diagnostics *errors);
void parse_if_skimmed(Arena *arena, Decl *decl, Diagnostics *errors);

/* The head word that a misspelling, or another language's word, stands for; or NULL. */
const char *suggest_head_word(const char *word);

/* Where the `x` of `m.x` starts; the name itself if it has no module. */
const char *name_without_module(const char *name);
/* Whether it is the name of a type, a constructor, a class or an effect. */
bool name_is_capitalised(const char *name);

#endif
