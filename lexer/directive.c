/* Reads a directive's line and finds its handler. #error, #line and #pragma, which are small, are handled here. */
#include "lexer/directive.h"

#include "base/spelling.h"

static bool ends_line(const Token *token)
{
    return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END;
}

void finish_line(Preprocessor *preprocessor, const Token *last)
{
    OpenFile *file = current_file(preprocessor);
    Token token = *last;
    if (!ends_line(&token))
        scan_to_end_of_line(&file->scanner, &token);
    file->at_line_start = true;
    file->resume = token.location;
}

void skip_line(Preprocessor *preprocessor)
{
    finish_line(preprocessor, &(Token){.kind = TOKEN_OTHER});
}

const Token *read_line(Preprocessor *preprocessor)
{
    TokenList *line = &preprocessor->line;
    for (line->count = 0;; line->count++) {
        RESERVE(preprocessor->context->arena, line, 1);
        Token *token = &line->items[line->count];
        scan_token(&current_file(preprocessor)->scanner, token);
        if (ends_line(token)) {
            finish_line(preprocessor, token);
            token->kind = TOKEN_END;
            preprocessor->latest = line->items[0].location;
            return line->items;
        }
    }
}

bool report_stray_in_line(Preprocessor *preprocessor)
{
    FOR_EACH(token, &preprocessor->line)
        if (token->kind == TOKEN_OTHER) {
            report_stray_token(preprocessor->context, token);
            return true;
        }
    return false;
}

void expect_end_of_line(Preprocessor *preprocessor, const Token *token, const char *directive)
{
    if (token->kind == TOKEN_OTHER)
        report_stray_token(preprocessor->context, token);
    else if (token->kind != TOKEN_END)
        report_forgivable(preprocessor->context, token_range(token), "unexpected '%s' at the end of '#%s'",
                          token_spelling(token), directive);
}

static const char *spell_line(Preprocessor *preprocessor, const char *name)
{
    Arena *arena = preprocessor->context->arena;
    Text text = {0};
    text_format(arena, &text, "#%s", name);
    FOR_EACH(token, &preprocessor->line)
        text_format(arena, &text, "%s%s", token->after_space ? " " : "", token_spelling(token));
    return text.items;
}

void keep_directive(Preprocessor *preprocessor, Range directive, const char *name)
{
    if (preprocessor->keep_directives)
        PUSH(preprocessor->context->arena, &preprocessor->kept_directives,
             (KeptDirective){directive.begin, spell_line(preprocessor, name)});
}

static void handle_error(Preprocessor *preprocessor, Range directive)
{
    read_line(preprocessor);
    report_error(preprocessor->context, directive, "%s", spell_line(preprocessor, "error"));
    report_cause(preprocessor->context, CAUSE_ERROR_DIRECTIVE, NULL);
}

/* GLSL 4.60, 3.3, and GL_GOOGLE_cpp_style_line_directive for the quoted name. */
static bool read_line_operands(Preprocessor *preprocessor, Mark *mark, int64_t *line)
{
    Context *context = preprocessor->context;
    Token token;
    next_token(preprocessor, &token);
    if (!evaluate_expression(preprocessor, &token, line))
        return false;
    if (token.kind == TOKEN_STRING && token.name->length >= 2) {
        mark->presumed_path = arena_string(context->arena, token.name->text + 1, token.name->length - 2);
        next_token(preprocessor, &token);
    } else if (token.kind != TOKEN_END) {
        int64_t number;
        if (!evaluate_expression(preprocessor, &token, &number))
            return false;
        mark->string_number = (uint32_t)number;
    }
    expect_end_of_line(preprocessor, &token, "line");
    return true;
}

static void handle_line(Preprocessor *preprocessor, Range directive)
{
    Context *context = preprocessor->context;
    const Token *tokens = read_line(preprocessor);
    Mark mark = next_mark(preprocessor);
    int64_t line;
    begin_isolated(preprocessor, tokens, preprocessor->line.count);
    bool valid = read_line_operands(preprocessor, &mark, &line);
    end_isolated(preprocessor);
    if (!valid)
        return;
    if (line < 0 || line > INT32_MAX) {
        report_error(context, directive, "the line number %lld is out of range", (long long)line);
        return;
    }
    /* Before GLSL 3.30 the number is that of the directive's own line; since then, that of the next. */
    bool names_own_line = context->profile != PROFILE_ES && context->version < 330;
    uint32_t own_line = position_at(context->arena, &context->sources, mark.location).line;
    mark.line_shift = (int32_t)((uint32_t)mark.line_shift + (uint32_t)line - own_line - !names_own_line);
    add_mark(context->arena, &context->sources, current_file(preprocessor)->source, mark);
}

