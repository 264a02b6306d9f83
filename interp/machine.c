#include "interp/machine.h"

#include "interp/prepare.h"
#include "runtime/panic.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* Address space only. It holds a million frames of 64 words. */
enum { STACK_BYTES = 512 << 20 };

static void unmap_stack(void *machine) {
    munmap(((Machine *)machine)->stack, ((Machine *)machine)->stack_size);
}

/* Counts a slot for each variable, a spare one, and room to pass the longest list of arguments twice over. */
static size_t frame_bound(const MirProgram *program) {
    size_t words = 0;
    EACH (i, program->functions) words = MAX(words, program->functions.items[i]->variable_count);
    EACH (i, program->types) words = MAX(words, program->types.items[i]->signature.params.count);
    return sizeof(Frame) + (3 * words + 1) * sizeof(Word);
}

static void map_stack(Machine *machine) {
    struct rlimit space;
    getrlimit(RLIMIT_AS, &space);
    machine->largest_frame = frame_bound(machine->program);
    machine->stack_size = MIN((rlim_t)STACK_BYTES, space.rlim_cur / 32 * 8) + 2 * machine->largest_frame;
    machine->stack = mmap(NULL, machine->stack_size, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (machine->stack == MAP_FAILED) rt_out_of_memory();
    machine->stack_limit = (Frame *)(machine->stack + machine->largest_frame);
    arena_adopt(machine->arena, machine, unmap_stack);
}

static void build_statics(Machine *machine) {
    MirValues statics = machine->program->statics;
    machine->statics = NEW_ARRAY(machine->arena, Word, statics.count);
    EACH (i, statics) {
        const MirValue *object = statics.items[i];
        size_t size = 0;
        char *image = mir_static_image(machine->arena, object, &size);
        machine->statics[i].pointer = image;
        if (object->kind == MIR_TEXT) continue;
        EACH (j, object->fields) {
            const MirValue *field = object->fields.items[j];
            if (field->kind != MIR_WORD)
                memcpy(image + mir_static_field(object, j).offset, &machine->statics[field->id],
                       sizeof(Word));
        }
    }
}

static void declare_routines(Machine *machine) {
    const MirProgram *program = machine->program;
    machine->routines = NEW_ARRAY(machine->arena, Routine, program->functions.count);
    EACH (i, program->functions) machine->routines[i].entry = prepare_later(machine, i);
    machine->applied = NEW_ARRAY(machine->arena, Routine *, RT_FIRST_LAYOUT + program->layouts.count);
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        if (layout->function) machine->applied[layout->id] = &machine->routines[layout->function->id];
    }
}

static size_t instruction_count(const MirFunction *function) {
    size_t count = 0;
    EACH_BLOCK (block, function) count += block_length(block);
    return count;
}

size_t interp_instruction_count(const MirProgram *program) {
    size_t count = 0;
    EACH (i, program->functions) count += instruction_count(program->functions.items[i]);
    return count;
}

static void number_tallies(Machine *machine) {
    MirFunctions functions = machine->program->functions;
    size_t *first = machine->first_tallies = NEW_ARRAY(machine->arena, size_t, functions.count + 1);
    EACH (i, functions) first[i + 1] = first[i] + instruction_count(functions.items[i]);
}

Machine *machine_new(Arena *arena, const MirProgram *program, const InterpOptions *options) {
    Machine *machine = NEW(arena, Machine);
    *machine = (Machine){.program = program, .options = options, .arena = arena};
    machine->globals = NEW_ARRAY(arena, Word, program->globals.count);
    map_stack(machine);
    build_statics(machine);
    declare_routines(machine);
    if (options->tallies) number_tallies(machine);
    return machine;
}

static HANDLER_ABI void stop(const Node *node, Frame *frame, Machine *machine) {
    (void)frame;
    machine->unwound = node->key;
}

bool machine_call(Machine *machine, const MirFunction *function) {
    static const Node returned = {.run = stop, .key = false};
    static const Node unwound = {.run = stop, .key = true};
    static const Node call = {.next = &returned, .other = &unwound};
    Frame *frame = (Frame *)(machine->stack + machine->stack_size) - 1;
    *frame = (Frame){.call = &call};
    const Node *entry = machine->routines[function->id].entry;
    entry->run(entry, frame, machine);
    machine->instr = NULL;
    machine->frame = NULL;
    return machine->unwound;
}
