/* Analysis turns the syntax tree of each source into a typed tree (program/program.h), in one pass in source order.
 * This file groups the sources by stage, and hands each global declaration to analyze_declaration.
 *
 * Names are resolved, implicit conversions become nodes, and constants are folded on the way. Given a float `x` and an
 * int `n`, the expression 'x * n + 2 * 3' becomes
 *
 *     BINARY +  float
 *         BINARY *  float
 *             VARIABLE x
 *             CONVERT  float
 *                 VARIABLE n
 *         CONVERT  float, with the constant value 6.0
 *
 * A folded node keeps its operands, which are left out here. Later phases use only its value. */
#include "sema/sema.h"

#include "sema/analyzer/indexing.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/scope.h"
#include "sema/interface/rival_extensions.h"

static void add_pragmas(Pragmas *all, const Pragmas *more)
{
    if (!all->vulkan_memory_model.begin)
        all->vulkan_memory_model = more->vulkan_memory_model;
    all->invariant_all |= more->invariant_all;
    all->storage_buffer |= more->storage_buffer;
    all->variable_pointers |= more->variable_pointers;
    all->wide_indexing |= more->wide_indexing;
    all->promotes_indices |= more->promotes_indices;
}

/* Linking and lowering ask which extensions are enabled at the end of the stage's last source. So that the answer
 * covers every source, this enables there whatever was enabled at the end of the earlier ones. */
static void enable_at_end(Context *context, Location earlier_end, Location end)
{
    Mark mark = *mark_at(&context->sources, end);
    const uint8_t *earlier = mark_at(&context->sources, earlier_end)->behaviours;
    uint8_t *behaviours = arena_copy(context->arena, mark.behaviours, EXTENSION_COUNT);
    for (Extension extension = 1; extension < EXTENSION_COUNT; extension++)
        if (earlier[extension] > behaviours[extension])
            behaviours[extension] = earlier[extension];
    mark.location = end;
    mark.behaviours = behaviours;
    add_mark(context->arena, &context->sources, source_at(&context->sources, end), mark);
}

static void add_to_unit(Unit *unit, const ParsedSource *source)
{
    Program *program = &unit->program;
    if (program->files.count)
        enable_at_end(unit->context, program->end.begin, source->syntax.end.begin);
    if (source->language.version > unit->language.version)
        unit->language = source->language;
    for (uint32_t i = source->first_file; i < source->end_file; i++)
        PUSH(unit->arena, &program->files, unit->context->sources.files.items[i]);
    program->end = source->syntax.end;
    add_pragmas(&program->pragmas, &source->syntax.pragmas);
    unit->has_syntax_errors |= source->syntax.has_syntax_errors;
}

/* GLSL 4.60, 4.2: a source sees only its own declarations. Only the state that is about the whole stage is kept. */
static void start_source(Sema *sema, const ParsedSource *source)
{
    const DeclarationState *earlier = &sema->declarations;
    sema->declarations = (DeclarationState){.signatures = earlier->signatures,
                                            .constant_ids = earlier->constant_ids,
                                            .first_globals = earlier->first_globals,
                                            .counter_ends = earlier->counter_ends};
    sema->unit->stage.output_defaults = NULL;
    sema->input = sema->context->sources.files.items[source->first_file]->input;
    set_current_language(sema->context, source->language);
    if (sema->scopes.count)
        close_scope(sema);
    open_scope(sema);
}

static Range start_of(const Context *context, const ParsedSource *source)
{
    Location base = context->sources.files.items[source->first_file]->base;
    return (Range){base, base + 1};
}

/* An old version has these stages only through an extension, which may be enabled anywhere in the source. */
static void check_stage(Context *context, const ParsedSource *source)
{
    static const Availability stage_features[STAGE_COUNT] = {
        [STAGE_TESS_CONTROL] = FEATURE_tessellation_stages,
        [STAGE_TESS_EVALUATION] = FEATURE_tessellation_stages,
        [STAGE_GEOMETRY] = FEATURE_geometry_stage,
        [STAGE_COMPUTE] = FEATURE_compute_stage,
    };
    Availability feature = stage_features[context->stage];
    Range end = source->syntax.end;
    require_available(context, feature, is_available(context, feature, end.begin) ? end : start_of(context, source),
                      "a %s shader", stage_description(context->stage));
}

static void analyze_source(Sema *sema, const ParsedSource *source)
{
    const AstShader *shader = &source->syntax;
    start_source(sema, source);
    choose_among_rivals(sema->context, source->first_file, source->end_file, shader->end.begin);
    check_stage(sema->context, source);
    sema->salvaged = shader->salvaged;
    for (const AstDeclaration *declaration = shader->declarations; declaration; declaration = declaration->next) {
        if (declaration->kind == AST_QUALIFIERS && !declaration->qualifiers && !shader->has_syntax_errors)
            require_available(sema->context, FEATURE_empty_declarations, declaration->range,
                              "a semicolon with no declaration before it");
        if (sema->context->index)
            index_up_to(sema, declaration->range.begin);
        sema->declaration = declaration;
        analyze_declaration(sema, declaration, NULL);
    }
    if (sema->context->index)
        index_up_to(sema, shader->end.end);
}

/* Resets the state. Only the tables about types are kept, since the stages of a pipeline share their struct types. */
static void start_stage(Sema *sema, Unit *unit)
{
    if (sema->unit)
        forget_symbols(&sema->context->names);
    *sema = (Sema){sema->context,
                   sema->arena,
                   unit,
                   &unit->program,
                   sema->types,
                   .members = sema->members,
                   .sharing = {sema->sharing.is_on, sema->sharing.structs}};
}

/* ESSL 3.20, 1.6 and 3.3. `unit` has the earlier sources of the stage. */
static void check_profile(Context *context, const ParsedSource *source, const Unit *unit)
{
    if (!unit->program.files.count)
        return;
    const Source *first = unit->program.files.items[0];
    bool is_es = source->language.profile == PROFILE_ES;
    if (is_es != (unit->language.profile == PROFILE_ES)) {
        report_link_error(context, start_of(context, source),
                          "GLSL ES and desktop GLSL cannot be linked into one stage");
        report_note(context, (Range){first->base, first->base + 1}, "this source is %s",
                    is_es ? "desktop GLSL" : "GLSL ES");
    } else if (is_es) {
        report_link_error(context, start_of(context, source),
                          "in GLSL ES a stage has one source: #include this in '%s'", first->path);
    }
}

Pipeline analyze_sources(Context *context, const ParsedSource *sources, uint32_t count)
{
    Arena *arena = context->arena;
    Pipeline pipeline = {context};
    Unit *units[STAGE_COUNT] = {0};
    TypeTable *types = arena_copy(arena, &(TypeTable){.context = context}, sizeof(TypeTable));
    for (const ParsedSource *source = sources; source < sources + count; source++) {
        Unit **unit = &units[source->language.stage];
        if (!*unit)
            *unit = arena_copy(arena, &(Unit){context, arena, {types}}, sizeof(Unit));
        check_profile(context, source, *unit);
        add_to_unit(*unit, source);
    }

    Sema sema = {context, arena, .types = types, .sharing.is_on = count > 1};
    for (uint32_t i = 0; i < STAGE_COUNT; i++) {
        Stage stage = stage_in_pipeline_order(i);
        if (!units[stage])
            continue;
        PUSH(arena, &pipeline.units, units[stage]);
        start_stage(&sema, units[stage]);
        for (const ParsedSource *source = sources; source < sources + count; source++)
            if (source->language.stage == stage)
                analyze_source(&sema, source);
    }
    return pipeline;
}
