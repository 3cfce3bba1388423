/* Variables and constants, local and global (GLSL 4.60, 4.3), and specialization constants (4.11). */
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"

static SpvStorageClass storage_class_of(const Variable *variable)
{
    const Qualifiers *qualifiers = &variable->qualifiers;
    if (!variable->is_global)
        return SpvStorageClassFunction;
    if (find_layout(qualifiers->layout, LAYOUT_push_constant))
        return SpvStorageClassPushConstant;
    const Type *element = without_arrays(variable->type);
    if (qualifiers->storage == QUALIFIER_uniform && !(element->kind == TYPE_STRUCT && element->structure->is_block))
        return SpvStorageClassUniformConstant;
    uint16_t enumerant = qualifier_rows[qualifiers->storage].enumerant;
    return enumerant == NO_ENUMERANT ? SpvStorageClassPrivate : enumerant;
}

Variable *new_variable(Sema *sema, Name *name, Range range, const Type *type, Qualifiers qualifiers, bool is_global)
{
    VariableList *list = is_global ? &sema->program->globals : &sema->function->locals;
    Variable *variable = NEW(sema->arena, Variable);
    *variable = (Variable){.name = name,
                           .range = range,
                           .type = type,
                           .qualifiers = qualifiers,
                           .index = list->count,
                           .is_global = is_global};
    variable->storage_class = storage_class_of(variable);
    PUSH(sema->arena, list, variable);
    return variable;
}

static void make_specialization_constant(Sema *sema, Variable *variable, const LayoutSetting *id)
{
    const Variable *earlier = map_find(&sema->declarations.constant_ids, (MapKey){id->value, 0});
    if (earlier) {
        report_error(sema->context, id->range, "constant_id %u is already used", id->value);
        report_note(sema->context, earlier->range, "'%s' has it", earlier->name->text);
    } else if (!variable->is_global || !HAS_QUALIFIER(&variable->qualifiers, const) ||
               variable->type->kind != TYPE_SCALAR) {
        report_error(sema->context, id->range, "'constant_id' is for a global 'const' scalar");
    } else if (variable->constness == CONSTNESS_SPECIALIZED) {
        report_error(sema->context, variable->initializer->range,
                     "the default of a specialization constant cannot depend on another");
    } else if (variable->constness) {
        variable->constness = CONSTNESS_SPECIALIZED;
    }
    map_store(sema->arena, &sema->declarations.constant_ids, (MapKey){id->value, 0}, variable);
}

static void check_initializer(Sema *sema, const Variable *variable, const Expression *value)
{
    const Qualifiers *qualifiers = &variable->qualifiers;
    bool is_const = HAS_QUALIFIER(qualifiers, const);
    if (qualifiers->storage && !(qualifiers->storage == QUALIFIER_shared && value->kind == EXPRESSION_ZERO))
        report_error(sema->context, value->range, "a '%s' variable cannot have an initializer",
                     qualifier_name(qualifiers->storage));
    else if (value->constness || value->kind == EXPRESSION_ZERO)
        return;
    else if (is_const && variable->is_global)
        report_error(sema->context, value->range,
                     "the initializer of the global constant '%s' must be a constant expression", variable->name->text);
    else if (is_const || variable->is_global)
        require_available(sema->context, is_const ? FEATURE_runtime_const : FEATURE_runtime_global_initializers,
                          value->range, "a %s variable whose initializer is not constant",
                          is_const ? "'const'" : "global");
}

static void check_variable_type(Sema *sema, Variable *variable)
{
    const Type *type = variable->type;
    const char *name = variable->name->text;
    bool is_private =
        variable->storage_class == SpvStorageClassFunction || variable->storage_class == SpvStorageClassPrivate;
    if (type == VOID_TYPE)
        report_error(sema->context, variable->range, "the variable '%s' cannot be 'void'", name);
    else if (type->contains & CONTAINS_OPAQUE && variable->qualifiers.storage != QUALIFIER_uniform)
        report_error(sema->context, variable->range, "'%s' is opaque, so '%s' must be a 'uniform' or a parameter",
                     TYPE_NAME(type), name);
    else if (type->kind == TYPE_ARRAY &&
             (type->element->contains & CONTAINS_UNSIZED || (is_unsized(type) && !variable->is_global)))
        report_error(sema->context, variable->range, "the array '%s' needs a size or an initializer", name);
    else if (!(is_private || variable->storage_class == SpvStorageClassWorkgroup) ||
             require_arithmetic(sema, type, variable->range))
        return;
    variable->type = ERROR_TYPE;
}

static void declare_variable(Sema *sema, const AstDeclarator *syntax, const Type *type, Qualifiers qualifiers,
                             Statements *statements)
{
    if (!statements && redeclare_builtin_variable(sema, syntax, type, &qualifiers))
        return;
    /* GLSL 4.60, 4.2.2: the name comes into scope after its initializer. */
    Expression *value = syntax->initializer ? analyze_initializer(sema, syntax->initializer, type) : NULL;
    bool is_const = HAS_QUALIFIER(&qualifiers, const);
    if (is_const && !value)
        value = expression_error(sema, syntax->word.range, "the constant '%s' needs an initializer",
                                 syntax->word.name->text);
    if (value && (!is_error(value) || is_const || type->contains & CONTAINS_UNSIZED))
        type = value->type;
    Variable *variable = new_variable(sema, syntax->word.name, syntax->word.range, type, qualifiers, !statements);
    variable->initializer = value;
    variable->constness = is_const ? value->constness : CONSTNESS_NONE;
    declare_symbol(sema, SYMBOL_VARIABLE, variable->name, variable->range)->variable = variable;
    check_variable_type(sema, variable);
    if (variable->type->kind == TYPE_ERROR)
        return;

    if (value && !is_error(value))
        check_initializer(sema, variable, value);
    const LayoutSetting *id = find_layout(qualifiers.layout, LAYOUT_constant_id);
    if (id)
        make_specialization_constant(sema, variable, id);
    if (qualifiers.storage)
        check_interface_variable(sema, variable);
    if (statements && !variable->constness) {
        Statement *statement = add_statement(sema, statements, STATEMENT_DECLARE, variable->range);
        statement->variable = variable;
        statement->expression = value;
    }
}

void analyze_variables(Sema *sema, const AstDeclaration *syntax, Statements *statements)
{
    const QualifierSet local = QUALIFIER_BIT(const) | QUALIFIER_BIT(precise) | QUALIFIER_BIT(nonuniformEXT) |
                               QUALIFIER_BIT(restrict) | QUALIFIER_BIT(lowp) | QUALIFIER_BIT(mediump) |
                               QUALIFIER_BIT(highp);
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_VARIABLE, QUALIFIER_NONE);
    if (statements || !qualifiers.storage)
        restrict_qualifiers(sema, &qualifiers, local, statements ? "a local variable" : "a plain global variable");
    else
        restrict_qualifiers(sema, &qualifiers, ~(QUALIFIER_BIT(const) | QUALIFIER_BIT(inout)), "this global variable");
    const Type *base = analyze_type(sema, syntax->type);
    if (syntax->declarators)
        settle_precision(sema, &qualifiers, base, syntax->type->range);
    for (const AstDeclarator *declarator = syntax->declarators; declarator; declarator = declarator->next)
        declare_variable(sema, declarator, apply_dimensions(sema, base, declarator->dimensions), qualifiers,
                         statements);
}
