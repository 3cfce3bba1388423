/* The requests that help to read and write a shader. Each is in a file of its own in this folder. */
#ifndef CLIENTS_SERVER_FEATURES_FEATURES_H
#define CLIENTS_SERVER_FEATURES_FEATURES_H

#include "clients/server/server.h"

/* The protocol's SymbolKind. */
typedef enum {
    OUTLINE_NOTHING,
    OUTLINE_FIELD = 8,
    OUTLINE_FUNCTION = 12,
    OUTLINE_VARIABLE = 13,
    OUTLINE_CONSTANT = 14,
    OUTLINE_STRUCT = 23
} OutlineKind;

Handler hover, complete, help_with_signature, list_symbols, find_workspace_symbols;
Handler list_highlights, list_semantic_tokens, list_inlay_hints, format_document;

/* The completion of an #include, whose path is `typed` up to the cursor. */
JsonValue *complete_header(const Analysis *analysis, const char *typed, bool is_angled);
/* The protocol's legend for the semantic tokens. */
JsonValue *semantic_legend(void);
bool has_clang_format(Server *server);

#endif
