#include "sema/extensions/descriptor_heap.h"

#include "sema/analyzer/rules.h"
#include "sema/program/access.h"
#include "sema/program/image.h"
#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/qualifiers/layout.h"
#include "sema/qualifiers/memory.h"
#include "sema/resources/storage.h"

/* The GLSL450 model has coherence only as a decoration of the image's variable, and an image in a heap has none. */
static void note_coherence(Sema *sema, const Type *type, QualifierSet qualifiers, Range range)
{
    if (has_image_role(type, IMAGE_STORAGE) && qualifiers & (QUALIFIERS_coherent | QUALIFIER_BIT(volatile)))
        need_vulkan_memory_model(sema, range);
}

static const char *why_not_in_heap(const Context *context, const Type *type)
{
    if (has_image_role(type, IMAGE_COMBINED))
        return "declare a texture and a 'sampler', and combine them where they are used";
    if (type->kind == TYPE_IMAGE && type->image.role >= IMAGE_SUBPASS)
        return "give the attachment a 'binding'";
    if (type->kind == TYPE_IMAGE && type->image.dimension == SpvDimRect)
        return "Vulkan has no rectangle textures";
    if (type->kind == TYPE_CONTAINER || type->traits & (TRAIT_local | TRAIT_counter) ||
        (type->kind == TYPE_GENERIC && !(type->contains & CONTAINS_OPAQUE)))
        return "it is no descriptor";
    if (context->options.combine_samplers && (has_image_role(type, IMAGE_TEXTURE) || type->opcode == SpvOpTypeSampler))
        return "compile without the option that combines textures with samplers";
    return NULL;
}

bool check_heap_descriptor(Sema *sema, const Type *type, QualifierSet qualifiers, Range range)
{
    const char *reason = why_not_in_heap(sema->context, type);
    if (reason)
        report_error(sema->context, range, "a heap cannot hold '%s': %s", TYPE_NAME(type), reason);
    note_coherence(sema, type, qualifiers, range);
    return !reason;
}

/* 'layout(descriptor_heap) uniform;' applies to the later arrays that have no 'binding' or 'set'. */
static void apply_default(Sema *sema, Variable *variable)
{
    Qualifiers *qualifiers = &variable->qualifiers;
    const LayoutSetting *heap = find_layout(sema->declarations.defaults[qualifiers->storage], LAYOUT_descriptor_heap);
    if (!heap || variable->type->kind != TYPE_ARRAY || !is_descriptor(variable) ||
        find_layout(qualifiers->layout, LAYOUT_binding) || find_layout(qualifiers->layout, LAYOUT_set))
        return;
    prepend_setting(sema->arena, &qualifiers->layout, heap);
    report_warning(sema->context, variable->range,
                   "the default puts '%s' in a heap, but glslc gives it a binding: write 'descriptor_heap' here",
                   interface_name(variable));
}

static void check_array_type(Sema *sema, Variable *variable)
{
    const Type *element = without_arrays(variable->type);
    const char *name = interface_name(variable);
    if (variable->type->kind != TYPE_ARRAY)
        report_error(sema->context, variable->range,
                     "'%s' has 'descriptor_heap', so it must be an array: end it with '[]'", name);
    else if (block_of(element) && is_array_of_arrays(variable->type))
        report_error(sema->context, variable->range,
                     "a heap has no arrays of arrays of blocks: give '%s' one dimension", name);
    else if (is_block_handle(element))
        refuse_buffer_type(sema, variable);
    else if (!block_of(element) && (!holds_descriptors(element) || element->kind == TYPE_STRUCT))
        report_error(sema->context, variable->range, "'descriptor_heap' is for blocks and handles, not for '%s'",
                     TYPE_NAME(element));
    else if (!block_of(element))
        check_heap_descriptor(sema, element, variable->qualifiers.words, variable->range);
}

static bool check_heap_array(Sema *sema, Variable *variable)
{
    Qualifiers *qualifiers = &variable->qualifiers;
    if (qualifiers->storage != QUALIFIER_uniform && qualifiers->storage != QUALIFIER_buffer)
        return false;
    apply_default(sema, variable);
    if (!is_overlay(variable)) {
        refuse_layout(sema, qualifiers, LAYOUT_descriptor_stride, "a declaration without 'descriptor_heap'");
        refuse_layout(sema, qualifiers, LAYOUT_descriptor_size, "a declaration without 'descriptor_heap'");
        refuse_layout(sema, qualifiers, LAYOUT_heap_offset, "a declaration without 'descriptor_heap'");
        return false;
    }
    refuse_layout(sema, qualifiers, LAYOUT_binding, "an array with 'descriptor_heap'");
    refuse_layout(sema, qualifiers, LAYOUT_set, "an array with 'descriptor_heap'");
    const LayoutSetting *unbound = find_storage_layout(qualifiers);
    if (unbound)
        refuse_layout(sema, qualifiers, unbound->row->group, "an array with 'descriptor_heap'");
    check_power_of_two(sema->context, qualifiers, LAYOUT_descriptor_stride);
    check_array_type(sema, variable);
    variable->is_runtime_sized = true;
    return true;
}

/* A function gets the descriptor itself, since SPIR-V has no typed pointer into a heap. */
static bool check_heap_argument(Sema *sema, const Variable *parameter, const Expression *argument)
{
    const Type *type = argument->type;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT || is_block_handle(type)) {
        report_error(sema->context, argument->range,
                     "cannot pass '%s' from a heap to a function: pass an index, or a single texture, image or sampler",
                     TYPE_NAME(type));
        return false;
    }
    const LayoutSetting *format = find_layout(declared_qualifiers(argument)->layout, LAYOUT_format);
    if (format && !(access_qualifiers(argument) & QUALIFIER_BIT(writeonly))) { /* as in glslc */
        report_error(sema->context, argument->range,
                     "a parameter has no format, so it cannot take this '%s' image from a heap: pass its index",
                     setting_name(format));
        return false;
    }
    note_coherence(sema, type, parameter->qualifiers.words, argument->range);
    return true;
}

const QualifierRules heap_qualifier = {
    .check_variable = check_heap_block,
    .read_value = read_heap_offset,
    .take_variable = check_heap_array,
    .memory_name = "a heap",
    .check_argument = check_heap_argument,
};
