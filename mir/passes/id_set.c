#include "mir/passes/id_set.h"

enum { LEAF_SPAN = 64 };

/* A binary trie. No node is empty. */
union IdSet {
    const IdSet *halves[2];
    uint64_t bits;
};

static const IdSet nothing;

static IdSet contents(const IdSet *set) {
    return set ? *set : nothing;
}

static IdSpace halved(IdSpace space) {
    return (IdSpace){space.arena, space.span / 2};
}

static bool holds(const IdSet *set, IdSet node) {
    return contents(set).halves[0] == node.halves[0] && contents(set).halves[1] == node.halves[1];
}

static const IdSet *node_like(IdSpace space, IdSet node, const IdSet *a, const IdSet *b) {
    if (holds(a, node)) return a;
    if (holds(b, node)) return b;
    return arena_copy(space.arena, &node, sizeof node);
}

IdSpace id_space(Arena *arena, uint32_t limit) {
    IdSpace space = {arena, LEAF_SPAN};
    while (space.span < limit) space.span *= 2;
    return space;
}

bool id_set_has(IdSpace space, const IdSet *set, uint32_t id) {
    for (uint32_t half = space.span / 2; set && half >= LEAF_SPAN; half /= 2)
        set = set->halves[(id & half) != 0];
    return set && (set->bits >> id % LEAF_SPAN & 1);
}

const IdSet *id_set_put(IdSpace space, const IdSet *set, uint32_t id, bool is_member) {
    if (!set && !is_member) return NULL;
    IdSet node = contents(set);
    if (space.span == LEAF_SPAN) {
        uint64_t bit = UINT64_C(1) << id % LEAF_SPAN;
        node.bits = is_member ? node.bits | bit : node.bits & ~bit;
    } else {
        const IdSet **half = &node.halves[(id & space.span / 2) != 0];
        *half = id_set_put(halved(space), *half, id, is_member);
    }
    return node_like(space, node, set, NULL);
}

const IdSet *id_set_union(IdSpace space, const IdSet *a, const IdSet *b) {
    if (!a || !b || a == b) return a ? a : b;
    IdSet node = *a;
    if (space.span == LEAF_SPAN)
        node.bits |= b->bits;
    else
        for (uint32_t i = 0; i < 2; i++)
            node.halves[i] = id_set_union(halved(space), a->halves[i], b->halves[i]);
    return node_like(space, node, a, b);
}

static void subtract_from(IdSpace space, uint32_t first, const IdSet *a, const IdSet *b, Ids *difference) {
    if (!a || a == b) return;
    if (space.span == LEAF_SPAN) {
        for (uint64_t bits = a->bits & ~contents(b).bits; bits; bits &= bits - 1)
            PUSH(space.arena, *difference, first + (uint32_t)__builtin_ctzll(bits));
        return;
    }
    for (uint32_t i = 0; i < 2; i++)
        subtract_from(halved(space), first + i * (space.span / 2), a->halves[i], contents(b).halves[i],
                      difference);
}

void id_set_subtract(IdSpace space, const IdSet *a, const IdSet *b, Ids *difference) {
    subtract_from(space, 0, a, b, difference);
}
