/* Recovers from a missing '}', which makes the rest of the file part of one function:
 *
 *     void f() { if (c) { g(); }
 *     void main() { ... }              parsed as a function nested in f
 *
 * The parser closes the open braces at the end of the file. The declarations that were meant to follow the function are
 * then moved back to file scope, so that sema reports the shader's real errors and none caused by the brace. */
#include "parser/build.h"

void close_brace_at_end(Parser *parser, Token *end)
{
    Location brace = LAST(&parser->open_braces);
    if (!parser->has_nested_function && !parser->is_past_end) {
        report_error(parser->context, token_range(end), "expected '}', but found the end of the file");
        report_note(parser->context, (Range){brace, brace + 1}, "this '{' is never closed");
    }
    parser->shader.has_syntax_errors = parser->is_past_end = parser->recovering = true;
    end->kind = TOKEN_RIGHT_BRACE;
}

AstStatement *ast_nested_function(Parser *parser, AstDeclaration *prototype, AstStatement *body)
{
    if (!parser->has_nested_function) {
        report_error(parser->context, prototype->word.range, "'%s' is defined inside another function",
                     prototype->word.name->text);
        report_label(parser->context, "is a '}' missing before it?");
    }
    parser->shader.has_syntax_errors = parser->has_nested_function = true;
    prototype->body = body;
    return STATEMENT(AST_DECLARATION, prototype->range, .declaration = prototype);
}

/* Guesses where the function was meant to end: before the first function nested in it, or before the unindented
 * declarations that lead up to that function. Returns the link to that statement, or NULL. */
static AstStatement **find_intended_end(Context *context, AstStatement *body)
{
    AstStatement **end = NULL;
    for (AstStatement **link = &body->body; *link; link = &(*link)->next) {
        const AstStatement *statement = *link;
        bool declares = statement->kind == AST_DECLARATION ||
                        (statement->kind == AST_EXPRESSION && statement->expression->kind == AST_STRUCT);
        if (statement->kind == AST_DECLARATION && statement->declaration->body)
            return end ? end : link;
        if (!declares || position_at(context->arena, &context->sources, statement->range.begin).column != 1)
            end = NULL;
        else if (!end)
            end = link;
    }
    return NULL;
}

void hoist_swallowed_declarations(Parser *parser)
{
    for (AstDeclaration *outer = parser->shader.declarations; outer && parser->is_past_end; outer = outer->next) {
        AstStatement **end = outer->body ? find_intended_end(parser->context, outer->body) : NULL;
        if (!end)
            continue;
        AstDeclaration *last = outer, *rest = outer->next;
        for (const AstStatement *statement = *end; statement; statement = statement->next)
            if (statement->kind == AST_DECLARATION)
                last = last->next = statement->declaration;
            else if (statement->kind == AST_EXPRESSION && statement->expression->kind == AST_STRUCT)
                last = last->next = DECLARATION(AST_VARIABLES, statement->range, NULL, NULL, statement->expression);
        last->next = rest;
        *end = NULL;
    }
}
