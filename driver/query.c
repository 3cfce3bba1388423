/* The text of 'glslang -q'. Like OpenGL's own queries it lists what is active: each part of a uniform that the code
 * reaches, in the order of first use. An array's size is as much of it as the indices need. */
#include "base/limit.h"
#include "driver/declaration.h"
#include "driver/library.h"
#include "sema/interface/stage_variable.h"
#include "sema/program/walk.h"

typedef enum { UNIFORMS, UNIFORM_BLOCKS, BUFFER_VARIABLES, BUFFER_BLOCKS, INPUTS, OUTPUTS, LIST_COUNT } ListName;

enum { NONE = -1 };

typedef glslcc_query_entry Entry;

typedef struct {
    VECTOR(Entry *) entries;
    Map by_name;
} List;

typedef struct {
    Context *context;
    unsigned flags;
    uint32_t stage_bit;
    bool lists_inputs, lists_outputs;
    List lists[LIST_COUNT];
    VECTOR(const Expression *) steps; /* of the access being listed: for a.b[i], '[i]' and then '.b' */
    const Variable *variable;         /* that it starts from */
    Map listed;                       /* the inputs and outputs that have their entries */
    uint32_t work;
    DeclarationCache cache;
} Query;

/* A uniform, or a member or element of one. Structs and arrays of them are split until each part can have an entry. */
typedef struct {
    const char *name;
    const Type *type;
    LayoutRule rule;
    int64_t offset; /* NONE outside blocks */
    int64_t block, binding;
    uint64_t top_stride;
    ListName list;
    int64_t top_size;
    bool is_active, is_top_of_buffer;
    bool omits_indices;   /* as glslang does in a block, by default, up to the first index that is no constant */
    const Member *member; /* the innermost that leads to it */
} Part;

static Entry *add_entry(Query *query, ListName name, Entry entry, Declared declared)
{
    Context *context = query->context;
    List *list = &query->lists[name];
    MapKey key = {intern(context, entry.name)->id, 0};
    Entry *known = map_find(&list->by_name, key);
    if (!known) {
        known = arena_copy(context->arena, &entry, sizeof entry);
        if (query->flags & GLSLCC_QUERY_DECLARATIONS)
            known->declaration = describe_declaration(&query->cache, declared);
        if (name == UNIFORM_BLOCKS || name == BUFFER_BLOCKS)
            known->index = list->entries.count;
        map_store(context->arena, &list->by_name, key, known);
        PUSH(context->arena, &list->entries, known);
    }
    known->size = entry.size > known->size ? entry.size : known->size;
    known->stages |= entry.stages;
    return known;
}

static void count_work(Query *query)
{
    if (++query->work > LIMIT_REFLECTED_MEMBERS)
        report_fatal(query->context, NO_RANGE, "reflection would list more than the limit of %d members",
                     LIMIT_REFLECTED_MEMBERS);
}

/* Uniforms */

static bool has_parts(const Type *type)
{
    return type->kind == TYPE_STRUCT ||
           (type->kind == TYPE_ARRAY && (type->element->kind == TYPE_STRUCT || type->element->kind == TYPE_ARRAY));
}

static uint64_t stride_of(const Query *query, const Part *part)
{
    if (part->type->kind != TYPE_ARRAY)
        return 0;
    if (part->type->contains & CONTAINS_OPAQUE)
        return sizeof(uint32_t) * part->type->element->scalar_count;
    return measure_type(query->context->arena, part->type,
                        part->rule.packing ? part->rule : (LayoutRule){PACKING_STD430})
        .stride;
}

static Part member_part(const Query *query, Part part, uint32_t index)
{
    Structure *structure = part.type->structure;
    const Member *member = &structure->members.items[index];
    part.name = *part.name ? arena_join(query->context->arena, part.name, ".", member->name->text) : member->name->text;
    if (part.offset != NONE)
        part.offset += (int64_t)lay_out_struct(query->context->arena, structure, part.rule)->offsets[index];
    part.omits_indices |= structure->is_block && !(query->flags & GLSLCC_QUERY_STRICT_ARRAY_SUFFIX);
    part.is_top_of_buffer = structure->is_block && structure->qualifiers.storage == QUALIFIER_buffer;
    if (part.is_top_of_buffer)
        part.top_size = member->type->kind == TYPE_ARRAY && query->flags & GLSLCC_QUERY_STRICT_ARRAY_SUFFIX
                            ? member->type->length
                            : 1;
    part.rule = member_rule(member, part.rule);
    part.member = member;
    part.type = member->type;
    part.top_stride = part.top_stride ? part.top_stride : stride_of(query, &part);
    return part;
}

