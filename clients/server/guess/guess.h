/* Guesses what the flags leave out. Most projects have no flags that the server can read, so it tries:
 *
 * 1. clues.c reads the name and the words of a shader, and lists the rules, stages and host that it may be for.
 * 2. search.c compiles it with the likeliest. While errors remain it tries the others, and the macros that would bring
 *    a missing declaration out of a skipped #if. It keeps whatever gives fewer errors.
 * 3. excuses.c sets aside the errors that remain only because the build is unknown. One hint takes their place.
 *
 * Throughout, a name that several files agree on is no misspelling, and one that nothing else spells probably is. */
#ifndef CLIENTS_SERVER_GUESS_GUESS_H
#define CLIENTS_SERVER_GUESS_GUESS_H

#include "clients/server/workspace/workspace.h"

/* clues.c */

typedef struct {
    const char *name, *flag;
    const char *version; /* of a shader without #version */
    bool forces_version; /* and of any other */
} RulesRow;

extern const RulesRow rules_rows[RULES_COUNT];

/* The lists are in order of likelihood, and a zero ends each. */
typedef struct {
    uint8_t rules[RULES_COUNT];
    uint8_t stages[STAGE_COUNT];
    Host host;
} Clues;

Clues gather_clues(const Analysis *analysis);
/* It changes when the clues or the flags do. */
uint32_t hash_clues(const Analysis *analysis);
/* The USE_ bits of a word in any of the files. */
unsigned use_among(const WorkspaceFiles *files, const char *word);
/* Whether the code that was compiled has a word that only Vulkan has. */
bool is_surely_vulkan(const Analysis *analysis);

/* hosts.c */

enum { CHANNEL_COUNT = 4 }; /* of Shadertoy */

Host recognize_host(Server *server, const WorkspaceFiles *files, bool has_version);
const char *host_name(Host host);
/* Whether the error is only a departure from GLSL that the host makes. */
bool is_accepted_by_host(const Analysis *analysis, const Diagnostic *error);
/* Whether the file defines 'main', or a function that some host calls. */
bool has_entry_point(Arena *arena, const WorkspaceFile *file);
/* Why the host's text cannot be checked, or NULL. */
const char *why_unchecked(Host host);
bool is_called_by_host(Host host, const char *function);
/* The rules that it may compile with, as in Clues; or NULL for any. */
const uint8_t *rules_of_host(Host host);
/* The file that Shadertoy puts before this one, or NULL; and the other way round. */
WorkspaceFile *find_common_tab(Server *server, const WorkspaceFile *shader);
WorkspaceFiles list_other_tabs(Server *server, const WorkspaceFile *common);
/* What it puts before the shader. */
const char *host_prelude(const Analysis *analysis);

/* blanking.c */

/* The text without the marks and the other sections. */
Text cut_section(Arena *arena, Text text, uint32_t section);
Text blank_placeholders(Analysis *analysis, const WorkspaceFile *file, Text text);
/* 0 if the document has none. */
uint32_t section_at(Server *server, const Document *document, size_t offset);

/* conditions.c. These return `macros` with more flags, as in a Guess, or NULL if they find no way. With
 * `overrides`, they may also change the macros that the shader defines itself. */

/* The text at this location, which was skipped, should be compiled. */
const char *macros_to_reach(const Analysis *analysis, Location location, bool overrides);
/* The text at this location, which was compiled, should be skipped. */
const char *macros_to_avoid(const Analysis *analysis, Location location);

/* skipped.c */

typedef VECTOR(Location) LocationList;
typedef bool FileTest(const WorkspaceFile *file, const void *wanted);

/* The skipped range that has the location, or NULL. */
const Range *skipped_range_at(const Analysis *analysis, Location location);
/* Where skipped text declares the name that is used at `use`, which may be 0, or includes a file that does. */
LocationList find_skipped_declarations(const Analysis *analysis, const char *name, Location use);
/* Adds the skipped #includes that lead to a file which passes the test and has not been read. */
void add_skipped_includes(const Analysis *analysis, LocationList *found, FileTest *test, const void *wanted);

/* search.c */

/* Analyses with the best guess. It also tries to make the shader include the file with this key. */
Analysis *analyze_by_search(Server *server, const Recipe *recipe, const char *key);
/* Whether the trial skips text that is wrong under any flags. That mends nothing. Both must have their sheet. */
bool hides_a_mistake(Analysis *old, const Analysis *trial);
/* Goes on from an earlier guess. It releases the analysis if it returns another. */
Analysis *improve_guess(Analysis *analysis);

/* evidence.c */

/* Whether the workspace suggests that the build supplies the name. It may fill in the `declarer`. */
bool is_vouched_for(const Analysis *analysis, const Diagnostic *error, Unknown *unknown);
/* It has capitals, and no small letter. */
bool is_named_like_a_macro(const char *name);

/* excuses.c */

/* Fills in the analysis's `assessment`, unless that is done. */
const Assessment *assess_errors(Analysis *analysis);
/* A word without a declaration in the statement of a syntax error, or NULL. */
const char *unknown_word_near(const Analysis *analysis, const Diagnostic *error);

/* hint.c */

/* The one diagnostic that stands for what is guessed or excused; NULL if there is none. */
JsonValue *json_hint(const Analysis *analysis);
/* The code action that writes compile_flags.txt; NULL if there is nothing to write. */
JsonValue *json_flags_fix(const Analysis *analysis, JsonValue *hint);

#endif
