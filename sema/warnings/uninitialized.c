/* Reads of what has not been written. A variable is a set of bits, one for each of its components, and the walk knows
 * which of them any path so far may have written. It warns in two cases: no path has; or one arm of an 'if' did not,
 * and nothing but straight code lies between that and the read. Other cases hang on how conditions relate, and are left
 * alone. */
#include "sema/program/memory_layout.h"
#include "sema/warnings/survey.h"

typedef uint64_t Parts;
enum { MOST_PARTS = 64 };

typedef struct {
    Parts written;
    Parts skipped; /* by one arm of `choice`; it holds only in the `stretch` of code that follows */
    const Statement *choice;
    bool is_skipped_when;
    uint32_t stretch;
    uint32_t loop_depth; /* of its declaration */
    Parts ever_assigned; /* by anything but an operator that reads it first */
    bool is_reported;
} Knowledge;

typedef struct {
    uint32_t variable;
    Parts parts;
} Gain;
typedef VECTOR(Gain) Gains;

typedef struct {
    Range range;
    const Variable *variable;
    Parts parts;
} Suspect;

typedef struct {
    const Survey *survey;
    Knowledge *locals;
    bool *is_global_reported;
    Gains gains;                 /* what has been written, in order, so that an arm's writes can be taken back */
    uint32_t stretch, stretches; /* each branch or jump starts a new one */
    uint32_t loop_depth, jumps;
    uint32_t conditional_loops; /* the depth of the innermost loop in which the code at hand does not always run */
    VECTOR(Suspect) suspects;   /* reads that a later iteration's write may excuse */
    VECTOR(const Expression *) chain;
} Initialization;

/* An array, and anything large, is one part. */
static uint32_t count_parts(const Type *type)
{
    bool is_split = type->scalar_count <= MOST_PARTS &&
                    !(type->contains & (CONTAINS_ARRAY | CONTAINS_REFERENCE | CONTAINS_GENERIC | CONTAINS_OPAQUE)) &&
                    type->kind != TYPE_CONTAINER;
    return is_split && type->scalar_count ? type->scalar_count : 1;
}

static Parts first_parts(uint32_t count)
{
    return count < MOST_PARTS ? ((Parts)1 << count) - 1 : ~(Parts)0;
}

/* Keeps `count` of the set parts, after the first `skipped` of them. */
static Parts pick_parts(Parts parts, uint32_t skipped, uint32_t count)
{
    return parts & first_parts(count) << (lowest_bit(parts) + skipped);
}

typedef struct {
    const Variable *variable; /* NULL if it is not an access */
    Parts parts;
    bool is_exact; /* the parts are consecutive, and are those of its type */
} Target;

static void walk_value(Initialization *walk, const Expression *expression);

static Target find_target(Initialization *walk, const Expression *access)
{
    if (access->kind == EXPRESSION_VARIABLE)
        return (Target){access->variable, first_parts(count_parts(access->type)), count_parts(access->type) > 1};
    if (!is_access(access)) {
        walk_value(walk, access);
        return (Target){0};
    }
    const Expression *whole = access->operands[0],
                     *index = access->kind == EXPRESSION_INDEX ? access->operands[1] : NULL;
    Target target = find_target(walk, whole);
    if (index)
        walk_value(walk, index);
    if (!target.is_exact || (index && index->constness != CONSTNESS_CONSTANT))
        return (Target){target.variable, target.parts};
    uint32_t size = access->type->scalar_count,
             skipped = index ? (uint32_t)constant_integer(index->constant, 0) * size : 0;
    if (access->kind == EXPRESSION_SWIZZLE) {
        Parts parts = 0;
        for (uint32_t i = 0; i < access->type->rows; i++)
            parts |= pick_parts(target.parts, access->swizzle[i], 1);
        return (Target){target.variable, parts};
    }
    for (uint32_t i = 0; !index && i < access->member; i++)
        skipped += part_type(whole->type, i)->scalar_count;
    return (Target){target.variable, pick_parts(target.parts, skipped, size), true};
}

static void gain(Initialization *walk, uint32_t variable, Parts parts)
{
    parts &= ~walk->locals[variable].written;
    walk->locals[variable].written |= parts;
    if (parts)
        PUSH(walk->survey->arena, &walk->gains, (Gain){variable, parts});
}

