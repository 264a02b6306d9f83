/* Prints a program: its functions first, to learn what they mention, and then the declarations above them. */
#include "mir/print.h"

#include "mir/text/printer.h"
#include "mir/text/syntax.h"

static void print_layout(MirPrinter *printer, const MirLayout *layout) {
    GString *out = printer->out;
    g_string_append_printf(out, "%s(%s", layout->type->layouts.count > 1 ? "\n  " : " ",
                           printed_layout(printer, layout));
    if (layout->type->kind == MIR_CLOSURE)
        g_string_append_printf(out, " %s",
                               layout->function ? printed_function(printer, layout->function) : "none");
    EACH (i, layout->fields) {
        MirField field = layout->fields.items[i];
        const char *narrow = field.width == 1 ? "u8" : "u32";
        g_string_append_printf(out, " %s", field.width == 8 ? printed_type(printer, field.type) : narrow);
    }
    g_string_append_c(out, ')');
}

static void print_closure_signature(MirPrinter *printer, const MirSignature *signature) {
    g_string_append(printer->out, " (params");
    EACH (i, signature->params) {
        const char *mode = printed_mode(signature->params.items[i]);
        const char *type = printed_type(printer, signature->params.items[i].type);
        g_string_append_printf(printer->out, *mode ? " (%s%s)" : " %s%s", mode, type);
    }
    g_string_append_c(printer->out, ')');
    print_results(printer, signature);
}

static void print_type(MirPrinter *printer, const MirType *type) {
    if (!mir_kind_word(type->kind)) return;
    g_string_append_printf(printer->out, "(%s %s", mir_kind_word(type->kind), printed_type(printer, type));
    if (type->kind == MIR_CLOSURE) print_closure_signature(printer, &type->signature);
    EACH (i, type->layouts) print_layout(printer, type->layouts.items[i]);
    g_string_append(printer->out, ")\n");
}

/* They are named in the order of their mention, but an object must be declared after its fields. */
static void print_statics(MirPrinter *printer) {
    GString *out = printer->out;
    const char **lines = NEW_ARRAY(printer->arena, const char *, printer->program->statics.count);
    size_t start = out->len;
    EACH (i, printer->statics.mentioned) {
        const MirValue *object = printer->statics.mentioned.items[i];
        g_string_append_printf(out, "(static %s %s", printed_static(printer, object),
                               printed_layout(printer, object->layout));
        EACH (j, object->fields) {
            g_string_append_c(out, ' ');
            print_value(printer, object->fields.items[j]);
        }
        lines[object->id] = arena_string(printer->arena, out->str + start, out->len - start);
        g_string_truncate(out, start);
    }
    EACH (i, printer->program->statics)
        if (lines[i]) g_string_append_printf(out, "%s)\n", lines[i]);
}

static void print_globals(MirPrinter *printer) {
    EACH (i, printer->globals.mentioned) {
        const MirGlobal *global = printer->globals.mentioned.items[i];
        g_string_append_printf(printer->out, "(global %s %s)\n", printed_global(printer, global),
                               printed_type(printer, global->type));
    }
}

void mir_print(GString *out, const MirProgram *program) {
    Arena *arena = arena_new();
    g_autoptr(GString) code = g_string_new(NULL);
    MirPrinter *printer = printer_new(arena, program, code);
    EACH (i, program->functions) print_function(printer, program->functions.items[i]);

    g_autoptr(GString) constants = g_string_new(NULL);
    printer->out = constants;
    print_statics(printer);
    print_globals(printer);
    print_symbols(printer);

    printer->out = out;
    g_string_append_printf(out, "(mir %s (main %s) (finish %s))\n", mir_phase_name(program->phase),
                           printed_function(printer, program->main),
                           printed_function(printer, program->finish));
    EACH (i, printer->types.mentioned) print_type(printer, printer->types.mentioned.items[i]);
    g_string_append(out, constants->str);
    EACH (i, printer->origins)
        g_string_append_printf(out, "(origin %u %s)\n", i + 1, printer->origins.items[i]);
    g_string_append(out, code->str);
    arena_free(arena);
}
