/* `ail mir`: print a program's MIR. */
#include "cli/program.h"
#include "mir/pipeline.h"
#include "mir/print.h"

/* The stages that run at a level, ending with NULL. */
static const char *const *stages_of(Arena *arena, uint32_t level) {
    VEC(const char *) stages = {0};
    PUSH(arena, stages, STAGE_LOWER);
    for (uint32_t i = 0, optional = 0; i < mir_pass_count; i++)
        if (mir_passes[i].required || ++optional <= level) PUSH(arena, stages, mir_passes[i].name);
    PUSH(arena, stages, NULL);
    return stages.items;
}

int command_mir(Invocation *call) {
    CompileFlags flags = {0};
    char *after = NULL;
    const GOptionEntry entries[] = {{"after", 0, 0, G_OPTION_ARG_FILENAME, (void *)&after,
                                     "Stop after this pass, or after `lower`", "PASS"},
                                    G_OPTION_ENTRY_NULL};
    compile_flags_add(call, &flags);
    command_add_options(call, entries);

    CompileOptions options = {0};
    int stage = 0;
    if (!command_parse(call) || !compile_flags_read(call, &flags, &options) ||
        !command_choose(call, "--after", after, stages_of(call->arena, options.level), &stage))
        return call->status;
    options.last_stage = after;
    options.source.path = call->operands[0];

    /* A module without `main` has MIR too, and MIR that the verifier rejects is worth seeing. */
    Compiled compiled = compile(call->arena, &options);
    g_autoptr(GString) text = g_string_new(NULL);
    if (compiled.mir) mir_print(text, compiled.mir);
    fwrite(text->str, 1, text->len, stdout);
    if (compiled.status == COMPILE_NO_MAIN) return 0;
    compiled_explain(stderr, &compiled, options.source.path);
    return compile_exit_status(compiled.status);
}
