/* Resolving what a declaration says of itself: its variables, its constraints, and its written types. */
#include "base/limits.h"
#include "base/spelling.h"
#include "frontend/check/checker.h"
#include "frontend/syntax/parser.h"

#include <string.h>

int find_variable(const Decl *decl, Name name) {
    EACH (i, decl->vars)
        if (decl->vars.items[i].name == name) return (int)i;
    return -1;
}

static int require_variable(Checker *checker, const Decl *decl, Ident ident, const char *what) {
    int index = find_variable(decl, ident.name);
    if (index >= 0) return index;
    Diagnostic *error =
        diag_error(checker->errors, ERROR_UNKNOWN_NAME, ident.span, "unknown %s `%s`", what, ident.name);
    g_autofree char *capitalised = g_strdup(ident.name);
    capitalised[0] = g_ascii_toupper(capitalised[0]);
    if (find_name(checker, decl->module, SPACE_TYPE, arena_intern(checker->arena, capitalised)))
        suggest_spelling(error, ident.span, arena_printf(checker->arena, "(con %s)", capitalised));
    else if (decl->kind == DECL_METHOD)
        diag_help(error, "a method's only variable is its class's parameter");
    else if (decl->kind == DECL_DATA || decl->kind == DECL_ALIAS)
        diag_help(error, "declare it after the type's name, in `(vars %s)`", ident.name);
    else if (decl->kind == DECL_FN || decl->kind == DECL_INSTANCE)
        diag_help(error, "declare it around the signature: `(forall (vars %s) ...)`", ident.name);
    return -1;
}

static void report_mixed_use(Checker *checker, Ident ident) {
    diag_help(diag_error(checker->errors, ERROR_BAD_SIGNATURE, ident.span,
                         "`%s` is used both as a type and as an effect", ident.name),
              "declare one variable for each");
}

static int require_type_variable(Checker *checker, const Decl *decl, Ident ident) {
    int index = require_variable(checker, decl, ident, "type variable");
    if (index < 0) return -1;
    if (decl->var_uses[index] >= VAR_FIRST_EFFECT) {
        report_mixed_use(checker, ident);
        return -1;
    }
    decl->var_uses[index] = VAR_IS_TYPE;
    return index;
}

/* These return 0 after an error. */
static EffectSet resolve_effect_variable(Checker *checker, const Decl *decl, Ident ident) {
    if (decl->kind != DECL_FN || decl->owner) {
        diag_help(diag_error(checker->errors, ERROR_BAD_SIGNATURE, ident.span,
                             "`%s` cannot be an effect here", ident.name),
                  "only a `fn` has effect variables; elsewhere the effects are `IO` and `Mut`");
        return 0;
    }
    int index = require_variable(checker, decl, ident, "effect variable");
    if (index < 0) return 0;
    if (decl->var_uses[index] == VAR_IS_TYPE) {
        report_mixed_use(checker, ident);
        return 0;
    }
    if (decl->var_uses[index] == VAR_UNUSED) {
        int earlier = 0;
        EACH (i, decl->vars) earlier += decl->var_uses[i] >= VAR_FIRST_EFFECT;
        if (earlier == LIMIT_EFFECT_VARIABLES) {
            diag_error(checker->errors, ERROR_LIMIT, ident.span, "more effect variables than the limit of %d",
                       LIMIT_EFFECT_VARIABLES);
            return 0;
        }
        decl->var_uses[index] = VAR_FIRST_EFFECT + earlier;
    }
    return (EffectSet)1 << decl->var_uses[index];
}

static EffectSet resolve_effect(Checker *checker, const Decl *decl, Ident ident) {
    if (strcmp(ident.name, "IO") == 0) return EFFECT_IO;
    if (strcmp(ident.name, "Mut") == 0) return EFFECT_MUT;
    Spelling spelling = {.word = ident.name};
    spelling_offer(&spelling, "IO");
    spelling_offer(&spelling, "Mut");
    if (find_variable(decl, ident.name) >= 0 || !(spelling.best || name_is_capitalised(ident.name)))
        return resolve_effect_variable(checker, decl, ident);
    Diagnostic *error =
        diag_error(checker->errors, ERROR_UNKNOWN_NAME, ident.span, "unknown effect `%s`", ident.name);
    if (!suggest_spelling(error, ident.span, spelling.best))
        diag_help(error, "the effects are `IO` and `Mut`");
    return 0;
}

