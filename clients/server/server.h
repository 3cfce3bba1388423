/* The language server. Each request compiles its shader afresh, which takes about a millisecond, answers from the
 * index, and frees everything. What lasts is the open documents, the build's commands, and a table of the workspace's
 * files (workspace/).
 *
 * For a hover, variants.c chooses a shader that has the document, recipes.c finds the flags that the build gives it,
 * guess/ supplies what those leave out, analysis.c compiles it, mentions.c looks the cursor up in the index, and
 * features/hover.c spells the declaration that it finds there. */
#ifndef CLIENTS_SERVER_SERVER_H
#define CLIENTS_SERVER_SERVER_H

#include "base/index.h"
#include "clients/server/json/json.h"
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

#define DATABASE_FILE "compile_commands.json"
#define FLAGS_FILE "compile_flags.txt"
#define NOT_PLAIN_TEXT "it is not plain text: if it is UTF-16, save it as UTF-8"

/* What a column counts: the width in bits of its unit. */
typedef enum { ENCODING_UTF8 = 8, ENCODING_UTF16 = 16, ENCODING_UTF32 = 32 } Encoding;

/* The rows of guess/clues.c. RULES_GIVEN stands for a target that the flags name. */
typedef enum {
    RULES_GIVEN,
    RULES_VULKAN,
    RULES_OPENGL_SPIRV,
    RULES_OPENGL,
    RULES_OPENGL_RAISED,
    RULES_OPENGL_3,
    RULES_OPENGL_2,
    RULES_WEBGL,
    RULES_WEBGL_2,
    RULES_OPENGL_ES,
    RULES_COUNT
} Rules;

/* The rows of guess/hosts.c. */
typedef enum {
    HOST_NONE,
    HOST_ISF,
    HOST_SHADERTOY,
    HOST_TRANSITIONS,
    HOST_THREE,
    HOST_MINECRAFT,
    HOST_HLSL,
    HOST_SNIPPET,
    HOST_COUNT
} Host;

/* What is assumed where the flags are silent. */
typedef struct {
    Rules rules;
    Host host;
    Stage stage;         /* STAGE_UNKNOWN until there is a guess */
    const char *macros;  /* as in "-DFAST=1 -UFOG", or NULL. The shader's own #define and #undef do not change these */
    bool assumes_macros; /* they mend errors, and do not only choose a branch to look at */
    uint8_t cube_channels; /* a bit for each of Shadertoy's inputs that is a cube map */
} Guess;

/* How a document was last compiled; see variants.c. */
typedef struct {
    struct WorkspaceFile *shader; /* NULL if that is yet to be settled */
    uint32_t ordinal;             /* among the shader's recipes */
    Guess guess;
    char *macros;                       /* the guess's, from malloc */
    uint32_t clues, includers, penalty; /* while these stand, the guess does */
    bool is_chosen;                     /* by the user */
} Variant;

/* Its strings come from malloc. */
typedef struct Document {
    struct Document *next;
    char *uri, *path, *key;
    char *text;
    size_t length;
    int64_t version;
    int64_t published_version; /* that of its latest diagnostics */
    Variant variant;
    size_t caret;       /* just after the latest edit, until the document is saved; or 0 */
    char *dependencies; /* the keys of the files in its latest analysis, each between newlines */
} Document;

/* One way in which the build compiles a shader. */
typedef struct {
    const char *path, *key;
    const char *folder;       /* with its last separator */
    const char *const *words; /* or NULL, and then `line` may have them */
    const char *line;
    const char *origin;    /* the file that says so, or NULL */
    const char *complaint; /* what is wrong with the words, which are then ignored */
    bool has_program;      /* the words are a whole command, and not only flags */
    bool is_complete;      /* they name a target, so only the stage is guessed */
    uint8_t section;       /* of a file that has several; see guess/blanking.c */
    Guess guess;
} Recipe;
typedef VECTOR(Recipe) Recipes;

typedef VECTOR(struct WorkspaceFile *) WorkspaceFiles;

typedef struct Analysis Analysis;

