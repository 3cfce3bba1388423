/* Compiles a shader as its recipe says, with an index, and turns the compiler's locations into the protocol's. */
#include <errno.h>
#include <stdlib.h>

#include "base/options.h"
#include "clients/server/server.h"
#include "driver/command/arguments.h"
#include "driver/library.h"

int read_source(void *server, Arena *arena, const char *path, File *file)
{
    const Document *document = document_with_key(server, key_of_path(arena, path));
    FileStatus status = {0};
    int error = examine_path(path, &status);
    if (!document) /* to read a pipe or a device could take for ever */
        return error ? error : status.is_regular ? read_file(arena, path, file) : EISDIR;
    *file = (File){path, status.identity, {document->text, (uint32_t)document->length}};
    return 0;
}

/* The compiler's own words: those after any wrapper, such as 'cmake -E env', and before any operator of a shell. */
static Strings flags_of(Command *command, const Recipe *recipe)
{
    Strings words = {0}, flags = {0};
    for (const char *const *word = recipe->words; word && *word; word++)
        PUSH(command->arena, &words, *word);
    if (!recipe->words && recipe->line)
        split_words(command, &words, recipe->line, recipe->origin);
    uint32_t first = 0;
    while (recipe->has_program && first < words.count &&
           (words.items[first][0] == '-' || !(is_named_for(command->arena, words.items[first], "glslc") ||
                                              is_named_for(command->arena, words.items[first], "glslang"))))
        first++;
    first = first < words.count ? first : 0;
    for (uint32_t i = first + recipe->has_program; i < words.count && !strspn(words.items[i], "&|;<>"); i++)
        if (*words.items[i]) /* a generator expression of CMake's may come to nothing */
            PUSH(command->arena, &flags, words.items[i]);
    if (!recipe->has_program)
        PUSH(command->arena, &flags, stage_in_name(command->arena, recipe->path) ? recipe->path : "header.frag");
    PUSH(command->arena, &flags, NULL);
    command->is_glslang |=
        recipe->has_program && words.count && is_named_for(command->arena, words.items[first], "glslang");
    return flags;
}

/* Returns NULL, or what is wrong with the flags. */
static const char *try_dialect(Analysis *analysis, const Recipe *recipe, bool is_glslang)
{
    Arena *arena = &analysis->job.arena;
    Command *command = &analysis->command;
    const char **complaint = NEW(arena, const char *);
    *command = (Command){arena, "glslcc", is_glslang, complaint, recipe->folder, read_source, analysis->server};
    command->options.warnings = "all";
    jmp_buf escape;
    arena->escape = &escape;
    int reason = setjmp(escape);
    if (!reason)
        parse_arguments(command, flags_of(command, recipe).items);
    arena->escape = analysis->server->arena.escape;
    if (reason && reason != ESCAPE_FATAL_ERROR)
        longjmp(*arena->escape, reason);
    return *complaint;
}

/* Without flags from the build, a version that SPIR-V has is taken to be for Vulkan, and any other for an OpenGL
 * driver.
 */
static const char *const *default_flags(const char *text)
{
    static const char *const vulkan[] = {"--target-env=vulkan1.3", NULL}, *const driver[] = {"--no-spirv", NULL};
    const char *directive = strstr(text, "#version");
    const VersionRow *version =
        directive ? find_version((uint32_t)strtoul(directive + strlen("#version"), NULL, 10)) : NULL;
    return version && !version->has_spirv ? driver : vulkan;
}

static void read_flags(Analysis *analysis, const char *text)
{
    const Recipe *recipe = &analysis->recipe;
    if (recipe->origin && (analysis->complaint = try_dialect(analysis, recipe, false)) &&
        !try_dialect(analysis, recipe, true))
        analysis->complaint = NULL;
    if (!recipe->origin || analysis->complaint)
        try_dialect(analysis, &(Recipe){recipe->path, .words = default_flags(text)}, false);
    FOR_EACH(folder, &analysis->command.include_folders)
        *folder = path_beside(&analysis->job.arena, recipe->folder, *folder);
}

