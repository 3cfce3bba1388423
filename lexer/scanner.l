/* The scanner knows no keywords and never backs up: every prefix of a token is itself a token. It accepts any bytes,
 * because text in a skipped group or an unused macro need not be GLSL. */

%top{
#include "base/bytes.h"
#include "lexer/scanner.h"
}

%{
#define YY_DECL static TokenKind scan_kind(yyscan_t yyscanner, bool *after_space, int resume)
#define YY_FATAL_ERROR(message) report_fatal(yyget_extra(yyscanner)->context, NO_RANGE, "scanner failure: %s", message)
#define YY_INPUT(buffer, result, size) ((result) = 0)

/* Flex's automaton takes several cycles for each character. So the rule for a comment matches only its opening, and
 * this extends the match to wherever `find_end` says, which takes eight at a time. */
#define LENGTHEN_TO(find_end)                                                                                          \
    do {                                                                                                               \
        int length = (int)(find_end(yyextra, pause_scanner(yyextra)) - yytext);                                          \
        yyless(length);                                                                                                \
    } while (0)

/* Finds the next `first`, `second` or NUL. strcspn would too, but in most C libraries it takes a byte at a time. */
static inline char *find_either(char *text, char first, char second)
{
    for (;; text += 8) {
        uint64_t bytes = eight_bytes(text);
        uint64_t found = zero_bytes(bytes) | zero_bytes(bytes ^ IN_EACH_BYTE(first)) | zero_bytes(bytes ^ IN_EACH_BYTE(second));
        if (found)
            return text + lowest_bit(found) / 8;
    }
}

static char *end_of_line(const Scanner *scanner, char *text)
{
    while (!*(text = find_either(text, '\r', '\n')) && text < scanner->buffer_end)
        text++;
    return text;
}

static char *end_of_comment(const Scanner *scanner, char *text)
{
    char *star = text;
    while ((star = memchr(star, '*', (size_t)(scanner->buffer_end - star))) && star[1] != '/')
        star++;
    return star ? star : scanner->buffer_end;
}
%}

%option reentrant prefix="glslcc_flex_" extra-type="Scanner *"
%option 8bit never-interactive nodefault warn
%option noinput nounput noyyalloc noyyrealloc noyyfree nounistd

%x COMMENT SKIPPING
%s HEADER

    /* Empty lines and indentation go with the line end before them. */
NEWLINE     [\r\n][ \t\r\n]*
WORD        [A-Za-z0-9_]
    /* A sign belongs to a number only straight after a decimal exponent's letter, so 0xE+1 is a sum. */
NUMBER      ([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-])?{WORD}*

%%

    BEGIN(resume);

<HEADER>{
\"[^"\r\n]*\"?          |
"<"[^>\r\n]*">"?        return TOKEN_STRING;
}

