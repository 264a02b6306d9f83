/* A survey of one function: where each variable is defined, and from where on an update may have changed it.
 *
 * It takes one pass, which ignores the edges that close loops. A value that an update in a loop changes, and
 * that the next iteration still has, is needed by that update again, so no moving of code would free it.
 */
#ifndef MIR_PASSES_IN_PLACE_SURVEY_H
#define MIR_PASSES_IN_PLACE_SURVEY_H

#include "mir/passes/id_set.h"
#include "mir/passes/in_place/updates.h"

/* Just before an instruction. In each block the parameters have order 0, and the instructions 2, 4, 6 and so
 * on, which leaves the odd numbers for code that is moved in front of one. No `block` means nowhere. */
typedef struct {
    MirBlock *block;
    MirInstr *instr;
    uint32_t order;
} Point;

#define EACH_POINT(point, in)                                                                                \
    for (Point point = {(in), (in)->first, 2}; (point).instr;                                                \
         (point).instr = (point).instr->next, (point).order += 2)

typedef enum {
    CHANGE_TOUCHED, /* it, or a part of it, is updated */
    CHANGE_HANDED,  /* it goes whole to code that may update any part of it */
    CHANGE_COUNT
} Change;

typedef struct {
    const MirGraph *graph;
    Updates *updates;
    Point *homes;        /* by variable id: its definition */
    MirValue **values;   /* by variable id */
    uint32_t *positions; /* by variable id: which of its block's parameters it is */
    Point *exits;        /* by block id: the last point that all its successors come after */
    IdSpace space;
    const IdSet **changed; /* by block id: the changes that may have happened before it */
    bool *is_changed;      /* by change: it happens anywhere */
    GHashTable *firsts;    /* the first point in a block that makes a change */
} Survey;

/* The result is in the graph's scratch arena. */
Survey survey_of(const ProgramUpdates *program, const MirGraph *graph);

/* Whether every path to the second point has passed the first. */
static inline bool point_precedes(const Survey *survey, Point first, Point second) {
    if (!first.block) return false;
    return first.block == second.block ? first.order < second.order
                                       : mir_dominates(survey->graph, first.block, second.block);
}

static inline bool is_defined_at(const Survey *survey, const MirValue *value, Point point) {
    return value->kind != MIR_VARIABLE || point_precedes(survey, survey->homes[value->id], point);
}

/* If the variable is a parameter of a block that is no loop's header, that block's predecessors. */
MirBlocks joined_from(const Survey *survey, const MirValue *variable);
MirValue *passed_from(const Survey *survey, const MirBlock *from, const MirValue *param);

bool is_ever_changed(const Survey *survey, const MirValue *variable, Change change);
/* If the change may have happened at `now`: the last point, among those that precede `now`, where it cannot
 * have. Else nowhere. */
Point before_change(const Survey *survey, const MirValue *variable, Change change, Point now);

#endif
