/* What the checked tree promises to lowering and to an editor. */
#include "tests/frontend/checking.h"

#include <string.h>

static const char *text_of(Type *type) {
    g_autoptr(GString) text = g_string_new(NULL);
    type_append(text, type, NULL);
    return arena_string(test_arena(), text->str, text->len);
}

static void the_whole_prelude_checks(G_GNUC_UNUSED void **state) {
    Program *program = check_declarations("");
    program_check_prelude(program);
    assert_no_error(program->errors);
}

static void a_program_pays_only_for_the_prelude_that_it_uses(G_GNUC_UNUSED void **state) {
    Program *program = check_declarations(MAIN("(app assert true)"));
    EACH (i, program->prelude->decls) {
        const Decl *decl = program->prelude->decls.items[i];
        if (decl->kind == DECL_FN)
            assert_int_equal(decl->stage,
                             strcmp(decl->ident.name, "assert") == 0 ? STAGE_RESOLVED : STAGE_SKIMMED);
    }
}

static void
a_use_of_a_global_has_its_type_arguments_and_what_is_undetermined_is_unit(G_GNUC_UNUSED void **state) {
    const Term *let = check_declarations(MAIN("(let _ (app Ok 1))"))->main->body->terms.items[0];
    const Term *callee = let->let.value->call.callee;
    assert_int_equal(callee->kind, TERM_CTOR);
    assert_string_equal(text_of(callee->name.type_args.items[0]), INT);
    assert_string_equal(text_of(callee->name.type_args.items[1]), UNIT);
}

static void parameters_keep_their_modes_and_locals_are_numbered_densely(G_GNUC_UNUSED void **state) {
    const Decl *fn = check_declarations(
                         FN("f", FN_TYPE("(own " STR ") (borrow " STR ") " STR, STR), "a b c", "(let a b) a"))
                         ->entry->decls.items[0];
    const Passing modes[] = {PASSING_OWN, PASSING_BORROW, PASSING_INFERRED};
    assert_int_equal(fn->params.count, G_N_ELEMENTS(modes));
    EACH (i, fn->params) assert_int_equal(fn->params.items[i]->passing, modes[i]);
    assert_int_equal(fn->local_count, 4);
    assert_int_equal(fn->body->terms.items[1]->name.local->index, 3);
}

static void assert_fully_typed(Term *term, void *count) {
    ++*(int *)count;
    assert_true(term->kind != TERM_INVALID && term->kind != TERM_NAME);
    assert_true(type_resolve(term->type)->kind < TYPE_UNKNOWN);
    term_each_child(term, assert_fully_typed, count);
}

static void assert_main_is_typed(const char *path, void *count) {
    const Program *program =
        program_check(test_arena(), &(CheckOptions){.path = path}, diagnostics_new(test_arena()));
    assert_no_error(program->errors);
    if (program->main) assert_fully_typed(program->main->body, count);
}

static void every_term_of_the_acceptance_programs_gets_a_type(G_GNUC_UNUSED void **state) {
    int terms = 0;
    each_acceptance_program(assert_main_is_typed, &terms);
    assert_true(terms > 1000);
}

static void mentions_lead_to_definitions_despite_errors(G_GNUC_UNUSED void **state) {
    const char *text = MODULE("t", MAIN("(let word \"a\") (app nowhere (app str_len word))"));
    const Program *program = check_file(text);
    int found = 0;
    EACH (i, program->mentions) {
        const Mention *mention = &program->mentions.items[i];
        if (text + mention->span.start != strstr(text, "word))")) continue;
        assert_ptr_equal(text + mention->definition.start, strstr(text, "word"));
        assert_string_equal(text_of(mention->type), STR);
        found++;
    }
    assert_int_equal(found, 1);
}

static void a_signature_prints_as_it_is_written(G_GNUC_UNUSED void **state) {
    const char *written = FORALL(
        "a e", "(where (Show a)) " EFFECT_TYPE("(con List a) " EFFECT_TYPE("a", UNIT, "e"), UNIT, "IO e"));
    g_autoptr(GString) text = g_string_new(NULL);
    signature_append(text,
                     check_declarations(arena_printf(test_arena(), FN("f", "%s", "_ _", "unit"), written))
                         ->entry->decls.items[0]);
    assert_string_equal(text->str, written);
}

int test_trees(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_prelude_checks),
        cmocka_unit_test(a_program_pays_only_for_the_prelude_that_it_uses),
        cmocka_unit_test(a_use_of_a_global_has_its_type_arguments_and_what_is_undetermined_is_unit),
        cmocka_unit_test(parameters_keep_their_modes_and_locals_are_numbered_densely),
        cmocka_unit_test(every_term_of_the_acceptance_programs_gets_a_type),
        cmocka_unit_test(mentions_lead_to_definitions_despite_errors),
        cmocka_unit_test(a_signature_prints_as_it_is_written),
    };
    return cmocka_run_group_tests_name("trees", tests, NULL, forget_programs);
}
