/* Runs one input, and checks that its errors are fit to show: in bounds, and printable. */
#include "tests/libfuzzer/input.h"

#include "base/stack.h"

#include <string.h>

static void check_span(Span span) {
    g_assert(span.source && span.start <= span.end && span.end <= span.source->length);
}

static void check_errors(const Diagnostics *errors) {
    EACH (i, errors->list) {
        const Diagnostic *error = errors->list.items[i];
        check_span(error->span);
        EACH (j, error->edits) {
            check_span(error->edits.items[j].span);
            g_assert(j == 0 || error->edits.items[j - 1].span.end <= error->edits.items[j].span.start);
        }
    }
    g_autoptr(GString) text = g_string_new(NULL);
    diagnostics_append(text, errors, false);
    g_assert(g_utf8_validate_len(text->str, text->len, NULL) && !strchr(text->str, '\033'));
}

typedef struct {
    const uint8_t *data;
    size_t size;
} Input;

static void run_input(void *context) {
    const Input *input = context;
    Arena *arena = arena_new();
    Diagnostics *errors = diagnostics_new(arena);
    consume(arena,
            source_from_text(arena, "no-such-folder/input.ail", (const char *)input->data, input->size),
            errors);
    check_errors(errors);
    arena_free(arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    run_on_large_stack(run_input, &(Input){data, size});
    return 0;
}
