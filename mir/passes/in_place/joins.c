/* A late read can take only two-way choices along. So where more branches bring its index to one join, as
 * those of a `cond` do, they are first made to meet in pairs. */
#include "mir/passes/in_place/steps.h"
#include "mir/passes/liveness.h"

enum {
    MOST_BRANCHES = 1000, /* pairing takes time with the square of their number */
    MOST_ARMS = 32,       /* a longer chain of tests would cost much more than the switch that it replaces */
};

static bool is_late(const Survey *survey, const MirInstr *instr, Point now) {
    if (!reads_first_argument(instr)) return false;
    for (const MirValue *object = instr->args.items[0]; object && object->kind == MIR_VARIABLE;
         object = mir_lender(object))
        if (before_change(survey, object, CHANGE_TOUCHED, now).block) return true;
    return false;
}

static void want(bool *is_wanted, const MirValue *value) {
    if (value->kind == MIR_VARIABLE && !mir_is_reference(value->type)) is_wanted[value->id] = true;
}

/* By variable id: whether it is a number that a late read's operands are computed from. */
static bool *find_late_operands(const Survey *survey) {
    const MirFunction *function = survey->graph->function;
    bool *is_wanted = NEW_ARRAY(survey->graph->scratch, bool, function->variable_count);
    for (uint32_t id = function->blocks.count; id-- > 0;) {
        EACH_INSTR_BACKWARD (instr, function->blocks.items[id]) {
            uint32_t result = instr->results.count == 1 ? instr->results.items[0]->id : 0;
            bool is_needed = instr->results.count == 1 &&
                             (is_wanted[result] || is_late(survey, instr, survey->homes[result]));
            EACH (i, instr->args)
                if (instr->op == MIR_JUMP ? is_wanted[mir_jump_target(instr)->params.items[i]->id]
                                          : is_needed)
                    want(is_wanted, instr->args.items[i]);
        }
    }
    return is_wanted;
}

/* Gives the blocks a join of their own, on the way to the one that they had. */
static void join_first(MirBuilder *builder, MirBlocks from) {
    MirBlock *join = mir_jump_target(from.items[0]->last), *inner = mir_block_new(builder);
    EACH (i, join->params) mir_block_param(builder, inner, join->params.items[i]->type);
    builder->block = inner;
    builder->site = from.items[0]->last->site;
    mir_emit_jump(builder, join, inner->params);
    EACH (i, from) from.items[i]->last->arms.items[0].target = inner;
}

static void pair_up(MirBuilder *builder, const MirGraph *graph, MirBlocks all) {
    VEC(MirBlocks) groups = {0};
    PUSH(graph->scratch, groups, all);
    EACH (next, groups) {
        MirBlocks from = groups.items[next];
        if (from.count < 3) continue;
        MirBlock *top = from.items[0];
        EACH (i, from) top = mir_common_dominator(graph, top, from.items[i]);
        if (top->last->op != MIR_SWITCH || top->last->arms.count != 2) continue;
        EACH (arm, top->last->arms) {
            MirBlocks group = {0};
            EACH (i, from)
                if (mir_dominates(graph, top->last->arms.items[arm].target, from.items[i]))
                    PUSH(graph->scratch, group, from.items[i]);
            if (group.count < 2 || group.count == from.count) continue;
            join_first(builder, group);
            PUSH(graph->scratch, groups, group);
        }
    }
}

/* Turns a `match` on an Int into a chain of two-way switches. */
static void chain_switch(MirBuilder *builder, MirInstr *branch) {
    if (branch->op != MIR_SWITCH || branch->args.items[0]->type->kind != MIR_INT ||
        branch->arms.count > MOST_ARMS)
        return;
    builder->site = branch->site;
    while (branch->arms.count > 2) {
        MirArm *arms = branch->arms.items + --branch->arms.count - 1;
        builder->block = mir_block_new(builder);
        MirInstr *rest = mir_emit(builder, MIR_SWITCH, branch->args);
        for (int i = 0; i < 2; i++) mir_add_arm(builder, rest, arms[i].key, arms[i].target);
        arms[0] = (MirArm){.target = builder->block};
    }
}

bool mir_pair_joins(MirProgram *program, const Survey *survey) {
    const MirGraph *graph = survey->graph;
    MirBuilder builder = {.program = program, .function = graph->function};
    const bool *is_wanted = find_late_operands(survey);
    uint32_t block_count = graph->function->blocks.count;
    MirBlocks joins = {0};
    EACH_BLOCK (join, graph->function) {
        bool has_operand = false;
        EACH (i, join->params) has_operand |= is_wanted[join->params.items[i]->id];
        uint32_t count = mir_predecessors(graph, join).count;
        if (has_operand && count > 2 && count <= MOST_BRANCHES && !mir_is_loop_header(graph, join))
            PUSH(graph->scratch, joins, join);
    }
    EACH (i, joins) chain_switch(&builder, graph->nodes[joins.items[i]->id].dominator->last);
    if (graph->function->blocks.count > block_count) return true;
    EACH (i, joins) pair_up(&builder, graph, mir_predecessors(graph, joins.items[i]));
    return graph->function->blocks.count > block_count;
}
