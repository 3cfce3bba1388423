/* The appendix guarantees only loops whose number of trips is plain from their header:
 *
 *     for (int i = CONSTANT; i < CONSTANT; i += CONSTANT)
 *
 * It calls `i` a loop index, and guarantees only those indices that are made of constants and loop indices. */
#include "sema/link/mandated_minimum.h"

#include "sema/program/access.h"
#include "sema/program/walk.h"
#include "sema/warnings/linter.h"

typedef struct {
    Context *context;
    const Statement **loops;          /* for each local: the loop that it is the loop index of, or NULL */
    const Expression *offending_part; /* the first part of an index that is neither a constant nor a loop index */
} Checker;

static bool lacks_ability(const Checker *checker, Ability ability)
{
    return checker->context->options.missing_abilities >> ability & 1;
}

static void note_limit(const Checker *checker, Ability ability, const char *advice)
{
    report_note(checker->context, NO_RANGE, "the limit '%s' is 0: %s", ability_name(ability), advice);
}

static const Statement *loop_of_index(const Checker *checker, const Expression *expression)
{
    bool is_local = expression->kind == EXPRESSION_VARIABLE && !expression->variable->is_global;
    return is_local ? checker->loops[expression->variable->index] : NULL;
}

/* Section 4: control flow */

/* The declaration of the loop index, or NULL unless the header initialises exactly one variable. Like glslang, this
 * ignores further variables that have no initializer, except under -pedantic. */
static const Statement *index_declaration(const Checker *checker, const Statement *loop)
{
    const Statement *found = NULL;
    for (const Statement *start = loop->loop.start; start && start != loop; start = start->next) {
        if (start->kind != STATEMENT_DECLARE ||
            (start->expression ? found != NULL : checker->context->options.pedantic))
            return NULL;
        if (start->expression)
            found = start;
    }
    return found;
}

static const Variable *declared_index(const Checker *checker, const Statement *loop)
{
    const Statement *start = index_declaration(checker, loop);
    if (!start || !start->expression->constness)
        return NULL;
    const Type *type = start->variable->type;
    return type == vector_type(SCALAR_INT, 1) || type == vector_type(SCALAR_FLOAT, 1) ? start->variable : NULL;
}

/* Whether the binary expression is 'index OPERATOR constant'. */
static bool joins_index_and_constant(const Expression *binary, const Variable *index)
{
    const Expression *left = binary->operands[0];
    return left->kind == EXPRESSION_VARIABLE && left->variable == index && binary->operands[1]->constness;
}

static bool is_inductive_condition(const Statement *loop, const Variable *index)
{
    const Expression *test = loop->expression;
    return test && test->kind == EXPRESSION_BINARY && joins_index_and_constant(test, index);
}

static bool is_inductive_step(const Expression *step, const Variable *index)
{
    return step && (step->kind == EXPRESSION_ASSIGN || step->kind == EXPRESSION_POST_ASSIGN) &&
           (step->operation == TOKEN_PLUS || step->operation == TOKEN_MINUS) && joins_index_and_constant(step, index);
}

/* Returns whether the header has the guaranteed form. If not, and the limits require it, reports the first fault. */
static bool check_header(const Checker *checker, const Statement *loop)
{
    const Variable *index = declared_index(checker, loop);
    const Expression *test = loop->expression, *step = loop->loop.step;
    bool has_test = index && is_inductive_condition(loop, index), has_step = index && is_inductive_step(step, index);
    if ((has_test && has_step) || !lacks_ability(checker, ABILITY_nonInductiveForLoops))
        return has_test && has_step;

    Context *context = checker->context;
    const char *advice = "loop up to a constant bound, and leave early with 'break'";
    if (!index) {
        report_error(context, loop->loop.start ? loop->loop.start->range : loop->range,
                     "this loop must declare one 'int' or 'float' index with a constant value");
        advice = "begin the loop as in 'int i = 0', and declare other variables before the loop";
    } else if (!has_test) {
        report_error(context, test ? test->range : loop->range,
                     "the condition must compare the loop index with a constant, as in '%s < 8'", index->name->text);
    } else {
        report_error(context, step ? step->range : loop->range,
                     "the loop index must change by a constant, as in '%s++' or '%s -= 2'", index->name->text,
                     index->name->text);
        advice = "count the trips, and compute other values in the body";
    }
    note_limit(checker, ABILITY_nonInductiveForLoops, advice);
    return false;
}

static void check_loop(void *user, const Statement *loop)
{
    Checker *checker = user;
    if (loop->kind != STATEMENT_LOOP)
        return;
    if (!loop->loop.is_for) {
        Ability ability = loop->loop.tests_last ? ABILITY_doWhileLoops : ABILITY_whileLoops;
        if (lacks_ability(checker, ability)) {
            report_error(checker->context, loop->range, "'%s' loops are not available",
                         loop->loop.tests_last ? "do" : "while");
            note_limit(checker, ability, "write a 'for' loop with a constant bound, and leave early with 'break'");
        }
        return;
    }
    /* Once its header has an error, a loop's variable counts as an index, so that its uses add no more errors. */
    const Statement *start = index_declaration(checker, loop);
    bool has_index = check_header(checker, loop) || lacks_ability(checker, ABILITY_nonInductiveForLoops);
    if (has_index && start)
        checker->loops[start->variable->index] = loop;
}

