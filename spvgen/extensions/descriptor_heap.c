/* SPV_EXT_descriptor_heap. Each heap is one untyped variable, and an access says which type it sees the heap as. Only
 * the driver knows a descriptor's size, so strides and offsets are specialization constants. */
#include "sema/program/access.h"
#include "sema/program/overlay.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/decoration.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/qualifier.h"
#include "spvgen/lower/type.h"

/* A type as it lies in a heap. The size and the alignment are constants. */
typedef struct {
    Id type, size, alignment;
    Id length; /* of a sized array, whose `size` is then its stride; see whole_size */
} HeapType;

/* These set this file's keys apart from the others in the emitter's map of types. */
enum { KEY_HEAP = 1, KEY_TYPE, KEY_BLOCK };

static MapKey heap_key(uint32_t kind, uint64_t subject, uint32_t detail)
{
    return (MapKey){subject, (uint64_t)kind << 56 | detail};
}

static Id heap_id(Emitter *emitter, const Variable *variable)
{
    Module *module = emitter->module;
    bool has_samplers = variable->qualifiers.storage == QUALIFIER_samplerheap ||
                        without_arrays(variable->type)->opcode == SpvOpTypeSampler;
    MapKey key = heap_key(KEY_HEAP, has_samplers, 0);
    Instruction *heap = map_find(&emitter->types, key);
    if (heap)
        return heap->id;
    Id pointer = untyped_pointer_type_id(module, SpvStorageClassUniformConstant);
    heap = add_instruction(module, &module->globals, SpvOpUntypedVariableKHR, pointer,
                           OPERANDS(SpvStorageClassUniformConstant));
    heap->effect = EFFECT_OBSERVES;
    name_id(module, heap->id, has_samplers ? "sampler_heap" : "resource_heap");
    decorate(module, heap->id,
             OPERANDS(SpvDecorationBuiltIn, has_samplers ? SpvBuiltInSamplerHeapEXT : SpvBuiltInResourceHeapEXT));
    map_store(emitter->arena, &emitter->types, key, heap);
    return heap->id;
}

/* Layout */

/* Both operands are constants, so the builder folds it or leaves it to specialization. */
static Id compute(Emitter *emitter, SpvOp opcode, Id left, Id right)
{
    const Constant *a = constant_of(emitter->module, left), *b = constant_of(emitter->module, right);
    uint64_t first = a ? (uint32_t)a->bits[0] : 0, second = b ? (uint32_t)b->bits[0] : 0;
    if ((opcode == SpvOpIAdd && first + second > UINT32_MAX) || (opcode == SpvOpIMul && first * second > UINT32_MAX))
        report_fatal(emitter->context, emitter->statement,
                     "with its descriptors' sizes, what this uses of a heap is larger than the 4 GiB that SPIR-V can "
                     "lay out");
    return EMIT(emitter->builder, opcode, type_id(emitter, SCALAR_TYPE(UINT)), left, right);
}

static Id round_up(Emitter *emitter, Id value, Id alignment)
{
    Id zero = uint_id(emitter->module, 0);
    if (value == zero || value == alignment)
        return value;
    Id slack = compute(emitter, SpvOpISub, alignment, uint_id(emitter->module, 1));
    Id count = compute(emitter, SpvOpUDiv, compute(emitter, SpvOpIAdd, value, slack), alignment);
    return compute(emitter, SpvOpIMul, count, alignment);
}

/* Worked out only where an offset or a stride needs it, since the outermost array may well pass 4 GiB. */
static Id whole_size(Emitter *emitter, HeapType laid_out)
{
    return laid_out.length ? compute(emitter, SpvOpIMul, laid_out.size, laid_out.length) : laid_out.size;
}

static Id larger(Emitter *emitter, Id a, Id b)
{
    if (!a || a == b)
        return b;
    Id is_first = EMIT(emitter->builder, SpvOpUGreaterThan, type_id(emitter, SCALAR_TYPE(BOOL)), a, b);
    return EMIT(emitter->builder, SpvOpSelect, type_of(emitter->module, a), is_first, a, b);
}

