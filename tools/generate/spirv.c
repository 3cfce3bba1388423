#include "tools/generate/spirv.h"

typedef struct {
    const char *name;
    const Json *instructions;
} InstructionSet;

static const char *grammar_folder;
static const Json *core;
static VECTOR(InstructionSet) sets;
static uint32_t needed_version;
static Strings extensions, enum_kinds, constants;

void add_spirv_extension(const char *name)
{
    add_string(&extensions, name + strlen("SPV_"));
}

void define_spirv_constant(const char *name, uint32_t value)
{
    add_string(&constants, arena_format(arena, "#define %s %uu", name, value));
}

void define_spirv_type(const char *name)
{
    add_string(&constants, arena_format(arena, "typedef unsigned %s;", name));
}

static void collect_extensions(const Json *entry)
{
    for (const Json *extension = json_items(entry, "extensions"); extension; extension = extension->next)
        add_spirv_extension(extension->text);
}

void load_spirv_grammars(const char *folder)
{
    core = read_json(arena_format(arena, "%s/spirv.core.grammar.json", folder));
    grammar_folder = folder;
}

const Json *core_grammar(void)
{
    return core;
}

static void collect_names(void)
{
    for (const Json *instruction = json_items(core, "instructions"); instruction; instruction = instruction->next)
        collect_extensions(instruction);
    for (const Json *kind = json_items(core, "operand_kinds"); kind; kind = kind->next) {
        if (json_member(kind, "enumerants"))
            add_string(&enum_kinds, json_text(kind, "kind"));
        for (const Json *enumerant = json_items(kind, "enumerants"); enumerant; enumerant = enumerant->next)
            collect_extensions(enumerant);
    }
    /* These only lift a rule or add an instruction set, so no entry of the grammar names them. */
    add_string(&extensions, "KHR_non_semantic_info");
    add_string(&extensions, "EXT_shader_atomic_float16_add");
}

void load_instruction_set(const char *name, const char *file)
{
    const Json *grammar = read_json(arena_format(arena, "%s/extinst.%s.grammar.json", grammar_folder, file));
    PUSH(arena, &sets, (InstructionSet){name, json_items(grammar, "instructions")});
}

const Json *find_grammar_entry(const Json *entry, const char *key, const char *name)
{
    for (; entry; entry = entry->next) {
        if (equal(json_text(entry, key), name))
            return entry;
        for (const Json *alias = json_items(entry, "aliases"); alias; alias = alias->next)
            if (equal(alias->text, name))
                return entry;
    }
    return NULL;
}

static const Json *find_core_instruction(const char *name)
{
    return find_grammar_entry(json_items(core, "instructions"), "opname", arena_format(arena, "Op%s", name));
}

static const Json *find_enumerant(const char *kind, const char *name)
{
    const Json *entry = find_grammar_entry(json_items(core, "operand_kinds"), "kind", kind);
    const Json *enumerant = entry ? find_grammar_entry(json_items(entry, "enumerants"), "enumerant", name) : NULL;
    if (!enumerant)
        fail("SPIR-V has no %s named '%s'", kind, name);
    return enumerant;
}

/* An extension makes it available in any version, and a capability in the first that has the capability. */
static uint32_t first_version(const Json *entry, bool is_capability)
{
    const char *version = json_text(entry, "version");
    const Json *capability = is_capability ? NULL : json_items(entry, "capabilities");
    if (json_items(entry, "extensions") || !*version || (!capability && equal(version, "None")))
        return 10;
    uint32_t first = capability ? UINT32_MAX : 10 + (uint32_t)(version[2] - '0');
    for (; capability; capability = capability->next) {
        uint32_t other = first_version(find_enumerant("Capability", capability->text), true);
        first = other < first ? other : first;
    }
    return first;
}

static void note_version(const Json *entry, bool is_capability)
{
    uint32_t version = first_version(entry, is_capability);
    needed_version = version > needed_version ? version : needed_version;
}

uint32_t take_needed_spirv_version(void)
{
    uint32_t version = needed_version;
    needed_version = 0;
    return version;
}

/* `set` stays as it is for a core instruction. */
static const Json *find_instruction(const char *name, const char **set)
{
    const Json *instruction = find_core_instruction(name);
    for (uint32_t i = 0; !instruction && i < sets.count; i++) {
        instruction = find_grammar_entry(sets.items[i].instructions, "opname", name);
        *set = sets.items[i].name;
    }
    if (!instruction)
        fail("'%s' is neither a SPIR-V opcode nor an extended instruction", name);
    return instruction;
}

