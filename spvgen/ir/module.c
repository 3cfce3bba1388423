#include "spvgen/ir/module.h"

#include "base/assert.h"
#include "base/hash.h"

Module *new_module(Context *context)
{
    Module *module = NEW(context->arena, Module);
    module->context = context;
    module->arena = context->arena;
    module->memory_model = SpvMemoryModelGLSL450;
    module->shared_capacity = 256;
    module->shared = NEW_ARRAY(module->arena, Instruction *, module->shared_capacity);
    RESERVE(module->arena, &module->definitions, 256);
    RESERVE(module->arena, &module->globals, 64);
    RESERVE(module->arena, &module->annotations, 32);
    RESERVE(module->arena, &module->names, 32);
    PUSH(module->arena, &module->definitions, NEW(module->arena, Instruction));
    return module;
}

void assign_id(Module *module, Instruction *instruction)
{
    instruction->id = module->definitions.count;
    PUSH(module->arena, &module->definitions, instruction);
}

Instruction *new_instruction(Module *module, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    const OpcodeRow *row = opcode_row(opcode);
    Instruction *instruction = arena_reserve(module->arena, sizeof(Instruction) + count * sizeof(uint32_t));
    *instruction = (Instruction){
        .opcode = (uint16_t)opcode, .type = row->has_type ? type : 0, .count = count, .effect = row->effect};
    for (uint32_t i = 0; i < count; i++)
        instruction->operands[i] = operands[i];
    instruction->literals = find_literals(opcode, operands, count);
    module->cost += 1 + row->has_type + row->has_result + count;
    if (row->has_result)
        assign_id(module, instruction);
    return instruction;
}

Instruction *add_instruction(Module *module, Instructions *list, SpvOp opcode, Id type, const uint32_t *operands,
                             uint32_t count)
{
    PUSH(module->arena, list, new_instruction(module, opcode, type, operands, count));
    return LAST(list);
}

void replace_instruction(Instruction *instruction, Id replacement)
{
    ASSERT(replacement && replacement != instruction->id); /* or resolve would never end */
    instruction->flags |= FLAG_REPLACED;
    instruction->effect = EFFECT_PURE;
    instruction->replacement = replacement;
}

Id trivial_phi_value(const Module *module, const Instruction *phi)
{
    Id only = 0;
    for (uint32_t i = 0; i < phi->count; i += 2) {
        Id value = resolve(module, phi->operands[i]);
        if (value != phi->id && only && value != only)
            return 0;
        only = value == phi->id ? only : value;
    }
    return only;
}

/* SPIR-V, 2.2.1: four bytes to a word, the first lowest, and always a NUL at the end. */
void append_string(Arena *arena, Words *words, const char *text)
{
    size_t length = strlen(text), count = length / 4 + 1;
    RESERVE(arena, words, count);
    uint32_t *out = words->items + words->count;
    for (; length >= 4; length -= 4, text += 4)
        *out++ = (uint32_t)four_bytes(text);
    *out = (uint32_t)few_bytes(text, length);
    words->count += (uint32_t)count;
}

uint32_t hash_instruction(SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    uint64_t sum = type;
    for (uint32_t i = 0; i < count; i++)
        sum = (sum << 23 | sum >> 41) * 31 + operands[i];
    return hash_combine(opcode, sum);
}

static bool has_operands(const Instruction *instruction, const uint32_t *operands, uint32_t count)
{
    uint32_t differences = 0;
    for (uint32_t i = 0; i < count; i++)
        differences |= instruction->operands[i] ^ operands[i];
    return !differences;
}

Instruction *find_shared(const Module *module, uint32_t hash, SpvOp opcode, Id type, const uint32_t *operands,
                         uint32_t count)
{
    Instruction *known = module->shared[hash & (module->shared_capacity - 1)];
    while (known && (known->hash != hash || known->opcode != opcode || known->type != type || known->count != count ||
                     !has_operands(known, operands, count)))
        known = known->next_shared;
    return known;
}

static void link_shared(Module *module, Instruction *instruction)
{
    Instruction **bucket = &module->shared[instruction->hash & (module->shared_capacity - 1)];
    instruction->next_shared = *bucket;
    *bucket = instruction;
}

