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
    uint32_t space; /* inputs, outputs, and the outputs of index 1 are numbered apart */
    uint32_t component;
    bool takes_whole_locations; /* as a matrix or struct does */
} Occupant;

/* One location. */
typedef struct {
    const Occupant *components[COMPONENTS], *first;
    const Type *types[COMPONENTS]; /* of the scalar or vector that has a value there, if any does */
    const Type *type;              /* of the first occupant's components */
    uint32_t location;
} LocationSlot;

/* Where the variables of one stage lie. */
typedef struct {
    Map slots;
    VECTOR(const LocationSlot *) inputs;
} Locations;

/* Returns one for each unit. `peers` leads from an output to the input of the same name, and back; where either lacks a
 * location, the two get the same. */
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
