/* The simulation of expressions. An operation that is not on integers gives a value that is made up from the
 * fingerprints of its operands. */
#include "sema/program/builtin.h"
#include "sema/program/operation.h"
#include "sema/warnings/simulation/simulation.h"

static bool is_computed(Simulation *run, const Type *type)
{
    return is_numeric(type) && is_itemized(run, type);
}

static Registers uninterpreted(Simulation *run, const Type *type, uint32_t operation, Registers a, Registers b)
{
    return make_up(run, type, fingerprint_all(fingerprint_all(exactly(operation), a), b));
}

static Register reduce(Simulation *run, Operation operation, Registers value)
{
    Register result = value.items[0];
    for (uint32_t i = 1; i < value.count; i++)
        result = compute(run, operation, result, value.items[i]);
    return result;
}

/* Narrow integers are kept as their 32-bit values. */
static Register wrap(Simulation *run, Register value, Scalar scalar)
{
    if (scalar == SCALAR_BOOL || scalar_width(scalar) == 32)
        return value;
    Register field[] = {value, exactly(0), exactly(scalar_width(scalar))};
    try_operation(run, scalar_category(scalar) == CATEGORY_SIGNED ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract,
                  field, COUNT_OF(field), &value);
    return value;
}

/* Operators. Each of these is given the value of the first operand. */

/* Floats are compared by their fingerprints, so that 'x < y' and 'x >= y' at least contradict each other. */
static Registers apply_binary(Simulation *run, const Expression *expression, Registers left, Registers right)
{
    const Type *operand = expression->operands[0]->type, *type = expression->type;
    Operation operation = is_numeric(operand) ? componentwise_opcode(expression->operation, operand->scalar) : SpvOpNop;
    if (!is_computed(run, operand) && operand->kind == TYPE_SCALAR && type == SCALAR_TYPE(BOOL))
        return one_register(run, compute(run, operation, scramble(run, left.items[0]), scramble(run, right.items[0])));
    if (!is_computed(run, operand) || !is_computed(run, expression->operands[1]->type))
        return uninterpreted(run, type, expression->operation, left, right);
    Registers result = new_registers(run, left.count > right.count ? left.count : right.count);
    for (uint32_t i = 0; i < result.count; i++)
        result.items[i] =
            wrap(run, compute(run, operation, component_of(left, i), component_of(right, i)), type->scalar);
    if (result.count == type->scalar_count)
        return result;
    return one_register(run,
                        reduce(run, expression->operation == TOKEN_EQUAL ? SpvOpLogicalAnd : SpvOpLogicalOr, result));
}

static Registers finish_binary(Simulation *run, const Expression *expression, Registers left)
{
    return apply_binary(run, expression, left, simulate_expression(run, expression->operands[1]));
}

static Registers finish_unary(Simulation *run, const Expression *expression, Registers operand)
{
    const Type *from = expression->operands[0]->type, *to = expression->type;
    /* A uniform float that becomes an integer may be a size, which is large, or an offset, which is small. */
    if (!is_computed(run, from) && is_computed(run, to) && run->plan->seed % 2 == 0)
        operand = one_register(run, at_best(operand.items[0], CERTAINTY_GUESSED));
    if (!is_computed(run, from) || !is_computed(run, to))
        return uninterpreted(run, to, expression->operation, operand, (Registers){0});
    Operation operation = expression->kind == EXPRESSION_UNARY ? unary_opcode(expression->operation, to->scalar)
                          : to->scalar == SCALAR_BOOL          ? SpvOpINotEqual
                                                               : SpvOpNop;
    Registers result = new_registers(run, operand.count);
    for (uint32_t i = 0; i < result.count; i++)
        result.items[i] =
            wrap(run, operation ? compute(run, operation, operand.items[i], exactly(0)) : operand.items[i], to->scalar);
    return result;
}