static void grow_shared(Module *module)
{
    Instruction **old = module->shared;
    uint32_t old_capacity = module->shared_capacity;
    module->shared_capacity = old_capacity * 4;
    module->shared = NEW_ARRAY(module->arena, Instruction *, module->shared_capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        for (Instruction *instruction = old[i], *next; instruction; instruction = next) {
            next = instruction->next_shared;
            link_shared(module, instruction);
        }
}

void unshare_instruction(Module *module, const Instruction *instruction)
{
    Instruction **link = &module->shared[instruction->hash & (module->shared_capacity - 1)];
    while (*link && *link != instruction)
        link = &(*link)->next_shared;
    if (*link) {
        *link = instruction->next_shared;
        module->shared_count--;
    }
}

/* The table holds only the latest of equal instructions, so that an expression repeated in many arms does not make a
 * long chain in its bucket. */
void share_instruction(Module *module, Instruction *instruction, uint32_t hash, const Instruction *stale)
{
    if (module->shared_count >= module->shared_capacity)
        grow_shared(module);
    if (stale)
        unshare_instruction(module, stale);
    module->shared_count++;
    instruction->hash = hash;
    link_shared(module, instruction);
}

Instruction *intern_global(Module *module, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    uint32_t hash = hash_instruction(opcode, type, operands, count);
    Instruction *instruction = find_shared(module, hash, opcode, type, operands, count);
    if (!instruction) {
        instruction = add_instruction(module, &module->globals, opcode, type, operands, count);
        instruction->effect = EFFECT_PURE;
        share_instruction(module, instruction, hash, NULL);
    }
    return instruction;
}

/* Room for the operands of most names and decorations, so that building them allocates nothing. */
#define SMALL_WORDS(name)                                                                                              \
    uint32_t name##_room[16];                                                                                          \
    Words name = {name##_room, 0, COUNT_OF(name##_room)}

Id import_set(Module *module, const char *name)
{
    SMALL_WORDS(words);
    append_string(module->arena, &words, name);
    FOR_EACH(import, &module->imports)
        if ((*import)->count == words.count &&
            memcmp((*import)->operands, words.items, words.count * sizeof(uint32_t)) == 0)
            return (*import)->id;
    Instruction *import = add_instruction(module, &module->imports, SpvOpExtInstImport, 0, words.items, words.count);
    import->effect = EFFECT_PURE;
    if (strncmp(name, "NonSemantic.", strlen("NonSemantic.")) == 0 && spirv_version(module) < 16)
        need_extension(module, import->id, SPIRV_EXTENSION_KHR_non_semantic_info);
    return import->id;
}

static void add_name(Module *module, SpvOp opcode, const uint32_t *target, uint32_t count, const char *name)
{
    if (module->context->options.strip_names || strlen(name) > MOST_STRING_LENGTH)
        return;
    SMALL_WORDS(words);
    /* Not copy_bytes: with AddressSanitizer, GCC 12 falsely warns that it overruns the 16 words. */
    for (; words.count < count; words.count++)
        words.items[words.count] = target[words.count];
    append_string(module->arena, &words, name);
    add_instruction(module, &module->names, opcode, 0, words.items, words.count);
}

void name_id(Module *module, Id target, const char *name)
{
    add_name(module, SpvOpName, OPERANDS(target), name);
}

void name_member(Module *module, Id target, uint32_t member, const char *name)
{
    add_name(module, SpvOpMemberName, OPERANDS(target, member), name);
}

/* Tools such as spirv-cross take the version to write from OpSource, and assume GLSL 450 without it. */
static bool states_usual_source(const Instruction *instruction)
{
    return instruction->opcode == SpvOpSource && instruction->operands[0] == SpvSourceLanguageGLSL &&
           instruction->operands[1] == 450;
}

void strip_names(Module *module)
{
    module->names.count = 0;
    uint32_t kept = 0;
    FOR_EACH(entry, &module->sources)
        if (!states_usual_source(*entry) || module->debug)
            module->sources.items[kept++] = *entry;
    module->sources.count = kept;
}

static void add_annotation(Module *module, SpvOp opcode, const uint32_t *target, uint32_t target_count,
                           const uint32_t *operands, uint32_t count)
{
    SMALL_WORDS(words);
    RESERVE(module->arena, &words, target_count + count);
    copy_bytes(words.items, target, target_count * sizeof(uint32_t));
    copy_bytes(words.items + target_count, operands, count * sizeof(uint32_t));
    add_instruction(module, &module->annotations, opcode, 0, words.items, target_count + count);
}

void decorate(Module *module, Id target, const uint32_t *operands, uint32_t count)
{
    add_annotation(module, SpvOpDecorate, OPERANDS(target), operands, count);
}

void decorate_member(Module *module, Id target, uint32_t member, const uint32_t *operands, uint32_t count)
{
    add_annotation(module, SpvOpMemberDecorate, OPERANDS(target, member), operands, count);
}

void need_capability(Module *module, Id user, SpvCapability capability)
{
    PUSH(module->arena, &module->needs, (ConditionalNeed){user, {DECLARED_CAPABILITY, capability}});
}

void need_extension(Module *module, Id user, SpirvExtension extension)
{
    PUSH(module->arena, &module->needs, (ConditionalNeed){user, {DECLARED_EXTENSION, extension}});
}

void need_declared(Module *module, Id user, uint16_t declares)
{
    for (const DeclaredRow *row = &declared_rows[declares]; row->kind; row++)
        PUSH(module->arena, &module->needs, (ConditionalNeed){user, *row});
}
