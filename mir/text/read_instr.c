/* Reads an instruction's operation, and works out the types of its results, which are not written.
 *
 *     OPERATION = name SUBJECT? VALUE* (unwind label)?
 *               | switch VALUE (Int|Layout label)* (else label)
 */
#include "mir/text/reader.h"

static void add_operation(MirReader *reader, Scope *scope, const char *name, MirInstr model) {
    g_hash_table_insert(scope->things, (void *)name, arena_copy(reader->arena, &model, sizeof model));
}

Scope operations_scope(MirReader *reader) {
    Scope scope = scope_new(reader, "operation");
    for (int prim = 0; prim < MIR_PRIM_COUNT; prim++)
        add_operation(reader, &scope, mir_prims[prim].name, (MirInstr){.op = MIR_PRIM, .prim = prim});
    for (uint32_t op = 0; op < mir_op_count; op++)
        if (op != MIR_PRIM) add_operation(reader, &scope, mir_ops[op].name, (MirInstr){.op = op});
    add_operation(reader, &scope, "with", (MirInstr){.op = MIR_NEW, .is_with = true});
    add_operation(reader, &scope, "unpack-lazy", (MirInstr){.op = MIR_UNPACK, .is_lazy = true});
    return scope;
}

static bool take_arm_target(MirReader *reader, Unread *items, MirInstr *instr, int64_t key) {
    MirBlock *target = take_reference(reader, items, &reader->blocks);
    if (target) PUSH(reader->program->arena, instr->arms, ((MirArm){key, target}));
    return target != NULL;
}

static bool take_subject(MirReader *reader, Unread *items, MirInstr *instr) {
    size_t length = 0;
    switch (mir_ops[instr->op].subject) {
    case SUBJECT_CALLEE:
        instr->callee = take_reference(reader, items, &reader->functions);
        return instr->callee;
    case SUBJECT_GLOBAL:
        instr->global = take_reference(reader, items, &reader->globals);
        return instr->global;
    case SUBJECT_SYMBOL:
        instr->symbol = take_reference(reader, items, &reader->symbols);
        return instr->symbol;
    case SUBJECT_LAYOUT:
        instr->layout = take_reference(reader, items, &reader->layouts);
        return instr->layout;
    case SUBJECT_FIELD:
        instr->layout = take_reference(reader, items, &reader->layouts);
        return instr->layout && take_index(reader, items, &instr->index);
    case SUBJECT_MARK: instr->mark = take_text(reader, items, &length); return instr->mark;
    case SUBJECT_LOCAL: return take_index(reader, items, &instr->index);
    case SUBJECT_TARGET: return take_arm_target(reader, items, instr, 0);
    case SUBJECT_PRIM:
    case SUBJECT_NONE: break;
    }
    return true;
}

static bool take_argument(MirReader *reader, Unread *items, MirInstr *instr) {
    MirValue *value = take_value(reader, items);
    if (value) PUSH(reader->program->arena, instr->args, value);
    return value != NULL;
}

bool read_operation(MirReader *reader, Unread *items, MirInstr *instr) {
    const MirInstr *model = take_reference(reader, items, &reader->operations);
    if (!model) return false;
    instr->op = model->op;
    instr->prim = model->prim;
    instr->is_with = model->is_with;
    instr->is_lazy = model->is_lazy;
    if (instr->op == MIR_SWITCH) return take_argument(reader, items, instr);
    if (!take_subject(reader, items, instr)) return false;
    while (peek_item(items) && !sexp_has_head(peek_item(items), "unwind"))
        if (!take_argument(reader, items, instr)) return false;
    if (!peek_item(items)) return true;
    Unread edge = {&items->list->items[items->next++], 1};
    instr->unwind = take_reference(reader, &edge, &reader->blocks);
    return instr->unwind && take_end(reader, &edge);
}

static bool take_key(MirReader *reader, Unread *arm, const MirType *type, int64_t *key) {
    const Sexp *form = peek_item(arm);
    if (form && (form->kind == SEXP_INT || form->kind == SEXP_CHAR)) {
        arm->next++;
        *key = form->integer;
        return true;
    }
    const MirLayout *layout = take_reference(reader, arm, &reader->layouts);
    if (!layout) return false;
    *key = layout->id;
    return layout->type == type ||
           read_fail(reader, form, "`%s` is not a constructor of `%s`", layout->name, type->name);
}

