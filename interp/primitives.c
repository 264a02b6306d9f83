/* The nodes of the primitives, expanded from their table. */
#include "interp/prepare.h"
#include "runtime/runtime.h"

/* ---- A row as a function of a node: `RtChecked call_NAME(node, frame)` ---- */

#define PASS_(i)
#define PASS_INT(i) , arg(node, frame, i).integer
#define PASS_FLOAT(i) , arg(node, frame, i).real
#define PASS_STR(i) , arg(node, frame, i).pointer
#define PASS_LIST PASS_STR
#define PASS_MAP PASS_STR
#define PASS_OWN_STR PASS_STR
#define PASS_OWN_LIST PASS_STR
#define PASS_OWN_MAP PASS_STR
#define WITHOUT_FIRST(first, ...) (__VA_ARGS__)
#define EXPAND_WITHOUT_FIRST(...) WITHOUT_FIRST(__VA_ARGS__)
#define PASS_THREE(a, b, c, ...) EXPAND_WITHOUT_FIRST(_ PASS_##a(0) PASS_##b(1) PASS_##c(2))
#define ARGUMENTS(...) PASS_THREE(__VA_ARGS__, , , )

#define BITS_NONE(call) ((call), 0)
#define BITS_INT(call) (call)
#define BITS_FLOAT(call) (Word){.real = (call)}.integer
#define BITS_STR(call) (Word){.pointer = (call)}.integer
#define BITS_LIST BITS_STR
#define BITS_MAP BITS_STR

#define OUTCOME_PURE(bits, call)                                                                             \
    (RtChecked) {                                                                                            \
        .value = bits(call)                                                                                  \
    }
#define OUTCOME_FRESH OUTCOME_PURE
#define OUTCOME_ACTS OUTCOME_PURE
#define OUTCOME_CHECKS(bits, call) call
#define OUTCOME_QUOTES OUTCOME_CHECKS
#define OUTCOME_RAISES OUTCOME_CHECKS

#define PRIM(id, name, result, params, effect)                                                               \
    INLINE RtChecked call_##name(const Node *node, const Frame *frame) {                                     \
        (void)node, (void)frame;                                                                             \
        return OUTCOME_##effect(BITS_##result, rt_##name ARGUMENTS params);                                  \
    }
#include "runtime/primitives.def"
#undef PRIM

/* ---- Running ---- */

static __attribute__((noinline, cold)) void raise_fault(const Node *node, const Frame *frame,
                                                        Machine *machine, int64_t fault) {
    const MirInstr *instr = node->instr;
    int64_t quoted[MIR_PRIM_MAX_PARAMS] = {0};
    if (mir_prims[instr->prim].effect == PRIM_IS_QUOTES)
        EACH (i, instr->args) quoted[i] = arg(node, frame, (int)i).integer;
    rt_raise(fault, instr->site ? instr->site->id : 0, quoted[0], quoted[1], quoted[2]);
    chain_start(&machine->panic, instr);
}

INLINE Step complete(const Node *node, Frame *frame, Machine *machine, RtChecked outcome, bool has_result) {
    if (RT_UNLIKELY(outcome.fault)) {
        raise_fault(node, frame, machine, outcome.fault);
        return (Step){node->other, frame};
    }
    return has_result ? give(node, frame, (Word){.integer = outcome.value}) : proceed(node, frame);
}

/* `test_NAME` is the primitive together with a two-way switch on its result. */
#define PRIM(id, name, result, params, effect)                                                               \
    HANDLER(run_##name,                                                                                      \
            complete(node, frame, machine, call_##name(node, frame), WORD_##result != WORD_NONE))            \
    HANDLER(test_##name, branch(node, frame, call_##name(node, frame).value == node->key))
#include "runtime/primitives.def"
#undef PRIM

static const struct {
    Handler *run, *test;
} handlers[MIR_PRIM_COUNT] = {
#define PRIM(id, name, result, params, effect)                                                               \
    {run_##name, WORD_##result == WORD_INT && PRIM_IS_##effect == PRIM_IS_PURE ? test_##name : NULL},
#include "runtime/primitives.def"
#undef PRIM
};

/* ---- Preparing ---- */

static bool prepare_test(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    const MirInstr *choice = fusible(preparer, instr, MIR_SWITCH);
    if (!handlers[instr->prim].test || !choice || choice->arms.count != 2) return false;
    const MirValue *result = instr->results.items[0];
    if (choice->args.items[0] != result || !is_used_once(preparer, result)) return false;
    Node *node = add_node(preparer, handlers[instr->prim].test, 0);
    node->key = choice->arms.items[0].key;
    link_to_block(preparer, &node->next, choice->arms.items[0].target);
    link_to_block(preparer, &node->other, choice->arms.items[1].target);
    preparer->instr = choice;
    return true;
}

void prepare_primitive(Preparer *preparer) {
    if (!prepare_test(preparer)) add_node(preparer, handlers[preparer->instr->prim].run, 0);
}
