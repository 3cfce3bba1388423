/* Appends instructions to a function, folding and sharing them on the way in.
 *
 * A pure instruction may stand in for an equal one as long as it dominates it. Structured control flow makes that
 * cheap to know: each arm, case and loop is a region, and an instruction is shared only while its region is open. */
#ifndef SPVGEN_IR_BUILDER_H
#define SPVGEN_IR_BUILDER_H

#include "spvgen/ir/module.h"

typedef struct {
    Module *module;
    Code *code;
    Id block;            /* the current label; 0 after a terminator, when whatever is emitted is dropped */
    bool needs_constant; /* of whatever can be one, even inside a function */
    uint32_t region;
    uint32_t site;   /* of the next instruction */
    bool relaxed;    /* results get RelaxedPrecision */
    bool simplifies; /* else only what is constant is folded */
    bool shares;

    /* See memory.h. */
    Map memory;
    uint32_t time, last_fence;
    uint32_t last_mark; /* the time of the latest mark_builder: a store after it cancels none before it */
} Builder;

/* An instruction that has not been made yet. */
typedef struct {
    SpvOp opcode;
    Id type;
    const uint32_t *operands;
    uint32_t count;
} Request;

/* Returns the result's id, which may be that of a constant or of an earlier instruction; 0 if it has no result. */
Id emit(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);
/* C leaves the order of arguments open, so at most one may make ids: the module would depend on the C compiler. */
#define EMIT(builder, opcode, type, ...) emit(builder, opcode, type, OPERANDS(__VA_ARGS__))

/* For an instruction whose effect the caller knows better than the grammar, such as a load of a uniform. */
Id emit_with_effect(Builder *builder, Effect effect, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);

/* A core opcode or an extended instruction. */
Id emit_operation(Builder *builder, Operation operation, Id type, const uint32_t *operands, uint32_t count);

/* Neither folded nor shared. */
Instruction *append_instruction(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);

/* Appends an earlier pure instruction whose operands have changed, or replaces it if it now folds or has an equal. */
void fold_again(Builder *builder, Instruction *instruction);

/* A point that the builder can go back to. */
typedef struct {
    Id block;
    uint32_t instruction_count;
} BuilderMark;

BuilderMark mark_builder(Builder *builder);
/* Discards every instruction that has been appended since. */
void rewind_builder(Builder *builder, BuilderMark mark);

/* Ends the current block. */
void terminate(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count);
Id new_label(Builder *builder);
void place_label(Builder *builder, Id label);

/* begin_region returns what end_region needs. */
uint32_t begin_region(Builder *builder);
void end_region(Builder *builder, uint32_t outer);
/* Whether the instruction surely dominates the place where the builder stands. */
bool is_in_reach(const Builder *builder, const Instruction *instruction);

/* A Function variable of the current function. `initializer` is a constant or 0. */
Id new_local(Builder *builder, Id type, Id initializer);

/* The type of part `index` of a vector, matrix, array, struct or cooperative matrix type. */
Id part_type_id(const Module *module, Id type, uint32_t index);
Id emit_extract(Builder *builder, Id composite, uint32_t index);

/* The value, asserted to be nonuniform. */
Id emit_nonuniform(Builder *builder, Id value);
/* A scalar repeated to the size of the vector type; any other value as it is. */
Id emit_splat(Builder *builder, Id value, uint32_t size);

#endif
