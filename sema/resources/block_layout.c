#include "sema/resources/block_layout.h"

#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/qualifiers/layout.h"

static void check_packing(Sema *sema, Qualifiers *qualifiers, bool allows_std430)
{
    const LayoutSetting *packing = find_layout(qualifiers->layout, LAYOUT_packing);
    if (!packing)
        return;
    if ((packing->row->name == LAYOUT_shared || packing->row->name == LAYOUT_packed) &&
        !has_feature(sema, FEATURE_packed_layouts, packing->range)) {
        if (!sema->context->options.relaxed_vulkan) /* GL_EXT_vulkan_glsl_relaxed puts the default in their place */
            report_error(sema->context, packing->range,
                         "the layout '%s' is not available in SPIR-V: use 'std140' or 'std430'", setting_name(packing));
        remove_settings(sema->arena, &qualifiers->layout, LAYOUT_packing);
    } else if (packing->row->name == LAYOUT_std430 && qualifiers->storage == QUALIFIER_uniform && !allows_std430 &&
               !find_layout(qualifiers->layout, LAYOUT_push_constant)) {
        require_available(sema->context, FEATURE_std430_uniforms, packing->range, "'std430' on a uniform block");
    }
}

void set_block_defaults(Sema *sema, Qualifiers *qualifiers)
{
    /* After the first block, glslc accepts 'layout(std430) uniform;' without the extension that it needs. */
    check_packing(sema, qualifiers, sema->unit->blocks.count && !sema->context->options.pedantic);
    Qualifiers defaults = {.layout = sema->declarations.defaults[qualifiers->storage]};
    for (const LayoutSetting *setting = qualifiers->layout; setting; setting = setting->next)
        remove_settings(sema->arena, &defaults.layout, setting->row->group);
    sema->declarations.defaults[qualifiers->storage] = inherit_layout(sema->arena, qualifiers->layout, defaults.layout);
}

/* As in glslc, a forward declaration contributes its 'buffer_reference_align' and memory qualifiers. Its packing and
 * matrix order are ignored, with a warning if they differ from the definition's. */
static void apply_forward_declaration(Sema *sema, Qualifiers *qualifiers, const Qualifiers *forward)
{
    const LayoutSetting *align = find_layout(forward->layout, LAYOUT_buffer_reference_align);
    if (align && !find_layout(qualifiers->layout, LAYOUT_buffer_reference_align))
        prepend_setting(sema->arena, &qualifiers->layout, align);
    qualifiers->words |= forward->words & qualifiers_of_group(GROUP_MEMORY);
    Structure defined = {.qualifiers = *qualifiers}, announced = defined;
    announced.qualifiers.layout = inherit_layout(sema->arena, forward->layout, qualifiers->layout);
    LayoutRule rule = block_rule(&defined), other = block_rule(&announced);
    if (is_same_rule(rule, other))
        return;
    const LayoutSetting *ignored =
        find_layout(forward->layout, rule.packing != other.packing ? LAYOUT_packing : LAYOUT_matrix_order);
    report_warning(sema->context, ignored->range, "'%s' is ignored on a forward declaration: put it on the definition",
                   setting_name(ignored));
}

BlockNote settle_block_layout(Sema *sema, Qualifiers *qualifiers, const Qualifiers *forward)
{
    check_packing(sema, qualifiers, false);
    check_power_of_two(sema->context, qualifiers, LAYOUT_align);
    const LayoutSetting *defaults = sema->declarations.defaults[qualifiers->storage];
    const LayoutSetting *push_constant = find_layout(qualifiers->layout, LAYOUT_push_constant);
    if (push_constant) /* GLSL 4.60, 4.4.3: no default changes the packing of push constants */
        remove_settings(sema->arena, &defaults, LAYOUT_packing);
    const LayoutRow *overlay = find_overlay_layout(defaults);
    if (overlay) /* the layout's own hook decides whether this default applies */
        remove_settings(sema->arena, &defaults, overlay->group);
    BlockNote note = {.names_packing = push_constant || is_overlay_storage(qualifiers->storage) ||
                                       find_layout(qualifiers->layout, LAYOUT_packing)};
    qualifiers->layout = inherit_layout(sema->arena, qualifiers->layout, defaults);
    if (forward)
        apply_forward_declaration(sema, qualifiers, forward);
    check_power_of_two(sema->context, qualifiers, LAYOUT_buffer_reference_align);
    return note;
}

