/* What a stage's inputs and outputs may be (GLSL 4.60, 4.3.4 and 4.3.6; ESSL 3.20, the same sections). */
#ifndef SEMA_INTERFACE_INPUTS_OUTPUTS_H
#define SEMA_INTERFACE_INPUTS_OUTPUTS_H

#include "sema/analyzer/analyzer.h"

void check_empty_stage_declaration(Sema *sema, const Qualifiers *qualifiers, Range range);
void check_stage_variable(Sema *sema, Variable *variable);

#endif
