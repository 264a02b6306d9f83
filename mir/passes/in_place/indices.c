#include "mir/passes/in_place/indices.h"

#include "mir/passes/in_place/speculate.h"
#include "mir/passes/optimise/steps.h"

/* The words of a `const` are read only once it is evaluated, and never change after that. */
static bool same_word(const MirValue *a, const MirValue *b) {
    const MirInstr *first = mir_made_by(a, MIR_GLOBAL), *second = mir_made_by(b, MIR_GLOBAL);
    return mir_same_value(a, b) || (first && second && first->global == second->global);
}

/* CSE keeps a checked operation apart from its wrapping twin, but where both give a result it is the same. */
static bool same_operand(const MirValue *a, const MirValue *b) {
    if (same_word(a, b)) return true;
    const MirInstr *first = mir_made_by(a, MIR_PRIM), *second = mir_made_by(b, MIR_PRIM);
    if (!first || !second || wrapping_twin(first->prim) != wrapping_twin(second->prim)) return false;
    EACH (i, first->args)
        if (!same_word(first->args.items[i], second->args.items[i])) return false;
    return mir_is_repeatable(first);
}

const MirInstr *search_for(const MirValue *entry) {
    const MirInstr *call = mir_made_by(entry, MIR_CALL);
    return call && mir_is_lookup(call) && call->args.count > 0 && call->args.items[0]->type->kind == MIR_MAP
               ? call
               : NULL;
}

bool is_same_element(const MirInstr *read, const MirValue *index) {
    if (same_operand(read->args.items[1], index)) return true;
    const MirInstr *ours = search_for(read->args.items[1]), *theirs = search_for(index);
    if (read->layout->type->kind != MIR_MAP || !ours || !theirs || ours->callee != theirs->callee)
        return false;
    for (uint32_t i = 1; i + 1 < ours->args.count; i++)
        if (!same_operand(ours->args.items[i], theirs->args.items[i])) return false;
    return true;
}

bool is_other_element(const MirInstr *read, const MirValue *index) {
    const MirValue *ours = read->args.items[1];
    return ours->kind == MIR_WORD && index->kind == MIR_WORD && ours->integer != index->integer;
}

static uint64_t hash_word(const MirValue *value) {
    const MirInstr *global = mir_made_by(value, MIR_GLOBAL);
    if (global) return (uintptr_t)global->global;
    return value->kind == MIR_WORD ? (uint64_t)value->integer : (uintptr_t)value;
}

static uint64_t hash_operand(const MirValue *value) {
    const MirInstr *made = mir_made_by(value, MIR_PRIM);
    if (!made) return hash_word(value);
    uint64_t hash = wrapping_twin(made->prim);
    EACH (i, made->args) hash = (hash * 1000003) + hash_word(made->args.items[i]);
    return hash;
}

uint64_t hash_index(const MirValue *index) {
    const MirInstr *search = search_for(index);
    if (!search) return hash_operand(index);
    uint64_t hash = 0;
    for (uint32_t i = 1; i + 1 < search->args.count; i++)
        hash = (hash * 1000003) + hash_operand(search->args.items[i]);
    return hash;
}

bool stores_back(const MirInstr *instr, const MirInstr *take) {
    return instr->op == MIR_STORE && instr->args.items[0] == take->results.items[0] &&
           mir_same_value(instr->args.items[1], take->args.items[1]) && instr->index == take->index &&
           instr->args.count == take->results.count + 1;
}