/* '?:', and '&&' and '||', whose missing arm is the condition itself. */
static Registers finish_conditional(Simulation *run, const Expression *expression, Registers condition)
{
    bool is_logical = expression->kind == EXPRESSION_LOGICAL, is_or = expression->operation == TOKEN_LOGICAL_OR;
    Invocations all = run->active, failed = keep_where(run, condition.items[0]), passed = run->active;
    Registers first = condition, second = condition;
    if (passed.count && !(is_logical && is_or))
        first = simulate_expression(run, expression->operands[1]);
    run->active = failed;
    if (failed.count && !(is_logical && !is_or))
        second = simulate_expression(run, expression->operands[expression->operand_count - 1]);
    run->active = all;
    first = passed.count ? first : second;
    second = failed.count ? second : first;
    Registers result = new_registers(run, count_registers(run, expression->type));
    for (uint32_t i = 0; i < result.count; i++)
        result.items[i] = at_best(first.items == second.items ? component_of(first, i)
                                  : is_itemized(run, expression->type)
                                      ? blend(run, passed, component_of(first, i), component_of(second, i))
                                      : fingerprint(fingerprint(condition.items[0], first.items[0]), second.items[0]),
                                  condition.items[0].certainty);
    return result;
}

static Registers finish_sequence(Simulation *run, const Expression *expression, Registers first)
{
    return expression->operand_count > 1 ? simulate_expression(run, expression->operands[1]) : first;
}

/* Other expressions */

static Registers simulate_access(Simulation *run, const Expression *access)
{
    SimulatedPlace place = locate_place(run, access);
    return load_value(run, &place);
}

static Registers simulate_assignment(Simulation *run, const Expression *assignment)
{
    Registers value = simulate_expression(run, assignment->operands[1]), old = value;
    SimulatedPlace place = locate_place(run, assignment->operands[0]);
    if (assignment->operation != TOKEN_ASSIGN) {
        old = load_value(run, &place);
        value = apply_binary(run, assignment, old, value);
    }
    store_value(run, &place, value);
    return assignment->kind == EXPRESSION_POST_ASSIGN ? old : value;
}

static Registers simulate_constructor(Simulation *run, const Expression *constructor)
{
    Registers result = new_registers(run, count_registers(run, constructor->type));
    bool has_parts = is_itemized(run, constructor->type);
    uint32_t next = 0;
    for (uint32_t i = 0; i < constructor->operand_count; i++) {
        Registers part = simulate_expression(run, constructor->operands[i]);
        if (!has_parts)
            result.items[0] = fingerprint_all(result.items[0], part);
        for (uint32_t j = 0; has_parts && j < part.count && next < result.count; j++)
            result.items[next++] = part.items[j];
    }
    while (has_parts && next < result.count)
        result.items[next++] = result.items[0];
    return result;
}

static Registers simulate_length(Simulation *run, const Expression *length)
{
    return make_up(run, length->type, locate_place(run, length->operands[0]).path);
}

static Registers simulate_zero(Simulation *run, const Expression *expression)
{
    return new_registers(run, count_registers(run, expression->type));
}

/* Built-in functions */

static void simulate_barrier(Simulation *run, const Expression *call, Operation operation)
{
    if (barrier_scope(call) == SpvScopeSubgroup)
        run->subgroup_interval++;
    else if (operation == SpvOpMemoryBarrier)
        run->is_fenced = true;
    else
        pass_barrier(run);
}

static Operation atomic_operation(const Expression *call)
{
    static const struct {
        char name[12];
        Operation if_signed, if_unsigned;
    } atomics[] = {
        {"atomicAdd", SpvOpIAdd, SpvOpIAdd},           {"atomicMin", STANDARD(SMin), STANDARD(UMin)},
        {"atomicMax", STANDARD(SMax), STANDARD(UMax)}, {"atomicAnd", SpvOpBitwiseAnd, SpvOpBitwiseAnd},
        {"atomicOr", SpvOpBitwiseOr, SpvOpBitwiseOr},  {"atomicXor", SpvOpBitwiseXor, SpvOpBitwiseXor},
    };
    Scalar scalar = call->operands[0]->type->scalar;
    for (size_t i = 0; i < COUNT_OF(atomics) && (scalar == SCALAR_INT || scalar == SCALAR_UINT); i++)
        if (strcmp(builtin_name(call), atomics[i].name) == 0)
            return scalar == SCALAR_INT ? atomics[i].if_signed : atomics[i].if_unsigned;
    return SpvOpNop;
}

/* A call such as 'coopMatLoad(m, s, first, ...)' touches a run of the array that starts at the next argument. Which
 * invocation takes which element is up to the device, so the last of each subgroup stands in, with the first element.
 */
