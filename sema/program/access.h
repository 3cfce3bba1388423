/* An access is a variable or a dereference, and a path of members, indices and swizzles into it. */
#ifndef SEMA_PROGRAM_ACCESS_H
#define SEMA_PROGRAM_ACCESS_H

#include "sema/program/program.h"

/* The variable, dereference or temporary at the bottom of an access. */
const Expression *storage_root(const Expression *expression);
/* Where the expression's value lives; SpvStorageClassMax if it is a temporary. */
SpvStorageClass access_storage_class(const Expression *expression);
/* Every qualifier of the variable, and of each block and member, that an access goes through. */
QualifierSet access_qualifiers(const Expression *expression);
/* The qualifiers of the variable or member that declares this handle, or the array that it is an element of. */
const Qualifiers *declared_qualifiers(const Expression *expression);
/* The variable that the access starts from, if that is an overlay; else NULL. */
const Variable *accessed_overlay(const Expression *expression);

/* The storage class that the block's storage qualifier stands for. */
static inline SpvStorageClass block_storage_class(const Type *block)
{
    return qualifier_rows[block->structure->qualifiers.storage].enumerant;
}

#endif
