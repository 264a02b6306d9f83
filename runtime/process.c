#include "runtime/process.h"

#include "runtime/hash.h"
#include "runtime/list.h"
#include "runtime/output.h"

#include <stdlib.h>
#include <sys/auxv.h>

uint64_t rt_seed;

static int argument_count;
static char *const *argument_texts;

void rt_start(int argc, char *const *argv) {
    argument_count = argc;
    argument_texts = argv;
    /* libc makes its stack canary from the first eight of these sixteen bytes. */
    rt_seed = rt_load_word((const char *)getauxval(AT_RANDOM) + 8);
    rt_output_start();
}

int64_t rt_shift_args(void) {
    if (argument_count == 0) return 0;
    argument_count--;
    return strtoll(*argument_texts++, NULL, 10);
}

RtList *rt_push_args(RtList *list) {
    for (int i = 0; i < argument_count; i++)
        list = rt_list_push_str(list, rt_str_from(argument_texts[i], (int64_t)strlen(argument_texts[i])));
    return list;
}
