#include "aot/body.h"

#include "aot/data.h"
#include "aot/debug.h"
#include "aot/memory.h"
#include "aot/twins.h"
#include "aot/vectors/kernel.h"

/* Whether this is a field of a borrowed parameter, which outlasts the call. Reading it at each use costs no
 * more than fetching it back from the stack, and spares saving it across the calls before that. */
static bool is_read_at_use(const Body *body, const MirValue *value) {
    return value->def && value->def->op == MIR_FIELD && value->def->args.items[0]->kind == MIR_VARIABLE &&
           body->is_borrowed_param[value->def->args.items[0]->id];
}

static LLVMValueRef value_of(const Body *body, const MirValue *value) {
    IrModule *module = body->module;
    if (value->kind != MIR_VARIABLE) return data_constant(module, value);
    if (!body->twin && is_read_at_use(body, value))
        return memory_load(module, value->def->layout, value->def->index, body_arg(body, value->def, 0));
    if (body->holders[value->id] == body->piece) return body->variables[value->id];
    return memory_load_slot(module, body->frame, body->partition->frame_slots[value->id], value->type);
}

static void set_variable(const Body *body, const MirValue *variable, LLVMValueRef value) {
    body->variables[variable->id] = value;
    body->holders[variable->id] = body->piece;
}

/* Comes right after the variable's definition. */
static void save_for_other_pieces(const Body *body, const MirValue *variable) {
    uint32_t slot = body->frame ? body->partition->frame_slots[variable->id] : 0;
    if (slot) memory_store_slot(body->module, body->frame, slot, body->variables[variable->id]);
}

LLVMValueRef body_arg(const Body *body, const MirInstr *instr, uint32_t index) {
    LLVMValueRef value = value_of(body, instr->args.items[index]);
    return body->twin ? twins_choose(body, value, value_of(body, body->twin->args.items[index])) : value;
}

static LLVMValueRef site_of(const Body *body, const MirInstr *instr) {
    return ir_int32(body->module, instr->site ? instr->site->id : 0);
}

LLVMValueRef body_site(const Body *body, const MirInstr *instr) {
    LLVMValueRef site = site_of(body, instr);
    return body->twin ? twins_choose(body, site, site_of(body, body->twin)) : site;
}

IrValues body_args(const Body *body, const MirInstr *instr) {
    IrValues args = {NEW_ARRAY(body->module->arena, LLVMValueRef, instr->args.count), instr->args.count};
    EACH (i, args) args.items[i] = body_arg(body, instr, i);
    return args;
}

void body_set_variable(const Body *body, const MirValue *variable, LLVMValueRef value) {
    set_variable(body, variable, value);
    save_for_other_pieces(body, variable);
}

void body_set_result(const Body *body, const MirInstr *instr, uint32_t index, LLVMValueRef value) {
    body_set_variable(body, instr->results.items[index], value);
    if (body->twin) body_set_variable(body, body->twin->results.items[index], value);
}

static LLVMValueRef frame_size(const Body *body) {
    return ir_int(body->module, 8 * (1 + (int64_t)body->partition->frame_words));
}

void body_leave(const Body *body) {
    if (body->frame) ir_runtime(body->module, "rt_pop_frame", IR(frame_size(body)));
}

static bool is_in_this_piece(const Body *body, const MirBlock *block) {
    return body->partition->piece_of_block[block->id] == body->piece;
}

static void jump_to_piece(const Body *body, const MirBlock *target, IrValues args) {
    const IrModule *module = body->module;
    const Piece *piece = body->partition->piece_of_block[target->id];
    uint32_t count = piece->signature.params.count;
    IrValues all = {NEW_ARRAY(module->arena, LLVMValueRef, count), count};
    EACH (i, args) all.items[i] = args.items[i];
    EACH (i, piece->live_ins) all.items[args.count + i] = value_of(body, piece->live_ins.items[i]);
    Abi abi = abi_of_piece(module, piece);
    abi_call(module, &abi, module->pieces[piece->id], all, true);
}

