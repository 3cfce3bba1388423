#include "spvgen/lower/statement.h"

#include "sema/program/walk.h"
#include "spvgen/debug/debug.h"
#include "spvgen/lower/constructor.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/inline.h"
#include "spvgen/lower/place.h"
#include "spvgen/lower/selection.h"
#include "spvgen/lower/trial.h"
#include "spvgen/lower/unroll.h"
#include "spvgen/lower/variable.h"

/* Each arm of an else-if chain nests one level deeper, so at this depth the chain is cut into consecutive runs. SPIR-V
 * allows 1023 levels, but Mesa's CPU driver, for one, gives wrong results past 80. */
enum { DEEPEST_CHAIN = 64 };

typedef VECTOR(Selection) Selections;

static uint32_t control_mask(const Statement *statement)
{
    return statement->control ? statement->control->mask : 0;
}

/* A specialized constant is lowered where it is declared, so that a long chain of them needs no recursion. */
static void lower_declaration(Emitter *emitter, const Statement *statement)
{
    const Variable *variable = statement->variable;
    if (!variable->constness)
        initialize_local(emitter, variable, statement->expression ? lower_value(emitter, statement->expression) : 0);
    else if (is_described_constant(emitter, variable))
        note_local(emitter->builder, variable, named_constant_id(emitter, variable));
    else if (variable->constness == CONSTNESS_SPECIALIZED)
        named_constant_id(emitter, variable);
}

/* Lowers at most `most` arms of a chain, and returns the rest. Their selections are left open. */
static const Statement *lower_arms(Emitter *emitter, const Statement *statement, uint32_t most, Selections *open)
{
    do {
        locate(emitter->builder, statement->range);
        Id condition = lower_value(emitter, statement->expression);
        const Constant *known = known_condition(emitter, condition);
        if (!emitter->builder->block || (known && known->bits[0])) {
            lower_statements(emitter, statement->body);
            return NULL;
        }
        if (!known) {
            Selection selection;
            begin_selection(emitter, &selection, condition, statement->otherwise, control_mask(statement));
            lower_statements(emitter, statement->body);
            if (statement->otherwise)
                begin_second_arm(emitter, &selection);
            PUSH(emitter->arena, open, selection);
        }
        statement = statement->otherwise;
    } while (is_else_if(statement) && open->count < most);
    return statement;
}

static void close_selections(Emitter *emitter, Selections *open)
{
    while (open->count)
        end_selection(emitter, &open->items[--open->count]);
}

static bool has_more_arms(const Statement *statement, uint32_t count)
{
    for (; count && is_else_if(statement->otherwise); count--)
        statement = statement->otherwise;
    return !count;
}

/* Each run of a long chain but the first is guarded by a flag which says that no earlier arm was taken. */
static void lower_if(Emitter *emitter, const Statement *statement)
{
    Module *module = emitter->module;
    Selections open = {0};
    uint32_t most = emitter->control_depth + 2 < DEEPEST_CHAIN ? DEEPEST_CHAIN - emitter->control_depth : 2;
    if (!has_more_arms(statement, most)) {
        lower_statements(emitter, lower_arms(emitter, statement, most, &open));
        close_selections(emitter, &open);
        return;
    }
    Place none_taken = scratch_place(emitter, SCALAR_TYPE(BOOL));
    for (;;) {
        store_place(emitter, &none_taken, scalar_constant_id(module, SCALAR_BOOL, false));
        statement = lower_arms(emitter, statement, most, &open);
        if (!is_else_if(statement))
            break;
        store_place(emitter, &none_taken, scalar_constant_id(module, SCALAR_BOOL, true));
        close_selections(emitter, &open);
        open.count = 1;
        begin_selection(emitter, open.items, load_place(emitter, &none_taken), false, 0);
    }
    lower_statements(emitter, statement);
    close_selections(emitter, &open);
}

static void emit_loop_merge(Emitter *emitter, const Statement *loop, Id merge, Id continuation)
{
    uint32_t operands[3 + 32] = {merge, continuation, control_mask(loop)}, count = 3;
    for (uint32_t numbered = loop->control ? loop->control->numbered : 0; numbered; numbered &= numbered - 1)
        operands[count++] = loop->control->numbers[lowest_bit(numbered)];
    emit(emitter->builder, SpvOpLoopMerge, 0, operands, count);
}

