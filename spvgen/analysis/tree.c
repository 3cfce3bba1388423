#include "spvgen/analysis/tree.h"

/* Whether a 'break' or 'continue' in the statements may leave the loop that they are the body of. */
static bool has_jump(const Statement *statements)
{
    for (const Statement *next = statements; next; next = next->next) {
        const Statement *statement = next;
        StatementKind kind = statement->kind;
        for (; kind == STATEMENT_IF && is_else_if(statement->otherwise); statement = statement->otherwise)
            if (has_jump(statement->body))
                return true;
        if (kind == STATEMENT_BREAK || kind == STATEMENT_CONTINUE || kind == STATEMENT_SWITCH ||
            (kind != STATEMENT_LOOP && has_jump(statement->body)) ||
            (kind == STATEMENT_IF && has_jump(statement->otherwise)))
            return true;
    }
    return false;
}

bool is_loop_in_name_only(const Statement *loop)
{
    const Expression *condition = loop->expression;
    return condition && condition->constness == CONSTNESS_CONSTANT && !condition->constant->bits[0] &&
           !(loop->loop.tests_last && has_jump(loop->body));
}

/* The first operand is followed in a loop, because a chain of operators leans that way. */
bool may_use(const Expression *expression, const Variable *variable)
{
    for (; !expression->constness; expression = expression->operands[0]) {
        if (expression->kind == EXPRESSION_VARIABLE)
            return expression->variable == variable;
        if (variable->is_global && (expression->kind == EXPRESSION_CALL || expression->kind == EXPRESSION_FUNCTION))
            return true;
        if (!expression->operand_count)
            break;
        for (uint32_t i = 1; i < expression->operand_count; i++)
            if (may_use(expression->operands[i], variable))
                return true;
    }
    return false;
}
