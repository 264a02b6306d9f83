/* `catch` and `try`. */
#include "frontend/lower/lowering.h"

void lower_catch(LoweredBody *body, Term *term, Destination to) {
    Shape *shape = shape_in_frame(body, term->type);
    MirBlock *outer = body->handler;
    MirBlock *handler = body->handler = new_block(body);
    MirValues value = lower_value(body, term->operand);
    body->handler = outer;
    blame(body, term);
    deliver(body, to, make_ctor(body, shape, CTOR_OK, value));

    move_to(body, handler);
    emit_prim(body, PRIM_CATCH, NO_VALUES);
    MirValue *message = emit_prim(body, PRIM_CAUGHT_MESSAGE, NO_VALUES);
    deliver(body, to, make_ctor(body, shape, CTOR_ERR, VALUES(message)));
}

MirValues lower_try(LoweredBody *body, Term *term) {
    Shape *shape = shape_in_frame(body, term->operand->type);
    bool is_option = shape_kind(shape) == BUILTIN_OPTION;
    uint32_t success = is_option ? CTOR_SOME : CTOR_OK;
    uint32_t failure = is_option ? CTOR_NONE : CTOR_ERR;
    MirValues value = lower_value(body, term->operand);
    blame(body, term);

    MirBlock *failed = new_block(body);
    guard_ctor(body, shape, success, value, failed);
    MirBlock *succeeded = body->at.block;
    move_to(body, failed);
    MirValues error = read_ctor(body, shape, failure, value);
    deliver(body, body->frame->exit, make_ctor(body, body->frame->result, failure, error));
    move_to(body, succeeded);
    return read_ctor(body, shape, success, value);
}
