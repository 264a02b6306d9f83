/* What the parts of the generator share. Each `emit_` function appends text, from left to right.
 *
 * Programs are well typed because a term is made to order for a type, from what its GenContext allows, and
 * carries an annotation wherever it would not determine that type by itself.
 *
 * They end because loops count, functions call only earlier ones, and recursion burns fuel or goes into a
 * part of its argument. They end *soon* because a value that is fed back (into a `var`, a binder, a Ref or a
 * recursive call) cannot double at each iteration, and no term multiplies the sizes of two variables: see
 * feedback.c. */
#ifndef FUZZ_GENERATE_GENERATOR_H
#define FUZZ_GENERATE_GENERATOR_H

#include "fuzz/generate/library.h"
#include "fuzz/generate/random.h"

enum {
    GEN_MAX_FORMS = 64,
    GEN_MAX_LOOP_DEPTH = 3,
    GEN_MAX_TYPE_SIZE = 7,
    GEN_TYPICAL_ITERATIONS = 4,
    GEN_MOST_ITERATIONS = 40,
};

typedef struct {
    const char *name;
    const GenType *type;
    bool is_var;
    bool is_counter;  /* a loop or a recursion relies on it, so it is never assigned or shadowed */
    bool may_grow;    /* it holds, or was computed from, a value that is fed back */
    bool is_part;     /* a match took it from a variable that is not a multiple */
    bool is_multiple; /* set by gen_find: it may hold several copies of a value from an earlier iteration */
} GenVariable;

/* A `loop`: a counter, then `count` binders that are in scope from `first` on. */
typedef struct {
    const char *counter;
    uint32_t first, count;
} LoopBinders;

/* What a term may do where it stands. */
typedef struct {
    int depth; /* of the terms that may still nest here; from 0 down, only values are made */
    EffectSet effects;
    const GenType *result;   /* what `return` takes, or NULL */
    const LoopBinders *loop; /* whose tail position this is, or NULL */
    bool is_tail, may_break, may_recurse;
    uint32_t first_own;     /* variables before this one are outside the `lam` */
    uint32_t first_growing; /* variables before this one may not be used if they may grow */
    uint32_t first_in_walk; /* those before this one count as growing: see context_in_walk */
    uint32_t
        first_repeated; /* from this one on, they are bound anew at each iteration of a loop or a recursion */
    uint32_t loop_depth;
    uint32_t iterations; /* roughly how often it runs for one call of its function */
} GenContext;

/* The mix of features in one program. */
typedef struct {
    uint32_t terms[GEN_MAX_FORMS], statements[GEN_MAX_FORMS], types[GEN_MAX_FORMS]; /* weights */
    uint32_t variable_percent; /* how often a term is just a variable */
    uint32_t mode_percent;     /* how often a parameter is marked `own` or `borrow` */
    bool panics, catches, exits, extremes, checks_places;
    bool has_structure; /* it has the functions of structures.c */
    bool few_literals;  /* so that keys are found and patterns fit */
    bool large;         /* some collections and loops pass the sizes at which tables grow and sorts merge */
} Swarm;

typedef struct {
    const char *name;
    const GenType *type;
} Alias;

typedef struct {
    Arena *arena;
    Random random;
    GString *out;
    Swarm swarm;
    const char *qualifier; /* goes before each name that is declared */
    uint32_t names;

    GenData *builtins[BUILTIN_COUNT];
    const GenType *plain[BUILTIN_COUNT]; /* those that take no arguments */
    VEC(GenData *) data;
    VEC(GenFn) functions;
    VEC(Alias) aliases;
    VEC(const char *) classes; /* the one at index i is the trait TRAIT_FIRST_CLASS << i */
    GenTypes favourites;       /* types that recur, so that variables fit many contexts */
    const char *limit;         /* the name of the function that replaces an oversized value */

    /* Of the declaration that is being written. */
    VEC(GenVariable) scope;
    GenTypes type_vars;
    VEC(GenFn) group; /* the functions that it may call with less fuel */
    const char *fuel;
    uint32_t recursive_calls, cost;
    uint32_t growing_uses, unbounded_uses; /* of variables so far; a term compares them before and after */
    int budget;                            /* how many more compound terms it may have */
} Generator;

