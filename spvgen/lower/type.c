#include "spvgen/lower/type.h"

#include "spvgen/debug/debug.h"
#include "spvgen/lower/decoration.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/image_type.h"
#include "spvgen/lower/qualifier.h"

typedef Instruction *TypeLowerer(Emitter *emitter, const Type *type, Representation representation);

#define LOWERING_ENTRY(name) &name##_lowering,

const TypeLowering *type_lowering(const Type *type)
{
    static const TypeLowering *const lowerings[] = {NULL, TYPE_LOWERINGS(LOWERING_ENTRY)};
    return lowerings[type->lowering];
}

static Instruction *declare(Emitter *emitter, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    Instruction *type = add_instruction(emitter->module, &emitter->module->globals, opcode, 0, operands, count);
    type->effect = EFFECT_PURE;
    return type;
}

static MapKey type_key(const Type *type, Representation representation)
{
    LayoutRule rule = representation.rule;
    bool has_order = rule.row_major && type->contains & CONTAINS_MATRIX;
    return (MapKey){type->id, (uint64_t)representation.format << 8 | (uint64_t)rule.packing << 1 | has_order};
}

/* Lowers an operand of a type, such as an array's length. A specialized 'N * 0' folds to a plain constant, which the
 * validator would range-check although sema has not. So it is wrapped in an OpSpecConstantOp, to stay specialized. */
Id lower_type_operand(Emitter *emitter, const Expression *operand)
{
    Module *module = emitter->module;
    Id value = lower_as_constant(emitter, operand);
    if (operand->constness != CONSTNESS_SPECIALIZED || !is_integer_scalar(operand->type) || !constant_of(module, value))
        return value;
    Instruction *copy =
        intern_global(module, SpvOpSpecConstantOp, type_of(module, value), OPERANDS(SpvOpBitwiseOr, value, value));
    copy->flags |= FLAG_CONSTANT | FLAG_SPECIALIZED;
    return copy->id;
}

static Instruction *lower_array(Emitter *emitter, const Type *type, Representation representation)
{
    Id element = stored_type_id(emitter, type->element, representation);
    Id length = type->specialized_length ? lower_type_operand(emitter, type->specialized_length)
                : type->length           ? uint_id(emitter->module, type->length)
                                         : 0;
    if (type->specialized_length)
        note_length(emitter->module, type, length);
    bool has_stride = representation.rule.packing && !block_of(type);
    uint32_t stride = has_stride ? (uint32_t)measure_type(emitter->arena, type, representation.rule).stride : 0;

    /* An array that got its length late must come out as the same type as one that was declared with it. */
    MapKey key = {(uint64_t)element << 32 | length, (uint64_t)1 << 63 | stride};
    Instruction *array = map_find(&emitter->types, key);
    if (array)
        return array;
    array = declare(emitter, length ? SpvOpTypeArray : SpvOpTypeRuntimeArray, (uint32_t[]){element, length},
                    length ? 2 : 1);
    if (stride)
        decorate(emitter->module, array->id, OPERANDS(SpvDecorationArrayStride, stride));
    map_store(emitter->arena, &emitter->types, key, array);
    return array;
}

static Instruction *lower_struct(Emitter *emitter, const Type *type, Representation representation)
{
    const Structure *structure = type->structure;
    Id *members = arena_reserve(emitter->arena, structure->members.count * sizeof(Id)), *next = members;
    FOR_EACH(member, &structure->members)
        *next++ = stored_type_id(emitter, member->type, (Representation){member_rule(member, representation.rule), 0});
    /* A member may be a reference to a block that holds this struct. Lowering that member has then
     * declared the struct. */
    Instruction *known = structure->is_block ? NULL : map_find(&emitter->types, type_key(type, representation));
    if (known)
        return known;
    Instruction *instruction = declare(emitter, SpvOpTypeStruct, members, structure->members.count);
    decorate_struct(emitter, instruction->id, type, representation.rule);
    apply_member_annotations(emitter, instruction->id, structure);
    return instruction;
}

typedef struct {
    Instructions pointers;
    Map seen; /* the types that have been searched */
} References;

/* Emits an OpTypeForwardPointer for each new reference type in `type`, without looking into the blocks behind them. */
static void forward_declare_references(Emitter *emitter, References *references, const Type *type)
{
    Module *module = emitter->module;
    type = without_arrays(type);
    MapKey key = type_key(type, (Representation){0});
    if (!(type->contains & CONTAINS_REFERENCE) || map_find(&references->seen, key))
        return;
    map_store(emitter->arena, &references->seen, key, (Type *)type);
    if (type->kind == TYPE_STRUCT) {
        FOR_EACH(member, &type->structure->members)
            forward_declare_references(emitter, references, member->type);
    } else if (!map_find(&emitter->types, key)) {
        const SpvStorageClass storage_class = SpvStorageClassPhysicalStorageBuffer;
        Instruction *pointer = new_instruction(module, SpvOpTypePointer, 0, OPERANDS(storage_class, 0));
        pointer->effect = EFFECT_PURE;
        pointer->source_type = type;
        add_instruction(module, &module->globals, SpvOpTypeForwardPointer, 0, OPERANDS(pointer->id, storage_class));
        map_store(emitter->arena, &emitter->types, key, pointer);
        PUSH(emitter->arena, &references->pointers, pointer);
    }
}

