/* Patterns become switches.
 *
 * Each case is a row: the tests that it still has to pass. The leading rows whose next test looks at the same
 * value get one switch, and if none of them fits, the rows after them are tried. So each case's code
 * appears once, and the whole is no larger than the patterns.
 */
#include "frontend/lower/lowering.h"

typedef struct {
    Shape *shape;
    MirValues words;
} Subject;

typedef struct Test {
    const Pattern *pattern;
    const Subject *subject;
    const struct Test *next;
} Test;

typedef struct {
    const Test *tests;
    const Case *source; /* NULL for an alternative of an or-pattern */
    Locals bound;       /* of an alternative: what it hands on if it fits */
} Row;

typedef struct {
    Row *items;
    uint32_t count;
} Rows;

static void lower_rows(LoweredBody *body, Rows rows, Destination to, MirBlock *otherwise);

/* Names and wildcards test nothing. A name is bound at once, since only its own case can see it. */
static const Test *add_test(LoweredBody *body, const Pattern *pattern, const Subject *subject,
                            const Test *next) {
    switch (pattern->kind) {
    case PATTERN_BIND: set_local(body, pattern->local, subject->words); return next;
    case PATTERN_AS:
        set_local(body, pattern->local, subject->words);
        return add_test(body, pattern->parts.items[0], subject, next);
    case PATTERN_ANY: return next;
    case PATTERN_LITERAL:
        if (pattern->literal.kind == LITERAL_UNIT) return next;
        break;
    case PATTERN_CTOR:
    case PATTERN_LIST:
    case PATTERN_OR: break;
    case PATTERN_INVALID: g_assert_not_reached();
    }
    return arena_copy(body->lowering->arena, &(Test){pattern, subject, next}, sizeof(Test));
}

/* The fields or elements of a subject that is known to have the pattern's constructor or length. */
static Subject *read_parts(LoweredBody *body, const Pattern *pattern, const Subject *subject) {
    Subject *parts = NEW_ARRAY(body->lowering->arena, Subject, pattern->parts.count);
    if (pattern->kind == PATTERN_CTOR) {
        const CtorShape *ctor = shape_ctor(body->shapes, subject->shape, pattern->ctor->index);
        MirValues fields = read_ctor(body, subject->shape, pattern->ctor->index, subject->words);
        EACH (i, pattern->parts) parts[i] = (Subject){ctor->fields.items[i], field_words(ctor, i, fields)};
        return parts;
    }
    EACH (i, pattern->parts) {
        ElementSlot slot = {subject->shape, 0, int_value(body, i)};
        parts[i] = (Subject){subject->shape->args.items[0], read_slot(body, subject->words.items[0], slot)};
    }
    return parts;
}

/* The rows have all passed their first test, which is the same but for its parts. */
static void lower_parts(LoweredBody *body, Rows rows, Destination to, MirBlock *otherwise) {
    const Subject *parts = read_parts(body, rows.items[0].tests->pattern, rows.items[0].tests->subject);
    EACH (i, rows) {
        Patterns patterns = rows.items[i].tests->pattern->parts;
        const Test *tests = rows.items[i].tests->next;
        for (uint32_t j = patterns.count; j-- > 0;)
            tests = add_test(body, patterns.items[j], &parts[j], tests);
        rows.items[i].tests = tests;
    }
    lower_rows(body, rows, to, otherwise);
}

static bool is_switchable(const Test *test) {
    const Pattern *pattern = test ? test->pattern : NULL;
    return pattern && pattern->kind != PATTERN_OR &&
           (pattern->kind != PATTERN_LITERAL || pattern->literal.kind != LITERAL_STR);
}

static int64_t choice_of(const Row *row) {
    const Pattern *pattern = row->tests->pattern;
    if (pattern->kind == PATTERN_LITERAL) return pattern->literal.integer;
    return pattern->kind == PATTERN_CTOR ? pattern->ctor->index : pattern->parts.count;
}

static int compare_choices(const void *a, const void *b, void *unused) {
    (void)unused;
    return (choice_of(a) > choice_of(b)) - (choice_of(a) < choice_of(b));
}

/* How many different choices a subject has; 0 if no list of cases could name them all. */
static uint32_t choice_count(const Shape *shape) {
    return shape_kind(shape) == BUILTIN_BOOL ? 2 : shape->decl->ctors.count;
}

static void lower_switch(LoweredBody *body, Rows rows, Destination to, MirBlock *otherwise) {
    const Subject *subject = rows.items[0].tests->subject;
    PatternKind kind = rows.items[0].tests->pattern->kind;
    if (choice_count(subject->shape) == 1) {
        lower_parts(body, rows, to, otherwise);
        return;
    }
    g_qsort_with_data(rows.items, (int)rows.count, sizeof(Row), compare_choices, NULL); /* stable */
    MirValue *word = subject->words.items[0];
    MirInstr *choice =
        emit_switch(body, kind == PATTERN_LIST ? emit_prim(body, PRIM_LIST_LEN, VALUES(word)) : word);
    for (uint32_t first = 0, end = 0; first < rows.count; first = end) {
        int64_t key = choice_of(&rows.items[first]);
        while (end < rows.count && choice_of(&rows.items[end]) == key) end++;
        body->at.site = choice->site;
        enter_arm(body, choice, kind == PATTERN_CTOR ? ctor_key(body, subject->shape, (uint32_t)key) : key);
        lower_parts(body, (Rows){rows.items + first, end - first}, to, otherwise);
    }
    if (otherwise && choice->arms.count != choice_count(subject->shape)) {
        enter_arm(body, choice, 0);
        emit_jump(body, otherwise, NO_VALUES);
    }
}

