/* The peephole rewrites that the builder tries on each pure instruction. Each returns the id of a value that equals the
 * request's, or 0 if it has no better way to compute it. The code does not grow: the value needs at most one
 * instruction besides those that the request already depended on. */
#ifndef SPVGEN_IR_SIMPLIFY_H
#define SPVGEN_IR_SIMPLIFY_H

#include "spvgen/ir/builder.h"

/* How many instructions a rewrite looks back through, so that a long run of insertions takes linear time. */
enum { LONGEST_SEARCH = 32 };

typedef Id Simplifier(Builder *builder, const Request *request);

/* vector.c: an extraction from a vector; an insertion, shuffle or construction that yields one. */
Simplifier simplify_component, simplify_vector;

/* composite.c: the same for every other composite. */
Simplifier simplify_extract, simplify_insert, simplify_construct;

/* algebra.c: any other instruction. */
Simplifier simplify_algebra;

/* builder.c: folds and shares a pure instruction, but does not simplify it again. */
Id emit_simplified(Builder *builder, const Request *request);

/* Whether it is an ordinary vector, of at most four components. One with more is a container. */
static inline bool is_vector_type(const Module *module, Id type)
{
    const Type *source = definition(module, type)->source_type;
    return source && source->kind == TYPE_VECTOR;
}

/* Whether the instruction builds a composite whose part i can be read from its operands. That is not so for every
 * container, which may be constructed from a single operand that fills all its components. */
static inline bool is_construction(const Module *module, const Instruction *instruction)
{
    if (instruction->opcode != SpvOpCompositeConstruct && instruction->opcode != SpvOpConstantComposite &&
        instruction->opcode != SpvOpSpecConstantComposite)
        return false;
    SpvOp type = definition(module, instruction->type)->opcode;
    const Type *source = definition(module, instruction->type)->source_type;
    if (source && source->is_counted)
        return instruction->count == source->scalar_count;
    return is_vector_type(module, instruction->type) || type == SpvOpTypeMatrix || type == SpvOpTypeArray ||
           type == SpvOpTypeStruct;
}

#endif
