#include "mir/passes/resources.h"

void mir_mark_resource_holders(MirProgram *program) {
    if (!mir_uses_prim(program, PRIM_HANDLE_NEW) && !mir_uses_prim(program, PRIM_OPENED_FILE)) return;
    Arena *scratch = arena_new();
    MirTypes *containers = NEW_ARRAY(scratch, MirTypes, program->types.count);
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        EACH (j, layout->fields) PUSH(scratch, containers[layout->fields.items[j].type->id], layout->type);
    }
    MirTypes holders = {0};
    PUSH(scratch, holders, program->resource_type);
    program->resource_type->holds_resource = true;
    EACH (i, holders) {
        MirTypes around = containers[holders.items[i]->id];
        EACH (j, around) {
            if (!around.items[j]->holds_resource) PUSH(scratch, holders, around.items[j]);
            around.items[j]->holds_resource = true;
        }
    }
    arena_free(scratch);
}
