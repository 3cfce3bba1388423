/* Randomness, and the outline of a program: its types, buffers, constants, globals and functions. */
#include "tests/differential/generator.h"

#include "tests/differential/model.h"

enum { MOST_SCALARS_IN_TYPE = 12 };

/* SplitMix64. */
uint64_t random_bits(Generator *generator)
{
    uint64_t bits = generator->random_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

unsigned below(Generator *generator, unsigned limit)
{
    return (unsigned)((random_bits(generator) >> 32) * limit >> 32);
}

bool chance(Generator *generator, unsigned percent)
{
    return below(generator, 100) < percent;
}

/* Mostly small, so that comparisons go both ways and algebraic identities apply; otherwise extreme or arbitrary. */
static Number random_number(Generator *generator, Scalar scalar)
{
    if (scalar == BOOL)
        return below(generator, 2);
    if (scalars[scalar].family == FLOATS || chance(generator, 65))
        return wrap(scalar, (Number)below(generator, 9) - 2);
    uint64_t top_bit = (uint64_t)1 << (8 * scalars[scalar].bytes - 1);
    return wrap(scalar, (Number)(chance(generator, 25) ? top_bit - below(generator, 2) : random_bits(generator)));
}

Number *random_numbers(Generator *generator, const Type *type)
{
    Number *numbers = NEW_ARRAY(generator->arena, Number, type->scalar_count);
    for (unsigned i = 0; i < type->scalar_count; i++)
        numbers[i] = random_number(generator, scalar_at(type, i));
    return numbers;
}

/* All names have the same length, so that the reducer can search the text for one without matching part of another. */
Variable *new_variable(Generator *generator, const Type *type)
{
    Variable *variable = NEW(generator->arena, Variable);
    *variable = (Variable){arena_format(generator->arena, "v%03u", generator->name_count++), type};
    return variable;
}

static const Type *random_aggregate(Generator *generator)
{
    const Type *parts[MOST_PARTS] = {PICK(generator, &generator->palette)};
    unsigned count = 2 + below(generator, 2), scalar_count = parts[0]->scalar_count;
    bool is_array = chance(generator, 45);
    for (unsigned i = 1; i < count; i++) {
        parts[i] = is_array ? parts[0] : PICK(generator, &generator->palette);
        scalar_count += parts[i]->scalar_count;
    }
    if (scalar_count > MOST_SCALARS_IN_TYPE)
        return random_aggregate(generator);
    return is_array ? array_of(generator->program, parts[0], count) : struct_of(generator->program, parts, count);
}

static void choose_palette(Generator *generator)
{
    Program *program = generator->program;
    Scalar chosen[] = {INT, UINT, BOOL, INT, INT};
    for (unsigned i = 3; i < COUNT_OF(chosen); i++)
        do
            chosen[i] = below(generator, SCALAR_COUNT);
        while (program->stores_narrow_only && scalars[chosen[i]].bytes < 4);
    for (unsigned i = 0; i < COUNT_OF(chosen); i++)
        PUSH(generator->arena, &generator->palette, vector_of(program, chosen[i], 1));
    for (unsigned i = 0; i < 2; i++) {
        Scalar scalar = chosen[below(generator, COUNT_OF(chosen))];
        PUSH(generator->arena, &generator->palette, vector_of(program, scalar, 2 + below(generator, 3)));
    }
    if (chance(generator, 35)) {
        unsigned columns = 2 + below(generator, 2), rows = 2 + below(generator, 3);
        PUSH(generator->arena, &generator->palette, matrix_of(program, columns, rows));
        PUSH(generator->arena, &generator->palette, vector_of(program, FLOAT, rows));
    }
    for (unsigned i = 0; i < 3; i++)
        PUSH(generator->arena, &generator->palette, random_aggregate(generator));
}

static Variable *add_member(Generator *generator, unsigned block_index, const Type *type)
{
    Arena *arena = generator->arena;
    Variable *member = new_variable(generator, type);
    member->initial = random_numbers(generator, type);
    PUSH(arena, &generator->program->blocks[block_index].members, member);
    if (block_index == REFERENCED_BLOCK)
        member->name = arena_format(arena, "first.%s", member->name);
    return member;
}

static void add_visible_member(Generator *generator, unsigned block_index, const Type *type)
{
    Arena *arena = generator->arena;
    Variable *member = add_member(generator, block_index, type);
    PUSH(arena, &generator->scope, member);
    if (block_index != REFERENCED_BLOCK)
        return;
    Variable *alias = NEW(arena, Variable);
    *alias = (Variable){arena_format(arena, "second%s", strchr(member->name, '.')), type, .alias = member};
    PUSH(arena, &generator->scope, alias);
}

static void add_narrow_member(Generator *generator, unsigned block_index)
{
    static const Scalar narrow[] = {INT8, UINT8, INT16, UINT16, FLOAT16};
    Scalar scalar = narrow[below(generator, COUNT_OF(narrow))];
    const Type *type = vector_of(generator->program, scalar, chance(generator, 60) ? 1 : 2 + below(generator, 3));
    PUSH(generator->arena, &generator->narrow_members, add_member(generator, block_index, type));
}

/* Every block has a member of the last aggregate type, which invites copies between layouts. */
static void add_blocks(Generator *generator)
{
    add_member(generator, 0, vector_of(generator->program, UINT, 1)); /* receives the trace */
    for (unsigned i = 0; i < BLOCK_COUNT; i++) {
        generator->program->blocks[i].packing = below(generator, 3);
        generator->program->blocks[i].row_major = chance(generator, 40);
        unsigned shared_position = below(generator, 2);
        for (unsigned position = 0; position < 2; position++)
            add_visible_member(generator, i,
                               position == shared_position ? LAST(&generator->palette)
                                                           : PICK(generator, &generator->palette));
        if (generator->program->stores_narrow_only)
            add_narrow_member(generator, i);
    }
}

static void add_specialization_constants(Generator *generator)
{
    for (unsigned count = below(generator, 3); count > 0; count--) {
        Scalar scalar = below(generator, FLOAT);
        Variable *constant = new_variable(generator, vector_of(generator->program, scalar, 1));
        constant->initial = random_numbers(generator, vector_of(generator->program, scalar, 2));
        constant->read_only = true;
        PUSH(generator->arena, &generator->program->specialization_constants, constant);
        PUSH(generator->arena, &generator->scope, constant);
    }
}

static void add_globals(Generator *generator)
{
    Statements *globals = &generator->program->globals;
    Expression *zero = literal_of(generator, UINT, 0);
    generator->trace = add_declaration(generator, globals, zero->type, zero);
    generator->scope.count--;
    for (unsigned count = 1 + below(generator, 3); count > 0; count--) {
        const Type *type = PICK(generator, &generator->palette);
        Variable *global = add_declaration(generator, globals, type, random_expression(generator, type, 2));
        global->is_const = global->read_only = chance(generator, 40);
    }
    if (chance(generator, 25))
        add_declaration(generator, globals, PICK(generator, &generator->palette), NULL)->is_shared = true;
}

void neutralize(Program *program, Expression *expression)
{
    const Type *type = expression->type ? expression->type : vector_of(program, INT, 1);
    Number *ones = NEW_ARRAY(program->arena, Number, type->scalar_count);
    for (unsigned i = 0; i < type->scalar_count; i++)
        ones[i] = 1;
    *expression = (Expression){EXPRESSION_LITERAL, type, .numbers = ones};
}

static void cut_out_undefined_parts(Program *program)
{
    for (Fault fault; !run_model(program, &fault);)
        if (fault.expression)
            neutralize(program, fault.expression);
        else
            fault.loop->removed = true;
}

Program *generate_program(Arena *arena, uint64_t seed)
{
    Program *program = NEW(arena, Program);
    program->arena = arena;
    program->vulkan_minor_version = 1 + seed % 2;
    Generator generator = {arena, program, seed};
    program->stores_narrow_only = chance(&generator, 20);
    choose_palette(&generator);
    add_blocks(&generator);
    add_specialization_constants(&generator);
    add_globals(&generator);
    for (unsigned count = below(&generator, 3); count > 0; count--)
        PUSH(arena, &generator.functions, add_function(&generator, false));
    program->main = add_function(&generator, true);
    cut_out_undefined_parts(program);
    return program;
}
