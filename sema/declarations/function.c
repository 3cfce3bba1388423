#include "sema/declarations/function.h"

#include "base/hash.h"
#include "base/index.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/overload.h"
#include "sema/program/image.h"
#include "sema/qualifiers/attribute.h"
#include "sema/qualifiers/default_precision.h"
#include "sema/qualifiers/qualifier.h"

enum { MOST_PARAMETERS = 255 }; /* SPIR-V 1.6, 2.17 */

static bool takes_memory_qualifiers(const Type *type)
{
    type = without_arrays(type);
    return type->kind == TYPE_REFERENCE || has_image_role(type, IMAGE_STORAGE) || type->traits & TRAIT_memory;
}

static bool check_parameter_type(Sema *sema, const Type *type, const Qualifiers *qualifiers, Range range)
{
    bool is_written = qualifiers->storage != QUALIFIER_in;
    if (type == VOID_TYPE)
        report_error(sema->context, range, "a parameter cannot be 'void'");
    else if (type->contains & CONTAINS_UNSIZED)
        report_error(sema->context, range, "a parameter of type '%s' needs a size", TYPE_NAME(type));
    else if (is_written && type->contains & CONTAINS_OPAQUE &&
             (!(type->contains & CONTAINS_STRUCT) || sema->context->options.pedantic))
        report_error(sema->context, range, "'%s' is opaque, so the parameter cannot be '%s'", TYPE_NAME(type),
                     qualifier_name(qualifiers->storage));
    else if (is_written && HAS_QUALIFIER(qualifiers, const))
        report_error(sema->context, range, "a 'const' parameter cannot be '%s'", qualifier_name(qualifiers->storage));
    else if (!is_written || type->kind != TYPE_ARRAY || is_es(sema->context) ||
             require_available(sema->context, FEATURE_array_values, range, "an array that a function gives back"))
        return require_arithmetic(sema, type, range);
    return false;
}

static void analyze_parameter(Sema *sema, const AstDeclaration *syntax, bool is_alone)
{
    const AstDeclarator *declarator = syntax->declarators;
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_OTHER, QUALIFIER_NONE);
    restrict_to(sema, &qualifiers, STORAGE_BIT(in) | STORAGE_BIT(out) | STORAGE_BIT(inout),
                QUALIFIERS_ON_PARAMETER | qualifiers_of_group(GROUP_PRECISION) | qualifiers_of_group(GROUP_MEMORY) |
                    QUALIFIER_BIT(const),
                "a parameter");
    const Type *type =
        apply_dimensions(sema, analyze_type(sema, syntax->type), declarator ? declarator->dimensions : NULL);
    if (type == VOID_TYPE && is_alone && !declarator)
        return;
    if (declarator && declarator->initializer)
        report_error(sema->context, declarator->initializer->range, "a parameter cannot have a default value");
    Range range = declarator ? declarator->word.range : syntax->range;
    if (!takes_memory_qualifiers(type))
        ignore_qualifiers(sema, &qualifiers,
                          qualifiers_of_group(GROUP_MEMORY) &
                              ~(type->contains & CONTAINS_OPAQUE ? QUALIFIER_BIT(nonprivate) : 0),
                          "a parameter that is neither an image nor a buffer reference");
    settle_precision(sema, &qualifiers, type, range);

    /* A local handle, such as a ray query, is always passed by reference, so 'inout' adds nothing. */
    if (!qualifiers.storage || (has_trait(type, TRAIT_local) && qualifiers.storage == QUALIFIER_inout))
        qualifiers.storage = QUALIFIER_in;
    if (!check_parameter_type(sema, type, &qualifiers, range))
        type = ERROR_TYPE;
    new_local_variable(sema, declarator ? declarator->word.name : NULL, range, type, qualifiers)->is_parameter = true;
    sema->function->parameter_count++;
}

