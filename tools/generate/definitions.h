/* How the readers of the different kinds of row call each other. Each fills tables that base/availability.h,
 * lexer/keyword.h and sema/program/definitions.h declare. */
#ifndef TOOLS_GENERATE_DEFINITIONS_H
#define TOOLS_GENERATE_DEFINITIONS_H

#include "tools/generate/row.h"

/* `head` is the row's first clause, after the word that names its kind. */
typedef void RowReader(const Row *row, Tokens head);

/* word.c */
typedef enum {
    LINK_EXTENSION,
    LINK_KEYWORD,
    LINK_FUNCTION,
    LINK_VARIABLE,
    LINK_LAYOUT,
    LINK_ATTRIBUTE,
    LINK_COUNT
} Link;
/* An offset in `definition_text`; equal strings share one. */
uint32_t text_offset(const char *text);
/* Adds a row with these designated fields, chained through `next` after the word's earlier rows. Returns its index. */
uint32_t add_word_row(const char *word, Link link, const char *format, ...) PRINTF_LIKE(3);
/* The fields that the word's first row of this kind was given. */
const char *first_word_row(const char *word, Link link);
void link_extension(const char *word, uint32_t extension);
void print_words(Text *out);
/* For an editor's grammar: a line such as 'vec3 TYPE' for each keyword, with the KeywordKind of its first row. */
void print_keyword_list(Text *out);

/* hook.c */
typedef enum {
    DERIVATIONS,
    PREDICATES,
    VERIFIERS,
    EMITTERS,
    LINKERS,
    VARIABLE_USERS,
    TYPE_RULES,
    QUALIFIER_RULES,
    TYPE_LOWERINGS,
    QUALIFIER_LOWERINGS,
    HOOK_KIND_COUNT
} HookKind;
RowReader collect_hook;
uint32_t hook_index(HookKind kind, const char *name);
/* Of the one name in the clause; 0 if the row has no such clause. */
uint32_t clause_hook(const Row *row, Clause clause, HookKind kind);
/* Of the '@NAME' that may end a row's '=>' clause; 0 if there is none. */
uint32_t lowering_hook(Tokens arrow, HookKind kind);
/* Fails if a function with these parameters would mislead the hook. */
void check_hook_parameters(const char *hook, const Strings *parameters);
/* The ArgumentName by which hooks find the parameter, or 0. */
uint32_t argument_name(const char *parameter);
void print_hooks(Text *header, Text *vocabulary);

/* trait.c */
RowReader collect_trait;
/* Those of the row and its section, as a C expression. */
const char *row_traits(const Row *row);
/* Adds the qualifier to the set of each trait that its row has. */
void note_qualifier_traits(const Row *row, const char *qualifier);
void print_traits(Text *header);

/* stage.c */
RowReader read_stage, read_limit;
void print_stages(Text *out);

/* supplement.c */
RowReader read_supplement;
void modernize_grammar(void);
extern bool checks_supplements; /* a row must agree with the grammar, where that has the entry */

/* instruction_set.c */
RowReader read_instruction_set;
void print_instruction_sets(Text *out, Text *header);

/* condition.c */
RowReader collect_extension, collect_feature;
void finish_extensions(Text *header);
/* The Availability of a row: its section's conditions, its own, then the chain `also`. */
uint32_t row_availability(const Row *row, uint32_t also);
/* The offset in `declared_rows` of what the row and its section declare. */
uint32_t row_declares(const Row *row);
/* Whether the row is available only when checking for a driver, and never when SPIR-V is made. */
bool is_native_row(const Row *row);
/* Whether the core language or a KHR extension has the row, without help from any other extension or from 'lenient'. */
bool is_standard_row(const Row *row);
/* The least version of SPIR-V that the row is available with. */
uint32_t row_spirv_version(const Row *row);
/* The Stage of a word such as 'vertex', or 0. */
uint32_t stage_named_by(const char *word);
void print_conditions(Text *out);

/* type.c */
RowReader read_types, read_generic, collect_class;
int builtin_type_index(const char *name); /* -1 if there is none */
bool is_scalar_type(int index);
bool is_class(const char *name);
/* Reads class items up to a comma or the end, and returns the offset of their list in `class_items`. */
uint32_t read_class_list(Tokens *tokens);
void print_types(Text *out);

/* vocabulary.c */
RowReader read_keywords, read_reserved, read_qualifier, read_statement, read_synonym, read_also;
RowReader read_layout, read_tolerate, read_attribute, read_constant, read_variable, read_field, read_block;
void print_vocabulary(Text *out, Text *header);

/* function.c */
RowReader read_function;
void print_functions(Text *out);

/* sentence.c. `index` is what add_word_row returned for the row. */
void read_sentence(const Row *row, const char *name, Link link, uint32_t index);
void print_sentences(Text *out);

#endif
