#include "frontend/lower/lowering.h"

static void request_unless_generic(Lowering *lowering, Decl *decl) {
    if (decl->kind == DECL_INSTANCE)
        EACH (i, decl->methods) request_unless_generic(lowering, decl->methods.items[i]);
    if (decl->vars.count || decl->foreign) return;
    if (decl->kind == DECL_FN || decl->kind == DECL_CONST || decl->kind == DECL_TEST)
        request_function(lowering, NULL, decl, NO_SHAPES);
    if (decl->kind != DECL_DATA) return;
    EACH (i, decl->ctors) {
        EACH (j, decl->ctors.items[i]->fields) {
            const Field *field = &decl->ctors.items[i]->fields.items[j];
            check_refs(lowering, shape_of(lowering->shapes, field->type, NO_SHAPES), field->written->span);
        }
    }
}

static MirFunction *function_of(Lowering *lowering, const Decl *decl) {
    return request_function(lowering, NULL, (Decl *)decl, NO_SHAPES)->function;
}

static MirFunction *test_function(Lowering *lowering, uint32_t number) {
    return function_of(lowering, lowering->program->tests.items[number]);
}

static void emit_choice_of_test(Lowering *lowering, MirBuilder *at, const LowerOptions *options) {
    MirInstr *choice = mir_emit(at, MIR_SWITCH, mir_emit_prim(at, PRIM_SHIFT_ARGS, NO_VALUES)->results);
    for (uint32_t i = 0; i < options->test_count; i++) {
        at->block = mir_block_new(at);
        mir_add_arm(at, choice, i, at->block);
        mir_emit_call(at, test_function(lowering, options->tests[i]), NO_VALUES);
        mir_emit(at, MIR_RETURN, NO_VALUES);
    }
}

static MirFunction *entry_function(Lowering *lowering, const LowerOptions *options) {
    if (options->test_count == 1) return test_function(lowering, options->tests[0]);
    if (options->test_count == 0 && lowering->program->main)
        return function_of(lowering, lowering->program->main);
    MirFunction *entry = mir_function_new(lowering->mir, "main", NULL);
    MirBuilder at = {.program = lowering->mir, .function = entry, .block = entry->blocks.items[0]};
    if (options->test_count > 0)
        emit_choice_of_test(lowering, &at, options);
    else
        mir_emit(&at, MIR_RETURN, NO_VALUES);
    return entry;
}

MirProgram *lower_program(Program *program, const LowerOptions *options) {
    Arena *scratch = arena_new();
    MirProgram *mir = mir_program_new(program->arena);
    ShapeTable shapes;
    shapes_init(&shapes, scratch, program, mir);
    Lowering lowering = {.arena = scratch,
                         .program = program,
                         .mir = mir,
                         .shapes = &shapes,
                         .marks = options->marks,
                         .naming = options->names_locals ? naming_new(scratch) : NULL,
                         .job_by_key = arena_table(scratch, shape_hash, shape_equal),
                         .reported_refs = arena_table(scratch, NULL, NULL),
                         .symbols = arena_table(scratch, NULL, NULL),
                         .callable = arena_table(scratch, NULL, NULL),
                         .int_shape = shape_builtin(&shapes, BUILTIN_INT, NO_SHAPES)};

    mir->main = entry_function(&lowering, options);
    EACH (i, program->modules) {
        const Module *module = program->modules.items[i];
        if (module->is_standard) continue; /* it has no errors to find, so only what is used is lowered */
        EACH (j, module->decls) request_unless_generic(&lowering, module->decls.items[j]);
    }
    run_jobs(&lowering);
    check_const_cycles(&lowering);
    mir->finish = build_finish(&lowering);
    if (!lowering.failed && lowering.naming) describe_source_types(&lowering);
    if (!lowering.failed) shapes_finish(&shapes);
    arena_free(scratch);
    return lowering.failed ? NULL : mir;
}
