#include "interp/fast/machine.h"

#include "interp/fast/prepare.h"

/* Address space only. It holds a million frames of 64 words. */
enum { STACK_BYTES = 512 << 20 };

/* Counts a slot for each variable, a spare one, and room to pass the longest list of arguments twice over. */
static size_t frame_bound(const MirProgram *program) {
    size_t words = 0;
    EACH (i, program->functions) words = MAX(words, program->functions.items[i]->variable_count);
    EACH (i, program->types) words = MAX(words, program->types.items[i]->signature.params.count);
    return sizeof(Frame) + (3 * words + 1) * sizeof(Word);
}

static void declare_routines(Machine *machine) {
    const MirProgram *program = machine->image->program;
    machine->routines = NEW_ARRAY(machine->image->arena, Routine, program->functions.count);
    EACH (i, program->functions) machine->routines[i].entry = prepare_later(machine, i);
    machine->applied = NEW_ARRAY(machine->image->arena, Routine *, RT_FIRST_LAYOUT + program->layouts.count);
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        if (layout->function) machine->applied[layout->id] = &machine->routines[layout->function->id];
    }
}

Machine *machine_new(Image *image) {
    Machine *machine = NEW(image->arena, Machine);
    size_t largest_frame = frame_bound(image->program), size = STACK_BYTES;
    char *stack = image_map_stack(image, 2 * largest_frame, &size);
    *machine = (Machine){.stack_limit = (Frame *)(stack + largest_frame),
                         .outermost = (Frame *)(stack + size) - 1,
                         .image = image};
    declare_routines(machine);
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
    Frame *frame = machine->outermost;
    *frame = (Frame){.call = &call};
    const Node *entry = machine->routines[function->id].entry;
    entry->run(entry, frame, machine);
    return machine->unwound;
}
