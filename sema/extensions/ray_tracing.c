/* The ray tracing extensions: payloads, hit attributes and callable data. GLSL names one by its location where
 * SPIR-V wants the variable, so locations are looked up here. Only for GL_NV_ray_tracing do they reach the module. */
#include "sema/analyzer/rules.h"
#include "sema/interface/builtin_variable.h"
#include "sema/resources/storage.h"

/* Incoming and outgoing variables share their locations. */
static SpvStorageClass outgoing_class(SpvStorageClass storage_class)
{
    return storage_class == SpvStorageClassIncomingRayPayloadKHR     ? SpvStorageClassRayPayloadKHR
           : storage_class == SpvStorageClassIncomingCallableDataKHR ? SpvStorageClassCallableDataKHR
                                                                     : storage_class;
}

static Map *ray_locations(Sema *sema)
{
    return EXTENSION_STATE(sema->unit, EXT_ray_tracing, Map);
}

static void claim_location(Sema *sema, Variable *variable, const LayoutSetting *location)
{
    MapKey key = {outgoing_class(variable->storage_class), location->value};
    const Variable *earlier = map_find(ray_locations(sema), key);
    if (earlier) {
        report_error(sema->context, location->range, "location %u is already used by '%s'", location->value,
                     interface_name(earlier));
        report_note(sema->context, earlier->range, "it is declared here");
        return;
    }
    map_store(sema->arena, ray_locations(sema), key, variable);
    if (is_extension_requested(sema->context, EXTENSION_NV_ray_tracing, location->range.begin)) {
        variable->assigned->location = assignment(location->value);
        variable->is_kept = true;
    }
}

static void check_ray_variable(Sema *sema, Variable *variable)
{
    SpvStorageClass storage_class = variable->storage_class;
    const char *storage = qualifier_name(variable->qualifiers.storage);
    if (storage_class != outgoing_class(storage_class) || storage_class == SpvStorageClassHitAttributeKHR)
        check_only_one_in_class(sema, variable, arena_format(sema->arena, "'%s'", storage));
    if (storage_class == SpvStorageClassRayPayloadKHR && sema->context->stage == STAGE_ANY_HIT)
        variable->is_stray = !report_pedantic(sema->context, variable->range,
                                              "any-hit shaders have no '%s' variables: use 'rayPayloadIn%s'", storage,
                                              storage + strlen("rayPayload"));
    if (is_unsized(variable->type))
        report_pedantic(sema->context, variable->range, "the array '%s' needs a size", variable->name->text);
    const LayoutSetting *location = find_layout(variable->qualifiers.layout, LAYOUT_location);
    if (location)
        claim_location(sema, variable, location);
}

const QualifierRules ray_data_qualifier = {check_ray_variable};

/* The variable at the location, or NULL. */
static Variable *find_located(Sema *sema, const Expression *location, Qualifier storage, Reporter *report)
{
    if (location->constness != CONSTNESS_CONSTANT) {
        report_error(sema->context, location->range, "the location of a '%s' cannot be a specialization constant",
                     qualifier_name(storage));
        return NULL;
    }
    int64_t value = constant_integer(location->constant, 0);
    Variable *variable = map_find(ray_locations(sema), (MapKey){qualifier_rows[storage].enumerant, (uint64_t)value});
    if (!variable && report(sema->context, location->range, "no '%s' variable has location %lld",
                            qualifier_name(storage), (long long)value))
        report_note(sema->context, NO_RANGE, "declare one with 'layout(location = %lld) %s' before this call",
                    (long long)value, qualifier_name(storage));
    return variable;
}

/* Puts the variable at the location in place of the argument that names it. */
static void resolve_location(Sema *sema, Expression **argument, Qualifier storage)
{
    Variable *variable = find_located(sema, *argument, storage, report_error);
    if (variable)
        *argument = variable_expression(sema->arena, variable, (*argument)->range);
}

void verify_payload_location(Sema *sema, Expression *call, const CheckRow *check)
{
    resolve_location(sema, &call->operands[check->parameter], QUALIFIER_rayPayloadEXT);
}

void verify_callable_location(Sema *sema, Expression *call, const CheckRow *check)
{
    resolve_location(sema, &call->operands[check->parameter], QUALIFIER_callableDataEXT);
}

/* Each kind of hit object has its own storage class for attributes. */
void verify_attribute_location(Sema *sema, Expression *call, const CheckRow *check)
{
    bool is_older = call->operands[0]->type->opcode == SpvOpTypeHitObjectNV;
    resolve_location(sema, &call->operands[check->parameter],
                     is_older ? QUALIFIER_hitObjectAttributeNV : QUALIFIER_hitObjectAttributeEXT);
}

/* GL_NV_ray_tracing passes the number on, and glslc does not ask whether a variable has it. */
void verify_payload_number(Sema *sema, Expression *call, const CheckRow *check)
{
    find_located(sema, call->operands[check->parameter], QUALIFIER_rayPayloadNV, report_pedantic);
}

void verify_callable_number(Sema *sema, Expression *call, const CheckRow *check)
{
    find_located(sema, call->operands[check->parameter], QUALIFIER_callableDataNV, report_pedantic);
}

/* SPIR-V lacks gl_ObjectToWorld3x4EXT and gl_WorldToObject3x4EXT. Each is the transpose of the one without "3x4". */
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
