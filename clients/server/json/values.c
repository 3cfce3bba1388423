#include <inttypes.h>
#include <stdlib.h>

#include "clients/server/json/json.h"
#include "driver/json/writer.h"

static Arena *json_arena;

void keep_json_in(Arena *arena)
{
    json_arena = arena;
}

void *allocate_json(size_t size)
{
    return arena_reserve(json_arena, size);
}

/* Making values */

JsonValue *json_value(JsonKind kind, const char *text, size_t length)
{
    return arena_copy(json_arena, &(JsonValue){kind, (uint32_t)length, text}, sizeof(JsonValue));
}

JsonValue *json_null(void)
{
    return json_value(JSON_NULL, NULL, 0);
}

JsonValue *json_boolean(bool truth)
{
    return json_value(truth ? JSON_TRUE : JSON_FALSE, NULL, 0);
}

JsonValue *json_integer(int64_t number)
{
    const char *digits = arena_format(json_arena, "%" PRId64, number);
    return json_value(JSON_NUMBER, digits, strlen(digits));
}

JsonValue *json_string(const char *text)
{
    if (!text)
        return NULL;
    Text valid = {0};
    for (;; text++) {
        const char *run = text;
        for (size_t length; *text && (length = utf8_length(text));)
            text += length;
        text_append(json_arena, &valid, run, (size_t)(text - run));
        if (!*text)
            return json_value(JSON_STRING, valid.items, valid.count);
        text_append(json_arena, &valid, REPLACEMENT_CHARACTER, strlen(REPLACEMENT_CHARACTER));
    }
}

JsonValue *json_array(void)
{
    return json_value(JSON_ARRAY, NULL, 0);
}

JsonValue *json_object(void)
{
    return json_value(JSON_OBJECT, NULL, 0);
}

void json_add(JsonValue *object, const char *key, JsonValue *value)
{
    if (value)
        PUSH(json_arena, object, (JsonMember){key, value});
}

void json_append(JsonValue *array, JsonValue *value)
{
    json_add(array, NULL, value);
}

/* Templates */

typedef struct {
    const char *rest;
    va_list arguments;
} Template;

static bool take(Template *template, const char *word)
{
    template->rest += strspn(template->rest, ",: ");
    bool is_next = strncmp(template->rest, word, strlen(word)) == 0;
    template->rest += is_next ? strlen(word) : 0;
    return is_next;
}

static const char *pack_key(Template *template)
{
    if (take(template, "%s"))
        return json_string(va_arg(template->arguments, const char *))->text;
    const char *key = template->rest;
    template->rest += strcspn(key, ":");
    return arena_string(json_arena, key, (size_t)(template->rest - key));
}

static JsonValue *pack_value(Template *template)
{
    if (take(template, "%p"))
        return va_arg(template->arguments, JsonValue *);
    if (take(template, "%s"))
        return json_string(va_arg(template->arguments, const char *));
    if (take(template, "%d"))
        return json_integer(va_arg(template->arguments, int));
    if (take(template, "%u"))
        return json_integer(va_arg(template->arguments, unsigned));
    if (take(template, "%zu"))
        return json_integer((int64_t)va_arg(template->arguments, size_t));
    bool is_object = take(template, "{");
    if (!is_object && !take(template, "["))
        abort(); /* the template is malformed */
    JsonValue *container = is_object ? json_object() : json_array();
    while (!take(template, is_object ? "}" : "]")) {
        const char *key = is_object ? pack_key(template) : NULL;
        json_add(container, key, pack_value(template));
    }
    return container;
}

JsonValue *json_pack(const char *format, ...)
{
    Template template = {format};
    va_start(template.arguments, format);
    JsonValue *value = pack_value(&template);
    va_end(template.arguments);
    return value;
}

/* Reading values */

bool json_is(const JsonValue *value, JsonKind kind)
{
    return value && value->kind == kind;
}

bool json_is_integer(const JsonValue *value)
{
    return json_is(value, JSON_NUMBER) && !strpbrk(value->text, ".eE");
}

int64_t json_integer_value(const JsonValue *number)
{
    return json_is_integer(number) ? strtoll(number->text, NULL, 10) : 0;
}

const char *json_string_value(const JsonValue *string)
{
    return json_is(string, JSON_STRING) ? string->text : NULL;
}

size_t json_string_length(const JsonValue *string)
{
    return json_is(string, JSON_STRING) ? string->length : 0;
}

size_t json_array_size(const JsonValue *array)
{
    return json_is(array, JSON_ARRAY) ? array->count : 0;
}

JsonValue *json_array_get(const JsonValue *array, size_t index)
{
    return index < json_array_size(array) ? array->items[index].value : NULL;
}

JsonValue *find_value(const JsonValue *object, const char *path)
{
    size_t length = strcspn(path, ".");
    for (uint32_t i = json_is(object, JSON_OBJECT) ? object->count : 0; i--;) {
        const JsonMember *member = &object->items[i];
        if (strncmp(member->key, path, length) == 0 && !member->key[length])
            return path[length] ? find_value(member->value, path + length + 1) : member->value;
    }
    return NULL;
}

bool json_equal(const JsonValue *first, const JsonValue *second)
{
    if (!first || !json_is(second, first->kind) || first->length != second->length || first->count != second->count)
        return false;
    for (uint32_t i = 0; i < first->count; i++) {
        const JsonMember *one = &first->items[i], *other = &second->items[i];
        if ((one->key && strcmp(one->key, other->key) != 0) || !json_equal(one->value, other->value))
            return false;
    }
    return !first->length || memcmp(first->text, second->text, first->length) == 0;
}
