/* Writing the parts of a page of `ail doc`, as plain text or as Markdown. */
#ifndef CLI_DOC_PAGE_H
#define CLI_DOC_PAGE_H

#include "frontend/syntax/module.h"

typedef struct {
    GString *out;
    bool markdown;
} Page;

void start_paragraph(const Page *page);
void add_heading(const Page *page, int level, const char *title);
/* Something written in AILang, and under it the doc, if that is not NULL. */
void add_explained(const Page *page, const char *code, const char *doc);
/* One line of a listing: a name, and the first sentence of its doc, which may be NULL. */
void add_summary(const Page *page, const char *name, const char *doc);
void add_entry(const Page *page, const Decl *decl);
bool is_documented(const Decl *decl);
/* The entries of the module's documented declarations, in their sections. */
void add_declarations(const Page *page, Arena *arena, const Module *module);

#endif
