/* A Str that a call or a loop builds only to be appended is built on the end of the other one. This does
 * across calls and blocks what appends.c does within a block.
 *
 * Gives:  copies of functions that take one more Str, and append their result to it. A recursive printer then
 *         writes each byte once, where it copied it at every level.
 *
 *     t = render(x); str_concat(str_concat(out, ","), t)    =>    render<onto>(x, str_concat(out, ","))
 *
 * Memory: the left side is appended to earlier than before, when another holder might still have it. So it
 * must be private: a literal, or built here and held by nothing else. Every path must come to the old
 *         `str_concat`, so nothing is built that -O0 would not build. A panic is the exception, so as in
 * `cons`, a function whose panic may be caught is left alone.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/call_graph.h"
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/onto/plan.h"
#include "mir/passes/optimise/steps.h"

typedef struct {
    MirProgram *program;
    uint32_t first_copy;
    MirFunction **copies; /* by the id of the original */
} Onto;

static MirValue *emit_concat(MirBuilder *builder, MirValue *left, MirValue *right) {
    if (right->kind == MIR_TEXT && right->length == 0) return left;
    return mir_emit_prim(builder, PRIM_STR_CONCAT, VALUES(left, right))->results.items[0];
}

static MirFunction *appending_copy(const Onto *onto, const MirFunction *original) {
    MirProgram *program = onto->program;
    if (onto->copies[original->id]) return onto->copies[original->id];
    MirFunction *copy = onto->copies[original->id] =
        mir_function_new(program, arena_printf(program->arena, "%s<onto>", original->name), original->site);
    copy->signature.results = original->signature.results;
    copy->signature.may_panic = original->signature.may_panic;
    copy->is_pure = original->is_pure;
    EACH (i, original->signature.params) {
        MirParam param = original->signature.params.items[i];
        mir_function_param(program, copy, param.type, param.mode);
    }
    MirBuilder builder = {.program = program, .function = copy, .block = copy->blocks.items[0]};
    mir_emit_jump(&builder, mir_clone_body(&builder, original, builder.block->params), NO_VALUES);
    MirValue *out = mir_function_param(program, copy, program->str_type, MIR_OWN);
    EACH_BLOCK (block, copy) {
        MirInstr *exit = block->last;
        if (exit->op != MIR_RETURN) continue;
        builder = (MirBuilder){program, copy, block, exit, exit->site};
        exit->args.items[0] = emit_concat(&builder, out, exit->args.items[0]);
    }
    mir_simplify_function(program, copy);
    return copy;
}

/* What was reserved for a Str of its own means nothing at the end of another, and neither does its length. */
static void forget_sizes(MirProgram *program, const MirGraph *graph, const OntoPlan *plan) {
    bool *is_changed = NEW_ARRAY(graph->scratch, bool, graph->function->variable_count);
    EACH (i, plan->versions) is_changed[plan->versions.items[i]->id] = true;
    EACH (i, plan->late) is_changed[plan->late.items[i]->id] = true;
    EACH_BLOCK (block, graph->function) {
        EACH_INSTR (instr, block) {
            if (instr->op != MIR_PRIM || instr->args.count == 0) continue;
            MirValue *text = instr->args.items[0];
            if (instr->prim == PRIM_STR_RESERVE && is_changed[instr->results.items[0]->id])
                instr->results.items[0]->forward = text;
            if (instr->prim == PRIM_STR_LEN && text->kind == MIR_VARIABLE && is_changed[text->id])
                instr->results.items[0]->forward = mir_int(program, 0);
        }
    }
}

static MirValue *complete_prefix(MirBuilder *builder, const OntoPlan *plan) {
    builder->block = plan->ready.block;
    builder->before = plan->ready.instr;
    MirValue *prefix = plan->base;
    for (uint32_t i = plan->late.count; i-- > 0;) {
        MirInstr *append = plan->late.items[i]->def;
        if (append->prim == PRIM_STR_RESERVE) continue;
        append->args.items[0] = prefix;
        prefix = mir_emit_prim(builder, append->prim, append->args)->results.items[0];
    }
    return prefix;
}

/* Tidying drops the concat and the late appends, which nothing uses any more. */
static void build_onto(const Onto *onto, const MirGraph *graph, MirInstr *concat, const OntoPlan *plan) {
    /* The copies come first, since one may be of this very function. */
    EACH (i, plan->starts)
        if (plan->starts.items[i].index == STARTS_IN_CALL)
            appending_copy(onto, plan->starts.items[i].instr->callee);
    MirBuilder builder = {.program = onto->program, .function = graph->function, .site = concat->site};
    MirValue *prefix = complete_prefix(&builder, plan);
    EACH (i, plan->starts) {
        TextUse start = plan->starts.items[i];
        builder.block = start.block;
        builder.before = start.instr;
        if (start.index == STARTS_IN_CALL) {
            start.instr->callee = appending_copy(onto, start.instr->callee);
            PUSH(onto->program->arena, start.instr->args, prefix);
        } else {
            start.instr->args.items[start.index] = emit_concat(&builder, prefix, text_at(start));
        }
    }
    forget_sizes(onto->program, graph, plan);
    concat->results.items[0]->forward = concat->args.items[1];
}

static bool may_have_built_tail(const MirInstr *instr) {
    if (!mir_is_prim(instr, PRIM_STR_CONCAT)) return false;
    const MirValue *tail = instr->args.items[1];
    return tail->kind == MIR_VARIABLE &&
           (!tail->def || tail->def->op == MIR_CALL || mir_has_trait(tail->def, MIR_TRAIT_APPENDS));
}

static bool rewrite_one_concat(const Onto *onto, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    Texts texts = {0};
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (!may_have_built_tail(instr)) continue;
            if (!texts.graph) texts = texts_of(graph, onto->first_copy);
            OntoPlan plan;
            if (!onto_plan(&texts, instr, &plan)) continue;
            build_onto(onto, graph, instr, &plan);
            return true;
        }
    }
    return false;
}

static bool rewrite_concats(const Onto *onto, MirFunction *function) {
    if (mir_function_size(function, ONTO_SIZE) > ONTO_SIZE) return false;
    uint32_t count = 0;
    for (; count < ONTO_REWRITES && rewrite_one_concat(onto, function); count++)
        mir_tidy(onto->program, function);
    if (count > 0) mir_simplify_function(onto->program, function);
    return count > 0;
}

/* A copy needs no test for a `catch`: it is called only where that test has passed. */
void mir_build_texts_onto(MirProgram *program) {
    g_autoptr(MirCallGraph) calls = mir_call_graph_new(program);
    Onto onto = {program, program->functions.count,
                 NEW_ARRAY(calls->arena, MirFunction *, program->functions.count)};
    bool any = false;
    for (uint32_t i = 0; i < program->functions.count; i++) {
        MirFunction *function = program->functions.items[i];
        if (i >= onto.first_copy || !function->signature.may_panic || !mir_may_be_caught(calls, function))
            any |= rewrite_concats(&onto, function);
    }
    if (any) mir_settle(program);
}
