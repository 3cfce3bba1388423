/* What a stage forbids of an access that is otherwise readable or writable. Each function reports it. */
#ifndef SEMA_INTERFACE_OUTPUT_ACCESS_H
#define SEMA_INTERFACE_OUTPUT_ACCESS_H

#include "sema/analyzer/analyzer.h"

bool check_stage_write(Sema *sema, const Expression *target);
bool check_stage_read(Sema *sema, const Expression *source);

#endif
