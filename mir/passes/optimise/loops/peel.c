/* Peeling: an innermost loop that repeats work gets a copy of its first iteration in front of it.
 *
 * Moving code in front of a loop is unsafe if the loop would not have run it: it may read a null field, or
 * panic. With the copy, CSE drops from the loop whatever the first iteration has already computed. A List
 * that every iteration updates also enters the loop unique.
 *
 * A loop is also peeled if it tests a flag that only its first iteration has set, as `skip` and `min_of` do.
 * The flag is then a constant in the loop, and the code for the first iteration goes from it.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/loops/innermost.h"
#include "mir/passes/optimise/regions.h"
#include "mir/ssa.h"

typedef VEC(MirLoop) MirLoops;

typedef struct {
    MirValue **length_sources;
    bool *varies; /* by variable id, for the loop at hand */
} Peeling;

static void set_varies(Peeling *peeling, MirValues values, bool varies) {
    EACH (i, values) peeling->varies[values.items[i]->id] = varies;
}

static void set_all_vary(Peeling *peeling, const MirLoop *loop, bool varies) {
    EACH (i, loop->blocks) {
        set_varies(peeling, loop->blocks.items[i]->params, varies);
        EACH_INSTR (instr, loop->blocks.items[i]) set_varies(peeling, instr->results, varies);
    }
}

static bool varies(const Peeling *peeling, const MirValue *value) {
    return value->kind == MIR_VARIABLE && peeling->varies[value->id];
}

static bool is_needed_once(const Peeling *peeling, const MirInstr *instr) {
    if (mir_is_prim(instr, PRIM_LIST_LEN) || mir_is_prim(instr, PRIM_LIST_UNSHARE))
        return !varies(peeling, mir_length_source(peeling->length_sources, instr->args.items[0]));
    EACH (i, instr->args)
        if (varies(peeling, instr->args.items[i])) return false;
    return mir_is_repeatable(instr);
}

static bool pays(Peeling *peeling, const MirLoop *loop) {
    uint32_t savings = 0;
    set_all_vary(peeling, loop, true);
    EACH (i, loop->blocks) {
        if (!mir_is_on_spine(loop, loop->blocks.items[i])) continue;
        EACH_INSTR (instr, loop->blocks.items[i]) {
            if (!is_needed_once(peeling, instr)) continue;
            set_varies(peeling, instr->results, !mir_is_repeatable(instr));
            savings += instr->args.count > 0;
        }
    }
    set_all_vary(peeling, loop, false);
    return savings * PEEL_INSTRS_PER_SAVING >= loop->size;
}

/* The loop and its copy will both lead to the exits, and the target of a switch may have only one
 * predecessor. */
static void split_exits(const MirBuilder *builder, const MirLoop *loop, MirInstr *original, MirInstr *copy) {
    EACH (i, original->arms) {
        MirBlock *target = original->arms.items[i].target;
        if (mir_is_in_loop(loop, target)) continue;
        original->arms.items[i].target = mir_edge_to(builder, target);
        copy->arms.items[i].target = mir_edge_to(builder, target);
    }
}

static void peel(MirCloner *cloner, const MirLoop *loop) {
    EACH (i, loop->blocks) mir_clone_start(cloner, loop->blocks.items[i]);
    MirBlock *first_iteration = cloner->blocks[loop->header->id];
    EACH (i, loop->blocks) {
        MirBlock *block = loop->blocks.items[i];
        MirInstr *last = mir_clone_code(cloner, block)->last;
        if (last->op == MIR_SWITCH) split_exits(cloner->builder, loop, block->last, last);
        if (mir_jump_target(last) == first_iteration) last->arms.items[0].target = loop->header;
    }
    MirBlocks from = mir_predecessors(loop->graph, loop->header);
    for (uint32_t i = 0; from.items[i]->id < loop->header->id; i++)
        from.items[i]->last->arms.items[0].target = first_iteration;
    EACH (i, loop->blocks) cloner->blocks[loop->blocks.items[i]->id] = NULL;
}

static bool peel_those(MirProgram *program, const MirGraph *graph, MirLoops loops, uint32_t *regions) {
    if (loops.count == 0) return false;
    MirBuilder builder = {.program = program, .function = graph->function};
    uint32_t local_count = mir_isolate_regions(program, graph->function, regions);
    MirCloner cloner = mir_cloner(graph->scratch, &builder, graph->function);
    EACH (i, loops) peel(&cloner, &loops.items[i]);
    mir_build_ssa(program, graph->function, local_count);
    return true;
}

bool mir_peel_loops(MirProgram *program, const MirGraph *graph, MirBlocks spared) {
    MirFunction *function = graph->function;
    Peeling peeling = {.length_sources = mir_length_sources(graph),
                       .varies = NEW_ARRAY(graph->scratch, bool, function->variable_count)};
    uint32_t *regions = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count);
    bool *is_spared = NEW_ARRAY(graph->scratch, bool, function->blocks.count);
    EACH (i, spared) is_spared[spared.items[i]->id] = true;
    MirLoops loops = {0};
    EACH_BLOCK (block, function) {
        if (!mir_is_loop_header(graph, block) || is_spared[block->id]) continue;
        MirLoop loop = {.graph = graph, .regions = regions, .header = block};
        if (mir_find_loop(&loop, PEEL_INSTRS) && pays(&peeling, &loop))
            PUSH(graph->scratch, loops, loop);
        else
            mir_forget_loop(&loop);
    }
    return peel_those(program, graph, loops, regions);
}

/* ---- Loops whose first iteration is special ---- */

/* Whether every iteration passes the same constant for this parameter of the header. */
static bool settles(const MirGraph *graph, const MirBlock *header, uint32_t position) {
    MirBlocks from = mir_predecessors(graph, header);
    const MirValue *later = from.items[from.count - 1]->last->args.items[position];
    EACH (i, from)
        if (from.items[i]->id >= header->id &&
            !mir_same_value(from.items[i]->last->args.items[position], later))
            return false;
    return later->kind == MIR_WORD;
}

static bool switches_on(const MirLoop *loop, const MirValue *value) {
    EACH (i, loop->blocks) {
        const MirInstr *test = loop->blocks.items[i]->last;
        if (test->op == MIR_SWITCH && test->args.items[0] == value) return true;
    }
    return false;
}

static bool has_special_start(MirLoop *loop) {
    MirValues params = loop->header->params;
    for (uint32_t i = 0; i < MIN(params.count, VERSION_PARAMS); i++) {
        if (!settles(loop->graph, loop->header, i)) continue;
        if (loop->blocks.count == 0 && !mir_find_loop(loop, PEEL_INSTRS)) return false;
        if (switches_on(loop, params.items[i])) return true;
    }
    return false;
}

bool mir_peel_special_starts(MirProgram *program, const MirGraph *graph) {
    uint32_t *regions = NEW_ARRAY(graph->scratch, uint32_t, graph->function->blocks.count);
    MirLoops loops = {0};
    EACH_BLOCK (block, graph->function) {
        if (!mir_is_loop_header(graph, block) || regions[block->id]) continue;
        MirLoop loop = {.graph = graph, .regions = regions, .header = block, .may_nest = true};
        if (has_special_start(&loop))
            PUSH(graph->scratch, loops, loop);
        else
            mir_forget_loop(&loop);
    }
    return peel_those(program, graph, loops, regions);
}
