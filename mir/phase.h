/* How far a program has come through the passes. The phases follow one another in this order, and a program
 * never goes back. mir/pipeline.c says in which phases each pass can work. */
#ifndef MIR_PHASE_H
#define MIR_PHASE_H

typedef enum {
    MIR_LOWERED, /* any well-typed code in SSA form */
    MIR_PRUNED,  /* has the shape that mir/passes/optimise/optimise.h describes */
    MIR_OPENED, /* may fill a field after its object's `new`, so a `new` no longer tells what a field holds */
    MIR_REUSING, /* may build an object in the memory of another */
    MIR_MODED,   /* every reference parameter is owned or borrowed */
    MIR_COUNTED, /* every retain, release and cleanup block is written out: the engines can run it */
} MirPhase;

/* Its word in the header of MIR text. */
const char *mir_phase_name(MirPhase phase);

#endif