const char *operation_named(const char *name)
{
    const char *set = NULL;
    const Json *instruction = find_instruction(name, &set);
    note_version(instruction, false);
    return set ? arena_format(arena, "EXTENDED(%s, %u)", set, json_number(instruction, "opcode"))
               : arena_format(arena, "%u", json_number(instruction, "opcode"));
}

static bool is_result_operand(const Json *operand)
{
    return strncmp(json_text(operand, "kind"), "IdResult", strlen("IdResult")) == 0;
}

const char *operand_kind_of(const char *operation, uint32_t position)
{
    const Json *instruction = find_core_instruction(operation);
    for (const Json *operand = instruction ? json_items(instruction, "operands") : NULL; operand;
         operand = operand->next)
        if (!is_result_operand(operand) && (position-- == 0 || equal(json_text(operand, "quantifier"), "*")))
            return json_text(operand, "kind");
    return "IdRef";
}

uint32_t enumerant_value(const char *kind, const char *name)
{
    note_version(find_enumerant(kind, name), equal(kind, "Capability"));
    return json_number(find_enumerant(kind, name), "value");
}

uint32_t enumerant_parameter_count(const char *kind, const char *name)
{
    uint32_t count = 0;
    for (const Json *parameter = json_items(find_enumerant(kind, name), "parameters"); parameter;
         parameter = parameter->next)
        count++;
    return count;
}

uint32_t spirv_extension_index(const char *name)
{
    int index = find_string(&extensions, name + strlen("SPV_"));
    if (index < 0)
        fail("the SPIR-V grammar does not mention %s", name);
    return (uint32_t)index;
}

static Table need_lists = {"uint16_t", "need_lists", {0}}, operand_rows = {"OperandRow", "operand_rows", {0}};
static Text pool;

/* Where any of several extensions would do, prefer Khronos's to a vendor's, because more drivers have it. */
static int preference(const char *name)
{
    return equal(name, "Kernel")                                ? 0
           : strstr(name, "NV")                                 ? 1
           : strncmp(name, "SPV_KHR_", strlen("SPV_KHR_")) == 0 ? 3
                                                                : 2;
}

/* Old grammars list a capability once for each of its names. */
static bool repeats_capability(const Json *first, const Json *item)
{
    while (first != item && find_enumerant("Capability", first->text) != find_enumerant("Capability", item->text))
        first = first->next;
    return first != item;
}

/* Returns the offset of a list that ends with END_OF_NEEDS; the empty list is at 0. */
static uint32_t add_need_list(const Json *first, bool of_capabilities)
{
    uint32_t start = need_lists.rows.count;
    for (int rank = 3; rank >= 0; rank--)
        for (const Json *item = first; item; item = item->next)
            if (preference(item->text) == rank && !(of_capabilities && repeats_capability(first, item)))
                add_row(&need_lists, "%u",
                        of_capabilities ? enumerant_value("Capability", item->text)
                                        : spirv_extension_index(item->text));
    add_row(&need_lists, "END_OF_NEEDS");
    return share_rows(&need_lists, start);
}

static const char *need_of(const Json *entry)
{
    const char *version = json_text(entry, "version");
    uint32_t capabilities = add_need_list(json_items(entry, "capabilities"), true);
    return arena_format(arena, "{%s, %u, %u}",
                        equal(version, "None") ? "NEVER_IN_CORE"
                        : *version             ? arena_format(arena, "1%c", version[2])
                                               : "10",
                        capabilities, add_need_list(json_items(entry, "extensions"), false));
}

static const char *operand_kind_constant(const char *kind)
{
    static const char *const special[][2] = {
        {"LiteralString", "STRING"},
        {"LiteralContextDependentNumber", "REST_LITERAL"},
        {"PairLiteralIntegerIdRef", "REST_LITERAL"}, /* a switch's cases, whose labels are not values */
        {"PairIdRefLiteralInteger", "REST_LITERAL"},
        {"PairIdRefIdRef", "ID"},
    };
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (equal(kind, special[i][0]))
            return special[i][1];
    return find_string(&enum_kinds, kind) >= 0 ? kind : strncmp(kind, "Id", 2) == 0 ? "ID" : "LITERAL";
}

