#include "sema/declarations/variable.h"

#include "sema/analyzer/indexing.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/scope.h"
#include "sema/declarations/function.h"
#include "sema/declarations/sharing.h"
#include "sema/declarations/specialization.h"
#include "sema/expressions/constructor.h"
#include "sema/expressions/conversion.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/inputs_outputs.h"
#include "sema/interface/redeclaration.h"
#include "sema/program/image.h"
#include "sema/qualifiers/default_precision.h"
#include "sema/qualifiers/qualifier.h"
#include "sema/resources/atomic_counter.h"
#include "sema/resources/image.h"
#include "sema/resources/storage.h"

/* GL_EXT_null_initializer lets shared memory start as zeros, and OpenGL lets a uniform have a default. */
static void check_stored_initializer(Sema *sema, const Variable *variable, const Expression *value)
{
    Qualifier storage = variable->qualifiers.storage;
    const char *name = variable->name->text;
    if (storage == QUALIFIER_shared && value->kind == EXPRESSION_ZERO)
        return;
    if (storage == QUALIFIER_shared) {
        report_error(sema->context, value->range, "the 'shared' variable '%s' cannot have an initializer", name);
        report_note(sema->context, NO_RANGE, "with GL_EXT_null_initializer, '= {}' makes it zero");
    } else if (storage != QUALIFIER_uniform || is_es(sema->context)) {
        report_error(sema->context, value->range, "the '%s' variable '%s' cannot have an initializer",
                     qualifier_name(storage), name);
    } else if (!require_available(sema->context, FEATURE_uniform_initializers, value->range,
                                  "an initializer on a uniform")) {
        return;
    } else if (value->constness != CONSTNESS_CONSTANT && value->kind != EXPRESSION_ZERO) {
        report_error(sema->context, value->range, "the initializer of the uniform '%s' must be a constant expression",
                     name);
    }
}

static bool is_specialized_aggregate(const Expression *value)
{
    return value->constness == CONSTNESS_SPECIALIZED && value->kind == EXPRESSION_CONSTRUCT &&
           (value->type->kind == TYPE_ARRAY || value->type->kind == TYPE_STRUCT);
}

/* Whether this is a constant indexed by specialization constants, as in 'table[id]'. OpSpecConstantOp cannot express
 * that, so it is evaluated at run time, before the body of 'main'. */
static bool is_specialized_lookup(const Expression *value)
{
    for (; is_access(value) && !value->constness; value = value->operands[0])
        if (value->kind == EXPRESSION_INDEX && !value->operands[1]->constness)
            return false;
    return value->constness;
}

static void check_initializer(Sema *sema, const Variable *variable, const Expression *value)
{
    bool is_const = HAS_QUALIFIER(&variable->qualifiers, const);
    if (value->kind == EXPRESSION_ZERO && value->type->contains & CONTAINS_REFERENCE)
        report_error(sema->context, value->range, "an empty initializer cannot make the buffer reference in '%s'",
                     variable->name->text);
    else if (variable->qualifiers.storage)
        check_stored_initializer(sema, variable, value);
    else if (is_const && variable->is_global && is_specialized_aggregate(value))
        require_available(sema->context, FEATURE_specialized_aggregates, value->range,
                          "a constant '%s' made of specialization constants", TYPE_NAME(value->type));
    else if (value->constness || value->kind == EXPRESSION_ZERO)
        return;
    else if (is_const && variable->is_global)
        (is_specialized_lookup(value) ? report_pedantic : report_error)(
            sema->context, value->range, "the initializer of the global constant '%s' must be a constant expression",
            variable->name->text);
    else if (is_const || variable->is_global)
        require_available(sema->context, is_const ? FEATURE_runtime_const : FEATURE_runtime_global_initializers,
                          value->range, "a %s variable whose initializer is not constant",
                          is_const ? "'const'" : "global");
}

