/* Writing types in AILang's own syntax. An unknown reads `_`. */
#include "frontend/check/checker.h"

enum { LONGEST_TYPE = 1000 }; /* bytes, after which the parts that remain read `...` */

typedef struct {
    GString *out;
    size_t limit;
    const Decl *within;
} TypePrinter;

const char *effect_name(EffectSet effects, const Decl *within) {
    if (effects & EFFECT_IO) return "IO";
    if (effects & EFFECT_MUT) return "Mut";
    for (uint32_t i = 0; within && i < within->vars.count; i++)
        if (within->var_uses[i] == __builtin_ctzll(effects)) return within->vars.items[i].name;
    return "_";
}

static void print_type(const TypePrinter *printer, Type *type);

static void print_args(const TypePrinter *printer, Types args) {
    EACH (i, args) {
        g_string_append_c(printer->out, ' ');
        bool full = printer->out->len > printer->limit;
        print_type(printer, args.items[i]);
        if (full) return;
    }
}

static void print_fn_type(const TypePrinter *printer, const Type *type) {
    g_string_append(printer->out, "(fn-type (params");
    print_args(printer, type->args);
    g_string_append(printer->out, ") (ret ");
    print_type(printer, type->result);
    EffectSet effects = type->effects.known | (type->effects.rest ? type->effects.rest->least : 0);
    if (effects) g_string_append(printer->out, ") (effects");
    for (; effects; effects &= effects - 1)
        g_string_append_printf(printer->out, " %s", effect_name(effects, printer->within));
    g_string_append(printer->out, "))");
}

static void print_type(const TypePrinter *printer, Type *type) {
    type = type_resolve(type);
    if (printer->out->len > printer->limit) {
        g_string_append(printer->out, "...");
    } else if (type->kind == TYPE_CON) {
        g_string_append(printer->out, "(con ");
        append_qualified(printer->out, type->decl->ident.name, SPACE_TYPE, type->decl->module,
                         printer->within);
        print_args(printer, type->args);
        g_string_append_c(printer->out, ')');
    } else if (type->kind == TYPE_FN) {
        print_fn_type(printer, type);
    } else {
        g_string_append(printer->out, type->kind == TYPE_VAR ? type->name : "_");
    }
}

void type_append(GString *out, Type *type, const Decl *within) {
    print_type(&(TypePrinter){out, out->len + LONGEST_TYPE, within}, type);
}

const char *type_text(Checker *checker, Type *type, const Decl *within) {
    if (!diagnostics_listening(checker->errors)) return "";
    g_autoptr(GString) text = g_string_new(NULL);
    type_append(text, type, within);
    return arena_string(checker->arena, text->str, text->len);
}

void signature_append(GString *out, const Decl *decl) {
    if (decl->vars.count > 0) {
        g_string_append(out, "(forall (vars");
        EACH (i, decl->vars) g_string_append_printf(out, " %s", decl->vars.items[i].name);
        if (decl->constraints.count > 0) g_string_append(out, ") (where");
        EACH (i, decl->constraints) {
            const Constraint *constraint = &decl->constraints.items[i];
            g_string_append_printf(out, " (%s %s)", constraint->class_name.name, constraint->var_name.name);
        }
        g_string_append(out, ") ");
    }
    type_append(out, decl->type, decl);
    if (decl->vars.count > 0) g_string_append_c(out, ')');
}

const char *signature_text(Checker *checker, const Decl *decl) {
    if (!diagnostics_listening(checker->errors)) return "";
    g_autoptr(GString) text = g_string_new(NULL);
    signature_append(text, decl);
    return arena_string(checker->arena, text->str, text->len);
}
