/* Checks each 'in' or 'out' variable that a shader declares, and adds it to the stage's interface. The rules apply to
 * an Item: a variable or one block member, without its array over vertices. They cover its qualifiers and its type. In
 * a fragment shader, for example:
 *
 *     in int count;         // error: an integer cannot be interpolated, so it must be 'flat'
 *     flat in bool seen;    // error: no input or output can hold a bool
 *
 * Locations are assigned later, in link/locations.c. */
#include "sema/interface/inputs_outputs.h"

#include "sema/analyzer/rules.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/feedback.h"
#include "sema/interface/invariance.h"
#include "sema/interface/redeclaration.h"
#include "sema/interface/stage_variable.h"
#include "sema/qualifiers/qualifier.h"

enum {
    INTEGER_SCALARS = (2u << SCALAR_UINT64) - (1u << SCALAR_INT8),
    MATRIX_ONLY_SCALARS = 1u << SCALAR_BFLOAT16 | 1u << SCALAR_FLOAT_E5M2 | 1u << SCALAR_FLOAT_E4M3,
};

/* These decide whether a variable is arrayed, so they qualify a whole block and never a single member. */
#define ARRAYING_QUALIFIERS (QUALIFIER_BIT(patch) | QUALIFIERS_per_vertex)

/* A variable, or one member of a block. */
typedef struct {
    const char *name;
    Range range;
    const Type *type; /* without the array over vertices */
    Qualifiers *qualifiers;
    const Variable *variable;
} Item;

static const char *describe_interface(Sema *sema, const Variable *variable)
{
    const char *stage = stage_description(sema->context->stage);
    return arena_format(sema->arena, "%s %s shader %s", strchr("aeiou", *stage) ? "an" : "a", stage,
                        is_output(variable) ? "output" : "input");
}

/* Whether this is a vertex input or a fragment output, which connects to the application and not to another stage. */
static bool is_pipeline_end(const Sema *sema, const Variable *variable)
{
    return sema->context->stage == (is_output(variable) ? STAGE_FRAGMENT : STAGE_VERTEX);
}

static QualifierSet allowed_qualifiers(const Sema *sema, const Variable *variable)
{
    Stage stage = sema->context->stage;
    QualifierSet forbidden = 0;
    if (is_pipeline_end(sema, variable))
        forbidden |= qualifiers_of_group(GROUP_INTERPOLATION) | qualifiers_of_group(GROUP_AUXILIARY);
    if (stage != (is_output(variable) ? STAGE_TESS_CONTROL : STAGE_TESS_EVALUATION))
        forbidden |= QUALIFIER_BIT(patch);
    if (!is_output(variable))
        forbidden |= QUALIFIERS_per_view | (stage == STAGE_MESH ? QUALIFIERS_per_primitive : 0);
    if (!can_be_invariant(sema->context, variable->qualifiers.storage))
        forbidden |= QUALIFIER_BIT(invariant);
    return ~forbidden;
}

static void restrict_stage_qualifiers(Sema *sema, const Variable *variable, Qualifiers *qualifiers)
{
    QualifierSet allowed = allowed_qualifiers(sema, variable);
    if (qualifiers->words & ~allowed)
        restrict_qualifiers(sema, qualifiers, allowed, describe_interface(sema, variable));
}

static bool has_own_variables(const Context *context, Qualifier storage)
{
    return is_available(context, storage == QUALIFIER_out ? FEATURE_own_outputs : FEATURE_own_inputs, 0);
}

/* Whether to tolerate an input or output in a stage that has none. A header that several stages include may declare
 * one, and glslc rejects that only in some stages. */
static bool may_be_stray(const Context *context, const Variable *variable)
{
    return !context->options.pedantic &&
           is_available(context, is_output(variable) ? FEATURE_stray_outputs : FEATURE_stray_inputs, 0);
}

void check_empty_stage_declaration(Sema *sema, const Qualifiers *qualifiers, Range range)
{
    Variable nameless = {.qualifiers = *qualifiers, .storage_class = qualifier_rows[qualifiers->storage].enumerant};
    if (has_own_variables(sema->context, qualifiers->storage))
        restrict_stage_qualifiers(sema, &nameless, &nameless.qualifiers);
    else if (!may_be_stray(sema->context, &nameless))
        report_error(sema->context, range, "%s shaders have no '%s' variables of their own: remove this declaration",
                     stage_description(sema->context->stage), qualifier_name(qualifiers->storage));
}

