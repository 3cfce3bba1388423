/* GL_EXT_structured_descriptor_heap, 4.3.10: what a 'resourceheap' or a 'samplerheap' block may hold. */
#include "sema/analyzer/rules.h"
#include "sema/program/heap.h"
#include "sema/program/memory_layout.h"
#include "sema/qualifiers/layout.h"
#include "sema/resources/descriptor_heap.h"
#include "sema/resources/image.h"

/* A member of the block, and the search through the structs in it. */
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
    const Structure *block = is_buffer_type(type) ? type->element->structure : NULL;
    Qualifier storage = member->qualifiers.storage;
    if (storage && !is_heap_storage(storage) && (!block || block->qualifiers.storage != storage))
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

static void check_variable(Sema *sema, Variable *variable)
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

const QualifierRules heap_qualifier = {.check_variable = check_variable};
