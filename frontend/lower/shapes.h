/* Shapes: types without variables or effects, and how a value of each is spread over MIR words.
 *
 * A data type is inline, a tag and its fields' words, unless it is recursive or wide; then it is one
 * reference. The constructors of an inline sum use the same words for fields of the same MIR type, and those
 * that the present constructor does not use are zero, so that every reference among them can always be
 * released.
 */
#ifndef FRONTEND_LOWER_SHAPES_H
#define FRONTEND_LOWER_SHAPES_H

#include "frontend/check/program.h"
#include "mir/build.h"

typedef struct LoweringJob LoweringJob;
typedef struct Shape Shape;
typedef VEC(Shape *) Shapes;

typedef struct {
    Shapes fields;
    uint32_t *starts;    /* where each field's words start among `words`, and one more for their end */
    MirFields words;     /* those of the fields, one after another */
    uint32_t *positions; /* inline: where each of these words is among the value's */
    MirLayout *layout;   /* boxed */
} CtorShape;

typedef enum {
    DERIVED_EQ,
    DERIVED_COMPARE,
    DERIVED_SHOW,
    DERIVED_HASH,
    DERIVED_SHOW_EXACTLY, /* with Floats as `float_repr` writes them */
    DERIVED_COUNT
} Derived;

/* Equal shapes are one object. */
struct Shape {
    Decl *decl;  /* NULL for a function type */
    Shapes args; /* of a function type: the parameters, then the result */
    uint32_t depth;
    bool can_reach_code; /* a function, Iter or Ref is somewhere in it */
    Shape *bad_ref;      /* a Ref among it and its arguments whose content can reach code, or NULL */

    /* Filled in on demand by the functions below. */
    const char *name;
    bool has_words, is_boxed, is_complete;
    MirFields words;
    CtorShape *ctors;
    LoweringJob *derived[DERIVED_COUNT];
};

typedef struct {
    Arena *arena; /* for what the MIR does not keep */
    Program *program;
    MirProgram *mir;
    GHashTable *interned;
    GHashTable *by_type;    /* from a Type without variables */
    GHashTable *decl_facts; /* from a data declaration */
    Shapes unfinished;      /* they have a MIR type that may still lack its layout or signature */
} ShapeTable;

void shapes_init(ShapeTable *table, Arena *arena, Program *program, MirProgram *mir);
/* Fills in each List, Map, Ref and closure type that nothing has looked into. */
void shapes_finish(ShapeTable *table);

/* These two treat a declaration and its arguments as a key. */
guint shape_hash(const void *shape);
gboolean shape_equal(const void *a, const void *b);

#define SHAPES(...)                                                                                          \
    ((Shapes){.items = (Shape *[]){__VA_ARGS__}, .count = sizeof((Shape *[]){__VA_ARGS__}) / sizeof(Shape *)})
#define NO_SHAPES ((Shapes){0})

Shape *shape_make(ShapeTable *table, Decl *decl, Shapes args);
Shape *shape_builtin(ShapeTable *table, BuiltinType builtin, Shapes args);
Shape *shape_of(ShapeTable *table, Type *type, Shapes type_args);
uint32_t shapes_depth(Shapes shapes);
/* `name<args>`, cut short if it is long. Lives as long as the MIR. */
const char *applied_name(ShapeTable *table, const char *name, Shapes args);
const char *shape_name(ShapeTable *table, Shape *shape);

MirFields shape_words(ShapeTable *table, Shape *shape);
/* The shape that stands for this one in the MIR: a Map for a Set, a function for an Iter, else itself. */
Shape *shape_stand_in(ShapeTable *table, Shape *shape);
/* The MIR type of a List, Map, Set, Ref, Iter or function, with its layout or signature filled in. */
MirType *shape_type(ShapeTable *table, Shape *shape);
/* The one layout of a List, Map, Set or Ref. */
MirLayout *shape_layout(ShapeTable *table, Shape *shape);
const CtorShape *shape_ctor(ShapeTable *table, Shape *shape, uint32_t index);

static inline BuiltinType shape_kind(const Shape *shape) {
    return shape->decl ? shape->decl->builtin : BUILTIN_NONE;
}

static inline Shape *shape_result(const Shape *function) {
    return function->args.items[function->args.count - 1];
}

/* What holds for a data declaration whatever its arguments. */
typedef struct {
    bool is_recursive; /* so that it has no finite inline form */
    bool can_reach_code;
} DataFacts;

const DataFacts *data_facts(ShapeTable *table, Decl *data);
/* False for a phantom parameter, which no field mentions. */
bool holds_argument(const Decl *data, uint32_t index);

#endif
