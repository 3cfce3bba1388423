/* A function that another module defines has no body, and comes before those that have one (SPIR-V 1.6, 2.4). Until now
 * it has had an empty block, so that no pass needs to tell it from the others. */
#include "spvgen/transform/transform.h"

void declare_imports(Module *module)
{
    Code **functions = arena_copy(module->arena, module->functions.items, module->functions.count * sizeof(Code *));
    uint32_t placed = 0;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Code *code = functions[i];
        if (!code->is_imported)
            continue;
        code->prologue.count--;
        code->body.count = 0;
        module->functions.items[placed++] = code;
    }
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (!functions[i]->is_imported)
            module->functions.items[placed++] = functions[i];
}
