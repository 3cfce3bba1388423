/* [[attributes]] on selections, loops and functions (GL_EXT_control_flow_attributes and its successors). */
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"

static const char *const site_names[] = {"an 'if' or 'switch'", "a loop", "a function"};

static void read_arguments(Sema *sema, const AstSetting *attribute, const AttributeRow *row, Control *control)
{
    uint32_t count = 0;
    for (const AstExpression *argument = attribute->value; argument; argument = argument->next)
        count++;
    int64_t value;
    if (count != row->argument_count)
        report_error(sema->context, attribute->word.range, "the attribute '%s' takes %s", attribute->word.name->text,
                     row->argument_count ? "one argument" : "no arguments");
    else if (count && evaluate_integer(sema, attribute->value, "an attribute's argument", 0, UINT32_MAX, &value)) {
        control->numbered |= row->enumerant;
        control->numbers[__builtin_ctz(row->enumerant)] = (uint32_t)value;
    }
}

const Control *analyze_attributes(Sema *sema, const AstSetting *attributes, AttributeSite site)
{
    if (!attributes)
        return NULL;
    Control *control = NEW(sema->arena, Control);
    for (const AstSetting *attribute = attributes; attribute; attribute = attribute->next) {
        const char *name = attribute->word.name->text;
        Range range = attribute->word.range;
        const AttributeRow *row = &attribute_rows[attribute->word.name->word->attribute];
        if (row == attribute_rows) {
            if (require_available(sema->context, FEATURE_attributes, range, "an attribute"))
                report_warning(sema->context, range, "the unknown attribute '%s' is ignored", name);
        } else if (!require_available(sema->context, row->availability, range, "the attribute '%s'", name)) {
            continue;
        } else if (row->site != site) {
            report_warning(sema->context, range, "the attribute '%s' is ignored: it belongs on %s", name,
                           site_names[row->site]);
        } else {
            read_arguments(sema, attribute, row, control);
            if (site == ATTRIBUTE_ON_FUNCTION)
                add_mode(sema, row->enumerant, NULL);
            else
                control->mask |= row->enumerant;
        }
    }
    return control;
}