/* The storage that a variable of an opaque type needs: 'uniform' (GLSL 4.60, 4.1.7), unless its row says otherwise. */
static Qualifier storage_for_opaque(const Type *type)
{
    type = without_arrays(type);
    return type->traits & TRAIT_local ? QUALIFIER_NONE : type->storage ? type->storage : QUALIFIER_uniform;
}

static bool is_misplaced_opaque(const Type *type, Qualifier storage)
{
    return type->contains & CONTAINS_OPAQUE && storage_for_opaque(type) && storage != storage_for_opaque(type) &&
           !(qualifier_rows[storage].traits & TRAIT_any_type);
}

static bool check_storage_of_type(Sema *sema, const Variable *variable)
{
    const Type *type = variable->type;
    Qualifier storage = variable->qualifiers.storage;
    bool is_stage_variable = storage == QUALIFIER_in || storage == QUALIFIER_out;
    const char *name = variable->name->text;
    if (qualifier_rows[storage].traits & TRAIT_any_type)
        return true;
    if (type->contains & CONTAINS_SOLITARY)
        report_error(sema->context, variable->range,
                     "no variable can be a '%s': declare the handles in it by themselves",
                     TYPE_NAME(without_arrays(type)));
    else if (is_misplaced_opaque(type, storage))
        report_error(sema->context, variable->range, "'%s' is opaque, so '%s' must be a global '%s' or a parameter",
                     TYPE_NAME(type), name, qualifier_name(storage_for_opaque(type)));
    else if (storage && (has_trait(type, TRAIT_local) || !fits_storage(type, storage, false)))
        report_error(sema->context, variable->range, "'%s' has the type '%s', so it cannot be '%s'", name,
                     TYPE_NAME(type), qualifier_name(storage));
    else if (type->contains & CONTAINS_REFERENCE && is_stage_variable)
        report_error(sema->context, variable->range,
                     "'%s' cannot pass a buffer reference between stages: pass a 'uvec2'", name);
    else if (without_arrays(type)->kind == TYPE_REFERENCE && HAS_QUALIFIER(&variable->qualifiers, const))
        report_error(sema->context, variable->range, "the buffer reference '%s' cannot be 'const'", name);
    else /* GL_EXT_shader_16bit_storage covers inputs and outputs, but GL_EXT_shader_8bit_storage does not. */
        return (is_stage_variable && !(type->contains & CONTAINS_8_BIT)) || storage == QUALIFIER_uniform ||
               storage == QUALIFIER_buffer || require_arithmetic(sema, type, variable->range);
    return false;
}

static bool check_variable_type(Sema *sema, const Variable *variable)
{
    const Type *type = variable->type;
    const char *name = variable->name->text;
    if (!subroutine_signature(without_arrays(type)) == HAS_QUALIFIER(&variable->qualifiers, subroutine) &&
        type != ERROR_TYPE)
        report_error(sema->context, variable->range,
                     "'%s' must have both 'subroutine uniform' and a subroutine type, or neither", name);
    else if (type == VOID_TYPE)
        report_error(sema->context, variable->range, "the variable '%s' cannot be 'void'", name);
    else if (type->kind == TYPE_ARRAY && type->element->contains & CONTAINS_UNSIZED)
        report_error(sema->context, variable->range, "the array '%s' needs a size in every dimension but the first",
                     name);
    else if (is_unsized(type) && is_es(sema->context) && !variable->qualifiers.storage)
        report_error(sema->context, variable->range, "the array '%s' needs a size or an initializer", name);
    else
        return type->kind != TYPE_ERROR && check_storage_of_type(sema, variable);
    return false;
}

/* Applies the initializer of an array's redeclaration. A global is initialised at the position of its first
 * declaration, before the globals declared in between, so its initializer must be constant. */
