/* Function prototypes and definitions (GLSL 4.60, 6.1), and the rules about the call graph. */
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"

enum { UNVISITED, ON_PATH, FINISHED };

static const QualifierSet value_qualifiers = QUALIFIER_BIT(lowp) | QUALIFIER_BIT(mediump) | QUALIFIER_BIT(highp) |
                                             QUALIFIER_BIT(precise) | QUALIFIER_BIT(nonuniformEXT);

static const Type *check_parameter_type(Sema *sema, const Type *type, const Qualifiers *qualifiers, Range range)
{
    bool is_written = qualifiers->storage == QUALIFIER_out || qualifiers->storage == QUALIFIER_inout;
    const char *problem =
        type == VOID_TYPE                                ? "a parameter cannot be 'void'"
        : type->contains & CONTAINS_UNSIZED              ? "an array parameter needs a size"
        : is_written && type->contains & CONTAINS_OPAQUE ? "an opaque parameter cannot be 'out' or 'inout'"
        : is_written && HAS_QUALIFIER(qualifiers, const) ? "a 'const' parameter cannot be 'out' or 'inout'"
                                                         : NULL;
    if (problem)
        report_error(sema->context, range, "%s", problem);
    return !problem && require_arithmetic(sema, type, range) ? type : ERROR_TYPE;
}

static void analyze_parameter(Sema *sema, const AstDeclaration *syntax, bool is_alone)
{
    const AstDeclarator *declarator = syntax->declarators;
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_OTHER, QUALIFIER_NONE);
    restrict_qualifiers(sema, &qualifiers,
                        value_qualifiers | qualifiers_of_group(GROUP_MEMORY) | QUALIFIER_BIT(const) |
                            QUALIFIER_BIT(in) | QUALIFIER_BIT(out) | QUALIFIER_BIT(inout),
                        "a parameter");
    const Type *type =
        apply_dimensions(sema, analyze_type(sema, syntax->type), declarator ? declarator->dimensions : NULL);
    if (type == VOID_TYPE && is_alone && !declarator)
        return;
    if (declarator && declarator->initializer)
        report_error(sema->context, declarator->initializer->range, "a parameter cannot have a default value");
    Range range = declarator ? declarator->word.range : syntax->range;
    settle_precision(sema, &qualifiers, type, range);
    type = check_parameter_type(sema, type, &qualifiers, range);
    qualifiers.storage = qualifiers.storage ? qualifiers.storage : QUALIFIER_in;
    new_variable(sema, declarator ? declarator->word.name : NULL, range, type, qualifiers, false)->is_parameter = true;
    sema->function->parameter_count++;
}

static Function *analyze_prototype(Sema *sema, const AstDeclaration *syntax)
{
    Function *function = NEW(sema->arena, Function), *outer = sema->function;
    function->name = syntax->word.name;
    function->range = syntax->word.range;
    function->result_qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_OTHER, QUALIFIER_NONE);
    restrict_qualifiers(sema, &function->result_qualifiers, value_qualifiers | QUALIFIER_BIT(const),
                        "a function's result");
    function->result = analyze_type(sema, syntax->type);
    settle_precision(sema, &function->result_qualifiers, function->result, syntax->type->range);
    if (function->result->contains & (CONTAINS_OPAQUE | CONTAINS_UNSIZED))
        function->result =
            expression_error(sema, syntax->type->range, "a function cannot return '%s'", TYPE_NAME(function->result))
                ->type;
    require_arithmetic(sema, function->result, syntax->type->range);
    sema->function = function;
    for (const AstDeclaration *parameter = syntax->members; parameter; parameter = parameter->next)
        analyze_parameter(sema, parameter, !syntax->members->next);
    sema->function = outer;
    analyze_attributes(sema, syntax->attributes, ATTRIBUTE_ON_FUNCTION);
    return function;
}

static bool has_same_parameters(const Function *a, const Function *b)
{
    if (a->parameter_count != b->parameter_count)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (a->locals.items[i]->type != b->locals.items[i]->type || a->locals.items[i]->type->kind == TYPE_ERROR)
            return false;
    return true;
}

