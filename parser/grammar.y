/* The GLSL grammar (GLSL 4.60, chapter 9), reshaped so that it needs no symbol table: where a statement begins, a type
 * is parsed as a postfix expression, and a name after it makes a declaration. It accepts more than the language does;
 * sema, which can say why, rejects the rest. Each action only builds a node. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {glslcc_bison_}
%define api.token.prefix {GRAMMAR_}
%define api.token.raw
%define api.location.type {Range}
%define api.value.type union
%define parse.error custom
%locations
%param {Parser *parser}

%code requires {
#include "base/limit.h"
#include "parser/build.h"
}

%code {
#define YYMAXDEPTH LIMIT_PARSER_STACK
#define YYMALLOC(size) arena_reserve(parser->context->arena, size)
#define YYFREE(block) ((void)(block))
#define YYLLOC_DEFAULT(range, parts, count)                                                                            \
    ((range) = (count) ? join_ranges(YYRHSLOC(parts, 1), YYRHSLOC(parts, count))                                       \
                       : (Range){YYRHSLOC(parts, 0).end, YYRHSLOC(parts, 0).end})

static int yylex(GLSLCC_BISON_STYPE *value, Range *range, Parser *parser);
static void yyerror(const Range *range, Parser *parser, const char *message);
}

%token <AstWord *> IDENTIFIER "a name" NUMBER "a number" STRING "a string" TYPE "a type" GENERIC_TYPE "a generic type"
    QUALIFIER "a qualifier" QUALIFIER_WITH_ARGUMENTS "a SPIR-V qualifier" STATEMENT "a statement"
    BREAK "break" CASE "case" CONTINUE "continue" DEFAULT "default" DO "do" ELSE "else" FALSE "false" FOR "for" IF "if"
    LAYOUT "layout" PRECISION "precision" RETURN "return" STRUCT "struct" SWITCH "switch" TRUE "true"
    UNSIGNED "unsigned" WHILE "while"
%token <uintptr_t> LEFT_PAREN "(" RIGHT_PAREN ")" LEFT_BRACKET "[" RIGHT_BRACKET "]" LEFT_BRACE "{" RIGHT_BRACE "}"
    DOT "." COMMA "," COLON ":" SEMICOLON ";" QUESTION "?" BANG "!" TILDE "~" INCREMENT "++" DECREMENT "--" LESS "<"
    GREATER ">" LESS_EQUAL "<=" GREATER_EQUAL ">=" EQUAL "==" NOT_EQUAL "!=" LOGICAL_AND "&&" LOGICAL_OR "||"
    LOGICAL_XOR "^^" PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" SHIFT_LEFT "<<" SHIFT_RIGHT ">>" AMPERSAND "&"
    CARET "^" BAR "|" PLUS_ASSIGN "+=" MINUS_ASSIGN "-=" STAR_ASSIGN "*=" SLASH_ASSIGN "/=" PERCENT_ASSIGN "%="
    SHIFT_LEFT_ASSIGN "<<=" SHIFT_RIGHT_ASSIGN ">>=" AMPERSAND_ASSIGN "&=" CARET_ASSIGN "^=" BAR_ASSIGN "|="
    ASSIGN "="
%token CAST "the operand of a cast" /* see cast.c */

%type <uintptr_t> prefix_operator compound_operator
%type <AstExpression *> postfix arithmetic assignment expression optional_expression
    parenthesized type compound_type initializer spirv_argument
%type <AstExpression *> arguments generic_arguments initializers spirv_arguments
%type <AstSetting *> layout_setting attribute attributes optional_attributes
%type <AstSetting *> layout_settings attribute_list
%type <AstQualifier *> qualifier
%type <AstQualifier *> qualifiers
%type <AstDimension *> dimensions
%type <AstDeclarator *> declarator
%type <AstDeclarator *> declarators names
%type <AstDeclaration *> external declaration prototype parameter member
%type <AstDeclaration *> externals parameters parameter_list members member_block
%type <AstStatement *> statement simple_statement compound condition optional_condition
%type <AstStatement *> statements

/* What error recovery drops from the stack. */
%destructor { salvage_expression(parser, $$); } postfix assignment expression optional_expression parenthesized type initializer
%destructor { salvage_expressions(parser, $$); } arguments
%destructor { salvage_statement(parser, $$); } statement simple_statement condition optional_condition
%destructor { salvage_statements(parser, $$); } statements
%destructor { salvage_declaration(parser, $$); } prototype

