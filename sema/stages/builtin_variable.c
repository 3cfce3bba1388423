/* The gl_* variables and constants (GLSL 4.60, chapter 7). Each is made from its row when the shader first names it. */
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"

static const VariableRow *nearest_row(const Sema *sema, const Word *word, Range range)
{
    const VariableRow *nearest = NULL;
    uint32_t least = UINT32_MAX;
    for (uint16_t index = word->variable; index && least; index = variable_rows[index].next) {
        uint32_t distance = distance_from_available(sema->context, variable_rows[index].availability, range.begin);
        if (distance < least) {
            least = distance;
            nearest = &variable_rows[index];
        }
    }
    return nearest;
}

bool report_unavailable_variable(Sema *sema, const Name *name, Range range)
{
    const VariableRow *row = nearest_row(sema, name->word, range);
    return row && !require_available(sema->context, row->availability, range, "'%s'", name->text);
}

static int32_t constant_value(const Sema *sema, const VariableRow *row, uint32_t component)
{
    const char *name = definition_text + row->name;
    size_t length = strlen(name);
    const Options *options = &sema->context->options;
    /* The components of a vector are set one by one, as in gl_MaxComputeWorkGroupSizeX. */
    const char suffix[2] = {builtin_types[row->type].rows > 1 ? "XYZ"[component] : '\0'};
    for (size_t i = options->limit_count; i-- > 0;)
        if (strncmp(options->limits[i].name, name, length) == 0 &&
            strcmp(options->limits[i].name + length, suffix) == 0)
            return options->limits[i].value;
    return row->values[component];
}

int32_t resource_limit(const Sema *sema, const char *name, uint32_t component)
{
    return constant_value(sema, nearest_row(sema, find_word(name, strlen(name)), sema->program->end), component);
}

static Qualifiers row_qualifiers(const VariableRow *row)
{
    Qualifiers qualifiers = {.words = row->qualifiers};
    for (QualifierSet set = row->qualifiers; set; set &= set - 1)
        if (qualifier_rows[first_qualifier(set)].group == GROUP_STORAGE)
            qualifiers.storage = first_qualifier(set);
    qualifiers.precision = PRECISION_HIGH;
    return qualifiers;
}

static const Type *with_row_length(Sema *sema, const Type *type, const VariableRow *row, Range range)
{
    if (row->length == ANY_LENGTH)
        return unsized_array_type(sema->types, type, range);
    return row->length ? array_type(sema->types, type, row->length, NULL, range) : type;
}

/* Built-ins lie outside every scope, so their symbols are never removed. */
static void bind_name(Sema *sema, Name *name, Symbol symbol)
{
    Symbol **link = &name->symbol;
    while (*link)
        link = &(*link)->hidden;
    symbol.name = name;
    *link = arena_copy(sema->arena, &symbol, sizeof symbol);
}

static const Type *instantiate_block_type(Sema *sema, const VariableRow *block, Range range)
{
    Type *type = new_struct_type(sema, intern(sema->context, definition_text + block->block), range);
    type->structure->is_block = true;
    type->structure->qualifiers = row_qualifiers(block);
    for (const VariableRow *row = variable_rows; row < variable_rows + variable_row_count; row++) {
        if (row->kind != BUILTIN_MEMBER || row->block != block->block || !has_feature(sema, row->availability, range))
            continue;
        Name *name = intern(sema->context, definition_text + row->name);
        add_member(sema, type,
                   (Member){name, range, with_row_length(sema, &builtin_types[row->type], row, range),
                            row_qualifiers(row), row, false});
    }
    complete_struct_type(sema->types, type);
    return type;
}

static void instantiate_block(Sema *sema, const VariableRow *row, Name *instance, Range range)
{
    const Type *type = instantiate_block_type(sema, row, range);
    Variable *variable =
        new_variable(sema, instance, range, with_row_length(sema, type, row, range), row_qualifiers(row), true);
    variable->builtin = row;
    if (instance)
        bind_name(sema, instance, (Symbol){.kind = SYMBOL_VARIABLE, .variable = variable});
    for (uint32_t i = 0; !instance && i < part_count(type); i++)
        bind_name(sema, type->structure->members.items[i].name,
                  (Symbol){.kind = SYMBOL_MEMBER, .variable = variable, .member = i});
}

static void instantiate_single(Sema *sema, const VariableRow *row, Name *name, Range range)
{
    const Type *type = with_row_length(sema, &builtin_types[row->type], row, range);
    Variable *variable = new_variable(sema, name, range, type, row_qualifiers(row), true);
    variable->builtin = row;
    bind_name(sema, name, (Symbol){.kind = SYMBOL_VARIABLE, .variable = variable});
    if (row->kind == BUILTIN_CONSTANT) {
        Constant *value = new_constant(sema->arena, type);
        for (uint32_t i = 0; i < type->rows; i++)
            value->bits[i] = (uint32_t)constant_value(sema, row, i);
        variable->initializer = literal_expression(sema, value, range);
    }
    if (row->kind == BUILTIN_CONSTANT || row->builtin == SpvBuiltInWorkgroupSize) {
        variable->qualifiers.words |= QUALIFIER_BIT(const);
        variable->constness = CONSTNESS_CONSTANT;
    }
}

void instantiate_builtin_variable(Sema *sema, Name *name, Range range)
{
    const VariableRow *row = nearest_row(sema, name->word, range);
    if (row->kind == BUILTIN_MEMBER && has_feature(sema, row->availability, range)) {
        const char *block = definition_text + row->block;
        row = nearest_row(sema, find_word(block, strlen(block)), range);
        name = NULL;
    }
    if (!row || !has_feature(sema, row->availability, range) || (name && !row->name))
        return;
    (row->kind == BUILTIN_BLOCK ? instantiate_block : instantiate_single)(sema, row, name, range);
}

Expression *use_builtin_variable(Sema *sema, Variable *variable, Range range)
{
    const VariableRow *row = variable->builtin;
    if (variable->name && !require_available(sema->context, row->availability, range, "'%s'", variable->name->text))
        return silent_error(sema, range);
    if (row->kind != BUILTIN_VARIABLE || row->builtin != SpvBuiltInWorkgroupSize)
        return variable_expression(sema, variable, range);
    Expression *size = workgroup_size(sema, range);
    return size ? size
                : expression_error(sema, range,
                                   "'gl_WorkGroupSize' is used before 'layout(local_size_x = ...) in' declares it");
}
