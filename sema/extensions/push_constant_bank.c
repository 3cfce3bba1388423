/* GL_NV_push_constant_bank, 4.4.5.X: where 'bank' and 'member_offset' may stand. */
#include "sema/analyzer/rules.h"
#include "sema/program/memory_layout.h"
#include "sema/qualifiers/layout.h"

static bool check_bank(Sema *sema, Variable *variable)
{
    const LayoutSetting *start = find_layout(variable->qualifiers.layout, LAYOUT_member_offset);
    const Structure *block = block_of(variable->type);
    if (variable->storage_class != SpvStorageClassPushConstant) {
        refuse_layout(sema, &variable->qualifiers, LAYOUT_bank, "a block without 'push_constant'");
        refuse_layout(sema, &variable->qualifiers, LAYOUT_member_offset, "a block without 'push_constant'");
    } else if (start && block->members.count) {
        const Member *first = block->members.items;
        uint32_t alignment = measure_member(sema->arena, block, first, block_rule(block)).alignment;
        if (start->value % alignment)
            report_pedantic(sema->context, start->range,
                            "'member_offset' must be a multiple of %u, the alignment of '%s'", alignment,
                            first->name->text);
    }
    return false;
}

const QualifierRules bank_qualifier = {.take_variable = check_bank};
