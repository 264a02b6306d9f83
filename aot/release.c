/* A type's destroyer frees an object whose last reference is gone. It loops along one field of its own type,
 * and calls other destroyers for the rest. Past a fixed depth it hands over to the runtime's worklist, so
 * that the stack stays bounded. */
#include "aot/release.h"

#include "aot/budgets.h"
#include "aot/memory.h"

typedef struct {
    const MirType *type;
    LLVMValueRef object; /* a phi at `again` */
    LLVMValueRef depth_left;
    LLVMBasicBlockRef again, done;
    bool unrolls; /* it frees the children of its own type in line, and calls itself only for theirs */
} Destroyer;

static bool has_destroyer(const IrModule *module, const MirType *type) {
    if (!module->is_hot) return false;
    if (type->kind == MIR_LIST)
        return type->layouts.items[0]->references > 0 &&
               type->layouts.items[0]->references <= DESTROYER_REFERENCES;
    return type->kind != MIR_STR && type->kind != MIR_RESOURCE && type->kind != MIR_MAP &&
           module->types[type->id].boxed.count <= DESTROYER_LAYOUTS;
}

static LLVMValueRef destroyer_of(IrModule *module, const MirType *type) {
    TypeFacts *facts = &module->types[type->id];
    if (!facts->destroyer) {
        LLVMTypeRef params[] = {module->pointer, module->i32};
        LLVMTypeRef signature = llvm.FunctionType(llvm.VoidTypeInContext(module->context), params, 2, false);
        facts->destroyer =
            ir_add_function(module, arena_printf(module->arena, "destroy.%s", type->name), signature);
        ir_add_attribute(module, facts->destroyer, "noinline");
        PUSH(module->arena, module->destroyed, (MirType *)type);
    }
    return facts->destroyer;
}

static void release_at_depth(IrModule *module, const MirType *type, LLVMValueRef reference,
                             LLVMValueRef depth_left) {
    if (!has_destroyer(module, type)) {
        ir_runtime(module, type->kind == MIR_STR ? "rt_release_str" : "rt_release", IR(reference));
        return;
    }
    LLVMBasicBlockRef done =
        ir_if(module, ir_runtime(module, "rt_release_is_last", IR(reference)), EVEN_ODDS);
    ir_call(module, destroyer_of(module, type), IR(reference, depth_left));
    ir_fall_into(module, done);
}

/* A trace must list the frees in the oracle's order, so there a destroyer hands over to the worklist at once.
 */
void release_emit(IrModule *module, const MirType *type, LLVMValueRef reference) {
    bool is_traced = module->options->runtime.heap == RT_WATCHED;
    release_at_depth(module, type, reference, ir_int32(module, is_traced ? 1 : DESTROYER_DEPTH));
}

void release_emit_free(const IrModule *module, const MirLayout *layout, LLVMValueRef object) {
    ir_runtime(module, "rt_free", IR(object, ir_int(module, layout->size)));
}

static void destroy(IrModule *module, Destroyer destroyer);

static void release_child(IrModule *module, const Destroyer *destroyer, const MirType *type,
                          LLVMValueRef child) {
    if (type->kind == MIR_STR)
        ir_runtime(module, "rt_release_str_in_line", IR(child));
    else if (type == destroyer->type && destroyer->unrolls)
        destroy(module, (Destroyer){.type = type,
                                    .object = child,
                                    .depth_left = destroyer->depth_left,
                                    .done = ir_if(module, ir_runtime(module, "rt_release_is_last", IR(child)),
                                                  EVEN_ODDS)});
    else
        release_at_depth(module, type, child, destroyer->depth_left);
}

static void hand_over(const IrModule *module, const Destroyer *destroyer) {
    ir_runtime(module, "rt_destroy", IR(destroyer->object));
    llvm.BuildBr(module->builder, destroyer->done);
}

/* The object goes first and then its fields from the last, so that the free list hands the cells back in
 * the order that built the structure. */
static void destroy_fields(IrModule *module, const Destroyer *destroyer, const MirLayout *layout) {
    LLVMValueRef children[DESTROYER_REFERENCES];
    const MirType *types[DESTROYER_REFERENCES];
    uint32_t count = 0;
    LLVMValueRef next = NULL;
    EACH (i, layout->fields) {
        const MirType *type = layout->fields.items[i].type;
        if (!mir_is_reference(type)) continue;
        LLVMValueRef child = memory_load(module, layout, i, destroyer->object);
        if (type == destroyer->type && !next) {
            next = child;
        } else {
            types[count] = type;
            children[count++] = child;
        }
    }
    release_emit_free(module, layout, destroyer->object);
    while (count-- > 0) release_child(module, destroyer, types[count], children[count]);
    if (!next) {
        llvm.BuildBr(module->builder, destroyer->done);
        return;
    }
    LLVMValueRef is_last = ir_runtime(module, "rt_release_is_last", IR(next));
    ir_add_incoming(module, destroyer->object, next);
    ir_branch(module, is_last, EVEN_ODDS, destroyer->again, destroyer->done);
}

