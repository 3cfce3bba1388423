/* Shrinks a failing program by removing statements and turning expressions into literals. A cut stays if the model
 * still finds the program well defined and the compiler still fails in the same way. */
#include "tests/differential/judge.h"
#include "tests/differential/model.h"

typedef struct {
    Device *device;
    Program *program;
    const Compiler *compiler;
    VerdictKind kind;
    const char *source;
} Reduction;

/* Whether the latest cut can stay. `declared` is a name whose declaration was cut, which must not be used any more, or
 * NULL. A cut inside a part that is already gone leaves the text unchanged, and is refused without a compile. */
static bool keeps_failing(Reduction *reduction, const char *declared)
{
    Program *program = reduction->program;
    const char *source = print_program(program);
    if (strcmp(source, reduction->source) == 0 || (declared && strstr(source, declared)) ||
        !run_model(program, &(Fault){0}) ||
        judge(reduction->device, program, reduction->compiler).kind != reduction->kind)
        return false;
    reduction->source = source;
    return true;
}

static void cut_statements(Reduction *reduction)
{
    FOR_EACH(entry, &reduction->program->statements) {
        Statement *statement = *entry;
        if (statement->removed || statement->function == reduction->program->main)
            continue;
        statement->removed = true;
        statement->removed = keeps_failing(reduction, statement->variable   ? statement->variable->name
                                                      : statement->function ? statement->function->name
                                                                            : NULL);
    }
}

/* Operands are mostly made before their users, so going backwards tries the largest cuts first. */
static void cut_expressions(Reduction *reduction)
{
    for (unsigned i = reduction->program->expressions.count; i-- > 0;) {
        Expression *expression = reduction->program->expressions.items[i], original = *expression;
        if (expression->kind == EXPRESSION_LITERAL || expression->is_target)
            continue;
        neutralize(reduction->program, expression);
        if (!keeps_failing(reduction, NULL))
            *expression = original;
    }
}

void reduce(Device *device, Program *program, const Compiler *compiler, VerdictKind kind)
{
    Reduction reduction = {device, program, compiler, kind, print_program(program)};
    for (const char *before = NULL; before != reduction.source;) {
        before = reduction.source;
        cut_statements(&reduction);
        if (before == reduction.source)
            cut_expressions(&reduction);
    }
    run_model(program, &(Fault){0});
}
