/* The intermediate representation is SPIR-V itself: flat lists of instructions, with types and constants interned.
 * Three things make it cheap to change:
 *
 * - An id indexes `definitions`, so an operand leads to its instruction in one step. There are no lists of uses.
 * - To replace a value, a pass only marks its instruction with the new id. Readers of an operand call resolve.
 * - Nothing has to be deleted. One sweep at the end finds the live instructions, and only those are written or
 *   ask for a capability.
 *
 *     %5 = OpLoad %x           replaced by %4
 *     %6 = OpIMul %5 %5        resolve(%5) is %4; the sweep rewrites both operands and drops %5
 *
 * builder.h appends instructions, and ssa.h makes the phis for variables that are kept out of memory. */
#ifndef SPVGEN_IR_MODULE_H
#define SPVGEN_IR_MODULE_H

#include "base/bytes.h"
#include "base/grammar.h"
#include "sema/program/program.h"

typedef uint32_t Id; /* 0 is none */
typedef VECTOR(uint32_t) Words;

/* Expands to a pointer and a count, for the functions that take operands. */
#define OPERANDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

enum {
    /* These three are written as decorations. */
    FLAG_RELAXED = 1,
    FLAG_NONUNIFORM = 2,
    FLAG_PRECISE = 4,
    FLAG_CONSTANT = 8,     /* a constant, specialized or not */
    FLAG_SPECIALIZED = 16, /* its value is not known until the pipeline is made */
    FLAG_LIVE = 32,
    FLAG_REPLACED = 64,    /* every use of it stands for `replacement`; see resolve */
    FLAG_PLAIN_LOAD = 128, /* a load that is neither volatile nor coherent, so no loop can be polling it */
};

typedef struct Instruction {
    union {
        struct Instruction *next_shared;    /* in its bucket of Module.shared */
        struct Instruction *next_dependent; /* of a store or a branch; see optimize/dead_code.c */
    };
    union {
        const Type *source_type;  /* of a type: the GLSL type that it holds, if any */
        const Constant *constant; /* of a scalar, vector or matrix constant that is not specialized */
        struct Code *code;        /* of OpFunction */
    };
    Id type, id;
    uint32_t count;       /* of `operands` */
    LiteralMask literals; /* which operands are not ids */
    uint32_t hash;
    uint32_t site; /* where in the source it comes from, if debug information is wanted; see debug/debug.h */
    union {
        uint32_t region; /* while building: the region in which it may be reused; see builder.h */
        Id construct;    /* in dead_code.c: the merge block of the innermost construct around it */
        Id replacement;  /* with FLAG_REPLACED */
    };
    uint16_t opcode;
    uint8_t flags;
    Effect effect;
    uint32_t operands[];
} Instruction;

typedef VECTOR(Instruction *) Instructions;

typedef VECTOR(struct DebugLocal) DebugLocals; /* see debug/debug.h */

/* One function, without its OpFunctionEnd. */
typedef struct Code {
    Instructions prologue; /* OpFunction, the parameters, the first label and the variables */
    Instructions body;
    Range range; /* of its name */
    DebugLocals debug_locals;
    bool is_imported;       /* another module defines it; transform/imports.c removes its placeholder body */
    bool has_new_constants; /* a value proved constant after its uses were made, so they may fold now */
} Code;

/* Something that the module must declare if `user` turns out to be live, or in any case if `user` is 0. */
typedef struct {
    Id user;
    DeclaredRow declared;
} ConditionalNeed;

/* An access chain whose first indices pick one descriptor of an array. */
typedef struct {
    Id pointer;
    uint32_t index_count;
    const Variable *array;
} DescriptorAccess;

