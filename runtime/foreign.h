/* What lowering puts around a call of C (frontend/lower/foreign.c): conversions, and the recording.
 *
 * Under `ail diff`, a call with IO is a request. Its steps are, in order:
 *
 *     rt_foreign_begin     true if calls are recorded or replayed; only then do the next two run
 *     rt_ask_...           one for each argument
 *     rt_foreign_ask       true if the call is replayed, and so must not be made
 *     the call
 *     rt_answer_..., rt_slot_..., rt_copy_c_text      each result: passed through, recorded or replayed
 *     rt_foreign_end
 *
 * The same machine code does all three, so a release build under `ail diff` is the one that ships.
 */
#ifndef RUNTIME_FOREIGN_H
#define RUNTIME_FOREIGN_H

#include "runtime/output.h"
#include "runtime/str.h"

enum { RT_FOREIGN_SLOTS = 3 }; /* an extern has at most this many results */

typedef enum { RT_CALL_PLAIN, RT_CALL_RECORDED, RT_CALL_REPLAYED } RtCallMode;

/* What an `out` or `inout` parameter points at. A narrow integer is the word's first bytes. */
typedef union {
    int64_t word;
    double real;
    float single;
} RtForeignSlot;

/* C never calls back, so one call is under way at a time. */
typedef struct {
    RtForeignSlot slots[RT_FOREIGN_SLOTS];
    RtCallMode mode; /* of the call that is under way */
    bool is_plain;   /* a call has found that nothing is recorded or replayed */
} RtForeign;

extern RtForeign rt_foreign;

/* ---- Arguments ---- */

RT_READS_ONLY int64_t rt_str_has_nul(const RtStr *text);
/* A copy with a NUL after its last byte. */
RT_ALLOCATES RtStr *rt_c_text(const RtStr *text);
RT_ALLOCATES RtStr *rt_zeroed_str(int64_t length);

/* These two fill a slot and give its address. */
RT_INLINE int64_t rt_fill_int_slot(int64_t slot, int64_t value) {
    rt_foreign.slots[slot].word = value;
    return (intptr_t)&rt_foreign.slots[slot];
}

RT_INLINE int64_t rt_fill_float_slot(int64_t slot, double value, int64_t bits) {
    if (bits == 32)
        rt_foreign.slots[slot].single = (float)value;
    else
        rt_foreign.slots[slot].real = value;
    return (intptr_t)&rt_foreign.slots[slot];
}

/* ---- The request ---- */

/* Flushes stdout, and gives whether calls are recorded or replayed. */
bool rt_foreign_prepare(void);

RT_INLINE int64_t rt_foreign_begin(void) {
    return RT_LIKELY(rt_foreign.is_plain && rt_stdout.used == 0) ? false : rt_foreign_prepare();
}

void rt_ask_int(int64_t argument);
void rt_ask_float(double argument);
void rt_ask_str(const RtStr *argument);
int64_t rt_foreign_ask(const RtStr *symbol);
/* Records the bytes of a result, or replaces them with those that were recorded. */
__attribute__((cold)) void rt_exchange_answer(void *bytes, int64_t length);
__attribute__((cold)) int64_t rt_exchange_word(int64_t word);
__attribute__((cold)) void rt_finish_request(void);

RT_INLINE void rt_foreign_end(void) {
    if (RT_UNLIKELY(rt_foreign.mode != RT_CALL_PLAIN)) rt_finish_request();
}

/* ---- Results ---- */

RT_INLINE int64_t rt_answer_int(int64_t result) {
    return RT_UNLIKELY(rt_foreign.mode != RT_CALL_PLAIN) ? rt_exchange_word(result) : result;
}

RT_INLINE double rt_answer_float(double result) {
    return (RtForeignSlot){.word = rt_answer_int((RtForeignSlot){.real = result}.word)}.real;
}

RT_INLINE RtStr *rt_answer_buffer(RtStr *buffer) {
    if (RT_UNLIKELY(rt_foreign.mode != RT_CALL_PLAIN)) rt_exchange_answer(buffer->bytes, buffer->length);
    return buffer;
}

RT_INLINE int64_t rt_slot_int(int64_t slot, int64_t bits, int64_t is_signed) {
    uint64_t on_top = (uint64_t)rt_answer_int(rt_foreign.slots[slot].word) << (64 - bits);
    return is_signed ? (int64_t)on_top >> (64 - bits) : (int64_t)(on_top >> (64 - bits));
}

RT_INLINE double rt_slot_float(int64_t slot, int64_t bits) {
    return rt_answer_float(bits == 32 ? rt_foreign.slots[slot].single : rt_foreign.slots[slot].real);
}

/* A replayed call reads and frees nothing: its address means nothing in this process. */
RT_ALLOCATES RtStr *rt_copy_c_text(int64_t address);
void rt_free_c_text(int64_t address, int64_t function);

#endif
