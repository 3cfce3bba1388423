/* Checks a global variable or block against the rules of its storage class. check_interface_variable chooses the rules,
 * and gives an extension's hook the first chance. With Vulkan as the target, for example:
 *
 *     layout(binding = 0) uniform sampler2D a;    // a descriptor
 *     uniform sampler2D b;                        // error: needs a binding, unless bindings are automatic
 *     uniform float c;                            // error: must be in a block, unless the rules are relaxed
 *
 * The bindings themselves are assigned later, in link/bindings.c. */
#include "sema/resources/storage.h"

#include "sema/analyzer/rules.h"
#include "sema/interface/inputs_outputs.h"
#include "sema/program/access.h"
#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/qualifiers/layout.h"
#include "sema/resources/atomic_counter.h"

const char *interface_name(const Variable *variable)
{
    const Structure *block = block_of(variable->type);
    return block ? block->name->text : variable->name ? variable->name->text : "";
}

bool is_descriptor(const Variable *variable)
{
    SpvStorageClass storage = variable->storage_class;
    if (is_overlay(variable))
        return false;
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           (storage == SpvStorageClassUniformConstant &&
            (variable->type->contains & CONTAINS_OPAQUE || without_arrays(variable->type)->kind == TYPE_IMAGE ||
             without_arrays(variable->type)->kind == TYPE_GENERIC));
}

bool needs_binding(const Context *context, const Variable *variable)
{
    return is_descriptor(variable) && !find_layout(variable->qualifiers.layout, LAYOUT_binding) &&
           !(context->options.combine_samplers && without_arrays(variable->type)->opcode == SpvOpTypeSampler);
}

const Variable *first_of_class(Sema *sema, Variable *variable)
{
    MapKey key = {variable->storage_class, 0};
    if (!map_find(&sema->declarations.first_globals, key))
        map_store(sema->arena, &sema->declarations.first_globals, key, variable);
    return map_find(&sema->declarations.first_globals, key);
}

void check_only_one_in_class(Sema *sema, Variable *variable, const char *what)
{
    const Variable *first = first_of_class(sema, variable);
    if (first == variable)
        return;
    report_error(sema->context, variable->range, "a shader can have only one %s: merge '%s' into '%s'", what,
                 interface_name(variable), interface_name(first));
    report_note(sema->context, first->range, "the first is here");
}

static void check_single_instance(Sema *sema, const Variable *variable, const char *what, Reporter *report)
{
    if (variable->type->kind == TYPE_ARRAY)
        report(sema->context, variable->range, "'%s' is a %s, so it cannot be an array", interface_name(variable),
               what);
}

/* Push constants and shader records are not bound through descriptors, so they have no set or binding. */
static void check_unbound_block(Sema *sema, Variable *variable, const char *what)
{
    const char *phrase = arena_join(sema->arena, "a ", what, "");
    refuse_layout(sema, &variable->qualifiers, LAYOUT_binding, phrase);
    refuse_layout(sema, &variable->qualifiers, LAYOUT_set, phrase);
    check_single_instance(sema, variable, what, report_error);
    if (variable->storage_class != SpvStorageClassPushConstant ||
        !has_feature(sema, FEATURE_push_constant_banks, variable->range))
        check_only_one_in_class(sema, variable, what);
}

/* GL_EXT_shared_memory_block, 4.3.9. */
static void check_shared(Sema *sema, Variable *variable)
{
    const Variable *first = first_of_class(sema, variable);
    if (block_of(variable->type))
        check_single_instance(sema, variable, "'shared' block", report_pedantic);
    if (!block_of(variable->type) != !block_of(first->type)) {
        report_error(sema->context, variable->range,
                     "'shared' blocks and other 'shared' variables cannot be mixed: put '%s' in a block",
                     interface_name(block_of(first->type) ? variable : first));
        report_note(sema->context, first->range, "'%s' is declared here", interface_name(first));
    }
}

