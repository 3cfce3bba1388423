/* Spells a program in GLSL. */
#include <inttypes.h>

#include "tests/differential/program.h"

typedef struct {
    Arena *arena;
    Text text;
    int indent;
} Printer;

#define PRINT(printer, ...) text_format((printer)->arena, &(printer)->text, __VA_ARGS__)

static void print_expression(Printer *printer, const Expression *expression);
static void print_statement(Printer *printer, const Statement *statement);

static void print_number(Printer *printer, Scalar scalar, Number number)
{
    const ScalarFacts *facts = &scalars[scalar];
    if (scalar == BOOL)
        PRINT(printer, "%s", number ? "true" : "false");
    else if (!facts->suffix)
        PRINT(printer, "%s(%" PRId64 ")", facts->name, number);
    else if (facts->family == UNSIGNED || number >= 0)
        PRINT(printer, "%" PRIu64 "%s", (uint64_t)number, facts->suffix);
    else if (facts->family == SIGNED &&
             wrap(scalar, (Number)((uint64_t)number - 1)) > 0) /* the minimum has no literal */
        PRINT(printer, "(%" PRId64 "%s - 1)", number + 1, facts->suffix);
    else
        PRINT(printer, "(%" PRId64 "%s)", number, facts->suffix);
}

static void print_literal(Printer *printer, const Type *type, const Number *numbers)
{
    if (type->kind == TYPE_SCALAR) {
        print_number(printer, type->scalar, *numbers);
        return;
    }
    PRINT(printer, "%s(", type->name);
    for (unsigned i = 0; i < type->part_count; numbers += type->parts[i++]->scalar_count) {
        print_literal(printer, type->parts[i], numbers);
        PRINT(printer, "%s", i + 1 < type->part_count ? ", " : ")");
    }
}

/* In a pattern '#' stands for the next operand and '@' for `word`. */
static void print_pattern(Printer *printer, const Expression *expression, const char *pattern, const char *word)
{
    for (unsigned next = 0; *pattern; pattern++)
        if (*pattern == '#')
            print_expression(printer, expression->operands[next++]);
        else if (*pattern == '@')
            PRINT(printer, "%s", word);
        else
            text_append(printer->arena, &printer->text, pattern, 1);
}

static void print_call(Printer *printer, const Expression *expression, const char *name)
{
    static const char *const patterns[MOST_PARTS + 1] = {"@()", "@(#)", "@(#, #)", "@(#, #, #)", "@(#, #, #, #)"};
    print_pattern(printer, expression, patterns[expression->operand_count], name);
}

static void print_operator(Printer *printer, const Expression *expression)
{
    const Operator *operation = expression->operation;
    if (!operation->symbol || (operation->function && expression->type->kind == TYPE_VECTOR))
        print_call(printer, expression, operation->function);
    else
        print_pattern(printer, expression, expression->operand_count == 1 ? "(@#)" : "(# @ #)", operation->symbol);
}

