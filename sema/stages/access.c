/* The rules of a stage for reading and writing its outputs. */
#include "sema/stages/interface.h"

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
    if (element->kind == EXPRESSION_INDEX && is_builtin(element->operands[1], SpvBuiltInInvocationId))
        return true;
    report_error(sema->context, element->kind == EXPRESSION_INDEX ? element->operands[1]->range : element->range,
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
    if (context->stage == STAGE_TESS_CONTROL && is_output(variable) && is_arrayed(sema, variable) &&
        variable->type->kind == TYPE_ARRAY)
        return check_own_vertex(sema, target);

    if (context->stage == STAGE_MESH && variable->storage_class == SpvStorageClassTaskPayloadWorkgroupEXT)
        report_error(context, target->range,
                     "cannot write to the task payload in a mesh shader: copy it to a variable");
    else if (is_es(sema) && is_builtin(root, SpvBuiltInFragDepth) && shader_layout(sema, LAYOUT_early_fragment_tests))
        report_error(context, target->range, "cannot write to 'gl_FragDepth' with 'early_fragment_tests': remove one");
    else
        return true;
    return false;
}

/* GL_EXT_mesh_shader, 4.3.6: "mesh shaders do not permit read access on output variables". */
bool check_stage_read(Sema *sema, const Expression *source)
{
    if (sema->context->stage != STAGE_MESH)
        return true;
    const Expression *root = access_root(source);
    if (root->kind == EXPRESSION_VARIABLE && is_output(root->variable))
        report_if_reached(sema, source->range,
                          "a mesh shader cannot read its output '%s': compute the value in a variable, then assign it",
                          stage_variable_name(root->variable));
    return true;
}
