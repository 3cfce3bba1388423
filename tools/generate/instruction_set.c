/* 'instructions' rows: the sets of extended instructions that steps may name. */
#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

static Table set_rows = {"InstructionSetRow", "instruction_set_rows", {0}};
static Strings names;

void read_instruction_set(const Row *row, Tokens head)
{
    add_string(&names, take(&head));
    const char *import = take_string(&head);
    load_instruction_set(LAST(&names), take_string(&head));
    expect_end(&head);
    add_row(&set_rows, "{.import = %u, .traits = %s, .declares = %u}", text_offset(import), row_traits(row),
            row_declares(row));
}

void print_instruction_sets(Text *out, Text *header)
{
    print_table(out, &set_rows);
    print_enum(header, "InstructionSet", "SET", &names, 0);
}
