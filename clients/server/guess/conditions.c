/* Finds macros that turn a conditional the other way. To reach `x` in
 *
 *     #if defined(FAST) || QUALITY < 2
 *     #elif SHADOWS == 3
 *     x
 *
 * the first condition must fail and the second hold, which gives -DQUALITY=2 -DSHADOWS=3. It knows only the forms that
 * conditions commonly have, and takes any other to be as wanted. The compiler has the last word. */
#include <stdlib.h>

#include "clients/server/guess/guess.h"
#include "sema/analyzer/analyzer.h"

/* Each level of a condition is searched again for each level above it. */
enum { LONGEST_CONDITION = 200, MOST_ALIASES = 8 };

typedef VECTOR(RawToken) RawTokens;

typedef struct {
    const RawToken *begin, *end;
} TokenSpan;

/* One of the directives of a conditional, other than its #endif. */
typedef struct Group {
    struct Group *previous; /* in the same conditional */
    struct Group *outer;
    RawToken directive;
    RawTokens condition;
} Group;

typedef struct {
    const char *name;
    bool is_defined;
    long long value;
} Setting;

typedef struct {
    const Analysis *analysis;
    Arena *arena;
    uint64_t order; /* of the place at which the macros count */
    bool overrides;
    VECTOR(Setting) settings;
} Solver;

static const Macro *macro_named(const Solver *solver, const char *text)
{
    Context *context = solver->analysis->context;
    const Name *name = intern(context, text);
    const Macro *macro = name->macro && !name->macro->range.begin ? name->macro : NULL;
    FOR_EACH(mention, &solver->analysis->index->mentions)
        if (mention->name == name && mention->kind == MENTION_MACRO && mention->range.begin &&
            reading_order(&context->sources, mention->range.begin) <= solver->order)
            macro = mention->subject;
    return macro;
}

