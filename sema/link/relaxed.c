#include "sema/link/relaxed.h"

#include "sema/analyzer/nodes.h"
#include "sema/link/relocation.h"
#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/resources/backing.h"
#include "sema/resources/storage.h"

enum { MOST_MEMBERS = 16383 }; /* SPIR-V 1.6, 2.17 */

typedef struct {
    Type *type;
    Map members;       /* from a name to its index */
    const Unit *first; /* the first stage that added a member */
    Spans counters;
    uint64_t end; /* of the last counter */
    const Unit *declarer;
    Variable *variable; /* the block's variable in `declarer`, the latest stage to declare it */
} Block;

typedef struct {
    const Pipeline *pipeline;
    Context *context;
    Relocator relocator;
    Map by_binding; /* the counters' blocks; the default uniform block has no binding */
    VECTOR(Block *) blocks;
} Gatherer;

static bool is_counter(const Variable *variable)
{
    return variable->storage_class == SpvStorageClassAtomicCounter;
}

static bool is_loose(const Variable *variable)
{
    return is_counter(variable) ||
           (variable->storage_class == SpvStorageClassUniformConstant &&
            variable->qualifiers.storage == QUALIFIER_uniform && !variable->builtin && !is_overlay(variable) &&
            (!is_descriptor(variable) || variable->type->contains & CONTAINS_STRUCT));
}

static Qualifiers block_qualifiers(Context *context, const Variable *first, const Name *name)
{
    const ImplicitBlock *wanted = is_counter(first) ? &context->options.counter_block : &context->options.uniform_block;
    Assignment binding = as_written(&first->qualifiers, LAYOUT_binding);
    Qualifiers qualifiers = {.storage = is_counter(first) ? QUALIFIER_buffer : QUALIFIER_uniform};
    if (wanted->has_set)
        imply_setting(context->arena, &qualifiers, "set", wanted->set, first->range);
    /* As in glslang, with automatic bindings a counter's binding only selects its block, and does not
     * bind that block. */
    if (is_counter(first) ? binding.is_set && !context->options.auto_bind_uniforms : wanted->has_binding)
        imply_setting(context->arena, &qualifiers, "binding", is_counter(first) ? binding.value : wanted->binding,
                      first->range);
    if (!is_counter(first)) {
        imply_setting(context->arena, &qualifiers, "std140", 0, first->range);
        apply_backing(context, name, first->range, &qualifiers);
    }
    return qualifiers;
}

static Block *find_block(Gatherer *gatherer, const Unit *unit, const Variable *variable)
{
    Context *context = gatherer->context;
    MapKey key = {is_counter(variable),
                  is_counter(variable) ? as_written(&variable->qualifiers, LAYOUT_binding).value : 0};
    Block *block = map_find(&gatherer->by_binding, key);
    if (block)
        return block;
    Name *name =
        intern(context, is_counter(variable) ? arena_format(context->arena, "%s_%u",
                                                            context->options.counter_block.name, (uint32_t)key.second)
                                             : context->options.uniform_block.name);
    block =
        arena_copy(context->arena, &(Block){new_type(unit->program.types, TYPE_STRUCT), .first = unit}, sizeof(Block));
    Structure structure = {name, variable->range, .qualifiers = block_qualifiers(context, variable, name),
                           .is_block = true, .has_hlsl_offsets = context->options.hlsl_offsets};
    block->type->structure = arena_copy(context->arena, &structure, sizeof structure);
    map_store(context->arena, &gatherer->by_binding, key, block);
    PUSH(context->arena, &gatherer->blocks, block);
    return block;
}

/* A counter that only a later stage has, and that names no offset, goes after the others. */
static void place_counter(Block *block, const Unit *unit, const Variable *counter, Member *member)
{
    bool is_fixed = unit == block->first || find_layout(counter->qualifiers.layout, LAYOUT_offset);
    Span span = {is_fixed ? counter->assigned->offset.value : block->end, .name = member->name->text,
                 .range = member->range};
    span.end = span.first + member->type->scalar_count * sizeof(uint32_t);
    block->end = span.end > block->end ? span.end : block->end;
    PUSH(unit->arena, &block->counters, span);
    member->qualifiers.words = QUALIFIER_BIT(coherent) | QUALIFIER_BIT(volatile);
    imply_setting(unit->arena, &member->qualifiers, "offset", (uint32_t)span.first, member->range);
}

