/* The rules that need to know a type's name: what a source yields, which field is meant, what `at` reads, and
 * what `try` unwraps. Each is settled as soon as its subject is known, which may be later in the declaration.
 */
#include "base/spelling.h"
#include "frontend/check/body.h"

static void abandon(CheckedBody *body, const Demand *demand) {
    EACH (i, demand->parts)
        if (demand->kind != DEMAND_TRY || i == 0)
            unify(body, demand->parts.items[i], give_up(body), demand->span);
}

static Type *element_of(CheckedBody *body, Type *source) {
    switch (type_builtin(source)) {
    case BUILTIN_LIST:
    case BUILTIN_SET:
    case BUILTIN_ITER: return source->args.items[0];
    case BUILTIN_STR: return scalar_type(body->checker, BUILTIN_CHAR);
    case BUILTIN_MAP:
        return builtin_type(body->checker, BUILTIN_PAIR, source->args.items[0], source->args.items[1]);
    case BUILTIN_NONE:
    case BUILTIN_INT:
    case BUILTIN_FLOAT:
    case BUILTIN_BOOL:
    case BUILTIN_UNIT:
    case BUILTIN_CHAR:
    case BUILTIN_FILE:
    case BUILTIN_REF:
    case BUILTIN_OPTION:
    case BUILTIN_RESULT:
    case BUILTIN_PAIR:
    case BUILTIN_TRIPLE:
    case BUILTIN_COUNT: break;
    }
    return NULL;
}

static void provide(CheckedBody *body, Type *actual, Type *wanted, Span span) {
    if (!fits(body, actual, wanted, span)) report_mismatch(body, span, actual, wanted);
}

/* What is only read may pass for a function with more effects. What is stored into may not. */
static void provide_part(CheckedBody *body, const Term *term, Type *actual, Type *wanted) {
    if (!term->is_place)
        provide(body, actual, wanted, term->span);
    else if (!unify(body, actual, wanted, term->span))
        report_mismatch(body, term->span, wanted, actual);
}

static bool settle_source(CheckedBody *body, const Demand *demand, Type *source) {
    Type *element = element_of(body, source);
    if (!element) {
        Diagnostic *error = diag_error(body->errors, ERROR_TYPE_MISMATCH, demand->span,
                                       "expected a List, Set, Map, Str or Iter to go through, found `%s`",
                                       show_type(body, source));
        if (type_builtin(source) == BUILTIN_INT) diag_help(error, "count with `(app range 0 n)`");
        return false;
    }
    provide(body, element, demand->parts.items[0], demand->span);
    return true;
}

/* The one constructor of a type with named fields. Reports any other type. */
static const Ctor *require_record(CheckedBody *body, Type *type, Ident field) {
    const Decl *data = type->kind == TYPE_CON ? type->decl : NULL;
    if (data && data->is_damaged) return NULL;
    if (data && data->is_private && data->module != body->decl->module) {
        diag_note(diag_error(body->errors, ERROR_PRIVATE_NAME, field.span,
                             "the field `%s` is hidden, because `%s` is private", field.name,
                             data->ident.name),
                  data->ident.span, "it is declared `(private)`");
        return NULL;
    }
    if (data && data->ctors.count == 1 && data->ctors.items[0]->field_by_name) return data->ctors.items[0];
    Diagnostic *error = diag_error(body->errors, ERROR_FIELD, field.span, "`%s` has no field `%s`",
                                   show_type(body, type), field.name);
    if (data && data->ctors.count > 0)
        diag_help(error, "`get` and `with` need a type with one constructor and named fields; take this one "
                         "apart with `match`");
    return NULL;
}

static const Field *require_field(CheckedBody *body, const Ctor *ctor, Ident name) {
    enum { LONGEST_LISTING = 200 };
    const Field *field = g_hash_table_lookup(ctor->field_by_name, name.name);
    if (field) return field;
    Diagnostic *error = diag_error(body->errors, ERROR_FIELD, name.span, "`%s` has no field `%s`",
                                   ctor->data->ident.name, name.name);
    Spelling spelling = {.word = name.name};
    g_autoptr(GString) listing = g_string_new(NULL);
    for (uint32_t i = 0; diagnostics_listening(body->errors) && i < ctor->fields.count; i++) {
        Name other = ctor->fields.items[i].ident.name;
        if (other) spelling_offer(&spelling, other);
        if (other && listing->len < LONGEST_LISTING) g_string_append_printf(listing, " `%s`", other);
    }
    if (!suggest_spelling(error, name.span, spelling.best))
        diag_help(error, "its fields include%s", listing->str);
    return NULL;
}

static bool settle_fields(CheckedBody *body, const Demand *demand, Type *record) {
    const Term *term = demand->term;
    const Ctor *ctor = require_record(body, record, term->record.fields.items[0].name);
    if (!ctor) return false;
    bool all_known = true;
    EACH (i, term->record.fields) {
        FieldUse *use = &term->record.fields.items[i];
        const Field *field = require_field(body, ctor, use->name);
        all_known &= field != NULL;
        if (!field) continue;
        use->index = field - ctor->fields.items;
        Type *type = substitute(body->checker, field->type, &(Substitution){.types = record->args}),
             *part = demand->parts.items[i];
        add_mention(body->checker,
                    (Mention){use->name.span, field->ident.span, type, ctor->data, .within = body->decl});
        if (!use->value)
            provide_part(body, term, type, part);
        else if (!unify(body, part, type, use->value->span))
            report_mismatch(body, use->value->span, part, type);
    }
    return all_known;
}

