/* The source's names for values, for a debugger.
 *
 * They hang from the sites and are no instructions, so no pass sees them or has to keep them up. Whoever
 * reads them must check that a value still exists. Only `ail aot -g -O0` asks for them: the optimiser copies
 * code, and a copy's site would name the original's values. */
#ifndef MIR_LOCALS_H
#define MIR_LOCALS_H

#include "mir/mir.h"

/* The types that a debugger shows without help. */
typedef enum { MIR_LOCAL_INT, MIR_LOCAL_FLOAT, MIR_LOCAL_BOOL, MIR_LOCAL_CHAR, MIR_LOCAL_OTHER } MirLocalKind;

struct MirLocal {
    const char *name;
    RtSite position;
    const MirLocal *outer;           /* the next one that is in scope where this one is */
    const MirFunction *parameter_of; /* or NULL */
    uint32_t parameter_number;       /* from 1 */
    MirLocalKind kind;
    const char *type_name;
    uint32_t type_number; /* in the program's `source_types` */
    uint32_t word_count;
};

struct MirLocalWord {
    const MirLocal *local;
    uint32_t index;
};

/* A word of a local took a value. A site's list has all that happened on every path to it, newest first. */
struct MirBinding {
    MirLocalWord word;
    MirValue *value; /* NULL if it is not known; may have been forwarded or removed since */
    const MirBinding *older;
    uint32_t depth; /* the length of the list */
};

const MirBinding *mir_bind(MirProgram *program, const MirBinding *older, MirLocalWord word, MirValue *value);
/* A copy of the site, with these. */
const MirSite *mir_site_with_locals(MirProgram *program, const MirSite *site, const MirLocal *scope,
                                    const MirBinding *bindings);

#endif
