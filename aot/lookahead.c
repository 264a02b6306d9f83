#include "aot/lookahead.h"

#include "aot/budgets.h"
#include "mir/passes/optimise/loops/innermost.h"
#include "runtime/list.h"

/* Keeps the sums and products below far from overflow. */
enum { LARGEST_TERM = 1 << 10 };

/* An int that is `scale * base`, plus something from `low` to `high`. */
typedef struct {
    bool is_known;
    const MirValue *base; /* a parameter of the loop's header, or NULL if the scale is 0 */
    int64_t scale, low, high;
} Multiple;

static Multiple if_small(Multiple multiple) {
    multiple.is_known &=
        multiple.scale <= LARGEST_TERM && multiple.low >= -LARGEST_TERM && multiple.high <= LARGEST_TERM;
    return multiple.is_known ? multiple : (Multiple){0};
}

static Multiple multiple_of(const Multiple *known, const MirValue *value) {
    if (value->kind == MIR_VARIABLE) return known[value->id];
    return if_small(
        (Multiple){.is_known = value->type->kind == MIR_INT, .low = value->integer, .high = value->integer});
}

static Multiple computed(const Multiple *known, const MirInstr *instr) {
    if (instr->op != MIR_PRIM || instr->args.count != 2) return (Multiple){0};
    if (mir_has_trait(instr, MIR_TRAIT_COMPARES)) return (Multiple){.is_known = true, .high = 1};
    Multiple a = multiple_of(known, instr->args.items[0]), b = multiple_of(known, instr->args.items[1]);
    MirPrim prim = instr->prim;
    if (!a.is_known || !b.is_known || (b.base && b.base != a.base)) return (Multiple){0};
    if (prim == PRIM_INT_ADD || prim == PRIM_WRAP_ADD)
        return if_small((Multiple){true, a.base, a.scale + b.scale, a.low + b.low, a.high + b.high});
    if (b.base) return (Multiple){0};
    if (prim == PRIM_INT_SUB || prim == PRIM_WRAP_SUB)
        return if_small((Multiple){true, a.base, a.scale, a.low - b.high, a.high - b.low});
    int64_t factor = prim == PRIM_INT_MUL || prim == PRIM_WRAP_MUL ? b.low : 0;
    if (prim == PRIM_SHL && b.low >= 0 && b.low < 8) factor = (int64_t)1 << b.low;
    return if_small(
        (Multiple){factor > 0 && b.low == b.high, a.base, a.scale * factor, a.low * factor, a.high * factor});
}

/* What any of these blocks passes at this position. */
static Multiple passed(const Multiple *known, MirBlocks from, uint32_t position) {
    Multiple all = multiple_of(known, from.items[0]->last->args.items[position]);
    EACH (i, from) {
        Multiple one = multiple_of(known, from.items[i]->last->args.items[position]);
        if (!one.is_known || one.base != all.base || one.scale != all.scale) return (Multiple){0};
        all.low = MIN(all.low, one.low);
        all.high = MAX(all.high, one.high);
    }
    return all;
}

static void find_multiples(Multiple *known, const MirLoop *loop) {
    EACH (i, loop->blocks) {
        const MirBlock *block = loop->blocks.items[i];
        EACH (j, block->params)
            known[block->params.items[j]->id] = i == 0
                                                    ? (Multiple){true, block->params.items[j], 1, 0, 0}
                                                    : passed(known, mir_predecessors(loop->graph, block), j);
        EACH_INSTR (instr, block)
            if (instr->results.count == 1) known[instr->results.items[0]->id] = computed(known, instr);
    }
}

/* Goes down as many levels as one prefetch covers. `next` is what the index's base is in the next iteration.
 */
static Lookahead descend(const MirInstr *read, Multiple index, Multiple next) {
    Lookahead ahead = {0};
    int64_t scale = 1, low = 0, high = 0;
    while (true) {
        scale *= next.scale;
        low = next.scale * low + next.low;
        high = next.scale * high + next.high;
        if (index.scale * (high - low + 1) * read->layout->size > RT_PREFETCHED_BYTES) return ahead;
        ahead = (Lookahead){read, scale, index.scale * low + (1 - scale) * index.low};
    }
}

static Lookahead look_ahead_of(const Multiple *known, const MirLoop *loop, const MirInstr *read) {
    if (read->op != MIR_ELEMENT || read->layout->type->kind != MIR_LIST) return (Lookahead){0};
    Multiple index = multiple_of(known, read->args.items[1]);
    EACH (i, loop->header->params) {
        if (index.base != loop->header->params.items[i]) continue;
        Multiple next = passed(known, loop->latches, i);
        if (next.base == index.base && next.scale > 1 && next.low < next.high)
            return descend(read, index, next);
    }
    return (Lookahead){0};
}

static void mark_first_read(Lookahead *found, const Multiple *known, const MirLoop *loop) {
    EACH (i, loop->blocks) {
        Lookahead *ahead = &found[loop->blocks.items[i]->id];
        EACH_INSTR (instr, loop->blocks.items[i]) {
            *ahead = look_ahead_of(known, loop, instr);
            if (ahead->read) return;
        }
    }
}

Lookahead *lookahead_find(Arena *arena, const MirGraph *graph) {
    const MirFunction *function = graph->function;
    Lookahead *found = NEW_ARRAY(arena, Lookahead, function->blocks.count);
    uint32_t *regions = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count);
    Multiple *known = NULL;
    EACH_BLOCK (block, function) {
        if (!mir_is_loop_header(graph, block)) continue;
        MirLoop loop = {.graph = graph, .regions = regions, .header = block, .may_unwind = true};
        if (mir_find_loop(&loop, LOOKAHEAD_INSTRS)) {
            if (!known) known = NEW_ARRAY(graph->scratch, Multiple, function->variable_count);
            find_multiples(known, &loop);
            mark_first_read(found, known, &loop);
        }
        mir_forget_loop(&loop);
    }
    return found;
}