static void write_target(Initialization *walk, Target target, bool reads_first)
{
    if (!target.variable || target.variable->is_global)
        return;
    gain(walk, target.variable->index, target.parts);
    walk->locals[target.variable->index].skipped &= ~target.parts;
    walk->locals[target.variable->index].ever_assigned |= reads_first ? 0 : target.parts;
}

static void report_read(Initialization *walk, Suspect read, const Statement *choice)
{
    Context *context = walk->survey->context;
    const Variable *variable = read.variable;
    Knowledge *known = &walk->locals[variable->index];
    if (known->is_reported)
        return;
    known->is_reported = true;
    const char *subject = read.parts == first_parts(count_parts(variable->type)) ? "" : "a part of ";
    report_advice(context, WARNING_UNINITIALIZED, read.range, "%s'%s' is read before it is written%s", subject,
                  variable->name->text, choice ? ", on one path" : "");
    if (choice)
        report_note(context, choice->expression->range, "it is not written when this is %s",
                    known->is_skipped_when ? "true" : "false");
    else
        report_note(context, variable->range,
                    variable->is_parameter ? "an 'out' parameter starts without a value: 'inout' passes one in"
                                           : "give it a value here");
}

static void read_global(Initialization *walk, const Variable *variable, Range range)
{
    bool starts_empty = !variable->qualifiers.storage || variable->qualifiers.storage == QUALIFIER_shared;
    if (!starts_empty || variable->initializer || variable->is_assigned || variable->type->contains & CONTAINS_OPAQUE ||
        block_of(variable->type) || is_library(&walk->survey->unit->program) ||
        walk->is_global_reported[variable->index])
        return;
    walk->is_global_reported[variable->index] = true;
    report_advice(walk->survey->context, WARNING_UNINITIALIZED, range, "'%s' is read, but never written",
                  variable->name->text);
    report_note(walk->survey->context, variable->range, "give it a value here");
}

/* To copy a struct that is partly filled in is common and harmless, so there all of it must be lacking. */
static Parts lacking_parts(Parts read, Parts lacking, const Type *type)
{
    return type->kind == TYPE_STRUCT && (read & lacking) != read ? 0 : read & lacking;
}

static void read_target(Initialization *walk, Target target, const Expression *access)
{
    if (!target.variable || target.variable->constness)
        return;
    if (target.variable->is_global) {
        read_global(walk, target.variable, access->range);
        return;
    }
    const Knowledge *known = &walk->locals[target.variable->index];
    bool is_any_one = !target.is_exact && access->kind != EXPRESSION_SWIZZLE && access->kind != EXPRESSION_VARIABLE;
    Suspect read = {access->range, target.variable, lacking_parts(target.parts, ~known->written, access->type)};
    if (is_any_one && target.parts & known->written)
        return;
    if (read.parts && walk->conditional_loops > known->loop_depth)
        PUSH(walk->survey->arena, &walk->suspects, read);
    else if (read.parts)
        report_read(walk, read, NULL);
    else if (known->stretch == walk->stretch &&
             (read.parts = lacking_parts(target.parts, known->skipped, access->type)))
        report_read(walk, read, known->choice);
}

static void start_stretch(Initialization *walk)
{
    walk->stretch = ++walk->stretches;
}

/* What holds again after code that runs only sometimes. */
typedef struct {
    uint32_t stretch, conditional_loops, jumps;
} Outside;

static Outside enter_branch(Initialization *walk)
{
    Outside outside = {walk->stretch, walk->conditional_loops, walk->jumps};
    start_stretch(walk);
    walk->conditional_loops = walk->loop_depth;
    return outside;
}

/* After a jump in the branch, what follows runs only sometimes too. */
static void leave_branch(Initialization *walk, Outside outside)
{
    if (walk->jumps != outside.jumps) {
        start_stretch(walk);
        return;
    }
    walk->stretch = outside.stretch;
    walk->conditional_loops = outside.conditional_loops;
}