static void add_to_block(Gatherer *gatherer, const Unit *unit, const Variable *variable)
{
    Block *block = find_block(gatherer, unit, variable);
    Structure *structure = block->type->structure;
    Precision precision = variable->qualifiers.precision;
    const uint32_t *index = map_find(&block->members, (MapKey){variable->name->id, 0});
    if (gatherer->pipeline->units.count > 1 &&
        variable->type->contains & (CONTAINS_SPECIALIZED_SIZE | CONTAINS_REFERENCE))
        report_error(unit->context, variable->range,
                     "stages cannot share the type of '%s' in their default uniform block: "
                     "declare it in a block of its own",
                     variable->name->text);
    if (index) {
        Member *member = &structure->members.items[*index];
        member->qualifiers.precision =
            precision > member->qualifiers.precision ? precision : member->qualifiers.precision;
        if (strcmp(type_name(unit->context, member->type),
                   type_name(unit->context, type_in_block(&gatherer->relocator, variable->type))) != 0) {
            report_link_error(unit->context, variable->range, "the default uniform block has another '%s': rename one",
                              variable->name->text);
            report_note(unit->context, member->range, "it is declared here");
        }
        return;
    }
    Member member = {
        variable->name, variable->range, type_in_block(&gatherer->relocator, variable->type), {.precision = precision}};
    if (is_counter(variable))
        place_counter(block, unit, variable, &member);
    map_store(unit->arena, &block->members, (MapKey){variable->name->id, 0},
              arena_copy(unit->arena, &structure->members.count, sizeof(uint32_t)));
    PUSH(unit->arena, &structure->members, member);
}

static void complete_block(Gatherer *gatherer, Block *block)
{
    Structure *structure = block->type->structure;
    complete_struct_type(gatherer->relocator.types, block->type);
    report_overlaps(gatherer->context, &block->counters, "byte");
    if (structure->members.count > MOST_MEMBERS ||
        lay_out_struct(gatherer->context->arena, structure, block_rule(structure))->extent.size > UINT32_MAX)
        report_link_error(gatherer->context, structure->range,
                          "'%s' would have more than the %d members or 4 GiB that SPIR-V allows", structure->name->text,
                          MOST_MEMBERS);
}

/* Analysis allows one push constant block, but an option may have turned the default uniform block into a second. */
static void check_push_constants(const Unit *unit)
{
    const Variable *first = NULL;
    FOR_EACH(entry, &unit->program.globals) {
        if ((*entry)->storage_class != SpvStorageClassPushConstant)
            continue;
        if (first)
            report_error(unit->context, (*entry)->range, "'%s' and '%s' cannot both be the push constants",
                         interface_name(first), interface_name(*entry));
        first = *entry;
    }
}

/* Each block takes the place of its first member among the globals, which is the order of automatic bindings. */
static void replace_globals(Gatherer *gatherer, Unit *unit)
{
    VariableList declared = unit->program.globals;
    unit->program.globals = (VariableList){0};
    FOR_EACH(entry, &declared) {
        Variable *variable = *entry;
        if (!is_loose(variable)) {
            variable->index = unit->program.globals.count;
            PUSH(unit->arena, &unit->program.globals, variable);
            continue;
        }
        Block *block = find_block(gatherer, unit, variable);
        if (block->declarer != unit)
            block->variable = new_global(unit, NULL, variable->range, block->type, block->type->structure->qualifiers);
        block->declarer = unit;
        const uint32_t *index = map_find(&block->members, (MapKey){variable->name->id, 0});
        relocate_global(&gatherer->relocator, unit, variable, block->variable, *index);
    }
    if (unit->context->options.backing_count)
        check_push_constants(unit);
}

void gather_loose_uniforms(const Pipeline *pipeline)
{
    Context *context = pipeline->context;
    Gatherer gatherer = {pipeline, context, {context, pipeline->units.items[0]->program.types}};
    FOR_EACH(unit, &pipeline->units)
        FOR_EACH(entry, &(*unit)->program.globals)
            if (is_loose(*entry))
                add_to_block(&gatherer, *unit, *entry);
    FOR_EACH(block, &gatherer.blocks)
        complete_block(&gatherer, *block);
    FOR_EACH(unit, &pipeline->units) {
        replace_globals(&gatherer, enter_unit(*unit));
        relocate_uses(&gatherer.relocator, *unit);
    }
}
