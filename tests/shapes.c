#include "tests/shapes.h"

#include "tests/support.h"

static void append_expanded(GString *out, const char *text, int count) {
    g_auto(GStrv) parts = g_strsplit_set(text, "[]", 0);
    for (guint i = 0; parts[i]; i++) {
        g_auto(GStrv) pieces = g_strsplit(parts[i], "#", 0);
        for (int number = 0; number < (i % 2 ? count : 1); number++) {
            g_autofree char *digits = g_strdup_printf("%d", number);
            g_autofree char *numbered = g_strjoinv(digits, pieces);
            g_string_append(out, numbered);
        }
    }
}

void write_shape(const char *declarations, const char *body, int count) {
    g_autofree char *program =
        g_strdup_printf("(module shape %s (fn main (type (fn-type (params) (ret (con Unit)) (effects IO)))"
                        "(params) (body (for k (list 0 20 30 99) %s))))",
                        declarations, body);
    g_autoptr(GString) text = g_string_new(NULL);
    append_expanded(text, program, count);
    write_file("shape.ail", text->str);
}
