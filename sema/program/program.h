/* The typed tree, which sema builds for a stage and spvgen reads. Every name is resolved, every conversion is explicit
 * and every constant is folded. If sema reported no error, the tree is valid.
 *
 * A Program has global Variables and Functions. A function's body is a list of Statements, which hold Expressions. For
 * a float `x` and an int `n`, the statement 'x += n;' is
 *
 *     STATEMENT_EXPRESSION
 *         EXPRESSION_ASSIGN, with the operation TOKEN_PLUS
 *             EXPRESSION_VARIABLE x
 *             EXPRESSION_CONVERT to float
 *                 EXPRESSION_VARIABLE n
 *
 * The conversion is a node of its own, though the shader did not write it. */
#ifndef SEMA_PROGRAM_PROGRAM_H
#define SEMA_PROGRAM_PROGRAM_H

#include "lexer/preprocessor.h"
#include "parser/ast.h"
#include "sema/program/constant.h"

typedef struct Statement Statement;
typedef struct Function Function;

/* Declarations */

/* One item of a layout qualifier, such as 'binding = 2'. Lists run from the last written, and share inherited tails. */
typedef struct LayoutSetting {
    const struct LayoutSetting *next;
    const LayoutRow *row;
    uint32_t value;
    Range range;
    Qualifier storage;          /* of the declaration that it was written on */
    const Expression *computed; /* the value, if the row has the trait 'computed' */
} LayoutSetting;

/* A qualifier with arguments, as its extension's hook has read it. Lists run from the last written.
 * The core does not know what it means, so a declaration that has one is never removed, promoted to an SSA value or
 * required to have a location. */
typedef struct Annotation {
    const struct Annotation *next;
    Qualifier word;
    Range range;
    uint32_t number; /* a SPIR-V opcode or enumerant; for a storage qualifier, the storage class */
    const char *set; /* the set of extended instructions that `number` is in, or NULL */
    const Expression **operands;
    uint32_t operand_count;
    const VariableRow *builtin; /* the built-in that this or a later list entry declares, or NULL */
} Annotation;

typedef struct {
    QualifierSet words;
    Qualifier storage;
    Precision precision;
    const LayoutSetting *layout;
    bool has_faulty_layout;     /* an invalid setting was reported and dropped, so do not report it as missing */
    const AstQualifier *syntax; /* as written, for the locations of messages */
    const Annotation *annotations;
} Qualifiers;

#define HAS_QUALIFIER(qualifiers, word) (((qualifiers)->words & QUALIFIER_BIT(word)) != 0)

static inline const Annotation *find_annotation(const Qualifiers *qualifiers, Qualifier word)
{
    const Annotation *list = qualifiers->annotations;
    while (list && list->word != word)
        list = list->next;
    return list;
}

static inline const VariableRow *annotated_builtin(const Qualifiers *qualifiers)
{
    return qualifiers->annotations ? qualifiers->annotations->builtin : NULL;
}

/* The setting in force for a group, such as LAYOUT_packing or LAYOUT_location; NULL if there is none. */
static inline const LayoutSetting *find_layout(const LayoutSetting *list, LayoutName group)
{
    while (list && list->row->group != group)
        list = list->next;
    return list;
}

static inline const char *qualifier_name(Qualifier qualifier)
{
    return definition_text + qualifier_rows[qualifier].name;
}

static inline Qualifier first_qualifier(QualifierSet set)
{
    return (Qualifier)lowest_bit(set);
}

static inline QualifierSet qualifiers_of_group(QualifierGroup group)
{
    return qualifier_groups[group];
}

static inline QualifierSet interpolation_qualifiers(void)
{
    return qualifiers_of_group(GROUP_INTERPOLATION) | qualifiers_of_group(GROUP_AUXILIARY);
}

static inline const char *setting_name(const LayoutSetting *setting)
{
    return definition_text + setting->row->text;
}

/* The setting that puts a block in another storage class than its qualifier's, as 'push_constant' does; or NULL. */
static inline const LayoutSetting *find_storage_layout(const Qualifiers *qualifiers)
{
    const LayoutSetting *setting = qualifiers->layout;
    while (setting && setting->row->effect != LAYOUT_EFFECT_STORAGE)
        setting = setting->next;
    return setting;
}

typedef struct {
    uint32_t value;
    bool is_set;
} Assignment;

/* The final set, binding, location and so on of a global. Its layout qualifiers hold only what the shader wrote. */
typedef struct {
    Assignment set, binding, location, constant_id;
    Assignment offset; /* of an atomic counter, or in a buffer of transform feedback */
    Assignment stream, feedback_buffer, feedback_stride;
} Assigned;

static inline Assignment assignment(uint32_t value)
{
    return (Assignment){value, true};
}

/* The value that the shader's own layout qualifier gives, if there is one. */
static inline Assignment as_written(const Qualifiers *qualifiers, LayoutName group)
{
    const LayoutSetting *setting = find_layout(qualifiers->layout, group);
    return setting ? assignment(setting->value) : (Assignment){0};
}