/* An 'inout' argument is often only there to be filled in, so it does not count as read. */
static void walk_call(Initialization *walk, const Expression *call)
{
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (!(argument_use(call, i) & ARGUMENT_IS_WRITTEN))
            walk_value(walk, call->operands[i]);
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (argument_use(call, i) & ARGUMENT_IS_WRITTEN)
            write_target(walk, find_target(walk, call->operands[i]), false);
}

static void walk_operands_from(Initialization *walk, const Expression *expression, uint32_t first)
{
    bool chooses = expression->kind == EXPRESSION_LOGICAL || expression->kind == EXPRESSION_CONDITIONAL;
    for (uint32_t i = first; i < expression->operand_count; i++) {
        Outside outside = chooses && i ? enter_branch(walk) : (Outside){0};
        walk_value(walk, expression->operands[i]);
        if (chooses && i)
            leave_branch(walk, outside);
    }
}

static void walk_value(Initialization *walk, const Expression *expression)
{
    uint32_t outer = walk->chain.count;
    for (; expression && continues_chain(expression); expression = expression->operands[0])
        PUSH(walk->survey->arena, &walk->chain, expression);
    ExpressionKind kind = expression && !expression->constness ? expression->kind : EXPRESSION_LITERAL;
    if (kind == EXPRESSION_ASSIGN || kind == EXPRESSION_POST_ASSIGN) {
        walk_value(walk, expression->operands[1]);
        Target target = find_target(walk, expression->operands[0]);
        if (expression->operation != TOKEN_ASSIGN)
            read_target(walk, target, expression->operands[0]);
        write_target(walk, target, expression->operation != TOKEN_ASSIGN);
    } else if (kind == EXPRESSION_CALL || kind == EXPRESSION_BUILTIN) {
        walk_call(walk, expression);
    } else if (kind == EXPRESSION_VARIABLE || (kind != EXPRESSION_LITERAL && is_access(expression))) {
        read_target(walk, find_target(walk, expression), expression);
    } else if (kind != EXPRESSION_LITERAL && kind != EXPRESSION_LENGTH) {
        walk_operands_from(walk, expression, 0);
    }
    while (walk->chain.count > outer)
        walk_operands_from(walk, walk->chain.items[--walk->chain.count], 1);
}

/* Statements. Each of these returns whether control can go on in the function. */

static bool walk_statements(Initialization *walk, const Statement *statement);

/* Takes the arm's writes back, and adds them to `kept` unless the arm leaves the function. */
static bool walk_arm(Initialization *walk, const Statement *body, Gains *kept)
{
    uint32_t before = walk->gains.count;
    bool goes_on = walk_statements(walk, body);
    while (walk->gains.count > before) {
        Gain undone = walk->gains.items[--walk->gains.count];
        walk->locals[undone.variable].written &= ~undone.parts;
        if (goes_on)
            PUSH(walk->survey->arena, kept, undone);
    }
    return goes_on;
}

/* The gains of the first arm come first. A part that only one of the two has is skipped by the other. */
static void note_skipped(Initialization *walk, const Statement *choice, const Gains *gains, uint32_t in_first_arm)
{
    FOR_EACH(gained, gains)
        walk->locals[gained->variable].skipped = 0;
    FOR_EACH(gained, gains)
        walk->locals[gained->variable].skipped ^= gained->parts;
    for (uint32_t i = 0; i < gains->count; i++) {
        Knowledge *known = &walk->locals[gains->items[i].variable];
        known->choice = choice;
        known->stretch = walk->stretch;
        if (known->skipped & gains->items[i].parts)
            known->is_skipped_when = i >= in_first_arm;
    }
}

static bool walk_if(Initialization *walk, const Statement *first)
{
    walk_value(walk, first->expression);
    Outside outside = enter_branch(walk);
    Gains gains = {0};
    bool goes_on = false;
    const Statement *statement = first;
    for (;; walk_value(walk, statement->expression)) {
        if (!is_always(statement->expression, false))
            goes_on |= walk_arm(walk, statement->body, &gains);
        if (!next_if(statement) || is_always(statement->expression, true))
            break;
        statement = next_if(statement);
    }
    uint32_t in_first_arm = gains.count;
    if (!is_always(statement->expression, true))
        goes_on |= walk_arm(walk, statement->otherwise, &gains);
    leave_branch(walk, outside);
    if (statement == first && walk->jumps == outside.jumps && !first->expression->constness && !walk->loop_depth)
        note_skipped(walk, first, &gains, in_first_arm);
    FOR_EACH(kept, &gains)
        gain(walk, kept->variable, kept->parts);
    return goes_on;
}

