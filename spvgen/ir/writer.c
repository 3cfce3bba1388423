/* The binary form of a swept module (SPIR-V, 2.3 and 2.4). */
#include "spvgen/ir/module.h"

/* 0 is the id for a tool that Khronos has not registered. */
enum { GENERATOR_WORD = 0, MOST_INSTRUCTION_WORDS = 0xffff };

typedef struct {
    const Module *module;
    Words words;
} Writer;

static void write_instruction(Writer *writer, SpvOp opcode, Id type, Id id, const uint32_t *operands, uint32_t count)
{
    uint32_t size = 1 + (type != 0) + (id != 0) + count;
    if (size > MOST_INSTRUCTION_WORDS)
        report_fatal(writer->module->context, NO_RANGE, "the shader needs an %s of %u words, past SPIR-V's limit of %d",
                     grammar_text + opcode_row(opcode)->name, size, MOST_INSTRUCTION_WORDS);
    RESERVE(writer->module->arena, &writer->words, size);
    uint32_t *out = writer->words.items + writer->words.count;
    writer->words.count += size;
    *out++ = size << SpvWordCountShift | opcode;
    if (type)
        *out++ = type;
    if (id)
        *out++ = id;
    for (uint32_t i = 0; i < count; i++)
        out[i] = operands[i];
}

static void write_list(Writer *writer, const Instructions *list)
{
    FOR_EACH(entry, list)
        write_instruction(writer, (*entry)->opcode, (*entry)->type, (*entry)->id, (*entry)->operands, (*entry)->count);
}

/* Before SPIR-V 1.4 the interface lists only inputs and outputs. */
static void write_entry_point(Writer *writer)
{
    const Module *module = writer->module;
    Words operands = {0};
    PUSH(module->arena, &operands, module->execution_model);
    PUSH(module->arena, &operands, module->entry_point);
    append_string(module->arena, &operands, module->entry_point_name);
    FOR_EACH(entry, &module->globals) {
        const Instruction *global = *entry;
        if (global->opcode == SpvOpVariable &&
            (spirv_version(module) >= 14 || global->operands[0] == SpvStorageClassInput ||
             global->operands[0] == SpvStorageClassOutput))
            PUSH(module->arena, &operands, global->id);
    }
    write_instruction(writer, SpvOpEntryPoint, 0, 0, operands.items, operands.count);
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
                write_instruction(writer, SpvOpDecorate, 0, 0, OPERANDS((*entry)->id, decorations[i][1]));
    }
}

static void write_preamble(Writer *writer)
{
    const Module *module = writer->module;
    FOR_EACH(capability, &module->capabilities)
        write_instruction(writer, SpvOpCapability, 0, 0, capability, 1);
    FOR_EACH(extension, &module->extensions) {
        Words name = {0};
        append_string(module->arena, &name, *extension);
        write_instruction(writer, SpvOpExtension, 0, 0, name.items, name.count);
    }
    write_list(writer, &module->imports);
    bool has_addresses = has_capability(module, SpvCapabilityPhysicalStorageBufferAddresses);
    write_instruction(writer, SpvOpMemoryModel, 0, 0,
                      OPERANDS(has_addresses ? SpvAddressingModelPhysicalStorageBuffer64 : SpvAddressingModelLogical,
                               module->memory_model));
    write_entry_point(writer);
    write_list(writer, &module->modes);
}

Words write_module(const Module *module)
{
    Writer writer = {module, {0}};
    const uint32_t header[] = {SpvMagicNumber, 0x10000 | spirv_version(module) % 10 << 8, GENERATOR_WORD,
                               module->definitions.count, 0};
    RESERVE(module->arena, &writer.words,
            128 + 6 * (size_t)(module->definitions.count + module->names.count + module->annotations.count));
    memcpy(writer.words.items, header, sizeof header);
    writer.words.count = COUNT_OF(header);
    write_preamble(&writer);
    write_list(&writer, &module->sources);
    write_list(&writer, &module->names);
    write_list(&writer, &module->annotations);
    write_flag_decorations(&writer);
    write_list(&writer, &module->globals);
    FOR_EACH(code, &module->functions) {
        write_list(&writer, &(*code)->prologue);
        write_list(&writer, &(*code)->body);
        write_instruction(&writer, SpvOpFunctionEnd, 0, 0, NULL, 0);
    }
    return writer.words;
}
