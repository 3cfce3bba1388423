#include "driver/json/writer.h"

static void start_line(Json *json)
{
    text_format(json->arena, &json->text, "\n%*s", 2 * json->depth, "");
}

static void start_value(Json *json, const char *key)
{
    if (json->follows_value)
        text_append(json->arena, &json->text, ",", 1);
    if (json->depth)
        start_line(json);
    if (key)
        text_format(json->arena, &json->text, "\"%s\": ", key);
    json->follows_value = true;
}

void open_json(Json *json, const char *key, char bracket)
{
    start_value(json, key);
    text_append(json->arena, &json->text, &bracket, 1);
    json->depth++;
    json->follows_value = false;
}

void close_json(Json *json, char bracket)
{
    json->depth--;
    if (json->follows_value)
        start_line(json);
    text_format(json->arena, &json->text, "%c%s", bracket, json->depth ? "" : "\n");
    json->follows_value = true;
}

size_t utf8_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    unsigned char first = bytes[0];
    size_t length = first < 0x80 ? 1 : first < 0xc2 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : first < 0xf5 ? 4 : 0;
    unsigned char least = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    unsigned char most = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, least = 0x80, most = 0xbf)
        if (bytes[i] < least || bytes[i] > most)
            return 0;
    return length;
}

void write_json_string(Json *json, const char *key, const char *value)
{
    start_value(json, key);
    text_append(json->arena, &json->text, "\"", 1);
    while (*value) {
        unsigned char byte = (unsigned char)*value;
        size_t length = utf8_length(value);
        if (!length || byte < ' ')
            text_format(json->arena, &json->text, "\\u%04x", length ? byte : 0xfffd);
        else if (byte == '"' || byte == '\\')
            text_format(json->arena, &json->text, "\\%c", byte);
        else
            text_append(json->arena, &json->text, value, length);
        value += length ? length : 1;
    }
    text_append(json->arena, &json->text, "\"", 1);
}

void write_json_literal(Json *json, const char *key, const char *format, ...)
{
    start_value(json, key);
    va_list arguments;
    va_start(arguments, format);
    const char *literal = arena_format_list(json->arena, format, arguments);
    va_end(arguments);
    text_append(json->arena, &json->text, literal, strlen(literal));
}
