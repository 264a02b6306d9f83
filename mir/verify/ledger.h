/* The ledger: how many counts each variable holds on the path being walked, and who lends to whom.
 *
 * Every change is an entry that points at the one before it. So a state is a pointer to its latest entry, and
 * the states of all paths form a tree. Two states are compared by a 64-bit fingerprint, which makes an edge
 * cost the same however many references are live across it.
 */
#ifndef MIR_VERIFY_LEDGER_H
#define MIR_VERIFY_LEDGER_H

#include "mir/mir.h"

typedef struct LedgerEntry LedgerEntry;
struct LedgerEntry {
    const LedgerEntry *previous;
    const MirValue *variable; /* NULL in the first entry, which is the empty state */
    const MirInstr *instr;    /* NULL for a parameter's first count */
    int32_t change;
    uint32_t total;       /* of all variables' counts */
    uint64_t fingerprint; /* the sum of each variable's count times a hash of its id */
};

typedef struct Account Account;

typedef struct {
    Arena *arena;
    uint32_t variable_count;
    Account *accounts; /* by a variable's id */
    const LedgerEntry *state;
} Ledger;

Ledger ledger_new(Arena *arena, uint32_t variable_count);

/* Each variable is opened in one of three ways, at its definition. */
void ledger_open_owned(Ledger *ledger, const MirValue *variable, const MirInstr *instr);
void ledger_open_lent(Ledger *ledger, const MirValue *variable, const MirValue *lender);
void ledger_open_permanent(Ledger *ledger, const MirValue *variable);

void ledger_change(Ledger *ledger, const MirValue *variable, int32_t change, const MirInstr *instr);
/* Goes back to a state that lies on the current path. */
void ledger_rewind(Ledger *ledger, const LedgerEntry *state);

int32_t ledger_count(const Ledger *ledger, const MirValue *variable);
bool ledger_is_usable(Ledger *ledger, const MirValue *value);
/* Whether `value` is usable whenever `lender` is. With a NULL lender, whether it always is. */
bool ledger_lasts_as_long(const Ledger *ledger, const MirValue *value, const MirValue *lender);

/* These two explain a fault, and take time in the length of the path. */
/* The latest entry about the variable or one of its lenders, or NULL. */
const LedgerEntry *ledger_latest(const Ledger *ledger, const MirValue *variable);
/* A variable whose count is not the same in the other state, where it is `other_count`. One must exist. */
const MirValue *ledger_difference(const Ledger *ledger, const LedgerEntry *other, int32_t *other_count);

#endif
