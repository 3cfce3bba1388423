/* Rows that define a built-in function: its signature, its checks, and the steps that lower a call of it. */
#include <ctype.h>

#include "sema/program/scalar.h"
#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

typedef struct {
    const Row *row;
    Strings variables, classes; /* each type variable, and the offset of its class */
    Strings parameters, temporaries;
    uint32_t required_count;
    uint32_t bound_variables; /* a bit for each one that some parameter's type is */
} Signature;

static Table parameter_rows = {"ParameterRow", "parameter_rows", {0}}, check_rows = {"CheckRow", "check_rows", {0}};
static Table step_rows = {"Step", "step_rows", {0}}, step_types = {"TypePattern", "step_types", {0}};
static Table step_operations = {"Operation", "step_operations", {0}}, step_numbers = {"double", "step_numbers", {0}};

static void add_variable(Signature *signature, const char *name, Tokens *class)
{
    if (signature->variables.count == MOST_TYPE_VARIABLES)
        fail("a function may have only %d type variables", MOST_TYPE_VARIABLES);
    PUSH(arena, &signature->variables, name);
    PUSH(arena, &signature->classes, arena_format(arena, "%u", read_class_list(class)));
}

/* As in the specification, the name of a class is a variable that stands for one type throughout the row. */
static int find_variable(Signature *signature, const char *name)
{
    if (find_string(&signature->variables, name) < 0 && is_class(name))
        add_variable(signature, name, &(Tokens){&name, &name + 1});
    return find_string(&signature->variables, name);
}

static int expect_variable(Signature *signature, Tokens *tokens)
{
    int variable = find_variable(signature, peek(tokens, 0));
    if (variable < 0)
        fail("'%s' is not a type variable", peek(tokens, 0));
    take(tokens);
    return variable;
}

static const char *read_pattern(Signature *signature, Tokens *tokens)
{
    const char *word = take(tokens);
    int type = builtin_type_index(word);
    if (accept(tokens, "<")) {
        int first = expect_variable(signature, tokens),
            second = accept(tokens, ",") ? expect_variable(signature, tokens) : first;
        expect(tokens, ">");
        if (type >= 0 && is_scalar_type(type))
            return arena_format(arena, "{PATTERN_RESHAPED, %d, %d, %d}", first, second, type);
        return arena_format(arena, "{PATTERN_DERIVED, %d, %d, %u}", first, second, hook_index(DERIVATIONS, word));
    }
    if (type >= 0)
        return arena_format(arena, "{PATTERN_TYPE, 0, 0, %d}", type);
    if (find_variable(signature, word) < 0)
        fail("'%s' is not a type, a class or a type variable", word);
    return arena_format(arena, "{PATTERN_VARIABLE, %d, 0, 0}", find_variable(signature, word));
}

static const char *read_modifiers(Tokens *tokens)
{
    static const char *const modifiers[][2] = {
        {"const", "CONSTANT"}, {"out", "OUT"},       {"inout", "OUT | PARAMETER_IN"}, {"ref", "REFERENCE"},
        {"reads", "READS"},    {"writes", "WRITES"}, {"optional", "OPTIONAL"},        {"wide", "WIDE"}};
    const char *set = "0";
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (accept(tokens, modifiers[i][0])) {
            set = arena_format(arena, "%s | PARAMETER_%s", set, modifiers[i][1]);
            i = (size_t)-1;
        }
    return set;
}

static void read_parameter(Signature *signature, Tokens *tokens)
{
    const char *modifiers = read_modifiers(tokens);
    int variable = equal(peek(tokens, 1), "<") ? -1 : find_variable(signature, peek(tokens, 0));
    const char *pattern = read_pattern(signature, tokens), *name = take(tokens), *length = "0";
    if (accept(tokens, "[")) {
        length = equal(peek(tokens, 0), "]") ? "ANY_LENGTH" : take(tokens);
        expect(tokens, "]");
    }
    if (!strstr(modifiers, "OPTIONAL")) {
        signature->required_count = signature->parameters.count + 1;
        signature->bound_variables |= variable < 0 ? 0 : 1u << variable;
    }
    PUSH(arena, &signature->parameters, name);
    add_row(&parameter_rows, "{%u, %s, %s, %s, %u}", text_offset(name), pattern, length, modifiers,
            argument_name(name));
}

static int expect_parameter(const Signature *signature, const char *name)
{
    int index = find_string(&signature->parameters, name);
    if (index < 0)
        fail("'%s' is not a parameter", name);
    return index;
}

