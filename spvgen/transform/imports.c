/* A function that another module defines must have no body, and must come before the functions that have one (SPIR-V
 * 1.6, 2.4). Lowering gives it a placeholder block, so that no pass has to treat it specially. This step, which follows
 * those passes, removes the block and moves the function to the front. */
#include "base/assert.h"
#include "spvgen/transform/transform.h"

void declare_imports(Module *module)
{
    Code **functions = arena_copy(module->arena, module->functions.items, module->functions.count * sizeof(Code *));
    uint32_t placed = 0;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Code *code = functions[i];
        if (!code->is_imported)
            continue;
        ASSERT(LAST(&code->prologue)->opcode == SpvOpLabel);
        code->prologue.count--;
        code->body.count = 0;
        module->functions.items[placed++] = code;
    }
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (!functions[i]->is_imported)
            module->functions.items[placed++] = functions[i];
}
