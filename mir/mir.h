/* The MIR: what both engines run.
 *
 * A function is a graph of blocks in SSA form. A block is a join point: a `jump` passes its parameters,
 * and nothing else does. Every value is one word. Lowering spreads a small record or sum over several
 * values, so functions have several results, and a Unit is no value at all.
 *
 * Ownership, once `counted`: each reference variable holds some number of counts. One that an instruction
 * yields as owned starts with one, `retain` adds one, and each consuming use takes one away. None may be
 * left when the function ends or unwinds. A variable may be used while it holds a count or its lender is
 * usable. The lender of a `field` or an `element` is the object that it was read from, and that of a
 * borrowed block parameter is written on it. Constants, borrowed function parameters, globals, and borrowed
 * block parameters without a lender are usable throughout. Consuming a constant needs no `retain`.
 */
#ifndef MIR_MIR_H
#define MIR_MIR_H

#include "base/arena.h"
#include "mir/primitive.h"
#include "runtime/layout.h"

typedef struct MirType MirType;
typedef struct MirLayout MirLayout;
typedef struct MirValue MirValue;
typedef struct MirInstr MirInstr;
typedef struct MirBlock MirBlock;
typedef struct MirFunction MirFunction;
typedef struct MirSite MirSite;

typedef VEC(MirType *) MirTypes;
typedef VEC(MirValue *) MirValues;
typedef VEC(MirBlock *) MirBlocks;
typedef VEC(MirFunction *) MirFunctions;

/* ---- Types ---- */

typedef enum {
    MIR_INT, /* also a Bool, a Char, or the tag of an inline sum */
    MIR_FLOAT,
    MIR_HOLE,  /* the address of a field that is still null, or null; owns nothing */
    MIR_TOKEN, /* the memory of an unpacked object: owned, but never retained, and never passed or stored */
    /* References. Null is a constant of each of these types. */
    MIR_STR,
    MIR_DATA,    /* a layout for each constructor */
    MIR_CELL,    /* one layout, whose fields change: a Ref */
    MIR_CLOSURE, /* a layout for each function that is a value of this type; its fields are the captures */
    MIR_LIST,    /* one layout, that of an element */
    MIR_MAP,     /* one layout, that of an entry: the key's words, then the value's */
} MirKind;

/* Who releases an argument. Once `counted`, no reference is MIR_UNDECIDED; other words have no mode. */
typedef enum { MIR_UNDECIDED, MIR_OWN, MIR_BORROW } MirMode;

typedef struct {
    MirType *type;
    MirMode mode;
} MirParam;

/* Results are owned. `may_panic` means nothing until the program is `counted`. */
typedef struct {
    VEC(MirParam) params;
    MirTypes results;
    bool may_panic;
} MirSignature;

/* Types are compared by address. */
struct MirType {
    MirKind kind;
    uint32_t id;      /* its place in the program's list */
    const char *name; /* for people; need not be unique */
    VEC(MirLayout *) layouts;
    /* Of a closure type. The first parameter is the closure itself. Each layout's function has these types
     * and modes, and may panic only if this may. */
    MirSignature signature;
};

typedef struct {
    MirType *type;
    uint32_t width;  /* in bytes: 8, or for an int that is never negative, 1 or 4 */
    uint32_t offset; /* from the start of the object, or of the element */
} MirField;

typedef VEC(MirField) MirFields;

struct MirLayout {
    /* What a switch sees. A data constructor without fields is the immediate 0, -1, ...; any other layout is
     * number `id - RT_FIRST_LAYOUT` in the program's list. */
    int64_t id;
    const char *name;
    MirType *type;
    MirFields fields;
    uint32_t size, references; /* as in RtLayout */
    MirFunction *function;     /* of a closure; NULL once it is known that none is ever made */
};

/* ---- Values ---- */

typedef enum {
    MIR_VARIABLE,
    MIR_WORD,   /* a constant int, float, immediate or null */
    MIR_TEXT,   /* a static Str */
    MIR_OBJECT, /* a static constructor or closure with constant fields, the empty Map, or a List of constants
                 */
} MirValueKind;