static void initialize_again(Sema *sema, Variable *array, Expression *value, Statements *statements)
{
    if (statements) {
        Expression *target = variable_expression(sema->arena, array, value->range);
        Expression *store = NEW_EXPRESSION(EXPRESSION_ASSIGN, array->type, value->range, target, value);
        store->operation = TOKEN_ASSIGN;
        array->is_assigned = true;
        add_statement(sema, statements, STATEMENT_EXPRESSION, value->range)->expression = store;
    } else if (value->constness) {
        array->initializer = value;
        check_initializer(sema, array, value);
    } else {
        report_error(sema->context, value->range,
                     "'%s' was declared before, so its initializer must be constant: remove the earlier declaration",
                     array->name->text);
    }
}

static bool is_unsized_in_scope(const Sema *sema, const Symbol *symbol)
{
    return symbol && symbol->kind == SYMBOL_VARIABLE && symbol->depth == sema->scopes.count &&
           is_unsized(symbol->variable->type);
}

/* GLSL 4.60, 4.1.9: an array without a size may be declared again, to give it one. Returns whether it was. */
static bool redeclare_array(Sema *sema, const AstDeclarator *syntax, const Type *type, const Qualifiers *qualifiers,
                            Statements *statements)
{
    const Symbol *symbol = syntax->word.name->symbol;
    if (!is_unsized_in_scope(sema, symbol) || is_es(sema->context) || type->kind != TYPE_ARRAY)
        return false;
    index_name(sema, syntax->word);
    const Variable *earlier = symbol->variable;
    const char *name = earlier->name->text;
    Expression *value = syntax->initializer ? analyze_initializer(sema, syntax->initializer, type) : NULL;
    if (value && is_error(value))
        return true;
    type = value ? value->type : type;
    bool keeps_storage = qualifiers->storage == earlier->qualifiers.storage ||
                         (!qualifiers->storage && !sema->context->options.pedantic);
    if (type->element != earlier->type->element || !keeps_storage) {
        report_error(sema->context, syntax->word.range, "declaring '%s' again can only give it a size", name);
        report_note(sema->context, earlier->range, "it was declared as '%s' here", TYPE_NAME(earlier->type));
    } else if (type->length && type->length < earlier->type->used_length) {
        report_error(sema->context, syntax->word.range,
                     "'%s' needs a size of at least %u, since it was indexed with %u", name, earlier->type->used_length,
                     earlier->type->used_length - 1);
    } else if (type->length) {
        /* Earlier uses have the old type, which must agree with the new. */
        set_array_length(earlier->type, type->length);
        earlier->type->open->specialized_length = type->specialized_length;
        symbol->variable->type = type;
        if (value)
            initialize_again(sema, symbol->variable, value, statements);
    }
    return true;
}

/* Returns whether an earlier source has declared the global. */
static bool declare_shared(Sema *sema, const Variable *later)
{
    Variable *earlier = find_shared_global(sema, later);
    if (!earlier)
        return false;
    bool agrees = merge_global(sema, earlier, later);
    declare_symbol(sema, agrees ? SYMBOL_VARIABLE : SYMBOL_ERROR, later->name, later->range)->variable = earlier;
    if (agrees && later->initializer && !is_error(later->initializer))
        check_initializer(sema, earlier, later->initializer);
    return true;
}

