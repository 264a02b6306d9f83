/* The verifier: proves that a program keeps the rules of mir/mir.h. It uses no analysis of the passes.
 *
 * Both functions give NULL for a sound program. Otherwise they give its first fault, in the program's arena.
 */
#ifndef MIR_VERIFY_H
#define MIR_VERIFY_H

#include "base/diagnostics.h"
#include "mir/mir.h"

typedef struct {
    const MirValue *value; /* what the message speaks of, or NULL if it is a whole sentence */
    const char *message;
    /* Where the fault is. Each may be NULL. */
    const void *declaration; /* a type, a static or a global */
    const MirFunction *function;
    const MirBlock *block;
    const MirInstr *instr;
    const MirInstr *cause; /* what took or gave the count in question, earlier on the path */
} MirFault;

/* Structure, dominance, types and signatures: all that an engine needs in order to start. */
const MirFault *mir_verify_form(const MirProgram *program);
/* The form, and if the program is `counted`, its ownership. */
const MirFault *mir_verify(const MirProgram *program);

/* Appends `FILE:LINE:COL: error: MESSAGE`, and lines that show the function and the instruction. */
void mir_fault_append(GString *out, const MirProgram *program, const MirFault *fault);
/* For a program that was read: adds the fault as an error at its position in the text. */
void mir_fault_report(Diagnostics *errors, const MirProgram *program, const MirFault *fault);

#endif