struct MirValue {
    MirValueKind kind;
    uint32_t
        id; /* of a variable, below its function's `variable_count`; of a static, its place in `statics` */
    MirType *type;
    union {
        struct {
            MirInstr *def;     /* NULL for a block's parameter */
            MirValue *forward; /* inside a pass only: the value that replaces this one */
            MirValue *lender; /* of a borrowed block parameter; its definition strictly dominates the block */
            bool borrowed;    /* of a parameter of any block but the entry, whose modes the signature gives */
        };
        int64_t integer;
        double real;
        struct {
            const char *bytes;
            size_t length;
        };
        struct {
            MirLayout *layout;
            MirValues fields;
        };
    };
};

/* ---- Code ---- */

/* A place in the source. Code that has none, such as the prelude's, is charged to the last site that ran. */
struct MirSite {
    RtSite place;
    const char *function;      /* whose text this is */
    const MirSite *inlined_at; /* the call that it replaced, or NULL */
    uint32_t id;               /* its place in `sites` */
};

/* Holds one word of a `const`, or whether it is evaluated yet. It starts as zero. */
typedef struct {
    uint32_t id;
    const char *name;
    MirType *type;
    MirValue *constant; /* inside the optimiser only: its value, if the `const` folds to one */
} MirGlobal;

/* `^x` is consumed, and a reference result is owned unless it says "lent". */
typedef enum {
    MIR_PRIM,  /* results = prim(args), with the modes of the primitive's row */
    MIR_CALL,  /* results = callee(args), with the modes of its signature */
    MIR_APPLY, /* results = args[0](args), with the modes of the closure type's signature */

    MIR_NEW,   /* object = layout(^fields) */
    MIR_FIELD, /* lent = args[0].index, where args[0] is data or a closure and has `layout` */
    /* [token] = unpack(^object, kept...), where the object has `layout`. Each kept variable is a distinct
     * `field` of it, and gains a count.
     *   If the object is unique: rt_release its other references in field order; then it is the token, or
     *                            without a result, rt_free it.
     *   Otherwise:               rt_retain the kept ones in order; the token is rt_fresh_token(object);
     *                            rt_release_shared(object). */
    MIR_UNPACK,
    /* object = layout(^fields, ^token), of the token's size: rt_reuse, then store each field, or only those
     * that are not mir_is_unchanged. */
    MIR_REUSE,

    MIR_LOAD, /* value = args[0].index of a cell with `layout`; rt_retain it if it is a reference */
    MIR_SWAP, /* old = args[0].index, which becomes ^args[1] */

    MIR_ELEMENT, /* lent = args[0][args[1]].index of a List or Map with `layout`; no bounds check */
    /* These two write in place, so the collection must be unique. Their first result is the same object. */
    MIR_TAKE, /* collection, values = ^args[0][args[1]], the fields from `index` on; references become null */
    MIR_STORE, /* collection = ^args[0][args[1]] with ^args[2...] from field `index` on; releases nothing */

    MIR_OPEN, /* hole = the address of args[0].index, where args[0] has `layout` */
    MIR_LINK, /* root = link(^root, hole, ^value): the value if the hole is null, else the root, now with it
               */

    MIR_GLOBAL,      /* lent = global */
    MIR_SWAP_GLOBAL, /* old = global, which becomes ^args[0] */

    MIR_RETAIN,  /* rt_retain(args[0]) */
    MIR_RELEASE, /* rt_release(^args[0]); of a token, rt_free at the size of the layout that was unpacked */
    MIR_MARK,    /* does nothing but borrow its arguments; an engine may count how often it runs */

    /* Mutable local number `index`. mir_build_ssa removes these before anyone else sees them. */
    MIR_READ,
    MIR_WRITE,

    /* Terminators: each block ends in one. */
    MIR_JUMP,        /* to arms[0], passing args; consumes those whose parameter is not borrowed */
    MIR_SWITCH,      /* on an int or rt_constructor of data; the last arm is the default, and has no key */
    MIR_RETURN,      /* ^args */
    MIR_TAIL_CALL,   /* a call that replaces this one; what it borrows must be usable throughout */
    MIR_TAIL_APPLY,  /* likewise */
    MIR_UNWIND,      /* leaves the function with the panic that is pending */
    MIR_UNREACHABLE, /* never runs, and so may leave counts behind */
} MirOp;