/* Leaves the loop unless the condition holds; else goes on at `target`. */
static void branch_on(Emitter *emitter, Id condition, Id target, Join *merge)
{
    const Constant *known = condition ? known_condition(emitter, condition) : NULL;
    if (!condition || (known && known->bits[0])) {
        terminate(emitter->builder, SpvOpBranch, &target, 1);
        return;
    }
    add_edge(&emitter->ssa, merge);
    terminate(emitter->builder, SpvOpBranchConditional, OPERANDS(condition, target, merge->label));
}

static bool has_call(const Instructions *code, uint32_t first)
{
    for (uint32_t i = first; i < code->count; i++)
        if (code->items[i]->opcode == SpvOpFunctionCall)
            return true;
    return false;
}

Id lower_loop_condition(Emitter *emitter, const Statement *loop)
{
    lower_statements(emitter, loop->loop.before_condition);
    locate(emitter->builder, loop->expression->range);
    if (!emitter->builder->block || is_abandoned(emitter)) /* the variable that it declares may not exist */
        return scalar_constant_id(emitter->module, SCALAR_BOOL, false);
    return lower_value(emitter, loop->expression);
}

/* With -O the test goes into the header block itself, unless it has control flow of its own, or a call, which spirv-opt
 * may inline there wrongly. */
static void lower_loop_header(Emitter *emitter, const Statement *loop, Join *merge, Id continuation)
{
    Builder *builder = emitter->builder;
    Instructions *code = &builder->code->body;
    Id header = builder->block, test = new_label(builder);
    uint32_t start = code->count;
    emit_loop_merge(emitter, loop, merge->label, continuation);
    terminate(builder, SpvOpBranch, &test, 1);
    place_label(builder, test);
    if (loop->loop.tests_last || !loop->expression)
        return;
    uint32_t end = code->count;
    Id condition = lower_loop_condition(emitter, loop);
    if (builder->simplifies && builder->block == test && !has_call(code, end)) {
        Instruction *loop_merge = code->items[start];
        memmove(code->items + start, code->items + end, (code->count - end) * sizeof(Instruction *));
        code->count -= end - start;
        loop_merge->site = builder->site;
        PUSH(emitter->arena, code, loop_merge);
        builder->block = header;
    }
    Id body = new_label(builder);
    if (!builder->block)
        return;
    branch_on(emitter, condition, body, merge);
    place_label(builder, body);
}

static void lower_loop_end(Emitter *emitter, const Statement *loop, Join *continuation, Join *merge,
                           const LoopPhis *phis, Id header)
{
    bool is_reached = place_join(&emitter->ssa, continuation);
    const Expression *last = loop->loop.tests_last ? loop->expression : loop->loop.step;
    locate(emitter->builder, last ? last->range : loop->range);
    bool was_in_continue = emitter->is_in_continue, runs = is_reached && !is_abandoned(emitter);
    emitter->is_in_continue = true;
    if (runs && loop->loop.step)
        lower_for_effect(emitter, loop->loop.step);
    Id condition = runs && loop->loop.tests_last ? lower_value(emitter, loop->expression) : 0;
    emitter->is_in_continue = was_in_continue;
    close_loop_phis(&emitter->ssa, phis, is_reached);
    branch_on(emitter, condition, header, merge);
}

/* Its condition is false and nothing jumps in it, as in a macro's do { ... } while (false). */
static bool never_repeats(const Emitter *emitter, const Statement *loop)
{
    return is_always(loop->expression, false) &&
           !(loop->loop.tests_last && emitter->frame->usage->loops[loop->loop.index].has_jump);
}

static void lower_loop(Emitter *emitter, const Statement *loop)
{
    if (emitter->builder->simplifies && never_repeats(emitter, loop)) {
        lower_statements(emitter, loop->loop.tests_last ? loop->body : NULL);
        return;
    }
    if (unroll_loop(emitter, loop))
        return;
    abandon_unrolling(emitter);
    if (is_abandoned(emitter))
        return;
    Builder *builder = emitter->builder;
    Frame *frame = emitter->frame;
    Join *outer_break = frame->break_target, *outer_continue = frame->continue_target;
    Id header = new_label(builder), entered_from = builder->block;
    terminate(builder, SpvOpBranch, &header, 1);
    place_label(builder, header);
    LoopPhis phis = make_loop_phis(emitter, loop, entered_from);
    Checkpoint outer = enter_control(emitter);
    uint32_t outer_region = begin_region(builder);
    Join continuation = new_join(&emitter->ssa), merge = new_join(&emitter->ssa);
    lower_loop_header(emitter, loop, &merge, continuation.label);

    /* What the condition declares is visible in the step, so the body and the continue block are a construct inside. */
    Checkpoint around_body = enter_construct(&emitter->ssa);
    continuation.checkpoint = emitter->ssa.innermost;
    frame->break_target = &merge;
    frame->continue_target = &continuation;
    uint32_t loop_region = begin_region(builder);
    lower_statements(emitter, loop->body);
    jump(&emitter->ssa, &continuation);
    end_region(builder, loop_region);
    frame->break_target = outer_break;
    frame->continue_target = outer_continue;

    lower_loop_end(emitter, loop, &continuation, &merge, &phis, header);
    leave_construct(&emitter->ssa, around_body);
    end_region(builder, outer_region);
    leave_control(emitter, outer, &merge);
}

