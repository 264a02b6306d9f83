/* How the values of a counted loop change from one iteration to the next. */
#ifndef MIR_PASSES_OPTIMISE_LOOPS_MOTION_H
#define MIR_PASSES_OPTIMISE_LOOPS_MOTION_H

#include "mir/passes/optimise/loops/innermost.h"

/* Inside the loop, only what the spine computes is invariant or linear. */
typedef enum {
    MOTION_INVARIANT,
    MOTION_LINEAR, /* an int that changes by the same amount in each iteration, unless something overflows */
    MOTION_VARIES,
} Motion;

/* A List or Str that is a parameter of the header. Each update of it gives a new version. */
typedef struct {
    /* Each version is used only until the next exists, and by nothing that could keep it. The other members
     * mean nothing without this. */
    bool is_confined;
    bool is_unique;  /* the spine updates it, so after one iteration nothing else holds it */
    bool has_join;   /* a version is a parameter of another block */
    uint32_t pushes; /* in each iteration, all on the spine */
    /* Set if the loop writes just one element, a row: the spine takes that out, and stores a new one there.
     */
    const MirInstr *row_take, *row_store;
    bool row_keeps_length;
} Carried;

typedef struct {
    Motion motion;
    Carried *carried; /* of a version */
    uint32_t pushed;  /* onto a version, since the header */
} Moving;

typedef struct {
    const MirLoop *loop;
    Moving *variables;   /* by id; all zero outside the loop */
    MirValue **versions; /* by block id: where the walk of one collection keeps its latest version */
    /* The tests for whether a `const` is evaluated yet. What follows assumes that it is. */
    VEC(const MirInstr *) const_tests;
    bool keeps_globals;
} Motions;

/* The first three members are set. The second function clears the tables again. */
void motions_find(Motions *motions);
void motions_forget(const Motions *motions);

static inline Motion motion_of(const Motions *motions, const MirValue *value) {
    return value->kind == MIR_VARIABLE ? motions->variables[value->id].motion : MOTION_INVARIANT;
}

/* The confined collection that the value is a version of, or NULL. */
static inline Carried *carried_by(const Motions *motions, const MirValue *value) {
    Carried *carried = value->kind == MIR_VARIABLE ? motions->variables[value->id].carried : NULL;
    return carried && carried->is_confined ? carried : NULL;
}

/* The same, of the instruction's first argument. */
static inline Carried *carried_into(const Motions *motions, const MirInstr *instr) {
    return instr->op != MIR_JUMP && instr->args.count > 0 ? carried_by(motions, instr->args.items[0]) : NULL;
}

static inline bool is_length(const MirInstr *instr) {
    return mir_is_prim(instr, PRIM_LIST_LEN) || mir_is_prim(instr, PRIM_STR_LEN);
}

static inline bool is_push(const MirInstr *instr) {
    return mir_is_prim(instr, PRIM_LIST_EXTEND) || mir_is_prim(instr, PRIM_STR_PUSH_BYTE);
}

/* Whether the `element` or `take` of the collection gives its row. Any other is assumed to give another. */
static inline bool reads_row(const Carried *carried, const MirInstr *read) {
    return mir_same_value(read->args.items[1], carried->row_take->args.items[1]);
}

/* Whether the block evaluates a `const` for one of the `const_tests`. */
bool evaluates_const(const Motions *motions, const MirBlock *block);
/* Whether the instruction, which is on the spine, does in each iteration what it did in the one before. */
bool is_invariant(const Motions *motions, const MirInstr *instr);

#endif