typedef struct {
    int64_t key;
    MirBlock *target;
} MirArm;

struct MirInstr {
    MirOp op;
    uint32_t index; /* of a MIR_NEW, whether it is a `with`, which is promised reuse */
    MirInstr *previous, *next;
    MirValues args, results;
    union {
        MirPrim prim;
        MirFunction *callee;
        MirLayout *layout;
        MirGlobal *global;
        const char *mark;
    };
    VEC(MirArm) arms;
    /* Where a panic of this primitive or call goes, after the arguments are consumed and without results.
     * NULL leaves the function at once. The block has no parameters; cleanup blocks are shared. */
    MirBlock *unwind;
    const MirSite *site; /* may be NULL */
};

struct MirBlock {
    uint32_t id; /* its place in its function's list */
    MirValues params;
    MirInstr *first, *last;
};

struct MirFunction {
    uint32_t id;      /* its place in the program's list */
    const char *name; /* for people; need not be unique */
    const MirSite *site;
    MirSignature signature;
    MirBlocks blocks; /* the first is the entry: its parameters are the function's, and nothing jumps to it */
    uint32_t variable_count;
    bool is_adapter; /* a step of a prelude iterator, which only exists to be inlined */
    bool
        is_pure; /* inside the optimiser only: known to depend on nothing but its arguments, and not to act */
};

typedef struct MirProgram {
    Arena *arena;
    MirType *int_type, *float_type, *hole_type, *token_type, *str_type;
    MirTypes types;
    VEC(MirLayout *) layouts;
    MirValues statics; /* an object comes after its fields; some may be unused */
    VEC(MirGlobal *) globals;
    VEC(MirSite *) sites; /* the first is no place at all */
    MirFunctions functions;
    /* Neither has parameters or results. However `main` ends, `finish` then runs, to empty the globals. */
    MirFunction *main, *finish;
    bool counted;        /* retains, releases, modes and cleanup blocks are all in place */
    GHashTable *written; /* of a program that was read, what its text says of each part; or NULL */
} MirProgram;

#define EACH_BLOCK(block, function)                                                                          \
    for (MirBlock **block##_at = (function)->blocks.items,                                                   \
                  **block##_end = block##_at + (function)->blocks.count, *block = NULL;                      \
         block##_at < block##_end && (block = *block##_at); block##_at++)
/* The body may remove the instruction; what it inserts next to it is not visited. */
#define EACH_INSTR(instr, block)                                                                             \
    for (MirInstr *instr = (block)->first, *instr##_next = NULL;                                             \
         instr && (instr##_next = instr->next, true); instr = instr##_next)
#define EACH_INSTR_BACKWARD(instr, block)                                                                    \
    for (MirInstr *instr = (block)->last, *instr##_next = NULL;                                              \
         instr && (instr##_next = instr->previous, true); instr = instr##_next)

static inline bool mir_is_reference(const MirType *type) {
    return type->kind >= MIR_STR;
}

static inline bool mir_is_terminator(MirOp op) {
    return op >= MIR_JUMP;
}

/* The signature that a call or an apply, in tail position or not, obeys. NULL for other instructions. */
MirSignature *mir_callee_signature(const MirInstr *instr);
/* Goes by the signatures' flags. */
bool mir_may_panic(const MirInstr *instr);
/* Whether a `reuse` would store in this field what its token still holds there. */
bool mir_is_unchanged(const MirInstr *reuse, uint32_t field);
/* Whether an `unpack` keeps this field. */
bool mir_is_kept(const MirInstr *unpack, uint32_t field);
/* Where the first element of a List or Map lies. */
uint32_t mir_elements_offset(const MirLayout *layout);
RtLayout mir_runtime_layout(const MirLayout *layout);
/* The `fields` of a static List are those of its elements, one after another. */
uint32_t mir_static_length(const MirValue *list);
/* Where a static object or List keeps this one of its `fields`, from the start of the whole. */
MirField mir_static_field(const MirValue *object, uint32_t index);
/* The bytes of a static value, in `arena`. A field that is itself static is left zero for the engine to fill.
 */
void *mir_static_image(Arena *arena, const MirValue *value, size_t *size);

#endif
