#include "differential/run.h"

#include "driver/native.h"
#include "mir/print.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXECUTABLE_FILE "program"

/* ---- In the child. What these allocate goes with the process. ---- */

typedef struct {
    const Run *run;
    const DiffOptions *options;
    Progress *progress;
    Arena *arena;
} Task;

static const char *in_folder(const Task *task, const char *name) {
    return arena_printf(task->arena, "%s/%s", task->run->folder, name);
}

static Compiled compile_task(const Task *task) {
    if (task->run->mir) return (Compiled){.mir = (MirProgram *)task->run->mir};
    CompileOptions options = task->options->compile;
    options.level = task->run->plan.level;
    options.stage = &task->progress->stage;
    options.loads_libraries = true;
    Compiled compiled = compile(task->arena, &options);
    if (compiled.status == COMPILE_FAULTY && options.verification == VERIFY_AT_END) {
        options.verification = VERIFY_EACH_PASS; /* finds the pass that is at fault */
        Compiled again = compile(task->arena, &options);
        if (again.status == COMPILE_FAULTY) compiled = again;
    }
    task->progress->compiled = compiled.status;
    compiled_explain(stderr, &compiled, options.source.path);
    return compiled;
}

/* Compiles and goes on to the next phase; or gives NULL. */
static const MirProgram *compile_for(const Task *task, Phase next) {
    Compiled compiled = compile_task(task);
    if (compiled.status != COMPILE_DONE) return NULL;
    task->progress->instructions = interp_instruction_count(compiled.mir);
    task->progress->phase = next;
    return compiled.mir;
}

static RtOptions runtime_options(const Task *task) {
    RunPlan plan = task->run->plan;
    bool traced = plan.purpose == RUN_TO_TRACE;
    RtHeap untraced = plan.engine == ENGINE_SANITIZED ? RT_MALLOC : RT_POOLED;
    return (RtOptions){.heap = traced ? RT_WATCHED : untraced,
                       .counts = plan.engine != ENGINE_RELEASE,
                       .stats_fd = STREAM_COUNTERS,
                       .trace_fd = traced ? STREAM_TRACE : 0,
                       .recording_fd = CHILD_EXTRA_FILE,
                       .refusal_fd = STREAM_REFUSAL,
                       .overlay_fd = task->options->allows_external ? 0 : CHILD_OWN_FOLDER};
}

static int interpret(void *context) {
    const Task *task = context;
    RunPlan plan = task->run->plan;
    const MirProgram *mir = compile_for(task, PHASE_RUNNING);
    if (!mir || plan.purpose == RUN_TO_BUILD) return mir ? EXIT_SUCCESS : EXIT_FAILURE;
    InterpOptions options = {.arguments = task->options->arguments, .runtime = runtime_options(task)};
    if (plan.engine == ENGINE_ORACLE) {
        options.reference = true;
        options.monitor = &task->progress->monitor;
        options.tallies = task->options->tallies;
        options.costs_fd = plan.purpose == RUN_TO_LIST_COSTS ? STREAM_TRACE : 0;
        /* A test that panics fails at its first run, so this is never compared with native code's stderr. */
        options.call_chain = task->options->compile.test_count > 0;
    }
    return interp_run(mir, &options);
}

static AotOptions aot_options(const Task *task, AotOutput output) {
    RunPlan plan = task->run->plan;
    bool optimises = !task->options->quick_builds || plan.engine == ENGINE_RELEASE;
    return (AotOptions){.output = output,
                        .llvm_level = optimises ? native_llvm_level(plan.level) : 0,
                        .sanitize_address = plan.engine == ENGINE_SANITIZED,
                        .cuts_finely = !optimises && plan.level != LEVEL_O0,
                        .runtime = runtime_options(task)};
}

static int fail_with(const GError *error) {
    fprintf(stderr, "%s\n", error->message);
    return EXIT_FAILURE;
}

static int emit(const Task *task, const MirProgram *mir, AotOutput output, const char *name) {
    AotOptions options = aot_options(task, output);
    g_autoptr(GError) error = NULL;
    return native_build(mir, &options, in_folder(task, name), &error) ? EXIT_SUCCESS : fail_with(error);
}

static int build(void *context) {
    const MirProgram *mir = compile_for(context, PHASE_BUILDING);
    return mir ? emit(context, mir, AOT_EXECUTABLE, EXECUTABLE_FILE) : EXIT_FAILURE;
}

static int execute(void *context) {
    const Task *task = context;
    const char *program = task->run->executable;
    execv(program, native_command_line(task->arena, program, task->options->arguments));
    task->progress->phase = PHASE_BUILDING;
    fprintf(stderr, "cannot start %s: %s\n", program, strerror(errno));
    return EXIT_FAILURE;
}

