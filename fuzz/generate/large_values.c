/* Recursions that pass large values around, for the check that the optimiser never costs memory. That check
 * allows 1 MiB, which the rest of a generated program never comes near.
 *
 * A few functions call one another in a ring. Each takes a payload `p`, a carrier `c` that holds a payload,
 * and the number `k` of levels to go. They read, update and replace both in a random order. Payloads keep
 * their size, and are made by one primitive, so a program allocates a few MiB in about a millisecond.
 *
 * Each hole of a template is a `$` and a letter; see hole_text. */
#include "fuzz/generate/generator.h"

enum {
    LARGE_BYTES = 40000,
    LEVELS = 96,         /* times LARGE_BYTES, well over the allowance */
    DEEP_LEVELS = 50000, /* likewise, with payloads of one word */
    DEEP_PERCENT = 4,    /* rare, since such a program runs a hundred times as long */
    MOST_FUNCTIONS = 3,
};

typedef struct {
    const char *type, *make, *length;
    const char *update; /* of `p` */
} Payload;

static const Payload PAYLOADS[] = {
    {"(con List (con Int))", "(app list_repeat k $z)", "list_len", "(app list_set p 0 k)"},
    {"(con Str)", "(app str_repeat \"8 bytes.\" $z)", "str_len", "(app str_upper p)"},
};

typedef struct {
    const char *type;
    const char *wrap; /* makes one that holds `p` */
    const char *open; /* gives the payload of `c` */
} Carrier;

static const Carrier CARRIERS[] = {
    {"$P", "p", "c"},
    {"(con $B)", "(app $B k p $E)", "(match c (case ($B _ x _) x) (case $E $m))"},
    {"(con $B)", "(app $B k p $E)", "(match c (case ($B _ x _) x) (case $E $m))"},
    {"(con List $P)", "(list p)", "(app list_get c 0)"},
    {"(con Map (con Int) $P)", "(app map_put (app map_new) 0 p)", "(app unwrap (app map_get c 0))"},
    {"(con Ref $P)", "(app ref_new p)", "(app ref_get c)"},
    {"(con Iter $P)", "(app iter (list p))", "(app list_get (app collect c) 0)"},
    {"(fn-type (params) (ret $P))", "(if (app lt k 0) (lam (params) (body $m)) (lam (params) (body p)))",
     "(app c)"},
};

static const char *const STEPS[] = {
    "(let n (app + n (app $l p)))",
    "(let n (app + n (app $l $o)))",
    "(let p $u)",
    "(let p $m)",
    "(let p (if (app lt n 0) p $m))",
    "(let p $o)",
    "(let c $w)",
    "(let c (let p $m $w))",
};

/* Each ends in a call of the next function. */
static const char *const CALLS[] = {
    "(app $f c p $k)",
    "(app $f c p $k)",
    "(app $f c $o $k)",
    "(app $f (let p $m $w) $m $k)",
    "(app (if (app lt n 0) (lam (params _) (body c)) (lam (params j) (body $s (app $f c p j)))) $k)",
    "(app (if (app lt n 0) (lam (params c _ _) (body c)) (lam (params c p j) (body (app $f c p j)))) c p $k)",
    "(app fold (app range 0 1) c (lam (params c _) (body (app $f c p $k))))",
    "(match (catch (app $f c p $k)) (case (Ok c) c) (case (Err why) (app panic why)))",
};

static const char *const ENDINGS[] = {
    "$c",
    "(tail-app $f c p $k)",
    "(let c $c) (let p $o) (let p $u) $w",
    "(let c $c) (app assert (app ge n 0)) c",
    "(let c $c) (if (app lt (app $l $o) n) c (let p $m $w))",
};

typedef struct {
    Generator *g;
    Payload payload;
    Carrier carrier;
    const char *box, *empty; /* the constructors of the data type that a carrier may be */
    const char *next;        /* the function to call */
    uint32_t words;          /* of a payload */
} Ring;

