/* Patterns, and the matches that are made of them. */
#include "fuzz/generate/generator.h"

typedef struct {
    int depth;
    bool may_fail, may_bind, may_grow;
} PatternPlace;

static void emit_pattern(Generator *g, PatternPlace context, const GenType *type);

static void emit_name(Generator *g, const GenType *type, bool may_grow) {
    GenVariable variable = gen_fresh(g, type, may_grow);
    emit(g, "%s", variable.name);
    gen_declare(g, variable);
}

static void emit_fields(Generator *g, PatternPlace context, const GenType *type, const GenCtor *ctor) {
    GenTypes fields = gen_fields(g->arena, type, ctor);
    emit(g, fields.count > 0 ? "(%s" : "%s", ctor->name);
    context.depth = fields.count > 4 ? 0 : context.depth - 1;
    EACH (i, fields) {
        emit(g, " ");
        emit_pattern(g, context, fields.items[i]);
    }
    if (fields.count > 0) emit(g, ")");
}

/* A constructor's field, or with a NULL constructor a List's element. */
typedef struct {
    const GenCtor *ctor;
    uint32_t index, count;
    const GenType *type;
} PatternPart;
typedef VEC(PatternPart) PatternParts;

static PatternParts parts_of(Generator *g, const GenType *type) {
    PatternParts parts = {0};
    EACH (c, type->data->ctors) {
        const GenCtor *ctor = &type->data->ctors.items[c];
        GenTypes fields = gen_fields(g->arena, type, ctor);
        EACH (i, fields) PUSH(g->arena, parts, ((PatternPart){ctor, i, fields.count, fields.items[i]}));
    }
    for (uint32_t count = 1; gen_is(type, BUILTIN_LIST) && count <= 3; count++)
        for (uint32_t i = 0; i < count; i++)
            PUSH(g->arena, parts, ((PatternPart){NULL, i, count, type->args.items[0]}));
    return parts;
}

static void emit_alternative(Generator *g, PatternPlace context, const PatternPart *binder,
                             const char *name) {
    emit(g, " (%s", binder->ctor ? binder->ctor->name : "list");
    for (const PatternPart *first = binder - binder->index, *part = first; part < first + binder->count;
         part++) {
        emit(g, " ");
        if (part == binder)
            emit(g, "%s", name);
        else
            emit_pattern(g, context, part->type);
    }
    emit(g, ")");
}

/* Each alternative binds the same name, to any part of that name's type. */
static bool emit_binding_or(Generator *g, PatternPlace context, const GenType *type) {
    PatternParts parts = parts_of(g, type);
    if (parts.count == 0) return false;
    GenVariable variable =
        gen_fresh(g, parts.items[random_below(&g->random, parts.count)].type, context.may_grow);
    context.may_bind = false;
    context.depth--;
    emit(g, "(or");
    for (uint32_t left = gen_between(g, 2, 3); left > 0; left--) {
        uint32_t index = random_below(&g->random, parts.count);
        while (!gen_same(parts.items[index].type, variable.type)) index = (index + 1) % parts.count;
        emit_alternative(g, context, &parts.items[index], variable.name);
    }
    emit(g, ")");
    gen_declare(g, variable);
    return true;
}

static bool emit_refutable(Generator *g, PatternPlace context, const GenType *type) {
    const GenData *data = type->data;
    if (context.may_bind && gen_chance(g, 15) && emit_binding_or(g, context, type)) return true;
    if (gen_chance(g, 10)) {
        context.may_bind = false;
        emit(g, "(or ");
        emit_pattern(g, context, type);
        emit(g, " ");
        emit_pattern(g, context, type);
        emit(g, ")");
    } else if (data->ctors.count > 0) {
        emit_fields(g, context, type, &data->ctors.items[random_below(&g->random, data->ctors.count)]);
    } else if (data->builtin == BUILTIN_LIST) {
        context.depth--;
        emit(g, "(list");
        for (uint32_t left = gen_between(g, 0, 3); left > 0; left--) {
            emit(g, " ");
            emit_pattern(g, context, type->args.items[0]);
        }
        emit(g, ")");
    } else if (data->arity == 0 && data->builtin != BUILTIN_FLOAT) {
        emit_literal(g, data->builtin);
    } else {
        return false;
    }
    return true;
}

static bool emit_structure(Generator *g, PatternPlace context, const GenType *type) {
    if (type->kind != TYPE_CON || context.depth <= 0 || !gen_chance(g, 30 * (uint32_t)context.depth))
        return false;
    if (context.may_fail) return emit_refutable(g, context, type);
    if (type->data->ctors.count != 1 || type->data->ctors.items[0].fields.count == 0) return false;
    emit_fields(g, context, type, &type->data->ctors.items[0]);
    return true;
}

static void emit_pattern(Generator *g, PatternPlace context, const GenType *type) {
    if (context.may_bind && !context.may_grow && context.depth > 0 && gen_chance(g, 8)) {
        emit(g, "(as ");
        emit_name(g, type, context.may_grow);
        emit(g, " ");
        emit_pattern(g, context, type);
        emit(g, ")");
        return;
    }
    if (emit_structure(g, context, type)) return;
    if (context.may_bind && gen_chance(g, 85))
        emit_name(g, type, context.may_grow);
    else
        emit(g, "_");
}