static void transfer_matrix(Simulation *run, SimulatedPlace place, Register first, bool writes, Register print)
{
    const Type *array = place.expression->type;
    Invocations all = run->active;
    uint32_t size = run->plan->scenario->subgroup_size < run->invocation_count ? run->plan->scenario->subgroup_size
                                                                               : run->invocation_count;
    keep_where(run,
               compute(run, SpvOpIEqual, compute(run, SpvOpUMod, run->local_index, exactly(size)), exactly(size - 1)));
    index_place(run, &place, array, at_best(first, CERTAINTY_ASSUMED));
    if (writes)
        write_shared(run, &place, array->element, one_register(run, at_best(print, CERTAINTY_NONE)));
    else
        read_shared(run, &place, array->element);
    run->active = all;
}

static bool is_subgroup_function(const Expression *call)
{
    return strncmp(builtin_name(call), "subgroup", strlen("subgroup")) == 0;
}

/* For a row that is one operation on its parameters, such as 'min(x, T(y))'. Returns false for any other. */
static bool apply_componentwise(Simulation *run, const Expression *call, const Registers *arguments, Registers result)
{
    const Step *root = &step_rows[call->builtin->row->steps];
    Register operands[4];
    if (root->kind != STEP_OPERATION || root->operand_count > COUNT_OF(operands))
        return false;
    for (uint32_t i = 0; i < result.count; i++) {
        const Step *step = root + 1;
        for (uint32_t j = 0; j < root->operand_count; j++, step++) {
            step += step->kind == STEP_CAST;
            if (step->kind != STEP_PARAMETER || step->index >= call->operand_count ||
                !is_computed(run, call->operands[step->index]->type))
                return false;
            operands[j] = component_of(arguments[step->index], i);
        }
        if (!try_operation(run, choose_operation(root, call), operands, root->operand_count, &result.items[i]))
            return false;
    }
    return true;
}

/* Has no registers if the result cannot be computed. */
static Registers compute_builtin(Simulation *run, const Expression *call, const Registers *arguments)
{
    Operation operation = builtin_operation(call);
    if (!is_computed(run, call->type))
        return (Registers){0};
    if (operation == SpvOpAny || operation == SpvOpAll)
        return one_register(run, reduce(run, operation == SpvOpAny ? SpvOpLogicalOr : SpvOpLogicalAnd, arguments[0]));
    if (is_subgroup_function(call))
        return compute_in_subgroups(run, call, arguments);
    Registers result = new_registers(run, call->type->scalar_count);
    return apply_componentwise(run, call, arguments, result) ? result : (Registers){0};
}

/* What other invocations contribute to a result is not in the fingerprints of the arguments. */
static Register across_invocations(Simulation *run, const Expression *call, Register print)
{
    Traits traits = call->builtin->row->traits;
    if (traits & TRAIT_same_in_subgroup)
        return at_best((Register){run->subgroup_id.offsets, print.base, print.certainty}, CERTAINTY_GUESSED);
    if (traits & TRAIT_varies || is_subgroup_function(call))
        return (Register){run->local_index.offsets, print.base, CERTAINTY_NONE};
    return print;
}

static unsigned argument_modifiers(const Expression *call, uint32_t position)
{
    return position < call->builtin->row->parameter_count ? builtin_parameter(call, position)->modifiers : 0;
}

/* An argument that is passed by reference. Returns the fingerprint of the call's result, or an atomic's old value. */
static Register use_memory(Simulation *run, const Expression *call, uint32_t position, const SimulatedPlace *place,
                           const Registers *arguments, Register print)
{
    bool writes = argument_modifiers(call, position) & PARAMETER_WRITES, has_next = position + 1 < call->operand_count;
    Register next = has_next && arguments[position + 1].count ? arguments[position + 1].items[0] : exactly(0);
    print = fingerprint(print, place->path);
    if (place->home == IN_REGISTERS)
        print = fingerprint_all(print, place->slot->value);
    if (place->home != IN_SHARED_MEMORY)
        return writes && !only_loads(call)
                   ? fingerprint(run->local_index, fingerprint(print, exactly((uint32_t)run->steps)))
                   : print;
    if (call->operands[position]->type->kind != TYPE_ARRAY) {
        run->is_fenced |= call->operand_count > 3; /* it has memory semantics of its own */
        return update_shared(run, place, atomic_operation(call), next);
    }
    if (has_next && is_integer_scalar(call->operands[position + 1]->type))
        transfer_matrix(run, *place, next, writes, fingerprint(print, exactly((uint32_t)run->steps)));
    return at_best(print, CERTAINTY_NONE);
}

