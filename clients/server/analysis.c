/* Compiles a shader as its recipe says, with an index, and turns the compiler's locations into the protocol's. */
#include <errno.h>

#include "base/options.h"
#include "clients/server/guess/guess.h"
#include "driver/command/arguments.h"
#include "driver/library.h"

int read_source(void *server, Arena *arena, const char *path, File *file)
{
    const char *key = key_of_path(arena, path);
    const Document *document = document_with_key(server, key);
    const Text *draft = recall(server, MEMO_DRAFT, key);
    FileStatus status = {0};
    int error = examine_path(path, &status);
    if (!document && !draft) /* to read a pipe or a device could take for ever */
        return error ? error : status.is_regular ? read_file(arena, path, file) : EISDIR;
    *file = (File){path, status.identity, draft ? *draft : (Text){document->text, (uint32_t)document->length}};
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
    command->is_glslang |=
        recipe->has_program && words.count && is_named_for(command->arena, words.items[first], "glslang");
    return flags;
}

/* Flags without a command need an input, whose name only has to suit both dialects. */
static void parse_flags(Analysis *analysis)
{
    Command *command = &analysis->command;
    const Recipe *recipe = &analysis->recipe;
    analysis->flags = flags_of(command, recipe);
    FOR_EACH_LISTED(flag, command->arena, recipe->guess.macros)
        PUSH(command->arena, &analysis->flags, flag);
    Strings words = {0};
    FOR_EACH(flag, &analysis->flags)
        PUSH(command->arena, &words, *flag);
    Stage stage = recipe->guess.stage ? recipe->guess.stage : stage_in_suffix(command->arena, recipe->path);
    if (!recipe->has_program)
        PUSH(command->arena, &words, arena_join(command->arena, "shader.", stage ? stage_suffix(stage) : "frag", ""));
    PUSH(command->arena, &words, NULL);
    parse_arguments(command, words.items);
}

/* Returns NULL, or what is wrong with the flags. */
static const char *try_dialect(Analysis *analysis, bool is_glslang)
{
    const Recipe *recipe = &analysis->recipe;
    Arena *arena = &analysis->job.arena;
    Command *command = &analysis->command;
    const char **complaint = NEW(arena, const char *);
    *command = (Command){arena, "glslcc", is_glslang, complaint, recipe->folder, read_source, analysis->server};
    command->options.warnings = "all";
    jmp_buf escape;
    arena->escape = &escape;
    int reason = setjmp(escape);
    if (!reason)
        parse_flags(analysis);
    arena->escape = analysis->server->arena.escape;
    if (reason && reason != ESCAPE_FATAL_ERROR)
        longjmp(*arena->escape, reason);
    return *complaint;
}

static void read_flags(Analysis *analysis)
{
    Recipe *recipe = &analysis->recipe;
    const char *complaint = try_dialect(analysis, false);
    if (complaint && try_dialect(analysis, true)) {
        *recipe = (Recipe){recipe->path,
                           recipe->key,
                           recipe->folder,
                           .origin = recipe->origin,
                           .section = recipe->section,
                           .complaint = arena_format(&analysis->server->arena, "%s", complaint),
                           .guess = recipe->guess};
        try_dialect(analysis, false);
    }
    FOR_EACH(folder, &analysis->command.include_folders)
        *folder = path_beside(&analysis->job.arena, recipe->folder, *folder);
}

static void add_files(Analysis *analysis, const char *path)
{
    Server *server = analysis->server;
    WorkspaceFile *first = file_at(server, path);
    WorkspaceFiles files = analysis->recipe.is_complete ? (WorkspaceFiles){&first, 1} : list_included(server, first);
    FOR_EACH(file, &files) {
        PUSH(&analysis->job.arena, &analysis->files, *file);
        analysis->has_version |= (*file)->survey.has_version;
    }
}

