/* GL_EXT_ray_tracing: payloads, hit attributes and callable data. GLSL names one by its location where SPIR-V wants the
 * variable, so locations are looked up here and never reach the module. */
#include "sema/builtins/builtin.h"
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"

/* Incoming and outgoing variables share their locations. */
static MapKey location_key(bool is_callable_data, uint64_t location)
{
    return (MapKey){is_callable_data, location};
}

void check_ray_variable(Sema *sema, Variable *variable)
{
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
    const Variable *earlier = map_find(&sema->declarations.ray_locations, key);
    if (earlier) {
        report_error(sema->context, location->range, "location %u is already used by '%s'", location->value,
                     interface_name(earlier));
        report_note(sema->context, earlier->range, "it is declared here");
    } else {
        map_store(sema->arena, &sema->declarations.ray_locations, key, variable);
    }
}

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
    Variable *variable = map_find(&sema->declarations.ray_locations,
                                  location_key(storage == QUALIFIER_callableDataEXT, (uint64_t)value));
    if (variable) {
        *argument = variable_expression(sema, variable, location->range);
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

/* GL_EXT_ray_query: SPIR-V takes 'committed' as a plain constant. */
void verify_unspecialized(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter];
    if (argument->constness != CONSTNESS_CONSTANT)
        report_error(sema->context, argument->range, "the argument '%s' of '%s' cannot be a specialization constant",
                     definition_text + builtin_parameter(call, check->parameter)->name, builtin_name(call));
}

/* A built-in that the shader declares with 'spirv_decorate' has a row without a name. */
bool is_transposed_variable(const Variable *variable)
{
    return variable->type->kind == TYPE_MATRIX && variable->type->columns == 3 && variable->builtin->name;
}

Expression *use_transposed_variable(Sema *sema, const Variable *variable, Range range)
{
    bool is_to_world = variable->builtin->builtin == SpvBuiltInObjectToWorldKHR;
    Name *name = intern(sema->context, is_to_world ? "gl_ObjectToWorldEXT" : "gl_WorldToObjectEXT");
    const Symbol *symbol = find_symbol(sema, name, range);
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return silent_error(sema, range);
    Expression *matrix = variable_expression(sema, symbol->variable, range);
    Builtin transpose = {&function_rows[intern(sema->context, "transpose")->word->function], {matrix->type}};
    Expression *result = NEW_EXPRESSION(EXPRESSION_BUILTIN, variable->type, range, matrix);
    result->builtin = arena_copy(sema->arena, &transpose, sizeof transpose);
    return result;
}
