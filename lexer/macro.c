/* Defining, undefining and finding macros. */
#include "base/availability.h"
#include "lexer/directive.h"

static void install_macro(Preprocessor *preprocessor, Macro *macro)
{
    macro->name->macro = macro;
    macro->older = preprocessor->newest_macro;
    preprocessor->newest_macro = macro;
}

void forget_macros(Preprocessor *preprocessor)
{
    for (const Macro *macro = preprocessor->newest_macro; macro; macro = macro->older)
        macro->name->macro = NULL;
}

void predefine_macro(Preprocessor *preprocessor, const char *name, MacroKind kind, uint32_t value)
{
    Macro *macro = NEW(preprocessor->context->arena, Macro);
    *macro = (Macro){.name = intern(preprocessor->context, name), .kind = kind, .value = value};
    install_macro(preprocessor, macro);
}

/* Whether the extension's macro is predefined. As in glslc, that of a desktop extension is defined even in versions
 * older than the extension asks for, unless the shader is being checked for a driver. */
static bool has_macro(const Preprocessor *preprocessor, Extension extension, Location location)
{
    const Context *context = preprocessor->context;
    bool is_for_driver = context->options.without_spirv && !has_no_client(preprocessor);
    Availability availability = extension_rows[extension].availability;
    if (conditions[availability].desktop_version && context->profile != PROFILE_ES && !is_for_driver)
        availability = conditions[availability].also;
    return (has_no_client(preprocessor) ? is_in_version : is_in_language)(context, availability, location);
}

/* An extension's macro is made when it is first mentioned, so that start-up does not pay for them all. */
Macro *find_macro(Preprocessor *preprocessor, const Token *token)
{
    Name *name = token->name;
    Extension extension = name->word->extension;
    if (!name->macro && extension && has_macro(preprocessor, extension, token->location))
        predefine_macro(preprocessor, name->text, MACRO_NUMBER, 1);
    mention_macro(preprocessor, token, false);
    return name->macro;
}

static bool is_in_preamble(const Preprocessor *preprocessor)
{
    return strcmp(current_file(preprocessor)->source->path, PREAMBLE_PATH) == 0;
}

static bool is_fixed(const Preprocessor *preprocessor, const Name *name)
{
    const Index *index = preprocessor->context->index;
    for (const char *const *fixed = index ? index->fixed_macros : NULL; fixed && *fixed; fixed++)
        if (strcmp(*fixed, name->text) == 0)
            return !is_in_preamble(preprocessor);
    return false;
}

static bool check_macro_name(Preprocessor *preprocessor, const Token *token, Range directive)
{
    Context *context = preprocessor->context;
    if (token->kind == TOKEN_OTHER)
        report_stray_token(context, token);
    else if (token->kind != TOKEN_IDENTIFIER)
        report_error(context, token->kind ? token_range(token) : directive, "expected the name of a macro");
    if (token->kind != TOKEN_IDENTIFIER)
        return false;
    const Name *name = token->name;
    Range range = token_range(token);
    /* A shader may not define a GL_ name, but the application may, in the preamble. */
    if (strncmp(name->text, "GL_", 3) == 0 && !is_in_preamble(preprocessor) &&
        !is_available(context, FEATURE_reserved_names, range.begin))
        report_error(context, range, "macro names that begin with 'GL_' are reserved: '%s'", name->text);
    else if (is_spelled(token, "defined"))
        report_error(context, range, "'defined' cannot be the name of a macro");
    else if (name->macro && !name->macro->range.begin && name->text[0] == '_')
        return !(context->profile == PROFILE_ES || context->options.pedantic ? report_error : report_warning)(
            context, range, "the predefined macro '%s' is not for the shader to change", name->text);
    else if (name->length > LONGEST_ESSL_NAME && context->profile == PROFILE_ES)
        report_error(context, range, "this name has %u characters, but GLSL ES allows %d", name->length,
                     LONGEST_ESSL_NAME);
    else
        return true;
    return false;
}

