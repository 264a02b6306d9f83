#include "mir/passes/optimise/onto/texts.h"

#include "mir/passes/liveness.h"

static bool only_measures(const Texts *texts, const MirInstr *instr, uint32_t arg) {
    if (mir_is_prim(instr, PRIM_STR_RESERVE)) return arg == 1;
    return (mir_is_prim(instr, PRIM_STR_LEN) || mir_is_prim(instr, PRIM_WRAP_ADD)) &&
           texts->variables[instr->results.items[0]->id].uses == 0;
}

/* Backwards, so that the uses of a result are known before its instruction is met. */
static void count_text_uses(const Texts *texts, MirBlock *block) {
    EACH_INSTR_BACKWARD (instr, block) {
        EACH (i, instr->results) texts->variables[instr->results.items[i]->id].home = block;
        EACH (i, instr->args)
            if (instr->args.items[i]->kind == MIR_VARIABLE && !only_measures(texts, instr, i))
                texts->variables[instr->args.items[i]->id].uses++;
    }
    EACH (i, block->params) {
        texts->variables[block->params.items[i]->id].home = block;
        texts->variables[block->params.items[i]->id].position = i;
    }
}

static bool is_passed_before(const MirInstr *instr, uint32_t arg) {
    for (uint32_t i = 0; i < arg; i++)
        if (instr->args.items[i] == instr->args.items[arg]) return true;
    return false;
}

static void note_outliving(const Texts *texts, Liveness *liveness, const MirBlock *block) {
    liveness_enter(liveness, block);
    EACH_INSTR (instr, block) {
        liveness_skip_instruction(liveness);
        EACH (i, instr->args) {
            const MirValue *arg = instr->args.items[i];
            if (arg->kind != MIR_VARIABLE || arg->type->kind != MIR_STR || only_measures(texts, instr, i))
                continue;
            if (instr->unwind || is_live(liveness, arg) || is_passed_before(instr, i))
                texts->variables[arg->id].outlives_use = true;
        }
    }
}

Texts texts_of(const MirGraph *graph, uint32_t first_copy) {
    const MirFunction *function = graph->function;
    Texts texts = {graph, NEW_ARRAY(graph->scratch, TextFacts, function->variable_count), first_copy};
    for (uint32_t i = function->blocks.count; i-- > 0;) count_text_uses(&texts, function->blocks.items[i]);
    Liveness liveness = liveness_of(graph);
    EACH_BLOCK (block, function) note_outliving(&texts, &liveness, block);
    return texts;
}

TextUses texts_sources(const Texts *texts, const MirValue *variable) {
    Arena *scratch = texts->graph->scratch;
    TextFacts facts = texts->variables[variable->id];
    MirInstr *def = variable->def;
    TextUses sources = {0};
    if (!def) {
        MirBlocks from = mir_predecessors(texts->graph, facts.home);
        EACH (i, from)
            PUSH(scratch, sources, ((TextUse){from.items[i], from.items[i]->last, facts.position}));
    } else if (mir_has_trait(def, MIR_TRAIT_APPENDS)) {
        PUSH(scratch, sources, ((TextUse){facts.home, def, 0}));
    } else if (def->op == MIR_CALL && def->callee->id >= texts->first_copy) {
        PUSH(scratch, sources, ((TextUse){facts.home, def, def->args.count - 1}));
    }
    return sources;
}

/* Whether it starts without another holder, whatever it is made from. The callers of a copy see to that. */
static bool starts_private(const Texts *texts, const MirValue *variable) {
    const MirFunction *function = texts->graph->function;
    const MirInstr *def = variable->def;
    if (def && mir_is_prim(def, PRIM_STR_CONCAT_IF)) return false; /* it may give its argument back */
    if (def) return mir_has_trait(def, MIR_TRAIT_APPENDS) || mir_is_prim(def, PRIM_HEAP_STR);
    MirValues params = function->blocks.items[0]->params;
    return function->id >= texts->first_copy && variable == params.items[params.count - 1];
}

bool texts_is_private(const Texts *texts, MirValue *value) {
    Arena *scratch = texts->graph->scratch;
    g_autofree bool *is_met = g_new0(bool, texts->graph->function->variable_count);
    MirValues pending = {0};
    PUSH(scratch, pending, value);
    while (pending.count > 0) {
        value = pending.items[--pending.count];
        if (value->kind == MIR_TEXT) continue;
        if (value->kind != MIR_VARIABLE || texts->variables[value->id].outlives_use) return false;
        if (is_met[value->id] || starts_private(texts, value)) continue;
        is_met[value->id] = true;
        TextUses sources = texts_sources(texts, value);
        if (sources.count == 0) return false;
        EACH (i, sources) PUSH(scratch, pending, text_at(sources.items[i]));
    }
    return true;
}