/* GLSL 4.60, 4.5 and GL_EXT_fragment_shader_barycentric, 4.5: 'patch' and per-vertex variables are not interpolated. */
static void check_combination(Sema *sema, const Item *item, QualifierSet words)
{
    QualifierSet first = words & ARRAYING_QUALIFIERS;
    QualifierSet second =
        words & qualifiers_of_group(first & QUALIFIER_BIT(patch) ? GROUP_INTERPOLATION : GROUP_AUXILIARY);
    if (first && second && (first | second) & item->qualifiers->words)
        /* glslc compares a member's qualifiers only with each other. */
        (first & item->qualifiers->words ? report_error : report_pedantic)(
            sema->context, item->range, "'%s' is '%s', so it cannot also be '%s'", item->name,
            qualifier_name(first_qualifier(first)), qualifier_name(first_qualifier(second)));
    else if (words & QUALIFIERS_explicit && second)
        report_pedantic(sema->context, item->range, "'%s' is not interpolated, so it cannot be '%s'", item->name,
                        qualifier_name(first_qualifier(second)));
}

static bool has_nested_member(const Type *type)
{
    FOR_EACH(member, &type->structure->members)
        if (member->type->kind == TYPE_ARRAY || member->type->kind == TYPE_STRUCT)
            return true;
    return false;
}

/* ESSL limits how deep the aggregates that pass between stages nest. */
static const char *essl_nesting_fault(const Type *type)
{
    if (is_array_of_arrays(type))
        return "an array of arrays in GLSL ES";
    if (type->kind == TYPE_ARRAY && type->element->kind == TYPE_STRUCT)
        return "an array of structs in GLSL ES";
    return type->kind == TYPE_STRUCT && has_nested_member(type) ? "a struct with an array or a struct in it in GLSL ES"
                                                                : NULL;
}

static const char *pipeline_end_fault(const Sema *sema, const Item *item)
{
    uint32_t contains = item->type->contains;
    if (contains & CONTAINS_STRUCT)
        return "a struct: declare each member by itself";
    if (!is_output(item->variable))
        return contains & CONTAINS_ARRAY && !has_feature(sema, FEATURE_array_attributes, item->range)
                   ? "an array in this version: declare each element by itself"
                   : NULL;
    if (contains & CONTAINS_MATRIX)
        return "a matrix: use an array of vectors";
    return contains & WIDE_SCALARS ? "of a 64-bit type: use a 32-bit one" : NULL;
}

/* Completes "it cannot be ...". NULL if the type is allowed. */
static const char *type_fault(Sema *sema, const Item *item)
{
    Stage stage = sema->context->stage;
    const Type *type = item->type;
    if (type->contains & 1u << SCALAR_BOOL)
        return "or hold a 'bool': use a 'uint'";
    if (type->contains & INTEGER_SCALARS && !has_feature(sema, FEATURE_integer_interfaces, item->range))
        return "an integer in this version: use a 'float'";
    if (type->contains & CONTAINS_STRUCT && !has_feature(sema, FEATURE_struct_interfaces, item->range))
        return "a struct in this version: declare each member by itself";
    if (type->contains & MATRIX_ONLY_SCALARS)
        return arena_format(sema->arena, "of type '%s'", TYPE_NAME(type));
    /* glslc sizes these unsized arrays by the largest index used, as in desktop GLSL. */
    bool is_sized_by_use =
        is_arrayed(sema->context, item->variable) || (stage == STAGE_TESS_EVALUATION && is_output(item->variable));
    if (is_es(sema->context) && is_unsized(type) && (!is_sized_by_use || sema->context->options.pedantic))
        return "an array without a size in GLSL ES";
    const char *fault = is_pipeline_end(sema, item->variable) ? pipeline_end_fault(sema, item) : NULL;
    /* glslc checks the nesting only in vertex and fragment shaders. */
    bool checks_nesting =
        sema->context->options.pedantic ? stage <= STAGE_FRAGMENT : stage == STAGE_VERTEX || stage == STAGE_FRAGMENT;
    if (!fault && is_es(sema->context) && !block_of(item->variable->type) && checks_nesting)
        return essl_nesting_fault(type);
    return fault;
}

static void check_flatness(Sema *sema, const Item *item, QualifierSet words)
{
    if (!(item->type->contains & (INTEGER_SCALARS | WIDE_SCALARS)) ||
        words & (QUALIFIER_BIT(flat) | QUALIFIERS_per_vertex))
        return;
    /* Vulkan requires Flat even on an explicitly interpolated or per-primitive input, so it is added here. It is also
     * added to block members: glslc does not require 'flat' on those, and a block in a header that two stages include
     * relies on that. */
    if (words & QUALIFIERS_explicit)
        item->qualifiers->words |= QUALIFIER_BIT(flat);
    else if (words & QUALIFIERS_per_primitive || (block_of(item->variable->type) && !sema->context->options.pedantic))
        item->qualifiers->words =
            (item->qualifiers->words & ~qualifiers_of_group(GROUP_INTERPOLATION)) | QUALIFIER_BIT(flat);
    else
        report_error(sema->context, item->range, "the %s '%s' must be 'flat': '%s' cannot be interpolated",
                     is_output(item->variable) ? "vertex output" : "fragment input", item->name, TYPE_NAME(item->type));
}

