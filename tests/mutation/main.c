/* ail_mutate: proves the verifier and `ail diff` by breaking programs that pass both. docs/mir.md has the
 * method. */
#include "base/processors.h"
#include "cli/files.h"
#include "differential/pool.h"
#include "tests/mutation/trial.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

typedef struct {
    TrialPlan plan;
    SourceFiles files;
    uint32_t fates[MUTATION_COUNT][FATE_COUNT];
    uint32_t programs;
    bool failed;
} MutationRun;

static json_t *work(uint64_t job, void *context) {
    const MutationRun *campaign = context;
    g_autoptr(GString) problems = g_string_new(NULL);
    Findings findings = {.problems = problems};
    bool runs = try_mutants(&campaign->plan, campaign->files.items[job].path, &findings);
    json_t *fates = json_array();
    for (int i = 0; i < MUTATION_COUNT * FATE_COUNT; i++)
        json_array_append_new(fates, json_integer(findings.fates[i / FATE_COUNT][i % FATE_COUNT]));
    return json_pack("[bso]", runs, problems->str, fates);
}

static bool collect(uint64_t job, json_t *result, void *context) {
    MutationRun *campaign = context;
    int runs = false;
    const char *problems = "the worker died\n";
    json_t *fates = NULL;
    if (result) json_unpack(result, "[bso]", &runs, &problems, &fates);
    for (size_t i = 0; i < json_array_size(fates); i++)
        campaign->fates[i / FATE_COUNT][i % FATE_COUNT] += json_integer_value(json_array_get(fates, i));
    campaign->programs += runs;
    campaign->failed |= *problems != '\0';
    if (*problems) fprintf(stderr, "FAIL %s\n%s", campaign->files.items[job].path, problems);
    return true;
}

/* Gives the number of mutants that `diff` caught. */
static uint32_t print_table(const MutationRun *campaign) {
    printf("%u programs\n\n| fate |", campaign->programs);
    for (int mutation = 0; mutation < MUTATION_COUNT; mutation++) printf(" %s |", mutation_names[mutation]);
    printf(" all |\n|---|--:|--:|--:|--:|\n");
    uint32_t sums[FATE_COUNT] = {0};
    for (int fate = 0; fate < FATE_COUNT; fate++) {
        printf("| %s |", fate_names[fate]);
        for (int mutation = 0; mutation < MUTATION_COUNT; mutation++) {
            printf(" %u |", campaign->fates[mutation][fate]);
            sums[fate] += campaign->fates[mutation][fate];
        }
        printf(" %u |\n", sums[fate]);
    }
    return sums[FATE_CAUGHT];
}

static int run_campaign(MutationRun *campaign, char *const *paths, unsigned workers) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_open(workers ? workers : usable_processors(), &error);
    if (!session) {
        fprintf(stderr, "%s\n", error->message);
        return EXIT_FAILURE;
    }
    Arena *arena = arena_new();
    campaign->plan.session = session;
    campaign->files = find_source_files(arena, paths);
    pool_run(&(Pool){session, campaign->files.count, work, collect, .context = campaign});
    arena_free(arena);
    return print_table(campaign) > 0 && !campaign->failed ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    int sample = 0, seed = 1, workers = 0;
    gboolean unoptimised = false;
    const GOptionEntry entries[] = {
        {"sample", 0, 0, G_OPTION_ARG_INT, &sample, "Try only N mutants of each program", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Choose the sample by S", "S"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &workers, "Work on N programs at once", "N"},
        {"unoptimised", 0, 0, G_OPTION_ARG_NONE, &unoptimised, "Mutate the MIR of -O0", NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) options = g_option_context_new("PATH...");
    g_option_context_add_main_entries(options, entries, NULL);
    if (!g_option_context_parse(options, &argc, &argv, NULL) || argc < 2 || sample < 0 || workers < 0) {
        g_autofree char *help = g_option_context_get_help(options, true, NULL);
        fputs(help, stderr);
        return EXIT_USAGE;
    }
    MutationRun campaign = {
        .plan = {.level = unoptimised ? LEVEL_O0 : LEVEL_O2, .sample = sample, .seed = seed}};
    return run_campaign(&campaign, argv + 1, workers);
}
