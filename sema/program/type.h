/* GLSL types. Types are compared by pointer: the built-in ones are rows of a constant table, sized arrays and generic
 * types are interned, and each struct declaration makes one type. The exception is an array declared without a size,
 * which needs is_same_type. Precision and layout belong to declarations, not to types.
 *
 * A handle is a value of an opaque type, such as a sampler. A generic type has arguments in angle brackets. A container
 * is a generic type that holds numbers, such as a cooperative matrix. */
#ifndef SEMA_PROGRAM_TYPE_H
#define SEMA_PROGRAM_TYPE_H

#include "base/map.h"
#include "sema/program/definitions.h"

typedef struct Type Type;
typedef struct Expression Expression;
typedef struct Structure Structure;

typedef enum COMPACT {
    TYPE_ERROR, /* compatible with everything, so that one fault gives one message */
    TYPE_VOID,
    TYPE_STRING,
    TYPE_FUNCTION, /* of a function's name given to a built-in, which is no value */
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,    /* blocks too */
    TYPE_REFERENCE, /* GL_EXT_buffer_reference: `element` is the block */
    TYPE_IMAGE,     /* combined samplers, textures, images and subpass inputs */
    TYPE_OPAQUE,    /* any other handle: `opcode` declares it */
    TYPE_GENERIC,   /* `opcode` and `arguments` declare it */
    TYPE_CONTAINER, /* a generic type of numbers, with indexing and operators; `scalar` is its first argument */
} TypeKind;

typedef enum COMPACT { IMAGE_COMBINED, IMAGE_TEXTURE, IMAGE_STORAGE, IMAGE_SUBPASS, IMAGE_ATTACHMENT } ImageRole;

typedef struct {
    ImageRole role;
    uint16_t dimension; /* SpvDim */
    bool arrayed, multisampled, shadow;
} ImageTraits;

/* What a type is or holds, at any depth but not behind a reference. Below these, a bit for each Scalar. */
enum {
    CONTAINS_OPAQUE = 1u << SCALAR_COUNT,
    CONTAINS_MATRIX = CONTAINS_OPAQUE << 1,
    CONTAINS_ARRAY = CONTAINS_OPAQUE << 2,
    CONTAINS_STRUCT = CONTAINS_OPAQUE << 3,
    CONTAINS_REFERENCE = CONTAINS_OPAQUE << 4,
    CONTAINS_GENERIC = CONTAINS_OPAQUE << 5, /* except a numeric container of known length */
    CONTAINS_UNSIZED = CONTAINS_OPAQUE << 6, /* as it was declared; see is_unsized for an array's present state */
    CONTAINS_SPECIALIZED_SIZE = CONTAINS_OPAQUE << 7,
    CONTAINS_PRECISE = CONTAINS_OPAQUE << 8,  /* a member with that qualifier */
    CONTAINS_SOLITARY = CONTAINS_OPAQUE << 9, /* a member that no struct may hold, so there can be no such variable */
    CONTAINS_CONTAINER = CONTAINS_OPAQUE << 10,
    CONTAINS_SUB_BYTE = 1u << SCALAR_FLOAT_E2M1 | 1u << SCALAR_FLOAT_E3M2 | 1u << SCALAR_FLOAT_E2M3,
    CONTAINS_MICROSCALING = CONTAINS_SUB_BYTE | 1u << SCALAR_FLOAT_UE8M0 | 1u << SCALAR_FLOAT_MXINT8,
    /* These have no operators. */
    CONTAINS_INERT_FLOAT =
        CONTAINS_MICROSCALING | 1u << SCALAR_FLOAT_E5M2 | 1u << SCALAR_FLOAT_E4M3 | 1u << SCALAR_BFLOAT16,
    CONTAINS_8_BIT = 1u << SCALAR_INT8 | 1u << SCALAR_UINT8 | 1u << SCALAR_FLOAT_E5M2 | 1u << SCALAR_FLOAT_E4M3,
    CONTAINS_16_BIT = 1u << SCALAR_INT16 | 1u << SCALAR_UINT16 | 1u << SCALAR_BFLOAT16 | 1u << SCALAR_FLOAT16,
};