static const char *mode_or_not(Ring *ring, const char *plain, const char *own, const char *borrow) {
    if (!gen_chance(ring->g, ring->g->swarm.mode_percent / 3)) return plain;
    return gen_chance(ring->g, 50) ? own : borrow;
}

static const char *hole_text(Ring *ring, char hole) {
    Generator *g = ring->g;
    switch (hole) {
    case 'P': return ring->payload.type;
    case 'm': return ring->payload.make;
    case 'l': return ring->payload.length;
    case 'u': return ring->payload.update;
    case 'z': return arena_printf(g->arena, "%u", ring->words);
    case 'C': return ring->carrier.type;
    case 'w': return ring->carrier.wrap;
    case 'o': return ring->carrier.open;
    case 'B': return ring->box;
    case 'E': return ring->empty;
    case 'k': return "(app - k 1)";
    case 'f': return ring->next;
    case 'a': return mode_or_not(ring, "$C", "(own $C)", "(borrow $C)");
    case 'b': return mode_or_not(ring, "$P", "(own $P)", "(borrow $P)");
    case 's': return RANDOM_ITEM(&g->random, STEPS);
    case 'c': return RANDOM_ITEM(&g->random, CALLS);
    default: return RANDOM_ITEM(&g->random, ENDINGS);
    }
}

static void fill_hole(Generator *g, void *ring, char hole) {
    emit_template(g, hole_text(ring, hole), fill_hole, ring);
}

static void emit_level(Ring *ring, const char *name) {
    Generator *g = ring->g;
    emit(g, "(fn %s ", name);
    emit_template(
        g, "(type (fn-type (params $a $b (con Int)) (ret $C) (effects Mut))) (params c p k) (body (let n 0) ",
        fill_hole, ring);
    for (uint32_t left = gen_between(g, 1, 3); left > 0; left--) emit_template(g, "$s ", fill_hole, ring);
    emit_template(g, "(if (app le k 0) (return $w)) $s $e))", fill_hole, ring);
}

/* A deep recursion shows what is held at each level. Many shallow ones show what each of them copies. */
static const char *emit_driver(Ring *ring, uint32_t levels) {
    Generator *g = ring->g;
    const char *name = gen_name(g, "large");
    uint32_t depth = gen_chance(g, 65) ? levels : 1;
    emit(g,
         "(fn %s (type (fn-type (params) (ret (con Int)) (effects Mut))) (params) (body (let k %u) (let "
         "rounds %u)",
         name, depth, levels / depth);
    emit_template(g, "(let p $m) (mut (var c $C $w) (for _ (app range 0 rounds) (assign c (app $f c ",
                  fill_hole, ring);
    emit_template(g, gen_chance(g, 60) ? "$o" : "$m", fill_hole, ring);
    emit_template(g, " k))) (app $l $o))))", fill_hole, ring);
    return name;
}

const char *emit_large_value_functions(Generator *g) {
    bool is_deep = gen_chance(g, DEEP_PERCENT);
    Ring ring = {.g = g, .words = is_deep ? 1 : LARGE_BYTES / 8};
    ring.payload = RANDOM_ITEM(&g->random, PAYLOADS);
    ring.carrier = RANDOM_ITEM(&g->random, CARRIERS);
    ring.box = gen_name(g, "Box");
    ring.empty = gen_name(g, "Empty");
    emit_template(g, "(data $B (ctor $E) (ctor $B (con Int) $P (con $B)))", fill_hole, &ring);
    const char *first = gen_name(g, "level");
    const char *name = first;
    for (uint32_t left = gen_between(g, 1, MOST_FUNCTIONS); left > 0; left--, name = ring.next) {
        ring.next = left == 1 ? first : gen_name(g, "level");
        emit_level(&ring, name);
    }
    return emit_driver(&ring, is_deep ? DEEP_LEVELS : LEVELS);
}