/* Returns "first, count". */
static const char *add_operands(const Json *operand)
{
    uint32_t first = operand_rows.rows.count;
    for (; operand; operand = operand->next)
        if (!is_result_operand(operand))
            add_row(&operand_rows, "{OPERAND_%s, %d}", operand_kind_constant(json_text(operand, "kind")),
                    equal(json_text(operand, "quantifier"), "*"));
    uint32_t count = operand_rows.rows.count - first;
    return arena_format(arena, "%u, %u", share_rows(&operand_rows, first), count);
}

static bool is_id_operand(const Json *operand)
{
    return equal(operand_kind_constant(json_text(operand, "kind")), "ID");
}

/* Whether an enumerant of the operand's kind takes an id. */
static bool may_bring_ids(const Json *operand)
{
    const Json *kind = find_grammar_entry(json_items(core, "operand_kinds"), "kind", json_text(operand, "kind"));
    for (const Json *enumerant = json_items(kind, "enumerants"); enumerant; enumerant = enumerant->next)
        for (const Json *parameter = json_items(enumerant, "parameters"); parameter; parameter = parameter->next)
            if (is_id_operand(parameter))
                return true;
    return false;
}

/* An enumerant may bring operands of its own. */
void check_operand_count(const char *operation, uint32_t count)
{
    const char *set = NULL;
    uint32_t least = 0, most = 0;
    for (const Json *operand = json_items(find_instruction(operation, &set), "operands"); operand;
         operand = operand->next) {
        const char *quantifier = json_text(operand, "quantifier");
        least += !is_result_operand(operand) && !*quantifier;
        most += equal(quantifier, "*") || may_bring_ids(operand) ? UINT16_MAX : !is_result_operand(operand);
    }
    if (count < least || count > most)
        fail("'%s' takes at %s %u operands, but is given %u", operation, count < least ? "least" : "most",
             count < least ? least : most, count);
}

/* Whether it is a literal of exactly one word, which leaves the operands after it in known places. */
static bool is_one_word(const Json *operand)
{
    const char *name = json_text(operand, "kind");
    const Json *kind = find_grammar_entry(json_items(core, "operand_kinds"), "kind", name);
    bool is_enum = find_string(&enum_kinds, name) >= 0;
    for (const Json *enumerant = json_items(kind, "enumerants"); enumerant; enumerant = enumerant->next)
        is_enum &= !json_items(enumerant, "parameters");
    return !equal(json_text(operand, "quantifier"), "*") &&
           (is_enum || equal(name, "LiteralInteger") || equal(name, "LiteralExtInstInteger"));
}

/* Returns "literals, leading_ids, has_enumerants". OpDecorateId takes the decorations that have ids. */
static const char *shape_of(const Json *instruction)
{
    const char *name = json_text(instruction, "opname");
    bool is_literal_decoration = equal(name, "OpDecorate") || equal(name, "OpMemberDecorate");
    bool is_open = false, varies = equal(name, "OpSpecConstantOp"), has_enumerants = false;
    uint32_t position = 0, literals = 0;
    for (const Json *operand = json_items(instruction, "operands"); operand; operand = operand->next) {
        if (is_result_operand(operand))
            continue;
        if (is_id_operand(operand)) {
            varies |= is_open;
        } else if (is_one_word(operand)) {
            literals |= 1u << position;
        } else {
            varies |= !is_literal_decoration && may_bring_ids(operand);
            literals |= UINT32_MAX << position;
            is_open = true;
        }
        position += position < 31;
        has_enumerants |= find_string(&enum_kinds, json_text(operand, "kind")) >= 0;
    }
    return arena_format(arena, "%#x, %u, %d", varies ? 0 : literals, literals ? lowest_bit(literals) : UINT8_MAX,
                        has_enumerants);
}

/* Returns "class, effect". */
static const char *class_of(const Json *instruction, bool has_result)
{
    static const char *const classes[][3] = {
        {"Arithmetic", "ARITHMETIC", "PURE"},
        {"Conversion", "CONVERSION", "PURE"},
        {"Composite", "COMPOSITE", "PURE"},
        {"Bit", "BIT", "PURE"},
        {"Relational_and_Logical", "RELATIONAL", "PURE"},
        {"Image", "OTHER", "OBSERVES"},
        {"Derivative", "DERIVATIVE", "OBSERVES"},
        {"Non-Uniform", "OTHER", "CONVERGENT"},
        {"Group", "OTHER", "CONVERGENT"},
    };
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (has_result && equal(json_text(instruction, "class"), classes[i][0]))
            return arena_format(arena, "CLASS_%s, EFFECT_%s", classes[i][1], classes[i][2]);
    return "CLASS_OTHER, EFFECT_ACTS";
}

