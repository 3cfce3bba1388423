/* The files of the editor's folders, and what each says without being compiled: its words, its #includes and its
 * #version. The folders are walked once. After that only the files that change are read again, so the questions "who
 * includes this header?" and "who else spells this name?" cost no compilation. */
#ifndef CLIENTS_SERVER_WORKSPACE_WORKSPACE_H
#define CLIENTS_SERVER_WORKSPACE_WORKSPACE_H

#include "clients/server/server.h"
#include "clients/server/workspace/tokens.h"

/* How a file uses a word. Declarations are told by the tokens around the name, so they are likely and not certain.
 * USE_FROM_HOST is for a word in a #pragma, which a bundler may import, or in a placeholder. USE_TESTED is for
 * one in the condition of an #if. */
enum { USE_SPELLED = 1, USE_DECLARED = 2, USE_GLOBAL = 4, USE_FROM_HOST = 8, USE_TESTED = 16, USE_BITS = 31 };

enum { MOST_SECTIONS = 16 };

/* Its arrays come from malloc. */
typedef struct {
    uint32_t *words; /* a hash table: each entry is a word's hash, with USE_ bits in place of the lowest */
    uint32_t capacity;
    char *includes;                   /* their names, each with its NUL, and then an empty one */
    struct GlobalNames *global_names; /* for workspace symbols, which fill it in when they need it */
    uint32_t version;
    Stage stage;                                          /* of '#pragma shader_stage' */
    uint8_t section_count, section_stages[MOST_SECTIONS]; /* see guess/blanking.c */
    bool is_snippet; /* it has a statement before any function, so it is meant for the inside of one */
    bool has_version;
    bool has_braced_placeholder;
    bool has_precision; /* a 'precision' statement outside any #if */
    bool has_set;       /* 'set =' in a layout */
} Survey;

typedef struct WorkspaceFile {
    const char *path, *key, *name;
    struct WorkspaceFile *namesake; /* the next file of that name, in any case */
    bool exists, is_folder, is_sniffed;
    bool is_glsl;  /* by its suffix or its first line, or because it is open, built or included. Only such a file has a
                      survey */
    bool is_named; /* by the editor, a build or an #include, so it counts even where no walk leads */
    FileStatus status; /* when it was surveyed; zero if that was from the editor's text */
    Survey survey;
} WorkspaceFile;

typedef struct Workspace {
    Arena arena;
    Strings folders;      /* the editor's, each with its last separator */
    Strings surroundings; /* the folders of documents that are outside those */
    bool is_walked;
    const char *unfinished; /* a folder that was too large to walk whole, or NULL */
    WorkspaceFiles files;
    NameTable names; /* keys, and base names in lower case */
    Map by_key, by_name;
    Map host_names; /* see host_code.c */
    bool has_read_host_code;
    Map misses;    /* by suffix; see sniff_file */
    Map includers; /* by base name: the WorkspaceFiles that have included a file of that name */
} Workspace;

/* survey.c */
void survey_text(Server *server, Survey *survey, const char *text, size_t length);
/* The stage whose section a directive begins, if it does. `rest` is just after its name. */
Stage stage_of_mark(Arena *arena, RawToken directive, Tokenizer rest);
/* The length of a placeholder that begins with this token, as in @name, $name or ${name}; or 0. A file that has one
 * also spells PLACEHOLDER. */
size_t placeholder_length(RawToken token);
#define PLACEHOLDER "@"
void forget_survey(Survey *survey);
/* Whether an #if asks about a word that the file does not define. */
bool tests_outside_macro(const WorkspaceFile *file, const char *word);
/* The other USE_ bits, or 0. */
unsigned use_of(const WorkspaceFile *file, const char *word);

static inline bool spells(const WorkspaceFile *file, const char *word)
{
    return use_of(file, word);
}

/* Returns whether the file is new to the list. */
static inline bool add_once(Arena *arena, WorkspaceFiles *files, Map *seen, WorkspaceFile *file)
{
    MapKey key = {(uintptr_t)file, 0};
    if (map_find(seen, key))
        return false;
    map_store(arena, seen, key, file);
    PUSH(arena, files, file);
    return true;
}

#define FOR_EACH_INCLUDE(name, file)                                                                                   \
    for (const char *name = (file)->survey.includes; (name) && *(name); (name) += strlen(name) + 1)

/* files.c */
/* Takes the folders of the request 'initialize'. */
void open_workspace(Server *server, const JsonValue *parameters);
Handler change_folders;
/* Walks the folders, if that has not been done. */
Workspace *need_workspace(Server *server);
/* Walks them again, for a request that must miss nothing. */
void refresh_workspace(Server *server);
/* Every shader and header. */
WorkspaceFiles list_shader_files(Server *server);
/* Those of them that have this word. */
WorkspaceFiles files_spelling(Server *server, const char *word);
/* Adds the file as one of GLSL, if it is new. It may be outside the folders. */
WorkspaceFile *file_at(Server *server, const char *path);
/* Reads a file or folder again, from the editor or the disk. Returns whether a shader could depend on it. */
bool notice_change(Server *server, const char *path);
/* Makes the folder a part of the workspace, unless it is, or is the top of a drive. */
void cover_folder(Server *server, const char *folder);
/* The editor's folder that has the path in it, or NULL. */
const char *root_of(Server *server, const char *path);
/* The first of the files with the path's base name; `namesake` leads to the others. */
WorkspaceFile *first_file_named(Server *server, const char *path);
/* The files that include some file of this base name, or once did. */
WorkspaceFiles files_including_name(Server *server, const char *path);

static inline WorkspaceFile *file_of_sheet(const Analysis *analysis, const Sheet *sheet)
{
    return file_at(analysis->server, sheet->source->path);
}

/* includes.c */
/* The file that an #include most likely means, when no flag says where to look; or NULL. */
const char *guess_include(Server *server, const char *requested, const char *includer);
/* With its separator, as in "lib/" for "../lib/noise/value.glsl"; or NULL. The includer spells that. */
const char *first_folder_of(Arena *arena, const char *requested);
/* The file, and all that it may include under any flags. */
WorkspaceFiles list_included(Server *server, WorkspaceFile *file);
/* The files that have an #include of its base name: open ones first, and then the nearest. */
WorkspaceFiles list_includers(Server *server, const WorkspaceFile *file);
/* Whether one of its #includes may mean the file under some flags. */
bool may_include(Server *server, const WorkspaceFile *includer, const WorkspaceFile *file);

/* host_code.c */
void read_host_code(Server *server);
bool is_named_by_host_code(Server *server, const char *name);

/* names.c */
/* A suffix, such as "vs" or "vertex", is a surer sign than any other word. */
Stage stage_of_word(const char *word, bool is_suffix);
/* The stage that a suffix gives, as in x.frag, x.frag.glsl or x.fs. */
Stage stage_in_suffix(Arena *arena, const char *path);
/* The stage that a part of the name suggests, as in sky_vertex.glsl or waterFS.glsl. */
Stage stage_in_stem(Arena *arena, const char *path);
bool has_glsl_suffix(Arena *arena, const char *path);
/* The path without what tells the stage, so that the stages of one program have the same. */
const char *program_of_path(Arena *arena, const char *path);

#endif
