/* Any bytes give a module, nothing in it is damaged without an error, and formatting is idempotent. */
#include "frontend/syntax/parser.h"
#include "frontend/syntax/format.h"
#include "tests/libfuzzer/input.h"

#include <string.h>

void consume(Arena *arena, const Source *source, Diagnostics *errors) {
    const Module *module = parse_module(arena, source, errors);
    if (errors->list.count > 0) return;
    g_assert(module->ident.name && !module->is_damaged);
    EACH (i, module->decls) g_assert(!module->decls.items[i]->is_damaged);
    const char *once = format_source(arena, source, errors);
    g_assert(once);
    g_assert_cmpstr(format_source(arena, source_from_text(arena, source->path, once, strlen(once)), errors),
                    ==, once);
}
