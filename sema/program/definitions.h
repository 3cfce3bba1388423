/* The tables that tools/generate makes from sema/definitions/; docs/definitions.md describes that notation. Names are
 * offsets in `definition_text`, and `next` chains the rows of one word. */
#ifndef SEMA_PROGRAM_DEFINITIONS_H
#define SEMA_PROGRAM_DEFINITIONS_H

#include "base/grammar.h"
#include <spirv/unified1/GLSL.std.450.h>

#include "base/availability.h"
#include "generated/vocabulary.h"
#include "sema/program/scalar.h"

/* A SPIR-V opcode, or a set of extended instructions and a number in it. The compiler has no other operations. */
typedef uint16_t Operation;
enum { EXTENDED_BIT = 0x8000, NUMBERS_PER_SET = 1024 };
#define EXTENDED(set, number) (EXTENDED_BIT | SET_##set * NUMBERS_PER_SET | (number))
#define STANDARD(name) EXTENDED(standard, GLSLstd450##name)

/* A bit for each fact that a row states with 'is', as in TRAIT_local. core/traits.def says what each means. */
typedef uint32_t Traits;

typedef struct {
    uint32_t import;
    Traits traits;
    uint16_t declares;
} InstructionSetRow;

typedef enum { PRECISION_NONE, PRECISION_LOW, PRECISION_MEDIUM, PRECISION_HIGH } Precision;

enum { ANY_LENGTH = 0xffff, NO_ENUMERANT = 0xffff };

/* What a module must declare once it uses a row, beyond what the SPIR-V grammar says. A list ends with kind 0. */
typedef struct {
    enum { DECLARED_CAPABILITY = 1, DECLARED_EXTENSION, DECLARED_MODE } kind;
    uint32_t value;
} DeclaredRow;

/* Qualifiers */

/* A declaration has one storage qualifier, and a set of the others. QUALIFIERS_name is the set with a trait. */
typedef uint64_t QualifierSet, StorageSet;
#define QUALIFIER_BIT(word) ((QualifierSet)1 << QUALIFIER_##word)
#define STORAGE_BIT(word) ((StorageSet)1 << (QUALIFIER_##word - FIRST_STORAGE))

/* QUALIFIERS_ON_site is the set whose rows say 'on site'. Those only for parameters say how an argument is passed. */
#define PASSING_QUALIFIERS (QUALIFIERS_ON_PARAMETER & ~QUALIFIERS_ON_VARIABLE)

/* The empty set for a qualifier of the other kind. */
static inline QualifierSet qualifier_bit(Qualifier qualifier)
{
    return qualifier < FIRST_STORAGE ? (QualifierSet)1 << qualifier : 0;
}

static inline StorageSet storage_bit(Qualifier qualifier)
{
    return qualifier < FIRST_STORAGE ? 0 : (StorageSet)1 << (qualifier - FIRST_STORAGE);
}

/* A declaration has at most one qualifier of each of the first four groups. */
typedef enum {
    GROUP_STORAGE,
    GROUP_PRECISION,
    GROUP_INTERPOLATION,
    GROUP_AUXILIARY,
    GROUP_MEMORY,
    GROUP_OTHER,
    GROUP_COUNT
} QualifierGroup;

typedef struct {
    uint32_t name;
    Traits traits;
    QualifierGroup group;
    uint16_t enumerant; /* a storage class for GROUP_STORAGE, else a decoration; or NO_ENUMERANT */
    uint16_t declares;
    uint8_t rules, lowering; /* its hooks in sema and in spvgen */
} QualifierRow;

/* Where qualifiers stand. SITE_DEFAULT is a declaration of qualifiers alone, as in 'layout(triangles) in;'. */
typedef enum {
    SITE_DEFAULT = 1,
    SITE_VARIABLE = 2,
    SITE_BLOCK = 4,
    SITE_MEMBER = 8,
    SITE_OTHER = 16,
    SITE_INERT = 32, /* where no layout could mean anything: on a function's result, or beside no variable */
} Site;

typedef struct {
    StorageSet storages;
    Traits traits;
    uint32_t text;
    int32_t least, most;
    uint32_t enumerant;
    uint16_t name, group; /* LayoutName; within a group, a later setting overrides an earlier one */
    Availability availability;
    uint16_t declares, next;
    uint8_t sites, linker, rules, lowering;
    bool takes_value;
    enum {
        LAYOUT_EFFECT_NONE,
        LAYOUT_EFFECT_MODE,
        LAYOUT_EFFECT_DECORATION,
        LAYOUT_EFFECT_FORMAT,
        LAYOUT_EFFECT_STORAGE
    } effect;
} LayoutRow;

/* Where glslc ignores a misplaced layout, so that only -pedantic refuses it. The table ends with no `sites`. */
typedef struct {
    StorageSet storages; /* 0 for any */
    uint16_t group;      /* LayoutName */
    uint8_t sites;
} ToleranceRow;

/* The built-in constant that bounds a layout's value. */
typedef struct {
    uint32_t constant;
    Traits traits;
    uint16_t layout; /* LayoutName */
    Availability availability;
    uint8_t component;
} LimitRow;

typedef struct {
    uint16_t model; /* SpvExecutionModel */
    Availability availability;
    uint16_t declares;
    uint8_t stage, linker;
} StageRow;

