/* The MIR: what both engines run. mir/instructions.def defines each instruction.
 *
 * A function is a graph of blocks in SSA form. Blocks have parameters instead of phi nodes, and only a `jump`
 * passes arguments to them. Every value is one word. Lowering spreads a small record or sum over several
 * values, so functions have several results, and a Unit is no value at all.
 *
 * In a counted program, each reference variable holds some number of its object's counts:
 * - An owned result or parameter starts with one. `retain` adds one, and each consuming use takes one away.
 *   None may be left when the function ends or unwinds. Consuming a constant needs no `retain`.
 * - A variable may be used while it holds a count, or while its lender may be used. The lender of a `field`
 *   or an `element` is the object that it was read from. A borrowed block parameter names its lender.
 * - Constants, globals, borrowed function parameters, and borrowed block parameters without a lender are
 *   usable throughout the function.
 */
#ifndef MIR_MIR_H
#define MIR_MIR_H

#include "base/arena.h"
#include "mir/instruction.h"
#include "mir/primitive.h"
#include "mir/symbol.h"
#include "runtime/layout.h"

typedef struct MirType MirType;
typedef struct MirLayout MirLayout;
typedef struct MirValue MirValue;
typedef struct MirInstr MirInstr;
typedef struct MirBlock MirBlock;
typedef struct MirFunction MirFunction;
typedef struct MirSite MirSite;
/* These three are in mir/locals.h. */
typedef struct MirLocal MirLocal;
typedef struct MirLocalWord MirLocalWord;
typedef struct MirBinding MirBinding;

typedef VEC(MirType *) MirTypes;
typedef VEC(MirValue *) MirValues;
typedef VEC(MirBlock *) MirBlocks;
typedef VEC(MirFunction *) MirFunctions;

/* ---- Types ---- */

typedef enum {
    MIR_INT, /* also a Bool, a Char, or the tag of an inline sum */
    MIR_FLOAT,
    MIR_HOLE,  /* the address of a field that is still null, or null; owns nothing */
    MIR_TOKEN, /* the memory of an unpacked object. It is owned, and is never retained, passed or stored */
    /* References. Null is a constant of each of these types. */
    MIR_STR,
    MIR_RESOURCE, /* something outside the heap, which the runtime closes when it is released */
    MIR_DATA,     /* a layout for each constructor */
    MIR_CELL,     /* one layout, whose fields change: a Ref */
    MIR_CLOSURE,  /* a layout for each function that is a value of this type; its fields are the captures */
    MIR_LIST,     /* one layout, that of an element */
    MIR_MAP,      /* one layout, that of an entry: the key's words, then the value's */
} MirKind;

/* Who releases an argument. From MIR_MODED on, no reference is MIR_UNDECIDED. Other words have no mode. */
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
    uint32_t id;      /* its index in the program's list */
    const char *name; /* for people; need not be unique */
    VEC(MirLayout *) layouts;
    /* Of a closure type. The first parameter is the closure itself. Each layout's function has these types
     * and modes, and may panic only if this may. */
    MirSignature signature;
    bool holds_resource; /* set by `prune`: releasing such a value may close a resource */
};

typedef struct {
    MirType *type;
    uint32_t width;  /* in bytes: 8, or for an int that is never negative, 1 or 4 */
    uint32_t offset; /* from the start of the object, or of the element */
} MirField;

typedef VEC(MirField) MirFields;

struct MirLayout {
    /* The key that a switch sees. Data constructors without fields are the immediates 0, -1, and so on. Any
     * other layout is number `id - RT_FIRST_LAYOUT` in the program's list. */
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
    MIR_OBJECT, /* a static: data or a closure with constant fields, a List of constants, or the empty Map */
} MirValueKind;