/* A way to write a term. It gives false, having written nothing, if it does not fit. */
typedef bool TermWriter(Generator *g, GenContext context, const GenType *type);

/* scope.c */
__attribute__((format(printf, 2, 3))) void emit(Generator *g, const char *format, ...);
/* Writes the text, and has `fill` write what each `$` and the letter after it stand for. */
typedef void HoleFiller(Generator *g, void *context, char hole);
void emit_template(Generator *g, const char *template, HoleFiller *fill, void *context);
bool gen_chance(Generator *g, uint32_t percent);
uint32_t gen_between(Generator *g, uint32_t low, uint32_t high);
/* Switches a feature off, leaves it, or stresses it. */
uint32_t gen_swarm_weight(Generator *g, uint32_t usual);
const char *gen_name(Generator *g, const char *stem);
GenVariable gen_fresh(Generator *g, const GenType *type, bool may_grow);
void gen_declare(Generator *g, GenVariable variable);
void emit_use(Generator *g, const GenVariable *variable);
typedef bool GenVariableTest(const GenVariable *variable, const void *wanted);
/* A variable in reach that passes the test, if one is given, or NULL. Recent ones are likelier. */
const GenVariable *gen_find(Generator *g, GenContext context, GenVariableTest *test, const void *wanted);
const GenVariable *gen_find_typed(Generator *g, GenContext context, const GenType *type);
GenContext context_of_branch(GenContext context);
GenContext context_of_operand(GenContext context);
GenContext context_of_leaf(GenContext context);
GenContext context_in_loop(const Generator *g, GenContext context);
/* For a term that runs, or is copied, once for each element of a value of unknown size. */
GenContext context_in_walk(const Generator *g, GenContext context);

/* choose_type.c */
void gen_swarm_types(Generator *g);
const GenType *gen_new_type(Generator *g, Traits needs, int depth);
/* Often the type of a variable or a favourite. Its values can be made in the context. */
const GenType *gen_choose_type(Generator *g, GenContext context, Traits needs);
const GenType *gen_apply(Generator *g, BuiltinType builtin, const GenType *first, const GenType *second);
EffectSet gen_effects_for(Generator *g, const GenType *result);
void emit_type(Generator *g, const GenType *type);
/* Opens a `the`, which the caller closes. */
void emit_the(Generator *g, const GenType *type);

/* values.c */
void emit_literal(Generator *g, BuiltinType builtin);
TermWriter emit_construction;
/* A variable or a small construction. */
void emit_leaf(Generator *g, GenContext context, const GenType *type);
void emit_panic(Generator *g, GenContext context);
void emit_lam(Generator *g, GenContext context, const GenType *type, bool is_repeated);
/* A term that can be shown and depends on all of the variable's value. */
void emit_observation(Generator *g, GenContext context, GenVariable variable);

/* calls.c */
TermWriter emit_library_call, emit_declared_call, emit_closure_call, emit_recursive_call, emit_function_name;
/* These two give the call's type, or NULL if they wrote nothing. */
const GenType *emit_call_of(Generator *g, GenContext context, const GenFn *function);
const GenType *emit_call_on(Generator *g, GenContext context, GenVariable subject);
bool emit_update_call(Generator *g, GenContext context, GenVariable subject);
/* Each term with a space before it. */
void emit_operands(Generator *g, GenContext context, GenTypes types);

/* feedback.c */
/* The next value of `old`, or without it, any value that a later iteration may build on. */
void emit_fed_back(Generator *g, GenContext context, const GenType *type, const GenVariable *old);
GenContext context_without_growing(const Generator *g, GenContext context);
void emit_limited(Generator *g, GenContext context, const GenType *type);
void emit_limit_declaration(Generator *g);