static Id declare(Module *module, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    Instruction *type = add_instruction(module, &module->globals, opcode, 0, operands, count);
    type->effect = EFFECT_PURE;
    return type->id;
}

static Representation representation_of(const Qualifiers *qualifiers, LayoutRule rule)
{
    const LayoutSetting *format = find_layout(qualifiers->layout, LAYOUT_format);
    return (Representation){rule, format ? format->row->enumerant : SpvImageFormatUnknown};
}

/* The rule of a heap block, or of an array with 'descriptor_heap'. */
static LayoutRule overlay_rule(const Variable *variable)
{
    const Qualifiers *qualifiers = &variable->qualifiers;
    if (is_overlay_storage(qualifiers->storage))
        return block_rule(variable->type->structure);
    const LayoutSetting *stride = find_layout(qualifiers->layout, LAYOUT_descriptor_stride),
                        *size = stride ? stride : find_layout(qualifiers->layout, LAYOUT_descriptor_size);
    return (LayoutRule){.handle_size = size ? size->value : 0};
}

static HeapType heap_type(Emitter *emitter, const Type *type, Representation representation);

static HeapType data_heap_type(Emitter *emitter, const Type *type, Representation representation)
{
    Extent extent = measure_type(emitter->arena, type, representation.rule);
    Id id = stored_type_id(emitter, type, representation);
    need_storage_capabilities(emitter, id, type, SpvStorageClassUniformConstant);
    return (HeapType){id, uint_id(emitter->module, (uint32_t)extent.size), uint_id(emitter->module, extent.alignment)};
}

/* A descriptor is aligned to its own size. */
static HeapType descriptor_heap_type(Emitter *emitter, const Type *type, Representation representation)
{
    Module *module = emitter->module;
    Id id = block_of(type) ? intern_global(module, SpvOpTypeBufferEXT, 0, OPERANDS(block_storage_class(type)))->id
                           : stored_type_id(emitter, type, representation);
    uint32_t stated_size = representation.rule.handle_size;
    if (stated_size)
        return (HeapType){id, uint_id(module, stated_size), uint_id(module, stated_size)};
    Instruction *size =
        intern_global(module, SpvOpConstantSizeOfEXT, type_id(emitter, SCALAR_TYPE(UINT)), OPERANDS(id));
    size->flags |= FLAG_CONSTANT | FLAG_SPECIALIZED;
    return (HeapType){id, size->id, size->id};
}

static HeapType array_heap_type(Emitter *emitter, const Type *type, Representation representation)
{
    Module *module = emitter->module;
    HeapType element = heap_type(emitter, type->element, representation);
    Id stride = type->element->kind == TYPE_ARRAY ? whole_size(emitter, element)
                                                  : round_up(emitter, element.size, element.alignment);
    Id length = type->specialized_length ? lower_type_operand(emitter, type->specialized_length)
                : type->length           ? uint_id(module, type->length)
                                         : 0;
    Id id = declare(module, length ? SpvOpTypeArray : SpvOpTypeRuntimeArray, (uint32_t[]){element.type, length},
                    length ? 2 : 1);
    add_instruction(module, &module->annotations, SpvOpDecorateId, 0,
                    OPERANDS(id, SpvDecorationArrayStrideIdEXT, stride));
    return (HeapType){id, stride, element.alignment, length};
}

/* GLSL 4.60, 4.4.5: the member's own offset or else the next that suits it, rounded up to its 'align'. */
static Id place_member(Emitter *emitter, const Structure *structure, const Member *member, Id next, Id alignment)
{
    const LayoutSetting *offset = find_layout(member->qualifiers.layout, LAYOUT_offset),
                        *align = find_layout(member->qualifiers.layout, LAYOUT_align);
    align = align ? align : find_layout(structure->qualifiers.layout, LAYOUT_align);
    Id start = offset ? uint_id(emitter->module, offset->value) : round_up(emitter, next, alignment);
    return align ? round_up(emitter, start, uint_id(emitter->module, align->value)) : start;
}

