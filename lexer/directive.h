/* How the preprocessor's files call each other. Nothing outside this folder includes it. */
#ifndef LEXER_DIRECTIVE_H
#define LEXER_DIRECTIVE_H

#include "base/index.h"
#include "lexer/preprocessor.h"

/* A handler is called when the directive's name has been read, and reads the rest of the line. */
typedef void DirectiveHandler(Preprocessor *preprocessor, Range directive);
DirectiveHandler handle_define, handle_undef;
DirectiveHandler handle_if, handle_ifdef, handle_ifndef, handle_elif, handle_else, handle_endif;
DirectiveHandler handle_version, handle_extension, handle_include;

/* `glslang -E` is not told whether the text is for Vulkan or OpenGL, so it accepts the extensions of both. */
static inline bool has_no_client(const Preprocessor *preprocessor)
{
    return preprocessor->keep_directives && preprocessor->context->options.without_spirv;
}

static inline OpenFile *current_file(const Preprocessor *preprocessor)
{
    return LAST(&preprocessor->files);
}

/* The first two letters rule out most spellings without a call. */
static inline bool is_spelled(const Token *token, const char *spelling)
{
    return token->name && memcmp(token->name->text, spelling, 2) == 0 && strcmp(token->name->text, spelling) == 0;
}

/* file.c */
void open_file(Preprocessor *preprocessor, const char *path, const char *text, size_t length, Location included_at);
void read_file_token(Preprocessor *preprocessor, Token *token);
/* A copy of the current file's latest mark, placed after the directive just read, for the caller to change and add. */
Mark next_mark(const Preprocessor *preprocessor);
void open_preamble(Preprocessor *preprocessor);
/* For a shader without #version: settles on a default version. The preamble must be read after that but before the
 * shader, so if there is one, this rewinds the file, opens the preamble and returns true. */
bool start_without_version(Preprocessor *preprocessor, Range first_token);
void include_only_once(Preprocessor *preprocessor);

/* directive.c */
void handle_directive(Preprocessor *preprocessor, const Token *hash);
/* Fills preprocessor->line and returns its tokens, which end with a TOKEN_END that its count leaves out. */
const Token *read_line(Preprocessor *preprocessor);
void skip_line(Preprocessor *preprocessor);
/* Skips what is left of the line on which `last` was just scanned, which may be its end. */
void finish_line(Preprocessor *preprocessor, const Token *last);
/* Reports the first character in the directive's line that GLSL has no use for, and returns whether there was one. */
bool report_stray_in_line(Preprocessor *preprocessor);
void expect_end_of_line(Preprocessor *preprocessor, const Token *token, const char *directive);
/* Records the directive just read, if -E is to print it. */
void keep_directive(Preprocessor *preprocessor, Range directive, const char *name);

/* warning_pragma.c. `tokens` are those after '#pragma'. */
void handle_warning_pragma(Preprocessor *preprocessor, const Token *tokens);

/* language.c */
void assume_version(Preprocessor *preprocessor);
/* Reports a shader that needs #version and has none. A file that the preamble includes may supply it. */
void demand_version(Preprocessor *preprocessor);
void declare_stage(Preprocessor *preprocessor, Stage stage);
void settle_stage(Preprocessor *preprocessor);

/* macro.c */
Macro *find_macro(Preprocessor *preprocessor, const Token *token);
void predefine_macro(Preprocessor *preprocessor, const char *name, MacroKind kind, uint32_t value);

/* expansion.c */
void read_unexpanded(Preprocessor *preprocessor, Token *token);
/* Between these two, next_token yields the expansion of just these tokens, then TOKEN_END. */
void begin_isolated(Preprocessor *preprocessor, const Token *tokens, uint32_t count);
void end_isolated(Preprocessor *preprocessor);

/* condition.c: an integer expression from next_token. `token` is its first on entry, and the one after it on return.
 * Returns false after reporting an error. */
bool evaluate_expression(Preprocessor *preprocessor, Token *token, int64_t *value);

static inline void mention_macro(Preprocessor *preprocessor, const Token *name, bool declares)
{
    if (preprocessor->context->index)
        add_mention(preprocessor->context,
                    (Mention){MENTION_MACRO, token_range(name), name->name, name->name->macro, declares});
}

/* An extension's macro is defined only when its name is first looked up, so such a name counts too. */
static inline bool may_be_macro(const Name *name)
{
    return name->macro || name->word->extension;
}

#endif
