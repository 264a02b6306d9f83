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
#include "mir/locals.h"

/* The words of each argument. */
typedef VEC(MirValues) Arguments;
#define ARGUMENTS(...)                                                                                       \
    ((Arguments){.items = (MirValues[]){__VA_ARGS__},                                                        \
                 .count = sizeof((MirValues[]){__VA_ARGS__}) / sizeof(MirValues)})

/* ---- specialise.c: the functions to lower ---- */

/* A function, const or test at some type arguments, or a structural class's method at a data type. */
struct LoweringJob {
    Shape key;          /* its `decl` and `args` */
    Shape *derived_for; /* for a structural method */
    Derived derived;
    MirFunction *function;
    Arguments params;
    MirValue *as_value;       /* of a function: its closure, once one is needed */
    VEC(MirGlobal *) globals; /* of a const: its words, then whether it is evaluated */
    LoweringJob *requester;
    Span requested_at;
    VEC(LoweringJob *) uses;
    uint32_t visit, lowest_reached; /* for finding cycles */
    bool is_on_path;
};

/* The types of the locals that are named for a debugger. */
typedef struct {
    Arena *arena;
    Shapes types;
    GHashTable *numbers; /* from a Shape to its index there */
} Naming;

typedef struct {
    Arena *arena; /* for what the MIR does not keep */
    Program *program;
    MirProgram *mir;
    ShapeTable *shapes;
    bool marks;
    Naming *naming;       /* NULL unless locals are named */
    bool failed, gave_up; /* giving up leaves the other jobs undone */
    GHashTable *job_by_key;
    GHashTable *reported_refs;
    GHashTable *symbols;  /* of C functions; see foreign.c */
    GHashTable *callable; /* the prelude functions whose expansion was large and could not panic */
    VEC(LoweringJob *) jobs, pending;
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
    const MirBlock *handler; /* of the `catch` around its declaration, which cannot read it */
} Mutable;

typedef struct {
    MirValues words;
    Mutable mutable;         /* of a `var` */
    const Term *captured_by; /* the last `lam` that was found to capture it */
    MirLocal *named;         /* made on first use */
} LocalSlot;

/* One body of source: a function, a `lam`, or a prelude function that is expanded where it is called. */
typedef struct {
    Decl *decl;
    Shapes type_args;
    LocalSlot *slots; /* by Local.index */
    uint32_t lam_depth;
    Shape *result;
    Destination exit;
    MirBlock *loop_head;
    MirBlock *next_iteration, *after_loop; /* for `continue` and `break` */
} SourceFrame;

typedef struct {
    Lowering *lowering;
    ShapeTable *shapes;
    LoweringJob *job;
    MirBuilder at;
    SourceFrame *frame;
    MirBlock *handler; /* of the innermost `catch` */
    uint32_t mutable_count;
    uint32_t check_count; /* primitives that may panic */
    Span blame;           /* the user's term that this code is for */
} LoweredBody;

/* Queues the job if it is new. `from` may be NULL. */
LoweringJob *request_function(Lowering *lowering, const LoweredBody *from, Decl *decl, Shapes type_args);
MirFunction *request_derived(LoweredBody *from, Shape *shape, Derived derived);
void run_jobs(Lowering *lowering);
/* Adds the parameters that hold a value of this shape. */
MirValues add_params(Lowering *lowering, MirFunction *function, Shape *shape, MirMode mode);
/* Reports a Ref that could be part of a cycle, once for each such type. */
void check_refs(Lowering *lowering, Shape *shape, Span span);

/* ---- consts.c ---- */

MirValues lower_const_use(LoweredBody *body, Decl *decl);
void lower_const_body(LoweredBody *body);
void check_const_cycles(Lowering *lowering);
MirFunction *build_finish(Lowering *lowering);

/* ---- emit.c: instructions and control flow ---- */

LoweredBody body_open(Lowering *lowering, LoweringJob *job, MirFunction *function);
void body_close(LoweredBody *body);
/* Charges what follows to this term, unless it is the prelude's. */
void blame(LoweredBody *body, const Term *term);
void emit_mark(LoweredBody *body, const char *name);
Shape *shape_in_frame(LoweredBody *body, Type *type);

MirValue *int_value(LoweredBody *body, int64_t integer);
MirValues one_word(LoweredBody *body, MirValue *word);
MirValues zero_words(LoweredBody *body, Shape *shape);
/* NULL if the primitive has no result. */
MirValue *emit_prim(LoweredBody *body, MirPrim prim, MirValues args);
MirValues emit_call(LoweredBody *body, MirFunction *callee, MirValues args);
MirValues emit_apply(LoweredBody *body, Shape *function, MirValue *closure, MirValues args);
/* Calls an Iter with 0 and None, which the prelude's `iterator` explains, and gives its walk. */
MirValue *emit_start_walk(LoweredBody *body, Shape *iter_shape, MirValue *iter);