/* An argument of a generic type: a type or a constant expression. */
typedef struct {
    const Type *type;
    const Expression *value;
    bool is_literal; /* the declaring instruction takes the value as a number, not as an id */
} TypeArgument;

struct Type {
    TypeKind kind;
    uint8_t depth;     /* of the arrays and structs nested in it */
    uint16_t declares; /* what a module that uses it must declare: an offset in `declared_rows` */
    uint32_t id;       /* dense, for tables of types */
    uint32_t contains; /* CONTAINS_ bits */
    uint32_t scalar_count;
    Traits traits;

    /* Numbers */
    uint8_t scalar;        /* of its components, or of an image's texels */
    uint8_t rows, columns; /* 1 and 1 for a scalar; a vector is one column */
    bool is_counted;       /* of a container: it has `scalar_count` components, whatever is specialized */

    /* Handles and generic types */
    uint32_t name; /* an offset in `definition_text`; 'void' and 'string' have one too */
    uint16_t opcode;
    ImageTraits image;
    uint8_t storage, descriptor; /* of a handle: the Qualifier that its variables must have, and its BindingKind */
    uint8_t rules, lowering;     /* of a generic type: its hooks in sema and in spvgen */

    /* Types that are made of others */
    uint32_t length;      /* of an array, 0 while it has none; or the number of `arguments` */
    uint32_t used_length; /* of an unsized array: one more than its largest constant index */
    const Type *element;
    Type *open; /* if declared unsized, a writable pointer to itself, through which it gets its length */
    union {
        const Expression *specialized_length; /* `length` is then its default */
        Structure *structure;
        const TypeArgument *arguments;
    };
};

/* The types that one compilation has made. */
typedef struct {
    Context *context;
    Map interned;
    uint32_t count; /* their ids follow those of the built-in types */
} TypeTable;

extern const Type builtin_types[];
extern const uint32_t builtin_type_count;

#define ERROR_TYPE (&builtin_types[ERROR_TYPE_INDEX])
#define VOID_TYPE (&builtin_types[VOID_TYPE_INDEX])
#define STRING_TYPE (&builtin_types[STRING_TYPE_INDEX])
#define FUNCTION_TYPE (&builtin_types[FUNCTION_TYPE_INDEX])
#define SCALAR_TYPE(name) (&builtin_types[NUMERIC_TYPE_INDEX(SCALAR_##name, 1, 1)])

static inline const Type *numeric_type(Scalar scalar, uint32_t columns, uint32_t rows)
{
    return &builtin_types[NUMERIC_TYPE_INDEX(scalar, columns, rows)];
}

/* A size of 1 gives the scalar. */
static inline const Type *vector_type(Scalar scalar, uint32_t size)
{
    return numeric_type(scalar, 1, size);
}

static inline const Type *component_type(const Type *type)
{
    return vector_type(type->scalar, 1);
}

/* The same shape with another scalar. Containers of one shape are allocated as an array that is indexed by scalar. */
static inline const Type *with_scalar(const Type *type, Scalar scalar)
{
    return type->kind == TYPE_CONTAINER ? type - type->scalar + scalar
                                        : numeric_type(scalar, type->columns, type->rows);
}

/* A scalar, vector or matrix, of bool too. */
static inline bool is_numeric(const Type *type)
{
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX;
}

/* A container of one dimension. Its arguments are its scalar and its length, whose default is `scalar_count`. */
static inline bool is_vector_container(const Type *type)
{
    return type->kind == TYPE_CONTAINER && type->opcode == SpvOpTypeVectorIdEXT;
}