static Part element_part(const Query *query, Part part, uint32_t index, bool has_suffix)
{
    if (has_suffix)
        part.name = arena_format(query->context->arena, "%s[%u]", part.name, index);
    if (has_suffix && part.offset != NONE)
        part.offset += (int64_t)(index * stride_of(query, &part));
    part.is_top_of_buffer = false;
    part.type = part.type->element;
    return part;
}

static void add_leaf(Query *query, Part part, const Expression *index)
{
    const Type *type = part.type;
    bool is_array = type->kind == TYPE_ARRAY;
    if (is_array && query->flags & GLSLCC_QUERY_BASIC_ARRAY_SUFFIX)
        part.name = arena_join(query->context->arena, part.name, "[0]", "");
    int64_t size = !is_array                                         ? 1
                   : index && index->constness == CONSTNESS_CONSTANT ? constant_integer(index->constant, 0) + 1
                                                                     : type->length;
    add_entry(query, part.list,
              (Entry){part.name, part.offset, size, part.block, part.binding, NONE, opengl_type(without_arrays(type)),
                      part.is_active ? query->stage_bit : 0, stride_of(query, &part), part.top_stride,
                      .top_size = part.top_size},
              (Declared){query->variable, part.member, type, part.rule, part.binding});
}

/* Follows the `count` steps that remain of the access, and then lists everything below. */
static void add_parts(Query *query, Part part, uint32_t count)
{
    const Expression *step = count ? query->steps.items[count - 1] : NULL;
    const Expression *index = step && step->kind == EXPRESSION_INDEX ? step->operands[1] : NULL;
    bool is_strict = !part.omits_indices;
    if (!has_parts(part.type)) {
        add_leaf(query, part, index);
    } else if (step && !index) {
        add_parts(query, member_part(query, part, step->member), count - 1);
    } else if (step && (!is_strict || part.is_top_of_buffer || index->constness == CONSTNESS_CONSTANT)) {
        uint32_t element = is_strict && !part.is_top_of_buffer ? (uint32_t)constant_integer(index->constant, 0) : 0;
        part.omits_indices &= index->constness == CONSTNESS_CONSTANT;
        add_parts(query, element_part(query, part, element, is_strict), count - 1);
    } else {
        uint32_t parts =
            part.type->kind == TYPE_ARRAY && (is_unsized(part.type) || (is_strict && part.is_top_of_buffer))
                ? 1
                : part_count(part.type);
        for (uint32_t i = 0; i < parts; i++) {
            count_work(query);
            add_parts(query,
                      part.type->kind == TYPE_ARRAY ? element_part(query, part, i, true) : member_part(query, part, i),
                      count - (count > 0));
        }
    }
}

/* With `takes_one_element`, the arrays among a struct's own members count as their first elements. */
static int64_t leaf_count(const Type *type, bool takes_one_element)
{
    const Type *element = without_arrays(type);
    if (element->kind != TYPE_STRUCT)
        return 1;
    int64_t count = 0;
    FOR_EACH(member, &element->structure->members)
        count += leaf_count(takes_one_element ? without_arrays(member->type) : member->type, false);
    for (; type != element; type = type->element)
        count *= type->length ? type->length : 1;
    return count;
}

/* Each block of an array has an entry. Returns the first. */
static Entry *add_blocks(Query *query, ListName list, const Type *type, Entry entry)
{
    if (type->kind != TYPE_ARRAY)
        return add_entry(query, list, entry, (Declared){query->variable, NULL, type, {0}, entry.binding});
    const char *name = entry.name;
    Entry *first = NULL;
    for (uint32_t i = 0; i == 0 || i < type->length || i < type->used_length; i++) {
        count_work(query);
        entry.name = arena_format(query->context->arena, "%s[%u]", name, i);
        Entry *added = add_blocks(query, list, type->element, entry);
        first = first ? first : added;
    }
    return first;
}

