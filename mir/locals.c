#include "mir/locals.h"

#include "mir/build.h"

const MirBinding *mir_bind(MirProgram *program, const MirBinding *older, MirLocalWord word, MirValue *value) {
    MirBinding binding = {word, value, older, older ? older->depth + 1 : 1};
    return arena_copy(program->arena, &binding, sizeof binding);
}

const MirSite *mir_site_with_locals(MirProgram *program, const MirSite *site, const MirLocal *scope,
                                    const MirBinding *bindings) {
    MirSite *copy = (MirSite *)mir_site_new(program, site->position, site->function, site->inlined_at);
    copy->scope = scope;
    copy->bindings = bindings;
    return copy;
}
