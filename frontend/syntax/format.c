/* Laying out forms and comments.
 *
 * A list stays on one line if it fits, holds no comment, and its style allows it. Otherwise its head and its
 * header stay on the first line, and each other item gets a line, indented by two. Little is kept of the
 * input's layout: whether a comment ends a line of code, a blank line between the terms of a block, and one
 * next to a comment between declarations. */
#include "frontend/syntax/format.h"

#include "base/scanner.h"
#include "base/stack.h"
#include "frontend/syntax/parser.h"

#include <string.h>

enum {
    LINE_WIDTH = 120,
    TOO_WIDE = LINE_WIDTH + 1,
    INDENT = 2,
    DEEPEST_INDENT = 64, /* keeps the text linear in the program's size, however deep that nests */
    MOST_CLOSERS = 16,   /* at most this many `)` after a list count toward the width of its line */
};

typedef enum {
    BREAK_IF_WIDE,
    BREAK_AS_CALL,    /* the same, but the first argument joins the header if it fits there */
    BREAK_IF_SEVERAL, /* if more than one item follows the header */
    BREAK_AS_BLOCK,   /* the same, and a blank line between two of them is kept */
    BREAK_ALWAYS,
    BREAK_ALWAYS_AS_BLOCK,
    BREAK_TO_FILL, /* as many items to a line as fit */
} Breaking;

typedef struct {
    const char *word;
    uint32_t header; /* the items after the head that share its line */
    Breaking breaking;
} Style;

static const Style styles[] = {
#define TERM_FORM(id, word, least, most, header, breaking, shape) {word, header, BREAK_##breaking},
#include "frontend/syntax/term_forms.def"
#undef TERM_FORM
    /* Declarations, clauses and types. */
    {"con", 1, BREAK_IF_WIDE},     {"case", 1, BREAK_AS_BLOCK},
    {"body", 0, BREAK_AS_BLOCK},   {"fn", 1, BREAK_ALWAYS},
    {"else", 0, BREAK_AS_BLOCK},   {"forall", 1, BREAK_IF_WIDE},
    {"ctor", 1, BREAK_IF_WIDE},    {"field", 1, BREAK_IF_WIDE},
    {"doc", 1, BREAK_IF_WIDE},     {"const", 1, BREAK_IF_WIDE},
    {"data", 1, BREAK_IF_SEVERAL}, {"alias", 1, BREAK_IF_WIDE},
    {"class", 1, BREAK_ALWAYS},    {"instance", 2, BREAK_ALWAYS},
    {"method", 1, BREAK_IF_WIDE},  {"test", 1, BREAK_ALWAYS_AS_BLOCK},
    {"import", 1, BREAK_IF_WIDE},  {"module", 1, BREAK_ALWAYS},
    {"as", 1, BREAK_IF_WIDE},      {"extern", 1, BREAK_IF_WIDE},
    {"handle", 1, BREAK_IF_WIDE},
};

typedef struct {
    GString *out;
    const Span *comment, *comments_end; /* those not yet written */
    uint32_t column;
    bool after_comment; /* the line is taken */
    bool blank_wanted;  /* before the next line */
} Layout;

static bool is_header_clause(const Sexp *item) {
    return sexp_has_head(item, "when") || sexp_has_head(item, "params") || sexp_has_head(item, "where") ||
           sexp_has_head(item, "vars");
}

static Style style_of(const Sexp *list) {
    Style style = {0};
    const char *head = sexp_head(list);
    for (size_t i = 0; head && !style.word && i < G_N_ELEMENTS(styles); i++)
        if (styles[i].word[0] == head[0] && strcmp(styles[i].word, head) == 0) style = styles[i];
    if (style.header == 1 && list->count > 2 && is_header_clause(&list->items[2]) &&
        style.breaking != BREAK_ALWAYS)
        style.header++;
    if (sexp_has_head(list, "let") && list->count > 3) style = (Style){"let", 2, BREAK_ALWAYS_AS_BLOCK};
    if (sexp_has_head(list, "var") && list->count == 3) style.header = 1; /* it has no type */
    return style;
}

