/* A call is resolved in up to three rounds: exact matches, then matches by implicit conversion, and last built-ins that
 * would match if they were available, so that the error can name the missing extension or version. Within each of the
 * first two, the winner must be better than every other candidate. Given f(float) and f(double), the call f(1) has no
 * exact match. Both fit by conversion, and f(float) wins because int to float is the better conversion. */
#include "sema/expressions/overload.h"

#include "base/hash.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/signature.h"
#include "sema/expressions/undeclared.h"
#include "sema/program/image.h"

/* An error message lists the few nearest candidates, chosen from the most recently declared overloads. */
enum { MOST_LISTED_CANDIDATES = 3, MOST_CONSIDERED_OVERLOADS = 64 };

static Formal user_formal(const Variable *parameter)
{
    Qualifier storage = parameter->qualifiers.storage;
    return (Formal){parameter->type, parameter->name ? parameter->name->text : "",
                    storage == QUALIFIER_out     ? PARAMETER_OUT
                    : storage == QUALIFIER_inout ? PARAMETER_OUT | PARAMETER_IN
                                                 : 0};
}

static Candidate user_candidate(Sema *sema, Function *function)
{
    Formal *formals = arena_reserve(sema->arena, function->parameter_count * sizeof(Formal));
    for (uint32_t i = 0; i < function->parameter_count; i++)
        formals[i] = user_formal(function->locals.items[i]);
    return (Candidate){.function = function,
                       .result = function->result,
                       .formals = formals,
                       .formal_count = function->parameter_count};
}

static bool argument_fits(const Sema *sema, const Formal *formal, const Expression *argument, bool exactly)
{
    const Type *given = argument->type, *wanted = formal->type;
    if (is_same_type(given, wanted))
        return true;
    if (exactly || formal->modifiers & PARAMETER_REFERENCE || !have_same_shape(given, wanted))
        return false;
    bool is_read = !(formal->modifiers & PARAMETER_OUT) || formal->modifiers & PARAMETER_IN;
    return (!is_read || type_converts(sema, given, wanted, argument->range)) &&
           (!(formal->modifiers & PARAMETER_OUT) || type_converts(sema, wanted, given, argument->range));
}

static bool has_arity(const Candidate *candidate, uint32_t count)
{
    return count == candidate->formal_count ||
           (count > candidate->formal_count && candidate->builtin.row && candidate->builtin.row->is_variadic);
}

static bool candidate_fits(const Sema *sema, const Candidate *candidate, Arguments arguments, bool exactly)
{
    if (!has_arity(candidate, arguments.count))
        return false;
    for (uint32_t i = 0; i < candidate->formal_count; i++)
        if (!argument_fits(sema, &candidate->formals[i], arguments.items[i], exactly))
            return false;
    return true;
}

uint32_t hash_shape(uint32_t hash, const Type *type)
{
    for (; type->kind == TYPE_ARRAY; type = type->element)
        hash = hash_combine(hash, type->length);
    return hash_combine(hash, has_numeric_rules(type) ? with_scalar(type, SCALAR_FLOAT)->id : type->id);
}

static Function *first_alike(const Sema *sema, const CallSite *call)
{
    uint32_t hash = 0;
    for (uint32_t i = 0; i < call->arguments.count; i++)
        hash = hash_shape(hash, call->arguments.items[i]->type);
    return map_find(&sema->declarations.alike_overloads, (MapKey){call->name->id, hash});
}

static bool function_fits(const Sema *sema, const Function *function, Arguments arguments, bool exactly)
{
    if (function->parameter_count != arguments.count)
        return false;
    for (uint32_t i = 0; i < arguments.count; i++) {
        Formal formal = user_formal(function->locals.items[i]);
        if (!argument_fits(sema, &formal, arguments.items[i], exactly))
            return false;
    }
    return true;
}

