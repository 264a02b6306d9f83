#include "interp/report.h"

#include "base/source.h"
#include "interp/interp.h"
#include "runtime/descriptor.h"
#include "runtime/runtime.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { LEAKS_SHOWN = 10 };

static const struct {
    const char *title; /* the object follows it */
    const char *here;
} wording[] = {
    [FAULT_DOUBLE_RELEASE] = {"double release of", "released again here"},
    [FAULT_USE_AFTER_RELEASE] = {"use after release of", "used here"},
    [FAULT_SHARED_WRITE] = {"in-place write to shared", "written here"},
    [FAULT_STATIC_WRITE] = {"in-place write to", "written here"},
    [FAULT_MOVED_OUT] = {"use of a value that was moved out", "used here"},
    [FAULT_WRONG_CONSTRUCTOR] = {"access as another constructor to", "used here"},
    [FAULT_NO_ELEMENT] = {"access past the last element of", "used here"},
    [FAULT_UNREACHABLE] = {"unreachable code ran", "reached here"},
};

void report_write(GString *text) {
    rt_flush();
    rt_write_fully(STDERR_FILENO, text->str, text->len);
    g_string_free(text, TRUE);
}

void report_calls(const Chain *calls) {
    GString *out = g_string_new(NULL);
    chain_append(out, calls);
    report_write(out);
}

/* ---- Excerpts ---- */

static const char *find_place(const Source *source, RtSite place) {
    const char *at = source->text + source_span(source).start;
    for (uint32_t line = 1; line < place.line; line++) {
        at = strchr(at, '\n');
        if (!at) return NULL;
        at++;
    }
    for (uint32_t column = 1; column < place.column && *at && *at != '\n'; column++)
        at = g_utf8_find_next_char(at, NULL);
    return at;
}

/* A site has no extent, so this finds the end of the form or the word that starts there, within its line. */
static const char *form_end(const char *at) {
    int depth = 0;
    for (bool quoted = false; *at && *at != '\n' && *at != '\r'; at++) {
        if (*at == '"') quoted = !quoted;
        if (quoted) continue;
        if (depth == 0 && (*at == ' ' || *at == ')')) break;
        depth += (*at == '(') - (*at == ')');
    }
    return at;
}

static void append_excerpt(GString *out, Arena *arena, RtSite place) {
    if (!g_file_test(place.file, G_FILE_TEST_IS_REGULAR)) return; /* a pipe cannot be read twice */
    const Source *source = source_read(arena, place.file, NULL);
    const char *start = source ? find_place(source, place) : NULL;
    if (!start) return;
    span_append_excerpt(out, (Span){source, (uint32_t)(start - source->text),
                                    (uint32_t)(form_end(start) - source->text), place.line, place.column});
}

static void append_note(GString *out, Arena *arena, uint32_t site, const char *message) {
    if (site == 0) {
        g_string_append_printf(out, "note: %s, in code without a source position\n", message);
        return;
    }
    place_append(out, rt_options.sites[site]);
    g_string_append_printf(out, ": note: %s\n", message);
    append_excerpt(out, arena, rt_options.sites[site]);
}

/* ---- Faults ---- */

static void append_object(GString *out, RtObject *object) {
    if (object->count == RT_IMMORTAL) {
        g_string_append_printf(out, " static %s", rt_type_name(object));
        return;
    }
    g_string_append_printf(out, " %s #%" PRId64, rt_type_name(object), rt_tag(object)->serial);
    if (object->count > 1) g_string_append_printf(out, ", which has %" PRId32 " references", object->count);
}

static void append_history(GString *out, Arena *arena, RtObject *object) {
    const RtTag *tag = rt_tag(object);
    append_note(out, arena, tag->allocated_at, "allocated here");
    if (object->count == RT_RELEASED) append_note(out, arena, tag->released_at, "released here");
}

static void append_trace_hint(GString *out, int64_t serial) {
    g_string_append_printf(
        out, "help: `--trace-rc=%" PRId64 "` logs every retain and release of object #%" PRId64 "\n", serial,
        serial);
}

void report_fault(Arena *arena, Fault fault, uint32_t site, const Chain *calls) {
    GString *out = g_string_new("error: ");
    g_string_append(out, wording[fault.kind].title);
    if (fault.object) append_object(out, fault.object);
    g_string_append_c(out, '\n');

    const char *how = fault.is_inside ? ", through an object that still holds it" : "";
    append_note(out, arena, site, arena_printf(arena, "%s%s", wording[fault.kind].here, how));
    bool has_tag = fault.object && fault.object->count != RT_IMMORTAL;
    if (has_tag) append_history(out, arena, fault.object);
    chain_append(out, calls);
    if (has_tag) append_trace_hint(out, rt_tag(fault.object)->serial);
    report_write(out);
    _exit(INTERP_EXIT_RC_FAULT);
}

/* ---- Leaks ---- */

static const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

void report_leaks(Arena *arena, Leaks leaks) {
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "error: leak of %" PRId64 " object%s\n", rt_live(), plural(rt_live()));
    for (uint32_t i = 0; i < leaks.count && i < LEAKS_SHOWN; i++) {
        Leak leak = leaks.items[i];
        append_note(out, arena, leak.site,
                    arena_printf(arena,
                                 "%" PRId64 " %s (%" PRId64 " bytes, from #%" PRId64 ") allocated here",
                                 leak.objects, leak.type, leak.bytes, leak.first));
    }
    if (leaks.count > LEAKS_SHOWN)
        g_string_append_printf(out, "note: and %u more group%s\n", leaks.count - LEAKS_SHOWN,
                               plural(leaks.count - LEAKS_SHOWN));
    if (leaks.count)
        append_trace_hint(out, leaks.items[0].first);
    else
        g_string_append(out, "help: `--heap=debug` shows where each was allocated\n");
    report_write(out);
}