LLVMBasicBlockRef body_block(Body *body, MirBlock *block) {
    const IrModule *module = body->module;
    if (body->blocks[block->id]) return body->blocks[block->id];
    LLVMBasicBlockRef current = llvm.GetInsertBlock(module->builder);
    ir_enter(module, body->blocks[block->id] = ir_block(module));
    EACH (i, block->params) {
        const MirValue *param = block->params.items[i];
        set_variable(body, param, llvm.BuildPhi(module->builder, ir_word_type(module, param->type), ""));
    }
    EACH (i, block->params) save_for_other_pieces(body, block->params.items[i]);
    if (!is_in_this_piece(body, block)) {
        PUSH(module->arena, body->exits, block);
        jump_to_piece(body, block, (IrValues){0});
    }
    ir_enter(module, current);
    return body->blocks[block->id];
}

void body_jump(Body *body, MirBlock *target, IrValues args) {
    if (!is_in_this_piece(body, target)) {
        jump_to_piece(body, target, args);
        return;
    }
    llvm.BuildBr(body->module->builder, body_block(body, target));
    EACH (i, args) ir_add_incoming(body->module, body->variables[target->params.items[i]->id], args.items[i]);
}

/* A kernel runs on the way into its loop. What it leaves is too little for LLVM to unroll or vectorise. */
void body_emit_jump(Body *body, MirBlock *target, IrValues args) {
    IrModule *module = body->module;
    const VectorLoop *vector = is_in_this_piece(body, target) ? body->shortcuts->vectors[target->id] : NULL;
    if (vector && body->block->id < target->id) {
        IrValues inputs = {NEW_ARRAY(module->arena, LLVMValueRef, vector->inputs.count),
                           vector->inputs.count};
        EACH (i, inputs)
            inputs.items[i] = i < args.count ? args.items[i] : value_of(body, vector->inputs.items[i]);
        args = kernel_run(module, vector, body->kernels[target->id], inputs,
                          value_of(body, vector->bounds.items[0].limit));
    }
    body_jump(body, target, args);
    if (vector && body->block->id >= target->id)
        ir_keep_loop_plain(module, llvm.GetLastInstruction(llvm.GetInsertBlock(module->builder)));
}

/* Switches among the arms whose keys lie in a range. If the key can take only `possible` values and the arms
 * name them all, the last needs no test. */
static void switch_among(Body *body, const MirInstr *instr, LLVMValueRef key, int64_t lowest, int64_t highest,
                         uint32_t possible) {
    const IrModule *module = body->module;
    VEC(MirArm) arms = {0};
    for (uint32_t i = 0; i + 1 < instr->arms.count; i++) {
        MirArm arm = instr->arms.items[i];
        if (arm.key >= lowest && arm.key <= highest) PUSH(module->arena, arms, arm);
    }
    MirArm otherwise = possible && arms.count == possible ? arms.items[--arms.count]
                                                          : instr->arms.items[instr->arms.count - 1];
    LLVMValueRef choice =
        llvm.BuildSwitch(module->builder, key, body_block(body, otherwise.target), arms.count);
    EACH (i, arms)
        llvm.AddCase(choice, ir_int(module, arms.items[i].key), body_block(body, arms.items[i].target));
}

static bool tests_for_immediate(const MirInstr *instr) {
    for (uint32_t i = 0; i + 1 < instr->arms.count; i++)
        if (instr->arms.items[i].key <= 0) return true;
    return false;
}

