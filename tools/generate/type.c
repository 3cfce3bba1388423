/* 'type', 'generic' and 'class' rows. What a numeric or image type is follows from how its name is spelt. */
#include "sema/program/scalar.h"
#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

#define SCALAR_SPELLING(constant, name, prefix, width, category) {#constant, name, prefix},
static const struct {
    const char *constant, *name, *prefix;
} scalars[] = {SCALARS(SCALAR_SPELLING)};

typedef struct {
    const char *name;
    int index;
} Spelling;

typedef struct {
    const char *name;
    const Row *row;
    Tokens items;
} ClassRow;

typedef struct {
    uint32_t type, availability, predicate;
} Item;
typedef VECTOR(Item) Items;

static Table types = {"Type", "builtin_types", {0}}, class_items = {"ClassItem", "class_items", {0}};
static VECTOR(Spelling) spellings;
static VECTOR(ClassRow) classes;

static void add_numeric_types(void)
{
    for (int scalar = 0; scalar < SCALAR_COUNT; scalar++)
        for (int columns = 1; columns <= 4; columns++)
            for (int rows = 1; rows <= 4; rows++)
                add_row(&types,
                        "{.kind = TYPE_%s, .scalar = SCALAR_%s, .rows = %d, .columns = %d, .id = %u, .contains = %s(1u "
                        "<< SCALAR_%s), .scalar_count = %d}",
                        columns > 1 ? "MATRIX"
                        : rows > 1  ? "VECTOR"
                                    : "SCALAR",
                        scalars[scalar].constant, rows, columns, types.rows.count,
                        columns > 1 ? "CONTAINS_MATRIX | " : "", scalars[scalar].constant, rows * columns);
    add_row(&types, "{.kind = TYPE_ERROR, .id = %u}", types.rows.count);
    add_row(&types, "{.kind = TYPE_VOID, .id = %u, .name = %u}", types.rows.count, text_offset("void"));
    add_row(&types, "{.kind = TYPE_STRING, .id = %u, .name = %u}", types.rows.count, text_offset("string"));
    add_row(&types, "{.kind = TYPE_FUNCTION, .id = %u, .name = %u}", types.rows.count, text_offset("function"));
    PUSH(arena, &spellings, (Spelling){"function", FUNCTION_TYPE_INDEX});
    PUSH(arena, &spellings, (Spelling){"void", VOID_TYPE_INDEX});
    PUSH(arena, &spellings, (Spelling){"string", STRING_TYPE_INDEX});
}

static bool skip_prefix(const char **text, const char *prefix)
{
    bool matches = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += matches ? strlen(prefix) : 0;
    return matches;
}

static int shaped_index(int scalar, const char *shape)
{
    bool is_matrix = skip_prefix(&shape, "mat");
    if ((!is_matrix && !skip_prefix(&shape, "vec")) || *shape < '2' || *shape > '4')
        return -1;
    int first = *shape - '0', second = shape[1] == 'x' ? shape[2] - '0' : first;
    return NUMERIC_TYPE_INDEX(scalar, is_matrix ? first : 1, second);
}

static int numeric_index(const char *name)
{
    static const struct {
        const char *name, *prefix;
        int scalar;
    } sized[] = {{"int32_t", "i32", SCALAR_INT},
                 {"uint32_t", "u32", SCALAR_UINT},
                 {"float32_t", "f32", SCALAR_FLOAT},
                 {"float64_t", "f64", SCALAR_DOUBLE}};
    for (size_t i = 0; i < SCALAR_COUNT + COUNT_OF(sized); i++) {
        bool is_alias = i >= SCALAR_COUNT;
        int scalar = is_alias ? sized[i - SCALAR_COUNT].scalar : (int)i;
        if (equal(name, is_alias ? sized[i - SCALAR_COUNT].name : scalars[i].name))
            return NUMERIC_TYPE_INDEX(scalar, 1, 1);
        const char *shape = name;
        if (skip_prefix(&shape, is_alias ? sized[i - SCALAR_COUNT].prefix : scalars[i].prefix) &&
            shaped_index(scalar, shape) >= 0)
            return shaped_index(scalar, shape);
    }
    return -1;
}