MirBlock *new_block(LoweredBody *body);
MirBlock *new_join(LoweredBody *body, Shape *shape);
void move_to(LoweredBody *body, MirBlock *block);
/* Each of these ends the block, and goes on in one that nothing reaches. */
void emit_end(LoweredBody *body, MirOp op, MirValues args);
void emit_jump(LoweredBody *body, MirBlock *target, MirValues args);
void deliver(LoweredBody *body, Destination to, MirValues words);
/* Likewise; but if the words are those of the call just emitted, and are returned, it becomes a tail call. */
void deliver_tail(LoweredBody *body, Destination to, MirValues words);
/* Ends the block with a switch. Add its arms with `enter_arm`, the default last. */
MirInstr *emit_switch(LoweredBody *body, MirValue *subject);
void enter_arm(LoweredBody *body, MirInstr *choice, int64_t key);
/* Goes on if the condition holds. */
void emit_guard(LoweredBody *body, MirValue *condition, MirBlock *otherwise);

Mutable new_mutable(LoweredBody *body, Shape *shape, MirValues initial);
MirValues read_mutable(LoweredBody *body, Mutable mutable);
void write_mutable(LoweredBody *body, Mutable mutable, MirValues words);

/* ---- naming.c ---- */

Naming *naming_new(Arena *arena);
/* These two do nothing unless locals are named. The first gives the current site the term's scope. */
void name_scope(LoweredBody *body, const Term *term);
void name_words(LoweredBody *body, const Local *local, MirValues words);
/* Comes after all functions, so that the types that only it needs come last in the MIR. */
void describe_source_types(Lowering *lowering);

/* ---- data.c: making values and taking them apart ---- */

/* `fields` holds the words of all fields, one after another; so does what `read_ctor` gives. */
MirValues make_ctor(LoweredBody *body, Shape *shape, uint32_t ctor, MirValues fields);
MirValues read_ctor(LoweredBody *body, Shape *shape, uint32_t ctor, MirValues value);
MirValues read_field(LoweredBody *body, const CtorShape *ctor, uint32_t field, MirValues value);
MirValues field_words(const CtorShape *ctor, uint32_t field, MirValues fields);
/* What a switch on the value's first word sees for this constructor. */
int64_t ctor_key(LoweredBody *body, Shape *shape, uint32_t ctor);
/* Goes on if the value has this constructor. */
void guard_ctor(LoweredBody *body, Shape *shape, uint32_t ctor, MirValues value, MirBlock *otherwise);
/* Builds a record again from all its fields, in the memory of the old one if that is unique and dead. */
MirValues remake_record(LoweredBody *body, Shape *shape, MirValues fields);
MirValue *empty_collection(LoweredBody *body, Shape *shape);

/* A List's element is part 0; a Map's key is part 0 and its value part 1. */
typedef struct {
    Shape *collection;
    uint32_t part;
    MirValue *index;
} ElementSlot;

MirValues read_slot(LoweredBody *body, MirValue *collection, ElementSlot slot);
/* Gives the collection, then the words that were moved out. */
MirValues take_slot(LoweredBody *body, MirValue *collection, ElementSlot slot);
MirValue *store_slot(LoweredBody *body, MirValue *collection, ElementSlot slot, MirValues words);
MirValue *push_element(LoweredBody *body, Shape *list_shape, MirValue *list, MirValues words);
MirValues lower_get(LoweredBody *body, Term *term);
MirValues lower_with(LoweredBody *body, Term *term);
MirValues lower_list(LoweredBody *body, Term *term);

/* ---- terms.c ---- */

MirValues lower_value(LoweredBody *body, Term *term);
MirValue *lower_word(LoweredBody *body, Term *term);
void lower_into(LoweredBody *body, Term *term, Destination to);
/* Goes on if the Bool term is true. */
void lower_guard(LoweredBody *body, Term *term, MirBlock *otherwise);
/* A value that a `loop` carries, for which a Str literal is a fresh copy. */
MirValues lower_carried(LoweredBody *body, Term *term);
MirValues lower_literal(LoweredBody *body, Literal literal);
void set_local(LoweredBody *body, const Local *local, MirValues words);

/* ---- loops.c, unwinding.c, patterns.c ---- */