static void emit_switch(Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    MirBlocks choice = body->shortcuts->choices[body->block->id];
    if (choice.count > 0) {
        LLVMBasicBlockRef branches = choices_emit(body, instr, choice);
        if (!branches) return;
        ir_enter(module, branches);
    } else if (twins_emit(body, instr)) {
        return;
    }
    const MirType *type = instr->args.items[0]->type;
    LLVMValueRef subject = body_arg(body, instr, 0);
    if (type->kind == MIR_INT) {
        switch_among(body, instr, subject, INT64_MIN, INT64_MAX, 0);
        return;
    }
    const TypeFacts *facts = &module->types[type->id];
    LLVMBasicBlockRef immediate = NULL;
    if (facts->immediate_count || tests_for_immediate(instr))
        immediate = ir_if(module, ir_runtime(module, "rt_is_object", IR(subject)), EVEN_ODDS);
    /* An arm may name a closure that is never made, and which `boxed` therefore leaves out. */
    uint32_t possible = type->kind == MIR_DATA ? facts->boxed.count : 0;
    switch_among(body, instr, memory_layout_id(module, subject), 1, INT64_MAX, possible);
    if (!immediate) return;
    ir_enter(module, immediate);
    switch_among(body, instr, llvm.BuildPtrToInt(module->builder, subject, module->i64, ""), INT64_MIN, 0,
                 facts->immediate_count);
}

/* The runtime reads the site for a watched heap, and for the record of a request. */
static void note_site(Body *body, const MirInstr *instr) {
    IrModule *module = body->module;
    const MirSite *site = instr->site;
    bool is_read = module->options->runtime.heap == RT_WATCHED || mir_has_trait(instr, MIR_TRAIT_ASKS);
    if (!is_read || !site || (site == body->stored_site && !body->twin)) return;
    llvm.BuildStore(module->builder, body_site(body, instr), llvm.GetNamedGlobal(module->ir, "rt_site"));
    body->stored_site = body->twin ? NULL : site;
}

static void look_ahead(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    Lookahead ahead = body->shortcuts->lookaheads[body->block->id];
    if (ahead.read != instr) return;
    LLVMValueRef scaled = ir_binary(module, LLVMMul, body_arg(body, instr, 1), ir_int(module, ahead.scale));
    ir_runtime(module, "rt_list_prefetch",
               IR(body_arg(body, instr, 0), ir_binary(module, LLVMAdd, scaled, ir_int(module, ahead.shift)),
                  ir_int(module, instr->layout->size)));
}

void body_emit_instr(Body *body, const MirInstr *instr) {
    LLVMBuilderRef builder = body->module->builder;
    LLVMValueRef result = NULL;
    debug_begin_instr(body, instr);
    note_site(body, instr);
    look_ahead(body, instr);
    switch (instr->op) {
    case MIR_PRIM: prims_emit(body, instr); break;
    case MIR_CALL:
    case MIR_APPLY:
    case MIR_TAIL_CALL:
    case MIR_TAIL_APPLY:
        calls_emit_call(body, instr);
        body->stored_site = NULL;
        break;
    case MIR_FOREIGN:
    case MIR_FOREIGN_PURE: result = foreign_call(body, instr); break;
    case MIR_ADDRESS: result = foreign_address(body, instr); break;
    case MIR_JUMP: body_emit_jump(body, mir_jump_target(instr), body_args(body, instr)); break;
    case MIR_SWITCH: emit_switch(body, instr); break;
    case MIR_RETURN: calls_emit_return(body, body_args(body, instr)); break;
    case MIR_UNWIND: llvm.BuildBr(builder, calls_unwind_target(body, NULL)); break;
    case MIR_UNREACHABLE: llvm.BuildUnreachable(builder); break;
    case MIR_NEW: result = objects_new(body, instr); break;
    case MIR_REUSE: result = objects_reuse(body, instr); break;
    case MIR_FIELD:
    case MIR_LOAD:
    case MIR_SWAP: result = objects_read_field(body, instr); break;
    case MIR_ELEMENT: result = objects_read_element(body, instr); break;
    case MIR_TAKE: result = objects_take(body, instr); break;
    case MIR_STORE: result = objects_store(body, instr); break;
    case MIR_OPEN: result = objects_open(body, instr); break;
    case MIR_LINK: result = objects_link(body, instr); break;
    case MIR_GLOBAL:
    case MIR_SWAP_GLOBAL: result = objects_read_global(body, instr); break;
    case MIR_UNPACK: objects_unpack(body, instr); break;
    case MIR_RETAIN: objects_retain(body, instr); break;
    case MIR_RELEASE: objects_release(body, instr); break;
    case MIR_MARK: break;
    case MIR_READ:
    case MIR_WRITE: g_assert_not_reached(); /* no counted program has them */
    }
    if (result) body_set_result(body, instr, 0, result);
}

