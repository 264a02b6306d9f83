#include "interp/walk/walker.h"

#include "runtime/watch.h"

/* Address space only. It holds a million calls that each define 85 variables before the next. */
static const size_t STACK_BYTES = (size_t)2 << 30;

static size_t longest_list_of_values(const MirProgram *program) {
    size_t longest = 0;
    EACH (i, program->functions)
        EACH_BLOCK (block, program->functions.items[i]) {
            longest = MAX(longest, block->params.count);
            longest = MAX(longest, block->last->args.count);
        }
    return longest;
}

static void add_variables(Walker *walker, MirValues variables) {
    EACH (i, variables) PUSH(walker->image->arena, walker->variables, variables.items[i]);
}

Walker *walker_new(Image *image, GHashTable *tallies) {
    MirFunctions functions = image->program->functions;
    Walker *walker = NEW(image->arena, Walker);
    *walker = (Walker){.image = image, .tallies = tallies};
    walker->passed = NEW_ARRAY(image->arena, Word, longest_list_of_values(image->program));

    walker->running = NEW_ARRAY(image->arena, uint32_t, functions.count);
    EACH (i, image->program->statics) image->program->statics.items[i]->integer = image->statics[i].integer;
    size_t most_variables = 0;
    EACH (i, functions) {
        most_variables = MAX(most_variables, functions.items[i]->variable_count);
        EACH_BLOCK (block, functions.items[i]) {
            add_variables(walker, block->params);
            EACH_INSTR (instr, block) add_variables(walker, instr->results);
        }
    }

    /* The limit is tested at calls only, so beyond it there is room for all that one call can save. */
    size_t largest_call = sizeof(Activation) + most_variables * sizeof(SavedSlot), size = STACK_BYTES;
    walker->stack = walker->top = image_map_stack(image, largest_call, &size);
    walker->limit = walker->stack + size - largest_call;
    return walker;
}

void walker_fail(const Walker *walker, Fault fault) {
    Chain calls;
    chain_start(&calls, walker->instr);
    for (const Activation *activation = walker->activation; activation; activation = activation->caller)
        chain_add(&calls, activation->call);
    report_fault(walker->image->arena, fault, rt_site, &calls);
}
