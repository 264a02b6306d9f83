#include "tests/mutation/trial.h"

#include "differential/companions.h"
#include "mir/print.h"
#include "mir/verify.h"

#include <sys/mman.h>

const char *const mutation_names[MUTATION_COUNT] = {"delete", "double", "move early"};
const char *const fate_names[FATE_COUNT] = {
    "harmless", "not run", "caught", "masked", "missed by the verifier", "missed by diff"};

typedef struct {
    const TrialPlan *plan;
    const char *path;
    MirProgram *program;
    DiffOptions options;
    size_t tally_bytes;
    GHashTable *usual; /* by instruction, its tally in the program as it was */
} Original;

/* The oracle's run is the first of `diff`'s checks, so what fails it fails them all. */
static Verdict *run_as_it_stands(const Original *subject, InterpTally *tallies) {
    g_autoptr(GString) text = g_string_new(NULL);
    mir_print(text, subject->program);
    DiffOptions options = subject->options;
    options.compile =
        (CompileOptions){.source = {.path = "mutant.mir", .text = text->str, .length = text->len},
                         .verification = VERIFY_NEVER};
    options.tallies = tallies;
    return diff_program(subject->plan->session, &options);
}

/* Gives a table from each instruction to its tally. */
static GHashTable *run_tallied(const Original *subject, Verdict **verdict) {
    InterpTally *tallies =
        mmap(NULL, subject->tally_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tallies == MAP_FAILED) g_error("no memory for the tallies");
    *verdict = run_as_it_stands(subject, tallies);
    GHashTable *table = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const InterpTally *next = tallies;
    EACH (i, subject->program->functions) {
        EACH_BLOCK (block, subject->program->functions.items[i]) {
            EACH_INSTR (instr, block) g_hash_table_insert(table, instr, g_memdup2(next++, sizeof *next));
        }
    }
    munmap(tallies, subject->tally_bytes);
    return table;
}

static InterpTally tally_of(GHashTable *table, const MirInstr *instr) {
    return *(const InterpTally *)g_hash_table_lookup(table, instr);
}

/* One count too many or too few breaks ownership, on any path that can end. */
static Fate judge_imbalance(const Original *subject, const Mutant *mutant) {
    bool runs = tally_of(subject->usual, mutant->target.instr).on_heap > 0;
    if (!mir_verify(subject->program))
        return !runs && is_dead_end(subject->program->arena, mutant) ? FATE_HARMLESS
                                                                     : FATE_MISSED_BY_VERIFIER;
    if (!runs) return FATE_NOT_RUN;
    g_autoptr(Verdict) verdict = run_as_it_stands(subject, NULL);
    return verdict->kind == VERDICT_OK ? FATE_MISSED_BY_DIFF : FATE_CAUGHT;
}

/* Why a move that breaks ownership came through a run. */
static Fate explain_survival(const Mutant *mutant, InterpTally before, InterpTally after) {
    const MirInstr *moved = mutant->target.instr;
    if (after.on_heap != before.on_heap) return FATE_MISSED_BY_DIFF;
    if (after.on_heap == 0 || moved->op == MIR_RETAIN || !mutant->anchor_depends) return FATE_NOT_RUN;
    bool used_when_freed = after.unique > 0 && uses_directly(mutant->anchor.instr, moved->args.items[0]);
    return used_when_freed ? FATE_MISSED_BY_DIFF : FATE_MASKED;
}

/* A move may be harmless, so the verifier and the run are held against each other. */
static Fate judge_move(const Original *subject, const Mutant *mutant, const MirInstr *moved) {
    bool rejected = mir_verify(subject->program) != NULL;
    if (tally_of(subject->usual, mutant->anchor.instr).runs == 0)
        return rejected ? FATE_NOT_RUN : FATE_HARMLESS;
    g_autoptr(Verdict) verdict = NULL;
    g_autoptr(GHashTable) tallies = run_tallied(subject, &verdict);
    if (verdict->kind != VERDICT_OK) return rejected ? FATE_CAUGHT : FATE_MISSED_BY_VERIFIER;
    if (!rejected) return FATE_HARMLESS;
    return explain_survival(mutant, tally_of(subject->usual, mutant->target.instr), tally_of(tallies, moved));
}

static void try_mutant(const Original *subject, const Mutant *mutant, Findings *findings) {
    MirInstr *inserted = mutant_apply(subject->program, mutant);
    Fate fate = mutant->mutation == MUTATION_EARLY ? judge_move(subject, mutant, inserted)
                                                   : judge_imbalance(subject, mutant);
    mutant_undo(mutant, inserted);
    findings->fates[mutant->mutation][fate]++;
    if (fate < FATE_MISSED_BY_VERIFIER) return;
    MirFault place = {.message = arena_printf(subject->program->arena, "%s, %s: %s", subject->path,
                                              mutation_names[mutant->mutation], fate_names[fate]),
                      .function = mutant->function,
                      .block = mutant->target.block,
                      .instr = mutant->target.instr};
    mir_fault_append(findings->problems, subject->program, &place);
}

static void try_sample(const Original *subject, Findings *findings) {
    Mutants mutants = find_mutants(subject->program);
    uint32_t wanted = subject->plan->sample ? subject->plan->sample : mutants.count;
    g_autoptr(GRand) random = g_rand_new_with_seed(subject->plan->seed ^ g_str_hash(subject->path));
    for (uint32_t i = 0; i < mutants.count && !session_interrupted(subject->plan->session); i++) {
        if (g_rand_int(random) % (mutants.count - i) >= wanted) continue;
        wanted--;
        try_mutant(subject, &mutants.items[i], findings);
    }
}

static void try_program(Original *subject, Findings *findings) {
    subject->tally_bytes = interp_instruction_count(subject->program) * sizeof(InterpTally);
    g_autoptr(Verdict) verdict = NULL;
    g_autoptr(GHashTable) usual = run_tallied(subject, &verdict);
    subject->usual = usual;
    if (verdict->kind == VERDICT_OK)
        try_sample(subject, findings);
    else
        g_string_append_printf(findings->problems, "%s fails as it is: %s\n", subject->path,
                               verdict->summary);
}

bool try_mutants(const TrialPlan *plan, const char *path, Findings *findings) {
    Arena *arena = arena_new();
    Original subject = {.plan = plan,
                        .path = path,
                        .options = {.compile = {.source.path = path, .level = plan->level},
                                    .limits = DEFAULT_LIMITS,
                                    .skip_reference = true,
                                    .skip_native = true,
                                    .skip_diagnosis = true}};
    Compiled compiled = compile(arena, &subject.options.compile);
    subject.program = compiled.mir;
    g_autoptr(GError) error = NULL;
    if (compiled.fault) g_string_append(findings->problems, compiled.fault);
    bool runs = compiled.status == COMPILE_DONE && read_companions(arena, &subject.options, &error);
    if (error) g_string_append_printf(findings->problems, "%s\n", error->message);
    if (runs) try_program(&subject, findings);
    arena_free(arena);
    return runs;
}
