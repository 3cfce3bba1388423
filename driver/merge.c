/* Linking needs its units in one context: one table of sources, so that a message can point into two stages, and one
 * table of names, which it compares by address. Each unit of glslcc_analyze has a context of its own. Merging those
 * touches no statement or expression, for two reasons:
 *
 * - Each stage numbers its locations from an origin of its own, so the tables of sources are simply concatenated.
 * - Linking compares only the names of globals, structs and members, so only those are interned again.
 *
 * Where that is not enough, the units' texts are analysed again in the pipeline's context. */
#include "driver/library.h"

enum { LOCATIONS_PER_STAGE = 1 << 26 };

void reserve_locations(Context *context, Stage stage)
{
    SourceTable *table = &context->sources;
    table->origin = table->file_space = table->macro_space = (uint32_t)stage * LOCATIONS_PER_STAGE;
}

/* These options belong to linking, but analysis looks ahead to them. */
static bool analyze_alike(const Options *a, const Options *b)
{
    return a->auto_bind_uniforms == b->auto_bind_uniforms && a->auto_map_locations == b->auto_map_locations &&
           a->combine_samplers == b->combine_samplers && a->export_functions == b->export_functions;
}

/* The sources of one stage must be analysed together, since they share their declarations. So must the stages under the
 * relaxed rules, which share the type of the default uniform block. */
static bool can_take_trees(const Compilation *compilation, const Options *options)
{
    uint32_t stages = 0, origins = 0;
    for (uint32_t i = 0; i < compilation->parts.count; i++) {
        const Compilation *part = compilation->parts.items[i];
        const SourceTable *table = &part->kept.context.sources;
        uint32_t origin = 1U << table->origin / LOCATIONS_PER_STAGE, limit = table->origin + LOCATIONS_PER_STAGE;
        if (part->kept.is_taken || origins & origin || table->file_space > limit || table->macro_space > limit ||
            !analyze_alike(&part->kept.context.options, &options[i]) || (i && options[i].relaxed_vulkan))
            return false;
        origins |= origin;
        FOR_EACH(unit, &part->pipeline.units) {
            if (stages >> (*unit)->language.stage & 1)
                return false;
            stages |= 1U << (*unit)->language.stage;
        }
    }
    return true;
}

/* Returns false if it was the context's own already. */
static bool adopt_name(Context *context, Name **name)
{
    Name *old = *name;
    *name = old ? intern_name(context->arena, &context->names, old->text, old->length) : NULL;
    return *name != old;
}

static void adopt_struct_names(Context *context, const Type *type)
{
    type = without_arrays(type);
    if (type->kind != TYPE_STRUCT)
        return;
    adopt_name(context, &type->structure->name);
    FOR_EACH(member, &type->structure->members)
        if (adopt_name(context, &member->name))
            adopt_struct_names(context, member->type);
}

static void adopt_names(Context *context, const VariableList *variables)
{
    FOR_EACH(variable, variables) {
        adopt_name(context, &(*variable)->name);
        adopt_struct_names(context, (*variable)->type);
    }
}

/* Messages are sorted by the order of their marks, so those of this part follow the earlier parts'. */
static void take_messages(Context *context, const Context *part)
{
    FOR_EACH(source, &part->sources.files) {
        (*source)->input += context->sources.input;
        FOR_EACH(mark, &(*source)->marks)
            mark->order += context->sources.mark_count;
    }
    context->sources.mark_count += part->sources.mark_count;
    FOR_EACH(diagnostic, &part->diagnostics) {
        diagnostic->sequence = context->diagnostics.count;
        PUSH(context->arena, &context->diagnostics, *diagnostic);
    }
    context->error_count += part->error_count;
}

static void append_sources(Arena *arena, SourceTable *table, const SourceTable *more)
{
    FOR_EACH(source, &more->files)
        PUSH(arena, &table->files, *source);
    FOR_EACH(expansion, &more->expansions)
        PUSH(arena, &table->expansions, *expansion);
    FOR_EACH(range, &more->skipped)
        PUSH(arena, &table->skipped, *range);
    table->file_space = more->file_space;
    table->macro_space = more->macro_space;
}

static Pipeline take_trees(Compilation *compilation, const Options *options)
{
    Context *context = &compilation->context;
    Unit *units[STAGE_COUNT] = {0};
    const SourceTable *tables[STAGE_COUNT] = {0};
    for (uint32_t i = 0; i < compilation->parts.count; i++) {
        Compilation *part = compilation->parts.items[i];
        part->kept.is_taken = true;
        arena_roll_back(part->kept.checkpoint);
        if (!i)
            context->names = part->kept.context.names;
        take_messages(context, &part->kept.context);
        context->sources.input += part->kept.source_count;
        tables[part->kept.context.sources.origin / LOCATIONS_PER_STAGE] = &part->kept.context.sources;
        FOR_EACH(entry, &part->pipeline.units) {
            Unit *unit = units[(*entry)->language.stage] = *entry;
            unit->context = unit->program.types->context = context;
            unit->arena = context->arena;
            unit->language.options = &options[i];
            if (i) {
                adopt_names(context, &unit->program.globals);
                adopt_names(context, &unit->stage.interface);
            }
        }
    }
    Pipeline pipeline = {context};
    context->sources.recent = NEW_ARRAY(context->arena, MarkSpan, 2);
    for (uint32_t i = 0; i < STAGE_COUNT; i++) {
        if (tables[i])
            append_sources(context->arena, &context->sources, tables[i]);
        if (units[stage_in_pipeline_order(i)])
            PUSH(context->arena, &pipeline.units, enter_unit(units[stage_in_pipeline_order(i)]));
    }
    return pipeline;
}

Pipeline merge_parts(Compilation *compilation)
{
    Context *context = &compilation->context;
    bool is_relaxed = false;
    FOR_EACH(part, &compilation->parts)
        is_relaxed |= (*part)->kept.context.options.relaxed_vulkan;
    Options *options = NEW_ARRAY(context->arena, Options, compilation->parts.count);
    for (uint32_t i = 0; i < compilation->parts.count; i++) {
        context->options = compilation->parts.items[i]->kept.context.options;
        context->options.relaxed_vulkan = is_relaxed;
        import_link_options(context, &compilation->options);
        options[i] = context->options;
    }
    Pipeline pipeline = (can_take_trees(compilation, options) ? take_trees : analyze_parts_again)(compilation, options);
    FOR_EACH(part, &compilation->parts)
        FOR_EACH(path, &(*part)->dependencies)
            add_dependency(compilation, *path);
    return pipeline;
}