static void destroy_constructor(IrModule *module, const Destroyer *destroyer) {
    const TypeFacts *facts = &module->types[destroyer->type->id];
    LLVMBasicBlockRef impossible = ir_block(module);
    LLVMValueRef choice = llvm.BuildSwitch(module->builder, memory_layout_id(module, destroyer->object),
                                           impossible, facts->boxed.count);
    EACH (i, facts->boxed) {
        const MirLayout *layout = facts->boxed.items[i];
        LLVMBasicBlockRef arm = ir_block(module);
        llvm.AddCase(choice, ir_int(module, layout->id), arm);
        ir_enter(module, arm);
        if (layout->references <= DESTROYER_REFERENCES)
            destroy_fields(module, destroyer, layout);
        else
            hand_over(module, destroyer);
    }
    ir_enter(module, impossible);
    llvm.BuildUnreachable(module->builder);
}

static void destroy_elements(IrModule *module, const Destroyer *destroyer) {
    const MirLayout *layout = destroyer->type->layouts.items[0];
    LLVMValueRef length = ir_runtime(module, "rt_list_len", IR(destroyer->object));
    LLVMBasicBlockRef before = llvm.GetInsertBlock(module->builder);
    LLVMBasicBlockRef loop = ir_block(module);
    ir_fall_into(module, loop);
    LLVMValueRef left = llvm.BuildPhi(module->builder, module->i64, "");
    llvm.AddIncoming(left, &length, &before, 1);
    LLVMBasicBlockRef emptied = ir_if(module, llvm.BuildIsNotNull(module->builder, left, ""), EVEN_ODDS);
    LLVMValueRef index = llvm.BuildSub(module->builder, left, ir_int(module, 1), "");
    LLVMValueRef element = memory_element(module, layout, destroyer->object, index);
    EACH (i, layout->fields) {
        const MirType *type = layout->fields.items[i].type;
        if (mir_is_reference(type))
            release_child(module, destroyer, type, memory_load(module, layout, i, element));
    }
    ir_add_incoming(module, left, index);
    llvm.BuildBr(module->builder, loop);
    ir_enter(module, emptied);
    ir_runtime(module, "rt_list_free", IR(destroyer->object));
    llvm.BuildBr(module->builder, destroyer->done);
}

/* Frees the object, and goes on at `done`. */
static void destroy(IrModule *module, Destroyer destroyer) {
    LLVMValueRef first = destroyer.object;
    LLVMBasicBlockRef before = llvm.GetInsertBlock(module->builder);
    ir_fall_into(module, destroyer.again = ir_block(module));
    destroyer.object = llvm.BuildPhi(module->builder, module->pointer, "");
    llvm.AddIncoming(destroyer.object, &first, &before, 1);
    if (destroyer.type->kind == MIR_LIST)
        destroy_elements(module, &destroyer);
    else
        destroy_constructor(module, &destroyer);
    ir_enter(module, destroyer.done);
}

static bool is_small_tree(const IrModule *module, const MirType *type) {
    const TypeFacts *facts = &module->types[type->id];
    uint32_t children = 0;
    EACH (i, facts->boxed)
        EACH (j, facts->boxed.items[i]->fields)
            children += facts->boxed.items[i]->fields.items[j].type == type;
    return type->kind == MIR_DATA && children * facts->boxed.count <= DESTROYER_UNROLLED_CASES;
}

static void define_destroyer(IrModule *module, const MirType *type) {
    LLVMValueRef function = module->types[type->id].destroyer;
    ir_begin_function(module, function);
    Destroyer destroyer = {
        .type = type,
        .object = llvm.GetParam(function, 0),
        .depth_left = llvm.BuildSub(module->builder, llvm.GetParam(function, 1), ir_int32(module, 1), ""),
        .done = ir_block(module),
        .unrolls = is_small_tree(module, type)};
    LLVMBasicBlockRef shallow =
        ir_if(module, llvm.BuildIsNull(module->builder, destroyer.depth_left, ""), UNLIKELY);
    hand_over(module, &destroyer);
    ir_enter(module, shallow);
    destroy(module, destroyer);
    llvm.BuildRetVoid(module->builder);
}

void release_define_destroyers(IrModule *module) {
    EACH (i, module->destroyed) define_destroyer(module, module->destroyed.items[i]);
}
