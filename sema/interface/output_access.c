#include "sema/interface/output_access.h"

#include "sema/analyzer/rules.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/stage_variable.h"
#include "sema/program/access.h"

static bool is_builtin(const Expression *expression, SpvBuiltIn builtin)
{
    return expression->kind == EXPRESSION_VARIABLE && is_builtin_variable(expression->variable, builtin);
}

/* GLSL 4.60, 4.3.6: an invocation of a tessellation control shader writes only its own vertex. */
static bool check_own_vertex(Sema *sema, const Expression *target)
{
    const Expression *root = access_root(target), *element = target;
    while (element != root && element->operands[0] != root)
        element = element->operands[0];
    const Expression *index = element->kind == EXPRESSION_INDEX ? element->operands[1] : NULL;
    if (index && is_builtin(index->kind == EXPRESSION_SWIZZLE ? index->operands[0] : index, SpvBuiltInInvocationId))
        return true;
    report_error(sema->context, (index ? index : element)->range,
                 "a tessellation control shader can write only its own vertex: index '%s' with 'gl_InvocationID'",
                 root->variable->name->text);
    return false;
}

bool check_stage_write(Sema *sema, const Expression *target)
{
    Context *context = sema->context;
    const Expression *root = access_root(target);
    if (root->kind != EXPRESSION_VARIABLE)
        return true;
    const Variable *variable = root->variable;
    if (context->stage == STAGE_TESS_CONTROL && is_output(variable) && is_arrayed(sema->context, variable) &&
        variable->type->kind == TYPE_ARRAY)
        return check_own_vertex(sema, target);

    const QualifierRules *rules =
        variable->qualifiers.storage ? qualifier_rules(qualifier_rows[variable->qualifiers.storage].rules) : NULL;
    if (rules && rules->check_write)
        return rules->check_write(sema, target);
    if (is_es(context) && is_builtin(root, SpvBuiltInFragDepth) &&
        shader_layout(sema->unit, LAYOUT_early_fragment_tests))
        return !report_error(context, target->range,
                             "cannot write to 'gl_FragDepth' with 'early_fragment_tests': remove one");
    return true;
}

bool check_stage_read(Sema *sema, const Expression *source)
{
    const Expression *root = access_root(source);
    if (root->kind == EXPRESSION_VARIABLE && root->variable->storage_class == SpvStorageClassInput &&
        access_qualifiers(source) & QUALIFIERS_explicit && sema->context->stage == STAGE_FRAGMENT)
        return !report_error(sema->context, source->range,
                             "this input is not interpolated: read it with 'interpolateAtVertexAMD'");
    if (root->kind == EXPRESSION_VARIABLE && is_output(root->variable) &&
        is_requested(sema->context, FEATURE_write_only_outputs, source->range.begin))
        report_if_reached(sema, source->range,
                          "a %s shader cannot read its output '%s': compute the value in a variable, then assign it",
                          stage_description(sema->context->stage), stage_variable_name(root->variable));
    return true;
}
