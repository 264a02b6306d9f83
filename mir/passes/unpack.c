/* Release specialisation. Counting puts the retains of the fields that outlive an object directly before the
 * release of the object, so only neighbouring instructions need to be matched. */
#include "mir/build.h"
#include "mir/forward.h"
#include "mir/passes/passes.h"

typedef struct {
    MirProgram *program;
    GHashTable *taken; /* the field numbers that the current instruction keeps */
} Fuser;

static void keep(Fuser *fuser, MirBlock *block, MirInstr *end, MirInstr *retain) {
    MirValue *part = retain->args.items[0];
    const MirInstr *read = mir_made_by(part, MIR_FIELD);
    if (!read || read->args.items[0] != end->args.items[0]) return;
    if (end->op == MIR_UNPACK && read->layout != end->layout) return; /* only in code that never runs */
    if (!g_hash_table_add(fuser->taken, &read->layout->fields.items[read->index])) return;
    end->op = MIR_UNPACK;
    end->layout = read->layout;
    PUSH(fuser->program->arena, end->args, part);
    mir_remove(block, retain);
}

static void fuse(Fuser *fuser, MirBlock *block, MirInstr *end) {
    MirInstr *first = end;
    while (first->previous && first->previous->op == MIR_RETAIN) first = first->previous;
    for (MirInstr *retain = first, *next = NULL; retain != end; retain = next) {
        next = retain->next;
        keep(fuser, block, end, retain);
    }
    g_hash_table_remove_all(fuser->taken);
}

void mir_specialise_releases(MirProgram *program) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Fuser fuser = {program, taken};
    EACH (i, program->functions) {
        EACH_BLOCK (block, program->functions.items[i])
            EACH_INSTR (instr, block)
                if (instr->op == MIR_RELEASE || instr->op == MIR_UNPACK) fuse(&fuser, block, instr);
    }
}
