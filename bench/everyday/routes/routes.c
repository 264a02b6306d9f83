#include "../../workloads/common.h"

enum { NODES = 10000, MOST_EDGES = 8 };

typedef struct {
    long node, cost;
} Hop;

typedef struct {
    Hop *items;
    long length;
} Hops;

static void push(Hops *heap, Hop hop) {
    long i = heap->length++;
    for (; i > 0 && heap->items[(i - 1) / 2].cost > hop.cost; i = (i - 1) / 2)
        heap->items[i] = heap->items[(i - 1) / 2];
    heap->items[i] = hop;
}

static Hop pop(Hops *heap) {
    Hop *items = heap->items, first = items[0], hop = items[--heap->length];
    long i = 0;
    for (long child; (child = 2 * i + 1) < heap->length; i = child) {
        if (child + 1 < heap->length && items[child + 1].cost < items[child].cost) child++;
        if (hop.cost <= items[child].cost) break;
        items[i] = items[child];
    }
    items[i] = hop;
    return first;
}

static long costs_from(const Hops *graph, long source) {
    static long best[NODES];
    static Hop waiting[NODES * MOST_EDGES];
    for (long i = 0; i < NODES; i++) best[i] = 1000000000;
    best[source] = 0;
    Hops heap = {waiting};
    long total = 0;
    for (push(&heap, (Hop){source}); heap.length;) {
        Hop hop = pop(&heap);
        if (hop.cost > best[hop.node]) continue;
        total += hop.cost;
        Hops edges = graph[hop.node];
        for (Hop *edge = edges.items; edge < edges.items + edges.length; edge++)
            if (hop.cost + edge->cost < best[edge->node])
                push(&heap, (Hop){edge->node, best[edge->node] = hop.cost + edge->cost});
    }
    return total;
}

int main(int argc, char **argv) {
    static Hops graph[NODES];
    long seed = 1, total = 0;
    for (long i = 0; i < NODES; i++) {
        graph[i] = (Hops){malloc((2 + i % 7) * sizeof(Hop)), 2 + i % 7};
        for (long e = 0; e < graph[i].length; e++) {
            next_random(&seed);
            graph[i].items[e] = (Hop){seed % NODES, 1 + seed % 97};
        }
    }
    for (long r = 0, n = size_argument(argc, argv); r < n; r++) total += costs_from(graph, r % NODES);
    printf("%ld\n", total);
}
