#include "mir/passes/optimise/loops/gate.h"

typedef struct {
    Gate gate;
    const Motions *motions;
    MirBlock *failed;
    MirValue **finals; /* what each linear value will be in the last iteration */
} Proof;

static MirValue *number(const Proof *proof, int64_t integer) {
    return mir_int(proof->gate.passed.program, integer);
}

static MirValue *compute(Proof *proof, MirPrim prim, MirValue *a, MirValue *b) {
    return emit_binary(&proof->gate.passed, prim, a, b);
}

/* Goes on only if the value is, or is not, zero. */
static void require_zero(Proof *proof, MirValue *value, bool is_zero) {
    MirBuilder *builder = &proof->gate.passed;
    MirInstr *test = mir_emit(builder, MIR_SWITCH, VALUES(value));
    MirBlock *failed = mir_edge_to(builder, proof->failed);
    builder->block = mir_block_new(builder);
    mir_add_arm(builder, test, 0, is_zero ? builder->block : failed);
    mir_add_arm(builder, test, 0, is_zero ? failed : builder->block);
}

static void require(Proof *proof, MirPrim test, MirValue *a, MirValue *b) {
    require_zero(proof, compute(proof, test, a, b), false);
}

MirPrim unchecked_prim(MirPrim prim) {
    if (prim == PRIM_INT_MUL) return PRIM_WRAP_MUL;
    return prim == PRIM_INT_ADD ? PRIM_WRAP_ADD : PRIM_WRAP_SUB;
}

static MirPrim overflow_test(MirPrim prim) {
    if (prim == PRIM_INT_MUL) return PRIM_MUL_FITS;
    return prim == PRIM_INT_ADD ? PRIM_ADD_FITS : PRIM_SUB_FITS;
}

/* Goes on only if the checked operation would not overflow. */
static MirValue *compute_exactly(Proof *proof, MirPrim prim, MirValue *a, MirValue *b) {
    bool is_same = prim == PRIM_INT_MUL && b->kind == MIR_WORD && b->integer == 1;
    if (is_same) return a;
    require(proof, overflow_test(prim), a, b);
    return compute(proof, unchecked_prim(prim), a, b);
}

static MirValue *divide(Proof *proof, MirValue *value, int64_t divisor) {
    return compute(proof, PRIM_INT_DIV, value, number(proof, divisor));
}

static void limit_count(Proof *proof, MirValue *most) {
    proof->gate.count = proof->gate.count ? compute(proof, PRIM_LESSER, proof->gate.count, most) : most;
}

/* The counter has just passed its test, so the distance is negative only if it is too large for an int. */
static MirValue *iterations_left(Proof *proof, MirLoopBound bound) {
    MirValue *counter = proof->motions->loop->header->params.items[bound.position];
    MirValue *distance = bound.step > 0 ? compute(proof, PRIM_WRAP_SUB, bound.limit, counter)
                                        : compute(proof, PRIM_WRAP_SUB, counter, bound.limit);
    distance = compute(proof, PRIM_WRAP_SUB, distance, number(proof, !bound.is_inclusive));
    return divide(proof, distance, ABS(bound.step));
}

/* The fast loop never makes room, so a collection grows exactly when it would have. */
static void count_iterations(Proof *proof, MirLoopBounds bounds) {
    EACH (i, bounds) limit_count(proof, iterations_left(proof, bounds.items[i]));
    MirValues params = proof->motions->loop->header->params;
    EACH (i, params) {
        const Carried *carried = carried_by(proof->motions, params.items[i]);
        if (!carried || carried->pushes == 0) continue;
        MirPrim ask = params.items[i]->type->kind == MIR_STR ? PRIM_STR_ROOM : PRIM_LIST_ROOM;
        MirInstr *room = mir_emit_prim(&proof->gate.passed, ask, VALUES(proof->gate.next.items[i]));
        limit_count(proof, divide(proof, room->results.items[0], carried->pushes));
    }
    require(proof, PRIM_INT_LT, number(proof, 0), proof->gate.count);
}

/* The counter of a bound stays between its value and its limit, so it cannot overflow. */
static MirValue *final_counter(Proof *proof, uint32_t position, bool is_bounded) {
    const MirLoop *loop = proof->motions->loop;
    MirValue *counter = loop->header->params.items[position];
    MirValue *step = number(proof, mir_counter_step(loop, position));
    if (is_bounded)
        return compute(proof, PRIM_WRAP_ADD, counter, compute(proof, PRIM_WRAP_MUL, proof->gate.count, step));
    return compute_exactly(proof, PRIM_INT_ADD, counter,
                           compute_exactly(proof, PRIM_INT_MUL, proof->gate.count, step));
}

