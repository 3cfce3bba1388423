/* Writes the program that qualified.h describes, and works out what each probe must carry on the way. Every
 * assignment is a +=, and every variable reaches an output. So no probe is dead, and nothing that flows into a
 * variable is overwritten. */
#include "tests/differential/qualified.h"

#include "tests/differential/generator.h"

enum { MOST_VARIABLES = 63, ASSERTION = MOST_VARIABLES, STATEMENTS = 14, DEPTH = 3 };

/* A bit for each probe, or for each variable. Among variables, the bit ASSERTION stands for a 'nonuniformEXT'. */
typedef uint64_t Set;
#define BIT(index) ((Set)1 << (index))

/* The probes and variables that a value may depend on. */
typedef struct {
    Set probes, variables;
    Set varies_with; /* those that could make it nonuniform: not the ones behind a subgroup broadcast or a texture */
} Origins;

typedef struct {
    const char *text;
    bool is_relaxed, is_nonuniform;
    Set operands; /* the probes that it is surely computed from */
    Origins origins;
} Value;

/* A variable, parameter or function result, with everything that has flowed into it. */
typedef struct {
    Value value;
    Scalar scalar;
    unsigned index;
    bool is_array, is_precise;
} TrackedVariable;

typedef struct {
    const char *name;
    bool is_coherent, is_volatile;
} Reference;

typedef struct {
    Generator random;
    Arena *arena;
    QualifiedProgram *program;
    Text globals, *code;
    TrackedVariable variables[MOST_VARIABLES];
    unsigned variable_count, global_count, reference_count, function_count;
    VECTOR(TrackedVariable *) scope;
    VECTOR(Reference) references;
    Origins indices[MOST_PROBES];
    Origins conditions; /* of the ?: around the code being written */
    bool has_vulkan_model;
} Writer;

#define CHANCE(percent) chance(&writer->random, percent)
#define FORMAT(...) arena_format(writer->arena, __VA_ARGS__)
#define WRITE(text, ...) text_format(writer->arena, text, __VA_ARGS__)

static Value random_value(Writer *writer, Scalar scalar, int depth);

static Origins join_origins(Origins a, Origins b)
{
    return (Origins){a.probes | b.probes, a.variables | b.variables, a.varies_with | b.varies_with};
}

/* The result of an operator. */
static Value join(const char *text, Value a, Value b)
{
    return (Value){text, a.is_relaxed && b.is_relaxed, a.is_nonuniform || b.is_nonuniform, a.operands | b.operands,
                   join_origins(a.origins, b.origins)};
}

/* An index or a condition picks a value, without being part of its arithmetic or of its precision. */
static Value picked_by(const char *text, Value value, Value chooser)
{
    chooser.is_relaxed = true;
    chooser.operands = 0;
    return join(text, value, chooser);
}

static Probe *add_probe(Writer *writer, ProbeKind kind, unsigned *number)
{
    *number = writer->program->probe_count++;
    writer->program->probes[*number].kind = kind;
    return &writer->program->probes[*number];
}

static bool has_room(const Writer *writer)
{
    return writer->program->probe_count < MOST_PROBES - 4 * DEPTH &&
           writer->variable_count < MOST_VARIABLES - 4 * DEPTH;
}

/* Variables */

/* Returns its qualifiers and type in `declaration`. */
static TrackedVariable *new_tracked_variable(Writer *writer, Scalar scalar, bool may_be_nonuniform,
                                             const char **declaration)
{
    unsigned index = writer->variable_count++;
    TrackedVariable *variable = &writer->variables[index];
    *variable = (TrackedVariable){{FORMAT("v%u", index), CHANCE(45)}, scalar, index};
    variable->is_precise = scalar == FLOAT && CHANCE(12);
    variable->value.is_nonuniform = may_be_nonuniform && CHANCE(10);
    variable->value.origins.varies_with = variable->value.is_nonuniform ? BIT(ASSERTION) : 0;
    *declaration = FORMAT("%s%s%s %s", variable->is_precise ? "precise " : "",
                          variable->value.is_nonuniform ? "nonuniformEXT " : "",
                          variable->value.is_relaxed ? "mediump" : "highp", scalars[scalar].name);
    return variable;
}

static void flow_into(TrackedVariable *variable, Value value)
{
    variable->value.operands |= value.operands;
    variable->value.origins = join_origins(variable->value.origins, value.origins);
}

