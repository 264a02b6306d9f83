/* Instructions and control flow, with the unwind edges that the innermost `catch` asks for. */
#include "frontend/lower/lowering.h"

#include "mir/ssa.h"

LoweredBody body_open(Lowering *lowering, LoweringJob *job, MirFunction *function) {
    MirBuilder at = {.program = lowering->mir,
                     .function = function,
                     .block = function->blocks.items[0],
                     .site = function->site};
    return (LoweredBody){
        .lowering = lowering, .shapes = lowering->shapes, .job = job, .at = at, .blame = job->requested_at};
}

void body_close(LoweredBody *body) {
    EACH_BLOCK (block, body->at.function) {
        body->at.block = block;
        if (!block->last || !mir_is_terminator(block->last->op))
            mir_emit(&body->at, MIR_UNREACHABLE, NO_VALUES);
    }
    mir_build_ssa(body->at.program, body->at.function, body->mutable_count);
}

void blame(LoweredBody *body, const Term *term) {
    if (body->frame->decl->module->is_prelude) return;
    Span span = term->span;
    const MirSite *site = body->at.site;
    body->blame = span;
    if (!site || site->position.line != span.line || site->position.column != span.column)
        body->at.site = mir_site_new(body->at.program, (RtSite){span.source->path, span.line, span.column},
                                     body->at.function->name, NULL);
    name_scope(body, term);
}

void emit_mark(LoweredBody *body, const char *name) {
    if (body->lowering->marks) mir_emit(&body->at, MIR_MARK, NO_VALUES)->mark = name;
}

Shape *shape_in_frame(LoweredBody *body, Type *type) {
    return shape_of(body->shapes, type, body->frame->type_args);
}

MirValue *int_value(LoweredBody *body, int64_t integer) {
    return mir_int(body->at.program, integer);
}

MirValues one_word(LoweredBody *body, MirValue *word) {
    return mir_values_copy(body->lowering->arena, VALUES(word));
}

MirValues zero_words(LoweredBody *body, Shape *shape) {
    MirFields words = shape_words(body->shapes, shape);
    MirValues zeros = {0};
    EACH (i, words) PUSH(body->lowering->arena, zeros, mir_word(body->at.program, words.items[i].type, 0));
    return zeros;
}

static void add_unwind_edge(LoweredBody *body, MirInstr *instr) {
    if (!body->handler) return;
    MirBlock *next = new_block(body);
    mir_emit_jump(&body->at, next, NO_VALUES);
    instr->unwind = body->at.block = new_block(body);
    mir_emit_jump(&body->at, body->handler, NO_VALUES);
    body->at.block = next;
}

MirValue *emit_prim(LoweredBody *body, MirPrim prim, MirValues args) {
    MirInstr *instr = mir_emit_prim(&body->at, prim, args);
    body->check_count += mir_prim_may_panic(prim);
    if (mir_prim_may_panic(prim)) add_unwind_edge(body, instr);
    return instr->results.count ? instr->results.items[0] : NULL;
}

MirValues emit_call(LoweredBody *body, MirFunction *callee, MirValues args) {
    MirInstr *instr = mir_emit_call(&body->at, callee, args);
    add_unwind_edge(body, instr);
    return instr->results;
}

MirValues emit_apply(LoweredBody *body, Shape *function, MirValue *closure, MirValues args) {
    MirTypes results = shape_type(body->shapes, function)->signature.results;
    MirInstr *instr = mir_emit(&body->at, MIR_APPLY, VALUES(closure));
    mir_values_append(body->at.program->arena, &instr->args, args);
    EACH (i, results) mir_add_result(&body->at, instr, results.items[i]);
    add_unwind_edge(body, instr);
    return instr->results;
}

MirValue *emit_start_walk(LoweredBody *body, Shape *iter_shape, MirValue *iter) {
    MirValues args = one_word(body, int_value(body, 0));
    Shape *waiting = shape_stand_in(body->shapes, iter_shape)->args.items[1];
    mir_values_append(body->lowering->arena, &args, make_ctor(body, waiting, CTOR_NONE, NO_VALUES));
    return emit_apply(body, iter_shape, iter, args).items[0];
}

MirBlock *new_block(LoweredBody *body) {
    return mir_block_new(&body->at);
}

MirBlock *new_join(LoweredBody *body, Shape *shape) {
    MirBlock *join = new_block(body);
    MirFields words = shape_words(body->shapes, shape);
    EACH (i, words) mir_block_param(&body->at, join, words.items[i].type);
    return join;
}

void move_to(LoweredBody *body, MirBlock *block) {
    body->at.block = block;
}

void emit_end(LoweredBody *body, MirOp op, MirValues args) {
    mir_emit(&body->at, op, args);
    move_to(body, new_block(body));
}

void emit_jump(LoweredBody *body, MirBlock *target, MirValues args) {
    mir_emit_jump(&body->at, target, args);
    move_to(body, new_block(body));
}

MirInstr *emit_switch(LoweredBody *body, MirValue *subject) {
    return mir_emit(&body->at, MIR_SWITCH, VALUES(subject));
}

void enter_arm(LoweredBody *body, MirInstr *choice, int64_t key) {
    move_to(body, new_block(body));
    mir_add_arm(&body->at, choice, key, body->at.block);
}

void emit_guard(LoweredBody *body, MirValue *condition, MirBlock *otherwise) {
    MirInstr *choice = emit_switch(body, condition);
    enter_arm(body, choice, false);
    mir_emit_jump(&body->at, otherwise, NO_VALUES);
    enter_arm(body, choice, 0);
}

void deliver(LoweredBody *body, Destination to, MirValues words) {
    if (to.join)
        emit_jump(body, to.join, words);
    else
        emit_end(body, MIR_RETURN, words);
}

static bool yields_exactly(const MirInstr *instr, MirValues words) {
    if (instr->results.count != words.count) return false;
    EACH (i, words)
        if (instr->results.items[i] != words.items[i]) return false;
    return true;
}

void deliver_tail(LoweredBody *body, Destination to, MirValues words) {
    MirInstr *call = body->at.block->last;
    if (to.join || !call || !mir_callee_signature(call) || !yields_exactly(call, words)) {
        deliver(body, to, words);
        return;
    }
    call->op = call->op == MIR_CALL ? MIR_TAIL_CALL : MIR_TAIL_APPLY;
    call->results = NO_VALUES;
    move_to(body, new_block(body));
}

Mutable new_mutable(LoweredBody *body, Shape *shape, MirValues initial) {
    Mutable mutable = {body->mutable_count, shape_words(body->shapes, shape), body->handler};
    body->mutable_count += mutable.words.count;
    write_mutable(body, mutable, initial);
    return mutable;
}

MirValues read_mutable(LoweredBody *body, Mutable mutable) {
    MirValues words = {0};
    EACH (i, mutable.words) {
        MirInstr *read = mir_emit(&body->at, MIR_READ, NO_VALUES);
        read->index = mutable.first + i;
        PUSH(body->lowering->arena, words, mir_add_result(&body->at, read, mutable.words.items[i].type));
    }
    return words;
}

void write_mutable(LoweredBody *body, Mutable mutable, MirValues words) {
    EACH (i, words) mir_emit(&body->at, MIR_WRITE, VALUES(words.items[i]))->index = mutable.first + i;
}
