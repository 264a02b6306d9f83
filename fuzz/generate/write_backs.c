/* Late reads and write-backs: a loop over a few nested values, written from a small grammar.
 *
 * Names and indices come from a few, so that a write often goes to the slot that was read, and sometimes to
 * one that only looks like it. Between the two stand other reads and writes, aliases, panics and catches.
 * Only some of the values are printed, so that the others are dead. Every update adds one element at most. */
#include "fuzz/generate/generator.h"

/* A hole is `$` and a sort's letter, or `$K` for an index that stays the same throughout one statement. */
typedef struct {
    char letter;
    uint32_t leaves; /* how many of the rules, from the first, have no holes */
    const char *const *rules;
} Sort;

#define RULES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const Sort SORTS[] = {
    {'k', 6,
     RULES("0", "1", "k", "k", "j", "(app - 1 k)", "(app % $i 2)", "(app % $i 3)", "(app min $i 1)",
           "(app / 1 $k)", "second_row", "(if $b no_row first_row)",
           "(cond (case $b $k) (case $b $k) (else $k))", "(match $k (case 0 $k) (case 1 $k) (case _ $k))",
           "(app float_to_int (app / 1.0 (app int_to_float $k)))", "(app shr $k $k)", "(if $b $k $k)",
           "(app - (app list_len $l) 1)")},
    {'i', 3,
     RULES("i", "t", "j", "(app list_len $l)", "(app list_get $l $k)", "(app list_last $l)",
           "(app map_len $m)", "(get $w n)", "(app str_byte text $k)", "(app ref_sum $r)", "(app / 6 $k)",
           "(match $o (case (Some xs) (app list_len xs)) (case None -1))",
           "(match $o (case (Some xs) (at keyed xs 7)) (case None (at tagged $o 8)))",
           "(match $c (case (Left xs _) (app list_len xs)) (case (Right n _) n) (case End 0))")},
    {'b', 2,
     RULES("(app eq k 0)", "(app lt i 2)", "(app map_has $m $k)", "(app lt $i $i)", "(app is_some $o)")},
    {'l', 4,
     RULES("la", "lx", "lx", "ly", "(app list_get $g $K)", "(at $g $k)", "(at $m $K (list 5))", "(get $w xs)",
           "(app ref_get $r)", "(get (at pairs $k) $f)", "(at named (app name_of $k) ly)", "(app unwrap $o)",
           "(if $b $l $l)", "$u")},
    {'u', 2,
     RULES("(app list_push lx i)", "(app grown lx i)", "(app list_push $l $i)", "(app list_set $l $k $i)",
           "(app list_pop $l)", "(app grown $l $i)", "(app list_push $l i)")},
    {'g', 3, RULES("ga", "ga", "gx", "(get $w rows)", "(app list_set $g $K $l)", "(app ref_get rg)")},
    {'m', 3, RULES("ma", "ma", "mx", "(get $w table)", "(app map_put $m $K $l)", "(app map_remove $m $k)")},
    {'o', 2, RULES("oa", "ox", "(app map_get $m $K)", "(if $b (app Some $l) None)", "(at options $k)")},
    {'w', 3,
     RULES("wa", "wa", "wx", "(at ws $K)", "(with $w (xs $u))", "(with $w (n $i))", "(app ref_get rw)",
           "(app grown_record $w $i)")},
    {'c', 1,
     RULES("(at links k)", "(at links $k)", "(match $c (case (Left _ next) next) (case other other))")},
    {'r', 2, RULES("ra", "rb", "(if $b ra rb)")},
    {'f', 2, RULES("fst", "snd")},
    {'s', 3,
     RULES("(assign t (app list_len lx))", "(let gx ga)", "(let lx (app list_push lx i))", "(assign t $i)",
           "(app print $i)", "(app print $i)", "(app print $l)", "(let j $k)", "(let lx $l)", "(let ly $l)",
           "(let lx $u)", "(let gx $g)", "(let mx $m)", "(let ox $o)", "(let wx $w)", "(assign la $u)",
           "(assign ga $g)", "(assign ma $m)", "(assign oa $o)", "(assign wa $w)", "(app ref_set $r $l)",
           "(app ref_set rw $w)", "(app ref_set rg $g)", "(if $b (seq $s $s))", "(if $b (seq $s) (seq $s))",
           "(app print (catch $s $s))", "(for j (app range 0 2) $s $s)",
           "(if (app eq i 3) (if $b (return t)))", "(if (app eq i 3) (app assert $b))", "$S")},
    {'_', 2, RULES("", "", "$s", "$s", "$s $s", "(app print $i)")},
    {'S', 1,
     RULES(
         "(let ly (app list_push la i)) (app print (app list_last la)) (assign la ly)",
         "(let ly (app list_pop la)) $_ (assign t (app list_get la $k)) (assign la (app list_push ly i))",
         "(let longer (app str_push text 'x')) $_ (app print $i) (assign text longer)",
         "(let more (app list_push links End)) (app print $i) (app print $i) (assign links more)",
         "(let more (app list_push options None)) (app print $i) (app print $i) (assign options more)",
         "(let more (app map_put keyed (list i) i)) (app print $i) (app print $i) (assign keyed more)",
         "(let more (app map_put tagged (app Some (list i)) i)) (app print $i) (assign tagged more)",
         "(let wy (app grown_record wa i)) $_ (app print $i) (assign wa wy)",
         "(let my (app map_put ma $k $l)) $_ (app print $i) (assign ma my)",
         "(let lx (at ga $K)) $_ (let lx (app list_push lx i)) $_ (assign ga (app list_set ga $K lx))",
         "(let lx (at ga $K)) (let lx (app grown lx i)) $_ (assign (at ga $k) lx)",
         "(let lx (app list_push (at ga $K) i)) $_ (if $b (assign (at ga $K) lx))",
         "(for j (app range 0 2) (let lx (app list_push (at ga j) i)) $_ (if $b (assign (at ga j) lx)))",
         "(let lx (app list_push (at ma $K (list)) i)) $_ (assign ma (app map_put ma $K lx))",
         "(let lx (app list_push (at ma $K (list)) i)) $_ (assign ma (app map_put ma $k lx))",
         "(match (app map_get ma $K) (case (Some lx) $_ (assign ma (app map_put ma $K $u))) (case None $s))",
         "(let lx (app list_push (get wa xs) i)) $_ (assign wa (with wa (n i))) $_ (assign wa (with wa (xs "
         "lx)))",
         "(let lx (app list_push (get wa xs) i)) (if $b (assign wa (with wa (n i)))) (assign wa (with $w (xs "
         "lx)))",
         "(let wx (at ws $K)) (let lx (app grown (get wx xs) i)) $_ (assign (at ws $K) (with wx (xs lx)))",
         "(let lx (app grown (at (get wa rows) $K) i)) $_ (assign (at (get wa rows) $K) lx)",
         "(let lx (app list_push (app ref_get ra) i)) $_ (app ref_set ra lx)",
         "(let lx (app list_push (app ref_get $r) i)) $_ (app ref_set $r lx)",
         "(let lx (app grown (app ref_get ra) i)) (assign t (app / 6 (app - 3 i))) (app ref_set ra lx)",
         "(let gx (app ref_get rg)) (let lx (app grown (at gx $K) i)) $_ (app ref_set rg (app list_set gx $K "
         "lx))",
         "(let lx (app grown (get (at ws $K) xs) i)) $_ (assign (get (at ws $K) xs) lx)",
         "(let lx (app grown (at (get (at ws $K) rows) $k) i)) $_ (assign (at (get (at ws $K) rows) $k) lx)",
         "(let lx (app grown (at ma $K (list)) i)) $_ (update (at ma $K (list)) list_push (app list_len lx))",
         "(let lx (app list_set (at ga $K) 0 i)) $_ (assign (at (at ga $K) $k) (app list_last lx))",
         "(let my (app map_put ma $k (list i))) (app print (at ma $k (list))) (assign ma my)",
         "(let ly (app list_push la i)) (if $b (app print (at la (app / (app shl 1 $k) $k)))) (assign la ly)",
         "(let lx (app grown (at ga k) i)) (if $b (assign (at ga k) lx) (assign (at ga j) lx)) (app print "
         "ga)",
         "(let lx (app grown (at ma k (list)) i)) (if $b (assign (at ma k) lx) (assign (at ma j) lx)) $_",
         "(let lx (app grown (get (at ws $K) xs) i)) $_ (update (get (at ws $k) n) + $i) $_ (assign (get (at "
         "ws $K) xs) lx)",
         "(let lx (app grown (get (at ws $K) xs) i)) (if $b (assign (at ws $k) (with (at ws $K) (n i)))) $_ "
         "(assign (get (at ws $K) xs) lx)",
         "(let lx (app grown (at (get wa rows) $K) i)) (if $b (assign wa (with $w (n i)))) $_ (assign (at "
         "(get wa rows) $K) lx)",
         "(let lx (app grown (get (at pairs $K) fst) i)) (update (get (at pairs $k) snd) list_push $i) $_ "
         "(assign (get (at pairs $K) fst) lx)",
         "(let lx (app grown (get (at pairs $K) fst) i)) (assign (at pairs $k) (app Pair (get (at pairs $k) "
         "$f) (get (at pairs $K) $f))) $_ (assign (get (at pairs $K) fst) lx)",
         "(let lx (app grown (get (app ref_get rw) xs) i)) $_ (app ref_set rw (with (app ref_get rw) (n "
         "$i))) $_ (app ref_set rw (with $w (xs lx)))",
         "(let gx (app ref_get rg)) $_ (let lx (app grown (at gx $K) i)) (app ref_set rg (app list_set $g $k "
         "$l)) $_ (app ref_set rg (app list_set (app ref_get rg) $K lx))",
         "(let lx (app grown (app ref_get ra) i)) (app print (app ref_get $r)) $_ (app ref_set ra lx)",
         "(let lx (app ref_get ra)) $_ (app ref_set $r $l) (app ref_set ra lx)",
         "(let maybe (if $b (app Some ra) None)) (let lx (app grown (match maybe (case (Some r) (app ref_get "
         "r)) (case None ly)) i)) (app ref_set (app unwrap maybe) lx)",
         "(let lx (app grown (at named (str $K \"k\") (list)) i)) $_ (assign named (app map_put named (str "
         "$k \"k\") lx))",
         "(let lx (app grown (at named (app name_of $K) (list)) i)) $_ (assign (at named (app name_of $K)) "
         "lx)",
         "(let lx (app grown (at ga k) i)) (assign (at ga j) lx) (app print ga)",
         "(let lx (app list_push (app ref_get ra) i)) (assign t (app ref_count rb)) (app ref_set ra lx)",
         "(let lx (app list_push (app ref_get rb) i)) (app ref_set ra (app list_push (app ref_get ra) 0)) "
         "(app ref_set rb lx)",
         "(let lx (app list_push (at ga 0) i)) (if $b (assign (at ga 0) lx) (assign (at ga k) lx)) (app "
         "print ga)",
         "(app print (catch $S))")},
};