static Value read_variable(Writer *writer, const TrackedVariable *variable, int depth)
{
    Value value = variable->value;
    value.origins = (Origins){0, BIT(variable->index), BIT(variable->index)};
    if (!variable->is_array)
        return value;
    Value index = depth > 0 ? random_value(writer, INT, depth - 1) : (Value){"count"};
    return picked_by(FORMAT("%s[%s]", value.text, index.text), value, index);
}

static TrackedVariable *pick_variable(Writer *writer, Scalar scalar)
{
    TrackedVariable *variable = PICK(&writer->random, &writer->scope);
    return variable->scalar == scalar ? variable : pick_variable(writer, scalar);
}

static void add_global(Writer *writer, Scalar scalar, unsigned form)
{
    const char *type;
    TrackedVariable *variable = new_tracked_variable(writer, scalar, form == 0, &type);
    const char *name = variable->value.text;
    variable->is_array = form == 1 || form == 2;
    if (form == 0)
        WRITE(&writer->globals, "%s %s = %s(count);\n", type, name, scalars[scalar].name);
    else if (form == 1)
        WRITE(&writer->globals, "shared %s %s[8];\n", type, name);
    else if (form == 2)
        WRITE(&writer->globals, "layout(binding = %u) buffer B%s { %s %s[]; };\n", 1 + (scalar == INT), name, type,
              name);
    else
        WRITE(&writer->globals, "struct S%s { mediump float other; %s m; };\nshared S%s %s;\n", name, type, name, name);
    variable->value.text = form == 3 ? FORMAT("%s.m", name) : name;
    PUSH(writer->arena, &writer->scope, variable);
}

/* References */

static Reference new_reference(Writer *writer, const char **declaration)
{
    Reference reference = {FORMAT("r%u", writer->reference_count++), writer->has_vulkan_model && CHANCE(35)};
    reference.is_volatile = CHANCE(25);
    *declaration = FORMAT("%s%sCells %s", reference.is_coherent ? "coherent " : "",
                          reference.is_volatile ? "volatile " : "", reference.name);
    return reference;
}

static const char *probed_member(Writer *writer, ProbeKind kind)
{
    unsigned number;
    Probe *probe = add_probe(writer, kind, &number);
    Reference reference = PICK(&writer->random, &writer->references);
    bool is_coherent = writer->has_vulkan_model && (reference.is_coherent || reference.is_volatile);
    probe->coherent = (Expectation){is_coherent, is_coherent};
    probe->is_volatile = (Expectation){reference.is_volatile, reference.is_volatile};
    return FORMAT("%s%s.m%u", reference.name, CHANCE(25) ? "[count]" : "", number);
}

/* Expressions. Each takes the scalar of its result, and those with probes give a float. */

static Value product(Writer *writer, int depth)
{
    Value value = random_value(writer, FLOAT, depth);
    unsigned number;
    add_probe(writer, PROBE_PRODUCT, &number)->relaxed = (Expectation){value.is_relaxed, value.is_relaxed};
    value.text = FORMAT("(%s * %u.0)", value.text, FIRST_FACTOR + number);
    value.operands |= BIT(number);
    value.origins.probes |= BIT(number);
    return value;
}

static Value fetch(Writer *writer, int depth)
{
    Value index = random_value(writer, INT, depth);
    unsigned number;
    add_probe(writer, PROBE_DESCRIPTOR, &number)->nonuniform.must = index.is_nonuniform;
    writer->indices[number] = index.origins;
    Value texel = {FORMAT("texelFetch(maps%u[%s], ivec2(0), 0).x", number, index.text), CHANCE(40)};
    texel.origins = (Origins){index.origins.probes, index.origins.variables};
    WRITE(&writer->globals, "layout(binding = %u) uniform %s sampler2D maps%u[];\n", FIRST_PROBED_BINDING + number,
          texel.is_relaxed ? "mediump" : "highp", number);
    return texel;
}

static Value conditional(Writer *writer, Scalar scalar, int depth)
{
    /* The model must not let one arm see what the other assigns. So the second arm, at depth 0, assigns nothing,
     * and is generated first. */
    Value condition = random_value(writer, INT, depth), second = random_value(writer, scalar, 0);
    Origins outer = writer->conditions;
    writer->conditions = join_origins(outer, condition.origins);
    Value first = random_value(writer, scalar, depth);
    writer->conditions = outer;
    /* The addition keeps the arms different. If they were the same value, the condition would be dead. */
    return picked_by(
        FORMAT("(%s > 3 ? %s : %s + %s(count))", condition.text, first.text, second.text, scalars[scalar].name),
        join(NULL, join(NULL, first, second), (Value){0}), condition);
}