static bool must_break(const Sexp *list) {
    Style style = style_of(list);
    uint32_t others = list->count - MIN(list->count, 1 + style.header);
    switch (style.breaking) {
    case BREAK_ALWAYS:
    case BREAK_ALWAYS_AS_BLOCK: return others > 0;
    case BREAK_IF_SEVERAL:
    case BREAK_AS_BLOCK: return others > 1;
    case BREAK_IF_WIDE:
    case BREAK_AS_CALL:
    case BREAK_TO_FILL: break;
    }
    return false;
}

static uint32_t atom_width(Span span) {
    uint32_t width = 0;
    for (const char *at = span.source->text + span.start;
         at < span.source->text + span.end && width < TOO_WIDE; at = g_utf8_next_char(at))
        width += *at == '\n' ? TOO_WIDE : 1 + (*at == '\r');
    return width;
}

/* The column after the form if it is written on one line from `column`; stops counting at TOO_WIDE. */
static uint32_t column_after(const Sexp *form, uint32_t column) {
    if (form->kind != SEXP_LIST) return column + atom_width(form->span);
    if (must_break(form)) return TOO_WIDE;
    for (uint32_t i = 0; i < form->count && column < TOO_WIDE; i++)
        column = column_after(&form->items[i], column + 1);
    return column + 1 + (form->count == 0);
}

static bool comment_before(const Layout *layout, uint32_t offset) {
    return layout->comment < layout->comments_end && layout->comment->start < offset;
}

static bool fits_at(const Layout *layout, const Sexp *form, uint32_t column, uint32_t closers) {
    return !comment_before(layout, form->span.end) &&
           column_after(form, column) + MIN(closers, MOST_CLOSERS) <= LINE_WIDTH;
}

static void put(Layout *layout, char byte) {
    g_string_append_c(layout->out, byte);
    layout->column = byte == '\n' ? 0 : layout->column + ((byte & 0xC0) != 0x80);
}

static void start_line(Layout *layout, uint32_t indent) {
    if (layout->out->len > 0) put(layout, '\n');
    if (layout->out->len > 0 && layout->blank_wanted) put(layout, '\n');
    for (uint32_t i = 0; i < indent; i++) put(layout, ' ');
    layout->after_comment = layout->blank_wanted = false;
}

/* CRLF reads as LF, so it becomes one. Any other CR becomes an escape, lest it end up before an LF. */
static void write_atom(Layout *layout, Span span) {
    const char *text = span.source->text;
    for (uint32_t at = span.start; at < span.end; at++) {
        if (text[at] == '\r' && text[at + 1] == '\n') continue;
        if (text[at] == '\r') put(layout, '\\');
        put(layout, text[at] == '\r' ? 'r' : text[at]);
    }
}

/* The line breaks between the span and what precedes it; the start of the file counts as one. */
static int breaks_before(Span span) {
    int breaks = 0;
    const char *text = span.source->text, *at = text + span.start,
               *first = text + source_span(span.source).start;
    for (; at > first && is_white_space(g_utf8_prev_char(at)); at = g_utf8_prev_char(at))
        breaks += at[-1] == '\n';
    return breaks + (at == first);
}

/* Writes the comments before the offset. `spacious` keeps the blank lines around them. */
static void write_comments(Layout *layout, Span next, uint32_t indent, bool spacious) {
    for (bool any = false; comment_before(layout, next.start); any = true, layout->comment++) {
        Span comment = *layout->comment;
        int breaks = breaks_before(comment);
        layout->blank_wanted |= spacious && breaks > 1;
        if (breaks > 0 || any || layout->after_comment)
            start_line(layout, indent);
        else
            put(layout, ' ');
        while (g_ascii_isspace(comment.source->text[comment.end - 1])) comment.end--;
        g_string_append_len(layout->out, comment.source->text + comment.start, comment.end - comment.start);
        layout->after_comment = true;
    }
    layout->blank_wanted |= spacious && layout->after_comment && breaks_before(next) > 1;
}

static void write_flat(Layout *layout, const Sexp *form) {
    if (form->kind != SEXP_LIST) {
        write_atom(layout, form->span);
        return;
    }
    put(layout, '(');
    for (uint32_t i = 0; i < form->count; i++) {
        if (i > 0) put(layout, ' ');
        write_flat(layout, &form->items[i]);
    }
    put(layout, ')');
}

static bool holds_only_atoms(const Sexp *list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].kind == SEXP_LIST) return false;
    return true;
}

