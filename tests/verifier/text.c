/* What is printed reads back as the same program, and an error in the text is shown at its place. */
#include "mir/build.h"
#include "tests/verifier/texts.h"

#include <string.h>

#define MAIN(body) "(mir counted)\n(fn main (params) (results)\n" body ")"

static const MirInstr *first_of_main(const MirProgram *program) {
    return program->main->blocks.items[0]->first;
}

static MirProgram *reread(const MirProgram *program) {
    MirProgram *again = read_whole(printed(program));
    assert_string_equal(printed(again), printed(program));
    return again;
}

static void floats_keep_every_bit(G_GNUC_UNUSED void **state) {
    static const uint64_t patterns[] = {0x8000000000000000, 0x3FB999999999999A, 0x3FD3333333333334, 1,
                                        0x7FEFFFFFFFFFFFFF, 0xFFF0000000000000, 0xFFF8000000000123};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        MirProgram *program = read_whole(MAIN("(%x = sqrt 0.0) (return)"));
        first_of_main(program)->args.items[0]->integer = (int64_t)patterns[i];
        assert_int_equal(first_of_main(reread(program))->args.items[0]->integer, patterns[i]);
    }
}

static void texts_keep_every_byte(G_GNUC_UNUSED void **state) {
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        MirProgram *program = read_whole(MAIN("(write_out \"\") (return)"));
        const char bytes[] = {'\0', (char)byte, '\n'};
        first_of_main(program)->args.items[0] = mir_text(program, bytes, sizeof bytes);
        const MirValue *text = first_of_main(reread(program))->args.items[0];
        assert_int_equal(text->length, sizeof bytes);
        assert_memory_equal(text->bytes, bytes, sizeof bytes);
    }
}

static void any_names_become_distinct_words(G_GNUC_UNUSED void **state) {
    static const char *const names[] = {"",   "int", "u8", "else", "none", "a b", "(f \"x\"; 'y')", "1st",
                                        "-1", "%x",  "$x", "@x",   "a#2",  "own", "caf\xC3\xA9",    "\xFF"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        MirProgram *program = read_whole(with_preamble(FN("(borrow %c Chain) (borrow %b Box)", "Chain",
                                                          "(switch %c (Link a) (else a)) a: (return End)")));
        EACH (j, program->functions) program->functions.items[j]->name = names[i];
        for (uint32_t j = program->str_type->id + 1; j < program->types.count; j++) {
            MirType *type = program->types.items[j];
            type->name = names[i];
            EACH (k, type->layouts) type->layouts.items[k]->name = names[i];
        }
        reread(program);
    }
}

static void only_what_is_used_is_declared(G_GNUC_UNUSED void **state) {
    const char *text = printed(read_whole(
        with_preamble("(static $a Leaf 1) (static $b Link \"kept\" $a) (static $c Link \"dropped\" $a)" FN(
            "", "Chain", "(return $b)"))));
    assert_contains(text, "(static $2 Leaf 1)\n(static $1 Link \"kept\" $2)\n");
    assert_null(strstr(text, "dropped"));
    assert_null(strstr(text, "Box"));
    assert_null(strstr(text, "cache"));
}

static void narrow_fields_and_flags_survive(G_GNUC_UNUSED void **state) {
    const MirProgram *program =
        reread(read_whole("(mir) (data D (C u8 u32 int))"
                          "(fn main (params) (results) adapter (%d = with C 1 2 3) (mark \"m\") (return))"));
    assert_int_equal(program->phase, MIR_LOWERED);
    assert_true(program->main->is_adapter);
    assert_true(first_of_main(program)->is_with);
    assert_int_equal(first_of_main(program)->layout->size, 24); /* the header, then 8 + 4 + 1, rounded up */
    assert_string_equal(first_of_main(program)->next->mark, "m");
}