static void gather(Sema *sema, const CallSite *call, Binding binding, bool only_available, Candidates *candidates)
{
    bool lists_all = binding == BIND_ANY;
    for (Function *function = call->overloads && !lists_all ? first_alike(sema, call) : call->overloads; function;
         function = lists_all ? function->next_overload : function->next_alike)
        if (lists_all ? candidates->count < MOST_CONSIDERED_OVERLOADS
                      : function_fits(sema, function, call->arguments, binding == BIND_EXACTLY))
            PUSH(sema->arena, candidates, user_candidate(sema, function));
        else if (lists_all)
            break;
    /* GLSL 1.20, 6.1: a function of the shader's own hides every built-in of its name. */
    if (call->overloads && has_feature(sema, FEATURE_hidden_builtins, call->name_range))
        return;
    for (uint16_t index = call->name->word->function; index; index = function_rows[index].next)
        if (!only_available || is_requested(sema->context, function_rows[index].availability, call->name_range.begin))
            add_builtin_candidates(sema, &function_rows[index], call, binding, candidates);
}

static void keep_fitting(const Sema *sema, Candidates *candidates, Arguments arguments, bool exactly)
{
    uint32_t kept = 0;
    FOR_EACH(candidate, candidates)
        if (candidate_fits(sema, candidate, arguments, exactly))
            candidates->items[kept++] = *candidate;
    candidates->count = kept;
}

/* Better in some argument, and worse in none. Between equal signatures, the user's wins, then the earlier row. */
static bool is_better(const Sema *sema, const Candidate *a, const Candidate *b, Arguments arguments)
{
    bool better = false, same = true;
    for (uint32_t i = 0; i < a->formal_count && i < b->formal_count; i++) {
        const Expression *given = arguments.items[i];
        const Type *first = a->formals[i].type, *second = b->formals[i].type;
        if (is_better_conversion(sema, given, second, first))
            return false;
        better |= is_better_conversion(sema, given, first, second);
        same &= first == second;
    }
    return better || (same && a < b);
}

static const char *argument_types(Sema *sema, Arguments arguments)
{
    Text text = {0};
    text_format(sema->arena, &text, "%s", "");
    for (uint32_t i = 0; i < arguments.count; i++)
        text_format(sema->arena, &text, "%s%s", i ? ", " : "", TYPE_NAME(arguments.items[i]->type));
    return text.items;
}

static const char *explain_misfit(Sema *sema, const Candidate *candidate, Arguments arguments)
{
    if (!has_arity(candidate, arguments.count))
        return arena_format(sema->arena, ", which takes %u argument%s", candidate->formal_count,
                            candidate->formal_count == 1 ? "" : "s");
    for (uint32_t i = 0; i < candidate->formal_count; i++)
        if (!argument_fits(sema, &candidate->formals[i], arguments.items[i], false))
            return arena_format(sema->arena, ", but argument %u is '%s', not '%s'", i + 1,
                                TYPE_NAME(arguments.items[i]->type), TYPE_NAME(candidate->formals[i].type));
    return "";
}

static void note_candidate(Sema *sema, const CallSite *call, const Candidate *candidate)
{
    Text text = {0};
    text_format(sema->arena, &text, "%s %s(", TYPE_NAME(candidate->result), call->name->text);
    for (uint32_t i = 0; i < candidate->formal_count; i++) {
        const Formal *formal = &candidate->formals[i];
        const char *direction = formal->modifiers & PARAMETER_IN    ? "inout "
                                : formal->modifiers & PARAMETER_OUT ? "out "
                                                                    : "";
        text_format(sema->arena, &text, "%s%s%s%s%s", i ? ", " : "", direction, TYPE_NAME(formal->type),
                    *formal->name ? " " : "", formal->name);
    }
    report_note(sema->context, candidate->function ? candidate->function->range : NO_RANGE, "there is '%s)'%s",
                text.items, explain_misfit(sema, candidate, call->arguments));
}