/* Returns the token after the closing parenthesis, or NULL after an error. */
static const Token *read_parameters(Context *context, Macro *macro, const Token *token, Map *indices)
{
    VECTOR(Name *) parameters = {0};
    if (token[1].kind == TOKEN_RIGHT_PAREN)
        return token + 2;
    do {
        token++;
        if (token->kind != TOKEN_IDENTIFIER) {
            report_error(context, token_range(token), "expected the name of a parameter of macro '%s'",
                         macro->name->text);
            return NULL;
        }
        MapKey key = {token->name->id, 0};
        if (map_find(indices, key) || parameters.count == UINT16_MAX) {
            report_error(context, token_range(token), "macro '%s' has two parameters named '%s', or more than %d",
                         macro->name->text, token->name->text, UINT16_MAX);
            return NULL;
        }
        map_store(context->arena, indices, key, arena_copy(context->arena, &parameters.count, sizeof(uint32_t)));
        PUSH(context->arena, &parameters, token->name);
        token++;
    } while (token->kind == TOKEN_COMMA);
    if (token->kind != TOKEN_RIGHT_PAREN) {
        report_error(context, token_range(token), "expected ',' or ')' in the parameters of macro '%s'",
                     macro->name->text);
        return NULL;
    }
    macro->parameters = parameters.items;
    macro->parameter_count = parameters.count;
    return token + 1;
}

static bool read_body(Context *context, Macro *macro, const Token *first, const Token *end, const Map *indices)
{
    macro->body_length = (uint32_t)(end - first);
    Token *body = arena_copy(context->arena, first, macro->body_length * sizeof(Token));
    macro->body = body;
    macro->body_end = end->location;
    for (uint32_t i = 0; i < macro->body_length; i++) {
        Token *token = &body[i];
        const uint32_t *index =
            token->kind == TOKEN_IDENTIFIER ? map_find(indices, (MapKey){token->name->id, 0}) : NULL;
        if (index) {
            token->kind = TOKEN_PARAMETER;
            token->parameter = (uint16_t)*index;
        } else if (token->kind == TOKEN_PASTE) {
            macro->pastes = require_available(context, FEATURE_pasting, token_range(token), "'##'");
            if (i == 0 || i + 1 == macro->body_length) {
                macro->loose_paste = token_range(token);
                bool is_garbled = i + 1 < macro->body_length && token[1].kind == TOKEN_HASH;
                return !(is_garbled ? report_error : report_pedantic)(context, macro->loose_paste,
                                                                      "'##' needs a token on each side");
            }
        }
    }
    return true;
}

/* C++98, 16.3: the same parameters, the same tokens, and white space in the same places. */
static bool is_same_definition(const Macro *a, const Macro *b)
{
    if (a->kind != b->kind || a->parameter_count != b->parameter_count || a->body_length != b->body_length)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (a->parameters[i] != b->parameters[i])
            return false;
    for (uint32_t i = 0; i < a->body_length; i++)
        if (a->body[i].kind != b->body[i].kind || a->body[i].name != b->body[i].name ||
            (i && a->body[i].after_space != b->body[i].after_space))
            return false;
    return true;
}

void handle_define(Preprocessor *preprocessor, Range directive)
{
    Context *context = preprocessor->context;
    const Token *name = read_line(preprocessor), *body = name + 1;
    if (!check_macro_name(preprocessor, name, directive))
        return;
    if (is_fixed(preprocessor, name->name)) {
        mention_macro(preprocessor, name, false);
        return;
    }
    Macro *macro = NEW(context->arena, Macro);
    *macro = (Macro){.name = name->name, .range = token_range(name)};
    Map indices = {0};
    if (body->kind == TOKEN_LEFT_PAREN && !body->after_space) {
        macro->kind = MACRO_FUNCTION;
        body = read_parameters(context, macro, body, &indices);
    }
    if (!body || !read_body(context, macro, body, name + preprocessor->line.count, &indices))
        return;
    const Macro *earlier = name->name->macro;
    if (earlier && earlier->range.begin && !is_same_definition(earlier, macro)) {
        report_error(context, macro->range, "macro '%s' is defined again, differently", name->name->text);
        report_cause(context, CAUSE_REDEFINED_MACRO, name->name->text);
        report_note(context, earlier->range, "remove the earlier definition with '#undef %s' first", name->name->text);
    }
    install_macro(preprocessor, macro);
    mention_macro(preprocessor, name, true);
}

void handle_undef(Preprocessor *preprocessor, Range directive)
{
    const Token *name = read_line(preprocessor);
    if (!check_macro_name(preprocessor, name, directive))
        return;
    if (!is_fixed(preprocessor, name->name))
        name->name->macro = NULL;
    mention_macro(preprocessor, name, false);
    expect_end_of_line(preprocessor, name + 1, "undef");
}
