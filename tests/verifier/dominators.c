/* The dominators are those of the definition: A dominates B if B cannot be reached without A. */
#include "mir/verify/dominators.h"
#include "tests/verifier/texts.h"

enum { GRAPHS = 2000, MOST_NODES = 14 };

/* A set of nodes, as bits. */
static uint32_t reached_without(FlowEdges edges, uint32_t removed) {
    uint32_t reached = removed == 1 ? 0 : 1U << 1;
    for (int round = 0; round < MOST_NODES; round++) {
        EACH (i, edges)
            if (reached >> edges.items[i].from & 1 && edges.items[i].to != removed)
                reached |= 1U << edges.items[i].to;
    }
    return reached;
}

static void check_random_graph(Arena *arena, GRand *random) {
    int nodes = g_rand_int_range(random, 2, MOST_NODES + 1);
    FlowEdges edges = {0};
    for (int left = g_rand_int_range(random, nodes, 3 * nodes); left > 0; left--) {
        uint32_t from = g_rand_int_range(random, 1, nodes + 1);
        PUSH(arena, edges, ((FlowEdge){from, g_rand_int_range(random, 2, nodes + 1)}));
    }
    const Dominion *dominions = find_dominions(arena, nodes, edges);
    uint32_t reachable = reached_without(edges, 0);
    for (int above = 1; above <= nodes; above++) {
        uint32_t dominated = reachable & ~reached_without(edges, above);
        assert_int_equal(dominions[above].size, __builtin_popcount(dominated));
        for (int below = 1; below <= nodes; below++)
            if (reachable >> below & 1)
                assert_int_equal(dominion_holds(dominions[above], dominions[below]), dominated >> below & 1);
    }
}

static void random_graphs_agree_with_the_definition(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Arena *arena = arena_new();
    for (int i = 0; i < GRAPHS; i++) check_random_graph(arena, random);
    arena_free(arena);
}

int test_dominators(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_agree_with_the_definition),
    };
    return cmocka_run_group_tests_name("dominators", tests, NULL, forget_texts);
}
