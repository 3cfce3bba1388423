/* GL_EXT_descriptor_heap and the buffer types of GL_EXT_structured_descriptor_heap: what may lie in a heap. */
#ifndef SEMA_RESOURCES_DESCRIPTOR_HEAP_H
#define SEMA_RESOURCES_DESCRIPTOR_HEAP_H

#include "sema/analyzer/analyzer.h"

/* For a 'uniform' or a 'buffer'. Returns whether it is in a heap, and so has been checked in full. */
bool check_heap_array(Sema *sema, Variable *variable);

/* `type` is no array. Reports it and returns false if no heap can hold it. */
bool check_heap_descriptor(Sema *sema, const Type *type, QualifierSet qualifiers, Range range);

/* Returns false after an error. */
bool check_heap_argument(Sema *sema, const Variable *parameter, const Expression *argument);

/* Returns whether the block has 'buffer_type', and so declares a type and no variable. */
bool declare_buffer_type(Sema *sema, const Type *block, const AstDeclarator *instance);

#endif
