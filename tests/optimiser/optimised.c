#include "tests/optimiser/optimised.h"

#include "mir/passes/calls.h"

static const char preamble[] =
    "(mir) (data Chain (End) (Link int Chain)) (cell Box (Box int))"
    "(list Ints (Ints int)) (list Strs (Strs Str))"
    "(closure Fn (params Fn int) (results int) (adder adder int))"
    "(fn adder (params (%self Fn) (%x int)) (results int)"
    "  (%n = field adder 0 %self) (%r = wrap_add %x %n) (return %r))"
    "(fn twice (params (%x int)) (results int) (%r = wrap_add %x %x) (return %r))"
    "(fn use (params (%x int)) (results) (%s = str_push_int \"\" %x) (write_line %s) (return))"
    "(fn main (params) (results) (return))\n";

/* Nothing calls `f`, so it stands in for `main` while functions are being dropped. */
static void run_from_f(MirProgram *program, void (*run)(MirProgram *program)) {
    MirFunction *main = program->main;
    program->finish = main;
    program->main = (MirFunction *)function_named(program, "f");
    run(program);
    program->main = main;
}

static MirProgram *read_functions(const char *functions) {
    g_autofree char *text = g_strconcat(preamble, functions, NULL);
    return read_whole(text);
}

MirProgram *optimised(const char *passes, const char *functions) {
    MirProgram *program = read_functions(functions);
    if (!g_str_equal(passes, "prune")) run_from_f(program, pass_named("prune")->run);
    g_auto(GStrv) names = g_strsplit(passes, " ", -1);
    for (char **name = names; *name; name++) {
        const MirPass *pass = pass_named(*name);
        run_from_f(program, pass->run);
        program->phase = MAX(program->phase, pass->gives);
        assert_string_equal(fault_of(program), "");
    }
    return program;
}

const MirFunction *optimised_function(const char *passes, const char *functions) {
    return function_named(optimised(passes, functions), "f");
}

uint32_t count_prim(const MirFunction *function, MirPrim prim) {
    uint32_t count = 0;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) count += instr->op == MIR_PRIM && instr->prim == prim;
    return count;
}

void assert_optimised(const char *passes, const char *functions, const char *expected) {
    MirProgram *wanted = read_functions(expected);
    run_from_f(wanted, mir_order_functions);
    mir_infer_panics(wanted);
    assert_string_equal(canonical(optimised(passes, functions)), canonical(wanted));
}

void assert_kept(const char *passes, const char *functions) {
    assert_optimised(passes, functions, functions);
}
