#include "sema/program/type.h"

#include "base/hash.h"
#include "base/limit.h"
#include "sema/program/program.h"

#define SCALAR_ROW(constant, name, prefix, width, category) {name, prefix, width, CATEGORY_##category},
static const struct {
    char name[14], prefix[8];
    uint8_t width, category;
} scalars[] = {SCALARS(SCALAR_ROW)};

Category scalar_category(Scalar scalar)
{
    return scalars[scalar].category;
}

uint32_t scalar_width(Scalar scalar)
{
    return scalars[scalar].width;
}

uint32_t part_count(const Type *type)
{
    return type->kind == TYPE_STRUCT      ? type->structure->members.count
           : type->kind == TYPE_ARRAY     ? type->length
           : type->kind == TYPE_MATRIX    ? type->columns
           : type->kind == TYPE_CONTAINER ? type->scalar_count
                                          : type->rows;
}

const Type *part_type(const Type *type, uint32_t index)
{
    ASSERT(type->kind != TYPE_STRUCT || index < part_count(type));
    if (type->kind == TYPE_STRUCT)
        return type->structure->members.items[index].type;
    if (type->kind == TYPE_ARRAY)
        return type->element;
    return vector_type(type->scalar, type->kind == TYPE_MATRIX ? type->rows : 1);
}

Type *new_type(TypeTable *types, TypeKind kind)
{
    Type *type = NEW(types->context->arena, Type);
    type->kind = kind;
    type->id = builtin_type_count + types->count++;
    return type;
}

/* A buffer's last array may exceed LIMIT_TYPE_SCALARS, since no offset or stride depends on its length. This larger
 * limit keeps its size within 64 bits. */
#define MOST_UNCOUNTED_SCALARS (UINT64_C(1) << 48)

static uint32_t saturated_count(uint64_t scalar_count)
{
    return scalar_count > LIMIT_TYPE_SCALARS ? LIMIT_TYPE_SCALARS : (uint32_t)scalar_count;
}

static void add_part(TypeTable *types, Type *whole, const Type *part, uint32_t count, Range range)
{
    uint64_t scalar_count = whole->scalar_count + (uint64_t)part->scalar_count * count;
    if (whole->scalar_count >= LIMIT_TYPE_SCALARS || (count > 1 && part->scalar_count >= LIMIT_TYPE_SCALARS) ||
        scalar_count > MOST_UNCOUNTED_SCALARS)
        report_fatal(types->context, range, "this type holds more than the limit of %d scalars", LIMIT_TYPE_SCALARS);
    if (part->depth >= LIMIT_TYPE_DEPTH)
        report_fatal(types->context, range, "arrays and structs nest deeper than the limit of %d", LIMIT_TYPE_DEPTH);
    whole->scalar_count = saturated_count(scalar_count);
    whole->contains |= part->contains;
    if (part->depth >= whole->depth)
        whole->depth = part->depth + 1;
}

static Type *new_array_type(TypeTable *types, const Type *element, uint32_t length, Range range)
{
    Type *type = new_type(types, TYPE_ARRAY);
    type->element = element;
    type->open = length ? NULL : type;
    type->length = length;
    type->contains = length ? CONTAINS_ARRAY : CONTAINS_ARRAY | CONTAINS_UNSIZED;
    add_part(types, type, element, length ? length : 1, range);
    return type;
}

static const Expression *without_conversions(const Expression *expression)
{
    while (expression->kind == EXPRESSION_CONVERT)
        expression = expression->operands[0];
    return expression;
}

/* Two specialized sizes are equal if their expression trees are. Trees deeper than COMPARED_DEPTH
 * count as different. */
static uint32_t hash_specialized(const Expression *expression, uint32_t depth)
{
    expression = without_conversions(expression);
    if (expression->constness == CONSTNESS_CONSTANT && is_numeric(expression->type))
        return hash_combine(0, expression->constant->bits[0]);
    uint32_t hash = hash_combine(expression->kind, expression->operation);
    if (expression->kind == EXPRESSION_VARIABLE)
        return hash_combine(hash, expression->variable->range.begin);
    for (uint32_t i = 0; i < expression->operand_count && depth; i++)
        hash = hash_combine(hash, hash_specialized(expression->operands[i], depth - 1));
    return hash;
}

static bool is_same_value(const Expression *a, const Expression *b, uint32_t depth)
{
    if (a == b || !a || !b || !depth)
        return a == b;
    if (a->constness == CONSTNESS_CONSTANT && b->constness == CONSTNESS_CONSTANT)
        return a->type->kind == TYPE_SCALAR && b->type->kind == TYPE_SCALAR
                   ? a->constant->bits[0] == b->constant->bits[0]
                   : a->type == b->type &&
                         (a->constant == b->constant ||
                          (has_known_components(a->type) && memcmp(a->constant->bits, b->constant->bits,
                                                                   a->type->scalar_count * sizeof(uint64_t)) == 0));
    if (a->kind != b->kind || a->operation != b->operation || a->operand_count != b->operand_count ||
        a->type != b->type || (a->kind == EXPRESSION_VARIABLE && a->variable != b->variable) ||
        (a->kind == EXPRESSION_MEMBER && a->member != b->member) ||
        (a->kind == EXPRESSION_SWIZZLE && memcmp(a->swizzle, b->swizzle, sizeof a->swizzle) != 0))
        return false;
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (!is_same_value(a->operands[i], b->operands[i], depth - 1))
            return false;
    return true;
}

