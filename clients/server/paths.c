/* Paths and the URIs that stand for them (RFC 8089). */
#include <ctype.h>
#include <stdlib.h>

#include "clients/server/server.h"

char *copy_string(Server *server, const char *text, size_t length)
{
    char *copy = malloc(length + 1);
    if (!copy)
        longjmp(*server->arena.escape, ESCAPE_OUT_OF_MEMORY);
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

/* Without '.' and '..', and with '/' between its parts. */
const char *tidy_path(Arena *arena, const char *path)
{
    if (!is_rooted(path))
        return path;
    Text tidy = {0};
    size_t root = drive_length(path) + (is_separator('\\') && is_separator(path[0]) && is_separator(path[1]));
    text_append(arena, &tidy, drive_length(path) ? path : "/", root);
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

const char *key_of_path(Arena *arena, const char *path)
{
    const char *real = absolute_path(arena, path);
    return tidy_path(arena, real ? real : path);
}

/* A document that is no file, such as an editor's new buffer, goes by its URI. */
const char *path_of_uri(Arena *arena, const char *uri)
{
    if (strncmp(uri, "file://", strlen("file://")) != 0)
        return uri;
    uri += strlen("file:");
    Text path = {0};
    for (const char *next = uri[2] == '/' ? uri + 2 : uri; *next; next++) {
        char byte = *next;
        if (byte == '%' && isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2])) {
            byte = (char)strtoul((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        }
        text_append(arena, &path, &byte, 1);
    }
    if (!path.count)
        return "/";
    if (!drive_length(path.items + 1))
        return tidy_path(arena, path.items);
    path.items[1] = (char)toupper((unsigned char)path.items[1]);
    return tidy_path(arena, path.items + 1);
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
