/* No source text reaches an operation that checks nothing. */
#include "tests/frontend/checking.h"

#include "frontend/lower/lower.h"

#include <string.h>

static const Diagnostic *assert_unknown(const char *term, const char *name) {
    const char *body = arena_printf(test_arena(), MAIN("(let _ %s)"), term);
    return assert_refused(body, ERROR_UNKNOWN_NAME, name, "unknown");
}

/* Each check starts from a prelude that is only skimmed. */
static void no_private_name_of_the_prelude_is_known_or_suggested(G_GNUC_UNUSED void **state) {
    Program *whole = check_declarations("");
    program_check_prelude(whole);
    int private_names = 0;
    EACH (i, whole->prelude->decls) {
        if (!whole->prelude->decls.items[i]->is_private) continue;
        private_names++;
        Name name = whole->prelude->decls.items[i]->ident.name;
        assert_unknown(name, arena_printf(test_arena(), "%s))", name));
        assert_unknown(arena_printf(test_arena(), "prelude.%s", name), "prelude.");
        assert_unknown(arena_printf(test_arena(), "(do %s)", name),
                       arena_printf(test_arena(), "%s)))", name));
        const char *misspelt = arena_printf(test_arena(), "%sq", name);
        const char *help = assert_unknown(misspelt, misspelt)->help;
        assert_false(help && strstr(help, arena_printf(test_arena(), "`%s`", name)));
    }
    assert_true(private_names > 50);
}

static void a_file_named_like_the_prelude_has_none_of_its_rights(G_GNUC_UNUSED void **state) {
    const char *builtin = MODULE("prelude", "(fn str_cut (type " FN_TYPE(STR INT INT, STR) ") (builtin))");
    assert_one_error(check_file(builtin)->errors, ERROR_SYNTAX, "(builtin)", "expected a clause");
    provide_file("prelude.ail", builtin);
    assert_refused("(import prelude)", ERROR_SYNTAX, "(builtin)", "expected a clause");
    provide_file("prelude.ail", MODULE("prelude", ""));
    assert_refused("(import prelude)" MAIN("(let _ prelude.str_cut)"), ERROR_UNKNOWN_NAME, "prelude.str", "");
}

static void a_method_named_like_an_intrinsic_needs_an_instance(G_GNUC_UNUSED void **state) {
    assert_refused("(class C (param a) (method list_at " FN_TYPE("a " INT, INT) "))" MAIN(
                       "(app print (app list_at (list 1) 9))"),
                   ERROR_MISSING_INSTANCE, "list_at (list", "`C`");
}

static void sets_of_what_cannot_be_hashed_can_be_compared(G_GNUC_UNUSED void **state) {
    Program *program = check_declarations("(data K (ctor K " FN_TYPE(
        "",
        INT) ")) (instance Eq (con K) (method eq (params a b) (body true)))" FN("same",
                                                                                FN_TYPE("(con Set (con K))",
                                                                                        BOOL),
                                                                                "s", "(app eq s s)"));
    assert_no_error(program->errors);
    assert_non_null(lower_program(program, &(LowerOptions){0}));
}

int test_safety(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_private_name_of_the_prelude_is_known_or_suggested),
        cmocka_unit_test(a_file_named_like_the_prelude_has_none_of_its_rights),
        cmocka_unit_test(a_method_named_like_an_intrinsic_needs_an_instance),
        cmocka_unit_test(sets_of_what_cannot_be_hashed_can_be_compared),
    };
    return cmocka_run_group_tests_name("safety", tests, NULL, forget_programs);
}