typedef struct {
    Arena arena; /* of the message at hand; so are the values of JSON */
    int error_code;
    const char *error_message;
    Analysis *analyses; /* to be freed with it */
    NameTable memo_keys;
    Map memos;

    Document *documents;
    struct Database *databases;
    struct Workspace *workspace;
    const char *build_folder; /* or NULL */
    Encoding encoding;
    struct {
        bool in_hover, in_completion, in_signatures;
    } markdown;
    bool wants_symbol_tree, wants_inactive_regions;
    bool watches_files;
    bool refreshes_tokens, refreshes_hints;
    bool
        has_stale_views; /* a document was analysed anew without an edit of its own, so the editor will not ask again */
    uint32_t refresh_count;
    bool is_initialized, is_shut_down;
} Server;

/* A file as one analysis read it. */
typedef struct {
    Source *source;
    const char *key;
    const Document *document; /* if it is open */
} Sheet;

/* Something that a shader needs and only its build has. */
typedef enum { UNKNOWN_NAME, UNKNOWN_BRANCH, UNKNOWN_EXTENSION, UNKNOWN_FILE, UNKNOWN_DIRECTIVE } UnknownKind;
typedef struct {
    UnknownKind kind;
    const char *name;
    const char *declarer; /* a file that the host may put first, or NULL */
} Unknown;

/* The errors of an analysis, as guess/excuses.c sorts them. */
typedef struct {
    bool *is_hidden; /* for each diagnostic; NULL until they are assessed */
    VECTOR(const Diagnostic *) mistakes;
    VECTOR(Unknown) unknowns;
    const Diagnostic *first_excused;
    const char *excused_line; /* of the latest syntax error that is excused */
    bool has_unread_text;
    uint32_t names_judged, penalty;
} Assessment;

struct Analysis {
    Analysis *older;
    Server *server;
    Recipe recipe;
    Strings flags;        /* of the recipe, and the guessed macros */
    WorkspaceFiles files; /* the shader, and where its flags are guessed, all that it may include */
    bool has_version;     /* one of those has */
    Command command;
    Job job;
    Context *context;
    Index *index;
    VECTOR(Sheet) sheets; /* in the order of the context's sources */
    const Sheet *sheet;   /* the one that was asked about */
    Location cursor;
    Assessment assessment;
};

/* What a request or notification does. It returns the result, or NULL for null. */
typedef JsonValue *Handler(Server *server, const JsonValue *parameters);

/* protocol.c */
_Noreturn void refuse(Server *server, int code, const char *format, ...) PRINTF_LIKE(3);
/* Returns the body of the next message, or no items at the end of the input. */
Text read_message(Server *server);
void send_message(JsonValue *message);
void notify(const char *method, JsonValue *parameters);
/* A warning that the editor shows in a window of its own. */
void tell_user(Server *server, const char *format, ...) PRINTF_LIKE(2);
/* As find_value, but these refuse the request if it lacks the thing. */
const char *need_string(Server *server, const JsonValue *object, const char *path);
size_t need_number(Server *server, const JsonValue *object, const char *path);

/* strings.c. The first two take from malloc, for what outlasts a message. */
void *allocate_lasting(Server *server, size_t size);
char *copy_string(Server *server, const char *text, size_t length);
const char *lower_case(Arena *arena, const char *text);
bool has_prefix(const char *text, const char *prefix);
/* Returns false if the set had the text already. */
bool add_to_set(Arena *arena, NameTable *set, const char *text);
/* `list` has spaces between its words. */
bool is_listed(const char *list, const char *word);

