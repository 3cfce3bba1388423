/* The language server. It keeps only the open documents and the commands that it has read. Each request compiles its
 * shader afresh, which takes about a millisecond, answers from the index, and frees everything: nothing can go stale.
 *
 * For a hover, recipes.c finds the flags that the build gives the file, analysis.c compiles it with them, mentions.c
 * looks the cursor up in the index, and hover.c spells the declaration that it finds there. */
#ifndef CLIENTS_SERVER_SERVER_H
#define CLIENTS_SERVER_SERVER_H

#include <jansson.h>

#include "base/index.h"
#include "driver/command/job.h"

/* JSON-RPC 2.0, 5.1, and the protocol's own. */
enum {
    ERROR_CODE_PARSE = -32700,
    ERROR_CODE_INVALID_REQUEST = -32600,
    ERROR_CODE_METHOD_NOT_FOUND = -32601,
    ERROR_CODE_INVALID_PARAMETERS = -32602,
    ERROR_CODE_NOT_INITIALIZED = -32002,
    ERROR_CODE_REQUEST_FAILED = -32803,
};

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* What a column counts: the width in bits of its unit. */
typedef enum { ENCODING_UTF8 = 8, ENCODING_UTF16 = 16, ENCODING_UTF32 = 32 } Encoding;

/* Its strings come from malloc. */
typedef struct Document {
    struct Document *next;
    char *uri, *path, *key;
    char *text;
    size_t length;
    json_int_t version;
    char *host;         /* the shader that was found to include this header, or NULL */
    bool has_no_host;   /* a search has failed, and no file has been opened or saved since */
    char *dependencies; /* the keys of the files in its latest analysis, each between newlines */
} Document;

/* One way in which the build compiles a shader. */
typedef struct {
    const char *path, *key;
    const char *folder;       /* with its last separator */
    const char *const *words; /* or NULL, and then `line` may have them */
    const char *line;
    bool has_program;   /* the words are a whole command, and not only flags */
    const char *origin; /* the file that says so, or NULL */
} Recipe;
typedef VECTOR(Recipe) Recipes;

/* A compile_commands.json. */
typedef struct Database {
    struct Database *next;
    Arena arena;
    char *path;
    FileStatus status;
    Recipes recipes;
} Database;

typedef struct Analysis Analysis;

typedef struct {
    Arena arena; /* of the message at hand; so are the values of JSON */
    int error_code;
    const char *error_message;
    Analysis *analyses; /* to be freed with it */

    Document *documents;
    Database *databases;
    struct Workspace *workspace;
    const char *build_folder; /* or NULL */
    Encoding encoding;
    struct {
        bool in_hover, in_completion, in_signatures;
    } markdown;
    bool wants_symbol_tree, wants_inactive_regions;
    bool watches_files, creates_files;
    bool is_initialized, is_shut_down;
} Server;

/* A file as one analysis read it. */
typedef struct {
    Source *source;
    const char *key;
    const Document *document; /* if it is open */
} Sheet;

struct Analysis {
    Analysis *older;
    Server *server;
    Recipe recipe;
    const char *complaint; /* what was wrong with the recipe, which has then been ignored */
    Command command;
    Job job;
    Context *context;
    Index *index;
    VECTOR(Sheet) sheets; /* in the order of the context's sources */
    const Sheet *sheet;   /* the one that was asked about */
    Location cursor;
};

/* What a request or notification does. It returns the result, or NULL for null. */
typedef json_t *Handler(Server *server, const json_t *parameters);

/* protocol.c */
_Noreturn void refuse(Server *server, int code, const char *format, ...) PRINTF_LIKE(3);
/* Returns the body of the next message, or no items at the end of the input. */
Text read_message(Server *server);
void send_message(json_t *message);
void notify(const char *method, json_t *parameters);
/* A warning that the editor shows in a window of its own. */
void tell_user(Server *server, const char *format, ...) PRINTF_LIKE(2);
/* Bytes that are not UTF-8 become U+FFFD. */
json_t *json_text(Server *server, const char *text);
/* `path` is keys with dots between. The last two refuse the request if it lacks the thing. */
const json_t *find_value(const json_t *object, const char *path);
const char *need_string(Server *server, const json_t *object, const char *path);
size_t need_number(Server *server, const json_t *object, const char *path);

