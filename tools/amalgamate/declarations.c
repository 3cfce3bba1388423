/* Finds the names that a file declares at file scope. This is no parser of C: it knows the shapes that the project,
 * flex and bison write, and reads every branch of a conditional. */
#include <ctype.h>

#include "tools/amalgamate/amalgamate.h"

static Piece *skip_directives(Piece *piece)
{
    while (piece->is_in_directive)
        piece++;
    return piece;
}

static Piece *next(Piece *piece)
{
    return piece->kind == PIECE_END ? piece : skip_directives(piece + 1);
}

static bool is_one_of(const Piece *piece, const char *marks)
{
    return piece->kind == PIECE_PUNCTUATOR && piece->length == 1 && strchr(marks, *piece->text);
}

static Piece *closing_bracket(Piece *piece)
{
    for (int depth = 0; piece->kind != PIECE_END; piece = next(piece))
        if (!(depth += is_one_of(piece, "([{") - is_one_of(piece, ")]}")))
            break;
    return piece;
}

static Piece *skip_group(Piece *piece)
{
    return next(closing_bracket(piece));
}

static bool is_macro_name(const Piece *piece)
{
    for (int i = 0; i < piece->length; i++)
        if (islower((unsigned char)piece->text[i]))
            return false;
    return piece->kind == PIECE_NAME;
}

/* Returns whether this is the file's first mention. */
static bool note_file(File *file, Symbol *symbol)
{
    bool is_first = symbol->last_file != file;
    symbol->first_file = symbol->first_file ? symbol->first_file : file;
    symbol->last_file = file;
    return is_first;
}

static void declare_private(File *file, Symbol *symbol)
{
    if (note_file(file, symbol))
        PUSH(arena, &file->private_symbols, symbol);
}

static void find_macros(File *file)
{
    int depth = 0;
    FOR_EACH(piece, &file->pieces) {
        if (!piece->starts_line || !piece->is_in_directive)
            continue;
        depth += (strncmp(piece[1].text, "if", 2) == 0) - is(piece + 1, "endif");
        if (is(piece + 1, "define") && !depth) {
            declare_private(file, piece[2].symbol);
            PUSH(arena, &file->macros, piece[2].symbol);
            piece[2].symbol->expansion = !piece[3].starts_line && piece[4].starts_line ? piece[3].symbol : NULL;
        }
    }
}

/* Marks the names in the body of each struct and union that may be members. The project spells members in lower case,
 * and types and constants with a capital, so the first letter tells them apart. */
static void mark_members(File *file)
{
    FOR_EACH(piece, &file->pieces) {
        if (piece->is_in_directive || !(is(piece, "struct") || is(piece, "union")))
            continue;
        Piece *body = piece[1].kind == PIECE_NAME ? piece + 2 : piece + 1;
        for (Piece *end = is(body, "{") ? closing_bracket(body) : body; body < end; body++)
            body->is_member = islower((unsigned char)*body->text);
    }
}

/* Declares the tags and enumerators in a type's body, including those of nested types. */
static void declare_tags(File *file, Piece *first, const Piece *end)
{
    for (Piece *piece = first; piece < end; piece = next(piece)) {
        bool is_enum = is(piece, "enum");
        if (!is_enum && !is(piece, "struct") && !is(piece, "union"))
            continue;
        Piece *body = next(piece);
        body = is(body, "COMPACT") ? next(body) : body;
        if (body->kind == PIECE_NAME && is(next(body), "{")) {
            /* `struct Thread {...};` completes a header's opaque type, and must keep its name. */
            if (piece != first || is_enum || !body->symbol->first_file)
                declare_private(file, body->symbol);
            body = next(body);
        }
        for (Piece *item = body; is_enum && is_one_of(item, "{,");) {
            item = next(item);
            if (item->kind == PIECE_NAME && !is(next(item), "("))
                declare_private(file, item->symbol);
            while (item < end && !is_one_of(item, ",}"))
                item = skip_group(item);
        }
    }
}

typedef struct {
    File *file;
    Piece *first;
    bool is_private, is_exported;
} Declaration;

/* Returns where the declarator's suffixes end. */
static Piece *declare(const Declaration *declaration, Piece *name)
{
    Symbol *symbol = name->symbol->expansion ? name->symbol->expansion : name->symbol;
    Piece *suffix = next(name), *after = suffix;
    while (is_one_of(after, "(["))
        after = skip_group(after);
    if (declaration->is_private) {
        declare_private(declaration->file, symbol);
        return after;
    }
    note_file(declaration->file, symbol);
    PUSH(arena, &declaration->file->external_declarators, (Declarator){declaration->first, name, symbol});
    symbol->is_exported |= declaration->is_exported || is(name, "main") || is(name, "wmain");
    symbol->has_external_definition |= is_one_of(after, "={");
    if (is(after, "=") && is(suffix, "[") && !is(next(suffix), "]"))
        symbol->length =
            arena_string(arena, suffix->text + 1, (size_t)(closing_bracket(suffix)->text - suffix->text - 1));
    return after;
}

/* Reads one declaration at file scope, and returns the first piece after it. */
static Piece *read_declaration(File *file, Piece *piece)
{
    Declaration declaration = {file, piece};
    if (is_macro_name(piece) && is(next(piece), "(") && skip_group(next(piece))->starts_line)
        return skip_group(next(piece));
    if (is(piece, "extern") && is(next(piece), "\"C\""))
        return next(next(next(piece)));
    bool has_type_body = false;
    while (piece->kind != PIECE_END && !is_one_of(piece, ";}")) {
        declaration.is_private |= is(piece, "static") || is(piece, "typedef");
        declaration.is_exported |= is(piece, "GLSLCC_API") || is(piece, "EMSCRIPTEN_KEEPALIVE");
        has_type_body |= is(piece, "struct") || is(piece, "union") || is(piece, "enum");
        if (is(piece, "{") && !has_type_body)
            return skip_group(piece);
        if (is(piece, "{"))
            declare_tags(file, declaration.first, closing_bracket(piece));
        if (is(piece, "=")) {
            while (piece->kind != PIECE_END && !is_one_of(piece, ",;"))
                piece = skip_group(piece);
        } else if (is(piece, "(") && is(next(piece), "*") && next(next(piece))->kind == PIECE_NAME) {
            declare(&declaration, next(next(piece)));
            piece = skip_group(piece);
        } else if (piece->kind == PIECE_NAME && piece != declaration.first && !is_macro_name(piece) &&
                   is_one_of(next(piece), "([=,;") && !is(next(next(piece)), "*")) {
            piece = declare(&declaration, piece);
            has_type_body = false;
        } else {
            piece = skip_group(piece);
        }
    }
    return next(piece);
}

void find_declarations(File *file)
{
    find_macros(file);
    mark_members(file);
    for (Piece *piece = skip_directives(file->pieces.items); piece->kind != PIECE_END;)
        piece = read_declaration(file, piece);
    FOR_EACH(macro, &file->macros)
        (*macro)->expansion = NULL;
}
