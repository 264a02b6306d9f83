/* Searching the names and docs of modules. */
#ifndef CLI_DOC_SEARCH_H
#define CLI_DOC_SEARCH_H

#include "cli/doc_page.h"

typedef VEC(const Module *) SearchedModules;

/* Lists the declarations with the text in their name, and then those whose doc has a word that starts with
 * it. Case does not matter. Returns whether there was any. */
bool add_search_results(const Page *page, SearchedModules modules, const char *text);

#endif
