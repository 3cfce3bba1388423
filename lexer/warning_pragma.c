/* Turns named warnings off for a region, which reaches to the end of the file at most, and takes in the files that are
 * included there. Other compilers ignore a pragma that they do not know.
 *
 *     #pragma glslcc ignore(shared-race, unused-value)
 *     #pragma glslcc restore(shared-race) */
#include "lexer/directive.h"

/* A name such as 'shared-race' is several tokens. Returns the one after it. */
static const Token *read_warning_name(Context *context, const Token *first, uint32_t *set)
{
    Text name = {0};
    const Token *token = first;
    for (; token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_MINUS; token++)
        text_format(context->arena, &name, "%s", token_spelling(token));
    const char *fault = name.count ? add_warnings_named(context->arena, name.items, set) : NULL;
    if (fault)
        report_warning(context, join_ranges(token_range(first), token_range(token - 1)), "%s", fault);
    return token;
}

void handle_warning_pragma(Preprocessor *preprocessor, const Token *tokens)
{
    Context *context = preprocessor->context;
    bool ignores = is_spelled(&tokens[1], "ignore");
    bool is_well_formed = (ignores || is_spelled(&tokens[1], "restore")) && tokens[2].kind == TOKEN_LEFT_PAREN;
    uint32_t set = 0;
    const Token *token = &tokens[2];
    while (is_well_formed && (token == &tokens[2] || token->kind == TOKEN_COMMA)) {
        is_well_formed = token[1].kind == TOKEN_IDENTIFIER;
        token = read_warning_name(context, token + 1, &set);
    }
    if (!is_well_formed || token->kind != TOKEN_RIGHT_PAREN || token[1].kind != TOKEN_END) {
        report_warning(context, token_range(tokens), "this pragma is not understood");
        report_label(context, "write 'ignore(NAME)' or 'restore(NAME)' after it");
        return;
    }
    Mark mark = next_mark(preprocessor);
    mark.silenced = ignores ? mark.silenced | set : mark.silenced & ~set;
    add_mark(context->arena, &context->sources, current_file(preprocessor)->source, mark);
}
