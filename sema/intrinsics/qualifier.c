/* The qualifiers that take arguments: decorations, execution modes, storage classes and instructions. */
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"
#include "sema/intrinsics/intrinsic.h"

/* A decoration may name a global variable, as CounterBuffer does. */
static bool check_id_operand(Sema *sema, const Expression *value, bool allows_variables)
{
    if (value->constness || (allows_variables && value->kind == EXPRESSION_VARIABLE && value->variable->is_global))
        return true;
    report_error(sema->context, value->range, "this operand must be a constant expression%s",
                 allows_variables ? " or a global variable" : "");
    return false;
}

static bool check_operand(Sema *sema, Qualifier word, const Expression *value)
{
    if (word == QUALIFIER_spirv_decorate || word == QUALIFIER_spirv_execution_mode)
        return check_spirv_literal(sema, value);
    if (word == QUALIFIER_spirv_decorate_id || word == QUALIFIER_spirv_execution_mode_id)
        return check_id_operand(sema, value, word == QUALIFIER_spirv_decorate_id);
    if (word != QUALIFIER_spirv_decorate_string)
        report_error(sema->context, value->range, "'%s' takes no operands after its number", qualifier_name(word));
    else if (value->kind != EXPRESSION_STRING)
        report_error(sema->context, value->range, "the operands of 'spirv_decorate_string' must be strings");
    else
        return true;
    return false;
}

void analyze_spirv_qualifier(Sema *sema, Qualifiers *qualifiers, AstWord word, const AstExpression *arguments)
{
    SpirvQualifiers intrinsic = {.next = qualifiers->spirv, .word = word.keyword->payload, .range = word.range};
    if (!read_spirv_arguments(sema, arguments, intrinsic.word == QUALIFIER_spirv_instruction, &intrinsic, &arguments))
        return;
    VECTOR(const Expression *) operands = {0};
    for (; arguments; arguments = arguments->next) {
        const Expression *value = analyze_expression(sema, arguments);
        if (is_error(value) || !check_operand(sema, intrinsic.word, value))
            return;
        PUSH(sema->arena, &operands, value);
    }
    intrinsic.operands = operands.items;
    intrinsic.operand_count = operands.count;
    qualifiers->spirv = arena_copy(sema->arena, &intrinsic, sizeof intrinsic);
}

void add_spirv_modes(Sema *sema, const Qualifiers *qualifiers)
{
    for (const SpirvQualifiers *mode = qualifiers->spirv; mode; mode = mode->next)
        PUSH(sema->arena, &sema->program->modes,
             (ExecutionMode){mode->number, mode->operands, mode->operand_count,
                             mode->word == QUALIFIER_spirv_execution_mode_id});
}

const VariableRow *spirv_builtin(Sema *sema, const Qualifiers *qualifiers)
{
    for (const SpirvQualifiers *list = qualifiers->spirv; list; list = list->next)
        if (list->word == QUALIFIER_spirv_decorate && list->number == SpvDecorationBuiltIn &&
            list->operand_count == 1) {
            VariableRow row = {.kind = BUILTIN_VARIABLE, .builtin = (uint32_t)list->operands[0]->constant->bits[0]};
            return arena_copy(sema->arena, &row, sizeof row);
        }
    return NULL;
}
