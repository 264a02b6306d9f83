#include "frontend/lower/lowering.h"

static void request_unless_generic(Lowering *lowering, Decl *decl) {
    if (decl->kind == DECL_INSTANCE)
        EACH (i, decl->methods) request_unless_generic(lowering, decl->methods.items[i]);
    if (decl->vars.count) return;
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

static MirFunction *entry_function(Lowering *lowering, const Decl *entry) {
    if (entry) return request_function(lowering, NULL, (Decl *)entry, NO_SHAPES)->function;
    MirFunction *idle = mir_function_new(lowering->mir, "main", NULL);
    mir_emit(&(MirBuilder){.program = lowering->mir, .function = idle, .block = idle->blocks.items[0]},
             MIR_RETURN, NO_VALUES);
    return idle;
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
                         .job_by_key = arena_table(scratch, shape_hash, shape_equal),
                         .reported_refs = arena_table(scratch, NULL, NULL),
                         .callable = arena_table(scratch, NULL, NULL),
                         .int_shape = shape_builtin(&shapes, BUILTIN_INT, NO_SHAPES)};

    mir->main = entry_function(&lowering, options->test ? options->test : program->main);
    EACH (i, program->modules)
        EACH (j, program->modules.items[i]->decls)
            request_unless_generic(&lowering, program->modules.items[i]->decls.items[j]);
    run_jobs(&lowering);
    check_const_cycles(&lowering);
    mir->finish = build_finish(&lowering);
    if (!lowering.failed) shapes_finish(&shapes);
    arena_free(scratch);
    return lowering.failed ? NULL : mir;
}
