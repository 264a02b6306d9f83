/* Exhaustiveness: search for a value that no pattern matches (Maranget's usefulness of a row of wildcards).
 *
 * The patterns are rows of a matrix whose columns are the parts of the value still to be looked at. If the
 * first column names every constructor of its type, each is tried with the rows that allow it. Otherwise a
 * value can avoid all those that are named, so only the rows that start with a wildcard remain. The problem
 * is hard in general, so the search has a budget, which grows with the size of the patterns.
 *
 * An `or` sends one row down several choices, which meet again at the next column. So once the search has
 * seen one, it drops repeated rows, and remembers the sets of rows that leave no gap. */
#include "frontend/check/body.h"

#include <stdlib.h>

enum { BASE_BUDGET = 20000000, BUDGET_PER_PATTERN = 50, DEEPEST_SEARCH = 200000, LONGEST_EXAMPLE = 300 };
enum { BUDGET_PER_KEY = 20 }; /* bounds the memory of what is remembered */

/* A row is a list, so that rows have the columns that they have not reached in common. NULL is a row of
 * wildcards. */
typedef struct RowCell {
    const Pattern *pattern; /* NULL for a wildcard */
    const struct RowCell *rest;
    uint32_t id; /* unlike its address, never used again */
} RowCell;

/* A row whose first column has been taken off. */
typedef struct {
    uint64_t choice; /* which constructor, Bool or length of List; 0 for other literals */
    const Pattern *head;
    const RowCell *rest;
} Split;

typedef struct {
    CheckedBody *body;
    int64_t budget;
    uint32_t depth;
    GPtrArray *example; /* the missing value's columns, last first; those that are absent read `_` */
    uint32_t cell_count;
    bool has_seen_or;
    GHashTable *without_gap; /* the keys of rows_key */
} GapSearch;

static bool find_gap(GapSearch *search, const RowCell **rows, uint32_t count);

static bool is_wildcard(const Pattern *pattern) {
    return !pattern || pattern->kind == PATTERN_ANY || pattern->kind == PATTERN_BIND;
}

static uint64_t choice_of(const Pattern *head) {
    if (head->kind == PATTERN_CTOR) return head->ctor->index;
    if (head->kind == PATTERN_LIST) return head->parts.count;
    return head->literal.kind == LITERAL_BOOL ? head->literal.integer : 0;
}

static uint64_t choice_count(const Pattern *head) {
    if (head->kind == PATTERN_CTOR) return head->ctor->data->ctors.count;
    if (head->kind == PATTERN_LITERAL && head->literal.kind == LITERAL_UNIT) return 1;
    return head->kind == PATTERN_LITERAL && head->literal.kind == LITERAL_BOOL ? 2 : UINT64_MAX;
}

static void split_row(GapSearch *search, const Pattern *head, const RowCell *rest, GArray *named,
                      GPtrArray *open) {
    search->budget--;
    switch (head ? head->kind : PATTERN_ANY) {
    case PATTERN_ANY:
    case PATTERN_BIND: g_ptr_array_add(open, (void *)rest); break;
    case PATTERN_OR: search->has_seen_or = true; __attribute__((fallthrough));
    case PATTERN_AS:
        EACH (i, head->parts) split_row(search, head->parts.items[i], rest, named, open);
        break;
    case PATTERN_INVALID:
    case PATTERN_LITERAL:
    case PATTERN_CTOR:
    case PATTERN_LIST: g_array_append_vals(named, &(Split){choice_of(head), head, rest}, 1); break;
    }
}

static int compare_choices(const void *left, const void *right) {
    uint64_t a = ((const Split *)left)->choice, b = ((const Split *)right)->choice;
    return (a > b) - (a < b);
}

/* Adds a column to the example: the choice, whose fields are the columns added last if `has_fields`. */
static void add_example(GapSearch *search, const Pattern *head, uint64_t choice, bool has_fields) {
    GString *text = g_string_new(NULL);
    uint64_t fields = 0;
    if (head && head->kind == PATTERN_CTOR) {
        const Ctor *ctor = head->ctor->data->ctors.items[choice];
        append_qualified(text, ctor->ident.name, SPACE_CTOR, ctor->data->module, search->body->decl);
        fields = ctor->fields.count;
    } else if (head && head->kind == PATTERN_LIST) {
        g_string_append(text, "list");
        fields = choice;
    } else {
        const char *truth = choice ? "true" : "false";
        g_string_append(text, head && head->literal.kind == LITERAL_BOOL ? truth : "_");
    }
    for (uint64_t i = 0; i < fields; i++) {
        GPtrArray *example = search->example;
        g_autofree char *field =
            has_fields && example->len > 0 ? g_ptr_array_steal_index(example, example->len - 1) : NULL;
        if (text->len < LONGEST_EXAMPLE) g_string_append_printf(text, " %s", field ? field : "_");
    }
    if (text->len > LONGEST_EXAMPLE) g_string_append(g_string_truncate(text, LONGEST_EXAMPLE), "...");
    if (fields > 0 || (head && head->kind == PATTERN_LIST))
        g_string_append_c(g_string_prepend_c(text, '('), ')');
    g_ptr_array_add(search->example, g_string_free(text, FALSE));
}

