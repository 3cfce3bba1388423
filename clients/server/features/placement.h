/* Where the members of blocks, and of the structs in them, lie in memory. */
#ifndef CLIENTS_SERVER_FEATURES_PLACEMENT_H
#define CLIENTS_SERVER_FEATURES_PLACEMENT_H

#include "clients/server/features/describe.h"
#include "sema/program/memory_layout.h"

typedef struct {
    const char *packing;      /* such as "std140" */
    uint64_t offset, padding; /* the padding is what lies unused before it */
    Extent extent;
} Placement;
typedef VECTOR(Placement) Placements;

/* By Structure: the rules of the blocks that it is or is in, unless an OpenGL driver chooses their layout. */
Map find_layout_rules(const Analysis *analysis);
/* One for each of the rules that its structure has. */
Placements place_member(Arena *arena, const Map *rules, const Mention *member);
/* As in "In std140: offset 64, size 32, stride 16.", with a line for each. */
const char *describe_placements(Arena *arena, const Placements *placements, const Member *member);

#endif
