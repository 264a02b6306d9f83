/* Every version of a Map behaves as a plain array of entries does, in either form, and at a small cost. */
#include "tests/runtime/fixture.h"

typedef struct {
    RtStr *value; /* its length is the value */
    int64_t key;
} Entry;

static RtMap empty_map = {.object.layout = MAP_OF_STR};
/* With more than one, a probe must go on past wrong candidates. */
static int64_t keys_per_hash = 1;

static int64_t hash_of(int64_t key) {
    return rt_hash_int(rt_hash_seed(), key / keys_per_hash);
}

static const Entry *entry_at(const RtMap *map, int64_t entry) {
    return (const Entry *)rt_map_entry(map, entry, sizeof(Entry));
}

static int64_t find_entry(const RtMap *map, int64_t key) {
    int64_t entry = rt_map_probe(map, hash_of(key));
    while (entry >= 0 && entry_at(map, entry)->key != key)
        entry = rt_map_probe_again(map, hash_of(key), entry);
    return entry;
}

static RtMap *put(RtMap *map, int64_t key, int64_t value) {
    int64_t number = find_entry(map, key);
    map = number < 0 ? rt_map_extend(map, hash_of(key)) : rt_map_unshare(map);
    Entry *entry = (Entry *)rt_map_entry_to_write(map, number < 0 ? rt_map_last(map) : number, sizeof(Entry));
    if (number >= 0) rt_release(&entry->value->object);
    *entry = (Entry){rt_str_new(value), key};
    return map;
}

static RtMap *without(RtMap *map, int64_t key) {
    int64_t entry = find_entry(map, key);
    return entry < 0 ? map : rt_map_delete(rt_map_unshare(map), entry);
}

static RtMap *retained(RtMap *map) {
    rt_retain(&map->object);
    return map;
}

/* ---- Against a model ---- */

enum { VERSIONS = 12, KEYS = 400, STEPS = 30000, PHASE_STEPS = 1500 };

typedef struct {
    RtMap *map;
    int length;
    struct {
        int key, value;
    } model[KEYS];
} Version;

static void expect_model(const Version *version) {
    const RtMap *map = version->map;
    int64_t entry = -1;
    for (int i = 0; i < version->length; i++) {
        entry = rt_map_next(map, entry + 1);
        assert_true(rt_map_has_entry(map, entry));
        assert_int_equal(find_entry(map, version->model[i].key), entry);
        assert_int_equal(entry_at(map, entry)->value->length, version->model[i].value);
    }
    assert_int_equal(rt_map_next(map, entry + 1), -1);
    assert_int_equal(rt_map_len(map), version->length);
    assert_true(map->capacity <= MAX(16, 8 * map->length));
}

static void change(Version *version, GRand *random, bool removes) {
    int key = removes && version->length ? version->model[g_rand_int(random) % version->length].key
                                         : g_rand_int_range(random, 0, KEYS);
    int at = 0;
    while (at < version->length && version->model[at].key != key) at++;
    assert_int_equal(find_entry(version->map, key) >= 0, at < version->length);
    if (removes) {
        version->map = without(version->map, key);
        if (at < version->length) version->length--;
        for (; at < version->length; at++) version->model[at] = version->model[at + 1];
        return;
    }
    version->length += at == version->length;
    version->model[at].key = key;
    version->model[at].value = g_rand_int_range(random, 0, 50);
    version->map = put(version->map, key, version->model[at].value);
}

/* Phases differ in how often they remove and how often they share, so Maps grow, drain and change their form.
 */
static void run_against_model(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree Version *versions = g_new0(Version, VERSIONS);
    for (int i = 0; i < VERSIONS; i++) versions[i].map = &empty_map;
    Version *current = versions;
    int in_tree_form = 0;
    for (int step = 0; step < STEPS; step++) {
        int phase = step / PHASE_STEPS;
        if (g_rand_int_range(random, 0, (int[]){2, 600, 25}[phase % 3]) == 0) {
            Version *other = &versions[g_rand_int(random) % VERSIONS];
            expect_model(other);
            if (g_rand_int_range(random, 0, 8) == 0) current = other;
            RtMap *replaced = other->map;
            *other = *current;
            retained(other->map);
            rt_release(&replaced->object);
        }
        change(current, random, g_rand_int_range(random, 0, 10) < (int[]){1, 4, 9, 2}[phase % 4]);
        in_tree_form += rt_map_is_tree(current->map);
    }
    assert_in_range(in_tree_form, STEPS / 5, STEPS - STEPS / 5);
    for (int i = 0; i < VERSIONS; i++) {
        expect_model(&versions[i]);
        rt_release(&versions[i].map->object);
    }
}

