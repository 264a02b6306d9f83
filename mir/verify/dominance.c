/* Checks that a variable is defined on every path to each of its uses.
 *
 * An unwind edge leaves from the middle of a block, and without its instruction's results. So the graph's
 * nodes are stretches of blocks: a new one starts at the results of each instruction with such an edge.
 */
#include "mir/verify/dominators.h"
#include "mir/verify/verifier.h"

typedef struct {
    Verifier *verifier;
    uint32_t *first_stretch; /* by a block's id */
    uint32_t *defined_in;    /* by a variable's id, its stretch */
    bool *passed;            /* by a variable's id: the walk has come past its definition */
    Dominion *dominions;
} Flow;

static uint32_t number_stretches(Flow *flow) {
    uint32_t stretch = 0;
    EACH_BLOCK (block, flow->verifier->at.function) {
        flow->first_stretch[block->id] = ++stretch;
        EACH (i, block->params) flow->defined_in[block->params.items[i]->id] = stretch;
        EACH_INSTR (instr, block) {
            stretch += instr->unwind != NULL;
            EACH (i, instr->results) flow->defined_in[instr->results.items[i]->id] = stretch;
        }
    }
    return stretch;
}

static void add_edge(const Flow *flow, FlowEdges *edges, uint32_t from, uint32_t to) {
    PUSH(flow->verifier->arena, *edges, ((FlowEdge){from, to}));
}

static FlowEdges collect_edges(const Flow *flow) {
    FlowEdges edges = {0};
    EACH_BLOCK (block, flow->verifier->at.function) {
        uint32_t stretch = flow->first_stretch[block->id];
        EACH_INSTR (instr, block) {
            EACH (i, instr->arms)
                add_edge(flow, &edges, stretch, flow->first_stretch[instr->arms.items[i].target->id]);
            if (!instr->unwind) continue;
            add_edge(flow, &edges, stretch, flow->first_stretch[instr->unwind->id]);
            add_edge(flow, &edges, stretch, stretch + 1);
            stretch++;
        }
    }
    return edges;
}

static bool check_reaches(const Flow *flow, const MirValue *value, uint32_t stretch) {
    if (value->kind != MIR_VARIABLE) return true;
    uint32_t home = flow->defined_in[value->id];
    bool reaches = home == stretch ? flow->passed[value->id]
                                   : dominion_holds(flow->dominions[home], flow->dominions[stretch]);
    return reaches || verify_fail(flow->verifier, value, "is not defined on every path to this use");
}

static void pass_definitions(Flow *flow, MirValues variables) {
    EACH (i, variables) flow->passed[variables.items[i]->id] = true;
}

static bool check_block(Flow *flow, const MirBlock *block) {
    Verifier *verifier = flow->verifier;
    verifier->at.block = block;
    verifier->at.instr = NULL;
    uint32_t stretch = flow->first_stretch[block->id];
    if (flow->dominions[stretch].size == 0)
        return verifier->program->phase != MIR_COUNTED ||
               verify_fail(verifier, NULL, "nothing leads to this block");
    EACH (i, block->params) {
        const MirValue *param = block->params.items[i];
        if (param->borrowed && param->lender && !check_reaches(flow, param->lender, stretch)) return false;
    }
    pass_definitions(flow, block->params);
    EACH_INSTR (instr, block) {
        verifier->at.instr = instr;
        EACH (i, instr->args)
            if (!check_reaches(flow, instr->args.items[i], stretch)) return false;
        stretch += instr->unwind != NULL;
        pass_definitions(flow, instr->results);
    }
    return true;
}

bool verify_dominance(Verifier *verifier) {
    const MirFunction *function = verifier->at.function;
    Flow flow = {.verifier = verifier,
                 .first_stretch = NEW_ARRAY(verifier->arena, uint32_t, function->blocks.count),
                 .defined_in = NEW_ARRAY(verifier->arena, uint32_t, function->variable_count),
                 .passed = NEW_ARRAY(verifier->arena, bool, function->variable_count)};
    uint32_t last_stretch = number_stretches(&flow);
    flow.dominions = find_dominions(verifier->arena, last_stretch, collect_edges(&flow));
    EACH_BLOCK (block, function)
        if (!check_block(&flow, block)) return false;
    return true;
}
