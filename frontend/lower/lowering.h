/* What the files of frontend/lower/ share.
 *
 * A term becomes its value's words (shapes.h). One that branches is lowered *into* a destination instead, so
 * that its arms jump or return directly. After a jump, code goes to a block that nothing reaches, and the
 * term's value is zeros. Building SSA drops those blocks, so no form has to ask whether a part of it returns.
 */
#ifndef FRONTEND_LOWER_LOWERING_H
#define FRONTEND_LOWER_LOWERING_H

#include "frontend/lower/lower.h"
#include "frontend/lower/shapes.h"

/* The words of each argument. */
typedef VEC(MirValues) Arguments;
#define ARGUMENTS(...)                                                                                       \
    ((Arguments){.items = (MirValues[]){__VA_ARGS__},                                                        \
                 .count = sizeof((MirValues[]){__VA_ARGS__}) / sizeof(MirValues)})

/* ---- specialise.c: the functions to lower ---- */

/* A function, const or test at some type arguments, or a structural class's method at a data type. */
struct Job {
    Shape key;          /* its `decl` and `args` */
    Shape *derived_for; /* for a structural method */
    Derived derived;
    MirFunction *function;
    Arguments params;
    MirValue *as_value;       /* of a function: its closure, once one is needed */
    VEC(MirGlobal *) globals; /* of a const: its words, then whether it is evaluated */
    Job *requester;
    Span requested_at;
    VEC(Job *) uses;
    uint32_t visit, lowest_reached; /* for finding cycles */
    bool is_on_path;
};

typedef struct {
    Arena *arena; /* for what the MIR does not keep */
    Program *program;
    MirProgram *mir;
    ShapeTable *shapes;
    bool marks;
    bool failed, gave_up; /* giving up leaves the other jobs undone */
    GHashTable *job_by_key;
    GHashTable *reported_refs;
    GHashTable *callable; /* prelude functions that were bulky to expand, and checked nothing */
    VEC(Job *) jobs, pending;
    uint32_t generic_jobs;
    Shape *int_shape;
} Lowering;

/* ---- The function that is being built ---- */

/* Where a value goes. */
typedef struct {
    MirBlock *join;     /* NULL to return it */
    bool heap_literals; /* a `loop`'s result: a Str literal here is a fresh copy */
} Destination;

/* Words that may be written again: a `var`, or the state of a `for`. */
typedef struct {
    uint32_t first;
    MirFields words;
} Mutable;

typedef struct {
    MirValues words;
    Mutable mutable; /* of a `var` */
    const Term *captured_by;
} Slot;

/* One body of source: a function, a `lam`, or a prelude function that is expanded where it is called. */
typedef struct {
    Decl *decl;
    Shapes type_args;
    Slot *slots; /* by Local.index */
    uint32_t lam_depth;
    Shape *result;
    Destination exit;
    MirBlock *loop_head;
    MirBlock *next_turn, *after_turns; /* for `continue` and `break` */
} Frame;

typedef struct {
    Lowering *lowering;
    ShapeTable *shapes;
    Job *job;
    MirBuilder at;
    Frame *frame;
    MirBlock *handler; /* of the innermost `catch` */
    uint32_t mutable_count;
    uint32_t check_count; /* primitives that may panic */
    Span blame;           /* the user's term that this code is for */
} Body;

/* Queues the job if it is new. `from` may be NULL. */
Job *request_function(Lowering *lowering, const Body *from, Decl *decl, Shapes type_args);
MirFunction *request_derived(Body *from, Shape *shape, Derived derived);
void run_jobs(Lowering *lowering);
/* Adds the parameters that hold a value of this shape. */
MirValues add_params(Lowering *lowering, MirFunction *function, Shape *shape, MirMode mode);
/* Reports a Ref that could be part of a cycle, once for each such type. */
void check_refs(Lowering *lowering, Shape *shape, Span span);

/* ---- consts.c ---- */

MirValues lower_const_use(Body *body, Decl *decl);
void lower_const_body(Body *body);
void check_const_cycles(Lowering *lowering);
MirFunction *build_finish(Lowering *lowering);

/* ---- emit.c: instructions and control flow ---- */

Body body_open(Lowering *lowering, Job *job, MirFunction *function);
void body_close(Body *body);
/* Charges what follows to this term, unless it is the prelude's. */
void blame(Body *body, const Term *term);
void emit_mark(Body *body, const char *name);
Shape *shape_in_frame(Body *body, Type *type);

MirValue *int_value(Body *body, int64_t integer);
MirValues one_word(Body *body, MirValue *word);
MirValues zero_words(Body *body, Shape *shape);
/* NULL if the primitive has no result. */
MirValue *emit_prim(Body *body, MirPrim prim, MirValues args);
MirValues emit_call(Body *body, MirFunction *callee, MirValues args);
MirValues emit_apply(Body *body, Shape *function, MirValue *closure, MirValues args);

MirBlock *new_block(Body *body);
MirBlock *new_join(Body *body, Shape *shape);
void move_to(Body *body, MirBlock *block);
/* Each of these ends the block, and goes on in one that nothing reaches. */
void emit_end(Body *body, MirOp op, MirValues args);
void emit_jump(Body *body, MirBlock *target, MirValues args);
void deliver(Body *body, Destination to, MirValues words);
/* Likewise; but if the words are those of the call just emitted, and are returned, it becomes a tail call. */
void deliver_tail(Body *body, Destination to, MirValues words);
/* Ends the block with a switch. Add its arms with `enter_arm`, the default last. */
MirInstr *emit_switch(Body *body, MirValue *subject);
void enter_arm(Body *body, MirInstr *choice, int64_t key);
/* Goes on if the condition holds. */
void emit_guard(Body *body, MirValue *condition, MirBlock *otherwise);

