#include "sema/interface/builtin_variable.h"

#include "sema/analyzer/limit.h"
#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/stage_variable.h"

/* SPIR-V lacks OpenGL's fixed-function variables, such as gl_Color. Adds a note that shows what to declare instead. */
static void suggest_own_variable(Sema *sema, const VariableRow *row, const Name *name)
{
    bool is_struct = row->kind == BUILTIN_BLOCK;
    if (sema->context->options.without_spirv || is_legacy_output(sema->context, row) || row->kind == BUILTIN_CONSTANT ||
        row->kind == BUILTIN_FIELD || (is_struct ? row->storage != QUALIFIER_uniform : row->builtin != SpvBuiltInMax))
        return;
    if (row->kind == BUILTIN_VARIABLE && !row->storage) /* gl_LastFragData, which no variable can replace */
        return;
    bool is_old = !has_feature(sema, FEATURE_stage_storage, (Range){sema->program->end.begin, 0});
    bool is_attribute = row->storage == QUALIFIER_in && sema->context->stage == STAGE_VERTEX;
    const char *storage = row->storage == QUALIFIER_uniform ? "uniform"
                          : is_old                          ? (is_attribute ? "attribute" : "varying")
                          : row->storage == QUALIFIER_in    ? "in"
                                                            : "out";
    report_note(sema->context, NO_RANGE, "declare one of your own, as in '%s %s %s%s'%s", storage,
                is_struct ? definition_text + row->block + strlen("gl_") : TYPE_NAME(&builtin_types[row->type]),
                name->text + strlen("gl_"), row->length ? "[N]" : "",
                is_attribute || row->storage == QUALIFIER_uniform ? ", and have the application supply it" : "");
}

/* The stage has this built-in, but its block has an instance name or was redeclared without it. */
static void report_hidden_member(Sema *sema, const VariableRow *row, Range range)
{
    const char *name = definition_text + row->name, *block = definition_text + row->block;
    const Variable *output = find_builtin_block(sema, block, QUALIFIER_out, range);
    if (output && output->name && find_member(sema, without_arrays(output->type), intern(sema->context, name)))
        report_error(sema->context, range, "in a %s shader, '%s' is a member: write '%s[%s].%s'",
                     stage_description(sema->context->stage), name, output->name->text,
                     sema->context->stage == STAGE_TESS_CONTROL ? "gl_InvocationID" : "i", name);
    else
        report_error(sema->context, range, "'%s' is missing from '%s': add it to a redeclaration of that block", name,
                     block);
}

bool report_unavailable_variable(Sema *sema, const Name *name, Range range)
{
    const VariableRow *row = nearest_variable_row(sema->context, name->word, range);
    if (!row)
        return false;
    if (!require_available(sema->context, row->availability, range, "'%s'", name->text)) {
        suggest_own_variable(sema, row, name);
        return true;
    }
    if (row->kind == BUILTIN_MEMBER)
        report_hidden_member(sema, row, range);
    return row->kind == BUILTIN_MEMBER;
}

static Qualifiers row_qualifiers(const Sema *sema, const VariableRow *row)
{
    Qualifiers qualifiers = {.words = row->qualifiers, .storage = row->storage, .precision = PRECISION_HIGH};
    if (row->kind == BUILTIN_BLOCK || builtin_types[row->type].scalar == SCALAR_BOOL)
        qualifiers.precision = PRECISION_NONE;
    else if (is_es(sema->context) && row->qualifiers & (QUALIFIER_BIT(lowp) | QUALIFIER_BIT(mediump)))
        qualifiers.precision = HAS_QUALIFIER(&qualifiers, lowp) ? PRECISION_LOW : PRECISION_MEDIUM;
    return qualifiers;
}

/* Vulkan, "Standalone SPIR-V Validation": the inputs whose value may change while an invocation runs. */
static bool is_volatile(const Context *context, SpvBuiltIn builtin)
{
    if (builtin == SpvBuiltInHelperInvocation)
        return context->options.spirv_version >= 16;
    if (builtin == SpvBuiltInRayTmaxKHR)
        return context->stage == STAGE_INTERSECTION;
    bool is_of_subgroup = builtin == SpvBuiltInSubgroupSize || builtin == SpvBuiltInSubgroupLocalInvocationId ||
                          (builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask);
    bool is_of_warp = builtin == SpvBuiltInWarpIDNV || builtin == SpvBuiltInSMIDNV;
    return (is_of_subgroup || is_of_warp) && context->stage >= STAGE_RAY_GENERATION && context->stage != STAGE_ANY_HIT;
}

/* The qualifiers that Vulkan requires on a built-in input, although GLSL declares it without them. */
static QualifierSet demanded_qualifiers(const Context *context, const VariableRow *row)
{
    if (row->kind != BUILTIN_VARIABLE || row->storage != QUALIFIER_in)
        return 0;
    bool is_flat = context->stage == STAGE_FRAGMENT && is_integer(builtin_types[row->type].scalar);
    return (is_flat ? QUALIFIER_BIT(flat) : 0) | (is_volatile(context, row->builtin) ? QUALIFIER_BIT(volatile) : 0);
}

