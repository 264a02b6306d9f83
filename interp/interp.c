/* A run from start to end: setting up the runtime, `main`, `finish`, and the reports. */
#include "interp/interp.h"

#include "interp/fast/machine.h"
#include "interp/walk/costs.h"
#include "interp/walk/debug_heap.h"
#include "interp/walk/profile.h"
#include "interp/walk/tallies.h"
#include "runtime/runtime.h"

RtOptions rt_options;

/* Each of these runs `main` and then `finish`, and gives whether `main` ended by unwinding. */
static bool run_fast(Image *image) {
    Machine *machine = machine_new(image);
    bool unwound = machine_call(machine, image->program->main);
    machine_call(machine, image->program->finish);
    return unwound;
}

static bool run_reference(Image *image, const InterpOptions *options) {
    GHashTable *tallies = options->tallies ? tallies_index(image, options->tallies) : NULL;
    walker_start(image);
    debug_heap_start();
    costs_start(image, options);
    bool unwound = walk(image->program->main, tallies);
    walk(image->program->finish, tallies);
    costs_write();
    return unwound;
}

static int conclude(const Image *image, const InterpOptions *options, bool unwound) {
    int status = rt_conclude(unwound);
    if (unwound && !rt_is_exiting() && options->call_chain) report_calls(&image->panic);
    if (options->profile) profile_report();
    if (rt_live() != 0) {
        report_leaks(image->arena, RT_HEAP == RT_WATCHED ? debug_heap_leaks(image->arena) : (Leaks){0});
        status = INTERP_EXIT_RC_FAULT;
    }
    rt_report_counters();
    return status;
}

int interp_run(const MirProgram *program, const InterpOptions *options) {
    bool walks = options->reference || options->profile || options->tallies || options->runtime.trace_fd;
    rt_options = options->runtime;
    rt_options.heap = walks ? RT_WATCHED : RT_POOLED;
    rt_options.counts = true;
    Arena *arena = arena_new();
    Image *image = image_load(arena, program);
    rt_start(options->arguments ? (int)g_strv_length(options->arguments) : 0, options->arguments);
    if (program->symbols.count) rt_set_c_output_aside();
    int status = conclude(image, options, walks ? run_reference(image, options) : run_fast(image));
    arena_free(arena);
    return status;
}
