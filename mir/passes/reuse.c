/* Reuse: a forward walk that tracks "donors", the objects whose layout is known and whose memory a later
 * `new` could take. Each donor gets an `unpack` where it dies. If no `new` takes the token, that is removed
 * again. */
#include <string.h>

#include "mir/build.h"
#include "mir/forward.h"
#include "mir/passes/budgets.h"
#include "mir/passes/inherited.h"
#include "mir/passes/liveness.h"
#include "mir/passes/passes.h"
#include "mir/passes/sink.h"

typedef struct {
    MirValue *object;
    MirLayout *layout;
    MirToken *token; /* once it is unpacked */
} Donor;

/* An object comes before those that were read from it. */
typedef struct {
    Donor *items;
    uint32_t count;
} Donors;

/* What stays the same from one function to the next. */
typedef struct {
    MirProgram *program;
    const MirCallGraph *calls;
    const Inherited *inherited; /* NULL if only `with` takes tokens, which is promised them in any case */
    bool *is_built;             /* by type id: the function has a `new` of it that may take a token */
} ReusePass;

typedef struct {
    const ReusePass *pass;
    MirBuilder builder;
    const MirGraph *graph;
    Liveness liveness;
    Donors **incoming; /* by block id: what all the edges so far agree on */
    Donors donors;     /* with room for REUSE_DONORS */
    VEC(MirToken *) tokens;
    MirValues
        *put_back; /* by the id of an object: some references of it that a `new` stores where they were */
} Reuser;

static bool takes_token(const ReusePass *pass, const MirInstr *instr) {
    return instr->op == MIR_NEW && instr->layout->type->kind == MIR_DATA &&
           (instr->is_with || pass->inherited);
}

/* Whether a cycle can be entered other than through this block, so that it is no loop. */
static bool is_irreducible(const MirGraph *graph, const MirBlock *block) {
    MirBlocks from = mir_predecessors(graph, block);
    EACH (i, from)
        if (from.items[i]->id >= block->id && !mir_dominates(graph, block, from.items[i])) return true;
    return false;
}

/* ---- Donors ---- */

static void remove_donor(Donors *donors, uint32_t at) {
    memmove(&donors->items[at], &donors->items[at + 1], (--donors->count - at) * sizeof(Donor));
}

static Donor *find_donor(Donors donors, const MirValue *object) {
    EACH (i, donors)
        if (donors.items[i].object == object) return &donors.items[i];
    return NULL;
}

static bool is_declared_borrowed(const MirFunction *function, const MirValue *value) {
    MirValues params = function->blocks.items[0]->params;
    EACH (i, params)
        if (params.items[i] == value) return function->signature.params.items[i].mode == MIR_BORROW;
    return false;
}

static bool is_never_unique(const Reuser *reuser, const MirValue *value) {
    for (uint32_t step = 0; step < LENDER_STEPS && mir_lender(value); step++) value = mir_lender(value);
    if (value->kind != MIR_VARIABLE) return true;
    if (!value->def) return is_declared_borrowed(reuser->graph->function, value);
    return value->def->op == MIR_GLOBAL;
}

static void learn_layout(Reuser *reuser, MirValue *object, MirLayout *layout) {
    Donors *donors = &reuser->donors;
    if (!reuser->pass->is_built[object->type->id] || find_donor(*donors, object) ||
        is_never_unique(reuser, object))
        return;
    if (donors->count == REUSE_DONORS) remove_donor(donors, 0);
    donors->items[donors->count++] = (Donor){.object = object, .layout = layout};
}

static MirToken *unpack_on_trial(Reuser *reuser, Donor donor) {
    MirBuilder *builder = &reuser->builder;
    MirToken *token = NEW(reuser->graph->scratch, MirToken);
    token->block = builder->block;
    token->unpack = mir_emit(builder, MIR_UNPACK, VALUES(donor.object));
    token->unpack->layout = donor.layout;
    mir_add_result(builder, token->unpack, builder->program->token_type);
    PUSH(reuser->graph->scratch, reuser->tokens, token);
    return token;
}

static void unpack_the_dead(Reuser *reuser) {
    EACH (i, reuser->donors) {
        Donor *donor = &reuser->donors.items[i];
        if (!donor->token && !is_held(&reuser->liveness, donor->object))
            donor->token = unpack_on_trial(reuser, *donor);
    }
}

/* A donor whose last use consumes it is dropped. Unpacking it afterwards would make it shared at that use. */
static void forget_the_consumed(Reuser *reuser) {
    for (uint32_t i = reuser->donors.count; i-- > 0;) {
        const Donor *donor = &reuser->donors.items[i];
        if (!donor->token && !is_held(&reuser->liveness, donor->object)) remove_donor(&reuser->donors, i);
    }
}

