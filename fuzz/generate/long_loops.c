/* A function of loops that only compute, and are long enough for native code to run several iterations at
 * once. One element of its data may be too wide for that, or may overflow, and its Lists may overlap.
 *
 * In a template, $l is a loop, $o its operations, $p one of them, $c a condition, $v an Int, $e an element,
 * $i an index and $r a row's number. */
#include "fuzz/generate/generator.h"

enum { LONG_CALLS = 6, LONG_COST = 1500 };

static const char *const LONG_LOOPS[] = {
    "(for k (app range 0 n) $o)",
    "(for k (app range 1 n) $o)",
    "(for k (app range 5 (app - n 1)) $o)",
    "(for k (app range_step n a -1) $o)",
    "(seq (var k n) (while (app ge k b) $o (update k - 1)))",
    "(assign kept (app collect (app filter (app iter ys) (lam (params k) (body (app lt (app % k 5) 2))))))",
    "(for k (app range 0 n) (if $c (update xs list_push (app + k wide))))",
    "(seq (var k a) (while (app le k n) $o (update k + 1)))",
    "(for (Pair k a) (app zip (app range 0 n) (app skip (app iter ys) b)) $o)",
    "(for (Pair k (Pair a word)) (app enumerate (app iter named)) (if $c (update total + (app str_len "
    "word))))",
    "(for (Pair k word) (app enumerate (app iter optional)) (update total + (app str_len (app unwrap "
    "word))))",
    "(assign kept (for-yield k (app range 0 n) $v))",
    "(assign xs (for-yield k xs (app + k a)))",
    "(update total + (app sum (app filter (app iter ys) (lam (params k) (body (app gt k a))))))",
    "(assign named (app list_sort_by_key named (lam (params (Pair k _)) (body (app % k 5)))))",
    "(seq (var k 0) (while (app lt (app + (app * k 2) 2) n) (let left (app + (app * k 2) 1))"
    " (assign k (if (app lt (at ys left) (at ys (app + left 1))) left (app + left 1)))) (assign total k))",
};

static const char *const LONG_OPERATIONS[] = {
    "(update total + $v)",
    "(update total + $v)",
    "(update total - $v)",
    "(update total wrap_add $v)",
    "(assign (at xs $i) $v)",
    "(assign (at xs $i) $v)",
    "(assign (at (at rows b) $i) $v)",
    "(assign (at reals $i) (app + (app sqrt (at reals k)) (app int_to_float $v)))",
    "(if $c (assign (at xs k) $v))",
    "(if (app lt $e 7) (update xs list_push k))",
    "(if $c $p)",
    "(if $c $p $p)",
    "(if (app eq $v 12) (app panic \"twelve\"))",
};

static const char *const LONG_CONDITIONS[] = {
    "(app lt $e 7)",
    "(app le $v $v)",
    "(app lt (at reals k) 5.0)",
    "(and (app gt k 9) (app ne $e 3))",
    "(or (app lt $e a) (app eq $e $e))",
};

static const char *const LONG_VALUES[] = {
    "$e",
    "$e",
    "$e",
    "k",
    "(app + $v $e)",
    "(app - $e $v)",
    "(app * $e $v)",
    "(app + k wide)",
    "(app % $v 7)",
    "(app / $e 3)",
    "(app shr $e 2)",
    "(app bit_xor $e k)",
    "(if $c $e a)",
};

static const char *const LONG_ELEMENTS[] = {"(at xs $i)", "(at ys $i)",           "(at ys k)",
                                            "(at xs 17)", "(at (at rows $r) $i)", "(get (at named k) fst)"};
static const char *const LONG_INDICES[] = {"k", "k", "k", "k", "(app + k a)", "(app + k 1)", "(app + k 4)"};
static const char *const LONG_ROWS[] = {"a", "b"};

static const int64_t WIDE_ELEMENTS[] = {5,
                                        -9,
                                        INT32_MAX,
                                        INT32_MIN,
                                        (int64_t)INT32_MAX + 1,
                                        3037000500,
                                        (int64_t)1 << 51,
                                        INT64_MAX - 20,
                                        INT64_MIN + 9};

static void expand_long(Generator *g, void *unused, char hole) {
    const char *template = NULL;
    switch (hole) {
    case 'l': template = RANDOM_ITEM(&g->random, LONG_LOOPS); break;
    case 'o': template = gen_chance(g, 30) ? "$p $p" : "$p"; break;
    case 'p': template = RANDOM_ITEM(&g->random, LONG_OPERATIONS); break;
    case 'c': template = RANDOM_ITEM(&g->random, LONG_CONDITIONS); break;
    case 'v': template = RANDOM_ITEM(&g->random, LONG_VALUES); break;
    case 'e': template = RANDOM_ITEM(&g->random, LONG_ELEMENTS); break;
    case 'i': template = RANDOM_ITEM(&g->random, LONG_INDICES); break;
    default: template = RANDOM_ITEM(&g->random, LONG_ROWS);
    }
    emit_template(g, template, expand_long, unused);
}

static void emit_long_function(Generator *g, const char *name) {
    emit(g,
         "(fn %s (type (fn-type (params (con Int) (con Int) (con Int) (con Int) (con Int)) (ret (con Str))))"
         " (params size n a b wide) (body",
         name);
    emit(g,
         " (let ys (for-yield k (app range 0 size) (if (app eq k %u) wide (app %% (app * k k) 11))))"
         " (var xs %s) (var rows (list ys (app list_reverse ys))) (var kept %s) (var total 0)",
         gen_between(g, 0, 30), gen_chance(g, 25) ? "ys" : "(app collect (app range 0 size))",
         gen_chance(g, 25) ? "xs" : "(list 0)");
    emit(
        g,
        " (var named (for-yield y ys (app Pair y (str y)))) (var reals (for-yield y ys (app int_to_float y)))"
        " (let optional (for-yield y ys (if (app lt y 0) None (app Some (str y)))))");
    emit_template(g, " $l $l", expand_long, NULL);
    emit(g, " (str xs ys kept total rows named reals)))");
}

static void emit_long_arguments(Generator *g, uint32_t call) {
    uint32_t n = gen_between(g, 20, 40);
    uint32_t size = call == 0 || gen_chance(g, 70) ? n + 5 : n - 2 + gen_between(g, 0, 4);
    uint32_t a = gen_between(g, 0, 1);
    uint32_t b = gen_between(g, 0, 1);
    int64_t wide = call == 0 ? 6 : RANDOM_ITEM(&g->random, WIDE_ELEMENTS);
    emit(g, "%u %u %u %u %" G_GINT64_FORMAT, size, n, a, b, wide);
}

void emit_long_loops(Generator *g) {
    const char *name = gen_global_name(g, "long");
    emit_long_function(g, name);
    emit_caught_calls(g, name, LONG_CALLS, LONG_COST, emit_long_arguments);
}