enum { COMPARED_DEPTH = 16 };

bool is_same_specialization(const Expression *a, const Expression *b)
{
    return is_same_value(a, b, COMPARED_DEPTH);
}

static bool is_same_argument(const TypeArgument *a, const TypeArgument *b)
{
    if (a->type || b->type)
        return a->type == b->type;
    return a->is_literal == b->is_literal && is_same_value(a->value, b->value, COMPARED_DEPTH);
}

static bool is_same_instance(const Type *a, const Type *b)
{
    if (a->kind != b->kind || a->opcode != b->opcode || a->rules != b->rules || a->length != b->length ||
        a->element != b->element)
        return false;
    if (a->kind == TYPE_ARRAY)
        return is_same_value(a->specialized_length, b->specialized_length, COMPARED_DEPTH);
    for (uint32_t i = 0; i < a->length; i++)
        if (!is_same_argument(&a->arguments[i], &b->arguments[i]))
            return false;
    return true;
}

/* Returns the interned type that equals the pattern, or else NULL with `key` at a free slot. Colliding hashes
 * take successive keys. */
static const Type *find_interned(const TypeTable *types, const Type *pattern, MapKey *key)
{
    const Type *type;
    while ((type = map_find(&types->interned, *key)) && !is_same_instance(type, pattern))
        key->second += (uint64_t)1 << 32;
    return type;
}

const Type *array_type(TypeTable *types, const Type *element, uint32_t length, const Expression *specialized_length,
                       Range range)
{
    if (element->kind == TYPE_ERROR)
        return element;
    MapKey key = {(uint64_t)element->id << 32 | length,
                  specialized_length ? hash_specialized(specialized_length, COMPARED_DEPTH) : 0};
    Type pattern = {.kind = TYPE_ARRAY, .element = element, .length = length, .specialized_length = specialized_length};
    const Type *known = find_interned(types, &pattern, &key);
    if (known)
        return known;
    Type *type = new_array_type(types, element, length, range);
    type->specialized_length = specialized_length;
    type->contains |= specialized_length ? CONTAINS_SPECIALIZED_SIZE : 0;
    map_store(types->context->arena, &types->interned, key, type);
    return type;
}

const Type *unsized_array_type(TypeTable *types, const Type *element, Range range)
{
    return element->kind == TYPE_ERROR ? element : new_array_type(types, element, 0, range);
}

void set_array_length(const Type *unsized, uint32_t length)
{
    ASSERT(unsized->open == unsized);
    Type *type = unsized->open;
    uint64_t scalar_count = (uint64_t)type->element->scalar_count * length;
    type->length = length;
    type->scalar_count = saturated_count(scalar_count);
    type->contains = type->element->contains | CONTAINS_ARRAY;
}

void size_implicitly(const Type *type)
{
    if (is_unsized(type))
        set_array_length(type, type->used_length ? type->used_length : 1);
}

void complete_struct_type(TypeTable *types, Type *type)
{
    type->contains = CONTAINS_STRUCT;
    FOR_EACH(member, &type->structure->members) {
        add_part(types, type, member->type, 1, member->range);
        type->contains |= HAS_QUALIFIER(&member->qualifiers, precise) ? CONTAINS_PRECISE : 0;
    }
}

static MapKey generic_key(const Type *pattern)
{
    uint32_t hash = 0;
    for (uint32_t i = 0; i < pattern->length; i++) {
        const TypeArgument *argument = &pattern->arguments[i];
        hash =
            hash_combine(hash, argument->type ? argument->type->id : hash_specialized(argument->value, COMPARED_DEPTH));
    }
    return (MapKey){pattern->opcode, hash};
}

static TypeArgument *copy_arguments(TypeTable *types, const Type *generic)
{
    return arena_copy(types->context->arena, generic->arguments, generic->length * sizeof(TypeArgument));
}

const Type *intern_generic_type(TypeTable *types, const Type *pattern)
{
    MapKey key = generic_key(pattern);
    const Type *known = find_interned(types, pattern, &key);
    if (known)
        return known;
    Type *type = new_type(types, pattern->kind);
    uint32_t id = type->id;
    *type = *pattern;
    type->id = id;
    type->arguments = copy_arguments(types, pattern);
    map_store(types->context->arena, &types->interned, key, type);
    return type;
}

