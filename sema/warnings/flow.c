/* Where control can go: code that nothing reaches, and the end of a function that must return a value. */
#include "sema/warnings/survey.h"

/* Code that only a constant condition cuts off is there for another configuration, and gets no warning. */
typedef enum { REACHED_NEVER, REACHED_IN_OTHER_BUILDS, REACHED } Reach;

typedef struct {
    Context *context;
    Reach broken, continued; /* the best of the jumps in the innermost switch or loop */
} FlowWalk;

static Reach best_reach(Reach a, Reach b)
{
    return a > b ? a : b;
}

static Reach unless_constant(Reach reach, const Expression *condition, bool value)
{
    return is_always(condition, value) && reach == REACHED ? REACHED_IN_OTHER_BUILDS : reach;
}

static Reach follow_list(FlowWalk *walk, const Statement *statement, Reach reach);

static Reach follow_if(FlowWalk *walk, const Statement *statement, Reach reach)
{
    for (Reach after = REACHED_NEVER;; statement = next_if(statement)) {
        after =
            best_reach(after, follow_list(walk, statement->body, unless_constant(reach, statement->expression, false)));
        reach = unless_constant(reach, statement->expression, true);
        if (!next_if(statement))
            return best_reach(after, follow_list(walk, statement->otherwise, reach));
    }
}

static Reach follow_loop(FlowWalk *walk, const Statement *loop, Reach reach)
{
    FlowWalk inner = {walk->context};
    Reach end = follow_list(&inner, loop->body,
                            loop->loop.tests_last ? reach : unless_constant(reach, loop->expression, false));
    Reach tested = loop->loop.tests_last ? best_reach(end, inner.continued) : reach;
    bool is_endless =
        !loop->expression || (loop->expression->kind == EXPRESSION_LITERAL && is_always(loop->expression, true));
    return best_reach(inner.broken, is_endless ? REACHED_NEVER : unless_constant(tested, loop->expression, true));
}

static Reach follow_switch(FlowWalk *walk, const Statement *statement, Reach reach)
{
    FlowWalk inner = {walk->context};
    Reach end = reach, missed = unless_constant(reach, statement->expression, true);
    missed = unless_constant(missed, statement->expression, false);
    FOR_EACH(branch, &statement->selection.cases) {
        end = follow_list(&inner, branch->body, reach);
        missed = branch->is_default ? REACHED_NEVER : missed;
    }
    walk->continued = best_reach(walk->continued, inner.continued);
    return best_reach(best_reach(end, missed), inner.broken);
}

static Reach follow_statement(FlowWalk *walk, const Statement *statement, Reach reach)
{
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        return follow_list(walk, statement->body, reach);
    case STATEMENT_IF:
        return follow_if(walk, statement, reach);
    case STATEMENT_LOOP:
        return follow_loop(walk, statement, reach);
    case STATEMENT_SWITCH:
        return follow_switch(walk, statement, reach);
    case STATEMENT_BREAK:
        walk->broken = best_reach(walk->broken, reach);
        return REACHED_NEVER;
    case STATEMENT_CONTINUE:
        walk->continued = best_reach(walk->continued, reach);
        return REACHED_NEVER;
    default:
        return statement->kind == STATEMENT_RETURN || ends_invocation(statement) ? REACHED_NEVER : reach;
    }
}

/* A last 'break' or 'return' is there for form's sake, and a macro or a conditional directive serves other builds too.
 */
static bool is_excused(const Context *context, const Statement *statement, const Statement *before)
{
    bool is_jump =
        statement->kind == STATEMENT_BREAK || (statement->kind == STATEMENT_RETURN && before->kind != STATEMENT_RETURN);
    if ((is_jump && !statement->next) || expansion_at(&context->sources, statement->range.begin) ||
        expansion_at(&context->sources, before->range.begin))
        return true;
    const Source *source = source_at(&context->sources, statement->range.begin);
    return before->range.begin < source->base || before->range.begin > statement->range.begin ||
           memchr(source->text + (before->range.begin - source->base), '#',
                  statement->range.begin - before->range.begin);
}

static Reach follow_list(FlowWalk *walk, const Statement *statement, Reach reach)
{
    for (; statement; statement = statement->next) {
        reach = follow_statement(walk, statement, reach);
        if (reach != REACHED_NEVER)
            continue;
        if (statement->next && !is_excused(walk->context, statement->next, statement) &&
            report_advice(walk->context, WARNING_UNREACHABLE_CODE, statement->next->range, "this code can never run"))
            report_note(walk->context, statement->range, "control does not get past this");
        break;
    }
    return reach;
}

void warn_of_flow(const Survey *survey)
{
    FOR_EACH(entry, &survey->functions) {
        const Function *function = *entry;
        Location end = function->body->range.end;
        if (follow_list(&(FlowWalk){survey->context}, function->body, REACHED) == REACHED &&
            function->result != VOID_TYPE)
            report_advice(survey->context, WARNING_RETURN_TYPE, (Range){end - 1, end},
                          "'%s' can end without returning a value", function->name->text);
    }
}