static bool resolve_effects(Checker *checker, const Decl *within, Idents written, EffectSet *effects) {
    EACH (i, written) {
        EffectSet effect = resolve_effect(checker, within, written.items[i]);
        if (!effect) return false;
        if (effect >= EFFECT_FIRST_VARIABLE && *effects >= EFFECT_FIRST_VARIABLE) {
            diag_help(diag_error(checker->errors, ERROR_BAD_SIGNATURE, written.items[i].span,
                                 "`%s` is a second variable in one list of effects", written.items[i].name),
                      "use one variable for both: it stands for all their effects together");
            return false;
        }
        *effects |= effect;
    }
    return true;
}

static Types resolve_args(Checker *checker, const Decl *within, const TypeExpr *written) {
    Types args = new_types(checker, written->args.count);
    EACH (i, args) args.items[i] = resolve_type(checker, within, written->args.items[i]);
    return args;
}

static Type *resolve_fn_type(Checker *checker, const Decl *within, const TypeExpr *written) {
    Types params = resolve_args(checker, within, written);
    Type *result = resolve_type(checker, within, written->result);
    Effects effects = {0};
    if (!resolve_effects(checker, within, written->effects, &effects.known)) return checker->invalid;
    return new_fn_type(checker, params, result, effects);
}

static void report_arity(Checker *checker, const TypeExpr *written, const Decl *named) {
    Diagnostic *error = diag_error(checker->errors, ERROR_ARGUMENT_COUNT, written->span,
                                   "the type `%s` takes %u argument%s, but is given %u", written->name.name,
                                   named->vars.count, named->vars.count == 1 ? "" : "s", written->args.count);
    g_autoptr(GString) shape = g_string_new(written->name.name);
    EACH (i, named->vars) g_string_append(shape, " TYPE");
    diag_help(error, "write `(con %s)`", shape->str);
}

static Type *expand_alias(Checker *checker, Decl *alias, Types args, Ident use) {
    if (alias->stage == STAGE_RESOLVING) {
        diag_help(diag_error(checker->errors, ERROR_RECURSIVE_ALIAS, use.span,
                             "the alias `%s` is defined in terms of itself", use.name),
                  "only a `data` type can be recursive");
        return checker->invalid;
    }
    resolve_decl(checker, alias);
    return substitute(checker, alias->type, &(Substitution){.types = args});
}

static Type *resolve_named_type(Checker *checker, const Decl *within, const TypeExpr *written) {
    Types args = resolve_args(checker, within, written);
    if (find_variable(within, written->name.name) >= 0) {
        Diagnostic *error = diag_error(checker->errors, ERROR_BAD_SIGNATURE, written->span,
                                       "`%s` is a type variable, not a type's name", written->name.name);
        diag_help(error, "write a variable by itself, without `con` or arguments");
        if (args.count == 0) diag_edit(error, written->span, written->name.name);
        diag_certain(error);
        return checker->invalid;
    }
    Decl *named = require_name(checker, within->module, SPACE_TYPE, written->name, NULL);
    if (!named) return checker->invalid;
    EACH (i, args)
        if (args.items[i]->kind == TYPE_INVALID) return checker->invalid;
    if (named->vars.count != args.count) {
        if (!named->is_damaged) report_arity(checker, written, named);
        return checker->invalid;
    }
    Type *type = named->kind == DECL_ALIAS ? expand_alias(checker, named, args, written->name)
                                           : new_con_type(checker, named, args);
    add_mention(checker, (Mention){written->name.span, named->ident.span, type, named, .within = within});
    return type;
}

static Type *resolve_variable_type(Checker *checker, const Decl *within, const TypeExpr *written) {
    int index = require_type_variable(checker, within, written->name);
    return index < 0 ? checker->invalid : new_var_type(checker, within, index);
}

static Type *resolve_any_type(Checker *checker, const Decl *within, const TypeExpr *written) {
    switch (written->kind) {
    case TYPE_EXPR_CON: return resolve_named_type(checker, within, written);
    case TYPE_EXPR_FN: return resolve_fn_type(checker, within, written);
    case TYPE_EXPR_VAR: return resolve_variable_type(checker, within, written);
    case TYPE_EXPR_INVALID: break;
    }
    return checker->invalid;
}

Type *resolve_type(Checker *checker, const Decl *within, const TypeExpr *written) {
    if (!written || !has_room(checker, written->span)) return checker->invalid;
    if (checker->type_depth > LIMIT_NESTING) {
        diag_error(checker->errors, ERROR_LIMIT, written->span,
                   "aliases nest deeper than the limit of %d levels", LIMIT_NESTING);
        return checker->invalid;
    }
    checker->type_depth++;
    Type *type = resolve_any_type(checker, within, written);
    checker->type_depth--;
    if (type->size <= LIMIT_TYPE_SIZE) return type;
    report_type_too_large(checker, written->span);
    return checker->invalid;
}

