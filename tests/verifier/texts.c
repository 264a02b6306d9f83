#include "tests/verifier/texts.h"

#include "mir/print.h"
#include "mir/read.h"
#include "mir/verify.h"

#include <string.h>

static const char preamble[] =
    "(mir counted)"
    "(data Chain (End) (Link Str Chain) (Leaf int))"
    "(cell Box (Boxed Str))"
    "(list Strs (Texts Str))"
    "(list Ints (Numbers int))"
    "(closure Action (params (own Action) (borrow Str)) (results) (Act act Str) (Never none))"
    "(global cache Str)"
    "(fn act (params (own %self Action) (borrow %s Str)) (results) (release %self) (return))"
    "(fn eat (params (own %s Str)) (results) (release %s) (return))"
    "(fn look (params (borrow %s Str)) (results) (return))"
    "(fn both (params (own %c Chain) (borrow %s Str)) (results) (release %c) (return))"
    "(fn risky (params (own %s Str)) (results Str) panics (return %s))"
    "(fn main (params) (results) (return))\n";

static Arena *texts;

static Arena *arena(void) {
    if (!texts) texts = arena_new();
    return texts;
}

int forget_texts(G_GNUC_UNUSED void **state) {
    g_clear_pointer(&texts, arena_free);
    return 0;
}

static const char *keep(GString *text) {
    return arena_adopt(arena(), g_string_free(text, FALSE), g_free);
}

const char *with_preamble(const char *declarations) {
    return arena_printf(arena(), "%s%s", preamble, declarations);
}

static MirProgram *try_reading(const char *text, const char **report) {
    Diagnostics *errors = diagnostics_new(arena());
    MirProgram *program = mir_read(arena(), source_from_text(arena(), "t.mir", text, strlen(text)), errors);
    GString *words = g_string_new(NULL);
    diagnostics_append(words, errors, false);
    *report = keep(words);
    return program;
}

MirProgram *read_whole(const char *text) {
    const char *report = NULL;
    MirProgram *program = try_reading(text, &report);
    assert_string_equal(report, "");
    assert_non_null(program);
    return program;
}

const char *reading_error(const char *text) {
    const char *report = NULL;
    if (try_reading(text, &report)) fail_msg("accepted: %s", text);
    return report;
}

const char *printed(const MirProgram *program) {
    GString *text = g_string_new(NULL);
    mir_print(text, program);
    return keep(text);
}

const char *fault_of(const MirProgram *program) {
    const MirFault *fault = mir_verify(program);
    GString *report = g_string_new(NULL);
    if (fault) mir_fault_append(report, program, fault);
    return keep(report);
}

void assert_sound(const char *declarations) {
    const MirProgram *program = read_whole(with_preamble(declarations));
    assert_string_equal(fault_of(program), "");
    const char *text = printed(program);
    const MirProgram *again = read_whole(text);
    assert_string_equal(fault_of(again), "");
    assert_string_equal(printed(again), text);
}

void assert_unsound(const char *declarations, const char *message) {
    assert_contains(fault_of(read_whole(with_preamble(declarations))), message);
}

void assert_malformed(const char *declarations, const char *message) {
    assert_contains(reading_error(with_preamble(declarations)), message);
}
