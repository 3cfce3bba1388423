/* The preprocessor (GLSL 4.60, 3.3) works on tokens, and the parser pulls them one at a time: no preprocessed text is
 * ever made. Open files are on one stack and macro expansions on another. A token comes from the innermost expansion,
 * or from the innermost file if there is no expansion.
 *
 *     #define TWICE(x) (2 * x)
 *     y = TWICE(a);
 *
 * next_token gives `y` and `=` from the file. At TWICE it reads the arguments, pushes a frame that holds `( 2 * a )`,
 * and gives those five tokens. It then pops the frame, and gives the file's `;`. */
#ifndef LEXER_PREPROCESSOR_H
#define LEXER_PREPROCESSOR_H

#include "base/map.h"
#include "lexer/scanner.h"

typedef VECTOR(Token) TokenList;

typedef enum { MACRO_OBJECT, MACRO_FUNCTION, MACRO_NUMBER, MACRO_LINE, MACRO_FILE } MacroKind;

typedef struct Macro {
    struct Macro *older; /* links every macro that was ever defined, for forget_macros */
    Name *name;
    MacroKind kind;
    Range range; /* of its name in the #define; NO_RANGE if it is predefined */
    const Token *body;
    uint32_t body_length;
    Location body_end;
    uint32_t value; /* of a MACRO_NUMBER */
    Name **parameters;
    uint32_t parameter_count;
    bool pastes;       /* its body has a '##' */
    bool expanding;    /* its frame is on the stack, so its name is not expanded again */
    Range loose_paste; /* a '##' at either end of the body; as in glslc, an error only if the macro is used */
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

/* A client may pass several strings, which are joined into one source. This is where one of them begins,
 * other than the first. */
typedef struct {
    const char *path;
    uint32_t offset, lines_before;
} StringBoundary;

typedef struct {
    Source *source;
    Scanner scanner;
    bool at_line_start;
    Location resume;             /* where the text goes on after the latest directive */
    uint32_t outer_conditionals; /* how many were open when the file began */
    const StringBoundary *boundaries;
    uint32_t boundary_count, boundaries_passed;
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
    const StringBoundary *boundaries;
    uint32_t boundary_count;
} SourceText;

typedef struct {
    Context *context;
    VECTOR(OpenFile *) files;
    VECTOR(ExpansionFrame) frames;
    VECTOR(Conditional) conditionals;
    Token lookahead; /* the token after a function-like macro's name, if it was not '(' */
    bool has_lookahead;
    Location latest; /* of the latest token read from a file, for __LINE__ inside a macro */
    uint32_t argument_depth, expanded_tokens, inclusions;
    TokenList line; /* the directive being handled, after its name */
    Map included_once;
    Macro *newest_macro;
    const uint8_t *behaviours;
    bool stage_is_fixed, stage_declared, code_started;
    Range version_range;
    Range first_token; /* of a shader that does not begin with #version */
    Pragmas pragmas;
    bool keep_directives;
    VECTOR(KeptDirective) kept_directives;
} Preprocessor;

void start_preprocessor(Preprocessor *preprocessor, Context *context, const SourceText *source);

/* Undefines every macro. Macros hang on the interned names, which the next source shares. */
void forget_macros(Preprocessor *preprocessor);

/* The next token after all preprocessing; TOKEN_END at the end of the shader. */
void next_token(Preprocessor *preprocessor, Token *token);

/* A fast path for next_token: reads up to `room` consecutive tokens that need no preprocessing, and returns how many,
 * which may be 0. It stops after a ';', '{' or '}'. It does not set `after_space`. */
uint32_t read_run(Preprocessor *preprocessor, Token *tokens, uint32_t room);

/* Runs the preprocessor to the end and prints its tokens, for -E. */
Text preprocess_to_text(Preprocessor *preprocessor);

#endif
