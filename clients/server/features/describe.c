#include "clients/server/features/describe.h"

#include <stdlib.h>

#include "sema/expressions/signature.h"
#include "sema/program/builtin.h"

enum { MOST_PARTS_SHOWN = 16 };

const char *describe_variable(Context *context, const Qualifiers *qualifiers, const Type *type, const Name *name)
{
    Arena *arena = context->arena;
    Text text = {0}, layout = {0};
    for (const AstQualifier *syntax = qualifiers->syntax; syntax; syntax = syntax->next)
        for (const AstSetting *written = syntax->settings; written; written = written->next) {
            const LayoutSetting *setting = qualifiers->layout;
            while (setting &&
                   !(setting->row->takes_value && strcmp(setting_name(setting), written->word.name->text) == 0))
                setting = setting->next;
            text_format(arena, &layout, setting ? "%s%s = %u" : "%s%s", layout.count ? ", " : "",
                        written->word.name->text, setting ? setting->value : 0);
        }
    if (layout.count)
        text_format(arena, &text, "layout(%s) ", layout.items);
    for (QualifierSet words = qualifiers->words; words; words &= words - 1)
        text_format(arena, &text, "%s ", qualifier_name(first_qualifier(words)));
    if (qualifiers->storage)
        text_format(arena, &text, "%s ", qualifier_name(qualifiers->storage));
    const char *whole = type_name(context, type),
               *lengths = type->kind == TYPE_ARRAY ? whole + strlen(type_name(context, without_arrays(type))) : "";
    text_format(arena, &text, "%.*s%s%s%s", (int)(strlen(whole) - strlen(lengths)), whole, name ? " " : "",
                name ? name->text : "", lengths);
    return text.items;
}

/* With the fewest digits that give the number back. */
static const char *describe_component(Arena *arena, const Constant *constant, uint32_t index)
{
    Scalar scalar = constant->type->scalar;
    uint64_t bits = constant->bits[index];
    if (scalar == SCALAR_BOOL)
        return bits ? "true" : "false";
    if (is_integer(scalar))
        return scalar_category(scalar) == CATEGORY_UNSIGNED
                   ? arena_format(arena, "%lluu", (unsigned long long)bits)
                   : arena_format(arena, "%lld", (long long)sign_extend(scalar, bits));
    const char *text = "";
    for (int digits = 6; digits <= 17 && (!*text || encode_float(scalar, strtod(text, NULL)) != bits); digits++)
        text = arena_format(arena, "%.*g", digits, decode_float(scalar, bits));
    return strpbrk(text, ".en") ? text : arena_format(arena, "%s.0", text);
}

static void append_constant(Context *context, Text *text, const Constant *constant, uint32_t *budget)
{
    const Type *type = constant->type;
    if (type->kind == TYPE_SCALAR) {
        text_format(context->arena, text, "%s", describe_component(context->arena, constant, 0));
        *budget -= *budget > 0;
        return;
    }
    text_format(context->arena, text, "%s(", type_name(context, type));
    for (uint32_t i = 0; i < part_count(type); i++) {
        text_format(context->arena, text, "%s%s", i ? ", " : "", *budget ? "" : "...");
        if (!*budget)
            break;
        append_constant(context, text, constant_part(context->arena, constant, i), budget);
    }
    text_append(context->arena, text, ")", 1);
}

const char *describe_constant(Context *context, const Constant *constant)
{
    Text text = {0};
    append_constant(context, &text, constant, &(uint32_t){MOST_PARTS_SHOWN});
    return text.items;
}

