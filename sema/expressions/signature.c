#include "sema/expressions/signature.h"

#include "sema/expressions/conversion.h"
#include "sema/program/builtin.h"

#define PREDICATE_ENTRY(name) is_any_##name,
static Predicate *const predicates[] = {NULL, PREDICATES(PREDICATE_ENTRY)};

typedef struct {
    Sema *sema;
    const CallSite *call;
    Binding binding;
    Candidate partial;
    Candidates *candidates;
} Search;

static const Type *formal_type(Search *search, const ParameterRow *parameter, uint32_t position)
{
    TypeTable *types = search->sema->types;
    const Type *type = resolve_pattern(types, &search->partial.builtin, parameter->type);
    Arguments arguments = search->call->arguments;
    const Type *given = position < arguments.count ? arguments.items[position]->type : NULL;
    if (parameter->modifiers & PARAMETER_WIDE && (given == SCALAR_TYPE(INT64) || given == SCALAR_TYPE(UINT64)))
        return given;
    if (!type || !parameter->length)
        return type;
    if (parameter->length != ANY_LENGTH)
        return array_type(types, type, parameter->length, NULL, search->call->range);
    return given && given->kind == TYPE_ARRAY && given->element == type
               ? given
               : unsized_array_type(types, type, search->call->range);
}

static void add_candidate(Search *search)
{
    Candidate candidate = search->partial;
    const FunctionRow *row = candidate.builtin.row;
    candidate.result = resolve_pattern(search->sema->types, &candidate.builtin, row->result);
    candidate.formals = arena_reserve(search->sema->arena, candidate.formal_count * sizeof(Formal));
    for (uint32_t i = 0; i < candidate.formal_count; i++) {
        const ParameterRow *parameter = &parameter_rows[row->parameters + i];
        candidate.formals[i] =
            (Formal){formal_type(search, parameter, i), definition_text + parameter->name, parameter->modifiers};
        if (!candidate.formals[i].type)
            return;
    }
    if (candidate.result)
        PUSH(search->sema->arena, search->candidates, candidate);
}

/* The type of the first argument whose parameter is this variable, or NULL if the call is too short for that. */
static const Type *argument_for(const Search *search, uint32_t variable)
{
    const ParameterRow *parameter = &parameter_rows[search->partial.builtin.row->parameters];
    uint32_t position = 0;
    while (parameter[position].type.form != PATTERN_VARIABLE || parameter[position].type.variable != variable)
        position++;
    if (position >= search->call->arguments.count)
        return NULL;
    const Type *type = search->call->arguments.items[position]->type;
    return parameter[position].length && type->kind == TYPE_ARRAY ? type->element : type;
}

/* Whether the shader could have written this type itself. */
static bool is_usable(const Search *search, const ClassItem *item, const Type *type)
{
    static const Availability features[SCALAR_COUNT] = {[SCALAR_INT64] = FEATURE_int64_type,
                                                        [SCALAR_UINT64] = FEATURE_int64_type,
                                                        [SCALAR_DOUBLE] = FEATURE_double_type};
    Range range = search->call->range;
    return has_feature(search->sema, item->availability, range) &&
           has_feature(search->sema, features[type->scalar], range) && has_arithmetic(search->sema, type, range);
}

/* Whether the overload exists only in a later version. If so it is skipped, and the argument may convert to
 * another. An overload that needs an extension is kept, since an error that names the extension is better than
 * a silent widening. */
static bool is_of_later_version(const Search *search, const ClassItem *item)
{
    return item->availability && !conditions[item->availability].extensions &&
           !has_feature(search->sema, item->availability, search->call->range);
}

/* A class that has the vectors of 2, 3 and 4 components also has the numeric containers of that scalar. */
static bool begins_every_vector(const ClassItem *item)
{
    const Type *type = &builtin_types[item->type];
    return type->kind == TYPE_VECTOR && type->rows == 2 && !item[0].is_last && item[1].type == item->type + 1 &&
           !item[1].is_last && item[2].type == item->type + 2;
}

static const Type *bind_item(const Search *search, const ClassItem *item, const Type *given)
{
    if (item->predicate)
        return given && predicates[item->predicate](given) ? given : NULL;
    const Type *type = &builtin_types[item->type];
    if (given && given->traits & TRAIT_numeric && begins_every_vector(item))
        type = with_scalar(given, type->scalar);
    if (type == given || search->binding == BIND_EXACTLY)
        return type == given && !is_of_later_version(search, item) ? type : NULL;
    bool wanted = search->binding == BIND_ANY || have_same_shape(type, given);
    return wanted && is_usable(search, item, type) ? type : NULL;
}

static void bind_variables(Search *search, uint32_t variable)
{
    const FunctionRow *row = search->partial.builtin.row;
    if (variable == MOST_TYPE_VARIABLES || !row->classes[variable]) {
        add_candidate(search);
        return;
    }
    const Type *given = argument_for(search, variable);
    const ClassItem *item = &class_items[row->classes[variable]];
    do {
        const Type *type = bind_item(search, item, given);
        if (!type)
            continue;
        search->partial.builtin.bindings[variable] = type;
        search->partial.gates[variable] = item->availability;
        bind_variables(search, variable + 1);
        if (search->binding == BIND_EXACTLY)
            return;
    } while (!item++->is_last);
}

void add_builtin_candidates(Sema *sema, const FunctionRow *row, const CallSite *call, Binding binding,
                            Candidates *candidates)
{
    uint32_t count = call->arguments.count;
    uint32_t formal_count = count < row->required_count    ? row->required_count
                            : count > row->parameter_count ? row->parameter_count
                                                           : count;
    if (binding != BIND_ANY && formal_count != count && !(row->is_variadic && count > formal_count))
        return;
    Search search = {sema, call, binding, {.builtin.row = row, .formal_count = formal_count}, candidates};
    bind_variables(&search, 0);
}

Candidates list_row_candidates(Unit *unit, const FunctionRow *row, Location location)
{
    Sema sema = {unit->context, unit->arena, unit, &unit->program, unit->program.types};
    Range range = {location, location};
    CallSite call = {.range = range,
                     .arguments = {NEW_ARRAY(unit->arena, Expression *, row->parameter_count), row->parameter_count}};
    for (uint32_t i = 0; i < row->parameter_count; i++)
        call.arguments.items[i] = new_expression(unit->arena, EXPRESSION_ERROR, ERROR_TYPE, range, NULL, 0);
    Candidates candidates = {0};
    add_builtin_candidates(&sema, row, &call, BIND_ANY, &candidates);
    return candidates;
}