/* An explicit offset is a multiple of the member's base alignment. */
static void check_offset(Unit *unit, const Member *member, Extent extent)
{
    const LayoutSetting *offset = find_layout(member->qualifiers.layout, LAYOUT_offset);
    if (offset && offset->value % extent.alignment != 0) {
        report_error(unit->context, offset->range, "offset %u of '%s' is not a multiple of its alignment, %u",
                     offset->value, member->name->text, extent.alignment);
        report_label(unit->context, "the next offset that fits is %u",
                     offset->value - offset->value % extent.alignment + extent.alignment);
    }
}

/* SPIR-V's offsets and strides have 32 bits. The end of the last member is not encoded, so it may lie beyond 4 GiB. */
static bool has_small_offsets(Arena *arena, Structure *structure, LayoutRule rule)
{
    const StructLayout *layout = lay_out_struct(arena, structure, rule);
    for (uint32_t i = 0; layout->extent.size > UINT32_MAX && i < structure->members.count; i++) {
        const Member *member = &structure->members.items[i];
        LayoutRule inner = member_rule(member, rule);
        if (layout->offsets[i] > UINT32_MAX || measure_type(arena, member->type, inner).stride > UINT32_MAX ||
            (member->type->kind == TYPE_STRUCT && !has_small_offsets(arena, member->type->structure, inner)))
            return false;
    }
    return true;
}

/* Vulkan lets members come in any order, as long as none lies within another. */
static void check_placement(Unit *unit, Structure *block, LayoutRule rule)
{
    const StructLayout *layout = lay_out_struct(unit->arena, block, rule);
    uint32_t earlier_errors = unit->context->error_count;
    Spans spans = {0};
    bool has_offsets = false, is_known = true; /* in an overlay, the driver may decide where a descriptor ends */
    for (uint32_t i = 0; i < block->members.count; i++)
        has_offsets |= find_layout(block->members.items[i].qualifiers.layout, LAYOUT_offset) != NULL;
    for (uint32_t i = 0; has_offsets && i < block->members.count; i++) {
        const Member *member = &block->members.items[i];
        Extent extent = measure_member(unit->arena, block, member, rule);
        const LayoutSetting *offset = find_layout(member->qualifiers.layout, LAYOUT_offset);
        uint64_t end = is_unsized(member->type) ? UINT32_MAX : layout->offsets[i] + extent.size;
        is_known = (is_known || offset) && !extent.is_unknown;
        check_offset(unit, member, extent);
        if (is_known || offset)
            PUSH(unit->arena, &spans,
                 (Span){layout->offsets[i], is_known ? end : layout->offsets[i] + 1, 0, member->name->text,
                        member->range});
    }
    if (unit->context->error_count == earlier_errors)
        report_overlaps(unit->context, &spans, "byte");
    if (is_overlay_storage(block->qualifiers.storage) ? layout->extent.size > UINT32_MAX
                                                      : !has_small_offsets(unit->arena, block, rule))
        report_error(unit->context, block->range, "the block '%s' is larger than the 4 GiB that SPIR-V can lay out",
                     block->name->text);
}

/* GL_EXT_buffer_reference, 4.3.9: the alignment must be at least the size of the largest scalar. Members that are
 * references or structs are exempt, because glslc does not check them and real shaders rely on that. */
static void check_reference_alignment(Unit *unit, const Structure *block)
{
    const LayoutSetting *align = find_layout(block->qualifiers.layout, LAYOUT_buffer_reference_align);
    for (uint32_t i = 0; align && i < block->members.count; i++) {
        const Member *member = &block->members.items[i];
        const Type *element = without_arrays(member->type);
        uint32_t size = is_numeric(element) ? largest_scalar_size(element) : 0;
        if (size > align->value) {
            report_error(unit->context, align->range,
                         "'buffer_reference_align' is %u, but must be at least %u for the member '%s'", align->value,
                         size, member->name->text);
            return;
        }
    }
}

