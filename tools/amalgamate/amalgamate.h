/* The tokens, files and symbols of the amalgamator. main.c describes the tool. */
#ifndef TOOLS_AMALGAMATE_AMALGAMATE_H
#define TOOLS_AMALGAMATE_AMALGAMATE_H

#include "base/map.h"
#include "tools/generate/common.h"

/* One spelling, and what the declarations at file scope say of it. */
typedef struct Symbol {
    const char *text;
    struct Symbol *same_hash;
    struct File *first_file, *last_file; /* the first and the latest file that declare it */
    bool is_exported;                    /* it is declared GLSLCC_API or EMSCRIPTEN_KEEPALIVE, or is main */
    bool has_external_definition;        /* some file defines it without `static` */
    const char *length;                  /* of such an array, as its definition spells it */
    struct Symbol *expansion;            /* of a macro that expands to one name, as bison's prefixes do */
    const char *alias;                   /* its new name in the source being written, if it clashes */
} Symbol;

typedef enum { PIECE_NAME, PIECE_LITERAL, PIECE_PUNCTUATOR, PIECE_END } PieceKind;

/* A token of C. A directive's tokens follow its '#'. */
typedef struct {
    PieceKind kind;
    const char *space; /* where the blanks and comments before it start */
    const char *text;
    int length;
    bool starts_line, is_in_directive;
    bool is_member; /* a lower-case name inside a struct or union, which is never renamed */
    Symbol *symbol;
    const char *replacement; /* the text to write in its place, or NULL */
    struct File *included;   /* of the '#' of an #include that is to be replaced */
} Piece;

typedef struct {
    Piece *first; /* of the whole declaration */
    Piece *name;
    Symbol *symbol;
} Declarator;

typedef struct File {
    const char *path;
    VECTOR(Piece) pieces;
    VECTOR(Symbol *) private_symbols;        /* what it declares with no linkage to other files, macros included */
    VECTOR(Symbol *) macros;                 /* the macros that it defines outside any #if */
    VECTOR(Declarator) external_declarators; /* its other declarations */
    bool is_written;
} File;

/* pieces.c */
Symbol *symbol_named(const char *text, size_t length);
void split_into_pieces(File *file, const char *text);
bool is(const Piece *piece, const char *text);
/* The piece after the directive that `hash` starts. */
Piece *skip_directive(Piece *hash);

/* declarations.c */
void find_declarations(File *file);

#endif
