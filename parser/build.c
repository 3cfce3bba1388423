#include "parser/build.h"

static AstExpression *new_expression(Parser *parser, AstExpressionKind kind, Range range)
{
    AstExpression *node = NEW(parser->context->syntax_arena, AstExpression);
    node->kind = (uint8_t)kind;
    node->range = range;
    return node;
}

AstExpression *ast_word(Parser *parser, AstExpressionKind kind, AstWord *word)
{
    parser->spare_word = word;
    return ast_applied(parser, kind, word->range, word, NULL);
}

AstExpression *ast_unsigned(Parser *parser, Range range, const AstWord *type)
{
    Context *context = parser->context;
    if (strcmp(type->name->text, "int") != 0)
        report_error(context, type->range, "only 'int' can be 'unsigned': the vectors are 'uvec2' to 'uvec4'");
    Name *name = intern(context, "uint");
    KeywordRow *keyword = arena_copy(context->arena, &keyword_rows[name->word->keyword], sizeof *keyword);
    keyword->availability = 0; /* the version may lack that spelling */
    return ast_applied(parser, AST_TYPE, range, &(AstWord){name, range, keyword}, NULL);
}

AstExpression *ast_error(Parser *parser, Range range)
{
    return new_expression(parser, AST_ERROR, range);
}

AstExpression *ast_applied(Parser *parser, AstExpressionKind kind, Range range, const AstWord *word,
                           AstExpression *arguments)
{
    AstExpression *node = new_expression(parser, kind, range);
    node->word = *word;
    node->call.arguments = arguments;
    return node;
}

AstExpression *ast_struct(Parser *parser, Range range, const AstWord *name, AstDeclaration *members)
{
    AstExpression *node = new_expression(parser, AST_STRUCT, range);
    node->word = *name;
    node->members = members;
    return node;
}

AstExpression *ast_call(Parser *parser, Range range, AstExpression *callee, AstExpression *arguments)
{
    AstExpression *node = new_expression(parser, AST_CALL, range);
    node->call.callee = callee;
    node->call.arguments = arguments;
    return node;
}

AstExpression *ast_cast(Parser *parser, Range range, AstExpression *type, AstExpression *operand)
{
    AstExpression *node = ast_call(parser, range, type, operand);
    node->kind = AST_CAST;
    return node;
}

AstExpression *ast_list(Parser *parser, Range range, AstExpression *items)
{
    return ast_applied(parser, AST_LIST, range, &(AstWord){0}, items);
}

AstExpression *ast_field(Parser *parser, AstExpression *operand, AstWord *field)
{
    parser->spare_word = field;
    AstExpression *node = new_expression(parser, AST_FIELD, join_ranges(operand->range, field->range));
    node->word = *field;
    node->operand = operand;
    return node;
}

AstExpression *ast_index(Parser *parser, Range range, AstExpression *base, AstExpression *index)
{
    AstExpression *node = new_expression(parser, AST_INDEX, range);
    node->binary.left = base;
    node->binary.right = index;
    return node;
}

AstExpression *ast_unary(Parser *parser, AstExpressionKind kind, Range range, TokenKind operation,
                         AstExpression *operand)
{
    AstExpression *node = new_expression(parser, kind, range);
    node->operation = (uint8_t)operation;
    node->operand = operand;
    return node;
}

AstExpression *ast_binary(Parser *parser, AstExpression *left, TokenKind operation, Range range, AstExpression *right)
{
    bool assigns = operation >= TOKEN_PLUS_ASSIGN && operation <= TOKEN_ASSIGN;
    AstExpression *node =
        new_expression(parser, assigns ? AST_ASSIGN : AST_BINARY, join_ranges(left->range, right->range));
    node->operation = (uint8_t)operation;
    node->word.range = range;
    node->binary.left = left;
    node->binary.right = right;
    return node;
}

AstExpression *ast_conditional(Parser *parser, AstExpression *condition, AstExpression *when_true,
                               AstExpression *when_false)
{
    AstExpression *node = new_expression(parser, AST_CONDITIONAL, join_ranges(condition->range, when_false->range));
    node->conditional.condition = condition;
    node->conditional.results = when_true;
    when_true->next = when_false;
    return node;
}

/* Qualifiers outlive the rest of the syntax, since messages about linking point at them. */
#define COPY(where, Node, ...)                                                                                         \
    memcpy(arena_reserve(parser->context->where, sizeof(Node)), &(Node){__VA_ARGS__}, sizeof(Node))

AstSetting *ast_setting(Parser *parser, const AstWord *word, AstExpression *value)
{
    return COPY(arena, AstSetting, NULL, *word, value);
}

AstSetting *join_settings(AstSetting *first, AstSetting *second)
{
    AstSetting *last = first;
    while (last->next)
        last = last->next;
    last->next = second;
    return first;
}

AstQualifier *ast_qualifier(Parser *parser, const AstWord *word, AstSetting *settings, AstExpression *arguments)
{
    return COPY(arena, AstQualifier, NULL, *word, settings, arguments);
}

AstDimension *ast_dimension(Parser *parser, Range range, AstExpression *size)
{
    return COPY(syntax_arena, AstDimension, NULL, range, size);
}

AstDeclarator *ast_declarator(Parser *parser, const AstWord *word, AstDimension *dimensions, AstExpression *initializer)
{
    return COPY(syntax_arena, AstDeclarator, NULL, *word, dimensions, initializer);
}

AstDeclaration *ast_declaration(Parser *parser, const AstDeclaration *declaration)
{
    return memcpy(arena_reserve(parser->context->syntax_arena, sizeof *declaration), declaration, sizeof *declaration);
}

AstStatement *ast_statement(Parser *parser, const AstStatement *statement)
{
    return memcpy(arena_reserve(parser->context->syntax_arena, sizeof *statement), statement, sizeof *statement);
}
