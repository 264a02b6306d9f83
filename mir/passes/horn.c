#include "mir/passes/horn.h"

/* A clause is kept in the list of one of its premises that does not hold yet. */
typedef struct HornClause {
    Fact other_premise, conclusion;
    struct HornClause *next;
} HornClause;

struct Horn {
    Arena *arena;
    VEC(HornClause *) waiting; /* by fact; `proved` once it holds */
    VEC(HornClause *) woken;   /* lists of clauses whose awaited premise now holds */
    HornClause proved;
};

Horn *horn_new(Arena *arena) {
    Horn *horn = NEW(arena, Horn);
    horn->arena = arena;
    horn_facts(horn, HORN_FALSE + 1);
    horn->waiting.items[HORN_TRUE] = &horn->proved;
    return horn;
}

Fact horn_facts(Horn *horn, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) PUSH(horn->arena, horn->waiting, NULL);
    return horn->waiting.count - count;
}

bool horn_holds(const Horn *horn, Fact fact) {
    return horn->waiting.items[fact] == &horn->proved;
}

static void add_clause(Horn *horn, Fact first, Fact second, Fact conclusion) {
    if (first == HORN_FALSE || second == HORN_FALSE || conclusion == HORN_FALSE) return;
    if (horn_holds(horn, conclusion)) return;
    Fact awaited = horn_holds(horn, first) ? second : first;
    if (horn_holds(horn, awaited)) {
        PUSH(horn->arena, horn->woken, horn->waiting.items[conclusion]);
        horn->waiting.items[conclusion] = &horn->proved;
    } else {
        HornClause clause = {awaited == first ? second : first, conclusion, horn->waiting.items[awaited]};
        horn->waiting.items[awaited] = arena_copy(horn->arena, &clause, sizeof clause);
    }
}

void horn_both_imply(Horn *horn, Fact first, Fact second, Fact conclusion) {
    add_clause(horn, first, second, conclusion);
    while (horn->woken.count > 0)
        for (const HornClause *clause = horn->woken.items[--horn->woken.count]; clause; clause = clause->next)
            add_clause(horn, HORN_TRUE, clause->other_premise, clause->conclusion);
}
