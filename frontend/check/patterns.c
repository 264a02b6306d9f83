/* The types of patterns, and the names that they bind. */
#include "frontend/check/body.h"

typedef struct {
    CheckedBody *body;
    bool sound; /* no error hides what the pattern covers */
} PatternCheck;

static void check_part(PatternCheck *check, Pattern *pattern, Type *type);

static bool expect_pattern(PatternCheck *check, const Pattern *pattern, Type *found) {
    CheckedBody *body = check->body;
    if (unify(body, found, pattern->type, pattern->span)) return true;
    diag_error(body->errors, ERROR_TYPE_MISMATCH, pattern->span,
               "expected a pattern for `%s`, found one for `%s`", show_type(body, pattern->type),
               show_type(body, found));
    check->sound = false;
    return false;
}

static void check_all_parts(PatternCheck *check, const Pattern *pattern, Type *type) {
    EACH (i, pattern->parts) check_part(check, pattern->parts.items[i], type);
}

/* The types of the constructor's fields; NULL if the pattern does not fit them. */
static Type **field_types(PatternCheck *check, Pattern *pattern) {
    CheckedBody *body = check->body;
    const Ctor *ctor = pattern->ctor =
        require_name(body->checker, body->decl->module, SPACE_CTOR, pattern->ctor_name, NULL);
    if (!ctor || ctor->data->is_damaged || !has_room(body->checker, pattern->span)) return NULL;
    Types type_args;
    Type *type = instantiate_ctor(body, ctor, pattern->ctor_name, &type_args);
    if (!expect_pattern(check, pattern, ctor->fields.count ? type->result : type)) return NULL;
    if (pattern->parts.count == ctor->fields.count)
        return ctor->fields.count ? type->args.items : &pattern->type;
    diag_help(diag_error(body->errors, ERROR_ARGUMENT_COUNT, pattern->span,
                         "`%s` has %u field%s, but this pattern has %u", pattern->ctor_name.name,
                         ctor->fields.count, ctor->fields.count == 1 ? "" : "s", pattern->parts.count),
              "give a pattern for each field; `_` ignores one");
    return NULL;
}

static void check_ctor(PatternCheck *check, Pattern *pattern) {
    Type **types = field_types(check, pattern);
    if (!types) {
        pattern->kind = PATTERN_INVALID;
        check->sound = false;
    }
    EACH (i, pattern->parts)
        check_part(check, pattern->parts.items[i], types ? types[i] : give_up(check->body));
}

static void check_list(PatternCheck *check, const Pattern *pattern) {
    Type *element = new_unknown(check->body);
    bool fitting =
        expect_pattern(check, pattern, builtin_type(check->body->checker, BUILTIN_LIST, element, NULL));
    check_all_parts(check, pattern, fitting ? element : give_up(check->body));
}

static void report_unbound(CheckedBody *body, const Local *local, const Pattern *alternative) {
    Diagnostic *error = diag_error(body->errors, ERROR_BAD_PATTERN, alternative->span,
                                   "this alternative does not bind `%s`", local->ident.name);
    diag_note(error, local->ident.span, "another alternative binds it here");
    diag_help(error,
              "all alternatives of an `or` bind the same names; write `_`, or give each a `case` of its own");
}

static void expect_same_type(CheckedBody *body, const Local *first, const Local *twin) {
    if (unify(body, twin->type, first->type, twin->ident.span)) return;
    Diagnostic *error =
        diag_error(body->errors, ERROR_TYPE_MISMATCH, twin->ident.span,
                   "`%s` is a `%s` here, but a `%s` in the first alternative", twin->ident.name,
                   show_type(body, twin->type), show_type(body, first->type));
    diag_note(error, first->ident.span, "the first alternative binds it here");
}

/* To an editor, a twin is one more mention of the local that the case's body sees. */
static void redirect_mentions(CheckedBody *body, uint32_t first, const Local *twin, const Local *local) {
    Program *program = body->checker->program;
    for (uint32_t i = first; i < program->mentions.count; i++) {
        Mention *mention = &program->mentions.items[i];
        if (mention->local && mention->definition.start == twin->ident.span.start)
            mention->definition = local->ident.span;
    }
}

