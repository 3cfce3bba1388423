/* Joins C sources and their headers into one source, in which only the public names have external linkage. So a library
 * hides its inner names with no help from the linker, and the compiler optimises across files.
 *
 *     amalgamate OUTPUT [-E] [-L] [-IFOLDER]... [-SFOLDER] [-KHEADER]... SOURCE...
 *
 * A header is pasted in place of its first #include, if it is found in a folder given with -I, or for a "spirv/" header
 * with -S. A header named with -K stays a separate file, beside the output. With -L, #line directives lead back to the
 * sources. With -E, external names stay so, for a part of a program. Where two files use one name for different things,
 * the later source's gets a number:
 *
 *     a.c:  static int size;  int get(void) {...}     ->    static int size;  static int get(void) {...}
 *     b.c:  static int size;                          ->    static int size_2;
 */
#include <stdio.h>

#include "tools/amalgamate/amalgamate.h"

static const char prologue[] =
    "/* Generated from the sources of glslcc, which is under the MIT licence. Do not edit. */\n"
    "#define HOOK_LINKAGE static\n"
    "#ifdef __GNUC__\n"
    "#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\n"
    "#pragma GCC diagnostic ignored \"-Wunused-but-set-variable\"\n"
    "#pragma GCC diagnostic ignored \"-Wunused-const-variable\"\n"
    "#pragma GCC diagnostic ignored \"-Wunused-function\"\n"
    "#endif\n";

static Strings folders, spirv_folders, kept;
static VECTOR(File *) files;
static bool marks_lines, keeps_external_names;

static const char *file_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static File *load(const char *path, const char *text);

/* Returns NULL if no folder has the header. Several paths may lead to one header, so a file with the same name and text
 * as an earlier one is that one. */
static File *load_header(const char *name)
{
    FOR_EACH(folder, strncmp(name, "spirv/", strlen("spirv/")) == 0 ? &spirv_folders : &folders) {
        const char *path = arena_format(arena, "%s/%s", *folder, name);
        FILE *stream = fopen(path, "rb");
        if (!stream)
            continue;
        fclose(stream);
        const char *text = read_text_file(path);
        FOR_EACH(file, &files)
            if (equal(file_name((*file)->path), file_name(name)) && equal((*file)->pieces.items->space, text))
                return *file;
        return load(name, text);
    }
    return NULL;
}

static File *load(const char *path, const char *text)
{
    File *file = NEW(arena, File);
    file->path = path;
    split_into_pieces(file, text);
    PUSH(arena, &files, file);
    FOR_EACH(piece, &file->pieces)
        if (piece->starts_line && is(piece, "#") && is(piece + 1, "include"))
            piece->included = load_header(arena_string(arena, piece[2].text + 1, strcspn(piece[2].text + 1, "\">")));
    return file;
}

/* Makes static every declaration of a name that is defined here and not exported. `extern` must go too, and a static
 * array cannot be declared without its length, so that is copied from the definition. */
static void make_static(File *file)
{
    FOR_EACH(declarator, &file->external_declarators) {
        Piece *first = declarator->first, *name = declarator->name;
        if (!declarator->symbol->has_external_definition || declarator->symbol->is_exported)
            continue;
        first->replacement =
            is(first, "extern") ? "static" : arena_format(arena, "static %.*s", first->length, first->text);
        if (!is(first, "extern") || !is(name + 1, "[") || !is(name + 2, "]"))
            continue;
        if (!declarator->symbol->length)
            fail("%s: the definition of '%s' must state its length", file->path, declarator->symbol->text);
        name[2].replacement = arena_format(arena, "%s]", declarator->symbol->length);
    }
}

static const char *unused_name(const Symbol *symbol, File *user)
{
    for (int number = 2;; number++) {
        const char *text = arena_format(arena, "%s_%d", symbol->text, number);
        Symbol *other = symbol_named(text, strlen(text));
        if (!other->first_file) {
            other->first_file = user;
            return text;
        }
    }
}