typedef struct {
    Name *name;
    Range range;
    const Type *type;
    Qualifiers qualifiers;
    const VariableRow *builtin;
    Assignment location, offset; /* as in Assigned */
    bool is_used;
    bool is_read, is_written; /* in spite of a 'writeonly' or 'readonly' */
} Member;

struct Structure {
    Name *name; /* NULL if it has none */
    Range range;
    VECTOR(Member) members;
    Qualifiers qualifiers; /* of a block */
    Function *signature;   /* of a subroutine type, which has no members */
    bool is_block;
    bool has_runtime_array;             /* a uniform block whose unsized last member is indexed with a variable */
    bool has_hlsl_offsets;              /* -fhlsl-offsets */
    const struct StructLayout *layouts; /* a cache, with an entry for each LayoutRule */
};

static inline Function *subroutine_signature(const Type *type)
{
    return type->kind == TYPE_STRUCT ? type->structure->signature : NULL;
}

/* Each is less constant than the next, so an expression's constness is the least of its operands'. */
typedef enum COMPACT { CONSTNESS_NONE, CONSTNESS_SPECIALIZED, CONSTNESS_CONSTANT } Constness;

/* One of the variables that calls pass to an image parameter. */
typedef struct ImageArgument {
    const struct ImageArgument *next;
    struct Variable *variable;
} ImageArgument;

typedef struct Variable {
    Name *name; /* NULL for a block without an instance name, and for an unnamed parameter */
    Range range;
    const Type *type;
    Qualifiers qualifiers;
    SpvStorageClass storage_class; /* a buffer block's is StorageBuffer in every version of SPIR-V */
    uint32_t index;                /* among the program's globals, or its function's locals */
    const Expression *initializer; /* of a global or a constant */
    Constness constness;           /* if not NONE, it stands for its initializer's value and has no storage */
    bool is_global, is_used, is_assigned;

    /* Locals */
    bool is_parameter;
    bool spans_cases; /* it is declared directly in a switch, so later cases see it */

    /* Images and textures */
    bool is_compared;               /* it is combined with a 'samplerShadow' */
    const ImageArgument *arguments; /* of a parameter: what calls pass to it */

    /* Globals */
    const VariableRow *builtin;
    Assigned *assigned;    /* NULL for a local */
    bool is_stray;         /* an input or output in a stage that has none: declarable, but not usable */
    bool is_kept;          /* declaring it has an effect, so it stays in the module even if nothing uses it */
    bool is_runtime_sized; /* an unsized array of descriptors that is indexed with a variable */
} Variable;

typedef VECTOR(Variable *) VariableList;

static inline bool has_constant_id(const Variable *variable)
{
    return variable->assigned && variable->assigned->constant_id.is_set;
}

typedef struct {
    Function *function;
    Range range;
} Callee;

typedef struct {
    Range range;
    const char *message;
} LatentError;

struct Function {
    Name *name;
    Range range;
    const Type *result;
    Qualifiers result_qualifiers;
    VariableList locals; /* the parameters come first */
    uint32_t parameter_count;
    uint32_t control; /* a FunctionControl mask */
    Statement *body;  /* NULL until it is defined */
    uint32_t loop_count;
    VECTOR(Callee) callees;
    VECTOR(LatentError) latent_errors; /* see report_if_reached */
    bool is_reached;                   /* it will be in the module */
    Function *next_overload;
    Function *next_alike; /* the next overload whose parameters differ only in their scalars */
    uint32_t index;
    uint32_t input; /* the latest source that declared it */
    uint8_t rules;  /* the hooks of a qualifier on its result or parameters; see analyzer/rules.h */
};

typedef VECTOR(Function *) FunctionList;

/* Whether an extension's qualifier supplies the body. Its 'out' arguments are then written in place. */
static inline bool has_supplied_body(const Function *function)
{
    return function->result_qualifiers.words & QUALIFIERS_supplies_body;
}

/* Expressions */

typedef enum COMPACT {
    EXPRESSION_ERROR,
    EXPRESSION_LITERAL,
    EXPRESSION_STRING,
    EXPRESSION_FUNCTION, /* an argument of a built-in, whose verifier picks among the overloads */
    EXPRESSION_ZERO,     /* GL_EXT_null_initializer */
    EXPRESSION_VARIABLE,
    EXPRESSION_MEMBER,
    EXPRESSION_INDEX,
    EXPRESSION_SWIZZLE,
    EXPRESSION_DEREFERENCE, /* the block that a buffer reference points to */
    EXPRESSION_LENGTH,      /* of a runtime array or a container */
    EXPRESSION_NONUNIFORM,
    EXPRESSION_CONVERT,   /* to the same shape with another scalar; or between a buffer reference and an address */
    EXPRESSION_CONSTRUCT, /* the operands already have the result's scalar */
    EXPRESSION_UNARY,
    EXPRESSION_BINARY,  /* the operands have one scalar, except for shifts, but may differ in shape */
    EXPRESSION_LOGICAL, /* && and || */
    EXPRESSION_SEQUENCE,
    EXPRESSION_CONDITIONAL,
    EXPRESSION_ASSIGN,      /* `operation` is TOKEN_ASSIGN or the operator to apply; ++x is x += 1 */
    EXPRESSION_POST_ASSIGN, /* x++ and x--: as x += 1, but yields the old value */
    EXPRESSION_CALL,        /* an 'out' argument is left unconverted */
    EXPRESSION_BUILTIN,
} ExpressionKind;