/* The case that a selector of this value goes to, or the number of cases if there is none. */
static uint32_t find_case(Module *module, const Statement *statement, uint64_t selector)
{
    uint32_t count = statement->selection.cases.count, found = count;
    for (uint32_t i = 0; i < count; i++) {
        const SwitchCase *item = &statement->selection.cases.items[i];
        module->cost += item->values.count;
        FOR_EACH(value, &item->values)
            if (*value == selector)
                return i;
        found = item->is_default ? i : found;
    }
    return found;
}

static void emit_switch(Emitter *emitter, const Statement *statement, Id selector, Join *cases, Join *merge)
{
    Words operands = {0};
    uint32_t label_count = 0;
    PUSH(emitter->arena, &operands, selector);
    PUSH(emitter->arena, &operands, merge->label);
    for (uint32_t i = 0; i < statement->selection.cases.count; i++) {
        const SwitchCase *item = &statement->selection.cases.items[i];
        cases[i] = new_join(&emitter->ssa);
        add_edge(&emitter->ssa, &cases[i]);
        if (item->is_default) {
            operands.items[1] = cases[i].label;
            continue;
        }
        FOR_EACH(value, &item->values) {
            RESERVE(emitter->arena, &operands, 3);
            operands.count +=
                scalar_words(statement->expression->type->scalar, *value, operands.items + operands.count);
            operands.items[operands.count++] = cases[i].label;
        }
        label_count += item->values.count;
    }
    check_limit(emitter->context, statement->expression->range, "cases in this switch", label_count, MOST_SWITCH_CASES);
    if (operands.items[1] == merge->label)
        add_edge(&emitter->ssa, merge);
    EMIT(emitter->builder, SpvOpSelectionMerge, 0, merge->label, control_mask(statement));
    terminate(emitter->builder, SpvOpSwitch, operands.items, operands.count);
}

static void lower_cases(Emitter *emitter, const Statement *statement, Id selector, Join *merge)
{
    uint32_t count = statement->selection.cases.count;
    Join *cases = NEW_ARRAY(emitter->arena, Join, count);
    emit_switch(emitter, statement, selector, cases, merge);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t outer_region = begin_region(emitter->builder);
        place_join(&emitter->ssa, &cases[i]);
        lower_statements(emitter, statement->selection.cases.items[i].body);
        jump(&emitter->ssa, i + 1 < count ? &cases[i + 1] : merge);
        end_region(emitter->builder, outer_region);
    }
}

/* Lowers a switch on a constant. A switch with a single case remains, so that 'break' has a construct to leave. */
static void lower_known_case(Emitter *emitter, const Statement *statement, uint32_t first, Join *merge)
{
    uint32_t outer_region = begin_only_case(emitter, merge);
    for (uint32_t i = first; i < statement->selection.cases.count; i++)
        lower_statements(emitter, statement->selection.cases.items[i].body);
    jump(&emitter->ssa, merge);
    end_region(emitter->builder, outer_region);
}

static void lower_switch(Emitter *emitter, const Statement *statement)
{
    Id selector = lower_value(emitter, statement->expression);
    const Constant *known = known_condition(emitter, selector);
    uint32_t first = known ? find_case(emitter->module, statement, known->bits[0]) : 0;
    if (first == statement->selection.cases.count || !emitter->builder->block)
        return;
    FOR_EACH(variable, &statement->selection.variables)
        declare_local(emitter, *variable);
    Checkpoint outer = enter_control(emitter);
    Join merge = new_join(&emitter->ssa), *outer_target = emitter->frame->break_target;
    emitter->frame->break_target = &merge;
    if (known)
        lower_known_case(emitter, statement, first, &merge);
    else
        lower_cases(emitter, statement, selector, &merge);
    emitter->frame->break_target = outer_target;
    leave_control(emitter, outer, &merge);
}

