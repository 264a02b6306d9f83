/* A function of counted loops over Lists, rows and Strs, called on data that fits them or just fails to.
 *
 * The optimiser gives such a loop a copy without checks, but not inside a `catch`. So the `catch` is around
 * the calls, of which there are too many for the function to be inlined.
 *
 * In a template, $l is a loop, $o its operations, $p one of them, $i an index, $r a row's number, $n a bound,
 * $v an Int, $x a List of Int and $c a `const` one. */
#include "fuzz/generate/generator.h"

enum { COUNTED_CALLS = 4, COUNTED_COST = 400 };

static const char *const COUNTED_LOOPS[] = {
    "(for k (app range 0 $n) $o)",
    "(for k (app range 0 $n) $o)",
    "(for k (app range 1 $n) $o)",
    "(for k (app range 0 3) $o)",
    "(for k (app range 1 $n) (update (at (at rows b) k) + (at (at rows a) (app - k 1))))",
    "(for k (app range 1 $n) (assign (at (at rows a) $i) (app + $v (at (at rows b) k))) $p)",
    "(for k (app range 1 $n) (for a (app range -1 2) $o))",
    "(for b (app range 0 2) (for k (app range 1 $n) $o))",
    "(seq (var k 0) (while (app le k $n) $o (update k + 2)))",
    "(seq (var k 1) (while (app lt k $n) $o (update k + 3)))",
    "(seq (var k $n) (while (app ge k 0) $o (update k - 1)))",
    "(seq (var k $n) (while (app gt k 0) $o (update k - 2)))",
    "(seq (var k 0) (var a (app - far 5)) (while (app lt k $n) $o (update k + 1) (update a wrap_add 1)))",
    "(seq (var k 0) (var a n) (while (and (app lt k $n) (app gt a 0)) $o (update k + 1) (update a - 1)))",
    "(for (Pair k a) (app zip (app range 0 $n) (app iter ys)) $o)",
    "(for (Pair k a) (list (app Pair a 1) (app Pair $n b) (app Pair 2 n)) $o)",
    "(for word (list text (str n) out) (let k (app str_len word)) (assign out (str k word)))",
    "(for part (app str_words (str rows)) (let k (app str_len part)) $o)",
    "(assign out (app str_join (for-yield k (app range 0 $n) $o (str k out $v)) \"+\"))",
    "(assign xs (for-yield k (app range 0 $n) $v))",
    "(assign xs (for-yield k xs (app + (app * k 3) $v)))",
    "(assign xs (for-yield k xs (if (app eq k a) (return (str ys))) (app - k n)))",
    "(seq (assign kept (for-yield k xs (app + k 1))) (assign xs ys))",
    "(seq (assign (at rows b) xs) (assign xs (for-yield k xs (app + k n))))",
    "(seq (let row (at rows a)) (assign rows (for-yield r rows (for-yield k r n))) (assign kept row))",
    "(assign words (for-yield word words (let k n) (str word $v)))",
    "(assign rows (for-yield row rows (for-yield k row (app + k $v))))",
    "(assign xs (app collect (app map (app iter xs) (lam (params k) (body (app - k n))))))",
};

static const char *const COUNTED_BOUNDS[] = {"n",           "n",           "(app - n 1)",
                                             "(app - n 2)", "(app / n 2)", "(app list_len ys)"};

static const char *const COUNTED_INDICES[] = {
    "k",
    "k",
    "k",
    "k",
    "(app + k a)",
    "(app - k 1)",
    "(app + k 1)",
    "(app * k 2)",
    "(app - (app - n 1) k)",
    "(app + (app * a b) k)",
    "(app - (app + k k) k)",
    "(app - (app + k far) far)",
    "(app * k k)",
    "(app / k 2)",
    "b",
};

static const char *const COUNTED_ROWS[] = {"a", "b", "b", "1", "(app + a 1)", "(app % k 3)"};

static const char *const COUNTED_VALUES[] = {
    "k",
    "total",
    "(at $x $i)",
    "(at $x $i)",
    "(at text $i)",
    "(at (at rows $r) $i)",
    "(at (at rows $r) $i)",
    "(app + k far)",
    "(app * k (app / far 6))",
    "(app - (app - 0 far) k)",
    "(app + a 1)",
    "(at $c $i)",
    "(app list_len xs)",
    "(app str_len out)",
    "(app list_len (at rows $r))",
    "(app list_last xs)",
};

