/* A call of a built-in, once its overload is chosen: gating, the row's checks, precision and constant folding. */
#include "sema/builtins/builtin.h"
#include "sema/constants/fold.h"
#include "sema/expressions/overload.h"
#include "sema/precision.h"

#define VERIFIER_ENTRY(name) verify_##name,
static Verifier *const verifiers[] = {NULL, VERIFIERS(VERIFIER_ENTRY)};

static bool check_gates(Sema *sema, const CallSite *call, const Candidate *chosen)
{
    const char *name = call->name->text;
    bool available =
        require_available(sema->context, chosen->builtin.row->availability, call->name_range, "'%s'", name);
    for (uint32_t i = 0; i < MOST_TYPE_VARIABLES; i++)
        if (chosen->gates[i])
            available &= require_available(sema->context, chosen->gates[i], call->name_range, "'%s' on '%s'", name,
                                           TYPE_NAME(chosen->builtin.bindings[i]));
    return available;
}

/* An argument that the row says is read or written: an image, or memory. */
static void check_accesses(Sema *sema, const Expression *call, const Formal *formal, const Expression *argument)
{
    bool reads = formal->modifiers & PARAMETER_READS, writes = formal->modifiers & PARAMETER_WRITES;
    QualifierSet qualifiers = access_qualifiers(argument);
    if (!(argument->type->contains & CONTAINS_OPAQUE)) {
        if ((!reads || check_tolerated_read(sema, argument)) && writes)
            check_writable(sema, argument);
    } else if (reads && qualifiers & QUALIFIER_BIT(writeonly)) {
        report_error(sema->context, argument->range, "'%s' reads its argument '%s', which is 'writeonly'",
                     builtin_name(call), formal->name);
    } else if (writes && qualifiers & QUALIFIER_BIT(readonly)) {
        report_error(sema->context, argument->range, "'%s' writes to its argument '%s', which is 'readonly'",
                     builtin_name(call), formal->name);
    }
}

static void check_argument(Sema *sema, const Expression *call, const Formal *formal, const Expression *argument)
{
    Context *context = sema->context;
    if (formal->modifiers & PARAMETER_CONSTANT && !argument->constness)
        report_error(context, argument->range, "the argument '%s' of '%s' must be a constant expression", formal->name,
                     builtin_name(call));
    else if (formal->modifiers & PARAMETER_REFERENCE && access_storage_class(argument) == SpvStorageClassMax)
        report_error(context, argument->range, "the argument '%s' of '%s' must be a variable", formal->name,
                     builtin_name(call));
    else if (formal->modifiers & (PARAMETER_READS | PARAMETER_WRITES))
        check_accesses(sema, call, formal, argument);
    else if (!(formal->modifiers & PARAMETER_REFERENCE) && is_numeric(formal->type))
        require_arithmetic(sema, formal->type, argument->range);
}

typedef struct {
    TypeTable *types;
    const Expression *call;
    const Step *next;
    const Constant *temporaries[MOST_TEMPORARIES];
} Folder;

/* Runs one step of the lowering on constants. NULL if it cannot be folded, and then the rest is abandoned. */
static const Constant *fold_step(Folder *folder)
{
    Arena *arena = folder->types->context->arena;
    const Expression *call = folder->call;
    const Step *step = folder->next++;
    const Constant *operands[MOST_STEP_OPERANDS] = {0};
    const Type *type = step->types[0].form ? resolve_pattern(folder->types, call->builtin, step->types[0]) : call->type;
    if (step->kind == STEP_CAST && folder->next->kind == STEP_NUMBER)
        return uniform_constant(arena, type, folder->next++->number);
    for (uint32_t i = 0; i < step->operand_count; i++)
        if (!(operands[i] = fold_step(folder)))
            return NULL;
    switch (step->kind) {
    case STEP_NUMBER:
        return uniform_constant(arena, SCALAR_TYPE(UINT), step->number);
    case STEP_PARAMETER:
        return step->index < call->operand_count ? call->operands[step->index]->constant : NULL;
    case STEP_TEMPORARY:
        return folder->temporaries[step->index];
    case STEP_SET_TEMPORARY:
        return folder->temporaries[step->index] = operands[0];
    case STEP_CAST:
        operands[0] =
            operands[0] ? fold_conversion(arena, with_scalar(operands[0]->type, type->scalar), operands[0]) : NULL;
        return operands[0] ? fold_constructor(arena, type, operands, 1) : NULL;
    case STEP_OPERATION:
        return step->types[1].form
                   ? NULL
                   : fold_operation(arena, choose_operation(step, call), type, operands, step->operand_count);
    default:
        return NULL;
    }
}

const Constant *fold_builtin(TypeTable *types, const Expression *call)
{
    Folder folder = {types, call, &step_rows[call->builtin->row->steps], {0}};
    const Constant *result;
    do
        result = fold_step(&folder);
    while (result && folder.next->kind != STEP_END);
    return result;
}

Expression *finish_builtin_call(Sema *sema, const CallSite *call, const Candidate *chosen)
{
    const FunctionRow *row = chosen->builtin.row;
    Arguments arguments = call->arguments;
    Expression *result =
        new_expression(sema, EXPRESSION_BUILTIN, chosen->result, call->range, arguments.items, arguments.count);
    result->builtin = arena_copy(sema->arena, &chosen->builtin, sizeof(Builtin));

    if (!check_gates(sema, call, chosen))
        return result;

    uint32_t earlier_errors = sema->context->error_count;
    for (uint32_t i = 0; i < chosen->formal_count && sema->context->error_count == earlier_errors; i++)
        check_argument(sema, result, &chosen->formals[i], arguments.items[i]);
    for (const CheckRow *check = &check_rows[row->checks];
         check->verifier && sema->context->error_count == earlier_errors; check++)
        if (!check->parameter || check->parameter < arguments.count)
            verifiers[check->verifier](sema, result, check);
    bool is_foldable = arguments.count && operand_constants(sema, result);
    settle_constness(result, is_foldable ? fold_builtin(sema->types, result) : NULL, false);
    result->precision = precision_of(result);
    return result;
}
