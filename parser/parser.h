/* Parses a whole shader into the tree of ast.h, with the bison grammar in grammar.y. The parser has no symbol table, so
 * it reads a type as an expression, and a name after an expression makes a declaration:
 *
 *     Light[2](a, b);       a call, whose callee indexes the name Light
 *     Light[2] lights;      a declaration, whose type is that same index expression
 *
 * Sema finds out that Light is a type. After a syntax error, the tree holds what could be recovered. */
#ifndef PARSER_PARSER_H
#define PARSER_PARSER_H

#include "lexer/preprocessor.h"
#include "parser/ast.h"

typedef struct {
    AstDeclaration *declarations;
    AstStatement *salvaged; /* for an editor: statements rebuilt from text that errors dropped; see salvage.c */
    Pragmas pragmas;
    Range end; /* the end of the shader, where every #extension has taken effect */
    bool has_syntax_errors;
} AstShader;

AstShader parse_shader(Preprocessor *preprocessor);

#endif