static void print_expression(Printer *printer, const Expression *expression)
{
    static const char *const patterns[] = {
        [EXPRESSION_INDEX] = "#[#]",
        [EXPRESSION_IMPLICIT_CONVERSION] = "#",
        [EXPRESSION_AND] = "(# && #)",
        [EXPRESSION_OR] = "(# || #)",
        [EXPRESSION_CONDITIONAL] = "(# ? # : #)",
        [EXPRESSION_SEQUENCE] = "(#, #)",
        [EXPRESSION_ASSIGNMENT] = "(# @= #)",
        [EXPRESSION_PREFIX_STEP] = "(@@#)",
        [EXPRESSION_POSTFIX_STEP] = "(#@@)",
    };
    switch (expression->kind) {
    case EXPRESSION_LITERAL:
        print_literal(printer, expression->type, expression->numbers);
        break;
    case EXPRESSION_VARIABLE:
        PRINT(printer, "%s", expression->variable->name);
        break;
    case EXPRESSION_MEMBER:
    case EXPRESSION_SWIZZLE:
        print_pattern(printer, expression, "#.", NULL);
        if (expression->kind == EXPRESSION_MEMBER)
            PRINT(printer, "m%u", expression->picks[0]);
        else
            for (unsigned i = 0; i < expression->type->scalar_count; i++)
                PRINT(printer, "%c", "xyzw"[expression->picks[i]]);
        break;
    case EXPRESSION_CONSTRUCTOR:
        print_call(printer, expression, expression->type->name);
        break;
    case EXPRESSION_CALL:
        print_call(printer, expression, expression->function->name);
        break;
    case EXPRESSION_OPERATOR:
        print_operator(printer, expression);
        break;
    case EXPRESSION_PRODUCT:
        print_pattern(printer, expression, expression->type->kind == TYPE_SCALAR ? "dot(#, #)" : "(# * #)", NULL);
        break;
    case EXPRESSION_EQUAL:
        print_pattern(printer, expression, "(# @ #)", expression->negated ? "!=" : "==");
        break;
    default:
        print_pattern(printer, expression, patterns[expression->kind],
                      expression->operation ? expression->operation->symbol : "");
    }
}

static void print_optional(Printer *printer, const char *before, const Expression *expression)
{
    if (!expression)
        return;
    PRINT(printer, "%s", before);
    print_expression(printer, expression);
}

static void print_statements(Printer *printer, const Statements *statements)
{
    FOR_EACH(statement, statements)
        if (!(*statement)->removed) {
            PRINT(printer, "%*s", printer->indent, "");
            print_statement(printer, *statement);
            PRINT(printer, "\n");
        }
}

static void print_block(Printer *printer, const Statements *statements, const Expression *result)
{
    PRINT(printer, "{\n");
    printer->indent += 4;
    print_statements(printer, statements);
    printer->indent -= 4;
    print_optional(printer, "    return ", result);
    PRINT(printer, "%s%*s}", result ? ";\n" : "", printer->indent, "");
}

static void print_variable(Printer *printer, const Variable *variable)
{
    static const char *const modes[] = {"", "in ", "out ", "inout "};
    const char *dot = strchr(variable->name, '.');
    PRINT(printer, "%s%s%s %s",
          variable->is_const    ? "const "
          : variable->is_shared ? "shared "
                                : "",
          modes[variable->mode], variable->type->name, dot ? dot + 1 : variable->name);
}

static void print_function(Printer *printer, const Function *function)
{
    PRINT(printer, "%s %s(", function->type ? function->type->name : "void", function->name ? function->name : "main");
    FOR_EACH(parameter, &function->parameters) {
        PRINT(printer, "%s", parameter == function->parameters.items ? "" : ", ");
        print_variable(printer, *parameter);
    }
    PRINT(printer, ") ");
    print_block(printer, &function->body, function->result);
}

/* In a pattern 'E' is the expression, 'S' the step, 'B' the body, 'V' the variable and 'F' the function. */
static const char *statement_pattern(Printer *printer, const Statement *statement)
{
    static const char *const patterns[] = {
        [STATEMENT_EXPRESSION] = "E;",       [STATEMENT_DECLARATION] = "V = E;", [STATEMENT_IF] = "if (E) B",
        [STATEMENT_FOR] = "for (; E; S) B",  [STATEMENT_WHILE] = "while (E) B",  [STATEMENT_DO] = "do B while (E);",
        [STATEMENT_SWITCH] = "switch (E) B", [STATEMENT_CASE] = "default: B",    [STATEMENT_BREAK] = "break;",
        [STATEMENT_CONTINUE] = "continue;",  [STATEMENT_RETURN] = "return E;",   [STATEMENT_FUNCTION] = "F",
    };
    if (statement->kind == STATEMENT_CASE && statement->label != DEFAULT_LABEL)
        return arena_format(printer->arena, "case %d: B", statement->label);
    return statement->kind == STATEMENT_DECLARATION && !statement->expression ? "V;" : patterns[statement->kind];
}

