/* Paths and the URIs that stand for them (RFC 8089). */
#include <ctype.h>
#include <stdlib.h>

#include "clients/server/server.h"

/* Without '.' and '..', with '/' between its parts, and with any drive letter in upper case. */
const char *tidy_path(Arena *arena, const char *path)
{
    if (!is_rooted(path))
        return path;
    Text tidy = {0};
    size_t root = drive_length(path) + (is_separator('\\') && is_separator(path[0]) && is_separator(path[1]));
    text_append(arena, &tidy, drive_length(path) ? path : "/", root);
    if (drive_length(path))
        tidy.items[0] = (char)toupper((unsigned char)path[0]);
    path += root;
    for (size_t length; *(path += strspn(path, path_separators())); path += length) {
        length = strcspn(path, path_separators());
        if (length == 2 && path[0] == '.' && path[1] == '.')
            while (tidy.count > root && tidy.items[--tidy.count] != '/')
                continue;
        else if (length > 1 || path[0] != '.')
            text_format(arena, &tidy, "/%.*s", (int)length, path);
    }
    return tidy.count > root ? arena_string(arena, tidy.items, tidy.count)
                             : arena_format(arena, "%.*s/", (int)root, tidy.items);
}

/* A new document keeps its key when it is saved, since its folder's links are followed already. */
const char *key_of_path(Arena *arena, const char *path)
{
    Arena scratch = new_arena(); /* real_path takes room for the longest path */
    scratch.escape = arena->escape;
    const char *real = real_path(&scratch, path),
               *folder = !real && is_rooted(path) ? real_path(&scratch, path_beside(&scratch, path, "")) : NULL;
    const char *key = tidy_path(arena, folder ? arena_join(&scratch, as_folder(&scratch, folder), base_name(path), "")
                                       : real ? real
                                              : path);
    arena_release(&scratch);
    return key;
}

const char *as_folder(Arena *arena, const char *path)
{
    return *base_name(path) ? arena_join(arena, path, "/", "") : path;
}

const char *folder_above(Arena *arena, const char *path)
{
    const char *folder = path_beside(arena, arena_string(arena, path, strlen(path) - (*path && !*base_name(path))), "");
    return is_rooted(folder) && strlen(folder) < strlen(path) && !*base_name(folder) && folder[drive_length(folder)]
               ? folder
               : NULL;
}

static char *decode_percents(Arena *arena, const char *text)
{
    char *decoded = arena_string(arena, text, strlen(text)), *out = decoded;
    for (; *text; text++, out++) {
        *out = *text;
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *out = (char)strtoul((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
    }
    *out = '\0';
    return decoded;
}

/* RFC 8089, 2 and appendix E. These all name one file:
 *
 *     file:///c:/a   file:/c:/a   file:c:/a   file://c:/a   file://localhost/c%3A/a   file:///C|/a
 *
 * and so do file://host/share/a, file:////host/share/a and file://///host/share/a. A document that is no file, such as
 * an editor's new buffer, goes by its URI. */
const char *path_of_uri(Arena *arena, const char *uri)
{
    if (!has_prefix(lower_case(arena, uri), "file:"))
        return uri;
    char *path = decode_percents(arena, uri + strlen("file:"));
    if (has_prefix(lower_case(arena, path), "//localhost/"))
        path += strlen("//localhost");
    size_t slashes = strspn(path, "/");
    char *first = path + slashes;
    if (drive_length("C:") && isalpha((unsigned char)first[0]) && (first[1] == ':' || first[1] == '|'))
        return tidy_path(arena, arena_format(arena, "%c:/%s", first[0], first + 2));
    bool has_host = slashes == 2 || slashes > 3;
    return tidy_path(arena, arena_join(arena, has_host ? "//" : "/", first, ""));
}

const char *uri_of_path(Arena *arena, const char *path)
{
    Text uri = {0};
    path = tidy_path(arena, path);
    text_format(arena, &uri, drive_length(path) ? "file:///" : path[0] && path[1] == '/' ? "file:" : "file://");
    for (const char *next = path; *next; next++) {
        unsigned char byte = (unsigned char)*next;
        bool is_plain = (byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte) || next < path + drive_length(path);
        text_format(arena, &uri, is_plain ? "%c" : "%%%02X", byte);
    }
    return uri.items;
}
