/* JSON's syntax is left to RapidJSON. This is the server's only C++, and it needs no C++ library at run time. Nothing
 * here owns memory outside the arena, so the arena's longjmp may skip every destructor. */
#include <cstdio>
#include <cstring>

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <rapidjson/writer.h>

#include "clients/server/json/json.h"

namespace
{

using rapidjson::SizeType;
using Utf8 = rapidjson::UTF8<>;

/* RapidJSON makes its allocator with `new`, which would otherwise come from the C++ library. */
struct ArenaAllocator {
    static void *operator new(size_t size)
    {
        return allocate_json(size);
    }

    static void operator delete(void *)
    {
    }

    static void *Realloc(void *old, size_t old_size, size_t size)
    {
        void *block = allocate_json(size);
        return old ? memcpy(block, old, old_size < size ? old_size : size) : block;
    }

    static void Free(void *)
    {
    }
};

char *copy_text(const char *text, size_t length)
{
    char *copy = static_cast<char *>(memcpy(allocate_json(length + 1), text, length));
    copy[length] = '\0';
    return copy;
}

/* Takes the reader's events. Strings are decoded in place, and so need no copy. */
class TreeBuilder : public rapidjson::BaseReaderHandler<Utf8, TreeBuilder>
{
  public:
    JsonValue *root() const
    {
        return json_array_get(containers[0], 0);
    }

    bool Null()
    {
        return add(json_null());
    }

    bool Bool(bool truth)
    {
        return add(json_boolean(truth));
    }

    bool RawNumber(const char *text, SizeType length, bool)
    {
        return add(json_value(JSON_NUMBER, copy_text(text, length), length));
    }

    bool String(const char *text, SizeType length, bool)
    {
        return add(json_value(JSON_STRING, text, length));
    }

    bool Key(const char *text, SizeType, bool)
    {
        key = text;
        return true;
    }

    bool StartObject()
    {
        return open(json_object());
    }

    bool StartArray()
    {
        return open(json_array());
    }

    bool EndObject(SizeType)
    {
        return depth--;
    }

    bool EndArray(SizeType)
    {
        return depth--;
    }

  private:
    enum { DEEPEST = 2048 };
    JsonValue *containers[DEEPEST + 1] = {json_array()}; /* the open ones, within an array that holds the root */
    size_t depth = 0;
    const char *key = nullptr;

    bool add(JsonValue *value)
    {
        json_add(containers[depth], key, value);
        key = nullptr;
        return true;
    }

    bool open(JsonValue *container)
    {
        if (depth == DEEPEST)
            return false;
        add(container);
        containers[++depth] = container;
        return true;
    }
};

const char *describe_error(rapidjson::ParseResult error)
{
    enum { ROOM = 128 };
    bool is_too_deep = error.Code() == rapidjson::kParseErrorTermination;
    char *description = static_cast<char *>(allocate_json(ROOM));
    snprintf(description, ROOM, "at byte %lu: %s", static_cast<unsigned long>(error.Offset()),
             is_too_deep ? "The nesting is too deep." : rapidjson::GetParseError_En(error.Code()));
    return description;
}

using Buffer = rapidjson::GenericStringBuffer<Utf8, ArenaAllocator>;
using Writer = rapidjson::Writer<Buffer, Utf8, Utf8, ArenaAllocator>;

bool write_value(Writer &writer, const JsonValue *value)
{
    switch (value->kind) {
    case JSON_NULL:
        return writer.Null();
    case JSON_FALSE:
    case JSON_TRUE:
        return writer.Bool(value->kind == JSON_TRUE);
    case JSON_NUMBER:
        return writer.RawValue(value->text, value->length, rapidjson::kNumberType);
    case JSON_STRING:
        return writer.String(value->text, value->length);
    case JSON_ARRAY:
    case JSON_OBJECT:
        break;
    }
    bool is_object = value->kind == JSON_OBJECT;
    is_object ? writer.StartObject() : writer.StartArray();
    for (uint32_t i = 0; i < value->count; i++) {
        if (is_object)
            writer.Key(value->items[i].key);
        write_value(writer, value->items[i].value);
    }
    return is_object ? writer.EndObject() : writer.EndArray();
}

} // namespace

JsonValue *parse_json(const char *text, size_t length, JsonExtent extent, const char **problem)
{
    using namespace rapidjson;
    constexpr unsigned flags = kParseInsituFlag | kParseIterativeFlag | kParseValidateEncodingFlag |
                               kParseNumbersAsStringsFlag | kParseStopWhenDoneFlag;
    /* To validate a character, the reader takes all the bytes that its first one promises, even past the end. */
    enum { PADDING = 4 };
    char *copy = static_cast<char *>(memcpy(allocate_json(length + PADDING), text, length));
    memset(copy + length, 0, PADDING);

    InsituStringStream stream(copy);
    TreeBuilder builder;
    ParseResult result = GenericReader<Utf8, Utf8, ArenaAllocator>().Parse<flags>(stream, builder);
    if (!result.IsError() && extent == JSON_WHOLE_TEXT) {
        SkipWhitespace(stream);
        if (stream.Tell() != length)
            result.Set(kParseErrorDocumentRootNotSingular, stream.Tell());
    }
    if (result.IsError() && problem)
        *problem = describe_error(result);
    return result.IsError() ? nullptr : builder.root();
}

const char *print_json(const JsonValue *value)
{
    Buffer buffer;
    Writer writer(buffer);
    write_value(writer, value);
    return buffer.GetString();
}
