/* Preprocessed text, for -E. Tokens keep their lines and #line marks each change of file, so that compiling the result
 * gives the same module and the same line numbers. */
#include "lexer/preprocessor.h"

enum { MOST_BLANK_LINES = 8 };

typedef struct {
    Context *context;
    Text text;
    const char *path;
    uint32_t line;
    bool line_is_empty, has_named_file;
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
    /* Nothing may come before #version, so the lines above it are kept however many they are. */
    if (same_file && position.line >= printer->line &&
        (position.line - printer->line <= MOST_BLANK_LINES || !printer->text.count)) {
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

static void print_token(Printer *printer, const Token *token, Location previous_end)
{
    Context *context = printer->context;
    Position position = position_at(context->arena, &context->sources, token->location);
    /* The arguments of a macro may lie on later lines than the text that follows them in its body. */
    if (position.line > printer->line || token->location < FIRST_MACRO_LOCATION || printer->line_is_empty)
        move_to(printer, position);
    /* Tokens that were not neighbours in the source must not run together. */
    int spaces = printer->line_is_empty ? (int)position.column - 1 : token->location != previous_end;
    text_format(context->arena, &printer->text, "%*s%s", spaces, "", token_spelling(token));
    printer->line_is_empty = false;
}

Text preprocess_to_text(Preprocessor *preprocessor)
{
    Printer printer = {preprocessor->context, {0}, preprocessor->files.items[0]->source->path, 1, true};
    preprocessor->keep_directives = true;
    for (Location previous_end = 0;;) {
        Token token;
        next_token(preprocessor, &token);
        FOR_EACH(directive, &preprocessor->kept_directives)
            print_directive(&printer, directive);
        preprocessor->kept_directives.count = 0;
        if (token.kind == TOKEN_END)
            break;
        print_token(&printer, &token, previous_end);
        previous_end = token.location < FIRST_MACRO_LOCATION ? token_range(&token).end : 0;
    }
    if (!printer.line_is_empty || !printer.text.count)
        end_line(&printer);
    return printer.text;
}