static uint32_t read_checks(const Signature *signature)
{
    Tokens tokens = signature->row->clauses[CHECKS];
    if (!check_rows.rows.count)
        add_row(&check_rows, "{0}");
    if (at_end(&tokens))
        return 0;
    uint32_t first = check_rows.rows.count;
    do {
        check_hook_parameters(peek(&tokens, 0), &signature->parameters);
        uint32_t verifier = hook_index(VERIFIERS, take(&tokens));
        const char *numbers[2] = {"0", "0"};
        int parameter = 0;
        if (accept(&tokens, "(")) {
            parameter = expect_parameter(signature, take(&tokens));
            for (size_t i = 0; i < COUNT_OF(numbers) && accept(&tokens, ","); i++)
                numbers[i] = take(&tokens);
            expect(&tokens, ")");
        }
        add_row(&check_rows, "{%u, %d, {%s, %s}}", verifier, parameter, numbers[0], numbers[1]);
    } while (accept(&tokens, ","));
    expect_end(&tokens);
    add_row(&check_rows, "{0}");
    return share_rows(&check_rows, first);
}

/* An enumerant, or several joined by '|'. Its kind is the operand's, unless it is written 'Kind.Name'. */
static uint32_t read_enumerants(Tokens *tokens, const char *operand_kind)
{
    const char *kind = strncmp(operand_kind, "Id", 2) == 0 ? operand_kind + 2 : operand_kind;
    uint32_t value = 0;
    do {
        const char *name = take(tokens), *dot = strchr(name, '.');
        if (dot)
            kind = arena_string(arena, name, (size_t)(dot - name));
        value |= enumerant_value(kind, dot ? dot + 1 : name);
    } while (accept(tokens, "|"));
    return value;
}

/* Returns its index in `step_types`, where 0 stands for none. */
static uint32_t read_step_type(Signature *signature, Tokens *tokens)
{
    if (!step_types.rows.count)
        add_row(&step_types, "{0}");
    uint32_t index = share_rows(&step_types, add_row(&step_types, "%s", read_pattern(signature, tokens)));
    if (index > UINT8_MAX)
        fail("the steps of all functions may name only %d different types", UINT8_MAX);
    return index;
}

static const char *number_step(const char *number)
{
    return arena_format(arena, ".kind = STEP_NUMBER, .index = %u",
                        share_rows(&step_numbers, add_row(&step_numbers, "%s", number)));
}

static void read_term(Signature *signature, Tokens *tokens, const char *operand_kind);

/* The optional '<types>' and '(operands)' after an operation or a hook. Returns the fields that they add. */
static const char *read_application(Signature *signature, Tokens *tokens, Strings operations)
{
    const char *types = "";
    if (accept(tokens, "<")) {
        uint32_t first = read_step_type(signature, tokens);
        types = arena_format(arena, ", .types = {%u, %u}", first,
                             accept(tokens, ",") ? read_step_type(signature, tokens) : 0);
        expect(tokens, ">");
    }
    uint32_t count = 0;
    if (accept(tokens, "(") && !accept(tokens, ")")) {
        do
            read_term(signature, tokens, operand_kind_of(operations.count ? LAST(&operations) : "Nop", count++));
        while (accept(tokens, ","));
        expect(tokens, ")");
    }
    FOR_EACH(operation, &operations)
        check_operand_count(*operation, count);
    if (count > MOST_STEP_OPERANDS)
        fail("a step may have only %d operands", MOST_STEP_OPERANDS);
    return arena_format(arena, ", .operand_count = %u%s", count, types);
}

/* 'Name', or '{float|signed|unsigned|bool}', where '-' or a missing choice repeats the one before it. */
static const char *read_operation(Signature *signature, Tokens *tokens)
{
    bool has_choices = accept(tokens, "{");
    const char *latest = "0";
    uint32_t first = step_operations.rows.count;
    Strings names = {0};
    for (int i = 0; i < CATEGORY_COUNT; i++) {
        if ((i == 0 || (has_choices && accept(tokens, "|"))) && !accept(tokens, "-")) {
            PUSH(arena, &names, take(tokens));
            latest = operation_named(LAST(&names));
        }
        add_row(&step_operations, "%s", latest);
    }
    if (has_choices)
        expect(tokens, "}");
    first = share_rows(&step_operations, first);
    return arena_format(arena, ".kind = STEP_OPERATION, .index = %u%s", first,
                        read_application(signature, tokens, names));
}

static bool begins_cast(Signature *signature, const Tokens *tokens)
{
    const char *word = peek(tokens, 0);
    return islower((unsigned char)*word) || find_string(&signature->variables, word) >= 0;
}

static const char *read_term_fields(Signature *signature, Tokens *tokens, const char *operand_kind)
{
    const char *word = peek(tokens, 0);
    bool is_applied = equal(peek(tokens, 1), "(") || equal(peek(tokens, 1), "<");
    if (accept(tokens, "@")) {
        check_hook_parameters(peek(tokens, 0), &signature->parameters);
        uint32_t emitter = hook_index(EMITTERS, take(tokens));
        return arena_format(arena, ".kind = STEP_HOOK, .index = %u%s", emitter,
                            read_application(signature, tokens, (Strings){0}));
    }
    if (accept(tokens, "..."))
        return ".kind = STEP_REST";
    if (is_applied && begins_cast(signature, tokens)) {
        uint32_t type = read_step_type(signature, tokens);
        return arena_format(arena, ".kind = STEP_CAST, .types = {%u}%s", type,
                            read_application(signature, tokens, (Strings){0}));
    }
    if (is_applied || equal(word, "{"))
        return read_operation(signature, tokens);
    if (isdigit((unsigned char)word[word[0] == '-']))
        return number_step(take(tokens));
    if (find_string(&signature->parameters, word) >= 0)
        return arena_format(arena, ".kind = STEP_PARAMETER, .index = %d", expect_parameter(signature, take(tokens)));
    if (find_string(&signature->temporaries, word) >= 0)
        return arena_format(arena, ".kind = STEP_TEMPORARY, .index = %d",
                            find_string(&signature->temporaries, take(tokens)));
    return number_step(arena_format(arena, "%u", read_enumerants(tokens, operand_kind)));
}

