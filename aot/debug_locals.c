/* Each local gets a slot in the frame, where the debugger reads it. Before an instruction, the slots are
 * brought up to the bindings of its site.
 *
 * A word is shown only while it is right. It is "optimized out" if a pass has removed its value, and from
 * where its object may have been freed or updated in place. */
#include "aot/debug_info.h"

#include "aot/budgets.h"
#include "aot/data.h"
#include "mir/forward.h"
#include "mir/passes/liveness.h"

#include <string.h>

enum { DW_OP_DEREF = 0x06, DW_OP_PLUS_UCONST = 0x23, DW_OP_LLVM_FRAGMENT = 0x1000 };

typedef struct {
    LLVMMetadataRef description, location;
    LLVMValueRef slot;
} DebugVariable;

typedef struct {
    MirLocalWord word;
    const MirValue *value;
} ShownReference;

/* What the debugger has been told, at some point in the code. */
typedef struct {
    const MirBinding *bindings;
    VEC(ShownReference) references; /* those that may yet die */
    const Piece *piece;
} Shown;

struct DebugBody {
    MirGraph *graph;
    Liveness liveness;
    GHashTable *homes; /* from each variable of the function to its block */
    Shown *at_start;   /* by block id */
    Shown now;
};

void debug_begin_body(Body *body) {
    if (!body->module->debug || !body->module->program->source_types) return;
    MirGraph *graph = mir_graph_new((MirFunction *)body->function);
    body->debug = NEW(graph->scratch, DebugBody);
    *body->debug = (DebugBody){graph, liveness_of(graph), arena_table(graph->scratch, NULL, NULL),
                               .at_start = NEW_ARRAY(graph->scratch, Shown, body->function->blocks.count)};
    EACH_BLOCK (block, body->function) {
        EACH (i, block->params) g_hash_table_insert(body->debug->homes, block->params.items[i], block);
        EACH_INSTR (instr, block)
            EACH (i, instr->results) g_hash_table_insert(body->debug->homes, instr->results.items[i], block);
    }
}

void debug_end_body(Body *body) {
    if (body->debug) mir_graph_free(body->debug->graph);
}

static const DebugVariable *variable_of(const IrModule *module, const MirLocal *local) {
    DebugInfo *debug = module->debug;
    DebugVariable *variable = g_hash_table_lookup(debug->variables, local);
    if (variable) return variable;
    LLVMMetadataRef scope = debug_scope(module, local), file = debug_file(module, local->position.file),
                    type = debug_type_of(module, local);
    size_t length = strlen(local->name);
    uint32_t line = local->position.line;
    variable = NEW(module->arena, DebugVariable);
    variable->description = local->parameter_of == debug->function
                                ? llvm.DIBuilderCreateParameterVariable(debug->builder, scope, local->name,
                                                                        length, local->parameter_number, file,
                                                                        line, type, true, LLVMDIFlagZero)
                                : llvm.DIBuilderCreateAutoVariable(debug->builder, scope, local->name, length,
                                                                   file, line, type, true, LLVMDIFlagZero, 0);
    variable->location = llvm.DIBuilderCreateDebugLocation(module->context, line, 0, scope, NULL);
    variable->slot = debug_add_slot(module, debug_word_count(local));
    g_hash_table_insert(debug->variables, (void *)local, variable);
    return variable;
}

/* Tells the debugger that the word is in its slot from here on, or that it is nowhere. */
static void announce(const IrModule *module, MirLocalWord word, bool is_in_slot) {
    const DebugVariable *variable = variable_of(module, word.local);
    uint64_t offset = 8 * (uint64_t)word.index;
    enum { READING = 3, WHICH_WORD = 3 };
    uint64_t steps[READING + WHICH_WORD] = {DW_OP_PLUS_UCONST,   offset,     DW_OP_DEREF,
                                            DW_OP_LLVM_FRAGMENT, 8 * offset, 64};
    size_t first = is_in_slot ? 0 : READING, end = READING + (word.local->word_count > 1 ? WHICH_WORD : 0);
    LLVMDIBuilderRef builder = module->debug->builder;
    llvm.DIBuilderInsertDbgValueRecordAtEnd(
        builder, is_in_slot ? variable->slot : llvm.GetUndef(module->pointer), variable->description,
        llvm.DIBuilderCreateExpression(builder, steps + first, end - first), variable->location,
        llvm.GetInsertBlock(module->builder));
}

static void store_word(const Body *body, MirLocalWord word, const MirValue *value) {
    IrModule *module = body->module;
    LLVMValueRef slot = variable_of(module, word.local)->slot;
    llvm.BuildStore(module->builder,
                    value->kind == MIR_VARIABLE ? body->variables[value->id] : data_constant(module, value),
                    ir_offset(module, slot, ir_int(module, 8 * (int64_t)word.index)));
}

