#include "tools/generate/json.h"

#include <stdlib.h>

#include "tools/generate/common.h"

static void skip_separators(const char **cursor)
{
    *cursor += strspn(*cursor, " \t\r\n,:");
    if (!**cursor)
        fail("the JSON ends too early");
}

static const char *parse_string(const char **cursor)
{
    const char *start = *cursor + 1, *end = start;
    while (*end && *end != '"')
        end += *end == '\\' && end[1] ? 2 : 1;
    *cursor = end + (*end == '"');
    return arena_string(arena, start, (size_t)(end - start));
}

static Json *parse_value(const char **cursor)
{
    Json *value = NEW(arena, Json);
    skip_separators(cursor);
    char opening = **cursor;
    if (opening == '"') {
        value->text = parse_string(cursor);
    } else if (opening == '{' || opening == '[') {
        ++*cursor;
        for (Json **link = &value->first; skip_separators(cursor), !strchr("]}", **cursor); link = &(*link)->next) {
            const char *key = opening == '{' ? parse_string(cursor) : NULL;
            *link = parse_value(cursor);
            (*link)->key = key;
        }
        ++*cursor;
    } else {
        size_t length = strcspn(*cursor, " \t\r\n,]}");
        value->text = arena_string(arena, *cursor, length);
        *cursor += length;
    }
    return value;
}

Json *parse_json(const char *text)
{
    return parse_value(&text);
}

const Json *read_json(const char *path)
{
    return parse_json(read_text_file(path));
}

static Json *find_member(const Json *object, const char *key)
{
    Json *member = object->first;
    while (member && !equal(member->key, key))
        member = member->next;
    return member;
}

const Json *json_member(const Json *object, const char *key)
{
    return find_member(object, key);
}

const char *json_text(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member ? member->text : "";
}

uint32_t json_number(const Json *object, const char *key)
{
    return (uint32_t)strtoul(json_text(object, key), NULL, 0);
}

const Json *json_items(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member ? member->first : NULL;
}

void insert_json_item(const Json *object, const char *key, Json *item, const Json *next)
{
    Json **link = &find_member(object, key)->first;
    while (*link != next)
        link = &(*link)->next;
    item->next = *link;
    *link = item;
}

void set_json_member(const Json *object, const Json *member)
{
    Json *own = find_member(object, member->key);
    if (!own) {
        own = NEW(arena, Json);
        *own = (Json){.key = member->key, .next = object->first->next};
        object->first->next = own;
    }
    own->text = member->text;
    own->first = member->first;
}