static void code_without_a_position_gets_its_place_in_the_text(G_GNUC_UNUSED void **state) {
    const MirSite *site = first_of_main(reread(read_whole(MAIN("  (return)"))))->site;
    assert_string_equal(site->position.file, "t.mir");
    assert_string_equal(site->function, "main");
    assert_int_equal(site->position.line, 3);
    assert_int_equal(site->position.column, 3);
    assert_null(first_of_main(reread(read_whole(MAIN("(return) @-"))))->site);
}

static void a_position_keeps_the_calls_that_it_was_inlined_at(G_GNUC_UNUSED void **state) {
    const char *text =
        "(mir counted) (origin 1 \"a b.ail\" \"main\") (origin 2 (bytes 255) \"helper\" @1/7:8)"
        "(fn main (params) (results) @1/1:1 (return) @2/3:4)";
    const MirSite *site = first_of_main(reread(read_whole(text)))->site;
    assert_string_equal(site->position.file, "\xFF");
    assert_string_equal(site->function, "helper");
    assert_string_equal(site->inlined_at->position.file, "a b.ail");
    assert_int_equal(site->inlined_at->position.line, 7);
}

static void an_error_is_shown_at_its_place(G_GNUC_UNUSED void **state) {
    assert_contains(reading_error(MAIN(" (relese 1)")), "t.mir:3:3: error: unknown operation `relese`");
    assert_contains(reading_error(MAIN(" (relese 1)")), "did you mean `release`?");
    assert_contains(reading_error(MAIN("(release %s)")), "t.mir:3:10: error: unknown variable `%s`");
    assert_contains(reading_error(MAIN("  (write_out 1) (return)")), "t.mir:3:3: error: `1` has type `int`");
    assert_contains(reading_error("(mir)\n(list L)"), "t.mir:2:1: error: `L` must have");
    assert_contains(reading_error(""), "MIR starts with");
    assert_contains(reading_error("(module m)"), "t.mir:1:1: error: MIR starts with");
    assert_contains(reading_error("(mir"), "t.mir:1:");
}

static void each_slip_in_the_syntax_is_explained(G_GNUC_UNUSED void **state) {
    assert_malformed("(func g)", "expected a `fn`");
    assert_malformed("(data Chain)", "type `Chain` is defined twice");
    assert_malformed("(fn g (results))", "expected `(params ...)`");
    assert_malformed("(origin 2 \"a\" \"b\")", "this one is 1");
    assert_malformed("(static a Leaf 1)", "starts with `$`");
    assert_malformed(FN("(n int)", "", ""), "whose name starts with `%`");
    assert_malformed(FN("(own %n int)", "", ""), "has no mode");
    assert_malformed(FN("(%n int)", "", "(%n = hash_seed)"), "variable `%n` is defined twice");
    assert_malformed(FN("", "", "(%n hash_seed)"), "expected `=`");
    assert_malformed(FN("", "", "(%n = list_reverse %n)"), "depends on its own result");
    assert_malformed(FN("", "", "(switch 1 (1 a)) a: (return)"), "`(else LABEL)`");
    assert_malformed(FN("", "", "(%x = field Link -1 End)"), "out of range");
    assert_malformed(FN("", "", "(write_out (bytes 256))"), "expected a byte");
    assert_malformed(FN("", "", "(return) @3"), "a position is");
    assert_malformed(FN("", "", "(return) @9/1:1"), "origin 9 has not been declared");
}

int test_text(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_keep_every_bit),
        cmocka_unit_test(texts_keep_every_byte),
        cmocka_unit_test(any_names_become_distinct_words),
        cmocka_unit_test(only_what_is_used_is_declared),
        cmocka_unit_test(narrow_fields_and_flags_survive),
        cmocka_unit_test(code_without_a_position_gets_its_place_in_the_text),
        cmocka_unit_test(a_position_keeps_the_calls_that_it_was_inlined_at),
        cmocka_unit_test(an_error_is_shown_at_its_place),
        cmocka_unit_test(each_slip_in_the_syntax_is_explained),
    };
    return cmocka_run_group_tests_name("text", tests, NULL, forget_texts);
}
