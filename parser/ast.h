/* The raw syntax tree. It records what was written and decides nothing: a name may turn out to be a type, a call a
 * constructor, and an expression statement a declaration. Types are expressions here, so the grammar needs no symbol
 * table. Lists are chained through `next`. */
#ifndef PARSER_AST_H
#define PARSER_AST_H

#include "lexer/keyword.h"
#include "lexer/token.h"

typedef struct AstExpression AstExpression;
typedef struct AstStatement AstStatement;
typedef struct AstDeclaration AstDeclaration;

/* An identifier, keyword or literal as written. */
typedef struct {
    Name *name; /* NULL where the word is optional and absent */
    Range range;
    const KeywordRow *keyword;
} AstWord;

typedef enum {
    AST_ERROR, /* already reported */
    AST_NAME,
    AST_NUMBER,
    AST_BOOLEAN,
    AST_STRING,
    AST_TYPE, /* a type keyword; `call.arguments` holds those of a generic type */
    AST_STRUCT,
    AST_QUALIFIED, /* a qualifier used as a constructor: nonuniformEXT(x) */
    AST_CALL,
    AST_CAST,  /* as a call of the type */
    AST_INDEX, /* `binary.right` is NULL for [] */
    AST_FIELD,
    AST_PREFIX,
    AST_POSTFIX,
    AST_BINARY, /* the comma operator too */
    AST_ASSIGN,
    AST_CONDITIONAL,
    AST_LIST, /* an initializer list, or a bracketed list among a qualifier's arguments */
} AstExpressionKind;

struct AstExpression {
    uint8_t kind;      /* AstExpressionKind */
    uint8_t operation; /* TokenKind */
    bool parenthesized;
    Range range;
    AstExpression *next;
    AstWord word; /* the name, literal, keyword or field; for an operator, only its range */
    union {
        struct {
            AstExpression *left, *right;
        } binary;
        AstExpression *operand;
        struct {
            AstExpression *callee, *arguments;
        } call;
        struct {
            AstExpression *condition, *results; /* a list of two */
        } conditional;
        AstDeclaration *members;
    };
};

/* A layout qualifier's 'name = value', or an attribute's 'name(values)'. */
typedef struct AstSetting {
    struct AstSetting *next;
    AstWord word;
    AstExpression *value;
} AstSetting;

typedef struct AstQualifier {
    struct AstQualifier *next;
    AstWord word;
    AstSetting *settings;     /* of layout(...) */
    AstExpression *arguments; /* of a qualifier that takes them */
} AstQualifier;

/* One pair of brackets after a declared name. */
typedef struct AstDimension {
    struct AstDimension *next;
    Range range;
    AstExpression *size; /* NULL for [] */
} AstDimension;

typedef struct AstDeclarator {
    struct AstDeclarator *next;
    AstWord word;
    AstDimension *dimensions;
    AstExpression *initializer;
} AstDeclarator;

typedef enum {
    AST_VARIABLES, /* also members and parameters; with no declarators, a type or 'invariant name' */
    AST_FUNCTION,
    AST_BLOCK,
    AST_QUALIFIERS, /* qualifiers alone, or with names that are already declared */
    AST_PRECISION,
} AstDeclarationKind;

struct AstDeclaration {
    AstDeclarationKind kind;
    Range range;
    AstDeclaration *next;
    AstQualifier *qualifiers;
    AstExpression *type;
    AstDeclarator *declarators;
    AstWord word;            /* the name of a function or block */
    AstDeclaration *members; /* or parameters */
    AstSetting *attributes;
    AstStatement *body;
};

typedef enum {
    AST_EMPTY,
    AST_EXPRESSION,
    AST_DECLARATION,
    AST_COMPOUND,
    AST_IF,
    AST_SWITCH,
    AST_CASE, /* 'default' has no expression */
    AST_WHILE,
    AST_DO,
    AST_FOR,
    AST_BREAK,
    AST_CONTINUE,
    AST_RETURN,
    AST_KEYWORD_STATEMENT,
} AstStatementKind;

struct AstStatement {
    AstStatementKind kind;
    Range range;
    AstStatement *next;
    AstSetting *attributes;
    AstExpression *expression;
    AstStatement *body; /* or the first statement of a compound */
    union {
        AstDeclaration *declaration;
        AstStatement *otherwise;
        AstWord word;
        struct {
            AstStatement *start, *condition; /* a condition is an expression or a declaration */
        } loop;                              /* `expression` is the step */
    };
};

#endif
