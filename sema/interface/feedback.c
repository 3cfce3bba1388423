#include "sema/interface/feedback.h"

#include "sema/analyzer/limit.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/shader_layout.h"
#include "sema/interface/stage_variable.h"
#include "sema/qualifiers/layout.h"

typedef struct {
    const char *name;
    Range range;
    uint64_t begin, end;
} Capture;

typedef struct {
    const LayoutSetting *stride; /* as declared, or NULL */
    VECTOR(Capture) captures;
    uint64_t end;
    uint32_t alignment, stream;
} FeedbackBuffer;

/* The bytes that a value takes in a buffer. */
typedef struct {
    uint64_t size;
    uint32_t alignment;
} Footprint;

static uint64_t round_up_to(uint64_t value, uint32_t alignment)
{
    return (value + alignment - 1) / alignment * alignment;
}

/* No buffer holds this many scalars, so a larger type's size is only estimated. Measuring it could be slow. */
enum { MOST_MEASURED_SCALARS = 1 << 16 };

static Footprint footprint_of(const Type *type)
{
    if (type->scalar_count > MOST_MEASURED_SCALARS)
        return (Footprint){(uint64_t)type->scalar_count * 4, 4};
    if (type->kind == TYPE_ARRAY) {
        Footprint element = footprint_of(type->element);
        return (Footprint){element.size * type->length, element.alignment};
    }
    if (type->kind != TYPE_STRUCT) {
        uint32_t bytes = is_numeric(type) ? (scalar_width(type->scalar) + 7) / 8 : 1;
        return (Footprint){(uint64_t)bytes * type->scalar_count, bytes};
    }
    Footprint whole = {0, 1};
    FOR_EACH(member, &type->structure->members) {
        Footprint part = footprint_of(member->type);
        whole.size = round_up_to(whole.size, part.alignment) + part.size;
        whole.alignment = part.alignment > whole.alignment ? part.alignment : whole.alignment;
    }
    return (Footprint){round_up_to(whole.size, whole.alignment), whole.alignment};
}

static uint32_t value_or_zero(const LayoutSetting *layout, LayoutName group)
{
    const LayoutSetting *setting = find_layout(layout, group);
    return setting ? setting->value : 0;
}

static FeedbackBuffer *feedback_buffer(Unit *unit, uint32_t number)
{
    FeedbackBuffer *buffer = map_find(&unit->stage.feedback_buffers, (MapKey){number, 0});
    if (!buffer)
        map_store(unit->arena, &unit->stage.feedback_buffers, (MapKey){number, 0},
                  buffer = arena_copy(unit->arena, &(FeedbackBuffer){.alignment = 1}, sizeof(FeedbackBuffer)));
    return buffer;
}

static uint64_t largest_stride(const Context *context)
{
    return 4 * (uint64_t)(uint32_t)resource_limit(context, "gl_MaxTransformFeedbackInterleavedComponents", 0);
}

static void check_buffer_number(Context *context, uint64_t number, Range range)
{
    int32_t count = resource_limit(context, "gl_MaxTransformFeedbackBuffers", 0);
    if ((int64_t)number >= count)
        report_error(context, range,
                     "there is no transform feedback buffer %llu: 'gl_MaxTransformFeedbackBuffers' is %d",
                     (unsigned long long)number, count);
}

static void set_stride(Sema *sema, FeedbackBuffer *buffer, const LayoutSetting *stride)
{
    if (buffer->stride && buffer->stride->value != stride->value)
        report_contradiction(sema->context, stride, buffer->stride);
    else if (stride->value > largest_stride(sema->context))
        report_error(sema->context, stride->range, "'xfb_stride' is %u, but can be at most %llu", stride->value,
                     (unsigned long long)largest_stride(sema->context));
    else
        buffer->stride = stride;
}

/* Records the stream and xfb_* qualifiers of one declaration. If it has no 'xfb_buffer', that
 * of `inherited` applies. */
static void note_settings(Sema *sema, const LayoutSetting *layout, const LayoutSetting *inherited)
{
    const LayoutSetting *number = find_layout(layout, LAYOUT_xfb_buffer);
    const LayoutSetting *stride = find_layout(layout, LAYOUT_xfb_stride);
    sema->unit->stage.uses_streams |= value_or_zero(layout, LAYOUT_stream) != 0;
    sema->unit->stage.captures_outputs |= number || stride || find_layout(layout, LAYOUT_xfb_offset);
    if (number)
        check_buffer_number(sema->context, number->value, number->range);
    if (stride)
        set_stride(sema, feedback_buffer(sema->unit, value_or_zero(number ? layout : inherited, LAYOUT_xfb_buffer)),
                   stride);
}

