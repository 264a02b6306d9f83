#include "mir/text/syntax.h"

static const struct {
    MirKind kind;
    const char *word;
} declared_kinds[] = {
    {MIR_DATA, "data"}, {MIR_CELL, "cell"}, {MIR_CLOSURE, "closure"}, {MIR_LIST, "list"}, {MIR_MAP, "map"}};

const char *mir_kind_word(MirKind kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(declared_kinds); i++)
        if (declared_kinds[i].kind == kind) return declared_kinds[i].word;
    return NULL;
}

MirKind mir_kind_named(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(declared_kinds); i++)
        if (g_str_equal(declared_kinds[i].word, word)) return declared_kinds[i].kind;
    return MIR_INT;
}

const MirWritten *mir_written(const MirProgram *program, const void *part) {
    return program->written ? g_hash_table_lookup(program->written, part) : NULL;
}