static Function *analyze_prototype(Sema *sema, const AstDeclaration *syntax)
{
    Function *function = NEW(sema->arena, Function), *outer = sema->function;
    function->name = syntax->word.name;
    function->range = syntax->word.range;
    function->result_qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_INERT, QUALIFIER_NONE);
    function->result = analyze_type(sema, syntax->type);
    ignore_qualifiers(sema, &function->result_qualifiers,
                      (interpolation_qualifiers() & ~QUALIFIER_BIT(patch)) | QUALIFIERS_per_view,
                      "a function's result");
    if (has_supplied_body(function) && !takes_memory_qualifiers(function->result))
        ignore_qualifiers(sema, &function->result_qualifiers, qualifiers_of_group(GROUP_MEMORY), "a function's result");
    restrict_to(sema, &function->result_qualifiers, 0,
                QUALIFIERS_ON_RESULT | qualifiers_of_group(GROUP_PRECISION) |
                    (takes_memory_qualifiers(function->result) ? qualifiers_of_group(GROUP_MEMORY) : 0),
                "a function's result");
    settle_precision(sema, &function->result_qualifiers, function->result, syntax->type->range);
    /* glslc rejects an opaque result only in a definition, not in a prototype. */
    bool may_be_opaque = has_supplied_body(function) || (!syntax->body && !sema->context->options.pedantic);
    if (function->result->contains & (may_be_opaque ? CONTAINS_UNSIZED : CONTAINS_OPAQUE | CONTAINS_UNSIZED))
        function->result =
            expression_error(sema, syntax->type->range, "a function cannot return '%s': %s",
                             TYPE_NAME(function->result),
                             function->result->contains & CONTAINS_OPAQUE ? "it is opaque" : "it needs a size")
                ->type;
    require_arithmetic(sema, function->result, syntax->type->range);
    if (function->result->kind == TYPE_ARRAY || (function->result->contains & CONTAINS_ARRAY && is_es(sema->context)))
        require_available(sema->context, FEATURE_array_values, syntax->type->range, "returning an array");
    sema->function = function;
    for (const AstDeclaration *parameter = syntax->members; parameter; parameter = parameter->next)
        analyze_parameter(sema, parameter, !syntax->members->next);
    sema->function = outer;
    if (function->parameter_count > MOST_PARAMETERS)
        report_error(sema->context, function->range, "'%s' has more than the %d parameters that SPIR-V allows",
                     function->name->text, MOST_PARAMETERS);
    QualifierSet words = function->result_qualifiers.words;
    FOR_EACH(parameter, &function->locals)
        words |= (*parameter)->qualifiers.words;
    function->rules = find_rules(words);
    if (qualifier_rules(function->rules)->check_prototype)
        qualifier_rules(function->rules)->check_prototype(sema, function, syntax->body);
    const Control *control = analyze_attributes(sema, syntax->attributes, ATTRIBUTE_ON_FUNCTION);
    function->control = control ? control->mask : 0;
    return function;
}

static bool has_same_parameters(const Function *a, const Function *b)
{
    if (a->parameter_count != b->parameter_count)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (a->locals.items[i]->type != b->locals.items[i]->type)
            return false;
    return true;
}

/* GLSL 4.60, 6.1: each declaration of a function gives its parameters the same qualifiers. */
static bool has_same_qualifiers(const Qualifiers *a, const Qualifiers *b)
{
    return a->storage == b->storage && a->precision == b->precision &&
           !((a->words ^ b->words) & (QUALIFIER_BIT(const) | PASSING_QUALIFIERS));
}

