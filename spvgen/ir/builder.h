/* Appends instructions to a function. On the way in, a pure instruction is folded if its operands are constant.
 * With -O it is also simplified (simplify.h) and shared: an equal earlier instruction is reused, which
 * eliminates common subexpressions.
 *
 * The earlier instruction must dominate the new use. Structured control flow makes that cheap to know, without a
 * dominator tree: each arm, case and loop is a region, and an instruction is reused only while its region is open.
 *
 *     x = a + b;
 *     if (c) { y = a + b; z = a * b; }      a + b is reused, because the function's region is still open
 *     w = a * b;                            a * b is made again, because the arm's region has ended
 */
#ifndef SPVGEN_IR_BUILDER_H
#define SPVGEN_IR_BUILDER_H

#include "spvgen/ir/module.h"

typedef struct {
    Module *module;
    Code *code;
    Id block;            /* the current label; 0 after a terminator, when whatever is emitted is dropped */
    bool needs_constant; /* make a specialization constant wherever one is possible, even inside a function */
    uint32_t region;     /* the innermost open one */
    uint32_t site;       /* the source position for the next instruction; see debug/debug.h */
    bool relaxed;        /* results get RelaxedPrecision */
    bool simplifies;     /* apply simplify.h; otherwise only instructions on constants are folded */
    bool shares;         /* reuse equal instructions, and track the contents of memory */

    /* See memory.h. */
    Map memory;
    uint32_t time, last_fence;
    uint32_t last_mark; /* the time of the latest mark_builder; earlier stores must survive a rewind */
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
/* C leaves the order in which arguments are evaluated open. So at most one argument may emit or intern anything, or the
 * module would depend on the C compiler. */
#define EMIT(builder, opcode, type, ...) emit(builder, opcode, type, OPERANDS(__VA_ARGS__))

/* For an instruction whose effect the caller knows better than the grammar, such as a load of a uniform. */
Id emit_with_effect(Builder *builder, Effect effect, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);

/* A core opcode or an extended instruction. */
Id emit_operation(Builder *builder, Operation operation, Id type, const uint32_t *operands, uint32_t count);

/* Appends exactly this instruction, without folding or sharing it. */
Instruction *append_instruction(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);

/* For a pass that copies a function. Appends an existing pure instruction whose operands have changed, or replaces it
 * if it now folds or equals an earlier one. */
void fold_again(Builder *builder, Instruction *instruction);

/* A point that the builder can go back to. */
typedef struct {
    Id block;
    uint32_t instruction_count;
} BuilderMark;

BuilderMark mark_builder(Builder *builder);
/* Discards every instruction that has been appended since the mark. */
void rewind_builder(Builder *builder, BuilderMark mark);

/* Ends the current block. */
void terminate(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count);
Id new_label(Builder *builder);
void place_label(Builder *builder, Id label);

/* begin_region returns the enclosing region, which end_region goes back to. */
uint32_t begin_region(Builder *builder);
void end_region(Builder *builder, uint32_t outer);
/* Whether the instruction is known to dominate the next one to be emitted, which may therefore use its result. */
bool dominates_insertion_point(const Builder *builder, const Instruction *instruction);

/* A Function variable of the current function. `initializer` is a constant or 0. */
Id new_local(Builder *builder, Id type, Id initializer);

/* The type of part `index` of a vector, matrix, array, struct or cooperative matrix type. */
Id part_type_id(const Module *module, Id type, uint32_t index);
Id emit_extract(Builder *builder, Id composite, uint32_t index);

/* The value with FLAG_NONUNIFORM, as nonuniformEXT(value) gives it. */
Id emit_nonuniform(Builder *builder, Id value);
/* A vector of `size` copies of a scalar. Any other value, or a size of 1, gives the value as it is. */
Id emit_splat(Builder *builder, Id value, uint32_t size);

#endif
