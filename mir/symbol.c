#include "mir/symbol.h"

#include <string.h>

const CTypeInfo c_types[C_TYPE_COUNT] = {
    [C_I8] = {"i8", 8, .is_signed = true},
    [C_I16] = {"i16", 16, .is_signed = true},
    [C_I32] = {"i32", 32, .is_signed = true},
    [C_I64] = {"i64", 64, .is_signed = true},
    [C_U8] = {"u8", .bits = 8},
    [C_U16] = {"u16", .bits = 16},
    [C_U32] = {"u32", .bits = 32},
    [C_U64] = {"u64", .bits = 64},
    [C_F32] = {"f32", 32, .is_float = true},
    [C_F64] = {"f64", 64, .is_float = true},
    [C_PTR] = {"ptr", .bits = 64},
    [C_VOID] = {"void", .bits = 0},
    [C_BYTES] = {"bytes", .bits = 64},
};

CType c_type_named(const char *name) {
    CType type = 0;
    while (type < C_TYPE_COUNT && strcmp(c_types[type].name, name) != 0) type++;
    return type;
}