/* Headers are read first, so they keep their names. */
static void rename_clashes(File *source)
{
    FOR_EACH(symbol, &source->private_symbols)
        if ((*symbol)->first_file != source || (*symbol)->has_external_definition)
            (*symbol)->alias = unused_name(*symbol, source);
    FOR_EACH(piece, &source->pieces)
        if (piece->symbol && piece->symbol->alias && !piece->is_member &&
            !(piece > source->pieces.items && (is(piece - 1, ".") || is(piece - 1, "->"))))
            piece->replacement = arena_format(arena, "%s%s", piece->replacement ? "static " : "", piece->symbol->alias);
    FOR_EACH(macro, &source->macros)
        if ((*macro)->alias)
            *macro = symbol_named((*macro)->alias, strlen((*macro)->alias));
    FOR_EACH(symbol, &source->private_symbols)
        (*symbol)->alias = NULL;
}

/* Flex and bison include these headers in conditional branches that the project never takes. */
static bool is_dead_include(const File *file, const Piece *hash)
{
    const Piece *name = hash + 3;
    return strstr(file->path, "generated/") && is(hash + 1, "include") &&
           (is(name, "unistd") || is(name, "alloca") || is(name, "malloc") || is(name, "libintl"));
}

static bool is_dropped(const File *file, const Piece *piece)
{
    return piece->starts_line && is(piece, "#") &&
           (piece->included || is(piece + 1, "line") || (is(piece + 1, "pragma") && is(piece + 2, "once")) ||
            is_dead_include(file, piece));
}

/* What is written next comes from `position` in the file. */
static void mark_line(Text *out, const File *file, const char *position)
{
    int line = 1;
    for (const char *c = file->pieces.items->space; marks_lines && c < position; c++)
        line += *c == '\n';
    if (marks_lines)
        APPEND(out, "\n#line %d \"%s\"\n", line, file->path);
}

static void write_file(Text *out, File *file)
{
    if (file->is_written)
        return;
    file->is_written = true;
    if (find_string(&kept, file->path) >= 0) {
        APPEND(out, "#include \"%s\"\n", file_name(file->path));
        return;
    }
    APPEND(out, "\n/******** %s ********/\n", file->path);
    mark_line(out, file, file->pieces.items->space);
    for (Piece *piece = file->pieces.items; piece < file->pieces.items + file->pieces.count;) {
        text_append(arena, out, piece->space, (size_t)(piece->text - piece->space));
        if (piece->included) {
            write_file(out, piece->included);
            mark_line(out, file, piece->text);
        }
        if (is_dropped(file, piece)) {
            piece = skip_directive(piece);
            continue;
        }
        text_append(arena, out, piece->replacement ? piece->replacement : piece->text,
                    piece->replacement ? strlen(piece->replacement) : (size_t)piece->length);
        piece++;
    }
}

static bool is_source(const File *file)
{
    return equal(file->path + strlen(file->path) - 2, ".c");
}

int main(int count, char **arguments)
{
    if (count < 3)
        fail("usage: amalgamate OUTPUT [-E] [-L] [-IFOLDER]... [-SFOLDER] [-KHEADER]... SOURCE...");
    for (char **argument = arguments + 2; *argument; argument++) {
        const char *generated = strstr(*argument, "/generated/"); /* keep the build folder's path out of the output */
        if (equal(*argument, "-L"))
            marks_lines = true;
        else if (equal(*argument, "-E"))
            keeps_external_names = true;
        else if (**argument == '-')
            add_string((*argument)[1] == 'K'   ? &kept
                       : (*argument)[1] == 'S' ? &spirv_folders
                                               : &folders,
                       *argument + 2);
        else
            load(generated ? generated + 1 : *argument, read_text_file(*argument));
    }
    for (int of_sources = 0; of_sources < 2; of_sources++)
        FOR_EACH(file, &files)
            if (is_source(*file) == of_sources)
                find_declarations(*file);
    FOR_EACH(file, &files)
        if (!keeps_external_names)
            make_static(*file);

    Text out = {0};
    APPEND(&out, "%s", prologue);
    FOR_EACH(file, &files) {
        if (!is_source(*file))
            continue;
        rename_clashes(*file);
        write_file(&out, *file);
        FOR_EACH(macro, &(*file)->macros)
            APPEND(&out, "#undef %s\n", (*macro)->text);
    }
    write_text_file(arguments[1], out.items);
    return 0;
}
