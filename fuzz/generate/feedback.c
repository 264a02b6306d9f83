/* Values that a later iteration of a loop or a recursion builds on. Left to chance, `(assign s (str s s))` in
 * three nested loops would fill the memory. So such a value is one of:
 *   - another variable, unchanged, unless this iteration computed it from one that grows;
 *   - the old value with one update, made from variables that do not grow;
 *   - any term over the variables that do not grow;
 *   - any term at all, replaced at run time if it has become large.
 *
 * A function that appends its parameter once for each of that parameter's elements squares its size, and four
 * calls in a row never end. So in a walk over a value of unknown size, all from outside counts as growing. */
#include "fuzz/generate/generator.h"

enum { LONGEST_SHOWN = 100 };

void emit_limit_declaration(Generator *g) {
    g->limit = gen_global_name(g, "limit");
    emit(
        g,
        "(fn %s (type (forall (vars a) (where (Show a)) (fn-type (params a a) (ret a)))) (params value small)"
        " (body (if (app lt (app str_len (str value)) %d) value small)))",
        g->limit, LONGEST_SHOWN);
}

GenContext context_without_growing(const Generator *g, GenContext context) {
    context.first_growing = g->scope.count;
    context.may_recurse = false;
    return context;
}

void emit_limited(Generator *g, GenContext context, const GenType *type) {
    if (gen_has(type, TRAIT_BOUNDED)) {
        emit_term(g, context, type);
    } else if (gen_has(type, TRAIT_MEASURABLE) && context.depth > 0) {
        emit(g, "(app %s ", g->limit);
        emit_term(g, context, type);
        emit(g, " ");
        emit_term(g, context_without_growing(g, context_of_leaf(context_of_leaf(context))), type);
        emit(g, ")");
    } else {
        emit_term(g, context_without_growing(g, context), type);
    }
}

static bool emit_update(Generator *g, GenContext context, GenVariable old);

/* `(with r (field UPDATE))`, where the update starts from the field's own value if it can; or the same as a
 * constructor around a `get` of every field. */
static void emit_field_update(Generator *g, GenContext context, GenVariable old) {
    const GenCtor *ctor = &old.type->data->ctors.items[0];
    GenTypes fields = gen_fields(g->arena, old.type, ctor);
    uint32_t index = random_below(&g->random, fields.count);
    bool is_spelled_out = gen_chance(g, 35);
    g->growing_uses += old.may_grow;
    g->unbounded_uses++;
    emit_the(g, old.type);
    emit(g, is_spelled_out ? "(app %s" : "(with %s", is_spelled_out ? ctor->name : old.name);
    EACH (i, fields) {
        const char *name = gen_field_name(g->arena, old.type->data, i);
        GenVariable field = {.name = arena_printf(g->arena, "(get %s %s)", old.name, name),
                             .type = fields.items[i]};
        if (i != index) {
            if (is_spelled_out) emit(g, " %s", field.name);
            continue;
        }
        emit(g, is_spelled_out ? " " : " (%s ", name);
        if (!emit_update(g, context_of_operand(context), field))
            emit_term(g, context_of_operand(context), field.type);
        if (!is_spelled_out) emit(g, ")");
    }
    emit(g, "))");
}

/* Puts the old value inside a new one, as a linked list grows. */
static bool emit_wrapping(Generator *g, GenContext context, GenVariable old) {
    EACH (c, old.type->data->ctors) {
        const GenCtor *ctor = &old.type->data->ctors.items[c];
        GenTypes fields = gen_fields(g->arena, old.type, ctor);
        uint32_t slot = 0;
        while (slot < fields.count && !gen_same(fields.items[slot], old.type)) slot++;
        if (slot == fields.count) continue;
        emit(g, "(app %s", ctor->name);
        EACH (i, fields) {
            emit(g, " ");
            if (i == slot)
                emit_use(g, &old);
            else
                emit_term(g, context_of_leaf(context), fields.items[i]);
        }
        emit(g, ")");
        return true;
    }
    return false;
}

static bool emit_update(Generator *g, GenContext context, GenVariable old) {
    if (old.type->kind != TYPE_CON) return false;
    if (context.depth >= 0 && !gen_has(old.type, TRAIT_BOUNDED) && gen_chance(g, 15)) {
        emit_update_by_place(g, context, old);
        return true;
    }
    if (!old.type->data->is_record)
        return emit_wrapping(g, context, old) || emit_update_call(g, context, old);
    emit_field_update(g, context, old);
    return true;
}

void emit_fed_back(Generator *g, GenContext context, const GenType *type, const GenVariable *old) {
    if (old && gen_chance(g, 65) && emit_update(g, context_without_growing(g, context), *old)) return;
    const GenVariable *other = gen_chance(g, 35) ? gen_find_typed(g, context, type) : NULL;
    if (other && !other->is_multiple)
        emit_use(g, other);
    else if (gen_chance(g, 50))
        emit_limited(g, context, type);
    else
        emit_term(g, context_without_growing(g, context), type);
}
