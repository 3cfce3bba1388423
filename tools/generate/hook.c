/* The C functions and tables that rows name, and the 'hook' rows that say which parameters such a function looks up. */
#include "tools/generate/definitions.h"

typedef struct {
    const char *name;
    Strings required, known;
    bool takes_others;
} Interface;

static Strings hooks[HOOK_KIND_COUNT], argument_names;
static VECTOR(Interface) interfaces;

uint32_t hook_index(HookKind kind, const char *name)
{
    uint32_t index = (uint32_t)add_string(&hooks[kind], name) + 1;
    if (kind == QUALIFIER_RULES && index >= 64)
        fail("sema keeps a set of these rules in 64 bits, and there is no room for more");
    return index;
}

uint32_t clause_hook(const Row *row, Clause clause, HookKind kind)
{
    Tokens tokens = row->clauses[clause];
    uint32_t index = at_end(&tokens) ? 0 : hook_index(kind, take(&tokens));
    expect_end(&tokens);
    return index;
}

uint32_t lowering_hook(Tokens arrow, HookKind kind)
{
    uint32_t index = accept(&arrow, "@") ? hook_index(kind, take(&arrow)) : 0;
    expect_end(&arrow);
    return index;
}

void collect_hook(const Row *row, Tokens head)
{
    (void)row;
    Strings names = {0};
    Interface interface = {0};
    while (!accept(&head, "("))
        add_string(&names, take(&head));
    for (; !accept(&head, ")"); accept(&head, ",")) {
        if (accept(&head, "...")) {
            interface.takes_others = true;
            continue;
        }
        if (!accept(&head, "optional"))
            add_string(&interface.required, peek(&head, 0));
        add_string(&argument_names, peek(&head, 0));
        add_string(&interface.known, take(&head));
    }
    expect_end(&head);
    FOR_EACH(name, &names) {
        interface.name = *name;
        PUSH(arena, &interfaces, interface);
    }
}

/* A hook takes the first argument by its position, so that one may have any name. */
void check_hook_parameters(const char *hook, const Strings *parameters)
{
    FOR_EACH(interface, &interfaces) {
        if (!equal(interface->name, hook))
            continue;
        FOR_EACH(name, &interface->required)
            if (find_string(parameters, *name) < 0)
                fail("'%s' needs a parameter named '%s'", hook, *name);
        for (uint32_t i = 1; i < parameters->count && !interface->takes_others; i++)
            if (find_string(&interface->known, parameters->items[i]) < 0)
                fail("'%s' would ignore the parameter '%s'", hook, parameters->items[i]);
    }
}

uint32_t argument_name(const char *parameter)
{
    return (uint32_t)(find_string(&argument_names, parameter) + 1);
}

/* C declares and tabulates the functions from these lists, so a row that names a missing one fails to link. */
void print_hooks(Text *header, Text *vocabulary)
{
    static const char *const macros[] = {"DERIVATIONS",    "PREDICATES",         "VERIFIERS",  "EMITTERS",
                                         "LINKERS",        "VARIABLE_USERS",     "TYPE_RULES", "QUALIFIER_RULES",
                                         "TYPE_LOWERINGS", "QUALIFIER_LOWERINGS"};
    for (HookKind kind = 0; kind < HOOK_KIND_COUNT; kind++) {
        APPEND(header, "\n#define %s(HOOK)", macros[kind]);
        FOR_EACH(name, &hooks[kind])
            APPEND(header, " HOOK(%s)", *name);
        APPEND(header, "\n");
    }
    print_enum(vocabulary, "ArgumentName", "ARGUMENT", &argument_names, 1);
}
