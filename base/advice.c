#include "base/advice.h"

#include "base/context.h"

#define ADVICE_ROW(name, for_library, for_glslc) {#name, for_library, for_glslc},

const char *advise(const Context *context, Advice advice)
{
    static const struct {
        char name[24], for_library[48], for_glslc[80];
    } rows[ADVICE_COUNT] = {ADVICE_ROWS(ADVICE_ROW)};
    const Options *options = &context->options;
    for (size_t i = 0; i < options->phrase_count; i++)
        if (strcmp(options->phrases[i].name, rows[advice].name) == 0)
            return options->phrases[i].text;
    return options->names_flags ? rows[advice].for_glslc : rows[advice].for_library;
}

const char *advise_spirv_version(const Context *context, uint32_t version)
{
    bool is_vulkan = context->options.client == CLIENT_VULKAN;
    Text text = {0};
    text_append(context->arena, &text, "", 0);
    for (const char *next = advise(context, is_vulkan ? ADVICE_spirv_version : ADVICE_opengl_spirv_version); *next;
         next++)
        if (next[0] == '$' && (next[1] == 'S' || next[1] == 'V'))
            text_format(context->arena, &text, "%u", (*++next == 'S' ? version : first_vulkan_version(version)) % 10);
        else
            text_append(context->arena, &text, next, 1);
    return text.items;
}