typedef struct {
    Context *context;
    Arena *arena;
    Instructions definitions; /* by id */

    /* The sections of the module, in SPIR-V's order. In `names`, `annotations` and `globals`, an instruction without a
     * result describes its first operand, and is live only if that operand is. */
    Words capabilities;
    VECTOR(const char *) extensions;
    Instructions imports;
    SpvMemoryModel memory_model;
    SpvExecutionModel execution_model;
    Id entry_point; /* 0 in a library */
    const char *entry_point_name;
    Instructions modes, sources, names, processes, annotations, globals;
    VECTOR(Code *) functions;
    Instructions private_variables; /* those among `globals` that the optimizer may promote */

    uint64_t cost;             /* in words, of every instruction made so far; see lower/trial.h */
    VECTOR(bool) open_regions; /* by region; see builder.h */

    VECTOR(ConditionalNeed) needs;
    uint32_t storage_only; /* a bit for each Scalar that may only be loaded, stored and converted */
    /* What lowering notes for analysis/ and transform/. */
    Id position_block; /* the output, or array of them, that begins with gl_Position, if the shader uses that */
    bool has_nonuniform, has_relaxed, has_shared_block;
    VECTOR(DescriptorAccess) descriptor_accesses;
    Words precise_values;
    Instruction **shared; /* hash buckets, for interned globals and for common subexpressions */
    uint32_t shared_count, shared_capacity;
    Id numeric_types[ERROR_TYPE_INDEX];
    Id small_integers[2][32]; /* a cache of the small int and uint constants, which most indices are */
    Id instruction_sets[SET_COUNT];
    struct DebugNotes *debug; /* NULL unless debug information is wanted */
} Module;

static inline uint32_t spirv_version(const Module *module)
{
    return module->context->options.spirv_version;
}

static inline Instruction *definition(const Module *module, Id id)
{
    return module->definitions.items[id];
}

static inline Id type_of(const Module *module, Id value)
{
    return definition(module, value)->type;
}

/* The GLSL type of a value; NULL for a logical pointer and for the structs that some instructions return. */
static inline const Type *source_type_of(const Module *module, Id value)
{
    return definition(module, type_of(module, value))->source_type;
}

static inline SpvStorageClass storage_class_of(const Module *module, Id pointer)
{
    return definition(module, type_of(module, pointer))->operands[0];
}

/* Whether variables of this storage class are opaque handles, or OpenGL's uniforms outside blocks. */
static inline bool is_uniform_constant(SpvStorageClass storage_class)
{
    return storage_class == SpvStorageClassUniformConstant || storage_class == SpvStorageClassTileAttachmentQCOM;
}

/* Whether only this invocation can see what the pointer leads to. */
static inline bool is_private_memory(const Module *module, Id pointer)
{
    SpvStorageClass storage_class = storage_class_of(module, pointer);
    return storage_class == SpvStorageClassFunction || storage_class == SpvStorageClassPrivate;
}

/* Whether no other variable can overlap what the pointer leads to. */
static inline bool is_unaliased_memory(const Module *module, Id pointer)
{
    return is_private_memory(module, pointer) || storage_class_of(module, pointer) == SpvStorageClassOutput;
}

/* The variable, parameter or buffer reference that a pointer leads into. */
static inline Id root_pointer(const Module *module, Id pointer)
{
    while (definition(module, pointer)->opcode == SpvOpAccessChain)
        pointer = definition(module, pointer)->operands[0];
    return pointer;
}

/* The words that each case of an OpSwitch takes: a literal as wide as the selector, and a label. So the labels are
 * operands 1, 1 + stride, 1 + 2 * stride and so on, which the grammar alone cannot tell. */
static inline uint32_t case_stride(const Module *module, const Instruction *selection)
{
    return definition(module, type_of(module, selection->operands[0]))->operands[0] == 64 ? 3 : 2;
}

/* Follows replacements to the id that now stands for `id`. */
static inline Id resolve(const Module *module, Id id)
{
    while (definition(module, id)->flags & FLAG_REPLACED)
        id = definition(module, id)->replacement;
    return id;
}

static inline bool takes_relaxed_precision(const Module *module, Id type_id)
{
    const Type *type = definition(module, type_id)->source_type;
    return type && is_numeric(type) && type->scalar != SCALAR_BOOL && scalar_width(type->scalar) == 32;
}

static inline void relax(Module *module, Instruction *instruction)
{
    instruction->flags |= FLAG_RELAXED;
    module->has_relaxed = true;
}

/* module.c */
Module *new_module(Context *context);
/* The instruction is in no list yet. It gets an id if the grammar gives the opcode a result. */
Instruction *new_instruction(Module *module, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);
void assign_id(Module *module, Instruction *instruction);
Instruction *add_instruction(Module *module, Instructions *list, SpvOp opcode, Id type, const uint32_t *operands,
                             uint32_t count);
