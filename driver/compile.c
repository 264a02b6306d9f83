#include "driver/compile.h"

#include "base/stack.h"
#include "driver/libraries.h"
#include "frontend/lower/lower.h"
#include "mir/pipeline.h"
#include "mir/read.h"
#include "mir/verify.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const CompileOptions *options;
    const char *stage;
    bool has_libraries;
    Compiled result;
} Compilation;

const char *level_last_pass(uint32_t level) {
    for (uint32_t i = 0; i < mir_pass_count; i++)
        if (!mir_passes[i].required && --level == 0) return mir_passes[i].name;
    return NULL;
}

static void enter_stage(Compilation *work, const char *stage) {
    work->stage = stage;
    if (work->options->stage) *work->options->stage = stage;
}

static MirProgram *read_mir(const Compilation *work) {
    const CheckOptions *input = &work->options->source;
    const Source *source = input->text
                               ? source_from_text(work->arena, input->path, input->text, input->length)
                               : source_load(work->arena, input->path, work->result.errors);
    return source ? mir_read(work->arena, source, work->result.errors) : NULL;
}

static MirProgram *lower_source(Compilation *work) {
    const CompileOptions *options = work->options;
    CheckOptions source = options->source;
    source.record_mentions |= options->warns;
    Program *program = program_check(work->arena, &source, work->result.errors);
    work->result.program = program;
    if (work->result.errors->list.count > 0) return NULL;
    /* The file may have changed since its tests were listed. */
    bool has_tests =
        options->test_count > 0 && options->tests[options->test_count - 1] < program->tests.count;
    if (options->test_count > 0 ? !has_tests : !program->main) work->result.status = COMPILE_NO_MAIN;
    return lower_program(program, &(LowerOptions){options->tests, has_tests ? options->test_count : 0,
                                                  options->marks, options->names_locals});
}

static bool verify(Compilation *work) {
    const MirFault *fault = mir_verify(work->result.mir);
    if (!fault) return true;
    work->result.status = COMPILE_FAULTY;
    if (is_mir_path(work->options->source.path)) {
        mir_fault_report(work->result.errors, work->result.mir, fault);
        return false;
    }
    GString *report = g_string_new(NULL);
    mir_fault_append(report, work->result.mir, fault);
    g_string_append_printf(report, "note: this is a fault in the compiler, found after `%s`\n", work->stage);
    work->result.fault = arena_adopt(work->arena, g_string_free(report, FALSE), g_free);
    return false;
}

/* Right after `prune`, so that what a program can reach does not depend on the level. */
static bool ensure_libraries(Compilation *work) {
    const CompileOptions *options = work->options;
    if (!options->loads_libraries || work->has_libraries || work->result.mir->phase < MIR_PRUNED) return true;
    work->has_libraries = load_libraries(work->result.mir, options->library_folders, work->result.errors);
    if (!work->has_libraries) work->result.status = COMPILE_REFUSED;
    return work->has_libraries;
}

static bool before_pass(void *context, const MirPass *pass) {
    Compilation *work = context;
    if (work->options->verification == VERIFY_EACH_PASS && !verify(work)) return false;
    if (!ensure_libraries(work)) return false;
    enter_stage(work, pass->name);
    return true;
}

static bool run_passes(Compilation *work) {
    const CompileOptions *options = work->options;
    return g_strcmp0(options->last_stage, STAGE_LOWER) == 0 ||
           mir_run_passes(work->result.mir, &(MirPipeline){options->level, options->last_stage, before_pass,
                                                           work, options->omitted_pass});
}

static void run_stages(void *context) {
    Compilation *work = context;
    enter_stage(work, STAGE_LOWER);
    MirProgram *mir = is_mir_path(work->options->source.path) ? read_mir(work) : lower_source(work);
    work->result.mir = mir;
    if (!mir) {
        diagnostics_sort(work->result.errors);
        bool is_prelude =
            work->options->warns && work->result.program && program_review_prelude_copy(work->result.program);
        work->result.status = is_prelude ? COMPILE_NO_MAIN : COMPILE_REFUSED;
        return;
    }
    if (work->options->warns && work->result.program) program_add_warnings(work->result.program);
    if (!run_passes(work) || !ensure_libraries(work)) return;
    if (work->options->verification != VERIFY_NEVER) verify(work);
}

Compiled compile(Arena *arena, const CompileOptions *options) {
    Compilation work = {.arena = arena, .options = options, .result.errors = diagnostics_new(arena)};
    run_on_large_stack(run_stages, &work);
    return work.result;
}

void compiled_explain(FILE *stream, const Compiled *compiled, const char *path) {
    if (compiled->status == COMPILE_NO_MAIN) {
        Source *source = source_from_text(compiled->errors->arena, path, "", 0);
        Diagnostic *error = diag_error(compiled->errors, ERROR_MAIN, (Span){.source = source},
                                       "the module has no `main`, so there is nothing to run");
        diag_help(
            error,
            "add `(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params) (body ...))`");
    }
    diagnostics_print(stream, compiled->errors);
    if (compiled->fault) fputs(compiled->fault, stream);
}