void emit_binding_pattern(Generator *g, const GenType *type, bool may_grow) {
    emit_pattern(g, (PatternPlace){.depth = 2, .may_bind = true, .may_grow = may_grow}, type);
}

void emit_ctor_pattern(Generator *g, const GenType *type, const GenCtor *ctor, bool may_grow) {
    GenTypes fields = gen_fields(g->arena, type, ctor);
    emit(g, fields.count > 0 ? "(%s" : "%s", ctor->name);
    EACH (i, fields) {
        emit(g, " ");
        emit_name(g, fields.items[i], may_grow);
    }
    if (fields.count > 0) emit(g, ")");
}

static bool is_worth_matching(const GenVariable *variable, const void *unused) {
    (void)unused;
    const GenType *type = variable->type;
    return type->kind == TYPE_CON && (type->data->ctors.count > 0 || gen_is(type, BUILTIN_LIST));
}

static const GenType *emit_subject(Generator *g, GenContext context, const GenVariable *variable) {
    if (variable) {
        emit_use(g, variable);
        return variable->type;
    }
    const GenType *type = gen_choose_type(g, context, 0);
    if (gen_chance(g, 20)) type = gen_apply(g, BUILTIN_PAIR, type, gen_choose_type(g, context, 0));
    emit_term(g, context_of_operand(context), type);
    return type;
}

/* The names from `first` on were bound by matching the subject, which is NULL unless it is a variable. */
static void mark_parts(Generator *g, uint32_t first, const GenVariable *subject) {
    for (uint32_t i = first; i < g->scope.count; i++)
        g->scope.items[i].is_part = subject && !subject->is_multiple;
}

static void finish_case(Generator *g, GenContext context, const GenType *type, uint32_t outer,
                        const GenVariable *subject) {
    mark_parts(g, outer, subject);
    emit_block(g, context_of_branch(context), type);
    emit(g, ")");
    g->scope.count = outer;
}

bool emit_match(Generator *g, GenContext context, const GenType *type) {
    uint32_t outer = g->scope.count, uses = g->growing_uses;
    emit(g, "(match ");
    const GenVariable *variable = gen_chance(g, 65) ? gen_find(g, context, is_worth_matching, NULL) : NULL;
    const GenType *subject = emit_subject(g, context, variable);
    PatternPlace pattern = {
        .depth = 3, .may_fail = true, .may_bind = true, .may_grow = g->growing_uses != uses};

    bool by_ctor = subject->kind == TYPE_CON && subject->data->ctors.count > 0 && gen_chance(g, 60);
    bool is_wide = subject->kind == TYPE_CON && subject->data->ctors.count == 0 &&
                   subject->data->arity == 0 && gen_chance(g, 30);
    for (uint32_t left = is_wide ? gen_between(g, 4, 7) : gen_between(g, !by_ctor, 2 - by_ctor); left > 0;
         left--) {
        emit(g, " (case ");
        emit_pattern(g, pattern, subject);
        if (gen_chance(g, is_wide ? 10 : 40)) {
            emit(g, " (when ");
            emit_condition(g, context);
            emit(g, ")");
        }
        finish_case(g, is_wide ? context_of_leaf(context) : context, type, outer, variable);
    }
    pattern.may_fail = false;
    for (uint32_t i = 0; i < (by_ctor ? subject->data->ctors.count : 1); i++) {
        emit(g, " (case ");
        if (by_ctor)
            emit_fields(g, pattern, subject, &subject->data->ctors.items[i]);
        else
            emit_pattern(g, pattern, subject);
        finish_case(g, context, type, outer, variable);
    }
    emit(g, ")");
    return true;
}

/* The constructor again, with most fields as they were bound, from `first` on. */
static void emit_rebuilt(Generator *g, GenContext context, const GenType *type, const GenCtor *ctor,
                         uint32_t first) {
    emit_the(g, type);
    emit(g, "(app %s", ctor->name);
    EACH (i, ctor->fields) {
        GenVariable field = g->scope.items[first + i];
        emit(g, " ");
        if (gen_chance(g, 80) && emit_recursive_call(g, context_of_operand(context), field.type)) continue;
        if (gen_chance(g, ctor->fields.count > 4 ? 90 : 50))
            emit_use(g, &field);
        else
            emit_term(g, context_of_operand(context), field.type);
    }
    emit(g, "))");
}

/* Takes a value apart and builds its like, which invites reuse in place. */
bool emit_rebuild(Generator *g, GenContext context, const GenType *type) {
    const GenVariable *subject = gen_find_typed(g, context, type);
    if (!subject || type->kind != TYPE_CON || type->data->ctors.count == 0) return false;
    uint32_t outer = g->scope.count;
    emit(g, "(match ");
    emit_use(g, subject);
    EACH (c, type->data->ctors) {
        const GenCtor *ctor = &type->data->ctors.items[c];
        emit(g, " (case ");
        emit_ctor_pattern(g, type, ctor, subject->may_grow);
        mark_parts(g, outer, subject);
        emit_statements(g, context_of_branch(context), gen_chance(g, 25));
        emit(g, " ");
        if (ctor->fields.count > 0 && gen_chance(g, 85))
            emit_rebuilt(g, context, type, ctor, outer);
        else
            emit_term(g, context_of_branch(context), type);
        emit(g, ")");
        g->scope.count = outer;
    }
    emit(g, ")");
    return true;
}
