#define _GNU_SOURCE
#include "tests/execute/test_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static const Stage stages[] = {
    {"compute shader", "comp", VK_SHADER_STAGE_COMPUTE_BIT},
    {"vertex shader", "vert", VK_SHADER_STAGE_VERTEX_BIT},
    {"tessellation control shader", "tesc", VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
    {"tessellation evaluation shader", "tese", VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
    {"geometry shader", "geom", VK_SHADER_STAGE_GEOMETRY_BIT},
    {"fragment shader", "frag", VK_SHADER_STAGE_FRAGMENT_BIT},
    {"task shader", "task", VK_SHADER_STAGE_TASK_BIT_EXT},
    {"mesh shader", "mesh", VK_SHADER_STAGE_MESH_BIT_EXT},
    {"ray generation shader", "rgen", VK_SHADER_STAGE_RAYGEN_BIT_KHR},
    {"miss shader", "rmiss", VK_SHADER_STAGE_MISS_BIT_KHR},
    {"closest hit shader", "rchit", VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR},
    {"any hit shader", "rahit", VK_SHADER_STAGE_ANY_HIT_BIT_KHR},
    {"callable shader", "rcall", VK_SHADER_STAGE_CALLABLE_BIT_KHR},
};

typedef struct {
    const char *path, *title;
    /* The title's line, which the body follows. */
    unsigned line;
    Words body;
} Section;

/* What the sections read so far give to the next test. */
typedef struct {
    Section prelude, setup;
    VECTOR(Source) sources;
} Context;

static bool is_comment(const char *line)
{
    line += strspn(line, " \t\r");
    return *line == '\0' || *line == '#';
}

/* A line of GLSL may be an attribute in double brackets, but never begins with one bracket and a letter. */
static bool is_title(const char *line)
{
    return line[0] == '[' && isalpha((unsigned char)line[1]) && strchr(line, ']');
}

/* An indented line continues the command above it. */
static void add_commands(Test *test, const Section *section)
{
    for (uint32_t i = 0; i < section->body.count; i++) {
        const char *line = section->body.items[i];
        if (is_comment(line))
            continue;
        if (!isspace((unsigned char)line[0]) || test->commands.count == 0)
            PUSH(arena, &test->commands, (Command){section->path, section->line + 1 + i});
        split_words(&LAST(&test->commands).words, arena_string(arena, line, strcspn(line, "#")));
    }
}

static void add_test(Tests *tests, const Context *context, const Section *section, const char *name)
{
    Test test = {section->path, name, section->line};
    FOR_EACH(source, &context->sources)
        PUSH(arena, &test.sources, *source);
    add_commands(&test, &context->setup);
    add_commands(&test, section);
    PUSH(arena, tests, test);
}

static void append_lines(Text *text, Source *source, const Section *section)
{
    for (uint32_t i = 0; i < section->body.count; i++) {
        const char *line = section->body.items[i];
        unsigned number = section->line + 1 + i;
        if (i == 0 && text->count)
            text_format(arena, text, "#line %u\n", number);
        text_format(arena, text, "%s\n", line);
        if (after(line, "#version"))
            text_format(arena, text, "#line %u\n", number + 1);
        if (strstr(line, "// error"))
            source->error_line = number;
    }
}

static bool has_version(const Section *section)
{
    FOR_EACH(line, &section->body)
        if (after(*line, "#version"))
            return true;
    return false;
}

static void add_source(Context *context, const Section *section, const Stage *stage)
{
    Source source = {stage};
    FOR_EACH(earlier, &context->sources)
        source.part += earlier->stage == stage;
    Text text = {0};
    if (!has_version(section))
        append_lines(&text, &source, &context->prelude);
    append_lines(&text, &source, section);
    source.text = text.items;
    PUSH(arena, &context->sources, source);
}

/* Replaces the stage's shader and its further sources, or removes them if the section is empty. */
static void set_shader(Context *context, const Section *section, const Stage *stage)
{
    uint32_t kept = 0;
    FOR_EACH(source, &context->sources)
        if (source->stage != stage)
            context->sources.items[kept++] = *source;
    context->sources.count = kept;
    if (section->body.count)
        add_source(context, section, stage);
}

/* Comments at the end of a section are about the next one, and must not be taken for a shader's directives. */
static void drop_closing_comments(Words *body)
{
    while (body->count && (!*LAST(body) || after(LAST(body), "# ")))
        body->count--;
}

static void finish_section(Tests *tests, Context *context, Section *section)
{
    if (!section->title)
        return;
    drop_closing_comments(&section->body);
    if (after(section->title, "test "))
        add_test(tests, context, section, after(section->title, "test "));
    else if (strcmp(section->title, "prelude") == 0)
        context->prelude = *section;
    else if (strcmp(section->title, "setup") == 0)
        context->setup = *section;
    else if (strcmp(section->title, "source") == 0 && context->sources.count)
        add_source(context, section, LAST(&context->sources).stage);
    else if (FIND(stages, section->title))
        set_shader(context, section, FIND(stages, section->title));
    else
        fail("%s:%u: unknown section [%s]", section->path, section->line, section->title);
}

void read_tests(Tests *tests, const char *path)
{
    uint32_t count_before = tests->count;
    Context context = {0};
    Section section = {path};
    char *rest = read_file(path).items;
    for (unsigned number = 1; rest; number++) {
        const char *line = strsep(&rest, "\n");
        if (is_title(line)) {
            finish_section(tests, &context, &section);
            section = (Section){path, arena_string(arena, line + 1, (size_t)(strrchr(line, ']') - line - 1)), number};
        } else if (section.title || is_comment(line)) {
            PUSH(arena, &section.body, line);
        } else {
            fail("%s:%u: expected a section, such as [compute shader]", path, number);
        }
    }
    finish_section(tests, &context, &section);
    if (tests->count == count_before)
        fail("%s: no [test NAME] section", path);
}

void fail_at(const Command *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(arena, format, arguments);
    va_end(arguments);
    fail("%s:%u: %s", command->path, command->line, message);
}

const char *peek_word(const Command *command)
{
    return command->taken < command->words.count ? command->words.items[command->taken] : "";
}

const char *take_word(Command *command, const char *expected)
{
    if (command->taken == command->words.count)
        fail_at(command, "expected %s", expected);
    return command->words.items[command->taken++];
}

bool take_keyword(Command *command, const char *keyword)
{
    bool found = strcmp(peek_word(command), keyword) == 0;
    command->taken += found;
    return found;
}

uint32_t take_number(Command *command, const char *expected)
{
    const char *word = take_word(command, expected);
    char *end;
    unsigned long number = strtoul(word, &end, 0);
    if (*end || number > UINT32_MAX)
        fail_at(command, "expected %s, not '%s'", expected, word);
    return (uint32_t)number;
}

uint32_t take_optional_number(Command *command, uint32_t otherwise)
{
    return isdigit((unsigned char)*peek_word(command)) ? take_number(command, "a number") : otherwise;
}