struct MirValue {
    MirValueKind kind;
    uint32_t id; /* of a variable, below `variable_count`; of a static, its index in `statics` */
    MirType *type;
    union {
        int64_t integer; /* of a MIR_WORD; the reference interpreter keeps a static's address here */
        double real;
        size_t slot; /* of a variable, inside the reference interpreter only */
    };
    union {
        struct {
            MirInstr *def;     /* NULL for a block's parameter */
            MirValue *forward; /* inside a pass only: the value that replaces this one */
            MirValue *lender; /* of a borrowed block parameter; its definition strictly dominates the block */
            bool borrowed;    /* of a parameter of any block but the entry, whose modes the signature gives */
        };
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

/* A position in the source. Code that has none, such as the prelude's, is charged to the last site that ran.
 */
struct MirSite {
    RtSite position;
    const char *function;       /* whose text this is */
    const MirSite *inlined_at;  /* the call that it replaced, or NULL */
    uint32_t id;                /* its index in `sites` */
    const MirLocal *scope;      /* the innermost local, if the program names them */
    const MirBinding *bindings; /* likewise */
};

/* Holds one word of a `const`, or whether it is evaluated yet. It starts as zero. */
typedef struct {
    uint32_t id;
    const char *name;
    MirType *type;
    MirValue *constant; /* inside the optimiser only: its value, if the `const` folds to one */
} MirGlobal;

typedef struct {
    int64_t key;
    MirBlock *target;
} MirArm;

/* mir/instructions.def says what each `op` does, and which of these members it uses. */
struct MirInstr {
    MirOp op;
    uint32_t index; /* of a field, or of a mutable local */
    bool is_with;   /* this MIR_NEW is a `with`, which the language promises to do in place */
    bool is_lazy;   /* this MIR_UNPACK gives a null token for a shared object, so its `reuse` allocates */
    /* Inside the reference interpreter only: see interp/walk/slots.h. */
    uint32_t free_slot;
    int32_t arg_slots[2];
    MirInstr *previous, *next;
    MirValues args, results;
    union {
        MirPrim prim;
        MirFunction *callee;
        MirLayout *layout;
        MirGlobal *global;
        MirSymbol *symbol;
        const char *mark;
        const MirLocalWord *named; /* of a `write`: what the source calls this mutable local, or NULL */
    };
    VEC(MirArm) arms;
    /* Where a panic of this primitive or call goes. The arguments are consumed by then, and there are no
     * results. The block has no parameters. If this is NULL, a panic leaves the function at once. */
    MirBlock *unwind;
    const MirSite *site; /* may be NULL */
};

struct MirBlock {
    uint32_t id; /* its index in its function's list */
    MirValues params;
    MirInstr *first, *last;
};

struct MirFunction {
    uint32_t id;      /* its index in the program's list */
    const char *name; /* for people; need not be unique */
    const MirSite *site;
    MirSignature signature;
    MirBlocks blocks; /* the first is the entry: its parameters are the function's, and nothing jumps to it */
    uint32_t variable_count;
    bool is_adapter; /* a step of a prelude iterator, which only exists to be inlined */
    /* The prelude's comparison or hash of keys, or its search of a Map, whose arguments are the Map, the key
     * and its hash. Each is pure and quick, ends, cannot panic, and looks at no Map's values. */
    bool is_lookup;
    bool is_pure; /* set by `simplify`: it depends on nothing but its arguments, and does not act */
};

typedef struct MirProgram {
    Arena *arena;
    MirType *int_type, *float_type, *hole_type, *token_type, *resource_type, *str_type;
    MirTypes types;
    VEC(MirLayout *) layouts;
    MirValues statics; /* an object comes after its fields; some may be unused */
    GHashTable *texts; /* the static Strs, so that equal ones are one value */
    VEC(MirGlobal *) globals;
    VEC(MirSymbol *) symbols; /* some may be unused */
    VEC(MirSite *) sites;     /* the first stands for "unknown" */
    MirFunctions functions;
    /* Neither has parameters or results. However `main` ends, `finish` then runs, to empty the globals. */
    MirFunction *main, *finish;
    MirPhase phase;
    const char *source_types; /* JSON that describes the types of the named locals; NULL if none are named */
    GHashTable *written;      /* of a program that was read, what its text says of each part; or NULL */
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
    switch (type->kind) {
    case MIR_STR:
    case MIR_RESOURCE:
    case MIR_DATA:
    case MIR_CELL:
    case MIR_CLOSURE:
    case MIR_LIST:
    case MIR_MAP: return true;
    case MIR_INT:
    case MIR_FLOAT:
    case MIR_HOLE:
    case MIR_TOKEN: break;
    }
    return false;
}

/* Whether a variable of this type can own something, which it must then give away or release. */
static inline bool mir_has_counts(const MirType *type) {
    return mir_is_reference(type) || type->kind == MIR_TOKEN;
}

/* These two look a primitive up in its own table. */
static inline MirEffect mir_effect(const MirInstr *instr) {
    return instr->op == MIR_PRIM ? mir_prims[instr->prim].effect : mir_ops[instr->op].effect;
}

static inline bool mir_has_trait(const MirInstr *instr, MirTrait trait) {
    return (instr->op == MIR_PRIM ? mir_prims[instr->prim].traits : mir_ops[instr->op].traits) & trait;
}

static inline bool mir_is_prim(const MirInstr *instr, MirPrim prim) {
    return instr->op == MIR_PRIM && instr->prim == prim;
}

static inline bool mir_takes_reference(const MirInstr *instr) {
    EACH (i, instr->args)
        if (mir_is_reference(instr->args.items[i]->type)) return true;
    return false;
}

/* This and the next hold in tail position too. */
static inline bool mir_is_direct_call(const MirInstr *instr) {
    return instr->op == MIR_CALL || instr->op == MIR_TAIL_CALL;
}

static inline bool mir_is_lookup(const MirInstr *instr) {
    return instr->op == MIR_CALL && instr->callee->is_lookup;
}

static inline bool mir_is_apply(const MirInstr *instr) {
    return instr->op == MIR_APPLY || instr->op == MIR_TAIL_APPLY;
}

static inline bool mir_is_tail_call(const MirInstr *instr) {
    return instr->op == MIR_TAIL_CALL || instr->op == MIR_TAIL_APPLY;
}

/* Whether it reads a part of its first argument, which lends that part: a `field` or an `element`. */
static inline bool mir_reads_part(const MirInstr *instr) {
    return mir_ops[instr->op].result == RESULT_LENT;
}

static inline MirBlock *mir_jump_target(const MirInstr *jump) {
    return jump->arms.items[0].target;
}

/* The signature that a call or an apply, in tail position or not, obeys. NULL for other instructions. */
MirSignature *mir_callee_signature(const MirInstr *instr);
/* For a call, this goes by `may_panic` in the callee's signature. */
bool mir_may_panic(const MirInstr *instr);
/* Whether the token may be null. */
static inline bool mir_is_lazy(const MirValue *token) {
    return token->def->is_lazy;
}

/* Whether a `reuse` would store in this field what its token still holds there. */
bool mir_is_unchanged(const MirInstr *reuse, uint32_t field);
/* Whether an `unpack` keeps this field. */
bool mir_is_kept(const MirInstr *unpack, uint32_t field);
/* NULL for a word that may have several types, such as a List. */
MirType *mir_word_type(const MirProgram *program, MirPrimWord word);
/* The type of the word that stands for a C value. NULL for C_VOID. */
MirType *mir_c_word_type(const MirProgram *program, CType type);
bool mir_uses_prim(const MirProgram *program, MirPrim prim);
/* Where the first element of a List or Map lies. */
uint32_t mir_elements_offset(const MirLayout *layout);
RtLayout mir_runtime_layout(const MirLayout *layout);
/* The `fields` of a static List are those of its elements, one after another. */
uint32_t mir_static_length(const MirValue *list);
/* Where a static object or List keeps this one of its `fields`, from the start of the whole. */
MirField mir_static_field(const MirValue *object, uint32_t index);
/* The bytes of a static value, in `arena`. A field that points to a static is left for the engine to fill. */
void *mir_static_image(Arena *arena, const MirValue *value, size_t *size);

#endif
