/* The types of patterns, and the names that they bind. */
#include "frontend/check/body.h"

typedef struct {
    CheckedBody *body;
    bool sound;         /* no error hides what the pattern covers */
    bool in_or;         /* inside an `or` */
    bool or_binds_name; /* has been reported */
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

static void check_binder(PatternCheck *check, const Pattern *pattern) {
    if (check->in_or && !check->or_binds_name)
        diag_help(diag_error(check->body->errors, ERROR_BAD_PATTERN, pattern->span,
                             "an `or` pattern cannot bind `%s`", pattern->local->ident.name),
                  "write `_`, or give each choice a `case` of its own");
    check->or_binds_name |= check->in_or;
    bind_local(check->body, pattern->local, pattern->type);
}

static void check_or(PatternCheck *check, const Pattern *pattern) {
    bool was_in_or = check->in_or;
    check->in_or = true;
    check_all_parts(check, pattern, pattern->type);
    check->in_or = was_in_or;
}

static void check_part(PatternCheck *check, Pattern *pattern, Type *type) {
    pattern->type = type;
    check->sound &= pattern->kind != PATTERN_INVALID && type_resolve(type)->kind != TYPE_INVALID;
    switch (pattern->kind) {
    case PATTERN_INVALID: give_up(check->body); break;
    case PATTERN_ANY: break;
    case PATTERN_BIND: check_binder(check, pattern); break;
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
    if (!check.or_binds_name) report_repeated_locals(body, first);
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
