#include "mir/passes/optimise/regions.h"

#include "mir/build.h"

typedef struct {
    MirBlock *home; /* if it is in a region */
    uint32_t local; /* from 1; 0 while nothing outside uses it */
} Definition;

typedef struct {
    MirBuilder builder;
    const uint32_t *regions;
    Definition *definitions; /* by variable id */
    uint32_t local_count;
} Isolation;

static void note_home(Isolation *isolation, MirBlock *block, MirValues values) {
    if (isolation->regions[block->id] == 0) return;
    EACH (i, values) isolation->definitions[values.items[i]->id].home = block;
}

static MirValue *seen_from(Isolation *isolation, MirBuilder *reader, MirValue *value) {
    if (value->kind != MIR_VARIABLE) return value;
    Definition *definition = &isolation->definitions[value->id];
    if (!definition->home ||
        isolation->regions[definition->home->id] == isolation->regions[reader->block->id])
        return value;
    if (definition->local == 0) {
        definition->local = ++isolation->local_count;
        MirBuilder writer = isolation->builder;
        writer.block = definition->home;
        writer.before = definition->home->last;
        mir_emit(&writer, MIR_WRITE, VALUES(value))->index = definition->local - 1;
    }
    MirInstr *read = mir_emit(reader, MIR_READ, NO_VALUES);
    read->index = definition->local - 1;
    return mir_add_result(reader, read, value->type);
}

uint32_t mir_isolate_regions(MirProgram *program, MirFunction *function, const uint32_t *regions) {
    g_autofree Definition *definitions = g_new0(Definition, function->variable_count + 1);
    Isolation isolation = {{.program = program, .function = function}, regions, definitions, 0};
    MirBuilder reader = isolation.builder;
    EACH_BLOCK (block, function) {
        note_home(&isolation, block, block->params);
        reader.block = block;
        EACH_INSTR (instr, block) {
            reader.before = instr;
            EACH (i, instr->args) instr->args.items[i] = seen_from(&isolation, &reader, instr->args.items[i]);
            note_home(&isolation, block, instr->results);
        }
    }
    return isolation.local_count;
}
