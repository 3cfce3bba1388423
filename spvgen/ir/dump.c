/* Lists the functions in a form like spirv-dis's:
 *
 *     %9:
 *         %14 = OpIAdd int %12 (int 1)
 */
#include "spvgen/ir/inspect.h"
#include "spvgen/ir/structure.h"

static void dump_type(const Module *module, Id id, Text *out)
{
    const Instruction *type = definition(module, id);
    if (type->source_type) {
        text_format(module->arena, out, "%s", type_name(module->context, type->source_type));
    } else if (type->opcode == SpvOpTypePointer) {
        dump_type(module, type->operands[1], out);
        text_format(module->arena, out, "*");
    } else {
        text_format(module->arena, out, "%%%u", id);
    }
}

static void dump_scalar(Arena *arena, Scalar scalar, uint64_t bits, Text *out)
{
    if (is_float(scalar))
        text_format(arena, out, " %g", decode_float(scalar, bits));
    else if (scalar_category(scalar) == CATEGORY_SIGNED)
        text_format(arena, out, " %lld", (long long)sign_extend(scalar, bits));
    else
        text_format(arena, out, " %llu", (unsigned long long)bits);
}

static void dump_value(const Module *module, Id id, Text *out)
{
    const Constant *constant = constant_of(module, id);
    if (!constant) {
        text_format(module->arena, out, definition(module, id)->opcode == SpvOpUndef ? " undefined" : " %%%u", id);
        return;
    }
    text_format(module->arena, out, " (%s", type_name(module->context, constant->type));
    for (uint32_t i = 0; i < constant->type->scalar_count; i++)
        dump_scalar(module->arena, constant->type->scalar, constant->bits[i], out);
    text_format(module->arena, out, ")");
}

void dump_instruction(const Module *module, const Instruction *instruction, Text *out)
{
    if (instruction->id)
        text_format(module->arena, out, "%%%u = ", instruction->id);
    const OpcodeRow *row = opcode_row(instruction->opcode);
    if (row == opcode_rows)
        text_format(module->arena, out, "Op%u", instruction->opcode);
    else
        text_format(module->arena, out, "%s", grammar_text + row->name);
    if (instruction->type) {
        text_format(module->arena, out, " ");
        dump_type(module, instruction->type, out);
    }
    for (uint32_t i = 0; i < instruction->count; i++)
        if (is_literal_operand(instruction->literals, i) && !is_branch_target(module, instruction, i))
            text_format(module->arena, out, " %u", instruction->operands[i]);
        else
            dump_value(module, resolve(module, instruction->operands[i]), out);
}

static void dump_list(const Module *module, const Instructions *list, Text *out)
{
    FOR_EACH(entry, list) {
        if (is_cancelled(*entry))
            continue;
        if ((*entry)->opcode == SpvOpLabel) {
            text_format(module->arena, out, "%%%u:\n", (*entry)->id);
            continue;
        }
        text_format(module->arena, out, (*entry)->opcode == SpvOpFunction ? "\n" : "    ");
        dump_instruction(module, *entry, out);
        text_format(module->arena, out, "\n");
    }
}

void dump_functions(const Module *module, Text *out)
{
    FOR_EACH(code, &module->functions) {
        dump_list(module, &(*code)->prologue, out);
        dump_list(module, &(*code)->body, out);
    }
}