static void many_live_versions_follow_the_model(void **state) {
    (void)state;
    /* More equal hashes than a bucket holds take the index down to the entries' numbers. */
    for (keys_per_hash = 2 * RT_BUCKET_SLOTS; keys_per_hash > 1; keys_per_hash /= 8) run_against_model();
    keys_per_hash = 1;
}

/* ---- Costs ---- */

static RtMap *filled(int64_t count) {
    RtMap *map = &empty_map;
    for (int64_t key = 0; key < count; key++) map = put(map, key, 0);
    return map;
}

/* Every change meets a Map that is shared. */
static RtMap *as_tree(RtMap *map) {
    while (!rt_map_is_tree(map)) {
        RtMap *old = retained(map);
        map = put(map, 0, 0);
        rt_release(&old->object);
    }
    return map;
}

/* The size is a power of two, so a table would have to grow for each new version. */
static void going_back_to_one_version_never_pays_for_its_size_again(void **state) {
    (void)state;
    enum { SIZE = 8192, BYTES_PER_CHANGE = 1024 };
    RtMap *base = filled(SIZE);
    int64_t before = rt_counters.total_bytes;
    for (int64_t key = 0; key < SIZE; key++)
        rt_release(&without(put(put(retained(base), -1, 0), key, 1), SIZE - 1 - key)->object);
    assert_in_range(rt_counters.total_bytes - before, 1, 3 * SIZE * BYTES_PER_CHANGE);
    rt_release(&base->object);
}

static void a_tree_that_is_no_longer_shared_becomes_a_table_again(void **state) {
    (void)state;
    RtMap *map = without(as_tree(filled(1000)), 500);
    for (int i = 0; i < 1000; i++) map = put(map, 999, i);
    assert_false(rt_map_is_tree(map));
    assert_int_equal(rt_map_next(map, 500), 501);
    assert_int_equal(entry_at(map, find_entry(map, 999))->value->length, 999);
    rt_release(&map->object);
}

static void a_tree_keeps_only_what_it_holds(void **state) {
    (void)state;
    enum { SIZE = 20000, KEPT = 20 };
    RtMap *map = as_tree(filled(SIZE));
    for (int64_t key = KEPT; key < SIZE; key++) {
        RtMap *old = retained(map);
        map = without(map, key);
        rt_release(&old->object);
    }
    assert_true(rt_map_is_tree(map));
    assert_in_range(rt_counters.bytes, 1, KEPT * 200);
    rt_release(&map->object);
}

static void a_walk_crosses_a_gap_in_one_step(void **state) {
    (void)state;
    RtMap *map = filled(100);
    for (int64_t i = 0; i < 59; i++) map = without(map, 1 + i * 7 % 59); /* 1 to 59, out of order */
    assert_int_equal(rt_table_hashes(map)[1], 59);
    assert_int_equal(rt_map_next(map, 1), 60);
    rt_release(&map->object);
}

static void a_large_table_closes_its_gaps_rather_than_grow(void **state) {
    (void)state;
    enum { LENGTH = 90000 }; /* two thirds of its capacity */
    RtMap *map = filled(LENGTH);
    int64_t capacity = map->capacity;
    for (int64_t key = 0; key < LENGTH; key++) map = put(without(map, key), LENGTH + key, 0);
    assert_int_equal(map->capacity, capacity);
    assert_int_equal(entry_at(map, rt_map_next(map, 0))->key, LENGTH);
    rt_release(&map->object);
}

static RtCounters counters_under_seed(uint64_t seed) {
    rt_seed = seed;
    rt_counters = (RtCounters){0};
    run_against_model();
    return rt_counters;
}

static void no_counter_depends_on_the_seed(void **state) {
    (void)state;
    RtCounters first = counters_under_seed(1), second = counters_under_seed(2);
    assert_memory_equal(&first, &second, sizeof first);
}

int run_map_tests(void) {
    const struct CMUnitTest tests[] = {
        HEAP_TEST(many_live_versions_follow_the_model),
        HEAP_TEST(going_back_to_one_version_never_pays_for_its_size_again),
        HEAP_TEST(a_tree_that_is_no_longer_shared_becomes_a_table_again),
        HEAP_TEST(a_tree_keeps_only_what_it_holds),
        HEAP_TEST(a_walk_crosses_a_gap_in_one_step),
        HEAP_TEST(a_large_table_closes_its_gaps_rather_than_grow),
        HEAP_TEST(no_counter_depends_on_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
