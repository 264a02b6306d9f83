/* The printer's state, and its parts.
 *
 * Everything is named or numbered when it is first mentioned, and only what was mentioned is declared. So
 * the text depends on the code alone and not on ids, and printing what was read gives the same text again.
 */
#ifndef MIR_TEXT_PRINTER_H
#define MIR_TEXT_PRINTER_H

#include "mir/mir.h"

typedef struct {
    GHashTable *names; /* of each thing that has been mentioned */
    GHashTable *uses;  /* of each stem, how many things bear it */
    VEC(const void *) mentioned;
} PrintedNames;

typedef struct {
    Arena *arena;
    const MirProgram *program;
    GString *out;
    PrintedNames types, layouts, functions, globals, symbols, statics;
    MirLayout ***immediates; /* by a type's id, then by the negated immediate; filled on demand */

    GHashTable *origin_numbers; /* by the text that declares one */
    VEC(const char *) origins;
    uint32_t *site_origins; /* by a site's id; origins count from 1 */

    const MirFunction *function;
    uint32_t *variable_numbers; /* by id; they count from 1 */
    bool as_written;            /* prefers the names in the text that the program was read from */
} MirPrinter;

/* names.c */
MirPrinter *printer_new(Arena *arena, const MirProgram *program, GString *out);
const char *printed_type(MirPrinter *printer, const MirType *type);
const char *printed_layout(MirPrinter *printer, const MirLayout *layout);
const char *printed_function(MirPrinter *printer, const MirFunction *function);
const char *printed_global(MirPrinter *printer, const MirGlobal *global);
const char *printed_symbol(MirPrinter *printer, const MirSymbol *symbol);
const char *printed_static(MirPrinter *printer, const MirValue *object);
void print_text(GString *out, const char *bytes, size_t length);
/* Leaves out the origin if it is that of `context`. Either may be NULL. */
void print_site(MirPrinter *printer, const MirSite *site, const MirSite *context);

/* symbols.c */
void print_symbols(MirPrinter *printer);

/* print_code.c */
void print_value(MirPrinter *printer, const MirValue *value);
void print_label(MirPrinter *printer, const MirBlock *block);
void print_results(MirPrinter *printer, const MirSignature *signature);
const char *printed_mode(MirParam param);
void print_instr(MirPrinter *printer, const MirInstr *instr);
void print_function(MirPrinter *printer, const MirFunction *function);

#endif