/* The fields of a type such as 'usampler2DMSArray', or NULL if the name is not of that form. */
static const char *image_fields(const char *name)
{
    static const char *const roles[][3] = {{"sampler", "COMBINED", NULL},
                                           {"texture", "TEXTURE", NULL},
                                           {"image", "STORAGE", NULL},
                                           {"subpassInput", "SUBPASS", "SubpassData"}};
    static const char *const dimensions[][2] = {{"1D", "1D"}, {"2DRect", "Rect"}, {"2D", "2D"},
                                                {"3D", "3D"}, {"Cube", "Cube"},   {"Buffer", "Buffer"}};
    for (int scalar = 0; scalar < SCALAR_COUNT; scalar++)
        for (size_t role = 0; role < COUNT_OF(roles); role++) {
            const char *rest = name, *dimension = roles[role][2];
            if (!skip_prefix(&rest, scalars[scalar].prefix) || !skip_prefix(&rest, roles[role][0]))
                continue;
            for (size_t i = 0; i < COUNT_OF(dimensions) && !dimension; i++)
                dimension = skip_prefix(&rest, dimensions[i][0]) ? dimensions[i][1] : NULL;
            bool multisampled = skip_prefix(&rest, "MS"), arrayed = skip_prefix(&rest, "Array");
            bool shadow = skip_prefix(&rest, "Shadow");
            if (dimension && !*rest)
                return arena_format(
                    arena, ".kind = TYPE_IMAGE, .scalar = SCALAR_%s, .image = {IMAGE_%s, SpvDim%s, %d, %d, %d}",
                    scalars[scalar].constant, roles[role][1], dimension, arrayed, multisampled, shadow);
        }
    return NULL;
}

int builtin_type_index(const char *name)
{
    if (!types.rows.count)
        add_numeric_types();
    FOR_EACH(spelling, &spellings)
        if (equal(spelling->name, name))
            return spelling->index;
    return numeric_index(name);
}

bool is_scalar_type(int index)
{
    return index < ERROR_TYPE_INDEX && index % TYPES_PER_SCALAR == 0;
}

/* A handle is a uniform, unless its row says otherwise. */
static int add_opaque_type(const Row *row, const char *name, const char *fields)
{
    Tokens on = row->clauses[ON], descriptor = row->clauses[DESCRIPTOR];
    int index =
        (int)add_row(&types,
                     "{%s, .id = %u, .name = %u, .contains = CONTAINS_OPAQUE, .scalar_count = 1, .traits = %s, "
                     ".storage = QUALIFIER_%s, .descriptor = BINDING_%s, .declares = %u}",
                     fields, types.rows.count, text_offset(name), row_traits(row), at_end(&on) ? "uniform" : take(&on),
                     at_end(&descriptor) ? "COMBINED_SAMPLER" : upper_case(take(&descriptor)), row_declares(row));
    PUSH(arena, &spellings, (Spelling){name, index});
    return index;
}

/* As in the specification, 'gsampler2D' stands for sampler2D, isampler2D and usampler2D. */
static Strings expand_name(const char *name, bool is_image)
{
    Strings names = {0};
    if (name[0] != 'g' || !is_image) {
        add_string(&names, name);
        return names;
    }
    add_string(&names, name + 1);
    add_string(&names, arena_format(arena, "i%s", name + 1));
    add_string(&names, arena_format(arena, "u%s", name + 1));
    return names;
}

/* '=> sampler2D' is another type of that shape. 'TypeImage DIM' is an image that is read where the fragment is, and its
 * name begins as a vector's would. */
static const char *handle_fields(const Row *row, const char *name)
{
    Tokens arrow = row->clauses[ARROW];
    if (image_fields(peek(&arrow, 0)))
        return image_fields(take(&arrow));
    if (!accept(&arrow, "TypeImage"))
        return arena_format(arena, ".kind = TYPE_OPAQUE, .opcode = %s, .rules = %u", operation_named(take(&arrow)),
                            clause_hook(row, RULES, TYPE_RULES));
    return arena_format(arena, ".kind = TYPE_IMAGE, .scalar = SCALAR_%s, .image = {IMAGE_ATTACHMENT, %u}",
                        *name == 'i'   ? "INT"
                        : *name == 'u' ? "UINT"
                                       : "FLOAT",
                        enumerant_value("Dim", take(&arrow)));
}

static void read_type(const Row *row, const char *name)
{
    int index = builtin_type_index(name);
    Tokens arrow = row->clauses[ARROW];
    if (index < 0)
        index = add_opaque_type(row, name,
                                at_end(&arrow) && image_fields(name) ? image_fields(name) : handle_fields(row, name));
    add_word_row(name, LINK_KEYWORD, ".kind = KEYWORD_TYPE, .payload = %d, .availability = %u", index,
                 row_availability(row, 0));
}

/* 'gen<int8_t>' is the scalar and its vectors, and 'mat<float>' every spelling of its matrices. */
static void read_shaped_types(const Row *row, const char *shape, const char *scalar_name)
{
    int index = numeric_index(scalar_name);
    if (!is_scalar_type(index) || index < 0)
        fail("'%s' is not a scalar type", scalar_name);
    const char *prefix = scalars[index / TYPES_PER_SCALAR].prefix;
    if (!equal(scalar_name, scalars[index / TYPES_PER_SCALAR].name))
        prefix = arena_format(arena, "%c%.2s", scalar_name[0], scalar_name + strcspn(scalar_name, "36"));
    if (equal(shape, "gen"))
        read_type(row, scalar_name);
    for (int size = 2; size <= 4; size++) {
        read_type(row, arena_format(arena, "%s%s%d", prefix, equal(shape, "gen") ? "vec" : "mat", size));
        for (int rows = 2; rows <= 4 && equal(shape, "mat"); rows++)
            read_type(row, arena_format(arena, "%smat%dx%d", prefix, size, rows));
    }
}

