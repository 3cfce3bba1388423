/* The arguments that every intrinsic begins with: its requirements, and what it stands for. */
#include "sema/expressions/expression.h"
#include "sema/intrinsics/intrinsic.h"

enum { LAST_OPCODE = 0xffff };

static bool is_named(const AstExpression *argument, const char *name)
{
    return argument && argument->kind == AST_ASSIGN && argument->operation == TOKEN_ASSIGN &&
           argument->binary.left->kind == AST_NAME && strcmp(argument->binary.left->word.name->text, name) == 0;
}

static const char *read_string(Sema *sema, const AstExpression *syntax)
{
    const Expression *value = analyze_value(sema, syntax);
    if (value->kind == EXPRESSION_STRING)
        return value->string;
    if (!is_error(value))
        report_error(sema->context, syntax->range, "expected a name in double quotes");
    return NULL;
}

static void add_requirement(Sema *sema, const AstExpression *syntax, bool is_extension)
{
    SpirvRequirements *requirements = sema->program->spirv;
    const char *text = is_extension ? read_string(sema, syntax) : NULL;
    Name *extension = text ? intern(sema->context, text) : NULL;
    int64_t capability;
    if (extension && !map_find(&requirements->known_extensions, (MapKey){extension->id, 0})) {
        map_store(sema->arena, &requirements->known_extensions, (MapKey){extension->id, 0}, extension);
        PUSH(sema->arena, &requirements->extensions, extension->text);
    } else if (!is_extension && evaluate_integer(sema, syntax, "a capability", 0, INT32_MAX, &capability)) {
        PUSH(sema->arena, &requirements->capabilities, (uint32_t)capability);
    }
}

static const AstExpression *read_requirements(Sema *sema, const AstExpression *argument)
{
    if (!sema->program->spirv)
        sema->program->spirv = NEW(sema->arena, SpirvRequirements);
    for (; is_named(argument, "extensions") || is_named(argument, "capabilities"); argument = argument->next) {
        const AstExpression *list = argument->binary.right;
        if (list->kind != AST_LIST)
            report_error(sema->context, list->range, "'%s' takes a list in square brackets",
                         argument->binary.left->word.name->text);
        for (const AstExpression *item = list->kind == AST_LIST ? list->call.arguments : NULL; item; item = item->next)
            add_requirement(sema, item, is_named(argument, "extensions"));
    }
    return argument;
}

bool read_spirv_arguments(Sema *sema, const AstExpression *arguments, bool is_instruction, SpirvQualifiers *intrinsic,
                          const AstExpression **rest)
{
    uint32_t earlier_errors = sema->context->error_count;
    const AstExpression *argument = read_requirements(sema, arguments), *number = NULL;
    for (; is_instruction && (is_named(argument, "set") || is_named(argument, "id")); argument = argument->next)
        if (is_named(argument, "id"))
            number = argument->binary.right;
        else
            intrinsic->set = read_string(sema, argument->binary.right);
    if (intrinsic->set && !*intrinsic->set)
        intrinsic->set = NULL;
    if (!is_instruction && argument && argument->kind != AST_ASSIGN) {
        number = argument;
        argument = argument->next;
    }
    int64_t value = 0;
    if (argument && argument->kind == AST_ASSIGN)
        report_error(sema->context, argument->binary.left->range, "expected 'extensions' or 'capabilities'%s here",
                     is_instruction ? ", then 'set' or 'id'" : ", then a number");
    else if (!number)
        report_error(sema->context, intrinsic->range, "this intrinsic needs %s",
                     is_instruction ? "its opcode, as 'id = N'" : "the number of what it stands for");
    else
        evaluate_integer(sema, number, "a SPIR-V number", 0,
                         is_instruction && !intrinsic->set ? LAST_OPCODE : INT32_MAX, &value);
    intrinsic->number = (uint32_t)value;
    *rest = argument;
    return sema->context->error_count == earlier_errors;
}

bool check_spirv_literal(Sema *sema, const Expression *value)
{
    if (value->constness == CONSTNESS_CONSTANT && value->type->kind == TYPE_SCALAR &&
        scalar_width(value->type->scalar) <= 32)
        return true;
    if (!is_error(value))
        report_error(
            sema->context, value->range,
            "a SPIR-V literal must be a constant scalar of at most 32 bits, and not a specialization constant");
    return false;
}
