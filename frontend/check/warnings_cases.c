/* Cases that no value reaches.
 *
 * The cases of a `match` are rows, whose columns are the parts of the value still to be looked at. We sort
 * the values by what they hold in the first column, and follow each kind with the rows that allow it. A row
 * with no column left is reached, and unless it has a guard, it hides the rows after it. This is hard in
 * general, so a search that runs out of its budget reports nothing. */
#include "frontend/check/warnings.h"

#include <string.h>

enum { BUDGET_PER_BYTE = 50, DEEPEST_SEARCH = 20000 };

typedef struct Columns {
    const Pattern *first; /* NULL for a wildcard */
    const struct Columns *rest;
} Columns;

typedef struct {
    uint32_t case_index;
    const Pattern *head;    /* what was taken off the columns; NULL for a wildcard */
    const Columns *columns; /* NULL once only wildcards are left */
} CaseRow;
typedef VEC(CaseRow) CaseRows;

typedef struct {
    Arena *arena;
    const Case *cases;
    bool *is_reached;
    int64_t budget;
    uint32_t depth;
} CaseSearch;

static void follow_rows(CaseSearch *search, CaseRows rows);

/* Orders the heads of one column. Equal ones test for the same constructor, literal or length. */
static int compare_heads(const void *left, const void *right, G_GNUC_UNUSED void *context) {
    const Pattern *a = ((const CaseRow *)left)->head, *b = ((const CaseRow *)right)->head;
    if (a->kind == PATTERN_CTOR) return (int)a->ctor->index - (int)b->ctor->index;
    if (a->kind == PATTERN_LIST) return (int)a->parts.count - (int)b->parts.count;
    Literal x = a->literal, y = b->literal;
    if (x.kind != LITERAL_STR) return (x.integer > y.integer) - (x.integer < y.integer);
    return x.length == y.length ? memcmp(x.bytes, y.bytes, x.length) : (int)x.length - (int)y.length;
}

/* Whether that many different heads, of which this is one, are all that their type has. */
static bool are_all_heads(const Pattern *head, uint32_t count) {
    if (head->kind == PATTERN_CTOR) return count == head->ctor->data->ctors.count;
    return head->kind == PATTERN_LITERAL &&
           (head->literal.kind == LITERAL_UNIT || (head->literal.kind == LITERAL_BOOL && count == 2));
}

static bool is_wildcard(const Pattern *pattern) {
    return !pattern || pattern->kind == PATTERN_ANY || pattern->kind == PATTERN_BIND;
}

static void sort_row(CaseSearch *search, CaseRow row, CaseRows *named, CaseRows *open) {
    search->budget--;
    if (is_wildcard(row.head)) {
        PUSH(search->arena, *open, ((CaseRow){row.case_index, NULL, row.columns}));
    } else if (row.head->kind == PATTERN_OR || row.head->kind == PATTERN_AS) {
        EACH (i, row.head->parts)
            sort_row(search, (CaseRow){row.case_index, row.head->parts.items[i], row.columns}, named, open);
    } else {
        PUSH(search->arena, *named, row);
    }
}

static const Columns *prepend(CaseSearch *search, const Pattern *pattern, const Columns *rest) {
    search->budget--;
    if (!rest && is_wildcard(pattern)) return NULL;
    return arena_copy(search->arena, &(Columns){pattern, rest}, sizeof(Columns));
}

/* Follows the values that have the group's head, with its fields as new columns. If some head is named by no
 * row, that one reaches the open rows best; here they then matter only by hiding the group's rows. */
static void follow_group(CaseSearch *search, CaseRows group, CaseRows open, bool all_named) {
    CaseRows rows = {0};
    for (uint32_t g = 0, o = 0; search->budget >= 0 && (g < group.count || (all_named && o < open.count));) {
        bool open_first =
            o < open.count && (g == group.count || open.items[o].case_index < group.items[g].case_index);
        CaseRow row = open_first ? open.items[o++] : group.items[g++];
        for (uint32_t i = group.items->head->parts.count; i-- > 0;)
            row.columns = prepend(search, row.head ? row.head->parts.items[i] : NULL, row.columns);
        PUSH(search->arena, rows, row);
        search->budget--;
    }
    follow_rows(search, rows);
}

