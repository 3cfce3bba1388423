/* Writes JSON, taking care of commas and indentation. A `key` is NULL for an element of an array. */
#ifndef DRIVER_JSON_WRITER_H
#define DRIVER_JSON_WRITER_H

#include "base/vector.h"

typedef struct {
    Arena *arena;
    Text text;
    int depth;
    bool follows_value;
} Json;

/* `bracket` is one of "{}[]". */
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

/* Bytes that are not UTF-8 become U+FFFD. */
void json_string(Json *json, const char *key, const char *value);
/* A number, true, false or null. */
void json_literal(Json *json, const char *key, const char *format, ...) PRINTF_LIKE(3);

#endif