void read_types(const Row *row, Tokens head)
{
    while (!at_end(&head)) {
        const char *word = take(&head);
        if (accept(&head, "<")) {
            do
                read_shaped_types(row, word, take(&head));
            while (!accept(&head, ">"));
            continue;
        }
        Strings names = expand_name(word, image_fields(word + 1) || equal(peek(&row->clauses[ARROW], 0), "TypeImage"));
        FOR_EACH(name, &names)
            read_type(row, *name);
    }
}

void read_generic(const Row *row, Tokens head)
{
    const char *name = take(&head);
    Tokens arrow = row->clauses[ARROW];
    const char *opcode = operation_named(take(&arrow));
    uint32_t lowering = lowering_hook(arrow, TYPE_LOWERINGS);
    builtin_type_index(name);
    int index = add_opaque_type(row, name,
                                arena_format(arena, ".kind = TYPE_GENERIC, .opcode = %s, .rules = %u, .lowering = %u",
                                             opcode, clause_hook(row, RULES, TYPE_RULES), lowering));
    add_word_row(name, LINK_KEYWORD, ".kind = KEYWORD_GENERIC_TYPE, .payload = %d, .availability = %u", index,
                 row_availability(row, 0));
}

void collect_class(const Row *row, Tokens head)
{
    const char *name = take(&head);
    expect(&head, ":");
    PUSH(arena, &classes, (ClassRow){name, row, head});
}

bool is_class(const char *name)
{
    FOR_EACH(class, &classes)
        if (equal(class->name, name))
            return true;
    return false;
}

static void read_items(Tokens *tokens, Items *items);

static void add_class_items(const char *name, Items *items)
{
    FOR_EACH(class, &classes) {
        if (!equal(class->name, name))
            continue;
        uint32_t first = items->count;
        Tokens tokens = class->items;
        read_items(&tokens, items);
        for (uint32_t i = first; i < items->count; i++)
            items->items[i].availability = row_availability(class->row, items->items[i].availability);
    }
}

static bool has_shape(const char *shape, uint32_t columns, uint32_t rows)
{
    if (equal(shape, "gen") || equal(shape, "vec"))
        return columns == 1 && (rows > 1 || equal(shape, "gen"));
    if (equal(shape, "mat") || equal(shape, "square"))
        return columns > 1 && (equal(shape, "mat") ? rows > 1 : rows == columns);
    if (shaped_index(0, shape) < 0)
        fail("'%s' is not a shape", shape);
    return shaped_index(0, shape) == (int)NUMERIC_TYPE_INDEX(0, columns, rows);
}

static void add_shaped_items(const char *shape, Tokens *tokens, Items *items)
{
    Items components = {0};
    read_items(tokens, &components);
    expect(tokens, ">");
    FOR_EACH(component, &components) {
        if (!is_scalar_type((int)component->type))
            fail("'%s<...>' takes only scalar types", shape);
        for (uint32_t i = 0; i < TYPES_PER_SCALAR; i++)
            if (has_shape(shape, i / 4 + 1, i % 4 + 1))
                PUSH(arena, items, (Item){component->type + i, component->availability, 0});
    }
}

static void read_items(Tokens *tokens, Items *items)
{
    while (!at_end(tokens) && !strchr(",>", *peek(tokens, 0))) {
        const char *word = take(tokens);
        if (equal(word, "any") && accept(tokens, "<")) {
            PUSH(arena, items, (Item){ERROR_TYPE_INDEX, 0, hook_index(PREDICATES, take(tokens))});
            expect(tokens, ">");
        } else if (accept(tokens, "<")) {
            add_shaped_items(word, tokens, items);
        } else if (is_class(word)) {
            add_class_items(word, items);
        } else {
            Strings names = expand_name(word, builtin_type_index(word + 1) >= 0);
            FOR_EACH(name, &names) {
                if (builtin_type_index(*name) < 0)
                    fail("'%s' is neither a type nor a class", *name);
                PUSH(arena, items, (Item){(uint32_t)builtin_type_index(*name), 0, 0});
            }
        }
    }
}

uint32_t read_class_list(Tokens *tokens)
{
    if (!class_items.rows.count)
        add_row(&class_items, "{0}");
    Items items = {0};
    read_items(tokens, &items);
    if (!items.count)
        fail("a class needs at least one type");
    uint32_t first = class_items.rows.count;
    FOR_EACH(item, &items)
        add_row(&class_items, "{%u, %u, %u, %d}", item->type, item->availability, item->predicate,
                item == &LAST(&items));
    return share_rows(&class_items, first);
}

void print_types(Text *out)
{
    print_table(out, &types);
    print_table(out, &class_items);
    APPEND(out, "const uint32_t builtin_type_count = %u;\n", types.rows.count);
}
