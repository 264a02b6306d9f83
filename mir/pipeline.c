#include "mir/pipeline.h"

#include "mir/passes/optimise/optimise.h"
#include "mir/passes/passes.h"

enum { OPTIONAL = false, REQUIRED = true };

// clang-format off
const MirPass mir_passes[] = {
    /* name          function                        earliest     latest       gives */
    {"prune",        mir_prune,                      MIR_LOWERED, MIR_MODED,   MIR_PRUNED,  REQUIRED},
    {"in-place",     mir_update_in_place,            MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"simplify",     mir_simplify,                   MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"inline",       mir_inline_early,               MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"specialise",   mir_specialise,                 MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"dispatch",     mir_dispatch_to_leaves,         MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"in-place-2",   mir_update_in_place,            MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"inline-late",  mir_inline_late,                MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"onto",         mir_build_texts_onto,           MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"schedule",     mir_schedule,                   MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"loops",        mir_improve_loops,              MIR_PRUNED,  MIR_PRUNED,  MIR_PRUNED,  OPTIONAL},
    {"cons",         mir_loop_constructor_recursion, MIR_PRUNED,  MIR_PRUNED,  MIR_OPENED,  OPTIONAL},
    {"unroll",       mir_unroll_recursion,           MIR_OPENED,  MIR_OPENED,  MIR_OPENED,  OPTIONAL},
    {"reuse",        mir_mark_reuse,                 MIR_PRUNED,  MIR_OPENED,  MIR_REUSING, OPTIONAL},
    {"reuse-with",   mir_mark_promised_reuse,        MIR_PRUNED,  MIR_MODED,   MIR_REUSING, REQUIRED},
    {"borrow",       mir_infer_borrows,              MIR_REUSING, MIR_REUSING, MIR_MODED,   OPTIONAL},
    {"modes",        mir_decide_modes,               MIR_REUSING, MIR_MODED,   MIR_MODED,   REQUIRED},
    {"linger",       mir_let_lenders_linger,         MIR_MODED,   MIR_MODED,   MIR_MODED,   OPTIONAL},
    {"count",        mir_insert_counts,              MIR_MODED,   MIR_MODED,   MIR_COUNTED, REQUIRED},
    {"unpack",       mir_specialise_releases,        MIR_COUNTED, MIR_COUNTED, MIR_COUNTED, OPTIONAL},
    {"unique",       mir_drop_needless_unshares,     MIR_COUNTED, MIR_COUNTED, MIR_COUNTED, OPTIONAL},
};
// clang-format on

const uint32_t mir_pass_count = G_N_ELEMENTS(mir_passes);

void mir_run_pass(MirProgram *program, const MirPass *pass) {
    if (program->phase < pass->earliest || program->phase > pass->latest)
        g_error("the pass `%s` needs a program from `%s` to `%s`, but got one that is `%s`", pass->name,
                mir_phase_name(pass->earliest), mir_phase_name(pass->latest), mir_phase_name(program->phase));
    pass->run(program);
    program->phase = MAX(program->phase, pass->gives);
}

bool mir_run_passes(MirProgram *program, const MirPipeline *pipeline) {
    MirPhase start = program->phase;
    if (start == MIR_COUNTED) return true;
    uint32_t optional = 0;
    for (uint32_t i = 0; i < mir_pass_count; i++) {
        const MirPass *pass = &mir_passes[i];
        bool is_wanted = pass->required || ++optional <= pipeline->level;
        if (is_wanted && start <= pass->latest && g_strcmp0(pass->name, pipeline->omitted_pass) != 0) {
            if (pipeline->before_pass && !pipeline->before_pass(pipeline->context, pass)) return false;
            mir_run_pass(program, pass);
        }
        if (g_strcmp0(pass->name, pipeline->last_pass) == 0) break;
    }
    return true;
}
