#include "differential/run.h"

#include "driver/native.h"
#include "interp/interp.h"
#include "mir/print.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The context of a child's main function. What that allocates goes with the process. */
typedef struct {
    const Trial *trial;
    const Run *run;
    Progress *progress; /* shared with the parent */
} Task;

static const char *in_folder(const Task *task, const char *name) {
    return arena_printf(task->trial->arena, "%s/%s", task->run->folder, name);
}

static Compiled compile_task(const Task *task) {
    CompileOptions options = task->trial->options->compile;
    options.level = task->run->plan.level;
    options.stage = &task->progress->stage;
    Compiled compiled = compile(task->trial->arena, &options);
    if (compiled.status == COMPILE_FAULTY && options.verification == VERIFY_AT_END) {
        options.verification = VERIFY_EACH_PASS; /* finds the pass that is at fault */
        Compiled again = compile(task->trial->arena, &options);
        if (again.status == COMPILE_FAULTY) compiled = again;
    }
    task->progress->compiled = compiled.status;
    compiled_explain(stderr, &compiled, options.source.path);
    return compiled;
}

static RtOptions runtime_options(const Run *run) {
    RtOptions options = {.overlay = run->overlay, .trace_fd = run->plan.traced ? STREAM_TRACE : 0};
    if (run->plan.engine != ENGINE_RELEASE) {
        options.counts = true;
        options.stats_fd = STREAM_COUNTERS;
    }
    options.heap = run->plan.traced                       ? RT_WATCHED
                   : run->plan.engine == ENGINE_SANITIZED ? RT_MALLOC
                                                          : RT_POOLED;
    return options;
}

static int interpret(void *context) {
    const Task *task = context;
    Compiled compiled = compile_task(task);
    if (compiled.status != COMPILE_DONE) return EXIT_FAILURE;
    task->progress->phase = PHASE_RUNNING;
    bool checked = task->run->plan.engine == ENGINE_ORACLE;
    return interp_run(compiled.mir,
                      &(InterpOptions){.arguments = task->trial->options->arguments,
                                       .runtime = runtime_options(task->run),
                                       .reference = checked,
                                       .tallies = checked ? task->trial->options->tallies : NULL});
}

static AotOptions aot_options(const Task *task, AotOutput output) {
    const RunPlan *plan = &task->run->plan;
    return (AotOptions){.output = output,
                        .llvm_level = task->trial->options->quick_builds ? 0 : native_llvm_level(plan->level),
                        .sanitize_address = plan->engine == ENGINE_SANITIZED,
                        .runtime = runtime_options(task->run)};
}

static bool emit(const Task *task, const MirProgram *mir, AotOutput output, const char *name) {
    AotOptions options = aot_options(task, output);
    g_autoptr(GError) error = NULL;
    if (native_build(mir, &options, in_folder(task, name), &error)) return true;
    fprintf(stderr, "%s\n", error->message);
    return false;
}

