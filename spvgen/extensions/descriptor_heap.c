#include "spvgen/extensions/descriptor_heap.h"

#include "sema/program/heap.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/decoration.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/type.h"

/* What a declaration says of the types in it. */
typedef struct {
    Representation representation;
    uint32_t descriptor_size; /* 0 leaves it to the driver */
} Form;

/* A type as it lies in a heap. The size and the alignment are constants. */
typedef struct {
    Id type, size, alignment;
} Shape;

/* These set this file's keys apart from the others in the emitter's map of types. */
enum { KEY_HEAP = 1, KEY_SHAPE, KEY_BLOCK };

static MapKey heap_key(uint32_t kind, uint64_t subject, uint32_t detail)
{
    return (MapKey){subject, (uint64_t)kind << 56 | detail};
}

static Id untyped_pointer_type(Module *module, SpvStorageClass storage_class)
{
    return intern_global(module, SpvOpTypeUntypedPointerKHR, 0, OPERANDS(storage_class))->id;
}

Id heap_id(Emitter *emitter, const Variable *variable)
{
    Module *module = emitter->module;
    bool has_samplers = variable->qualifiers.storage == QUALIFIER_samplerheap ||
                        without_arrays(variable->type)->opcode == SpvOpTypeSampler;
    MapKey key = heap_key(KEY_HEAP, has_samplers, 0);
    Instruction *heap = map_find(&emitter->types, key);
    if (heap)
        return heap->id;
    Id pointer = untyped_pointer_type(module, SpvStorageClassUniformConstant);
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

static Form form_of(const Qualifiers *qualifiers, Form outer)
{
    const LayoutSetting *format = find_layout(qualifiers->layout, LAYOUT_format),
                        *stride = find_layout(qualifiers->layout, LAYOUT_descriptor_stride),
                        *size = stride ? stride : find_layout(qualifiers->layout, LAYOUT_descriptor_size);
    return (Form){{outer.representation.rule, format ? format->row->enumerant : SpvImageFormatUnknown},
                  size ? size->value : outer.descriptor_size};
}

static Shape shape_of(Emitter *emitter, const Type *type, Form form);

static Shape data_shape(Emitter *emitter, const Type *type, Form form)
{
    Extent extent = measure_type(emitter->arena, type, form.representation.rule);
    Id id = stored_type_id(emitter, type, form.representation);
    need_storage_capabilities(emitter, id, type, SpvStorageClassUniformConstant);
    return (Shape){id, uint_id(emitter->module, (uint32_t)extent.size), uint_id(emitter->module, extent.alignment)};
}

/* A descriptor is aligned to its own size. */
static Shape descriptor_shape(Emitter *emitter, const Type *type, Form form)
{
    Module *module = emitter->module;
    Id id = block_of(type) ? intern_global(module, SpvOpTypeBufferEXT, 0, OPERANDS(buffer_storage_class(type)))->id
                           : stored_type_id(emitter, type, form.representation);
    if (form.descriptor_size)
        return (Shape){id, uint_id(module, form.descriptor_size), uint_id(module, form.descriptor_size)};
    Instruction *size =
        intern_global(module, SpvOpConstantSizeOfEXT, type_id(emitter, SCALAR_TYPE(UINT)), OPERANDS(id));
    size->flags |= FLAG_CONSTANT | FLAG_SPECIALIZED;
    return (Shape){id, size->id, size->id};
}

static Shape array_shape(Emitter *emitter, const Type *type, Form form)
{
    Module *module = emitter->module;
    Shape element = shape_of(emitter, type->element, form);
    Id stride = type->element->kind == TYPE_ARRAY ? element.size : round_up(emitter, element.size, element.alignment);
    Id length = type->specialized_length ? lower_type_operand(emitter, type->specialized_length)
                : type->length           ? uint_id(module, type->length)
                                         : 0;
    Id id = declare(module, length ? SpvOpTypeArray : SpvOpTypeRuntimeArray, (uint32_t[]){element.type, length},
                    length ? 2 : 1);
    add_instruction(module, &module->annotations, SpvOpDecorateId, 0,
                    OPERANDS(id, SpvDecorationArrayStrideIdEXT, stride));
    return (Shape){id, length ? compute(emitter, SpvOpIMul, stride, length) : stride, element.alignment};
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

static Shape struct_shape(Emitter *emitter, const Type *type, Form form)
{
    Module *module = emitter->module;
    const Structure *structure = type->structure;
    uint32_t count = structure->members.count;
    Id *types = NEW_ARRAY(emitter->arena, Id, count), *offsets = NEW_ARRAY(emitter->arena, Id, count);
    Shape whole = {.size = uint_id(module, 0)};
    for (uint32_t i = 0; i < count; i++) {
        const Member *member = &structure->members.items[i];
        Form inner = form_of(&member->qualifiers, form);
        inner.representation.rule = member_rule(member, form.representation.rule);
        Shape shape = shape_of(emitter, member->type, inner);
        types[i] = shape.type;
        offsets[i] = place_member(emitter, structure, member, whole.size, shape.alignment);
        /* Unlike in the scalar layout, no member begins in the padding at the end of a struct. */
        Id size = member->type->kind == TYPE_STRUCT ? round_up(emitter, shape.size, shape.alignment) : shape.size;
        whole.size = compute(emitter, SpvOpIAdd, offsets[i], size);
        whole.alignment = larger(emitter, whole.alignment, shape.alignment);
    }
    /* A stated size, such as 18, need not be a multiple of what the data beside the descriptors needs. */
    if (form.descriptor_size)
        whole.alignment = round_up(emitter, whole.alignment, uint_id(module, largest_scalar_size(type)));
    whole.type = declare(module, SpvOpTypeStruct, types, count);
    decorate_heap_struct(emitter, whole.type, structure, form.representation.rule, offsets);
    return whole;
}

static Shape shape_of(Emitter *emitter, const Type *type, Form form)
{
    const Structure *block = block_of(type);
    bool is_buffer = block && !is_heap_storage(block->qualifiers.storage);
    if (!is_buffer && !holds_descriptors(type))
        return data_shape(emitter, type, form);
    LayoutRule rule = form.representation.rule;
    MapKey key = heap_key(KEY_SHAPE, (uint64_t)form.descriptor_size << 32 | type->id,
                          (uint32_t)form.representation.format << 8 | (uint32_t)rule.packing << 1 | rule.row_major);
    const Shape *known = map_find(&emitter->types, key);
    if (known)
        return *known;
    Shape shape = type->kind == TYPE_ARRAY                  ? array_shape(emitter, type, form)
                  : type->kind == TYPE_STRUCT && !is_buffer ? struct_shape(emitter, type, form)
                                                            : descriptor_shape(emitter, type, form);
    map_store(emitter->arena, &emitter->types, key, arena_copy(emitter->arena, &shape, sizeof shape));
    return shape;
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
    Id type = data_shape(emitter, bytes, (Form){{{PACKING_SCALAR, false}, SpvImageFormatUnknown}, 0}).type;
    return emit_with_effect(emitter->builder, EFFECT_PURE, SpvOpUntypedAccessChainKHR, type_of(module, heap),
                            OPERANDS(type, heap, count));
}

Place heap_place(Emitter *emitter, const Variable *variable)
{
    const Qualifiers *qualifiers = &variable->qualifiers;
    const LayoutSetting *offset = find_layout(qualifiers->layout, LAYOUT_heap_offset);
    LayoutRule rule = is_heap_storage(qualifiers->storage) ? block_rule(variable->type->structure) : (LayoutRule){0};
    Id heap = heap_id(emitter, variable);
    Id type = shape_of(emitter, variable->type, form_of(qualifiers, (Form){{rule, 0}, 0})).type;
    if (rule.packing && is_unsized(LAST(&variable->type->structure->members).type))
        decorate_block(emitter, type); /* Vulkan lets no other struct end in a runtime array */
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

Place open_buffer(Emitter *emitter, const Place *descriptor, const Type *block, const LayoutSetting *layout)
{
    Module *module = emitter->module;
    Place place = {.kind = PLACE_MEMORY,
                   .type = block,
                   .storage_class = buffer_storage_class(block),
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

Id heap_texel_pointer(Emitter *emitter, const Place *image, Id coordinates, Id sample)
{
    Id pointer = place_pointer(emitter, image);
    return emit_with_effect(emitter->builder, EFFECT_OBSERVES, SpvOpUntypedImageTexelPointerEXT,
                            untyped_pointer_type(emitter->module, SpvStorageClassImage),
                            OPERANDS(image->stored_type, pointer, coordinates, sample));
}
