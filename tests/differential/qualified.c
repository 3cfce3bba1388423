/* Writes a qualified program, and works out its model on the way. Every assignment adds to its variable and every
 * variable reaches an output, so no probe is dead, and what flows into a variable stays there. */
#include "tests/differential/qualified.h"

#include "tests/differential/generator.h"

enum { MOST_VARIABLES = 63, ASSERTION = MOST_VARIABLES, STATEMENTS = 14, DEPTH = 3 };

/* A bit for each probe, or for each variable. Among variables, the bit ASSERTION stands for a 'nonuniformEXT'. */
typedef uint64_t Set;
#define BIT(index) ((Set)1 << (index))

typedef struct {
    Set probes, variables;
    Set varies_with; /* the variables, but for those behind a subgroup broadcast or a texture */
} Origins;

typedef struct {
    const char *text;
    bool is_relaxed, is_nonuniform;
    Set operands; /* the probes that it is surely computed from */
    Origins origins;
} Value;

typedef struct {
    Value value;
    Scalar scalar;
    unsigned index;
    bool is_array, is_precise;
} Holder;

typedef struct {
    const char *name;
    bool is_coherent, is_volatile;
} Reference;

typedef struct {
    Generator random;
    Arena *arena;
    QualifiedProgram *program;
    Text globals, *code;
    Holder holders[MOST_VARIABLES];
    unsigned holder_count, global_count, reference_count, function_count;
    VECTOR(Holder *) scope;
    VECTOR(Reference) references;
    Origins indices[MOST_PROBES];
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
    return writer->program->probe_count < MOST_PROBES - 4 * DEPTH && writer->holder_count < MOST_VARIABLES - 4 * DEPTH;
}

/* Variables */

/* Returns its qualifiers and type in `declaration`. */
static Holder *new_holder(Writer *writer, Scalar scalar, bool may_be_nonuniform, const char **declaration)
{
    unsigned index = writer->holder_count++;
    Holder *holder = &writer->holders[index];
    *holder = (Holder){{FORMAT("v%u", index), CHANCE(45)}, scalar, index};
    holder->is_precise = scalar == FLOAT && CHANCE(12);
    holder->value.is_nonuniform = may_be_nonuniform && CHANCE(10);
    holder->value.origins.varies_with = holder->value.is_nonuniform ? BIT(ASSERTION) : 0;
    *declaration =
        FORMAT("%s%s%s %s", holder->is_precise ? "precise " : "", holder->value.is_nonuniform ? "nonuniformEXT " : "",
               holder->value.is_relaxed ? "mediump" : "highp", scalars[scalar].name);
    return holder;
}

static void flow_into(Holder *holder, Value value)
{
    holder->value.operands |= value.operands;
    holder->value.origins = join_origins(holder->value.origins, value.origins);
}

static Value read_holder(Writer *writer, const Holder *holder, int depth)
{
    Value value = holder->value;
    value.origins = (Origins){0, BIT(holder->index), BIT(holder->index)};
    if (!holder->is_array)
        return value;
    Value index = depth > 0 ? random_value(writer, INT, depth - 1) : (Value){"count"};
    return picked_by(FORMAT("%s[%s]", value.text, index.text), value, index);
}

static Holder *random_holder(Writer *writer, Scalar scalar)
{
    Holder *holder = PICK(&writer->random, &writer->scope);
    return holder->scalar == scalar ? holder : random_holder(writer, scalar);
}

static void add_global(Writer *writer, Scalar scalar, unsigned form)
{
    const char *type;
    Holder *holder = new_holder(writer, scalar, form == 0, &type);
    const char *name = holder->value.text;
    holder->is_array = form == 1 || form == 2;
    if (form == 0)
        WRITE(&writer->globals, "%s %s = %s(count);\n", type, name, scalars[scalar].name);
    else if (form == 1)
        WRITE(&writer->globals, "shared %s %s[8];\n", type, name);
    else if (form == 2)
        WRITE(&writer->globals, "layout(binding = %u) buffer B%s { %s %s[]; };\n", 1 + (scalar == INT), name, type,
              name);
    else
        WRITE(&writer->globals, "struct S%s { mediump float other; %s m; };\nshared S%s %s;\n", name, type, name, name);
    holder->value.text = form == 3 ? FORMAT("%s.m", name) : name;
    PUSH(writer->arena, &writer->scope, holder);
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
    /* Neither arm may see what the other assigns, so one assigns nothing, and is modelled first. */
    Value condition = random_value(writer, INT, depth), second = random_value(writer, scalar, 0);
    Value first = random_value(writer, scalar, depth);
    /* Arms that are one value would leave the condition dead. */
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
    Holder *parameter = new_holder(writer, scalar, true, &parameter_type),
           *result = new_holder(writer, scalar, true, &result_type);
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
    flow_into(result, join(NULL, value, read_holder(writer, parameter, 0)));
    unsigned number = writer->function_count++;
    WRITE(&writer->globals, "%s f%u(%s %s, %s)\n{\n%sreturn %s + %s;\n}\n", result_type, number, parameter_type,
          parameter->value.text, reference, body.items, value.text, parameter->value.text);
    writer->code = caller.code;
    writer->scope = caller.scope;
    writer->references = caller.references;

    value = read_holder(writer, result, 0);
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
        return read_holder(writer, random_holder(writer, scalar), depth);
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
    Holder *target = random_holder(writer, scalar);
    unsigned choice = below(&writer->random, 6);
    const char *head = choice == 0 ? "if (count > 5) " : choice == 1 ? "for (int i = 0; i < count; i++) " : "";
    if (choice == 2 && has_room(writer))
        WRITE(writer->code, "%s = float(count);\n", probed_member(writer, PROBE_STORE));
    Value value = random_value(writer, scalar, depth);
    WRITE(writer->code, "%s%s%s += %s;\n", head, target->value.text, target->is_array ? "[count]" : "", value.text);
    flow_into(target, value);
}

static void declare_local(Writer *writer)
{
    Scalar scalar = CHANCE(60) ? FLOAT : INT;
    Value value = random_value(writer, scalar, DEPTH);
    const char *type, *reference;
    Holder *holder = new_holder(writer, scalar, true, &type);
    holder->is_array = CHANCE(25);
    if (holder->is_array)
        WRITE(writer->code, "%s %s[2] = {%s, count};\n", type, holder->value.text, value.text);
    else
        WRITE(writer->code, "%s %s = %s;\n", type, holder->value.text, value.text);
    flow_into(holder, value);
    PUSH(writer->arena, &writer->scope, holder);
    PUSH(writer->arena, &writer->references, new_reference(writer, &reference));
    WRITE(writer->code, "%s = cells;\n", reference);
}

/* The model */

/* Adds the origins of each variable among them, until no more come. */
static Origins close_origins(const Writer *writer, Origins origins)
{
    for (unsigned round = 0; round < writer->holder_count; round++)
        for (unsigned i = 0; i < writer->holder_count; i++) {
            Origins own = writer->holders[i].value.origins;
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
    for (const Holder *holder = writer->holders; holder < writer->holders + writer->holder_count; holder++) {
        must |= holder->is_precise ? holder->value.operands : 0;
        precise |= holder->is_precise ? BIT(holder->index) : 0;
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
    FOR_EACH(holder, &writer->scope)
        WRITE(&body, "results[%u] = %s;\n", (*holder)->index, read_holder(writer, *holder, 0).text);
    settle_expectations(writer);
    writer->program->shader =
        (ShaderText){arena, FORMAT("%svoid main()\n{\n%s}\n", writer->globals.items, body.items), 1 + seed % 2};
    return writer->program;
}