typedef enum { ATTRIBUTE_ON_SELECTION, ATTRIBUTE_ON_LOOP, ATTRIBUTE_ON_FUNCTION } AttributeSite;

typedef struct {
    AttributeSite site;
    bool is_mode;
    uint32_t enumerant; /* an execution mode, or else a bit of the site's control mask */
    uint16_t argument_count;
    Availability availability;
    uint16_t next;
} AttributeRow;

/* Variables */

typedef struct {
    QualifierSet qualifiers;
    Traits traits;
    enum COMPACT { BUILTIN_CONSTANT, BUILTIN_VARIABLE, BUILTIN_BLOCK, BUILTIN_MEMBER, BUILTIN_FIELD } kind;
    uint8_t storage; /* Qualifier */
    uint8_t user;    /* the hook that gives its value, or 0 */
    uint32_t name;   /* 0 for a block without an instance name, which is looked up by `block` */
    uint32_t block;  /* the name of the block that it is, or is a member of */
    uint32_t limit;  /* the name of the constant that gives its length, or 0 */
    uint32_t builtin;
    int32_t values[3];
    uint16_t type, length; /* a length of 0 is no array */
    Availability availability;
    uint16_t declares, next;
} VariableRow;

/* Functions */

typedef struct {
    enum COMPACT {
        PATTERN_NONE,
        PATTERN_TYPE,     /* vec3: `index` is in `builtin_types` */
        PATTERN_VARIABLE, /* T */
        PATTERN_RESHAPED, /* bool<T>: the scalar `index` in the shape of T */
        PATTERN_DERIVED,  /* texel<T>: `index` is a Derivation */
    } form;
    uint8_t variable, second_variable;
    uint16_t index;
} TypePattern;

/* One of the types that a type variable may stand for: a built-in type, or any that a Predicate accepts. */
typedef struct {
    uint16_t type;
    Availability availability;
    uint8_t predicate;
    bool is_last;
} ClassItem;

enum {
    PARAMETER_CONSTANT = 1,
    PARAMETER_OUT = 2,
    PARAMETER_IN = 4,        /* only beside PARAMETER_OUT: every other parameter is read */
    PARAMETER_REFERENCE = 8, /* the step gets a pointer to the argument */
    PARAMETER_READS = 16,    /* the call reads the memory behind the argument, so 'writeonly' forbids it */
    PARAMETER_WRITES = 32,
    PARAMETER_OPTIONAL = 64,
    PARAMETER_WIDE = 128, /* an offset, which may also be a 64-bit integer */
};

typedef struct {
    uint32_t name;
    TypePattern type;
    uint16_t length; /* 0 if it is no array */
    uint8_t modifiers;
    uint8_t argument; /* the ArgumentName by which hooks find it, or 0 */
} ParameterRow;

/* A list ends with verifier 0. */
typedef struct {
    uint8_t verifier, parameter;
    int32_t numbers[2];
} CheckRow;

/* One node of a built-in's implementation, a tree stored in prefix order. Sema runs it on constants, spvgen on ids. */
typedef struct {
    enum COMPACT {
        STEP_END,
        STEP_OPERATION,
        STEP_HOOK,
        STEP_CAST,
        STEP_NUMBER,
        STEP_PARAMETER,
        STEP_REST,
        STEP_TEMPORARY,
        STEP_SET_PARAMETER,
        STEP_SET_TEMPORARY,
    } kind;
    uint8_t operand_count;
    bool is_literal;  /* the instruction takes it as a number, not as an id */
    uint8_t types[2]; /* in `step_types`: the result's, or 0 for the call's; with two, a struct of both */
    uint16_t index;   /* of its parameter, temporary or hook, or an offset in `step_operations` or `step_numbers` */
} Step;

typedef struct {
    uint32_t name;
    Traits traits;
    TypePattern result;
    uint16_t classes[MOST_TYPE_VARIABLES]; /* offsets in `class_items`; 0 after the last */
    uint16_t parameters, checks, steps, declares, next;
    Availability availability;
    uint8_t parameter_count, required_count, precision;
    bool is_variadic;
} FunctionRow;

extern const DeclaredRow declared_rows[];
extern const QualifierRow qualifier_rows[];
extern const QualifierSet qualifier_groups[]; /* the members of each QualifierGroup */
extern const LayoutRow layout_rows[];
extern const ToleranceRow tolerance_rows[];
extern const LimitRow limit_rows[];
extern const StageRow stage_rows[];
extern const uint32_t limit_row_count, stage_row_count;
extern const InstructionSetRow instruction_set_rows[];
extern const AttributeRow attribute_rows[];
extern const VariableRow variable_rows[];
extern const uint32_t variable_row_count;
extern const uint16_t builtin_block_rows[], builtin_member_rows[]; /* indices in `variable_rows`, and then a 0 */
extern const ClassItem class_items[];
extern const ParameterRow parameter_rows[];
extern const CheckRow check_rows[];
extern const Step step_rows[];
extern const TypePattern step_types[];
extern const Operation step_operations[]; /* a step has one for each category of scalar */
extern const double step_numbers[];
extern const FunctionRow function_rows[];

#endif
