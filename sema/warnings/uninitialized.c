/* Reads of what has not been written. A local is a set of parts, one bit for each scalar, and the walk keeps the parts
 * that some path so far may have written. It warns in two cases:
 *
 *     float a;                float b;
 *     use(a);                 if (c) b = 1.0;
 *                             use(b);
 *
 * No path has written 'a'. One arm of an 'if' has not written 'b', and only straight-line code lies between that and
 * the read. Any other case depends on how conditions relate, as a second 'if (c)' around 'use(b)' would, and is left
 * alone. */
#include "sema/program/memory_layout.h"
#include "sema/warnings/linter.h"

typedef uint64_t Parts;
enum { MOST_PARTS = 64 };

typedef struct {
    Parts written;
    Parts ever_assigned; /* anywhere in the function, other than by an operator such as '+=' */
    uint32_t loop_depth; /* of its declaration */
    bool is_reported;

    /* The parts that `selection` leaves unwritten when its condition is `is_skipped_when`. Valid only in `region`. */
    Parts skipped;
    const Statement *selection;
    bool is_skipped_when;
    uint32_t region;
} LocalState;

typedef struct {
    uint32_t variable;
    Parts parts; /* only those that were not written before */
} FirstWrite;
typedef VECTOR(FirstWrite) FirstWrites;

typedef struct {
    Range range;
    const Variable *variable;
    Parts parts;
} UnwrittenRead;

/* Where the code at hand stands in the control flow. */
typedef struct {
    uint32_t region;            /* numbers code that always runs together; a branch or jump starts a new region */
    uint32_t conditional_loops; /* the depth of the innermost loop that does not run this code on every iteration */
    uint32_t jumps;             /* how many there have been */
} FlowPosition;

/* An 'if', loop or switch that is being walked. */
typedef struct {
    const Statement *statement;
    FlowPosition outside;
    FirstWrites writes;      /* of the arms of an 'if' that stay in the function */
    uint32_t earlier_writes; /* how many of those precede the latest arm */
    uint32_t trail_length;   /* as that arm began */
} OpenConstruct;

