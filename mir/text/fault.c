/* Words a fault of the verifier, with the names that the program has in its text. */
#include "mir/text/printer.h"
#include "mir/text/syntax.h"
#include "mir/verify.h"

#include <string.h>

/* Names depend on what was printed before, so the functions up to the faulty one are printed and dropped. */
static MirPrinter *printer_at(Arena *arena, const MirProgram *program, const MirFault *fault, GString *out) {
    g_autoptr(GString) dropped = g_string_new(NULL);
    MirPrinter *printer = printer_new(arena, program, dropped);
    for (uint32_t i = 0; fault->function && printer->function != fault->function; i++) {
        print_function(printer, program->functions.items[i]);
        g_string_truncate(dropped, 0);
    }
    printer->out = out;
    printer->as_written = true;
    return printer;
}

static void print_message(MirPrinter *printer, const MirFault *fault) {
    if (fault->value) {
        g_string_append_c(printer->out, '`');
        print_value(printer, fault->value);
        g_string_append(printer->out, "` ");
    }
    g_string_append(printer->out, fault->message);
}

static void print_place(GString *out, const MirSite *site) {
    append_printable(out, site->position.file, strlen(site->position.file));
    g_string_append_printf(out, ":%u:%u", site->position.line, site->position.column);
}

static void print_step(MirPrinter *printer, const char *role, const MirInstr *instr) {
    if (!instr) return;
    g_string_append_printf(printer->out, "  %s ", role);
    print_instr(printer, instr);
    if (instr->site) {
        g_string_append(printer->out, " from ");
        print_place(printer->out, instr->site);
    }
    g_string_append_c(printer->out, '\n');
}

/* Code without a site is charged to the nearest before it. */
static const MirSite *site_of(const MirFault *fault) {
    for (const MirInstr *instr = fault->instr; instr; instr = instr->previous)
        if (instr->site) return instr->site;
    return fault->function ? fault->function->site : NULL;
}

static void print_context(MirPrinter *printer, const MirFault *fault) {
    g_string_append_printf(printer->out, "  in function %s", printed_function(printer, fault->function));
    if (fault->block && fault->block->id > 0) {
        g_string_append(printer->out, ", block ");
        print_label(printer, fault->block);
    }
    g_string_append_c(printer->out, '\n');
    print_step(printer, "at", fault->instr);
    print_step(printer, "after", fault->cause);
}

void mir_fault_append(GString *out, const MirProgram *program, const MirFault *fault) {
    const MirSite *site = site_of(fault);
    if (site) print_place(out, site);
    g_string_append(out, site ? ": error: " : "error: ");

    Arena *arena = arena_new();
    MirPrinter *printer = printer_at(arena, program, fault, out);
    print_message(printer, fault);
    g_string_append_c(out, '\n');
    if (fault->function) print_context(printer, fault);
    arena_free(arena);
}

/* The smallest part around the fault that stands in the text. */
static Span span_of(const MirProgram *program, const MirFault *fault) {
    const void *parts[] = {fault->instr, fault->block, fault->function, fault->declaration, program};
    size_t i = 0;
    while (!mir_written(program, parts[i])) i++;
    return mir_written(program, parts[i])->span;
}

void mir_fault_report(Diagnostics *errors, const MirProgram *program, const MirFault *fault) {
    Arena *arena = arena_new();
    g_autoptr(GString) message = g_string_new(NULL);
    print_message(printer_at(arena, program, fault, message), fault);
    arena_free(arena);

    Diagnostic *error = diag_error(errors, ERROR_BAD_MIR, span_of(program, fault), "%s", message->str);
    const MirWritten *cause = mir_written(program, fault->cause);
    if (cause) diag_note(error, cause->span, "the count last changed here");
    const MirSite *site = fault->instr ? fault->instr->site : NULL;
    if (site && strcmp(site->position.file, error->span.source->path) != 0)
        diag_help(error, "this is the code of `%s` at %s:%u:%u", site->function, site->position.file,
                  site->position.line, site->position.column);
}