static const LayoutSetting *find_alignment(const Structure *block)
{
    const LayoutSetting *align = find_layout(block->qualifiers.layout, LAYOUT_align);
    for (uint32_t i = 0; !align && i < block->members.count; i++)
        align = find_layout(block->members.items[i].qualifiers.layout, LAYOUT_align);
    return align;
}

/* glslc applies 'align' only in a block with an explicit packing. Warns if that moves a member, since an application
 * written against glslc's offsets would read the wrong bytes. */
static void compare_with_glslc(Unit *unit, Structure *block, LayoutRule rule)
{
    Structure without_align = *block;
    without_align.layouts = NULL;
    without_align.members.items = arena_copy(unit->arena, block->members.items, block->members.count * sizeof(Member));
    remove_settings(unit->arena, &without_align.qualifiers.layout, LAYOUT_align);
    FOR_EACH(member, &without_align.members)
        remove_settings(unit->arena, &member->qualifiers.layout, LAYOUT_align);
    const uint64_t *ours = lay_out_struct(unit->arena, block, rule)->offsets,
                   *theirs = lay_out_struct(unit->arena, &without_align, rule)->offsets;
    for (uint32_t i = 0; i < block->members.count; i++) {
        if (ours[i] == theirs[i])
            continue;
        report_warning(unit->context, block->members.items[i].range,
                       "'align' puts '%s' at offset %llu, but glslc ignores it here and uses %llu",
                       block->members.items[i].name->text, (unsigned long long)ours[i], (unsigned long long)theirs[i]);
        report_note(unit->context, block->range,
                    "name the block's packing, such as 'std430', and both compilers agree");
        return;
    }
}

/* GLSL 4.60, 4.4.5: offsets must increase, and a 'shared' or 'packed' block can have neither 'offset' nor 'align'. */
static void check_for_driver(Unit *unit, Structure *block, LayoutRule rule)
{
    const LayoutSetting *packing = find_layout(block->qualifiers.layout, LAYOUT_packing);
    const LayoutSetting *placement = find_alignment(block);
    const uint64_t *offsets = lay_out_struct(unit->arena, block, rule)->offsets;
    for (uint32_t i = 0; i < block->members.count; i++) {
        const LayoutSetting *offset = find_layout(block->members.items[i].qualifiers.layout, LAYOUT_offset);
        placement = placement ? placement : offset;
        if (offset && i && offsets[i] < offsets[i - 1])
            report_error(unit->context, offset->range, "in OpenGL, offsets must rise: move '%s' up",
                         block->members.items[i].name->text);
    }
    if (placement && (!packing || packing->row->name == LAYOUT_shared || packing->row->name == LAYOUT_packed))
        report_error(unit->context, placement->range, "'%s' needs a block that is 'std140' or 'std430'",
                     setting_name(placement));
}

static void finish_block(Unit *unit, const BlockNote *note)
{
    Structure *block = note->block;
    /* The last member can stay unsized in an overlay, in a buffer behind a descriptor or reference, and in a uniform
     * block that indexes it with a variable. */
    bool is_open_ended = block->has_runtime_array || is_overlay_storage(block->qualifiers.storage) ||
                         (block->qualifiers.storage == QUALIFIER_buffer && !find_storage_layout(&block->qualifiers));
    bool is_sound = true;
    FOR_EACH(member, &block->members) {
        if (!is_open_ended || member != &LAST(&block->members))
            size_by_use(unit, member->type);
        check_power_of_two(unit->context, &member->qualifiers, LAYOUT_align);
        is_sound &= member->type->kind != TYPE_ERROR;
    }
    block->layouts = NULL; /* cached layouts predate the sizes just set */
    LayoutRule rule = block_rule(block);
    if (rule.packing && is_sound) {
        check_placement(unit, block, rule);
        check_reference_alignment(unit, block);
        if (unit->context->options.without_spirv)
            check_for_driver(unit, block, rule);
        else if (!note->names_packing && find_alignment(block))
            compare_with_glslc(unit, block, rule);
    }
}

void finish_blocks(Unit *unit)
{
    FOR_EACH(note, &unit->blocks)
        finish_block(unit, note);
}