static const Setting *setting_named(const Solver *solver, const char *name)
{
    FOR_EACH(setting, &solver->settings)
        if (strcmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

static Setting look_up(const Solver *solver, RawToken token)
{
    const char *name = arena_string(solver->arena, token.text, token.length), *text = name;
    if (setting_named(solver, name))
        return *setting_named(solver, name);
    const Macro *first = token.kind == RAW_WORD ? macro_named(solver, name) : NULL, *macro = first;
    for (int i = 0; macro && macro->body_length == 1 && i < MOST_ALIASES; i++) {
        text = token_spelling(macro->body);
        macro = macro_named(solver, text);
    }
    return (Setting){name, first, macro && macro->kind == MACRO_NUMBER ? macro->value : strtoll(text, NULL, 0)};
}

/* In '#ifndef X' and '#define X 1', the shader gives only a default. One without a value is an include guard. */
static bool has_only_default(const Solver *solver, const char *text)
{
    const Name *name = intern(solver->analysis->context, text);
    const Mention *previous = NULL;
    FOR_EACH(mention, &solver->analysis->index->mentions) {
        if (mention->name == name && mention->declares)
            return mention->kind == MENTION_MACRO && previous && previous->name == name && !previous->subject &&
                   ((const Macro *)mention->subject)->body_length;
        previous = mention;
    }
    return false;
}

static bool try_to_set(Solver *solver, RawToken token, bool is_defined, long long value)
{
    Setting now = look_up(solver, token);
    bool is_compilers = has_prefix(now.name, "GL_") || has_prefix(now.name, "__") || strcmp(now.name, "VULKAN") == 0;
    if (token.kind != RAW_WORD || setting_named(solver, now.name) || strcmp(now.name, "__VERSION__") == 0 ||
        (!solver->overrides &&
         (is_compilers || (now.is_defined && !(is_defined && has_only_default(solver, now.name))))))
        return false;
    PUSH(solver->arena, &solver->settings, (Setting){now.name, is_defined, value});
    return true;
}

static bool compare(RawToken sign, long long left, long long right)
{
    return is_raw(sign, "==")   ? left == right
           : is_raw(sign, "!=") ? left != right
           : is_raw(sign, "<")  ? left < right
           : is_raw(sign, ">")  ? left > right
           : is_raw(sign, "<=") ? left <= right
           : is_raw(sign, ">=") ? left >= right
                                : left & right;
}

/* Some value that is at most one from the other side's settles any comparison. */
static bool set_side(Solver *solver, const RawToken *tokens, int side, bool wanted)
{
    static const int steps[] = {0, 1, -1};
    long long other = look_up(solver, tokens[2 - side]).value;
    for (size_t i = 0; i < COUNT_OF(steps) && other > INT32_MIN && other < UINT32_MAX; i++)
        if (compare(tokens[1], side ? other : other + steps[i], side ? other + steps[i] : other) == wanted)
            return try_to_set(solver, tokens[side], true, other + steps[i]);
    return false;
}

static bool satisfy_comparison(Solver *solver, const RawToken *tokens, bool wanted, bool may_set)
{
    Setting left = look_up(solver, tokens[0]), right = look_up(solver, tokens[2]);
    if (compare(tokens[1], left.value, right.value) == wanted)
        return true;
    int first = left.is_defined && !right.is_defined ? 2 : 0;
    return may_set && (set_side(solver, tokens, first, wanted) || set_side(solver, tokens, 2 - first, wanted));
}

static bool satisfy_defined(Solver *solver, RawToken name, bool wanted, bool may_set)
{
    return look_up(solver, name).is_defined == wanted || (may_set && try_to_set(solver, name, wanted, 1));
}

/* The first token of this spelling outside parentheses, or the end. */
static const RawToken *find_outermost(TokenSpan span, const char *spelling)
{
    const RawToken *token = span.begin;
    for (int depth = 0; token < span.end && (depth || !is_raw(*token, spelling)); token++)
        depth += is_raw(*token, "(") - is_raw(*token, ")");
    return token;
}

static bool satisfy(Solver *solver, TokenSpan span, bool wanted, bool may_set);

/* Of the operands of '||' or '&&', either all must be as wanted, or any one. */
static bool satisfy_chain(Solver *solver, TokenSpan span, const char *sign, bool wanted, bool may_set)
{
    bool needs_all = (*sign == '&') == wanted;
    uint32_t settled = solver->settings.count;
    if (!needs_all && may_set && satisfy_chain(solver, span, sign, wanted, false))
        return true;
    for (const RawToken *end; span.begin < span.end; span.begin = end + (end < span.end)) {
        end = find_outermost(span, sign);
        bool is_met = satisfy(solver, (TokenSpan){span.begin, end}, wanted, may_set);
        if (!is_met)
            solver->settings.count = settled;
        if (is_met != needs_all)
            return is_met;
    }
    return needs_all;
}

/* Whether the condition is as wanted, or with `may_set` could be made so. */
static bool satisfy(Solver *solver, TokenSpan span, bool wanted, bool may_set)
{
    const RawToken *tokens = span.begin;
    ptrdiff_t count = span.end - span.begin;
    if (count <= 0)
        return false;
    if (find_outermost(span, "||") < span.end)
        return satisfy_chain(solver, span, "||", wanted, may_set);
    if (find_outermost(span, "&&") < span.end)
        return satisfy_chain(solver, span, "&&", wanted, may_set);
    if (is_raw(*tokens, "!"))
        return satisfy(solver, (TokenSpan){tokens + 1, span.end}, !wanted, may_set);
    if (is_raw(*tokens, "(") && find_outermost((TokenSpan){tokens + 1, span.end}, ")") == span.end - 1)
        return satisfy(solver, (TokenSpan){tokens + 1, span.end - 1}, wanted, may_set);
    if (is_raw(*tokens, "defined") && count > 1)
        return satisfy_defined(solver, tokens[count / 2], wanted, may_set);
    if (count == 3 && strchr("=!<>&", *tokens[1].text))
        return satisfy_comparison(solver, tokens, wanted, may_set);
    if (count == 1)
        return (look_up(solver, *tokens).value != 0) == wanted ||
               (may_set && try_to_set(solver, *tokens, true, wanted));
    return may_set;
}

static bool satisfy_group(Solver *solver, const Group *group, bool wanted)
{
    const RawTokens *condition = &group->condition;
    if (!condition->count || condition->count > LONGEST_CONDITION)
        return wanted;
    if (is_raw(group->directive, "ifdef") || is_raw(group->directive, "ifndef"))
        return satisfy_defined(solver, condition->items[0], wanted == is_raw(group->directive, "ifdef"), true);
    return satisfy(solver, (TokenSpan){condition->items, condition->items + condition->count}, wanted, true);
}

/* Its own condition holds, and those before it fail. */
static bool enter_group(Solver *solver, const Group *group)
{
    bool is_met = satisfy_group(solver, group, true);
    while (is_met && (group = group->previous))
        is_met = satisfy_group(solver, group, false);
    return is_met;
}

/* The innermost group that has the location, or NULL. */
static Group *group_at(const Analysis *analysis, Location location)
{
    Arena *arena = analysis->context->arena;
    const Sheet *sheet = sheet_at(analysis, location);
    Tokenizer tokenizer = start_tokenizer(sheet->source->text, sheet->source->length);
    Group *group = NULL;
    for (RawToken token; (token = next_raw_token(&tokenizer)).kind && token.text < text_at(sheet, location);) {
        if (token.kind != RAW_DIRECTIVE)
            continue;
        bool goes_on = group && (is_raw(token, "elif") || is_raw(token, "else"));
        if (is_raw(token, "endif") && group)
            group = group->outer;
        if (!goes_on && !opens_conditional(token))
            continue;
        Group next = {goes_on ? group : NULL, goes_on ? group->outer : group, token};
        while ((token = next_raw_token(&tokenizer)).kind != RAW_END_OF_DIRECTIVE)
            PUSH(arena, &next.condition, token);
        if (token.text < text_at(sheet, location)) /* else the location is in the condition itself */
            group = arena_copy(arena, &next, sizeof next);
    }
    return group;
}

/* NULL if nothing was set, or if that would undo an earlier flag. */
static const char *spell_settings(const Solver *solver)
{
    Arena *arena = &solver->analysis->server->arena;
    const char *earlier = solver->analysis->recipe.guess.macros;
    Text flags = {0};
    text_format(arena, &flags, "%s", earlier ? earlier : "");
    FOR_EACH(setting, &solver->settings) {
        FOR_EACH_LISTED(flag, arena, earlier)
            if (strcmp(macro_of_flag(arena, flag), setting->name) == 0)
                return NULL;
        text_format(arena, &flags, "%s-%c%s", flags.count ? " " : "", setting->is_defined ? 'D' : 'U', setting->name);
        if (setting->is_defined)
            text_format(arena, &flags, "=%lld", setting->value);
    }
    return solver->settings.count ? flags.items : NULL;
}

static const Group *first_of_conditional(const Group *group)
{
    while (group->previous)
        group = group->previous;
    return group;
}

const char *macros_to_reach(const Analysis *analysis, Location location, bool overrides)
{
    const Range *skipped = skipped_range_at(analysis, location);
    if (!skipped)
        return NULL;
    Context *context = analysis->context;
    Solver solver = {analysis, context->arena, reading_order(&context->sources, skipped->begin), overrides};
    const char *first_skipped = text_at(sheet_at(analysis, location), skipped->begin);
    for (const Group *group = group_at(analysis, location); group; group = group->outer) {
        if (!enter_group(&solver, group))
            return NULL;
        if (first_of_conditional(group)->directive.text < first_skipped) /* those around it were entered already */
            break;
    }
    return spell_settings(&solver);
}

const char *macros_to_avoid(const Analysis *analysis, Location location)
{
    Context *context = analysis->context;
    Solver solver = {analysis, context->arena, reading_order(&context->sources, location)};
    for (const Group *group = group_at(analysis, location); group; group = group->outer) {
        solver.settings.count = 0;
        if (satisfy_group(&solver, first_of_conditional(group), group->previous) && solver.settings.count)
            return spell_settings(&solver);
    }
    return NULL;
}
