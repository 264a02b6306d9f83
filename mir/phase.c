#include "mir/phase.h"

const char *mir_phase_name(MirPhase phase) {
    switch (phase) {
    case MIR_LOWERED: return "lowered";
    case MIR_PRUNED: return "pruned";
    case MIR_OPENED: return "opened";
    case MIR_REUSING: return "reusing";
    case MIR_MODED: return "moded";
    case MIR_COUNTED: return "counted";
    }
    __builtin_unreachable();
}
