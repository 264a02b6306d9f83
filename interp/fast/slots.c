/* Variables that jumps connect form a web, which has a home slot that no other variable takes. The others
 * share a small pool. Blocks come in an order that visits a definition before its uses, so one pass that
 * knows what is live on entry to each block is enough. */
#include "interp/fast/slots.h"

enum { POOL_SIZE = 64 };
static const uint32_t NO_SLOT = UINT32_MAX;

typedef struct {
    uint32_t web;           /* a union-find parent */
    uint32_t home;          /* of a web's root */
    const MirValue *passed; /* a parameter that this variable is passed to */
    const MirBlock *enters; /* the last block that it was seen to be live in */
} Ties;

typedef struct {
    LiveRanges life;
    FrameSlots slots;
    Ties *ties;
    uint32_t *busy_until; /* by slot */
    uint32_t pool[POOL_SIZE], pool_count;
} Allocator;

static Ties *web_of(Allocator *allocator, uint32_t variable) {
    Ties *ties = allocator->ties;
    while (ties[variable].web != variable) variable = ties[variable].web = ties[ties[variable].web].web;
    return &ties[variable];
}

static void tie(Allocator *allocator, const MirValue *arg, const MirValue *param, const MirBlock *target) {
    if (arg->kind != MIR_VARIABLE || allocator->ties[arg->id].enters == target) return;
    const VariableLife *variables = allocator->life.variables;
    if (variables[arg->id].unknown || variables[param->id].unknown || !variables[param->id].uses) return;
    if (!allocator->ties[arg->id].passed) allocator->ties[arg->id].passed = param;
    web_of(allocator, arg->id)->web = web_of(allocator, param->id)->web;
}

/* What is live in the target beside a parameter can never share its slot, so it stays out of the web. */
static void tie_jumps_to(Allocator *allocator, const MirBlock *target) {
    const BlockLife *life = &allocator->life.blocks[target->id];
    EACH (i, life->entering) allocator->ties[life->entering.items[i].variable].enters = target;
    EACH (i, target->params) allocator->ties[target->params.items[i]->id].enters = target;
    for (const UsePoint *edge = life->edges; edge; edge = edge->more)
        EACH (i, target->params) tie(allocator, edge->instr->args.items[i], target->params.items[i], target);
}

static bool is_free(const Allocator *allocator, uint32_t slot, uint32_t position) {
    return slot != NO_SLOT && allocator->busy_until[slot] <= position;
}

static uint32_t pooled_slot(Allocator *allocator, uint32_t position) {
    for (uint32_t i = 0; i < allocator->pool_count; i++)
        if (is_free(allocator, allocator->pool[i], position)) return allocator->pool[i];
    if (allocator->pool_count < POOL_SIZE) allocator->pool[allocator->pool_count++] = allocator->slots.count;
    return allocator->slots.count++;
}

static uint32_t choose_slot(Allocator *allocator, const MirValue *variable, uint32_t position) {
    const MirValue *passed = allocator->ties[variable->id].passed;
    if (allocator->life.variables[variable->id].unknown) return allocator->slots.count++;
    if (variable->def && !passed) return pooled_slot(allocator, position);

    uint32_t wished = passed ? allocator->slots.of_variable[passed->id] : NO_SLOT;
    if (is_free(allocator, wished, position)) return wished;
    Ties *web = web_of(allocator, variable->id);
    if (web->home == NO_SLOT) web->home = allocator->slots.count++;
    if (is_free(allocator, web->home, position)) return web->home;
    return variable->def ? pooled_slot(allocator, position) : allocator->slots.count++;
}

static void define(Allocator *allocator, MirValues variables, uint32_t position) {
    bool is_entry = position == 0;
    EACH (i, variables) {
        uint32_t id = variables.items[i]->id;
        uint32_t slot =
            is_entry ? allocator->slots.count++ : choose_slot(allocator, variables.items[i], position);
        if (is_entry) web_of(allocator, id)->home = slot;
        allocator->slots.of_variable[id] = slot;
        allocator->busy_until[slot] = MAX(allocator->life.variables[id].until, position + 1);
    }
}

static void assign_in_block(Allocator *allocator, const MirBlock *block) {
    const BlockLife *life = &allocator->life.blocks[block->id];
    EACH (i, life->entering) {
        Life entering = life->entering.items[i];
        allocator->busy_until[allocator->slots.of_variable[entering.variable]] = entering.until;
    }
    uint32_t position = life->position;
    define(allocator, block->params, position);
    EACH_INSTR (instr, block) define(allocator, instr->results, ++position);
}

FrameSlots slots_assign(Arena *arena, const MirFunction *function, LiveRanges life) {
    uint32_t count = function->variable_count;
    Allocator allocator = {.life = life,
                           .slots.of_variable = NEW_ARRAY(arena, uint32_t, count),
                           .ties = NEW_ARRAY(arena, Ties, count),
                           .busy_until = NEW_ARRAY(arena, uint32_t, count)};
    for (uint32_t id = 0; id < count; id++) {
        allocator.ties[id] = (Ties){.web = id, .home = NO_SLOT};
        allocator.slots.of_variable[id] = NO_SLOT;
    }
    EACH_BLOCK (block, function) tie_jumps_to(&allocator, block);
    EACH_BLOCK (block, function) assign_in_block(&allocator, block);
    return allocator.slots;
}