static const char DECLARATIONS[] =
    "(alias Row (con List (con Int)))"
    "(data Board (ctor Board (field xs (con Row)) (field rows (con List (con Row))) (field n (con Int))"
    " (field table (con Map (con Int) (con Row))) (field next (con Option (con Board)))))"
    "(data Links (ctor End) (ctor Left (con Row) (con Links)) (ctor Right (con Int) (con Links)))"
    "(fn grown (type (fn-type (params (con Row) (con Int)) (ret (con Row)))) (params xs n)"
    " (body (if (app eq n -9) (app grown (app grown xs 0) 0) (app list_push xs n))))"
    "(fn grown_record (type (fn-type (params (con Board) (con Int)) (ret (con Board)))) (params w n)"
    " (body (with w (xs (app grown (get w xs) n)))))"
    "(fn ref_sum (type (fn-type (params (con Ref (con Row))) (ret (con Int)) (effects Mut))) (params r)"
    " (body (app sum (app iter (app ref_get r)))))"
    "(fn ref_count (type (fn-type (params (con Ref (con Row))) (ret (con Int)) (effects Mut))) (params r)"
    " (body (app list_len (app ref_get r))))"
    "(const first_row (type (con Int)) (body (app - 1 1)))"
    "(const second_row (type (con Int)) (body (app + first_row 1)))"
    "(const no_row (type (con Int)) (body (app / 1 first_row)))"
    "(fn name_of (type (fn-type (params (con Int)) (ret (con Str)))) (params n) (body (str n \"k\")))"
    "(fn new_rows (type (fn-type (params (con Int)) (ret (con List (con Row))))) (params n)"
    " (body (list (list n 1 0) (list 0 n 1) (list 1 1 n))))"
    "(fn new_table (type (fn-type (params (con Int)) (ret (con Map (con Int) (con Row))))) (params n)"
    " (body (app map_of (list (app Pair 0 (list n 0 1)) (app Pair 2 (list 1 n 1))))))"
    "(fn new_board (type (fn-type (params (con Int)) (ret (con Board)))) (params n)"
    " (body (app Board (list n 0 1) (app new_rows n) n (app new_table n) None)))"
    "(fn write_back (type (fn-type (params (con Ref (con Row)) (con Ref (con Row)) (con Int)) (ret (con Int))"
    " (effects IO Mut))) (params ra rb n) (body"
    " (var t n) (var la (list n 1 0 1)) (var ga (app new_rows n)) (var ma (app new_table n))"
    " (var oa (app Some (list n 1))) (var wa (app new_board n)) (var text (str \"ab\" n))"
    " (var ws (list (app new_board 0) (app new_board n) (app new_board 1)))"
    " (var options (list (app Some (list n 1)) None (app Some (list 1))))"
    " (var links (list (app Left (list n) End) (app Right n End) End))"
    " (var keyed (app map_of (list (app Pair (list n 1) 1))))"
    " (var tagged (app map_of (list (app Pair (app Some (list 1)) 1) (app Pair None n))))"
    " (var pairs (list (app Pair (list n) (list 1 n)) (app Pair (list 0 n) (list n 1))))"
    " (var named (app map_of (list (app Pair \"0k\" (list n))))) (let rw (app ref_new (app new_board n)))"
    " (let rg (app ref_new (app new_rows n)))"
    " (for i (app range 0 4) (let k (app % i 2)) (let j (app / i 2)) (let lx (list i 1 0)) (let ly (list 1 0 "
    "k))"
    " (let gx (app new_rows i)) (let mx (app new_table i)) (let ox (app map_get mx k)) (let wx (app "
    "new_board i))";

