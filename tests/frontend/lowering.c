/* How types are spread over words, what terms become, and the errors that only specialisation can find. */
#include "tests/frontend/checking.h"

#include "frontend/lower/lower.h"
#include "mir/verify.h"

#include <string.h>

#define CHAIN "(data Chain (ctor End) (ctor Link " INT " (con Chain)))"
#define FOUR(type) type " " type " " type " " type
#define TAKES(type) FN("f", FN_TYPE(type, UNIT), "_", "unit")

static MirProgram *lowered(const char *declarations) {
    Program *program = check_declarations(declarations);
    assert_no_error(program->errors);
    MirProgram *mir = lower_program(program, &(LowerOptions){0});
    assert_no_error(program->errors);
    assert_null(mir_verify(mir));
    return mir;
}

static void assert_not_lowered(const char *declarations, ErrorCode code, const char *marked,
                               const char *words) {
    Program *program = check_declarations(declarations);
    assert_no_error(program->errors);
    assert_null(lower_program(program, &(LowerOptions){0}));
    assert_one_error(program->errors, code, marked, words);
}

static const MirFunction *function_named(const MirProgram *mir, const char *name) {
    EACH (i, mir->functions)
        if (strcmp(mir->functions.items[i]->name, name) == 0) return mir->functions.items[i];
    return NULL;
}

/* In `f`; `prim` matters only for MIR_PRIM. */
static int count_in_f(const char *declarations, MirOp op, MirPrim prim) {
    int count = 0;
    EACH_BLOCK (block, function_named(lowered(declarations), "f"))
        EACH_INSTR (instr, block) count += instr->op == op && (op != MIR_PRIM || instr->prim == prim);
    return count;
}

/* A letter for each word that `f` takes: int, float, or reference. */
static void assert_words(const char *declarations, const char *expected) {
    g_autoptr(GString) words = g_string_new("");
    const MirSignature *signature = &function_named(lowered(declarations), "f")->signature;
    EACH (i, signature->params)
        g_string_append_c(words, "ifr"[MIN(signature->params.items[i].type->kind, 2)]);
    assert_string_equal(words->str, expected);
}

static void small_types_are_spread_over_words(G_GNUC_UNUSED void **state) {
    assert_words(TAKES(UNIT), "");
    assert_words(TAKES("(con Ordering)"), "i");
    assert_words(TAKES("(con Pair (con Float) (con Option " STR "))"), "fir");
    assert_words("(data Tree (ctor Tree " INT " (con List (con Tree))))" TAKES("(con Tree)"), "ir");
}

static void a_sum_shares_words_only_between_fields_of_one_type(G_GNUC_UNUSED void **state) {
    assert_words(TAKES("(con Result " STR " " STR ")"), "ir");
    assert_words(TAKES("(con Result " INT " " STR ")"), "iir");
}

static void recursive_and_wide_types_are_boxed(G_GNUC_UNUSED void **state) {
    assert_words(CHAIN TAKES("(con Chain)"), "r");
    assert_words(CHAIN TAKES("(con Option (con Chain))"), "ir");
    assert_words("(data Node (ctor Node (con Option (con Node))))" TAKES("(con Node)"), "r");
    assert_words("(data Eight (ctor Eight " FOUR(INT) FOUR(INT) "))" TAKES("(con Eight)"), "iiiiiiii");
    assert_words("(data Nine (ctor Nine " INT FOUR(INT) FOUR(INT) "))" TAKES("(con Nine)"), "r");
    assert_words(
        "(data Nest (vars a) (ctor Nest a (con List (con Nest (con Pair a a)))))" TAKES("(con Nest " INT ")"),
        "r");
}

static void a_generic_function_is_lowered_once_for_each_type(G_GNUC_UNUSED void **state) {
    MirProgram *mir = lowered(FN("id", FORALL("a", FN_TYPE("a", "a")), "x", "x")
                                  MAIN("(let _ (app id 1)) (let _ (app id 2)) (let _ (app id \"s\"))"));
    assert_non_null(function_named(mir, "id<Int>"));
    assert_non_null(function_named(mir, "id<Str>"));
    assert_int_equal(mir->functions.count, 4); /* with `main` and `finish` */
}

static void a_for_over_a_collection_or_a_range_builds_no_iterator(G_GNUC_UNUSED void **state) {
    const char *loops =
        FN("f", FN_TYPE("(con List " INT ") (con Map " INT " " STR ") " STR, UNIT), "xs m s",
           "(for _ xs unit) (for _ (app iter m) unit) (for _ s unit) (for _ (app range 0 9) unit)");
    assert_int_equal(
        count_in_f(loops, MIR_NEW, 0) + count_in_f(loops, MIR_CALL, 0) + count_in_f(loops, MIR_APPLY, 0), 0);
}

static void only_the_literals_that_a_loop_carries_are_copied(G_GNUC_UNUSED void **state) {
    const char *loop = FN("f", FN_TYPE(BOOL, STR), "again",
                          "(loop (s " STR " \"first\") (cond (case again (recur \"next\"))"
                          "  (case (app eq s \"static\") \"last\") (else (app str_concat s \"static\"))))");
    assert_int_equal(count_in_f(loop, MIR_PRIM, PRIM_HEAP_STR), 3);
}

