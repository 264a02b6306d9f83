#include "aot/choices.h"

#include "aot/body.h"
#include "aot/budgets.h"
#include "aot/masks.h"
#include "mir/forward.h"

/* ---- Finding them ---- */

const MirInstr *choices_comparison(const MirInstr *test) {
    const MirInstr *compare = test->arms.count == 2 ? mir_made_by(test->args.items[0], MIR_PRIM) : NULL;
    return compare && mir_has_trait(compare, MIR_TRAIT_COMPARES) ? compare : NULL;
}

static bool comes_from_memory(const MirInstr *instr, uint32_t depth) {
    EACH (i, instr->args) {
        const MirInstr *def = instr->args.items[i]->kind == MIR_VARIABLE ? instr->args.items[i]->def : NULL;
        if (!def) continue;
        if (mir_reads_part(def)) return true;
        if (depth > 0 && def->op == MIR_PRIM && !mir_takes_reference(def) &&
            comes_from_memory(def, depth - 1))
            return true;
    }
    return false;
}

bool choices_compares_data(const MirInstr *test, uint32_t depth) {
    const MirInstr *compare = choices_comparison(test);
    return compare && comes_from_memory(compare, depth);
}

/* Whether it fills the slot that the instruction before has added to a List, with numbers alone. */
static bool ends_push(const MirInstr *store) {
    const MirInstr *extend = store->previous;
    if (store->op != MIR_STORE || !extend || !mir_is_prim(extend, PRIM_LIST_EXTEND)) return false;
    const MirInstr *length = mir_made_by(store->args.items[1], MIR_PRIM);
    return length && length->prim == PRIM_LIST_LEN && length->args.items[0] == extend->args.items[0] &&
           store->args.items[0] == extend->results.items[0] && store->layout->references == 0;
}

/* Whether it can run needlessly, after a test that it is safe to. If the test fails, the choice takes its
 * branches. */
static bool needs_guard(const MirInstr *instr) {
    if (instr->op != MIR_PRIM) return false;
    if (instr->prim == PRIM_LIST_EXTEND) return ends_push(instr->next);
    if (instr->prim == PRIM_LIST_LEN) return mir_is_prim(instr->next, PRIM_LIST_EXTEND);
    return instr->prim == PRIM_INT_ADD || instr->prim == PRIM_INT_SUB || instr->prim == PRIM_INT_MUL;
}

/* Whether running it needlessly is safe, and costs about one machine instruction. */
static bool is_cheap(const MirInstr *instr) {
    if (instr->op == MIR_JUMP) return true;
    if (instr->op == MIR_SWITCH) return instr->args.items[0]->type->kind == MIR_INT && instr->arms.count == 2;
    if (instr->op != MIR_PRIM || mir_effect(instr) != MIR_EFFECT_PURE || mir_takes_reference(instr))
        return false;
    return mir_has_trait(instr, MIR_TRAIT_COMPARES | MIR_TRAIT_NEUTRAL_0);
}

typedef struct {
    const MirGraph *graph;
    const Partition *partition;
    const MirBlock *start;
    MirBlocks open; /* the target of each edge that leaves the blocks covered so far */
    uint32_t cost;
    bool has_pushed; /* after that it is too late to take the branches */
} ChoiceSearch;

static void open_arms(ChoiceSearch *search, const MirBlock *block) {
    EACH (i, block->last->arms) PUSH(search->graph->scratch, search->open, block->last->arms.items[i].target);
}

/* The open block that comes first after the start, and whether all edges lead to it. A back edge comes last.
 */
static MirBlock *earliest_open(const ChoiceSearch *search, bool *is_alone) {
    MirBlock *earliest = search->open.items[0];
    *is_alone = true;
    EACH (i, search->open) {
        MirBlock *block = search->open.items[i];
        *is_alone &= block == earliest;
        if (earliest->id <= search->start->id || (block->id > search->start->id && block->id < earliest->id))
            earliest = block;
    }
    return earliest;
}

static bool cover(ChoiceSearch *search, const MirBlock *block) {
    uint32_t kept = 0;
    EACH (i, search->open)
        if (search->open.items[i] != block) search->open.items[kept++] = search->open.items[i];
    if (search->open.count - kept != mir_predecessors(search->graph, block).count) return false;
    if (search->partition->piece_of_block[block->id] != search->partition->piece_of_block[search->start->id])
        return false;
    search->open.count = kept;
    EACH_INSTR (instr, block) {
        search->cost += instr->op != MIR_JUMP;
        bool can_run = is_cheap(instr) || ends_push(instr) || (needs_guard(instr) && !search->has_pushed);
        if (!can_run || search->cost > CHOICE_INSTRS) return false;
        search->has_pushed |= instr->op == MIR_STORE;
    }
    open_arms(search, block);
    return true;
}