/* The stage that the build's flags give this file, or NULL. */
static const char *stage_of_recipe(Analysis *analysis)
{
    Arena *arena = &analysis->job.arena;
    const Recipe *recipe = &analysis->recipe;
    FOR_EACH(input, &analysis->command.inputs)
        if (input->stage &&
            (analysis->command.inputs.count == 1 ||
             strcmp(key_of_path(arena, path_beside(arena, recipe->folder, input->path)), recipe->key) == 0))
            return input->stage;
    return NULL;
}

static void compile_recipe(Analysis *analysis, SourceFile *main)
{
    const Command *command = &analysis->command;
    glslcc_options options = command->options;
    const char *stage = stage_of_recipe(analysis), *named = stage_in_name(&analysis->job.arena, main->file.path);
    bool is_header = !named && !analysis->recipe.has_program;
    options.stage = named ? named : "frag";
    options.stage_is_default = options.names_flags = true;
    options.preprocess_only = false;
    options.syntax_only |= is_header || command->inputs.count > 1; /* its 'main' may be in another source */
    options.default_version = is_header ? "460" : NULL;
    options.include = find_include;
    options.include_user = &analysis->job;
    PUSH(&analysis->job.arena, &analysis->job.sources, main);
    analysis->job.result =
        index_source(&(glslcc_source){main->file.path, main->file.text.items, main->file.text.count, stage}, &options,
                     NULL, &analysis->context);
    if (!analysis->context)
        refuse(analysis->server, ERROR_CODE_REQUEST_FAILED, "%s", analysis->job.result.diagnostics->message);
    analysis->context->arena->escape = analysis->server->arena.escape;
    analysis->index = analysis->context->index;
}

/* `key` names the file that is asked about, whose first inclusion counts. */
Analysis *analyze_recipe(Server *server, const Recipe *recipe, const char *key)
{
    Analysis *analysis = NEW(&server->arena, Analysis);
    *analysis = (Analysis){server->analyses, server, *recipe,
                           .job = {&analysis->command, .input_count = 1, .arena = new_arena()}};
    server->analyses = analysis;
    Arena *arena = &analysis->job.arena;
    arena->escape = server->arena.escape;
    SourceFile *main = NEW(arena, SourceFile);
    if (read_source(server, arena, recipe->path, &main->file))
        return analysis;
    read_flags(analysis, main->file.text.items);
    compile_recipe(analysis, main);
    FOR_EACH(source, &analysis->context->sources.files) {
        const char *own = key_of_path(arena, (*source)->path);
        PUSH(arena, &analysis->sheets, (Sheet){*source, own, document_with_key(server, own)});
    }
    for (uint32_t i = analysis->sheets.count; i-- > 0;)
        if (strcmp(analysis->sheets.items[i].key, key) == 0)
            analysis->sheet = &analysis->sheets.items[i];
    return analysis;
}

void release_analysis(Analysis *analysis)
{
    glslcc_release(&analysis->job.result);
    arena_release(&analysis->job.arena);
}

void release_analyses(Server *server)
{
    for (; server->analyses; server->analyses = server->analyses->older)
        release_analysis(server->analyses);
}

static Analysis *try_host(Server *server, const Recipe *recipe, Document *header)
{
    Analysis *analysis = analyze_recipe(server, recipe, header->key);
    if (!analysis->sheet) {
        release_analysis(analysis);
        return NULL;
    }
    free(header->host);
    header->host = copy_string(server, recipe->path, strlen(recipe->path));
    return analysis;
}

/* A header is analysed through a shader that includes it. The path of the latest such shader is remembered and tried
 * first, with each of its recipes, since only some of its configurations may include the header. */