void lower_loop(LoweredBody *body, Term *term, Destination to);
void lower_recur(LoweredBody *body, Term *term, Destination to);
MirValues lower_while(LoweredBody *body, Term *term);
MirValues lower_for(LoweredBody *body, Term *term);
MirValues lower_collect(LoweredBody *body, Term *call);
/* Whether the call is a `str_join` of a `for-yield` with a literal, which is lowered as one loop. */
bool joins_yield(const Term *call);
MirValues lower_joined_yield(LoweredBody *body, Term *call);
void lower_catch(LoweredBody *body, Term *term, Destination to);
MirValues lower_try(LoweredBody *body, Term *term);
void lower_match(LoweredBody *body, Term *term, Destination to);
/* The pattern is irrefutable. */
void bind_pattern(LoweredBody *body, const Pattern *pattern, MirValues words);

/* ---- places.c ---- */

MirValues lower_at(LoweredBody *body, Term *term);
MirValues lower_assign(LoweredBody *body, Term *term);
MirValues lower_update(LoweredBody *body, Term *term);

/* ---- calls.c, closures.c ---- */

MirValues flatten_arguments(LoweredBody *body, Arguments args);
Shapes type_args_of(LoweredBody *body, const Term *name);
/* The user's own function behind a function or a method, or NULL; `type_args` become that function's. */
Decl *own_function(Decl *decl, Shapes *type_args);
MirValues call_decl(LoweredBody *body, Decl *decl, Shapes type_args, Arguments args);
MirValues call_prelude(LoweredBody *body, const char *name, Shapes type_args, Arguments args);
/* Expands a private function of the prelude as a public one is, so that it may panic. */
MirValues expand_prelude(LoweredBody *body, const char *name, Shapes type_args, Arguments args);
/* Evaluates a callee to its closure; NULL for a named function, which needs none. */
MirValue *lower_callee(LoweredBody *body, Term *callee);
MirValues call_callee(LoweredBody *body, Term *callee, MirValue *closure, Arguments args);
/* Calls what a TERM_GLOBAL or TERM_CTOR names, as the last thing that the function does. */
void tail_call_name(LoweredBody *body, Term *name, Arguments args, Destination to);
MirValues lower_call(LoweredBody *body, Term *term);
void lower_tail_call(LoweredBody *body, Term *term, Destination to);
/* Whether the term calls the prelude's function of that name. */
bool calls_prelude(const Term *term, const char *name);
/* Lowers the declaration's body with its parameters bound. */
void lower_decl_body(LoweredBody *body, Decl *decl, Shapes type_args, Arguments args, Destination to);
MirValues lower_lam(LoweredBody *body, Term *term);
MirValue *lower_function_value(LoweredBody *body, Term *name);

/* ---- foreign.c ---- */

MirValues call_extern(LoweredBody *body, const Decl *decl, Arguments args);

/* ---- builtins.c, classes.c, show.c, derive.c ---- */

/* A `(builtin)` of the prelude, or a method of a built-in class. */
MirValues call_builtin(LoweredBody *body, Decl *decl, Shapes type_args, Arguments args);
/* The method of the instance that the program declares for this shape, or NULL. */
Decl *own_method(LoweredBody *body, BuiltinClass class, Shape *shape);
/* The name of the prelude's function that is a collection's structural method, or NULL. */
const char *method_in_prelude(Derived derived, const Shape *shape);
/* The structural method: the prelude's for a collection, else a derived function. */
MirValues call_structural(LoweredBody *body, Derived derived, Shape *shape, Arguments args);
MirValue *emit_not(LoweredBody *body, MirValue *truth);
MirValue *emit_eq(LoweredBody *body, Shape *shape, MirValues a, MirValues b);
MirValue *emit_compare(LoweredBody *body, Shape *shape, MirValues a, MirValues b);
typedef enum { LESS, AT_MOST, GREATER, AT_LEAST } Relation;
MirValue *emit_relation(LoweredBody *body, Shape *shape, MirValues a, MirValues b, Relation relation);
MirValue *emit_hash(LoweredBody *body, Shape *shape, MirValue *hash, MirValues value);
MirValue *text_value(LoweredBody *body, const char *text);
/* `style` is DERIVED_SHOW or DERIVED_SHOW_EXACTLY. */
MirValue *emit_show(LoweredBody *body, Derived style, Shape *shape, MirValues value);
/* Appends the value as it shows inside a structure, in the style of the `show` that is being derived. */
MirValue *emit_show_onto(LoweredBody *body, Shape *shape, MirValue *out, MirValues value);
MirValues lower_str(LoweredBody *body, Term *term);
void declare_derived(Lowering *lowering, LoweringJob *job);
void lower_derived(LoweredBody *body);

/* The prelude's constructors, in their order. */
enum { CTOR_NONE = 0, CTOR_SOME = 1, CTOR_OK = 0, CTOR_ERR = 1, ORDER_LT = 0, ORDER_EQ = 1, ORDER_GT = 2 };

#endif