bool read_arms(MirReader *reader, Unread *items, MirInstr *instr) {
    for (bool is_default = false; !is_default;) {
        const Sexp *form = take_kind(reader, items, SEXP_LIST, "an arm, and last `(else LABEL)`");
        if (!form) return false;
        Unread arm = {form, 0};
        int64_t key = 0;
        is_default = take_word(&arm, "else");
        if (!is_default && !take_key(reader, &arm, instr->args.items[0]->type, &key)) return false;
        if (!take_arm_target(reader, &arm, instr, key) || !take_end(reader, &arm)) return false;
    }
    return true;
}

/* ---- The results' types. NULL means a malformed instruction, which the verifier then explains. ---- */

static MirType *first_argument_type(const MirInstr *instr) {
    return instr->args.count > 0 ? instr->args.items[0]->type : NULL;
}

static MirType *field_type(const MirInstr *instr, uint32_t after) {
    uint64_t index = (uint64_t)instr->index + after;
    return index < instr->layout->fields.count ? instr->layout->fields.items[index].type : NULL;
}

static MirType *prim_result_type(const MirProgram *program, const MirInstr *instr) {
    MirPrimWord result = mir_prims[instr->prim].result;
    if (result == WORD_LIST || result == WORD_MAP) return first_argument_type(instr);
    return result == WORD_NONE ? program->int_type : mir_word_type(program, result);
}

static MirType *call_result_type(const MirInstr *instr, uint32_t index) {
    if (instr->op == MIR_APPLY && instr->args.count == 0) return NULL;
    MirTypes results = mir_callee_signature(instr)->results;
    return index < results.count ? results.items[index] : NULL;
}

static MirType *result_type(const MirProgram *program, const MirInstr *instr, uint32_t index) {
    switch (instr->op) {
    case MIR_PRIM: return prim_result_type(program, instr);
    case MIR_CALL:
    case MIR_APPLY: return call_result_type(instr, index);
    case MIR_FOREIGN:
    case MIR_FOREIGN_PURE: return mir_c_word_type(program, instr->symbol->result);
    case MIR_ADDRESS: return program->int_type;
    case MIR_NEW:
    case MIR_REUSE:
    case MIR_STORE: return instr->layout->type;
    case MIR_FIELD:
    case MIR_LOAD:
    case MIR_SWAP:
    case MIR_ELEMENT: return field_type(instr, 0);
    case MIR_TAKE: return index == 0 ? instr->layout->type : field_type(instr, index - 1);
    case MIR_UNPACK: return program->token_type;
    case MIR_OPEN: return program->hole_type;
    case MIR_LINK: return first_argument_type(instr);
    case MIR_GLOBAL:
    case MIR_SWAP_GLOBAL: return instr->global->type;
    case MIR_RETAIN:
    case MIR_RELEASE:
    case MIR_MARK:
    case MIR_READ:
    case MIR_WRITE:
    case MIR_JUMP:
    case MIR_SWITCH:
    case MIR_RETURN:
    case MIR_TAIL_CALL:
    case MIR_TAIL_APPLY:
    case MIR_UNWIND:
    case MIR_UNREACHABLE: break;
    }
    return NULL;
}

/* A result's type may depend on the first argument's, whose definition may stand further down. */
bool infer_results(MirReader *reader, const MirFunction *function, MirInstr *instr) {
    VEC(MirInstr *) waiting = {0};
    for (; instr->args.count > 0 && !first_argument_type(instr); instr = instr->args.items[0]->def) {
        if (waiting.count > function->variable_count)
            return read_fail(reader, &(Sexp){.span = mir_written(reader->program, instr)->span},
                             "this depends on its own result");
        PUSH(reader->arena, waiting, instr);
    }
    for (; instr; instr = waiting.count > 0 ? waiting.items[--waiting.count] : NULL) {
        EACH (i, instr->results) {
            MirType *type = result_type(reader->program, instr, i);
            instr->results.items[i]->type = type ? type : reader->program->int_type;
        }
    }
    return true;
}
