/* What is declared and never used, and outputs that are never written. A name in text that a conditional skipped is
 * taken to be used by another build of the shader. */
#include <ctype.h>

#include "sema/program/memory_layout.h"
#include "sema/program/walk.h"
#include "sema/warnings/survey.h"

typedef struct {
    const Survey *survey;
    NameTable skipped;      /* every word in the skipped text */
    uint32_t skipped_count; /* the names after these were only looked for */
    bool has_read;
    Map written; /* by a global's index and a member's position, which is 0 for the whole and then counts from 1 */
} Usage;

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static void read_skipped_text(Usage *usage)
{
    const SourceTable *sources = &usage->survey->context->sources;
    FOR_EACH(range, &sources->skipped) {
        const Source *source = source_at(sources, range->begin);
        const char *next = source->text + (range->begin - source->base),
                   *end = source->text + (range->end - source->base);
        for (const char *word = next; next < end; word = ++next) {
            while (next < end && is_word_character(*next))
                next++;
            if (next > word)
                intern_name(usage->survey->arena, &usage->skipped, word, (size_t)(next - word));
        }
    }
    usage->skipped_count = usage->skipped.count;
    usage->has_read = true;
}

static bool is_in_skipped_text(Usage *usage, const Name *name)
{
    if (!usage->has_read)
        read_skipped_text(usage);
    return intern_name(usage->survey->arena, &usage->skipped, name->text, name->length)->id < usage->skipped_count;
}

/* A header serves other shaders, and a macro other places. */
static bool is_unwanted(Usage *usage, const Name *name, Range range)
{
    const SourceTable *sources = &usage->survey->context->sources;
    return name && range.begin && !expansion_at(sources, range.begin) &&
           !source_at(sources, range.begin)->included_at && !is_in_skipped_text(usage, name);
}

/* A variable with a storage qualifier or a constant's id is a part of the interface, used or not. */
static void check_variable_use(Usage *usage, const Variable *variable)
{
    if (!variable->is_used && !variable->is_parameter && !variable->qualifiers.layout && !variable->builtin &&
        (!variable->qualifiers.storage || variable->qualifiers.storage == QUALIFIER_shared) &&
        is_unwanted(usage, variable->name, variable->range))
        report_advice(usage->survey->context, WARNING_UNUSED_VARIABLE, variable->range, "the %s '%s' is never used",
                      HAS_QUALIFIER(&variable->qualifiers, const) ? "constant" : "variable", variable->name->text);
}

/* With -DOPERATION=name, the functions are a menu for other builds to choose from. */
static bool is_chosen_by_flag(const SourceTable *sources, const Callee *callee)
{
    const Expansion *expansion = expansion_at(sources, callee->range.begin);
    return expansion && strcmp(source_at(sources, expansion->spelling)->path, PREAMBLE_PATH) == 0;
}

static void check_function_uses(Usage *usage)
{
    const Survey *survey = usage->survey;
    bool *is_called = NEW_ARRAY(survey->arena, bool, survey->unit->program.functions.count);
    FOR_EACH(callee, &survey->unit->global_callees)
        is_called[callee->function->index] = true;
    FOR_EACH(function, &survey->functions)
        FOR_EACH(callee, &(*function)->callees) {
            if (is_chosen_by_flag(&survey->context->sources, callee))
                return;
            is_called[callee->function->index] = true;
        }
    FOR_EACH(entry, &survey->functions) {
        const Function *function = *entry;
        if (!is_called[function->index] && function != survey->unit->program.main &&
            !HAS_QUALIFIER(&function->result_qualifiers, subroutine) &&
            is_unwanted(usage, function->name, function->range))
            report_advice(survey->context, WARNING_UNUSED_FUNCTION, function->range,
                          "the function '%s' is never called", function->name->text);
    }
}

static void note_write(Usage *usage, const Expression *target)
{
    uint32_t member = 0;
    for (; is_access(target); target = target->operands[0])
        member = target->kind == EXPRESSION_MEMBER ? target->member + 1 : member;
    if (target->kind == EXPRESSION_VARIABLE && target->variable->is_global)
        map_store(usage->survey->arena, &usage->written,
                  (MapKey){target->variable->index, block_of(target->type) ? member : 0}, usage);
}

static bool find_writes(void *user, Expression **slot)
{
    const Expression *expression = *slot;
    if (expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_POST_ASSIGN)
        note_write(user, expression->operands[0]);
    for (uint32_t i = 0; (expression->kind == EXPRESSION_CALL || expression->kind == EXPRESSION_BUILTIN) &&
                         i < expression->operand_count;
         i++)
        if (argument_use(expression, i) & ARGUMENT_IS_WRITTEN)
            note_write(user, expression->operands[i]);
    return true;
}

static void check_output(Usage *usage, MapKey key, const Name *name, Range range)
{
    if (!map_find(&usage->written, key) && !is_in_skipped_text(usage, name))
        report_advice(usage->survey->context, WARNING_UNWRITTEN_OUTPUT, range, "the output '%s' is never written",
                      name->text);
}

static void check_outputs(Usage *usage)
{
    const Program *program = &usage->survey->unit->program;
    visit_program(usage->survey->arena, program, find_writes, usage);
    FOR_EACH(entry, &program->globals) {
        const Variable *variable = *entry;
        const Structure *block = block_of(variable->type);
        if (variable->qualifiers.storage != QUALIFIER_out || variable->builtin ||
            map_find(&usage->written, (MapKey){variable->index, 0}))
            continue;
        if (!block)
            check_output(usage, (MapKey){variable->index, 0}, variable->name, variable->range);
        for (uint32_t i = 0; block && i < block->members.count; i++)
            if (!block->members.items[i].builtin)
                check_output(usage, (MapKey){variable->index, i + 1}, block->members.items[i].name,
                             block->members.items[i].range);
    }
}

void warn_of_unused(const Survey *survey)
{
    Usage usage = {survey};
    FOR_EACH(function, &survey->functions)
        FOR_EACH(local, &(*function)->locals)
            check_variable_use(&usage, *local);
    if (is_library(&survey->unit->program))
        return;
    FOR_EACH(global, &survey->unit->program.globals)
        check_variable_use(&usage, *global);
    check_function_uses(&usage);
    check_outputs(&usage);
}