static void write_statement(Writer *writer, int depth);

/* Each function has one call, so the model need not tell calls apart. */
static Value call(Writer *writer, Scalar scalar, int depth)
{
    Value argument = random_value(writer, scalar, depth);
    const char *parameter_type, *result_type, *reference;
    TrackedVariable *parameter = new_tracked_variable(writer, scalar, true, &parameter_type),
                    *result = new_tracked_variable(writer, scalar, true, &result_type);
    flow_into(parameter, argument);

    Writer caller = *writer;
    Text body = {0};
    writer->code = &body;
    writer->scope.capacity = writer->scope.count = writer->global_count;
    writer->references.capacity = writer->references.count = 1;
    PUSH(writer->arena, &writer->scope, parameter);
    PUSH(writer->arena, &writer->references, new_reference(writer, &reference));
    write_statement(writer, depth);
    Value value = random_value(writer, scalar, depth);
    flow_into(result, join(NULL, value, read_variable(writer, parameter, 0)));
    unsigned number = writer->function_count++;
    WRITE(&writer->globals, "%s f%u(%s %s, %s)\n{\n%sreturn %s + %s;\n}\n", result_type, number, parameter_type,
          parameter->value.text, reference, body.items, value.text, parameter->value.text);
    writer->code = caller.code;
    writer->scope = caller.scope;
    writer->references = caller.references;

    value = read_variable(writer, result, 0);
    value.text = FORMAT("f%u(%s, cells)", number, argument.text);
    return value;
}

static Value applied(Writer *writer, const char *before, Value value, const char *after)
{
    value.text = FORMAT("%s%s%s", before, value.text, after);
    return value;
}

static Value float_value(Writer *writer, int depth)
{
    unsigned choice = below(&writer->random, 8);
    if (choice < 4)
        return product(writer, depth);
    if (choice < 6)
        return fetch(writer, depth);
    if (choice < 7) {
        const char *member = probed_member(writer, PROBE_LOAD);
        return (Value){FORMAT("(%s - %s)", member, member)};
    }
    Value value = applied(writer, "float(double(", random_value(writer, FLOAT, depth), "))");
    value.is_relaxed = value.is_nonuniform = false;
    return value;
}

static Value integer_value(Writer *writer, int depth)
{
    unsigned choice = below(&writer->random, 4);
    Value value = random_value(writer, choice ? INT : FLOAT, depth);
    value.is_nonuniform = choice > 1;
    value.origins.varies_with = choice == 1 ? 0 : value.origins.varies_with | (choice > 1 ? BIT(ASSERTION) : 0);
    value.operands = 0;
    return applied(writer, choice > 1 ? "nonuniformEXT(" : choice ? "subgroupBroadcastFirst(" : "int(", value, ")");
}

static Value random_value(Writer *writer, Scalar scalar, int depth)
{
    unsigned choice = depth-- > 0 && has_room(writer) ? below(&writer->random, 12) : 0;
    if (choice < 3)
        return read_variable(writer, pick_variable(writer, scalar), depth);
    if (choice < 5) {
        Value left = random_value(writer, scalar, depth), right = random_value(writer, scalar, depth);
        return join(FORMAT("(%s + %s)", left.text, right.text), left, right);
    }
    if (choice < 7)
        return (choice == 5 ? conditional : call)(writer, scalar, depth);
    return (scalar == FLOAT ? float_value : integer_value)(writer, depth);
}

/* Statements */

static void write_statement(Writer *writer, int depth)
{
    Scalar scalar = CHANCE(65) ? FLOAT : INT;
    TrackedVariable *target = pick_variable(writer, scalar);
    unsigned choice = below(&writer->random, 6);
    const char *head = choice == 0 ? "if (count > 5) " : choice == 1 ? "for (int i = 0; i < count; i++) " : "";
    if (choice == 2 && has_room(writer))
        WRITE(writer->code, "%s = float(count);\n", probed_member(writer, PROBE_STORE));
    Value value = random_value(writer, scalar, depth);
    WRITE(writer->code, "%s%s%s += %s;\n", head, target->value.text, target->is_array ? "[count]" : "", value.text);
    /* In a call under ?:, the condition decides whether the assignment happens. */
    value.origins = join_origins(value.origins, writer->conditions);
    flow_into(target, value);
}

