/* Splits C into tokens, keeping what lies between them, so that the text can be put together again. */
#include <ctype.h>

#include "base/hash.h"
#include "tools/amalgamate/amalgamate.h"

Symbol *symbol_named(const char *text, size_t length)
{
    static Map symbols;
    MapKey key = {hash_text(text, length), length};
    Symbol *first = map_find(&symbols, key), *symbol = first;
    while (symbol && memcmp(symbol->text, text, length) != 0)
        symbol = symbol->same_hash;
    if (!symbol) {
        symbol = NEW(arena, Symbol);
        *symbol = (Symbol){arena_string(arena, text, length), first};
        map_store(arena, &symbols, key, symbol);
    }
    return symbol;
}

bool is(const Piece *piece, const char *text)
{
    return strncmp(piece->text, text, (size_t)piece->length) == 0 && !text[piece->length];
}

Piece *skip_directive(Piece *hash)
{
    do
        hash++;
    while (!hash->starts_line);
    return hash;
}

static const char *skip_space(const char *text, bool *starts_line)
{
    for (;;) {
        if (text[0] == '/' && text[1] == '*' && strstr(text + 2, "*/"))
            text = strstr(text + 2, "*/") + 2;
        else if (text[0] == '/' && text[1] == '/')
            text += strcspn(text, "\n");
        else if (text[0] == '\\' && text[1] == '\n')
            text += 2;
        else if (isspace((unsigned char)*text))
            *starts_line |= *text++ == '\n';
        else
            return text;
    }
}

static const char *skip_token(const char *text, PieceKind *kind)
{
    const char *end = text + 1;
    *kind = PIECE_LITERAL;
    if (isalnum((unsigned char)*text) || *text == '_') {
        *kind = isdigit((unsigned char)*text) ? PIECE_LITERAL : PIECE_NAME;
        while (isalnum((unsigned char)*end) || *end == '_')
            end++;
        return end;
    }
    if (*text == '"' || *text == '\'') {
        while (*end && *end != '\n' && *end != *text)
            end += *end == '\\' && end[1] ? 2 : 1;
        return end + (*end == *text);
    }
    *kind = PIECE_PUNCTUATOR;
    return end + (*text == '-' && *end == '>');
}

void split_into_pieces(File *file, const char *text)
{
    bool is_in_directive = false;
    for (;;) {
        Piece piece = {.space = text, .starts_line = !file->pieces.count};
        piece.text = skip_space(text, &piece.starts_line);
        if (!*piece.text) {
            PUSH(arena, &file->pieces, (Piece){PIECE_END, text, piece.text, .starts_line = true});
            return;
        }
        text = skip_token(piece.text, &piece.kind);
        piece.length = (int)(text - piece.text);
        piece.is_in_directive = is_in_directive = piece.starts_line ? is(&piece, "#") : is_in_directive;
        piece.symbol = piece.kind == PIECE_NAME ? symbol_named(piece.text, (size_t)piece.length) : NULL;
        PUSH(arena, &file->pieces, piece);
    }
}
