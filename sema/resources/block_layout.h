/* The layout qualifiers of uniform, buffer and shared blocks (GLSL 4.60, 4.4.5), and where they put each member. */
#ifndef SEMA_RESOURCES_BLOCK_LAYOUT_H
#define SEMA_RESOURCES_BLOCK_LAYOUT_H

#include "sema/analyzer/analyzer.h"

/* 'layout(...) uniform;' and its like. */
void set_block_defaults(Sema *sema, Qualifiers *qualifiers);
/* Checks a block's own settings, and adds the defaults and those of the forward declaration, which may be NULL. */
BlockNote settle_block_layout(Sema *sema, Qualifiers *qualifiers, const Qualifiers *forward);
/* Sizes the arrays that were left without one, and then checks where each member lies. */
void finish_blocks(Unit *unit);

#endif
