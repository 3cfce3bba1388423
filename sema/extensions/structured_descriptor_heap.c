/* GL_EXT_structured_descriptor_heap: 'resourceheap' and 'samplerheap' blocks, 'heap_offset' and buffer types. */
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/extensions/descriptor_heap.h"
#include "sema/program/access.h"
#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/qualifiers/layout.h"
#include "sema/resources/image.h"

/* What a block may hold (section 4.3.10) */

/* The search for descriptors in one member of the block. */
typedef struct {
    Sema *sema;
    Qualifier heap;
    QualifierSet qualifiers;
    Range range;
    Map seen;
} Search;

/* Returns false after an error. */
static bool check_descriptors(Search *search, const Type *type)
{
    Sema *sema = search->sema;
    type = without_arrays(type);
    if (!holds_descriptors(type) || map_find(&search->seen, (MapKey){type->id, 0}))
        return true;
    map_store(sema->arena, &search->seen, (MapKey){type->id, 0}, (Type *)type);
    if (type->kind == TYPE_STRUCT) {
        FOR_EACH(member, &type->structure->members)
            if (!check_descriptors(search, member->type))
                return false;
        return true;
    }
    if (!check_heap_descriptor(sema, type, search->qualifiers, search->range))
        return false;
    Qualifier heap = type->opcode == SpvOpTypeSampler ? QUALIFIER_samplerheap : QUALIFIER_resourceheap;
    if (heap != search->heap)
        report_error(sema->context, search->range, "a '%s' block cannot hold '%s': declare it in a '%s' block",
                     qualifier_name(search->heap), TYPE_NAME(type), qualifier_name(heap));
    return heap == search->heap;
}

static bool has_explicit_offsets(const Structure *block)
{
    FOR_EACH(member, &block->members)
        if (find_layout(member->qualifiers.layout, LAYOUT_offset))
            return true;
    return false;
}

/* A member of a buffer type may repeat the type's storage, and may choose another packing. */
static void check_buffer_qualifiers(Sema *sema, Member *member)
{
    const Type *type = without_arrays(member->type);
    const Structure *block = is_block_handle(type) ? type->element->structure : NULL;
    Qualifier storage = member->qualifiers.storage;
    if (storage && !is_overlay_storage(storage) && (!block || block->qualifiers.storage != storage))
        report_error(sema->context, member->range, "'%s' cannot be '%s': '%s' is no buffer type of that storage",
                     member->name->text, qualifier_name(storage), TYPE_NAME(type));
    if (!block)
        refuse_layout(sema, &member->qualifiers, LAYOUT_packing, "a member that has no buffer type");
    else if (has_explicit_offsets(block))
        refuse_layout(sema, &member->qualifiers, LAYOUT_packing, "a buffer whose type has offsets: put it on the type");
}

static void check_descriptor_size(Sema *sema, const Member *member)
{
    const LayoutSetting *size = find_layout(member->qualifiers.layout, LAYOUT_descriptor_size);
    if (size && !holds_descriptors(member->type))
        report_pedantic(sema->context, size->range, "'descriptor_size' means nothing on '%s', which is no descriptor",
                        member->name->text);
    else if (size && without_arrays(member->type)->kind == TYPE_STRUCT)
        report_warning(sema->context, size->range,
                       "'descriptor_size' sizes every descriptor in '%s', but glslc ignores it on a struct",
                       member->name->text);
}

static void check_member(Sema *sema, const Structure *block, Member *member)
{
    Variable as_variable = {member->name, member->range, member->type, member->qualifiers};
    as_variable.qualifiers.words |= block->qualifiers.words;
    Search search = {sema, block->qualifiers.storage, as_variable.qualifiers.words, member->range, {0}};
    if (member->type->kind == TYPE_ERROR || !check_descriptors(&search, member->type))
        return;
    check_image_variable(sema, &as_variable);
    check_buffer_qualifiers(sema, member);
    check_descriptor_size(sema, member);
}

void check_heap_block(Sema *sema, Variable *variable)
{
    Structure *block = block_of(variable->type);
    const char *heap = qualifier_name(variable->qualifiers.storage);
    if (!block) {
        report_error(sema->context, variable->range, "'%s' must be inside a '%s' block", variable->name->text, heap);
        return;
    }
    if (variable->type->kind == TYPE_ARRAY)
        report_error(sema->context, variable->range, "the '%s' block '%s' cannot be an array: make its members arrays",
                     heap, block->name->text);
    FOR_EACH(member, &block->members)
        check_member(sema, block, member);
}

/* Where an overlay begins */

/* Each access to a heap block reads its offset, which may itself lie in such a block. */
enum { MOST_CHAINED_OFFSETS = 8 };

