/* What is declared and never used. A name in text that a conditional skipped is
 * taken to be used by another build of the shader. */
#include "sema/warnings/linter.h"

/* What a header or a macro declares may be used by another shader, or at another expansion. */
static bool is_reportable(const Linter *linter, const Name *name, Range range)
{
    const SourceTable *sources = &linter->context->sources;
    return name && range.begin && !expansion_at(sources, range.begin) &&
           !source_at(sources, range.begin)->included_at && !is_in_skipped_text(linter, name);
}

/* A variable with a storage qualifier or a constant's id is a part of the interface, used or not. */
static void check_variable_use(const Linter *linter, const Variable *variable)
{
    if (!variable->is_used && !variable->is_parameter && !variable->qualifiers.layout && !variable->builtin &&
        (!variable->qualifiers.storage || variable->qualifiers.storage == QUALIFIER_shared) &&
        is_reportable(linter, variable->name, variable->range))
        report_advice(linter->context, WARNING_UNUSED_VARIABLE, variable->range, "the %s '%s' is never used",
                      HAS_QUALIFIER(&variable->qualifiers, const) ? "constant" : "variable", variable->name->text);
}

/* If a macro from the command line names a callee, as -DOPERATION=add may, other builds call the other functions. */
static bool is_chosen_by_flag(const SourceTable *sources, const Callee *callee)
{
    const Expansion *expansion = expansion_at(sources, callee->range.begin);
    return expansion && strcmp(source_at(sources, expansion->spelling)->path, PREAMBLE_PATH) == 0;
}

static void check_function_uses(const Linter *linter)
{
    bool *is_called = NEW_ARRAY(linter->arena, bool, linter->unit->program.functions.count);
    FOR_EACH(callee, &linter->unit->global_callees)
        is_called[callee->function->index] = true;
    FOR_EACH(function, &linter->functions)
        FOR_EACH(callee, &(*function)->callees) {
            if (is_chosen_by_flag(&linter->context->sources, callee))
                return;
            is_called[callee->function->index] = true;
        }
    FOR_EACH(entry, &linter->functions) {
        const Function *function = *entry;
        if (!is_called[function->index] && function != linter->unit->program.main &&
            !HAS_QUALIFIER(&function->result_qualifiers, subroutine) &&
            is_reportable(linter, function->name, function->range))
            report_advice(linter->context, WARNING_UNUSED_FUNCTION, function->range,
                          "the function '%s' is never called", function->name->text);
    }
}

void warn_of_unused(const Linter *linter)
{
    FOR_EACH(function, &linter->functions)
        FOR_EACH(local, &(*function)->locals)
            check_variable_use(linter, *local);
    if (is_library(&linter->unit->program))
        return;
    FOR_EACH(global, &linter->unit->program.globals)
        check_variable_use(linter, *global);
    check_function_uses(linter);
}
