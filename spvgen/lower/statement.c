/* Statements, as SPIR-V's structured control flow (SPIR-V, 2.11). Code that cannot be reached is not lowered. */
#include "spvgen/lower/emitter.h"

static uint32_t control_mask(const Statement *statement)
{
    return statement->control ? statement->control->mask : 0;
}

static void lower_declaration(Emitter *emitter, const Statement *statement)
{
    Id value = statement->expression ? lower_value(emitter, statement->expression) : 0;
    if (!statement->variable->spans_cases)
        declare_local(emitter, statement->variable);
    Place place = variable_place(emitter, statement->variable);
    if (value)
        store_place(emitter, &place, value);
}

/* An else-if chain is followed in a loop, because generated shaders have very long ones. */
static void lower_if(Emitter *emitter, const Statement *statement)
{
    VECTOR(Selection) open = {0};
    do {
        Id condition = lower_value(emitter, statement->expression);
        const Constant *known = constant_of(emitter->module, condition);
        if (known || !emitter->builder->block) {
            statement = known && known->bits[0] ? statement->body : statement->otherwise;
            continue;
        }
        Selection selection;
        begin_selection(emitter, &selection, condition, statement->otherwise, control_mask(statement));
        lower_statements(emitter, statement->body);
        if (statement->otherwise)
            begin_second_arm(emitter, &selection);
        PUSH(emitter->arena, &open, selection);
        statement = statement->otherwise;
    } while (statement && statement->kind == STATEMENT_IF && !statement->next && emitter->builder->block);
    lower_statements(emitter, statement);
    while (open.count)
        end_selection(emitter, &open.items[--open.count]);
}

static void emit_loop_merge(Emitter *emitter, const Statement *loop, Id merge, Id continuation)
{
    uint32_t operands[3 + 32] = {merge, continuation, control_mask(loop)}, count = 3;
    for (uint32_t numbered = loop->control ? loop->control->numbered : 0; numbered; numbered &= numbered - 1)
        operands[count++] = loop->control->numbers[__builtin_ctz(numbered)];
    emit(emitter->builder, SpvOpLoopMerge, 0, operands, count);
}

/* Leaves the loop unless the condition holds; else goes on at `target`. */
static void branch_on(Emitter *emitter, Id condition, Id target, Join *merge)
{
    const Constant *known = condition ? constant_of(emitter->module, condition) : NULL;
    if (!condition || (known && known->bits[0])) {
        terminate(emitter->builder, SpvOpBranch, &target, 1);
        return;
    }
    add_edge(&emitter->ssa, merge);
    terminate(emitter->builder, SpvOpBranchConditional, OPERANDS(condition, target, merge->label));
}

/* The test goes into the header block itself, unless it has control flow of its own. */
static void lower_loop_header(Emitter *emitter, const Statement *loop, Join *merge, Id continuation)
{
    Builder *builder = emitter->builder;
    Instructions *code = &builder->code->body;
    Id header = builder->block, test = new_label(builder), condition = 0;
    uint32_t start = code->count;
    emit_loop_merge(emitter, loop, merge->label, continuation);
    terminate(builder, SpvOpBranch, &test, 1);
    place_label(builder, test);
    if (loop->loop.tests_last || !loop->expression)
        return;
    uint32_t end = code->count;
    lower_statements(emitter, loop->loop.before_condition);
    condition = lower_value(emitter, loop->expression);
    if (builder->block == test) {
        Instruction *loop_merge = code->items[start];
        memmove(code->items + start, code->items + end, (code->count - end) * sizeof(Instruction *));
        code->count -= end - start;
        PUSH(emitter->arena, code, loop_merge);
        builder->block = header;
    }
    Id body = new_label(builder);
    if (!builder->block)
        return;
    branch_on(emitter, condition, body, merge);
    place_label(builder, body);
}

static LoopPhis begin_loop(Emitter *emitter, const Statement *loop, Id header)
{
    const Frame *frame = emitter->frame;
    Id entered_from = emitter->builder->block;
    terminate(emitter->builder, SpvOpBranch, &header, 1);
    place_label(emitter->builder, header);
    LoopPhis phis = {0};
    for (uint32_t i = loop->loop.first_write; i < loop->loop.end_write; i++) {
        const Variable *variable = frame->function->writes.items[i];
        if (!variable->is_global && frame->homes[variable->index].kind == HOME_SLOT)
            add_loop_phi(&emitter->ssa, &phis, frame->homes[variable->index].where, entered_from);
    }
    return phis;
}