static MirValue *final_value(Proof *proof, MirValue *value) {
    if (motion_of(proof->motions, value) == MOTION_INVARIANT) return value;
    MirValues params = proof->motions->loop->header->params;
    EACH (i, params)
        if (params.items[i] == value && !proof->finals[value->id])
            proof->finals[value->id] = final_counter(proof, i, false);
    return proof->finals[value->id];
}

bool gate_proves(const Motions *motions, const MirInstr *instr) {
    if (!mir_is_prim(instr, PRIM_CHECK_INDEX))
        return instr->results.count == 1 && motion_of(motions, instr->results.items[0]) == MOTION_LINEAR;
    return motion_of(motions, instr->args.items[0]) == MOTION_LINEAR &&
           motion_of(motions, instr->args.items[1]) == MOTION_INVARIANT;
}

static void prove(Proof *proof, const MirInstr *instr) {
    MirValue *a = final_value(proof, instr->args.items[0]);
    MirValue *b = final_value(proof, instr->args.items[1]);
    if (instr->prim != PRIM_CHECK_INDEX) {
        proof->finals[instr->results.items[0]->id] = compute_exactly(proof, instr->prim, a, b);
        return;
    }
    /* Against a negative length, the indices that pass would not be one range. */
    const MirInstr *length = mir_made_by(b, MIR_PRIM);
    if (!length || !mir_has_trait(length, MIR_TRAIT_NATURAL))
        require(proof, PRIM_INT_LE, number(proof, 0), b);
    require(proof, PRIM_IS_INDEX, a, b);
}

/* Requires what motion.h assumes: each `const` was ready, and no read of another row was of the written one.
 */
static void require_assumptions(Proof *proof) {
    const Motions *motions = proof->motions;
    EACH (i, motions->const_tests) require_zero(proof, motions->const_tests.items[i]->args.items[0], false);
    EACH (i, motions->loop->blocks) {
        EACH_INSTR (instr, motions->loop->blocks.items[i]) {
            const Carried *carried = instr->op == MIR_ELEMENT ? carried_into(motions, instr) : NULL;
            if (!carried || !carried->row_take || reads_row(carried, instr)) continue;
            require_zero(proof,
                         compute(proof, PRIM_INT_EQ, instr->args.items[1], carried->row_take->args.items[1]),
                         true);
        }
    }
}

static void open_gate(Proof *proof) {
    const MirLoop *loop = proof->motions->loop;
    MirBuilder *builder = &proof->gate.passed;
    MirBlock *entry = mir_block_new(builder);
    EACH (i, loop->header->params) mir_block_param(builder, entry, loop->header->params.items[i]->type);
    proof->gate.next = entry->params;
    builder->block = proof->failed = mir_block_new(builder);
    mir_emit_jump(builder, loop->header, entry->params);
    builder->block = entry;
    EACH (i, loop->latches) loop->latches.items[i]->last->arms.items[0].target = entry;
}

Gate gate_new(MirBuilder builder, const Motions *motions, MirLoopBounds bounds, MirValue **finals) {
    const MirLoop *loop = motions->loop;
    MirValues params = loop->header->params;
    Proof proof = {.gate.passed = builder, .motions = motions, .finals = finals};
    open_gate(&proof);
    require_assumptions(&proof);
    count_iterations(&proof, bounds);
    EACH (i, bounds)
        finals[params.items[bounds.items[i].position]->id] =
            final_counter(&proof, bounds.items[i].position, true);
    EACH (i, loop->blocks) {
        if (!mir_is_on_spine(loop, loop->blocks.items[i])) continue;
        EACH_INSTR (instr, loop->blocks.items[i])
            if (gate_proves(motions, instr)) prove(&proof, instr);
    }
    MirLoopBound first = bounds.items[0];
    MirValue *last = finals[params.items[first.position]->id];
    MirValue *step = number(&proof, first.step);
    bool may_overflow = first.is_inclusive || ABS(first.step) > 1;
    proof.gate.end = may_overflow ? compute_exactly(&proof, PRIM_INT_ADD, last, step)
                                  : compute(&proof, PRIM_WRAP_ADD, last, step);
    return proof.gate;
}
