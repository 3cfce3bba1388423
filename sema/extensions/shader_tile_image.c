/* GL_EXT_shader_tile_image: attachments that a fragment shader reads at its own position. */
#include "sema/analyzer/limit.h"
#include "sema/analyzer/overlap.h"
#include "sema/analyzer/rules.h"
#include "sema/program/image.h"
#include "sema/resources/storage.h"

/* Tile images and fragment outputs, by location. */
typedef struct {
    Map images, outputs;
    Spans image_spans;
    const Variable *image, *subpass_input; /* the latest of each */
} Attachments;

static void claim_location(Unit *unit, Attachments *attachments, const Variable *variable, uint32_t location)
{
    bool is_image = variable->qualifiers.storage == QUALIFIER_tileImageEXT;
    MapKey key = {location, 0};
    const Variable *other = map_find(is_image ? &attachments->outputs : &attachments->images, key);
    map_store(unit->arena, is_image ? &attachments->images : &attachments->outputs, key, (Variable *)variable);
    if (!other ||
        scalar_category(without_arrays(variable->type)->scalar) == scalar_category(without_arrays(other->type)->scalar))
        return;
    report_error(unit->context, variable->range, "'%s' and '%s' share location %u, but hold different types",
                 variable->name->text, other->name->text, location);
    report_note(unit->context, other->range, "'%s' is declared here", other->name->text);
}

static void claim_locations(Unit *unit, Attachments *attachments, const Variable *variable)
{
    const Assignment *location = &variable->assigned->location;
    if (!location->is_set || !variable->name)
        return;
    uint32_t limit = (uint32_t)resource_limit(unit->context, "gl_MaxDrawBuffers", 0),
             errors = unit->context->error_count;
    uint64_t end =
        (uint64_t)location->value + variable->type->scalar_count / without_arrays(variable->type)->scalar_count;
    bool is_image = variable->qualifiers.storage == QUALIFIER_tileImageEXT;
    if (is_image)
        PUSH(unit->arena, &attachments->image_spans,
             (Span){location->value, end, 0, variable->name->text, variable->range});
    if (is_image && end > limit)
        report_pedantic(unit->context, find_layout(variable->qualifiers.layout, LAYOUT_location)->range,
                        "the locations of '%s' must be below gl_MaxDrawBuffers, which is %u", variable->name->text,
                        limit);
    for (uint32_t i = location->value; i < end && i < limit && unit->context->error_count == errors; i++)
        claim_location(unit, attachments, variable, i);
}

static void check_against_outputs(Unit *unit, const void *subject)
{
    (void)subject;
    Attachments attachments = {0};
    FOR_EACH(entry, &unit->program.globals) {
        const Type *type = without_arrays((*entry)->type);
        if (has_image_role(type, IMAGE_ATTACHMENT))
            attachments.image = *entry;
        else if (has_image_role(type, IMAGE_SUBPASS))
            attachments.subpass_input = *entry;
    }
    if (!attachments.image)
        return;
    if (attachments.subpass_input) {
        report_error(unit->context, attachments.subpass_input->range,
                     "a shader cannot have both a subpass input and a tile image");
        report_note(unit->context, attachments.image->range, "this is the tile image");
    }
    FOR_EACH(entry, &unit->program.globals) {
        const Type *type = without_arrays((*entry)->type);
        if (has_image_role(type, IMAGE_ATTACHMENT) ||
            ((*entry)->qualifiers.storage == QUALIFIER_out && is_numeric(type)))
            claim_locations(unit, &attachments, *entry);
    }
    report_overlaps(unit->context, &attachments.image_spans, "location");
}

/* 4.3.x and 4.4.x. */
static void check_tile_image(Sema *sema, Variable *variable)
{
    const Type *type = without_arrays(variable->type);
    variable->assigned->location = as_written(&variable->qualifiers, LAYOUT_location);
    check_essl_size(sema, variable);
    if (!has_image_role(type, IMAGE_ATTACHMENT))
        report_error(sema->context, variable->range, "'tileImageEXT' is for an 'attachmentEXT', not for '%s'",
                     TYPE_NAME(type));
    else if (!variable->assigned->location.is_set && !variable->qualifiers.has_faulty_layout)
        report_error(sema->context, variable->range, "the attachment '%s' needs 'layout(location = N)'",
                     variable->name->text);
    if (first_of_class(sema, variable) == variable)
        PUSH(sema->arena, &sema->unit->link_checks, (LinkCheck){WITH_PIPELINE, check_against_outputs});
}

const QualifierRules tile_image_qualifier = {check_tile_image};