static const char *const RESULTS[] = {
    "la", "ga", "ma", "oa", "wa", "ws", "text", "(app ref_get rg)", "(app ref_get rw)", "pairs", "named"};

enum { STATEMENT_DEPTH = 3 };

typedef struct {
    int depth;
    const char *index;
} Derivation;

static void emit_sort(Generator *g, void *context, char letter) {
    Derivation outer = *(const Derivation *)context;
    if (letter == 'K') {
        emit(g, "%s", outer.index);
        return;
    }
    const Sort *sort = SORTS;
    while (sort->letter != letter) sort++;
    bool is_leaf = outer.depth <= 0 || (g_ascii_islower(letter) && letter != 's' && gen_chance(g, 35));
    Derivation inner = {outer.depth - (letter != '_'), outer.index};
    if (letter == 'S') inner.index = SORTS[0].rules[random_below(&g->random, SORTS[0].leaves)];
    uint32_t count = is_leaf ? sort->leaves : g_strv_length((char **)sort->rules);
    emit_template(g, sort->rules[random_below(&g->random, count)], emit_sort, &inner);
}

const char *emit_write_back_functions(Generator *g) {
    emit(g, "%s", DECLARATIONS);
    for (uint32_t left = gen_between(g, 3, 7); left > 0; left--)
        emit_template(g, gen_chance(g, 40) ? " (app print (catch $S))" : " $S", emit_sort,
                      &(Derivation){STATEMENT_DEPTH, "k"});
    emit(g, ")");
    for (size_t i = 0; i < G_N_ELEMENTS(RESULTS); i++)
        if (gen_chance(g, 70)) emit(g, " (app print %s)", RESULTS[i]);
    emit(g,
         " t))(fn write_backs (type (fn-type (params) (ret (con Int)) (effects IO Mut))) (params) (body"
         " (let ra (app ref_new (list 1 0 1))) (let rb %s)"
         " (for n (app range 0 2) (app print (catch (app write_back ra rb n))))"
         " (app + (app ref_sum ra) (app ref_sum rb))))",
         gen_chance(g, 50) ? "ra" : "(app ref_new (list 0 1))");
    return "write_backs";
}
