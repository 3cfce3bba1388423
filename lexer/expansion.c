/* Macro expansion, as in C++98, 16.3. There are no hide sets. Instead, a macro is marked as `expanding`
 * while its frame is on the stack, and a token that names it during that time gets `never_expand`, which it
 * keeps wherever it is copied:
 *
 *     #define x (x + 1)        x expands to (x + 1), and the inner x stays as it is
 *
 * A macro without parameters or '##' needs no copy: its frame reads straight from the definition. */
#include "base/limit.h"
#include "lexer/directive.h"

typedef struct {
    uint32_t first, count; /* in the invocation's tokens */
    TokenList expanded;
    bool is_expanded;
} Argument;

typedef struct {
    Macro *macro;
    Range range;
    TokenList tokens;
    VECTOR(Argument) arguments;
} Invocation;

void read_unexpanded(Preprocessor *preprocessor, Token *token)
{
    if (preprocessor->has_lookahead) {
        preprocessor->has_lookahead = false;
        *token = preprocessor->lookahead;
        return;
    }
    for (; preprocessor->frames.count; preprocessor->frames.count--) {
        ExpansionFrame *frame = &LAST(&preprocessor->frames);
        if (frame->next != frame->end) {
            *token = *frame->next++;
            token->location += frame->shift;
            token->never_expand |= token->name && token->name->macro && token->name->macro->expanding;
            return;
        }
        if (!frame->macro) {
            *token = (Token){.kind = TOKEN_END, .location = current_file(preprocessor)->resume};
            return;
        }
        ASSERT(frame->macro->expanding);
        frame->macro->expanding = false;
    }
    read_file_token(preprocessor, token);
    preprocessor->latest = token->location;
}

void begin_isolated(Preprocessor *preprocessor, const Token *tokens, uint32_t count)
{
    PUSH(preprocessor->context->arena, &preprocessor->frames, (ExpansionFrame){tokens, tokens + count, NULL, 0});
}

void end_isolated(Preprocessor *preprocessor)
{
    preprocessor->has_lookahead = false;
    for (Macro *macro; (macro = preprocessor->frames.items[--preprocessor->frames.count].macro);)
        macro->expanding = false;
}

static void count_expanded_tokens(Preprocessor *preprocessor, Range use, uint32_t count)
{
    preprocessor->expanded_tokens += count;
    if (preprocessor->expanded_tokens > LIMIT_EXPANDED_TOKENS)
        report_fatal(preprocessor->context, use, "macros expand to more than the limit of %d tokens",
                     LIMIT_EXPANDED_TOKENS);
}

/* Gives the expansion a span of locations of its own (see base/source.h). Returns what to add to a location in the
 * definition to get the matching one in that span. */
static uint32_t allot_locations(Preprocessor *preprocessor, const Macro *macro, Range use)
{
    Context *context = preprocessor->context;
    SourceTable *sources = &context->sources;
    Location spelling = macro->body->location, base = FIRST_MACRO_LOCATION + sources->macro_space;
    uint32_t length = macro->body_end - spelling;
    if (length >= UINT32_MAX - base)
        report_fatal(context, use, "macros expand to more than the limit of 2 GiB of text");
    sources->macro_space += length;
    PUSH(context->arena, &sources->expansions, (Expansion){base, spelling, use, file_range(sources, use), macro->name});
    return base - spelling;
}

static bool check_argument_count(Context *context, const Invocation *invocation)
{
    const Macro *macro = invocation->macro;
    uint32_t count = invocation->arguments.count;
    if (count == macro->parameter_count || (!macro->parameter_count && count == 1 && !invocation->tokens.count))
        return true;
    report_error(context, invocation->range, "macro '%s' takes %u argument%s, but is given %u", macro->name->text,
                 macro->parameter_count, macro->parameter_count == 1 ? "" : "s", count);
    report_note(context, macro->range, "'%s' is defined here", macro->name->text);
    return false;
}