static void declare_local(Writer *writer)
{
    Scalar scalar = CHANCE(60) ? FLOAT : INT;
    Value value = random_value(writer, scalar, DEPTH);
    const char *type, *reference;
    TrackedVariable *variable = new_tracked_variable(writer, scalar, true, &type);
    variable->is_array = CHANCE(25);
    if (variable->is_array)
        WRITE(writer->code, "%s %s[2] = {%s, count};\n", type, variable->value.text, value.text);
    else
        WRITE(writer->code, "%s %s = %s;\n", type, variable->value.text, value.text);
    flow_into(variable, value);
    PUSH(writer->arena, &writer->scope, variable);
    PUSH(writer->arena, &writer->references, new_reference(writer, &reference));
    WRITE(writer->code, "%s = cells;\n", reference);
}

/* The model */

/* The transitive closure: adds the origins of each variable in the set, until no more come. */
static Origins close_origins(const Writer *writer, Origins origins)
{
    for (unsigned round = 0; round < writer->variable_count; round++)
        for (unsigned i = 0; i < writer->variable_count; i++) {
            Origins own = writer->variables[i].value.origins;
            if (origins.variables & BIT(i))
                origins = join_origins(origins, (Origins){own.probes, own.variables});
            if (origins.varies_with & BIT(i))
                origins.varies_with |= own.varies_with;
        }
    return origins;
}

static void settle_expectations(Writer *writer)
{
    Set must = 0, precise = 0;
    for (const TrackedVariable *variable = writer->variables; variable < writer->variables + writer->variable_count;
         variable++) {
        must |= variable->is_precise ? variable->value.operands : 0;
        precise |= variable->is_precise ? BIT(variable->index) : 0;
    }
    Set may = close_origins(writer, (Origins){0, precise}).probes;
    for (unsigned i = 0; i < writer->program->probe_count; i++) {
        Probe *probe = &writer->program->probes[i];
        probe->precise = (Expectation){must & BIT(i), may & BIT(i)};
        probe->nonuniform.may = close_origins(writer, writer->indices[i]).varies_with & BIT(ASSERTION);
    }
}

static void write_preamble(Writer *writer)
{
    Text *text = &writer->globals;
    WRITE(text,
          "#version 460\n#extension GL_EXT_nonuniform_qualifier : require\n#extension GL_EXT_buffer_reference2 : "
          "require\n"
          "#extension GL_KHR_shader_subgroup_ballot : require\n%slayout(buffer_reference) buffer Cells {",
          writer->has_vulkan_model ? "#pragma use_vulkan_memory_model\n" : "");
    for (unsigned i = 0; i < MOST_PROBES; i++)
        WRITE(text, " float m%u;", i);
    const char *member;
    Reference reference = new_reference(writer, &member);
    PUSH(writer->arena, &writer->references, reference);
    WRITE(text,
          " };\nlayout(push_constant) uniform Push { Cells cells; %s; int count; };\n"
          "layout(binding = 0) buffer Results { float results[]; };\n",
          member);
    for (unsigned i = 0; i < 8; i++)
        add_global(writer, i % 2 ? INT : FLOAT, i / 2);
    writer->global_count = writer->scope.count;
}

const QualifiedProgram *generate_qualified_program(Arena *arena, uint64_t seed)
{
    Text body = {0};
    Writer *writer = NEW(arena, Writer);
    writer->random.random_state = seed;
    writer->arena = arena;
    writer->program = NEW(arena, QualifiedProgram);
    writer->code = &body;
    writer->has_vulkan_model = CHANCE(50);
    write_preamble(writer);
    for (unsigned i = 0; i < STATEMENTS && has_room(writer); i++)
        if (CHANCE(40))
            declare_local(writer);
        else
            write_statement(writer, DEPTH);
    FOR_EACH(variable, &writer->scope)
        WRITE(&body, "results[%u] = %s;\n", (*variable)->index, read_variable(writer, *variable, 0).text);
    settle_expectations(writer);
    writer->program->shader =
        (ShaderText){arena, FORMAT("%svoid main()\n{\n%s}\n", writer->globals.items, body.items), 1 + seed % 2};
    return writer->program;
}
