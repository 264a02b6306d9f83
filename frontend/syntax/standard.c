#include "frontend/syntax/standard.h"

#include "frontend/syntax/parser.h"

#include <string.h>

#define STANDARD_MODULE(symbol, path)                                                                        \
    extern const char symbol[];                                                                              \
    extern const size_t symbol##_size;
#include "standard_modules.def"
#undef STANDARD_MODULE

const char *const standard_modules[] = {
#define STANDARD_MODULE(symbol, path) path,
#include "standard_modules.def"
#undef STANDARD_MODULE
    NULL};

bool is_standard_path(const char *path) {
    return g_str_has_prefix(path, "std/");
}

const Source *standard_source(Arena *arena, const char *path) {
    const Source sources[] = {
#define STANDARD_MODULE(symbol, path) {path ".ail", symbol, symbol##_size},
#include "standard_modules.def"
#undef STANDARD_MODULE
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if (strcmp(standard_modules[i], path) == 0) return arena_copy(arena, &sources[i], sizeof(Source));
    return NULL;
}

const Module *const *parse_standard_library(Arena *arena) {
    const Module **modules = NEW_ARRAY(arena, const Module *, G_N_ELEMENTS(standard_modules));
    for (size_t i = 0; standard_modules[i]; i++) {
        Module *module =
            parse_module(arena, standard_source(arena, standard_modules[i]), diagnostics_new(arena));
        module->is_standard = true;
        modules[i] = module;
    }
    return modules;
}