/* Whether its object is there until the function ends. */
static bool lasts(const Body *body, const MirValue *value) {
    if (!mir_is_countable(value)) return true;
    while (mir_lender(value) && mir_lender(value)->kind == MIR_VARIABLE) value = mir_lender(value);
    if (value->def) return mir_gives_lasting(value->def);
    return body->is_borrowed_param[value->id];
}

static bool is_at_hand(const Body *body, const MirValue *value) {
    if (value->kind != MIR_VARIABLE) return true;
    const DebugBody *debug = body->debug;
    const MirBlock *home = g_hash_table_lookup(debug->homes, value);
    return home && body->holders[value->id] == body->piece &&
           mir_dominates(debug->graph, home, debug->liveness.block) &&
           (lasts(body, value) || is_held(&debug->liveness, value));
}

static void show_binding(const Body *body, const MirBinding *binding) {
    Shown *now = &body->debug->now;
    uint32_t kept = 0;
    EACH (i, now->references) {
        MirLocalWord word = now->references.items[i].word;
        if (word.local != binding->word.local || word.index != binding->word.index)
            now->references.items[kept++] = now->references.items[i];
    }
    now->references.count = kept;
    const MirValue *value = binding->value ? mir_resolve(binding->value) : NULL;
    bool is_shown = value && is_at_hand(body, value) && kept < DEBUG_REFERENCES;
    if (is_shown) store_word(body, binding->word, value);
    announce(body->module, binding->word, is_shown);
    const MirLocal *local = binding->word.local;
    if (debug_word_count(local) > local->word_count)
        announce(body->module, (MirLocalWord){local, local->word_count}, true);
    if (is_shown && !lasts(body, value))
        PUSH(body->debug->graph->scratch, now->references, ((ShownReference){binding->word, value}));
}

static uint32_t depth_of(const MirBinding *binding) {
    return binding ? binding->depth : 0;
}

/* Those that the two lists do not have in common, oldest first. */
static void show_new_bindings(const Body *body, const MirBinding *wanted) {
    const MirBinding *known = body->debug->now.bindings, *fresh[DEBUG_BINDINGS];
    body->debug->now.bindings = wanted;
    uint32_t count = 0;
    while (wanted && wanted != known && count < DEBUG_BINDINGS) {
        if (depth_of(known) > depth_of(wanted)) {
            known = known->older;
            continue;
        }
        fresh[count++] = wanted;
        wanted = wanted->older;
    }
    while (count > 0) show_binding(body, fresh[--count]);
}

/* With `after_line_starts`, a store that changes nothing comes first, so that a breakpoint on the line stops
 * while the reference is still shown. */
static void hide_dead_references(const Body *body, bool after_line_starts) {
    Shown *now = &body->debug->now;
    uint32_t kept = 0;
    EACH (i, now->references) {
        ShownReference shown = now->references.items[i];
        if (is_held(&body->debug->liveness, shown.value)) {
            now->references.items[kept++] = shown;
            continue;
        }
        if (after_line_starts) store_word(body, shown.word, shown.value);
        announce(body->module, shown.word, false);
    }
    now->references.count = kept;
}

/* The first way into a block speaks for all: whatever is live there was bound before they parted. */
static void hand_on(const Body *body, const MirBlock *target) {
    DebugBody *debug = body->debug;
    Shown *start = &debug->at_start[target->id];
    if (start->piece || body->partition->piece_of_block[target->id] != body->piece) return;
    *start = (Shown){debug->now.bindings, .piece = body->piece};
    EACH (i, debug->now.references)
        PUSH(debug->graph->scratch, start->references, debug->now.references.items[i]);
}

void debug_enter_block(Body *body, const MirBlock *block) {
    if (!body->debug) return;
    body->debug->now = body->debug->at_start[block->id];
    liveness_enter(&body->debug->liveness, block);
}

/* The stores have no line, so that a breakpoint on the instruction's comes after them. */
static void catch_up(const Body *body, const MirInstr *instr) {
    LLVMBuilderRef builder = body->module->builder;
    LLVMMetadataRef location = llvm.GetCurrentDebugLocation2(builder);
    llvm.SetCurrentDebugLocation2(builder, NULL);
    hide_dead_references(body, false);
    if (instr->site && instr->site->bindings) show_new_bindings(body, instr->site->bindings);
    llvm.SetCurrentDebugLocation2(builder, location ? location : body->module->debug->start);
}

void debug_begin_instr(Body *body, const MirInstr *instr) {
    debug_move_to(body->module, instr->site);
    if (!body->debug) return;
    catch_up(body, instr);
    liveness_pass_consumed(&body->debug->liveness);
    hide_dead_references(body, true);
    if (instr->unwind) hand_on(body, instr->unwind);
    EACH (i, instr->arms) hand_on(body, instr->arms.items[i].target);
    liveness_pass_borrowed(&body->debug->liveness);
}
