/* The base protocol: each message is a header with its length, and then JSON. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/server/server.h"
#include "driver/json/writer.h"

enum { LONGEST_HEADER_LINE = 1024, LONGEST_MESSAGE = 256 << 20 };

void refuse(Server *server, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    server->error_message = arena_format_list(&server->arena, format, arguments);
    va_end(arguments);
    server->error_code = code;
    longjmp(*server->arena.escape, ESCAPE_FATAL_ERROR);
}

/* Content-Length may be anywhere in the line, so that reading recovers after a body that was longer than its header
 * said. */
static const char *after_length_name(char *line)
{
    for (char *letter = line; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *name = strstr(line, "content-length:");
    return name ? name + strlen("content-length:") : NULL;
}

/* The code unit of an escape such as \ud83d, or 0. */
static unsigned long escaped_unit(const char *text)
{
    char digits[5] = {0};
    if (text[0] != '\\' || text[1] != 'u')
        return 0;
    for (size_t i = 0; i < 4 && isxdigit((unsigned char)text[2 + i]); i++)
        digits[i] = text[2 + i];
    return strtoul(digits, NULL, 16);
}

/* An editor may send half of a surrogate pair, which JSON allows (RFC 8259, 8.2), or a file's bytes that are not UTF-8.
 * RapidJSON refuses both, and to drop an edit would misplace every later one. So each becomes a character that is as
 * wide in every encoding. */
static void mend_characters(Text body)
{
    enum { ESCAPE_LENGTH = 6, HALF_BYTES = 3, HALF_MASK = 0xfc00, HIGH_HALF = 0xd800, LOW_HALF = 0xdc00 };
    for (char *next = body.items; next < body.items + body.count;) {
        const unsigned char *bytes = (const unsigned char *)next;
        unsigned long half = escaped_unit(next) & HALF_MASK;
        size_t length = *next == '\\' && next[1] == '\\' ? 2 : utf8_length(next);
        if (half == HIGH_HALF && (escaped_unit(next + ESCAPE_LENGTH) & HALF_MASK) == LOW_HALF)
            length = 2 * (size_t)ESCAPE_LENGTH;
        else if (half == HIGH_HALF || half == LOW_HALF)
            memmove(next, "\\ufffd", length = ESCAPE_LENGTH);
        else if (!length && bytes[0] == 0xed && (bytes[1] & 0xe0) == 0xa0 && (bytes[2] & 0xc0) == 0x80)
            memmove(next, REPLACEMENT_CHARACTER, length = HALF_BYTES); /* a half, as in WTF-8 */
        else if (!length)
            memset(next, '?', length = 1);
        next += length;
    }
}

Text read_message(Server *server)
{
    char line[LONGEST_HEADER_LINE], *end;
    long length = -1;
    for (bool has_header = false;; has_header |= line[strspn(line, "\r\n")] != '\0') {
        if (!fgets(line, sizeof line, stdin))
            return (Text){0};
        if (has_header && !line[strspn(line, "\r\n")])
            break;
        const char *number = after_length_name(line);
        if (number && (length = strtol(number, &end, 10), end == number || end[strspn(end, " \r\n")]))
            length = -1;
    }
    if (length < 0 || length > LONGEST_MESSAGE)
        refuse(server, ERROR_CODE_PARSE, "the header needs a Content-Length of at most %d", LONGEST_MESSAGE);
    Text body = {NEW_ARRAY(&server->arena, char, length + 1), (uint32_t)length};
    if (fread(body.items, 1, body.count, stdin) != body.count)
        return (Text){0};
    mend_characters(body);
    return body;
}

/* A failure to write is ignored: the editor has gone, so the input will end too. */
void send_message(JsonValue *message)
{
    json_add(message, "jsonrpc", json_string("2.0"));
    const char *body = print_json(message);
    printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    fflush(stdout);
}

void notify(const char *method, JsonValue *parameters)
{
    send_message(json_pack("{method: %s, params: %p}", method, parameters));
}

void tell_user(Server *server, const char *format, ...)
{
    enum { MESSAGE_WARNING = 2 };
    va_list arguments;
    va_start(arguments, format);
    JsonValue *message = json_string(arena_format_list(&server->arena, format, arguments));
    va_end(arguments);
    notify("window/showMessage", json_pack("{type: %d, message: %p}", MESSAGE_WARNING, message));
}

const char *need_string(Server *server, const JsonValue *object, const char *path)
{
    const char *text = json_string_value(find_value(object, path));
    if (!text)
        refuse(server, ERROR_CODE_INVALID_PARAMETERS, "'%s' must be a string", path);
    return text;
}

size_t need_number(Server *server, const JsonValue *object, const char *path)
{
    const JsonValue *number = find_value(object, path);
    if (!json_is_integer(number) || json_integer_value(number) < 0)
        refuse(server, ERROR_CODE_INVALID_PARAMETERS, "'%s' must be a whole number that is not negative", path);
    return json_integer_value(number) < INT32_MAX ? (size_t)json_integer_value(number) : INT32_MAX;
}