static void print_opcodes(Text *out)
{
    Table rows = {"OpcodeRow", "opcode_rows", {0}}, indices = {"uint16_t", "opcode_indices", {0}};
    add_row(&rows, "{0}");
    for (const Json *instruction = json_items(core, "instructions"); instruction; instruction = instruction->next) {
        const Json *operands = json_items(instruction, "operands");
        bool has_result = find_grammar_entry(operands, "kind", "IdResult");
        uint32_t row = add_row(
            &rows, "{%u, %d, %d, %s, %s, %s, %s}", add_to_pool(&pool, json_text(instruction, "opname")),
            find_grammar_entry(operands, "kind", "IdResultType") != NULL, has_result, class_of(instruction, has_result),
            add_operands(operands), shape_of(instruction), need_of(instruction));
        add_row(&indices, "[%u] = %u", json_number(instruction, "opcode"), row);
        indices.length = arena_format(arena, "%u", json_number(instruction, "opcode") + 1);
    }
    print_table(out, &rows);
    print_table(out, &indices);
    APPEND(out, "const uint32_t opcode_limit = sizeof opcode_indices / sizeof *opcode_indices;\n");
}

static void print_enumerants(Text *out)
{
    Table kinds = {"EnumKindRow", "enum_kind_rows", {0}, "OPERAND_COUNT"},
          rows = {"EnumerantRow", "enumerant_rows", {0}};
    for (const Json *kind = json_items(core, "operand_kinds"); kind; kind = kind->next) {
        uint32_t first = rows.rows.count, previous = 0;
        for (const Json *enumerant = json_items(kind, "enumerants"); enumerant; enumerant = enumerant->next) {
            uint32_t value = json_number(enumerant, "value");
            if (value < previous)
                fail("the enumerants of %s are not sorted, as the binary search needs", json_text(kind, "kind"));
            previous = value;
            add_row(&rows, "{%u, %u, %s, %s}", value, add_to_pool(&pool, json_text(enumerant, "enumerant")),
                    add_operands(json_items(enumerant, "parameters")), need_of(enumerant));
        }
        if (json_member(kind, "enumerants"))
            add_row(&kinds, "[OPERAND_%s] = {%u, %u, %d}", json_text(kind, "kind"), first, rows.rows.count - first,
                    equal(json_text(kind, "category"), "BitEnum"));
    }
    print_table(out, &kinds);
    print_table(out, &rows);
}

void write_spirv_tables(const char *folder)
{
    collect_names();
    Strings kinds = {0};
    static const char *const plain_kinds[] = {"ID", "LITERAL", "REST_LITERAL", "STRING"};
    for (size_t i = 0; i < COUNT_OF(plain_kinds); i++)
        add_string(&kinds, plain_kinds[i]);
    FOR_EACH(kind, &enum_kinds)
        add_string(&kinds, *kind);
    Text header = {0};
    APPEND(&header, "#pragma once\n");
    print_enum(&header, "OperandKind", "OPERAND", &kinds, 0);
    print_enum(&header, "SpirvExtension", "SPIRV_EXTENSION", &extensions, 0);
    FOR_EACH(constant, &constants)
        APPEND(&header, "%s\n", *constant);
    write_if_changed(folder, "spirv_names.h", &header);

    Text out = {0};
    APPEND(&out, "#include \"base/grammar.h\"\n");
    add_need_list(NULL, false);
    print_opcodes(&out);
    print_enumerants(&out);
    Table names = {"uint32_t", "spirv_extension_names", {0}};
    FOR_EACH(extension, &extensions)
        add_row(&names, "%u", add_to_pool(&pool, arena_format(arena, "SPV_%s", *extension)));
    print_table(&out, &names);
    print_table(&out, &need_lists);
    print_table(&out, &operand_rows);
    print_pool(&out, "grammar_text", &pool);
    write_if_changed(folder, "spirv_tables.c", &out);
}