static void check_redeclaration(Sema *sema, const Function *earlier, const Function *later, bool defines)
{
    const char *name = later->name->text;
    uint32_t same = 0;
    while (same < later->parameter_count &&
           has_same_qualifiers(&earlier->locals.items[same]->qualifiers, &later->locals.items[same]->qualifiers))
        same++;
    if ((earlier->body || has_supplied_body(earlier)) && defines)
        report_error(sema->context, later->range, "'%s' is already defined with these parameters", name);
    else if (earlier->result != later->result && earlier->result != ERROR_TYPE && later->result != ERROR_TYPE)
        report_error(sema->context, later->range, "'%s' was declared to return '%s', not '%s'", name,
                     TYPE_NAME(earlier->result), TYPE_NAME(later->result));
    else if (same < later->parameter_count)
        report_error(sema->context, later->locals.items[same]->range,
                     "parameter %u of '%s' was declared with other qualifiers", same + 1, name);
    else if (earlier->result_qualifiers.precision != later->result_qualifiers.precision && is_es(sema->context) &&
             sema->context->options.pedantic)
        report_error(sema->context, later->range, "the result of '%s' was declared with another precision", name);
    else if (!defines && !earlier->body && earlier->input == later->input &&
             !has_feature(sema, FEATURE_repeated_prototypes, later->range))
        report_error(sema->context, later->range, "ESSL 1.00 allows one prototype of '%s': remove this one", name);
    else
        return;
    report_note(sema->context, earlier->range, "the earlier declaration is here");
}

void check_builtin_function_name(Sema *sema, const Name *name, Range range)
{
    for (uint16_t row = is_es(sema->context) && sema->context->version >= 300 ? name->word->function : 0; row;
         row = function_rows[row].next)
        if (is_requested(sema->context, function_rows[row].availability, range.begin)) {
            report_error(sema->context, range,
                         "'%s' is a built-in function, which GLSL ES cannot redeclare: choose another name",
                         name->text);
            return;
        }
}

/* Returns the first function that was declared with this name and these parameter types, which may be `function`
 * itself. Signatures whose hashes collide are stored under successive keys. */
static Function *intern_signature(Sema *sema, Function *function)
{
    uint32_t hash = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (function->locals.items[i]->type == ERROR_TYPE)
            return function;
        hash = hash_combine(hash, function->locals.items[i]->type->id);
    }
    MapKey key = {function->name->id, hash};
    for (Function *known; (known = map_find(&sema->declarations.signatures, key)); key.second += (uint64_t)1 << 32)
        if (has_same_parameters(known, function))
            return known;
    map_store(sema->arena, &sema->declarations.signatures, key, function);
    return function;
}

static void index_overload(Sema *sema, Function *function)
{
    MapKey key = {function->name->id, 0};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Type *type = function->locals.items[i]->type;
        key.second = hash_shape((uint32_t)key.second, type);
        if (type == ERROR_TYPE)
            map_store(sema->arena, &sema->declarations.faulty_overloads, (MapKey){function->name->id, 0}, function);
    }
    function->next_alike = map_find(&sema->declarations.alike_overloads, key);
    map_store(sema->arena, &sema->declarations.alike_overloads, key, function);
}

/* These qualifiers apply if any declaration of the function has them. */
static void share_qualifiers(Qualifiers *a, Qualifiers *b)
{
    QualifierSet shared =
        (a->words | b->words) & (QUALIFIER_BIT(precise) | QUALIFIER_BIT(nonuniformEXT) | QUALIFIERS_coherent |
                                 QUALIFIER_BIT(volatile) | QUALIFIER_BIT(nonprivate) | QUALIFIER_BIT(nontemporal));
    a->words |= shared;
    b->words |= shared;
}

/* Returns the function that the prototype declares, which is an earlier one if the parameters match. That one may have
 * been declared in a scope that has closed, so overloads are kept by name and not by symbol. */
