/* The texts that the editor has open. They take the place of their files, for every shader that reads them. */
#include <stdlib.h>

#include "clients/server/workspace/workspace.h"
#include "driver/json/writer.h"

/* Of the character that begins the text. An editor shows a byte that is not UTF-8, as in a Latin-1 file, as one. */
static size_t bytes_of_character(const char *text)
{
    return utf8_length(text) ? utf8_length(text) : 1;
}

static size_t units_of_character(Encoding encoding, const char *text)
{
    size_t bytes = utf8_length(text);
    if (encoding == ENCODING_UTF8)
        return bytes ? bytes : 2; /* the editor has converted it, and Latin-1's upper half takes two bytes */
    return encoding == ENCODING_UTF16 && bytes == 4 ? 2 : 1;
}

size_t count_units(Encoding encoding, const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i += bytes_of_character(text + i))
        count += units_of_character(encoding, text + i);
    return count;
}

/* A position past the end of its line, or of the text, means that end. One inside a character means its start, and sets
 * `is_inside`. */
static size_t find_offset(Server *server, const char *text, size_t length, const JsonValue *position, bool *is_inside)
{
    size_t lines = need_number(server, position, "line"), units = need_number(server, position, "character"),
           offset = 0;
    for (; lines && offset < length; offset++)
        lines -= text[offset] == '\n' || (text[offset] == '\r' && text[offset + 1] != '\n');
    *is_inside = false;
    while (units && offset < length && text[offset] != '\n' && text[offset] != '\r') {
        size_t width = units_of_character(server->encoding, text + offset);
        if ((*is_inside = width > units))
            break;
        units -= width;
        offset += bytes_of_character(text + offset);
    }
    return offset;
}

size_t offset_of_position(Server *server, const char *text, size_t length, const JsonValue *position)
{
    return find_offset(server, text, length, position, &(bool){false});
}

Document *document_with_key(const Server *server, const char *key)
{
    Document *document = server->documents;
    while (document && strcmp(document->key, key) != 0)
        document = document->next;
    return document;
}

static Document **link_to(Server *server, const JsonValue *parameters)
{
    const char *path = path_of_uri(&server->arena, need_string(server, parameters, "textDocument.uri"));
    Document **link = &server->documents;
    while (*link && strcmp((*link)->path, path) != 0)
        link = &(*link)->next;
    return link;
}

Document *need_document(Server *server, const JsonValue *parameters)
{
    Document *document = *link_to(server, parameters);
    if (!document)
        refuse(server, ERROR_CODE_INVALID_PARAMETERS, "'%s' is not open",
               need_string(server, parameters, "textDocument.uri"));
    return document;
}

static void replace_text(Server *server, Document *document, size_t start, size_t end, const JsonValue *string)
{
    Text text = {0};
    text_append(&server->arena, &text, document->text, start);
    text_append(&server->arena, &text, json_string_value(string), json_string_length(string));
    text_append(&server->arena, &text, document->text + end, document->length - end);
    char *copy = copy_string(server, text.items, text.count);
    free(document->text);
    document->text = copy;
    document->length = text.count;
}

/* An edit may begin or end between the halves of a surrogate pair. Each half then becomes a character of its own. */
static size_t offset_of_edit(Server *server, Document *document, const JsonValue *position)
{
    bool is_inside;
    size_t offset = find_offset(server, document->text, document->length, position, &is_inside);
    if (!is_inside || server->encoding != ENCODING_UTF16)
        return offset;
    replace_text(server, document, offset, offset + bytes_of_character(document->text + offset),
                 json_string(REPLACEMENT_CHARACTER REPLACEMENT_CHARACTER));
    return offset + strlen(REPLACEMENT_CHARACTER);
}

/* Whether it read the file, or is a header by itself that the file now includes. */
static bool depends_on(Server *server, const Document *document, const WorkspaceFile *file)
{
    const WorkspaceFile *shader = document->variant.shader;
    return (document->dependencies &&
            strstr(document->dependencies, arena_join(&server->arena, "\n", file->key, "\n"))) ||
           (shader && strcmp(shader->key, document->key) == 0 && may_include(server, file, shader));
}

/* The document that changed is checked first, since that is where the user looks. */
static void publish_change(Server *server, Document *changed, const char *path)
{
    notice_change(server, path);
    const WorkspaceFile *file = file_at(server, path);
    if (changed)
        publish_diagnostics(server, changed);
    for (Document *document = server->documents; document; document = document->next)
        if (document != changed && (strcmp(file->name, FLAGS_FILE) == 0 || depends_on(server, document, file)))
            publish_diagnostics(server, document);
}

