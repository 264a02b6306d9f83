/* Lengauer and Tarjan's algorithm, in its simple form. The usual iterative one is quadratic where thousands
 * of unwind edges meet. Inside this file a vertex is a number in the depth-first order, and 0 is none. */
#include "mir/verify/dominators.h"

typedef struct {
    uint32_t node, parent, semi, idom;
    uint32_t ancestor, best;         /* the forest that `lowest_on_path` compresses */
    uint32_t bucket, next_in_bucket; /* the vertices whose semidominator this is */
    uint32_t size, next_start;       /* of its dominion */
} Vertex;

/* A node's edges as a list, whose links are an edge's index plus one. */
typedef struct {
    uint32_t *first, *next;
} EdgeLists;

typedef struct {
    FlowEdges edges;
    EdgeLists outgoing, incoming;
    uint32_t *vertex_of; /* by node */
    Vertex *vertices;
    uint32_t last_vertex;
    uint32_t *path;
} VertexSearch;

static EdgeLists list_edges(Arena *arena, uint32_t last_node, FlowEdges edges, bool by_source) {
    EdgeLists lists = {NEW_ARRAY(arena, uint32_t, last_node + 1),
                       NEW_ARRAY(arena, uint32_t, edges.count + 1)};
    EACH (i, edges) {
        uint32_t node = by_source ? edges.items[i].from : edges.items[i].to;
        lists.next[i + 1] = lists.first[node];
        lists.first[node] = i + 1;
    }
    return lists;
}

static uint32_t add_vertex(VertexSearch *search, uint32_t node, uint32_t parent) {
    uint32_t vertex = search->vertex_of[node] = ++search->last_vertex;
    search->vertices[vertex] =
        (Vertex){.node = node, .parent = parent, .semi = vertex, .best = vertex, .size = 1};
    return vertex;
}

/* Uses up the outgoing lists. */
static void number_depth_first(VertexSearch *search) {
    for (uint32_t vertex = add_vertex(search, 1, 0); vertex;) {
        uint32_t *edge = &search->outgoing.first[search->vertices[vertex].node];
        if (!*edge) {
            vertex = search->vertices[vertex].parent;
            continue;
        }
        uint32_t target = search->edges.items[*edge - 1].to;
        *edge = search->outgoing.next[*edge];
        if (!search->vertex_of[target]) vertex = add_vertex(search, target, vertex);
    }
}

/* The vertex with the least semidominator on the way up from this one in the forest. */
static uint32_t lowest_on_path(VertexSearch *search, uint32_t vertex) {
    Vertex *all = search->vertices;
    uint32_t length = 0;
    for (uint32_t at = vertex; all[all[at].ancestor].ancestor; at = all[at].ancestor)
        search->path[length++] = at;
    while (length > 0) {
        Vertex *below = &all[search->path[--length]], *above = &all[below->ancestor];
        if (all[above->best].semi < all[below->best].semi) below->best = above->best;
        below->ancestor = above->ancestor;
    }
    return all[vertex].best;
}

static void find_semidominator(VertexSearch *search, uint32_t vertex) {
    Vertex *all = search->vertices, *own = &all[vertex];
    for (uint32_t edge = search->incoming.first[own->node]; edge; edge = search->incoming.next[edge]) {
        uint32_t source = search->vertex_of[search->edges.items[edge - 1].from];
        uint32_t semi = source ? all[lowest_on_path(search, source)].semi : own->semi;
        own->semi = MIN(own->semi, semi);
    }
    own->next_in_bucket = all[own->semi].bucket;
    all[own->semi].bucket = vertex;
    own->ancestor = own->parent;
}

static void find_immediate_dominators(VertexSearch *search) {
    Vertex *all = search->vertices;
    for (uint32_t vertex = search->last_vertex; vertex > 1; vertex--) {
        find_semidominator(search, vertex);
        uint32_t parent = all[vertex].parent;
        for (uint32_t at = all[parent].bucket; at; at = all[at].next_in_bucket) {
            uint32_t lowest = lowest_on_path(search, at);
            all[at].idom = all[lowest].semi < all[at].semi ? lowest : parent;
        }
        all[parent].bucket = 0;
    }
    for (uint32_t vertex = 2; vertex <= search->last_vertex; vertex++)
        if (all[vertex].idom != all[vertex].semi) all[vertex].idom = all[all[vertex].idom].idom;
}

Dominion *find_dominions(Arena *arena, uint32_t last_node, FlowEdges edges) {
    VertexSearch search = {.edges = edges,
                           .outgoing = list_edges(arena, last_node, edges, true),
                           .incoming = list_edges(arena, last_node, edges, false),
                           .vertex_of = NEW_ARRAY(arena, uint32_t, last_node + 1),
                           .vertices = NEW_ARRAY(arena, Vertex, last_node + 1),
                           .path = NEW_ARRAY(arena, uint32_t, last_node)};
    number_depth_first(&search);
    find_immediate_dominators(&search);

    Vertex *all = search.vertices;
    for (uint32_t vertex = search.last_vertex; vertex > 1; vertex--)
        all[all[vertex].idom].size += all[vertex].size;
    Dominion *dominions = NEW_ARRAY(arena, Dominion, last_node + 1);
    for (uint32_t vertex = 1; vertex <= search.last_vertex; vertex++) {
        Vertex *own = &all[vertex], *above = &all[own->idom];
        dominions[own->node] = (Dominion){above->next_start, own->size};
        own->next_start = above->next_start + 1;
        above->next_start += own->size;
    }
    return dominions;
}