const char *describe_macro(const Analysis *analysis, const Macro *macro)
{
    Arena *arena = analysis->context->arena;
    Text text = {0};
    text_format(arena, &text, "#define %s%s", macro->name->text, macro->kind == MACRO_FUNCTION ? "(" : "");
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        text_format(arena, &text, "%s%s", i ? ", " : "", macro->parameters[i]->text);
    text_append(arena, &text, ")", macro->kind == MACRO_FUNCTION);
    if (macro->kind == MACRO_NUMBER)
        text_format(arena, &text, " %u", macro->value);
    for (uint32_t i = 0; i < macro->body_length; i++)
        text_format(arena, &text, "%s%s", !i || macro->body[i].after_space ? " " : "", token_spelling(&macro->body[i]));
    return text.items;
}

const char *spell_signature(Arena *arena, const Signature *signature)
{
    Text text = {0};
    text_format(arena, &text, "%s%s%s(", signature->result, *signature->result ? " " : "", signature->name);
    FOR_EACH(parameter, &signature->parameters)
        text_format(arena, &text, "%s%s", parameter > signature->parameters.items ? ", " : "", *parameter);
    text_append(arena, &text, ")", 1);
    return text.items;
}

Signature signature_of_function(Context *context, const Function *function)
{
    Signature signature = {type_name(context, function->result), function->name->text, .function = function};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        Qualifiers shown = parameter->qualifiers;
        shown.storage = shown.storage == QUALIFIER_in ? QUALIFIER_NONE : shown.storage;
        PUSH(context->arena, &signature.parameters,
             describe_variable(context, &shown, parameter->type, parameter->name));
    }
    return signature;
}

const char *direction_of_row(const ParameterRow *parameter)
{
    return !(parameter->modifiers & PARAMETER_OUT) ? "" : parameter->modifiers & PARAMETER_IN ? "inout " : "out ";
}

/* `candidate` is NULL for a row whose types cannot be listed, such as any cooperative matrix. */
static Signature signature_of_row(Context *context, const FunctionRow *row, const Candidate *candidate)
{
    const char *result = candidate                          ? type_name(context, candidate->result)
                         : row->result.form == PATTERN_TYPE ? type_name(context, &builtin_types[row->result.index])
                                                            : "T";
    Signature signature = {result, definition_text + row->name, .row = row};
    for (uint32_t i = 0; i < row->parameter_count; i++) {
        const ParameterRow *parameter = &parameter_rows[row->parameters + i];
        const Type *type = candidate                              ? candidate->formals[i].type
                           : parameter->type.form == PATTERN_TYPE ? &builtin_types[parameter->type.index]
                                                                  : NULL;
        PUSH(context->arena, &signature.parameters,
             arena_format(context->arena, parameter->modifiers & PARAMETER_OPTIONAL ? "[%s%s %s]" : "%s%s %s",
                          direction_of_row(parameter), type ? type_name(context, type) : "T",
                          definition_text + parameter->name));
    }
    return signature;
}

static void add_overloads(const Analysis *analysis, Signatures *signatures, const FunctionRow *row,
                          const Expression *call)
{
    Context *context = analysis->context;
    Candidates candidates = list_row_candidates(analysis->index->unit, row, analysis->cursor);
    FOR_EACH(candidate, &candidates) {
        PUSH(context->arena, signatures, signature_of_row(context, row, candidate));
        LAST(signatures).is_chosen =
            call && call->builtin->row == row &&
            memcmp(call->builtin->bindings, candidate->builtin.bindings, sizeof call->builtin->bindings) == 0;
    }
    if (!candidates.count && row->classes[0] && class_items[row->classes[0]].predicate)
        PUSH(context->arena, signatures, signature_of_row(context, row, NULL));
}

Signatures list_builtin_overloads(const Analysis *analysis, const Name *name, const Expression *call)
{
    Signatures signatures = {0};
    for (int pass = 0; pass < 2 && !signatures.count && analysis->index->unit; pass++)
        for (uint16_t row = name->word->function; row; row = function_rows[row].next)
            if (pass || is_available(analysis->context, function_rows[row].availability, analysis->cursor))
                add_overloads(analysis, &signatures, &function_rows[row], call);
    return signatures;
}
