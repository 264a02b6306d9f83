#include "interp/chain.h"

#include "base/source.h"

#include <string.h>

void chain_start(Chain *chain, const MirInstr *instr) {
    chain->length = 0;
    chain_add(chain, instr);
}

void chain_add(Chain *chain, const MirInstr *instr) {
    for (const MirSite *site = instr ? instr->site : NULL; site && site->id; site = site->inlined_at) {
        if (chain->length < RT_CHAIN_INNER) chain->inner[chain->length] = site;
        chain->outer[chain->length++ % RT_CHAIN_OUTER] = site;
    }
}

void place_append(GString *out, RtSite place) {
    append_printable(out, place.file, strlen(place.file));
    g_string_append_printf(out, ":%u:%u", place.line, place.column);
}

static void append_call(GString *out, const MirSite *site) {
    g_string_append(out, "  in ");
    append_printable(out, site->function, strlen(site->function));
    g_string_append(out, " at ");
    place_append(out, site->position);
    g_string_append_c(out, '\n');
}

void chain_append(GString *out, const Chain *chain) {
    if (chain->length == 0) return;
    g_string_append(out, RT_CHAIN_HEADING);
    size_t shown = 0;
    for (; shown < chain->length && shown < RT_CHAIN_INNER; shown++) append_call(out, chain->inner[shown]);
    if (chain->length - shown > RT_CHAIN_OUTER) {
        g_string_append_printf(out, "  ... %zu more\n", chain->length - shown - RT_CHAIN_OUTER);
        shown = chain->length - RT_CHAIN_OUTER;
    }
    for (; shown < chain->length; shown++) append_call(out, chain->outer[shown % RT_CHAIN_OUTER]);
}
