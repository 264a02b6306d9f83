/* A Str that is built only to be appended is built on the end of the other instead, which saves making it.
 *
 *     str_concat(out, str_push_int("n=", n))    =>    str_push_int(str_concat(out, "n="), n)
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/steps.h"

/* The tables go by the ids of the variables that there were at the start. */
typedef struct {
    MirBuilder builder;
    uint32_t *uses;
    const MirBlock **homes; /* the block of each primitive that the walk has passed */
    uint32_t count;
} Appends;

/* The primitive that makes the value in this block, if the value has just one use. */
static const MirInstr *private_maker(const Appends *appends, const MirValue *value) {
    const MirInstr *made = mir_made_by(value, MIR_PRIM);
    if (!made || value->id >= appends->count) return NULL;
    return appends->uses[value->id] == 1 && appends->homes[value->id] == appends->builder.block ? made : NULL;
}

/* Adds a step to the chain that ends in `last`. What `last` did moves to a new instruction before it, and
 * `last` becomes the step, so that the uses of its result stay right. */
static void follow_with(Appends *appends, MirInstr *last, MirPrim prim, MirValues args) {
    MirValue *so_far = last->args.items[0];
    const MirValue *tail = last->args.items[1];
    if (last->prim != PRIM_STR_CONCAT || tail->kind != MIR_TEXT || tail->length > 0)
        so_far = mir_emit_prim(&appends->builder, last->prim, last->args)->results.items[0];
    last->prim = prim;
    last->args = mir_values_copy(appends->builder.program->arena, args);
    last->args.items[0] = so_far;
}

static bool append_in_place(Appends *appends, MirInstr *concat) {
    const MirInstr *chain[APPEND_CHAIN];
    uint32_t length = 0;
    MirValue *base = concat->args.items[1];
    const MirInstr *made = private_maker(appends, base);
    if (made && made->prim == PRIM_CHAR_TO_STR) {
        concat->prim = PRIM_STR_PUSH;
        concat->args.items[1] = made->args.items[0];
        return true;
    }
    for (; made && mir_has_trait(made, MIR_TRAIT_APPENDS) && length < APPEND_CHAIN;
         made = private_maker(appends, base)) {
        if (made->prim != PRIM_STR_RESERVE) chain[length++] = made;
        base = made->args.items[0];
    }
    if (length == 0) return false;
    appends->builder.before = concat;
    appends->builder.site = concat->site;
    concat->args.items[1] = base;
    while (length-- > 0) follow_with(appends, concat, chain[length]->prim, chain[length]->args);
    return true;
}

bool mir_append_directly(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    g_autofree uint32_t *uses = mir_count_uses(function);
    g_autofree const MirBlock **homes = g_new0(const MirBlock *, function->variable_count + 1);
    Appends appends = {{.program = program, .function = function}, uses, homes, function->variable_count};
    bool gained = false;
    EACH_BLOCK (block, function) {
        appends.builder.block = block;
        EACH_INSTR (instr, block) {
            if (instr->op == MIR_PRIM && instr->results.count > 0) homes[instr->results.items[0]->id] = block;
            if (mir_is_prim(instr, PRIM_STR_CONCAT)) gained |= append_in_place(&appends, instr);
        }
    }
    return gained;
}
