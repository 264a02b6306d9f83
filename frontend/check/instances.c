/* Declared instances: their heads, where they may stand, and their methods.
 *
 * An instance's variables are put in the order of its type's arguments, so that the arguments of a type are
 * also the type arguments of its instance's methods. */
#include "base/spelling.h"
#include "frontend/check/checker.h"

Decl *class_instance(const Decl *class, const Decl *data) {
    return class->instances ? g_hash_table_lookup(class->instances, data) : NULL;
}

static bool order_variables(Decl *instance) {
    const TypeExpr *head = instance->written;
    if (head->kind != TYPE_EXPR_CON || head->args.count != instance->vars.count) return false;
    EACH (i, head->args) {
        const TypeExpr *arg = head->args.items[i];
        int index = arg->kind == TYPE_EXPR_VAR ? find_variable(instance, arg->name.name) : -1;
        if (index < (int)i) return false;
        Ident displaced = instance->vars.items[i];
        instance->vars.items[i] = instance->vars.items[index];
        instance->vars.items[index] = displaced;
    }
    return true;
}

/* HEAD = (con Name) | (forall (vars a+) (where (Class a)+)? (con Name a+)) */
static Type *resolve_head(Checker *checker, Decl *instance) {
    const TypeExpr *head = instance->written;
    if (!head || head->kind == TYPE_EXPR_INVALID) return checker->invalid;
    if (!order_variables(instance)) {
        diag_help(
            diag_error(checker->errors, ERROR_BAD_INSTANCE, head->span,
                       "an instance is for a type's name, with a variable of its own for each argument"),
            "write `(con Name)` or `(forall (vars a b) (con Name a b))`");
        return checker->invalid;
    }
    const Decl *named = find_name(checker, instance->module, SPACE_TYPE, head->name.name);
    if (!named || named->kind != DECL_ALIAS) return resolve_type(checker, instance, head);
    diag_help(diag_error(checker->errors, ERROR_BAD_INSTANCE, head->name.span,
                         "the alias `%s` cannot have an instance", head->name.name),
              "declare it for the type that the alias names, or wrap that in a `data` type");
    return checker->invalid;
}

static void register_instance(Checker *checker, Decl *instance) {
    Decl *class = instance->class, *data = instance->type->decl;
    const Decl *earlier = class_instance(class, data);
    if (earlier) {
        diag_note(diag_error(checker->errors, ERROR_BAD_INSTANCE, instance->ident.span,
                             "a second instance of `%s` for `%s`", class->ident.name, data->ident.name),
                  earlier->ident.span, "the first is here");
        return;
    }
    if (instance->module != class->module && instance->module != data->module)
        diag_help(diag_error(checker->errors, ERROR_BAD_INSTANCE, instance->ident.span,
                             "an instance of `%s` for `%s` must be in the module of the class or of the type",
                             class->ident.name, data->ident.name),
                  "wrap the type in a `data` type of this module");
    if (!class->instances) class->instances = arena_table(checker->arena, NULL, NULL);
    g_hash_table_insert(class->instances, data, instance);
}

static const Decl *require_method(Checker *checker, const Decl *class, Ident name) {
    const Decl *declared = g_hash_table_lookup(class->module->names[SPACE_VALUE], name.name);
    if (declared && declared->owner == class) return declared;
    Diagnostic *error = diag_error(checker->errors, ERROR_BAD_INSTANCE, name.span,
                                   "the class `%s` has no method `%s`", class->ident.name, name.name);
    Spelling spelling = {.word = name.name};
    for (uint32_t i = 0; diagnostics_listening(checker->errors) && i < class->methods.count; i++)
        spelling_offer(&spelling, class->methods.items[i]->ident.name);
    suggest_spelling(error, name.span, spelling.best);
    return NULL;
}

/* Gives each method its class's signature and index. Returns false if one is unknown or repeated. */
static bool match_methods(Checker *checker, Decl *instance, Decls ordered) {
    bool matched = true;
    EACH (i, instance->methods) {
        Decl *method = instance->methods.items[i];
        const Decl *declared = require_method(checker, instance->class, method->ident);
        Decl **slot = declared ? &ordered.items[declared->method_index] : NULL;
        if (slot && *slot) report_duplicate(checker, method->ident, (*slot)->ident, "method");
        matched &= slot && !*slot;
        if (!slot) continue;
        *slot = method;
        method->method_index = declared->method_index;
        method->written = declared->written;
        method->type =
            substitute(checker, declared->type, &(Substitution){.types = {&instance->type, .count = 1}});
        add_mention(checker, (Mention){method->ident.span, declared->ident.span, method->type, declared,
                                       .within = method});
    }
    return matched;
}

static void resolve_methods(Checker *checker, Decl *instance) {
    Decls declared = instance->class->methods;
    Decls ordered = {NEW_ARRAY(checker->arena, Decl *, declared.count), declared.count, declared.count};
    if (!match_methods(checker, instance, ordered)) return;
    EACH (i, ordered) {
        if (ordered.items[i]) continue;
        Name name = declared.items[i]->ident.name;
        diag_help(diag_error(checker->errors, ERROR_BAD_INSTANCE, instance->ident.span,
                             "this instance of `%s` lacks the method `%s`", instance->ident.name, name),
                  "add `(method %s (params name...) (body BLOCK))`", name);
        return;
    }
    instance->methods = ordered;
}

void resolve_instance(Checker *checker, Decl *instance) {
    instance->type = resolve_head(checker, instance);
    resolve_constraints(checker, instance);
    EACH (i, instance->methods) {
        Decl *method = instance->methods.items[i];
        method->constraints = instance->constraints;
        method->var_uses = instance->var_uses;
        method->type = checker->invalid;
        method->stage = STAGE_RESOLVED;
    }
    Decl *class = instance->class;
    if (!class) return;
    if (class->builtin_class == CLASS_HASH || class->builtin_class == CLASS_NUM) {
        diag_error(checker->errors, ERROR_BAD_INSTANCE, instance->ident.span,
                   "a program cannot declare an instance of `%s`", class->ident.name);
        return;
    }
    resolve_decl(checker, class);
    if (instance->type->kind == TYPE_CON) register_instance(checker, instance);
    class->has_lost_instance |= instance->type->kind != TYPE_CON;
    if (!class->is_damaged) resolve_methods(checker, instance);
}