static int build(void *context) {
    const Task *task = context;
    Compiled compiled = compile_task(task);
    if (compiled.status != COMPILE_DONE) return EXIT_FAILURE;
    task->progress->phase = PHASE_BUILDING;
    return emit(task, compiled.mir, AOT_EXECUTABLE, "program") ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int execute(void *context) {
    const Task *task = context;
    const char *program = in_folder(task, "program");
    task->progress->phase = PHASE_RUNNING;
    execv(program, native_command_line(task->trial->arena, program, task->trial->options->arguments));
    task->progress->phase = PHASE_BUILDING;
    fprintf(stderr, "cannot start %s: %s\n", program, strerror(errno));
    return EXIT_FAILURE;
}

static int build_and_call(void *context) {
    const Task *task = context;
    Compiled compiled = compile_task(task);
    if (compiled.status != COMPILE_DONE) return EXIT_FAILURE;
    task->progress->phase = PHASE_BUILDING;
    AotOptions options = aot_options(task, AOT_EXECUTABLE);
    g_autoptr(GError) error = NULL;
    AotMain entry = aot_compile_in_memory(compiled.mir, &options, &error);
    if (!entry) {
        fprintf(stderr, "%s\n", error->message);
        return EXIT_FAILURE;
    }
    task->progress->phase = PHASE_RUNNING;
    char **words = native_command_line(task->trial->arena, "program", task->trial->options->arguments);
    return entry((int)g_strv_length(words), words);
}

static int write_code(void *context) {
    const Task *task = context;
    Compiled compiled = compile_task(task);
    if (!compiled.mir) return EXIT_FAILURE;
    g_autoptr(GString) text = g_string_new(NULL);
    mir_print(text, compiled.mir);
    g_file_set_contents(in_folder(task, RUN_MIR_FILE), text->str, (gssize)text->len, NULL);
    return compiled.status == COMPILE_DONE && emit(task, compiled.mir, AOT_LLVM, RUN_LLVM_FILE)
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}

static ChildResult perform(const Task *task, const char *folder, int (*main)(void *context)) {
    const DiffOptions *options = task->trial->options;
    Child child = {task->trial->session, folder, options->input, options->limits, main, (void *)task};
    /* The limit on output is for the program, and not for the files that the compiler writes. */
    if (main == build || main == write_code) child.limits.output_mib = DEFAULT_LIMITS.output_mib;
    return child_run(&child);
}

static bool read_count(const char *line, const char *key, int64_t *count) {
    const char *found = strstr(line, key);
    if (found) *count = g_ascii_strtoll(found + strlen(key), NULL, 10);
    return found;
}

static void read_outputs(Arena *arena, Run *run) {
    for (Stream stream = STREAM_OUT; stream < STREAM_COUNT; stream++)
        run->output[stream] =
            arena_adopt(arena, child_output(run->folder, stream), (GDestroyNotify)g_bytes_unref);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(run->output[STREAM_COUNTERS], &size);
    const char *line = arena_string(arena, bytes, size);
    run->counted = read_count(line, "allocs=", &run->counts.allocs) &&
                   read_count(line, " frees=", &run->counts.frees) &&
                   read_count(line, " live=", &run->counts.live);
}

static Run *new_run(Trial *trial, RunPlan plan) {
    static const char *const engines[] = {"oracle", "oracle-fast", "native", "release", "asan"};
    Arena *arena = trial->arena;
    Run *run = NEW(arena, Run);
    run->plan = plan;
    run->name = plan.level == LEVEL_O0 || plan.level == LEVEL_O2
                    ? arena_printf(arena, "%s -O%d", engines[plan.engine], plan.level == LEVEL_O0 ? 0 : 2)
                    : arena_printf(arena, "%s to %s", engines[plan.engine], level_last_pass(plan.level));
    run->folder = arena_printf(arena, "%s/%u", trial->folder, trial->runs.count);
    run->overlay = arena_printf(arena, "%s/files", run->folder);
    g_mkdir_with_parents(run->overlay, S_IRWXU);
    PUSH(arena, trial->runs, run);
    return run;
}

static ChildResult compile_and_run(const Task *task) {
    const char *folder = task->run->folder;
    if (task->run->plan.engine < ENGINE_NATIVE) return perform(task, folder, interpret);
    if (task->run->plan.engine == ENGINE_NATIVE && task->trial->options->quick_builds)
        return perform(task, folder, build_and_call);
    ChildResult built = perform(task, folder, build);
    return built.end == CHILD_EXITED && built.code == EXIT_SUCCESS ? perform(task, folder, execute) : built;
}

Run *run_program(Trial *trial, RunPlan plan) {
    Run *run = new_run(trial, plan);
    Progress *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        run->result = (ChildResult){CHILD_NOT_STARTED, errno};
    } else {
        shared->stage = STAGE_LOWER;
        run->result = compile_and_run(&(Task){trial, run, shared});
        run->progress = *shared;
        munmap(shared, sizeof *shared);
    }
    read_outputs(trial->arena, run);
    return run;
}

void run_write_code(const Trial *trial, const Run *run) {
    Task task = {trial, run, &(Progress){0}};
    const char *streams = in_folder(&task, "code");
    mkdir(streams, S_IRWXU);
    perform(&task, streams, write_code);
}