static void print_statement(Printer *printer, const Statement *statement)
{
    if (statement->asks_to_unroll)
        PRINT(printer, "[[unroll]] ");
    for (const char *pattern = statement_pattern(printer, statement); *pattern; pattern++)
        if (*pattern == 'E' || *pattern == 'S')
            print_optional(printer, "", *pattern == 'E' ? statement->expression : statement->step);
        else if (*pattern == 'B')
            print_block(printer, &statement->body, NULL);
        else if (*pattern == 'V')
            print_variable(printer, statement->variable);
        else if (*pattern == 'F')
            print_function(printer, statement->function);
        else
            text_append(printer->arena, &printer->text, pattern, 1);
    if (statement->otherwise.count) {
        PRINT(printer, " else ");
        print_block(printer, &statement->otherwise, NULL);
    }
}

static void print_struct(Printer *printer, const Type *type)
{
    PRINT(printer, "struct %s {", type->name);
    for (unsigned i = 0; i < type->part_count; i++)
        PRINT(printer, " %s m%u;", type->parts[i]->name, i);
    PRINT(printer, " };\n");
}

/* Comments give the values that the program starts with. */
static void print_buffer(Printer *printer, const Block *block, unsigned index)
{
    static const char *const packings[] = {"std140", "std430", "scalar"};
    PRINT(printer, "layout(%s%s, ", packings[block->packing], block->row_major ? ", row_major" : "");
    if (index == REFERENCED_BLOCK)
        PRINT(printer, "buffer_reference) buffer Referenced {\n");
    else
        PRINT(printer, "binding = %u) buffer Block%u {\n", index, index);
    FOR_EACH(member, &block->members) {
        PRINT(printer, "    ");
        print_variable(printer, *member);
        PRINT(printer, "; // ");
        print_literal(printer, (*member)->type, (*member)->initial);
        PRINT(printer, "\n");
    }
    PRINT(printer, "};\n");
}

static void print_specialization_constant(Printer *printer, const Variable *constant, unsigned index)
{
    PRINT(printer, "layout(constant_id = %u) const %s %s = ", index, constant->type->name, constant->name);
    print_number(printer, constant->type->scalar, constant->initial[1]);
    PRINT(printer, "; // ");
    print_number(printer, constant->type->scalar, constant->initial[0]);
    PRINT(printer, "\n");
}

static void print_heading(Printer *printer, const Program *program)
{
    static const char *const arithmetic[] = {"shader_explicit_arithmetic_types", "scalar_block_layout",
                                             "buffer_reference", NULL};
    static const char *const storage[] = {
        "shader_8bit_storage", "shader_16bit_storage", "shader_explicit_arithmetic_types_int64",
        "scalar_block_layout", "buffer_reference",     NULL};
    PRINT(printer, "// --target-env=vulkan1.%u\n#version 460\n", program->vulkan_minor_version);
    PRINT(printer, "#extension GL_EXT_control_flow_attributes : require\n");
    for (const char *const *name = program->stores_narrow_only ? storage : arithmetic; *name; name++)
        PRINT(printer, "#extension GL_EXT_%s : require\n", *name);
    PRINT(printer, "layout(local_size_x = 1) in;\n");
}

const char *print_program(const Program *program)
{
    Printer printer = {program->arena};
    print_heading(&printer, program);
    FOR_EACH(type, &program->types)
        if ((*type)->kind == TYPE_STRUCT)
            print_struct(&printer, *type);
    for (unsigned i = 0; i < BLOCK_COUNT; i++)
        print_buffer(&printer, &program->blocks[i], i);
    PRINT(&printer, "layout(push_constant) uniform Addresses { Referenced first, second; }; // one buffer\n");
    for (unsigned i = 0; i < program->specialization_constants.count; i++)
        print_specialization_constant(&printer, program->specialization_constants.items[i], i);
    print_statements(&printer, &program->globals);
    return printer.text.items;
}