static void decorate_heap_struct(Emitter *emitter, Id id, const Structure *structure, LayoutRule rule,
                                 const Id *offsets)
{
    Module *module = emitter->module;
    if (structure->name)
        name_id(module, id, structure->name->text);
    for (uint32_t i = 0; i < structure->members.count; i++) {
        const Member *member = &structure->members.items[i];
        name_member(module, id, i, member->name->text);
        add_instruction(module, &module->annotations, SpvOpMemberDecorateIdEXT, 0,
                        OPERANDS(id, i, SpvDecorationOffsetIdEXT, offsets[i]));
        decorate_matrix_member(emitter, id, i, member->type, member_rule(member, rule));
    }
}

static HeapType struct_heap_type(Emitter *emitter, const Type *type, Representation representation)
{
    Module *module = emitter->module;
    const Structure *structure = type->structure;
    uint32_t count = structure->members.count;
    Id *types = NEW_ARRAY(emitter->arena, Id, count), *offsets = NEW_ARRAY(emitter->arena, Id, count);
    HeapType whole = {.size = uint_id(module, 0)};
    for (uint32_t i = 0; i < count; i++) {
        const Member *member = &structure->members.items[i];
        Representation inner = representation_of(&member->qualifiers, member_rule(member, representation.rule));
        HeapType laid_out = heap_type(emitter, member->type, inner);
        types[i] = laid_out.type;
        offsets[i] = place_member(emitter, structure, member, whole.size, laid_out.alignment);
        /* As in lay_out_struct, no member begins in the padding at the end of a struct. */
        Id size = member->type->kind == TYPE_STRUCT ? round_up(emitter, laid_out.size, laid_out.alignment)
                                                    : whole_size(emitter, laid_out);
        whole.size = compute(emitter, SpvOpIAdd, offsets[i], size);
        /* A stated size, such as 18, need not be a multiple of what the data beside the descriptors needs. */
        if (constant_of(module, laid_out.alignment))
            laid_out.alignment = round_up(emitter, laid_out.alignment, uint_id(module, largest_scalar_size(type)));
        whole.alignment = larger(emitter, whole.alignment, laid_out.alignment);
    }
    whole.type = declare(module, SpvOpTypeStruct, types, count);
    decorate_heap_struct(emitter, whole.type, structure, representation.rule, offsets);
    return whole;
}

static HeapType heap_type(Emitter *emitter, const Type *type, Representation representation)
{
    const Structure *block = block_of(type);
    bool is_buffer = block && !is_overlay_storage(block->qualifiers.storage);
    if (!is_buffer && !holds_descriptors(type))
        return data_heap_type(emitter, type, representation);
    LayoutRule rule = representation.rule;
    MapKey key = heap_key(KEY_TYPE, (uint64_t)rule.handle_size << 32 | type->id,
                          (uint32_t)representation.format << 8 | (uint32_t)rule.packing << 1 | rule.row_major);
    const HeapType *known = map_find(&emitter->types, key);
    if (known)
        return *known;
    HeapType laid_out = type->kind == TYPE_ARRAY                  ? array_heap_type(emitter, type, representation)
                        : type->kind == TYPE_STRUCT && !is_buffer ? struct_heap_type(emitter, type, representation)
                                                                  : descriptor_heap_type(emitter, type, representation);
    map_store(emitter->arena, &emitter->types, key, arena_copy(emitter->arena, &laid_out, sizeof laid_out));
    return laid_out;
}

/* Access */

