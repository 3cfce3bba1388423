/* What an OpenGL driver asks of the stages of one program, beyond what SPIR-V asks. */
#ifndef SEMA_LINK_DRIVER_RULES_H
#define SEMA_LINK_DRIVER_RULES_H

#include "sema/analyzer/unit.h"

/* `peers` pairs the outputs and inputs of one name. */
void check_driver_rules(const Pipeline *pipeline, const Map *peers);

#endif
