#include "mir/text/syntax.h"

const MirOpSyntax mir_op_syntax[MIR_OP_COUNT] = {
    [MIR_CALL] = {"call", SUBJECT_CALLEE},
    [MIR_APPLY] = {"apply", SUBJECT_NONE},
    [MIR_NEW] = {"new", SUBJECT_LAYOUT},
    [MIR_FIELD] = {"field", SUBJECT_FIELD},
    [MIR_UNPACK] = {"unpack", SUBJECT_LAYOUT},
    [MIR_REUSE] = {"reuse", SUBJECT_LAYOUT},
    [MIR_LOAD] = {"load", SUBJECT_FIELD},
    [MIR_SWAP] = {"swap", SUBJECT_FIELD},
    [MIR_ELEMENT] = {"element", SUBJECT_FIELD},
    [MIR_TAKE] = {"take", SUBJECT_FIELD},
    [MIR_STORE] = {"store", SUBJECT_FIELD},
    [MIR_OPEN] = {"open", SUBJECT_FIELD},
    [MIR_LINK] = {"link", SUBJECT_NONE},
    [MIR_GLOBAL] = {"global", SUBJECT_GLOBAL},
    [MIR_SWAP_GLOBAL] = {"swap-global", SUBJECT_GLOBAL},
    [MIR_RETAIN] = {"retain", SUBJECT_NONE},
    [MIR_RELEASE] = {"release", SUBJECT_NONE},
    [MIR_MARK] = {"mark", SUBJECT_MARK},
    [MIR_READ] = {"read", SUBJECT_LOCAL},
    [MIR_WRITE] = {"write", SUBJECT_LOCAL},
    [MIR_JUMP] = {"jump", SUBJECT_TARGET},
    [MIR_SWITCH] = {"switch", SUBJECT_NONE},
    [MIR_RETURN] = {"return", SUBJECT_NONE},
    [MIR_TAIL_CALL] = {"tail-call", SUBJECT_CALLEE},
    [MIR_TAIL_APPLY] = {"tail-apply", SUBJECT_NONE},
    [MIR_UNWIND] = {"unwind", SUBJECT_NONE},
    [MIR_UNREACHABLE] = {"unreachable", SUBJECT_NONE},
};

const char *const mir_kind_words[MIR_KIND_COUNT] = {
    [MIR_DATA] = "data", [MIR_CELL] = "cell", [MIR_CLOSURE] = "closure",
    [MIR_LIST] = "list", [MIR_MAP] = "map",
};

MirKind mir_kind_named(const char *word) {
    for (int kind = MIR_DATA; kind < MIR_KIND_COUNT; kind++)
        if (g_str_equal(mir_kind_words[kind], word)) return kind;
    return MIR_INT;
}

const MirWritten *mir_written(const MirProgram *program, const void *part) {
    return program->written ? g_hash_table_lookup(program->written, part) : NULL;
}