/* A block that is also declared as a variable needs a type of its own here, where it is never a BufferBlock. */
static void complete_reference(Emitter *emitter, Instruction *pointer)
{
    const Type *block = pointer->source_type->element;
    Instruction *pointee = lower_struct(emitter, block, (Representation){block_rule(block->structure), 0});
    pointee->source_type = block;
    decorate(emitter->module, pointee->id, OPERANDS(SpvDecorationBlock));
    const LayoutSetting *record = find_layout(block->structure->qualifiers.layout, LAYOUT_hit_object_record);
    if (record)
        decorate(emitter->module, pointee->id, OPERANDS(record->row->enumerant));
    pointer->operands[1] = pointee->id;
    PUSH(emitter->arena, &emitter->module->globals, pointer);
    need_storage_capabilities(emitter, pointer->id, block, SpvStorageClassPhysicalStorageBuffer);
}

/* Blocks may refer to one another in cycles and in chains of any length. So every pointer type reachable from this one
 * is forward-declared before any block is lowered. */
static Instruction *lower_reference(Emitter *emitter, const Type *type, Representation representation)
{
    References references = {0};
    forward_declare_references(emitter, &references, type);
    for (uint32_t i = 0; i < references.pointers.count; i++)
        forward_declare_references(emitter, &references, references.pointers.items[i]->source_type->element);
    for (uint32_t i = references.pointers.count; i-- > 0;)
        complete_reference(emitter, references.pointers.items[i]);
    return map_find(&emitter->types, type_key(type, representation));
}

static Instruction *lower_image(Emitter *emitter, const Type *type, Representation representation)
{
    return definition(emitter->module, image_type_id(emitter, type, representation.format));
}

/* Ray pipelines and ray queries both have acceleration structures, and a device may have only one of the two. */
static void need_acceleration_structures(Module *module, Id user)
{
    if (module->context->stage < STAGE_RAY_GENERATION) /* a ray stage's own capability covers them */
        need_capability(module, user, SpvCapabilityRayQueryKHR);
}

static Instruction *lower_by_opcode(Emitter *emitter, const Type *type, Representation representation)
{
    (void)representation;
    Words operands = {0};
    LiteralMask literals = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        const TypeArgument *argument = &type->arguments[i];
        literals |= argument->is_literal ? literal_bit(i) : 0;
        PUSH(emitter->arena, &operands,
             argument->type         ? type_id(emitter, argument->type)
             : argument->is_literal ? (uint32_t)argument->value->constant->bits[0]
                                    : lower_type_operand(emitter, argument->value));
    }
    Instruction *instruction = intern_global(emitter->module, type->kind == TYPE_VOID ? SpvOpTypeVoid : type->opcode, 0,
                                             operands.items, operands.count);
    instruction->literals = literals;
    if (!instruction->id) /* the grammar does not know the opcode */
        assign_id(emitter->module, instruction);
    instruction->effect = EFFECT_PURE;
    need_declared(emitter->module, instruction->id, type->declares);
    if (type->lowering && type_lowering(type)->declare)
        type_lowering(type)->declare(emitter, type, instruction->id);
    if (type->opcode == SpvOpTypeAccelerationStructureKHR)
        need_acceleration_structures(emitter->module, instruction->id);
    return instruction;
}

/* A numeric container of known length is an OpTypeVector. */
static Instruction *lower_container(Emitter *emitter, const Type *type, Representation representation)
{
    if (is_vector_container(type) && !type->is_counted)
        note_length(emitter->module, type, lower_type_operand(emitter, type->arguments[1].value));
    if (!has_numeric_rules(type) || !type->is_counted)
        return lower_by_opcode(emitter, type, representation);
    Instruction *vector = intern_global(emitter->module, SpvOpTypeVector, 0,
                                        OPERANDS(type_id(emitter, component_type(type)), type->scalar_count));
    need_declared(emitter->module, vector->id, type->declares);
    return vector;
}

Id stored_type_id(Emitter *emitter, const Type *type, Representation representation)
{
    static TypeLowerer *const lowerers[] = {
        [TYPE_VOID] = lower_by_opcode,      [TYPE_ARRAY] = lower_array,         [TYPE_STRUCT] = lower_struct,
        [TYPE_REFERENCE] = lower_reference, [TYPE_IMAGE] = lower_image,         [TYPE_OPAQUE] = lower_by_opcode,
        [TYPE_GENERIC] = lower_by_opcode,   [TYPE_CONTAINER] = lower_container,
    };
    /* A bool has no size, so a block that the application sees holds a uint in its place. */
    if (has_numeric_rules(type) && type->scalar == SCALAR_BOOL && representation.rule.packing)
        type = with_scalar(type, SCALAR_UINT);
    if (is_numeric(type))
        return numeric_type_id(emitter->module, type);
    if (type->traits & TRAIT_counter)
        return numeric_type_id(emitter->module, SCALAR_TYPE(UINT));
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        representation.rule = (LayoutRule){0};
    MapKey key = type_key(type, representation);
    Instruction *instruction = map_find(&emitter->types, key);
    if (!instruction) {
        instruction = lowerers[type->kind](emitter, type, representation);
        /* A generic type may lower to an existing number or pointer type, which must keep its own source_type. */
        if (type->kind != TYPE_GENERIC || !instruction->source_type)
            instruction->source_type = type;
        map_store(emitter->arena, &emitter->types, key, instruction);
    }
    return instruction->id;
}
