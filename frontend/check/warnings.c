/* The order of the reviews that give warnings, and what their edits share. */
#include "frontend/check/warnings.h"

#include "base/stack.h"

bool is_silenced(Name name) {
    return name[0] == '_';
}

const Sexp *form_around(Review *review, Span span) {
    if (!review->file)
        review->file = sexp_read(review->scratch, review->module->source, diagnostics_new(review->scratch));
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
        if ((decl->kind == DECL_FN || decl->kind == DECL_CONST || decl->kind == DECL_TEST) && decl->body)
            PUSH(review->scratch, bodies, decl);
        if (decl->kind != DECL_INSTANCE) continue;
        EACH (j, decl->methods) PUSH(review->scratch, bodies, decl->methods.items[j]);
    }
    return bodies;
}

static void review_module(void *context) {
    Review *review = context;
    review_imports(review);
    review_private_declarations(review);
    Decls bodies = declarations_with_bodies(review);
    review_effects(review, bodies);
    EACH (i, bodies) {
        review_locals(review, bodies.items[i]);
        review_cases(review, bodies.items[i]);
    }
}

void program_add_warnings(Program *program) {
    if (program->errors->list.count > 0) return;
    g_assert(program->checker->record_mentions);
    Review review = {program, program->entry, arena_new(), .warnings = program->errors};
    run_on_large_stack(review_module, &review);
    arena_free(review.scratch);
    diagnostics_sort(program->errors);
}
