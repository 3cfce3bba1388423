/* GL_NV_explicit_typecast. Without a symbol table, '(a) - b' may be a cast or a subtraction. So this decides
 * from the tokens, before the grammar sees them. For a cast, the grammar gets an extra CAST token between the
 * ')' and the operand. */
#include "parser/build.h"

static KeywordKind keyword_kind(const Parser *parser, const Token *token)
{
    const KeywordRow *row =
        token->kind == TOKEN_IDENTIFIER ? classify_word(parser->context, token->name, token->location) : NULL;
    return row ? row->kind : KEYWORD_RESERVED;
}

/* Whether a '(' after this token can open a cast. After a name or most keywords it opens arguments,
 * parameters or a condition. */
static bool precedes_operand(const Parser *parser, const Token *token)
{
    KeywordKind kind = keyword_kind(parser, token);
    return token->kind != TOKEN_IDENTIFIER || kind == KEYWORD_RETURN || kind == KEYWORD_CASE || kind == KEYWORD_ELSE ||
           kind == KEYWORD_DO;
}

/* The type of a cast is a keyword, or the name of a buffer reference. */
static bool names_type(const Parser *parser, const Token *token)
{
    return keyword_kind(parser, token) == KEYWORD_TYPE || map_find(&parser->buffer_names, (MapKey){token->name->id, 0});
}

static bool begins_operand(const Parser *parser, const Token *type, const Token *next)
{
    TokenKind kind = next->kind;
    if (kind == TOKEN_PLUS || kind == TOKEN_MINUS || kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT)
        return names_type(parser, type);
    return kind == TOKEN_IDENTIFIER || kind == TOKEN_NUMBER || kind == TOKEN_LEFT_PAREN || kind == TOKEN_BANG ||
           kind == TOKEN_TILDE;
}

void note_buffer_name(Parser *parser, const AstQualifier *qualifiers, const AstWord *name)
{
    for (; qualifiers; qualifiers = qualifiers->next)
        for (const AstSetting *setting = qualifiers->settings; setting; setting = setting->next)
            if (strcmp(setting->word.name->text, "buffer_reference") == 0)
                map_store(parser->context->arena, &parser->buffer_names, (MapKey){name->name->id, 0}, name->name);
}

bool follows_cast(Parser *parser)
{
    uint32_t count = parser->statement.count;
    const Token *next = &LAST(&parser->statement);
    return count >= 4 && next[-1].kind == TOKEN_RIGHT_PAREN && next[-2].kind == TOKEN_IDENTIFIER &&
           next[-3].kind == TOKEN_LEFT_PAREN && is_available(parser->context, FEATURE_casts, next->location) &&
           (count == 4 || precedes_operand(parser, next - 4)) && begins_operand(parser, next - 2, next);
}