/* The first iteration is walked. What it does only sometimes may wait for a later one. */
static void walk_loop(Initialization *walk, const Statement *loop)
{
    Outside outside = {walk->stretch, walk->conditional_loops, walk->jumps};
    start_stretch(walk);
    walk->loop_depth++;
    walk_statements(walk, loop->loop.before_condition);
    walk_value(walk, loop->loop.tests_last ? NULL : loop->expression);
    walk_statements(walk, loop->body);
    walk_value(walk, loop->loop.tests_last ? loop->expression : loop->loop.step);
    walk->loop_depth--;
    leave_branch(walk, outside);
    walk->conditional_loops = walk->conditional_loops > walk->loop_depth ? walk->loop_depth : walk->conditional_loops;
}

static void declare_local(Initialization *walk, const Statement *statement)
{
    const Variable *variable = statement->variable;
    walk_value(walk, statement->expression);
    walk->locals[variable->index].loop_depth = walk->loop_depth;
    if (statement->expression || variable->type->contains & CONTAINS_OPAQUE)
        gain(walk, variable->index, ~(Parts)0);
}

static void walk_switch(Initialization *walk, const Statement *statement)
{
    walk_value(walk, statement->expression);
    Outside outside = enter_branch(walk);
    FOR_EACH(branch, &statement->selection.cases)
        walk_statements(walk, branch->body);
    leave_branch(walk, outside);
}

static bool walk_statements(Initialization *walk, const Statement *statement)
{
    for (; statement; statement = statement->next) {
        StatementKind kind = statement->kind;
        if (kind == STATEMENT_DECLARE)
            declare_local(walk, statement);
        else if (kind == STATEMENT_LOOP)
            walk_loop(walk, statement);
        else if (kind == STATEMENT_SWITCH)
            walk_switch(walk, statement);
        else if (kind == STATEMENT_IF ? !walk_if(walk, statement)
                                      : kind == STATEMENT_BLOCK && !walk_statements(walk, statement->body))
            return false;
        else if (kind == STATEMENT_EXPRESSION || kind == STATEMENT_RETURN)
            walk_value(walk, statement->expression);
        if (kind == STATEMENT_BREAK || kind == STATEMENT_CONTINUE || kind == STATEMENT_RETURN ||
            ends_invocation(statement)) {
            walk->jumps++;
            return kind == STATEMENT_BREAK || kind == STATEMENT_CONTINUE;
        }
    }
    return true;
}

void warn_of_uninitialized(const Survey *survey)
{
    Initialization walk = {survey,
                           .is_global_reported = NEW_ARRAY(survey->arena, bool, survey->unit->program.globals.count)};
    FOR_EACH(entry, &survey->functions) {
        const Function *function = *entry;
        walk.locals = NEW_ARRAY(survey->arena, Knowledge, function->locals.count);
        walk.gains.count = walk.suspects.count = walk.conditional_loops = 0;
        start_stretch(&walk);
        for (uint32_t i = 0; i < function->parameter_count; i++)
            walk.locals[i].written = function->locals.items[i]->qualifiers.storage == QUALIFIER_out ? 0 : ~(Parts)0;
        walk_statements(&walk, function->body);
        FOR_EACH(read, &walk.suspects)
            if (!(read->parts & walk.locals[read->variable->index].ever_assigned))
                report_read(&walk, *read, NULL);
        for (uint32_t i = 0; i < function->parameter_count; i++) {
            const Variable *parameter = function->locals.items[i];
            if (parameter->qualifiers.storage == QUALIFIER_out && parameter->name && !parameter->is_assigned)
                report_advice(survey->context, WARNING_UNWRITTEN_OUTPUT, parameter->range,
                              "the 'out' parameter '%s' is never written, so its argument loses its value",
                              parameter->name->text);
        }
    }
}
