#include "tests/mutation/mutants.h"

#include "mir/build.h"

static const MirValue *lender_of(const MirValue *variable) {
    if (!variable->def) return variable->borrowed ? variable->lender : NULL;
    bool is_lent = variable->def->op == MIR_FIELD || variable->def->op == MIR_ELEMENT;
    return is_lent && mir_is_reference(variable->type) ? variable->def->args.items[0] : NULL;
}

static bool depends_on(const MirInstr *instr, const MirValue *variable) {
    EACH (i, instr->args) {
        for (const MirValue *at = instr->args.items[i]; at && at->kind == MIR_VARIABLE; at = lender_of(at))
            if (at == variable) return true;
    }
    return false;
}

bool uses_directly(const MirInstr *instr, const MirValue *variable) {
    EACH (i, instr->args)
        if (instr->args.items[i] == variable) return true;
    return false;
}

/* The switch that is the only way into the block, if there is one. */
static MutationSite switch_into(const MirFunction *function, const MirBlock *target) {
    MutationSite found = {0};
    uint32_t edges = 0;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) edges += instr->unwind == target;
        EACH (i, block->last->arms) {
            if (block->last->arms.items[i].target != target) continue;
            edges++;
            if (block->last->op == MIR_SWITCH) found = (MutationSite){block, block->last};
        }
    }
    return edges == 1 ? found : (MutationSite){0};
}

static MutationSite find_anchor(const MirFunction *function, MutationSite target) {
    const MirValue *variable = target.instr->args.items[0];
    for (MirInstr *instr = target.instr->previous; instr; instr = instr->previous) {
        if (instr == variable->def) return (MutationSite){0};
        if (depends_on(instr, variable) || mir_may_panic(instr)) return (MutationSite){target.block, instr};
    }
    return switch_into(function, target.block);
}

static void add_mutants(Arena *arena, Mutants *mutants, const MirFunction *function, MutationSite target) {
    MutationSite anchor = find_anchor(function, target);
    bool depends = anchor.instr && depends_on(anchor.instr, target.instr->args.items[0]);
    for (Mutation mutation = 0; mutation < MUTATION_COUNT; mutation++)
        if (mutation != MUTATION_EARLY || anchor.instr)
            PUSH(arena, *mutants, ((Mutant){mutation, function, target, anchor, depends}));
}

Mutants find_mutants(MirProgram *program) {
    Mutants mutants = {0};
    EACH (i, program->functions) {
        const MirFunction *function = program->functions.items[i];
        EACH_BLOCK (block, function) {
            EACH_INSTR (instr, block) {
                bool counts = instr->op == MIR_RETAIN || instr->op == MIR_RELEASE;
                if (counts && instr->args.items[0]->kind == MIR_VARIABLE)
                    add_mutants(program->arena, &mutants, function, (MutationSite){block, instr});
            }
        }
    }
    return mutants;
}

static MutationSite insertion_place(const Mutant *mutant) {
    return mutant->mutation == MUTATION_EARLY ? mutant->anchor : mutant->target;
}

MirInstr *mutant_apply(MirProgram *program, const Mutant *mutant) {
    MirInstr *copy = NULL;
    if (mutant->mutation != MUTATION_DELETE) {
        copy = arena_copy(program->arena, mutant->target.instr, sizeof *copy);
        mir_insert(insertion_place(mutant).block, insertion_place(mutant).instr, copy);
    }
    if (mutant->mutation != MUTATION_DOUBLE) mir_remove(mutant->target.block, mutant->target.instr);
    return copy;
}

void mutant_undo(const Mutant *mutant, MirInstr *inserted) {
    MutationSite target = mutant->target;
    if (mutant->mutation != MUTATION_DOUBLE) mir_insert(target.block, target.instr->next, target.instr);
    if (inserted) mir_remove(insertion_place(mutant).block, inserted);
}

static bool is_exit(const MirInstr *instr) {
    if (mir_is_terminator(instr->op)) return instr->arms.count == 0 && instr->op != MIR_UNREACHABLE;
    return mir_may_panic(instr) && !instr->unwind;
}

bool is_dead_end(Arena *arena, const Mutant *mutant) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    VEC(MirInstr *) waiting = {0};
    PUSH(arena, waiting, mutant->target.instr->next);
    EACH (i, waiting) {
        MirInstr *instr = waiting.items[i];
        if (!g_hash_table_add(seen, instr)) continue;
        if (is_exit(instr)) return false;
        if (instr->next) PUSH(arena, waiting, instr->next);
        if (instr->unwind) PUSH(arena, waiting, instr->unwind->first);
        EACH (j, instr->arms) PUSH(arena, waiting, instr->arms.items[j].target->first);
    }
    return true;
}