static const LayoutName inherited_groups[] = {LAYOUT_stream, LAYOUT_xfb_buffer};

static void inherit_settings(Sema *sema, const LayoutSetting **layout, const LayoutSetting *defaults)
{
    for (size_t i = 0; i < COUNT_OF(inherited_groups); i++) {
        const LayoutSetting *inherited = find_layout(defaults, inherited_groups[i]);
        if (inherited && !find_layout(*layout, inherited_groups[i]))
            prepend_setting(sema->arena, layout, inherited);
    }
}

void set_output_defaults(Sema *sema, const LayoutSetting *layout)
{
    const LayoutSetting *defaults = NULL;
    note_settings(sema, layout, sema->unit->stage.output_defaults);
    inherit_settings(sema, &defaults, layout);
    inherit_settings(sema, &defaults, sema->unit->stage.output_defaults);
    sema->unit->stage.output_defaults = defaults;
}

/* A member may repeat its block's stream and buffer. */
static void declare_member(Sema *sema, const Variable *output, Member *member)
{
    const LayoutSetting *own_settings = member->qualifiers.layout, **layout = &own_settings;
    for (size_t i = 0; i < COUNT_OF(inherited_groups); i++) {
        const LayoutSetting *own = find_layout(*layout, inherited_groups[i]);
        uint32_t of_block = value_or_zero(output->qualifiers.layout, inherited_groups[i]);
        if (own && own->value != of_block)
            report_error(sema->context, own->range, "'%s' must have the '%s' of its block, which is %u",
                         member->name->text, setting_name(own), of_block);
        sema->unit->stage.captures_outputs |= own && inherited_groups[i] == LAYOUT_xfb_buffer;
        remove_settings(sema->arena, layout, inherited_groups[i]);
    }
    note_settings(sema, *layout, output->qualifiers.layout);
}

static bool check_capturable(Sema *sema, const Capture *capture, const Type *type, Footprint footprint)
{
    if (is_unsized(type))
        report_error(sema->context, capture->range, "'%s' needs a size for transform feedback to capture it",
                     capture->name);
    else if (capture->begin % footprint.alignment)
        report_error(sema->context, capture->range, "the 'xfb_offset' of '%s' must be a multiple of %u", capture->name,
                     footprint.alignment);
    else if (capture->end > largest_stride(sema->context))
        report_error(sema->context, capture->range, "'%s' ends at byte %llu, but a buffer's stride is at most %llu",
                     capture->name, (unsigned long long)capture->end,
                     (unsigned long long)largest_stride(sema->context));
    else
        return true;
    return false;
}

/* The search for overlaps is quadratic, but the limit on the stride keeps a buffer's captures few. */
static void add_capture(Sema *sema, const Variable *output, const char *name, const Type *type, uint32_t offset,
                        Range range)
{
    Footprint footprint = footprint_of(type);
    Capture capture = {name, range, offset, offset + footprint.size};
    FeedbackBuffer *buffer = feedback_buffer(sema->unit, value_or_zero(output->qualifiers.layout, LAYOUT_xfb_buffer));
    uint32_t stream = value_or_zero(output->qualifiers.layout, LAYOUT_stream);
    if (type->kind == TYPE_ERROR || !check_capturable(sema, &capture, type, footprint))
        return;
    FOR_EACH(earlier, &buffer->captures) {
        if (stream == buffer->stream && (earlier->end <= capture.begin || capture.end <= earlier->begin))
            continue;
        report_error(sema->context, capture.range, "'%s' %s '%s': give it another '%s'", name,
                     stream == buffer->stream ? "overlaps" : "is in another stream than, but the same buffer as",
                     earlier->name, stream == buffer->stream ? "xfb_offset" : "xfb_buffer");
        report_note(sema->context, earlier->range, "'%s' takes bytes %llu to %llu", earlier->name,
                    (unsigned long long)earlier->begin, (unsigned long long)earlier->end - 1);
        return;
    }
    PUSH(sema->arena, &buffer->captures, capture);
    buffer->stream = stream;
    buffer->end = capture.end > buffer->end ? capture.end : buffer->end;
    buffer->alignment = footprint.alignment > buffer->alignment ? footprint.alignment : buffer->alignment;
}