/* Whether glslc accepts this resource without a binding, and gives it binding 0. */
static bool may_default_binding(const Sema *sema, const Variable *variable)
{
    return without_arrays(variable->type)->descriptor == BINDING_TENSOR ||
           without_arrays(variable->type)->descriptor == BINDING_ACCELERATION_STRUCTURE ||
           find_layout(variable->qualifiers.layout, LAYOUT_buffer_reference) ||
           has_feature(sema, FEATURE_default_bindings, variable->range);
}

static void check_descriptor(Sema *sema, Variable *variable)
{
    Context *context = sema->context;
    bool is_vulkan = context->options.client == CLIENT_VULKAN;
    const char *name = interface_name(variable);
    if (!block_of(variable->type) && variable->qualifiers.storage == QUALIFIER_buffer)
        report_error(context, variable->range, "'%s' must be inside a 'buffer' block", name);
    else if (is_vulkan && is_array_of_arrays(variable->type))
        report_error(context, variable->range, "Vulkan has no arrays of arrays of descriptors: give '%s' one dimension",
                     name);
    else if (is_es(sema->context) && block_of(variable->type) && is_array_of_arrays(variable->type))
        report_error(context, variable->range, "GLSL ES has no arrays of arrays of blocks: give '%s' one dimension",
                     name);
    else if (needs_binding(sema->context, variable) && !context->options.auto_bind_uniforms &&
             (is_vulkan || block_of(variable->type)) && !variable->qualifiers.has_faulty_layout)
        (may_default_binding(sema, variable) ? report_pedantic : report_error)(
            context, variable->range, "'%s' needs 'layout(binding = N)', or %s", name,
            advise(context, ADVICE_auto_bind_uniforms));
}

/* GLSL 4.60, 4.4.3: OpenGL finds a uniform outside blocks by its location. */
static void check_loose_uniform(Sema *sema, Variable *variable)
{
    if (is_descriptor(variable))
        return;
    refuse_layout(sema, &variable->qualifiers, LAYOUT_binding, "a uniform that is neither a block nor opaque");
    if (!find_layout(variable->qualifiers.layout, LAYOUT_location) && !sema->context->options.auto_map_locations &&
        !variable->qualifiers.has_faulty_layout)
        report_error(sema->context, variable->range, "'%s' needs 'layout(location = N)', or %s", variable->name->text,
                     advise(sema->context, ADVICE_auto_map_locations));
}

/* GL_EXT_vulkan_glsl_relaxed: linking moves this uniform into a block, where it can have no location
 * or initial value. */
static void check_relaxed_uniform(Sema *sema, Variable *variable)
{
    const LayoutSetting *location = find_layout(variable->qualifiers.layout, LAYOUT_location);
    if (!is_descriptor(variable))
        refuse_layout(sema, &variable->qualifiers, LAYOUT_binding, "a uniform that is neither a block nor opaque");
    if (location)
        report_warning(sema->context, location->range,
                       "'%s' goes into the default uniform block, so its 'location' is ignored", variable->name->text);
    if (variable->initializer)
        report_warning(sema->context, variable->initializer->range,
                       "Vulkan cannot give the uniform '%s' an initial value: the application must write it",
                       variable->name->text);
}

/* GL_KHR_vulkan_glsl: in Vulkan a uniform outside a block must have an opaque type, and cannot be a struct. */
static void check_uniform(Sema *sema, Variable *variable)
{
    const Type *type = variable->type;
    refuse_layout(sema, &variable->qualifiers, LAYOUT_offset, "a variable that is not an 'atomic_uint'");
    if (sema->context->options.client == CLIENT_OPENGL) {
        check_loose_uniform(sema, variable);
    } else if (sema->context->options.relaxed_vulkan &&
               (!is_descriptor(variable) || type->contains & CONTAINS_STRUCT)) {
        check_relaxed_uniform(sema, variable);
    } else if (!is_descriptor(variable)) {
        report_error(sema->context, variable->range, "'%s' must be inside a 'uniform' block in Vulkan",
                     variable->name->text);
        report_note(sema->context, NO_RANGE, "declare it in 'layout(binding = N) uniform Name { ... }', or %s",
                    advise(sema->context, ADVICE_relaxed_vulkan));
    } else if (is_block_handle(without_arrays(type))) {
        handle_rules(without_arrays(type)->element)->check_variable(sema, variable);
    } else if (type->contains & CONTAINS_STRUCT) {
        report_error(sema->context, variable->range,
                     "Vulkan cannot bind the opaque members of '%s': declare each as a uniform of its own",
                     TYPE_NAME(without_arrays(type)));
    } else {
        check_descriptor(sema, variable);
    }
}

