/* The rules of each storage class for the variables and blocks in it (GLSL 4.60, 4.3.4 to 4.3.8 and 4.4.3). */
#ifndef SEMA_RESOURCES_STORAGE_H
#define SEMA_RESOURCES_STORAGE_H

#include "sema/analyzer/analyzer.h"

/* The name that the application sees: a block's name, or else the variable's. */
const char *interface_name(const Variable *variable);
bool is_descriptor(const Variable *variable);
/* Whether the variable must have a binding, and the shader gives it none. */
bool needs_binding(const Context *context, const Variable *variable);
/* The first variable that was declared in this one's storage class, which may be itself. */
const Variable *first_of_class(Sema *sema, Variable *variable);
/* Reports the variable unless it is the first in its storage class. `what` completes "a shader can have only one". */
void check_only_one_in_class(Sema *sema, Variable *variable, const char *what);
void check_essl_size(Sema *sema, const Variable *variable);
/* Applies the rules of its storage class to a variable or block that was just declared. */
void check_interface_variable(Sema *sema, Variable *variable);
/* Reports an array that this version of the language can only index with a constant. */
void check_variable_index(Sema *sema, const Expression *array, Range index);

#endif
