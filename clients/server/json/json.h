/* JSON values. They all live in one arena, so none is released, and one value may be a part of several others.
 * Every function that reads a value also takes NULL, or a value of another kind, and then returns NULL, 0 or false. */
#ifndef CLIENTS_SERVER_JSON_JSON_H
#define CLIENTS_SERVER_JSON_JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/portable.h"

#ifdef __cplusplus
extern "C" {
#endif

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

typedef enum { JSON_NULL, JSON_FALSE, JSON_TRUE, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct JsonValue JsonValue;

typedef struct {
    const char *key; /* NULL in an array */
    JsonValue *value;
} JsonMember;

struct JsonValue {
    JsonKind kind;
    uint32_t length;
    const char *text;  /* of a string, which may hold NULs; or the spelling of a number */
    JsonMember *items; /* with the next two, a vector */
    uint32_t count, capacity;
};

/* values.c */
struct Arena;
void keep_json_in(struct Arena *arena);
void *allocate_json(size_t size);

/* `text` is not copied, and a NUL must follow it. */
JsonValue *json_value(JsonKind kind, const char *text, size_t length);
JsonValue *json_null(void);
JsonValue *json_boolean(bool truth);
JsonValue *json_integer(int64_t number);
/* A copy, in which bytes that are not UTF-8 become U+FFFD. NULL for NULL. */
JsonValue *json_string(const char *text);
JsonValue *json_array(void);
JsonValue *json_object(void);
/* Arrays and objects from a template, as in
 *
 *     json_pack("{name: %s, lines: [%d, %zu], range: %p}", name, first, last, range)
 *
 * %p stands for a value, %s for a string or a key, and %d, %u and %zu for numbers. What is NULL is left out. */
JsonValue *json_pack(const char *format, ...) PRINTF_LIKE(1);

/* Both leave out a value that is NULL. The key is not copied. */
void json_append(JsonValue *array, JsonValue *value);
void json_add(JsonValue *object, const char *key, JsonValue *value);

bool json_is(const JsonValue *value, JsonKind kind);
bool json_is_integer(const JsonValue *value);
int64_t json_integer_value(const JsonValue *number);
const char *json_string_value(const JsonValue *string);
size_t json_string_length(const JsonValue *string);
size_t json_array_size(const JsonValue *array);
JsonValue *json_array_get(const JsonValue *array, size_t index);
/* `path` is keys with dots between. Of members with the same key, the last counts. */
JsonValue *find_value(const JsonValue *object, const char *path);
/* Members must also be in the same order. */
bool json_equal(const JsonValue *first, const JsonValue *second);

/* syntax.cpp */
typedef enum { JSON_WHOLE_TEXT, JSON_START_OF_TEXT } JsonExtent;
/* Returns NULL if the text is malformed, and then says why in `problem`, unless that is NULL. */
JsonValue *parse_json(const char *text, size_t length, JsonExtent extent, const char **problem);
const char *print_json(const JsonValue *value);

#ifdef __cplusplus
}
#endif

#endif
