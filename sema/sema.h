/* Sema says what a shader means, and finds every error that it can have. It works in three steps: analysis makes a unit
 * of one source, linking makes a stage of units, and linking again makes a pipeline of stages. Each step runs even
 * after errors, so that all are reported. This header is the first step, and link/link.h the others. */
#ifndef SEMA_SEMA_H
#define SEMA_SEMA_H

#include "parser/parser.h"
#include "sema/analyzer/unit.h"

Unit *analyze_unit(Context *context, const AstShader *shader);

#endif
