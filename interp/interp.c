/* A run from start to end: setting up the runtime, `main`, `finish`, and the reports. */
#include "interp/interp.h"

#include "interp/debug_heap.h"
#include "interp/profile.h"
#include "runtime/runtime.h"

RtOptions rt_options;

static void describe_program(Arena *arena, const MirProgram *program, const InterpOptions *options) {
    RtLayout *layouts = NEW_ARRAY(arena, RtLayout, program->layouts.count);
    EACH (i, program->layouts) layouts[i] = mir_runtime_layout(program->layouts.items[i]);
    RtSite *sites = NEW_ARRAY(arena, RtSite, program->sites.count);
    EACH (i, program->sites) sites[i] = program->sites.items[i]->place;
    bool watched = options->debug_heap || options->profile || options->tallies || options->runtime.trace_fd;
    rt_options = options->runtime;
    rt_options.layouts = layouts;
    rt_options.sites = sites;
    rt_options.heap = watched ? RT_WATCHED : RT_POOLED;
    rt_options.counts = true;
}

static void report_call_chain(const Machine *machine) {
    GString *out = g_string_new(NULL);
    chain_append(out, &machine->panic);
    report_write(out);
}

static int run_to_end(Machine *machine) {
    const InterpOptions *options = machine->options;
    bool unwound = machine_call(machine, machine->program->main);
    machine_call(machine, machine->program->finish);
    int status = rt_conclude(unwound);
    if (unwound && !rt_is_exiting() && options->call_chain) report_call_chain(machine);
    if (options->profile) profile_report(machine);
    if (rt_live() != 0) {
        report_leaks(machine, options->debug_heap ? debug_heap_leaks(machine->arena) : (Leaks){0});
        status = INTERP_EXIT_RC_FAULT;
    }
    rt_report_counters();
    return status;
}

int interp_run(const MirProgram *program, const InterpOptions *options) {
    Arena *arena = arena_new();
    describe_program(arena, program, options);
    rt_start(options->arguments ? (int)g_strv_length(options->arguments) : 0, options->arguments);
    Machine *machine = machine_new(arena, program, options);
    if (options->debug_heap) debug_heap_start(machine);
    if (options->profile) profile_start(machine);
    int status = run_to_end(machine);
    if (options->debug_heap) debug_heap_stop();
    arena_free(arena);
    return status;
}