/* Declares `word` as each word of such a list in turn. The list may be NULL. */
#define FOR_EACH_LISTED(word, arena, list)                                                                             \
    for (const char *word##_rest_ = (list), *word; ((word) = take_listed(arena, &word##_rest_));)
const char *take_listed(Arena *arena, const char **rest);
/* The NAME of -DNAME=VALUE or -UNAME. */
const char *macro_of_flag(Arena *arena, const char *flag);

/* memos.c: answers that hold until the end of the message. */
typedef enum {
    MEMO_SETTINGS, /* by folder; see recipes.c */
    MEMO_FILE,     /* the WorkspaceFile, by path */
    MEMO_INCLUDE,  /* of guess_include */
    MEMO_SPELLERS, /* of files_spelling */
    MEMO_DRAFT,    /* the Text that a rename would give a file, by key. Analyses read that in place of the file */
} MemoKind;
void *recall(Server *server, MemoKind kind, const char *key);
/* Returns the value. */
void *remember(Server *server, MemoKind kind, const char *key, void *value);
/* Frees all that belongs to the message. */
void end_message(Server *server);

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
Document *need_document(Server *server, const JsonValue *parameters);
size_t offset_of_position(Server *server, const char *text, size_t length, const JsonValue *position);
size_t count_units(Encoding encoding, const char *text, size_t length);

/* recipes.c */
/* The file's entries in the nearest database that has any; or else one recipe, with the flags of a compile_flags.txt if
 * there is one. */
Recipes find_recipes(Server *server, const struct WorkspaceFile *file);
/* Whether these flags, or any, may name the file with -include. */
bool may_have_prelude(const Recipe *recipe, const struct WorkspaceFile *file);
bool may_be_prelude(Server *server, const struct WorkspaceFile *file);

/* variants.c */
/* Up to `wanted` of the shaders that are or may include the file: open ones first, and then the nearest. */
WorkspaceFiles list_shaders_with(Server *server, struct WorkspaceFile *file, uint32_t wanted);
/* Analyses a file, open or not, through a shader that has it. Its `sheet` is NULL if it cannot be read. */
Analysis *analyze_file(Server *server, const char *path);
/* The same, with the variant that the document had before, as long as that fits. */
Analysis *analyze_document(Server *server, Document *document);
/* The same, but for one section of a document that has several. */
Analysis *analyze_section(Server *server, Document *document, uint32_t section);
void forget_variant(Document *document);
Handler show_variant, list_variants, select_variant;

/* analysis.c */
/* As read_file, but the text of an open document takes the place of its file. */
int read_source(void *server, Arena *arena, const char *path, File *file);
/* `key` names the file that is asked about. A recipe without a guess gets the likeliest. */
Analysis *analyze_recipe(Server *server, const Recipe *recipe, const char *key);
/* Also puts the cursor at the request's position. */
Analysis *analyze_position(Server *server, const JsonValue *parameters);
void release_analysis(Analysis *analysis);
/* The first inclusion of a file, or NULL. */
const Sheet *sheet_with_key(const Analysis *analysis, const char *key);
const Sheet *sheet_at(const Analysis *analysis, Location location);
JsonValue *json_position(const Analysis *analysis, Location location);
JsonValue *json_range(const Analysis *analysis, Range range);
JsonValue *json_uri(const Analysis *analysis, const Sheet *sheet);
JsonValue *json_location(const Analysis *analysis, Range range);

static inline const char *text_at(const Sheet *sheet, Location location)
{
    return sheet->source->text + (location - sheet->source->base);
}

static inline Location location_of_text(const Sheet *sheet, const char *text)
{
    return sheet->source->base + (uint32_t)(text - sheet->source->text);
}

/* diagnostics.c */
void publish_diagnostics(Server *server, Document *document);
/* Where this document shows it: in place, or on the #include that leads there. NO_RANGE if it is elsewhere. */
Range range_in_document(const Analysis *analysis, const Diagnostic *diagnostic);
/* The same, but NO_RANGE also if it is hidden. */
Range shown_range(const Analysis *analysis, const Diagnostic *diagnostic);
JsonValue *json_diagnostic(const Analysis *analysis, const Diagnostic *diagnostic, Range range);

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
/* Where it is written, or else the use of the macro that made it. NO_RANGE unless that is in a file. */
Range declaration_in_file(const Analysis *analysis, const Mention *mention);
Handler find_definition;

/* references/ */
Handler find_references, prepare_rename, rename_symbol;

/* features/colouring.c. features/features.h has the rest of that folder. */
JsonValue *inactive_regions(const Analysis *analysis);

#endif
