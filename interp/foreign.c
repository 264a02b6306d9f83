#include "interp/foreign.h"

#include "runtime/in_c.h"

#include <ffi.h>

struct Caller {
    const MirSymbol *symbol;
    RtBytes name;
    ffi_cif interface;
    Word *arguments;
    void **addresses; /* of the arguments. A narrow integer is the first bytes of its word. */
};

static ffi_type *const ffi_types[C_TYPE_COUNT] = {
    [C_I8] = &ffi_type_sint8,      [C_I16] = &ffi_type_sint16,  [C_I32] = &ffi_type_sint32,
    [C_I64] = &ffi_type_sint64,    [C_U8] = &ffi_type_uint8,    [C_U16] = &ffi_type_uint16,
    [C_U32] = &ffi_type_uint32,    [C_U64] = &ffi_type_uint64,  [C_F32] = &ffi_type_float,
    [C_F64] = &ffi_type_double,    [C_PTR] = &ffi_type_pointer, [C_VOID] = &ffi_type_void,
    [C_BYTES] = &ffi_type_pointer,
};

static Caller *caller_new(Arena *arena, const MirSymbol *symbol) {
    uint32_t count = symbol->params.count;
    Caller *caller = NEW(arena, Caller);
    *caller = (Caller){symbol,
                       {symbol->name, (int64_t)strlen(symbol->name)},
                       .arguments = NEW_ARRAY(arena, Word, count),
                       .addresses = NEW_ARRAY(arena, void *, count)};
    ffi_type **params = NEW_ARRAY(arena, ffi_type *, count);
    EACH (i, symbol->params) {
        params[i] = ffi_types[symbol->params.items[i]];
        caller->addresses[i] = &caller->arguments[i];
    }
    if (ffi_prep_cif(&caller->interface, FFI_DEFAULT_ABI, count, ffi_types[symbol->result], params) != FFI_OK)
        g_error("libffi cannot call `%s`", symbol->name);
    return caller;
}

Caller **callers_new(Arena *arena, const MirProgram *program) {
    Caller **callers = NEW_ARRAY(arena, Caller *, program->symbols.count);
    EACH (i, program->symbols) callers[i] = caller_new(arena, program->symbols.items[i]);
    return callers;
}

Word *caller_arguments(const Caller *caller) {
    return caller->arguments;
}

/* libffi extends a narrow integer result to a word, as its type says. */
Word caller_call(Caller *caller) {
    const MirSymbol *symbol = caller->symbol;
    EACH (i, symbol->params) {
        Word *word = &caller->arguments[i];
        if (symbol->params.items[i] == C_BYTES) word->pointer = ((RtStr *)word->pointer)->bytes;
        if (symbol->params.items[i] == C_F32) memcpy(word, &(float){(float)word->real}, sizeof(float));
    }
    union {
        Word word;
        float single;
    } result = {{0}};
    rt_enter_c(caller->name);
    ffi_call(&caller->interface, FFI_FN(symbol->address), &result, caller->addresses);
    rt_leave_c();
    return symbol->result == C_F32 ? (Word){.real = result.single} : result.word;
}
