/* Versioning: a counted innermost loop gets a fast copy, without the checks that can be made once.
 *
 *     header:  the loop as it was, with all its checks and exits. After each iteration it goes to the gate.
 *     gate:    proves some number of further iterations (gate.h), or else goes back to the header.
 *     copy:    runs that many, and then goes back to the header, which ends the loop.
 *
 * Needs:  a loop whose only exits are bounds and panics.
 * Gives:  in the copy, no invariant work and no check of a linear value; no test for sharing or for room on a
 *         collection that each iteration updates; and a row that it updates taken out of its List only once.
 *         A check that could fail stays, so a panic comes where it did and says the same.
 * Memory: the copy only fills room that is there, and it updates in place what the loop did. What it keeps
 *         from one iteration to the next is a part of something that the loop kept.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/loops/gate.h"

/* What the copy has for a parameter of the header. Where that is a List of rows, the parameter is the row. */
typedef struct {
    MirValue *rows; /* the List, while its row is out */
    MirValue
        *length; /* of a collection that is pushed to: one more parameter, as it is lengthened in advance */
} Extra;

typedef struct {
    MirCloner *cloner;
    const Motions *motions;
    MirLoopBounds bounds;
    Gate gate;
    MirBlock *header;
    Extra extras[VERSION_PARAMS];
} FastLoop;

static MirValue *copy_of(const FastLoop *fast, MirValue *value) {
    return value->kind == MIR_VARIABLE && fast->cloner->values[value->id] ? fast->cloner->values[value->id]
                                                                          : value;
}

static void stand_for(const FastLoop *fast, const MirValue *original, MirValue *copy) {
    fast->cloner->values[original->id] = copy;
}

static const Carried *carried_at(const FastLoop *fast, uint32_t position) {
    return carried_by(fast->motions, fast->motions->loop->header->params.items[position]);
}

static Extra extra_of(const FastLoop *fast, const Carried *carried) {
    uint32_t position = 0;
    while (carried_at(fast, position) != carried) position++;
    return fast->extras[position];
}

/* ---- Into the copy, and out of it ---- */

/* Emits a `take` or a `store` of the row, with the List as its first result. */
static MirInstr *access_row(MirBuilder *builder, const MirInstr *model, MirValues args) {
    MirInstr *access = mir_emit(builder, model->op, args);
    access->layout = model->layout;
    access->site = model->site;
    EACH (i, model->results) mir_add_result(builder, access, model->results.items[i]->type);
    return access;
}

static MirValue *take_row(MirBuilder *builder, const Carried *carried, MirValue *list, Extra *extra) {
    MirValues taken =
        access_row(builder, carried->row_take, VALUES(list, carried->row_take->args.items[1]))->results;
    extra->rows = taken.items[0];
    /* The row is unique already. Saying so lets the pass `unique` drop the test from the copy. */
    bool is_updated = carried->row_keeps_length && mir_made_by(carried->row_store->args.items[2], MIR_STORE);
    return is_updated ? mir_emit_prim(builder, PRIM_LIST_UNSHARE, VALUES(taken.items[1]))->results.items[0]
                      : taken.items[1];
}

/* Gives the arguments of the copy's first iteration. */
static MirValues prepare_collections(FastLoop *fast) {
    MirBuilder *builder = &fast->gate.passed;
    MirValues args = mir_values_copy(builder->program->arena, fast->gate.next);
    EACH (i, fast->gate.next) {
        const Carried *carried = carried_at(fast, i);
        MirValue *given = args.items[i];
        if (carried && carried->row_take) args.items[i] = take_row(builder, carried, given, &fast->extras[i]);
        if (!carried || carried->pushes == 0) continue;
        bool is_str = given->type->kind == MIR_STR;
        MirValue *length =
            mir_emit_prim(builder, is_str ? PRIM_STR_LEN : PRIM_LIST_LEN, VALUES(given))->results.items[0];
        MirValue *added =
            emit_binary(builder, PRIM_WRAP_MUL, fast->gate.count, mir_int(builder->program, carried->pushes));
        args.items[i] = emit_binary(builder, is_str ? PRIM_STR_LENGTHEN : PRIM_LIST_LENGTHEN, given, added);
        PUSH(builder->program->arena, args, length);
    }
    return args;
}