/* The first alternative's locals are in scope, from the index `first_index` on. A later one hides them with
 * its twins while it is checked. Names that only it binds are added to `strays`. */
static void check_later_alternative(PatternCheck *check, const Pattern *first, uint32_t first_index,
                                    Pattern *later, Locals *strays) {
    CheckedBody *body = check->body;
    uint32_t outer = body->scope.count, later_index = body->decl->local_count;
    uint32_t first_mention = body->checker->program->mentions.count;
    check_part(check, later, first->type);
    report_repeated_locals(body, outer);
    EACH (i, first->bound) {
        const Local *local = first->bound.items[i];
        Local *twin = g_hash_table_lookup(body->locals, local->ident.name);
        if (twin->index < later_index)
            report_unbound(body, local, later);
        else
            expect_same_type(body, local, twin);
        redirect_mentions(body, first_mention, twin, local);
        PUSH(body->arena, later->bound, twin);
    }
    for (uint32_t i = outer; i < body->scope.count; i++) {
        Local *local = body->scope.items[i];
        if (!local->shadowed || local->shadowed->index < first_index) PUSH(body->arena, *strays, local);
    }
    leave_scope(body, outer, later->span);
}

/* What follows sees the first alternative's locals. */
static void check_or(PatternCheck *check, const Pattern *pattern) {
    CheckedBody *body = check->body;
    Pattern *first = pattern->parts.items[0];
    uint32_t outer = body->scope.count, first_index = body->decl->local_count;
    check_part(check, first, pattern->type);
    for (uint32_t i = outer; i < body->scope.count; i++)
        PUSH(body->arena, first->bound, body->scope.items[i]);
    Locals strays = {0};
    for (uint32_t i = 1; i < pattern->parts.count; i++)
        check_later_alternative(check, first, first_index, pattern->parts.items[i], &strays);
    EACH (i, strays) {
        Local *stray = strays.items[i];
        const Local *visible = g_hash_table_lookup(body->locals, stray->ident.name);
        if (visible && visible->index >= first_index) continue;
        report_unbound(body, stray, first);
        bind_local(body, stray, stray->type); /* so that its uses are not reported as well */
    }
}

static void check_part(PatternCheck *check, Pattern *pattern, Type *type) {
    pattern->type = type;
    check->sound &= pattern->kind != PATTERN_INVALID && type_resolve(type)->kind != TYPE_INVALID;
    switch (pattern->kind) {
    case PATTERN_INVALID: give_up(check->body); break;
    case PATTERN_ANY: break;
    case PATTERN_BIND:
    case PATTERN_AS:
        bind_local(check->body, pattern->local, type);
        check_all_parts(check, pattern, type);
        break;
    case PATTERN_LITERAL: expect_pattern(check, pattern, literal_type(check->body, pattern->literal)); break;
    case PATTERN_CTOR: check_ctor(check, pattern); break;
    case PATTERN_LIST: check_list(check, pattern); break;
    case PATTERN_OR: check_or(check, pattern); break;
    }
}

bool check_pattern(CheckedBody *body, Pattern *pattern, Type *type) {
    uint32_t first = body->scope.count;
    PatternCheck check = {body, .sound = true};
    check_part(&check, pattern, type);
    report_repeated_locals(body, first);
    return check.sound && !body->too_large;
}

void check_irrefutable(CheckedBody *body, Pattern *pattern, Type *type, const char *binder) {
    if (!check_pattern(body, pattern, type) || pattern->kind == PATTERN_BIND) return;
    const char *missing = find_missing_pattern(body, (Patterns){&pattern, .count = 1}, pattern->span);
    if (missing)
        diag_help(diag_error(body->errors, ERROR_NOT_EXHAUSTIVE, pattern->span,
                             "the pattern of a `%s` must fit every value, but this one misses `%s`", binder,
                             missing),
                  "bind a name, and take it apart with `match`");
}
