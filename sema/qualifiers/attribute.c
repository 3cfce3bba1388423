#include "sema/qualifiers/attribute.h"

#include "base/grammar.h"
#include "sema/analyzer/recursion.h"

/* The loop hints whose argument may be omitted (SPIR-V then has 0), and those whose written argument cannot be 0. */
enum {
    WITH_OPTIONAL_ARGUMENT = SpvLoopControlMultipleWaitQueuesQCOMMask,
    WITH_POSITIVE_ARGUMENT =
        SpvLoopControlDependencyLengthMask | SpvLoopControlIterationMultipleMask | WITH_OPTIONAL_ARGUMENT,
};

static const char *const site_names[] = {"an 'if' or 'switch'", "a loop", "a function"};

/* The attribute's row, if it can take effect here. */
static const AttributeRow *find_attribute(Sema *sema, const AstSetting *attribute, AttributeSite site)
{
    Context *context = sema->context;
    const char *name = attribute->word.name->text;
    Range range = attribute->word.range;
    const AttributeRow *row = &attribute_rows[attribute->word.name->word->attribute];
    if (row == attribute_rows) {
        if (require_available(context, FEATURE_attributes, range, "an attribute"))
            report_warning(context, range, "the unknown attribute '%s' is ignored", name);
        return NULL;
    }
    /* Except for a function attribute on a function, glslc accepts any extension that allows attributes
     * in this place. */
    bool is_loose =
        !context->options.pedantic && (row->site != site || site != ATTRIBUTE_ON_FUNCTION) &&
        has_feature(sema, site == ATTRIBUTE_ON_FUNCTION ? FEATURE_attributes : FEATURE_statement_attributes, range);
    if (!is_loose && !require_available(context, row->availability, range, "the attribute '%s'", name))
        return NULL;
    uint32_t count = 0;
    for (const AstExpression *argument = attribute->value; argument; argument = argument->next)
        count++;
    bool fits = count == row->argument_count || (!count && row->enumerant & WITH_OPTIONAL_ARGUMENT);
    if (row->site != site)
        report_warning(context, range, "the attribute '%s' is ignored: it belongs on %s", name, site_names[row->site]);
    else if (!fits)
        report_warning(context, range, "the attribute '%s' is ignored: it takes %s", name,
                       row->argument_count ? "one argument" : "no arguments");
    return row->site == site && fits ? row : NULL;
}

static void add_hint(Sema *sema, Control *control, const AttributeRow *row, const AstExpression *argument)
{
    bool must_be_positive = row->enumerant & WITH_POSITIVE_ARGUMENT;
    int64_t value = 0;
    if (argument && analyze_value(sema, argument)->constness == CONSTNESS_SPECIALIZED) {
        report_warning(sema->context, argument->range,
                       "the attribute is ignored: SPIR-V cannot specialize its argument");
        return;
    }
    control->mask |= row->enumerant;
    if (argument)
        evaluate_integer(sema, argument, "an attribute's argument", must_be_positive, UINT32_MAX, &value);
    if (row->argument_count) {
        control->numbered |= row->enumerant;
        control->numbers[lowest_bit(row->enumerant)] = (uint32_t)value;
    }
}

/* Drops the hints that contradict others or need a later SPIR-V version. GLSL allows those, but SPIR-V does not. */
static uint32_t expressible_hints(Context *context, uint32_t mask, AttributeSite site, Range range)
{
    const uint32_t since_1_1 = SpvLoopControlDependencyInfiniteMask | SpvLoopControlDependencyLengthMask;
    const uint32_t since_1_4 = SpvLoopControlMinIterationsMask | SpvLoopControlMaxIterationsMask |
                               SpvLoopControlIterationMultipleMask | SpvLoopControlPeelCountMask |
                               SpvLoopControlPartialCountMask;
    uint32_t overruled = 0, version = context->options.spirv_version;
    if (site == ATTRIBUTE_ON_SELECTION && mask & SpvSelectionControlDontFlattenMask)
        overruled = SpvSelectionControlFlattenMask;
    if (site == ATTRIBUTE_ON_LOOP && mask & SpvLoopControlDontUnrollMask)
        overruled = SpvLoopControlUnrollMask | SpvLoopControlPeelCountMask | SpvLoopControlPartialCountMask;
    if (site == ATTRIBUTE_ON_LOOP && mask & SpvLoopControlDependencyInfiniteMask)
        overruled |= SpvLoopControlDependencyLengthMask;
    uint32_t lacking = site != ATTRIBUTE_ON_LOOP ? 0 : (version < 11 ? since_1_1 : 0) | (version < 14 ? since_1_4 : 0);
    if (mask & overruled)
        report_pedantic(context, range, "these attributes contradict each other: remove one");
    else if (mask & lacking)
        (mask & since_1_4 ? report_warning : report_pedantic)(
            context, range, "an attribute here is ignored: it needs SPIR-V 1.%d", mask & since_1_4 ? 4 : 1);
    return mask & ~overruled & ~lacking;
}

const Control *analyze_attributes(Sema *sema, const AstSetting *attributes, AttributeSite site)
{
    if (!attributes)
        return NULL;
    Control *control = NEW(sema->arena, Control);
    for (const AstSetting *attribute = attributes; attribute; attribute = attribute->next) {
        const AttributeRow *row = find_attribute(sema, attribute, site);
        if (row && row->is_mode)
            add_mode(sema->unit, row->enumerant, NULL);
        else if (row)
            add_hint(sema, control, row, attribute->value);
    }
    control->mask = expressible_hints(sema->context, control->mask, site, attributes->word.range);
    control->numbered &= control->mask;
    return control;
}
