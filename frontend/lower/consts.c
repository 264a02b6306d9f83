/* A `const` lives in globals. Its function fills them at the first use that gets through without a panic. */
#include "frontend/lower/lowering.h"

static MirValue *access_global(MirBuilder *at, MirOp op, MirGlobal *global, MirValues args) {
    MirInstr *instr = mir_emit(at, op, args);
    instr->global = global;
    return mir_add_result(at, instr, global->type);
}

static Shape *const_shape(LoweredBody *body, const LoweringJob *job) {
    return shape_of(body->shapes, job->key.decl->type, NO_SHAPES);
}

static void declare_globals(LoweredBody *body, LoweringJob *job) {
    if (job->globals.count) return;
    MirProgram *mir = body->at.program;
    MirFields words = shape_words(body->shapes, const_shape(body, job));
    EACH (i, words)
        PUSH(body->lowering->arena, job->globals,
             mir_global_new(mir, job->function->name, words.items[i].type));
    const char *name = arena_printf(mir->arena, "%s.ready", job->function->name);
    PUSH(body->lowering->arena, job->globals, mir_global_new(mir, name, mir->int_type));
}

static const Term *only_literal(const Term *term) {
    while (term->kind == TERM_BLOCK && term->terms.count == 1) term = term->terms.items[0];
    return term->kind == TERM_LITERAL ? term : NULL;
}

MirValues lower_const_use(LoweredBody *body, Decl *decl) {
    const Term *literal = only_literal(decl->body);
    if (literal) return lower_literal(body, literal->literal);
    LoweringJob *job = request_function(body->lowering, body, decl, NO_SHAPES);
    declare_globals(body, job);
    uint32_t word_count = job->globals.count - 1;

    MirBlock *ready = new_block(body);
    MirValue *is_ready = access_global(&body->at, MIR_GLOBAL, job->globals.items[word_count], NO_VALUES);
    emit_guard(body, emit_not(body, is_ready), ready);
    emit_call(body, job->function, NO_VALUES);
    emit_jump(body, ready, NO_VALUES);
    move_to(body, ready);
    MirValues words = {0};
    for (uint32_t i = 0; i < word_count; i++)
        PUSH(body->lowering->arena, words,
             access_global(&body->at, MIR_GLOBAL, job->globals.items[i], NO_VALUES));
    return words;
}

void lower_const_body(LoweredBody *body) {
    LoweringJob *job = body->job;
    declare_globals(body, job);
    MirBlock *join = new_join(body, const_shape(body, job));
    lower_decl_body(body, job->key.decl, NO_SHAPES, (Arguments){0}, (Destination){.join = join});
    move_to(body, join);
    EACH (i, job->globals) {
        MirValue *word = i < join->params.count ? join->params.items[i] : int_value(body, true);
        access_global(&body->at, MIR_SWAP_GLOBAL, job->globals.items[i], VALUES(word));
    }
    emit_end(body, MIR_RETURN, NO_VALUES);
}

MirFunction *build_finish(Lowering *lowering) {
    MirProgram *mir = lowering->mir;
    MirFunction *finish = mir_function_new(mir, "finish", NULL);
    MirBuilder at = {.program = mir, .function = finish, .block = finish->blocks.items[0]};
    EACH (i, mir->globals) {
        MirGlobal *global = mir->globals.items[i];
        if (mir_is_reference(global->type))
            access_global(&at, MIR_SWAP_GLOBAL, global, VALUES(mir_word(mir, global->type, 0)));
    }
    mir_emit(&at, MIR_RETURN, NO_VALUES);
    return finish;
}

/* Tarjan's search for the groups of jobs that all reach each other. */
typedef struct {
    Lowering *lowering;
    VEC(LoweringJob *) path;
    uint32_t visits;
} CycleSearch;

static void close_group(CycleSearch *search, const LoweringJob *root) {
    bool is_cycle = search->path.items[search->path.count - 1] != root;
    EACH (i, root->uses) is_cycle |= root->uses.items[i] == root;
    const Decl *culprit = NULL;
    for (const LoweringJob *member = NULL; member != root;) {
        LoweringJob *last = search->path.items[--search->path.count];
        last->is_on_path = false;
        if (last->key.decl->kind == DECL_CONST) culprit = last->key.decl;
        member = last;
    }
    if (!is_cycle || !culprit) return;
    Diagnostic *error =
        diag_error(search->lowering->program->errors, ERROR_RECURSIVE_CONST, culprit->ident.span,
                   "the const `%s` refers to itself", culprit->ident.name);
    diag_help(error, "a const may not reach itself through any chain of functions or consts; make it a `fn`");
    search->lowering->failed = true;
}

static void visit(CycleSearch *search, LoweringJob *job) {
    job->visit = job->lowest_reached = ++search->visits;
    job->is_on_path = true;
    PUSH(search->lowering->arena, search->path, job);
    EACH (i, job->uses) {
        LoweringJob *used = job->uses.items[i];
        if (!used->visit) visit(search, used);
        if (used->is_on_path) job->lowest_reached = MIN(job->lowest_reached, used->lowest_reached);
    }
    if (job->lowest_reached == job->visit) close_group(search, job);
}

void check_const_cycles(Lowering *lowering) {
    CycleSearch search = {.lowering = lowering};
    EACH (i, lowering->jobs) {
        LoweringJob *job = lowering->jobs.items[i];
        if (job->key.decl->kind == DECL_CONST && !job->visit) visit(&search, job);
    }
}
