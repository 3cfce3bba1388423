/* GL_EXT_ray_tracing: payloads, hit attributes and callable data. GLSL names one by its location where SPIR-V wants the
 * variable, so locations are looked up here and never reach the module. */
#include "sema/analyzer/rules.h"
#include "sema/interface/builtin_variable.h"
#include "sema/resources/storage.h"

/* Incoming and outgoing variables share their locations. */
static MapKey location_key(bool is_callable_data, uint64_t location)
{
    return (MapKey){is_callable_data, location};
}

static Map *ray_locations(Sema *sema)
{
    return EXTENSION_STATE(sema->unit, EXT_ray_tracing, Map);
}

static void check_ray_variable(Sema *sema, Variable *variable)
{
    if (variable->storage_class != SpvStorageClassRayPayloadKHR &&
        variable->storage_class != SpvStorageClassCallableDataKHR)
        check_alone(sema, variable, arena_format(sema->arena, "'%s'", qualifier_name(variable->qualifiers.storage)));
    const LayoutSetting *location = find_layout(variable->qualifiers.layout, LAYOUT_location);
    if (variable->storage_class == SpvStorageClassRayPayloadKHR && sema->context->stage == STAGE_ANY_HIT)
        variable->is_stray = !report_pedantic(
            sema->context, variable->range, "any-hit shaders have no 'rayPayloadEXT' variables: use 'rayPayloadInEXT'");
    if (is_unsized(variable->type))
        report_pedantic(sema->context, variable->range, "the array '%s' needs a size", variable->name->text);
    if (!location)
        return;
    MapKey key = location_key(variable->storage_class == SpvStorageClassCallableDataKHR ||
                                  variable->storage_class == SpvStorageClassIncomingCallableDataKHR,
                              location->value);
    const Variable *earlier = map_find(ray_locations(sema), key);
    if (earlier) {
        report_error(sema->context, location->range, "location %u is already used by '%s'", location->value,
                     interface_name(earlier));
        report_note(sema->context, earlier->range, "it is declared here");
    } else {
        map_store(sema->arena, ray_locations(sema), key, variable);
    }
}

const QualifierRules ray_data_qualifier = {check_ray_variable};

/* Puts the variable at the location in place of the argument that names it. */
static void resolve_location(Sema *sema, Expression **argument, Qualifier storage)
{
    const Expression *location = *argument;
    if (location->constness != CONSTNESS_CONSTANT) {
        report_error(sema->context, location->range, "the location of a '%s' cannot be a specialization constant",
                     qualifier_name(storage));
        return;
    }
    int64_t value = constant_integer(location->constant, 0);
    Variable *variable =
        map_find(ray_locations(sema), location_key(storage == QUALIFIER_callableDataEXT, (uint64_t)value));
    if (variable) {
        *argument = variable_expression(sema->arena, variable, location->range);
        return;
    }
    report_error(sema->context, location->range, "no '%s' variable has location %lld", qualifier_name(storage),
                 (long long)value);
    report_note(sema->context, NO_RANGE, "declare one with 'layout(location = %lld) %s' before this call",
                (long long)value, qualifier_name(storage));
}

void verify_payload_location(Sema *sema, Expression *call, const CheckRow *check)
{
    resolve_location(sema, &call->operands[check->parameter], QUALIFIER_rayPayloadEXT);
}

void verify_callable_location(Sema *sema, Expression *call, const CheckRow *check)
{
    resolve_location(sema, &call->operands[check->parameter], QUALIFIER_callableDataEXT);
}

/* gl_ObjectToWorld3x4EXT and its fellow, which SPIR-V lacks: the transpose of the built-in without "3x4". */
Expression *use_transposed_variable(Sema *sema, const Variable *variable, Range range)
{
    bool is_to_world = variable->builtin->builtin == SpvBuiltInObjectToWorldKHR;
    Name *name = intern(sema->context, is_to_world ? "gl_ObjectToWorldEXT" : "gl_WorldToObjectEXT");
    const Symbol *symbol = find_symbol(sema, name, range);
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return silent_error(sema, range);
    Expression *matrix = variable_expression(sema->arena, symbol->variable, range);
    Builtin transpose = {&function_rows[intern(sema->context, "transpose")->word->function], {matrix->type}};
    Expression *result = NEW_EXPRESSION(EXPRESSION_BUILTIN, variable->type, range, matrix);
    result->builtin = arena_copy(sema->arena, &transpose, sizeof transpose);
    return result;
}
