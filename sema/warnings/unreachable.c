/* Code that control cannot reach, and functions whose end it can reach without a 'return' of a value. */
#include "sema/warnings/linter.h"

/* Code that only a constant condition cuts off, as in 'if (DEBUG)', is there for another configuration of the shader,
 * and gets no warning. */
typedef enum { REACHED_NEVER, REACHED_IN_OTHER_BUILDS, REACHED } Reach;

/* The paths through an 'if', loop or switch. Where paths meet, the best reach counts. */
typedef struct {
    Reach entry;    /* of its next arm */
    Reach bypass;   /* of the path on which a loop's condition is false, or no case of a switch matches */
    Reach arms_end; /* of an 'if': the ends of its arms; of a switch: that of its last case */
    Reach broken, continued;
} Paths;

typedef struct {
    Context *context;
    Reach reach;         /* of the code at hand */
    VECTOR(Paths) paths; /* of the constructs around it */
} Reachability;

static Reach best_reach(Reach a, Reach b)
{
    return a > b ? a : b;
}

/* The reach of a path that is not taken if the condition has this value. */
static Reach unless_constant(Reach reach, const Expression *condition, bool value)
{
    return is_always(condition, value) && reach == REACHED ? REACHED_IN_OTHER_BUILDS : reach;
}

static void enter_statement(void *user, const Statement *statement)
{
    Reachability *flow = user;
    if (is_construct(statement))
        PUSH(flow->context->arena, &flow->paths, (Paths){flow->reach});
}

static void branch_on_condition(void *user, const Statement *statement)
{
    Reachability *flow = user;
    Paths *paths = &LAST(&flow->paths);
    const Expression *condition = statement->expression;
    Reach if_false = unless_constant(flow->reach, condition, true);
    if (statement->kind == STATEMENT_SWITCH) {
        paths->bypass = unless_constant(if_false, condition, false);
        paths->arms_end = flow->reach;
        FOR_EACH(labelled, &statement->selection.cases)
            paths->bypass = labelled->is_default ? REACHED_NEVER : paths->bypass;
        return;
    }
    if (statement->kind == STATEMENT_IF)
        paths->entry = if_false;
    else if (condition && !(condition->kind == EXPRESSION_LITERAL && is_always(condition, true)))
        paths->bypass = if_false;
    flow->reach = unless_constant(flow->reach, condition, false);
}

static void leave_arm(void *user, const Statement *statement, const Statement *body, Exit exit)
{
    (void)body, (void)exit;
    Reachability *flow = user;
    Paths *paths = &LAST(&flow->paths);
    if (statement->kind == STATEMENT_LOOP) {
        flow->reach = best_reach(flow->reach, paths->continued); /* for the condition of a 'do' loop */
        return;
    }
    paths->arms_end = statement->kind == STATEMENT_IF ? best_reach(paths->arms_end, flow->reach) : flow->reach;
    flow->reach = paths->entry;
}

/* The jumps that go further are handed to the construct around it. */
static void leave_construct(Reachability *flow, StatementKind kind)
{
    Paths inner = flow->paths.items[--flow->paths.count], *outer = &LAST(&flow->paths);
    flow->reach = best_reach(inner.arms_end, inner.bypass);
    Reach *after_break = kind == STATEMENT_IF ? &outer->broken : &flow->reach;
    *after_break = best_reach(*after_break, inner.broken);
    if (kind != STATEMENT_LOOP)
        outer->continued = best_reach(outer->continued, inner.continued);
}

/* No warning is due for a final 'break' or 'return', which is often there only for form's sake, nor where a macro or a
 * directive is involved, since the code may be reached in another build. */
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

static Exit leave_statement(void *user, const Statement *statement, Exit exit)
{
    Reachability *flow = user;
    Paths *paths = &LAST(&flow->paths);
    if (is_construct(statement))
        leave_construct(flow, statement->kind);
    else if (statement->kind == STATEMENT_BREAK)
        paths->broken = best_reach(paths->broken, flow->reach);
    else if (statement->kind == STATEMENT_CONTINUE)
        paths->continued = best_reach(paths->continued, flow->reach);
    if (flow->reach != REACHED_NEVER && statement_exit(statement, exit) == EXIT_FALLS_THROUGH)
        return EXIT_FALLS_THROUGH;

    flow->reach = REACHED_NEVER;
    if (statement->next && !is_excused(flow->context, statement->next, statement) &&
        report_advice(flow->context, WARNING_UNREACHABLE_CODE, statement->next->range, "this code can never run"))
        report_note(flow->context, statement->range, "control does not get past this");
    return EXIT_LEAVES_FUNCTION;
}

void warn_of_unreachable(const Linter *linter)
{
    Reachability flow = {linter->context};
    Walker walker = {linter->arena,
                     &flow,
                     LOOP_AS_EXECUTED,
                     .enter_statement = enter_statement,
                     .after_condition = branch_on_condition,
                     .leave_arm = leave_arm,
                     .leave_statement = leave_statement};
    PUSH(linter->arena, &flow.paths, (Paths){0});
    FOR_EACH(entry, &linter->functions) {
        const Function *function = *entry;
        Location end = function->body->range.end;
        flow.reach = REACHED;
        walk_statements(&walker, function->body);
        if (flow.reach == REACHED && function->result != VOID_TYPE)
            report_advice(linter->context, WARNING_RETURN_TYPE, (Range){end - 1, end},
                          "'%s' can end without returning a value", function->name->text);
    }
}