static void add_uniform(Query *query, const Variable *variable, bool is_used)
{
    Structure *block = block_of(variable->type);
    bool is_bound = variable->assigned->binding.is_set && (!(query->flags & GLSLCC_QUERY_WRITTEN_BINDINGS) ||
                                                           find_layout(variable->qualifiers.layout, LAYOUT_binding));
    int64_t binding = is_bound ? (int64_t)variable->assigned->binding.value : NONE;
    if (!block) {
        Part part = {variable->name->text, variable->type,   {0}, NONE, NONE, binding,
                     .top_size = NONE,     .is_active = true};
        part.top_stride = stride_of(query, &part);
        add_parts(query, part, query->steps.count);
        return;
    }
    bool is_buffer = variable->qualifiers.storage == QUALIFIER_buffer;
    bool is_apart = query->flags & GLSLCC_QUERY_SEPARATE_BUFFERS && is_buffer;
    const Type *type = without_arrays(variable->type);
    Entry entry = {block->name->text,
                   NONE,
                   (int64_t)lay_out_struct(query->context->arena, block, block_rule(block))->extent.size,
                   .binding = binding,
                   .member_count = NONE,
                   .type = UINT32_MAX,
                   .stages = is_used ? query->stage_bit : 0,
                   .top_size = NONE};
    List *blocks = &query->lists[is_apart ? BUFFER_BLOCKS : UNIFORM_BLOCKS];
    uint32_t known = blocks->entries.count;
    const Entry *first = add_blocks(query, is_apart ? BUFFER_BLOCKS : UNIFORM_BLOCKS, variable->type, entry);
    for (uint32_t i = known; i < blocks->entries.count; i++)
        blocks->entries.items[i]->member_count =
            leaf_count(type, query->flags & GLSLCC_QUERY_STRICT_ARRAY_SUFFIX && is_buffer);
    Part part = {variable->name ? block->name->text : "", type, block_rule(block), 0, first->index, NONE, 0,
                 is_apart ? BUFFER_VARIABLES : UNIFORMS,  NONE};
    if (!is_used || (query->flags & GLSLCC_QUERY_ALL_BLOCK_VARIABLES && blocks->entries.count > known))
        add_parts(query, part, 0);
    if (!is_used)
        return;
    while (query->steps.count && LAST(&query->steps)->kind == EXPRESSION_INDEX)
        query->steps.count--;
    part.is_active = true;
    add_parts(query, part, query->steps.count);
}

/* Inputs and outputs */

static void add_stage_entry(Query *query, const char *name, const Member *member, const Type *type)
{
    add_entry(query, is_output(query->variable) ? OUTPUTS : INPUTS,
              (Entry){name, 0, type->kind == TYPE_ARRAY ? type->length : 1, 0, NONE, NONE,
                      opengl_type(without_arrays(type)), query->stage_bit, .top_size = NONE},
              (Declared){query->variable, member, type, {0}, NONE});
}

static void unwrap(Query *query, const char *name, const Member *member, const Type *type)
{
    Arena *arena = query->context->arena;
    if (!has_parts(type)) {
        bool has_suffix = type->kind == TYPE_ARRAY && query->flags & GLSLCC_QUERY_BASIC_ARRAY_SUFFIX;
        add_stage_entry(query, has_suffix ? arena_join(arena, name, "[0]", "") : name, member, type);
        return;
    }
    for (uint32_t i = 0; i < part_count(type); i++) {
        count_work(query);
        const Member *inner = type->kind == TYPE_STRUCT ? &type->structure->members.items[i] : NULL;
        const char *longer = inner ? arena_join(arena, name, *name ? "." : "", inner->name->text)
                                   : arena_format(arena, "%s[%u]", name, i);
        unwrap(query, longer, inner ? inner : member, part_type(type, i));
    }
}