static Analysis *find_host(Server *server, Document *header)
{
    Analysis *analysis = NULL;
    Recipe recipe;
    const char *last = arena_format(&server->arena, "%s", header->host ? header->host : "");
    if (*last && (find_recipe(server, last, &recipe), analysis = try_host(server, &recipe, header)))
        return analysis;
    Recipes recipes = header->has_no_host ? (Recipes){0} : list_recipes(server, header->path, true);
    for (int pass = 0; pass < 3; pass++)
        FOR_EACH(candidate, &recipes) {
            int rank = strcmp(candidate->path, last) == 0 ? 0 : document_with_key(server, candidate->key) ? 1 : 2;
            if (rank == pass && (analysis = try_host(server, candidate, header)))
                return analysis;
        }
    header->has_no_host = true;
    return NULL;
}

Analysis *analyze_file(Server *server, const char *path)
{
    Recipe recipe;
    find_recipe(server, path, &recipe);
    return analyze_recipe(server, &recipe, recipe.key);
}

Analysis *analyze_document(Server *server, Document *document)
{
    Recipe recipe;
    bool is_shader = find_recipe(server, document->path, &recipe) || stage_in_name(&server->arena, document->path);
    Analysis *analysis = is_shader ? NULL : find_host(server, document);
    analysis = analysis ? analysis : analyze_recipe(server, &recipe, document->key);
    if (!analysis->sheet)
        refuse(server, ERROR_CODE_REQUEST_FAILED, "%s",
               analysis->context ? analysis->job.result.log : "cannot read the shader");
    return analysis;
}

/* The bytes of a byte order mark, which the editor counts and the compiler does not. */
static size_t mark_length(const Sheet *sheet)
{
    return sheet->document ? sheet->document->length - sheet->source->length : 0;
}

Analysis *analyze_position(Server *server, const json_t *parameters)
{
    Document *document = need_document(server, parameters);
    size_t offset = offset_of_position(server, document->text, document->length, find_value(parameters, "position"));
    Analysis *analysis = analyze_document(server, document);
    size_t mark = mark_length(analysis->sheet);
    offset = offset > mark ? offset - mark : 0;
    analysis->cursor = analysis->sheet->source->base +
                       (uint32_t)(offset < analysis->sheet->source->length ? offset : analysis->sheet->source->length);
    return analysis;
}

const Sheet *sheet_at(const Analysis *analysis, Location location)
{
    location = file_location(&analysis->context->sources, location);
    const Sheet *sheet = analysis->sheets.items;
    for (uint32_t count = analysis->sheets.count; count > 1; count -= count / 2)
        if (sheet[count / 2].source->base <= location)
            sheet += count / 2;
    return sheet;
}

/* Where the text really is, whatever #line says. */
json_t *json_position(const Analysis *analysis, Location location)
{
    Context *context = analysis->context;
    Position position = position_at(context->arena, &context->sources, location);
    uint32_t line = position.line - 1 - (uint32_t)mark_at(&context->sources, location)->line_shift;
    size_t mark = line ? 0 : mark_length(sheet_at(analysis, location));
    size_t bytes = position.column - 1 < position.line_length ? position.column - 1 : position.line_length;
    return json_pack("{s:I, s:I}", "line", (json_int_t)line, "character",
                     (json_int_t)count_units(analysis->server->encoding, position.line_text - mark, mark + bytes));
}

json_t *json_range(const Analysis *analysis, Range range)
{
    range = file_range(&analysis->context->sources, range);
    if (range.end < range.begin || sheet_at(analysis, range.end) != sheet_at(analysis, range.begin))
        range.end = range.begin;
    return json_pack("{s:o, s:o}", "start", json_position(analysis, range.begin), "end",
                     json_position(analysis, range.end));
}

json_t *json_uri(const Analysis *analysis, const Sheet *sheet)
{
    Server *server = analysis->server;
    return json_text(server, sheet->document ? sheet->document->uri : uri_of_path(&server->arena, sheet->source->path));
}

json_t *json_location(const Analysis *analysis, Range range)
{
    return json_pack("{s:o, s:o}", "uri", json_uri(analysis, sheet_at(analysis, range.begin)), "range",
                     json_range(analysis, range));
}
