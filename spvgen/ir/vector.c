/* Swizzles, insertions and constructions of vectors. Each component of the result is traced back to where it was
 * computed, and the result is then made from those origins in one instruction, which leaves the steps in between dead:
 *
 *     vec4(a.x, a.y, b.zw).wzx        is one OpVectorShuffle of b and a
 */
#include "spvgen/ir/simplify.h"

/* Where a component is available: as the id `scalar`, as component `index` of `vector`, or both. An absent id is 0. */
typedef struct {
    Id scalar, vector;
    uint32_t index;
} Origin;

/* The vector to be made. */
typedef struct {
    Id type;
    uint32_t size;
    Origin origins[4];
} Recipe;

static uint32_t size_of(const Module *module, Id value)
{
    const Instruction *type = definition(module, type_of(module, value));
    return type->opcode == SpvOpTypeVector ? type->operands[1] : 1;
}

static Origin trace_scalar(const Module *module, Id scalar)
{
    const Instruction *source = definition(module, scalar);
    bool is_component = source->opcode == SpvOpCompositeExtract && source->count == 2 &&
                        is_vector_type(module, type_of(module, source->operands[0]));
    return is_component ? (Origin){scalar, source->operands[0], source->operands[1]} : (Origin){scalar, 0, 0};
}

/* The operand that an insertion, shuffle or construction takes component `*index` from, and the index there. */
static Id step_back(const Module *module, SpvOp opcode, const uint32_t *operands, uint32_t *index)
{
    if (opcode == SpvOpCompositeInsert)
        return operands[operands[2] == *index ? 0 : 1];
    if (opcode == SpvOpVectorShuffle)
        *index = operands[2 + *index];
    while (*index >= size_of(module, *operands))
        *index -= size_of(module, *operands++);
    return *operands;
}

static Origin trace(Module *module, Id value, uint32_t index)
{
    for (int steps = 0; size_of(module, value) > 1; steps++) {
        const Instruction *source = definition(module, value);
        if (source->opcode == SpvOpUndef)
            return (Origin){undefined_id(module, part_type_id(module, source->type, 0)), 0, 0};
        bool moves = source->opcode == SpvOpCompositeInsert || source->opcode == SpvOpVectorShuffle;
        if (steps == LONGEST_SEARCH || !(moves || is_construction(module, source)))
            return (Origin){0, value, index};
        value = step_back(module, source->opcode, source->operands, &index);
    }
    return trace_scalar(module, value);
}

Id simplify_component(Builder *builder, const Request *request)
{
    Origin origin = trace(builder->module, request->operands[0], request->operands[1]);
    if (origin.scalar || origin.vector == request->operands[0])
        return origin.scalar;
    return emit_simplified(builder,
                           &(Request){SpvOpCompositeExtract, request->type, OPERANDS(origin.vector, origin.index)});
}

/* Whether the components from `first` on begin with the whole of some vector. */
static bool has_whole_vector(const Module *module, const Recipe *recipe, uint32_t first)
{
    Id vector = recipe->origins[first].vector;
    if (!vector || first + size_of(module, vector) > recipe->size)
        return false;
    for (uint32_t i = 0; i < size_of(module, vector); i++)
        if (recipe->origins[first + i].vector != vector || recipe->origins[first + i].index != i)
            return false;
    return true;
}

/* Makes the vector from scalars and whole vectors, or returns 0. A scalar that was extracted from a vector is allowed
 * only with `may_use_extractions`, because a shuffle would save that extraction. */
static Id make_by_construction(Builder *builder, const Recipe *recipe, bool may_use_extractions)
{
    Id parts[4] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < recipe->size; i += size_of(builder->module, parts[count++])) {
        const Origin *origin = &recipe->origins[i];
        if (has_whole_vector(builder->module, recipe, i))
            parts[count] = origin->vector;
        else if (origin->scalar && (may_use_extractions || !origin->vector))
            parts[count] = origin->scalar;
        else
            return 0;
    }
    return count == 1 ? parts[0]
                      : emit_simplified(builder, &(Request){SpvOpCompositeConstruct, recipe->type, parts, count});
}

/* Gathers the constant components, if there are any, in one constant vector. */
static void gather_constants(Module *module, Recipe *recipe)
{
    Constant *gathered = NULL;
    for (uint32_t i = 0; i < recipe->size; i++) {
        const Constant *constant = constant_of(module, recipe->origins[i].scalar);
        if (constant && !gathered)
            gathered = new_constant(module->arena, definition(module, recipe->type)->source_type);
        if (constant)
            gathered->bits[i] = constant->bits[0];
    }
    Id vector = gathered ? numeric_constant_id(module, gathered) : 0;
    for (uint32_t i = 0; vector && i < recipe->size; i++)
        if (constant_of(module, recipe->origins[i].scalar))
            recipe->origins[i] = (Origin){0, vector, i};
}

/* Returns 0 unless every component comes from one of two vectors. */
static Id make_by_shuffle(Builder *builder, Recipe recipe)
{
    gather_constants(builder->module, &recipe);
    uint32_t operands[6] = {recipe.origins[0].vector, recipe.origins[0].vector};
    for (uint32_t i = 0; i < recipe.size; i++) {
        const Origin *origin = &recipe.origins[i];
        if (operands[1] == operands[0])
            operands[1] = origin->vector;
        if (!origin->vector || (origin->vector != operands[0] && origin->vector != operands[1]))
            return 0;
        operands[2 + i] = origin->index + (origin->vector == operands[0] ? 0 : size_of(builder->module, operands[0]));
    }
    return emit_simplified(builder, &(Request){SpvOpVectorShuffle, recipe.type, operands, 2 + recipe.size});
}

Id simplify_vector(Builder *builder, const Request *request)
{
    Module *module = builder->module;
    Recipe recipe = {request->type, definition(module, request->type)->operands[1], {{0}}};
    if (recipe.size > COUNT_OF(recipe.origins))
        return 0;
    for (uint32_t i = 0; i < recipe.size; i++) {
        uint32_t index = i;
        Id operand = step_back(module, request->opcode, request->operands, &index);
        recipe.origins[i] = trace(module, operand, index);
    }
    Id made = make_by_construction(builder, &recipe, false);
    if (!made)
        made = make_by_shuffle(builder, recipe);
    return made ? made : make_by_construction(builder, &recipe, true);
}
