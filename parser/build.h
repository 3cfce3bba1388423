/* What the grammar's actions call: the parser's state, and a constructor for each node. */
#ifndef PARSER_BUILD_H
#define PARSER_BUILD_H

#include "base/map.h"
#include "parser/parser.h"

typedef struct {
    Context *context;
    Preprocessor *preprocessor;
    AstShader shader;
    TokenList statement;    /* the tokens since the last ';', '{' or '}'; the lookahead is the last of them */
    uint32_t marked_tokens; /* how many of those a syntax error has already marked `near_syntax_error` */
    uint32_t tokens_ahead;  /* tokens that read_run has already stored past `statement.count` */

    AstWord *spare_word; /* a word that has been copied into its node, so that its memory is free; or NULL */

    VECTOR(Location) open_braces;
    Location brace_before; /* the '}' just before the statement, or 0 */
    Map keywords_as_names; /* by the name's id: those that a declaration has been refused for */
    bool recovering;       /* an error has been reported in this statement, so further ones are not */
    bool has_nested_function, is_past_end;

    VECTOR(struct Scrap *) scraps; /* see salvage.c */

    /* See cast.c. */
    Map buffer_names;
    bool is_after_parenthesis;
    bool holds_token; /* the grammar got a CAST in place of the latest token, which comes next */
} Parser;

/* Bison copies a semantic value at every step, so each is kept to one pointer. A list under construction is therefore
 * circular and held by its last node, which gives both its ends; an empty list is NULL. APPEND ignores a NULL node,
 * which is one that error recovery dropped. */
#define APPEND(result, last, node)                                                                                     \
    do {                                                                                                               \
        __typeof__(result) last_ = (last), node_ = (node);                                                             \
        if (node_) {                                                                                                   \
            node_->next = last_ ? last_->next : node_;                                                                 \
            if (last_)                                                                                                 \
                last_->next = node_;                                                                                   \
        }                                                                                                              \
        (result) = node_ ? node_ : last_;                                                                              \
    } while (0)

/* Turns a circular list into an ordinary one, and gives its first node. */
#define FINISH(last) ((last) ? open_ring(&(last)->next) : NULL)

static inline void *open_ring(void *link)
{
    void *first;
    memcpy(&first, link, sizeof first);
    memset(link, 0, sizeof first);
    return first;
}

/* The semantic value of a token. ast_word and ast_field copy their word, and leave its memory in `spare_word`
 * to be used again here. */
static inline AstWord *new_word(Parser *parser, AstWord word)
{
    AstWord *room = parser->spare_word ? parser->spare_word : arena_reserve(parser->context->syntax_arena, sizeof word);
    parser->spare_word = NULL;
    *room = word;
    return room;
}

AstExpression *ast_word(Parser *parser, AstExpressionKind kind, AstWord *word);
/* GL_EXT_gpu_shader4's 'unsigned int', as the type 'uint'. `type` is the word after 'unsigned'. */
AstExpression *ast_unsigned(Parser *parser, Range range, const AstWord *type);
AstExpression *ast_error(Parser *parser, Range range);
AstExpression *ast_applied(Parser *parser, AstExpressionKind kind, Range range, const AstWord *word,
                           AstExpression *arguments);
AstExpression *ast_struct(Parser *parser, Range range, const AstWord *name, AstDeclaration *members);
AstExpression *ast_call(Parser *parser, Range range, AstExpression *callee, AstExpression *arguments);
AstExpression *ast_cast(Parser *parser, Range range, AstExpression *type, AstExpression *operand);
AstExpression *ast_list(Parser *parser, Range range, AstExpression *items);
AstExpression *ast_field(Parser *parser, AstExpression *operand, AstWord *field);
AstExpression *ast_index(Parser *parser, Range range, AstExpression *base, AstExpression *index);
AstExpression *ast_unary(Parser *parser, AstExpressionKind kind, Range range, TokenKind operation,
                         AstExpression *operand);
AstExpression *ast_binary(Parser *parser, AstExpression *left, TokenKind operation, Range range, AstExpression *right);
AstExpression *ast_conditional(Parser *parser, AstExpression *condition, AstExpression *when_true,
                               AstExpression *when_false);

AstSetting *ast_setting(Parser *parser, const AstWord *word, AstExpression *value);
AstSetting *join_settings(AstSetting *first, AstSetting *second);
AstQualifier *ast_qualifier(Parser *parser, const AstWord *word, AstSetting *settings, AstExpression *arguments);
AstDimension *ast_dimension(Parser *parser, Range range, AstExpression *size);
AstDeclarator *ast_declarator(Parser *parser, const AstWord *word, AstDimension *dimensions,
                              AstExpression *initializer);

/* Copy a node that the action wrote as a compound literal into the arena. */
AstDeclaration *ast_declaration(Parser *parser, const AstDeclaration *declaration);
AstStatement *ast_statement(Parser *parser, const AstStatement *statement);
#define DECLARATION(...) ast_declaration(parser, &(AstDeclaration){__VA_ARGS__})
#define STATEMENT(...) ast_statement(parser, &(AstStatement){__VA_ARGS__})

const Token *read_more_tokens(Parser *parser);

/* The next token that the grammar has a symbol for. Others are reported and dropped. */
static inline const Token *read_token(Parser *parser)
{
    if (!parser->tokens_ahead)
        return read_more_tokens(parser);
    parser->tokens_ahead--;
    return &parser->statement.items[parser->statement.count++];
}

/* `expected` holds the grammar's names for the tokens that could have come. */
void report_syntax_error(Parser *parser, const char *const *expected, int count);

/* habits.c. Returns whether it has reported the syntax error. */
bool blame_habit(const Parser *parser);

/* cast.c */

void note_buffer_name(Parser *parser, const AstQualifier *qualifiers, const AstWord *name);
/* Whether the token that was just read begins the operand of a cast. */
bool follows_cast(Parser *parser);

/* salvage.c. Call index_token only if the context has an index. The others do nothing without one. */
void index_token(Parser *parser, const Token *token);
void salvage_token(Parser *parser, const Token *token);
void salvage_expression(Parser *parser, AstExpression *expression);
void salvage_statement(Parser *parser, AstStatement *statement);
void salvage_declaration(Parser *parser, AstDeclaration *declaration);
/* These two take lists under construction. */
void salvage_expressions(Parser *parser, AstExpression *last);
void salvage_statements(Parser *parser, AstStatement *last);
AstStatement *assemble_scraps(Parser *parser);

/* missing_brace.c */

/* Reports an unclosed '{', and turns the end-of-file token into the missing '}'. */
void close_brace_at_end(Parser *parser, Token *end);
AstStatement *ast_nested_function(Parser *parser, AstDeclaration *prototype, AstStatement *body);
void hoist_swallowed_declarations(Parser *parser);

#endif
