/* Parses a whole shader. After a syntax error the tree holds what could be recovered. */
#ifndef PARSER_PARSER_H
#define PARSER_PARSER_H

#include "lexer/preprocessor.h"
#include "parser/ast.h"

typedef struct {
    AstDeclaration *declarations;
    AstStatement *salvaged; /* for an index: what could be made of the text that errors dropped, in order */
    Pragmas pragmas;
    Range end; /* the end of the shader, where every #extension has had its say */
    bool has_syntax_errors;
} AstShader;

AstShader parse_shader(Preprocessor *preprocessor);

#endif