/* patterns.c: each declares the names that it binds. */
void emit_binding_pattern(Generator *g, const GenType *type, bool may_grow);
/* Binds every field to a name. */
void emit_ctor_pattern(Generator *g, const GenType *type, const GenCtor *ctor, bool may_grow);
TermWriter emit_match, emit_rebuild;

/* terms.c */
void gen_swarm_terms(Generator *g);
void emit_term(Generator *g, GenContext context, const GenType *type);
TermWriter emit_arithmetic;
void emit_condition(Generator *g, GenContext context);
/* `return`, `break`, `continue`, a panic or an exit, under a condition; then `type`'s term, or none. */
bool emit_guarded_jump(Generator *g, GenContext context, const GenType *type);

/* loops.c */
GenVariable gen_counter(Generator *g);
TermWriter emit_loop, emit_for_yield, emit_iter;
/* A List of up to GEN_MOST_ITERATIONS elements. */
bool emit_large_list(Generator *g, GenContext context, const GenType *element);
void emit_recur(Generator *g, GenContext context);
bool emit_while(Generator *g, GenContext context);
bool emit_for(Generator *g, GenContext context);

/* places.c */
TermWriter emit_at;
bool emit_store_statement(Generator *g, GenContext context);
bool emit_nested_stores(Generator *g, GenContext context);
/* A term that gives `old` with one part changed. */
void emit_update_by_place(Generator *g, GenContext context, GenVariable old);
/* A call of the self-check for places. */
void emit_checked_place(Generator *g, GenContext context);

/* kernels.c */
bool emit_kernel(Generator *g, GenContext context);

/* structures.c */
void emit_structure_functions(Generator *g);

/* ordered.c */
void emit_ordered_functions(Generator *g);

/* map_versions.c */
void emit_map_versions(Generator *g);

/* printers.c */
void emit_printer(Generator *g);

/* counted_loops.c */
void emit_counted_loops(Generator *g);
/* Adds a function that calls the callee several times, each under a `catch`, and prints what it gives. */
void emit_caught_calls(Generator *g, const char *callee, uint32_t count, uint32_t cost,
                       void (*emit_arguments)(Generator *g, uint32_t call));

/* long_loops.c */
void emit_long_loops(Generator *g);

/* large_values.c */
/* Gives the name of a function without parameters that runs them, and gives an Int. */
const char *emit_large_value_functions(Generator *g);

/* write_backs.c */
/* Likewise. */
const char *emit_write_back_functions(Generator *g);

/* tail_calls.c */
void emit_tail_call_group(Generator *g);

/* blocks.c */
void gen_swarm_statements(Generator *g);
void emit_statements(Generator *g, GenContext context, uint32_t count);
/* Statements and a last term, each with a space before it. */
void emit_block(Generator *g, GenContext context, const GenType *type);
/* The `(var …)` clauses of a `mut`. */
void emit_vars(Generator *g, GenContext context);
GenVariable emit_var(Generator *g, GenContext context, const GenType *type);
/* Updates a value while it is shared, under the self-check. */
void emit_checked_update(Generator *g, GenContext context, GenVariable subject);
void emit_print(Generator *g, GenContext context, GenVariable variable);

/* data.c, functions.c */
void emit_data(Generator *g);
void emit_data_declaration(Generator *g, const GenData *data);
void emit_alias(Generator *g);
void emit_class(Generator *g);
void emit_const(Generator *g);
void emit_function(Generator *g);
void emit_recursive_group(Generator *g);
/* Starts a declaration's body, with nothing in scope. */
GenContext gen_begin_body(Generator *g, EffectSet effects, int budget);
/* The `type` clause of a function. */
void emit_signature(Generator *g, const GenType *type);
/* The `params` and `body` of a function or a method. */
void emit_definition(Generator *g, const GenType *type, int budget);
/* `(forall (vars …) (where …) `, for the current type variables. The caller closes it. */
void emit_forall(Generator *g, EffectSet effects);
/* A new name as others spell it. */
const char *gen_global_name(Generator *g, const char *stem);

#endif