static void add_stage_variable(Query *query, const Variable *variable)
{
    const Structure *block = block_of(variable->type);
    MapKey key = {(uintptr_t)variable, 0};
    if (map_find(&query->listed, key))
        return;
    map_store(query->context->arena, &query->listed, key, query);
    if (!(query->flags & GLSLCC_QUERY_UNWRAP_IO_BLOCKS))
        add_stage_entry(query, stage_variable_name(variable), NULL, variable->type);
    else if (block)
        unwrap(query, variable->name ? block->name->text : "", NULL, without_arrays(variable->type));
    else
        unwrap(query, variable->name->text, NULL, variable->type);
}

static bool is_listed_end(const Query *query, const Variable *variable)
{
    Qualifier storage = variable->qualifiers.storage;
    return storage == QUALIFIER_in ? query->lists_inputs : storage == QUALIFIER_out && query->lists_outputs;
}

/* The whole pipeline */

static bool is_step(const Expression *expression)
{
    return expression->kind == EXPRESSION_MEMBER || expression->kind == EXPRESSION_INDEX;
}

typedef struct {
    Query *query;
    Map done; /* the accesses that were part of a longer one */
} Visit;

static bool note_access(void *user, Expression **slot)
{
    Visit *visit = user;
    Query *query = visit->query;
    Arena *arena = query->context->arena;
    const Expression *root = *slot;
    while (is_step(root))
        root = root->operands[0];
    if (root->kind != EXPRESSION_VARIABLE || !root->variable->is_global ||
        map_find(&visit->done, (MapKey){(uintptr_t)*slot, 0}))
        return true;
    query->steps.count = 0;
    for (const Expression *step = *slot; step != root; step = step->operands[0]) {
        PUSH(arena, &query->steps, step);
        map_store(arena, &visit->done, (MapKey){(uintptr_t)step->operands[0], 0}, *slot);
    }
    query->variable = root->variable;
    Qualifier storage = root->variable->qualifiers.storage;
    if (storage == QUALIFIER_uniform || storage == QUALIFIER_buffer)
        add_uniform(query, root->variable, true);
    else if (is_listed_end(query, root->variable))
        add_stage_variable(query, root->variable);
    return true;
}

/* OpenGL 4.6, 7.6: every member of such a block is active. */
static bool is_shared_or_std140(const Query *query, const Structure *block)
{
    const LayoutSetting *packing = find_layout(block->qualifiers.layout, LAYOUT_packing);
    if (packing)
        return packing->row->name == LAYOUT_shared || packing->row->name == LAYOUT_std140;
    return query->context->options.without_spirv || block_rule(block).packing == PACKING_STD140;
}

static void add_unused(Query *query, const Unit *unit)
{
    query->steps.count = 0;
    FOR_EACH(entry, &unit->program.globals) {
        const Variable *variable = query->variable = *entry;
        Qualifier storage = variable->qualifiers.storage;
        unsigned flag = storage == QUALIFIER_uniform  ? GLSLCC_QUERY_SHARED_STD140_UNIFORMS
                        : storage == QUALIFIER_buffer ? GLSLCC_QUERY_SHARED_STD140_BUFFERS
                                                      : 0;
        if (query->flags & flag && block_of(variable->type) && is_shared_or_std140(query, block_of(variable->type)))
            add_uniform(query, variable, false);
        if (query->flags & GLSLCC_QUERY_ALL_IO_VARIABLES && !variable->builtin && is_listed_end(query, variable))
            add_stage_variable(query, variable);
    }
}

/* glslang counts the ray stages before the task and mesh stages. */
static uint32_t stage_bit(Stage stage)
{
    uint32_t ray_stages = STAGE_COUNT - STAGE_RAY_GENERATION;
    return 1u << (stage >= STAGE_RAY_GENERATION ? stage - 3 : stage >= STAGE_TASK ? stage - 1 + ray_stages : stage - 1);
}

