/* The text of every file that the shader read, and positions in them. */
#include "base/bytes.h"
#include "spvgen/debug/describer.h"

enum { LONGEST_PIECE = MOST_STRING_LENGTH };

static Id add_string(Module *module, const char *text, size_t length)
{
    Words words = {0};
    append_string(module->arena, &words, arena_string(module->arena, text, length));
    Instruction *string = add_instruction(module, &module->sources, SpvOpString, 0, words.items, words.count);
    string->effect = EFFECT_PURE;
    return string->id;
}

/* The Unicode Standard, table 3-7: the length of the well-formed UTF-8 sequence that begins here, or 0. */
static size_t sequence_length(const unsigned char *text, size_t room)
{
    unsigned char lead = text[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    unsigned char least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned char most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, least = 0x80, most = 0xbf)
        if (i == room || text[i] < least || text[i] > most)
            return 0;
    return length;
}

static bool is_printable_ascii(uint64_t bytes)
{
    return !(bytes & IN_EACH_BYTE(0x80)) && !has_byte_below(bytes, ' ');
}

/* A SPIR-V string is UTF-8 without NULs, and its readers end lines only at LF. So a bad byte becomes '?' and a lone CR
 * becomes LF. No byte moves, so columns stay right. */
static const char *clean_text(Arena *arena, const char *original, size_t size)
{
    char *text = arena_string(arena, original, size);
    for (size_t i = 0, length; i < size; i += length ? length : 1) {
        while (i + 8 < size && is_printable_ascii(eight_bytes(text + i)))
            i += 8;
        length = sequence_length((unsigned char *)text + i, size - i);
        if (!length || !text[i])
            text[i] = '?';
        else if (text[i] == '\r' && text[i + 1] != '\n')
            text[i] = '\n';
    }
    return text;
}

/* How much of a clean text goes in one instruction: whole lines if possible, and always whole characters. */
static size_t piece_length(const char *text, size_t size)
{
    if (size <= LONGEST_PIECE)
        return size;
    size_t length = LONGEST_PIECE;
    while (length && text[length - 1] != '\n')
        length--;
    if (length)
        return length;
    for (length = LONGEST_PIECE; (text[length] & 0xc0) == 0x80;)
        length--;
    return length;
}

static MapKey text_key(const Describer *describer, const char *text)
{
    return (MapKey){(uintptr_t)intern(describer->module->context, text), 0};
}

const char *truncated_string(Arena *arena, const char *text)
{
    size_t size = strlen(text);
    text = clean_text(arena, text, size);
    return arena_string(arena, text, piece_length(text, size));
}

Id string_id(Describer *describer, const char *text)
{
    Module *module = describer->module;
    MapKey key = text_key(describer, text);
    Instruction *string = map_find(&describer->strings, key);
    if (!string) {
        text = truncated_string(module->arena, text);
        string = definition(module, add_string(module, text, strlen(text)));
        map_store(module->arena, &describer->strings, key, string);
    }
    return string->id;
}

/* Embeds one piece of a file's text. `path` is the file's name for the first piece, and 0 for a continuation. For the
 * first piece, the result is the id by which positions refer to the file. */
static Id embed_piece(Describer *describer, const Instruction *language, Id path, const char *text, size_t length)
{
    Module *module = describer->module;
    if (describer->is_full) {
        Id string = add_string(module, text, length);
        Id piece =
            path ? DESCRIBE(describer, DebugSource, path, string) : DESCRIBE(describer, DebugSourceContinued, string);
        definition(module, piece)->effect = EFFECT_ACTS;
        return piece;
    }
    Words words = {0};
    if (path) {
        PUSH(module->arena, &words, language->operands[0]);
        PUSH(module->arena, &words, language->operands[1]);
        PUSH(module->arena, &words, path);
    }
    append_string(module->arena, &words, arena_string(module->arena, text, length));
    add_instruction(module, &module->sources, path ? SpvOpSource : SpvOpSourceContinued, 0, words.items, words.count);
    return path;
}

static void embed_source(Describer *describer, const Instruction *language, const Source *source)
{
    Module *module = describer->module;
    MapKey key = text_key(describer, source->path);
    if (map_find(&describer->files, key))
        return;
    Text whole = {0};
    text_append(module->arena, &whole, source->text, source->length);
    /* SPIR-V 1.0 has no instruction for the settings, so they are comments in the first file. glslang puts them before
     * '#version', where they would keep a debugger from compiling the text again. */
    if (spirv_version(module) == 10 && !describer->is_full && !describer->files.count)
        text_format(module->arena, &whole, "\n%s", spell_settings(module, "// OpModuleProcessed ", "\n"));
    const char *text = clean_text(module->arena, whole.items, whole.count);
    size_t done = piece_length(text, whole.count);
    Id file = embed_piece(describer, language, string_id(describer, source->path), text, done);
    map_store(module->arena, &describer->files, key, definition(module, file));
    for (size_t length; done < whole.count; done += length) {
        length = piece_length(text + done, whole.count - done);
        embed_piece(describer, language, 0, text + done, length);
    }
}

void embed_sources(Describer *describer)
{
    Module *module = describer->module;
    Instruction **language = module->sources.items;
    while ((*language)->opcode != SpvOpSource)
        language++;
    Instruction *bare = *language;
    if (!describer->is_full) { /* each file gets an OpSource of its own */
        bare->effect = EFFECT_PURE;
        bare->flags &= ~FLAG_LIVE;
    }
    FOR_EACH(source, &describer->notes->program->files)
        embed_source(describer, bare, *source);
}

/* OpLine reports the position as '#line' has changed it. A DebugLine must lie within the embedded text of its
 * source, so it ignores '#line', unless that names a file which is not embedded. Such a file gets a
 * DebugSource without text. */
DebugPosition debug_position(Describer *describer, Location location)
{
    Module *module = describer->module;
    const SourceTable *table = &module->context->sources;
    const Source *source = location ? source_at(table, location) : describer->notes->program->files.items[0];
    Position position = location ? position_at(module->arena, table, location) : (Position){.path = source->path};
    if (!describer->is_full)
        return (DebugPosition){string_id(describer, position.path), position.line, position.column};
    const Instruction *file = map_find(&describer->files, text_key(describer, position.path));
    if (!file)
        return (DebugPosition){DESCRIBE(describer, DebugSource, string_id(describer, position.path)), position.line,
                               position.column};
    file = map_find(&describer->files, text_key(describer, source->path));
    return (DebugPosition){file->id, position.line - (location ? (uint32_t)mark_at(table, location)->line_shift : 0),
                           position.column};
}
