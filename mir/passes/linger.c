/* Lingering. An object is kept only across quiet code, which neither allocates nor gives up a reference. So
 * no update finds it shared, and the program's peak memory stays the same. */
#include "mir/build.h"
#include "mir/passes/budgets.h"
#include "mir/passes/liveness.h"
#include "mir/passes/passes.h"

typedef struct {
    MirBuilder builder;
    const MirGraph *graph;
    Liveness liveness;
    uint32_t *read_at;           /* by variable id: the tick of the `field` or `element` that yields it */
    const MirInstr **kept_until; /* by variable id: what its latest mark went before */
    uint32_t *quiet_since;       /* by block id: the tick from which the one path to its end is quiet */
} Lingerer;

static bool is_quiet(const MirInstr *instr) {
    if (instr->op != MIR_PRIM)
        return mir_reads_part(instr) || instr->op == MIR_SWITCH || instr->op == MIR_JUMP ||
               instr->op == MIR_MARK;
    bool makes_object = instr->results.count > 0 && mir_is_countable(instr->results.items[0]);
    return !makes_object && !instr->unwind && mir_prims[instr->prim].effect != MIR_EFFECT_RAISES;
}

static void keep_until(MirBuilder *builder, MirBlock *block, MirInstr *before, MirValue *object) {
    if (object->type->holds_resource) return; /* even quiet code may print or sleep */
    builder->block = block;
    builder->before = before;
    builder->site = before->previous ? before->previous->site : before->site;
    mir_emit(builder, MIR_MARK, VALUES(object))->mark = "keep";
}

/* ---- Across a loop ---- */

static bool is_quiet_loop(const MirGraph *graph, MirBlock *header) {
    MirBlock *room[LINGER_LOOP_BLOCKS] = {header};
    MirBlocks body = {.items = room, .count = 1};
    EACH (i, body) {
        EACH_INSTR (instr, body.items[i])
            if (!is_quiet(instr)) return false;
        MirBlocks from = mir_predecessors(graph, body.items[i]);
        for (uint32_t j = i == 0; j < from.count; j++) {
            if (mir_blocks_include(body, from.items[j])) continue;
            if (body.count == LINGER_LOOP_BLOCKS || !mir_dominates(graph, header, from.items[j]))
                return false;
            body.items[body.count++] = from.items[j];
        }
    }
    return true;
}

/* Whether each iteration passes the parameter itself, or something that it read from it. */
static bool only_descends(MirBlocks from, const MirValue *param, uint32_t index) {
    for (uint32_t i = 1; i < from.count; i++)
        if (!mir_descends_from(from.items[i]->last->args.items[index], param)) return false;
    return true;
}

/* What the function itself made is probably unique, and is best freed node by node during the walk. */
static bool is_likely_shared(const MirFunction *function, const MirValue *value) {
    MirValues params = function->blocks.items[0]->params;
    EACH (i, params)
        if (params.items[i] == value) return true;
    return mir_is_countable(value) && value->def &&
           (mir_reads_part(value->def) || value->def->op == MIR_LOAD);
}

/* By variable id: whether the function unpacks the object, or hands a part of it to a call of itself. A loop
 * that stops at such an object has only skipped some nodes of a structure that is being rebuilt. */
static bool *find_rebuilt(const MirGraph *graph) {
    bool *is_rebuilt = NEW_ARRAY(graph->scratch, bool, graph->function->variable_count);
    EACH_BLOCK (block, graph->function) {
        EACH_INSTR (instr, block) {
            bool recurses = instr->op == MIR_CALL && instr->callee == graph->function;
            for (uint32_t i = 0; (recurses || instr->op == MIR_UNPACK) && i < instr->args.count; i++) {
                const MirValue *object = recurses ? mir_lender(instr->args.items[i]) : instr->args.items[i];
                if (object && object->kind == MIR_VARIABLE && mir_consumes(instr, i))
                    is_rebuilt[object->id] = true;
            }
        }
    }
    return is_rebuilt;
}