/* Holding a token at each level of a recursion is free only if the object was there before the recursion. */
static void forget_before_recursion(Reuser *reuser) {
    for (uint32_t i = reuser->donors.count; i-- > 0;) {
        const Donor *donor = &reuser->donors.items[i];
        if (donor->token && !is_inherited(reuser->pass->inherited, reuser->graph->function, donor->object))
            remove_donor(&reuser->donors, i);
    }
}

/* ---- Matching ---- */

/* A token that was made outside a loop cannot serve each of its iterations. */
static bool fits(const Reuser *reuser, const Donor *donor, const MirLayout *layout) {
    const MirBlock *block = reuser->builder.block;
    const MirBlock *loop =
        mir_is_loop_header(reuser->graph, block) ? block : reuser->liveness.loops[block->id];
    return donor->token && donor->layout->type == layout->type && donor->layout->size == layout->size &&
           (!loop || mir_dominates(reuser->graph, loop, donor->token->block));
}

/* The object that already holds this field of a `new` at the same offset, or NULL. */
static const MirValue *holder_of(const MirInstr *instr, uint32_t field) {
    const MirInstr *read = mir_made_by(instr->args.items[field], MIR_FIELD);
    bool stays =
        read && read->layout->fields.items[read->index].offset == instr->layout->fields.items[field].offset;
    return stays ? read->args.items[0] : NULL;
}

static uint32_t fields_kept(const MirInstr *instr, const Donor *donor) {
    uint32_t kept = 0;
    EACH (i, instr->args) kept += holder_of(instr, i) == donor->object;
    return kept;
}

static uint32_t stores_saved(const MirInstr *instr, const Donor *donor) {
    return (donor->layout == instr->layout) + fields_kept(instr, donor);
}

static void note_put_back(Reuser *reuser, const MirInstr *instr) {
    EACH (i, instr->args) {
        const MirValue *holder = holder_of(instr, i);
        MirValue *part = instr->args.items[i];
        if (!holder || holder->kind != MIR_VARIABLE || holder->type != instr->layout->type) continue;
        MirValues *parts = &reuser->put_back[holder->id];
        bool is_new = mir_is_countable(part) && parts->count < REUSE_PUT_BACK;
        EACH (j, *parts) is_new &= parts->items[j] != part;
        if (is_new) PUSH(reuser->graph->scratch, *parts, part);
    }
}

/* Whether the token is better left for a later `new` that rebuilds the donor. A new leaf that took its
 * parent's token in one branch would leave the parent without one in every branch. */
static bool is_spoken_for(const Reuser *reuser, const MirInstr *instr, const Donor *donor) {
    if (instr->is_with || fields_kept(instr, donor) > 0) return false;
    MirValues parts = reuser->put_back[donor->object->id];
    EACH (i, parts) {
        bool is_awaited = is_live(&reuser->liveness, parts.items[i]);
        EACH (j, instr->args) is_awaited &= instr->args.items[j] != parts.items[i];
        if (is_awaited) return true;
    }
    return false;
}

static void take_best_token(Reuser *reuser, MirInstr *instr) {
    const Donor *best = NULL;
    EACH (i, reuser->donors) {
        const Donor *donor = &reuser->donors.items[i];
        if (fits(reuser, donor, instr->layout) && !is_spoken_for(reuser, instr, donor) &&
            (!best || stores_saved(instr, donor) >= stores_saved(instr, best)))
            best = donor;
    }
    if (!best) return;
    instr->op = MIR_REUSE;
    instr->is_with = false;
    PUSH(reuser->builder.program->arena, instr->args, best->token->unpack->results.items[0]);
    PUSH(reuser->graph->scratch, best->token->uses, ((MirTokenUse){reuser->builder.block, instr}));
    remove_donor(&reuser->donors, (uint32_t)(best - reuser->donors.items));
}

/* ---- The walk ---- */

static void flow_to(Reuser *reuser, const MirBlock *target) {
    Donors **agreed = &reuser->incoming[target->id];
    if (!*agreed) {
        Arena *scratch = reuser->graph->scratch;
        *agreed = NEW(scratch, Donors);
        **agreed = (Donors){arena_copy(scratch, reuser->donors.items, reuser->donors.count * sizeof(Donor)),
                            reuser->donors.count};
        return;
    }
    for (uint32_t i = (*agreed)->count; i-- > 0;) {
        const Donor *theirs = &(*agreed)->items[i];
        const Donor *ours = find_donor(reuser->donors, theirs->object);
        if (!ours || ours->token != theirs->token || ours->layout != theirs->layout) remove_donor(*agreed, i);
    }
}

