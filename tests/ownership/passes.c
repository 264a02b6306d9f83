#include "tests/ownership/passes.h"

#include <string.h>

#include "mir/graph.h"

static const char preamble[] = "(data Chain (End) (Link Str Chain) (Leaf int))"
                               "(data Tree (Tip) (Node Tree int Tree))"
                               "(data Pen (Pen Str int)) (data Case (Case Pen int))"
                               "(global cache Chain)"
                               "(fn eat (params (own %s Str)) (results) (%t = str_upper %s) (unreachable))"
                               "(fn look (params (borrow %s Str)) (results) (return))"
                               "(fn both (params (own %c Chain) (borrow %s Str)) (results) (unreachable))"
                               "(fn main (params) (results) (return))\n";

static MirProgram *read_functions(const char *functions, bool counted) {
    g_autofree char *text = g_strconcat(counted ? "(mir counted)" : "(mir)", preamble, functions, NULL);
    return read_whole(text);
}

const MirPass *pass_named(const char *name) {
    for (uint32_t i = 0; i < mir_pass_count; i++)
        if (strcmp(mir_passes[i].name, name) == 0) return &mir_passes[i];
    fail_msg("no pass %s", name);
    return NULL;
}

MirProgram *after_passes(const char *passes, const char *functions) {
    MirProgram *program = read_functions(functions, false);
    g_auto(GStrv) names = g_strsplit(passes, " ", -1);
    for (char **name = names; *name; name++) {
        const MirPass *pass = pass_named(*name);
        program->phase = MAX(program->phase, pass->earliest); /* the text stands in for the earlier passes */
        mir_run_pass(program, pass);
        assert_string_equal(fault_of(program), "");
    }
    return program;
}

const MirFunction *function_named(const MirProgram *program, const char *name) {
    EACH (i, program->functions)
        if (strcmp(program->functions.items[i]->name, name) == 0) return program->functions.items[i];
    fail_msg("no function %s", name);
    return NULL;
}

uint32_t count_of(const MirFunction *function, MirOp op) {
    uint32_t count = 0;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) count += instr->op == op;
    return count;
}

const char *canonical(MirProgram *program) {
    EACH (i, program->functions) {
        MirFunction *function = program->functions.items[i];
        mir_order_blocks(function);
        function->site = NULL;
        EACH_BLOCK (block, function)
            EACH_INSTR (instr, block) instr->site = NULL;
    }
    return strstr(printed(program), "(fn f ");
}

void assert_becomes(const char *passes, const char *functions, const char *expected) {
    MirProgram *program = after_passes(passes, functions);
    assert_string_equal(canonical(program),
                        canonical(read_functions(expected, program->phase == MIR_COUNTED)));
}

void assert_unchanged(const char *passes, const char *functions) {
    assert_becomes(passes, functions, functions);
}

void assert_modes(const char *passes, const char *functions, const char *expected) {
    const MirSignature *signature = &function_named(after_passes(passes, functions), "f")->signature;
    g_autoptr(GString) modes = g_string_new(NULL);
    EACH (i, signature->params) g_string_append_c(modes, "-ob"[signature->params.items[i].mode]);
    assert_string_equal(modes->str, expected);
}
