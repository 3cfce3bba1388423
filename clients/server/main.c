/* glslcc-lsp: the Language Server Protocol 3.17, on the standard input and output. */
#include <stdio.h>
#include <stdlib.h>

#include "clients/server/features/features.h"
#include "clients/server/workspace/workspace.h"

static Server the_server;

static bool lists(const JsonValue *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is(json_array_get(array, i), JSON_STRING) &&
            strcmp(json_string_value(json_array_get(array, i)), text) == 0)
            return true;
    return false;
}

/* The client lists them best first. */
static Encoding choose_encoding(const JsonValue *offered)
{
    for (size_t i = 0; i < json_array_size(offered); i++) {
        const char *name = json_string_value(json_array_get(offered, i));
        Encoding bits =
            name && strncmp(name, "utf-", strlen("utf-")) == 0 ? (Encoding)strtoul(name + strlen("utf-"), NULL, 10) : 0;
        if (bits == ENCODING_UTF8 || bits == ENCODING_UTF16 || bits == ENCODING_UTF32)
            return bits;
    }
    return ENCODING_UTF16;
}

static JsonValue *initialize(Server *server, const JsonValue *parameters)
{
    const JsonValue *abilities = find_value(parameters, "capabilities.textDocument");
    const JsonValue *workspace = find_value(parameters, "capabilities.workspace");
    if (server->is_initialized)
        refuse(server, ERROR_CODE_INVALID_REQUEST, "the server is already initialized");
    server->is_initialized = true;
    open_workspace(server, parameters);
    server->watches_files = json_is(find_value(workspace, "didChangeWatchedFiles.dynamicRegistration"), JSON_TRUE);
    server->refreshes_tokens = json_is(find_value(workspace, "semanticTokens.refreshSupport"), JSON_TRUE);
    server->refreshes_hints = json_is(find_value(workspace, "inlayHint.refreshSupport"), JSON_TRUE);
    server->encoding = choose_encoding(find_value(parameters, "capabilities.general.positionEncodings"));
    server->markdown.in_hover = lists(find_value(abilities, "hover.contentFormat"), "markdown");
    server->markdown.in_completion =
        lists(find_value(abilities, "completion.completionItem.documentationFormat"), "markdown");
    server->markdown.in_signatures =
        lists(find_value(abilities, "signatureHelp.signatureInformation.documentationFormat"), "markdown");
    server->wants_symbol_tree =
        json_is(find_value(abilities, "documentSymbol.hierarchicalDocumentSymbolSupport"), JSON_TRUE);
    server->wants_inactive_regions =
        json_is(find_value(abilities, "inactiveRegionsCapabilities.inactiveRegions"), JSON_TRUE);
    static const char constant_offer[] =
        "{\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
        " \"workspace\": {\"workspaceFolders\":"
        " {\"supported\": true, \"changeNotifications\": true}},"
        " \"hoverProvider\": true, \"definitionProvider\": true, \"referencesProvider\": true,"
        " \"renameProvider\": {\"prepareProvider\": true}, \"documentSymbolProvider\": true,"
        " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]},"
        " \"completionProvider\": {\"triggerCharacters\": [\".\", \"#\", \"\\\"\", \"<\", \"/\"]},"
        " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
        " \"workspaceSymbolProvider\": true, \"documentHighlightProvider\": true,"
        " \"inlayHintProvider\": true, \"inactiveRegionsProvider\": true}";
    JsonValue *offer = parse_json(constant_offer, strlen(constant_offer), JSON_WHOLE_TEXT, NULL);
    json_add(offer, "semanticTokensProvider",
             json_pack("{full: %p, legend: %p}", json_boolean(true), semantic_legend()));
    bool formats = find_value(abilities, "formatting") && has_clang_format(server);
    json_add(offer, "documentFormattingProvider", json_boolean(formats));
    json_add(offer, "documentRangeFormattingProvider", json_boolean(formats));
    json_add(offer, "positionEncoding", json_string(arena_format(&server->arena, "utf-%d", (int)server->encoding)));
    return json_pack("{capabilities: %p, serverInfo: {name: %s, version: %s}}", offer, "glslcc-lsp", GLSLCC_VERSION);
}

/* A shader may include a file of any name, so all are watched. */
static JsonValue *register_watcher(Server *server, const JsonValue *parameters)
{
    (void)parameters;
    if (server->watches_files)
        send_message(json_pack("{id: %s, method: %s, params: {registrations: [{id: %s, method: %s, registerOptions: "
                               "{watchers: [{globPattern: %s}]}}]}}",
                               "watch", "client/registerCapability", "files", "workspace/didChangeWatchedFiles",
                               "**/*"));
    return NULL;
}

static JsonValue *shut_down(Server *server, const JsonValue *parameters)
{
    (void)parameters;
    server->is_shut_down = true;
    return NULL;
}

static JsonValue *exit_server(Server *server, const JsonValue *parameters)
{
    (void)parameters;
    exit(server->is_shut_down ? EXIT_SUCCESS : EXIT_FAILURE);
}

