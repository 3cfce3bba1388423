/* The 'says' clause: one sentence on a built-in, for editors to show. The sentences go into a file of their own, which
 * only the language server links. */
#include "tools/generate/definitions.h"

typedef struct {
    const Row *row;
    const char *name, *sentence; /* NULL if the row has no 'says' */
    uint32_t index;              /* in the table of its kind of row */
} Builtin;
typedef VECTOR(Builtin) Builtins;

static Builtins functions, variables;

void read_sentence(const Row *row, const char *name, Link link, uint32_t index)
{
    Tokens says = row->clauses[SAYS];
    const char *sentence = says.next ? take_string(&says) : NULL;
    expect_end(&says);
    if (sentence && (!*sentence || sentence[strlen(sentence) - 1] != '.' || strchr(sentence, '\\')))
        fail("a sentence ends with a full stop, and has no backslash");
    PUSH(arena, link == LINK_FUNCTION ? &functions : &variables, (Builtin){row, name, sentence, index});
}

/* A row without a sentence shares the first that its name has. */
static const char *sentence_of(const Builtins *builtins, const Builtin *builtin)
{
    if (builtin->sentence)
        return builtin->sentence;
    FOR_EACH(other, builtins)
        if (other->sentence && equal(other->name, builtin->name))
            return other->sentence;
    return NULL;
}

static void print_sentence_table(Text *out, const char *name, const Builtins *builtins)
{
    Table table = {"char *const", name, {0}, arena_format(arena, "%u", LAST(builtins).index + 1)};
    FOR_EACH(builtin, builtins) {
        const char *sentence = sentence_of(builtins, builtin);
        current_place = builtin->row->place;
        if (sentence)
            add_row(&table, "[%u] = \"%s\"", builtin->index, sentence);
        else if (is_standard_row(builtin->row))
            fail("'%s' is in the core language or a KHR extension, so a row of it needs a 'says'", builtin->name);
    }
    print_table(out, &table);
}

void print_sentences(Text *out)
{
    print_sentence_table(out, "function_sentences", &functions);
    print_sentence_table(out, "variable_sentences", &variables);
}
