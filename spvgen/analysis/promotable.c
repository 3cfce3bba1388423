#include "spvgen/analysis/promotable.h"

#include "spvgen/ir/structure.h"

/* More would not fit a GPU's registers. */
enum { MOST_PROMOTED_SCALARS = 64 };

/* At worst, promotion makes a phi operand for each cell on each edge to a merge block. A function may have this many,
 * plus two for each of its instructions, so that its size stays linear in the source. */
enum { FREE_PHI_OPERANDS = 1 << 16 };

typedef struct {
    Module *module;
    const Code **owners; /* by id: the one function that may use the variable, while that is a candidate */
    uint32_t *edges;     /* by label: the branches to it so far */
    Instructions *lists;
} Finder;

bool is_split(const Module *module, Id type)
{
    SpvOp opcode = definition(module, type)->opcode;
    return opcode == SpvOpTypeArray || opcode == SpvOpTypeStruct;
}

uint32_t cells_before(const Module *module, Id type, uint32_t part)
{
    const Instruction *declaration = definition(module, type);
    if (declaration->opcode == SpvOpTypeArray)
        return part * cell_count(module, declaration->operands[0]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < part; i++)
        count += cell_count(module, declaration->operands[i]);
    return count;
}

uint32_t cell_count(const Module *module, Id type)
{
    return is_split(module, type) ? cells_before(module, type, part_count(definition(module, type)->source_type)) : 1;
}

/* A variable with EFFECT_ACTS must stay in memory, because the shader has put decorations of its own on it. */
static bool is_candidate(const Module *module, const Instruction *instruction, bool includes_parameters)
{
    bool is_memory = instruction->opcode == SpvOpVariable
                         ? instruction->effect == EFFECT_OBSERVES
                         : includes_parameters && instruction->opcode == SpvOpFunctionParameter &&
                               definition(module, instruction->type)->opcode == SpvOpTypePointer;
    if (!is_memory || !is_private_memory(module, instruction->id))
        return false;
    const Type *type = definition(module, pointee_of(module, instruction->id))->source_type;
    return type && can_be_ssa_value(type) && type->scalar_count && type->scalar_count <= MOST_PROMOTED_SCALARS;
}

static void add_candidates(Finder *finder, uint32_t function, const Instructions *list, bool includes_parameters)
{
    Module *module = finder->module;
    FOR_EACH(entry, list) {
        if (!is_candidate(module, *entry, includes_parameters))
            continue;
        if (!finder->lists) {
            finder->lists = NEW_ARRAY(module->arena, Instructions, module->functions.count);
            finder->owners = NEW_ARRAY(module->arena, const Code *, module->definitions.count);
            finder->edges = NEW_ARRAY(module->arena, uint32_t, module->definitions.count);
        }
        PUSH(module->arena, &finder->lists[function], *entry);
        finder->owners[(*entry)->id] = module->functions.items[function];
    }
}

bool has_constant_path(const Module *module, const Instruction *chain)
{
    for (uint32_t i = 1; i < chain->count; i++)
        if (!constant_of(module, resolve(module, chain->operands[i])))
            return false;
    return definition(module, chain->operands[0])->opcode != SpvOpAccessChain;
}

/* Rules out each candidate that the instruction uses in any other way than a load or store with constant indices. */
static void check_uses(Finder *finder, const Code *code, const Instruction *instruction)
{
    const Module *module = finder->module;
    SpvOp opcode = instruction->opcode;
    bool is_plain_access = opcode == SpvOpLoad || opcode == SpvOpStore ||
                           (opcode == SpvOpAccessChain && has_constant_path(module, instruction));
    uint32_t count = opcode == SpvOpLoad || opcode == SpvOpStore || opcode == SpvOpAccessChain ? 1 : instruction->count;
    for (uint32_t i = 0; i < count; i++) {
        if (is_literal_operand(instruction->literals, i))
            continue;
        const Code **owner = &finder->owners[root_pointer(module, instruction->operands[i])];
        if (!is_plain_access || *owner != code)
            *owner = NULL;
    }
}

/* Rules out candidates by their uses in this function, and returns how many cells FREE_PHI_OPERANDS lets it
 * promote. The first two branches to a block are not counted, because the phis of a plain selection are bounded
 * by the stores in it. */
static uint32_t survey_function(Finder *finder, const Code *code)
{
    uint32_t edges = 1;
    FOR_EACH(entry, &code->body) {
        const Instruction *instruction = *entry;
        if (instruction->opcode == SpvOpBranch)
            edges += ++finder->edges[instruction->operands[0]] > 2;
        else if (instruction->opcode == SpvOpSwitch)
            edges += instruction->count / 2;
        else if (instruction->effect != EFFECT_PURE || instruction->opcode == SpvOpLoad ||
                 (instruction->opcode == SpvOpAccessChain && !(instruction->flags & FLAG_REPLACED)))
            check_uses(finder, code, instruction);
    }
    return edges > MOST_PHI_EDGES ? 0 : (FREE_PHI_OPERANDS + 2 * code->body.count) / edges;
}

static void keep_affordable(const Finder *finder, Instructions *list, uint32_t cells)
{
    uint32_t kept = 0;
    FOR_EACH(entry, list) {
        uint32_t needed = cell_count(finder->module, pointee_of(finder->module, (*entry)->id));
        if (!finder->owners[(*entry)->id] || needed > cells)
            continue;
        cells -= needed;
        list->items[kept++] = *entry;
    }
    list->count = kept;
}

Instructions *find_promotable(Module *module, bool includes_parameters)
{
    Finder finder = {module};
    uint32_t count = module->functions.count;
    for (uint32_t i = 0; i < count; i++) {
        const Instructions *prologue = &module->functions.items[i]->prologue;
        add_candidates(&finder, i, prologue, includes_parameters);
        if (prologue->items[0]->id == module->entry_point)
            add_candidates(&finder, i, &module->private_variables, false);
    }
    if (!finder.lists)
        return NULL;
    uint32_t *cells = arena_reserve(module->arena, count * sizeof *cells);
    for (uint32_t i = 0; i < count; i++)
        cells[i] = survey_function(&finder, module->functions.items[i]);
    for (uint32_t i = 0; i < count; i++)
        keep_affordable(&finder, &finder.lists[i], cells[i]);
    return finder.lists;
}
