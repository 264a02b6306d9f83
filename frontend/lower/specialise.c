/* The worklist of functions to lower, each at the type arguments that some use gives it.
 *
 * The newest job goes first, so recursion at an ever-growing type is found before it can fan out. */
#include "frontend/lower/lowering.h"

#include "base/limits.h"

MirValues add_params(Lowering *lowering, MirFunction *function, Shape *shape, MirMode mode) {
    MirFields words = shape_words(lowering->shapes, shape);
    MirValues params = {0};
    EACH (i, words)
        PUSH(lowering->arena, params, mir_function_param(lowering->mir, function, words.items[i].type, mode));
    return params;
}

void check_refs(Lowering *lowering, Shape *shape, Span span) {
    if (!shape->bad_ref || !g_hash_table_add(lowering->reported_refs, shape->bad_ref)) return;
    Diagnostic *error = diag_error(lowering->program->errors, ERROR_REF_CONTENT, span,
                                   "a Ref cannot hold `%s`: there is a function, an Iter or a Ref in it",
                                   shape_name(lowering->shapes, shape->bad_ref->args.items[0]));
    diag_help(error, "such a Ref could be part of a cycle; keep plain data in it, and the rest beside it");
    lowering->failed = true;
}

/* Whether the jobs that led to this one asked for its declaration again and again at deeper types. */
static bool keeps_growing(const LoweringJob *job) {
    uint32_t depth = shapes_depth(job->key.args);
    if (!job->requester || depth < LIMIT_TYPE_GROWTH || depth <= shapes_depth(job->requester->key.args))
        return false;
    uint32_t growths = 0;
    for (const LoweringJob *earlier = job->requester; earlier; earlier = earlier->requester) {
        if (earlier->key.decl == job->key.decl && shapes_depth(earlier->key.args) < depth) {
            depth = shapes_depth(earlier->key.args);
            growths++;
        }
    }
    return growths >= LIMIT_TYPE_GROWTH;
}

static void check_limits(Lowering *lowering, const LoweringJob *job) {
    Diagnostics *errors = lowering->program->errors;
    const char *name = job->key.decl->ident.name;
    if (lowering->gave_up || job->key.args.count == 0) return;
    if (keeps_growing(job)) {
        Diagnostic *error = diag_error(errors, ERROR_GROWING_TYPE, job->requested_at,
                                       "`%s` is used here at an ever-growing type", name);
        diag_help(
            error,
            "generics are compiled once for each type, so a recursion must come back to the same types");
    } else if (++lowering->generic_jobs > LIMIT_SPECIALISATIONS) {
        diag_error(errors, ERROR_LIMIT, job->requested_at,
                   "with `%s`, the program needs more than %d specialisations", name, LIMIT_SPECIALISATIONS);
    } else {
        return;
    }
    lowering->failed = lowering->gave_up = true;
}

static LoweringJob *add_job(Lowering *lowering, const LoweredBody *from, Decl *decl, Shapes type_args) {
    LoweringJob *job = NEW(lowering->arena, LoweringJob);
    job->key.decl = decl;
    EACH (i, type_args) PUSH(lowering->arena, job->key.args, type_args.items[i]);
    job->requester = from ? from->job : NULL;
    job->requested_at = from ? from->blame : decl->ident.span;
    PUSH(lowering->arena, lowering->jobs, job);
    PUSH(lowering->arena, lowering->pending, job);
    check_limits(lowering, job);
    return job;
}

static const char *function_name(Lowering *lowering, const LoweringJob *job) {
    const Decl *decl = job->key.decl;
    const char *name = decl->kind == DECL_TEST ? "test" : decl->ident.name;
    if (decl->module != lowering->program->entry && !decl->module->is_prelude)
        name = arena_printf(lowering->mir->arena, "%s.%s", decl->module->ident.name, name);
    return applied_name(lowering->shapes, name, job->key.args);
}

static void declare_function(Lowering *lowering, LoweringJob *job) {
    static const MirMode modes[] = {
        [PASSING_INFERRED] = MIR_UNDECIDED, [PASSING_OWN] = MIR_OWN, [PASSING_BORROW] = MIR_BORROW};
    Decl *decl = job->key.decl;
    MirProgram *mir = lowering->mir;
    program_check_body(lowering->program, decl);
    const char *name = function_name(lowering, job);
    Span span = decl->ident.span;
    const MirSite *site = NULL;
    Shape *type = shape_of(lowering->shapes, decl->type, job->key.args);
    if (!decl->module->is_prelude) {
        site = mir_site_new(mir, (RtSite){span.source->path, span.line, span.column}, name, NULL);
        check_refs(lowering, type, job->requested_at);
    }
    job->function = mir_function_new(mir, name, site);
    if (decl->kind != DECL_FN) return;
    job->function->is_lookup =
        decl->module->is_prelude &&
        g_strv_contains((const char *[]){"hash_of", "map_find", "compare_int", NULL}, decl->ident.name);
    EACH (i, decl->params)
        PUSH(lowering->arena, job->params,
             add_params(lowering, job->function, type->args.items[i], modes[decl->params.items[i]->passing]));
    MirFields results = shape_words(lowering->shapes, shape_result(type));
    EACH (i, results) PUSH(mir->arena, job->function->signature.results, results.items[i].type);
}

LoweringJob *request_function(Lowering *lowering, const LoweredBody *from, Decl *decl, Shapes type_args) {
    LoweringJob *job = g_hash_table_lookup(lowering->job_by_key, &(Shape){.decl = decl, .args = type_args});
    if (!job) {
        job = add_job(lowering, from, decl, type_args);
        g_hash_table_insert(lowering->job_by_key, &job->key, job);
        declare_function(lowering, job);
    }
    if (from) PUSH(lowering->arena, from->job->uses, job);
    return job;
}

MirFunction *request_derived(LoweredBody *from, Shape *shape, Derived derived) {
    LoweringJob *job = shape->derived[derived];
    if (!job) {
        job = shape->derived[derived] = add_job(from->lowering, from, shape->decl, shape->args);
        job->derived_for = shape;
        job->derived = derived;
        declare_derived(from->lowering, job);
    }
    PUSH(from->lowering->arena, from->job->uses, job);
    return job->function;
}

void run_jobs(Lowering *lowering) {
    while (lowering->pending.count && !lowering->gave_up) {
        LoweringJob *job = lowering->pending.items[--lowering->pending.count];
        LoweredBody body = body_open(lowering, job, job->function);
        if (job->derived_for)
            lower_derived(&body);
        else if (job->key.decl->foreign) /* it is `main`; any other is expanded where it is used */
            deliver(&body, (Destination){0}, call_extern(&body, job->key.decl, job->params));
        else if (job->key.decl->kind == DECL_CONST)
            lower_const_body(&body);
        else
            lower_decl_body(&body, job->key.decl, job->key.args, job->params, (Destination){0});
        body_close(&body);
    }
}
