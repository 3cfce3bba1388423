/* 'stage' rows, which say what a stage is in SPIR-V, and 'limit' rows, which bound the values of its layouts. */
#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

static Table stage_rows = {"StageRow", "stage_rows", {0}}, limit_rows = {"LimitRow", "limit_rows", {0}};
static Table fallbacks; /* the stage rows without a condition, which go last */

void read_stage(const Row *row, Tokens head)
{
    Tokens arrow = row->clauses[ARROW];
    uint32_t stage = stage_named_by(take(&head));
    if (!stage)
        fail("this is not the name of a stage");
    expect_end(&head);
    uint32_t availability = row_availability(row, 0);
    add_row(availability ? &stage_rows : &fallbacks,
            "{.stage = %u, .model = %u, .availability = %u, .declares = %u, .linker = %u}", stage,
            enumerant_value("ExecutionModel", take(&arrow)), availability, row_declares(row),
            clause_hook(row, LINKS, LINKERS));
}

void read_limit(const Row *row, Tokens head)
{
    const char *layout = take(&head), *component = "0";
    expect(&head, "=");
    const char *constant = take(&head);
    if (accept(&head, "[")) {
        component = take(&head);
        expect(&head, "]");
    }
    expect_end(&head);
    add_row(&limit_rows, "{.layout = LAYOUT_%s, .constant = %u, .component = %s, .availability = %u, .traits = %s}",
            layout, text_offset(constant), component, row_availability(row, 0), row_traits(row));
}

void print_stages(Text *out)
{
    FOR_EACH(fallback, &fallbacks.rows)
        add_row(&stage_rows, "%s", *fallback);
    print_table(out, &stage_rows);
    print_table(out, &limit_rows);
    APPEND(out, "const uint32_t stage_row_count = %u, limit_row_count = %u;\n", stage_rows.rows.count,
           limit_rows.rows.count);
}