static void report_not_indexable(CheckedBody *body, Span span, Type *subject) {
    Diagnostic *error = diag_error(body->errors, ERROR_TYPE_MISMATCH, span,
                                   "`at` needs a List, a Str or a Map, found `%s`", show_type(body, subject));
    BuiltinType builtin = type_builtin(subject);
    if (builtin == BUILTIN_SET) diag_help(error, "ask a Set with `set_has`");
    if (builtin == BUILTIN_ITER) diag_help(error, "`collect` it into a List first");
    if (builtin == BUILTIN_REF) diag_help(error, "read its content with `ref_get`");
    if (subject->kind == TYPE_CON && subject->decl->ctors.count > 0)
        diag_help(error, "read a field with `get`, or take the value apart with `match`");
}

static bool settle_at(CheckedBody *body, const Demand *demand, Type *subject) {
    const Term *term = demand->term;
    BuiltinType builtin = type_builtin(subject);
    if (builtin != BUILTIN_LIST && builtin != BUILTIN_STR && builtin != BUILTIN_MAP) {
        report_not_indexable(body, demand->span, subject);
        return false;
    }
    if (builtin != BUILTIN_MAP && term->at.fallback) {
        diag_help(diag_error(body->errors, ERROR_TYPE_MISMATCH, term->at.fallback->span,
                             "only the `at` of a Map takes a default, and this is `%s`",
                             show_type(body, subject)),
                  "leave the default out; an index that is out of range panics");
        return false;
    }
    Type *integer = scalar_type(body->checker, BUILTIN_INT);
    Type *index = builtin == BUILTIN_MAP ? subject->args.items[0] : integer;
    Type *element = builtin == BUILTIN_STR ? integer : subject->args.items[subject->args.count - 1];
    provide_part(body, term, element, demand->parts.items[0]);
    provide(body, demand->parts.items[1], index, term->at.index->span);
    if (builtin == BUILTIN_MAP)
        PUSH(body->arena, body->obligations,
             ((Obligation){body->checker->program->builtin_classes[CLASS_HASH], index, {"at", term->span}}));
    return true;
}

static bool settle_try(CheckedBody *body, const Demand *demand, Type *subject) {
    BuiltinType builtin = type_builtin(subject);
    if (builtin != BUILTIN_OPTION && builtin != BUILTIN_RESULT) {
        diag_error(body->errors, ERROR_TYPE_MISMATCH, demand->span,
                   "`try` needs an Option or a Result, found `%s`", show_type(body, subject));
        return false;
    }
    provide(body, subject->args.items[0], demand->parts.items[0], demand->term->span);
    Type *returned = builtin_type(body->checker, builtin, new_unknown(body),
                                  builtin == BUILTIN_RESULT ? subject->args.items[1] : NULL);
    if (!unify(body, returned, demand->parts.items[1], demand->term->span))
        diag_help(diag_error(body->errors, ERROR_TYPE_MISMATCH, demand->term->span,
                             "this `try` may return `%s`, but the function's result is `%s`",
                             show_type(body, returned), show_type(body, demand->parts.items[1])),
                  "`try` returns an `Err` or a `None` as it is; use `match` to turn it into something else");
    return true;
}

static bool settle(CheckedBody *body, const Demand *demand, Type *subject) {
    switch (demand->kind) {
    case DEMAND_SOURCE: return settle_source(body, demand, subject);
    case DEMAND_FIELDS: return settle_fields(body, demand, subject);
    case DEMAND_AT: return settle_at(body, demand, subject);
    case DEMAND_TRY: return settle_try(body, demand, subject);
    }
    g_assert_not_reached();
}

static void attempt(CheckedBody *body, Demand *demand) {
    Type *subject = type_resolve(demand->subject);
    if (subject->kind == TYPE_UNKNOWN) {
        demand->next = subject->waiting;
        subject->waiting = demand;
        return;
    }
    demand->settled = true;
    if (subject->kind == TYPE_INVALID || !settle(body, demand, subject)) abandon(body, demand);
}

void add_demand(CheckedBody *body, Demand demand) {
    if (type_resolve(demand.subject)->kind != TYPE_UNKNOWN) {
        attempt(body, &demand);
        return;
    }
    Demand *waiting = arena_copy(body->arena, &demand, sizeof demand);
    PUSH(body->arena, body->demands, waiting);
    attempt(body, waiting);
}

void settle_ready_demands(CheckedBody *body) {
    while (body->ready.count > 0) attempt(body, body->ready.items[--body->ready.count]);
}

void report_unsettled_demands(CheckedBody *body) {
    settle_ready_demands(body);
    bool explained = body->tainted;
    EACH (i, body->demands) {
        const Demand *demand = body->demands.items[i];
        if (demand->settled) continue;
        if (!explained)
            diag_help(diag_error(body->errors, ERROR_UNDETERMINED_TYPE, demand->span,
                                 "the type here must be known, but nothing in `%s` determines it",
                                 body->decl->ident.name),
                      "give it with `(the TYPE TERM)`, or write a `lam`'s parameter as `(name TYPE)`");
        unify(body, demand->subject, give_up(body), demand->span);
        settle_ready_demands(body);
    }
}