LLVMValueRef body_declare(IrModule *module, const Piece *piece) {
    Abi abi = abi_of_piece(module, piece);
    LLVMValueRef declared = abi_declare(module, &abi, piece->function->name);
    if (piece->is_exported || !module_defines(module, piece))
        module_export(module, declared, piece->function->name, piece->id);
    return declared;
}

static void begin_piece(Body *body, const Piece *piece) {
    IrModule *module = body->module;
    LLVMValueRef defined = module->pieces[piece->id];
    ir_begin_function(module, defined);
    debug_enter_function(module, body->function, defined);
    if (piece->is_quick) ir_add_attribute(module, defined, "optnone");
    /* Inlining would put a function's pieces together again. */
    if (piece->is_quick || body->partition->pieces.count > 1) ir_add_attribute(module, defined, "noinline");

    body->piece = piece;
    body->abi = abi_of_piece(module, piece);
    body->panic_return = body->panic_end = NULL;
    IrValues params = abi_receive_params(module, &body->abi, defined);
    params.count -= piece->live_ins.count;
    EACH (i, piece->live_ins) set_variable(body, piece->live_ins.items[i], params.items[params.count + i]);
    if (body->partition->frame_words) {
        if (piece->blocks.items[0]->id == 0) ir_runtime(module, "rt_push_frame", IR(frame_size(body)));
        body->frame = ir_runtime(module, "rt_innermost_frame", (IrValues){0});
    }
    body_jump(body, piece->blocks.items[0], params);
}

static void define_piece(Body *body, const Piece *piece) {
    IrModule *module = body->module;
    EACH (i, piece->blocks) {
        uint32_t id = piece->blocks.items[i]->id;
        const VectorLoop *vector = body->shortcuts->vectors[id];
        if (vector) body->kernels[id] = kernel_define(module, vector, body->function->variable_count);
    }
    begin_piece(body, piece);
    /* In reverse postorder, a block that can run has been led to by now. */
    EACH (i, piece->blocks) {
        const MirBlock *block = piece->blocks.items[i];
        if (!body->blocks[block->id]) continue;
        llvm.MoveBasicBlockAfter(body->blocks[block->id], llvm.GetLastBasicBlock(module->pieces[piece->id]));
        ir_enter(module, body->blocks[block->id]);
        body->block = block;
        body->stored_site = NULL;
        module->is_hot = module->plan->is_hot[body->function->id][block->id];
        debug_enter_block(body, block);
        EACH_INSTR (instr, block) body_emit_instr(body, instr);
    }
    body->blocks[piece->blocks.items[0]->id] = NULL;
    while (body->exits.count > 0) body->blocks[body->exits.items[--body->exits.count]->id] = NULL;
}

void body_define(IrModule *module, const MirFunction *function) {
    const Partition *partition = &module->plan->partitions[function->id];
    Body body = {.module = module,
                 .function = function,
                 .partition = partition,
                 .shortcuts = &module->plan->shortcuts[function->id],
                 .variables = NEW_ARRAY(module->arena, LLVMValueRef, function->variable_count),
                 .holders = NEW_ARRAY(module->arena, const Piece *, function->variable_count),
                 .is_borrowed_param = NEW_ARRAY(module->arena, bool, function->variable_count),
                 .blocks = NEW_ARRAY(module->arena, LLVMBasicBlockRef, function->blocks.count),
                 .kernels = NEW_ARRAY(module->arena, LLVMValueRef, function->blocks.count)};
    /* A later piece may have a field and not its object. */
    if (partition->pieces.count == 1)
        EACH (i, function->signature.params)
            body.is_borrowed_param[function->blocks.items[0]->params.items[i]->id] =
                function->signature.params.items[i].mode == MIR_BORROW;
    debug_begin_body(&body);
    EACH (i, partition->pieces)
        if (module_defines(module, partition->pieces.items[i]))
            define_piece(&body, partition->pieces.items[i]);
    debug_end_body(&body);
}
