/* Faults for `ail diff` to find. The linker puts these functions around two passes and both engines.
 *
 * PLANTED="PLACE FAULT" picks one. The place is a pass, the oracle on its `fast` heap, or the build
 * `native`, `release` or `asan`.
 * The fault is named in `plant`; any other is a Str literal, whose "right" becomes "wrong". */
#include "aot/aot.h"
#include "interp/interp.h"
#include "mir/build.h"

#include <stdlib.h>
#include <string.h>

void real_borrow(MirProgram *program) __asm__("__real_mir_infer_borrows");
void real_unpack(MirProgram *program) __asm__("__real_mir_specialise_releases");
bool real_compile(const MirProgram *program, const AotOptions *options, const char *path,
                  GError **error) __asm__("__real_aot_compile");
int real_run(const MirProgram *program, const InterpOptions *options) __asm__("__real_interp_run");
int faulty_run(MirProgram *program, const InterpOptions *options) __asm__("__wrap_interp_run");
void faulty_borrow(MirProgram *program) __asm__("__wrap_mir_infer_borrows");
void faulty_unpack(MirProgram *program) __asm__("__wrap_mir_specialise_releases");
bool faulty_compile(MirProgram *program, const AotOptions *options, const char *path,
                    GError **error) __asm__("__wrap_aot_compile");

static void change_literal(MirProgram *program, const char *literal) {
    EACH (i, program->statics) {
        MirValue *value = program->statics.items[i];
        if (value->kind == MIR_TEXT && value->length == strlen(literal) &&
            memcmp(value->bytes, literal, value->length) == 0)
            value->bytes = arena_printf(program->arena, "wrong%s", literal + strlen("right"));
    }
}

static void emit_before(MirBuilder at, MirInstr *before, MirOp op, MirValue *value) {
    at.before = before;
    mir_emit(&at, op, VALUES(value));
}

static void plant_at(MirBuilder at, MirInstr *instr, const char *fault) {
    if (strcmp(fault, "leak") == 0 && instr->op == MIR_RELEASE) mir_remove(at.block, instr);
    if (strcmp(fault, "double") == 0 && instr->op == MIR_RELEASE)
        emit_before(at, instr, MIR_RELEASE, instr->args.items[0]);
    if (strcmp(fault, "silence") == 0 && instr->op == MIR_PRIM && instr->prim == PRIM_READ_VARIABLE)
        instr->prim = PRIM_STR_CLONE;
    if (strcmp(fault, "share") == 0 && instr->op == MIR_PRIM && instr->prim == PRIM_STR_PUSH) {
        emit_before(at, instr, MIR_RETAIN, instr->args.items[0]);
        emit_before(at, instr->next, MIR_RELEASE, instr->args.items[0]);
    }
}

static void plant(MirProgram *program, const char *place) {
    const char *setting = getenv("PLANTED");
    if (!g_str_has_prefix(setting, place) || setting[strlen(place)] != ' ') return;
    const char *fault = setting + strlen(place) + 1;
    if (strcmp(fault, "crash") == 0) abort();
    change_literal(program, fault);
    EACH (i, program->functions) {
        MirFunction *function = program->functions.items[i];
        if (strcmp(fault, "hoard") == 0 && g_str_has_prefix(function->name, "descend"))
            EACH (j, function->signature.params)
                if (function->signature.params.items[j].mode)
                    function->signature.params.items[j].mode = MIR_BORROW;
        EACH_BLOCK (block, function)
            EACH_INSTR (instr, block)
                plant_at(
                    (MirBuilder){
                        .program = program, .function = function, .block = block, .site = instr->site},
                    instr, fault);
    }
}

void faulty_borrow(MirProgram *program) {
    real_borrow(program);
    plant(program, "borrow");
}

void faulty_unpack(MirProgram *program) {
    real_unpack(program);
    plant(program, "unpack");
}

bool faulty_compile(MirProgram *program, const AotOptions *options, const char *path, GError **error) {
    plant(program, options->sanitize_address ? "asan" : options->runtime.counts ? "native" : "release");
    return real_compile(program, options, path, error);
}

int faulty_run(MirProgram *program, const InterpOptions *options) {
    if (!options->reference) plant(program, "fast");
    return real_run(program, options);
}
