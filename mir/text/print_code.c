/* Prints values, instructions and functions. */
#include "mir/text/printer.h"
#include "mir/text/syntax.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { SITE_COLUMN = 56, ARMS_IN_A_LINE = 4 };

static void put(MirPrinter *printer, const char *text) {
    g_string_append(printer->out, text);
}

static void put_word(MirPrinter *printer, const char *word) {
    g_string_append_c(printer->out, ' ');
    put(printer, word);
}

static bool put_written_name(MirPrinter *printer, const void *thing) {
    const MirWritten *written = printer->as_written ? mir_written(printer->program, thing) : NULL;
    if (written) put(printer, written->name);
    return written != NULL;
}

/* NULL if the type has no such constructor. */
static const MirLayout *constructor_of(MirPrinter *printer, const MirType *type, int64_t id) {
    if (type->kind != MIR_DATA && (type->kind != MIR_CLOSURE || id <= 0)) return NULL;
    if (id > 0) {
        uint64_t number = (uint64_t)id - RT_FIRST_LAYOUT;
        return number < printer->program->layouts.count ? printer->program->layouts.items[number] : NULL;
    }
    MirLayout ***table = &printer->immediates[type->id];
    if (!*table) {
        *table = NEW_ARRAY(printer->arena, MirLayout *, type->layouts.count);
        EACH (i, type->layouts)
            if (type->layouts.items[i]->id <= 0)
                (*table)[-type->layouts.items[i]->id] = type->layouts.items[i];
    }
    return id > -(int64_t)type->layouts.count ? (*table)[-id] : NULL;
}

