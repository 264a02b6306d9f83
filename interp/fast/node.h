/* What the fast engine runs. Read this first.
 *
 * A function is prepared at its first call: each instruction becomes a node that knows its operands' places
 * and its successors, so blocks and most jumps vanish. What a node does is a plain function, which gives
 * the next Step. HANDLER wraps that in a function that tail-calls the next node, so the C stack never grows
 * and each kind of node has an indirect branch of its own to predict.
 *
 *     control.c     jumps, switches, calls, returns and unwinding
 *     objects.c     objects, collections, globals and counts
 *     primitives.c  the rows of runtime/primitives.def
 *
 * Frames lie on a stack of the engine's own, which grows down. A Frame is the header, and the function's
 * variables lie in the slots just below it, parameters first.
 */
#ifndef INTERP_FAST_NODE_H
#define INTERP_FAST_NODE_H

#include "interp/word.h"
#include "mir/mir.h"
#include "runtime/options.h"

typedef struct Node Node;
typedef struct Frame Frame;
typedef struct Machine Machine;
typedef struct Routine Routine;

struct Frame {
    const Node *call; /* the caller's node, which says where results go and what runs next */
    Frame *caller;
};

/* A slot's offset in bytes from its frame, so always negative. */
typedef intptr_t Slot;
/* A Slot, or the address of a constant, which is positive. */
typedef intptr_t Operand;

/* Without callee-saved registers, a handler that calls the runtime has nothing to save and restore. */
#if __has_attribute(preserve_none) && !__has_feature(address_sanitizer)
#define HANDLER_ABI __attribute__((preserve_none))
#else
#define HANDLER_ABI
#endif

typedef HANDLER_ABI void Handler(const Node *node, Frame *frame, Machine *machine);

/* One of the many values that a node moves, reads or stores, or one arm of a switch. */
typedef struct {
    union {
        Operand operand;
        int64_t key;
    };
    union {
        Slot to;
        struct {
            uint32_t offset, width; /* of the field that the operand is read from or stored in */
        };
        const Node *target;
    };
} Item;

struct Node {
    Handler *run;
    const Node *next;
    const Node *other; /* where a panic goes, or a test that fails */
    Operand args[MIR_PRIM_MAX_PARAMS];
    Slot result;
    uint32_t count; /* of `items`, unless the node says otherwise */
    uint32_t size;  /* in bytes: of the object, the element or the calling frame */
    union {
        int64_t key;
        const Node *entry; /* of a callee */
        const Routine *callee;
        Word *global;
        uint32_t layout;
    };
    const MirInstr *instr;
    Item items[];
};

struct Routine {
    const Node *entry; /* until the first call, a node that prepares the function */
};

typedef struct {
    const Node *node;
    Frame *frame;
} Step;

/* Defines a handler. `step` is an expression in `node`, `frame` and `machine`. */
#define HANDLER(name, step)                                                                                  \
    static HANDLER_ABI void name(const Node *node, Frame *frame, Machine *machine) {                         \
        Step next = step;                                                                                    \
        __attribute__((musttail)) return next.node->run(next.node, next.frame, machine);                     \
    }

/* Defines `name_handler(count)`, which picks a handler for `name(node, frame, machine, count)`. Short lists
 * each get a copy in which the count is a constant, and so have no loop. */
enum { UNROLLED = 6 };
#define COUNTED_HANDLERS(name)                                                                               \
    HANDLER(name##_0, name(node, frame, machine, 0))                                                         \
    HANDLER(name##_1, name(node, frame, machine, 1))                                                         \
    HANDLER(name##_2, name(node, frame, machine, 2))                                                         \
    HANDLER(name##_3, name(node, frame, machine, 3))                                                         \
    HANDLER(name##_4, name(node, frame, machine, 4))                                                         \
    HANDLER(name##_5, name(node, frame, machine, 5))                                                         \
    HANDLER(name##_6, name(node, frame, machine, 6))                                                         \
    HANDLER(name##_many, name(node, frame, machine, node->count))                                            \
    static Handler *name##_handler(uint32_t count) {                                                         \
        static Handler *const unrolled[UNROLLED + 1] = {name##_0, name##_1, name##_2, name##_3,              \
                                                        name##_4, name##_5, name##_6};                       \
        return count <= UNROLLED ? unrolled[count] : name##_many;                                            \
    }

INLINE Slot slot_at(uint32_t index) {
    return -(Slot)((index + 1) * sizeof(Word));
}

INLINE Word *slot(Frame *frame, Slot offset) {
    return (Word *)((char *)frame + offset);
}

/* The sign decides whether to add the frame. That takes no branch, so no node needs a variant for constants.
 */
INLINE Word value(const Frame *frame, Operand operand) {
    return *(const Word *)(operand + ((operand >> 63) & (intptr_t)frame));
}

INLINE Word arg(const Node *node, const Frame *frame, int index) {
    return value(frame, node->args[index]);
}

/* An argument that preparation has made sure is in a slot. */
INLINE Word variable(const Node *node, Frame *frame, int index) {
    return *(const Word *)((char *)frame + node->args[index]);
}

/* The optimiser would merge a handler's exits with a conditional move, and every later node would wait for
 * the test. This keeps them apart. */
INLINE Step go(const Node *node, Frame *frame) {
    __asm__ volatile("" : "+r"(node));
    return (Step){node, frame};
}

/* A successor usually lies right behind its node, which has `item_count` items. Betting on that lets the
 * processor run ahead, where following the pointer makes each node wait for a load: 3 cycles against 6. */
INLINE Step follow(const Node *node, uint32_t item_count, const Node *successor, Frame *frame) {
    const Node *behind = (const Node *)(node->items + item_count);
    const Node *compared = go(behind, frame).node;
    return RT_LIKELY(successor == compared) ? go(behind, frame) : go(successor, frame);
}

INLINE Step proceed_past(const Node *node, uint32_t item_count, Frame *frame) {
    return follow(node, item_count, node->next, frame);
}

INLINE Step proceed(const Node *node, Frame *frame) {
    return proceed_past(node, 0, frame);
}

INLINE Step give_past(const Node *node, uint32_t item_count, Frame *frame, Word result) {
    *slot(frame, node->result) = result;
    return proceed_past(node, item_count, frame);
}

INLINE Step give(const Node *node, Frame *frame, Word result) {
    return give_past(node, 0, frame, result);
}

INLINE Step branch(const Node *node, Frame *frame, bool holds) {
    return holds ? follow(node, 0, node->next, frame) : follow(node, 0, node->other, frame);
}

#endif