/* Whether GLSL's own rules for operators and conversions apply. Any other container brings rules of its own. */
static inline bool has_numeric_rules(const Type *type)
{
    return is_numeric(type) || type->traits & TRAIT_numeric;
}

/* Whether it is `scalar_count` numbers and nothing else, so that it can have constants. */
static inline bool has_known_components(const Type *type)
{
    return is_numeric(type) || type->is_counted;
}

/* Whether the two differ at most in their scalar, and are of the kinds that convert implicitly. */
static inline bool have_same_shape(const Type *a, const Type *b)
{
    return has_numeric_rules(a) && with_scalar(a, b->scalar) == b;
}

/* A handle that leads to a block, which is its `element`. */
static inline bool is_block_handle(const Type *type)
{
    return type->kind == TYPE_OPAQUE && type->element;
}

/* If a type holds descriptors, only the driver knows its size. */
static inline bool holds_descriptors(const Type *type)
{
    return type->contains & (CONTAINS_OPAQUE | CONTAINS_GENERIC);
}

static inline bool is_array_of_arrays(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY;
}

static inline bool is_unsized(const Type *type)
{
    return type->kind == TYPE_ARRAY && !type->length;
}

static inline const Type *without_arrays(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

Category scalar_category(Scalar scalar);
uint32_t scalar_width(Scalar scalar);

static inline bool is_integer(Scalar scalar)
{
    return scalar >= SCALAR_INT8 && scalar <= SCALAR_UINT64;
}

static inline bool is_float(Scalar scalar)
{
    return scalar >= SCALAR_FLOAT_E2M1;
}

static inline bool is_microscaling(Scalar scalar)
{
    return CONTAINS_MICROSCALING >> scalar & 1;
}

static inline bool is_integer_scalar(const Type *type)
{
    return type->kind == TYPE_SCALAR && is_integer(type->scalar);
}

/* How many parts a vector, matrix, array, struct or counted container has, and the type of one of them. */
uint32_t part_count(const Type *type);
const Type *part_type(const Type *type, uint32_t index);

Type *new_type(TypeTable *types, TypeKind kind);

/* `specialized_length` may be NULL. `range` is blamed if the type passes a limit. */
const Type *array_type(TypeTable *types, const Type *element, uint32_t length, const Expression *specialized_length,
                       Range range);

/* Makes a new type each time, because a later index, initializer or layout gives each unsized array its own length. */
const Type *unsized_array_type(TypeTable *types, const Type *element, Range range);
void set_array_length(const Type *unsized, uint32_t length);
/* GLSL 4.60, 4.1.9: an array that never got a size is as long as its largest constant index needs. */
void size_implicitly(const Type *type);

/* Works out what a struct contains, once its members are known. */
void complete_struct_type(TypeTable *types, Type *type);

/* The one type that has the pattern's kind, opcode and arguments. */
const Type *intern_generic_type(TypeTable *types, const Type *pattern);

/* Likewise, but it is a container of `scalar`. The pattern's first argument is left for this to fill. */
const Type *intern_container_type(TypeTable *types, const Type *pattern, Scalar scalar);

/* Whether a variable, or a member of a block, with this storage qualifier can have the type. Handles have rules of
 * their own. */
bool fits_storage(const Type *type, Qualifier storage, bool is_in_block);

/* Compares the generic type's name. The opcode is not enough, since an extension lets a shader declare a
 * type with any opcode. */
static inline bool is_instance_of(const Type *type, const char *generic)
{
    return type->rules && strcmp(definition_text + type->name, generic) == 0;
}

static inline bool has_trait(const Type *type, Traits trait)
{
    return without_arrays(type)->traits & trait;
}

/* As pointer equality, but an array that got its length late equals one that was declared with it. */
bool is_same_type(const Type *a, const Type *b);

/* Whether two specialized expressions are written the same way. */
bool is_same_specialization(const Expression *a, const Expression *b);

/* As GLSL spells it. */
const char *type_name(Context *context, const Type *type);

#endif
