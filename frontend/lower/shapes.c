/* Interning shapes, and naming them. */
#include "frontend/lower/shapes.h"

#include <string.h>

enum { LONGEST_NAME = 100 };

guint shape_hash(const void *shape) {
    const Shape *key = shape;
    uint64_t hash = (uintptr_t)key->decl;
    EACH (i, key->args) hash = (hash * 0x9e3779b97f4a7c15U >> 7) + (uintptr_t)key->args.items[i];
    return (guint)(hash ^ hash >> 32);
}

gboolean shape_equal(const void *a, const void *b) {
    const Shape *left = a;
    const Shape *right = b;
    if (left->decl != right->decl || left->args.count != right->args.count) return false;
    EACH (i, left->args)
        if (left->args.items[i] != right->args.items[i]) return false;
    return true;
}

void shapes_init(ShapeTable *table, Arena *arena, Program *program, MirProgram *mir) {
    *table = (ShapeTable){.arena = arena,
                          .program = program,
                          .mir = mir,
                          .interned = arena_table(arena, shape_hash, shape_equal),
                          .by_type = arena_table(arena, NULL, NULL),
                          .decl_facts = arena_table(arena, NULL, NULL)};
}

uint32_t shapes_depth(Shapes shapes) {
    uint32_t depth = 0;
    EACH (i, shapes) depth = MAX(depth, shapes.items[i]->depth);
    return depth;
}

Shape *shape_make(ShapeTable *table, Decl *decl, Shapes args) {
    Shape *shape = g_hash_table_lookup(table->interned, &(Shape){.decl = decl, .args = args});
    if (shape) return shape;
    shape = NEW(table->arena, Shape);
    shape->decl = decl;
    shape->depth = shapes_depth(args) + 1;
    shape->can_reach_code = !decl || data_facts(table, decl)->can_reach_code;
    EACH (i, args) {
        Shape *arg = args.items[i];
        PUSH(table->arena, shape->args, arg);
        shape->can_reach_code = shape->can_reach_code || (arg->can_reach_code && holds_argument(decl, i));
        if (arg->bad_ref)
            shape->bad_ref = arg->bad_ref;
        else if (shape_kind(shape) == BUILTIN_REF && arg->can_reach_code)
            shape->bad_ref = shape;
    }
    g_hash_table_add(table->interned, shape);
    return shape;
}

Shape *shape_builtin(ShapeTable *table, BuiltinType builtin, Shapes args) {
    return shape_make(table, table->program->builtin_types[builtin], args);
}

static Shape *substitute(ShapeTable *table, Type *type, Shapes type_args, uint32_t *variables_met) {
    type = type_resolve(type);
    if (type->kind == TYPE_VAR) {
        ++*variables_met;
        return type_args.items[type->index];
    }
    if (type->kind == TYPE_UNKNOWN) return shape_builtin(table, BUILTIN_UNIT, NO_SHAPES);
    Shape *shape = g_hash_table_lookup(table->by_type, type);
    if (shape) return shape;

    uint32_t met_before = *variables_met;
    Shapes args = {0};
    EACH (i, type->args)
        PUSH(table->arena, args, substitute(table, type->args.items[i], type_args, variables_met));
    if (type->kind == TYPE_FN)
        PUSH(table->arena, args, substitute(table, type->result, type_args, variables_met));
    shape = shape_make(table, type->kind == TYPE_FN ? NULL : type->decl, args);
    if (*variables_met == met_before) g_hash_table_insert(table->by_type, type, shape);
    return shape;
}

Shape *shape_of(ShapeTable *table, Type *type, Shapes type_args) {
    return substitute(table, type, type_args, &(uint32_t){0});
}

const char *applied_name(ShapeTable *table, const char *name, Shapes args) {
    if (args.count == 0) return name;
    g_autoptr(GString) text = g_string_new(name);
    EACH (i, args) {
        const char *arg = shape_name(table, args.items[i]);
        g_string_append_c(text, i ? ',' : '<');
        g_string_append(text, text->len + strlen(arg) <= LONGEST_NAME ? arg : "_");
    }
    return arena_printf(table->mir->arena, "%s>", text->str);
}

const char *shape_name(ShapeTable *table, Shape *shape) {
    if (!shape->name)
        shape->name = applied_name(table, shape->decl ? shape->decl->ident.name : "fn", shape->args);
    return shape->name;
}