/* Steps are stored in prefix order: a step, then each of its operands. */
static void read_term(Signature *signature, Tokens *tokens, const char *operand_kind)
{
    uint32_t index = add_row(&step_rows, "{0}");
    const char *fields = read_term_fields(signature, tokens, operand_kind);
    step_rows.rows.items[index] =
        arena_format(arena, "{%s, .is_literal = %d}", fields, strncmp(operand_kind, "Id", 2) != 0);
}

static uint32_t read_lowering(Signature *signature)
{
    Tokens tokens = signature->row->clauses[ARROW];
    uint32_t first = step_rows.rows.count;
    if (at_end(&tokens) && is_native_row(signature->row))
        return share_rows(&step_rows, add_row(&step_rows, "{.kind = STEP_END}"));
    do {
        const char *target = equal(peek(&tokens, 1), "=") ? take(&tokens) : NULL;
        int parameter = target ? find_string(&signature->parameters, target) : -1;
        if (target) {
            expect(&tokens, "=");
            add_row(&step_rows, "{.kind = %s, .index = %d, .operand_count = 1}",
                    parameter < 0 ? "STEP_SET_TEMPORARY" : "STEP_SET_PARAMETER",
                    parameter < 0 ? (int)signature->temporaries.count : parameter);
        }
        read_term(signature, &tokens, "IdRef");
        if (target && parameter < 0)
            PUSH(arena, &signature->temporaries, target);
    } while (accept(&tokens, ";"));
    expect_end(&tokens);
    if (signature->temporaries.count > MOST_TEMPORARIES)
        fail("a lowering may have only %d temporaries", MOST_TEMPORARIES);
    add_row(&step_rows, "{.kind = STEP_END}");
    return share_rows(&step_rows, first);
}

static void read_where(Signature *signature)
{
    for (Tokens tokens = signature->row->clauses[WHERE]; !at_end(&tokens); accept(&tokens, ",")) {
        const char *name = take(&tokens);
        expect(&tokens, ":");
        add_variable(signature, name, &tokens);
    }
}

void read_function(const Row *row, Tokens head)
{
    Signature signature = {.row = row};
    read_where(&signature);
    const char *precision = accept(&head, "highp")     ? "HIGH"
                            : accept(&head, "mediump") ? "MEDIUM"
                            : accept(&head, "lowp")    ? "LOW"
                                                       : "NONE";
    const char *result = read_pattern(&signature, &head), *name = take(&head);
    uint32_t first_parameter = parameter_rows.rows.count;
    bool is_variadic = false;
    expect(&head, "(");
    for (; !accept(&head, ")"); accept(&head, ","))
        if (accept(&head, "..."))
            is_variadic = true;
        else
            read_parameter(&signature, &head);
    expect_end(&head);
    first_parameter = share_rows(&parameter_rows, first_parameter);
    uint32_t checks = read_checks(&signature), steps = read_lowering(&signature);

    Text classes = {0};
    APPEND(&classes, "%s", signature.classes.count ? "" : "0");
    for (uint32_t i = 0; i < signature.classes.count; i++) {
        if (!(signature.bound_variables >> i & 1))
            fail("no required parameter has the type '%s', so nothing can bind it", signature.variables.items[i]);
        APPEND(&classes, "%s, ", signature.classes.items[i]);
    }
    uint32_t index = add_word_row(
        name, LINK_FUNCTION,
        ".name = %u, .result = %s, .precision = PRECISION_%s, .parameters = %u, .parameter_count = %u, "
        ".required_count = %u, .is_variadic = %d, .classes = {%s}, .checks = %u, .steps = %u, .availability = %u, "
        ".declares = %u, .traits = %s",
        text_offset(name), result, precision, first_parameter, signature.parameters.count, signature.required_count,
        is_variadic, classes.items, checks, steps, row_availability(row, 0), row_declares(row), row_traits(row));
    read_sentence(row, name, LINK_FUNCTION, index);
}

void print_functions(Text *out)
{
    print_table(out, &parameter_rows);
    print_table(out, &check_rows);
    print_table(out, &step_rows);
    print_table(out, &step_types);
    print_table(out, &step_operations);
    print_table(out, &step_numbers);
}