static void print_float(MirPrinter *printer, const MirValue *value) {
    if (!isfinite(value->real)) {
        g_string_append_printf(printer->out, "(float-bits 0x%" PRIx64 ")", (uint64_t)value->integer);
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15g", value->real);
    if (g_ascii_strtod(digits, NULL) != value->real) g_ascii_dtostr(digits, sizeof digits, value->real);
    put(printer, digits);
    if (!strpbrk(digits, ".e")) put(printer, ".0");
}

static void print_key(MirPrinter *printer, const MirType *type, int64_t key) {
    const MirLayout *constructor = constructor_of(printer, type, key);
    if (constructor)
        put(printer, printed_layout(printer, constructor));
    else
        g_string_append_printf(printer->out, "%" PRId64, key);
}

static void print_word(MirPrinter *printer, const MirValue *value) {
    const MirType *type = value->type;
    if (type->kind == MIR_FLOAT)
        print_float(printer, value);
    else if (type->kind != MIR_INT && value->integer == 0 && !constructor_of(printer, type, 0))
        g_string_append_printf(printer->out, "(null %s)", printed_type(printer, type));
    else
        print_key(printer, type, value->integer);
}

static void print_variable(MirPrinter *printer, const MirValue *variable) {
    if (put_written_name(printer, variable)) return;
    if (variable->id < printer->function->variable_count && printer->variable_numbers[variable->id])
        g_string_append_printf(printer->out, "%%%u", printer->variable_numbers[variable->id]);
    else
        g_string_append_printf(printer->out, "%%undefined.%u", variable->id);
}

void print_value(MirPrinter *printer, const MirValue *value) {
    if (value->kind == MIR_VARIABLE)
        print_variable(printer, value);
    else if (value->kind == MIR_WORD)
        print_word(printer, value);
    else if (value->kind == MIR_TEXT)
        print_text(printer->out, value->bytes, value->length);
    else if (value->fields.count == 0)
        put(printer, printed_layout(printer, value->layout));
    else
        put(printer, printed_static(printer, value));
}

void print_label(MirPrinter *printer, const MirBlock *block) {
    if (!put_written_name(printer, block)) g_string_append_printf(printer->out, "b%u", block->id);
}

static void print_subject(MirPrinter *printer, const MirInstr *instr) {
    MirSubject subject = mir_ops[instr->op].subject;
    if (subject == SUBJECT_CALLEE) put_word(printer, printed_function(printer, instr->callee));
    if (subject == SUBJECT_GLOBAL) put_word(printer, printed_global(printer, instr->global));
    if (subject == SUBJECT_SYMBOL) put_word(printer, printed_symbol(printer, instr->symbol));
    if (subject == SUBJECT_LAYOUT || subject == SUBJECT_FIELD)
        put_word(printer, printed_layout(printer, instr->layout));
    if (subject == SUBJECT_FIELD || subject == SUBJECT_LOCAL)
        g_string_append_printf(printer->out, " %u", instr->index);
    if (subject == SUBJECT_MARK) {
        put(printer, " ");
        print_text(printer->out, instr->mark, strlen(instr->mark));
    }
    if (subject == SUBJECT_TARGET && instr->arms.count > 0) {
        put(printer, " ");
        print_label(printer, instr->arms.items[0].target);
    }
}

static void print_arms(MirPrinter *printer, const MirInstr *instr) {
    const MirType *type = instr->args.count > 0 ? instr->args.items[0]->type : printer->program->int_type;
    EACH (i, instr->arms) {
        put(printer, i > 0 && i % ARMS_IN_A_LINE == 0 ? "\n      (" : " (");
        if (i + 1 < instr->arms.count)
            print_key(printer, type, instr->arms.items[i].key);
        else
            put(printer, "else");
        put(printer, " ");
        print_label(printer, instr->arms.items[i].target);
        put(printer, ")");
    }
}

static const char *operation_name(const MirInstr *instr) {
    if (instr->op == MIR_PRIM) return mir_prims[instr->prim].name;
    if (instr->is_lazy) return "unpack-lazy";
    return instr->is_with ? "with" : mir_ops[instr->op].name;
}

void print_instr(MirPrinter *printer, const MirInstr *instr) {
    put(printer, "(");
    EACH (i, instr->results) {
        print_variable(printer, instr->results.items[i]);
        put(printer, i + 1 < instr->results.count ? " " : " = ");
    }
    put(printer, operation_name(instr));
    print_subject(printer, instr);
    EACH (i, instr->args) {
        put(printer, " ");
        print_value(printer, instr->args.items[i]);
    }
    if (instr->op == MIR_SWITCH) print_arms(printer, instr);
    if (instr->unwind) {
        put(printer, " (unwind ");
        print_label(printer, instr->unwind);
        put(printer, ")");
    }
    put(printer, ")");
}

static void print_line(MirPrinter *printer, const MirInstr *instr) {
    size_t start = printer->out->len;
    put(printer, "\n    ");
    print_instr(printer, instr);
    if (!instr->site && !printer->function->site) return;
    while (printer->out->len < start + SITE_COLUMN) g_string_append_c(printer->out, ' ');
    print_site(printer, instr->site, printer->function->site);
}

const char *printed_mode(MirParam param) {
    if (!mir_is_reference(param.type) || param.mode == MIR_UNDECIDED) return "";
    return param.mode == MIR_OWN ? "own " : "borrow ";
}

static void print_param(MirPrinter *printer, const MirValue *param, MirMode mode, const MirValue *lender) {
    g_string_append_printf(printer->out, " (%s", printed_mode((MirParam){param->type, mode}));
    print_variable(printer, param);
    put_word(printer, printed_type(printer, param->type));
    if (lender) {
        put(printer, " from ");
        print_value(printer, lender);
    }
    put(printer, ")");
}

static void print_block_head(MirPrinter *printer, const MirBlock *block) {
    put(printer, block->params.count > 0 ? "\n  (" : "\n  ");
    print_label(printer, block);
    put(printer, ":");
    EACH (i, block->params) {
        const MirValue *param = block->params.items[i];
        bool borrowed = param->borrowed && mir_is_reference(param->type);
        print_param(printer, param, borrowed ? MIR_BORROW : MIR_UNDECIDED, borrowed ? param->lender : NULL);
    }
    if (block->params.count > 0) put(printer, ")");
}

void print_results(MirPrinter *printer, const MirSignature *signature) {
    put(printer, " (results");
    EACH (i, signature->results) put_word(printer, printed_type(printer, signature->results.items[i]));
    put(printer, signature->may_panic ? ") panics" : ")");
}

static void number_variables(MirPrinter *printer, MirValues variables, uint32_t *count) {
    EACH (i, variables)
        if (variables.items[i]->id < printer->function->variable_count)
            printer->variable_numbers[variables.items[i]->id] = ++*count;
}

static void enter_function(MirPrinter *printer, const MirFunction *function) {
    printer->function = function;
    printer->variable_numbers = NEW_ARRAY(printer->arena, uint32_t, function->variable_count);
    uint32_t count = 0;
    EACH_BLOCK (block, function) {
        number_variables(printer, block->params, &count);
        EACH_INSTR (instr, block) number_variables(printer, instr->results, &count);
    }
}

void print_function(MirPrinter *printer, const MirFunction *function) {
    enter_function(printer, function);
    const MirBlock *entry = function->blocks.items[0];
    g_string_append_printf(printer->out, "\n(fn %s (params", printed_function(printer, function));
    EACH (i, entry->params) {
        bool declared = i < function->signature.params.count;
        print_param(printer, entry->params.items[i],
                    declared ? function->signature.params.items[i].mode : MIR_UNDECIDED, NULL);
    }
    put(printer, ")");
    print_results(printer, &function->signature);
    if (function->is_adapter) put(printer, " adapter");
    if (function->is_lookup) put(printer, " lookup");
    print_site(printer, function->site, NULL);
    EACH_BLOCK (block, function) {
        if (block != entry) print_block_head(printer, block);
        EACH_INSTR (instr, block) print_line(printer, instr);
    }
    put(printer, ")\n");
}