static void query_unit(Query *query, const Pipeline *pipeline, const Unit *unit)
{
    bool is_any_end = query->flags & GLSLCC_QUERY_INTERMEDIATE_IO;
    query->stage_bit = stage_bit(unit->language.stage);
    query->lists_inputs = is_any_end ? unit == pipeline->units.items[0] : unit->language.stage == STAGE_VERTEX;
    query->lists_outputs = is_any_end ? unit == LAST(&pipeline->units) : unit->language.stage == STAGE_FRAGMENT;
    visit_program(unit->arena, &unit->program, note_access, &(Visit){query});
    add_unused(query, unit);
    if (query->flags & GLSLCC_QUERY_ALL_BLOCK_VARIABLES)
        return;
    /* Without that option, glslang gives each stage's bit to every uniform that it has listed so far. */
    FOR_EACH(entry, &query->lists[UNIFORMS].entries)
        (*entry)->stages |= query->stage_bit;
    FOR_EACH(entry, &query->lists[BUFFER_VARIABLES].entries)
        (*entry)->stages |= query->stage_bit;
}

static void print_entry(Arena *arena, Text *text, const Entry *entry)
{
    text_format(arena, text, "%s: offset %lld, type %x, size %lld, index %lld, binding %lld, stages %u", entry->name,
                (long long)entry->offset, entry->type, (long long)entry->size, (long long)entry->index,
                (long long)entry->binding, entry->stages);
    if (entry->member_count != NONE)
        text_format(arena, text, ", numMembers %lld", (long long)entry->member_count);
    if (entry->stride)
        text_format(arena, text, ", arrayStride %llu", (unsigned long long)entry->stride);
    if (entry->top_stride)
        text_format(arena, text, ", topLevelArrayStride %llu", (unsigned long long)entry->top_stride);
    text_format(arena, text, "\n");
}

static void print_axes(Arena *arena, Text *text, const char *title, const uint32_t *size)
{
    uint32_t before = text->count;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (size[axis] > 1)
            text_format(arena, text, "%s %c: %u\n", title, "XYZ"[axis], size[axis]);
    if (text->count > before)
        text_format(arena, text, "\n");
}

static glslcc_query *export_lists(Arena *arena, const List *lists)
{
    glslcc_query *query = NEW(arena, glslcc_query);
    glslcc_query_list *exported[LIST_COUNT] = {&query->uniforms,      &query->uniform_blocks, &query->buffer_variables,
                                               &query->buffer_blocks, &query->inputs,         &query->outputs};
    for (ListName name = UNIFORMS; name < LIST_COUNT; name++)
        *exported[name] =
            (glslcc_query_list){(const Entry *const *)lists[name].entries.items, lists[name].entries.count};
    return query;
}

static void export_dispatch_shape(glslcc_query *query, const Program *program)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        query->workgroup_size[axis] = (uint32_t)program->workgroup_size->constant->bits[axis];
        FOR_EACH(mode, &program->modes)
            if (mode->mode == SpvExecutionModeTileShadingRateQCOM && axis < mode->operand_count)
                query->tile_shading_rate[axis] = (uint32_t)mode->operands[axis]->constant->bits[0];
    }
}

static const char *print_lists(Arena *arena, const List *lists, const glslcc_query *exported)
{
    static const char titles[LIST_COUNT][16] = {"Uniform",      "Uniform block",  "Buffer variable",
                                                "Buffer block", "Pipeline input", "Pipeline output"};
    Text text = {0};
    for (ListName name = UNIFORMS; name < LIST_COUNT; name++) {
        text_format(arena, &text, "%s reflection:\n", titles[name]);
        FOR_EACH(entry, &lists[name].entries)
            print_entry(arena, &text, *entry);
        text_format(arena, &text, "\n");
    }
    print_axes(arena, &text, "Local size", exported->workgroup_size);
    print_axes(arena, &text, "Tile shading rate QCOM", exported->tile_shading_rate);
    return text.items;
}

void query_pipeline(const Pipeline *pipeline, unsigned flags, glslcc_result *result)
{
    Arena *arena = pipeline->context->arena;
    Query query = {pipeline->context, flags, .cache = {pipeline->context}};
    FOR_EACH(unit, &pipeline->units)
        query_unit(&query, pipeline, enter_unit(*unit));
    glslcc_query *exported = export_lists(arena, query.lists);
    FOR_EACH(unit, &pipeline->units)
        if ((*unit)->language.stage == STAGE_COMPUTE)
            export_dispatch_shape(exported, &(*unit)->program);
    if (!(flags & GLSLCC_QUERY_WITHOUT_TEXT))
        result->query_text = print_lists(arena, query.lists, exported);
    result->query = exported;
}
