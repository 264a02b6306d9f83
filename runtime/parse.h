/* Numbers from text. */
#ifndef RUNTIME_PARSE_H
#define RUNTIME_PARSE_H

#include "runtime/str.h"

RT_READS_ONLY int64_t rt_parse_int_or(const RtStr *text, int64_t otherwise);
RT_READS_ONLY double rt_parse_float_or_nan(const RtStr *text);

#endif