[ \t\v\f]+              *after_space = true;
[A-Za-z_]{WORD}*        return TOKEN_IDENTIFIER;
{NUMBER}                return TOKEN_NUMBER;
\"([^"\\\r\n]|\\[^\r\n])*[\\"]? return TOKEN_STRING;

<INITIAL,HEADER,SKIPPING>{
{NEWLINE}               return TOKEN_NEWLINE;
"//"                    { LENGTHEN_TO(end_of_line); *after_space = true; }
"/*"                    { yyextra->comment_start = scanner_location(yyextra, yytext); LENGTHEN_TO(end_of_comment); BEGIN(COMMENT); }
<<EOF>>                 return TOKEN_END;
}

<COMMENT>{
.|\n                    LENGTHEN_TO(end_of_comment);
"*/"                    { *after_space = true; BEGIN(resume); }
<<EOF>>                 {
                            Location start = yyextra->comment_start;
                            report_error(yyextra->context, (Range){start, start + 2}, "this comment has no closing '*/'");
                            return TOKEN_END;
                        }
}

<SKIPPING>[^\r\n/]+|"/" ;

"("                     return TOKEN_LEFT_PAREN;
")"                     return TOKEN_RIGHT_PAREN;
"["                     return TOKEN_LEFT_BRACKET;
"]"                     return TOKEN_RIGHT_BRACKET;
"{"                     return TOKEN_LEFT_BRACE;
"}"                     return TOKEN_RIGHT_BRACE;
"."                     return TOKEN_DOT;
","                     return TOKEN_COMMA;
":"                     return TOKEN_COLON;
";"                     return TOKEN_SEMICOLON;
"?"                     return TOKEN_QUESTION;
"!"                     return TOKEN_BANG;
"~"                     return TOKEN_TILDE;
"++"                    return TOKEN_INCREMENT;
"--"                    return TOKEN_DECREMENT;
"<"                     return TOKEN_LESS;
">"                     return TOKEN_GREATER;
"<="                    return TOKEN_LESS_EQUAL;
">="                    return TOKEN_GREATER_EQUAL;
"=="                    return TOKEN_EQUAL;
"!="                    return TOKEN_NOT_EQUAL;
"&&"                    return TOKEN_LOGICAL_AND;
"||"                    return TOKEN_LOGICAL_OR;
"^^"                    return TOKEN_LOGICAL_XOR;
"+"                     return TOKEN_PLUS;
"-"                     return TOKEN_MINUS;
"*"                     return TOKEN_STAR;
"/"                     return TOKEN_SLASH;
"%"                     return TOKEN_PERCENT;
"<<"                    return TOKEN_SHIFT_LEFT;
">>"                    return TOKEN_SHIFT_RIGHT;
"&"                     return TOKEN_AMPERSAND;
"^"                     return TOKEN_CARET;
"|"                     return TOKEN_BAR;
"+="                    return TOKEN_PLUS_ASSIGN;
"-="                    return TOKEN_MINUS_ASSIGN;
"*="                    return TOKEN_STAR_ASSIGN;
"/="                    return TOKEN_SLASH_ASSIGN;
"%="                    return TOKEN_PERCENT_ASSIGN;
"<<="                   return TOKEN_SHIFT_LEFT_ASSIGN;
">>="                   return TOKEN_SHIFT_RIGHT_ASSIGN;
"&="                    return TOKEN_AMPERSAND_ASSIGN;
"^="                    return TOKEN_CARET_ASSIGN;
"|="                    return TOKEN_BAR_ASSIGN;
"="                     return TOKEN_ASSIGN;
"#"                     return TOKEN_HASH;
"##"                    return TOKEN_PASTE;

[\xc0-\xff][\x80-\xbf]* |
.                       return TOKEN_OTHER;

%%

static inline void scan_unnamed(Scanner *scanner, Token *token, int condition, bool after_space)
{
    TokenKind kind = scan_kind(scanner->flex, &after_space, condition);
    const struct yyguts_t *yyg = scanner->flex;
    Location location = scanner_location(scanner, yytext);
    uint16_t length = kind <= TOKEN_NEWLINE ? 0 : yyleng < UINT16_MAX ? (uint16_t)yyleng : UINT16_MAX;
    if (kind == TOKEN_END)
        scanner->end = location;
    *token = (Token){NULL, location, {length}, (uint8_t)kind, after_space};
}

static inline void scan(Scanner *scanner, Token *token, int condition, bool after_space)
{
    scan_unnamed(scanner, token, condition, after_space);
    const struct yyguts_t *yyg = scanner->flex;
    if (token->kind >= TOKEN_IDENTIFIER && token->kind <= TOKEN_OTHER)
        token->name = intern_name(scanner->context->arena, &scanner->context->names, yytext, (size_t)yyleng);
}

void scan_skipped_token(Scanner *scanner, Token *token)
{
    scan_unnamed(scanner, token, INITIAL, false);
}

void scan_token(Scanner *scanner, Token *token)
{
    if (scanner->end)
        *token = (Token){.kind = TOKEN_END, .location = scanner->end};
    else
        scan(scanner, token, INITIAL, false);
}

/* Flex overwrites the character after its latest token with a NUL. This puts the character back. */
char *pause_scanner(Scanner *scanner)
{
    struct yyguts_t *yyg = scanner->flex;
    *yyg->yy_c_buf_p = yyg->yy_hold_char;
    return yyg->yy_c_buf_p;
}

void resume_scanner(Scanner *scanner, char *text)
{
    struct yyguts_t *yyg = scanner->flex;
    yyg->yy_c_buf_p = text;
    yyg->yy_hold_char = *text;
}

bool scan_across_lines(Scanner *scanner, Token *token)
{
    scan_token(scanner, token);
    bool passed_line_end = token->kind == TOKEN_NEWLINE;
    while (token->kind == TOKEN_NEWLINE)
        scan(scanner, token, INITIAL, true);
    return passed_line_end;
}

void scan_header_name(Scanner *scanner, Token *token)
{
    scan(scanner, token, HEADER, false);
}

void scan_to_end_of_line(Scanner *scanner, Token *token)
{
    scan(scanner, token, SKIPPING, false);
}

/* Most of a large header is skipped, and this gets through it many times faster than the automaton. */
void scan_to_likely_directive(Scanner *scanner, Token *token)
{
    char *start = pause_scanner(scanner), *text = start;
    while (*(text = find_either(text, '#', '/')) == '/' && text[1] != '*')
        text = text[1] == '/' ? find_either(text, '\r', '\n') : text + 1;
    while (text > start && *text != '\n' && *text != '\r')
        text--;
    resume_scanner(scanner, text);
    scan_to_end_of_line(scanner, token);
}

/* A second yy_scan_buffer would write to the old buffer, which the new text has replaced. */
void restart_flex(Scanner *scanner)
{
    int length = (int)(scanner->buffer_end - scanner->buffer);
    if (!scanner->flex) {
        yylex_init_extra(scanner, &scanner->flex);
        yy_scan_buffer(scanner->buffer, (size_t)length + 2, scanner->flex);
    }
    struct yyguts_t *yyg = scanner->flex;
    *YY_CURRENT_BUFFER_LVALUE = (struct yy_buffer_state){
        .yy_ch_buf = scanner->buffer, .yy_buf_pos = scanner->buffer, .yy_buf_size = length, .yy_n_chars = length};
    yy_load_buffer_state(scanner->flex);
    yyg->yy_did_buffer_switch_on_eof = 1;
    yyg->yy_init = 1; /* or its first call would go back to the start */
}

/* Flex calls this at the end of the window, and goes on if the result is 0. */
int yywrap(yyscan_t yyscanner)
{
    Scanner *scanner = yyget_extra(yyscanner);
    if (scanner->window_end == scanner->length)
        return 1;
    move_window(scanner, scanner->window_end);
    return 0;
}

void *yyalloc(yy_size_t size, yyscan_t yyscanner)
{
    return arena_reserve(yyget_extra(yyscanner)->context->arena, size);
}

/* Flex resizes only buffers that it owns and its stack of buffers; a scanner here has one buffer, which is ours. */
void *yyrealloc(void *block, yy_size_t size, yyscan_t yyscanner)
{
    (void)block, (void)size;
    YY_FATAL_ERROR("a buffer cannot grow");
}

void yyfree(void *block, yyscan_t yyscanner)
{
    (void)block, (void)yyscanner;
}
