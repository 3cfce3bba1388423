/* Writes the binary form of a swept module (SPIR-V, 2.3 and 2.4). Ids are renumbered in the order of their definitions,
 * because most of the ids that lowering made are dead, and drivers size their tables by the header's id bound. */
#include "spvgen/ir/module.h"

/* 0 is the id for a tool that Khronos has not registered. */
enum { GENERATOR_WORD = 0, MOST_INSTRUCTION_WORDS = 0xffff };

typedef struct {
    const Module *module;
    Words words;
    Id *numbers; /* by id: the new id */
    uint32_t bound;
    size_t size; /* an upper bound on the words that the numbered lists take */
} Writer;

static void number_list(Writer *writer, const Instructions *list)
{
    uint32_t bound = writer->bound;
    FOR_EACH(entry, list) {
        Id id = (*entry)->id;
        writer->size += 3 + (*entry)->count;
        writer->numbers[id] = id ? bound++ : 0;
    }
    writer->bound = bound;
}

static void number_ids(Writer *writer)
{
    const Module *module = writer->module;
    number_list(writer, &module->imports);
    number_list(writer, &module->sources);
    number_list(writer, &module->names);
    number_list(writer, &module->annotations);
    number_list(writer, &module->globals);
    FOR_EACH(code, &module->functions) {
        number_list(writer, &(*code)->prologue);
        number_list(writer, &(*code)->body);
    }
    check_limit(module->context, NO_RANGE, "ids", writer->bound - 1, MOST_IDS);
}

/* Writes the word that holds the opcode and length, and returns room for the `count` words after it. */
static inline uint32_t *begin_instruction(Writer *writer, SpvOp opcode, uint32_t count)
{
    uint32_t size = 1 + count;
    if (size > MOST_INSTRUCTION_WORDS)
        report_fatal(writer->module->context, NO_RANGE, "the shader needs an %s of %u words, past SPIR-V's limit of %d",
                     grammar_text + opcode_row(opcode)->name, size, MOST_INSTRUCTION_WORDS);
    RESERVE(writer->module->arena, &writer->words, size);
    uint32_t *out = writer->words.items + writer->words.count;
    writer->words.count += size;
    *out = size << SpvWordCountShift | opcode;
    return out + 1;
}

static void write_words(Writer *writer, SpvOp opcode, const uint32_t *words, uint32_t count)
{
    copy_bytes(begin_instruction(writer, opcode, count), words, count * sizeof(uint32_t));
}

static inline void write_instruction(Writer *writer, const Instruction *instruction)
{
    const Id *numbers = writer->numbers, type = instruction->type, id = instruction->id;
    uint32_t count = instruction->count;
    uint32_t *out = begin_instruction(writer, instruction->opcode, (type != 0) + (id != 0) + count);
    if (type)
        *out++ = numbers[type];
    if (id)
        *out++ = numbers[id];
    LiteralMask literals = instruction->literals;
    for (uint32_t i = 0; i < count; i++, literals = later_literals(literals))
        out[i] = literals & 1 ? instruction->operands[i] : numbers[instruction->operands[i]];
    if (instruction->opcode != SpvOpSwitch)
        return;
    for (uint32_t stride = case_stride(writer->module, instruction), i = 1 + stride; i < count; i += stride)
        out[i] = numbers[out[i]];
}

static void write_list(Writer *writer, const Instructions *list)
{
    FOR_EACH(entry, list)
        write_instruction(writer, *entry);
}

/* Before SPIR-V 1.4 the interface lists only inputs and outputs. */
static void write_entry_point(Writer *writer)
{
    const Module *module = writer->module;
    Words operands = {0};
    RESERVE(module->arena, &operands, 32);
    PUSH(module->arena, &operands, module->execution_model);
    PUSH(module->arena, &operands, writer->numbers[module->entry_point]);
    append_string(module->arena, &operands, module->entry_point_name);
    FOR_EACH(entry, &module->globals) {
        const Instruction *global = *entry;
        if ((global->opcode == SpvOpVariable || global->opcode == SpvOpUntypedVariableKHR) &&
            (spirv_version(module) >= 14 || global->operands[0] == SpvStorageClassInput ||
             global->operands[0] == SpvStorageClassOutput))
            PUSH(module->arena, &operands, writer->numbers[global->id]);
    }
    write_words(writer, SpvOpEntryPoint, operands.items, operands.count);
}

static void write_flag_decorations(Writer *writer)
{
    static const uint16_t decorations[][2] = {{FLAG_RELAXED, SpvDecorationRelaxedPrecision},
                                              {FLAG_NONUNIFORM, SpvDecorationNonUniform},
                                              {FLAG_PRECISE, SpvDecorationNoContraction}};
    FOR_EACH(entry, &writer->module->definitions) {
        uint8_t flags = (*entry)->flags;
        if (!(flags & (FLAG_RELAXED | FLAG_NONUNIFORM | FLAG_PRECISE)) || !(flags & FLAG_LIVE))
            continue;
        for (size_t i = 0; i < COUNT_OF(decorations); i++)
            if (flags & decorations[i][0])
                write_words(writer, SpvOpDecorate, OPERANDS(writer->numbers[(*entry)->id], decorations[i][1]));
    }
}

static void write_preamble(Writer *writer)
{
    const Module *module = writer->module;
    FOR_EACH(capability, &module->capabilities)
        write_words(writer, SpvOpCapability, capability, 1);
    FOR_EACH(extension, &module->extensions) {
        Words name = {0};
        append_string(module->arena, &name, *extension);
        write_words(writer, SpvOpExtension, name.items, name.count);
    }
    write_list(writer, &module->imports);
    bool has_addresses = has_capability(module, SpvCapabilityPhysicalStorageBufferAddresses);
    write_words(writer, SpvOpMemoryModel,
                OPERANDS(has_addresses ? SpvAddressingModelPhysicalStorageBuffer64 : SpvAddressingModelLogical,
                         module->memory_model));
    if (module->entry_point)
        write_entry_point(writer);
    write_list(writer, &module->modes);
}

Words write_module(const Module *module)
{
    Writer writer = {.module = module, .numbers = NEW_ARRAY(module->arena, Id, module->definitions.count), .bound = 1};
    number_ids(&writer);
    const uint32_t header[] = {SpvMagicNumber, 0x10000 | spirv_version(module) % 10 << 8, GENERATOR_WORD, writer.bound,
                               0};
    writer.words.capacity = (uint32_t)(256 + writer.size + module->globals.count + module->functions.count);
    writer.words.items = arena_reserve(module->arena, writer.words.capacity * sizeof(uint32_t));
    copy_bytes(writer.words.items, header, sizeof header);
    writer.words.count = COUNT_OF(header);
    write_preamble(&writer);
    write_list(&writer, &module->sources);
    write_list(&writer, &module->names);
    write_list(&writer, &module->processes);
    write_list(&writer, &module->annotations);
    if (module->has_relaxed || module->has_nonuniform || module->precise_values.count)
        write_flag_decorations(&writer);
    write_list(&writer, &module->globals);
    FOR_EACH(code, &module->functions) {
        write_list(&writer, &(*code)->prologue);
        write_list(&writer, &(*code)->body);
        begin_instruction(&writer, SpvOpFunctionEnd, 0);
    }
    return writer.words;
}
