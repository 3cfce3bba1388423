#include "sema/analyzer/nodes.h"

#include "base/index.h"
#include "sema/analyzer/scope.h"
#include "sema/program/memory_layout.h"
#include "sema/program/precision.h"

Expression *new_expression(Arena *arena, ExpressionKind kind, const Type *type, Range range,
                           Expression *const *operands, uint32_t count)
{
    Expression *expression = arena_reserve(arena, sizeof(Expression) + count * sizeof(Expression *));
    *expression = (Expression){.kind = kind, .operand_count = count, .range = range, .type = type};
    for (uint32_t i = 0; i < count; i++)
        expression->operands[i] = operands[i];
    expression->precision = count ? highest_precision(expression) : PRECISION_NONE;
    return expression;
}

Expression *silent_error(Sema *sema, Range range)
{
    /* Lowering relies on there being no error node without an error. */
    if (!sema->context->error_count)
        report_error(sema->context, range, "this expression has no meaning here");
    return new_expression(sema->arena, EXPRESSION_ERROR, ERROR_TYPE, range, NULL, 0);
}

Expression *expression_error(Sema *sema, Range range, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(sema->arena, format, arguments);
    va_end(arguments);
    report_error(sema->context, range, "%s", message);
    return silent_error(sema, range);
}

Expression *literal_expression(Arena *arena, const Constant *constant, Range range)
{
    Expression *literal = new_expression(arena, EXPRESSION_LITERAL, constant->type, range, NULL, 0);
    literal->constness = CONSTNESS_CONSTANT;
    literal->constant = constant;
    return literal;
}

Expression *variable_expression(Arena *arena, Variable *variable, Range range)
{
    Expression *expression = new_expression(arena, EXPRESSION_VARIABLE, variable->type, range, NULL, 0);
    expression->variable = variable;
    expression->precision = precision_of(expression);

    expression->constness = variable->constness;
    expression->constant = variable->constness ? variable->initializer->constant : NULL;
    variable->is_used = true;
    return expression;
}

const Constant **operand_constants(Arena *arena, const Expression *expression)
{
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (!expression->operands[i]->constant)
            return NULL;
    const Constant **constants = arena_reserve(arena, expression->operand_count * sizeof(const Constant *));
    for (uint32_t i = 0; i < expression->operand_count; i++)
        constants[i] = expression->operands[i]->constant;
    return constants;
}

Expression *settle_constness(Expression *expression, const Constant *folded, bool specializable)
{
    Constness constness = folded ? CONSTNESS_CONSTANT : CONSTNESS_SPECIALIZED;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (expression->operands[i]->constness < constness)
            constness = expression->operands[i]->constness;
    expression->constness = constness == CONSTNESS_SPECIALIZED && !specializable ? CONSTNESS_NONE : constness;
    expression->constant = expression->constness ? folded : NULL;
    return expression;
}

static SpvStorageClass global_storage_class(const Variable *variable)
{
    const Qualifiers *qualifiers = &variable->qualifiers;
    for (const Annotation *annotation = qualifiers->annotations; annotation; annotation = annotation->next)
        if (storage_bit(annotation->word))
            return annotation->number;
    const LayoutSetting *setting = find_storage_layout(qualifiers);
    if (setting)
        return setting->row->enumerant;
    if (qualifiers->storage == QUALIFIER_uniform && !block_of(variable->type))
        return has_trait(variable->type, TRAIT_counter) ? SpvStorageClassAtomicCounter : SpvStorageClassUniformConstant;
    uint16_t enumerant = qualifier_rows[qualifiers->storage].enumerant;
    return enumerant == NO_ENUMERANT ? SpvStorageClassPrivate : enumerant;
}

static Variable *add_variable(Arena *arena, VariableList *list, Variable variable)
{
    variable.index = list->count;
    PUSH(arena, list, arena_copy(arena, &variable, sizeof variable));
    return LAST(list);
}

Variable *new_global(Unit *unit, Name *name, Range range, const Type *type, Qualifiers qualifiers)
{
    Variable variable = {name, range, type, qualifiers, .assigned = NEW(unit->arena, Assigned), .is_global = true};
    variable.storage_class = global_storage_class(&variable);
    return add_variable(unit->arena, &unit->program.globals, variable);
}

Variable *new_local_variable(Sema *sema, Name *name, Range range, const Type *type, Qualifiers qualifiers)
{
    return add_variable(sema->arena, &sema->function->locals,
                        (Variable){name, range, type, qualifiers, SpvStorageClassFunction});
}

Type *new_struct_type(Sema *sema, Name *name, Range range)
{
    Type *type = new_type(sema->types, TYPE_STRUCT);
    type->structure = NEW(sema->arena, Structure);
    type->structure->name = name;
    type->structure->range = range;
    type->structure->has_hlsl_offsets = sema->context->options.hlsl_offsets;
    return type;
}

void add_member(Sema *sema, Type *type, Member member)
{
    Structure *structure = type->structure;
    const Member *earlier = find_member(sema, type, member.name);
    if (earlier) {
        report_error(sema->context, member.range, "'%s' already has a member '%s'", TYPE_NAME(type), member.name->text);
        report_note(sema->context, earlier->range, "the earlier member is here");
        return;
    }
    if (structure->members.count >= UNINDEXED_MEMBERS)
        map_store(sema->arena, &sema->members, (MapKey){type->id, member.name->id},
                  arena_copy(sema->arena, &structure->members.count, sizeof(uint32_t)));
    add_mention(sema->context,
                (Mention){MENTION_MEMBER, member.range, member.name, type, true, structure->members.count});
    PUSH(sema->arena, &structure->members, member);
}

Statement *add_statement(Sema *sema, Statements *list, StatementKind kind, Range range)
{
    Statement *statement = NEW(sema->arena, Statement);
    statement->kind = kind;
    statement->range = range;
    return list->last = *(list->last ? &list->last->next : &list->first) = statement;
}
