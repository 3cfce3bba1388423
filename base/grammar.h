/* What the JSON grammar of SPIRV-Headers says of each opcode and enumerant. tools/generate makes the tables. */
#ifndef BASE_GRAMMAR_H
#define BASE_GRAMMAR_H

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/portable.h"
#include "generated/spirv_names.h"

enum { END_OF_NEEDS = 0xffff, NEVER_IN_CORE = 0xff };

/* What an opcode or enumerant requires. `capabilities` and `extensions` are offsets of lists in `need_lists`. Any one
 * item of a list is enough, and the first is preferred. The list at offset 0 is empty. */
typedef struct {
    uint8_t version; /* from which no extension is needed; 13 is SPIR-V 1.3 */
    uint16_t capabilities, extensions;
} Need;

/* What the builder and the optimizer may do with an instruction. The values go from the most restricted to the least,
 * and code compares them. */
typedef enum COMPACT {
    EFFECT_ACTS,       /* has a side effect, so it is kept even if its result is unused */
    EFFECT_CONVERGENT, /* convergent, as a subgroup operation is: kept too, but it writes no memory */
    EFFECT_OBSERVES,   /* depends on memory or on other invocations: removed if unused, but never shared */
    EFFECT_PURE,       /* depends only on its operands */
} Effect;

/* The grammar's classes of instruction, as far as the compiler tells them apart. */
typedef enum COMPACT {
    CLASS_OTHER,
    CLASS_ARITHMETIC,
    CLASS_BIT,
    CLASS_RELATIONAL,
    CLASS_CONVERSION,
    CLASS_COMPOSITE,
    CLASS_DERIVATIVE,
} OpcodeClass;

typedef struct {
    uint8_t kind; /* OperandKind */
    bool repeats;
} OperandRow;

/* A bit for each operand that is a literal and not an id; the top bit stands for all from there on. */
typedef uint32_t LiteralMask;
enum { LAST_MASKED_OPERAND = 31 };

static inline LiteralMask literal_bit(uint32_t position)
{
    return 1u << (position < LAST_MASKED_OPERAND ? position : LAST_MASKED_OPERAND);
}

typedef struct {
    uint32_t name;
    bool has_type, has_result;
    OpcodeClass class;
    Effect effect;
    uint16_t operands, operand_count;
    /* With the next two, find_literals seldom needs to walk the operands. */
    LiteralMask literals; /* 0 if it depends on the operands */
    uint8_t leading_ids;  /* how many operands at the start are always ids */
    bool has_enumerants;
    Need need;
} OpcodeRow;

typedef struct {
    uint32_t value, name;
    uint16_t parameters, parameter_count;
    Need need;
} EnumerantRow;

typedef struct {
    uint16_t first, count;
    bool is_mask;
} EnumKindRow;

extern const char grammar_text[];
extern const OpcodeRow opcode_rows[];
extern const uint16_t opcode_indices[];
extern const uint32_t opcode_limit;
extern const OperandRow operand_rows[];
extern const EnumKindRow enum_kind_rows[];
extern const EnumerantRow enumerant_rows[];
extern const uint16_t need_lists[];
extern const uint32_t spirv_extension_names[];

/* An opcode that the grammar lacks gets a row that knows nothing and needs nothing. */
static inline const OpcodeRow *opcode_row(uint32_t opcode)
{
    return &opcode_rows[opcode < opcode_limit ? opcode_indices[opcode] : 0];
}

/* NULL if the grammar lacks the value. */
const EnumerantRow *find_enumerant(OperandKind kind, uint32_t value);

/* The first version of SPIR-V in which the need can be met, if any extension may be used. */
uint32_t first_spirv_version(Need need);

static inline bool is_literal_operand(LiteralMask mask, uint32_t position)
{
    return mask >> (position < LAST_MASKED_OPERAND ? position : LAST_MASKED_OPERAND) & 1;
}

/* The mask of the operands after the first, for a loop that tests the lowest bit. */
static inline LiteralMask later_literals(LiteralMask mask)
{
    return mask >> 1 | (mask & literal_bit(LAST_MASKED_OPERAND));
}

/* How many operands a loop over the ids must visit. It leaves out a string that is all the operands,
 * or all but the first. */
static inline uint32_t count_to_last_id(LiteralMask mask, uint32_t count)
{
    return mask == ~(LiteralMask)1 && count ? 1 : mask == ~(LiteralMask)0 ? 0 : count;
}

typedef void EnumerantVisitor(void *user, OperandKind kind, const EnumerantRow *enumerant);

/* Matches the operands, which exclude the result and its type, against the grammar. Returns which are literals, and
 * calls `visit`, unless that is NULL, for each enumerant among them. */
LiteralMask walk_operands(uint32_t opcode, const uint32_t *operands, uint32_t count, EnumerantVisitor *visit,
                          void *user);

static inline LiteralMask find_literals(uint32_t opcode, const uint32_t *operands, uint32_t count)
{
    const OpcodeRow *row = opcode_row(opcode);
    if (count <= row->leading_ids)
        return 0;
    return row->literals ? row->literals : walk_operands(opcode, operands, count, NULL, NULL);
}

#endif
