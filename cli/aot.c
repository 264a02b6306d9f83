/* `ail aot`: build a native executable, or run one. */
#include "cli/files.h"
#include "cli/program.h"
#include "driver/child.h"
#include "driver/native.h"
#include "driver/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    CompileFlags compiling;
    RunFlags running;
    char *output, *emit, *alloc;
    gboolean run, debug_info;
} AotFlags;

/* The one that was installed with this `ail`, or that lies in its build folder. NULL if there is none. */
static const char *find_gdb_printer(Arena *arena) {
    static const char *const folders[] = {"../share/gdb/auto-load", "packaging/gdb"};
    g_autofree char *self = resolved_path("/proc/self/exe"), *home = g_path_get_dirname(self);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        char *path = g_canonicalize_filename(arena_printf(arena, "%s/ail.py", folders[i]), home);
        if (g_file_test(arena_adopt(arena, path, g_free), G_FILE_TEST_EXISTS)) return path;
    }
    return NULL;
}

static bool read_flags(Invocation *call, const AotFlags *flags, CompileOptions *compiling,
                       AotOptions *options) {
    int output = 0, on_malloc = 0;
    if (!compile_flags_read(call, &flags->compiling, compiling) ||
        !run_flags_read(call, &flags->running, &options->runtime) ||
        !command_choose(call, "--emit", flags->emit, (const char *[]){"exe", "llvm", "asm", "obj", NULL},
                        &output) ||
        !command_choose(call, "--alloc", flags->alloc, (const char *[]){"pool", "malloc", NULL}, &on_malloc))
        return false;
    if (flags->run && (flags->output || output != AOT_EXECUTABLE))
        return usage_error(call, "--run keeps no file, so it goes with neither -o nor --emit");
    if (!flags->run && *call->arguments) return usage_error(call, "arguments for the program need --run");
    options->output = (AotOutput)output;
    options->llvm_level = native_llvm_level(compiling->level);
    options->debug_info = flags->debug_info;
    /* gdb would break in only one of the copies that unrolling makes of a line. */
    if (flags->debug_info) compiling->omitted_pass = "unroll";
    compiling->names_locals = flags->debug_info && compiling->level <= LEVEL_O0;
    if (compiling->names_locals) options->gdb_printer = find_gdb_printer(call->arena);
    if (on_malloc && !flags->running.trace)
        options->runtime.heap = RT_MALLOC; /* a traced heap is on malloc too */
    return true;
}

static char *default_output(const char *source, AotOutput output) {
    static const char *const suffixes[] = {
        [AOT_EXECUTABLE] = "", [AOT_LLVM] = ".ll", [AOT_ASSEMBLY] = ".s", [AOT_OBJECT] = ".o"};
    g_autofree char *name = g_path_get_basename(source);
    return path_with_suffix(name, suffixes[output]);
}

typedef struct {
    const MirProgram *program;
    const AotOptions *options;
    const char *path;
} ChildBuild;

static int build_in_child(void *context) {
    const ChildBuild *build = context;
    g_autoptr(GError) error = NULL;
    return native_build(build->program, build->options, build->path, &error)
               ? 0
               : command_fail("%s", error->message);
}

/* Gives a descriptor of the result, whose scratch folder is gone; or -1, after saying why.
 * The back end runs in a child, so that Ctrl-C can stop it at once and still leave no file. */
static int build_unnamed(const MirProgram *program, const AotOptions *options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_open(1, &error);
    if (!session) {
        command_fail("%s", error->message);
        return -1;
    }
    g_autofree char *path = g_build_filename(session->folder, "program", NULL);
    ChildResult result = child_run(&(Child){session, session->folder, NULL, NO_LIMITS, build_in_child,
                                            .context = &(ChildBuild){program, options, path}});
    g_autoptr(GBytes) messages = child_output(session->folder, STREAM_ERR);
    write_bytes(stderr, messages);
    if (result.end == CHILD_SIGNALLED) command_fail("the back end crashed: %s", strsignal(result.code));
    if (result.end == CHILD_FLOODED) command_fail("cannot write the output: %s", strerror(EFBIG));
    if (result.end == CHILD_NOT_STARTED) command_fail("cannot start the back end: %s", strerror(result.code));
    if (result.end != CHILD_EXITED || result.code != 0) return -1;
    int built = open(path, O_RDONLY | O_CLOEXEC);
    if (built < 0) command_fail("cannot read what was built: %s", strerror(errno));
    return built;
}

static int build_and_run(const Invocation *call, const MirProgram *program, const AotOptions *options) {
    int built = build_unnamed(program, options);
    if (built < 0) return EXIT_REFUSED;
    fexecve(built, native_command_line(call->arena, call->operands[0], call->arguments), environ);
    return command_fail("cannot start the program from %s: %s", g_get_tmp_dir(), strerror(errno));
}

static int build_and_keep(const MirProgram *program, const AotOptions *options, const char *output) {
    int built = build_unnamed(program, options);
    if (built < 0) return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(built, FALSE, &error);
    close(built);
    if (!file) return command_fail("%s", error->message);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    OutputMode mode = options->output == AOT_EXECUTABLE ? OUTPUT_EXECUTABLE : OUTPUT_DATA;
    return output_write(output, bytes, mode, &error) ? 0 : command_fail("%s", error->message);
}

/* An imported module's file always ends in `.ail`, but the entry file may have any name. */
static bool would_overwrite_source(const char *output, const char *source) {
    g_autofree char *target = realpath(output, NULL);
    return is_same_file(output, source) || (target && (is_source_path(output) || is_source_path(target)));
}

int command_aot(Invocation *call) {
    AotFlags flags = {0};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&flags.output,
         "Write FILE in place of ./NAME; - is stdout", "FILE"},
        {"run", 0, 0, G_OPTION_ARG_NONE, &flags.run, "Run the program instead of keeping it", NULL},
        {"emit", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags.emit, "Write NAME.ll, NAME.s or NAME.o",
         "llvm|asm|obj"},
        {"debug-info", 'g', 0, G_OPTION_ARG_NONE, &flags.debug_info,
         "Add DWARF for gdb, and a call chain to panics", NULL},
        {"alloc", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags.alloc, "malloc lets Valgrind see each object",
         "pool|malloc"},
        G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    compile_flags_add(call, &flags.compiling);
    run_flags_add(call, &flags.running);

    CompileOptions compiling = {0};
    AotOptions options = {0};
    if (!command_parse(call) || !read_flags(call, &flags, &compiling, &options)) return call->status;
    const MirProgram *program = compile_operand(call, compiling);
    if (!program) return call->status;
    if (flags.run) return build_and_run(call, program, &options);

    const char *source = call->operands[0];
    g_autofree char *output = flags.output ? g_strdup(flags.output) : default_output(source, options.output);
    if (would_overwrite_source(output, source))
        return command_fail("the output %s would overwrite a source file; name another with -o", output);
    g_autoptr(GError) error = NULL;
    if (!output_check(output, &error)) return command_fail("%s; name another output with -o", error->message);
    return build_and_keep(program, &options, output);
}