static void declare_variable(Sema *sema, const AstDeclarator *syntax, const Type *type, Qualifiers qualifiers,
                             Statements *statements)
{
    AstWord word = syntax->word;
    type = with_view_count(sema, type, &qualifiers, word.range);
    if ((!statements && !qualifiers.annotations && redeclare_builtin_variable(sema, syntax, type, &qualifiers)) ||
        redeclare_array(sema, syntax, type, &qualifiers, statements))
        return;
    /* GLSL 4.60, 4.2.2: the name comes into scope after its initializer. The initializer of an opaque variable with the
     * wrong storage, as in a local 'sampler2D s = t;', is skipped: check_variable_type reports that declaration below,
     * and "cannot initialize" would be a second error for the same mistake. */
    Expression *value = syntax->initializer && !is_misplaced_opaque(type, qualifiers.storage)
                            ? analyze_initializer(sema, syntax->initializer, type)
                            : NULL;
    bool is_const = HAS_QUALIFIER(&qualifiers, const);
    if (is_const && !syntax->initializer)
        value = expression_error(sema, word.range, "the constant '%s' needs an initializer", word.name->text);
    if (value && (!is_error(value) || is_const || type->contains & CONTAINS_UNSIZED))
        type = value->type;
    if (!statements && declare_shared(sema, &(Variable){word.name, word.range, type, qualifiers, .initializer = value}))
        return;
    /* glslc lets a specialization constant be declared in a function. It belongs to the module all the same. */
    const LayoutSetting *id = statements ? find_layout(qualifiers.layout, LAYOUT_constant_id) : NULL;
    bool is_global = !statements || (id && is_const && !sema->context->options.pedantic);
    Variable *variable = is_global ? new_global(sema->unit, word.name, word.range, type, qualifiers)
                                   : new_local_variable(sema, word.name, word.range, type, qualifiers);
    variable->initializer = value;
    variable->constness = is_const && value ? value->constness : CONSTNESS_NONE;
    declare_symbol(sema, SYMBOL_VARIABLE, word.name, word.range)->variable = variable;
    if (!statements) {
        if (type->kind != TYPE_ARRAY || sema->context->options.pedantic) /* glslc does not check an array's name */
            check_builtin_function_name(sema, word.name, word.range);
        publish_global(sema, variable);
    }
    if (!check_variable_type(sema, variable)) {
        variable->type = ERROR_TYPE;
        return;
    }

    if (value && !is_error(value))
        check_initializer(sema, variable, value);
    apply_constant_id(sema, variable, &qualifiers);
    bool is_resource = qualifiers.storage == QUALIFIER_uniform || qualifiers.storage == QUALIFIER_buffer;
    variable->builtin = qualifiers.storage && !is_resource ? annotated_builtin(&qualifiers) : NULL;
    if (qualifiers.storage && !variable->builtin) {
        check_interface_variable(sema, variable);
        check_image_variable(sema, variable);
    }
    if (is_global)
        return;
    Statement *statement = add_statement(sema, statements, STATEMENT_DECLARE, variable->range);
    statement->variable = variable;
    statement->expression = variable->constness ? NULL : value;
}

static void restrict_by_storage(Sema *sema, Qualifiers *qualifiers, bool is_local)
{
    ignore_qualifiers(sema, qualifiers, PASSING_QUALIFIERS, "a variable");
    restrict_to(sema, qualifiers, is_local ? 0 : ~STORAGE_BIT(inout), QUALIFIERS_ON_VARIABLE | ~QUALIFIERS_WITH_SITES,
                is_local ? "a local variable" : "a global variable");
    Qualifier storage = qualifiers->storage;
    QualifierSet refused = storage == QUALIFIER_in || storage == QUALIFIER_out ? 0 : stage_qualifiers();
    if (storage)
        refused |= QUALIFIER_BIT(const);
    /* GL_EXT_nonuniform_qualifier, 4.X. */
    if (storage ? storage != QUALIFIER_in : HAS_QUALIFIER(qualifiers, const))
        refused |= QUALIFIER_BIT(nonuniformEXT);
    if (qualifiers->words & refused)
        restrict_qualifiers(sema, qualifiers, ~refused,
                            storage ? arena_format(sema->arena, "this '%s' variable", qualifier_name(storage))
                            : HAS_QUALIFIER(qualifiers, const) ? "a constant"
                                                               : "a variable without a storage qualifier");
}

/* GLSL 4.60, 4.10. GL_EXT_buffer_reference adds references, and GL_KHR_memory_scope_semantics shared variables and
 * 'nonprivate' textures. */
