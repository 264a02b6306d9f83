/* The call graph, for the passes that must not cost memory: what may allocate, and which calls may recurse.
 *
 * Its nodes are the functions and the closure types. An `apply` calls its closure's type, and a type calls
 * each of its functions. A group is a strongly connected component: nodes that can all reach one another.
 */
#ifndef MIR_PASSES_CALL_GRAPH_H
#define MIR_PASSES_CALL_GRAPH_H

#include "mir/mir.h"

typedef struct MirGroup {
    uint32_t id; /* its index in `groups` */
    MirFunctions functions;
    VEC(struct MirGroup *) callees; /* the other groups that it calls, some more than once */
    bool is_recursive;
    bool is_under_catch; /* it may run inside a `catch` of one of its callers */
    bool allocates;      /* mir_may_allocate holds of an instruction in it */
} MirGroup;

typedef struct CallNode CallNode;

typedef struct {
    Arena *arena;                /* freed with the graph, and there for its user's tables too */
    VEC(MirGroup *) groups;      /* callees first */
    CallNode *functions, *types; /* by id */
} MirCallGraph;

/* Valid until a function or a call is added. */
MirCallGraph *mir_call_graph_new(const MirProgram *program);
void mir_call_graph_free(MirCallGraph *calls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MirCallGraph, mir_call_graph_free)

/* Whether the instruction, or anything that it calls, may make an object or update one. An update counts
 * because it copies a shared object. Building the message of a panic that ends the block does not count. */
bool mir_may_allocate(const MirCallGraph *calls, const MirBlock *block, const MirInstr *instr);

/* The same for the instruction alone, without what it calls. */
bool mir_allocates_itself(const MirBlock *block, const MirInstr *instr);

/* Whether the instruction is a call that may lead to its own function again. */
bool mir_may_recurse(const MirCallGraph *calls, const MirFunction *function, const MirInstr *instr);

/* Whether the program may go on after a panic has left the function. */
bool mir_may_be_caught(const MirCallGraph *calls, const MirFunction *function);

#endif
