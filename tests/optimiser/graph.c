/* Dominators and SSA construction agree with their definitions, on random graphs, irreducible ones too. */
#include "mir/graph.h"

#include "mir/build.h"
#include "mir/ssa.h"
#include "tests/optimiser/optimised.h"

enum { GRAPHS = 200, BLOCKS = 40, STEPS = 200 };

/* Each block writes its own number to a local or not, and then reads it as the subject of a switch. */
static MirFunction *random_function(MirProgram *program, GRand *random) {
    MirBuilder at = {.program = program, .function = mir_function_new(program, "f", NULL)};
    for (int i = 1; i < BLOCKS; i++) mir_block_new(&at);
    for (int i = 0; i < BLOCKS; i++) {
        at.block = at.function->blocks.items[i];
        if (i == 0 || g_rand_int_range(random, 0, 3) == 0)
            mir_emit(&at, MIR_WRITE, VALUES(mir_int(program, i)));
        MirValue *held = mir_add_result(&at, mir_emit(&at, MIR_READ, NO_VALUES), program->int_type);
        MirInstr *test = mir_emit(&at, MIR_SWITCH, VALUES(held));
        for (int arm = 0; arm < 2; arm++) {
            int target = g_rand_int_range(random, MAX(1, i - 4), MIN(BLOCKS, i + 8));
            at.block = mir_block_new(&at);
            mir_add_arm(&at, test, arm, at.block);
            mir_emit_jump(&at, at.function->blocks.items[target], NO_VALUES);
        }
    }
    return at.function;
}

static void reach_around(const MirBlock *block, const MirBlock *avoided, bool *reached) {
    if (block == avoided || reached[block->id]) return;
    reached[block->id] = true;
    EACH (i, block->last->arms) reach_around(block->last->arms.items[i].target, avoided, reached);
}

static void check_dominators(const MirGraph *graph, MirBlock *above) {
    bool *reached = NEW_ARRAY(graph->scratch, bool, graph->function->blocks.count);
    reach_around(graph->function->blocks.items[0], above, reached);
    EACH_BLOCK (below, graph->function) {
        assert_int_equal(mir_dominates(graph, above, below), !reached[below->id]);
        const MirBlock *common = above;
        while (!mir_dominates(graph, common, below)) common = graph->nodes[common->id].dominator;
        assert_ptr_equal(mir_common_dominator(graph, above, below), common);
    }
}

static void a_block_dominates_those_that_cannot_be_reached_around_it(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < GRAPHS; i++) {
        Arena *arena = arena_new();
        MirGraph *graph = mir_graph_new(random_function(mir_program_new(arena), random));
        EACH_BLOCK (block, graph->function) check_dominators(graph, block);
        mir_graph_free(graph);
        arena_free(arena);
    }
}

static int64_t value_of(const int64_t *variables, const MirValue *value) {
    return value->kind == MIR_WORD ? value->integer : variables[value->id];
}

/* Follows the path that the seed picks, and hashes what the switches see. No block has two parameters. */
static uint64_t walk(Arena *arena, const MirFunction *function, uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int64_t *variables = NEW_ARRAY(arena, int64_t, function->variable_count);
    int64_t local = 0;
    uint64_t seen = 0;
    const MirBlock *block = function->blocks.items[0];
    for (int step = 0; step < STEPS; step++) {
        EACH_INSTR (instr, block) {
            if (instr->op == MIR_WRITE) local = value_of(variables, instr->args.items[0]);
            if (instr->op == MIR_READ) variables[instr->results.items[0]->id] = local;
        }
        const MirInstr *last = block->last;
        block = last->arms.items[g_rand_int_range(random, 0, (int)last->arms.count)].target;
        if (last->op == MIR_SWITCH) seen = (seen * 31) + (uint64_t)value_of(variables, last->args.items[0]);
        EACH (i, block->params)
            variables[block->params.items[i]->id] = value_of(variables, last->args.items[i]);
    }
    return seen;
}

static void a_read_gives_the_last_write_on_the_path(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (uint32_t i = 0; i < GRAPHS; i++) {
        Arena *arena = arena_new();
        MirProgram *program = mir_program_new(arena);
        MirFunction *function = random_function(program, random);
        uint64_t before = walk(arena, function, i);
        mir_build_ssa(program, function, 1);
        assert_int_equal(count_of(function, MIR_READ), 0);
        assert_int_equal(walk(arena, function, i), before);
        arena_free(arena);
    }
}

int test_graph(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_dominates_those_that_cannot_be_reached_around_it),
        cmocka_unit_test(a_read_gives_the_last_write_on_the_path),
    };
    return cmocka_run_group_tests_name("graph", tests, NULL, NULL);
}
