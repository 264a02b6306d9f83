#include "runtime/foreign.h"

#include "runtime/in_c.h"
#include "runtime/request.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

RtForeign rt_foreign;

/* Outside the counted heap, so that a run counts the same whether it records or replays. */
typedef struct {
    char *bytes;
    int64_t length, capacity;
} Transcript;

static struct {
    RtRequest request;
    Transcript arguments, results;
    RtBytes replayed; /* the results that are still to be taken */
} foreign_call;

static void transcribe(Transcript *transcript, const void *bytes, int64_t length) {
    if (length == 0) return;
    if (transcript->length + length > transcript->capacity) {
        transcript->capacity = 2 * (transcript->length + length);
        transcript->bytes = rt_reallocate(transcript->bytes, (size_t)transcript->capacity);
    }
    memcpy(transcript->bytes + transcript->length, bytes, (size_t)length);
    transcript->length += length;
}

int64_t rt_str_has_nul(const RtStr *text) {
    return memchr(text->bytes, '\0', (size_t)text->length) != NULL;
}

RtStr *rt_c_text(const RtStr *text) {
    RtStr *copy = rt_str_new(text->length + 1);
    rt_copy_bytes(copy->bytes, text->bytes, text->length);
    copy->bytes[text->length] = '\0';
    return copy;
}

RtStr *rt_zeroed_str(int64_t length) {
    RtStr *buffer = rt_str_new(length);
    memset(buffer->bytes, 0, (size_t)length);
    return buffer;
}

bool rt_foreign_prepare(void) {
    rt_share_stdout_with_c();
    if (rt_stdout.used) rt_flush();
    rt_foreign.is_plain = !rt_options.recording_fd;
    return !rt_foreign.is_plain;
}

/* The arguments are written as a report shows them: `7, 0.5, 2:ab`. */
static void begin_argument(const char *text) {
    if (foreign_call.arguments.length) transcribe(&foreign_call.arguments, ", ", 2);
    transcribe(&foreign_call.arguments, text, (int64_t)strlen(text));
}

enum { LONGEST_NUMBER = 32 };

void rt_ask_int(int64_t argument) {
    char text[LONGEST_NUMBER];
    (void)snprintf(text, sizeof text, "%" PRId64, argument);
    begin_argument(text);
}

/* The engines need not agree on the bits of a NaN. */
void rt_ask_float(double argument) {
    char text[LONGEST_NUMBER];
    (void)snprintf(text, sizeof text, "%.17g", isnan(argument) ? NAN : argument);
    begin_argument(text);
}

void rt_ask_str(const RtStr *argument) {
    char text[LONGEST_NUMBER];
    (void)snprintf(text, sizeof text, "%" PRId64 ":", argument->length);
    begin_argument(text);
    transcribe(&foreign_call.arguments, argument->bytes, argument->length);
}

int64_t rt_foreign_ask(const RtStr *symbol) {
    RtRequest *request = &foreign_call.request;
    *request = (RtRequest){RT_REQUEST_FOREIGN,
                           {symbol->bytes, symbol->length},
                           .content = {foreign_call.arguments.bytes, foreign_call.arguments.length}};
    bool is_replayed = rt_replay_own(request, &foreign_call.replayed);
    rt_foreign.mode = is_replayed ? RT_CALL_REPLAYED : RT_CALL_RECORDED;
    if (!is_replayed) rt_enter_c_quietly(request->subject);
    return is_replayed;
}

/* Two externs may ask alike and yet take different results. */
static const char *take_replayed(int64_t length) {
    RtBytes *rest = &foreign_call.replayed;
    if (length < 0 || length > rest->length) rt_refuse_request(&foreign_call.request);
    rest->bytes += length;
    rest->length -= length;
    return rest->bytes - length;
}

void rt_exchange_answer(void *bytes, int64_t length) {
    if (rt_foreign.mode == RT_CALL_REPLAYED)
        memcpy(bytes, take_replayed(length), (size_t)length);
    else
        transcribe(&foreign_call.results, bytes, length);
}

int64_t rt_exchange_word(int64_t word) {
    rt_exchange_answer(&word, sizeof word);
    return word;
}

void rt_finish_request(void) {
    if (rt_foreign.mode == RT_CALL_RECORDED) rt_leave_c_quietly();
    rt_conclude_own(&foreign_call.request,
                    (RtBytes){foreign_call.results.bytes, foreign_call.results.length});
    foreign_call.arguments.length = foreign_call.results.length = 0;
    rt_foreign.mode = RT_CALL_PLAIN;
}

RtStr *rt_copy_c_text(int64_t address) {
    if (rt_foreign.mode == RT_CALL_REPLAYED) {
        int64_t length = rt_exchange_word(0);
        return rt_str_from(take_replayed(length), length);
    }
    char *text = (char *)address;
    int64_t length = rt_answer_int((int64_t)strlen(text));
    if (rt_foreign.mode == RT_CALL_RECORDED) rt_exchange_answer(text, length);
    return rt_str_from(text, length);
}

void rt_free_c_text(int64_t address, int64_t function) {
    if (address && rt_foreign.mode != RT_CALL_REPLAYED) ((void (*)(void *))function)((void *)address);
}
