#include "tools/generate/json.h"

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

const Json *read_json(const char *path)
{
    const char *cursor = read_text_file(path);
    return parse_value(&cursor);
}

const Json *json_member(const Json *object, const char *key)
{
    const Json *member = object->first;
    while (member && !equal(member->key, key))
        member = member->next;
    return member;
}

const char *json_text(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member ? member->text : "";
}

const Json *json_items(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member ? member->first : NULL;
}