static void lower_breakable(Emitter *emitter, const Statement *statement)
{
    uint32_t deep_returns = emitter->frame->deep_returns;
    (statement->kind == STATEMENT_LOOP ? lower_loop : lower_switch)(emitter, statement);
    if (emitter->frame->deep_returns != deep_returns && !is_abandoned(emitter))
        resume_return(emitter);
}

/* A value to return in place of OpUndef, which some drivers mishandle and whose return spirv-cross omits. */
static Id any_value(Emitter *emitter, const Type *type)
{
    if (is_numeric(type) && !(type->contains & emitter->module->storage_only))
        return uniform_id(emitter, type, 0);
    Place unwritten = temporary_place(emitter, type);
    return load_place(emitter, &unwritten);
}

void emit_return(Emitter *emitter, Id value)
{
    const Type *result = emitter->frame->function->result;
    if (result != VOID_TYPE && (!value || definition(emitter->module, value)->opcode == SpvOpUndef))
        value = any_value(emitter, result);
    terminate(emitter->builder, value ? SpvOpReturnValue : SpvOpReturn, &value, value ? 1 : 0);
}

static void lower_return(Emitter *emitter, const Statement *statement)
{
    Id value = statement->expression ? lower_value(emitter, statement->expression) : 0;
    const Function *function = emitter->frame->function;
    if (value &&
        (HAS_QUALIFIER(&function->result_qualifiers, precise) || function->result->contains & CONTAINS_PRECISE))
        PUSH(emitter->arena, &emitter->module->precise_values, value);
    if (is_in_unrolled_loop(emitter))
        abandon_unrolling(emitter);
    else if (emitter->frame->call)
        return_from_inlined(emitter, value);
    else
        emit_return(emitter, value);
}

/* SPIR-V 1.6 deprecates OpKill; derivatives stay defined after 'discard' there, as after 'demote'. */
static void lower_instruction(Emitter *emitter, const Statement *statement)
{
    SpvOp opcode = statement->opcode;
    if (opcode == SpvOpKill && spirv_version(emitter->module) >= 16)
        opcode =
            emitter->context->options.discard_is_terminate ? SpvOpTerminateInvocation : SpvOpDemoteToHelperInvocation;
    if (opcode == SpvOpDemoteToHelperInvocation)
        emit(emitter->builder, opcode, 0, NULL, 0);
    else
        terminate(emitter->builder, opcode, NULL, 0);
}

static void lower_expression_statement(Emitter *emitter, const Statement *statement)
{
    lower_for_effect(emitter, statement->expression);
}

static void lower_block(Emitter *emitter, const Statement *statement)
{
    lower_statements(emitter, statement->body);
}

static void lower_jump(Emitter *emitter, const Statement *statement)
{
    Join *target = statement->kind == STATEMENT_BREAK ? emitter->frame->break_target : emitter->frame->continue_target;
    if (target)
        jump(&emitter->ssa, target);
    else /* it leaves a loop that is being unrolled */
        abandon_unrolling(emitter);
}

static void lower_list(Emitter *emitter, const Statement *statement)
{
    static void (*const lowerers[])(Emitter *, const Statement *) = {
        [STATEMENT_EXPRESSION] = lower_expression_statement,
        [STATEMENT_DECLARE] = lower_declaration,
        [STATEMENT_BLOCK] = lower_block,
        [STATEMENT_IF] = lower_if,
        [STATEMENT_LOOP] = lower_breakable,
        [STATEMENT_SWITCH] = lower_breakable,
        [STATEMENT_BREAK] = lower_jump,
        [STATEMENT_CONTINUE] = lower_jump,
        [STATEMENT_RETURN] = lower_return,
        [STATEMENT_INSTRUCTION] = lower_instruction,
    };
    emitter->depth++;
    for (; statement && emitter->builder->block && !is_abandoned(emitter); statement = statement->next) {
        emitter->statement = statement->range;
        emitter->module->cost++;
        locate(emitter->builder, statement->range);
        lowerers[statement->kind](emitter, statement);
    }
    emitter->depth--;
}

static bool declares_something(const Statement *statements)
{
    while (statements && statements->kind != STATEMENT_DECLARE)
        statements = statements->next;
    return statements;
}

void lower_statements(Emitter *emitter, const Statement *statements)
{
    if (!statements)
        return;
    if (!emitter->module->debug || !declares_something(statements) ||
        statements == emitter->frame->function->body->body) {
        lower_list(emitter, statements);
        return;
    }
    uint32_t outer_site = begin_debug_scope(emitter->builder, statements->range.begin, NULL);
    lower_list(emitter, statements);
    end_debug_scope(emitter->builder, outer_site);
}
