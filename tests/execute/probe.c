/* Compares what a resource holds with what the test expects. */
#include <math.h>

#include "tests/execute/values.h"

enum { MOST_DIFFERENCES_SHOWN = 8 };

/* Floats compare as numbers, so the two zeros are equal. Any NaN matches any other. */
static bool matches(const Value *expected, uint64_t bits)
{
    if (bits == expected->bits)
        return true;
    if (expected->type->kind != KIND_FLOAT && expected->tolerance == 0)
        return false;
    double wanted = scalar_value(expected->type, expected->bits), found = scalar_value(expected->type, bits);
    return isnan(wanted) ? isnan(found) : fabs(found - wanted) <= expected->tolerance;
}

void command_probe(Session *session, Command *command)
{
    const Resource *resource = take_resource(session, command);
    Values values = take_values(session, command, NULL);
    if (values.list.count == 0)
        fail_at(command, "the probe has no values");
    if (values.size > resource->size)
        fail_at(command, "the probe reads %zu bytes of a resource that has %zu", values.size, resource->size);
    if (resource->image)
        download_image(session->device, resource);

    Text report = {0};
    unsigned differences = 0;
    FOR_EACH(value, &values.list) {
        const ScalarType *type = value->type;
        uint64_t bits = 0;
        memcpy(&bits, (const char *)resource->bytes + value->offset, type->size);
        if (!matches(value, bits) && differences++ < MOST_DIFFERENCES_SHOWN)
            text_format(arena, &report, "\n    %s %zu (byte %zu): expected %s, found %s", type->name,
                        value->offset / type->size, value->offset, format_scalar(type, value->bits),
                        format_scalar(type, bits));
    }
    if (differences)
        fail_at(command, "%u of %u values differ%s", differences, values.list.count, report.items);
    session->has_checked = true;
}
