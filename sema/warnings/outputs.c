/* Outputs of a stage that are left undefined, because nothing writes them or some of their components. */
#include "sema/program/memory_layout.h"
#include "sema/warnings/linter.h"

/* All the writes to an output variable, or to one member of an output block. The elements of an array count as one. */
typedef struct {
    uint32_t components; /* a bit for each, if it is a vector; else all bits */
    Range first;
} OutputWrites;

typedef struct {
    const Linter *linter;
    Map writes; /* by a global's index, and by 0 for all of it or 1 + the index of a block's member */
    bool writes_memory;
} Outputs;

static uint32_t written_components(const Expression *target)
{
    const Expression *whole = is_access(target) ? target->operands[0] : NULL;
    if (!whole || whole->type->kind != TYPE_VECTOR || whole->kind == EXPRESSION_SWIZZLE)
        return UINT32_MAX;
    if (target->kind == EXPRESSION_INDEX)
        return target->operands[1]->constness == CONSTNESS_CONSTANT ? 1u << (target->operands[1]->constant->bits[0] & 3)
                                                                    : UINT32_MAX;
    uint32_t components = 0;
    for (uint32_t i = 0; i < target->type->rows; i++)
        components |= 1u << target->swizzle[i];
    return components;
}

static void note_write(Outputs *outputs, const Expression *target)
{
    uint32_t member = 0;
    const Expression *root = target;
    for (; is_access(root); root = root->operands[0])
        member = root->kind == EXPRESSION_MEMBER ? root->member + 1 : member;
    outputs->writes_memory |= root->kind != EXPRESSION_VARIABLE || root->type->contains & CONTAINS_OPAQUE ||
                              root->variable->storage_class == SpvStorageClassStorageBuffer;
    if (root->kind != EXPRESSION_VARIABLE || root->variable->qualifiers.storage != QUALIFIER_out ||
        !root->variable->is_global)
        return;
    MapKey key = {root->variable->index, block_of(root->type) ? member : 0};
    OutputWrites *writes = map_find(&outputs->writes, key);
    if (!writes) {
        *(writes = NEW(outputs->linter->arena, OutputWrites)) = (OutputWrites){0, target->range};
        map_store(outputs->linter->arena, &outputs->writes, key, writes);
    }
    writes->components |= written_components(target);
}

static bool find_writes(void *user, Expression **slot)
{
    const Expression *expression = *slot;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (writes_operand(expression, i))
            note_write(user, expression->operands[i]);
    return true;
}

static void check_components(const Outputs *outputs, const OutputWrites *writes, const Name *name, const Type *type)
{
    Context *context = outputs->linter->context;
    const char *letters = context->stage == STAGE_FRAGMENT ? "rgba" : "xyzw";
    char missing[5] = {0};
    type = without_arrays(type);
    for (uint32_t i = 0, count = 0; type->kind == TYPE_VECTOR && i < type->rows; i++)
        if (!(writes->components >> i & 1))
            missing[count++] = letters[i];
    if (*missing && !is_in_skipped_text(outputs->linter, name) &&
        report_advice(context, WARNING_UNWRITTEN_OUTPUT, writes->first, "'%s.%s' is never written", name->text,
                      missing))
        report_label(context, "the rest of the output is undefined");
}

/* Returns whether something writes it. */
static bool check_output(const Outputs *outputs, MapKey key, const Name *name, Range range, const Type *type,
                         bool is_builtin)
{
    const OutputWrites *writes = map_find(&outputs->writes, key);
    if (writes)
        check_components(outputs, writes, name, type);
    else if (!is_builtin && !is_in_skipped_text(outputs->linter, name))
        report_advice(outputs->linter->context, WARNING_UNWRITTEN_OUTPUT, range, "the output '%s' is never written",
                      name->text);
    return writes;
}

static bool is_position(const VariableRow *builtin)
{
    return builtin && builtin->builtin == SpvBuiltInPosition;
}

/* Returns whether it holds a position that is written. */
static bool check_variable(const Outputs *outputs, const Variable *variable)
{
    const Structure *block = block_of(variable->type);
    MapKey whole = {variable->index, 0};
    if (!block)
        return check_output(outputs, whole, variable->name, variable->range, variable->type, variable->builtin) &&
               is_position(variable->builtin);
    bool has_position = false, is_written_whole = map_find(&outputs->writes, whole);
    for (uint32_t i = 0; i < block->members.count; i++) {
        const Member *member = &block->members.items[i];
        if (is_written_whole || check_output(outputs, (MapKey){variable->index, i + 1}, member->name, member->range,
                                             member->type, member->builtin))
            has_position |= is_position(member->builtin);
    }
    return has_position;
}

/* A shader that stores its results, or hands them to a later stage that makes the position, needs none. */
static void demand_position(const Outputs *outputs)
{
    const Linter *linter = outputs->linter;
    Stage stage = linter->context->stage;
    if ((stage == STAGE_VERTEX || stage == STAGE_TESS_EVALUATION || stage == STAGE_GEOMETRY) &&
        !linter->feeds_geometry && !outputs->writes_memory && !linter->unit->stage.captures_outputs &&
        !is_in_skipped_text(linter, intern(linter->context, "gl_Position")) &&
        report_advice(linter->context, WARNING_UNWRITTEN_OUTPUT, linter->unit->program.main->range,
                      "'gl_Position' is never written") &&
        stage != STAGE_GEOMETRY)
        report_label(linter->context, "that is right only if a later stage writes it");
}

void warn_of_outputs(const Linter *linter)
{
    const Program *program = &linter->unit->program;
    if (is_library(program))
        return;
    Outputs outputs = {linter};
    visit_program(linter->arena, program, find_writes, &outputs);
    bool has_position = false, has_depth = false, is_stub = true;
    FOR_EACH(entry, &program->globals) {
        const Variable *variable = *entry;
        has_position |= variable->qualifiers.storage == QUALIFIER_out && check_variable(&outputs, variable);
        has_position |= find_layout(variable->qualifiers.layout, LAYOUT_passthrough) != NULL;
        is_stub &= !variable->is_used;
        has_depth |= variable->builtin && variable->builtin->builtin == SpvBuiltInFragDepth && variable->is_assigned;
    }
    if (!has_position && !is_stub)
        demand_position(&outputs);
    if (has_depth)
        warn_of_partial_depth(linter);
}
