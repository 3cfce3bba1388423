/* The rewrites that the builder tries on each pure instruction. Each returns an id that holds the request's value, made
 * with at most one new instruction that the request did not already depend on; or 0 if it knows no better way. */
#ifndef SPVGEN_IR_SIMPLIFY_H
#define SPVGEN_IR_SIMPLIFY_H

#include "spvgen/ir/builder.h"

/* How far back a search goes, so that a long run of insertions stays linear. */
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

/* One of GLSL's own, so of at most four components. A longer vector is a container. */
static inline bool is_vector_type(const Module *module, Id type)
{
    const Type *source = definition(module, type)->source_type;
    return source && source->kind == TYPE_VECTOR;
}

/* Whether its operands are its parts. The one operand of a container may be all of them. */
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
