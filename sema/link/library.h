/* A module without an entry point, for another linker: it exports the functions that it defines, and imports those that
 * it only calls (SPIR-V 1.6, 2.13). */
#ifndef SEMA_LINK_LIBRARY_H
#define SEMA_LINK_LIBRARY_H

#include "sema/analyzer/unit.h"

void make_library(Unit *unit);

#endif
