#include "mir/passes/optimise/loops/motion.h"

#include "mir/passes/optimise/fold.h"

/* ---- Following a collection around the loop ---- */

static bool is_version(const Motions *motions, const Carried *carried, const MirValue *value) {
    return value->kind == MIR_VARIABLE && motions->variables[value->id].carried == carried;
}

static MirValue *name_version(const Motions *motions, Carried *carried, MirValue *version) {
    motions->variables[version->id].carried = carried;
    motions->variables[version->id].pushed = carried->pushes;
    return version;
}

/* The version at the start of a block other than the header: the one that all edges bring, or NULL. */
static MirValue *joined_version(const Motions *motions, Carried *carried, const MirBlock *block) {
    MirBlocks from = mir_predecessors(motions->loop->graph, block);
    MirValue *first = motions->versions[from.items[0]->id];
    uint32_t position = 0;
    while (position < block->params.count && from.items[0]->last->args.items[position] != first) position++;
    bool is_passed = position < block->params.count;
    EACH (i, from) {
        const MirValue *brought = motions->versions[from.items[i]->id];
        if (!is_passed && brought != first) return NULL;
        EACH (j, block->params) {
            const MirValue *arg = from.items[i]->last->args.items[j];
            if (j == position ? arg != brought : is_version(motions, carried, arg)) return NULL;
        }
    }
    carried->has_join |= is_passed;
    return is_passed ? name_version(motions, carried, block->params.items[position]) : first;
}

static bool only_reads(const MirInstr *instr) {
    return is_length(instr) || instr->op == MIR_ELEMENT || mir_is_prim(instr, PRIM_STR_BYTE_AT);
}

static bool writes_element(const MirInstr *instr) {
    return instr->op == MIR_TAKE || instr->op == MIR_STORE || mir_is_prim(instr, PRIM_LIST_VACATE);
}

static bool makes_unique(const MirInstr *instr) {
    return is_push(instr) || mir_is_prim(instr, PRIM_LIST_UNSHARE) || mir_is_prim(instr, PRIM_STR_SET_BYTE);
}

/* Gives the version after the block's instructions, or NULL if one of them breaks the confinement. */
static MirValue *follow_block(const Motions *motions, Carried *carried, const MirBlock *block,
                              MirValue *version) {
    bool is_on_spine = mir_is_on_spine(motions->loop, block);
    EACH_INSTR (instr, block) {
        if (instr->op == MIR_JUMP) break;
        EACH (i, instr->args)
            if (is_version(motions, carried, instr->args.items[i]) &&
                (i > 0 || instr->args.items[i] != version))
                return NULL;
        if (instr->args.count == 0 || instr->args.items[0] != version || only_reads(instr)) continue;
        if (!makes_unique(instr) && !writes_element(instr)) return NULL;
        if (is_push(instr) && !is_on_spine) return NULL;
        carried->is_unique |= is_on_spine && makes_unique(instr);
        carried->pushes += is_push(instr);
        version = name_version(motions, carried, instr->results.items[0]);
    }
    return version;
}

static bool is_confined(const Motions *motions, Carried *carried, uint32_t position) {
    const MirLoop *loop = motions->loop;
    EACH (i, loop->blocks) {
        const MirBlock *block = loop->blocks.items[i];
        MirValue *version = i == 0 ? name_version(motions, carried, block->params.items[position])
                                   : joined_version(motions, carried, block);
        if (version) version = follow_block(motions, carried, block, version);
        if (!version) return false;
        motions->versions[block->id] = version;
    }
    EACH (i, loop->latches) {
        const MirBlock *latch = loop->latches.items[i];
        EACH (j, latch->last->args) {
            const MirValue *arg = latch->last->args.items[j];
            if (j == position ? arg != motions->versions[latch->id] : is_version(motions, carried, arg))
                return false;
        }
    }
    return true;
}

/* ---- Rows ---- */

/* The List of rows that the value was read from, if it is that List's row or as long as it. */
static const Carried *source_of_row(const Motions *motions, const MirValue *value) {
    while (value->kind == MIR_VARIABLE && value->def && motion_of(motions, value) == MOTION_VARIES) {
        const MirInstr *def = value->def;
        if (def->op == MIR_ELEMENT || (def->op == MIR_TAKE && value != def->results.items[0])) {
            const Carried *carried = carried_into(motions, def);
            return carried && carried->row_take && reads_row(carried, def) ? carried : NULL;
        }
        if (!mir_has_trait(def, MIR_TRAIT_KEEPS_LENGTH)) break;
        value = def->args.items[0];
    }
    return NULL;
}

/* The loop may read any element at a fixed index. It may empty the row's slot early, and then replaces it. */
static bool find_row(const Motions *motions, Carried *carried) {
    const MirLoop *loop = motions->loop;
    const MirInstr *take = NULL, *store = NULL;
    const MirValue *index = NULL;
    EACH (i, loop->blocks) {
        EACH_INSTR (instr, loop->blocks.items[i]) {
            if (carried_into(motions, instr) != carried) continue;
            if (instr->op != MIR_ELEMENT && !writes_element(instr)) continue;
            if (motion_of(motions, instr->args.items[1]) != MOTION_INVARIANT) return false;
            if (instr->op == MIR_ELEMENT && (store || !take)) continue;
            if (store || (index && !mir_same_value(index, instr->args.items[1]))) return false;
            index = instr->args.items[1];
            if (!take && mir_is_prim(instr, PRIM_LIST_VACATE)) continue;
            if (instr->op != (take ? MIR_STORE : MIR_TAKE)) return false;
            if (!mir_is_on_spine(loop, loop->blocks.items[i])) return false;
            *(take ? &store : &take) = instr;
        }
    }
    if (!store) return false;
    MirFields fields = store->layout->fields;
    if (fields.count != 1 || !mir_is_reference(fields.items[0].type)) return false;
    if (take->results.count != 2 || store->args.count != 3) return false;
    carried->row_take = take;
    carried->row_store = store;
    carried->row_keeps_length = source_of_row(motions, store->args.items[2]) == carried;
    return true;
}