Mutable new_mutable(Body *body, Shape *shape, MirValues initial);
MirValues read_mutable(Body *body, Mutable mutable);
void write_mutable(Body *body, Mutable mutable, MirValues words);

/* ---- data.c: making values and taking them apart ---- */

/* `fields` holds the words of all fields, one after another; so does what `read_ctor` gives. */
MirValues make_ctor(Body *body, Shape *shape, uint32_t ctor, MirValues fields);
MirValues read_ctor(Body *body, Shape *shape, uint32_t ctor, MirValues value);
MirValues read_field(Body *body, const CtorShape *ctor, uint32_t field, MirValues value);
MirValues field_words(const CtorShape *ctor, uint32_t field, MirValues fields);
/* What a switch on the value's first word sees for this constructor. */
int64_t ctor_key(Body *body, Shape *shape, uint32_t ctor);
/* Goes on if the value has this constructor. */
void guard_ctor(Body *body, Shape *shape, uint32_t ctor, MirValues value, MirBlock *otherwise);
MirValue *empty_collection(Body *body, Shape *shape);

/* A List's element is part 0; a Map's key is part 0 and its value part 1. */
typedef struct {
    Shape *collection;
    uint32_t part;
    MirValue *index;
} Place;

MirValues read_place(Body *body, MirValue *collection, Place place);
/* Gives the collection, then the words that were moved out. */
MirValues take_place(Body *body, MirValue *collection, Place place);
MirValue *store_place(Body *body, MirValue *collection, Place place, MirValues words);
MirValue *push_element(Body *body, Shape *list_shape, MirValue *list, MirValues words);
MirValues lower_get(Body *body, Term *term);
MirValues lower_with(Body *body, Term *term);
MirValues lower_list(Body *body, Term *term);

/* ---- terms.c ---- */

MirValues lower_value(Body *body, Term *term);
MirValue *lower_word(Body *body, Term *term);
void lower_into(Body *body, Term *term, Destination to);
/* Goes on if the Bool term is true. */
void lower_guard(Body *body, Term *term, MirBlock *otherwise);
/* A value that a `loop` carries, for which a Str literal is a fresh copy. */
MirValues lower_carried(Body *body, Term *term);
MirValues lower_literal(Body *body, Literal literal);
void set_local(Body *body, const Local *local, MirValues words);

/* ---- loops.c, unwinding.c, patterns.c ---- */

void lower_loop(Body *body, Term *term, Destination to);
void lower_recur(Body *body, Term *term, Destination to);
void lower_while(Body *body, Term *term);
MirValues lower_for(Body *body, Term *term);
void lower_catch(Body *body, Term *term, Destination to);
MirValues lower_try(Body *body, Term *term);
void lower_match(Body *body, Term *term, Destination to);
/* The pattern is irrefutable. */
void bind_pattern(Body *body, const Pattern *pattern, MirValues words);

/* ---- calls.c, closures.c ---- */

MirValues flatten_arguments(Body *body, Arguments args);
Shapes type_args_of(Body *body, const Term *name);
/* The user's own function behind a function or a method, or NULL; `type_args` become that function's. */
Decl *own_function(Decl *decl, Shapes *type_args);
MirValues call_decl(Body *body, Decl *decl, Shapes type_args, Arguments args);
MirValues call_prelude(Body *body, const char *name, Shapes type_args, Arguments args);
/* Calls what a TERM_GLOBAL or TERM_CTOR names, as the last thing that the function does. */
void tail_call_name(Body *body, Term *name, Arguments args, Destination to);
MirValues lower_call(Body *body, Term *term);
void lower_tail_call(Body *body, Term *term, Destination to);
/* Whether the term calls the prelude's function of that name. */
bool calls_prelude(const Term *term, const char *name);
/* Lowers the declaration's body with its parameters bound. */
void lower_decl_body(Body *body, Decl *decl, Shapes type_args, Arguments args, Destination to);
MirValue *lower_lam(Body *body, Term *term);
MirValue *lower_function_value(Body *body, Term *name);

/* ---- builtins.c, classes.c, show.c, derive.c ---- */

/* A `(builtin)` of the prelude, or a method of a built-in class. */
MirValues call_builtin(Body *body, Decl *decl, Shapes type_args, Arguments args);
/* The method of the instance that the program declares for this shape, or NULL. */
Decl *own_method(Body *body, BuiltinClass class, Shape *shape);
/* The structural method: the prelude's for a collection, else a derived function. */
MirValues call_structural(Body *body, Derived derived, Shape *shape, Arguments args);
MirValue *emit_not(Body *body, MirValue *truth);
MirValue *emit_eq(Body *body, Shape *shape, MirValues a, MirValues b);
MirValue *emit_compare(Body *body, Shape *shape, MirValues a, MirValues b);
typedef enum { LESS, AT_MOST, GREATER, AT_LEAST } Relation;
MirValue *emit_relation(Body *body, Shape *shape, MirValues a, MirValues b, Relation relation);
MirValue *emit_hash(Body *body, Shape *shape, MirValue *hash, MirValues value);
MirValue *text_value(Body *body, const char *text);
MirValue *emit_show(Body *body, Shape *shape, MirValues value);
/* Appends the value as it shows inside a structure. */
MirValue *emit_show_onto(Body *body, Shape *shape, MirValue *out, MirValues value);
MirValue *lower_str(Body *body, Term *term);
void declare_derived(Lowering *lowering, Job *job);
void lower_derived(Body *body);

/* The prelude's constructors, in their order. */
enum { CTOR_NONE = 0, CTOR_SOME = 1, CTOR_OK = 0, CTOR_ERR = 1, ORDER_LT = 0, ORDER_EQ = 1, ORDER_GT = 2 };

#endif
