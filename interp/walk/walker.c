#include "interp/walk/walker.h"

#include "runtime/watch.h"

static size_t longest_list_of_values(const MirProgram *program) {
    size_t longest = 0;
    EACH (i, program->functions)
        EACH_BLOCK (block, program->functions.items[i]) {
            longest = MAX(longest, block->params.count);
            longest = MAX(longest, block->last->args.count);
        }
    return longest;
}

Walker *walker_new(Image *image, GHashTable *tallies) {
    MirFunctions functions = image->program->functions;
    Walker *walker = NEW(image->arena, Walker);
    *walker = (Walker){.image = image, .tallies = tallies};
    walker->passed = NEW_ARRAY(image->arena, Word, longest_list_of_values(image->program));

    size_t most_variables = 0;
    EACH (i, functions) {
        walker->slot_count += functions.items[i]->variable_count;
        most_variables = MAX(most_variables, functions.items[i]->variable_count);
    }
    VariableSlot *slots = walker->all_slots = NEW_ARRAY(image->arena, VariableSlot, walker->slot_count);
    walker->variables = NEW_ARRAY(image->arena, Variables, functions.count);
    EACH (i, functions) {
        walker->variables[i].slots = slots;
        slots += functions.items[i]->variable_count;
    }

    /* The limit is tested at calls only, so beyond it there is room for all that one call can save. */
    size_t largest_call = sizeof(Activation) + most_variables * sizeof(SavedSlot), size = 0;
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
