/* SPIR-V, 2.17: checks the universal limits that a module may still exceed after the sweep. The others are checked
 * elsewhere: in sema and lowering where the message can point at the cause, and in the writer for the binary form.
 * Types and access chains need no check, because the compiler's own limits keep them shallow. */
#include "spvgen/ir/module.h"

void check_limit(Context *context, Range range, const char *what, size_t count, SpirvLimit limit)
{
    if (count > limit)
        report_fatal(context, range, "there are %zu %s, past SPIR-V's limit of %d", count, what, limit);
}

static uint32_t count_variables(const Instructions *list)
{
    uint32_t count = 0;
    FOR_EACH(entry, list)
        count += (*entry)->opcode == SpvOpVariable;
    return count;
}

static size_t string_length(const Instruction *string)
{
    uint32_t last = string->operands[string->count - 1];
    return (size_t)(string->count - 1) * 4 + (last > 0) + (last > 0xff) + (last > 0xffff);
}

void check_module_limits(const Module *module)
{
    Context *context = module->context;
    check_limit(context, NO_RANGE, "global variables", count_variables(&module->globals), MOST_GLOBAL_VARIABLES);
    check_limit(context, NO_RANGE, "execution modes", module->modes.count, MOST_EXECUTION_MODES);
    FOR_EACH(entry, &module->sources)
        if ((*entry)->opcode == SpvOpString)
            check_limit(context, NO_RANGE, "characters in a string", string_length(*entry), MOST_STRING_LENGTH);
    FOR_EACH(code, &module->functions) {
        check_limit(context, (*code)->range, "variables in this function", count_variables(&(*code)->prologue),
                    MOST_LOCAL_VARIABLES);
        FOR_EACH(entry, &(*code)->body)
            if ((*entry)->opcode == SpvOpExtInst)
                check_limit(context, (*code)->range, "arguments to an extended instruction in this function",
                            (*entry)->count - 2, MOST_ARGUMENTS);
    }
}