static int build_and_call(void *context) {
    const Task *task = context;
    const MirProgram *mir = compile_for(task, PHASE_BUILDING);
    if (!mir) return EXIT_FAILURE;
    AotOptions options = aot_options(task, AOT_EXECUTABLE);
    g_autoptr(GError) error = NULL;
    AotMain entry = aot_compile_in_memory(mir, &options, &error);
    if (!entry) return fail_with(error);
    task->progress->phase = PHASE_RUNNING;
    char **words = native_command_line(task->arena, EXECUTABLE_FILE, task->options->arguments);
    return entry((int)g_strv_length(words), words);
}

static int write_code(void *context) {
    const Task *task = context;
    Compiled compiled = compile_task(task);
    if (!compiled.mir) return EXIT_FAILURE;
    g_autoptr(GString) text = g_string_new(NULL);
    mir_print(text, compiled.mir);
    g_file_set_contents(in_folder(task, RUN_MIR_FILE), text->str, (gssize)text->len, NULL);
    return compiled.status == COMPILE_DONE ? emit(task, compiled.mir, AOT_LLVM, RUN_LLVM_FILE) : EXIT_FAILURE;
}

/* ---- In the parent ---- */

char *run_name(Arena *arena, RunPlan plan) {
    static const char *const engines[] = {[ENGINE_ORACLE] = "oracle",
                                          [ENGINE_FAST] = "oracle-fast",
                                          [ENGINE_NATIVE] = "native",
                                          [ENGINE_RELEASE] = "release",
                                          [ENGINE_SANITIZED] = "asan"};
    const char *engine = engines[plan.engine];
    if (plan.level == LEVEL_BARE) return arena_printf(arena, "%s bare", engine);
    if (plan.level == LEVEL_O0 || plan.level == LEVEL_O2)
        return arena_printf(arena, "%s -O%d", engine, plan.level == LEVEL_O0 ? 0 : 2);
    return arena_printf(arena, "%s to %s", engine, level_last_pass(plan.level));
}

Run *run_new(Arena *arena, RunPlan plan, const char *folder, const char *recording_path) {
    Run *run = NEW(arena, Run);
    *run = (Run){.plan = plan,
                 .name = run_name(arena, plan),
                 .folder = folder,
                 .recording_path = recording_path,
                 .progress = shared_memory_new(arena, sizeof(Progress))};
    run->progress->stage = STAGE_LOWER;
    run->progress->monitor.most_peak_bytes = run->progress->monitor.most_total_bytes = INT64_MAX;
    mkdir(folder, S_IRWXU);
    return run;
}

static bool builds_a_file(const Run *run, const DiffOptions *options) {
    bool in_memory = options->quick_builds && run->plan.engine != ENGINE_SANITIZED;
    return engine_is_native(run->plan.engine) && !run->executable && !in_memory;
}

void run_start(Run *run, const Session *session, const DiffOptions *options) {
    Arena *arena = arena_new();
    Task task = {run, options, run->progress, arena};
    Child child = {session,
                   run->folder,
                   options->input,
                   options->limits,
                   interpret,
                   &task,
                   open(run->recording_path, (run->records ? O_WRONLY : O_RDONLY) | O_CLOEXEC)};
    if (run->executable) {
        child.main = execute;
        run->progress->phase = PHASE_RUNNING;
    } else if (builds_a_file(run, options)) {
        child.main = build;
        child.limits.output_mib = DEFAULT_LIMITS.output_mib; /* the user's limit is for the program */
    } else if (engine_is_native(run->plan.engine)) {
        child.main = build_and_call;
    }
    run->state = RUN_ACTIVE;
    run->limits = child.limits;
    run->child = child_start(&child);
    close(child.extra_file);
    arena_free(arena);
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
    read_count(line, "requests=", &run->requests);
    if (run->records)
        run->recording = arena_adopt(arena, map_file(run->recording_path), (GDestroyNotify)g_bytes_unref);
    run->reported = read_count(line, "live=", &run->counts.live);
    read_count(line, "allocs=", &run->counts.allocs);
    read_count(line, " frees=", &run->counts.frees);
    read_count(line, " peak_bytes=", &run->counts.peak_bytes);
    read_count(line, " total_bytes=", &run->counts.total_bytes);
}

bool run_is_built(const Run *run) {
    return run->child.result.end == CHILD_EXITED && run->child.result.code == EXIT_SUCCESS;
}

void run_advance(Run *run, Arena *arena, const Session *session, const DiffOptions *options) {
    bool has_built = builds_a_file(run, options) && run_is_built(run);
    if (has_built) run->executable = arena_printf(arena, "%s/" EXECUTABLE_FILE, run->folder);
    if (has_built && run->plan.purpose != RUN_TO_BUILD) {
        run_start(run, session, options);
        return;
    }
    run->state = RUN_OVER;
    read_outputs(arena, run);
}

void run_write_code(const Run *run, const Session *session, const DiffOptions *options) {
    Task task = {run, options, &(Progress){0}, arena_new()};
    const char *streams = in_folder(&task, "code");
    mkdir(streams, S_IRWXU);
    Limits limits = options->limits;
    limits.output_mib = DEFAULT_LIMITS.output_mib;
    child_run(&(Child){session, streams, NULL, limits, write_code, .context = &task});
    arena_free(task.arena);
}
