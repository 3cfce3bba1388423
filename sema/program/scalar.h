/* The scalar types, and the sizes that the table generator and sema must agree on. */
#ifndef SEMA_PROGRAM_SCALAR_H
#define SEMA_PROGRAM_SCALAR_H

/* In the order in which a definition file lists an operation's choices. */
typedef enum { CATEGORY_FLOAT, CATEGORY_SIGNED, CATEGORY_UNSIGNED, CATEGORY_BOOL, CATEGORY_COUNT } Category;

/* Each scalar: its constant, its name, what its vectors' names begin with, its width in bits and its category. */
#define SCALARS(SCALAR)                                                                                                \
    SCALAR(BOOL, "bool", "b", 32, BOOL)                                                                                \
    SCALAR(INT8, "int8_t", "i8", 8, SIGNED)                                                                            \
    SCALAR(UINT8, "uint8_t", "u8", 8, UNSIGNED)                                                                        \
    SCALAR(INT16, "int16_t", "i16", 16, SIGNED)                                                                        \
    SCALAR(UINT16, "uint16_t", "u16", 16, UNSIGNED)                                                                    \
    SCALAR(INT, "int", "i", 32, SIGNED)                                                                                \
    SCALAR(UINT, "uint", "u", 32, UNSIGNED)                                                                            \
    SCALAR(INT64, "int64_t", "i64", 64, SIGNED)                                                                        \
    SCALAR(UINT64, "uint64_t", "u64", 64, UNSIGNED)                                                                    \
    SCALAR(FLOAT_E2M1, "floate2m1_t", "fe2m1", 4, FLOAT)                                                               \
    SCALAR(FLOAT_E3M2, "floate3m2_t", "fe3m2", 6, FLOAT)                                                               \
    SCALAR(FLOAT_E2M3, "floate2m3_t", "fe2m3", 6, FLOAT)                                                               \
    SCALAR(FLOAT_UE8M0, "floatue8m0_t", "fue8m0", 8, FLOAT)                                                            \
    SCALAR(FLOAT_MXINT8, "floatmxint8_t", "fmxint8", 8, FLOAT)                                                         \
    SCALAR(FLOAT_E5M2, "floate5m2_t", "fe5m2", 8, FLOAT)                                                               \
    SCALAR(FLOAT_E4M3, "floate4m3_t", "fe4m3", 8, FLOAT)                                                               \
    SCALAR(BFLOAT16, "bfloat16_t", "bf16", 16, FLOAT)                                                                  \
    SCALAR(FLOAT16, "float16_t", "f16", 16, FLOAT)                                                                     \
    SCALAR(FLOAT, "float", "", 32, FLOAT)                                                                              \
    SCALAR(DOUBLE, "double", "d", 64, FLOAT)

#define SCALAR_CONSTANT(constant, name, prefix, width, category) SCALAR_##constant,
typedef enum { SCALARS(SCALAR_CONSTANT) SCALAR_COUNT } Scalar;

/* `builtin_types` begins with every shape of every scalar, so that finding one is arithmetic. */
enum {
    TYPES_PER_SCALAR = 16,
    ERROR_TYPE_INDEX = SCALAR_COUNT * TYPES_PER_SCALAR,
    VOID_TYPE_INDEX,
    STRING_TYPE_INDEX,
    FUNCTION_TYPE_INDEX
};
#define NUMERIC_TYPE_INDEX(scalar, columns, rows) ((scalar)*TYPES_PER_SCALAR + ((columns)-1) * 4 + (rows)-1)

enum { MOST_TYPE_VARIABLES = 4, MOST_TEMPORARIES = 4, MOST_STEP_OPERANDS = 16 };

#endif