static void make_first_guess(Analysis *analysis)
{
    Recipe *recipe = &analysis->recipe;
    add_files(analysis, recipe->path);
    FOR_EACH(prelude, &analysis->command.preludes)
        add_files(analysis, path_beside(&analysis->server->arena, recipe->folder, *prelude));
    const WorkspaceFile *common =
        recipe->is_complete ? NULL : find_common_tab(analysis->server, analysis->files.items[0]);
    if (common)
        add_files(analysis, common->path);
    if (recipe->guess.stage)
        return;
    Clues clues = gather_clues(analysis);
    recipe->guess = (Guess){clues.rules[0], clues.host, clues.stages[0], recipe->guess.macros};
}

/* The flags' folders come first. A prelude that is analysed by itself must not be read twice. */
static glslcc_included_file include_file(void *user, const char *requested, const char *includer, bool angled)
{
    Analysis *analysis = user;
    Server *server = analysis->server;
    bool is_prelude = strcmp(includer, PREAMBLE_PATH) == 0;
    glslcc_included_file found = find_include(&analysis->job, requested, includer, angled);
    const char *guessed = found.text || analysis->recipe.is_complete
                              ? NULL
                              : guess_include(server, requested, is_prelude ? analysis->recipe.path : includer);
    if (guessed)
        found = find_include(&analysis->job, guessed, includer, true);
    if (is_prelude && found.text && strcmp(key_of_path(&server->arena, found.path), analysis->recipe.key) == 0)
        return (glslcc_included_file){PREAMBLE_PATH, ""};
    if (found.text)
        found.text = blank_placeholders(analysis, file_at(server, found.path),
                                        (Text){(char *)found.text, (uint32_t)found.length})
                         .items;
    return found;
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

static void apply_guess(const Analysis *analysis, glslcc_options *options)
{
    const Recipe *recipe = &analysis->recipe;
    Arena *arena = &analysis->server->arena;
    Rules rules = recipe->guess.rules;
    bool is_header =
        !recipe->has_program && !(stage_in_suffix(arena, recipe->path) && (analysis->has_version || !rules));
    options->stage = stage_suffix(recipe->guess.stage);
    options->syntax_only |= is_header || analysis->command.inputs.count > 1; /* its 'main' may be in another source */
    options->default_version = rules ? rules_rows[rules].version : is_header ? "460" : NULL;
    if (!rules)
        return;
    options->version = rules_rows[rules].forces_version ? rules_rows[rules].version : options->version;
    options->opengl = rules == RULES_OPENGL_SPIRV;
    options->without_spirv = rules != RULES_VULKAN && !options->opengl;
    options->syntax_only |= options->without_spirv;
    options->vulkan_version = rules == RULES_VULKAN ? 13 : 0;
    options->spirv_version = glslcc_usual_spirv_version(options->vulkan_version);
    const char *prelude = host_prelude(analysis);
    if (*prelude)
        options->preamble = arena_join(arena, options->preamble ? options->preamble : "", prelude, "");
}

static void compile_recipe(Analysis *analysis, SourceFile *main)
{
    Arena *arena = &analysis->job.arena;
    glslcc_options options = analysis->command.options;
    apply_guess(analysis, &options);
    options.stage_is_default = options.names_flags = true;
    options.preprocess_only = false;
    options.include = include_file;
    options.include_user = analysis;
    Strings fixed_macros = {0};
    FOR_EACH_LISTED(flag, arena, analysis->recipe.guess.macros)
        PUSH(arena, &fixed_macros, macro_of_flag(arena, flag));
    PUSH(arena, &fixed_macros, NULL);
    PUSH(arena, &analysis->job.sources, main);
    glslcc_source source = {main->file.path, main->file.text.items, main->file.text.count, stage_of_recipe(analysis)};
    analysis->job.result = index_source(&source, &options, fixed_macros.items, &analysis->context);
    if (!analysis->context)
        refuse(analysis->server, ERROR_CODE_REQUEST_FAILED, "%s", analysis->job.result.diagnostics->message);
    analysis->context->arena->escape = analysis->server->arena.escape;
    analysis->index = analysis->context->index;
}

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
    read_flags(analysis);
    make_first_guess(analysis);
    main->file.text = blank_placeholders(analysis, analysis->files.items[0], main->file.text);
    if (!recipe->has_program && analysis->files.items[0]->survey.section_count)
        main->file.text = cut_section(arena, main->file.text, recipe->section);
    compile_recipe(analysis, main);
    FOR_EACH(source, &analysis->context->sources.files) {
        const char *own =
            strcmp((*source)->path, PREAMBLE_PATH) == 0 ? PREAMBLE_PATH : file_at(server, (*source)->path)->key;
        PUSH(arena, &analysis->sheets, (Sheet){*source, own, document_with_key(server, own)});
    }
    analysis->sheet = sheet_with_key(analysis, key);
    return analysis;
}

