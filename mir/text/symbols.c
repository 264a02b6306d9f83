/* Reads and prints the declaration of a C function.
 *
 *     (symbol name TEXT TEXT (params CTYPE*) CTYPE)      the library, then the function's name there
 */
#include "mir/text/printer.h"
#include "mir/text/reader.h"

#include <string.h>

static const char *take_c_name(MirReader *reader, Unread *items) {
    size_t length = 0;
    const char *text = take_text(reader, items, &length);
    if (!text || (length > 0 && strlen(text) == length)) return text;
    read_fail(reader, &items->list->items[items->next - 1], "this name is empty or holds a NUL");
    return NULL;
}

static bool take_c_type(MirReader *reader, Unread *items, CType excluded, CType *type) {
    const Sexp *word = take_kind(reader, items, SEXP_NAME, "a C type, such as `i32`");
    if (!word) return false;
    *type = c_type_named(word->text);
    return (*type != C_TYPE_COUNT && *type != excluded) ||
           read_fail(reader, word, "`%s` is not a C type that can stand here", word->text);
}

bool read_symbol(MirReader *reader, Unread *items) {
    const Sexp *name = take_kind(reader, items, SEXP_NAME, "the symbol's name");
    const char *library = name ? take_c_name(reader, items) : NULL;
    const char *c_name = library ? take_c_name(reader, items) : NULL;
    Unread params = {0};
    if (!c_name || !take_clause(reader, items, "params", &params)) return false;
    MirSymbol *symbol = mir_symbol_new(reader->program, library, c_name, items->list->span);
    while (peek_item(&params)) {
        CType type = C_VOID;
        if (!take_c_type(reader, &params, C_VOID, &type)) return false;
        PUSH(reader->program->arena, symbol->params, type);
    }
    return take_c_type(reader, items, C_BYTES, &symbol->result) &&
           scope_define(reader, &reader->symbols, name, symbol) && take_end(reader, items);
}

void print_symbols(MirPrinter *printer) {
    GString *out = printer->out;
    EACH (i, printer->symbols.mentioned) {
        const MirSymbol *symbol = printer->symbols.mentioned.items[i];
        g_string_append_printf(out, "(symbol %s ", printed_symbol(printer, symbol));
        print_text(out, symbol->library, strlen(symbol->library));
        g_string_append_c(out, ' ');
        print_text(out, symbol->name, strlen(symbol->name));
        g_string_append(out, " (params");
        EACH (j, symbol->params) g_string_append_printf(out, " %s", c_types[symbol->params.items[j]].name);
        g_string_append_printf(out, ") %s)\n", c_types[symbol->result].name);
    }
}
