/* Rules of particular stages about reading and writing inputs and outputs. Each returns false after an error. */
#ifndef SEMA_INTERFACE_OUTPUT_ACCESS_H
#define SEMA_INTERFACE_OUTPUT_ACCESS_H

#include "sema/analyzer/analyzer.h"

bool check_stage_write(Sema *sema, const Expression *target);
bool check_stage_read(Sema *sema, const Expression *source);

#endif