static bool collect_arguments(Preprocessor *preprocessor, Invocation *invocation)
{
    Context *context = preprocessor->context;
    PUSH(context->arena, &invocation->arguments, (Argument){0});
    for (uint32_t depth = 0;;) {
        Token token;
        read_unexpanded(preprocessor, &token);
        if (token.kind == TOKEN_END) {
            report_error(context, invocation->range, "the arguments of macro '%s' have no closing ')'",
                         invocation->macro->name->text);
            return false;
        }
        if (!depth && token.kind == TOKEN_RIGHT_PAREN) {
            invocation->range.end = token.location + 1;
            count_expanded_tokens(preprocessor, invocation->range, invocation->tokens.count);
            return check_argument_count(context, invocation);
        }
        if (!depth && token.kind == TOKEN_COMMA) {
            PUSH(context->arena, &invocation->arguments, (Argument){.first = invocation->tokens.count});
            continue;
        }
        depth += (uint32_t)(token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        PUSH(context->arena, &invocation->tokens, token);
        LAST(&invocation->arguments).count++;
    }
}

static void expand_argument(Preprocessor *preprocessor, const Invocation *invocation, Argument *argument)
{
    argument->is_expanded = true;
    if (!argument->count)
        return;
    if (++preprocessor->argument_depth > LIMIT_MACRO_ARGUMENT_DEPTH)
        report_fatal(preprocessor->context, invocation->range, "macro arguments nest deeper than the limit of %d",
                     LIMIT_MACRO_ARGUMENT_DEPTH);
    begin_isolated(preprocessor, invocation->tokens.items + argument->first, argument->count);
    Token token;
    while (next_token(preprocessor, &token), token.kind != TOKEN_END)
        PUSH(preprocessor->context->arena, &argument->expanded, token);
    end_isolated(preprocessor);
    preprocessor->argument_depth--;
}

/* Replaces `left` with the token that it and `right` spell together. */
static void paste(Preprocessor *preprocessor, Token *left, const Token *right, Range use)
{
    Context *context = preprocessor->context;
    if (right->kind == TOKEN_PLACEMARKER)
        return;
    const char *text = arena_format(context->arena, "%s%s", token_spelling(left), token_spelling(right));
    count_expanded_tokens(preprocessor, use, (uint32_t)strlen(text));
    Token pasted = {0}, rest = {0};
    if (strcmp(text, "/*") != 0) {
        Scanner scanner;
        open_scanner(&scanner, context, text, (uint32_t)strlen(text), 1);
        scan_token(&scanner, &pasted);
        scan_token(&scanner, &rest);
    }
    if (pasted.kind == TOKEN_END || rest.kind != TOKEN_END) {
        report_error(context, use, "pasting '%s' and '%s' does not give one token", token_spelling(left),
                     token_spelling(right));
        return;
    }
    *left = (Token){pasted.name, left->location, {1}, pasted.kind, .after_space = left->after_space};
}

/* GLSL has no # operator, but the strings of GL_EXT_debug_printf give it a use. */
static Token stringify(Preprocessor *preprocessor, const Invocation *invocation, const Argument *argument, Token hash)
{
    Arena *arena = preprocessor->context->arena;
    Text text = {0};
    text_append(arena, &text, "\"", 1);
    for (uint32_t i = 0; i < argument->count; i++) {
        const Token *token = &invocation->tokens.items[argument->first + i];
        text_append(arena, &text, " ", i && token->after_space);
        for (const char *character = token_spelling(token); *character; character++) {
            text_append(arena, &text, "\\", *character == '"' || *character == '\\');
            text_append(arena, &text, character, 1);
        }
    }
    text_append(arena, &text, "\"", 1);
    count_expanded_tokens(preprocessor, invocation->range, text.count);
    return (Token){
        intern(preprocessor->context, text.items), hash.location, {1}, TOKEN_STRING, .after_space = hash.after_space};
}

static TokenList substitute(Preprocessor *preprocessor, Invocation *invocation, uint32_t shift)
{
    Arena *arena = preprocessor->context->arena;
    const Macro *macro = invocation->macro;
    TokenList result = {0};
    RESERVE(arena, &result, macro->body_length + invocation->tokens.count);
    for (uint32_t i = 0; i < macro->body_length; i++) {
        bool after_paste = macro->body[i].kind == TOKEN_PASTE;
        i += after_paste;
        Token written = macro->body[i];
        written.location += shift;
        if (written.kind == TOKEN_HASH && i + 1 < macro->body_length && macro->body[i + 1].kind == TOKEN_PARAMETER)
            written =
                stringify(preprocessor, invocation, &invocation->arguments.items[macro->body[++i].parameter], written);
        bool before_paste = i + 1 < macro->body_length && macro->body[i + 1].kind == TOKEN_PASTE;

        const Token *tokens = &written;
        uint32_t count = 1;
        if (written.kind == TOKEN_PARAMETER && invocation->arguments.items) {
            Argument *argument = &invocation->arguments.items[written.parameter];
            if (!after_paste && !before_paste) {
                if (!argument->is_expanded)
                    expand_argument(preprocessor, invocation, argument);
                tokens = argument->expanded.items;
                count = argument->expanded.count;
            } else if (argument->count) {
                tokens = invocation->tokens.items + argument->first;
                count = argument->count;
            } else {
                written = (Token){.kind = TOKEN_PLACEMARKER, .location = written.location};
            }
        }
        count_expanded_tokens(preprocessor, invocation->range, count);
        for (uint32_t j = 0; j < count; j++) {
            if (j == 0 && after_paste) {
                paste(preprocessor, &LAST(&result), tokens, invocation->range);
                continue;
            }
            PUSH(arena, &result, tokens[j]);
            if (j == 0)
                LAST(&result).after_space = written.after_space;
        }
        if (!before_paste && result.count && LAST(&result).kind == TOKEN_PLACEMARKER)
            result.count--;
    }
    return result;
}

static void expand(Preprocessor *preprocessor, Invocation *invocation)
{
    Macro *macro = invocation->macro;
    count_expanded_tokens(preprocessor, invocation->range, 1);
    if (macro->loose_paste.begin)
        report_error(preprocessor->context, macro->loose_paste, "'##' needs a token on each side");
    if (!macro->body_length || macro->loose_paste.begin)
        return;
    uint32_t shift = allot_locations(preprocessor, macro, invocation->range);
    ExpansionFrame frame = {macro->body, macro->body + macro->body_length, macro, shift};
    if (macro->parameter_count || macro->pastes) {
        TokenList tokens = substitute(preprocessor, invocation, shift);
        frame = (ExpansionFrame){tokens.items, tokens.items + tokens.count, macro, 0};
    } else {
        count_expanded_tokens(preprocessor, invocation->range, macro->body_length);
    }
    ASSERT(!macro->expanding);
    macro->expanding = true;
    PUSH(preprocessor->context->arena, &preprocessor->frames, frame);
}

/* Replaces __LINE__, __FILE__ or a predefined number. A macro's body is expanded after its arguments have been read, so
 * __LINE__ in the body is the line of the closing parenthesis. As in glslc, so is __LINE__ in the arguments of a macro
 * call that is itself an argument. */
static void replace_with_number(Preprocessor *preprocessor, const Macro *macro, Token *token)
{
    Context *context = preprocessor->context;
    Location place = token->location < FIRST_MACRO_LOCATION && preprocessor->argument_depth < 2 ? token->location
                                                                                                : preprocessor->latest;
    uint32_t value = macro->kind == MACRO_LINE   ? position_at(context->arena, &context->sources, place).line
                     : macro->kind == MACRO_FILE ? mark_at(&context->sources, token->location)->string_number
                                                 : macro->value;
    token->kind = TOKEN_NUMBER;
    token->name = intern(context, arena_format(context->arena, "%u", value));
}

/* Returns false if `token` is to be passed on, and true if it was consumed. */
static bool try_macro(Preprocessor *preprocessor, Token *token)
{
    Macro *macro = find_macro(preprocessor, token);
    if (!macro || token->never_expand || macro->expanding)
        return false;
    if (macro->kind != MACRO_OBJECT && macro->kind != MACRO_FUNCTION) {
        replace_with_number(preprocessor, macro, token);
        return false;
    }
    Invocation invocation = {.macro = macro, .range = token_range(token)};
    uint32_t mention = preprocessor->context->index ? preprocessor->context->index->mentions.count - 1 : 0;
    if (macro->kind == MACRO_FUNCTION) {
        Token next;
        read_unexpanded(preprocessor, &next);
        if (next.kind != TOKEN_LEFT_PAREN) {
            if (preprocessor->context->index) /* the name means something else here */
                preprocessor->context->index->mentions.items[mention].range = NO_RANGE;
            preprocessor->lookahead = next;
            preprocessor->has_lookahead = true;
            return false;
        }
        if (!collect_arguments(preprocessor, &invocation)) {
            token->name->near_syntax_error = true;
            return false;
        }
    }
    if (preprocessor->context->index)
        preprocessor->context->index->mentions.items[mention].extent = invocation.range;
    expand(preprocessor, &invocation);
    return true;
}

void next_token(Preprocessor *preprocessor, Token *token)
{
    do
        read_unexpanded(preprocessor, token);
    while (token->kind == TOKEN_IDENTIFIER && may_be_macro(token->name) && try_macro(preprocessor, token));
}
