/* The passes between lowering and the engines, in order. */
#ifndef MIR_PIPELINE_H
#define MIR_PIPELINE_H

#include "mir/mir.h"

typedef struct {
    const char *name;
    void (*run)(MirProgram *program);
    /* -O0 runs the required passes alone, and -O2 all. So may any first few of the others be added to the
     * required ones, which is how `diff` finds the pass that changed a program's behaviour. */
    bool required;
} MirPass;

extern const MirPass mir_passes[];
extern const uint32_t mir_pass_count;

#endif
