/* Specialization constants (GLSL 4.60, 4.11). */
#ifndef SEMA_DECLARATIONS_SPECIALIZATION_H
#define SEMA_DECLARATIONS_SPECIALIZATION_H

#include "sema/analyzer/analyzer.h"

/* Gives a constant the 'constant_id' of these qualifiers, if they have one. */
void apply_constant_id(Sema *sema, Variable *variable, const Qualifiers *qualifiers);

#endif
