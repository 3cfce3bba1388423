#ifndef TOOLS_AMALGAMATE_AMALGAMATE_H
#define TOOLS_AMALGAMATE_AMALGAMATE_H

#include "base/map.h"
#include "tools/generate/common.h"

/* One spelling, and what the declarations at file scope say of it. */
typedef struct Symbol {
    const char *text;
    struct Symbol *same_hash;
    struct File *first_file, *last_file; /* that declare it */
    bool is_exported;                    /* a declaration is marked so, or it is the program's entry */
    bool is_shared;                      /* it is defined, and not as static */
    const char *length;                  /* of a shared array, as its definition spells it */
    struct Symbol *meaning;              /* of a macro that is just another name, as bison's are */
    const char *alias;                   /* in the source being written */
} Symbol;

typedef enum { PIECE_NAME, PIECE_LITERAL, PIECE_MARK, PIECE_END } PieceKind;

/* A token of C. A directive's tokens follow its '#'. */
typedef struct {
    PieceKind kind;
    const char *space; /* where the blanks and comments before it start */
    const char *text;
    int length;
    bool starts_line, is_in_directive;
    bool is_member; /* a name where that of a member may be declared */
    Symbol *symbol;
    const char *replacement; /* or NULL */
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
    VECTOR(Symbol *) own;      /* what it declares with no linkage to other files, macros included */
    VECTOR(Symbol *) macros;   /* those that it defines whatever the conditions */
    VECTOR(Declarator) linked; /* its other declarations */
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