static void check_redeclaration(Sema *sema, const Function *earlier, const Function *later, bool defines)
{
    const char *problem = earlier->body && defines           ? "is already defined"
                          : earlier->result != later->result ? "was declared with another result type"
                                                             : NULL;
    for (uint32_t i = 0; !problem && i < later->parameter_count; i++)
        if (earlier->locals.items[i]->qualifiers.storage != later->locals.items[i]->qualifiers.storage)
            problem = "was declared with other parameter qualifiers";
    if (problem) {
        report_error(sema->context, later->range, "'%s' %s", later->name->text, problem);
        report_note(sema->context, earlier->range, "the earlier declaration is here");
    }
}

/* Returns the function that the prototype declares, which is an earlier one if the parameters match. */
static Function *declare_function(Sema *sema, Function *function, bool defines)
{
    Symbol *symbol = function->name->symbol;
    Function *overloads = symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL;
    for (Function *earlier = overloads; earlier; earlier = earlier->next_overload) {
        if (!has_same_parameters(earlier, function))
            continue;
        check_redeclaration(sema, earlier, function, defines);
        if (defines) {
            earlier->locals = function->locals;
            earlier->range = function->range;
            earlier->result = function->result;
        }
        return earlier;
    }
    if (!overloads || symbol->depth != sema->scopes.count)
        symbol = declare_symbol(sema, SYMBOL_FUNCTION, function->name, function->range);
    function->next_overload = overloads;
    function->index = sema->program->functions.count;
    PUSH(sema->arena, &sema->program->functions, function);
    return symbol->function = function;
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
    function->body->body = analyze_body(sema, body);
    close_scope(sema);
    sema->function = NULL;
    if (!sema->has_returned && function->result != VOID_TYPE && function->result != ERROR_TYPE &&
        !sema->has_syntax_errors)
        report_error(sema->context, function->range, "'%s' returns '%s', but has no 'return'", function->name->text,
                     TYPE_NAME(function->result));
}

void analyze_function(Sema *sema, const AstDeclaration *syntax)
{
    Function *function = declare_function(sema, analyze_prototype(sema, syntax), syntax->body);
    if (strcmp(function->name->text, "main") == 0) {
        if (function->parameter_count || (function->result != VOID_TYPE && function->result != ERROR_TYPE))
            report_error(sema->context, syntax->word.range, "'main' must be declared 'void main()'");
        sema->program->main = syntax->body ? function : sema->program->main;
    }
    if (syntax->body)
        define_function(sema, function, syntax->body);
}

/* Depth first, with a stack of its own, because a chain of calls may be longer than the C stack is deep. */
static void check_calls_from(Sema *sema, Callee root, bool needs_bodies)
{
    typedef struct {
        Function *function;
        uint32_t next;
    } Visit;
    VECTOR(Visit) path = {0};
    for (Callee callee = root;; callee = LAST(&path).function->callees.items[LAST(&path).next++]) {
        Function *function = callee.function;
        if (function->visit == ON_PATH)
            report_error(sema->context, callee.range, "this call makes '%s' recursive, which GLSL forbids",
                         function->name->text);
        if (function->visit == UNVISITED) {
            if (needs_bodies && !function->body && !sema->has_syntax_errors)
                report_error(sema->context, callee.range, "'%s' is declared, but never defined", function->name->text);
            function->visit = ON_PATH;
            PUSH(sema->arena, &path, (Visit){function, 0});
        }
        for (; path.count && LAST(&path).next == LAST(&path).function->callees.count; path.count--)
            LAST(&path).function->visit = FINISHED;
        if (!path.count)
            return;
    }
}

void finish_functions(Sema *sema)
{
    Function *main = sema->program->main;
    if (main)
        check_calls_from(sema, (Callee){main, main->range}, true);
    else if (!sema->context->error_count)
        report_error(sema->context, sema->program->end, "the shader has no 'main' function");
    FOR_EACH(callee, &sema->global_callees)
        check_calls_from(sema, *callee, true);
    FOR_EACH(function, &sema->program->functions)
        check_calls_from(sema, (Callee){*function, (*function)->range}, false);
}