/* strings.c. The first two take from malloc, for what outlasts a message. */
void *allocate_lasting(Server *server, size_t size);
char *copy_string(Server *server, const char *text, size_t length);
const char *lower_case(Arena *arena, const char *text);
bool has_prefix(const char *text, const char *prefix);
/* `list` has spaces between its words. */
bool is_listed(const char *list, const char *word);

/* paths.c. A key is the same for every path that leads to one file. */
const char *tidy_path(Arena *arena, const char *path);
const char *key_of_path(Arena *arena, const char *path);
/* With its last separator. */
const char *as_folder(Arena *arena, const char *path);
/* The folder that has this file or folder, with its last separator; NULL at the root. */
const char *folder_above(Arena *arena, const char *path);
const char *path_of_uri(Arena *arena, const char *uri);
const char *uri_of_path(Arena *arena, const char *path);

/* documents.c */
Handler open_document, change_document, save_document, close_document, change_watched_files;
void publish_all(Server *server);
Document *document_with_key(const Server *server, const char *key);
Document *need_document(Server *server, const json_t *parameters);
size_t offset_of_position(Server *server, const char *text, size_t length, const json_t *position);
size_t count_units(Encoding encoding, const char *text, size_t length);

/* recipes.c */
/* The stage that a file's name gives, as in x.frag or x.frag.glsl; or NULL. */
const char *stage_in_name(Arena *arena, const char *path);
/* Returns false if no database has the file. `recipe` then has the flags of a compile_flags.txt, if there is one. */
bool find_recipe(Server *server, const char *path, Recipe *recipe);
/* Every shader that may include this file: those of its databases, then the open ones, then, if asked for, those in the
 * workspace. */
Recipes list_recipes(Server *server, const char *path, bool searches_workspace);

/* analysis.c */
/* As read_file, but the text of an open document takes the place of its file. */
int read_source(void *server, Arena *arena, const char *path, File *file);
/* For any file, open or not. Its `sheet` is NULL if it cannot be read. */
Analysis *analyze_file(Server *server, const char *path);
Analysis *analyze_recipe(Server *server, const Recipe *recipe, const char *key);
/* Analyses a file as its build compiles it, or else through a shader that includes it. */
Analysis *analyze_document(Server *server, Document *document);
/* Also puts the cursor at the request's position. */
Analysis *analyze_position(Server *server, const json_t *parameters);
void release_analysis(Analysis *analysis);
void release_analyses(Server *server);
const Sheet *sheet_at(const Analysis *analysis, Location location);
json_t *json_position(const Analysis *analysis, Location location);
json_t *json_range(const Analysis *analysis, Range range);
json_t *json_uri(const Analysis *analysis, const Sheet *sheet);
json_t *json_location(const Analysis *analysis, Range range);

static inline const char *text_at(const Sheet *sheet, Location location)
{
    return sheet->source->text + (location - sheet->source->base);
}

/* diagnostics.c */
void publish_diagnostics(Server *server, Document *document);
/* Where this document shows it: in place, or on the #include that leads there. NO_RANGE if it is elsewhere. */
Range shown_range(const Analysis *analysis, const Diagnostic *diagnostic);
json_t *json_diagnostic(const Analysis *analysis, const Diagnostic *diagnostic, Range range);

/* fixes.c */
Handler list_code_actions;

/* mentions.c */
/* Where the name is written, which may be in a macro's body; NO_RANGE if it was pasted together. */
Range written_range(const Analysis *analysis, const Mention *mention);
/* A member of a block without an instance name counts as a member, however it is named. */
Mention settle_mention(Mention mention);
/* The mention at the cursor. */
bool find_mention(const Analysis *analysis, Mention *found);
Range declared_range(const Mention *mention);
Handler find_definition, find_references, prepare_rename, rename_symbol;

/* features/colouring.c. features/features.h has the rest of that folder. */
json_t *inactive_regions(const Analysis *analysis);

#endif
