/* What the reducer's driver and its edits share. */
#ifndef FUZZ_REDUCE_REDUCER_H
#define FUZZ_REDUCE_REDUCER_H

#include "fuzz/reduce/draft.h"
#include "fuzz/reduce/reduce.h"

typedef struct {
    const Reduction *reduction;
    Draft best;
    VEC(Edit) edits;   /* of the candidate that is being made; in the best draft's arena */
    GHashTable *tried; /* checksums of the texts that have been turned down */
    uint32_t at;       /* the index in `best.nodes` of the node that is being shrunk */
    bool is_typed;     /* only edits that the types allow are wanted */
    bool stopped;
} Reducer;

/* Tries some candidates around one node. Once it has given true, the draft and its nodes are gone. */
typedef bool Shrinker(Reducer *r, const Sexp *node);

/* Edits that lie inside an earlier-starting one are dropped. */
void reducer_edit(Reducer *r, Span span, const char *text);
/* Applies and forgets the edits; keeps the result if it is smaller and interesting. */
bool reducer_try(Reducer *r);
bool reducer_try_replacing(Reducer *r, Span span, const char *text);

/* Items `first` up to, and without, `end`. There is at least one. */
Span items_span(const Sexp *list, uint32_t first, uint32_t end);
/* The first item that starts with the word, or NULL. */
const Sexp *clause_of(const Sexp *list, const char *head);
/* All that follows the head. Empty if the list is NULL. */
const char *operands_text(const Reducer *r, const Sexp *list);
bool is_module(const Reducer *r, const Sexp *node);
bool is_call_of(const Sexp *node, const char *name);

/* deletions.c */
Shrinker shrink_comments, shrink_by_deleting;
bool reducer_drop_unused(Reducer *r);

/* local_edits.c: each changes one node. */
/* NULL if no short term has that type. */
const char *constant_of_type(Type *type);
Shrinker shrink_by_hoisting, shrink_by_splicing, shrink_to_constant, shrink_to_variable, shrink_to_self_call,
    shrink_to_if;

/* linked_edits.c: each changes a definition together with its uses. */
Shrinker shrink_import, shrink_parameter, shrink_binder, shrink_by_substituting, shrink_by_inlining,
    shrink_scope;

/* place_edits.c */
Shrinker shrink_place;

/* type_edits.c: each changes a type together with its values. */
Shrinker shrink_ctors, shrink_type;

#endif
