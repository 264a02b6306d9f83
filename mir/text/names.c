/* Unique names that read back as one word each, and the origins that keep positions short. */
#include "base/sexp.h"
#include "mir/text/printer.h"
#include "mir/text/syntax.h"

#include <string.h>

enum { LONGEST_STEM = 64 };

static PrintedNames name_space_new(Arena *arena) {
    return (PrintedNames){.names = arena_table(arena, NULL, NULL),
                          .uses = arena_table(arena, g_str_hash, g_str_equal)};
}

static void reserve(PrintedNames *space, const char *word) {
    g_hash_table_insert(space->uses, (void *)word, GUINT_TO_POINTER(1));
}

static gunichar word_character(gunichar character) {
    if (character == '(') return '<';
    if (character == ')') return '>';
    bool breaks_word = g_unichar_isspace(character) || g_unichar_iscntrl(character) || character == '"' ||
                       character == '\'' || character == ';' || character == MIR_NAME_SUFFIX;
    return breaks_word ? '_' : character;
}

static const char *stem_of(Arena *arena, const char *name) {
    g_autoptr(GString) stem = g_string_new(NULL);
    if (g_ascii_isdigit(name[*name == '-']) || strchr("%@$", *name)) g_string_append_c(stem, '_');
    for (const char *at = name; *at && stem->len < LONGEST_STEM; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char_validated(at, -1);
        if (!g_unichar_validate(character)) break;
        g_string_append_unichar(stem, word_character(character));
    }
    return stem->len > 0 ? arena_string(arena, stem->str, stem->len) : "_";
}

static const char *mention(MirPrinter *printer, PrintedNames *space, const void *thing, const char *name) {
    g_hash_table_insert(space->names, (void *)thing, (void *)name);
    PUSH(printer->arena, space->mentioned, thing);
    return name;
}

static const char *unique_name(MirPrinter *printer, PrintedNames *space, const void *thing,
                               const char *wanted) {
    const char *name = g_hash_table_lookup(space->names, thing);
    if (name) return name;
    name = stem_of(printer->arena, wanted ? wanted : "");
    uint32_t uses = GPOINTER_TO_UINT(g_hash_table_lookup(space->uses, name)) + 1;
    g_hash_table_insert(space->uses, (void *)name, GUINT_TO_POINTER(uses));
    if (uses > 1) name = arena_printf(printer->arena, "%s%c%u", name, MIR_NAME_SUFFIX, uses);
    return mention(printer, space, thing, name);
}

const char *printed_type(MirPrinter *printer, const MirType *type) {
    return unique_name(printer, &printer->types, type, type->name);
}

const char *printed_layout(MirPrinter *printer, const MirLayout *layout) {
    printed_type(printer, layout->type);
    return unique_name(printer, &printer->layouts, layout, layout->name);
}

const char *printed_function(MirPrinter *printer, const MirFunction *function) {
    return unique_name(printer, &printer->functions, function, function->name);
}

const char *printed_global(MirPrinter *printer, const MirGlobal *global) {
    return unique_name(printer, &printer->globals, global, global->name);
}

const char *printed_symbol(MirPrinter *printer, const MirSymbol *symbol) {
    return unique_name(printer, &printer->symbols, symbol, symbol->name);
}

const char *printed_static(MirPrinter *printer, const MirValue *object) {
    const char *name = g_hash_table_lookup(printer->statics.names, object);
    if (name) return name;
    name = arena_printf(printer->arena, "$%u", printer->statics.mentioned.count + 1);
    return mention(printer, &printer->statics, object, name);
}

MirPrinter *printer_new(Arena *arena, const MirProgram *program, GString *out) {
    MirPrinter *printer = NEW(arena, MirPrinter);
    *printer = (MirPrinter){.arena = arena,
                            .program = program,
                            .out = out,
                            .types = name_space_new(arena),
                            .layouts = name_space_new(arena),
                            .functions = name_space_new(arena),
                            .globals = name_space_new(arena),
                            .symbols = name_space_new(arena),
                            .statics = name_space_new(arena),
                            .immediates = NEW_ARRAY(arena, MirLayout **, program->types.count),
                            .origin_numbers = arena_table(arena, g_str_hash, g_str_equal),
                            .site_origins = NEW_ARRAY(arena, uint32_t, program->sites.count)};
    reserve(&printer->types, "u8");
    reserve(&printer->types, "u32");
    reserve(&printer->layouts, "else");
    reserve(&printer->functions, "none");
    EACH (i, program->types)
        if (!mir_kind_word(program->types.items[i]->kind)) printed_type(printer, program->types.items[i]);
    EACH (i, program->functions) printed_function(printer, program->functions.items[i]);
    return printer;
}

static bool is_utf8_with_nuls(const char *bytes, size_t length) {
    const char *end = bytes + length;
    for (const char *at = bytes; !g_utf8_validate_len(at, end - at, &at); at++)
        if (*at) return false;
    return true;
}

void print_text(GString *out, const char *bytes, size_t length) {
    if (is_utf8_with_nuls(bytes, length)) {
        sexp_append_str(out, bytes, length);
        return;
    }
    g_string_append(out, "(bytes");
    for (size_t i = 0; i < length; i++) g_string_append_printf(out, " %u", (unsigned char)bytes[i]);
    g_string_append_c(out, ')');
}

static void append_position(GString *out, uint32_t origin, RtSite position) {
    g_string_append(out, " @");
    if (origin) g_string_append_printf(out, "%u/", origin);
    g_string_append_printf(out, "%u:%u", position.line, position.column);
}

/* The site that this one was inlined at has its origin already. */
static void number_origin(MirPrinter *printer, const MirSite *site) {
    g_autoptr(GString) text = g_string_new(NULL);
    print_text(text, site->position.file, strlen(site->position.file));
    g_string_append_c(text, ' ');
    print_text(text, site->function, strlen(site->function));
    if (site->inlined_at)
        append_position(text, printer->site_origins[site->inlined_at->id], site->inlined_at->position);

    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(printer->origin_numbers, text->str));
    if (!number) {
        char *kept = arena_string(printer->arena, text->str, text->len);
        PUSH(printer->arena, printer->origins, kept);
        number = printer->origins.count;
        g_hash_table_insert(printer->origin_numbers, kept, GUINT_TO_POINTER(number));
    }
    printer->site_origins[site->id] = number;
}

static uint32_t origin_of(MirPrinter *printer, const MirSite *site) {
    VEC(const MirSite *) unnumbered = {0};
    for (const MirSite *at = site; at && !printer->site_origins[at->id]; at = at->inlined_at)
        PUSH(printer->arena, unnumbered, at);
    while (unnumbered.count > 0) number_origin(printer, unnumbered.items[--unnumbered.count]);
    return printer->site_origins[site->id];
}

void print_site(MirPrinter *printer, const MirSite *site, const MirSite *context) {
    if (!site) {
        g_string_append(printer->out, " @-");
        return;
    }
    uint32_t origin = origin_of(printer, site);
    append_position(printer->out, context && origin_of(printer, context) == origin ? 0 : origin,
                    site->position);
}
