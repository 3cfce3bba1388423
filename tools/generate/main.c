/* Turns the SPIR-V grammars and the definition files into C tables, at build time.
 *
 *     generate [--check] GRAMMAR_FOLDER OUTPUT_FOLDER DEFINITION_FILE...
 *
 * Rows are read in passes, so that a row may use what any file defines. */
#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

typedef enum { PASS_SPIRV, PASS_NAMES, PASS_KEYWORDS, PASS_USES } Pass;

static const struct {
    const char *word;
    Pass pass;
    RowReader *read;
} row_kinds[] = {
    {"spirv", PASS_SPIRV, read_supplement},
    {"extension", PASS_NAMES, collect_extension},
    {"feature", PASS_NAMES, collect_feature},
    {"class", PASS_NAMES, collect_class},
    {"trait", PASS_NAMES, collect_trait},
    {"hook", PASS_NAMES, collect_hook},
    {"instructions", PASS_KEYWORDS, read_instruction_set},
    {"synonym", PASS_USES, read_synonym},
    {"also", PASS_USES, read_also},
    {"stage", PASS_USES, read_stage},
    {"limit", PASS_USES, read_limit},
    {"keyword", PASS_KEYWORDS, read_keywords},
    {"reserved", PASS_USES, read_reserved}, /* so that a word's first row is its meaning */
    {"type", PASS_KEYWORDS, read_types},
    {"generic", PASS_KEYWORDS, read_generic},
    {"qualifier", PASS_KEYWORDS, read_qualifier},
    {"statement", PASS_KEYWORDS, read_statement},
    {"layout", PASS_USES, read_layout},
    {"tolerate", PASS_USES, read_tolerate},
    {"attribute", PASS_USES, read_attribute},
    {"constant", PASS_USES, read_constant},
    {"field", PASS_USES, read_field},
    {"variable", PASS_USES, read_variable},
    {"block", PASS_USES, read_block},
};

static void read_row(const Row *row, Pass pass)
{
    current_place = row->place;
    Tokens head = row->clauses[HEAD];
    for (size_t i = 0; i < COUNT_OF(row_kinds); i++)
        if (accept(&head, row_kinds[i].word)) {
            if (row_kinds[i].pass == pass)
                row_kinds[i].read(row, head);
            return;
        }
    if (pass == PASS_USES)
        read_function(row, head);
}

/* A row that emits SPIR-V 1.N must need that version, or a shader could get past sema with something that its target
 * lacks. Constants are exempt because they emit only a number, and attributes because sema drops an unavailable one. */
static void check_spirv_version(const Row *row)
{
    uint32_t needed = take_needed_spirv_version();
    const char *kind = peek(&row->clauses[HEAD], 0);
    if (needed > 10 && !equal(kind, "constant") && !equal(kind, "attribute") && needed > row_spirv_version(row))
        fail("this row uses what SPIR-V has only from 1.%u on, so it needs 'spirv1.%u'", needed % 10, needed % 10);
}

static void run_pass(const Rows *rows, Pass pass)
{
    take_needed_spirv_version();
    FOR_EACH(row, rows) {
        read_row(*row, pass);
        check_spirv_version(*row);
    }
}

int main(int argument_count, char **arguments)
{
    checks_supplements = argument_count > 1 && equal(arguments[1], "--check");
    argument_count -= checks_supplements;
    arguments += checks_supplements;
    if (argument_count < 4)
        fail("usage: generate [--check] GRAMMAR_FOLDER OUTPUT_FOLDER DEFINITION_FILE...");
    const char *folder = arguments[2];
    load_spirv_grammars(arguments[1]);
    modernize_grammar();
    Rows rows = {0};
    for (int i = 3; i < argument_count; i++)
        read_rows(arguments[i], &rows);
    run_pass(&rows, PASS_SPIRV);
    current_place = arguments[1];
    write_spirv_tables(folder);

    Text features = {0}, vocabulary = {0}, hooks = {0}, tables = {0}, sentences = {0}, keywords = {0};
    APPEND(&features, "#pragma once\n");
    APPEND(&vocabulary, "#pragma once\n");
    APPEND(&hooks, "#pragma once\n");
    APPEND(&tables,
           "#include \"lexer/keyword.h\"\n#include \"sema/program/definitions.h\"\n#include \"sema/program/type.h\"\n");
    run_pass(&rows, PASS_NAMES);
    finish_extensions(&features);
    run_pass(&rows, PASS_KEYWORDS);
    run_pass(&rows, PASS_USES);

    print_conditions(&tables);
    print_types(&tables);
    print_vocabulary(&tables, &vocabulary);
    print_functions(&tables);
    print_stages(&tables);
    print_instruction_sets(&tables, &vocabulary);
    print_words(&tables);
    print_traits(&vocabulary);
    print_hooks(&hooks, &vocabulary);
    print_sentences(&sentences);
    print_keyword_list(&keywords);
    write_if_changed(folder, "features.h", &features);
    write_if_changed(folder, "vocabulary.h", &vocabulary);
    write_if_changed(folder, "hooks.h", &hooks);
    write_if_changed(folder, "definition_tables.c", &tables);
    write_if_changed(folder, "sentences.c", &sentences);
    write_if_changed(folder, "keywords.txt", &keywords);
    return 0;
}
