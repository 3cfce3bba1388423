/* Records the options that the module was compiled with, in the words that glslang uses. A debugger reads them to
 * compile an edited shader in the same way. */
#include "spvgen/debug/describer.h"

typedef VECTOR(const char *) Settings;

/* The command line turns each -D and -U into a line of the preamble. */
static void add_macros(Arena *arena, Settings *settings, const char *preamble)
{
    for (const char *line = preamble; line && *line; line += strspn(line, "\r\n")) {
        int length = (int)strcspn(line, "\r\n"), word = (int)strcspn(line, " \r\n");
        const char *name = line + word + (word < length);
        int name_length = (int)strcspn(name, " \r\n"), value_length = (int)(line + length - name) - name_length - 1;
        if (strncmp(line, "#undef ", strlen("#undef ")) == 0)
            PUSH(arena, settings, arena_format(arena, "undef-macro %.*s", name_length, name));
        else if (strncmp(line, "#define ", strlen("#define ")) == 0)
            PUSH(arena, settings,
                 value_length > 0 ? arena_format(arena, "define-macro %.*s=%.*s", name_length, name, value_length,
                                                 name + name_length + 1)
                                  : arena_format(arena, "define-macro %.*s", name_length, name));
        line += length;
    }
}

#define RECORDED_SWITCH(field, step, javascript, section, glslc, glslang, word, help) {options->field && *(word), word},

static Settings list_settings(const Module *module)
{
    const Options *options = &module->context->options;
    Arena *arena = module->arena;
    const struct {
        bool is_set;
        const char *text;
    } switches[] = {
        SWITCHES(RECORDED_SWITCH) /* and then the target */
        {options->client == CLIENT_VULKAN, "client vulkan100"},
        {options->client == CLIENT_OPENGL, "client opengl100"},
        {options->spirv_version > 10, arena_format(arena, "target-env spirv1.%u", options->spirv_version % 10)},
        {options->client == CLIENT_VULKAN, arena_format(arena, "target-env vulkan1.%u", options->vulkan_version % 10)},
        {options->client == CLIENT_OPENGL, "target-env opengl"},
        {true, arena_format(arena, "entry-point %s", module->entry_point_name)},
    };
    Settings settings = {0};
    add_macros(arena, &settings, options->preamble);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i].is_set)
            PUSH(arena, &settings, switches[i].text);
    return settings;
}

const char *spell_settings(const Module *module, const char *before, const char *after)
{
    Settings settings = list_settings(module);
    Text text = {0};
    FOR_EACH(setting, &settings)
        text_format(module->arena, &text, "%s%s%s", before, *setting, after);
    return text.items;
}

void record_settings(Describer *describer)
{
    Module *module = describer->module;
    Settings settings = list_settings(module);
    FOR_EACH(setting, &settings) {
        Words words = {0};
        append_string(module->arena, &words, truncated_string(module->arena, *setting));
        add_instruction(module, &module->processes, SpvOpModuleProcessed, 0, words.items, words.count);
    }
}
