/* Users' text in JSON. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <jansson.h>

/* A string, with U+FFFD for each byte that is not UTF-8, where json_string would give nothing. */
json_t *json_text(const char *text);

#endif
