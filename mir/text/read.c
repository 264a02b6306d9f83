/* Reads a program, in rounds over its top-level forms, so that they may stand in any order. Only a static or
 * an origin must come after those that it mentions.
 *
 *     (mir PHASE? (main function)? (finish function)?)
 */
#include "mir/read.h"

#include "mir/text/reader.h"
#include "mir/verify.h"

#include <string.h>

typedef struct {
    const char *head; /* NULL for any that declares a type */
    bool (*read)(MirReader *reader, Unread *items);
} Round;

static const Round rounds[] = {
    {NULL, declare_type},    {"origin", read_origin}, {"fn", declare_function}, {NULL, define_type},
    {"static", read_static}, {"global", read_global}, {"symbol", read_symbol},  {"fn", define_function},
};

static bool round_takes(Round round, const Sexp *form) {
    const char *head = sexp_head(form);
    return head && (round.head ? strcmp(head, round.head) == 0 : mir_kind_named(head) != MIR_INT);
}

static bool check_top_level(MirReader *reader, const Sexp *top) {
    if (top->count == 0 || !sexp_has_head(&top->items[0], "mir"))
        return read_fail(reader, top->count > 0 ? &top->items[0] : top,
                         "MIR starts with `(mir counted)` or `(mir)`");
    for (uint32_t i = 1; i < top->count; i++) {
        bool taken = false;
        for (size_t round = 0; round < G_N_ELEMENTS(rounds); round++)
            taken |= round_takes(rounds[round], &top->items[i]);
        if (!taken)
            return read_fail(reader, &top->items[i],
                             "expected a `fn`, `data`, `cell`, `closure`, `list`, `map`, `static`, `global`, "
                             "`symbol` or `origin`");
    }
    return true;
}

static bool read_rounds(MirReader *reader, const Sexp *top) {
    for (size_t round = 0; round < G_N_ELEMENTS(rounds); round++)
        for (uint32_t i = 1; i < top->count; i++)
            if (round_takes(rounds[round], &top->items[i]) &&
                !rounds[round].read(reader, &(Unread){&top->items[i], 1}))
                return false;
    return true;
}

/* Without a clause, the role goes to the function of its name, if there is one. */
static bool take_entry_point(MirReader *reader, Unread *header, const char *role, MirFunction **function) {
    *function = g_hash_table_lookup(reader->functions.things, role);
    if (!peek_item(header) || !sexp_has_head(peek_item(header), role)) return true;
    Unread clause = {&header->list->items[header->next++], 1};
    *function = take_reference(reader, &clause, &reader->functions);
    return *function && take_end(reader, &clause);
}

static MirFunction *empty_finish(MirProgram *program) {
    MirFunction *finish = mir_function_new(program, "finish", NULL);
    mir_emit(&(MirBuilder){.program = program, .function = finish, .block = finish->blocks.items[0]},
             MIR_RETURN, NO_VALUES);
    return finish;
}

/* The first phase that allows every instruction. Only the header can make a program counted. */
static MirPhase least_phase(const MirProgram *program) {
    MirPhase phase = MIR_LOWERED;
    EACH (i, program->functions)
        EACH_BLOCK (block, program->functions.items[i])
            EACH_INSTR (instr, block)
                if (mir_ops[instr->op].since != MIR_COUNTED) phase = MAX(phase, mir_ops[instr->op].since);
    return phase;
}

/* Text that a person writes may leave the phase out. */
static MirPhase take_phase(Unread *header, const MirProgram *program) {
    for (MirPhase phase = MIR_LOWERED; phase <= MIR_COUNTED; phase++)
        if (take_word(header, mir_phase_name(phase))) return phase;
    return least_phase(program);
}

static bool read_header(MirReader *reader, Unread *header) {
    MirProgram *program = reader->program;
    program->phase = take_phase(header, program);
    if (!take_entry_point(reader, header, "main", &program->main) ||
        !take_entry_point(reader, header, "finish", &program->finish))
        return false;
    if (!program->finish) program->finish = empty_finish(program);
    return take_end(reader, header);
}

static bool check_form(MirReader *reader, const Sexp *header) {
    note_written(reader, reader->program, header);
    const MirFault *fault = mir_verify_form(reader->program);
    if (fault) mir_fault_report(reader->errors, reader->program, fault);
    return !fault;
}

static void open_scopes(MirReader *reader) {
    reader->types = scope_new(reader, "type");
    reader->layouts = scope_new(reader, "layout");
    reader->functions = scope_new(reader, "function");
    reader->globals = scope_new(reader, "global");
    reader->symbols = scope_new(reader, "symbol");
    reader->statics = scope_new(reader, "static");
    reader->variables = scope_new(reader, "variable");
    reader->blocks = scope_new(reader, "block");
    reader->operations = operations_scope(reader);
    MirTypes built_in = reader->program->types;
    EACH (i, built_in)
        g_hash_table_insert(reader->types.things, (void *)built_in.items[i]->name, built_in.items[i]);
}

static bool read_program(MirReader *reader, const Source *source) {
    uint32_t earlier_errors = reader->errors->list.count;
    const Sexp *top = &sexp_read(reader->arena, source, reader->errors)->top;
    return reader->errors->list.count == earlier_errors && check_top_level(reader, top) &&
           read_rounds(reader, top) && read_header(reader, &(Unread){&top->items[0], 1}) &&
           check_form(reader, &top->items[0]);
}

MirProgram *mir_read(Arena *arena, const Source *source, Diagnostics *errors) {
    Arena *scratch = arena_new();
    MirReader reader = {.arena = scratch,
                        .errors = errors,
                        .program = mir_program_new(arena),
                        .sites = arena_table(scratch, g_str_hash, g_str_equal),
                        .bare_objects = arena_table(scratch, NULL, NULL)};
    reader.program->written = arena_table(arena, NULL, NULL);
    open_scopes(&reader);
    bool read = read_program(&reader, source);
    arena_free(scratch);
    return read ? reader.program : NULL;
}
