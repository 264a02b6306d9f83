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

bool choices_compares_data(const MirInstr *test) {
    const MirInstr *compare = choices_comparison(test);
    if (!compare) return false;
    EACH (i, compare->args) {
        const MirValue *operand = compare->args.items[i];
        if (operand->kind == MIR_VARIABLE && operand->def && mir_reads_part(operand->def)) return true;
    }
    return false;
}

/* Whether running it needlessly is safe, and costs about one machine instruction. */
static bool is_cheap(const MirInstr *instr) {
    if (instr->op == MIR_JUMP) return true;
    if (instr->op == MIR_SWITCH) return instr->args.items[0]->type->kind == MIR_INT && instr->arms.count == 2;
    if (instr->op != MIR_PRIM || mir_effect(instr) != MIR_EFFECT_PURE) return false;
    EACH (i, instr->args)
        if (mir_is_reference(instr->args.items[i]->type)) return false;
    return mir_has_trait(instr, MIR_TRAIT_COMPARES | MIR_TRAIT_NEUTRAL_0);
}

typedef struct {
    const MirGraph *graph;
    const Partition *partition;
    const MirBlock *start;
    MirBlocks open; /* the target of each edge that leaves the blocks covered so far */
    uint32_t cost;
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
        if (!is_cheap(instr) || search->cost > CHOICE_INSTRS) return false;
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
        if (choices_compares_data(block->last))
            found[block->id] =
                find_choice(arena, (ChoiceSearch){.graph = graph, .partition = partition, .start = block});
    return found;
}

/* ---- Translating one ---- */

typedef struct {
    Body *body;
    MirBlocks blocks;
    MaskedEdges *edges; /* into each of the blocks */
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

IrValues choices_emit(Body *body, const MirInstr *test, MirBlocks blocks) {
    const IrModule *module = body->module;
    Choice choice = {body, blocks, NEW_ARRAY(module->arena, MaskedEdges, blocks.count)};
    take_arms(&choice, test, llvm.ConstInt(module->i1, true, false));
    for (uint32_t i = 0;; i++) {
        const MirBlock *block = blocks.items[i];
        IrValues args = {NEW_ARRAY(module->arena, LLVMValueRef, block->params.count), block->params.count};
        EACH (j, args) args.items[j] = masks_select(module, choice.edges[i], j);
        if (i + 1 == blocks.count) return args;
        EACH (j, args) body_set_variable(body, block->params.items[j], args.items[j]);
        for (const MirInstr *instr = block->first; instr != block->last; instr = instr->next)
            prims_emit(body, instr);
        take_arms(&choice, block->last, masks_any(module, choice.edges[i]));
    }
}
