/* What the grammar's actions call: the parser's state, and a constructor for each node. */
#ifndef PARSER_BUILD_H
#define PARSER_BUILD_H

#include "parser/parser.h"

typedef struct {
    Context *context;
    Preprocessor *preprocessor;
    AstShader shader;
    TokenList statement;     /* the tokens since the last ';', '{' or '}'; the lookahead is the last of them */
    uint32_t doubted_tokens; /* how many of those a syntax error has already marked */
    Token previous;
    VECTOR(Location) open_braces;
    bool recovering; /* this statement has had its error */
} Parser;

#define LIST(Node)                                                                                                     \
    struct {                                                                                                           \
        Node *first, *last;                                                                                            \
    }
typedef LIST(AstExpression) ExpressionList;
typedef LIST(AstSetting) SettingList;
typedef LIST(AstQualifier) QualifierList;
typedef LIST(AstDimension) DimensionList;
typedef LIST(AstDeclarator) DeclaratorList;
typedef LIST(AstDeclaration) DeclarationList;
typedef LIST(AstStatement) StatementList;

/* Sets `result` to `list` with `node` added. A NULL node is one that error recovery dropped. */
#define APPEND(result, list, node)                                                                                     \
    do {                                                                                                               \
        __typeof__((list).first) node_ = (node);                                                                       \
        (result) = (list);                                                                                             \
        if (node_)                                                                                                     \
            (result).last = *((result).last ? &(result).last->next : &(result).first) = node_;                         \
    } while (0)
#define EMPTY(result) ((result).first = (result).last = NULL)
#define SINGLE(result, node) ((result).first = (result).last = (node))

AstExpression *ast_word(Parser *parser, AstExpressionKind kind, AstWord word);
AstExpression *ast_error(Parser *parser, Range range);
AstExpression *ast_applied(Parser *parser, AstExpressionKind kind, Range range, AstWord word, AstExpression *arguments);
AstExpression *ast_struct(Parser *parser, Range range, AstWord name, AstDeclaration *members);
AstExpression *ast_call(Parser *parser, Range range, AstExpression *callee, AstExpression *arguments);
AstExpression *ast_list(Parser *parser, Range range, AstExpression *items);
AstExpression *ast_field(Parser *parser, AstExpression *operand, AstWord field);
AstExpression *ast_index(Parser *parser, Range range, AstExpression *base, AstExpression *index);
AstExpression *ast_unary(Parser *parser, AstExpressionKind kind, Range range, TokenKind operation,
                         AstExpression *operand);
AstExpression *ast_binary(Parser *parser, AstExpression *left, TokenKind operation, Range range, AstExpression *right);
AstExpression *ast_conditional(Parser *parser, AstExpression *condition, AstExpression *when_true,
                               AstExpression *when_false);

AstSetting *ast_setting(Parser *parser, AstWord word, AstExpression *value);
AstSetting *join_settings(AstSetting *first, AstSetting *second);
AstQualifier *ast_qualifier(Parser *parser, AstWord word, AstSetting *settings, AstExpression *arguments);
AstDimension *ast_dimension(Parser *parser, Range range, AstExpression *size);
AstDeclarator *ast_declarator(Parser *parser, AstWord word, AstDimension *dimensions, AstExpression *initializer);

/* Copy a node that the action wrote as a compound literal into the arena. */
AstDeclaration *ast_declaration(Parser *parser, const AstDeclaration *declaration);
AstStatement *ast_statement(Parser *parser, const AstStatement *statement);
#define DECLARATION(...) ast_declaration(parser, &(AstDeclaration){__VA_ARGS__})
#define STATEMENT(...) ast_statement(parser, &(AstStatement){__VA_ARGS__})

/* The next token that the grammar has a symbol for. Others are reported and dropped. */
const Token *read_token(Parser *parser);

/* `expected` holds the grammar's names for the tokens that could have come. */
void report_syntax_error(Parser *parser, const char *const *expected, int count);

#endif