typedef struct {
    const Linter *linter;
    Walker walker;
    LocalState *locals;
    bool *is_global_reported;
    FirstWrites trail; /* in order, so that an arm's writes can be undone */
    FlowPosition at;
    uint32_t region_count, loop_depth;
    VECTOR(OpenConstruct) constructs;
    VECTOR(UnwrittenRead) deferred; /* reads in loops, which an earlier iteration's write may precede */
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

/* Of a run of consecutive parts, keeps `count` after the first `skipped`. */
static Parts pick_parts(Parts parts, uint32_t skipped, uint32_t count)
{
    return parts & first_parts(count) << (lowest_bit(parts) + skipped);
}

/* The parts that an access may touch. */
typedef struct {
    const Variable *variable; /* NULL if the access does not start from one */
    Parts parts;
    bool is_exact; /* the parts are consecutive, one for each scalar of the access's type */
} Target;

/* Also checks the reads in its indices. */
static Target find_target(Initialization *walk, const Expression *access)
{
    if (access->kind == EXPRESSION_VARIABLE)
        return (Target){access->variable, first_parts(count_parts(access->type)), count_parts(access->type) > 1};
    if (!is_access(access)) {
        walk_expression(&walk->walker, access);
        return (Target){0};
    }
    const Expression *whole = access->operands[0],
                     *index = access->kind == EXPRESSION_INDEX ? access->operands[1] : NULL;
    Target target = find_target(walk, whole);
    if (index)
        walk_expression(&walk->walker, index);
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

static void mark_written(Initialization *walk, uint32_t variable, Parts parts)
{
    parts &= ~walk->locals[variable].written;
    walk->locals[variable].written |= parts;
    if (parts)
        PUSH(walk->linter->arena, &walk->trail, (FirstWrite){variable, parts});
}

static void write_target(Initialization *walk, Target target, bool reads_first)
{
    if (!target.variable || target.variable->is_global)
        return;
    mark_written(walk, target.variable->index, target.parts);
    walk->locals[target.variable->index].skipped &= ~target.parts;
    walk->locals[target.variable->index].ever_assigned |= reads_first ? 0 : target.parts;
}

static void report_read(Initialization *walk, UnwrittenRead read, const Statement *selection)
{
    Context *context = walk->linter->context;
    const Variable *variable = read.variable;
    LocalState *known = &walk->locals[variable->index];
    if (known->is_reported)
        return;
    known->is_reported = true;
    const char *subject = read.parts == first_parts(count_parts(variable->type)) ? "" : "a part of ";
    report_advice(context, WARNING_UNINITIALIZED, read.range, "%s'%s' is read before it is written%s", subject,
                  variable->name->text, selection ? ", on one path" : "");
    if (selection)
        report_note(context, selection->expression->range, "it is not written when this is %s",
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
        block_of(variable->type) || is_library(&walk->linter->unit->program) ||
        walk->is_global_reported[variable->index] || is_in_skipped_text(walk->linter, variable->name))
        return;
    walk->is_global_reported[variable->index] = true;
    report_advice(walk->linter->context, WARNING_UNINITIALIZED, range, "'%s' is read, but never written",
                  variable->name->text);
    report_note(walk->linter->context, variable->range, "give it a value here");
}

/* Copying a partly filled struct is common and harmless, so a struct counts only if none of it is written. */
static Parts unwritten_parts(Parts read, Parts unwritten, const Type *type)
{
    return type->kind == TYPE_STRUCT && (read & unwritten) != read ? 0 : read & unwritten;
}

static void read_target(Initialization *walk, Target target, const Expression *access)
{
    if (!target.variable || target.variable->constness)
        return;
    if (target.variable->is_global) {
        read_global(walk, target.variable, access->range);
        return;
    }
    const LocalState *known = &walk->locals[target.variable->index];
    bool has_unknown_index =
        !target.is_exact && access->kind != EXPRESSION_SWIZZLE && access->kind != EXPRESSION_VARIABLE;
    UnwrittenRead read = {access->range, target.variable, unwritten_parts(target.parts, ~known->written, access->type)};
    if (has_unknown_index && target.parts & known->written)
        return;
    if (read.parts && walk->at.conditional_loops > known->loop_depth)
        PUSH(walk->linter->arena, &walk->deferred, read);
    else if (read.parts)
        report_read(walk, read, NULL);
    else if (known->region == walk->at.region &&
             (read.parts = unwritten_parts(target.parts, known->skipped, access->type)))
        report_read(walk, read, known->selection);
}

static void start_region(Initialization *walk)
{
    walk->at.region = ++walk->region_count;
}

/* Returns what leave_branch needs. */
static FlowPosition enter_branch(Initialization *walk)
{
    FlowPosition outside = walk->at;
    start_region(walk);
    walk->at.conditional_loops = walk->loop_depth;
    return outside;
}

/* After a branch with a jump in it, what follows is conditional too. */
static void leave_branch(Initialization *walk, FlowPosition outside)
{
    if (walk->at.jumps == outside.jumps)
        walk->at = outside;
    else
        start_region(walk);
}

/* Expressions */

/* 'subgroupBroadcastFirst' and its like, or a function that only wraps one. */
static bool reads_another_invocation(const Expression *call)
{
    const Statement *first = call->kind == EXPRESSION_CALL && call->function->body ? call->function->body->body : NULL;
    if (first && first->kind == STATEMENT_RETURN && first->expression)
        call = first->expression;
    Operation operation = call->kind == EXPRESSION_BUILTIN ? builtin_operation(call) : SpvOpNop;
    return operation == SpvOpGroupNonUniformBroadcast || operation == SpvOpGroupNonUniformBroadcastFirst ||
           operation == SpvOpGroupNonUniformShuffle || operation == SpvOpSubgroupFirstInvocationKHR ||
           operation == SpvOpSubgroupReadInvocationKHR;
}

/* An 'inout' argument is often only there to be filled in, so it does not count as read. What is broadcast needs a
 * value only in the invocation that it comes from. */
static void check_arguments(Initialization *walk, const Expression *call)
{
    const Expression *sent =
        call->operand_count && reads_another_invocation(call) ? access_root(call->operands[0]) : NULL;
    if (sent && sent->kind == EXPRESSION_VARIABLE && !sent->variable->is_global)
        walk->locals[sent->variable->index].skipped = 0;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (!writes_operand(call, i))
            walk_expression(&walk->walker, call->operands[i]);
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (writes_operand(call, i))
            write_target(walk, find_target(walk, call->operands[i]), false);
}

static bool enter_expression(void *user, Expression **slot)
{
    Initialization *walk = user;
    const Expression *expression = *slot;
    ExpressionKind kind = expression->kind;
    if (kind == EXPRESSION_ASSIGN || kind == EXPRESSION_POST_ASSIGN) {
        walk_expression(&walk->walker, expression->operands[1]);
        Target target = find_target(walk, expression->operands[0]);
        if (expression->operation != TOKEN_ASSIGN)
            read_target(walk, target, expression->operands[0]);
        write_target(walk, target, expression->operation != TOKEN_ASSIGN);
    } else if (kind == EXPRESSION_CALL || kind == EXPRESSION_BUILTIN) {
        check_arguments(walk, expression);
    } else if (kind == EXPRESSION_VARIABLE || is_access(expression)) {
        read_target(walk, find_target(walk, expression), expression);
    } else {
        return kind != EXPRESSION_LENGTH;
    }
    return false;
}

static bool check_conditional_operands(void *user, const Expression *expression)
{
    Initialization *walk = user;
    if (!short_circuits(expression))
        return true;
    for (uint32_t i = 1; i < expression->operand_count; i++) {
        FlowPosition outside = enter_branch(walk);
        walk_expression(&walk->walker, expression->operands[i]);
        leave_branch(walk, outside);
    }
    return false;
}

/* Statements. A loop is walked once, as its first iteration. */

static void enter_statement(void *user, const Statement *statement)
{
    Initialization *walk = user;
    if (is_construct(statement))
        PUSH(walk->linter->arena, &walk->constructs, (OpenConstruct){statement, walk->at});
    if (statement->kind == STATEMENT_LOOP) {
        start_region(walk);
        walk->loop_depth++;
    }
}

/* All that follows the first condition of an else-if chain is one branch. */
static void after_condition(void *user, const Statement *statement)
{
    Initialization *walk = user;
    if (statement->kind != STATEMENT_LOOP && statement == LAST(&walk->constructs).statement)
        enter_branch(walk);
}

static void enter_arm(void *user, const Statement *statement)
{
    (void)statement;
    Initialization *walk = user;
    OpenConstruct *construct = &LAST(&walk->constructs);
    construct->trail_length = walk->trail.count;
    construct->earlier_writes = construct->writes.count;
}

/* The next arm of an 'if' must not see this one's writes, so they are undone until the 'if' ends. */
static void leave_arm(void *user, const Statement *statement, const Statement *body, Exit exit)
{
    (void)body;
    Initialization *walk = user;
    OpenConstruct *construct = &LAST(&walk->constructs);
    while (statement->kind == STATEMENT_IF && walk->trail.count > construct->trail_length) {
        FirstWrite undone = walk->trail.items[--walk->trail.count];
        walk->locals[undone.variable].written &= ~undone.parts;
        if (exit != EXIT_LEAVES_FUNCTION)
            PUSH(walk->linter->arena, &construct->writes, undone);
    }
}

/* For an 'if' with two arms. A part that is among the writes just once is skipped by the other arm. */
static void note_skipped(Initialization *walk, const OpenConstruct *selection)
{
    const FirstWrites *writes = &selection->writes;
    FOR_EACH(write, writes)
        walk->locals[write->variable].skipped = 0;
    FOR_EACH(write, writes)
        walk->locals[write->variable].skipped ^= write->parts;
    for (uint32_t i = 0; i < writes->count; i++) {
        LocalState *known = &walk->locals[writes->items[i].variable];
        known->selection = selection->statement;
        known->region = walk->at.region;
        if (known->skipped & writes->items[i].parts)
            known->is_skipped_when = i >= selection->earlier_writes;
    }
}

static void leave_construct(Initialization *walk, const Statement *statement)
{
    OpenConstruct construct = walk->constructs.items[--walk->constructs.count];
    ASSERT(construct.statement == statement);
    leave_branch(walk, construct.outside);
    if (statement->kind == STATEMENT_LOOP && walk->at.conditional_loops > --walk->loop_depth)
        walk->at.conditional_loops = walk->loop_depth;
    if (statement->kind == STATEMENT_IF && !is_else_if(statement->otherwise) && !statement->expression->constness &&
        walk->at.jumps == construct.outside.jumps && !walk->loop_depth)
        note_skipped(walk, &construct);
    FOR_EACH(write, &construct.writes)
        mark_written(walk, write->variable, write->parts);
}

static Exit leave_statement(void *user, const Statement *statement, Exit exit)
{
    Initialization *walk = user;
    if (is_construct(statement)) {
        leave_construct(walk, statement);
    } else if (statement->kind == STATEMENT_DECLARE) {
        walk->locals[statement->variable->index].loop_depth = walk->loop_depth;
        if (statement->expression || statement->variable->type->contains & CONTAINS_OPAQUE)
            mark_written(walk, statement->variable->index, ~(Parts)0);
    }
    walk->at.jumps += statement_exit(statement, EXIT_FALLS_THROUGH) != EXIT_FALLS_THROUGH;
    /* The code after a block or 'if' that always breaks is still checked. */
    return statement_exit(statement, exit == EXIT_LEAVES_FUNCTION ? exit : EXIT_FALLS_THROUGH);
}

static void check_function(Initialization *walk, const Function *function)
{
    walk->locals = NEW_ARRAY(walk->linter->arena, LocalState, function->locals.count);
    walk->trail.count = walk->deferred.count = walk->at.conditional_loops = 0;
    start_region(walk);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        walk->locals[i].written = function->locals.items[i]->qualifiers.storage == QUALIFIER_out ? 0 : ~(Parts)0;
    walk_statements(&walk->walker, function->body);
    FOR_EACH(read, &walk->deferred)
        if (!(read->parts & walk->locals[read->variable->index].ever_assigned))
            report_read(walk, *read, NULL);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        if (parameter->qualifiers.storage == QUALIFIER_out && parameter->name && !parameter->is_assigned &&
            !is_in_skipped_text(walk->linter, parameter->name))
            report_advice(walk->linter->context, WARNING_UNWRITTEN_OUTPUT, parameter->range,
                          "the 'out' parameter '%s' is never written, so its argument loses its value",
                          parameter->name->text);
    }
}

void warn_of_uninitialized(const Linter *linter)
{
    Initialization walk = {linter,
                           .is_global_reported = NEW_ARRAY(linter->arena, bool, linter->unit->program.globals.count)};
    walk.walker = (Walker){linter->arena,
                           &walk,
                           LOOP_AS_EXECUTED,
                           .skips_dead_arms = true,
                           .enter_expression = enter_expression,
                           .after_first_operand = check_conditional_operands,
                           .enter_statement = enter_statement,
                           .after_condition = after_condition,
                           .enter_arm = enter_arm,
                           .leave_arm = leave_arm,
                           .leave_statement = leave_statement};
    FOR_EACH(function, &linter->functions)
        check_function(&walk, *function);
}
