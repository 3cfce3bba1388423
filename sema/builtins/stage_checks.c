#include "sema/builtins/stage_checks.h"

#include "sema/analyzer/rules.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"

/* Whether every invocation that runs main() reaches this call exactly once. */
bool check_unconditional(Sema *sema, const Expression *call, const char *rule)
{
    const char *fault = !sema->function || sema->function != sema->program->main       ? "outside 'main'"
                        : sema->loop_depth || sema->switch_depth || sema->branch_depth ? "inside control flow"
                        : sema->has_returned                                           ? "after a 'return'"
                                                                                       : NULL;
    if (fault) {
        report_error(sema->context, call->range, "'%s' cannot be called %s%s", builtin_name(call), fault, rule);
        report_note(sema->context, NO_RANGE, "call it directly in 'main', before any 'return'");
    }
    return !fault;
}

/* GLSL 4.60, 8.16. */
void verify_barrier_placement(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    if (sema->context->stage == STAGE_TESS_CONTROL)
        check_unconditional(sema, call, " in a tessellation control shader");
}

static void refuse_doubles(Sema *sema, const Expression *call)
{
    if (call->type->scalar == SCALAR_DOUBLE &&
        !report_pedantic(sema->context, call->range, "there is no '%s' of '%s': convert the argument to floats",
                         builtin_name(call), TYPE_NAME(call->type)))
        report_if_reached(sema, call->range, "SPIR-V has no '%s' of '%s': convert the argument to floats",
                          builtin_name(call), TYPE_NAME(call->type));
}

/* Only records the call for the linker, since the layout qualifier that declares derivative groups may come later. */
void verify_derivative(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    refuse_doubles(sema, call);
    if (!sema->unit->stage.first_derivative)
        sema->unit->stage.first_derivative = call;
}

void verify_stream(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *stream = call->operands[check->parameter];
    sema->unit->stage.uses_streams = true;
    if (stream->constness == CONSTNESS_CONSTANT && constant_integer(stream->constant, 0) < 0)
        report_error(sema->context, stream->range, "the number of a stream cannot be negative");
}

/* GLSL 4.60, 8.14.2 defines interpolateAt(v.xy) as interpolateAt(v).xy, which is also how SPIR-V needs it. The call's
 * node becomes the swizzle. Returns the call that is now under it. */
static Expression *hoist_swizzle(Sema *sema, Expression *call)
{
    const Expression *swizzle = call->operands[0];
    Expression *whole = swizzle->operands[0];
    Expression *inner =
        new_expression(sema->arena, EXPRESSION_BUILTIN, whole->type, call->range, call->operands, call->operand_count);
    inner->builtin = call->builtin;
    inner->operands[0] = whole;
    *call = *swizzle;
    call->range = inner->range;
    call->operands[0] = inner;
    return inner;
}

static const char *interpolant_fault(const Sema *sema, const Expression *interpolant)
{
    const Expression *root = access_root(interpolant);
    if (root->kind != EXPRESSION_VARIABLE || root->variable->storage_class != SpvStorageClassInput)
        return "must be an input, or a part of one: pass the input itself";
    if (access_qualifiers(interpolant) & QUALIFIERS_per_vertex)
        return arena_format(sema->arena, "cannot be '%s': such an input is not interpolated",
                            qualifier_name(first_qualifier(access_qualifiers(interpolant) & QUALIFIERS_per_vertex)));
    for (const Expression *step = interpolant; step != root; step = step->operands[0]) {
        const Expression *whole = step->operands[0];
        if (is_es(sema->context) && step->kind == EXPRESSION_SWIZZLE)
            return "cannot be a swizzle in GLSL ES: swizzle the result instead";
        if (is_es(sema->context) && step->kind == EXPRESSION_MEMBER && !whole->type->structure->is_block)
            return "cannot be a member of a struct in GLSL ES: declare it as an input of its own";
        if (step->kind == EXPRESSION_INDEX && whole->kind == EXPRESSION_SWIZZLE)
            return "cannot be an element of a swizzle: index the result instead";
    }
    return NULL;
}

void verify_interpolant(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    refuse_doubles(sema, call);
    const char *fault = interpolant_fault(sema, call->operands[0]);
    if (fault)
        report_error(sema->context, call->operands[0]->range, "the first argument of '%s' %s", builtin_name(call),
                     fault);
    while (!fault && call->operands[0]->kind == EXPRESSION_SWIZZLE)
        call = hoist_swizzle(sema, call);
}
