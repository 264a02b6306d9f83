/* The oracle counts how often each instruction runs, in the order in which the program lists them. */
#include "interp/interp.h"
#include "mir/read.h"
#include "tests/oracle/programs.h"

static void tallies_follow_the_written_order_of_blocks(void **state) {
    (void)state;
    write_mir("(jump turn 0 $one)"
              "never: (mark \"never\") (return)"
              "more: (%next = new Link %j Nil) (jump turn %j %next)"
              "(turn: (%i int) (%c Chain)) (release %c) (%j = wrap_add %i 1)"
              "(switch %j (3 done) (9 never) (else more)) done:",
              "");
    /* The first of the three releases is of a static object. */
    static const InterpTally expected[] = {{1, 0, 0}, {0, 0, 0}, {0, 0, 0}, {2, 0, 0}, {2, 0, 0},
                                           {3, 2, 2}, {3, 0, 0}, {3, 0, 0}, {1, 0, 0}};
    Arena *arena = arena_new();
    const MirProgram *program = mir_read(arena, source_read(arena, "prog.mir", NULL), diagnostics_new(arena));
    assert_non_null(program);
    InterpTally *tallies = NEW_ARRAY(arena, InterpTally, interp_instruction_count(program));
    assert_int_equal(interp_run(program, &(InterpOptions){.tallies = tallies}), 0);
    assert_memory_equal(tallies, expected, sizeof expected);
    EACH (i, program->main->blocks) assert_int_equal(program->main->blocks.items[i]->id, i);
    arena_free(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tallies_follow_the_written_order_of_blocks)};
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