static MirBlocks find_choice(Arena *arena, ChoiceSearch search) {
    MirBlocks covered = {0};
    open_arms(&search, search.start);
    for (bool is_join = false; !is_join;) {
        MirBlock *block = earliest_open(&search, &is_join);
        if (covered.count == CHOICE_BLOCKS || (!is_join && !cover(&search, block))) return (MirBlocks){0};
        PUSH(arena, covered, block);
    }
    return covered;
}

MirBlocks *choices_find(Arena *arena, const MirGraph *graph, const Partition *partition) {
    MirBlocks *found = NEW_ARRAY(arena, MirBlocks, graph->function->blocks.count);
    EACH_BLOCK (block, graph->function)
        if (choices_compares_data(block->last, CHOICE_DEPTH))
            found[block->id] =
                find_choice(arena, (ChoiceSearch){.graph = graph, .partition = partition, .start = block});
    return found;
}

/* ---- Translating one ---- */

typedef struct {
    Body *body;
    MirBlocks blocks;
    MaskedEdges *edges;         /* into each of the blocks */
    LLVMBasicBlockRef branches; /* where a guard fails to; made on first use */
} Choice;

static void take_edge(const Choice *choice, const MirBlock *target, MaskedEdge edge) {
    uint32_t position = 0;
    while (choice->blocks.items[position] != target) position++;
    PUSH(choice->body->module->arena, choice->edges[position], edge);
}

static void take_arms(const Choice *choice, const MirInstr *ending, LLVMValueRef mask) {
    const IrModule *module = choice->body->module;
    const MirArm *arms = ending->arms.items;
    if (ending->op == MIR_JUMP) {
        take_edge(choice, arms[0].target, (MaskedEdge){mask, body_args(choice->body, ending)});
        return;
    }
    LLVMValueRef subject = body_arg(choice->body, ending, 0), key = ir_int(module, arms[0].key);
    EACH (i, ending->arms) {
        LLVMValueRef is_taken = ir_compare(module, i == 0 ? LLVMIntEQ : LLVMIntNE, subject, key);
        take_edge(choice, arms[i].target, (MaskedEdge){.mask = ir_binary(module, LLVMAnd, mask, is_taken)});
    }
}

static void guard(Choice *choice, LLVMValueRef is_safe) {
    const IrModule *module = choice->body->module;
    if (!choice->branches) choice->branches = ir_block(module);
    LLVMBasicBlockRef safe = ir_block(module);
    ir_branch(module, is_safe, LIKELY, safe, choice->branches);
    ir_enter(module, safe);
}

/* A push always fills the free slot, and the mask says whether the List then grows to include it. */
static LLVMValueRef run_guarded(Choice *choice, const MirInstr *instr, LLVMValueRef mask) {
    const IrModule *module = choice->body->module;
    IrValues args = body_args(choice->body, instr);
    if (mir_may_panic(instr)) {
        LLVMValueRef checked = ir_prim(module, instr->prim, args);
        guard(choice,
              llvm.BuildIsNull(module->builder, llvm.BuildExtractValue(module->builder, checked, 1, ""), ""));
        return llvm.BuildExtractValue(module->builder, checked, 0, "");
    }
    guard(choice, ir_runtime(module, "rt_is_object", args));
    if (instr->prim == PRIM_LIST_LEN) return ir_prim(module, PRIM_LIST_LEN, args);
    guard(choice, ir_runtime(module, "rt_list_has_free_slot", args));
    return ir_runtime(module, "rt_list_extend_if", IR(args.items[0], mask));
}

LLVMBasicBlockRef choices_emit(Body *body, const MirInstr *test, MirBlocks blocks) {
    const IrModule *module = body->module;
    Choice choice = {
        .body = body, .blocks = blocks, .edges = NEW_ARRAY(module->arena, MaskedEdges, blocks.count)};
    take_arms(&choice, test, llvm.ConstInt(module->i1, true, false));
    for (uint32_t i = 0;; i++) {
        MirBlock *block = blocks.items[i];
        IrValues args = {NEW_ARRAY(module->arena, LLVMValueRef, block->params.count), block->params.count};
        EACH (j, args) args.items[j] = masks_select(module, choice.edges[i], j);
        if (i + 1 == blocks.count) {
            body_emit_jump(body, block, args);
            return choice.branches;
        }
        EACH (j, args) body_set_variable(body, block->params.items[j], args.items[j]);
        LLVMValueRef mask = masks_any(module, choice.edges[i]);
        for (const MirInstr *instr = block->first; instr != block->last; instr = instr->next) {
            if (needs_guard(instr))
                body_set_result(body, instr, 0, run_guarded(&choice, instr, mask));
            else
                body_emit_instr(body, instr);
        }
        take_arms(&choice, block->last, mask);
    }
}