static const Type *with_own_length(Sema *sema, const Type *type, const VariableRow *row, Range range)
{
    uint32_t length = row->length;
    if (row->builtin == SpvBuiltInSampleMask) /* a bit for each sample */
        length = (positive_limit(sema->context, "gl_MaxSamples") + 31) / 32;
    else if (row->limit)
        length = positive_limit(sema->context, definition_text + row->limit);
    else if (length == ANY_LENGTH)
        return unsized_array_type(sema->types, type, range);
    return length ? array_type(sema->types, type, length, NULL, range) : type;
}

static const Type *with_row_length(Sema *sema, const Type *type, const VariableRow *row, Range range)
{
    type = with_own_length(sema, type, row, range);
    return row->qualifiers & QUALIFIERS_per_view || row->traits & TRAIT_per_view
               ? array_type(sema->types, type, view_count(sema->context), NULL, range)
               : type;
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

void bind_builtin_members(Sema *sema, Variable *block, const Structure *earlier)
{
    for (uint32_t i = 0; earlier && i < earlier->members.count; i++)
        for (Symbol **link = &earlier->members.items[i].name->symbol; *link; link = &(*link)->hidden)
            if (!(*link)->depth) {
                *link = NULL;
                break;
            }
    for (uint32_t i = 0; i < part_count(block->type); i++)
        bind_name(sema, block->type->structure->members.items[i].name,
                  (Symbol){.kind = SYMBOL_MEMBER, .variable = block, .member = i});
}

static Variable *new_builtin(Sema *sema, const VariableRow *row, const Type *element, Range range)
{
    Name *name = row->name ? intern(sema->context, definition_text + row->name) : NULL;
    Qualifiers qualifiers = row_qualifiers(sema, row);
    qualifiers.words |= demanded_qualifiers(sema->context, row);
    Variable *variable = new_global(sema->unit, name, range, with_row_length(sema, element, row, range), qualifiers);
    variable->builtin = row;
    if (name)
        bind_name(sema, name, (Symbol){.kind = SYMBOL_VARIABLE, .variable = variable});
    if (qualifiers.storage != QUALIFIER_in && qualifiers.storage != QUALIFIER_out)
        return variable;
    PUSH(sema->arena, &sema->unit->stage.interface, variable);

    if (is_arrayed(sema->context, variable))
        size_arrayed_variable(sema, variable);
    return variable;
}

/* Whether a built-in block gets this member. A stage's sources share the block, so it has all that any of
 * them may use. */
static bool is_available_in_stage(const Sema *sema, const VariableRow *row, Range range)
{
    Availability availability = row->availability;
    /* '#extension all : warn' adds only the members that the shader names. */
    if (has_feature(sema, availability, range))
        return is_requested(sema->context, availability, range.begin) ||
               intern(sema->context, definition_text + row->name)->id < sema->context->source_name_count;
    Context newest = *sema->context;
    set_current_language(&newest, sema->unit->language);
    return is_in_other_source(sema, sema->program->end) &&
           is_requested(&newest, availability, sema->program->end.begin);
}

/* gl_PointSize is a member even where using it needs an extension, so that the block is alike in every stage. */
static bool is_member_here(const Sema *sema, const VariableRow *row, const VariableRow *block, Range range)
{
    if (row->block != block->block || (row->storage && row->storage != block->storage))
        return false;
    if (row->builtin != SpvBuiltInPointSize)
        return is_available_in_stage(sema, row, range);
    const char *name = definition_text + row->name;
    return row == nearest_variable_row(sema->context, find_word(name, strlen(name)), range);
}

static Variable *instantiate_block(Sema *sema, const VariableRow *block, Range range)
{
    Type *type = new_struct_type(sema, intern(sema->context, definition_text + block->block), range);
    type->structure->is_block = true;
    type->structure->qualifiers = row_qualifiers(sema, block);
    for (const uint16_t *index = builtin_member_rows; *index; index++) {
        const VariableRow *row = &variable_rows[*index];
        if (is_member_here(sema, row, block, range))
            add_member(sema, type,
                       (Member){.name = intern(sema->context, definition_text + row->name),
                                .range = range,
                                .type = with_row_length(sema, &builtin_types[row->type], row, range),
                                .qualifiers = row_qualifiers(sema, row),
                                .builtin = row});
    }
    complete_struct_type(sema->types, type);
    Variable *variable = new_builtin(sema, block, type, range);
    if (!variable->name)
        bind_builtin_members(sema, variable, NULL);
    PUSH(sema->arena, &sema->unit->stage.builtin_blocks, variable);
    return variable;
}

static bool is_block_row(const VariableRow *row, const char *name, Qualifier storage)
{
    return row->storage == storage && storage != QUALIFIER_uniform && strcmp(definition_text + row->block, name) == 0;
}

Variable *find_builtin_block(Sema *sema, const char *name, Qualifier storage, Range range)
{
    FOR_EACH(block, &sema->unit->stage.builtin_blocks)
        if (is_block_row((*block)->builtin, name, storage))
            return *block;
    for (const uint16_t *index = builtin_block_rows; *index; index++) {
        const VariableRow *row = &variable_rows[*index];
        if (is_block_row(row, name, storage) && has_feature(sema, row->availability, range))
            return instantiate_block(sema, row, range);
    }
    return NULL;
}

/* Creates a built-in struct such as gl_DepthRangeParameters, and binds its name as a type. */
static const Type *instantiate_struct(Sema *sema, Name *name, Range range)
{
    if (name->symbol)
        return name->symbol->kind == SYMBOL_TYPE ? name->symbol->type : ERROR_TYPE;
    Type *type = new_struct_type(sema, name, range);
    for (uint16_t index = name->word->variable; index; index = variable_rows[index].next) {
        const VariableRow *row = &variable_rows[index];
        add_member(sema, type,
                   (Member){intern(sema->context, definition_text + row->name), range, &builtin_types[row->type],
                            row_qualifiers(sema, row)});
    }
    complete_struct_type(sema->types, type);
    bind_name(sema, name, (Symbol){.kind = SYMBOL_TYPE, .type = type});
    return type;
}

static void instantiate_single(Sema *sema, const VariableRow *row, Range range)
{
    Variable *variable = new_builtin(sema, row, &builtin_types[row->type], range);
    if (row->kind == BUILTIN_CONSTANT) {
        Constant *value = new_constant(sema->arena, variable->type);
        for (uint32_t i = 0; i < variable->type->rows; i++)
            value->bits[i] = (uint32_t)builtin_constant_value(sema->context, row, i);
        variable->initializer = literal_expression(sema->arena, value, range);
    }
    if (row->kind == BUILTIN_CONSTANT || row->builtin == SpvBuiltInWorkgroupSize) {
        variable->qualifiers.words |= QUALIFIER_BIT(const);
        variable->constness = CONSTNESS_CONSTANT;
    }
}

static void instantiate_builtin_variable(Sema *sema, Name *name, Range range)
{
    const VariableRow *row = nearest_variable_row(sema->context, name->word, range);
    if (!is_tolerably_available(sema->context, row->availability, range.begin))
        return;
    if (row->kind == BUILTIN_FIELD)
        instantiate_struct(sema, name, range);
    else if (row->kind == BUILTIN_BLOCK && row->storage == QUALIFIER_uniform)
        new_builtin(sema, row, instantiate_struct(sema, intern(sema->context, definition_text + row->block), range),
                    range);
    else if (row->kind == BUILTIN_MEMBER)
        find_builtin_block(sema, definition_text + row->block, QUALIFIER_out, range);
    else if (row->kind != BUILTIN_BLOCK)
        instantiate_single(sema, row, range);
    else if (row->name)
        instantiate_block(sema, row, range);
}

#define USER_ENTRY(name) use_##name,

Symbol *find_symbol(Sema *sema, Name *name, Range range)
{
    if (!name->symbol && name->word->variable)
        instantiate_builtin_variable(sema, name, range);
    return name->symbol;
}

/* GLSL 4.60, 7.1.7, 4.4.1.3 and 4.4.2.4: if one source of a stage redeclares a built-in block, gl_FragCoord or
 * gl_FragDepth, then every other source that uses it must redeclare it too. */
static void check_redeclared_here(Sema *sema, const Variable *variable, Range range)
{
    const VariableRow *row = variable->builtin;
    const AstQualifier *latest = variable->qualifiers.syntax;
    if (!latest || !is_in_other_source(sema, latest->word.range) ||
        (row->kind != BUILTIN_BLOCK && row->builtin != SpvBuiltInFragCoord && row->builtin != SpvBuiltInFragDepth))
        return;
    if (report_pedantic(sema->context, range, "another source of this stage redeclares '%s', so this one must too",
                        definition_text + (row->kind == BUILTIN_BLOCK ? row->block : row->name)))
        report_note(sema->context, latest->word.range, "copy this declaration");
}

Expression *use_builtin_variable(Sema *sema, Variable *variable, Range range)
{
    static VariableUser *const users[] = {NULL, VARIABLE_USERS(USER_ENTRY)};
    if (variable->name &&
        !require_available(sema->context, variable->builtin->availability, range, "'%s'", variable->name->text))
        return silent_error(sema, range);
    check_redeclared_here(sema, variable, range);
    if (variable->builtin->kind == BUILTIN_CONSTANT)
        use_declares(sema, variable->builtin->declares);
    return variable->builtin->user ? users[variable->builtin->user](sema, variable, range)
                                   : variable_expression(sema->arena, variable, range);
}
