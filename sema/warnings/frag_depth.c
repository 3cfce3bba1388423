/* GLSL 4.60, 7.1.5: if a shader writes gl_FragDepth at all, it is undefined on the paths that do not. A loop or a
 * switch that writes it anywhere is taken to write it always. */
#include "sema/warnings/linter.h"

typedef struct {
    bool was_written;        /* as its latest arm began */
    bool is_in_loop;         /* or in a switch */
    bool has_write, has_gap; /* some arm goes on with the depth written, and some arm without */
} DepthBranch;

typedef struct {
    const Linter *linter;
    bool *always_writes; /* by a function's index; one that always discards counts too */
    Range first_write;
    bool is_written; /* on every path to the code at hand */
    uint32_t loop_depth;
    VECTOR(DepthBranch) branches;
    Range gap;          /* the latest branch that writes it in only some arms */
    Range early_return; /* the first that returns without it */
} DepthPaths;

static bool is_depth(const Expression *expression)
{
    return expression->kind == EXPRESSION_VARIABLE && expression->variable->builtin &&
           expression->variable->builtin->builtin == SpvBuiltInFragDepth;
}

static bool note_depth_write(void *user, Expression **slot)
{
    DepthPaths *paths = user;
    const Expression *expression = *slot;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (is_depth(expression->operands[i]) && writes_operand(expression, i)) {
            paths->first_write = paths->first_write.begin ? paths->first_write : expression->operands[i]->range;
            paths->is_written = true;
        }
    paths->is_written |= expression->kind == EXPRESSION_CALL && paths->always_writes[expression->function->index];
    return true;
}

static void enter_branch(void *user, const Statement *statement)
{
    DepthPaths *paths = user;
    if (statement->kind == STATEMENT_IF)
        PUSH(paths->linter->arena, &paths->branches, (DepthBranch){paths->is_written, paths->loop_depth > 0});
    paths->loop_depth += statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_SWITCH;
}

static void enter_arm(void *user, const Statement *statement)
{
    DepthPaths *paths = user;
    if (statement->kind == STATEMENT_IF)
        LAST(&paths->branches).was_written = paths->is_written;
}

static void leave_arm(void *user, const Statement *statement, const Statement *body, Exit exit)
{
    (void)body;
    DepthPaths *paths = user;
    if (statement->kind != STATEMENT_IF)
        return;
    DepthBranch *branch = &LAST(&paths->branches);
    branch->has_gap |= exit == EXIT_FALLS_THROUGH && !paths->is_written;
    branch->has_write |= exit != EXIT_LEAVES_FUNCTION && paths->is_written;
    paths->is_written = branch->was_written;
}

static Exit leave_statement(void *user, const Statement *statement, Exit exit)
{
    DepthPaths *paths = user;
    if (statement->kind == STATEMENT_IF) {
        DepthBranch branch = paths->branches.items[--paths->branches.count];
        paths->is_written = branch.has_write && (!branch.has_gap || branch.is_in_loop);
        paths->gap = branch.has_gap && branch.has_write ? statement->expression->range : paths->gap;
    } else if (statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_SWITCH) {
        paths->loop_depth--;
    } else if (statement->kind == STATEMENT_RETURN && !paths->is_written && !paths->early_return.begin) {
        paths->early_return = statement->range;
    }
    paths->is_written |= statement->kind == STATEMENT_INSTRUCTION && !ends_invocation(statement); /* 'demote' */
    return statement_exit(statement, exit);
}

void warn_of_partial_depth(const Linter *linter)
{
    DepthPaths paths = {linter, NEW_ARRAY(linter->arena, bool, linter->unit->program.functions.count)};
    Walker walker = {linter->arena,
                     &paths,
                     LOOP_AS_EXECUTED,
                     .skips_dead_arms = true,
                     .enter_expression = note_depth_write,
                     .enter_statement = enter_branch,
                     .enter_arm = enter_arm,
                     .leave_arm = leave_arm,
                     .leave_statement = leave_statement};
    const Function *main = linter->unit->program.main;
    Range early_return = NO_RANGE;
    FOR_EACH(function, &linter->functions) {
        if (!(*function)->is_reached)
            continue;
        paths.is_written = false;
        paths.early_return = NO_RANGE;
        bool falls_through = walk_statements(&walker, (*function)->body) == EXIT_FALLS_THROUGH;
        paths.always_writes[(*function)->index] = (paths.is_written || !falls_through) && !paths.early_return.begin;
        early_return = *function == main ? paths.early_return : early_return;
    }
    if (!paths.first_write.begin || paths.always_writes[main->index] ||
        is_in_skipped_text(linter, intern(linter->context, "gl_FragDepth")))
        return;
    report_advice(linter->context, WARNING_UNWRITTEN_OUTPUT, paths.first_write,
                  "the depth is written on only some paths, and is undefined on the others");
    report_label(linter->context, "begin 'main' with 'gl_FragDepth = gl_FragCoord.z'");
    if (early_return.begin || paths.gap.begin)
        report_note(linter->context, early_return.begin ? early_return : paths.gap,
                    early_return.begin ? "this returns without it" : "it depends on this condition");
}