%precedence WITHOUT_ELSE
%precedence "else"
%right "?" "=" "+=" "-=" "*=" "/=" "%=" "<<=" ">>=" "&=" "^=" "|="
%left "||"
%left "^^"
%left "&&"
%left "|"
%left "^"
%left "&"
%left "==" "!="
%left "<" ">" "<=" ">="
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"
%precedence PREFIX

%%

shader
    : externals
    ;

externals
    : %empty                                    { $$ = NULL; }
    | externals external                        { APPEND($$, $1, $2); parser->shader.declarations = $$; }
    ;

external
    : declaration
    | prototype optional_attributes compound    { $$ = $1; $$->attributes = $2; $$->body = $3; }
    | attributes prototype optional_attributes compound
                                                { $$ = $2; $$->attributes = join_settings($1, $3); $$->body = $4; }
    | attributes prototype optional_attributes ";"
                                                { $$ = $2; $$->attributes = join_settings($1, $3); }
    | postfix ";"                               { $$ = DECLARATION(AST_VARIABLES, @$, NULL, NULL, $1); }
    | ";"                                       { $$ = DECLARATION(AST_QUALIFIERS, @$); }
    | error ";"                                 { $$ = NULL; }
    | error "}"                                 { $$ = NULL; }
    | error compound                            { $$ = NULL; salvage_statement(parser, $2); }
    ;

/* Expressions */

postfix
    : IDENTIFIER                                { $$ = ast_word(parser, AST_NAME, $1); }
    | NUMBER                                    { $$ = ast_word(parser, AST_NUMBER, $1); }
    | STRING                                    { $$ = ast_word(parser, AST_STRING, $1); }
    | "true"                                    { $$ = ast_word(parser, AST_BOOLEAN, $1); }
    | "false"                                   { $$ = ast_word(parser, AST_BOOLEAN, $1); }
    | "(" expression ")"                        { $$ = $2; $$->range = @$; $$->parenthesized = true; }
    | QUALIFIER "(" arguments ")"               { $$ = ast_applied(parser, AST_QUALIFIED, @$, $1, FINISH($3)); }
    | QUALIFIER_WITH_ARGUMENTS "(" spirv_arguments ")" "(" arguments ")"
                                                { $$ = ast_call(parser, @$, ast_applied(parser, AST_QUALIFIED, @1, $1, FINISH($3)),
                                                                FINISH($6)); }
    | TYPE                                      { $$ = ast_word(parser, AST_TYPE, $1); }
    | compound_type
    | postfix "[" "]"                           { $$ = ast_index(parser, @$, $1, NULL); }
    | postfix "[" expression "]"                { $$ = ast_index(parser, @$, $1, $3); }
    | postfix "(" ")"                           { $$ = ast_call(parser, @$, $1, NULL); }
    | postfix "(" arguments ")"                 { $$ = ast_call(parser, @$, $1, FINISH($3)); }
    | postfix "." IDENTIFIER                    { $$ = ast_field(parser, $1, $3); }
    | postfix "++"                              { $$ = ast_unary(parser, AST_POSTFIX, @$, $2, $1); }
    | postfix "--"                              { $$ = ast_unary(parser, AST_POSTFIX, @$, $2, $1); }
    ;

arguments
    : assignment                                { APPEND($$, NULL, $1); }
    | arguments "," assignment                  { APPEND($$, $1, $3); }
    ;

/* Precedence sorts out the operators. A rule for each level would cost every operand a reduction for each. */
assignment
    : postfix
    | prefix_operator assignment %prec PREFIX   { $$ = ast_unary(parser, AST_PREFIX, @$, $1, $2); }
    | "(" expression ")" CAST assignment %prec PREFIX
                                                { $$ = ast_cast(parser, @$, $2, $5); }
    | assignment "*" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "/" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "%" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "+" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "-" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "<<" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment ">>" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "<" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment ">" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "<=" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment ">=" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "==" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "!=" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "&" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "^" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "|" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "&&" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "^^" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "||" assignment                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment "?" expression ":" assignment %prec "?"
                                                { $$ = ast_conditional(parser, $1, $3, $5); }
    | assignment "=" assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | assignment compound_operator assignment %prec "="
                                                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    ;

prefix_operator: "++" | "--" | "+" | "-" | "!" | "~";

compound_operator: "+=" | "-=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "^=" | "|=";

expression
    : assignment
    | expression "," assignment                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    ;