/* ---- Consts ---- */

bool evaluates_const(const Motions *motions, const MirBlock *block) {
    EACH (i, motions->const_tests)
        if (mir_arm_for(motions->const_tests.items[i], 0) == block) return true;
    return false;
}

static bool is_const_test(const MirInstr *test) {
    if (test->op != MIR_SWITCH || test->arms.count != 2 || test->arms.items[0].key != 0) return false;
    const MirValue *flag = test->args.items[0];
    const MirInstr *call = test->arms.items[0].target->first;
    const MirInstr *ready = test->arms.items[1].target->first;
    return mir_made_by(flag, MIR_GLOBAL) && flag->def == test->previous && call->op == MIR_CALL &&
           call->next->op == MIR_JUMP && ready->op == MIR_JUMP &&
           mir_jump_target(call->next) == mir_jump_target(ready);
}

static void find_consts(Motions *motions) {
    const MirLoop *loop = motions->loop;
    motions->keeps_globals = true;
    EACH (i, loop->blocks) {
        const MirBlock *block = loop->blocks.items[i];
        if (mir_is_on_spine(loop, block) && is_const_test(block->last))
            PUSH(loop->graph->scratch, motions->const_tests, block->last);
        if (block->last->op == MIR_UNREACHABLE || evaluates_const(motions, block)) continue;
        EACH_INSTR (instr, block)
            if (instr->op == MIR_SWAP_GLOBAL || instr->op == MIR_APPLY ||
                (instr->op == MIR_CALL && !instr->callee->is_pure))
                motions->keeps_globals = false;
    }
}

/* ---- Motion ---- */

bool is_invariant(const Motions *motions, const MirInstr *instr) {
    if (instr->op == MIR_GLOBAL) return motions->keeps_globals;
    const Carried *carried = carried_into(motions, instr);
    if (carried && is_length(instr)) return carried->pushes == 0;
    if (carried) return instr->op == MIR_ELEMENT && carried->row_take && !reads_row(carried, instr);
    const Carried *rows = is_length(instr) ? source_of_row(motions, instr->args.items[0]) : NULL;
    if (rows) return rows->row_keeps_length;
    EACH (i, instr->args)
        if (motion_of(motions, instr->args.items[i]) != MOTION_INVARIANT) return false;
    return mir_is_repeatable(instr);
}

static Motion motion_of_results(const Motions *motions, const MirInstr *instr) {
    if (is_invariant(motions, instr)) return MOTION_INVARIANT;
    bool is_product = mir_is_prim(instr, PRIM_INT_MUL);
    if (!is_product && !mir_is_prim(instr, PRIM_INT_ADD) && !mir_is_prim(instr, PRIM_INT_SUB))
        return MOTION_VARIES;
    Motion a = motion_of(motions, instr->args.items[0]);
    Motion b = motion_of(motions, instr->args.items[1]);
    return is_product && a == b ? MOTION_VARIES : MAX(a, b);
}

static void classify(const Motions *motions) {
    const MirLoop *loop = motions->loop;
    EACH (i, loop->blocks) {
        const MirBlock *block = loop->blocks.items[i];
        EACH (j, block->params)
            motions->variables[block->params.items[j]->id].motion =
                i == 0 && mir_counter_step(loop, j) != 0 ? MOTION_LINEAR : MOTION_VARIES;
        bool is_on_spine = mir_is_on_spine(loop, block);
        EACH_INSTR (instr, block) {
            Motion motion = is_on_spine ? motion_of_results(motions, instr) : MOTION_VARIES;
            EACH (j, instr->results) motions->variables[instr->results.items[j]->id].motion = motion;
        }
    }
}

void motions_find(Motions *motions) {
    MirValues params = motions->loop->header->params;
    Carried *carried = NEW_ARRAY(motions->loop->graph->scratch, Carried, params.count);
    find_consts(motions);
    EACH (i, params)
        if (params.items[i]->type->kind == MIR_LIST || params.items[i]->type->kind == MIR_STR)
            carried[i].is_confined = is_confined(motions, &carried[i], i);
    classify(motions);
    bool has_row = false;
    EACH (i, params)
        if (carried[i].is_confined && carried[i].is_unique && !carried[i].has_join && carried[i].pushes == 0)
            has_row |= find_row(motions, &carried[i]);
    if (has_row) classify(motions);
}

void motions_forget(const Motions *motions) {
    EACH (i, motions->loop->blocks) {
        const MirBlock *block = motions->loop->blocks.items[i];
        EACH (j, block->params) motions->variables[block->params.items[j]->id] = (Moving){0};
        EACH_INSTR (instr, block)
            EACH (j, instr->results) motions->variables[instr->results.items[j]->id] = (Moving){0};
    }
}