static uint32_t distance_from_fitting(const Sema *sema, const Candidate *candidate, Arguments arguments)
{
    uint32_t shared = candidate->formal_count < arguments.count ? candidate->formal_count : arguments.count;
    uint32_t distance = 6 * (candidate->formal_count + arguments.count - 2 * shared);
    for (uint32_t i = 0; i < shared; i++) {
        const Formal *formal = &candidate->formals[i];
        const Type *given = arguments.items[i]->type;
        if (!argument_fits(sema, formal, arguments.items[i], true))
            distance += argument_fits(sema, formal, arguments.items[i], false) ? 1
                        : given->contains & CONTAINS_OPAQUE                    ? 8
                                                            : 4 + (given->scalar != formal->type->scalar);
    }
    return distance;
}

/* GL_KHR_vulkan_glsl, 5.4.5: in the name of a combined type, "sampler" stands where a texture's has "texture". */
static void note_bare_texture(Sema *sema, const CallSite *call)
{
    const Expression *first = call->arguments.count ? call->arguments.items[0] : NULL;
    if (!first || !has_image_role(first->type, IMAGE_TEXTURE) || !call->name->word->function)
        return;
    const char *type = TYPE_NAME(first->type), *word = strstr(type, "texture");
    report_note(sema->context, first->range,
                "a texture needs a sampler: write '%.*ssampler%s(%s, s)', where 's' is a 'sampler'", (int)(word - type),
                type, word + strlen("texture"), first->kind == EXPRESSION_VARIABLE ? first->variable->name->text : "t");
}

/* HLSL widens the scalar in 'pow(colour, 2.2)'. */
static void label_scalar_among_vectors(Sema *sema, const CallSite *call, const Candidate *candidate)
{
    const Type *wanted = NULL;
    bool has_vector = false;
    for (uint32_t i = 0; i < candidate->formal_count && candidate->formal_count == call->arguments.count; i++) {
        const Type *formal = candidate->formals[i].type;
        has_vector |= call->arguments.items[i]->type->kind == TYPE_VECTOR;
        if (formal == call->arguments.items[i]->type)
            continue;
        if (formal->kind != TYPE_VECTOR || call->arguments.items[i]->type != component_type(formal))
            return;
        wanted = formal;
    }
    if (wanted && has_vector)
        report_label(sema->context, "a scalar is not widened: put it in '%s(...)'", TYPE_NAME(wanted));
}

static void report_no_overload(Sema *sema, const CallSite *call)
{
    Candidates all = {0};
    gather(sema, call, BIND_ANY, true, &all);
    if (!all.count && !call->overloads &&
        !require_available(sema->context, function_rows[call->name->word->function].availability, call->name_range,
                           "'%s'", call->name->text))
        return;
    report_error(sema->context, call->name_range, "no overload of '%s' takes (%s)", call->name->text,
                 argument_types(sema, call->arguments));
    note_bare_texture(sema, call);
    note_later_function(sema, call->name);
    for (int listed = 0; listed < MOST_LISTED_CANDIDATES && all.count; listed++) {
        Candidate *nearest = all.items;
        FOR_EACH(candidate, &all)
            if (distance_from_fitting(sema, candidate, call->arguments) <
                distance_from_fitting(sema, nearest, call->arguments))
                nearest = candidate;
        note_candidate(sema, call, nearest);
        label_scalar_among_vectors(sema, call, nearest);
        memmove(nearest, nearest + 1, (size_t)(all.items + --all.count - nearest) * sizeof *nearest);
    }
}

static bool choose_best(Sema *sema, const CallSite *call, const Candidates *fitting, Candidate *chosen)
{
    const Candidate *best = fitting->items;
    FOR_EACH(candidate, fitting)
        if (is_better(sema, candidate, best, call->arguments))
            best = candidate;
    FOR_EACH(candidate, fitting) {
        if (candidate == best || is_better(sema, best, candidate, call->arguments))
            continue;
        report_error(sema->context, call->name_range,
                     "the call of '%s' with (%s) is ambiguous: convert an argument to choose", call->name->text,
                     argument_types(sema, call->arguments));
        note_candidate(sema, call, best);
        note_candidate(sema, call, candidate);
        return false;
    }
    *chosen = *best;
    return true;
}

