/* Groups come from Tarjan's algorithm, which finishes each after all those that it calls. */
#include "mir/passes/call_graph.h"

struct CallNode {
    MirFunction *function; /* NULL for a closure type */
    VEC(CallNode *) callees;
    MirGroup *group; /* NULL until the group is finished */
    bool allocates;  /* in its own code */
    bool is_guarded; /* a call of it has a handler */
    /* The state of the search. */
    uint32_t number, lowest;  /* from 1, in the order of meeting; the least number that it leads back to */
    uint32_t tried;           /* how many of its callees */
    CallNode *caller, *below; /* in the search tree, and on the stack of unfinished nodes */
};

typedef struct {
    MirCallGraph *calls;
    CallNode *unfinished; /* the top of the stack */
    uint32_t met;
} GroupSearch;

static CallNode *callee_of(const MirCallGraph *calls, const MirInstr *instr) {
    if (mir_is_direct_call(instr)) return &calls->functions[instr->callee->id];
    return mir_is_apply(instr) ? &calls->types[instr->args.items[0]->type->id] : NULL;
}

static bool builds_panic_message(const MirBlock *block, const MirInstr *instr) {
    const MirInstr *end = block->last->previous;
    return end && mir_is_prim(end, PRIM_PANIC) && instr->results.count == 1 &&
           instr->results.items[0]->type->kind == MIR_STR;
}

bool mir_allocates_itself(const MirBlock *block, const MirInstr *instr) {
    if (builds_panic_message(block, instr)) return false;
    if (instr->op == MIR_PRIM)
        return instr->results.count > 0 && mir_is_reference(instr->results.items[0]->type);
    return mir_effect(instr) == MIR_EFFECT_FRESH || mir_has_trait(instr, MIR_TRAIT_RECYCLES) ||
           mir_has_trait(instr, MIR_TRAIT_WRAPS);
}

bool mir_may_allocate(const MirCallGraph *calls, const MirBlock *block, const MirInstr *instr) {
    const CallNode *callee = callee_of(calls, instr);
    return callee ? callee->group->allocates && !builds_panic_message(block, instr)
                  : mir_allocates_itself(block, instr);
}

bool mir_may_recurse(const MirCallGraph *calls, const MirFunction *function, const MirInstr *instr) {
    const CallNode *callee = callee_of(calls, instr);
    return callee && callee->group == calls->functions[function->id].group;
}

bool mir_may_be_caught(const MirCallGraph *calls, const MirFunction *function) {
    return function->signature.may_panic && calls->functions[function->id].group->is_under_catch;
}

static void add_function(MirCallGraph *calls, MirFunction *function) {
    CallNode *node = &calls->functions[function->id];
    node->function = function;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            CallNode *callee = callee_of(calls, instr);
            if (callee && !builds_panic_message(block, instr)) PUSH(calls->arena, node->callees, callee);
            if (callee && instr->unwind) callee->is_guarded = true;
            node->allocates |= mir_allocates_itself(block, instr);
        }
    }
}

static CallNode *meet(GroupSearch *search, CallNode *node, CallNode *caller) {
    node->number = node->lowest = ++search->met;
    node->caller = caller;
    node->below = search->unfinished;
    return search->unfinished = node;
}

static void add_member(Arena *arena, MirGroup *group, const CallNode *node) {
    if (node->function) PUSH(arena, group->functions, node->function);
    group->allocates |= node->allocates;
    group->is_under_catch |= node->is_guarded;
    EACH (i, node->callees) {
        MirGroup *callee = node->callees.items[i]->group;
        group->is_recursive |= callee == group;
        group->allocates |= callee->allocates;
        if (callee != group) PUSH(arena, group->callees, callee);
    }
}

/* The group is the stack from its top down to `first`. */
static void finish_group(GroupSearch *search, const CallNode *first) {
    Arena *arena = search->calls->arena;
    MirGroup *group = NEW(arena, MirGroup);
    group->id = search->calls->groups.count;
    PUSH(arena, search->calls->groups, group);
    for (CallNode *node = search->unfinished; node != first->below; node = node->below) node->group = group;
    for (; search->unfinished != first->below; search->unfinished = search->unfinished->below)
        add_member(arena, group, search->unfinished);
}

static void search_from(GroupSearch *search, CallNode *root) {
    for (CallNode *node = meet(search, root, NULL); node;) {
        if (node->tried == node->callees.count) {
            if (node->lowest == node->number) finish_group(search, node);
            node = node->caller;
            continue;
        }
        CallNode *callee = node->callees.items[node->tried];
        if (callee->number == 0) {
            node = meet(search, callee, node);
            continue;
        }
        if (!callee->group) node->lowest = MIN(node->lowest, callee->lowest);
        node->tried++;
    }
}

MirCallGraph *mir_call_graph_new(const MirProgram *program) {
    Arena *arena = arena_new();
    MirCallGraph *calls = NEW(arena, MirCallGraph);
    *calls = (MirCallGraph){.arena = arena,
                            .functions = NEW_ARRAY(arena, CallNode, program->functions.count),
                            .types = NEW_ARRAY(arena, CallNode, program->types.count)};
    EACH (i, program->functions) add_function(calls, program->functions.items[i]);
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        if (layout->function)
            PUSH(arena, calls->types[layout->type->id].callees, &calls->functions[layout->function->id]);
    }
    GroupSearch search = {.calls = calls};
    EACH (i, program->functions)
        if (calls->functions[i].number == 0) search_from(&search, &calls->functions[i]);
    EACH (i, program->types) /* one that is applied only for a panic message has no caller */
        if (program->types.items[i]->kind == MIR_CLOSURE && calls->types[i].number == 0)
            search_from(&search, &calls->types[i]);
    for (uint32_t i = calls->groups.count; i-- > 0;) {
        const MirGroup *group = calls->groups.items[i];
        EACH (j, group->callees) group->callees.items[j]->is_under_catch |= group->is_under_catch;
    }
    return calls;
}

void mir_call_graph_free(MirCallGraph *calls) {
    arena_free(calls->arena);
}
