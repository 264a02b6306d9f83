/* Which types have which classes, and where instances may be declared. */
#include "tests/frontend/checking.h"

#define NAMED "(class Named (param a) (method name " FN_TYPE("a", STR) "))"
#define NAME_METHOD "(method name (params _) (body \"\"))"
#define TASK "(data Task (ctor Task " FN_TYPE("", INT) "))"
#define NEEDS(class, type)                                                                                   \
    FN("need", FORALL("a", "(where (" class " a)) " FN_TYPE("a", UNIT)), "_", "unit")                        \
    FN("use", FN_TYPE(type, UNIT), "x", "(app need x)")

static void assert_lacks(const char *declarations, const char *words) {
    assert_refused(declarations, ERROR_MISSING_INSTANCE, "need x", words);
}

static void built_in_classes_follow_a_types_parts(G_GNUC_UNUSED void **state) {
    assert_accepted(NEEDS("Eq", "(con Map " STR " (con Set " INT "))"));
    assert_accepted(NEEDS("Hash", "(con List (con Option " STR "))"));
    assert_accepted(NEEDS("Ord", "(con Pair (con Float) " BOOL ")"));
    assert_lacks(NEEDS("Ord", "(con List (con Set " INT "))"), "no `Set` has `Ord`");
    assert_lacks(NEEDS("Hash", "(con Option (con Float))"), "`Float` cannot");
    assert_lacks(NEEDS("Show", "(con Iter " INT ")"), "`collect`");
    assert_lacks(NEEDS("Eq", "(con Ref " INT ")"), "no `Ref`");
    assert_lacks(NEEDS("Num", STR), "str_concat");
    assert_lacks(TASK NEEDS("Eq", "(con Task)"), "no function");
}

static void recursive_types_are_decided_by_what_they_can_hold(G_GNUC_UNUSED void **state) {
    assert_accepted(TASK "(data Tag (vars a) (ctor Tag " INT "))" NEEDS("Eq", "(con Tag (con Task))"));
    assert_accepted("(data Nest (vars a) (ctor One a) (ctor More (con Nest (con Pair a a))))" NEEDS(
        "Ord", "(con Nest " INT ")"));
    assert_lacks(TASK "(data Swap (vars a b) (ctor One a) (ctor More (con Swap b a)))" NEEDS(
                     "Eq", "(con Swap " INT " (con Task))"),
                 "function");
    assert_lacks(TASK "(data A (ctor A (con B))) (data B (ctor Back (con A)) (ctor B (con Task)))" NEEDS(
                     "Show", "(con A)"),
                 "function");
}

static void a_declared_instance_replaces_the_structural_one(G_GNUC_UNUSED void **state) {
    assert_accepted(TASK "(instance Show (con Task) (method show (params _) (body \"task\")))" NEEDS(
        "Show", "(con List (con Task))"));
    assert_lacks("(data Id (ctor Id " INT
                 ")) (instance Eq (con Id) (method eq (params _ _) (body true)))" NEEDS("Hash", "(con Id)"),
                 "a declared `Eq`");
    assert_refused(TASK "(instance Ord (con Task) (method compare (params _ _) (body EQ)))",
                   ERROR_MISSING_INSTANCE, "Ord", "`Eq`");
}

static void an_instances_constraints_follow_its_heads_arguments(G_GNUC_UNUSED void **state) {
#define PAIRS                                                                                                \
    NAMED "(instance Named " INT NAME_METHOD ") (instance Named " FORALL(                                    \
        "b a", "(where (Named a)) (con Pair a b)") "(method name (params p) (body (app name (get p fst)))))"
    assert_accepted(PAIRS NEEDS("Named", "(con Pair " INT STR ")"));
    assert_lacks(PAIRS NEEDS("Named", "(con Pair " STR INT ")"), "for `Str`");
}

static void a_variable_has_what_its_signature_grants(G_GNUC_UNUSED void **state) {
    assert_accepted(FN("f", FORALL("a b", "(where (Ord a) (Hash b)) " FN_TYPE("a b", BOOL)), "x y",
                       "(app eq (app Pair x y) (app Pair x y))"));
    assert_refused(FN("f", FORALL("a", "(where (Eq a)) " FN_TYPE("a", BOOL)), "x", "(app lt x x)"),
                   ERROR_MISSING_INSTANCE, "lt", "add `(Ord a)`");
    assert_refused(MAIN("(let _ (str 1 not))"), ERROR_MISSING_INSTANCE, "not", "`Show`");
    assert_refused(MAIN("(let _ (lam (params x) (body (app + x x))))"), ERROR_MISSING_INSTANCE, "+",
                   "(con Unit)");
}

static void an_instance_stands_with_its_class_or_its_type_and_only_once(G_GNUC_UNUSED void **state) {
    provide_file("named.ail", MODULE("named", NAMED));
    assert_accepted("(import named) (data D (ctor D)) (instance named.Named (con D) " NAME_METHOD ")");
    assert_refused("(import named) (instance named.Named " INT NAME_METHOD ")", ERROR_BAD_INSTANCE,
                   "named.Named", "module of the class");
    assert_refused("(instance Show " INT " (method show (params _) (body \"\")))", ERROR_BAD_INSTANCE, "Show",
                   "module of the class");
    assert_refused(NAMED "(instance Named " INT NAME_METHOD ") (instance  Named " INT NAME_METHOD ")",
                   ERROR_BAD_INSTANCE, "Named", "second instance");
    assert_refused("(data D (ctor D)) (instance Num (con D) (method neg (params d) (body d)))",
                   ERROR_BAD_INSTANCE, "Num", "cannot declare");
}

static void an_instance_heads_a_type_name_and_has_each_method(G_GNUC_UNUSED void **state) {
    assert_refused(NAMED "(instance Named (con List " INT ") " NAME_METHOD
                         ")" MAIN("(app print (app name (list 1)))"),
                   ERROR_BAD_INSTANCE, "(con List", "variable of its own");
    assert_refused(NAMED "(alias N " INT ") (instance Named (con N) " NAME_METHOD ")", ERROR_BAD_INSTANCE,
                   "N)", "alias");
    assert_mended(NAMED "(instance Named " INT " (method nmae (params _) (body \"\")))", ERROR_BAD_INSTANCE,
                  "nmae", "`name`");
    assert_refused("(class Two (param a) (method f " FN_TYPE("a", "a") ") (method g " FN_TYPE(
                       "", "a") ")) (instance Two " INT " (method g (params) (body 0)))",
                   ERROR_BAD_INSTANCE, "Two (con", "lacks the method `f`");
    assert_refused(NAMED "(instance Named " INT " (method name (params n) (body n)))", ERROR_TYPE_MISMATCH,
                   "n)))", "expected `(con Str)`");
    assert_refused("(class C (param a) (method f " FN_TYPE("", INT) "))", ERROR_BAD_SIGNATURE, "f (",
                   "does not mention `a`");
}

int test_classes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_classes_follow_a_types_parts),
        cmocka_unit_test(recursive_types_are_decided_by_what_they_can_hold),
        cmocka_unit_test(a_declared_instance_replaces_the_structural_one),
        cmocka_unit_test(an_instances_constraints_follow_its_heads_arguments),
        cmocka_unit_test(a_variable_has_what_its_signature_grants),
        cmocka_unit_test(an_instance_stands_with_its_class_or_its_type_and_only_once),
        cmocka_unit_test(an_instance_heads_a_type_name_and_has_each_method),
    };
    return cmocka_run_group_tests_name("classes", tests, NULL, forget_programs);
}
