/* The locations and components of inputs and outputs (GLSL 4.60, 4.4.1 and 4.4.2), once every array has its size. */
#ifndef SEMA_LINK_LOCATIONS_H
#define SEMA_LINK_LOCATIONS_H

#include "sema/analyzer/unit.h"

enum { COMPONENTS = 4 };

/* A variable or block member that takes locations. */
typedef struct {
    const char *name;
    Range range;
    Variable *variable;
    QualifierSet interpolation;
    uint32_t space; /* 0 for inputs, 1 for outputs, 2 for outputs with 'index = 1'; each has its own locations */
    uint32_t component;
    bool takes_whole_locations; /* as a matrix or struct does */
} Occupant;

/* One location. */
typedef struct {
    const Occupant *components[COMPONENTS], *first;
    const Type *types[COMPONENTS]; /* of the scalar or vector stored in each component; NULL if it holds no value */
    const Type *type;              /* of the first occupant's components */
    uint32_t location;
} LocationSlot;

/* The locations that one stage uses. */
typedef struct {
    Map slots;
    VECTOR(const LocationSlot *) inputs;
} Locations;

/* Returns an array with an element for each unit. `peers` maps an output to the input of the same name, and that input
 * back to the output. A variable without an explicit location takes its peer's. */
Locations *assign_locations(const Pipeline *pipeline, const Map *peers);

static inline Variable *peer_of(const Map *peers, const Variable *variable)
{
    return map_find(peers, (MapKey){(uintptr_t)variable, 0});
}

static inline const LocationSlot *output_slot(const Locations *locations, uint32_t location)
{
    return map_find(&locations->slots, (MapKey){1, location});
}

/* Whether the outputs of the unit at this index go to the next unit's inputs. */
bool feeds_next(const Pipeline *pipeline, uint32_t index);

#endif
