#include "sema/statements/empty_body.h"

/* Whether the text from the keyword to the semicolon is one pair of parentheses, or for an 'else' nothing. Otherwise
 * the body is a macro that expands to nothing, or it has a comment or a line of its own, and is empty on purpose. */
static bool follows_header(const SourceTable *sources, const AstStatement *owner, Location semicolon, bool is_else)
{
    const Source *source = source_at(sources, semicolon);
    if (expansion_at(sources, semicolon) || owner->range.end < source->base || owner->range.end > semicolon)
        return false;
    const char *start = source->text + (owner->range.end - source->base),
               *end = source->text + (semicolon - source->base);
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    if (is_else)
        return end - start >= 4 && memcmp(end - 4, "else", 4) == 0;
    for (int depth = 0; start < end; start++) {
        depth += (*start == '(') - (*start == ')');
        if (*start == ')' && !depth)
            return start + 1 == end;
    }
    return false;
}

static void check_body(Context *context, const AstStatement *owner, const AstStatement *body, const char *keyword)
{
    if (body->kind == AST_EMPTY && follows_header(&context->sources, owner, body->range.begin, body != owner->body) &&
        report_advice(context, WARNING_EMPTY_BODY, body->range, "this semicolon is the whole body of the '%s'",
                      keyword))
        report_label(context, "remove it, or write '{}' if that is meant");
}

/* A loop may do all its work in its header, so it is suspect only if a block follows it. */
void check_empty_bodies(Context *context, const AstStatement *syntax)
{
    if ((syntax->kind == AST_FOR || syntax->kind == AST_WHILE) && syntax->next && syntax->next->kind == AST_COMPOUND)
        check_body(context, syntax, syntax->body, syntax->kind == AST_FOR ? "for" : "while");
    for (; syntax && syntax->kind == AST_IF; syntax = syntax->otherwise)
        check_body(context, syntax, syntax->otherwise ? syntax->otherwise : syntax->body,
                   syntax->otherwise ? "else" : "if");
}
