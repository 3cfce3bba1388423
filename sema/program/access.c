#include "sema/program/access.h"

const Expression *storage_root(const Expression *expression)
{
    while (is_access(expression) || expression->kind == EXPRESSION_NONUNIFORM)
        expression = expression->operands[0];
    return expression;
}

SpvStorageClass access_storage_class(const Expression *expression)
{
    const Expression *root = storage_root(expression);
    if (root->kind == EXPRESSION_VARIABLE && !root->constness)
        return root->variable->storage_class;
    return root->kind == EXPRESSION_DEREFERENCE ? SpvStorageClassPhysicalStorageBuffer : SpvStorageClassMax;
}

QualifierSet access_qualifiers(const Expression *expression)
{
    QualifierSet set = 0;
    const Expression *root = expression;
    for (; is_access(root) || root->kind == EXPRESSION_NONUNIFORM; root = root->operands[0])
        if (root->kind == EXPRESSION_MEMBER)
            set |= member_of(root)->qualifiers.words;
    if (root->kind == EXPRESSION_VARIABLE)
        return set | root->variable->qualifiers.words;
    return root->kind == EXPRESSION_DEREFERENCE ? set | root->qualifiers : set;
}