static void check_write(Checker *checker, const Expression *writer, const Expression *target)
{
    target = access_root(target);
    const Statement *loop = loop_of_index(checker, target);
    if (!loop || writer == loop->loop.step)
        return;
    if (!lacks_ability(checker, ABILITY_nonInductiveForLoops)) {
        checker->loops[target->variable->index] = NULL;
        return;
    }
    const Variable *index = declared_index(checker, loop);
    if (!index || !is_inductive_condition(loop, index) || !is_inductive_step(loop->loop.step, index))
        return; /* check_header has already reported this loop */
    Reporter *report = writer->kind == EXPRESSION_BUILTIN ? report_pedantic : report_error;
    if (report(checker->context, target->range, "the loop index '%s' cannot change in the loop's body",
               index->name->text))
        note_limit(checker, ABILITY_nonInductiveForLoops, "change a copy, or skip trips with 'continue'");
}

static bool check_writes(void *user, Expression **slot)
{
    const Expression *expression = *slot;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (writes_operand(expression, i))
            check_write(user, expression, expression->operands[i]);
    return true;
}

/* Section 5: indexing */

/* The ability that a device needs to index `base` with an arbitrary expression; ABILITY_COUNT if it needs none. */
static Ability needed_ability(const Context *context, const Expression *base)
{
    if (without_arrays(base->type)->kind == TYPE_IMAGE)
        return ABILITY_generalSamplerIndexing;
    const Expression *root = storage_root(base);
    if (root->constness)
        return root->constness == CONSTNESS_CONSTANT ? ABILITY_generalConstantMatrixVectorIndexing : ABILITY_COUNT;
    bool is_vertex = context->stage == STAGE_VERTEX;
    switch (access_storage_class(base)) {
    case SpvStorageClassUniformConstant:
    case SpvStorageClassUniform:
    case SpvStorageClassPushConstant:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer:
        return is_vertex ? ABILITY_COUNT : ABILITY_generalUniformIndexing;
    case SpvStorageClassInput:
        return is_vertex && base->type->kind != TYPE_ARRAY ? ABILITY_generalAttributeMatrixVectorIndexing
                                                           : ABILITY_generalVaryingIndexing;
    case SpvStorageClassOutput:
        return ABILITY_generalVaryingIndexing;
    default:
        return ABILITY_generalVariableIndexing;
    }
}

static bool find_offending_part(void *user, Expression **slot)
{
    Checker *checker = user;
    const Expression *part = *slot;
    if (!checker->offending_part &&
        (part->kind == EXPRESSION_CALL || (part->kind == EXPRESSION_VARIABLE && !loop_of_index(checker, part))))
        checker->offending_part = part;
    return !checker->offending_part;
}

static bool check_index(void *user, Expression **slot)
{
    static const char subjects[ABILITY_COUNT][16] = {
        [ABILITY_generalUniformIndexing] = "a uniform",
        [ABILITY_generalAttributeMatrixVectorIndexing] = "an attribute",
        [ABILITY_generalVaryingIndexing] = "a varying",
        [ABILITY_generalSamplerIndexing] = "samplers",
        [ABILITY_generalVariableIndexing] = "a variable",
        [ABILITY_generalConstantMatrixVectorIndexing] = "a constant",
    };
    Checker *checker = user;
    Expression *access = *slot;
    if (access->kind != EXPRESSION_INDEX)
        return true;
    Ability ability = needed_ability(checker->context, access->operands[0]);
    if (!lacks_ability(checker, ability))
        return true;
    checker->offending_part = NULL;
    visit_expression(checker->context->arena, &access->operands[1], find_offending_part, checker);
    if (!checker->offending_part)
        return true;

    /* In 'u[0][n]', glslang treats 'u[0]' as an ordinary variable even if 'u' is a uniform, say. So it accepts the
     * index whenever generalVariableIndexing is allowed, and then only -pedantic rejects it here. */
    const Expression *base = access->operands[0];
    bool is_whole = base->kind == EXPRESSION_VARIABLE || base->constness || ability == ABILITY_generalSamplerIndexing ||
                    (base->kind == EXPRESSION_MEMBER && base->operands[0]->type->structure->is_block);
    Reporter *report =
        is_whole || lacks_ability(checker, ABILITY_generalVariableIndexing) ? report_error : report_pedantic;
    if (report(checker->context, checker->offending_part->range,
               "an index into %s can use only constants and loop indices", subjects[ability]))
        note_limit(checker, ability, "loop over the elements, and pick one with 'if (i == index)'");
    return true;
}

void check_mandated_minimum(const Unit *unit)
{
    Checker checker = {unit->context};
    Walker loops = {unit->arena, &checker, .enter_expression = check_writes, .enter_statement = check_loop};
    Walker indices = {unit->arena, &checker, .enter_expression = check_index};
    FOR_EACH(global, &unit->program.globals)
        walk_expression(&indices, (*global)->initializer);
    FOR_EACH(function, &unit->program.functions) {
        checker.loops = NEW_ARRAY(unit->arena, const Statement *, (*function)->locals.count);
        walk_statements(&loops, (*function)->body);
        walk_statements(&indices, (*function)->body);
    }
}
