/* Linking needs its units in one context: one table of sources, so that a message can point into two stages, and one
 * table of names, which it compares by address. Each unit of glslcc_analyze has a context of its own. Merging those
 * touches no statement or expression, for two reasons:
 *
 * - Each stage numbers its locations from an origin of its own, so the tables of sources are simply concatenated.
 * - Linking compares only the names of globals, structs and members, so only those are interned again.
 *
 * Each unit has been linked alone, so it remains only to compare the stages and to number them together. Where that is
 * not enough, the units' texts are analysed again in the pipeline's context. */
#include "driver/library.h"
#include "sema/link/link.h"

enum { LOCATIONS_PER_STAGE = 1 << 26 };

void reserve_locations(Context *context, Stage stage)
{
    SourceTable *table = &context->sources;
    table->origin = table->file_space = table->macro_space = (uint32_t)stage * LOCATIONS_PER_STAGE;
}

static bool is_same_block(const ImplicitBlock *a, const ImplicitBlock *b)
{
    return strcmp(a->name, b->name) == 0 && a->has_set == b->has_set && a->set == b->set &&
           a->has_binding == b->has_binding && a->binding == b->binding;
}

/* The options of linking that have already shaped a unit's tree or its messages. */
static bool analyze_alike(const Options *a, const Options *b)
{
    return a->auto_bind_uniforms == b->auto_bind_uniforms && a->auto_map_locations == b->auto_map_locations &&
           a->combine_samplers == b->combine_samplers && a->export_functions == b->export_functions &&
           a->keep_uncalled == b->keep_uncalled && a->suppress_warnings == b->suppress_warnings &&
           a->warnings_are_errors == b->warnings_are_errors && a->zero_init == b->zero_init &&
           (!a->relaxed_vulkan || (is_same_block(&a->uniform_block, &b->uniform_block) &&
                                   is_same_block(&a->counter_block, &b->counter_block)));
}

/* Lists are not compared, since numbering a lone stage again costs little. */
static bool number_alike(const Options *a, const Options *b)
{
    return !a->binding_base_count && !b->binding_base_count && !a->uniform_location_count &&
           !b->uniform_location_count && a->first_uniform_location == b->first_uniform_location &&
           a->bindings_by_kind == b->bindings_by_kind &&
           memcmp(a->default_sets, b->default_sets, sizeof a->default_sets) == 0;
}

/* The sources of one stage must be analysed together, since they share their declarations. So must the stages under the
 * relaxed rules, which share the type of the default uniform block. */
static bool can_take_trees(const Compilation *compilation, const Options *options)
{
    uint32_t stages = 0, origins = 0;
    for (uint32_t i = 0; i < compilation->parts.count; i++) {
        const Compilation *part = compilation->parts.items[i];
        const SourceTable *table = &part->context.sources;
        uint32_t origin = 1U << table->origin / LOCATIONS_PER_STAGE, limit = table->origin + LOCATIONS_PER_STAGE;
        uint32_t stage = 1U << part->context.stage;
        if (!part->kept.has_tree || stages & stage || origins & origin || table->file_space > limit ||
            table->macro_space > limit || !analyze_alike(&part->context.options, &options[i]) ||
            (i && options[i].relaxed_vulkan))
            return false;
        origins |= origin;
        stages |= stage;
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
        part->kept.has_tree = false;
        if (!i)
            context->names = part->context.names;
        take_messages(context, &part->context);
        context->sources.input += part->kept.source_count;
        tables[part->context.sources.origin / LOCATIONS_PER_STAGE] = &part->context.sources;
        Unit *unit = units[part->context.stage] = part->pipeline.units.items[0];
        unit->context = unit->program.types->context = context;
        unit->arena = context->arena;
        unit->language.options = &options[i];
        if (i) {
            adopt_names(context, &unit->program.globals);
            adopt_names(context, &unit->stage.interface);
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

/* Returns false, with the context as it was, if the texts have to be analysed again. */
static bool link_trees(Compilation *compilation, const Options *options)
{
    if (!can_take_trees(compilation, options))
        return false;
    Context *context = &compilation->context;
    compilation->pipeline = take_trees(compilation, options);
    if ((compilation->parts.count == 1 && number_alike(&compilation->parts.items[0]->context.options, options)) ||
        relink_pipeline(&compilation->pipeline))
        return true;
    *context = (Context){.arena = context->arena, .syntax_arena = context->syntax_arena};
    return false;
}

void link_parts(Compilation *compilation)
{
    Context *context = &compilation->context;
    bool is_relaxed = false;
    FOR_EACH(part, &compilation->parts)
        is_relaxed |= (*part)->context.options.relaxed_vulkan;
    Options *options = NEW_ARRAY(context->arena, Options, compilation->parts.count);
    for (uint32_t i = 0; i < compilation->parts.count; i++) {
        context->options = compilation->parts.items[i]->context.options;
        context->options.relaxed_vulkan = is_relaxed;
        import_link_options(context, &compilation->options);
        options[i] = context->options;
    }
    if (!link_trees(compilation, options)) {
        compilation->pipeline = analyze_parts_again(compilation, options);
        link_pipeline(&compilation->pipeline);
    }
    FOR_EACH(part, &compilation->parts)
        FOR_EACH(path, &(*part)->dependencies)
            add_dependency(compilation, *path);
}
