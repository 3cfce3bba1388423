#include "spvgen/analysis/counting.h"

#include "sema/program/access.h"
#include "spvgen/analysis/tree.h"

/* Of the condition and of each step, so that a rehearsed trip takes constant time. */
enum { MOST_NODES = 48 };

typedef struct {
    const InliningPlan *inlining;
    const Expression *condition;
    Counting counting;

    uint32_t nodes; /* of the expression at hand */
    bool has_effect, has_choice;
} Finder;

static bool is_assignment(const Expression *expression)
{
    return expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_POST_ASSIGN;
}

/* What the body declares does not exist yet, and the value of any other global is never known. */
static bool can_rehearse_nodes(Finder *finder, const Expression *expression)
{
    if (expression->constness)
        return expression->constness == CONSTNESS_CONSTANT;
    if (expression->kind == EXPRESSION_VARIABLE)
        return expression->variable->is_global ? is_promoted_global(finder->inlining, expression->variable)
                                               : expression->variable->index < finder->counting.local_count;
    if (expression->kind == EXPRESSION_CALL || expression->kind == EXPRESSION_FUNCTION ||
        expression->kind == EXPRESSION_DEREFERENCE || expression->type == VOID_TYPE ||
        (finder->nodes += expression->operand_count) > MOST_NODES)
        return false;
    finder->has_effect |= is_assignment(expression) || expression->kind == EXPRESSION_BUILTIN;
    finder->has_choice |= expression->kind == EXPRESSION_LOGICAL || expression->kind == EXPRESSION_CONDITIONAL;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (!can_rehearse_nodes(finder, expression->operands[i]))
            return false;
    return true;
}

static bool can_rehearse(Finder *finder, const Expression *expression)
{
    finder->nodes = 0;
    return can_rehearse_nodes(finder, expression);
}

static bool assigns_counter(const Finder *finder, const Expression *expression)
{
    const Expression *root = is_assignment(expression) ? storage_root(expression->operands[0]) : NULL;
    return root && root->kind == EXPRESSION_VARIABLE && may_use(finder->condition, root->variable);
}

/* Each side of a comma is a step of its own, so `i++, address += stride` counts although the stride is unknown. */
static void add_steps(Finder *finder, const Expression *expression, bool is_in_body, uint32_t depth)
{
    if (expression->constness || depth == MOST_STEPS)
        return;
    if (expression->kind == EXPRESSION_SEQUENCE) {
        add_steps(finder, expression->operands[0], is_in_body, depth + 1);
        add_steps(finder, expression->operands[1], is_in_body, depth + 1);
        return;
    }
    Counting *counting = &finder->counting;
    bool is_counter = assigns_counter(finder, expression);
    if ((is_in_body && !is_counter) || counting->step_count == MOST_STEPS || !can_rehearse(finder, expression))
        return;
    counting->steps[counting->step_count++] = expression;
    counting->scales_counter |= is_counter && (is_shift(expression->operation) || expression->operation == TOKEN_STAR ||
                                               expression->operation == TOKEN_SLASH);
}

const Counting *find_counting(Arena *arena, const InliningPlan *inlining, const Statement *loop, uint32_t local_count)
{
    if (!loop->control || !(loop->control->mask & SpvLoopControlUnrollMask) || loop->loop.tests_last ||
        loop->loop.before_condition || !loop->expression)
        return NULL;
    Finder finder = {inlining, loop->expression, {.local_count = local_count}};
    /* A condition with an effect is decided by a rehearsal, which only guesses at a choice that it does not know. */
    if (!can_rehearse(&finder, loop->expression) || (finder.has_effect && finder.has_choice))
        return NULL;
    finder.counting.condition_has_effect = finder.has_effect;
    for (const Statement *statement = loop->body; statement; statement = statement->next)
        if (statement->kind == STATEMENT_EXPRESSION)
            add_steps(&finder, statement->expression, true, 0);
    if (loop->loop.step)
        add_steps(&finder, loop->loop.step, false, 0);
    bool advances = finder.counting.step_count || finder.counting.condition_has_effect;
    return advances ? arena_copy(arena, &finder.counting, sizeof(Counting)) : NULL;
}
