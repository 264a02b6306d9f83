/* The nodes of the primitives, expanded from their table. */
#include "interp/fast/prepare.h"
#include "interp/primitive_call.h"

/* Where a node's arguments are. The two common cases have handlers that need not ask. */
typedef enum { ANYWHERE, IN_SLOTS, SECOND_IN_NODE, PLACING_COUNT } Placing;

INLINE Word placed(const Node *node, Frame *frame, Placing placing, int index) {
    if (placing == ANYWHERE) return arg(node, frame, index);
    return placing == SECOND_IN_NODE && index == 1 ? (Word){.integer = node->args[1]}
                                                   : variable(node, frame, index);
}

/* ---- A row as a function of a node: `RtChecked call_NAME(node, frame, placing)` ---- */

INLINE void publish_site(const MirSite *site) {
    if (site) rt_site = site->id;
}

#define PLAIN_ARGUMENT(i) placed(node, frame, placing, i)
#define OBJECT_ARGUMENT(i) placed(node, frame, placing, i).pointer
#define PRIM(id, name, result, params, effect, folds, traits)                                                \
    INLINE RtChecked call_##name(const Node *node, Frame *frame, Placing placing) {                          \
        (void)frame, (void)placing;                                                                          \
        if (MIR_TRAITS traits & MIR_TRAIT_ASKS) publish_site(node->instr->site);                             \
        return CALL_PRIMITIVE(name, result, params, effect);                                                 \
    }
#include "runtime/primitives.def"
#undef PRIM

/* ---- Running ---- */

static Step raise_fault(Frame *frame, Machine *machine) {
    const Node *node = machine->failed;
    const MirInstr *instr = node->instr;
    Word args[MIR_PRIM_MAX_PARAMS] = {0};
    EACH (i, instr->args) {
        const MirValue *given = instr->args.items[i]; /* a constant may be in the node itself */
        args[i] = given->kind == MIR_WORD ? (Word){.integer = given->integer} : arg(node, frame, (int)i);
    }
    image_raise(machine->image, instr, machine->fault, args);
    return (Step){node->other, frame};
}
HANDLER(run_raise, ((void)node, raise_fault(frame, machine)))

/* Raising is a node of its own, so that the handlers of arithmetic make no calls. */
static const Node raising = {.run = run_raise};

INLINE Step complete(const Node *node, Frame *frame, Machine *machine, RtChecked outcome, bool has_result) {
    if (RT_UNLIKELY(outcome.fault)) {
        machine->failed = node;
        machine->fault = outcome.fault;
        return go(&raising, frame);
    }
    return has_result ? give(node, frame, (Word){.integer = outcome.value}) : proceed(node, frame);
}

/* `test_NAME` is the primitive together with a switch on whether its result is zero. */
#define PLACED_HANDLERS(name, has_result, placing)                                                           \
    HANDLER(run_##name##_##placing,                                                                          \
            complete(node, frame, machine, call_##name(node, frame, placing), has_result))                   \
    HANDLER(test_##name##_##placing, branch(node, frame, call_##name(node, frame, placing).value != 0))
#define PRIM(id, name, result, params, effect, ...)                                                          \
    PLACED_HANDLERS(name, WORD_##result != WORD_NONE, ANYWHERE)                                              \
    PLACED_HANDLERS(name, WORD_##result != WORD_NONE, IN_SLOTS)                                              \
    PLACED_HANDLERS(name, WORD_##result != WORD_NONE, SECOND_IN_NODE)
#include "runtime/primitives.def"
#undef PRIM

typedef struct {
    Handler *run, *test;
} Handlers;

/* Only a primitive that cannot panic is tested. */
#define PLACED(name, is_test, placing)                                                                       \
    [placing] = {run_##name##_##placing, is_test ? test_##name##_##placing : NULL}
#define ALL_PLACED(name, is_test)                                                                            \
    {PLACED(name, (is_test), ANYWHERE), PLACED(name, (is_test), IN_SLOTS),                                   \
     PLACED(name, (is_test), SECOND_IN_NODE)}
static const Handlers handlers[MIR_PRIM_COUNT][PLACING_COUNT] = {
#define PRIM(id, name, result, params, effect, ...)                                                          \
    ALL_PLACED(name, WORD_##result == WORD_INT && MIR_EFFECT_##effect == MIR_EFFECT_PURE),
#include "runtime/primitives.def"
#undef PRIM
};

/* ---- Preparing ---- */

static Placing placing_of(MirValues args) {
    Placing placing = IN_SLOTS;
    EACH (i, args) {
        if (args.items[i]->kind == MIR_VARIABLE) continue;
        if (i != 1 || args.items[i]->kind != MIR_WORD) return ANYWHERE;
        placing = SECOND_IN_NODE;
    }
    return placing;
}

/* The switch after the current instruction, if it only asks whether the result is zero, and nothing else
 * does. */
static const MirInstr *test_of_result(const Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    const MirInstr *choice = next_if(instr, MIR_SWITCH);
    if (!choice || choice->arms.count != 2) return NULL;
    const MirValue *result = instr->results.items[0];
    int64_t key = choice->arms.items[0].key;
    bool is_binary = key == 0 || (key == 1 && mir_has_trait(instr, MIR_TRAIT_COMPARES));
    return is_binary && choice->args.items[0] == result && is_used_once(preparer, result) ? choice : NULL;
}

void prepare_primitive(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    Placing placing = placing_of(instr->args);
    Handlers offered = handlers[instr->prim][placing];
    const MirInstr *choice = offered.test ? test_of_result(preparer) : NULL;
    Node *node = add_node(preparer, choice ? offered.test : offered.run, 0);
    if (placing == SECOND_IN_NODE) node->args[1] = instr->args.items[1]->integer;
    if (node->run == run_wrap_add_SECOND_IN_NODE) PUSH(preparer->scratch, preparer->increments, node);
    if (!choice) return;
    bool zero_is_first = choice->arms.items[0].key == 0;
    link_to_block(preparer, &node->next, choice->arms.items[zero_is_first].target);
    link_to_block(preparer, &node->other, choice->arms.items[!zero_is_first].target);
    preparer->instr = choice;
}

/* ---- Counted loops ---- */

/* Adds a constant, and tests whether the sum is still below the third argument. */
INLINE Step count_up(const Node *node, Frame *frame) {
    int64_t sum = call_wrap_add(node, frame, SECOND_IN_NODE).value;
    slot(frame, node->result)->integer = sum;
    return rt_int_lt(sum, arg(node, frame, 2).integer) ? go(node->next, frame) : go(node->other, frame);
}
HANDLER(run_count_up, count_up(node, frame))

void join_loop_test(Node *increment) {
    const Node *test = increment->next;
    bool is_constant = test->run == test_int_lt_SECOND_IN_NODE;
    bool is_below = (is_constant || test->run == test_int_lt_IN_SLOTS) && test->args[0] == increment->result;
    bool is_past = test->run == test_int_le_IN_SLOTS && test->args[1] == increment->result;
    if (!is_below && !is_past) return;
    increment->run = run_count_up;
    increment->args[2] = is_constant ? (Operand)&test->args[1] : test->args[is_below];
    increment->next = is_below ? test->next : test->other;
    increment->other = is_below ? test->other : test->next;
}
