/* A recursive function that gives a Str, made of its own results, and a loop that appends them.
 *
 * Other terms seldom append the result of a call or of a loop, which is what the pass `onto` looks for. Some
 * of these shapes suit it, and in the others a Str has a second holder or a second use. */
#include "fuzz/generate/generator.h"

enum { PRINTER_COST = 600, DEEPEST_PRINTER = 2, DEEPEST_PIECE = 2 };

/* $p is a piece, $t a piece that may be made of others, and $c a condition. */
static const char *const PRINTED_PIECES[] = {
    "\"\"", "\"<\"", "\"a longer literal, of two words\"", "s", "(str n)", "(app trace (str n s))", "$r",
    "$r",   "$r",
};

static const char *const PRINTED_TEXTS[] = {
    "(str $t $t)",
    "(str \"(\" $t n $t \")\")",
    "(str n $p $t)",
    "(app str_concat $t $t)",
    "(if $c $t $t)",
    "(app str_join (for-yield i (app range 0 2) (str i $t)) \", \")",
    "(app str_join (for-yield i (app range 0 2) (if $c (return $p)) $t) \"\")",
    "(let t $t (str $p t (app str_len t)))",
    "(let t $t (str t $p t))",
    "(let t (str n $p) (str (str t $t) t))",
    "(let t $t (if $c (str \"[\" t) $p))",
    "(mut (var t $p) (for i (app range 0 2) (update t str_concat $t) (if $c (break))) t)",
    "(mut (var t (str n)) (for i (app range 0 2) (if $c (assign t $p)) (update t str_push 'x')) t)",
    "(mut (var t (str n)) (var u t) (for i (app range 0 2) (assign u t) (update t str_concat $p)) (str \"{\" "
    "t u))",
    "(mut (var t (str n)) (for i (app range 0 2) (let _ (app trace t)) (update t str_push_byte 65)) (str "
    "\"{\" t "
    "$p))",
};

typedef struct {
    const char *name;
    uint32_t depth;
} Printer;

static void fill_printer(Generator *g, void *context, char hole) {
    Printer inner = *(Printer *)context;
    if (hole == 'c') {
        emit(g, "(app eq (app %% (app + n (app str_len s)) %u) 0)", gen_between(g, 2, 3));
    } else if (hole == 'r') {
        emit(g, "(app %s (app - n 1) %s)", inner.name, gen_chance(g, 70) ? "s" : "(str n)");
    } else if (hole == 'p' || inner.depth++ == DEEPEST_PIECE || gen_chance(g, 40)) {
        emit_template(g, RANDOM_ITEM(&g->random, PRINTED_PIECES), fill_printer, &inner);
    } else {
        emit_template(g, RANDOM_ITEM(&g->random, PRINTED_TEXTS), fill_printer, &inner);
    }
}

void emit_printer(Generator *g) {
    Printer printer = {gen_global_name(g, "printed"), 0};
    emit(g, "(fn %s (type (fn-type (params (con Int) (con Str)) (ret (con Str)))) (params n s) (body",
         printer.name);
    emit_template(g, " (if (app lt n 1) (return (if $c s (str n)))) (if $c $t (str \"[\" $t $t))))",
                  fill_printer, &printer);
    GenFn driver = {.name = gen_global_name(g, "prints"), .roles = "", .cost = PRINTER_COST, .weight = 1};
    driver.type = gen_fn(g->arena, (GenTypes){0}, g->plain[BUILTIN_UNIT], EFFECT_IO);
    emit(g, "(fn %s (type %s) (params) (body (var s \"ab\") (var out \"\") (for n (app range 1 %u)",
         driver.name, driver.type->text, gen_between(g, 3, DEEPEST_PRINTER + 2));
    emit_template(g, " (update out str_concat $r) (update s str_push 'c')) (app print out)))", fill_printer,
                  &printer);
    PUSH(g->arena, g->functions, driver);
}
