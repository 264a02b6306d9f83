/* The rows of mir/instructions.def, as data. That file says what each instruction does. */
#ifndef MIR_INSTRUCTION_H
#define MIR_INSTRUCTION_H

#include <stdint.h>

#include "mir/effect.h"
#include "mir/phase.h"

/* A switch over these has no `default`, so that the compiler names it when a row is added. */
typedef enum {
#define INSTR(id, ...) MIR_##id,
#include "mir/instructions.def"
#undef INSTR
} MirOp;

/* What an instruction names besides its arguments. */
typedef enum {
    SUBJECT_NONE,
    SUBJECT_PRIM,
    SUBJECT_CALLEE,
    SUBJECT_LAYOUT,
    SUBJECT_FIELD, /* `layout` and `index` */
    SUBJECT_GLOBAL,
    SUBJECT_SYMBOL,
    SUBJECT_MARK,
    SUBJECT_LOCAL,  /* `index` */
    SUBJECT_TARGET, /* arms[0] */
} MirSubject;

typedef enum {
    CONSUMES_NONE,
    CONSUMES_FIRST,
    CONSUMES_SECOND,
    CONSUMES_ALL,
    CONSUMES_BY_ROW,    /* those that the primitive's row marks OWN */
    CONSUMES_BY_MODE,   /* those that the callee's signature does not borrow */
    CONSUMES_BY_TARGET, /* those that the target block's parameters do not borrow */
} MirConsumption;

typedef enum {
    RESULT_NONE,
    RESULT_OWNED,   /* it comes with a count */
    RESULT_LENT,    /* it has no count, and is usable while the first argument is */
    RESULT_LASTING, /* it has no count, and is usable throughout the function */
    RESULT_ENDS,    /* there is none, because the instruction is a terminator */
} MirResult;

typedef struct {
    const char *name;
    MirSubject subject;
    MirConsumption consumes;
    MirResult result;
    MirEffect effect;
    MirPhase since;
    uint32_t traits; /* a set of MirTrait */
} MirOpInfo;

extern const MirOpInfo mir_ops[];
extern const uint32_t mir_op_count;

static inline bool mir_is_terminator(MirOp op) {
    return mir_ops[op].result == RESULT_ENDS;
}

#endif