static void cases_that_test_one_value_share_a_switch(G_GNUC_UNUSED void **state) {
    const char *match = CHAIN FN("f", FN_TYPE("(con Chain)", INT), "c",
                                 "(match c (case (Link 1 _) 1) (case End 0) (case (Link 2 _) 2) (case _ 3))");
    assert_int_equal(count_in_f(match, MIR_SWITCH, 0), 2); /* the constructor, and the number */
}

static void a_closure_captures_neither_constants_nor_a_name_twice(G_GNUC_UNUSED void **state) {
    MirProgram *mir = lowered(FN("f", FN_TYPE(INT, FN_TYPE("", INT)), "n",
                                 "(let k 7) (lam (params) (body (app + k (app * n n))))"));
    assert_int_equal(mir->layouts.count, 1);
    assert_int_equal(mir->layouts.items[0]->fields.count, 1);
}

static void a_long_function_calls_the_bulky_prelude_functions_that_cannot_panic(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) steps = g_string_new("");
    for (int i = 0; i < 2000; i++)
        g_string_append(steps, "(let m (app map_put m (app list_contains xs 1) (app list_last xs)))");
    g_autofree char *text = g_strdup_printf(MAIN("(let xs (list 1)) (let m (app map_new)) %s"), steps->str);
    MirProgram *mir = lowered(text);
    assert_non_null(function_named(mir, "list_contains<Int>"));
    assert_null(function_named(mir, "map_put<Bool,Int>")); /* writing back must see inside it */
    assert_null(function_named(mir, "list_last<Int>"));
}

static void a_type_may_grow_for_a_while_but_not_for_ever(G_GNUC_UNUSED void **state) {
    lowered(FN("inner", FORALL("a", FN_TYPE("a", UNIT)), "_", "unit")
                FN("outer", FORALL("a", FN_TYPE("a", UNIT)), "x", "(app inner (app Some x))")
                    MAIN("(app outer (list 1))"));
    assert_not_lowered(FN("fork", FORALL("a", FN_TYPE("a", UNIT)), "x",
                          "(app fork (list x)) (app fork (app Pair x x))") MAIN("(app fork 1)"),
                       ERROR_GROWING_TYPE, "(app fork", "`fork`");
    assert_not_lowered("(data Nest (vars a) (ctor One a) (ctor More (con Nest (con Pair a a))))" MAIN(
                           "(app print (app One 1))"),
                       ERROR_GROWING_TYPE, "(app print", "ever-growing");
}

static void a_const_may_not_reach_itself_even_through_an_instance(G_GNUC_UNUSED void **state) {
    assert_not_lowered("(data T (ctor T)) (instance Show (con T) (method show (params _) (body name)))"
                       "(const name (type " STR ") (body (str (list T))))",
                       ERROR_RECURSIVE_CONST, "name", "itself");
}

static void a_refs_content_is_checked_at_each_specialisation(G_GNUC_UNUSED void **state) {
#define KEEP FN("keep", FORALL("a", EFFECT_TYPE("a", UNIT, "Mut")), "x", "(let _ (app ref_new x))")
    lowered(KEEP MAIN("(app keep (list 1))"));
    assert_not_lowered(KEEP MAIN("(app keep (app Some (app range 0 1)))"), ERROR_REF_CONTENT, "(app ref_new",
                       "Iter");
    lowered("(data Tag (vars a) (ctor Tag " INT "))" TAKES("(con Ref (con Tag " FN_TYPE("", INT) "))"));
}

static void every_builtin_of_the_prelude_is_lowered(G_GNUC_UNUSED void **state) {
    Program *program = check_declarations("");
    program_check_prelude(program);
    g_autoptr(GString) uses = g_string_new("");
    EACH (i, program->prelude->decls) {
        const Decl *decl = program->prelude->decls.items[i];
        const char *name = decl->ident.name;
        if (decl->kind == DECL_FN && !decl->is_private && !g_str_has_prefix(name, "io/") &&
            strcmp(name, "iter") != 0)
            g_string_append_printf(uses, "(let _ %s)", name);
    }
    g_autofree char *text = g_strdup_printf(MAIN("%s"), uses->str);
    assert_in_range(lowered(text)->functions.count, 130, 1000); /* a closure for each */
}

int test_lowering(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_types_are_spread_over_words),
        cmocka_unit_test(a_sum_shares_words_only_between_fields_of_one_type),
        cmocka_unit_test(recursive_and_wide_types_are_boxed),
        cmocka_unit_test(a_generic_function_is_lowered_once_for_each_type),
        cmocka_unit_test(a_for_over_a_collection_or_a_range_builds_no_iterator),
        cmocka_unit_test(only_the_literals_that_a_loop_carries_are_copied),
        cmocka_unit_test(cases_that_test_one_value_share_a_switch),
        cmocka_unit_test(a_closure_captures_neither_constants_nor_a_name_twice),
        cmocka_unit_test(a_long_function_calls_the_bulky_prelude_functions_that_cannot_panic),
        cmocka_unit_test(a_type_may_grow_for_a_while_but_not_for_ever),
        cmocka_unit_test(a_const_may_not_reach_itself_even_through_an_instance),
        cmocka_unit_test(a_refs_content_is_checked_at_each_specialisation),
        cmocka_unit_test(every_builtin_of_the_prelude_is_lowered),
    };
    return cmocka_run_group_tests_name("lowering", tests, NULL, forget_programs);
}
