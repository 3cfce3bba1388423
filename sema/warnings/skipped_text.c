/* The words in the text that conditionals skipped. Another build of the shader may use or write what they name. */
#include "sema/warnings/linter.h"

static bool is_word_character(char character)
{
    char lower = (char)(character | 0x20);
    return (lower >= 'a' && lower <= 'z') || (character >= '0' && character <= '9') || character == '_';
}

static void read_skipped_text(const Linter *linter, SkippedWords *words)
{
    const SourceTable *sources = &linter->context->sources;
    FOR_EACH(range, &sources->skipped) {
        const Source *source = source_at(sources, range->begin);
        const char *next = source->text + (range->begin - source->base),
                   *end = source->text + (range->end - source->base);
        for (const char *word = next; next < end; word = ++next) {
            while (next < end && is_word_character(*next))
                next++;
            if (next > word)
                intern_name(linter->arena, &words->names, word, (size_t)(next - word));
        }
    }
    words->count = words->names.count;
    words->are_read = true;
}

bool is_in_skipped_text(const Linter *linter, const Name *name)
{
    SkippedWords *words = linter->skipped_words;
    if (!words->are_read)
        read_skipped_text(linter, words);
    return intern_name(linter->arena, &words->names, name->text, name->length)->id < words->count;
}
