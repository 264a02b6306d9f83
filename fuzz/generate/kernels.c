/* Loops that walk a List by index while they change it. The optimiser drops their bounds and uniqueness
 * checks where it can prove them, and chance alone would seldom come near such a proof, or just miss one.
 *
 * In a template, $x and $y are two `var`s that hold Lists, $k is the counter, $i an index, $n a bound, $e an
 * element, $r a new name for one, $u that one updated, $c a condition, $o operations and $s any statement. */
#include "fuzz/generate/generator.h"

static const char *const LOOPS[] = {
    "(for $k (app range 0 $n) $o)",
    "(for $k (app range 1 $n) $o)",
    "(loop ($k (con Int) 0) (if (and (app lt $k $n) (app lt $k 9)) (seq $o (recur (app + $k 1)))))",
    "(loop ($k (con Int) 0) (if (or (app gt $k $n) (app gt $k 9)) unit (seq $o (recur (app + $k 2)))))",
    "(loop ($k (con Int) (app - $n 1)) (if (app ge $k 0) (seq $o (recur (app - $k 1)))))",
    "(loop ($k (con Int) $n) (if (app gt $k 0) (seq $o (recur (app / $k 2)))))",
};

static const char *const BOUNDS[] = {
    "(app list_len $x)", "(app list_len $x)",           "(app list_len $x)",
    "(app list_len $y)", "(app - (app list_len $x) 1)", "2",
};

static const char *const INDICES[] = {
    "$k",
    "$k",
    "$k",
    "$k",
    "0",
    "(app + $k 1)",
    "(app - $k 1)",
    "(app / $k 2)",
    "(app - (app - $n 1) $k)",
    "(app % $k $n)",
    "(app % (app - $k 1) $n)",
    "(app bit_and $k 1)",
    "(app shr $k 1)",
    "(app - $n 1)",
    "$k",
    "$k",
};

static const char *const OPERATIONS[] = {
    "(let $r (app list_get $x $i)) $s",
    "(let $r (app list_get $x $i)) (assign $x (app list_set $x $i $u))",
    "(let $r (app list_get $x $k)) (assign $x (app list_set $x $k $u))",
    "(let $r (app list_get $x $k)) (let $r $u) $s (assign $x (app list_set $x $k $u))",
    "(assign $x (app list_set $x $i $e))",
    "(assign $x (app list_set $x $i (app list_get $x $i)))",
    "(assign $y (app list_set $y $i (app list_get $x $i)))",
    "(assign $x (app list_swap $x $i $i))",
    "(assign $x (app list_push $x $e))",
    "(assign $x (app list_pop $x))",
    "(assign $x (app list_reverse $x))",
    "(assign $y $x)",
    "(if $c (assign $x $y))",
    "(if $c (assign $y $x) (assign $x (app list_set $x $i $e)))",
    "(if (app lt $i (app list_len $x)) (assign $x (app list_swap $x $k $i)))",
    "(let _ (catch (assign $x (app list_set $x $i $e))))",
};

typedef struct {
    GenVariable list, other, counter, element;
    GenContext inside;
} Kernel;

static void expand(Generator *g, Kernel *kernel, const char *template);

static void emit_operations(Generator *g, Kernel *kernel) {
    uint32_t outer = g->scope.count;
    gen_declare(g, kernel->counter);
    for (uint32_t left = gen_between(g, 1, 3); left > 0; left--) {
        kernel->element = gen_fresh(g, kernel->list.type->args.items[0], true);
        expand(g, kernel, RANDOM_ITEM(&g->random, OPERATIONS));
        emit(g, " ");
    }
    g->scope.count = outer;
}

/* The element's name comes into scope here, after the `let` that binds it. */
static void emit_using_element(Generator *g, Kernel *kernel, bool is_update) {
    gen_declare(g, kernel->element);
    if (is_update)
        emit_fed_back(g, kernel->inside, kernel->element.type, &kernel->element);
    else
        emit_statements(g, kernel->inside, 1);
}

static void expand_hole(Generator *g, void *context, char hole) {
    Kernel *kernel = context;
    switch (hole) {
    case 'x': emit_use(g, &kernel->list); break;
    case 'y': emit_use(g, &kernel->other); break;
    case 'k': emit_use(g, &kernel->counter); break;
    case 'r': emit_use(g, &kernel->element); break;
    case 'i': expand(g, kernel, RANDOM_ITEM(&g->random, INDICES)); break;
    case 'n': expand(g, kernel, RANDOM_ITEM(&g->random, BOUNDS)); break;
    case 'e': emit_fed_back(g, kernel->inside, kernel->element.type, NULL); break;
    case 'c': emit_condition(g, kernel->inside); break;
    case 'o': emit_operations(g, kernel); break;
    default: emit_using_element(g, kernel, hole == 'u');
    }
}

static void expand(Generator *g, Kernel *kernel, const char *template) {
    emit_template(g, template, expand_hole, kernel);
}

/* An index out of range must not end the program, so a kernel needs `catch`. */
bool emit_kernel(Generator *g, GenContext context) {
    if (!g->swarm.catches || context.loop_depth > 0) return false;
    const GenType *element = gen_chance(g, 30) ? gen_apply(g, BUILTIN_LIST, g->plain[BUILTIN_INT], NULL)
                                               : gen_choose_type(g, context, 0);
    const GenType *type = gen_apply(g, BUILTIN_LIST, element, NULL);
    uint32_t outer = g->scope.count;
    Kernel kernel = {.counter = gen_counter(g)};
    kernel.inside = context_in_loop(g, context_in_walk(g, context_of_operand(context)));
    kernel.inside.depth = 1;
    emit(g, "(mut");
    kernel.list = emit_var(g, context_of_leaf(context), type);
    kernel.other = emit_var(g, context_of_leaf(context), type);
    /* Read after the `catch`, a List must keep its old value on a panic; read inside, it need not. With the
     * `catch` further out, the optimiser can do more. */
    bool is_read_inside = gen_chance(g, 50);
    if (is_read_inside && gen_chance(g, 60))
        emit(g, " (let _ (seq ");
    else
        emit(g, context.effects & EFFECT_IO ? " (app print (catch " : " (let _ (catch ");
    expand(g, &kernel, RANDOM_ITEM(&g->random, LOOPS));
    if (!is_read_inside) emit(g, "))");
    emit_print(g, context, kernel.list);
    if (gen_chance(g, 70)) emit_print(g, context, kernel.other);
    emit(g, is_read_inside ? ")))" : ")");
    g->scope.count = outer;
    return true;
}