static void follow_first_column(CaseSearch *search, CaseRows rows) {
    CaseRows named = {0}, open = {0};
    EACH (i, rows) {
        const Columns *columns = rows.items[i].columns;
        sort_row(search,
                 (CaseRow){rows.items[i].case_index, columns ? columns->first : NULL,
                           columns ? columns->rest : NULL},
                 &named, &open);
    }
    g_qsort_with_data(named.items, (int)named.count, sizeof(CaseRow), compare_heads, NULL); /* it is stable */
    VEC(CaseRows) groups = {0};
    EACH (i, named) {
        if (i == 0 || compare_heads(&named.items[i - 1], &named.items[i], NULL) != 0)
            PUSH(search->arena, groups, ((CaseRows){.items = &named.items[i]}));
        groups.items[groups.count - 1].count++;
    }
    bool all_named = named.count > 0 && are_all_heads(named.items->head, groups.count);
    if (!all_named) follow_rows(search, open);
    EACH (i, groups) follow_group(search, groups.items[i], open, all_named);
}

static void follow_rows(CaseSearch *search, CaseRows rows) {
    for (; rows.count > 0 && !rows.items->columns; rows.items++, rows.count--) {
        search->is_reached[rows.items->case_index] = true;
        if (!search->cases[rows.items->case_index].condition) return;
    }
    while (rows.count > 0 && search->is_reached[rows.items[rows.count - 1].case_index]) rows.count--;
    if (rows.count > 0 && search->depth == DEEPEST_SEARCH) search->budget = -1;
    if (rows.count == 0 || search->budget < 0) return;
    search->depth++;
    follow_first_column(search, rows);
    search->depth--;
}

/* The edit is not certain: more often than not, the order of the cases is what is wrong. */
static Diagnostic *report_case(Review *review, Span test) {
    Diagnostic *warning = diag_warning(review->warnings, ERROR_UNREACHABLE_CASE, test,
                                       "this case cannot be reached: those before it take all its values");
    diag_help(warning, "move it up, or remove it");
    if (!review->warnings->truncated) suggest_removal(warning, form_around(review, test)->span);
    return warning;
}

static void review_match(Review *review, const Term *match) {
    Arena *arena = arena_new();
    CaseSearch search = {arena, match->match.cases.items,
                         .is_reached = NEW_ARRAY(arena, bool, match->match.cases.count)};
    CaseRows rows = {0};
    EACH (i, match->match.cases) {
        const Pattern *pattern = search.cases[i].pattern;
        search.budget += BUDGET_PER_BYTE * (int64_t)(pattern->span.end - pattern->span.start);
        PUSH(arena, rows, ((CaseRow){i, .columns = prepend(&search, pattern, NULL)}));
    }
    follow_rows(&search, rows);
    const Pattern *catch_all = NULL;
    for (uint32_t i = 0; search.budget >= 0 && i < rows.count; i++) {
        const Case *arm = &search.cases[i];
        if (!search.is_reached[i]) {
            Diagnostic *warning = report_case(review, arm->pattern->span);
            if (catch_all) diag_note(warning, catch_all->span, "this pattern fits every value");
        } else if (is_wildcard(arm->pattern) && !arm->condition) {
            catch_all = arm->pattern;
        }
    }
    arena_free(arena);
}

/* The `else` is left alone, since a `cond` must have one. */
static void review_cond(Review *review, const Term *cond) {
    bool is_decided = false;
    for (uint32_t i = 0; i + 1 < cond->match.cases.count; i++) {
        const Term *condition = cond->match.cases.items[i].condition;
        if (is_decided) report_case(review, condition->span);
        is_decided |= condition->kind == TERM_LITERAL && condition->literal.integer;
    }
}

static void review_term(Term *term, void *context) {
    if (term->kind == TERM_MATCH) review_match(context, term);
    if (term->kind == TERM_COND) review_cond(context, term);
    term_each_child(term, review_term, context);
}

void review_cases(Review *review, const Decl *decl) {
    review_term(decl->body, review);
}
