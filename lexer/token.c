#include "lexer/token.h"

#define PUNCTUATOR_SPELLING(name, spelling) [TOKEN_##name] = {spelling},
static const char spellings[TOKEN_KIND_COUNT][4] = {
    [TOKEN_HASH] = "#", [TOKEN_PASTE] = "##", PUNCTUATORS(PUNCTUATOR_SPELLING)};

const char *punctuator_spelling(TokenKind kind)
{
    return spellings[kind];
}

const char *token_spelling(const Token *token)
{
    return token->name ? token->name->text : spellings[token->kind];
}
