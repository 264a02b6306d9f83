/* The protocol counts lines from 0, ending at LF, CRLF or CR, and columns in UTF-16 code units. */
#include "lsp/server.h"

Lines lines_of(Arena *arena, const Source *source) {
    Lines lines = {.source = source};
    PUSH(arena, lines.starts, 0);
    for (uint32_t at = 0; at < source->length; at++)
        if (source->text[at] == '\n' || (source->text[at] == '\r' && source->text[at + 1] != '\n'))
            PUSH(arena, lines.starts, at + 1);
    return lines;
}

Lines lines_of_saved(Arena *arena, const Source *source) {
    Lines lines = lines_of(arena, source);
    lines.starts.items[0] = source_span(source).start;
    return lines;
}

/* Counted at a character's first byte; one of four bytes is a surrogate pair. */
static int code_units(unsigned char byte) {
    return (byte & 0xC0) == 0x80 ? 0 : 1 + (byte >= 0xF0);
}

int utf16_length(const char *text, size_t bytes) {
    int units = 0;
    for (size_t at = 0; at < bytes; at++) units += code_units(text[at]);
    return units;
}

uint32_t offset_at(const Lines *lines, const json_t *position) {
    json_int_t line = json_integer_value(json_object_get(position, "line"));
    json_int_t units = json_integer_value(json_object_get(position, "character"));
    if (line < 0 || line >= lines->starts.count) return lines->source->length;
    const char *text = lines->source->text;
    uint32_t at = lines->starts.items[line];
    for (;
         at < lines->source->length && text[at] != '\n' && text[at] != '\r' && units >= code_units(text[at]);
         at++)
        units -= code_units(text[at]);
    return at;
}

static json_t *position_json(const Lines *lines, uint32_t offset) {
    uint32_t line = 0;
    for (uint32_t beyond = lines->starts.count; beyond - line > 1;) {
        uint32_t middle = line + (beyond - line) / 2;
        if (lines->starts.items[middle] <= offset)
            line = middle;
        else
            beyond = middle;
    }
    uint32_t start = MIN(lines->starts.items[line], offset);
    int units = utf16_length(lines->source->text + start, offset - start);
    return json_pack("{si si}", "line", line, "character", units);
}

json_t *range_json(const Lines *lines, uint32_t start, uint32_t end) {
    return json_pack("{so so}", "start", position_json(lines, start), "end", position_json(lines, end));
}
