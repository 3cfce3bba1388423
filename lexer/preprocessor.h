/* The preprocessor (GLSL 4.60, 3.3) works on tokens, and the parser pulls them one at a time: no preprocessed text is
 * ever made. Files wait on one stack and macro expansions on another; a token comes from the innermost expansion, or
 * else from the innermost file. */
#ifndef LEXER_PREPROCESSOR_H
#define LEXER_PREPROCESSOR_H

#include "base/map.h"
#include "lexer/scanner.h"

typedef VECTOR(Token) TokenList;

typedef enum { MACRO_OBJECT, MACRO_FUNCTION, MACRO_NUMBER, MACRO_LINE, MACRO_FILE } MacroKind;

typedef struct Macro {
    struct Macro *older; /* every macro that the source has had is on one list */
    Name *name;
    MacroKind kind;
    Range range; /* of its name in the #define; NO_RANGE if it is predefined */
    const Token *body;
    uint32_t body_length;
    Location body_end;
    uint32_t value; /* of a MACRO_NUMBER */
    Name **parameters;
    uint32_t parameter_count;
    bool pastes, expanding;
    Range loose_paste; /* a '##' at either end of the body, which glslc minds only where the macro is used */
} Macro;

typedef struct {
    const Token *next, *end;
    Macro *macro;   /* NULL for a list that is expanded on its own, which yields TOKEN_END when it runs out */
    uint32_t shift; /* from a location in the macro's definition to the same one in this expansion */
} ExpansionFrame;

typedef struct {
    Range range;
    bool taken, has_else;
} Conditional;

/* Where a later one of the strings that were joined into a source begins. */
typedef struct {
    const char *path;
    uint32_t offset, lines_before;
} Seam;

typedef struct {
    Source *source;
    Scanner scanner;
    bool at_line_start;
    Location resume;             /* the end of the latest directive */
    uint32_t outer_conditionals; /* how many were open when the file began */
    const Seam *seams;
    uint32_t seam_count, seams_passed;
} OpenFile;

/* What #pragma asks of later phases. */
typedef struct {
    Range vulkan_memory_model;
    bool invariant_all, storage_buffer, variable_pointers;
    bool wide_indexing, promotes_indices; /* GL_EXT_shader_64bit_indexing */
} Pragmas;

/* A directive that means something to the compiler, and so survives in preprocessed text. */
typedef struct {
    Location location;
    const char *text;
} KeptDirective;

/* One of the texts that a compilation starts from. */
typedef struct {
    const char *path, *text;
    size_t length;
    Stage stage;           /* STAGE_UNKNOWN leaves it to '#pragma shader_stage' */
    bool stage_is_default; /* it only comes from a file's name, so the pragma may change it */
    const Seam *seams;
    uint32_t seam_count;
} SourceText;

typedef struct {
    Context *context;
    VECTOR(OpenFile *) files;
    VECTOR(ExpansionFrame) frames;
    VECTOR(Conditional) conditionals;
    Token lookahead; /* read after the name of a function-like macro, and not its '(' */
    bool has_lookahead;
    Location latest; /* how far the file has been read, when a macro is expanded */
    uint32_t argument_depth, expanded_tokens, inclusions;
    TokenList line; /* the directive being handled, after its name */
    Map included_once;
    Macro *newest_macro;
    const uint8_t *behaviours;
    bool stage_is_fixed, stage_declared, code_started;
    Range version_range;
    Pragmas pragmas;
    bool keep_directives;
    VECTOR(KeptDirective) kept_directives;
} Preprocessor;

void start_preprocessor(Preprocessor *preprocessor, Context *context, const SourceText *source);

/* Takes the macros off their names, since the next source has its own. */
void forget_macros(Preprocessor *preprocessor);

/* The next token after all preprocessing; TOKEN_END at the end of the shader. */
void next_token(Preprocessor *preprocessor, Token *token);

/* As next_token, for as many tokens as need no preprocessing, which may be none. It stops after one that ends a
 * statement, and leaves `after_space` unset. */
uint32_t read_run(Preprocessor *preprocessor, Token *tokens, uint32_t room);

/* Runs the preprocessor to the end and prints its tokens, for -E. */
Text preprocess_to_text(Preprocessor *preprocessor);

#endif
