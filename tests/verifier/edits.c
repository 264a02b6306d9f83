/* A pass can break the MIR in ways that no text can spell, and the verifier catches those too. */
#include "mir/build.h"
#include "tests/verifier/texts.h"

typedef struct {
    MirProgram *program;
    MirFunction *function;
    MirInstr *sum, *call, *jump;
} EditedProgram;

static EditedProgram sample(void) {
    MirProgram *program = read_whole(
        with_preamble(FN("(%n int)", "", "(%x = wrap_add %n 1) (call look \"\") (jump a) a: (return)")));
    MirFunction *function = program->functions.items[program->main->id + 1];
    MirInstr *first = function->blocks.items[0]->first;
    return (EditedProgram){program, function, first, first->next, first->next->next};
}

#define ASSERT_CAUGHT(edit, message)                                                                         \
    do {                                                                                                     \
        EditedProgram it = sample();                                                                         \
        edit;                                                                                                \
        assert_contains(fault_of(it.program), message);                                                      \
    } while (0)

static void a_variable_has_one_definition_in_its_own_function(G_GNUC_UNUSED void **state) {
    ASSERT_CAUGHT(it.call->results = it.sum->results, "is defined twice");
    ASSERT_CAUGHT(it.sum->results.items[0]->def = it.call, "does not point at its definition");
    ASSERT_CAUGHT(it.sum->results.items[0]->forward = it.sum->args.items[1], "is still forwarded");
    ASSERT_CAUGHT(it.function->variable_count--, "is not a variable of this function");
    ASSERT_CAUGHT(it.call->args = it.program->functions.items[1]->blocks.items[0]->params,
                  "is not defined in this function");
    ASSERT_CAUGHT(it.function->signature.params.count = 0, "differ from the signature's");
    ASSERT_CAUGHT(it.sum->results.items[0]->type = it.program->float_type, "`int` is expected");
}

static void lists_and_ids_are_kept_up(G_GNUC_UNUSED void **state) {
    ASSERT_CAUGHT(it.jump->previous = it.sum, "list of instructions is broken");
    ASSERT_CAUGHT(it.function->blocks.count--, "a block that is not in the function");
    ASSERT_CAUGHT(it.jump->arms.items[0].target = it.function->blocks.items[0], "entry block");
    ASSERT_CAUGHT(it.jump->arms.count = 0, "cannot have 0 targets");
    ASSERT_CAUGHT(it.function->id = 0, "is stale");
    ASSERT_CAUGHT(it.call->callee = &(MirFunction){.name = "pruned"}, "the callee is not in the program");
}

static void constants_and_layouts_are_sane(G_GNUC_UNUSED void **state) {
    ASSERT_CAUGHT(it.call->args.items[0] = mir_word(it.program, it.program->str_type, 8),
                  "is not a constant of type `Str`");
    ASSERT_CAUGHT(it.program->statics.count = 0, "is not among the program's statics");
    ASSERT_CAUGHT(it.program->layouts.items[0]->references--, "is misplaced");
}

int test_edits(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variable_has_one_definition_in_its_own_function),
        cmocka_unit_test(lists_and_ids_are_kept_up),
        cmocka_unit_test(constants_and_layouts_are_sane),
    };
    return cmocka_run_group_tests_name("edits", tests, NULL, forget_texts);
}