static Type container_of(TypeTable *types, const Type *pattern, Scalar scalar)
{
    TypeArgument *arguments = copy_arguments(types, pattern);
    arguments[0].type = vector_type(scalar, 1);
    Type type = *pattern;
    type.kind = TYPE_CONTAINER;
    type.scalar = (uint8_t)scalar;
    type.rows = type.columns = 1;
    type.contains |= CONTAINS_CONTAINER | 1u << scalar;
    type.arguments = arguments;
    return type;
}

const Type *intern_container_type(TypeTable *types, const Type *pattern, Scalar scalar)
{
    Type first = container_of(types, pattern, 0);
    MapKey key = generic_key(&first);
    const Type *known = find_interned(types, &first, &key);
    if (known)
        return known + scalar;
    Type *family = NEW_ARRAY(types->context->arena, Type, SCALAR_COUNT);
    for (Scalar each = 0; each < SCALAR_COUNT; each++) {
        family[each] = container_of(types, pattern, each);
        family[each].id = builtin_type_count + types->count++;
    }
    map_store(types->context->arena, &types->interned, key, family);
    return family + scalar;
}

/* From the "Validation Rules" of the SPIR-V extensions that add containers and microscaling floats. */
bool fits_storage(const Type *type, Qualifier storage, bool is_in_block)
{
    if (storage == QUALIFIER_shared && !is_in_block && has_trait(type, TRAIT_numeric))
        return !(type->contains & CONTAINS_SUB_BYTE); /* only a layout needs the length */
    bool is_memory =
        storage == QUALIFIER_shared || (is_in_block && (storage == QUALIFIER_uniform || storage == QUALIFIER_buffer));
    return !(type->contains & (CONTAINS_GENERIC | CONTAINS_SUB_BYTE)) &&
           (is_memory || !(type->contains & (CONTAINS_CONTAINER | CONTAINS_MICROSCALING)));
}

bool is_same_type(const Type *a, const Type *b)
{
    for (; a != b; a = a->element, b = b->element)
        if (a->kind != TYPE_ARRAY || b->kind != TYPE_ARRAY || !a->length || a->length != b->length ||
            a->specialized_length != b->specialized_length)
            return false;
    return true;
}

static const char *value_name(Context *context, const Expression *value)
{
    if (value->kind == EXPRESSION_VARIABLE && value->variable->name)
        return value->variable->name->text;
    if (value->constness != CONSTNESS_CONSTANT || value->type->kind != TYPE_SCALAR)
        return "...";
    return arena_format(context->arena, "%lld", (long long)constant_integer(value->constant, 0));
}

static const char *array_name(Context *context, const Type *type)
{
    Text text = {0};
    text_format(context->arena, &text, "%s", type_name(context, without_arrays(type)));
    for (; type->kind == TYPE_ARRAY; type = type->element)
        if (type->specialized_length)
            text_format(context->arena, &text, "[%s]", value_name(context, type->specialized_length));
        else
            text_format(context->arena, &text, "[%.0u]", type->length);
    return text.items;
}

static const char *generic_name(Context *context, const Type *type)
{
    Text text = {0};
    /* GL_NV_cooperative_matrix spells the scalar as a letter and a width. */
    bool spells_width = type->kind == TYPE_CONTAINER && type->opcode == SpvOpTypeCooperativeMatrixNV;
    if (spells_width)
        text_format(context->arena, &text, "%c%s<%u", "fiub"[scalar_category(type->scalar)],
                    definition_text + type->name + 1, scalar_width(type->scalar));
    else
        text_format(context->arena, &text, "%s", definition_text + type->name);
    for (uint32_t i = spells_width; i < type->length; i++) {
        const TypeArgument *argument = &type->arguments[i];
        text_format(context->arena, &text, "%s%s%s", i ? ", " : "<",
                    argument->type ? type_name(context, argument->type) : value_name(context, argument->value),
                    i + 1 == type->length ? ">" : "");
    }
    return text.items;
}

const char *type_name(Context *context, const Type *type)
{
    const char *prefix = scalars[type->scalar].prefix, rows[] = {(char)('0' + type->rows), '\0'};
    switch (type->kind) {
    case TYPE_SCALAR:
        return scalars[type->scalar].name;
    case TYPE_VECTOR:
        return arena_join(context->arena, prefix, "vec", rows);
    case TYPE_MATRIX:
        return type->rows == type->columns
                   ? arena_join(context->arena, prefix, "mat", rows)
                   : arena_format(context->arena, "%smat%ux%u", prefix, type->columns, type->rows);
    case TYPE_ARRAY:
        return array_name(context, type);
    case TYPE_STRUCT:
        return type->structure->name ? type->structure->name->text : "struct";
    case TYPE_REFERENCE:
        return type_name(context, type->element);
    case TYPE_GENERIC:
    case TYPE_CONTAINER:
        return generic_name(context, type);
    default:
        return type->element ? type_name(context, type->element) : definition_text + type->name;
    }
}
