#include "tests/execute/values.h"

#include <stdlib.h>

enum { MOST_VALUES = 1 << 20 };

typedef struct {
    const Command *command;
    Values values;
    /* Has the type, offset and tolerance that the next value gets. */
    Value next;
} Reader;

static uint64_t parse(const Reader *reader, const ScalarType *type, const char *text, size_t length)
{
    uint64_t bits;
    text = arena_string(arena, text, length);
    if (!parse_scalar(type, text, &bits))
        fail_at(reader->command, "'%s' is not a number of type %s", text, type->name);
    return bits;
}

static void add_value(Reader *reader, const ScalarType *type, const uint64_t *bits)
{
    size_t offset = (reader->next.offset + type->size - 1) / type->size * type->size;
    if (reader->values.list.count == MOST_VALUES)
        fail_at(reader->command, "more than %d values", MOST_VALUES);
    if (bits)
        PUSH(arena, &reader->values.list, (Value){type, offset, *bits, reader->next.tolerance});
    reader->next.offset = offset + type->size;
    if (reader->values.size < reader->next.offset)
        reader->values.size = reader->next.offset;
}

static void add_number(Reader *reader, const char *text)
{
    const ScalarType *type = reader->next.type;
    if (!type)
        fail_at(reader->command, "expected a type, such as uint or float, not '%s'", text);
    add_value(reader, type, strcmp(text, "_") == 0 ? NULL : &(uint64_t){parse(reader, type, text, strlen(text))});
}

static int32_t parse_int(const Reader *reader, const char *text, size_t length)
{
    return (int32_t)parse(reader, find_scalar_type("int"), text, length);
}

/* A number, '_', FIRST..LAST, or COUNT*ITEM, where the item may be several joined by commas. */
static void add_item(Reader *reader, const char *text)
{
    const char *star = strchr(text, '*'), *comma = strchr(text, ','), *dots = strstr(text, "..");
    if (star) {
        for (int32_t count = parse_int(reader, text, (size_t)(star - text)); count > 0; count--)
            add_item(reader, star + 1);
    } else if (comma) {
        add_item(reader, arena_string(arena, text, (size_t)(comma - text)));
        add_item(reader, comma + 1);
    } else if (dots) {
        int32_t first = parse_int(reader, text, (size_t)(dots - text)),
                last = parse_int(reader, dots + 2, strlen(dots + 2));
        for (int32_t i = 0; i <= abs(last - first); i++)
            add_number(reader, arena_format(arena, "%d", first < last ? first + i : first - i));
    } else {
        add_number(reader, text);
    }
}

static double take_tolerance(const Reader *reader, Command *command)
{
    const ScalarType *type = find_scalar_type("double");
    const char *word = take_word(command, "a tolerance");
    return scalar_value(type, parse(reader, type, word, strlen(word)));
}

Values take_values(const Session *session, Command *command, const ScalarType *type)
{
    Reader reader = {command, .next.type = type};
    while (*peek_word(command)) {
        const char *word = take_word(command, "a value");
        if (find_scalar_type(word)) {
            reader.next.type = find_scalar_type(word);
        } else if (strcmp(word, "within") == 0) {
            reader.next.tolerance = take_tolerance(&reader, command);
        } else if (strcmp(word, "address") == 0) {
            uint64_t address = buffer_address(session->device, take_resource(session, command));
            add_value(&reader, find_scalar_type("uint64"), &address);
        } else if (word[0] == '@') {
            reader.next.offset = (uint32_t)parse_int(&reader, word + 1, strlen(word + 1));
        } else {
            add_item(&reader, word);
        }
    }
    return reader.values;
}

void store_values(const Command *command, const Values *values, void *bytes, size_t size)
{
    if (values->size > size)
        fail_at(command, "the values take %zu bytes, and there is room for %zu", values->size, size);
    FOR_EACH(value, &values->list)
        memcpy((char *)bytes + value->offset, &value->bits, value->type->size);
}
