#include "interp/walk/walker.h"

#include "interp/walk/slots.h"
#include "runtime/watch.h"

/* Address space only. It holds a million calls that each define 250 variables before the next. */
static const size_t STACK_BYTES = (size_t)2 << 30;

Walker walker;

void walker_start(Image *image) {
    const MirProgram *program = image->program;
    EACH (i, program->statics) program->statics.items[i]->integer = image->statics[i].integer;
    size_t most_slots = 0;
    EACH (i, program->functions) {
        size_t slots = slots_number(program->functions.items[i]);
        most_slots = MAX(most_slots, slots);
    }

    size_t largest_frame = sizeof(Activation) + most_slots * sizeof(Word), size = STACK_BYTES;
    char *stack = image_map_stack(image, largest_frame, &size);
    walker = (Walker){.image = image,
                      .outermost = (Activation *)stack,
                      .last_frame = (Activation *)(stack + size - largest_frame),
                      .largest_frame = largest_frame,
                      .passed = NEW_ARRAY(image->arena, Word, most_slots)};
}

__attribute__((noreturn)) static void fail(Fault fault) {
    Chain calls;
    chain_start(&calls, NULL);
    for (const Activation *frame = walker.innermost; frame; frame = frame->caller)
        chain_add(&calls, frame->instr);
    report_fault(walker.image->arena, fault, rt_site, &calls);
}

void walker_fail(FaultKind kind, RtObject *object) {
    fail((Fault){kind, object, .is_inside = false});
}

void walker_fail_inside(FaultKind kind, RtObject *object) {
    fail((Fault){kind, object, .is_inside = true});
}