/* The overload of a built-in function that a call chose. */
typedef struct {
    const FunctionRow *row;
    const Type *bindings[MOST_TYPE_VARIABLES];
} Builtin;

struct Expression {
    ExpressionKind kind;
    Constness constness;
    uint8_t precision;
    uint8_t operation; /* TokenKind */
    uint32_t operand_count;
    Range range;
    const Type *type;
    const Constant *constant; /* its value if it is constant; if specialized, its default value where that is known */
    union {
        Variable *variable;
        uint32_t member;
        uint8_t swizzle[4]; /* as many as the type has rows */
        Function *function;
        const Builtin *builtin;
        const char *string;
        QualifierSet qualifiers; /* of the memory that a dereference leads to */
        double written;          /* a floating-point literal before it was rounded to its type, or 0 */
    };
    Expression *operands[];
};

static inline const Member *member_of(const Expression *access)
{
    ASSERT(access->kind == EXPRESSION_MEMBER && access->member < part_count(access->operands[0]->type));
    return &access->operands[0]->type->structure->members.items[access->member];
}

/* Whether it names a part of its first operand. */
static inline bool is_access(const Expression *expression)
{
    return expression->kind == EXPRESSION_MEMBER || expression->kind == EXPRESSION_INDEX ||
           expression->kind == EXPRESSION_SWIZZLE;
}

static inline const Expression *access_root(const Expression *expression)
{
    while (is_access(expression))
        expression = expression->operands[0];
    return expression;
}

/* Statements */

typedef enum {
    STATEMENT_EXPRESSION,
    STATEMENT_DECLARE, /* `expression` is the initializer of a variable that has storage, or NULL */
    STATEMENT_BLOCK,
    STATEMENT_IF,
    STATEMENT_LOOP,
    STATEMENT_SWITCH,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_INSTRUCTION, /* 'discard' and its like */
} StatementKind;

/* The attributes of a selection or loop: a SPIR-V control mask, and the number that each bit takes, if it takes one. */
typedef struct {
    uint32_t mask, numbered;
    uint32_t numbers[32];
} Control;

/* A run of labels and the statements under them. */
typedef struct {
    VECTOR(uint64_t) values;
    bool is_default;
    Statement *body;
} SwitchCase;

/* A body is a list chained through `next`; NULL is the empty one. */
struct Statement {
    StatementKind kind;
    Range range;
    Statement *next;
    Expression *expression; /* or the condition, which a loop may lack, or the selector */
    Statement *body;
    const Control *control; /* or NULL */
    union {
        Variable *variable;
        Statement *otherwise;
        struct {
            const Statement *start;      /* the first statement of a 'for' initialisation, or NULL */
            Statement *before_condition; /* the declaration in 'while (bool b = ...)' */
            Expression *step;
            bool is_for, tests_last;
            uint32_t index; /* among the function's loops */
        } loop;
        struct {
            VECTOR(SwitchCase) cases;
            VariableList variables; /* those declared directly in the switch, which later cases see */
        } selection;
        SpvOp opcode;
    };
};

/* The whole shader */

typedef struct {
    uint32_t mode;
    const Expression *const *operands; /* constant scalars */
    uint32_t operand_count;
    bool takes_ids;
} ExecutionMode;

/* Capabilities and extensions that the shader requests explicitly, beyond those that its instructions
 * and rows imply. */
typedef struct {
    VECTOR(uint32_t) capabilities;
    VECTOR(const char *) extensions;
    Map known_extensions;
} Requests;

typedef struct {
    TypeTable *types; /* the stages of a pipeline share it */
    VECTOR(const Source *) files;
    VariableList globals;
    FunctionList functions;
    FunctionList callees_first; /* those with a body, each after all that it calls */
    Function *main;             /* NULL in a library of exported functions */
    const StageRow *stage;
    VECTOR(ExecutionMode) modes;
    const Expression *workgroup_size; /* a uvec3, in the stages that have one */
    VECTOR(uint16_t) declares;        /* offsets in `declared_rows` */
    Requests requests;
    Pragmas pragmas;
    Range vulkan_memory_model_cause; /* the first thing that only that model can express, or NO_RANGE */
    bool uses_nonuniform;
    bool has_derivatives; /* invocations run in groups of four, because of the stage or a layout */
    Range end;            /* the end of the shader */
} Program;

static inline bool is_library(const Program *program)
{
    return !program->main;
}

static inline bool has_workgroups(const Context *context)
{
    return is_available(context, FEATURE_workgroup_scope, 0);
}

static inline bool has_mode(const Program *program, SpvExecutionMode mode)
{
    FOR_EACH(known, &program->modes)
        if (known->mode == mode)
            return true;
    return false;
}

static inline bool has_vulkan_memory_model(const Program *program)
{
    return program->pragmas.vulkan_memory_model.begin || program->vulkan_memory_model_cause.begin;
}

#endif
