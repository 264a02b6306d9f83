/* A function that keeps several versions of one Map and updates them by turns.
 *
 * Other terms seldom make a Map that is large enough, and updated while shared often enough, to become a
 * tree. */
#include "fuzz/generate/generator.h"
#include "fuzz/self_check.h"

enum { FEWEST_ENTRIES = 18, MOST_ENTRIES = 150, MOST_ROUNDS = 30, VERSIONS_COST = 400 };

/* A value made of the Int `i`, and a function that changes one. */
static const struct {
    const char *made, *change;
} MAP_VALUES[] = {
    {"i", "(lam (params n) (body (app + n 1)))"},
    {"(str \"v\" i)", "(lam (params s) (body (str s i)))"},
    {"(list i)", "(lam (params xs) (body (app list_push xs i)))"},
    {"(app Pair (app Some i) (list (str i)))",
     "(lam (params (Pair n xs)) (body (app Pair n (app list_reverse xs))))"},
};

static const char *const MAP_KEYS[] = {"%s", "(str \"k\" %s)", "(app Pair true %s)"};

typedef struct {
    const char *key, *made, *change;
    uint32_t size;
} VersionedMap;

static void emit_map_key(Generator *g, const VersionedMap *map) {
    emit(g, " ");
    emit(g, map->key,
         arena_printf(g->arena, "(app %% (app * i %u) %u)", gen_between(g, 1, 9),
                      map->size + gen_between(g, 0, 20)));
}

/* The next version of the Map of this name. */
static void emit_next_version(Generator *g, const VersionedMap *map, const char *name) {
    uint32_t kind = gen_between(g, 0, 2);
    emit(g, " (app %s %s", (const char *[]){"map_remove", "map_put", "map_update"}[kind], name);
    emit_map_key(g, map);
    emit(g, " %s %s)", kind >= 1 ? map->made : "", kind == 2 ? map->change : "");
}

static void emit_version_step(Generator *g, const VersionedMap *map) {
    const char *name = gen_chance(g, 60) ? "one" : "other";
    switch (gen_between(g, 0, 5)) {
    case 0: /* a run in place, which may make a table of it again */
        emit(g, " (if (app eq i %u) (for i (app range 0 %u) (assign %s", gen_between(g, 2, 9), map->size,
             name);
        emit_next_version(g, map, name);
        emit(g, ")))");
        break;
    case 1:
        emit(g, " (if (app eq (app %% i 8) 3) (assign %s (app " SELF_CHECK_NAME " %s (lam (params m) (body",
             name, name);
        emit_next_version(g, map, "m");
        emit(g, ")))))");
        break;
    case 2:
        emit(g, " (update (at %s", name);
        emit_map_key(g, map);
        emit(g, " %s) %s)", map->made, map->change);
        break;
    default:
        emit(g, " (assign %s", name);
        emit_next_version(g, map, gen_chance(g, 50) ? "one" : "other");
        emit(g, ")");
    }
}

void emit_map_versions(Generator *g) {
    uint32_t value = random_below(&g->random, G_N_ELEMENTS(MAP_VALUES));
    VersionedMap map = {MAP_KEYS[random_below(&g->random, G_N_ELEMENTS(MAP_KEYS))], MAP_VALUES[value].made,
                        MAP_VALUES[value].change, gen_between(g, FEWEST_ENTRIES, MOST_ENTRIES)};
    GenFn driver = {.name = gen_global_name(g, "versions"), .roles = "", .cost = VERSIONS_COST, .weight = 1};
    driver.type = gen_fn(g->arena, (GenTypes){0}, g->plain[BUILTIN_UNIT], EFFECT_IO);
    emit(g, "(fn %s (type %s) (params) (body (var one (app map_of (for-yield i (app range 0 %u) (app Pair ",
         driver.name, driver.type->text, map.size);
    emit(g, map.key, "i");
    emit(g, " %s)))) (var other one) (for i (app range 0 %u)", map.made, gen_between(g, 4, MOST_ROUNDS));
    for (uint32_t left = gen_between(g, 2, 5); left > 0; left--) emit_version_step(g, &map);
    emit(g, ") (app print (str one other (app eq one other)))))");
    PUSH(g->arena, g->functions, driver);
}
