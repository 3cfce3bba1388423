/* GL_EXT_abort: the values after the text are laid out in memory, as in a buffer. */
#include "sema/analyzer/rules.h"
#include "sema/expressions/lvalue.h"
#include "sema/expressions/operator.h"
#include "sema/program/memory_layout.h"

/* Such an array cannot be assigned, but it can be laid out, by its default size as in a buffer. */
static bool has_only_specialized_sizes(const Type *type)
{
    return (type->contains & (CONTAINS_SPECIALIZED_SIZE | CONTAINS_UNSIZED | CONTAINS_OPAQUE)) ==
               CONTAINS_SPECIALIZED_SIZE &&
           !block_of(type);
}

/* An offset has 32 bits. No value is aligned to more than 8 bytes, so this errs on the safe side by a few. */
static void check_message_size(Sema *sema, const Expression *call)
{
    uint64_t end = 0;
    for (uint32_t i = 0; i + 1 < call->operand_count && end <= UINT32_MAX; i++) {
        const Expression *value = call->operands[i];
        end +=
            8 + (i ? measure_type(sema->arena, value->type, (LayoutRule){PACKING_SCALAR}).size : strlen(value->string));
    }
    if (end > UINT32_MAX)
        report_error(sema->context, call->range,
                     "this message is larger than the 4 GiB that SPIR-V can lay out: report less");
}

void verify_message_values(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    uint32_t earlier_errors = sema->context->error_count;
    for (uint32_t i = 1; i < call->operand_count; i++) {
        const Expression *value = call->operands[i];
        if (value->type == STRING_TYPE)
            report_error(sema->context, value->range,
                         "only the first argument of 'abortEXT' can be a string: join the two");
        else if (value->type->contains & CONTAINS_GENERIC)
            report_error(sema->context, value->range, "'abortEXT' cannot report '%s': pass its components",
                         TYPE_NAME(value->type));
        else if (value->type->contains & 1u << SCALAR_BOOL && !is_numeric(value->type))
            report_error(sema->context, value->range,
                         "'abortEXT' cannot report '%s', which holds a 'bool': pass its parts", TYPE_NAME(value->type));
        else if (check_readable(sema, value) && !has_only_specialized_sizes(value->type))
            check_copyable(sema, value->type, value->range, "report");
    }
    if (sema->context->error_count == earlier_errors)
        check_message_size(sema, call);
}
