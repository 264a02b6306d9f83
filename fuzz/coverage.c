/* The counts come from a run of their own, because marks would change what the optimiser does. */
#include "fuzz/coverage.h"

#include "frontend/syntax/parser.h"
#include "interp/interp.h"

#include <stdlib.h>

enum { COLUMNS = 3 };

/* A primitive may have the name of a prelude function. */
#define PRIMITIVE_PREFIX "rt_"

static void add_count(json_t *counts, const char *name, json_int_t more) {
    json_object_set_new(counts, name, json_integer(json_integer_value(json_object_get(counts, name)) + more));
}

static void count_instruction(Arena *arena, json_t *counts, const MirInstr *instr, uint64_t runs) {
    if (runs == 0) return;
    if (instr->op == MIR_MARK) add_count(counts, instr->mark, (json_int_t)runs);
    if (instr->op == MIR_PRIM)
        add_count(counts, arena_printf(arena, PRIMITIVE_PREFIX "%s", mir_prims[instr->prim].name),
                  (json_int_t)runs);
}

static int run_with_marks(void *context) {
    CompileOptions options = *(const CompileOptions *)context;
    options.level = LEVEL_O0;
    options.marks = true;
    Arena *arena = arena_new();
    Compiled compiled = compile(arena, &options);
    if (compiled.status != COMPILE_DONE) return EXIT_FAILURE;
    InterpTally *tally = NEW_ARRAY(arena, InterpTally, interp_instruction_count(compiled.mir));
    interp_run(compiled.mir, &(InterpOptions){.tallies = tally});

    json_t *counts = json_object();
    EACH (i, compiled.mir->functions)
        EACH_BLOCK (block, compiled.mir->functions.items[i])
            EACH_INSTR (instr, block) count_instruction(arena, counts, instr, tally++->runs);
    g_autofree char *text = json_dumps(counts, JSON_COMPACT);
    return dprintf(STREAM_TRACE, "%s", text) > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

json_t *coverage_measure(const Session *session, const DiffOptions *options, const char *folder) {
    child_run(&(Child){session, folder, NULL, options->limits, run_with_marks,
                       .context = (void *)&options->compile});
    g_autoptr(GBytes) bytes = child_output(folder, STREAM_TRACE);
    return json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
}

void coverage_add(json_t *total, json_t *more) {
    for (void *at = json_object_iter(more); at; at = json_object_iter_next(more, at))
        add_count(total, json_object_iter_key(at), json_integer_value(json_object_iter_value(at)));
}

typedef VEC(const char *) Names;

static void print_table(const json_t *total, const char *title, const char *const *names, uint32_t count) {
    g_autoptr(GString) missed = g_string_new(NULL);
    printf("\n%s executed:\n", title);
    for (uint32_t i = 0; i < count; i++) {
        json_int_t runs = json_integer_value(json_object_get(total, names[i]));
        if (runs == 0) g_string_append_printf(missed, " %s", names[i]);
        printf("  %-22s%9" JSON_INTEGER_FORMAT "%s", names[i], runs,
               (i + 1) % COLUMNS == 0 || i + 1 == count ? "\n" : "  ");
    }
    if (missed->len > 0) printf("  never:%s\n", missed->str);
}

void coverage_print(const json_t *total, const GenLibrary *library) {
    Arena *arena = arena_new();
    Names forms = {0}, primitives = {0};
    for (int kind = LAST_ATOM_KIND + 1; kind < TERM_KIND_COUNT; kind++)
        PUSH(arena, forms, term_head_word(kind));
    for (size_t i = 0; i < MIR_PRIM_COUNT; i++)
        if (mir_prims[i].effect != MIR_EFFECT_ACTS && !(mir_prims[i].traits & MIR_TRAIT_OPTIMISED))
            PUSH(arena, primitives, arena_printf(arena, PRIMITIVE_PREFIX "%s", mir_prims[i].name));
    print_table(total, "Term forms", forms.items, forms.count);
    print_table(total, "Prelude functions", library->pure_names.items, library->pure_names.count);
    print_table(total, "Runtime primitives", primitives.items, primitives.count);
    putchar('\n');
    arena_free(arena);
}