static bool is_read_only(const Expression *value)
{
    for (; is_access(value); value = value->operands[0]) {
        if (value->kind == EXPRESSION_INDEX && !value->operands[1]->constness)
            return false;
        SpvStorageClass memory = access_storage_class(value);
        if (value->kind == EXPRESSION_MEMBER &&
            (memory == SpvStorageClassStorageBuffer || memory == SpvStorageClassPhysicalStorageBuffer) &&
            !(access_qualifiers(value) & QUALIFIER_BIT(readonly)) && value->operands[0]->type->structure->is_block)
            return false;
    }
    if (value->kind == EXPRESSION_DEREFERENCE)
        return is_read_only(value->operands[0]);
    Qualifier storage = value->kind == EXPRESSION_VARIABLE ? value->variable->qualifiers.storage : QUALIFIER_NONE;
    return storage == QUALIFIER_uniform || storage == QUALIFIER_buffer || storage == QUALIFIER_in ||
           is_overlay_storage(storage);
}

static uint32_t count_chained_offsets(const Expression *value)
{
    while (access_root(value)->kind == EXPRESSION_DEREFERENCE)
        value = access_root(value)->operands[0];
    const Variable *heap = accessed_overlay(value);
    const LayoutSetting *offset = heap ? find_layout(heap->qualifiers.layout, LAYOUT_heap_offset) : NULL;
    return offset ? 1 + count_chained_offsets(offset->computed) : 0;
}

/* Section 4.4.10. */
const Expression *read_heap_offset(Sema *sema, const AstSetting *syntax, const LayoutRow *row)
{
    const Expression *value = analyze_value(sema, syntax->value);
    const char *fault = NULL;
    if (value->type->kind == TYPE_ERROR)
        return NULL;
    if (!is_integer_scalar(value->type))
        fault = "must be an integer";
    else if (value->constness == CONSTNESS_CONSTANT && constant_integer(value->constant, 0) < row->least)
        fault = "cannot be negative";
    else if (!value->constness && !is_read_only(value))
        fault = "must be a constant, or a variable that the shader cannot write, such as a push constant";
    else if (count_chained_offsets(value) >= MOST_CHAINED_OFFSETS)
        fault = "is read through too many other blocks that have one: use a push constant";
    if (fault)
        report_error(sema->context, value->range, "'%s' %s", syntax->word.name->text, fault);
    return fault ? NULL : value;
}

/* Buffer types */

static const Type *new_buffer_type(Sema *sema, const Type *block)
{
    const Constant *storage_class = scalar_constant(sema->arena, SCALAR_UINT, block_storage_class(block));
    TypeArgument argument = {.value = literal_expression(sema->arena, storage_class, NO_RANGE), .is_literal = true};
    Type *type = new_type(sema->types, TYPE_OPAQUE);
    type->opcode = SpvOpTypeBufferEXT;
    type->arguments = arena_copy(sema->arena, &argument, sizeof argument);
    type->length = type->scalar_count = 1;
    type->element = block;
    type->contains = CONTAINS_OPAQUE;
    return type;
}

static void declare_buffer_type(Sema *sema, const Type *block, const AstDeclarator *instance)
{
    static const LayoutName of_instances[] = {LAYOUT_binding,           LAYOUT_set,         LAYOUT_descriptor_heap,
                                              LAYOUT_descriptor_stride, LAYOUT_heap_offset, LAYOUT_push_constant,
                                              LAYOUT_buffer_reference,  LAYOUT_bank,        LAYOUT_member_offset,
                                              LAYOUT_descriptor_size};
    Structure *structure = block->structure;
    bool is_reference = find_layout(structure->qualifiers.layout, LAYOUT_buffer_reference);
    for (size_t i = 0; i < COUNT_OF(of_instances); i++)
        refuse_layout(sema, &structure->qualifiers, of_instances[i], "a 'buffer_type' block");
    if (instance)
        report_error(sema->context, instance->word.range,
                     "the buffer type '%s' cannot have an instance name: declare '%s' in a 'resourceheap' block",
                     structure->name->text, instance->word.name->text);
    if (!is_reference) /* which has declared the name */
        declare_symbol(sema, SYMBOL_TYPE, structure->name, structure->range)->type = new_buffer_type(sema, block);
}

/* Section 4.3.9: the block has the qualifiers of its type and of its instance. */
static Expression *open_buffer(Sema *sema, Expression *buffer)
{
    if (!accessed_overlay(buffer))
        return expression_error(sema, buffer->range, "the buffer type '%s' can be used only in a 'resourceheap' block",
                                TYPE_NAME(buffer->type));
    Expression *block = NEW_EXPRESSION(EXPRESSION_DEREFERENCE, buffer->type->element, buffer->range, buffer);
    block->qualifiers = block->type->structure->qualifiers.words | access_qualifiers(buffer);
    return block;
}

void refuse_buffer_type(Sema *sema, Variable *variable)
{
    report_error(sema->context, variable->range, "'%s' has a buffer type: declare it in a 'resourceheap' block",
                 variable->name->text);
}

const QualifierRules buffer_type_qualifier = {
    .check_variable = refuse_buffer_type, .declare_handle_type = declare_buffer_type, .open_handle = open_buffer};
