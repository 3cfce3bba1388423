#include "spvgen/lower/decoration.h"

#include "spvgen/lower/memory_access.h"

#define WHOLE UINT32_MAX

/* An id, or one member of a struct type. */
typedef struct {
    Module *module;
    Id id;
    uint32_t member;
} Target;

static void apply(Target target, const uint32_t *operands, uint32_t count)
{
    if (target.member == WHOLE)
        decorate(target.module, target.id, operands, count);
    else
        decorate_member(target.module, target.id, target.member, operands, count);
}

static void apply_words(Target target, QualifierSet words, const Qualifiers *declared)
{
    for (words = decorated_qualifiers(target.module, words, declared->storage); words; words &= words - 1) {
        const QualifierRow *row = &qualifier_rows[lowest_bit(words)];
        if (row->enumerant != NO_ENUMERANT)
            apply(target, OPERANDS(row->enumerant));
    }
    if (is_relaxed(declared->precision) && target.member == WHOLE)
        relax(target.module, definition(target.module, target.id));
    else if (is_relaxed(declared->precision))
        apply(target, OPERANDS(SpvDecorationRelaxedPrecision));
}

static void apply_number(Target target, SpvDecoration decoration, Assignment number)
{
    if (number.is_set)
        apply(target, OPERANDS(decoration, number.value));
}

static void apply_layout(Target target, const LayoutSetting *layout)
{
    for (const LayoutSetting *setting = layout; setting; setting = setting->next)
        if (setting->row->effect == LAYOUT_EFFECT_DECORATION && find_layout(layout, setting->row->group) == setting)
            apply(target, (uint32_t[]){setting->row->enumerant, setting->value}, setting->row->takes_value ? 2 : 1);
}

void decorate_matrix_member(Emitter *emitter, Id id, uint32_t index, const Type *type, LayoutRule rule)
{
    Target target = {emitter->module, id, index};
    const Type *element = without_arrays(type);
    if (element->kind == TYPE_MATRIX) {
        apply(target, OPERANDS(rule.row_major ? SpvDecorationRowMajor : SpvDecorationColMajor));
        apply(target,
              OPERANDS(SpvDecorationMatrixStride, (uint32_t)measure_type(emitter->arena, element, rule).stride));
    }
}

/* The member's qualifiers and its block's. 'writeonly' and 'readonly' are left out if the shader violates them. */
static QualifierSet member_words(const Structure *structure, const Member *member)
{
    return (member->qualifiers.words | structure->qualifiers.words) & ~QUALIFIERS_per_vertex &
           ~(member->is_read ? QUALIFIER_BIT(writeonly) : 0) & ~(member->is_written ? QUALIFIER_BIT(readonly) : 0);
}

void decorate_struct(Emitter *emitter, Id id, const Type *type, LayoutRule rule)
{
    Structure *structure = type->structure;
    const StructLayout *layout = rule.packing ? lay_out_struct(emitter->arena, structure, rule) : NULL;
    if (structure->name)
        name_id(emitter->module, id, structure->name->text);
    for (uint32_t i = 0; i < structure->members.count; i++) {
        const Member *member = &structure->members.items[i];
        Target target = {emitter->module, id, i};
        name_member(emitter->module, id, i, member->name->text);
        if (layout) {
            apply(target, OPERANDS(SpvDecorationOffset, (uint32_t)layout->offsets[i]));
            decorate_matrix_member(emitter, id, i, member->type, member_rule(member, rule));
        }
        apply_words(target, member_words(structure, member), &member->qualifiers);
        apply_layout(target, member->qualifiers.layout);
        apply_number(target, SpvDecorationOffset, member->offset);
        apply_number(target, SpvDecorationLocation, member->location);
        if (member->builtin)
            apply(target, OPERANDS(SpvDecorationBuiltIn, member->builtin->builtin));
        if (member->builtin && member->is_used)
            need_declared(emitter->module, id, member->builtin->declares);
    }
}

void decorate_buffer_pointer(Emitter *emitter, Id id, const Structure *block, QualifierSet words)
{
    words &= qualifier_groups[GROUP_MEMORY];
    for (uint32_t i = 0; words & QUALIFIER_BIT(writeonly) && i < block->members.count; i++)
        words &= block->members.items[i].is_read ? ~QUALIFIER_BIT(writeonly) : words;
    apply_words((Target){emitter->module, id, WHOLE}, words, &block->qualifiers);
}

static void apply_builtin(Target target, const VariableRow *row)
{
    if (row->builtin != SpvBuiltInMax)
        apply(target, OPERANDS(SpvDecorationBuiltIn, row->builtin));
    need_declared(target.module, target.id, row->declares);
    /* GLSL 4.60, 7.1.5: any static use of these makes the shader run for each sample, even if the value is unused. */
    if (row->builtin == SpvBuiltInSampleId || row->builtin == SpvBuiltInSamplePosition)
        definition(target.module, target.id)->effect = EFFECT_ACTS;
}

static QualifierSet variable_words(const Variable *variable)
{
    QualifierSet words = variable->qualifiers.words;
    if (block_of(variable->type)) /* other qualifiers decorate the members */
        return words & (QUALIFIER_BIT(patch) | QUALIFIERS_per_vertex |
                        (variable->storage_class == SpvStorageClassStorageBuffer ? QUALIFIER_BIT(restrict) : 0));
    return without_arrays(variable->type)->kind == TYPE_REFERENCE ? words & ~qualifier_groups[GROUP_MEMORY] : words;
}

static void apply_numbers(Target target, const Variable *variable)
{
    const Assigned *assigned = variable->assigned;
    apply_number(target, SpvDecorationXfbStride, assigned->feedback_stride);
    apply_number(target, SpvDecorationXfbBuffer, assigned->feedback_buffer);
    apply_number(target, SpvDecorationStream, assigned->stream);
    apply_number(target, SpvDecorationBinding, assigned->binding);
    apply_number(target, SpvDecorationDescriptorSet, assigned->set);
    apply_layout(target, variable->qualifiers.layout);
    apply_number(target, SpvDecorationOffset, assigned->offset);
    apply_number(target, SpvDecorationLocation, assigned->location);
    apply_number(target, SpvDecorationSpecId, assigned->constant_id);
}

void decorate_variable(Emitter *emitter, Id id, const Variable *variable)
{
    Target target = {emitter->module, id, WHOLE};
    const Type *element = without_arrays(variable->type);
    bool is_block = element->kind == TYPE_STRUCT && element->structure->is_block;
    if (variable->name || is_block)
        name_id(emitter->module, id, variable->name ? variable->name->text : "");
    if (!variable->constness)
        apply_words(target, variable_words(variable), &variable->qualifiers);
    apply_numbers(target, variable);
    if (variable->builtin && variable->builtin->kind == BUILTIN_VARIABLE)
        apply_builtin(target, variable->builtin);
}