static Document *new_document(Server *server, const char *uri)
{
    const char *path = path_of_uri(&server->arena, uri), *key = key_of_path(&server->arena, path);
    Document document = {NULL, copy_string(server, uri, strlen(uri)), copy_string(server, path, strlen(path)),
                         copy_string(server, key, strlen(key)), copy_string(server, "", 0)};
    return (Document *)copy_string(server, (const char *)&document, sizeof document);
}

JsonValue *open_document(Server *server, const JsonValue *parameters)
{
    need_string(server, parameters, "textDocument.text");
    Document **link = link_to(server, parameters);
    Document *document = *link =
        *link ? *link : new_document(server, need_string(server, parameters, "textDocument.uri"));
    document->version = json_integer_value(find_value(parameters, "textDocument.version"));
    replace_text(server, document, 0, document->length, find_value(parameters, "textDocument.text"));
    cover_folder(server, folder_above(&server->arena, document->path));
    need_workspace(server); /* now, so that no keystroke waits for it */
    publish_change(server, document, document->path);
    read_host_code(server); /* likewise, but most diagnostics do not need it */
    return NULL;
}

JsonValue *change_document(Server *server, const JsonValue *parameters)
{
    Document *document = need_document(server, parameters);
    const JsonValue *changes = find_value(parameters, "contentChanges");
    if (!json_is(changes, JSON_ARRAY))
        refuse(server, ERROR_CODE_INVALID_PARAMETERS, "'contentChanges' must be an array");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const JsonValue *change = json_array_get(changes, i), *range = find_value(change, "range");
        size_t start = 0, end = document->length;
        need_string(server, change, "text");
        if (json_is(range, JSON_OBJECT)) {
            start = offset_of_edit(server, document, find_value(range, "start"));
            end = offset_of_edit(server, document, find_value(range, "end"));
        }
        replace_text(server, document, start, end < start ? start : end, find_value(change, "text"));
        document->caret = json_is(range, JSON_OBJECT) ? start + json_string_length(find_value(change, "text")) : 0;
    }
    document->version = json_integer_value(find_value(parameters, "textDocument.version"));
    publish_change(server, document, document->path);
    return NULL;
}

void publish_all(Server *server)
{
    for (Document *document = server->documents; document; document = document->next) {
        if (!document->variant.is_chosen)
            forget_variant(document);
        publish_diagnostics(server, document);
    }
}

/* An editor that watches no files gives no other sign that the disk may have changed, so the other documents are
 * compiled again too. */
JsonValue *save_document(Server *server, const JsonValue *parameters)
{
    Document *saved = *link_to(server, parameters);
    if (saved) {
        saved->caret = 0;
        saved->variant.clues = 0; /* so that a guess made from half-typed text does not stay */
        publish_diagnostics(server, saved);
    }
    for (Document *document = server->documents; document && !server->watches_files; document = document->next)
        if (document != saved)
            publish_diagnostics(server, document);
    return NULL;
}

static bool is_hidden(Server *server, const char *path)
{
    const char *root = root_of(server, path);
    return root && strstr(path + strlen(root) - 1, "/.");
}

JsonValue *change_watched_files(Server *server, const JsonValue *parameters)
{
    const JsonValue *changes = find_value(parameters, "changes");
    bool matters = !json_array_size(changes);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *path = path_of_uri(&server->arena, need_string(server, json_array_get(changes, i), "uri"));
        matters |= is_listed(DATABASE_FILE " " FLAGS_FILE, base_name(path));
        if (!document_with_key(server, key_of_path(&server->arena, path)) &&
            (!is_hidden(server, path) || files_including_name(server, path).count))
            matters |= notice_change(server, path);
    }
    if (matters)
        publish_all(server);
    return NULL;
}

JsonValue *close_document(Server *server, const JsonValue *parameters)
{
    Document *document = need_document(server, parameters);
    const char *path = arena_format(&server->arena, "%s", document->path);
    notify("textDocument/publishDiagnostics", json_pack("{uri: %s, diagnostics: []}", document->uri));
    *link_to(server, parameters) = document->next;
    forget_variant(document);
    void *blocks[] = {document->uri, document->path, document->key, document->text, document->dependencies, document};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    publish_change(server, NULL, path);
    return NULL;
}
