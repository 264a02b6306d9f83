#include "mir/verify/ledger.h"

struct Account {
    int32_t count;
    bool permanent;         /* usable throughout the function */
    uint32_t depth;         /* the length of its chain of lenders */
    Account *lender;        /* or NULL */
    Account *far_lender;    /* a skew-binary skip link, which makes searching the chain logarithmic */
    Account *latest_holder; /* the lender that last kept it usable, which most likely still does */
};

Ledger ledger_new(Arena *arena, uint32_t variable_count) {
    return (Ledger){arena, variable_count, NEW_ARRAY(arena, Account, variable_count),
                    NEW(arena, LedgerEntry)};
}

static Account *open_account(Ledger *ledger, const MirValue *variable) {
    Account *account = &ledger->accounts[variable->id];
    account->far_lender = account->latest_holder = account;
    return account;
}

void ledger_open_owned(Ledger *ledger, const MirValue *variable, const MirInstr *instr) {
    open_account(ledger, variable);
    ledger_change(ledger, variable, 1, instr);
}

void ledger_open_permanent(Ledger *ledger, const MirValue *variable) {
    open_account(ledger, variable)->permanent = true;
}

void ledger_open_lent(Ledger *ledger, const MirValue *variable, const MirValue *lender) {
    if (ledger_lasts_as_long(ledger, lender, NULL)) {
        ledger_open_permanent(ledger, variable);
        return;
    }
    Account *above = &ledger->accounts[lender->id], *far = above->far_lender;
    bool equal_skips = above->depth - far->depth == far->depth - far->far_lender->depth;
    ledger->accounts[variable->id] = (Account){.depth = above->depth + 1,
                                               .lender = above,
                                               .far_lender = equal_skips ? far->far_lender : above,
                                               .latest_holder = above->latest_holder};
}

/* SplitMix64's mixing function, made odd so that no multiple of it by a count is zero. */
static uint64_t hash_of(uint32_t id) {
    uint64_t bits = (id + UINT64_C(1)) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (bits ^ bits >> 31) | 1;
}

void ledger_change(Ledger *ledger, const MirValue *variable, int32_t change, const MirInstr *instr) {
    const LedgerEntry *previous = ledger->state;
    LedgerEntry entry = {previous,
                         variable,
                         instr,
                         change,
                         previous->total + (uint32_t)change,
                         previous->fingerprint + (uint64_t)change * hash_of(variable->id)};
    ledger->state = arena_copy(ledger->arena, &entry, sizeof entry);
    ledger->accounts[variable->id].count += change;
}

void ledger_rewind(Ledger *ledger, const LedgerEntry *state) {
    for (; ledger->state != state; ledger->state = ledger->state->previous)
        ledger->accounts[ledger->state->variable->id].count -= ledger->state->change;
}

int32_t ledger_count(const Ledger *ledger, const MirValue *variable) {
    return ledger->accounts[variable->id].count;
}

bool ledger_is_usable(Ledger *ledger, const MirValue *value) {
    if (ledger_lasts_as_long(ledger, value, NULL)) return true;
    Account *account = &ledger->accounts[value->id], *found = account;
    while (found && found->count == 0 && found->latest_holder->count == 0) found = found->lender;
    if (!found) return false;
    Account *holder = found->latest_holder->count > 0 ? found->latest_holder : found;
    for (; account != found; account = account->lender) account->latest_holder = holder;
    return true;
}

static bool is_in_chain(const Account *account, const Account *lender) {
    while (account->depth > lender->depth)
        account = account->far_lender->depth >= lender->depth ? account->far_lender : account->lender;
    return account == lender;
}

bool ledger_lasts_as_long(const Ledger *ledger, const MirValue *value, const MirValue *lender) {
    if (value->kind != MIR_VARIABLE || ledger->accounts[value->id].permanent) return true;
    return lender && is_in_chain(&ledger->accounts[value->id], &ledger->accounts[lender->id]);
}

const LedgerEntry *ledger_latest(const Ledger *ledger, const MirValue *variable) {
    for (const LedgerEntry *entry = ledger->state; entry->variable; entry = entry->previous)
        if (is_in_chain(&ledger->accounts[variable->id], &ledger->accounts[entry->variable->id]))
            return entry;
    return NULL;
}

static const MirValue *first_difference(const Ledger *ledger, const LedgerEntry *entry,
                                        const int32_t *counts) {
    while (entry->variable && counts[entry->variable->id] == ledger_count(ledger, entry->variable))
        entry = entry->previous;
    return entry->variable;
}

const MirValue *ledger_difference(const Ledger *ledger, const LedgerEntry *other, int32_t *other_count) {
    int32_t *counts = NEW_ARRAY(ledger->arena, int32_t, ledger->variable_count);
    for (const LedgerEntry *entry = other; entry->variable; entry = entry->previous)
        counts[entry->variable->id] += entry->change;
    const MirValue *variable = first_difference(ledger, ledger->state, counts);
    if (!variable) variable = first_difference(ledger, other, counts);
    *other_count = counts[variable->id];
    return variable;
}