static const char *const COUNTED_OPERATIONS[] = {
    "(assign total (app wrap_add (app wrap_mul total 31) $v))",
    "(assign total (app bit_xor $v $v))",
    "(assign (at $x $i) $v)",
    "(assign (at $x $i) $v)",
    "(assign (at (at rows b) $i) $v)",
    "(assign (at (at rows $r) $i) $v)",
    "(assign rows (app list_set rows b (app list_set (at rows b) $i $v)))",
    "(update (at rows b) list_push $v)",
    "(assign (at rows b) $x)",
    "(assign (at text $i) $v)",
    "(assign (at (at words b) $i) $v)",
    "(update xs list_push $v)",
    "(update words list_push (str $v))",
    "(update out str_push_byte (app + 97 (app bit_and $v 15)))",
    "(update out str_push_byte 45)",
    "(assign ys (app list_slice xs 0 n))",
    "(assign kept xs)",
    "(assign kept (at rows $r))",
    "(seq (let old xs) (assign (at xs $i) $v) (assign kept old))",
    "(if (app lt $v 3) (assign (at $x $i) $v))",
    "(if (app lt $v 3) (update xs list_push k))",
    "(if (app eq $v 5) (assign xs ys))",
    "(if (app eq $v 11) (app panic (str k (app list_len xs))))",
};

static void expand_counted(Generator *g, void *table, char hole) {
    const char *template = NULL;
    switch (hole) {
    case 'l': template = RANDOM_ITEM(&g->random, COUNTED_LOOPS); break;
    case 'o': template = gen_chance(g, 45) ? "$p $o" : "$p"; break;
    case 'p': template = RANDOM_ITEM(&g->random, COUNTED_OPERATIONS); break;
    case 'n': template = RANDOM_ITEM(&g->random, COUNTED_BOUNDS); break;
    case 'i': template = RANDOM_ITEM(&g->random, COUNTED_INDICES); break;
    case 'r': template = RANDOM_ITEM(&g->random, COUNTED_ROWS); break;
    case 'v': template = RANDOM_ITEM(&g->random, COUNTED_VALUES); break;
    case 'x': template = gen_chance(g, 70) ? "xs" : "ys"; break;
    default: template = table;
    }
    emit_template(g, template, expand_counted, table);
}

static void emit_counted_function(Generator *g, const char *name, char *table) {
    emit(g,
         "(fn %s (type (fn-type (params (con Int) (con Int) (con Int) (con Int) (con Int)) (ret (con Str))))"
         " (params size n a b far) (body",
         name);
    emit(g, " (var xs (app list_repeat 2 size)) (var ys %s) (var kept (list 0)) (var total 0) (var out \"\")",
         gen_chance(g, 30) ? "xs" : "(app collect (app range 0 size))");
    emit(g,
         " (var text (app str_repeat \"t\" size)) (var words (list text text text))"
         " (var rows (app list_repeat %s 3))",
         gen_chance(g, 30) ? "ys" : "(app list_repeat 1 size)");
    emit_template(g, gen_chance(g, 70) ? " $l" : " $l $l", expand_counted, table);
    emit(g, " (str xs ys kept total out (for-yield i (app range 0 size) (at text i))"
            " (for-yield word words (for-yield i (app range 0 (app str_len word)) (at word i))) rows)))");
}

void emit_caught_calls(Generator *g, const char *callee, uint32_t count, uint32_t cost,
                       void (*emit_arguments)(Generator *g, uint32_t call)) {
    GenFn driver = {.name = gen_global_name(g, "count"), .roles = "", .cost = cost, .weight = 1};
    driver.type = gen_fn(g->arena, (GenTypes){0}, g->plain[BUILTIN_UNIT], EFFECT_IO);
    emit(g, "(fn %s (type %s) (params) (body", driver.name, driver.type->text);
    for (uint32_t i = 0; i < count; i++) {
        emit(g, " (app print (catch (app %s ", callee);
        emit_arguments(g, i);
        emit(g, ")))");
    }
    emit(g, "))");
    PUSH(g->arena, g->functions, driver);
}

static void emit_counted_arguments(Generator *g, uint32_t call) {
    uint32_t n = gen_between(g, 3, 12);
    uint32_t size = call == 0 ? 2 * n + 2 : n - 1 + gen_between(g, 0, 3);
    uint32_t a = gen_between(g, 0, 1);
    uint32_t b = gen_between(g, 0, 2);
    int64_t far = INT64_MAX - (call == 0 ? INT64_MAX - 7 : gen_between(g, n - 3, n + 1));
    emit(g, "%u %u %u %u %" G_GINT64_FORMAT, size, n, a, b, far);
}

void emit_counted_loops(Generator *g) {
    char *table = arena_printf(g->arena, "%s", gen_global_name(g, "table"));
    emit(g, "(const %s (type (con List (con Int))) (body (app collect (app range 5 %u))))", table,
         gen_between(g, 12, 40));
    const char *name = gen_global_name(g, "counted");
    emit_counted_function(g, name, table);
    emit_caught_calls(g, name, COUNTED_CALLS, COUNTED_COST, emit_counted_arguments);
}
