#include "sema/expressions/lvalue.h"

#include "sema/analyzer/rules.h"
#include "sema/interface/output_access.h"
#include "sema/program/access.h"
#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/qualifiers/memory.h"

/* The name that the shader wrote first in the access. */
static const char *access_name(const Expression *expression)
{
    const char *name = "this";
    for (; is_access(expression); expression = expression->operands[0])
        if (expression->kind == EXPRESSION_MEMBER)
            name = member_of(expression)->name->text;
    return expression->kind == EXPRESSION_VARIABLE && expression->variable->name ? expression->variable->name->text
                                                                                 : name;
}

/* Whether 'readonly' or 'writeonly' restricts this access. On an image, or on a variable that holds a buffer reference,
 * the qualifier is about the memory behind the handle, so the handle itself is unrestricted. */
static bool is_restricted(const Expression *expression, Qualifier qualifier)
{
    if (!(access_qualifiers(expression) >> qualifier & 1) || expression->type->contains & CONTAINS_OPAQUE)
        return false;
    const Expression *root = storage_root(expression);
    return root->kind != EXPRESSION_VARIABLE || block_of(root->type);
}

static bool check_read(Sema *sema, const Expression *expression, Reporter *report)
{
    if (!is_restricted(expression, QUALIFIER_writeonly))
        return check_stage_read(sema, expression);
    note_qualifier_violation(expression, QUALIFIER_writeonly);
    return !report(sema->context, expression->range, "cannot read '%s': it is 'writeonly'", access_name(expression));
}

bool check_readable(Sema *sema, const Expression *expression)
{
    return check_read(sema, expression, report_error);
}

bool check_tolerated_read(Sema *sema, const Expression *expression)
{
    return check_read(sema, expression, report_pedantic);
}

static bool repeats_component(const Expression *swizzle)
{
    uint32_t seen = 0;
    for (uint32_t i = 0; i < swizzle->type->rows; i++)
        seen |= 1u << swizzle->swizzle[i];
    return count_bits(seen) != swizzle->type->rows;
}

static const char *why_not_writable(Sema *sema, const Variable *variable)
{
    if (HAS_QUALIFIER(&variable->qualifiers, const))
        return "it is 'const'";
    if (is_overlay_storage(variable->qualifiers.storage))
        return arena_format(sema->arena, "only the application can write to %s", overlay_rules(variable)->memory_name);
    switch (variable->storage_class) {
    case SpvStorageClassInput:
        return "it is an input";
    case SpvStorageClassUniform:
    case SpvStorageClassUniformConstant:
    case SpvStorageClassPushConstant:
    case SpvStorageClassAtomicCounter:
        return "it is a uniform";
    case SpvStorageClassShaderRecordBufferKHR:
        return "it is a shader record";
    case SpvStorageClassHitAttributeKHR:
        return sema->context->stage == STAGE_INTERSECTION ? NULL
                                                          : "only an intersection shader can write a hit attribute";
    default:
        return NULL;
    }
}

bool check_writable(Sema *sema, const Expression *expression)
{
    const Expression *root = storage_root(expression);
    for (const Expression *step = expression; step != root; step = step->operands[0])
        if (step->kind == EXPRESSION_SWIZZLE && repeats_component(step)) {
            report_error(sema->context, step->range, "cannot write through a swizzle that names a component twice");
            return false;
        }
    if (root->kind != EXPRESSION_VARIABLE && root->kind != EXPRESSION_DEREFERENCE) {
        report_error(sema->context, expression->range, "cannot write to this: it is a value, not a variable");
        return false;
    }
    bool is_variable = root->kind == EXPRESSION_VARIABLE;
    Variable *variable = root->variable;
    SpvStorageClass storage = access_storage_class(expression);
    const char *reason = is_variable                         ? why_not_writable(sema, variable)
                         : storage == SpvStorageClassUniform ? "it is a uniform"
                                                             : NULL;
    if (!reason && is_restricted(expression, QUALIFIER_readonly)) {
        note_qualifier_violation(expression, QUALIFIER_readonly);
        /* glslc does not enforce 'readonly' behind a buffer reference or in shared memory. */
        if ((storage != SpvStorageClassPhysicalStorageBuffer && storage != SpvStorageClassWorkgroup) ||
            sema->context->options.pedantic)
            reason = "it is 'readonly'";
    }
    if (reason) {
        report_error(sema->context, expression->range, "cannot write to '%s': %s", access_name(expression), reason);
        if (is_variable && !variable->builtin)
            report_note(sema->context, variable->range, "it is declared here");
    } else if (is_variable) {
        variable->is_assigned = true;
        /* A struct with a handle in it is passed as a pointer to the uniform. Only the relaxed rules split it. */
        if (variable->is_parameter && variable->type->contains & CONTAINS_OPAQUE &&
            variable->type->contains & CONTAINS_STRUCT && sema->context->options.client == CLIENT_OPENGL)
            report_if_reached(
                sema, expression->range,
                "cannot write to '%s', since SPIR-V cannot copy a struct that holds a handle: use a local variable",
                access_name(expression));
    }
    return !reason && check_stage_write(sema, expression);
}
