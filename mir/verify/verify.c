/* Runs the verifier's stages over a program. */
#include "mir/verify/verifier.h"

bool verify_fail(Verifier *verifier, const MirValue *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    verifier->at.value = value;
    verifier->at.message = arena_vprintf(verifier->program->arena, format, arguments);
    va_end(arguments);
    return false;
}

bool verify_each_instr(Verifier *verifier, bool (*check)(Verifier *verifier, const MirInstr *instr)) {
    EACH_BLOCK (block, verifier->at.function) {
        verifier->at.block = block;
        EACH_INSTR (instr, block) {
            verifier->at.instr = instr;
            if (!check(verifier, instr)) return false;
        }
    }
    return true;
}

static bool run_stage(Verifier *verifier, const MirFunction *function, bool (*stage)(Verifier *verifier)) {
    verifier->at = (MirFault){.function = function};
    return stage(verifier);
}

static bool verify_function(Verifier *verifier, const MirFunction *function, bool ownership) {
    return run_stage(verifier, function, verify_structure) && run_stage(verifier, function, verify_types) &&
           run_stage(verifier, function, verify_dominance) &&
           (!ownership || run_stage(verifier, function, verify_ownership));
}

static const MirFault *verify_program(const MirProgram *program, bool ownership) {
    Verifier verifier = {.arena = arena_new(), .program = program};
    bool sound = verify_declarations(&verifier);
    for (uint32_t i = 0; sound && i < program->functions.count; i++)
        sound = verify_function(&verifier, program->functions.items[i], ownership);
    arena_free(verifier.arena);
    return sound ? NULL : arena_copy(program->arena, &verifier.at, sizeof verifier.at);
}

const MirFault *mir_verify_form(const MirProgram *program) {
    return verify_program(program, false);
}

const MirFault *mir_verify(const MirProgram *program) {
    return verify_program(program, program->phase == MIR_COUNTED);
}
