#include "sema/program/access.h"

#include "sema/program/overlay.h"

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
    if (root->kind != EXPRESSION_DEREFERENCE)
        return SpvStorageClassMax;
    return is_block_handle(root->operands[0]->type) ? block_storage_class(root->type)
                                                    : SpvStorageClassPhysicalStorageBuffer;
}

const Qualifiers *declared_qualifiers(const Expression *expression)
{
    while (expression->kind != EXPRESSION_VARIABLE && expression->kind != EXPRESSION_MEMBER)
        expression = expression->operands[0];
    return expression->kind == EXPRESSION_MEMBER ? &member_of(expression)->qualifiers
                                                 : &expression->variable->qualifiers;
}

const Variable *accessed_overlay(const Expression *expression)
{
    const Expression *root = storage_root(expression);
    return root->kind == EXPRESSION_VARIABLE && is_overlay(root->variable) ? root->variable : NULL;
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