static Registers simulate_builtin(Simulation *run, const Expression *call)
{
    Registers *arguments = NEW_ARRAY(run->arena, Registers, call->operand_count);
    SimulatedPlace **places = NEW_ARRAY(run->arena, SimulatedPlace *, call->operand_count);
    Register print = exactly(call->builtin->row->name);
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (argument_modifiers(call, i) & (PARAMETER_REFERENCE | PARAMETER_OUT))
            *(places[i] = NEW(run->arena, SimulatedPlace)) = locate_place(run, call->operands[i]);
        else
            print = fingerprint_all(print, arguments[i] = simulate_expression(run, call->operands[i]));

    Operation operation = builtin_operation(call);
    if (operation == SpvOpControlBarrier || operation == SpvOpMemoryBarrier ||
        operation == SpvOpControlBarrierArriveINTEL || operation == SpvOpControlBarrierWaitINTEL)
        simulate_barrier(run, call, operation);
    print = across_invocations(run, call, print);
    run->subgroup_operations += call->operand_count && is_subgroup_function(call);
    bool has_places = false;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        has_places |= places[i] != NULL;
        if (places[i] && !(argument_modifiers(call, i) & PARAMETER_OUT))
            print = use_memory(run, call, i, places[i], arguments, print);
    }
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (places[i] && argument_modifiers(call, i) & PARAMETER_OUT)
            store_value(run, places[i], make_up(run, call->operands[i]->type, at_best(print, CERTAINTY_NONE)));
    if (call->operand_count && places[0] && places[0]->home == IN_SHARED_MEMORY &&
        count_registers(run, call->type) == 1)
        return one_register(run, print);
    Registers result = has_places ? (Registers){0} : compute_builtin(run, call, arguments);
    return result.count ? result : make_up(run, call->type, print);
}

static const struct {
    Registers (*simulate)(Simulation *run, const Expression *expression);
    Registers (*finish)(Simulation *run, const Expression *expression, Registers first_operand);
} simulators[EXPRESSION_BUILTIN + 1] = {
    [EXPRESSION_VARIABLE] = {simulate_access},
    [EXPRESSION_MEMBER] = {simulate_access},
    [EXPRESSION_INDEX] = {simulate_access},
    [EXPRESSION_SWIZZLE] = {simulate_access},
    [EXPRESSION_DEREFERENCE] = {simulate_access},
    [EXPRESSION_LENGTH] = {simulate_length},
    [EXPRESSION_CONSTRUCT] = {simulate_constructor},
    [EXPRESSION_ASSIGN] = {simulate_assignment},
    [EXPRESSION_POST_ASSIGN] = {simulate_assignment},
    [EXPRESSION_CALL] = {simulate_call},
    [EXPRESSION_BUILTIN] = {simulate_builtin},
    [EXPRESSION_NONUNIFORM] = {.finish = finish_sequence},
    [EXPRESSION_SEQUENCE] = {.finish = finish_sequence},
    [EXPRESSION_CONVERT] = {.finish = finish_unary},
    [EXPRESSION_UNARY] = {.finish = finish_unary},
    [EXPRESSION_BINARY] = {.finish = finish_binary},
    [EXPRESSION_LOGICAL] = {.finish = finish_conditional},
    [EXPRESSION_CONDITIONAL] = {.finish = finish_conditional},
};

/* A chain such as a + b + c is as deep as it is long, so first operands are followed in a loop. */
Registers simulate_expression(Simulation *run, const Expression *expression)
{
    if (!go_deeper(run))
        return simulate_zero(run, expression);
    uint32_t outer = run->chain.count;
    for (; expression->constness != CONSTNESS_CONSTANT && simulators[expression->kind].finish;
         expression = expression->operands[0])
        PUSH(run->arena, &run->chain, expression);
    run->steps += run->chain.count - outer;
    run->budget -= run->chain.count - outer;
    Registers value = expression->constness == CONSTNESS_CONSTANT ? constant_registers(run, expression->constant)
                      : simulators[expression->kind].simulate ? simulators[expression->kind].simulate(run, expression)
                                                              : simulate_zero(run, expression);
    while (run->chain.count > outer) {
        expression = run->chain.items[--run->chain.count];
        value = simulators[expression->kind].finish(run, expression, value);
    }
    run->depth--;
    return value;
}