static void handle_stage_pragma(Preprocessor *preprocessor, const Token *tokens)
{
    if (preprocessor->stage_is_fixed)
        return;
    Context *context = preprocessor->context;
    Range range = token_range(tokens);
    bool well_formed = preprocessor->line.count == 4 && tokens[1].kind == TOKEN_LEFT_PAREN && tokens[2].name &&
                       tokens[3].kind == TOKEN_RIGHT_PAREN;
    Stage stage = well_formed ? stage_named(tokens[2].name->text) : STAGE_UNKNOWN;
    if (!stage)
        report_error(context, range, "'#pragma shader_stage' needs a stage, as in '#pragma shader_stage(compute)'");
    else if (preprocessor->stage_declared && context->stage != stage)
        report_error(context, range, "the stage is already set to %s", stage_description(context->stage));
    else
        declare_stage(preprocessor, stage);
}

/* GLSL 4.60, 3.3: pragmas are not macro-expanded, and unknown ones are ignored. */
static void handle_pragma(Preprocessor *preprocessor, Range directive)
{
    const Token *tokens = read_line(preprocessor);
    Pragmas *pragmas = &preprocessor->pragmas;
    if (is_spelled(tokens, "once")) {
        include_only_once(preprocessor);
        return;
    }
    keep_directive(preprocessor, directive, "pragma");
    if (is_spelled(tokens, "shader_stage"))
        handle_stage_pragma(preprocessor, tokens);
    if (is_spelled(tokens, "glslcc") && preprocessor->context->options.warnings.enabled)
        handle_warning_pragma(preprocessor, tokens);
    if (is_spelled(tokens, "use_vulkan_memory_model"))
        pragmas->vulkan_memory_model = token_range(tokens);
    pragmas->storage_buffer |= is_spelled(tokens, "use_storage_buffer");
    pragmas->variable_pointers |= is_spelled(tokens, "use_variable_pointers");
    pragmas->wide_indexing |= is_spelled(tokens, "shader_64bit_indexing");
    pragmas->promotes_indices |= is_spelled(tokens, "promote_uint32_indices");
    pragmas->invariant_all |= preprocessor->line.count == 5 && is_spelled(tokens, "STDGL") &&
                              is_spelled(tokens + 1, "invariant") && is_spelled(tokens + 3, "all");
}

static const struct {
    char name[12];
    DirectiveHandler *handle;
} directives[] = {
    {"define", handle_define},   {"endif", handle_endif},     {"if", handle_if},       {"ifdef", handle_ifdef},
    {"ifndef", handle_ifndef},   {"else", handle_else},       {"elif", handle_elif},   {"extension", handle_extension},
    {"include", handle_include}, {"version", handle_version}, {"undef", handle_undef}, {"pragma", handle_pragma},
    {"line", handle_line},       {"error", handle_error},
};

static void report_unknown_directive(Preprocessor *preprocessor, const Token *name, Range range)
{
    Suggestion suggestion = start_suggestion(token_spelling(name));
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        offer_suggestion(&suggestion, directives[i].name);
    report_error(preprocessor->context, range, "unknown directive '#%s'", token_spelling(name));
    report_cause(preprocessor->context, CAUSE_UNKNOWN_DIRECTIVE, token_spelling(name));
    if (suggestion.best)
        report_label(preprocessor->context, "did you mean '#%s'?", suggestion.best);
}

void handle_directive(Preprocessor *preprocessor, const Token *hash)
{
    Token name;
    scan_token(&current_file(preprocessor)->scanner, &name);
    if (name.kind == TOKEN_OTHER)
        report_stray_token(preprocessor->context, &name);
    if (ends_line(&name) || name.kind == TOKEN_OTHER) {
        finish_line(preprocessor, &name);
        return;
    }
    Range range = {hash->location, token_range(&name).end};
    if (!preprocessor->context->version && !is_spelled(&name, "version") && start_without_version(preprocessor, range))
        return;
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (is_spelled(&name, directives[i].name)) {
            directives[i].handle(preprocessor, range);
            return;
        }
    report_unknown_directive(preprocessor, &name, range);
    if (preprocessor->context->index && (is_spelled(&name, "import") || is_spelled(&name, "moj_import"))) {
        report_cause(preprocessor->context, CAUSE_FOREIGN_INCLUDE, token_spelling(&name));
        handle_include(preprocessor, range);
    } else {
        skip_line(preprocessor);
    }
}