static const struct {
    const char *method;
    Handler *handle;
} handlers[] = {
    {"initialize", initialize},
    {"initialized", register_watcher},
    {"shutdown", shut_down},
    {"exit", exit_server},
    {"textDocument/didOpen", open_document},
    {"textDocument/didChange", change_document},
    {"textDocument/didSave", save_document},
    {"textDocument/didClose", close_document},
    {"workspace/didChangeWatchedFiles", change_watched_files},
    {"workspace/didChangeWorkspaceFolders", change_folders},
    {"glslcc/currentVariant", show_variant},
    {"glslcc/variants", list_variants},
    {"glslcc/selectVariant", select_variant},
    {"textDocument/codeAction", list_code_actions},
    {"textDocument/hover", hover},
    {"textDocument/definition", find_definition},
    {"textDocument/references", find_references},
    {"textDocument/prepareRename", prepare_rename},
    {"textDocument/rename", rename_symbol},
    {"textDocument/completion", complete},
    {"textDocument/signatureHelp", help_with_signature},
    {"textDocument/documentSymbol", list_symbols},
    {"textDocument/semanticTokens/full", list_semantic_tokens},
    {"textDocument/documentHighlight", list_highlights},
    {"textDocument/inlayHint", list_inlay_hints},
    {"textDocument/formatting", format_document},
    {"textDocument/rangeFormatting", format_document},
    {"workspace/symbol", find_workspace_symbols},
};

/* A header, the flags or the variant can change a document's colours and hints. */
static void refresh_views(Server *server)
{
    if (server->has_stale_views && server->refreshes_tokens)
        send_message(json_pack("{id: %u, method: %s}", ++server->refresh_count, "workspace/semanticTokens/refresh"));
    if (server->has_stale_views && server->refreshes_hints)
        send_message(json_pack("{id: %u, method: %s}", ++server->refresh_count, "workspace/inlayHint/refresh"));
    server->has_stale_views = false;
}

/* `id` becomes that of the request, or NULL for a notification, as soon as that is known. */
static void handle_message(Server *server, Text body, JsonValue *volatile *id)
{
    const char *problem;
    const JsonValue *message = parse_json(body.items, body.count, JSON_WHOLE_TEXT, &problem);
    if (!message)
        refuse(server, ERROR_CODE_PARSE, "the message is not JSON, %s", problem);
    JsonValue *given = find_value(message, "id");
    const char *method = json_string_value(find_value(message, "method"));
    if (!method && (find_value(message, "result") || find_value(message, "error")))
        return;
    if (json_is(given, JSON_NUMBER) || json_is(given, JSON_STRING) || (!given && method))
        *id = given;
    if (!method || *id != given)
        refuse(server, ERROR_CODE_INVALID_REQUEST,
               "a message is an object with a 'method', and any 'id' is a number or a string");
    size_t i = 0;
    while (i < COUNT_OF(handlers) && strcmp(handlers[i].method, method) != 0)
        i++;
    Handler *handle = i < COUNT_OF(handlers) ? handlers[i].handle : NULL;
    if (!server->is_initialized && handle != initialize && handle != exit_server)
        refuse(server, ERROR_CODE_NOT_INITIALIZED, "'initialize' must come first");
    if (server->is_shut_down && handle != exit_server)
        refuse(server, ERROR_CODE_INVALID_REQUEST, "the server has been shut down");
    if (!handle)
        refuse(server, ERROR_CODE_METHOD_NOT_FOUND, "unknown method '%s'", method);
    JsonValue *result = handle(server, find_value(message, "params"));
    if (given)
        send_message(json_pack("{id: %p, result: %p}", given, result ? result : json_null()));
    refresh_views(server);
}

/* A notification can have no reply, so its fault goes to the editor's log. */
static void report_refusal(Server *server, JsonValue *id)
{
    JsonValue *message = json_string(server->error_message);
    if (id)
        send_message(json_pack("{id: %p, error: {code: %d, message: %p}}", id, server->error_code, message));
    else if (server->error_code == ERROR_CODE_INVALID_PARAMETERS || server->error_code == ERROR_CODE_REQUEST_FAILED)
        notify("window/logMessage", json_pack("{type: %d, message: %p}", 1, message));
}

/* Returns false at the end of the input. */
static bool serve_message(Server *server)
{
    JsonValue *volatile id = json_null();
    jmp_buf escape;
    server->arena.escape = &escape;
    switch (setjmp(escape)) {
    case 0: {
        Text body = read_message(server);
        if (!body.items)
            return false;
        handle_message(server, body, &id);
        break;
    }
    case ESCAPE_FATAL_ERROR:
        report_refusal(server, id);
        break;
    default:
        exit_out_of_memory(MESSAGES_TEXT);
    }
    end_message(server);
    return true;
}

int run_program(const char *const *words)
{
    static const char folder_flag[] = "--compile-commands-dir=";
    Server *server = &the_server;
    server->arena = new_arena();
    for (words++; *words; words++) {
        if (has_prefix(*words, folder_flag)) {
            server->build_folder = *words + strlen(folder_flag);
        } else if (strcmp(*words, "--clientProcessId") == 0 && words[1]) {
            words++; /* it is not needed: when the editor ends, so does the input */
        } else if (strcmp(*words, "--stdio") != 0 && !has_prefix(*words, "--clientProcessId=")) {
            bool is_asked = strcmp(*words, "--version") == 0 || strcmp(*words, "--help") == 0;
            fputs("glslcc-lsp " GLSLCC_VERSION
                  "\nusage: glslcc-lsp [--stdio] [--clientProcessId=N] [--compile-commands-dir=FOLDER]\n",
                  is_asked ? stdout : stderr);
            return is_asked ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }
    keep_json_in(&server->arena);
    while (serve_message(server))
        continue;
    return server->is_shut_down ? EXIT_SUCCESS : EXIT_FAILURE;
}
