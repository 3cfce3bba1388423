#include "sema/analyzer/unit.h"

#include "sema/analyzer/nodes.h"

void *extension_state(Unit *unit, Extension extension, size_t size)
{
    void *state = map_find(&unit->extension_states, (MapKey){extension, 0});
    if (!state)
        map_store(unit->arena, &unit->extension_states, (MapKey){extension, 0},
                  state = arena_allocate(unit->arena, size));
    return state;
}

void size_by_use(Unit *unit, const Type *type)
{
    if (is_unsized(type))
        PUSH(unit->arena, &unit->sized_by_use, type);
    size_implicitly(type);
}

void add_mode(Unit *unit, uint32_t mode, const uint32_t *value)
{
    const Expression *operand =
        value ? literal_expression(unit->arena, scalar_constant(unit->arena, SCALAR_UINT, *value), NO_RANGE) : NULL;
    PUSH(unit->arena, &unit->program.modes,
         (ExecutionMode){.mode = mode,
                         .operands = arena_copy(unit->arena, &operand, sizeof(Expression *)),
                         .operand_count = value != NULL});
}