/* Puts the head's fields, or wildcards without a head, before the rest. `cells` has room for them. */
static const RowCell *prepend_fields(GapSearch *search, RowCell *cells, uint32_t arity, const Pattern *head,
                                     const RowCell *rest) {
    for (uint32_t i = arity; i-- > 0;) {
        cells[i] = (RowCell){head ? head->parts.items[i] : NULL, rest, search->cell_count++};
        if (rest || !is_wildcard(cells[i].pattern)) rest = &cells[i];
    }
    return rest;
}

static bool find_gap_under(GapSearch *search, const Split *group, uint32_t count, const GPtrArray *open) {
    uint32_t arity = group->head->parts.count, total = count + open->len;
    search->budget -= (int64_t)total * (arity + 1);
    if (search->budget < 0) return false;
    g_autofree RowCell *cells = g_new(RowCell, (size_t)total * arity + 1);
    g_autofree const RowCell **rows = g_new(const RowCell *, total);
    for (uint32_t i = 0; i < total; i++)
        rows[i] = prepend_fields(search, cells + (size_t)i * arity, arity, i < count ? group[i].head : NULL,
                                 i < count ? group[i].rest : open->pdata[i - count]);
    if (!find_gap(search, rows, total)) return false;
    add_example(search, group->head, group->choice, true);
    return true;
}

/* `named` is sorted by choice. */
static bool find_gap_in_column(GapSearch *search, const Split *named, uint32_t count, const GPtrArray *open) {
    uint64_t unnamed = 0;
    for (uint32_t i = 0; i < count; i++) unnamed += named[i].choice == unnamed;
    if (count == 0 || unnamed < choice_count(named->head)) {
        if (!find_gap(search, (const RowCell **)open->pdata, open->len)) return false;
        add_example(search, count ? named->head : NULL, unnamed, false);
        return true;
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && named[end].choice == named[first].choice) end++;
        if (find_gap_under(search, named + first, end - first, open)) return true;
    }
    return false;
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = (*(const RowCell *const *)left)->id, b = (*(const RowCell *const *)right)->id;
    return (a > b) - (a < b);
}

/* Sorts the rows, moves the different ones to the front and counts them, and gives their ids. */
static GBytes *rows_key(const RowCell **rows, uint32_t *count) {
    qsort((void *)rows, *count, sizeof(RowCell *), compare_ids);
    uint32_t *ids = g_new(uint32_t, *count), different = 0;
    for (uint32_t i = 0; i < *count; i++) {
        if (different > 0 && rows[i] == rows[different - 1]) continue;
        rows[different] = rows[i];
        ids[different++] = rows[i]->id;
    }
    *count = different;
    return g_bytes_new_take(ids, different * sizeof *ids);
}

static bool find_gap(GapSearch *search, const RowCell **rows, uint32_t count) {
    if (count == 0) return true;
    for (uint32_t i = 0; i < count; i++)
        if (!rows[i]) return false;
    if (search->depth == DEEPEST_SEARCH) search->budget = -1;
    if (search->budget < 0) return false;
    g_autoptr(GBytes) key = search->has_seen_or ? rows_key(rows, &count) : NULL;
    if (key) search->budget -= BUDGET_PER_KEY + (int64_t)count;
    if (key && g_hash_table_contains(search->without_gap, key)) return false;
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(Split));
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (uint32_t i = 0; i < count; i++) split_row(search, rows[i]->pattern, rows[i]->rest, named, open);
    g_array_sort(named, compare_choices);
    search->depth++;
    bool found = find_gap_in_column(search, (const Split *)named->data, named->len, open);
    search->depth--;
    if (key && !found) g_hash_table_add(search->without_gap, g_steal_pointer(&key));
    return found;
}

static int64_t count_patterns(Patterns patterns) {
    int64_t count = patterns.count;
    EACH (i, patterns) count += count_patterns(patterns.items[i]->parts);
    return count;
}

const char *find_missing_pattern(CheckedBody *body, Patterns patterns, Span span) {
    EACH (i, patterns)
        if (is_wildcard(patterns.items[i])) return NULL;
    g_autofree RowCell *cells = g_new(RowCell, patterns.count);
    g_autofree const RowCell **rows = g_new(const RowCell *, patterns.count);
    EACH (i, patterns) {
        cells[i] = (RowCell){patterns.items[i], NULL, i};
        rows[i] = &cells[i];
    }
    g_autoptr(GPtrArray) example = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) without_gap =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    GapSearch search = {body, BASE_BUDGET + BUDGET_PER_PATTERN * count_patterns(patterns), .example = example,
                        .cell_count = patterns.count, .without_gap = without_gap};
    if (find_gap(&search, rows, patterns.count))
        return example->len ? arena_printf(body->arena, "%s", (char *)example->pdata[example->len - 1]) : "_";
    if (search.budget < 0)
        diag_help(diag_error(body->errors, ERROR_LIMIT, span,
                             "these patterns are too intricate to check that they cover every value"),
                  "end with `(case _ ...)`, or split the `match` into nested ones");
    return NULL;
}