/* Of the built-ins that would fit if they were available, the one that is nearest to being so. */
static bool choose_unavailable(Sema *sema, const CallSite *call, Candidate *chosen)
{
    Candidates fitting = {0};
    gather(sema, call, BIND_CONVERTIBLE, false, &fitting);
    keep_fitting(sema, &fitting, call->arguments, false);
    uint32_t least = UINT32_MAX;
    FOR_EACH(candidate, &fitting) {
        uint32_t distance =
            distance_from_available(sema->context, candidate->builtin.row->availability, call->name_range.begin) +
            distance_from_fitting(sema, candidate, call->arguments);
        if (distance < least) {
            least = distance;
            *chosen = *candidate;
        }
    }
    return fitting.count;
}

static bool search_overloads(Sema *sema, const CallSite *call, Candidate *chosen)
{
    Candidate room[4];
    for (Binding binding = BIND_EXACTLY; binding <= BIND_CONVERTIBLE; binding++) {
        Candidates fitting = {room, 0, COUNT_OF(room)};
        gather(sema, call, binding, true, &fitting);
        keep_fitting(sema, &fitting, call->arguments, binding == BIND_EXACTLY);
        if (fitting.count)
            return choose_best(sema, call, &fitting, chosen);
    }
    if (choose_unavailable(sema, call, chosen))
        return true;
    report_no_overload(sema, call);
    return false;
}

/* A cached result. Which built-in a call means depends only on its name, its argument types and the enabled extensions,
 * and most shaders repeat the same few calls. */
typedef struct {
    Candidate chosen;
    const Name *name;
    uint32_t count;
    const Type *types[];
} Resolution;

/* The key is zero if the result cannot be cached: the shader may yet add an overload, or give an array its size. */
static MapKey resolution_key(const Sema *sema, const CallSite *call)
{
    const SourceTable *sources = &sema->context->sources;
    const uint8_t *behaviours = mark_at(sources, call->name_range.begin)->behaviours;
    uint32_t hash = call->name->id, contains = 0;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        hash = hash_combine(hash, call->arguments.items[i]->type->id);
        contains |= call->arguments.items[i]->type->contains;
    }
    bool is_lasting = !call->overloads && !(contains & CONTAINS_UNSIZED) &&
                      behaviours == mark_at(sources, call->range.end - 1)->behaviours;
    return is_lasting ? (MapKey){(uintptr_t)behaviours, hash} : (MapKey){0, 0};
}

static bool resolves(const Resolution *resolution, const CallSite *call)
{
    bool is_same = resolution && resolution->name == call->name && resolution->count == call->arguments.count;
    for (uint32_t i = 0; is_same && i < resolution->count; i++)
        is_same = resolution->types[i] == call->arguments.items[i]->type;
    return is_same;
}

const Candidate *resolve_overload(Sema *sema, const CallSite *call)
{
    MapKey key = resolution_key(sema, call);
    Resolution *resolution = key.first ? map_find(&sema->resolved_calls, key) : NULL;
    if (resolves(resolution, call))
        return &resolution->chosen;
    resolution = arena_reserve(sema->arena, sizeof(Resolution) + call->arguments.count * sizeof(const Type *));
    if (!search_overloads(sema, call, &resolution->chosen))
        return NULL;
    resolution->name = call->name;
    resolution->count = call->arguments.count;
    for (uint32_t i = 0; i < resolution->count; i++)
        resolution->types[i] = call->arguments.items[i]->type;
    if (key.first)
        map_store(sema->arena, &sema->resolved_calls, key, resolution);
    return &resolution->chosen;
}