static void visit(Reuser *reuser, MirInstr *instr) {
    if (takes_token(reuser->pass, instr)) take_best_token(reuser, instr);
    if (instr->op == MIR_FIELD) learn_layout(reuser, instr->args.items[0], instr->layout);
    liveness_pass_consumed(&reuser->liveness);
    forget_the_consumed(reuser);
    if (reuser->pass->inherited && mir_may_recurse(reuser->pass->calls, reuser->graph->function, instr))
        forget_before_recursion(reuser);
    if (instr->unwind) flow_to(reuser, instr->unwind);
    EACH (i, instr->arms) flow_to(reuser, instr->arms.items[i].target);
    if (mir_is_terminator(instr->op)) return;
    liveness_pass_borrowed(&reuser->liveness);
    reuser->builder.before = instr->next;
    reuser->builder.site = instr->site;
    unpack_the_dead(reuser);
}

/* An arm of a switch on data knows the layout even if it reads no field. */
static void learn_from_switch(Reuser *reuser, const MirInstr *branch, MirValue **subjects,
                              MirLayout **layouts) {
    MirValue *subject = branch->args.items[0];
    for (uint32_t i = 0; subject->type->kind == MIR_DATA && i + 1 < branch->arms.count; i++) {
        MirArm arm = branch->arms.items[i];
        if (arm.key < RT_FIRST_LAYOUT || mir_predecessors(reuser->graph, arm.target).count > 1) continue;
        subjects[arm.target->id] = subject;
        layouts[arm.target->id] = reuser->builder.program->layouts.items[arm.key - RT_FIRST_LAYOUT];
    }
}

static void walk(Reuser *reuser) {
    const MirGraph *graph = reuser->graph;
    MirValue **subjects = NEW_ARRAY(graph->scratch, MirValue *, graph->function->blocks.count);
    MirLayout **layouts = NEW_ARRAY(graph->scratch, MirLayout *, graph->function->blocks.count);
    EACH_BLOCK (block, graph->function) {
        const Donors *incoming = reuser->incoming[block->id];
        reuser->donors.count = incoming && !is_irreducible(graph, block) ? incoming->count : 0;
        EACH (i, reuser->donors) reuser->donors.items[i] = incoming->items[i];
        liveness_enter(&reuser->liveness, block);
        if (subjects[block->id]) learn_layout(reuser, subjects[block->id], layouts[block->id]);
        MirInstr *first = block->first;
        reuser->builder.block = block;
        reuser->builder.before = first;
        reuser->builder.site = first->site;
        unpack_the_dead(reuser);
        for (MirInstr *instr = first, *next = NULL; instr; instr = next) {
            next = instr->next;
            visit(reuser, instr);
        }
        if (block->last->op == MIR_SWITCH) learn_from_switch(reuser, block->last, subjects, layouts);
    }
}

static void mark_function(const ReusePass *pass, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    Reuser reuser = {.pass = pass,
                     .builder = {.program = pass->program, .function = function},
                     .graph = graph,
                     .liveness = liveness_of(graph),
                     .incoming = NEW_ARRAY(graph->scratch, Donors *, function->blocks.count),
                     .donors.items = NEW_ARRAY(graph->scratch, Donor, REUSE_DONORS),
                     .put_back = NEW_ARRAY(graph->scratch, MirValues, function->variable_count)};
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (takes_token(pass, instr)) note_put_back(&reuser, instr);
    walk(&reuser);
    EACH (i, reuser.tokens)
        if (reuser.tokens.items[i]->uses.count == 0)
            mir_remove(reuser.tokens.items[i]->block, reuser.tokens.items[i]->unpack);
    for (uint32_t i = reuser.tokens.count; i-- > 0;)
        if (reuser.tokens.items[i]->uses.count > 0)
            mir_sink_unpack(pass->program, pass->calls, graph, *reuser.tokens.items[i]);
}

/* Sets the flag of each type that the function builds, and tells whether there is any. */
static bool flag_built_types(const ReusePass *pass, const MirFunction *function, bool flag) {
    bool any = false;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (!takes_token(pass, instr) && instr->op != MIR_REUSE) continue;
            pass->is_built[instr->layout->type->id] = flag;
            any |= instr->op == MIR_NEW;
        }
    }
    return any;
}

static void mark_program(MirProgram *program, const MirCallGraph *calls, const Inherited *inherited) {
    ReusePass pass = {program, calls, inherited, NEW_ARRAY(calls->arena, bool, program->types.count)};
    EACH (i, program->functions) {
        MirFunction *function = program->functions.items[i];
        if (flag_built_types(&pass, function, true)) mark_function(&pass, function);
        flag_built_types(&pass, function, false);
    }
}

void mir_mark_reuse(MirProgram *program) {
    g_autoptr(MirCallGraph) calls = mir_call_graph_new(program);
    Inherited inherited = inherited_find(program, calls);
    mark_program(program, calls, &inherited);
    inherited_free(&inherited);
}

void mir_mark_promised_reuse(MirProgram *program) {
    g_autoptr(MirCallGraph) calls = mir_call_graph_new(program);
    mark_program(program, calls, NULL);
}