/* Returns false if it has the decoration already. */
static bool decorate_block(Emitter *emitter, Id type)
{
    MapKey key = heap_key(KEY_BLOCK, type, 0);
    if (map_find(&emitter->types, key))
        return false;
    map_store(emitter->arena, &emitter->types, key, definition(emitter->module, type));
    decorate(emitter->module, type, OPERANDS(SpvDecorationBlock));
    return true;
}

/* 'heap_offset' counts bytes. */
static Id skip_bytes(Emitter *emitter, Id heap, const Expression *offset)
{
    Module *module = emitter->module;
    Id count = lower_value(emitter, offset);
    if (scalar_width(offset->type->scalar) < 32)
        count = emit_conversion(emitter, count, SCALAR_TYPE(UINT));
    const Constant *known = constant_of(module, count);
    if (known && !known->bits[0])
        return heap;
    const Type *bytes = unsized_array_type(emitter->program->types, SCALAR_TYPE(UINT8), NO_RANGE);
    Id type = data_heap_type(emitter, bytes, (Representation){{PACKING_SCALAR}, SpvImageFormatUnknown}).type;
    return emit_with_effect(emitter->builder, EFFECT_PURE, SpvOpUntypedAccessChainKHR, type_of(module, heap),
                            OPERANDS(type, heap, count));
}

static Place heap_place(Emitter *emitter, const Variable *variable)
{
    const Qualifiers *qualifiers = &variable->qualifiers;
    const LayoutSetting *offset = find_layout(qualifiers->layout, LAYOUT_heap_offset);
    LayoutRule rule = overlay_rule(variable);
    Id heap = heap_id(emitter, variable);
    Id type = heap_type(emitter, variable->type, representation_of(qualifiers, rule)).type;
    if (rule.packing && is_unsized(LAST(&variable->type->structure->members).type))
        decorate_block(emitter, type); /* in Vulkan, only a Block may end in a runtime array */
    return (Place){.kind = PLACE_MEMORY,
                   .base = offset ? skip_bytes(emitter, heap, offset->computed) : heap,
                   .base_type = type,
                   .type = variable->type,
                   .stored_type = type,
                   .storage_class = SpvStorageClassUniformConstant,
                   .qualifiers = qualifiers->words,
                   .rule = rule};
}

static LayoutRule buffer_rule(const Type *block, const LayoutSetting *instance_layout)
{
    const LayoutSetting *packing = find_layout(instance_layout, LAYOUT_packing);
    Structure repacked = *block->structure;
    LayoutSetting setting = {.next = repacked.qualifiers.layout, .row = packing ? packing->row : NULL};
    if (packing)
        repacked.qualifiers.layout = &setting;
    return block_rule(&repacked);
}

static Place open_buffer(Emitter *emitter, const Place *descriptor, const Type *block, const LayoutSetting *layout)
{
    Module *module = emitter->module;
    Place place = {.kind = PLACE_MEMORY,
                   .type = block,
                   .storage_class = block_storage_class(block),
                   .qualifiers = descriptor->qualifiers | block->structure->qualifiers.words,
                   .rule = buffer_rule(block, layout)};
    place.stored_type = stored_type_id(emitter, block, (Representation){place.rule, SpvImageFormatUnknown});
    if (decorate_block(emitter, place.stored_type))
        need_storage_capabilities(emitter, place.stored_type, block, place.storage_class);
    Id type = pointer_type_id(module, place.storage_class, place.stored_type),
       buffer = place_pointer(emitter, descriptor);
    Id first_new = module->definitions.count;
    place.base = emit_with_effect(emitter->builder, EFFECT_PURE, SpvOpBufferPointerEXT, type, &buffer, 1);
    if (place.base >= first_new && place.storage_class == SpvStorageClassStorageBuffer)
        decorate_buffer_pointer(emitter, place.base, block->structure, place.qualifiers);
    return place;
}

const QualifierLowering heap_lowering = {.overlay_id = heap_id, .overlay_place = heap_place, .open_block = open_buffer};
