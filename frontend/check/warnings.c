/* The order of the reviews that give warnings, and what their edits share. */
#include "frontend/check/warnings.h"

#include "base/stack.h"

#include <string.h>

bool is_silenced(Name name) {
    return name[0] == '_';
}

const Sexp *form_around(Review *review, Span span) {
    if (!review->file)
        review->file = sexp_read(review->scratch, review->source, diagnostics_new(review->scratch));
    return sexp_list_around(&review->file->top, span.start);
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

void suggest_removal(Diagnostic *warning, Span span) {
    const char *text = span.source->text;
    for (; span.column > 1 && is_blank(text[span.start - 1]); span.column--) span.start--;
    uint32_t line_end = span.end;
    while (is_blank(text[line_end])) line_end++;
    if (span.column == 1 && text[line_end] == '\n') span.end = line_end + 1;
    /* Two names must not run together. */
    bool joins = span.end == line_end && text[span.end] != ')' && text[span.end] != '\n';
    diag_edit(warning, span, joins ? " " : "");
}

static Decls declarations_with_bodies(const Review *review) {
    Decls bodies = {0};
    EACH (i, review->module->decls) {
        Decl *decl = review->module->decls.items[i];
        if (decl->span.source != review->source) continue;
        if ((decl->kind == DECL_FN || decl->kind == DECL_CONST || decl->kind == DECL_TEST) && decl->body)
            PUSH(review->scratch, bodies, decl);
        if (decl->kind != DECL_INSTANCE) continue;
        EACH (j, decl->methods) PUSH(review->scratch, bodies, decl->methods.items[j]);
    }
    return bodies;
}

/* The prelude gives effects to pure primitives, and lowering calls its private functions, so only its bodies
 * are reviewed. */
static void review_module(void *context) {
    Review *review = context;
    if (review->module->is_prelude) program_check_prelude(review->program);
    if (review->warnings->list.count > 0) return;
    Decls bodies = declarations_with_bodies(review);
    if (!review->module->is_prelude) {
        review_imports(review);
        review_private_declarations(review);
        review_effects(review, bodies);
    }
    EACH (i, bodies) {
        review_locals(review, bodies.items[i]);
        review_cases(review, bodies.items[i]);
    }
}

static void review_source(Program *program, const Module *module, const Source *source) {
    Review review = {program, module, source, arena_new(), .warnings = program->errors};
    run_on_large_stack(review_module, &review);
    arena_free(review.scratch);
    diagnostics_sort(program->errors);
}

void program_add_warnings(Program *program) {
    g_assert(program->checker->record_mentions);
    if (program->errors->list.count == 0) review_source(program, program->entry, program->entry->source);
}

bool program_review_prelude_copy(Program *program) {
    const Source *entry = program->entry ? program->entry->source : NULL;
    for (uint32_t i = 0; entry && i < program->prelude->prelude_files.count; i++) {
        const Source *file = program->prelude->prelude_files.items[i];
        if (file->length != entry->length || memcmp(file->text, entry->text, file->length) != 0) continue;
        diagnostics_rewind(program->errors, 0);
        review_source(program, program->prelude, file);
        return true;
    }
    return false;
}