static Function *declare_function(Sema *sema, Function *function, bool defines)
{
    MapKey key = {function->name->id, 0};
    Function *overloads = map_find(&sema->declarations.overloads, key), *earlier = intern_signature(sema, function);
    Symbol *symbol = function->name->symbol;
    if (!symbol || symbol->kind != SYMBOL_FUNCTION || symbol->depth != sema->scopes.count)
        symbol = declare_symbol(sema, SYMBOL_FUNCTION, function->name, function->range);
    bool is_new_here = earlier == function || earlier->input != sema->input;
    symbol->function = is_new_here ? earlier : overloads;
    if (is_new_here) {
        earlier->input = sema->input;
        earlier->next_overload = overloads;
        index_overload(sema, earlier);
        map_store(sema->arena, &sema->declarations.overloads, key, earlier);
    }
    if (earlier == function) {
        function->index = sema->program->functions.count;
        PUSH(sema->arena, &sema->program->functions, function);
        return function;
    }
    check_redeclaration(sema, earlier, function, defines);
    earlier->control |= function->control;
    earlier->rules = earlier->rules ? earlier->rules : function->rules;
    share_qualifiers(&earlier->result_qualifiers, &function->result_qualifiers);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        share_qualifiers(&earlier->locals.items[i]->qualifiers, &function->locals.items[i]->qualifiers);
        function->locals.items[i]->arguments = earlier->locals.items[i]->arguments;
    }
    if (defines) {
        earlier->locals = function->locals;
        earlier->range = function->range;
        earlier->result = function->result;
        earlier->result_qualifiers = function->result_qualifiers;
    }
    return earlier;
}

static void define_function(Sema *sema, Function *function, const AstStatement *body)
{
    sema->function = function;
    sema->has_returned = false;
    open_scope(sema);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Variable *parameter = function->locals.items[i];
        if (parameter->name)
            declare_symbol(sema, SYMBOL_VARIABLE, parameter->name, parameter->range)->variable = parameter;
    }
    function->body = add_statement(sema, &(Statements){0}, STATEMENT_BLOCK, body->range);
    bool is_nested = has_feature(sema, FEATURE_body_scope, body->range); /* ESSL 1.00, 4.2.2 */
    if (is_nested)
        open_scope(sema);
    function->body->body = analyze_function_body(sema, body);
    if (is_nested)
        close_scope(sema);
    close_scope(sema);
    sema->function = NULL;
    FOR_EACH(local, &function->locals)
        size_implicitly((*local)->type);
    if (!sema->has_returned && function->result != VOID_TYPE && function->result != ERROR_TYPE &&
        !sema->unit->has_syntax_errors)
        report_error(sema->context, function->range, "'%s' returns '%s', but has no 'return'", function->name->text,
                     TYPE_NAME(function->result));
}

void analyze_function(Sema *sema, const AstDeclaration *syntax)
{
    Function *function = analyze_prototype(sema, syntax);
    const QualifierRules *rules = qualifier_rules(function->rules);
    if (rules->take_prototype && rules->take_prototype(sema, function, syntax->body)) {
        index_overload(sema, function);
        return;
    }
    function = declare_function(sema, function, syntax->body);
    add_mention(sema->context,
                (Mention){MENTION_FUNCTION, syntax->word.range, function->name, function, true,
                          .extent = syntax->body ? join_ranges(syntax->range, syntax->body->range) : syntax->range});
    check_builtin_function_name(sema, function->name, syntax->word.range);
    if (function->control == (SpvFunctionControlInlineMask | SpvFunctionControlDontInlineMask)) {
        report_error(sema->context, syntax->word.range, "'%s' is both 'inline' and 'noinline': remove one",
                     function->name->text);
        function->control = 0;
    }
    if (!at_global_scope(sema) && !syntax->body)
        require_available(sema->context, FEATURE_local_prototypes, syntax->word.range, "a prototype inside a function");
    if (strcmp(function->name->text, sema->context->options.source_entry_point) == 0) {
        if (function->parameter_count || (function->result != VOID_TYPE && function->result != ERROR_TYPE))
            report_error(sema->context, syntax->word.range, "'%s' must be declared 'void %s()'", function->name->text,
                         function->name->text);
        sema->program->main = syntax->body && at_global_scope(sema) ? function : sema->program->main;
    }
    if (syntax->body && at_global_scope(sema)) /* the parser has reported a nested definition */
        define_function(sema, function, syntax->body);
}
