#include "driver/native.h"

#include "base/stack.h"
#include "driver/compile.h"

typedef struct {
    const MirProgram *program;
    const AotOptions *options;
    const char *path;
    GError **error;
    bool built;
} Build;

static void run_back_end(void *context) {
    Build *build = context;
    build->built = aot_compile(build->program, build->options, build->path, build->error);
}

bool native_build(const MirProgram *program, const AotOptions *options, const char *path, GError **error) {
    Build build = {program, options, path, error, false};
    run_on_large_stack(run_back_end, &build);
    return build.built;
}

unsigned native_llvm_level(uint32_t level) {
    return level <= LEVEL_O0 ? 0 : 2;
}

char **native_command_line(Arena *arena, const char *name, char *const *arguments) {
    VEC(char *) words = {0};
    PUSH(arena, words, (char *)name);
    while (arguments && *arguments) PUSH(arena, words, *arguments++);
    PUSH(arena, words, NULL);
    return words.items;
}
