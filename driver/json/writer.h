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

/* The length of the character that begins the text, or 0 if it is malformed (Unicode, table 3-7). */
size_t utf8_length(const char *text);

/* `bracket` is one of "{}[]". */
void open_json(Json *json, const char *key, char bracket);
void close_json(Json *json, char bracket);

/* Bytes that are not UTF-8 become U+FFFD. */
void write_json_string(Json *json, const char *key, const char *value);
/* A number, true, false or null. */
void write_json_literal(Json *json, const char *key, const char *format, ...) PRINTF_LIKE(3);

#endif
