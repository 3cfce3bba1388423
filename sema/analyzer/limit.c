#include "sema/analyzer/limit.h"

#include "sema/program/type.h"

const VariableRow *nearest_variable_row(const Context *context, const Word *word, Range range)
{
    const VariableRow *nearest = NULL;
    uint32_t least = UINT32_MAX;
    for (uint16_t index = word->variable; index && least; index = variable_rows[index].next) {
        uint32_t distance = distance_from_available(context, variable_rows[index].availability, range.begin);
        if (distance < least) {
            least = distance;
            nearest = &variable_rows[index];
        }
    }
    return nearest;
}

int32_t builtin_constant_value(const Context *context, const VariableRow *row, uint32_t component)
{
    const Options *options = &context->options;
    const char *name = options->limit_count ? limit_name(context->arena, row, component) : NULL;
    for (size_t i = options->limit_count; i-- > 0;)
        if (strcmp(options->limits[i].name, name) == 0)
            return options->limits[i].value;
    return row->values[component];
}

int32_t resource_limit(const Context *context, const char *name, uint32_t component)
{
    Location start = context->sources.files.items[0]->base;
    return builtin_constant_value(
        context, nearest_variable_row(context, find_word(name, strlen(name)), (Range){start, start}), component);
}

uint32_t positive_limit(const Context *context, const char *name)
{
    int32_t limit = resource_limit(context, name, 0);
    return limit > 0 ? (uint32_t)limit : 1;
}