static void keep_what_is_walked(MirBuilder *builder, const MirGraph *graph, MirBlock *header,
                                const bool *is_rebuilt) {
    MirBlocks from = mir_predecessors(graph, header);
    if (header->params.count == 0 || !is_quiet_loop(graph, header)) return;
    EACH (i, header->params) {
        MirValue *start = from.items[0]->last->args.items[i];
        if (start->type->kind == MIR_DATA && is_likely_shared(graph->function, start) &&
            !is_rebuilt[header->params.items[i]->id] && only_descends(from, header->params.items[i], i))
            keep_until(builder, header, header->first, start);
    }
}

/* ---- Across straight code and branches ---- */

/* If a part dies here without being consumed, keeping its lenders until here saves its retain and release. */
static void keep_lenders(Lingerer *lingerer, MirBlock *block, MirInstr *before, MirValues values) {
    EACH (i, values) {
        const MirValue *part = values.items[i];
        if (!mir_is_countable(part) || is_live(&lingerer->liveness, part)) continue;
        for (uint32_t step = 0; step < LENDER_STEPS; step++) {
            MirValue *object = mir_lender(part);
            if (!object || !mir_is_countable(object) || is_live(&lingerer->liveness, object)) break;
            if (lingerer->read_at[part->id] <= lingerer->quiet_since[block->id]) break;
            if (lingerer->kept_until[object->id] == before) break;
            lingerer->kept_until[object->id] = before;
            keep_until(&lingerer->builder, block, before, object);
            part = object;
        }
    }
}

static void visit(Lingerer *lingerer, MirBlock *block, MirInstr *instr) {
    liveness_skip_instruction(&lingerer->liveness);
    if (!is_quiet(instr))
        lingerer->quiet_since[block->id] = lingerer->liveness.now;
    else if (!mir_is_terminator(instr->op))
        keep_lenders(lingerer, block, instr->next, instr->args);
    if (mir_reads_part(instr)) lingerer->read_at[instr->results.items[0]->id] = lingerer->liveness.now;
}

static void walk_block(Lingerer *lingerer, MirBlock *block) {
    MirBlocks from = mir_predecessors(lingerer->graph, block);
    bool is_arm = from.count == 1 && from.items[0]->last->op == MIR_SWITCH;
    MirInstr *first = block->first;
    liveness_enter(&lingerer->liveness, block);
    lingerer->quiet_since[block->id] =
        is_arm ? lingerer->quiet_since[from.items[0]->id] : lingerer->liveness.now;
    if (is_arm) {
        keep_lenders(lingerer, block, first, from.items[0]->last->args);
        keep_lenders(lingerer, block, first, liveness_lost_on_arm(&lingerer->liveness, from.items[0], block));
    }
    for (MirInstr *instr = first, *next = NULL; instr; instr = next) {
        next = instr->next;
        visit(lingerer, block, instr);
    }
}

static void linger_in(MirProgram *program, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    MirBuilder builder = {.program = program, .function = function};
    const bool *is_rebuilt = find_rebuilt(graph);
    EACH_BLOCK (block, function)
        if (mir_is_loop_header(graph, block)) keep_what_is_walked(&builder, graph, block, is_rebuilt);
    Lingerer lingerer = {.builder = builder,
                         .graph = graph,
                         .liveness = liveness_of(graph),
                         .read_at = NEW_ARRAY(graph->scratch, uint32_t, function->variable_count),
                         .kept_until = NEW_ARRAY(graph->scratch, const MirInstr *, function->variable_count),
                         .quiet_since = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count)};
    EACH_BLOCK (block, function) walk_block(&lingerer, block);
}

void mir_let_lenders_linger(MirProgram *program) {
    EACH (i, program->functions)
        if (!mir_is_oversized(program->functions.items[i])) linger_in(program, program->functions.items[i]);
}
