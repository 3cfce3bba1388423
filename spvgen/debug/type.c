/* NonSemantic.Shader.DebugInfo.100: types. They are described as GLSL has them, without offsets or sizes of members: a
 * debugger finds the layout in the variable's SPIR-V type. */
#include "spvgen/debug/describer.h"

/* Buffer references may form chains and cycles. After this many, the block referred to is
 * described as an opaque type. */
enum { MOST_FOLLOWED_REFERENCES = 3 };

static Id describe_at_depth(Describer *describer, const Type *type, uint32_t references);

static Id describe_scalar(Describer *describer, const Type *type)
{
    static const uint8_t encodings[CATEGORY_COUNT] = {[CATEGORY_FLOAT] = DEBUG(Float),
                                                      [CATEGORY_SIGNED] = DEBUG(Signed),
                                                      [CATEGORY_UNSIGNED] = DEBUG(Unsigned),
                                                      [CATEGORY_BOOL] = DEBUG(Boolean)};
    Id name = string_id(describer, type_name(describer->module->context, type));
    Id size = number_id(describer, scalar_width(type->scalar));
    Id encoding = number_id(describer, encodings[scalar_category(type->scalar)]);
    return DESCRIBE(describer, DebugTypeBasic, name, size, encoding, number_id(describer, 0));
}

static Id describe_member(Describer *describer, const Member *member, uint32_t references)
{
    Id name = string_id(describer, member->name->text), type = describe_at_depth(describer, member->type, references);
    DebugPosition position = debug_position(describer, member->builtin ? 0 : member->range.begin);
    Id line = number_id(describer, position.line), column = number_id(describer, position.column);
    Id zero = number_id(describer, 0);
    return DESCRIBE(describer, DebugTypeMember, name, type, position.file, line, column, zero, zero,
                    number_id(describer, DEBUG(FlagIsPublic)));
}

/* If `structure` is NULL the type is opaque. The specification gives such a type no size, and an '@'
 * before its linkage name. */
static Id describe_composite(Describer *describer, const char *name, const Structure *structure, uint32_t references)
{
    Arena *arena = describer->module->arena;
    DebugPosition position = debug_position(describer, structure ? structure->range.begin : 0);
    Words operands = {0};
    PUSH(arena, &operands, string_id(describer, name));
    PUSH(arena, &operands, number_id(describer, DEBUG(Structure)));
    PUSH(arena, &operands, position.file);
    PUSH(arena, &operands, number_id(describer, position.line));
    PUSH(arena, &operands, number_id(describer, position.column));
    PUSH(arena, &operands, describer->unit);
    PUSH(arena, &operands, string_id(describer, structure ? name : arena_format(arena, "@%s", name)));
    PUSH(arena, &operands, structure ? number_id(describer, 0) : describe(describer, DEBUG(DebugInfoNone), NULL, 0));
    PUSH(arena, &operands, number_id(describer, DEBUG(FlagIsPublic) | DEBUG(FlagUnknownPhysicalLayout)));
    for (uint32_t i = 0; structure && i < structure->members.count && operands.count < MOST_ARGUMENTS; i++)
        PUSH(arena, &operands, describe_member(describer, &structure->members.items[i], references));
    return describe(describer, DEBUG(DebugTypeComposite), operands.items, operands.count);
}

static Id describe_reference(Describer *describer, const Type *type, uint32_t references)
{
    Id block = references < MOST_FOLLOWED_REFERENCES
                   ? describe_at_depth(describer, type->element, references + 1)
                   : describe_composite(describer, type_name(describer->module->context, type), NULL, 0);
    Id storage_class = number_id(describer, SpvStorageClassPhysicalStorageBuffer);
    return DESCRIBE(describer, DebugTypePointer, block, storage_class, number_id(describer, 0));
}

static Id describe_repeated(Describer *describer, const Type *type, uint32_t references)
{
    Id part = describe_at_depth(describer, part_type(type, 0), references);
    const Instruction *length = map_find(&describer->notes->lengths, (MapKey){type->id, 0});
    Id count = length ? length->id : number_id(describer, part_count(type));
    if (type->kind == TYPE_MATRIX)
        return DESCRIBE(describer, DebugTypeMatrix, part, count,
                        scalar_constant_id(describer->module, SCALAR_BOOL, true));
    return describe(describer, type->kind == TYPE_VECTOR ? DEBUG(DebugTypeVector) : DEBUG(DebugTypeArray),
                    OPERANDS(part, count));
}

static Id describe_by_kind(Describer *describer, const Type *type, uint32_t references)
{
    switch (type->kind) {
    case TYPE_VOID:
        return describer->void_type;
    case TYPE_SCALAR:
        return describe_scalar(describer, type);
    case TYPE_VECTOR:
    case TYPE_MATRIX:
    case TYPE_ARRAY:
        return describe_repeated(describer, type, references);
    case TYPE_REFERENCE:
        return describe_reference(describer, type, references);
    default:
        if (is_vector_container(type)) /* as an array, because a DebugTypeVector has at most four components */
            return describe_repeated(describer, type, references);
        return describe_composite(describer, type_name(describer->module->context, type),
                                  type->kind == TYPE_STRUCT ? type->structure : NULL, references);
    }
}

/* `references` is how many buffer references were followed to reach this type. */
static Id describe_at_depth(Describer *describer, const Type *type, uint32_t references)
{
    Module *module = describer->module;
    MapKey key = {type->id, type->contains & CONTAINS_REFERENCE ? references : 0};
    Instruction *known = map_find(&describer->types, key);
    if (!known) {
        known = definition(module, describe_by_kind(describer, type, references));
        map_store(module->arena, &describer->types, key, known);
    }
    return known->id;
}

Id describe_type(Describer *describer, const Type *type)
{
    return describe_at_depth(describer, type, 0);
}

Id describe_signature(Describer *describer, const Function *function)
{
    Arena *arena = describer->module->arena;
    Words operands = {0};
    PUSH(arena, &operands, number_id(describer, DEBUG(FlagIsPublic)));
    PUSH(arena, &operands, describe_type(describer, function->result));
    for (uint32_t i = 0; i < function->parameter_count && operands.count < MOST_ARGUMENTS; i++)
        PUSH(arena, &operands, describe_type(describer, function->locals.items[i]->type));
    return describe(describer, DEBUG(DebugTypeFunction), operands.items, operands.count);
}
