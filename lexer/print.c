/* Preprocessed text, for -E. Tokens keep their lines and #line marks each change of file, so that compiling the result
 * gives the same module and the same line numbers. */
#include "lexer/preprocessor.h"

enum { MOST_BLANK_LINES = 8, LONGEST_RUN = 64 };

typedef struct {
    Context *context;
    Text text;
    const char *path;
    uint32_t line;
    bool line_is_empty, has_named_file;
    Location previous_end; /* of the latest token, if it came straight from a file */
    /* The rest of the source line that was looked up last, and its mark. Tokens there need no search. */
    Range known_line;
    const Mark *known_mark;
    Range known_expansion; /* likewise, if the latest search was for a token from a macro */
} Printer;

static void end_line(Printer *printer)
{
    text_append(printer->context->arena, &printer->text, "\n", 1);
    printer->line++;
    printer->line_is_empty = true;
}

/* Characters that would break the quoted path become '?'. Other compilers accept a path in #line only with an
 * extension, so that is enabled first. */
static void print_line_directive(Printer *printer, uint32_t line, const char *path)
{
    Arena *arena = printer->context->arena;
    /* An OpenGL driver takes these two forms too. */
    bool is_same_file = strcmp(printer->path, path) == 0;
    if (is_same_file || (*path && !path[strspn(path, "0123456789")])) {
        text_format(arena, &printer->text, "#line %u%s%s\n", line, is_same_file ? "" : " ", is_same_file ? "" : path);
        return;
    }
    if (!printer->has_named_file)
        text_format(arena, &printer->text, "#extension GL_GOOGLE_cpp_style_line_directive : enable\n");
    printer->has_named_file = true;
    char *name = arena_string(arena, path, strlen(path));
    for (char *next = name; *next; next++)
        if (*next == '"' || (unsigned char)*next < ' ' || (*next == '\\' && !next[1]))
            *next = '?';
    text_format(arena, &printer->text, "#line %u \"%s\"\n", line, name);
}

static void move_to(Printer *printer, Position position)
{
    Context *context = printer->context;
    if (strcmp(position.path, PREAMBLE_PATH) == 0) /* it is no file, so its lines count as those of the one at hand */
        position.path = printer->path;
    bool same_file = strcmp(printer->path, position.path) == 0;
    /* Nothing may come before #version, so the lines above it are kept, however many the file really has. */
    bool is_first = !printer->text.count && position.line <= context->sources.file_space;
    if (same_file && position.line >= printer->line &&
        (position.line - printer->line <= MOST_BLANK_LINES || is_first)) {
        while (printer->line < position.line)
            end_line(printer);
        return;
    }
    if (!printer->line_is_empty)
        end_line(printer);
    bool names_own_line = context->profile != PROFILE_ES && context->version < 330;
    print_line_directive(printer, position.line - names_own_line, position.path);
    printer->path = position.path;
    printer->line = position.line;
}

static void print_directive(Printer *printer, const KeptDirective *directive)
{
    Context *context = printer->context;
    if (!printer->line_is_empty)
        end_line(printer);
    move_to(printer, position_at(context->arena, &context->sources, directive->location));
    text_format(context->arena, &printer->text, "%s", directive->text);
    end_line(printer);
}

static bool is_on_known_line(const Printer *printer, Location location)
{
    bool is_in_file = location < FIRST_MACRO_LOCATION;
    Range known = is_in_file ? printer->known_line : printer->known_expansion;
    return location >= known.begin && location < known.end && !printer->line_is_empty &&
           (!is_in_file || mark_at(&printer->context->sources, location) == printer->known_mark);
}

/* Goes to the token's line, and returns its column. */
static uint32_t move_to_token(Printer *printer, Location location)
{
    Context *context = printer->context;
    Position position = position_at(context->arena, &context->sources, location);
    bool is_in_file = location < FIRST_MACRO_LOCATION;
    /* The arguments of a macro may lie on later lines than the text that follows them in its body. */
    if (position.line > printer->line || is_in_file || printer->line_is_empty) {
        move_to(printer, position);
        printer->known_line =
            is_in_file ? (Range){location, location + position.line_length + 1 - position.column} : NO_RANGE;
        printer->known_mark = mark_at(&context->sources, location);
    }
    printer->known_expansion =
        is_in_file ? NO_RANGE : expansion_span(&context->sources, expansion_at(&context->sources, location));
    return position.column;
}

static void print_token(Printer *printer, const Token *token)
{
    Arena *arena = printer->context->arena;
    uint32_t column = is_on_known_line(printer, token->location) ? 0 : move_to_token(printer, token->location);
    /* Tokens that were not neighbours in the source must not run together. */
    uint32_t spaces = printer->line_is_empty ? column - 1 : token->location != printer->previous_end;
    RESERVE(arena, &printer->text, spaces);
    for (; spaces; spaces--)
        printer->text.items[printer->text.count++] = ' ';
    const char *spelling = token_spelling(token);
    text_append(arena, &printer->text, spelling, token->name ? token->name->length : strlen(spelling));
    printer->line_is_empty = false;
    printer->previous_end = token->location < FIRST_MACRO_LOCATION ? token_range(token).end : 0;
}

Text preprocess_to_text(Preprocessor *preprocessor)
{
    const Source *source = preprocessor->files.items[0]->source;
    Printer printer = {preprocessor->context, {0}, source->path, 1, true};
    bool prints = !printer.context->options.dependencies_only;
    RESERVE(printer.context->arena, &printer.text, prints ? source->length : 0);
    preprocessor->keep_directives = true;
    for (;;) {
        Token tokens[LONGEST_RUN];
        uint32_t count = read_run(preprocessor, tokens, LONGEST_RUN);
        if (!count)
            next_token(preprocessor, &tokens[count++]);
        for (uint32_t i = 0; prints && i < preprocessor->kept_directives.count; i++)
            print_directive(&printer, &preprocessor->kept_directives.items[i]);
        preprocessor->kept_directives.count = 0;
        if (tokens->kind == TOKEN_END)
            break;
        for (uint32_t i = 0; prints && i < count; i++)
            print_token(&printer, &tokens[i]);
    }
    if (!printer.line_is_empty || !printer.text.count)
        end_line(&printer);
    return printer.text;
}
