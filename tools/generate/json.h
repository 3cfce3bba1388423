/* Reads as much JSON as the grammars of SPIRV-Headers use. */
#ifndef TOOLS_GENERATE_JSON_H
#define TOOLS_GENERATE_JSON_H

#include <stdint.h>

typedef struct Json {
    const char *key;  /* inside an object */
    const char *text; /* of a string or number */
    struct Json *first, *next;
} Json;

Json *parse_json(const char *text);
const Json *read_json(const char *path);

/* NULL if the object has no such member. */
const Json *json_member(const Json *object, const char *key);

/* "" if the object has no such member. */
const char *json_text(const Json *object, const char *key);

uint32_t json_number(const Json *object, const char *key);

/* The first item of an array that is a member of the object; NULL if it is empty or absent. */
const Json *json_items(const Json *object, const char *key);

/* Into an array that is a member of the object, before the item `next`, or last if that is NULL. */
void insert_json_item(const Json *object, const char *key, Json *item, const Json *next);

/* Gives the object this member, in place of any that has its key. */
void set_json_member(const Json *object, const Json *member);

#endif
