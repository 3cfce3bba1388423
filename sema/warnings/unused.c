/* What is declared and never used, and outputs that are never written. A name in text that a conditional skipped is
 * taken to be used by another build of the shader. */
#include <ctype.h>

#include "sema/program/memory_layout.h"
#include "sema/warnings/linter.h"

typedef struct {
    const Linter *linter;
    NameTable skipped;      /* every word in the skipped text */
    uint32_t skipped_count; /* names with a higher id were added by looking them up */
    bool has_read_skipped;
    Map written; /* keyed by a global's index, and by 0 for all of it or 1 + the index of a block's member */
} Uses;

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static void read_skipped_text(Uses *uses)
{
    const SourceTable *sources = &uses->linter->context->sources;
    FOR_EACH(range, &sources->skipped) {
        const Source *source = source_at(sources, range->begin);
        const char *next = source->text + (range->begin - source->base),
                   *end = source->text + (range->end - source->base);
        for (const char *word = next; next < end; word = ++next) {
            while (next < end && is_word_character(*next))
                next++;
            if (next > word)
                intern_name(uses->linter->arena, &uses->skipped, word, (size_t)(next - word));
        }
    }
    uses->skipped_count = uses->skipped.count;
    uses->has_read_skipped = true;
}

static bool is_in_skipped_text(Uses *uses, const Name *name)
{
    if (!uses->has_read_skipped)
        read_skipped_text(uses);
    return intern_name(uses->linter->arena, &uses->skipped, name->text, name->length)->id < uses->skipped_count;
}

/* What a header or a macro declares may be used by another shader, or at another expansion. */
static bool is_reportable(Uses *uses, const Name *name, Range range)
{
    const SourceTable *sources = &uses->linter->context->sources;
    return name && range.begin && !expansion_at(sources, range.begin) &&
           !source_at(sources, range.begin)->included_at && !is_in_skipped_text(uses, name);
}

/* A variable with a storage qualifier or a constant's id is a part of the interface, used or not. */
static void check_variable_use(Uses *uses, const Variable *variable)
{
    if (!variable->is_used && !variable->is_parameter && !variable->qualifiers.layout && !variable->builtin &&
        (!variable->qualifiers.storage || variable->qualifiers.storage == QUALIFIER_shared) &&
        is_reportable(uses, variable->name, variable->range))
        report_advice(uses->linter->context, WARNING_UNUSED_VARIABLE, variable->range, "the %s '%s' is never used",
                      HAS_QUALIFIER(&variable->qualifiers, const) ? "constant" : "variable", variable->name->text);
}

/* If a macro from the command line names a callee, as -DOPERATION=add may, other builds call the other functions. */
static bool is_chosen_by_flag(const SourceTable *sources, const Callee *callee)
{
    const Expansion *expansion = expansion_at(sources, callee->range.begin);
    return expansion && strcmp(source_at(sources, expansion->spelling)->path, PREAMBLE_PATH) == 0;
}

static void check_function_uses(Uses *uses)
{
    const Linter *linter = uses->linter;
    bool *is_called = NEW_ARRAY(linter->arena, bool, linter->unit->program.functions.count);
    FOR_EACH(callee, &linter->unit->global_callees)
        is_called[callee->function->index] = true;
    FOR_EACH(function, &linter->functions)
        FOR_EACH(callee, &(*function)->callees) {
            if (is_chosen_by_flag(&linter->context->sources, callee))
                return;
            is_called[callee->function->index] = true;
        }
    FOR_EACH(entry, &linter->functions) {
        const Function *function = *entry;
        if (!is_called[function->index] && function != linter->unit->program.main &&
            !HAS_QUALIFIER(&function->result_qualifiers, subroutine) &&
            is_reportable(uses, function->name, function->range))
            report_advice(linter->context, WARNING_UNUSED_FUNCTION, function->range,
                          "the function '%s' is never called", function->name->text);
    }
}

static void note_write(Uses *uses, const Expression *target)
{
    uint32_t member = 0;
    for (; is_access(target); target = target->operands[0])
        member = target->kind == EXPRESSION_MEMBER ? target->member + 1 : member;
    if (target->kind == EXPRESSION_VARIABLE && target->variable->is_global)
        map_store(uses->linter->arena, &uses->written,
                  (MapKey){target->variable->index, block_of(target->type) ? member : 0}, uses);
}

static bool find_writes(void *user, Expression **slot)
{
    const Expression *expression = *slot;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (writes_operand(expression, i))
            note_write(user, expression->operands[i]);
    return true;
}

static void check_output(Uses *uses, MapKey key, const Name *name, Range range)
{
    if (!map_find(&uses->written, key) && !is_in_skipped_text(uses, name))
        report_advice(uses->linter->context, WARNING_UNWRITTEN_OUTPUT, range, "the output '%s' is never written",
                      name->text);
}

static void check_outputs(Uses *uses)
{
    const Program *program = &uses->linter->unit->program;
    visit_program(uses->linter->arena, program, find_writes, uses);
    FOR_EACH(entry, &program->globals) {
        const Variable *variable = *entry;
        const Structure *block = block_of(variable->type);
        if (variable->qualifiers.storage != QUALIFIER_out || variable->builtin ||
            map_find(&uses->written, (MapKey){variable->index, 0}))
            continue;
        if (!block)
            check_output(uses, (MapKey){variable->index, 0}, variable->name, variable->range);
        for (uint32_t i = 0; block && i < block->members.count; i++)
            if (!block->members.items[i].builtin)
                check_output(uses, (MapKey){variable->index, i + 1}, block->members.items[i].name,
                             block->members.items[i].range);
    }
}

void warn_of_unused(const Linter *linter)
{
    Uses uses = {linter};
    FOR_EACH(function, &linter->functions)
        FOR_EACH(local, &(*function)->locals)
            check_variable_use(&uses, *local);
    if (is_library(&linter->unit->program))
        return;
    FOR_EACH(global, &linter->unit->program.globals)
        check_variable_use(&uses, *global);
    check_function_uses(&uses);
    check_outputs(&uses);
}
