/* A fast path around flex and the preprocessor. Most of a shader is words and one-character punctuators that need
 * no preprocessing, and a run of those is read here in one loop, without the scanner's automaton or a call for
 * each token. The run ends before anything else, such as a comment, a directive or a macro, which the caller then
 * takes from next_token. */
#include "base/bytes.h"
#include "lexer/directive.h"

enum { SPACE = 1, DIGIT = 2, OPERATOR = 4 };

static const uint8_t classes[256] = {
    [' '] = SPACE,    ['\t'] = SPACE,   ['\n'] = SPACE,   ['\r'] = SPACE,   ['0'] = DIGIT,    ['1'] = DIGIT,
    ['2'] = DIGIT,    ['3'] = DIGIT,    ['4'] = DIGIT,    ['5'] = DIGIT,    ['6'] = DIGIT,    ['7'] = DIGIT,
    ['8'] = DIGIT,    ['9'] = DIGIT,    ['='] = OPERATOR, ['+'] = OPERATOR, ['-'] = OPERATOR, ['*'] = OPERATOR,
    ['/'] = OPERATOR, ['<'] = OPERATOR, ['>'] = OPERATOR, ['&'] = OPERATOR, ['|'] = OPERATOR, ['^'] = OPERATOR,
};

typedef struct {
    uint8_t kind;
    uint8_t joins; /* the classes of character that may make a longer token, or a comment, when they come next */
} Punctuator;

// clang-format off
static const Punctuator punctuators[256] = {
    ['('] = {TOKEN_LEFT_PAREN},       [')'] = {TOKEN_RIGHT_PAREN},       ['['] = {TOKEN_LEFT_BRACKET},
    [']'] = {TOKEN_RIGHT_BRACKET},    ['{'] = {TOKEN_LEFT_BRACE},        ['}'] = {TOKEN_RIGHT_BRACE},
    [','] = {TOKEN_COMMA},            [';'] = {TOKEN_SEMICOLON},         [':'] = {TOKEN_COLON},
    ['?'] = {TOKEN_QUESTION},         ['~'] = {TOKEN_TILDE},             ['.'] = {TOKEN_DOT, DIGIT},
    ['='] = {TOKEN_ASSIGN, OPERATOR}, ['+'] = {TOKEN_PLUS, OPERATOR},    ['-'] = {TOKEN_MINUS, OPERATOR},
    ['*'] = {TOKEN_STAR, OPERATOR},   ['/'] = {TOKEN_SLASH, OPERATOR},   ['%'] = {TOKEN_PERCENT, OPERATOR},
    ['<'] = {TOKEN_LESS, OPERATOR},   ['>'] = {TOKEN_GREATER, OPERATOR}, ['&'] = {TOKEN_AMPERSAND, OPERATOR},
    ['|'] = {TOKEN_BAR, OPERATOR},    ['^'] = {TOKEN_CARET, OPERATOR},   ['!'] = {TOKEN_BANG, OPERATOR},
};
// clang-format on

/* Tests eight bytes at once: the top bit of each byte of the result is set if that byte's value is from `first` to
 * `last`. Every byte must be below 0x80. */
static uint64_t bytes_between(uint64_t bytes, uint8_t first, uint8_t last)
{
    return (bytes + IN_EACH_BYTE(0x80 - first)) & ~(bytes + IN_EACH_BYTE(0x7f - last));
}

/* Sets the top bit of each byte that cannot be part of a word. A loop over the bytes would be slower, because the
 * branch that ends it would be mispredicted. */
static uint64_t word_enders(uint64_t bytes)
{
    uint64_t ascii = bytes & IN_EACH_BYTE(0x7f);
    uint64_t inside = bytes_between(ascii | IN_EACH_BYTE(0x20), 'a', 'z') | bytes_between(ascii, '0', '9') |
                      bytes_between(ascii, '_', '_');
    return (~inside | bytes) & IN_EACH_BYTE(0x80);
}

/* Sets `length` to that of the word at `text`. If it is shorter than eight bytes, returns it as few_bytes would. */
static uint64_t measure_word(const char *text, size_t *length)
{
    uint64_t bytes = eight_bytes(text), enders = word_enders(bytes);
    for (*length = 0; !enders; enders = word_enders(eight_bytes(text + *length)))
        *length += 8;
    *length += lowest_bit(enders) / 8;
    return bytes & (enders ^ (enders - 1)) >> 8;
}

/* Each of these three returns where the token at `text` ends, or NULL if it is no part of a run. */
static char *leave_to_flex(Scanner *scanner, char *text, Token *token)
{
    if (*text == '/') /* flex would go on past a comment, and perhaps into a directive */
        return NULL;
    resume_scanner(scanner, text);
    scan_token(scanner, token);
    return pause_scanner(scanner);
}

static char *read_word(Scanner *scanner, char *text, Location location, Token *token)
{
    Context *context = scanner->context;
    size_t length;
    uint64_t bytes = measure_word(text, &length);
    if (!length || length > UINT16_MAX)
        return NULL;
    bool is_number = *text <= '9';
    if (is_number && (text[length] == '.' || text[length] == '+' || text[length] == '-'))
        return leave_to_flex(scanner, text, token);
    Name *name = length < 8 ? intern_short_name(context->arena, &context->names, text, length, bytes)
                            : intern_name(context->arena, &context->names, text, length);
    *token = (Token){name, location, {(uint16_t)length}, is_number ? TOKEN_NUMBER : TOKEN_IDENTIFIER};
    return may_be_macro(name) ? NULL : text + length;
}

static char *read_plain_token(Scanner *scanner, char *text, Location location, Token *token)
{
    Punctuator punctuator = punctuators[(uint8_t)*text];
    if (!punctuator.kind)
        return read_word(scanner, text, location, token);
    if (punctuator.joins & classes[(uint8_t)text[1]])
        return leave_to_flex(scanner, text, token);
    *token = (Token){NULL, location, {1}, punctuator.kind};
    return text + 1;
}

uint32_t read_run(Preprocessor *preprocessor, Token *tokens, uint32_t room)
{
    OpenFile *file = current_file(preprocessor);
    Scanner *scanner = &file->scanner;
    bool is_expanding = preprocessor->has_lookahead || preprocessor->frames.count;
    if (!preprocessor->code_started || is_expanding || file->boundary_count || scanner->end)
        return 0;
    const char *buffer = scanner->buffer, *limit = next_splice(scanner);
    Location base = scanner->base + scanner->shift;
    char *taken = pause_scanner(scanner);
    Token *token = tokens;
    do {
        char *text = taken + (*taken == ' ');
        while (classes[(uint8_t)*text] & SPACE)
            text++;
        if (text >= limit || !(text = read_plain_token(scanner, text, base + (Location)(text - buffer), token)))
            break;
        taken = text;
    } while (!ends_statement(token++) && token < tokens + room);
    resume_scanner(scanner, taken);
    file->at_line_start &= token == tokens;
    return (uint32_t)(token - tokens);
}
