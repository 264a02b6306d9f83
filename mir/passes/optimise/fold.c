#include "mir/passes/optimise/fold.h"

#include "mir/passes/optimise/steps.h"

MirKnown mir_known_object(const MirValue *value) {
    if (value->type->kind != MIR_DATA && value->type->kind != MIR_CLOSURE) return (MirKnown){0};
    if (value->kind == MIR_OBJECT) return (MirKnown){value->layout, value->fields};
    const MirInstr *made = mir_made_by(value, MIR_NEW);
    return made ? (MirKnown){made->layout, made->args} : (MirKnown){0};
}

bool mir_known_key(const MirValue *value, int64_t *key) {
    const MirLayout *layout = mir_known_object(value).layout;
    if (layout) *key = layout->id;
    if (value->kind == MIR_WORD) *key = value->integer;
    return layout || value->kind == MIR_WORD;
}

MirBlock *mir_arm_for(const MirInstr *test, int64_t key) {
    uint32_t arm = 0;
    while (arm + 1 < test->arms.count && test->arms.items[arm].key != key) arm++;
    return test->arms.items[arm].target;
}

void mir_become_jump(MirInstr *test, MirBlock *target) {
    test->op = MIR_JUMP;
    test->args = NO_VALUES;
    test->arms.items[0] = (MirArm){.target = target};
    test->arms.count = 1;
}

static MirValue *fold_prim(MirProgram *program, MirInstr *instr) {
    MirValue **args = instr->args.items;
    if (mir_has_trait(instr, MIR_TRAIT_COMMUTES) && args[0]->kind == MIR_WORD &&
        args[1]->kind == MIR_VARIABLE) {
        MirValue *constant = args[0];
        args[0] = args[1];
        args[1] = constant;
    }
    return mir_fold_prim(program, instr->prim, instr->args);
}

static MirValue *fold_new(MirProgram *program, const MirInstr *instr) {
    if (instr->layout->type->kind == MIR_CELL) return NULL;
    EACH (i, instr->args)
        if (instr->args.items[i]->kind == MIR_VARIABLE) return NULL;
    return mir_object(program, instr->layout, instr->args);
}

/* The layouts differ only on a path that cannot run. */
static MirValue *fold_field(const MirInstr *instr) {
    MirKnown object = mir_known_object(instr->args.items[0]);
    return object.layout == instr->layout ? mir_resolve(object.fields.items[instr->index]) : NULL;
}

/* A reference that was just stored is still read back. Using the old variable would need a retain, and make
 * the element shared. */
static MirValue *fold_element(const MirInstr *instr) {
    const MirValue *list = instr->args.items[0];
    const MirValue *at = instr->args.items[1];
    if (list->kind == MIR_OBJECT && at->kind == MIR_WORD && (uint64_t)at->integer < mir_static_length(list))
        return list->fields.items[(at->integer * instr->layout->fields.count) + instr->index];
    const MirInstr *store = mir_made_by(instr->args.items[0], MIR_STORE);
    if (!store || mir_is_reference(instr->results.items[0]->type)) return NULL;
    if (instr->index < store->index || instr->index - store->index >= store->args.count - 2) return NULL;
    if (!mir_same_value(mir_resolve(store->args.items[1]), instr->args.items[1])) return NULL;
    return mir_resolve(store->args.items[2 + instr->index - store->index]);
}

static void fold_apply(MirInstr *instr) {
    const MirLayout *layout = mir_known_object(instr->args.items[0]).layout;
    if (layout) mir_become_call(instr, layout->function);
}

/* A two-way switch on `x == c` is a switch on x. */
static bool look_through_equality(MirInstr *test) {
    const MirInstr *compare = mir_made_by(test->args.items[0], MIR_PRIM);
    if (!compare || compare->prim != PRIM_INT_EQ) return false;
    const MirValue *constant = mir_resolve(compare->args.items[1]);
    if (constant->kind != MIR_WORD || test->arms.count != 2) return false;
    MirBlock *equal = mir_arm_for(test, true);
    MirBlock *unequal = mir_arm_for(test, false);
    if (equal == unequal) return false;
    test->args.items[0] = mir_resolve(compare->args.items[0]);
    test->arms.items[0] = (MirArm){constant->integer, equal};
    test->arms.items[1] = (MirArm){.target = unequal};
    return true;
}

static void fold_switch(MirInstr *test) {
    while (look_through_equality(test)) continue;
    int64_t key = 0;
    if (test->arms.count == 1 || mir_known_key(test->args.items[0], &key))
        mir_become_jump(test, mir_arm_for(test, key));
}

bool mir_fold(MirProgram *program, MirBlock *block, MirInstr *instr) {
    MirValue *value = NULL;
    switch (instr->op) {
    case MIR_PRIM: value = fold_prim(program, instr); break;
    case MIR_NEW: value = fold_new(program, instr); break;
    case MIR_FIELD: value = fold_field(instr); break;
    case MIR_ELEMENT: value = fold_element(instr); break;
    case MIR_GLOBAL: value = instr->global->constant; break;
    case MIR_APPLY:
    case MIR_TAIL_APPLY: fold_apply(instr); break;
    case MIR_SWITCH: fold_switch(instr); break;
    case MIR_CALL:
    case MIR_TAIL_CALL:
    case MIR_FOREIGN:
    case MIR_FOREIGN_PURE:
    case MIR_ADDRESS:
    case MIR_UNPACK:
    case MIR_REUSE:
    case MIR_LOAD:
    case MIR_SWAP:
    case MIR_TAKE:
    case MIR_STORE:
    case MIR_OPEN:
    case MIR_LINK:
    case MIR_SWAP_GLOBAL:
    case MIR_RETAIN:
    case MIR_RELEASE:
    case MIR_MARK:
    case MIR_READ:
    case MIR_WRITE:
    case MIR_JUMP:
    case MIR_RETURN:
    case MIR_UNWIND:
    case MIR_UNREACHABLE: break;
    }
    if (!value) return false;
    if (instr->results.count > 0) instr->results.items[0]->forward = value;
    mir_remove(block, instr);
    return true;
}