static void emit_header(FastLoop *fast, MirValues args, MirBlock *body) {
    MirBuilder builder = fast->gate.passed;
    MirBlock *checked = fast->motions->loop->header;
    builder.block = fast->header = mir_block_new(&builder);
    EACH (i, args) mir_block_param(&builder, fast->header, args.items[i]->type);
    MirValue **params = fast->header->params.items;

    MirLoopBound bound = fast->bounds.items[0];
    MirValue *goes_on = bound.step > 0
                            ? emit_binary(&builder, PRIM_INT_LT, params[bound.position], fast->gate.end)
                            : emit_binary(&builder, PRIM_INT_LT, fast->gate.end, params[bound.position]);
    MirInstr *test = mir_emit(&builder, MIR_SWITCH, VALUES(goes_on));
    builder.block = mir_block_new(&builder);
    mir_add_arm(&builder, test, 0, builder.block);
    mir_add_arm(&builder, test, 0, body);

    MirValues back = {0};
    uint32_t lengths = checked->params.count;
    EACH (i, checked->params) {
        const Carried *carried = carried_at(fast, i);
        MirValue *value = params[i];
        stand_for(fast, checked->params.items[i], value);
        if (carried && carried->pushes > 0) fast->extras[i].length = params[lengths++];
        if (carried && carried->row_store)
            value = access_row(&builder, carried->row_store,
                               VALUES(fast->extras[i].rows, carried->row_store->args.items[1], value))
                        ->results.items[0];
        PUSH(builder.program->arena, back, value);
    }
    mir_emit_jump(&builder, checked, back);
}

/* ---- The copy's instructions ---- */

static MirValue *length_after(const FastLoop *fast, const Carried *carried, uint32_t pushed) {
    MirBuilder *builder = fast->cloner->builder;
    return emit_binary(builder, PRIM_WRAP_ADD, extra_of(fast, carried).length,
                       mir_int(builder->program, pushed));
}

/* In the copy, each version of the List stands for the row that it would hold. */
static void copy_row_access(const FastLoop *fast, const Carried *carried, const MirInstr *instr) {
    if (is_length(instr) || (instr->op == MIR_ELEMENT && !reads_row(carried, instr))) {
        mir_clone_instr(fast->cloner, instr);
        fast->cloner->builder->block->last->args.items[0] = extra_of(fast, carried).rows;
        return;
    }
    MirValue *row = copy_of(fast, instr->args.items[instr->op == MIR_STORE ? 2 : 0]);
    EACH (i, instr->results) stand_for(fast, instr->results.items[i], row);
}

/* Gives what stands for the result of a primitive on a unique collection, or NULL if the primitive stays. */
static MirValue *copy_unique_access(const FastLoop *fast, const Carried *carried, const MirInstr *instr) {
    MirValue **args = instr->args.items;
    uint32_t pushed = fast->motions->variables[args[0]->id].pushed;
    if (is_length(instr)) return carried->pushes > 0 ? length_after(fast, carried, pushed) : NULL;
    if (instr->prim == PRIM_LIST_UNSHARE || instr->prim == PRIM_LIST_EXTEND) return copy_of(fast, args[0]);
    if (instr->prim != PRIM_STR_PUSH_BYTE && instr->prim != PRIM_STR_SET_BYTE) return NULL;
    MirValue *offset = is_push(instr) ? length_after(fast, carried, pushed) : copy_of(fast, args[1]);
    MirValues operands = VALUES(copy_of(fast, args[0]), offset, copy_of(fast, args[instr->args.count - 1]));
    return mir_emit_prim(fast->cloner->builder, PRIM_STR_PUT_BYTE, operands)->results.items[0];
}

static void copy_instr(const FastLoop *fast, const MirInstr *instr) {
    const Carried *carried = carried_into(fast->motions, instr);
    fast->cloner->builder->site = instr->site;
    if (carried && carried->row_take) {
        copy_row_access(fast, carried, instr);
        return;
    }
    MirValue *result = carried && carried->is_unique && instr->op == MIR_PRIM
                           ? copy_unique_access(fast, carried, instr)
                           : NULL;
    if (result)
        stand_for(fast, instr->results.items[0], result);
    else
        mir_clone_instr(fast->cloner, instr);
}

/* A number that the checked loop computed still serves. A reference is read again in front of the copy, since
 * its lender may be an old version of a List. */
static void hoist(const FastLoop *fast, const MirInstr *instr) {
    if (instr->results.count == 0 || !mir_is_reference(instr->results.items[0]->type)) return;
    MirBuilder *builder = fast->cloner->builder;
    MirBlock *inside = builder->block;
    builder->block = fast->gate.passed.block;
    copy_instr(fast, instr);
    builder->block = inside;
}

static void copy_spine_instr(const FastLoop *fast, const MirInstr *instr) {
    if (is_invariant(fast->motions, instr)) {
        hoist(fast, instr);
    } else if (!gate_proves(fast->motions, instr)) {
        copy_instr(fast, instr);
    } else if (instr->results.count > 0) {
        mir_clone_instr(fast->cloner, instr);
        fast->cloner->builder->block->last->prim = unchecked_prim(instr->prim);
    }
}

/* The arm that the switch always takes in the copy, or NULL. */
static MirBlock *sure_arm(const FastLoop *fast, const MirInstr *test) {
    EACH (i, fast->bounds)
        if (fast->bounds.items[i].test == test) return fast->bounds.items[i].stay;
    EACH (i, fast->motions->const_tests)
        if (fast->motions->const_tests.items[i] == test) return test->arms.items[1].target;
    return NULL;
}