static void lower_loop(Emitter *emitter, const Statement *loop)
{
    Builder *builder = emitter->builder;
    Frame *frame = emitter->frame, outer_frame = *frame;
    Id header = new_label(builder);
    LoopPhis phis = begin_loop(emitter, loop, header);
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
    *frame = outer_frame;

    Id condition = 0;
    if (land(&emitter->ssa, &continuation)) {
        if (loop->loop.step)
            lower_for_effect(emitter, loop->loop.step);
        condition = loop->loop.tests_last ? lower_value(emitter, loop->expression) : 0;
    }
    close_loop_phis(&emitter->ssa, &phis);
    branch_on(emitter, condition, header, &merge);
    leave_construct(&emitter->ssa, around_body);
    end_region(builder, outer_region);
    leave_control(emitter, outer, &merge);
}

static void emit_switch(Emitter *emitter, const Statement *statement, Id selector, Join *cases, Join *merge)
{
    Words operands = {0};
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
    }
    if (operands.items[1] == merge->label)
        add_edge(&emitter->ssa, merge);
    EMIT(emitter->builder, SpvOpSelectionMerge, 0, merge->label, control_mask(statement));
    terminate(emitter->builder, SpvOpSwitch, operands.items, operands.count);
}

static void lower_switch(Emitter *emitter, const Statement *statement)
{
    uint32_t count = statement->selection.cases.count;
    Id selector = lower_value(emitter, statement->expression);
    if (!count || !emitter->builder->block)
        return;
    FOR_EACH(variable, &statement->selection.variables)
        declare_local(emitter, *variable);
    Checkpoint outer = enter_control(emitter);
    Join merge = new_join(&emitter->ssa), *cases = NEW_ARRAY(emitter->arena, Join, count),
         *outer_target = emitter->frame->break_target;
    emit_switch(emitter, statement, selector, cases, &merge);
    emitter->frame->break_target = &merge;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t outer_region = begin_region(emitter->builder);
        land(&emitter->ssa, &cases[i]);
        lower_statements(emitter, statement->selection.cases.items[i].body);
        jump(&emitter->ssa, i + 1 < count ? &cases[i + 1] : &merge);
        end_region(emitter->builder, outer_region);
    }
    emitter->frame->break_target = outer_target;
    leave_control(emitter, outer, &merge);
}

static void lower_return(Emitter *emitter, const Statement *statement)
{
    Id value = statement->expression ? lower_value(emitter, statement->expression) : 0;
    if (value && HAS_QUALIFIER(&emitter->frame->function->result_qualifiers, precise))
        PUSH(emitter->arena, &emitter->precise_values, value);
    terminate(emitter->builder, value ? SpvOpReturnValue : SpvOpReturn, &value, value ? 1 : 0);
}

/* SPIR-V 1.6 deprecates OpKill; derivatives stay defined after 'discard' there, as after 'demote'. */
static void lower_instruction(Emitter *emitter, const Statement *statement)
{
    SpvOp opcode = statement->opcode == SpvOpKill && spirv_version(emitter->module) >= 16
                       ? SpvOpDemoteToHelperInvocation
                       : statement->opcode;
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
    jump(&emitter->ssa,
         statement->kind == STATEMENT_BREAK ? emitter->frame->break_target : emitter->frame->continue_target);
}

void lower_statements(Emitter *emitter, const Statement *statements)
{
    static void (*const lowerers[])(Emitter *, const Statement *) = {
        [STATEMENT_EXPRESSION] = lower_expression_statement,
        [STATEMENT_DECLARE] = lower_declaration,
        [STATEMENT_BLOCK] = lower_block,
        [STATEMENT_IF] = lower_if,
        [STATEMENT_LOOP] = lower_loop,
        [STATEMENT_SWITCH] = lower_switch,
        [STATEMENT_BREAK] = lower_jump,
        [STATEMENT_CONTINUE] = lower_jump,
        [STATEMENT_RETURN] = lower_return,
        [STATEMENT_INSTRUCTION] = lower_instruction,
    };
    for (const Statement *statement = statements; statement && emitter->builder->block; statement = statement->next)
        lowerers[statement->kind](emitter, statement);
}
