/* How the readers of the different kinds of row call each other. Each fills tables that base/availability.h,
 * lexer/keyword.h and sema/definitions.h declare. */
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
void link_extension(const char *word, uint32_t extension);
void print_words(Text *out);

/* The C functions that rows name with '@' or in a 'checks' clause, by kind. */
typedef enum { DERIVATIONS, PREDICATES, VERIFIERS, EMITTERS, INSTANTIATORS, HOOK_KIND_COUNT } HookKind;
uint32_t hook_index(HookKind kind, const char *name);
void print_hooks(Text *header);

/* condition.c */
RowReader collect_extension, collect_feature;
void finish_extensions(Text *header);
/* The Availability of a row: its section's conditions, its own, then the chain `also`. */
uint32_t row_availability(const Row *row, uint32_t also);
/* The offset in `declared_rows` of what the row and its section declare. */
uint32_t row_declares(const Row *row);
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
RowReader read_keywords, read_reserved, read_qualifier, read_statement;
RowReader read_layout, read_attribute, read_constant, read_variable, read_block;
void print_vocabulary(Text *out, Text *header);

/* function.c */
RowReader read_function;
void print_functions(Text *out);

#endif
