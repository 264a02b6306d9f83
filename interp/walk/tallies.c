#include "interp/walk/tallies.h"

#include "runtime/object.h"

size_t interp_instruction_count(const MirProgram *program) {
    size_t count = 0;
    EACH (i, program->functions)
        EACH_BLOCK (block, program->functions.items[i])
            EACH_INSTR (instr, block) count++;
    return count;
}

GHashTable *tallies_index(const Image *image, InterpTally *tallies) {
    GHashTable *index = arena_table(image->arena, NULL, NULL);
    EACH (i, image->program->functions)
        EACH_BLOCK (block, image->program->functions.items[i])
            EACH_INSTR (instr, block) g_hash_table_insert(index, instr, tallies++);
    return index;
}

void tallies_add(GHashTable *index, const MirInstr *instr, const RtObject *first) {
    InterpTally *tally = g_hash_table_lookup(index, instr);
    if (!tally) return; /* the walker's own `unwind` */
    tally->runs++;
    tally->on_heap += rt_is_object(first) && first->count != RT_IMMORTAL;
    tally->unique += rt_is_object(first) && rt_is_unique(first);
}