static void restrict_memory_qualifiers(Sema *sema, Qualifiers *qualifiers, const Type *type)
{
    type = without_arrays(type);

    if (qualifiers->storage == QUALIFIER_buffer || type->kind == TYPE_REFERENCE || type->kind == TYPE_ERROR ||
        has_image_role(type, IMAGE_STORAGE) || type->traits & TRAIT_memory)
        return;
    QualifierSet refused = qualifiers_of_group(GROUP_MEMORY);
    if (qualifiers->storage == QUALIFIER_shared)
        refused &= ~(QUALIFIERS_coherent | QUALIFIER_BIT(nonprivate) | QUALIFIER_BIT(volatile));
    else if (!at_global_scope(sema))
        ignore_qualifiers(sema, qualifiers, refused, "a local variable that is no buffer reference");
    else if (type->opcode == SpvOpTypeSampler)
        ignore_qualifiers(sema, qualifiers, QUALIFIER_BIT(nonprivate), "a 'sampler'");
    else if (type->kind == TYPE_IMAGE)
        refused &= ~QUALIFIER_BIT(nonprivate);
    if (qualifiers->words & refused)
        restrict_qualifiers(sema, qualifiers, ~refused,
                            arena_format(sema->arena, "'%s', only on images, buffers and references", TYPE_NAME(type)));
}

/* GLSL 4.60, 4.13: the qualifiers of a declaration are checked even if it declares no variable. */
static void analyze_empty_declaration(Sema *sema, const Qualifiers *qualifiers, const Type *type, Range range)
{
    if (has_trait(type, TRAIT_counter))
        set_counter_offset(sema, qualifiers, range);
    else if (qualifiers->storage == QUALIFIER_in || qualifiers->storage == QUALIFIER_out)
        check_empty_stage_declaration(sema, qualifiers, range);
    else if (qualifiers->storage == QUALIFIER_buffer && type != ERROR_TYPE)
        report_error(sema->context, range, "'buffer' is for a block: write 'buffer Name { ... }'");
}

/* Whether it declares no variable, or only redeclares a built-in or an array, and so takes neither memory nor a
 * location. */
static bool declares_no_storage(const Sema *sema, const AstDeclaration *syntax)
{
    const AstDeclarator *first = syntax->declarators;
    return !first || strncmp(first->word.name->text, "gl_", strlen("gl_")) == 0 ||
           (!first->next && is_unsized_in_scope(sema, first->word.name->symbol));
}

void analyze_variables(Sema *sema, const AstDeclaration *syntax, Statements *statements)
{
    Qualifiers qualifiers = analyze_qualifiers(
        sema, syntax->qualifiers, SITE_VARIABLE | (declares_no_storage(sema, syntax) ? SITE_INERT : 0), QUALIFIER_NONE);
    const Type *base = analyze_type(sema, syntax->type);
    if (!syntax->declarators)
        ignore_qualifiers(sema, &qualifiers,
                          qualifiers.storage == QUALIFIER_in    ? QUALIFIER_BIT(const)
                          : qualifiers.storage == QUALIFIER_out ? 0
                                                                : interpolation_qualifiers(),
                          "a declaration without a variable");
    if (qualifiers.words || qualifiers.storage) {
        restrict_by_storage(sema, &qualifiers, statements);
        restrict_memory_qualifiers(sema, &qualifiers, base);
    }
    if (syntax->declarators)
        settle_precision(sema, &qualifiers, base, syntax->type->range);
    else
        analyze_empty_declaration(sema, &qualifiers, base, syntax->type->range);
    if (!syntax->declarators && (qualifiers.words || qualifiers.storage || qualifiers.layout) && base != ERROR_TYPE &&
        !has_trait(base, TRAIT_counter))
        warn_of_unused_qualifiers(sema, &qualifiers, syntax->qualifiers->word.range);
    for (const AstDeclarator *declarator = syntax->declarators; declarator; declarator = declarator->next)
        declare_variable(sema, declarator, apply_dimensions(sema, base, declarator->dimensions), qualifiers,
                         statements);
}