static bool separates_declarations(const Sexp *module, uint32_t index) {
    return index > 2 && !(sexp_has_head(&module->items[index - 1], "import") &&
                          sexp_has_head(&module->items[index], "import"));
}

static void write_form(Layout *layout, const Sexp *form, uint32_t indent, uint32_t closers);

static void write_items(Layout *layout, const Sexp *list, uint32_t indent, uint32_t closers) {
    Style style = style_of(list);
    bool is_module = indent == INDENT && sexp_has_head(list, "module");
    bool is_call = style.breaking == BREAK_AS_CALL;
    bool is_block = style.breaking == BREAK_AS_BLOCK || style.breaking == BREAK_ALWAYS_AS_BLOCK;
    bool fills = style.breaking == BREAK_TO_FILL ||
                 ((style.breaking == BREAK_IF_WIDE || is_call) && holds_only_atoms(list));
    bool in_header = true, previous_fitted = true;
    for (uint32_t i = 0; i < list->count; i++) {
        const Sexp *item = &list->items[i];
        uint32_t following = i + 1 == list->count ? closers + 1 : 0;
        bool follows_term = is_block && i > 1 + style.header;
        layout->blank_wanted |= is_module && separates_declarations(list, i);
        layout->blank_wanted |=
            follows_term && !comment_before(layout, item->span.start) && breaks_before(item->span) > 1;
        write_comments(layout, item->span, indent, is_module || follows_term);
        bool fitting = fits_at(layout, item, layout->column + 1, following);
        bool may_join = i > 1 + style.header ? fills : is_call && in_header;
        in_header &=
            i <= style.header && !layout->after_comment && (i == 0 || fitting || item->kind != SEXP_LIST);
        if (!in_header && !(may_join && fitting && previous_fitted && !layout->after_comment))
            start_line(layout, indent);
        else if (i > 0)
            put(layout, ' ');
        previous_fitted = fits_at(layout, item, layout->column, following);
        write_form(layout, item, indent, following);
    }
}

/* `indent` is that of the line that the form starts on, and `closers` how many `)` follow it. */
static void write_form(Layout *layout, const Sexp *form, uint32_t indent, uint32_t closers) {
    if (form->kind != SEXP_LIST || fits_at(layout, form, layout->column, closers)) {
        write_flat(layout, form);
        return;
    }
    uint32_t inner = MIN(indent + INDENT, (uint32_t)DEEPEST_INDENT);
    put(layout, '(');
    write_items(layout, form, inner, closers);
    write_comments(layout, (Span){form->span.source, .start = form->span.end - 1}, inner, indent == 0);
    layout->blank_wanted = false;
    if (layout->after_comment) start_line(layout, indent);
    put(layout, ')');
}

typedef struct {
    GString *out;
    const SexpFile *file;
    const Sexp *form;
} FormatJob;

static void write_lone_form(void *context) {
    const FormatJob *job = context;
    write_form(&(Layout){.out = job->out}, job->form, 0, 0);
}

void format_form(GString *out, const Sexp *form) {
    run_on_large_stack(write_lone_form, &(FormatJob){out, .form = form});
}

static void write_file(void *context) {
    const FormatJob *job = context;
    const SexpFile *file = job->file;
    Layout layout = {.out = job->out};
    if (file->comments.count > 0)
        layout = (Layout){job->out, file->comments.items,
                          .comments_end = file->comments.items + file->comments.count};
    write_comments(&layout, file->top.items->span, 0, true);
    start_line(&layout, 0);
    write_form(&layout, file->top.items, 0, 0);
    write_comments(&layout, (Span){file->top.span.source, .start = file->top.span.end}, 0, true);
    put(&layout, '\n');
}

const char *format_source(Arena *arena, const Source *source, Diagnostics *errors) {
    Diagnostics *found = diagnostics_new(errors->arena);
    Arena *scratch = arena_new();
    parse_module_or_prelude(scratch, source, found);
    arena_free(scratch);
    diagnostics_add_all(errors, found);
    if (found->list.count > 0) return NULL;
    FormatJob job = {g_string_new(NULL), .file = sexp_read(arena, source, errors)};
    run_on_large_stack(write_file, &job);
    return arena_adopt(arena, g_string_free(job.out, FALSE), g_free);
}