const Sheet *sheet_with_key(const Analysis *analysis, const char *key)
{
    FOR_EACH(sheet, &analysis->sheets)
        if (strcmp(sheet->key, key) == 0)
            return sheet;
    return NULL;
}

void release_analysis(Analysis *analysis)
{
    glslcc_release(&analysis->job.result);
    arena_release(&analysis->job.arena);
}

/* The bytes of a byte order mark, which the editor counts and the compiler does not. */
static size_t mark_length(const Sheet *sheet)
{
    return sheet->document ? sheet->document->length - sheet->source->length : 0;
}

static void place_cursor(Analysis *analysis, size_t offset)
{
    const Source *source = analysis->sheet->source;
    size_t mark = mark_length(analysis->sheet);
    offset = offset > mark ? offset - mark : 0;
    analysis->cursor = source->base + (uint32_t)(offset < source->length ? offset : source->length);
}

/* In text that an #if skips, it sets the macros that compile it, if there are any. */
Analysis *analyze_position(Server *server, const JsonValue *parameters)
{
    Document *document = need_document(server, parameters);
    size_t offset = offset_of_position(server, document->text, document->length, find_value(parameters, "position"));
    Analysis *analysis = analyze_section(server, document, section_at(server, document, offset));
    place_cursor(analysis, offset);
    Recipe recipe = analysis->recipe;
    recipe.guess.macros = macros_to_reach(analysis, analysis->cursor, true);
    Analysis *branch = recipe.guess.macros ? analyze_recipe(server, &recipe, document->key) : NULL;
    if (!branch || !branch->sheet)
        return analysis;
    place_cursor(branch, offset);
    return branch;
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
JsonValue *json_position(const Analysis *analysis, Location location)
{
    Context *context = analysis->context;
    Position position = position_at(context->arena, &context->sources, location);
    uint32_t line = position.line - 1 - (uint32_t)mark_at(&context->sources, location)->line_shift;
    size_t mark = line ? 0 : mark_length(sheet_at(analysis, location));
    size_t bytes = position.column - 1 < position.line_length ? position.column - 1 : position.line_length;
    return json_pack("{line: %u, character: %zu}", line,
                     count_units(analysis->server->encoding, position.line_text - mark, mark + bytes));
}

JsonValue *json_range(const Analysis *analysis, Range range)
{
    range = file_range(&analysis->context->sources, range);
    if (range.end < range.begin || sheet_at(analysis, range.end) != sheet_at(analysis, range.begin))
        range.end = range.begin;
    return json_pack("{start: %p, end: %p}", json_position(analysis, range.begin), json_position(analysis, range.end));
}

JsonValue *json_uri(const Analysis *analysis, const Sheet *sheet)
{
    Server *server = analysis->server;
    return json_string(sheet->document ? sheet->document->uri : uri_of_path(&server->arena, sheet->source->path));
}

JsonValue *json_location(const Analysis *analysis, Range range)
{
    return json_pack("{uri: %p, range: %p}", json_uri(analysis, sheet_at(analysis, range.begin)),
                     json_range(analysis, range));
}