/* Returns false if its type is not allowed. */
static bool check_item(Sema *sema, const Item *item)
{
    const Variable *variable = item->variable;
    restrict_stage_qualifiers(sema, variable, item->qualifiers);
    QualifierSet words = item->qualifiers->words | variable->qualifiers.words;
    check_combination(sema, item, words);
    const char *fault = type_fault(sema, item);
    if (fault)
        report_error(sema->context, item->range, "'%s' is %s, so it cannot be %s", item->name,
                     describe_interface(sema, variable), fault);
    else if (is_output(variable)
                 ? sema->context->stage == STAGE_VERTEX && has_feature(sema, FEATURE_flat_outputs, item->range)
                 : sema->context->stage == STAGE_FRAGMENT)
        check_flatness(sema, item, words);
    else if (is_pipeline_end(sema, variable) && item->type->contains & 1u << SCALAR_DOUBLE)
        require_available(sema->context, FEATURE_double_vertex_inputs, item->range, "a vertex input of type '%s'",
                          TYPE_NAME(item->type));
    return !fault;
}

static void check_block(Sema *sema, Variable *variable, Structure *block)
{
    restrict_stage_qualifiers(sema, variable, &variable->qualifiers);
    if (is_es(sema->context) && is_unsized(type_per_vertex(sema->context, variable)))
        report_error(sema->context, variable->range, "the array '%s' needs a size in GLSL ES", variable->name->text);
    else if (is_es(sema->context) && is_array_of_arrays(type_per_vertex(sema->context, variable)))
        report_error(sema->context, variable->range,
                     "GLSL ES has no arrays of arrays of blocks: remove a dimension of '%s'", variable->name->text);
    QualifierSet of_whole = ARRAYING_QUALIFIERS;
    of_whole |= QUALIFIERS_per_task;
    FOR_EACH(member, &block->members) {
        restrict_qualifiers(sema, &member->qualifiers, ~of_whole | variable->qualifiers.words,
                            "a member: put it on the block");
        member->qualifiers.words |= variable->qualifiers.words & QUALIFIERS_per_view;
        if (member->qualifiers.words & QUALIFIERS_per_view)
            size_views(sema, member->type, member->name->text, member->range);
        check_item(sema, &(Item){member->name->text, member->range, member->type, &member->qualifiers, variable});
    }
}

static bool is_declarable(Sema *sema, Variable *variable)
{
    Context *context = sema->context;
    const Structure *block = block_of(variable->type);
    const char *storage = qualifier_name(variable->qualifiers.storage);
    bool is_foreign = !has_own_variables(context, variable->qualifiers.storage);
    bool is_tolerated = is_foreign && may_be_stray(context, variable);
    /* SPIR-V lets a ray tracing stage read such an input, so there it counts as an ordinary one. */
    variable->is_stray = is_tolerated && (is_output(variable) || context->stage < STAGE_RAY_GENERATION);
    if (is_foreign && !is_tolerated)
        report_error(context, variable->range, "%s shaders have no '%s' variables of their own: use a buffer for '%s'",
                     stage_description(context->stage), storage, stage_variable_name(variable));
    else if (block && is_pipeline_end(sema, variable))
        report_error(context, block->range, "%s cannot be a block: declare each member of '%s' by itself",
                     describe_interface(sema, variable), block->name->text);
    else
        return !block || require_available(context, FEATURE_stage_blocks, block->range, "an '%s' block", storage);
    return false;
}

static void check_arrayed(Sema *sema, Variable *variable)
{
    if (variable->type->kind == TYPE_ARRAY) {
        size_arrayed_variable(sema, variable);
        if (variable->qualifiers.words & QUALIFIERS_per_view && !block_of(variable->type))
            size_views(sema, variable->type->element, variable->name->text, variable->range);
        return;
    }
    report_error(sema->context, variable->range, "'%s' must be an array with an element for each %s: write '%s[]'",
                 stage_variable_name(variable),
                 variable->qualifiers.words & QUALIFIERS_per_primitive ? "primitive" : "vertex",
                 variable->name ? variable->name->text : "} name");
}

void check_stage_variable(Sema *sema, Variable *variable)
{
    const QualifierRules *rules =
        qualifier_rules(find_rules(variable->qualifiers.words & qualifiers_of_group(GROUP_AUXILIARY)));
    if (rules->check_variable) {
        rules->check_variable(sema, variable);
        return;
    }
    if (!is_declarable(sema, variable))
        return;
    uint32_t earlier_errors = sema->context->error_count;
    Structure *block = block_of(variable->type);
    if (block)
        check_block(sema, variable, block);
    else if (!check_item(sema, &(Item){variable->name->text, variable->range, type_per_vertex(sema->context, variable),
                                       &variable->qualifiers, variable}))
        return;
    refuse_builtin_layouts(sema, variable->qualifiers.layout);
    if (sema->context->error_count == earlier_errors && is_arrayed(sema->context, variable))
        check_arrayed(sema, variable);
    if (is_output(variable))
        declare_feedback(sema, variable);
    PUSH(sema->arena, &sema->unit->stage.interface, variable);
}