/* An offset on a block captures every member. Each element of an array of blocks has a buffer of its own. */
static void capture_members(Sema *sema, Variable *output, Structure *block, const uint32_t *order)
{
    const LayoutSetting *of_block = find_layout(output->qualifiers.layout, LAYOUT_xfb_offset);
    uint64_t next = of_block ? of_block->value : 0;
    bool captures = false;
    for (uint32_t i = 0; i < block->members.count; i++) {
        Member *member = &block->members.items[order ? order[i] : i];
        declare_member(sema, output, member);
        const LayoutSetting *own = find_layout(member->qualifiers.layout, LAYOUT_xfb_offset);
        if (!of_block && !own)
            continue;
        Footprint footprint = footprint_of(member->type);
        member->offset =
            assignment(own ? own->value : (uint32_t)(captures ? round_up_to(next, footprint.alignment) : next));
        add_capture(sema, output, member->name->text, member->type, member->offset.value,
                    own ? own->range : member->range);
        next = member->offset.value + footprint.size;
        captures = true;
    }
    uint64_t elements = 1;
    for (const Type *type = type_per_vertex(sema->context, output); type->kind == TYPE_ARRAY; type = type->element)
        elements *= type->length;
    if (captures && elements > 1)
        check_buffer_number(sema->context, value_or_zero(output->qualifiers.layout, LAYOUT_xfb_buffer) + elements - 1,
                            output->range);
}

void declare_reordered_feedback(Sema *sema, Variable *output, const uint32_t *order)
{
    const LayoutSetting **layout = &output->qualifiers.layout, *offset = find_layout(*layout, LAYOUT_xfb_offset);
    note_settings(sema, *layout, sema->unit->stage.output_defaults);
    inherit_settings(sema, layout, sema->unit->stage.output_defaults);
    if (block_of(output->type))
        capture_members(sema, output, block_of(output->type), order);
    else if (offset)
        add_capture(sema, output, output->name->text, output->type, offset->value, offset->range);
}

void declare_feedback(Sema *sema, Variable *output)
{
    declare_reordered_feedback(sema, output, NULL);
}

/* Returns the buffer's stride. An invalid 'xfb_stride' is dropped, so that it is reported only once. */
static uint32_t settle_stride(Unit *unit, FeedbackBuffer *buffer)
{
    const LayoutSetting *stride = buffer->stride;
    if (stride && stride->value < buffer->end)
        report_error(unit->context, stride->range, "'xfb_stride' is %u, but the buffer captures %llu bytes of a vertex",
                     stride->value, (unsigned long long)buffer->end);
    else if (stride && stride->value % buffer->alignment)
        report_error(unit->context, stride->range, "'xfb_stride' must be a multiple of %u, but is %u",
                     buffer->alignment, stride->value);
    else if (stride)
        return stride->value;
    buffer->stride = NULL;
    return (uint32_t)round_up_to(buffer->end, buffer->alignment);
}

/* If a shader uses streams, every output that it declares gets a stream. With transform feedback, each
 * gets a buffer. */
void finish_feedback(Unit *unit)
{
    if (unit->stage.captures_outputs)
        add_mode(unit, SpvExecutionModeXfb, NULL);
    FOR_EACH(entry, &unit->stage.interface) {
        const Qualifiers *qualifiers = &(*entry)->qualifiers;
        Assigned *assigned = (*entry)->assigned;
        if (!is_output(*entry) || !qualifiers->syntax)
            continue;
        uint32_t number = value_or_zero(qualifiers->layout, LAYOUT_xfb_buffer);
        if (unit->stage.uses_streams)
            assigned->stream = assignment(value_or_zero(qualifiers->layout, LAYOUT_stream));
        if (!block_of((*entry)->type))
            assigned->offset = as_written(qualifiers, LAYOUT_xfb_offset);
        if (unit->stage.captures_outputs) {
            assigned->feedback_buffer = assignment(number);
            assigned->feedback_stride = assignment(settle_stride(unit, feedback_buffer(unit, number)));
        }
    }
}
