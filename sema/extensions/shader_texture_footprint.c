/* GL_NV_shader_texture_footprint: its two built-in structs. The constant tables have no structs, so each is made when a
 * shader first names it. */
#include "sema/analyzer/rules.h"
#include "sema/program/builtin.h"
#include "sema/program/image.h"

static const char name_prefix[] = "gl_TextureFootprint";

typedef struct {
    const Type *by_dimensions[4];
} Footprints;

static const Type *make_footprint(Sema *sema, AstWord word, uint32_t dimensions)
{
    const struct {
        const char *name;
        uint32_t size;
    } members[] = {{"anchor", dimensions}, {"offset", dimensions}, {"mask", 2}, {"lod", 1}, {"granularity", 1}};
    Type *type = new_struct_type(sema, word.name, word.range);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        add_member(
            sema, type,
            (Member){.name = intern_name(sema->arena, &sema->context->names, members[i].name, strlen(members[i].name)),
                     .range = word.range,
                     .type = vector_type(SCALAR_UINT, members[i].size),
                     .qualifiers.precision = PRECISION_HIGH});
    complete_struct_type(sema->types, type);
    return type;
}

static const Type *instantiate(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    uint32_t dimensions = strchr(definition_text + generic->name, '3') ? 3 : 2;
    const Type **type =
        &EXTENSION_STATE(sema->unit, NV_shader_texture_footprint, Footprints)->by_dimensions[dimensions];
    if (!*type)
        *type = make_footprint(sema, syntax->word, dimensions);
    return *type;
}

const TypeRules footprint_type = {.instantiate = instantiate};

/* No struct of a shader's own has a name that begins with 'gl_'. */
bool is_any_footprint(const Type *type)
{
    return type->kind == TYPE_STRUCT && type->structure->name &&
           strncmp(type->structure->name->text, name_prefix, strlen(name_prefix)) == 0;
}

void verify_footprint(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *footprint = call->operands[check->parameter];
    const Type *sampler = call->operands[0]->type;
    if (part_type(footprint->type, 0)->rows != spatial_coordinates(sampler))
        report_error(sema->context, footprint->range, "the footprint of a '%s' is a '%s%uDNV', not a '%s'",
                     TYPE_NAME(sampler), name_prefix, spatial_coordinates(sampler), TYPE_NAME(footprint->type));
}