/* ESSL 3.20, 4.1.9: an array needs a size. GL_EXT_nonuniform_qualifier exempts arrays of descriptors. */
void check_essl_size(Sema *sema, const Variable *variable)
{
    if (is_es(sema->context) && is_unsized(variable->type) &&
        !(is_descriptor(variable) && has_feature(sema, FEATURE_descriptor_arrays, variable->range)))
        report_error(sema->context, variable->range, "the array '%s' needs a size", variable->name->text);
}

/* A bit for the `rules` of each setting that has any. */
static uint64_t rules_among(const LayoutSetting *setting)
{
    uint64_t set = 0;
    for (; setting; setting = setting->next)
        set |= (uint64_t)1 << setting->row->rules;
    return set & ~(uint64_t)1;
}

/* Runs each hook once, however many settings name it. Returns whether one has checked the variable in full. */
static bool apply_layout_rules(Sema *sema, Variable *variable)
{
    const LayoutSetting *defaults = sema->declarations.defaults[variable->qualifiers.storage];
    bool is_taken = false;
    for (uint64_t set = rules_among(variable->qualifiers.layout) | rules_among(defaults); set; set &= set - 1) {
        const QualifierRules *rules = qualifier_rules((uint8_t)lowest_bit(set));
        is_taken |= rules->take_variable && rules->take_variable(sema, variable);
    }
    return is_taken;
}

void check_interface_variable(Sema *sema, Variable *variable)
{
    Qualifier storage = variable->qualifiers.storage;
    const QualifierRules *rules = qualifier_rules(qualifier_rows[storage].rules);
    const LayoutSetting *unbound = find_storage_layout(&variable->qualifiers);
    if (apply_layout_rules(sema, variable))
        return;
    if (rules->check_variable) {
        rules->check_variable(sema, variable);
    } else if (unbound) {
        check_unbound_block(sema, variable, arena_join(sema->arena, "'", setting_name(unbound), "' block"));
    } else if (storage == QUALIFIER_in || storage == QUALIFIER_out) {
        check_stage_variable(sema, variable);
    } else if (variable->storage_class == SpvStorageClassAtomicCounter) {
        check_atomic_counter(sema, variable);
    } else {
        (storage == QUALIFIER_shared                                 ? check_shared
         : variable->storage_class == SpvStorageClassUniformConstant ? check_uniform
                                                                     : check_descriptor)(sema, variable);
        check_essl_size(sema, variable);
    }
}

/* GLSL 3.30, 4.1.7; ESSL 3.10, 4.1.7, 4.3.6 and 4.3.9. */
void check_variable_index(Sema *sema, const Expression *array, Range index)
{
    if (accessed_overlay(array))
        return;
    const Structure *block = block_of(array->type);
    Qualifier storage = block ? block->qualifiers.storage : QUALIFIER_NONE;
    Availability feature = storage == QUALIFIER_buffer                       ? FEATURE_indexed_buffer_blocks
                           : storage == QUALIFIER_uniform                    ? FEATURE_indexed_uniform_blocks
                           : without_arrays(array->type)->kind == TYPE_IMAGE ? FEATURE_indexed_images
                                                                             : 0;
    if (feature)
        require_available(sema->context, feature, index, "a variable index into '%s'", TYPE_NAME(array->type));
    else if (is_es(sema->context) && sema->context->stage == STAGE_FRAGMENT && array->kind == EXPRESSION_VARIABLE &&
             array->variable->qualifiers.storage == QUALIFIER_out && !array->variable->builtin)
        report_error(sema->context, index, "in GLSL ES the output '%s' takes only a constant index: use a 'switch'",
                     interface_name(array->variable));
}
