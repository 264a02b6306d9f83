/* Edit distance, counting a swap of neighbours as one edit and ignoring case. */
#include "base/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { MOST_EDITS = 3, CHARACTERS_PER_EDIT = 3, LONGEST_WORD = 64 };

static bool alike(char a, char b) {
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

static bool within_edits(const char *a, const char *b, size_t edits) {
    for (; *a && alike(*a, *b); a++) b++;
    if (!*a || !*b) return strlen(a) + strlen(b) <= edits;
    if (edits == 0) return false;
    bool swapped = alike(a[0], b[1]) && alike(a[1], b[0]);
    return within_edits(a + 1, b + 1, edits - 1) || within_edits(a + 1, b, edits - 1) ||
           within_edits(a, b + 1, edits - 1) || (swapped && within_edits(a + 2, b + 2, edits - 1));
}

void spelling_offer(Spelling *spelling, const char *candidate) {
    size_t length = strnlen(spelling->word, LONGEST_WORD);
    if (length == LONGEST_WORD) return;
    size_t allowed =
        spelling->best ? spelling->distance : MIN(length / CHARACTERS_PER_EDIT, (size_t)MOST_EDITS);
    if (!within_edits(spelling->word, candidate, allowed)) return;
    size_t distance = 0;
    while (!within_edits(spelling->word, candidate, distance)) distance++;
    /* The alphabet breaks ties, so that the order of the offers does not matter. */
    if (spelling->best && distance == spelling->distance && strcmp(spelling->best, candidate) < 0) return;
    spelling->best = candidate;
    spelling->distance = distance;
}

bool suggest_spelling(Diagnostic *error, Span misspelt, const char *best) {
    if (!best) return false;
    diag_help(error, "did you mean `%s`?", best);
    diag_edit(error, misspelt, best);
    return true;
}
