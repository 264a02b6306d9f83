/* Turning a function's instructions into nodes. Each kind of node is built in the file that runs it. */
#ifndef INTERP_FAST_PREPARE_H
#define INTERP_FAST_PREPARE_H

#include "interp/fast/machine.h"
#include "interp/fast/slots.h"

typedef struct {
    const Node **link;
    const MirBlock *target;
} Edge;

typedef struct {
    const Node *first;
    const MirBlock *same_as; /* of a block that needs no node: where it jumps */
} BlockStart;

/* A primitive that a fused node has found will panic. It gets a node apart from the others. */
typedef struct {
    const Node **link;
    const MirInstr *instr;
} FailedCheck;

typedef struct {
    Machine *machine;
    Arena *scratch;
    LiveRanges life;
    FrameSlots slots;
    BlockStart *starts;
    VEC(Edge) edges;
    VEC(FailedCheck) failures;
    VEC(Node *) increments;

    const MirBlock *block;
    const MirInstr *instr; /* the last one that has been taken */
    const Node **link;     /* what the next node hangs from */
} Preparer;

/* A node that prepares the function with this id and then enters it. */
const Node *prepare_later(Machine *machine, uint32_t function);

/* Appends a node with the current instruction's first arguments, first result and unwind edge. */
Node *add_node(Preparer *preparer, Handler *run, uint32_t item_count);
/* Makes `*link` the start of the block, once that is known. */
void link_to_block(Preparer *preparer, const Node **link, const MirBlock *target);
/* Ends the current block by going on with another. */
void continue_at(Preparer *preparer, const MirBlock *target);
/* The instruction after this one if it is an `op`, or else NULL. */
const MirInstr *next_if(const MirInstr *instr, MirOp op);

Operand operand_of(const Preparer *preparer, const MirValue *value);
Slot slot_of(const Preparer *preparer, const MirValue *variable);
/* The value's slot. A constant is first moved to a spare one, which lasts for one node. */
Slot slot_holding(Preparer *preparer, const MirValue *value);
bool is_used(const Preparer *preparer, const MirValue *variable);
bool is_used_once(const Preparer *preparer, const MirValue *variable);

/* Each of these prepares the current instruction, and may take those after it too. */
void prepare_jump(Preparer *preparer);
void prepare_switch(Preparer *preparer);
void prepare_call(Preparer *preparer);
void prepare_tail_call(Preparer *preparer);
void prepare_return(Preparer *preparer);
void prepare_unreachable(Preparer *preparer);
void prepare_foreign(Preparer *preparer);
void prepare_construction(Preparer *preparer);
void prepare_reads(Preparer *preparer);
void prepare_unpack(Preparer *preparer);
void prepare_load(Preparer *preparer);
void prepare_swap(Preparer *preparer);
void prepare_take(Preparer *preparer);
void prepare_store(Preparer *preparer);
void prepare_open(Preparer *preparer);
void prepare_link(Preparer *preparer);
void prepare_global(Preparer *preparer);
void prepare_counts(Preparer *preparer);
void prepare_primitive(Preparer *preparer);
/* Likewise, but only if a bounds check and a read of that element start here. */
bool prepare_checked_read(Preparer *preparer);

/* Once edges are linked: an addition that leads to a comparison of its sum makes that comparison itself. */
void join_loop_test(Node *increment);

/* Leaves the function with the pending panic. */
extern const Node unwinding;

#endif