static Decl *require_class_name(Checker *checker, const Decl *within, Ident name) {
    Decl *class = require_name(checker, within->module, SPACE_CLASS, name, NULL);
    if (class) add_mention(checker, (Mention){name.span, class->ident.span, NULL, class, .within = within});
    return class;
}

void resolve_constraints(Checker *checker, Decl *decl) {
    EACH (i, decl->constraints) {
        Constraint *constraint = &decl->constraints.items[i];
        Decl *class = require_class_name(checker, decl, constraint->class_name);
        int index = require_type_variable(checker, decl, constraint->var_name);
        constraint->class = index < 0 ? NULL : class;
        constraint->var = MAX(index, 0);
    }
}

static void resolve_ctor(Checker *checker, Ctor *ctor) {
    Types types = new_types(checker, ctor->fields.count);
    EACH (i, ctor->fields) {
        Field *field = &ctor->fields.items[i];
        types.items[i] = field->type = resolve_type(checker, ctor->data, field->written);
        if (!field->ident.name) continue;
        add_mention(checker, (Mention){field->ident.span, field->ident.span, field->type, ctor->data,
                                       .within = ctor->data});
        if (!ctor->field_by_name) ctor->field_by_name = arena_table(checker->arena, NULL, NULL);
        const Field *earlier = g_hash_table_lookup(ctor->field_by_name, field->ident.name);
        if (earlier)
            report_duplicate(checker, field->ident, earlier->ident, "field");
        else
            g_hash_table_insert(ctor->field_by_name, (void *)field->ident.name, field);
    }
    ctor->type = types.count ? new_fn_type(checker, types, ctor->data->type, (Effects){0}) : ctor->data->type;
    add_mention(checker,
                (Mention){ctor->ident.span, ctor->ident.span, ctor->type, ctor->data, .within = ctor->data});
}

static void resolve_data(Checker *checker, Decl *data) {
    Types vars = new_types(checker, data->vars.count);
    EACH (i, vars) vars.items[i] = new_var_type(checker, data, i);
    data->type = new_con_type(checker, data, vars);
    EACH (i, data->ctors) resolve_ctor(checker, data->ctors.items[i]);
}

static void resolve_method(Checker *checker, Decl *method) {
    uint32_t earlier_errors = checker->errors->list.count;
    Decl *class = method->owner;
    method->type = resolve_type(checker, method, method->written);
    PUSH(checker->arena, method->constraints,
         ((Constraint){class->ident, class->vars.items[0], .class = class}));
    if (method->type->is_generic || method->type->kind != TYPE_FN ||
        checker->errors->list.count > earlier_errors)
        return;
    diag_help(diag_error(checker->errors, ERROR_BAD_SIGNATURE, method->ident.span,
                         "the type of the method `%s` does not mention `%s`", method->ident.name,
                         class->vars.items[0].name),
              "a call could not choose an instance; make it a `fn`");
    method->type = checker->invalid;
}

static void resolve_by_kind(Checker *checker, Decl *decl) {
    switch (decl->kind) {
    case DECL_FN:
    case DECL_CONST:
    case DECL_ALIAS:
        decl->type =
            decl->foreign ? resolve_extern(checker, decl) : resolve_type(checker, decl, decl->written);
        resolve_constraints(checker, decl);
        break;
    case DECL_TEST: decl->type = scalar_type(checker, BUILTIN_UNIT); break;
    case DECL_METHOD: resolve_method(checker, decl); break;
    case DECL_DATA: resolve_data(checker, decl); break;
    case DECL_CLASS:
        EACH (i, decl->methods) resolve_decl(checker, decl->methods.items[i]);
        break;
    case DECL_INSTANCE:
        decl->class = require_class_name(checker, decl, decl->ident);
        resolve_instance(checker, decl);
        break;
    }
}

void resolve_decl(Checker *checker, Decl *decl) {
    if (decl->stage >= STAGE_RESOLVING) return;
    bool was_muted = checker->errors->muted;
    checker->errors->muted = decl->is_damaged;
    parse_if_skimmed(checker->arena, decl, checker->errors);
    decl->stage = STAGE_RESOLVING;
    decl->var_uses = NEW_ARRAY(checker->arena, uint8_t, decl->vars.count);
    EACH (i, decl->vars) {
        int first = find_variable(decl, decl->vars.items[i].name);
        if (first < (int)i)
            report_duplicate(checker, decl->vars.items[i], decl->vars.items[first], "variable");
    }
    resolve_by_kind(checker, decl);
    if (decl->kind != DECL_INSTANCE && decl->kind != DECL_TEST)
        add_mention(checker, (Mention){decl->ident.span, decl->ident.span, decl->type, decl, .within = decl});
    decl->stage = STAGE_RESOLVED;
    checker->errors->muted = was_muted;
}