void replace_instruction(Instruction *instruction, Id replacement);
/* If the phi is trivial, because all its incoming values are one value or the phi itself,
 * returns that value; else 0. */
Id trivial_phi_value(const Module *module, const Instruction *phi);
void append_string(Arena *arena, Words *words, const char *text);

/* The hash table of shared instructions. This returns the entry with that opcode, type and operands, or NULL. */
Instruction *find_shared(const Module *module, uint32_t hash, SpvOp opcode, Id type, const uint32_t *operands,
                         uint32_t count);
uint32_t hash_instruction(SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);
/* Enters the instruction in the table, in place of `stale`: the equal entry that find_shared gave, or NULL. */
void share_instruction(Module *module, Instruction *instruction, uint32_t hash, const Instruction *stale);
/* Does nothing if it is not in the table. */
void unshare_instruction(Module *module, const Instruction *instruction);
/* Returns the global with this opcode, type and operands, and adds it if it is new. */
Instruction *intern_global(Module *module, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);

Id import_set(Module *module, const char *name);
void name_id(Module *module, Id target, const char *name);
void name_member(Module *module, Id target, uint32_t member, const char *name);
/* As with the peers, the OpSource that only names the language goes too. */
void strip_names(Module *module);
/* The operands are the SpvDecoration and then its parameters. */
void decorate(Module *module, Id target, const uint32_t *operands, uint32_t count);
void decorate_member(Module *module, Id target, uint32_t member, const uint32_t *operands, uint32_t count);

/* Each of these adds a ConditionalNeed. */
void need_capability(Module *module, Id user, SpvCapability capability);
void need_extension(Module *module, Id user, SpirvExtension extension);
/* `declares` is where a list of capabilities, extensions and execution modes begins in `declared_rows`. */
void need_declared(Module *module, Id user, uint16_t declares);

/* constant.c */
Id numeric_type_id(Module *module, const Type *type);
Id pointer_type_id(Module *module, SpvStorageClass storage_class, Id pointee);
Id numeric_constant_id(Module *module, const Constant *constant);
Id scalar_constant_id(Module *module, Scalar scalar, uint64_t bits);
Id undefined_id(Module *module, Id type);
/* A scalar's literal words, as OpConstant and OpSwitch take them. Returns how many. */
uint32_t scalar_words(Scalar scalar, uint64_t bits, uint32_t words[2]);

static inline Id uint_id(Module *module, uint32_t value)
{
    return scalar_constant_id(module, SCALAR_UINT, value);
}

/* The value of a constant scalar, vector or matrix; NULL for any other id. */
static inline const Constant *constant_of(const Module *module, Id id)
{
    const Instruction *instruction = definition(module, id);
    return instruction->flags & FLAG_CONSTANT ? instruction->constant : NULL;
}

/* sweep.c */
/* Sets FLAG_LIVE and resolves replaced operands. It may run again when more has been added. */
void mark_module(Module *module);
/* Marks, and then drops the dead instructions from every list. */
void sweep_module(Module *module);

/* requirements.c: fills `capabilities` and `extensions`, and adds the modes that live instructions need. */
void derive_requirements(Module *module);
bool has_capability(const Module *module, SpvCapability capability);

/* limits.c */
typedef enum {
    MOST_STRING_LENGTH = 65535,
    MOST_IDS = 4194302,
    MOST_NESTED_CONTROL = 1023,
    MOST_GLOBAL_VARIABLES = 65535,
    MOST_LOCAL_VARIABLES = 524287,
    MOST_EXECUTION_MODES = 255,
    MOST_ARGUMENTS = 255,
    MOST_SWITCH_CASES = 16383,
    MOST_PHI_EDGES = 32000,    /* each takes two of an instruction's 65535 words */
    MOST_CONSTITUENTS = 65532, /* with its type, its id and its opcode, an instruction has at most 65535 words */
} SpirvLimit;

/* Abandons the compilation if there are more of `what` than the limit allows. */
void check_limit(Context *context, Range range, const char *what, size_t count, SpirvLimit limit);
void check_module_limits(const Module *module);

/* writer.c */
Words write_module(const Module *module);

#endif