/* Goes on if an alternative fits. Each passes what it bound to one block, whose parameters are then the first
 * alternative's locals. */
static void guard_alternatives(LoweredBody *body, const Pattern *pattern, const Subject *subject,
                               MirBlock *otherwise) {
    Rows rows = {NEW_ARRAY(body->lowering->arena, Row, pattern->parts.count), pattern->parts.count};
    EACH (i, rows) {
        const Pattern *alternative = pattern->parts.items[i];
        rows.items[i] = (Row){add_test(body, alternative, subject, NULL), .bound = alternative->bound};
    }
    MirBlock *fits = new_block(body);
    Locals bound = pattern->parts.items[0]->bound;
    MirValues *params = NEW_ARRAY(body->lowering->arena, MirValues, bound.count);
    EACH (i, bound) {
        MirFields words = shape_words(body->shapes, shape_in_frame(body, bound.items[i]->type));
        EACH (j, words)
            PUSH(body->lowering->arena, params[i], mir_block_param(&body->at, fits, words.items[j].type));
    }
    lower_rows(body, rows, (Destination){.join = fits}, otherwise);
    move_to(body, fits);
    EACH (i, bound) set_local(body, bound.items[i], params[i]);
}

/* Goes on if the subject fits an or-pattern or a Str literal. */
static void guard_alone(LoweredBody *body, const Test *test, MirBlock *otherwise) {
    if (test->pattern->kind == PATTERN_OR) {
        guard_alternatives(body, test->pattern, test->subject, otherwise);
        return;
    }
    MirValues literal = lower_literal(body, test->pattern->literal);
    emit_guard(body, emit_eq(body, test->subject->shape, test->subject->words, literal), otherwise);
}

static void lower_one_row(LoweredBody *body, Row *row, Destination to, MirBlock *otherwise) {
    MirBlock *failure = otherwise ? otherwise : new_block(body);
    for (; row->tests && !is_switchable(row->tests); row->tests = row->tests->next)
        guard_alone(body, row->tests, failure);
    if (row->tests) {
        lower_switch(body, (Rows){row, 1}, to, otherwise);
    } else if (row->source) {
        if (row->source->condition) lower_guard(body, row->source->condition, failure);
        lower_into(body, row->source->body, to);
    } else {
        MirValues words = {0};
        EACH (i, row->bound)
            mir_values_append(body->lowering->arena, &words,
                              body->frame->slots[row->bound.items[i]->index].words);
        deliver(body, to, words);
    }
}

/* `otherwise` is NULL where exhaustiveness says that some row fits. */
static void lower_rows(LoweredBody *body, Rows rows, Destination to, MirBlock *otherwise) {
    const MirSite *site = body->at.site;
    for (uint32_t first = 0, end = 0; first < rows.count; first = end) {
        const Test *test = rows.items[first].tests;
        for (end = first + 1; end < rows.count && is_switchable(test); end++)
            if (!is_switchable(rows.items[end].tests) || rows.items[end].tests->subject != test->subject)
                break;
        MirBlock *next = end < rows.count ? new_block(body) : otherwise;
        body->at.site = site;
        if (is_switchable(test))
            lower_switch(body, (Rows){rows.items + first, end - first}, to, next);
        else
            lower_one_row(body, &rows.items[first], to, next);
        if (end < rows.count) move_to(body, next);
    }
}

void lower_match(LoweredBody *body, Term *term, Destination to) {
    Subject subject = {shape_in_frame(body, term->match.subject->type),
                       lower_value(body, term->match.subject)};
    Rows rows = {NEW_ARRAY(body->lowering->arena, Row, term->match.cases.count), term->match.cases.count};
    EACH (i, rows) {
        const Case *source = &term->match.cases.items[i];
        rows.items[i] = (Row){add_test(body, source->pattern, &subject, NULL), .source = source};
    }
    blame(body, term);
    lower_rows(body, rows, to, NULL);
}

static void bind_fields(LoweredBody *body, const Pattern *pattern, MirValues words) {
    Subject *parts = read_parts(body, pattern, &(Subject){shape_in_frame(body, pattern->type), words});
    EACH (i, pattern->parts) bind_pattern(body, pattern->parts.items[i], parts[i].words);
}

void bind_pattern(LoweredBody *body, const Pattern *pattern, MirValues words) {
    switch (pattern->kind) {
    case PATTERN_BIND: set_local(body, pattern->local, words); break;
    case PATTERN_CTOR: bind_fields(body, pattern, words); break;
    case PATTERN_AS:
        set_local(body, pattern->local, words);
        bind_pattern(body, pattern->parts.items[0], words);
        break;
    case PATTERN_OR:
        guard_alternatives(body, pattern, &(Subject){shape_in_frame(body, pattern->type), words}, NULL);
        break;
    case PATTERN_ANY:
    case PATTERN_LITERAL: break;
    case PATTERN_LIST:
    case PATTERN_INVALID: g_assert_not_reached();
    }
}
