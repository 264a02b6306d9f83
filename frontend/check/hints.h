/* Hints for the mistakes of someone who knows other languages. They run only once an error has been found. */
#ifndef FRONTEND_CHECK_HINTS_H
#define FRONTEND_CHECK_HINTS_H

#include "frontend/check/checker.h"

/* What an unknown name may have meant. Both `name` and `help` are NULL if nothing is known. */
typedef struct {
    const char *name;   /* to write in its place, or NULL */
    const char *import; /* the path that must be imported for that, or NULL */
    const char *help;   /* NULL if the name says it all */
} Hint;

/* hints.c */

/* For a name that foreign_names.def lists. */
Hint translate_name(Checker *checker, const Module *module, NameSpace space, Name name);
/* For one that is made of the right words, such as `string_length`, or that the standard library has. */
Hint guess_name(Checker *checker, const Module *module, NameSpace space, Name name);
/* Makes the hint the error's help and its edit. Returns false if it is empty. */
bool give_hint(Diagnostic *error, const Module *module, Hint hint);
/* The prelude's function that does for a `subject` what `function` does for another type; or NULL. */
const char *counterpart_for(Checker *checker, const Decl *function, BuiltinType subject);

/* hints_head_words.c */

/* Explains the errors in forms that were probably meant to call a function named like their head word. */
void explain_head_word_calls(Checker *checker, const Module *module);

#endif
