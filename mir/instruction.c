#include "mir/instruction.h"

const MirOpInfo mir_ops[] = {
#define INSTR(id, name, subject, consumes, result, effect, since, traits)                                    \
    {name,        SUBJECT_##subject, CONSUMES_##consumes, RESULT_##result, MIR_EFFECT_##effect,              \
     MIR_##since, MIR_TRAITS traits},
#include "mir/instructions.def"
#undef INSTR
};

const uint32_t mir_op_count = sizeof mir_ops / sizeof mir_ops[0];
