#include "sema/warnings/warnings.h"

#include "sema/program/builtin.h"
#include "sema/program/memory_layout.h"
#include "sema/warnings/linter.h"

unsigned argument_use(const Expression *call, uint32_t position)
{
    if (call->kind == EXPRESSION_CALL) {
        const Qualifiers *qualifiers = &call->function->locals.items[position]->qualifiers;
        if (qualifiers->words & QUALIFIERS_by_reference || qualifiers->storage == QUALIFIER_inout)
            return ARGUMENT_IS_READ | ARGUMENT_IS_WRITTEN;
        return qualifiers->storage == QUALIFIER_out ? ARGUMENT_IS_WRITTEN : ARGUMENT_IS_READ;
    }
    unsigned modifiers =
        position < call->builtin->row->parameter_count ? builtin_parameter(call, position)->modifiers : 0;
    if (modifiers & PARAMETER_OUT && !(modifiers & PARAMETER_IN))
        return ARGUMENT_IS_WRITTEN;
    bool writes =
        modifiers & (PARAMETER_OUT | PARAMETER_WRITES) || has_trait(call->operands[position]->type, TRAIT_local);
    return ARGUMENT_IS_READ | (writes ? ARGUMENT_IS_WRITTEN : 0);
}

bool writes_operand(const Expression *expression, uint32_t position)
{
    if (expression->kind == EXPRESSION_CALL || expression->kind == EXPRESSION_BUILTIN)
        return argument_use(expression, position) & ARGUMENT_IS_WRITTEN;
    return position == 0 && (expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_POST_ASSIGN);
}

/* After 'demote' the invocation goes on as a helper. 'discard' counts as an end even where it is lowered to that. */
bool ends_invocation(const Statement *statement)
{
    if (statement->kind == STATEMENT_INSTRUCTION)
        return statement->opcode != SpvOpDemoteToHelperInvocation;
    return statement->kind == STATEMENT_EXPRESSION && statement->expression->kind == EXPRESSION_BUILTIN &&
           statement->expression->builtin->row->traits & TRAIT_terminates;
}

Exit statement_exit(const Statement *statement, Exit exit)
{
    if (statement->kind == STATEMENT_BREAK || statement->kind == STATEMENT_CONTINUE)
        return EXIT_BREAKS_OR_CONTINUES;
    return statement->kind == STATEMENT_RETURN || ends_invocation(statement) ? EXIT_LEAVES_FUNCTION : exit;
}

Operation builtin_operation(const Expression *call)
{
    const Step *step = &step_rows[call->builtin->row->steps];
    return step->kind == STEP_OPERATION ? choose_operation(step, call) : SpvOpNop;
}

bool only_loads(const Expression *call)
{
    return (strcmp(builtin_name(call), "atomicOr") == 0 || strcmp(builtin_name(call), "atomicAdd") == 0) &&
           is_integer_scalar(call->type) && is_always(call->operands[1], false);
}

SpvScope barrier_scope(const Expression *call)
{
    const Step *scope = &step_rows[call->builtin->row->steps + 1];
    if (call->operand_count && call->operands[0]->constant)
        return (SpvScope)call->operands[0]->constant->bits[0];
    return scope->kind == STEP_NUMBER ? (SpvScope)step_numbers[scope->index] : SpvScopeMax;
}

/* GL_KHR_vulkan_glsl, 4.11: offsets are worked out from the constants' defaults. */
static void check_offsets(const Linter *linter, const Structure *structure, Map *seen)
{
    if (map_find(seen, (MapKey){(uintptr_t)structure, 0}))
        return;
    map_store(linter->arena, seen, (MapKey){(uintptr_t)structure, 0}, seen);
    const Member *sized = NULL;
    FOR_EACH(member, &structure->members) {
        if (sized && !find_layout(member->qualifiers.layout, LAYOUT_offset) &&
            report_advice(linter->context, WARNING_SPECIALIZED_OFFSET, member->range,
                          "the offset of '%s' will not move when a specialization constant resizes '%s'",
                          member->name->text, sized->name->text))
            report_note(linter->context, sized->range, "put '%s' last, or give what follows it an 'offset'",
                        sized->name->text);
        sized = member->type->contains & CONTAINS_SPECIALIZED_SIZE ? member : NULL;
        if (sized && without_arrays(member->type)->kind == TYPE_STRUCT)
            check_offsets(linter, without_arrays(member->type)->structure, seen);
    }
}

const Expression *only_value(const Linter *linter, const Variable *variable)
{
    if (variable->is_global)
        return variable->is_assigned || variable->qualifiers.storage ? NULL : variable->initializer;
    return map_find(&linter->initializers, (MapKey){(uintptr_t)variable, 0});
}

static void note_initializer(void *user, const Statement *statement)
{
    Linter *linter = user;
    if (statement->kind == STATEMENT_DECLARE && statement->expression && !statement->variable->is_assigned)
        map_store(linter->arena, &linter->initializers, (MapKey){(uintptr_t)statement->variable, 0},
                  statement->expression);
}

void give_warnings(Unit *unit, FunctionList functions, bool feeds_geometry)
{
    SkippedWords skipped_words = {0};
    Linter linter = {unit, unit->context, unit->arena, functions, feeds_geometry, &skipped_words};
    Walker walker = {linter.arena, &linter, .ignored_expressions = UINT32_MAX, .enter_statement = note_initializer};
    FOR_EACH(function, &functions)
        walk_statements(&walker, (*function)->body);
    warn_of_unreachable(&linter);
    warn_of_uninitialized(&linter);
    warn_of_unused(&linter);
    warn_of_unused_values(&linter);
    warn_of_nonuniformity(&linter);
    warn_of_races(&linter);
    warn_of_loops(&linter);
    warn_of_operands(&linter);
    warn_of_outputs(&linter);
    Map seen = {0};
    FOR_EACH(note, &unit->blocks)
        if (block_rule(note->block).packing != PACKING_NONE)
            check_offsets(&linter, note->block, &seen);
}