optional_expression
    : %empty                                    { $$ = NULL; }
    | expression
    ;

/* Types */

compound_type
    : GENERIC_TYPE "<" generic_arguments ">"    { $$ = ast_applied(parser, AST_TYPE, @$, $1, FINISH($3)); }
    | GENERIC_TYPE "(" spirv_arguments ")"      { $$ = ast_applied(parser, AST_TYPE, @$, $1, FINISH($3)); }
    | "unsigned" TYPE                           { $$ = ast_unsigned(parser, @$, $2); }
    | "struct" IDENTIFIER member_block          { $$ = ast_struct(parser, @$, $2, FINISH($3)); }
    | "struct" member_block                     { $$ = ast_struct(parser, @$, &(AstWord){.range = @1}, FINISH($2)); }
    ;

/* Only the operators that bind tighter than '>' may stand in a generic type's arguments. */
arithmetic
    : postfix
    | prefix_operator arithmetic %prec PREFIX   { $$ = ast_unary(parser, AST_PREFIX, @$, $1, $2); }
    | "(" expression ")" CAST arithmetic %prec PREFIX
                                                { $$ = ast_cast(parser, @$, $2, $5); }
    | arithmetic "*" arithmetic                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | arithmetic "/" arithmetic                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | arithmetic "%" arithmetic                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | arithmetic "+" arithmetic                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | arithmetic "-" arithmetic                 { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | arithmetic "<<" arithmetic                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    | arithmetic ">>" arithmetic                { $$ = ast_binary(parser, $1, $2, @2, $3); }
    ;

generic_arguments
    : arithmetic                                { APPEND($$, NULL, $1); }
    | generic_arguments "," arithmetic          { APPEND($$, $1, $3); }
    ;

type
    : IDENTIFIER                                { $$ = ast_word(parser, AST_NAME, $1); }
    | TYPE                                      { $$ = ast_word(parser, AST_TYPE, $1); }
    | compound_type
    | type "[" optional_expression "]"          { $$ = ast_index(parser, @$, $1, $3); }
    ;

member_block
    : "{" members "}"                           { $$ = $2; }
    | "{" members error "}"                     { $$ = $2; }
    ;

members
    : %empty                                    { $$ = NULL; }
    | members member                            { APPEND($$, $1, $2); }
    | members error ";"                         { $$ = $1; }
    ;

member
    : type declarators ";"                      { $$ = DECLARATION(AST_VARIABLES, @$, NULL, NULL, $1, FINISH($2)); }
    | qualifiers type declarators ";"           { $$ = DECLARATION(AST_VARIABLES, @$, NULL, FINISH($1), $2, FINISH($3)); }
    | qualifiers member_block declarators ";"   { AstDeclarator *names = FINISH($3);
                                                  $$ = DECLARATION(AST_BLOCK, @$, NULL, FINISH($1), NULL, names, names->word, FINISH($2)); }
    ;

/* Qualifiers and attributes */

qualifiers
    : qualifier                                 { APPEND($$, NULL, $1); }
    | qualifiers qualifier                      { APPEND($$, $1, $2); }
    ;

qualifier
    : QUALIFIER                                 { $$ = ast_qualifier(parser, $1, NULL, NULL); }
    | QUALIFIER_WITH_ARGUMENTS                  { $$ = ast_qualifier(parser, $1, NULL, NULL); }
    | "layout" "(" layout_settings ")"          { $$ = ast_qualifier(parser, $1, FINISH($3), NULL); }
    | QUALIFIER_WITH_ARGUMENTS "(" spirv_arguments ")"
                                                { $$ = ast_qualifier(parser, $1, NULL, FINISH($3)); }
    ;

layout_settings
    : layout_setting                            { APPEND($$, NULL, $1); }
    | layout_settings "," layout_setting        { APPEND($$, $1, $3); }
    ;

layout_setting
    : IDENTIFIER                                { $$ = ast_setting(parser, $1, NULL); }
    | QUALIFIER                                 { $$ = ast_setting(parser, $1, NULL); }
    | IDENTIFIER "=" assignment                 { $$ = ast_setting(parser, $1, $3); }
    | QUALIFIER "=" assignment                  { $$ = ast_setting(parser, $1, $3); }
    ;

/* GL_EXT_spirv_intrinsics: 'name = value' is parsed as an assignment. */
spirv_arguments
    : spirv_argument                            { APPEND($$, NULL, $1); }
    | spirv_arguments "," spirv_argument        { APPEND($$, $1, $3); }
    ;

spirv_argument
    : assignment
    | assignment "=" "[" arguments "]"          { $$ = ast_binary(parser, $1, $2, @2, ast_list(parser, @$, FINISH($4))); }
    | QUALIFIER IDENTIFIER                      { $$ = ast_applied(parser, AST_QUALIFIED, @$, $1,
                                                                   ast_word(parser, AST_NAME, $2)); }
    | QUALIFIER NUMBER                          { $$ = ast_applied(parser, AST_QUALIFIED, @$, $1,
                                                                   ast_word(parser, AST_NUMBER, $2)); }
    ;

optional_attributes
    : %empty                                    { $$ = NULL; }
    | attributes
    ;

attributes
    : "[" "[" attribute_list "]" "]"            { $$ = FINISH($3); }
    ;

attribute_list
    : attribute                                 { APPEND($$, NULL, $1); }
    | attribute_list "," attribute              { APPEND($$, $1, $3); }
    ;

attribute
    : IDENTIFIER                                { $$ = ast_setting(parser, $1, NULL); }
    | IDENTIFIER "(" arguments ")"              { $$ = ast_setting(parser, $1, FINISH($3)); }
    ;

/* Declarations */

declaration
    : postfix declarators ";"                   { $$ = DECLARATION(AST_VARIABLES, @$, NULL, NULL, $1, FINISH($2)); }
    | qualifiers type declarators ";"           { $$ = DECLARATION(AST_VARIABLES, @$, NULL, FINISH($1), $2, FINISH($3)); }
    | qualifiers type ";"                       { $$ = DECLARATION(AST_VARIABLES, @$, NULL, FINISH($1), $2); }
    | qualifiers names ";"                      { $$ = DECLARATION(AST_QUALIFIERS, @$, NULL, FINISH($1), NULL, FINISH($2)); }
    | qualifiers ";"                            { $$ = DECLARATION(AST_QUALIFIERS, @$, NULL, FINISH($1)); }
    | qualifiers IDENTIFIER member_block ";"    { $$ = DECLARATION(AST_BLOCK, @$, NULL, FINISH($1), NULL, NULL, *$2, FINISH($3));
                                                  note_buffer_name(parser, $$->qualifiers, $2); }
    | qualifiers IDENTIFIER member_block declarator ";"
                                                { $$ = DECLARATION(AST_BLOCK, @$, NULL, FINISH($1), NULL, $4, *$2, FINISH($3));
                                                  note_buffer_name(parser, $$->qualifiers, $2); }
    | "precision" qualifiers type ";"           { $$ = DECLARATION(AST_PRECISION, @$, NULL, FINISH($2), $3); }
    | prototype optional_attributes ";"         { $$ = $1; $$->attributes = $2; }
    ;

names
    : IDENTIFIER "," IDENTIFIER                 { APPEND($$, NULL, ast_declarator(parser, $1, NULL, NULL));
                                                  APPEND($$, $$, ast_declarator(parser, $3, NULL, NULL)); }
    | names "," IDENTIFIER                      { APPEND($$, $1, ast_declarator(parser, $3, NULL, NULL)); }
    ;

declarators
    : declarator                                { APPEND($$, NULL, $1); }
    | declarators "," declarator                { APPEND($$, $1, $3); }
    ;

declarator
    : IDENTIFIER                                { $$ = ast_declarator(parser, $1, NULL, NULL); }
    | IDENTIFIER "=" initializer                { $$ = ast_declarator(parser, $1, NULL, $3); }
    | IDENTIFIER dimensions                     { $$ = ast_declarator(parser, $1, FINISH($2), NULL); }
    | IDENTIFIER dimensions "=" initializer     { $$ = ast_declarator(parser, $1, FINISH($2), $4); }
    ;

dimensions
    : "[" optional_expression "]"               { APPEND($$, NULL, ast_dimension(parser, @$, $2)); }
    | dimensions "[" optional_expression "]"    { APPEND($$, $1, ast_dimension(parser, join_ranges(@2, @4), $3)); }
    ;

initializer
    : assignment
    | "{" "}"                                   { $$ = ast_list(parser, @$, NULL); }
    | "{" initializers "}"                      { $$ = ast_list(parser, @$, FINISH($2)); }
    | "{" initializers "," "}"                  { $$ = ast_list(parser, @$, FINISH($2)); }
    | "{" error "}"                             { $$ = ast_error(parser, @$); }
    | "{" initializers error "}"                { $$ = ast_error(parser, @$); }
    | "{" initializers "," error "}"            { $$ = ast_error(parser, @$); }
    ;

initializers
    : initializer                               { APPEND($$, NULL, $1); }
    | initializers "," initializer              { APPEND($$, $1, $3); }
    ;

prototype
    : postfix IDENTIFIER "(" parameters ")"     { $$ = DECLARATION(AST_FUNCTION, @$, NULL, NULL, $1, NULL, *$2, FINISH($4)); }
    | qualifiers type IDENTIFIER "(" parameters ")"
                                                { $$ = DECLARATION(AST_FUNCTION, @$, NULL, FINISH($1), $2, NULL, *$3, FINISH($5)); }
    ;

parameters
    : %empty                                    { $$ = NULL; }
    | parameter_list
    ;

parameter_list
    : parameter                                 { APPEND($$, NULL, $1); }
    | parameter_list "," parameter              { APPEND($$, $1, $3); }
    ;

parameter
    : type                                      { $$ = DECLARATION(AST_VARIABLES, @$, NULL, NULL, $1); }
    | type declarator                           { $$ = DECLARATION(AST_VARIABLES, @$, NULL, NULL, $1, $2); }
    | qualifiers type                           { $$ = DECLARATION(AST_VARIABLES, @$, NULL, FINISH($1), $2); }
    | qualifiers type declarator                { $$ = DECLARATION(AST_VARIABLES, @$, NULL, FINISH($1), $2, $3); }
    ;

/* Statements */

compound
    : "{" statements "}"                        { $$ = STATEMENT(AST_COMPOUND, @$, .body = FINISH($2)); }
    | "{" statements error "}"                  { $$ = STATEMENT(AST_COMPOUND, @$, .body = FINISH($2)); }
    ;

statements
    : %empty                                    { $$ = NULL; }
    | statements statement                      { APPEND($$, $1, $2); }
    | statements prototype optional_attributes compound
                                                { APPEND($$, $1, ast_nested_function(parser, $2, $4)); }
    | statements error ";"                      { APPEND($$, $1, STATEMENT(AST_EMPTY, @3)); }
    | statements error compound                 { APPEND($$, $1, $3); }
    ;

statement
    : attributes statement                      { $$ = $2; $$->attributes = join_settings($1, $2->attributes); }
    | simple_statement
    | compound
    | "if" parenthesized statement %prec WITHOUT_ELSE
                                                { $$ = STATEMENT(AST_IF, @1, .expression = $2, .body = $3); }
    | "if" parenthesized statement "else" statement
                                                { $$ = STATEMENT(AST_IF, @1, .expression = $2, .body = $3, .otherwise = $5); }
    | "switch" parenthesized compound           { $$ = STATEMENT(AST_SWITCH, @1, .expression = $2, .body = $3); }
    | "case" expression ":"                     { $$ = STATEMENT(AST_CASE, @$, .expression = $2); }
    | "default" ":"                             { $$ = STATEMENT(AST_CASE, @$); }
    | "while" "(" condition ")" statement       { $$ = STATEMENT(AST_WHILE, @1, .body = $5, .loop = {NULL, $3}); }
    | "while" "(" error ")" statement           { $$ = STATEMENT(AST_WHILE, @1, .body = $5); }
    | "do" statement "while" parenthesized ";"  { $$ = STATEMENT(AST_DO, @1, .body = $2,
                                                      .loop = {NULL, STATEMENT(AST_EXPRESSION, @4, .expression = $4)}); }
    | "for" "(" simple_statement optional_condition ";" optional_expression ")" statement
                                                { $$ = STATEMENT(AST_FOR, @1, .expression = $6, .body = $8, .loop = {$3, $4}); }
    | "for" "(" error ")" statement             { $$ = STATEMENT(AST_FOR, @1, .body = $5); }
    | "break" ";"                               { $$ = STATEMENT(AST_BREAK, @1); }
    | "continue" ";"                            { $$ = STATEMENT(AST_CONTINUE, @1); }
    | "return" optional_expression ";"          { $$ = STATEMENT(AST_RETURN, @1, .expression = $2); }
    | STATEMENT ";"                             { $$ = STATEMENT(AST_KEYWORD_STATEMENT, @1, .word = *$1); }
    ;

simple_statement
    : ";"                                       { $$ = STATEMENT(AST_EMPTY, @$); }
    | expression ";"                            { $$ = STATEMENT(AST_EXPRESSION, @$, .expression = $1); }
    | declaration                               { $$ = STATEMENT(AST_DECLARATION, @$, .declaration = $1); }
    ;

parenthesized
    : "(" expression ")"                        { $$ = $2; }
    | "(" error ")"                             { $$ = ast_error(parser, @$); }
    ;

optional_condition
    : %empty                                    { $$ = NULL; }
    | condition
    ;

condition
    : expression                                { $$ = STATEMENT(AST_EXPRESSION, @$, .expression = $1); }
    | postfix declarator                        { $$ = STATEMENT(AST_DECLARATION, @$,
                                                      .declaration = DECLARATION(AST_VARIABLES, @$, NULL, NULL, $1, $2)); }
    | qualifiers type declarator                { $$ = STATEMENT(AST_DECLARATION, @$,
                                                      .declaration = DECLARATION(AST_VARIABLES, @$, NULL, FINISH($1), $2, $3)); }
    ;

%%

#define PUNCTUATOR_SYMBOL(name, spelling) [TOKEN_##name] = GRAMMAR_##name,
static const uint8_t token_symbols[TOKEN_KIND_COUNT] = {
    [TOKEN_IDENTIFIER] = GRAMMAR_IDENTIFIER, [TOKEN_NUMBER] = GRAMMAR_NUMBER, [TOKEN_STRING] = GRAMMAR_STRING,
    PUNCTUATORS(PUNCTUATOR_SYMBOL)};

#define KEYWORD_SYMBOL(name) [KEYWORD_##name] = GRAMMAR_##name,
static const uint8_t keyword_symbols[KEYWORD_KIND_COUNT] = {
    [KEYWORD_RESERVED] = GRAMMAR_IDENTIFIER,
    KEYWORD_SYMBOL(TYPE) KEYWORD_SYMBOL(GENERIC_TYPE) KEYWORD_SYMBOL(QUALIFIER) KEYWORD_SYMBOL(QUALIFIER_WITH_ARGUMENTS)
    KEYWORD_SYMBOL(STATEMENT) GRAMMAR_KEYWORDS(KEYWORD_SYMBOL)};

static int yylex(GLSLCC_BISON_STYPE *value, Range *range, Parser *parser)
{
    const Token *token = parser->holds_token ? &LAST(&parser->statement) : read_token(parser);
    Range extent = *range = token_range(token);
    if (parser->is_after_parenthesis && (parser->holds_token = !parser->holds_token && follows_cast(parser)))
        return GRAMMAR_CAST;
    parser->is_after_parenthesis = token->kind == TOKEN_RIGHT_PAREN;
    if (!token->name) {
        value->GRAMMAR_ASSIGN = token->kind;
        return token_symbols[token->kind];
    }
    const KeywordRow *keyword =
        token->name->word->keyword ? classify_word(parser->context, token->name, token->location) : NULL;
    value->GRAMMAR_IDENTIFIER = new_word(parser, (AstWord){token->name, extent, keyword});
    return keyword ? keyword_symbols[keyword->kind] : token_symbols[token->kind];
}

static int yyreport_syntax_error(const yypcontext_t *state, Parser *parser)
{
    yysymbol_kind_t symbols[YYNTOKENS];
    const char *names[YYNTOKENS];
    int count = yypcontext_expected_tokens(state, symbols, YYNTOKENS);
    for (int i = 0; i < count; i++)
        names[i] = yysymbol_name(symbols[i]);
    report_syntax_error(parser, names, count);
    return 0;
}

/* With custom syntax errors, bison calls this only when its stack is full. */
static void yyerror(const Range *range, Parser *parser, const char *message)
{
    (void)message;
    report_fatal(parser->context, *range, "the shader nests deeper than the parser's limit of %d", LIMIT_PARSER_STACK);
}

AstShader parse_shader(Preprocessor *preprocessor)
{
    Parser parser = {.context = preprocessor->context, .preprocessor = preprocessor};
    yyparse(&parser);
    parser.shader.declarations = FINISH(parser.shader.declarations);
    hoist_swallowed_declarations(&parser);
    parser.shader.pragmas = preprocessor->pragmas;
    parser.shader.end = token_range(&LAST(&parser.statement));
    parser.shader.salvaged = assemble_scraps(&parser);
    return parser.shader;
}
