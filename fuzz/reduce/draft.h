/* A program's text as the reducer sees it. Everything in it lives in its arena. */
#ifndef FUZZ_REDUCE_DRAFT_H
#define FUZZ_REDUCE_DRAFT_H

#include "base/sexp.h"
#include "frontend/check/program.h"

typedef VEC(const Sexp *) Nodes;

typedef struct {
    Arena *arena;
    const Source *source;
    SexpFile *file;
    Nodes nodes;   /* the module first; none if the text is not one form */
    uint64_t size; /* nodes count most, then their spelling */

    /* From draft_study. */
    const Program *program; /* with its mentions */
    GHashTable *types;      /* of terms, by their spans */
    Nodes unused;           /* the declarations that neither `main` nor an instance leads to */
} Draft;

Draft draft_read(const char *path, const char *text);
/* NULL unless the draft is well typed. `options` says where its imports are. */
const Program *draft_check(const Draft *draft, CheckOptions options);
/* Checks a well-typed draft. Puts its declarations in the order that `main` reaches them, each breadth first:
 * an early edit then cuts off much that would have come later. */
void draft_study(Draft *draft, CheckOptions options);
/* NULL unless the node is a term. */
Type *draft_type(const Draft *draft, const Sexp *node);

/* The node and everything inside it, breadth first, down to `depth` levels below it. */
Nodes nodes_within(Arena *arena, const Sexp *node, uint32_t depth);
/* The module's item that holds this offset. */
const Sexp *draft_declaration_at(const Draft *draft, uint32_t offset);

#endif
