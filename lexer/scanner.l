/* The scanner knows no keywords and never backs up: every prefix of a token is itself a token. It accepts any bytes,
 * because text in a skipped group or an unused macro need not be GLSL. */

%top{
#include "base/hash.h"
#include "lexer/scanner.h"
}

%{
#define YY_DECL static TokenKind scan_kind(yyscan_t yyscanner, bool *after_space, int resume)
#define YY_FATAL_ERROR(message) report_fatal(yyget_extra(yyscanner)->context, NO_RANGE, "scanner failure: %s", message)
#define YY_INPUT(buffer, result, size) ((result) = 0)

/* Successive calls must not go back in the text. */
static Location scanner_location(Scanner *scanner, const char *text)
{
    uint32_t offset = (uint32_t)(text - scanner->buffer);
    ASSERT(!scanner->next_splice || scanner->splices.items[scanner->next_splice - 1].offset <= offset);
    while (scanner->next_splice < scanner->splices.count &&
           scanner->splices.items[scanner->next_splice].offset <= offset)
        scanner->shift = scanner->splices.items[scanner->next_splice++].shift;
    return scanner->base + offset + scanner->shift;
}

/* Flex's automaton takes several cycles for each character. So the rule for a comment matches only its opening, and
 * this extends the match to wherever `find_end` says, which takes eight at a time. */
#define LENGTHEN_TO(find_end)                                                                                          \
    do {                                                                                                               \
        int length = (int)(find_end(yyextra, pause_scanner(yyextra)) - yytext);                                          \
        yyless(length);                                                                                                \
    } while (0)

/* Sets the top bit of the lowest byte that is zero, and of no byte below it. */
static inline uint64_t zero_bytes(uint64_t bytes)
{
    return (bytes - IN_EACH_BYTE(1)) & ~bytes & IN_EACH_BYTE(0x80);
}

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

static char *likely_end_of_comment(const Scanner *scanner, char *text)
{
    char *star = text;
    while ((star = memchr(star, '*', (size_t)(scanner->buffer_end - star))) && star[1] != '/')
        star++;
    return star ? star : text;
}
%}

%option reentrant prefix="glslcc_flex_" extra-type="Scanner *"
%option 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree nounistd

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
"/*"                    { yyextra->comment_start = yytext; LENGTHEN_TO(likely_end_of_comment); BEGIN(COMMENT); }
<<EOF>>                 return TOKEN_END;
}

<COMMENT>{
[^*]+|"*"+              ;
"*"+"/"                 { *after_space = true; BEGIN(resume); }
<<EOF>>                 {
                            Location start = scanner_location(yyextra, yyextra->comment_start);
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

void start_flex(Scanner *scanner, size_t size)
{
    scanner->buffer_end = scanner->buffer + size - 2;
    yylex_init_extra(scanner, &scanner->flex);
    yy_scan_buffer(scanner->buffer, size, scanner->flex);
    ((struct yyguts_t *)scanner->flex)->yy_init = 1; /* or its first call would go back to the start */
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