static void copy_ending(const FastLoop *fast, const MirBlock *block) {
    const MirLoop *loop = fast->motions->loop;
    MirBuilder *builder = fast->cloner->builder;
    const MirBlock *sure = sure_arm(fast, block->last);
    builder->site = block->last->site;
    if (sure) {
        mir_emit_jump(builder, fast->cloner->blocks[sure->id], NO_VALUES);
    } else if (mir_blocks_include(loop->latches, block)) {
        MirValues args = mir_values_copy(builder->program->arena, block->last->args);
        EACH (i, block->last->args) {
            args.items[i] = copy_of(fast, args.items[i]);
            if (!fast->extras[i].length) continue;
            MirValue *length = length_after(fast, carried_at(fast, i), carried_at(fast, i)->pushes);
            PUSH(builder->program->arena, args, length);
        }
        mir_emit_jump(builder, fast->header, args);
    } else {
        mir_clone_instr(fast->cloner, block->last);
    }
}

static void emit_copy(FastLoop *fast) {
    const MirLoop *loop = fast->motions->loop;
    MirCloner *cloner = fast->cloner;
    MirValues args = prepare_collections(fast);
    cloner->blocks[loop->header->id] = mir_block_new(cloner->builder);
    emit_header(fast, args, cloner->blocks[loop->header->id]);
    for (uint32_t i = 1; i < loop->blocks.count; i++) mir_clone_start(cloner, loop->blocks.items[i]);
    EACH (i, loop->blocks) {
        const MirBlock *block = loop->blocks.items[i];
        cloner->builder->block = cloner->blocks[block->id];
        for (const MirInstr *instr = block->first; instr != block->last; instr = instr->next)
            (mir_is_on_spine(loop, block) ? copy_spine_instr : copy_instr)(fast, instr);
        copy_ending(fast, block);
    }
    mir_emit_jump(&fast->gate.passed, fast->header, args);
    mir_forget_copies(cloner, loop);
}

/* ---- Choosing the loops ---- */

/* In checks, or their worth. Invariant work is left out, as peeling saves that without a gate. */
static uint32_t saving_of(const Motions *motions, const MirInstr *instr) {
    const Carried *carried = carried_into(motions, instr);
    if (carried && (is_push(instr) || instr == carried->row_take)) return 3;
    if (carried) return mir_is_prim(instr, PRIM_STR_SET_BYTE);
    return mir_is_prim(instr, PRIM_CHECK_INDEX) && gate_proves(motions, instr);
}

static bool pays(const Motions *motions, MirLoopBounds bounds) {
    const MirLoop *loop = motions->loop;
    EACH (i, bounds)
        if (motion_of(motions, bounds.items[i].limit) != MOTION_INVARIANT) return false;
    uint32_t savings = motions->keeps_globals ? 2 * motions->const_tests.count : 0;
    uint32_t cost = loop->size;
    EACH (i, loop->blocks) {
        const MirBlock *block = loop->blocks.items[i];
        if (!mir_is_on_spine(loop, block)) continue;
        EACH_INSTR (instr, block) {
            savings += saving_of(motions, instr);
            bool is_call = mir_callee_signature(instr) || instr->op == MIR_NEW ||
                           (mir_effect(instr) == MIR_EFFECT_FRESH && !carried_into(motions, instr) &&
                            !mir_has_trait(instr, MIR_TRAIT_KEEPS_LENGTH));
            if (is_call) cost += VERSION_CALL_INSTRS;
        }
    }
    return savings * VERSION_INSTRS_PER_SAVING >= cost;
}

MirBlocks mir_version_loops(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    MirBuilder builder = {.program = program, .function = function};
    MirCloner cloner = mir_cloner(graph->scratch, &builder, function);
    uint32_t *regions = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count);
    Moving *variables = NEW_ARRAY(graph->scratch, Moving, function->variable_count);
    MirValue **finals = NEW_ARRAY(graph->scratch, MirValue *, function->variable_count);
    MirValue **versions = NEW_ARRAY(graph->scratch, MirValue *, function->blocks.count);
    MirBlocks headers = {0};
    EACH_BLOCK (block, function) {
        if (headers.count == VERSION_LOOPS) break;
        if (!mir_is_loop_header(graph, block) || block->params.count > VERSION_PARAMS) continue;
        MirLoop loop = {.graph = graph, .regions = regions, .header = block};
        Motions motions = {.loop = &loop, .variables = variables, .versions = versions};
        FastLoop fast = {.cloner = &cloner, .motions = &motions};
        if (mir_find_loop(&loop, VERSION_INSTRS)) fast.bounds = mir_find_bounds(&loop);
        if (fast.bounds.count > 0) {
            motions_find(&motions);
            if (pays(&motions, fast.bounds)) {
                builder.site = block->last->site;
                fast.gate = gate_new(builder, &motions, fast.bounds, finals);
                emit_copy(&fast);
                PUSH(program->arena, headers, fast.header);
            }
            motions_forget(&motions);
        }
        mir_forget_loop(&loop);
    }
    return headers;
}
