/* Names that tie sources together. A command that links its inputs matches their globals by name. Without one, the
 * stages of a program are told by their paths, as sky.vs and sky.fs are, and OpenGL matches their uniforms, and the
 * inputs and outputs that have no location. */
#include "clients/server/references/references.h"
#include "sema/analyzer/analyzer.h"
#include "sema/program/memory_layout.h"

typedef struct Link {
    const char *program; /* the key of the command's first input, or else program_of_path */
    Recipe recipe;
    Strings inputs; /* of a command that links */
} Link;

static bool is_linked_by_command(const Analysis *analysis)
{
    return analysis->recipe.has_program && analysis->command.links && analysis->command.inputs.count > 1;
}

static bool is_uniform(const Variable *variable)
{
    return variable->qualifiers.storage == QUALIFIER_uniform || variable->qualifiers.storage == QUALIFIER_buffer;
}

static bool passes_between_stages(const Analysis *analysis, const Variable *variable)
{
    Qualifier storage = variable->qualifiers.storage;
    Stage stage = analysis->context->stage;
    return variable->is_global && !variable->builtin &&
           ((storage == QUALIFIER_in && stage != STAGE_VERTEX) ||
            (storage == QUALIFIER_out && stage != STAGE_FRAGMENT));
}

static bool is_matched_by_name(const Analysis *analysis, const Variable *variable)
{
    bool is_linked = is_linked_by_command(analysis);
    if (is_uniform(variable))
        return is_linked || analysis->context->options.without_spirv;
    return passes_between_stages(analysis, variable) &&
           (is_linked || !find_layout(variable->qualifiers.layout, LAYOUT_location));
}

static bool has_struct_named(const Type *type, const Name *name)
{
    type = without_arrays(type);
    if (type->kind != TYPE_STRUCT)
        return false;
    bool has = type->structure->name == name;
    FOR_EACH(member, &type->structure->members)
        has = has || has_struct_named(member->type, name);
    return has;
}

/* The name of the struct or block that the mention is, or is a member of; or NULL. */
static const Name *struct_of(const Mention *mention)
{
    const Symbol *symbol = mention->subject;
    if (mention->kind == MENTION_MEMBER)
        return ((const Type *)mention->subject)->structure->name;
    bool is_type = mention->kind == MENTION_SYMBOL && (symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_BLOCK);
    return is_type && symbol->depth == 1 ? symbol->name : NULL;
}

/* The variable by which the name is a part of the stage's interface, or NULL. A block's instance name is no part. */
static const Variable *interface_of(const Analysis *analysis, const Mention *mention)
{
    const Symbol *symbol = mention->subject;
    if (mention->kind == MENTION_SYMBOL && symbol->kind == SYMBOL_VARIABLE)
        return !block_of(symbol->variable->type) && is_matched_by_name(analysis, symbol->variable) ? symbol->variable
                                                                                                   : NULL;
    if (!struct_of(mention) || !analysis->index->unit)
        return NULL;
    FOR_EACH(variable, &analysis->index->unit->program.globals)
        if (is_matched_by_name(analysis, *variable) && has_struct_named((*variable)->type, struct_of(mention)))
            return *variable;
    return NULL;
}

bool is_found_by_name(const Analysis *analysis, const Mention *mention)
{
    return interface_of(analysis, mention) && !is_linked_by_command(analysis);
}

/* What else two mentions must share to be matched; NULL if this one is private to its source. */
static const char *role_of(const Analysis *analysis, const Mention *mention)
{
    Arena *arena = &analysis->server->arena;
    const Variable *interface = interface_of(analysis, mention);
    const Symbol *symbol = mention->subject;
    bool is_global = mention->kind == MENTION_FUNCTION || struct_of(mention) ||
                     (mention->kind == MENTION_SYMBOL && symbol->depth == 1);
    if (!interface && !(is_global && is_linked_by_command(analysis)))
        return NULL;
    const char *scope = !interface                                    ? stage_suffix(analysis->context->stage)
                        : struct_of(mention) || is_uniform(interface) ? "shared"
                                                                      : "passed";
    return arena_format(arena, "%s %s", scope, mention->kind == MENTION_MEMBER ? struct_of(mention)->text : "");
}

static Link link_of(const Analysis *analysis)
{
    Arena *arena = &analysis->server->arena;
    Link link = {program_of_path(arena, analysis->recipe.key), analysis->recipe};
    if (!is_linked_by_command(analysis))
        return link;
    FOR_EACH(input, &analysis->command.inputs)
        PUSH(arena, &link.inputs, tidy_path(arena, path_beside(arena, link.recipe.folder, input->path)));
    link.program = key_of_path(arena, path_beside(arena, link.recipe.folder, analysis->command.inputs.items->path));
    return link;
}

void link_site(Occurrences *occurrences, const Analysis *analysis, const Mention *mention, NameSite *site)
{
    Arena *arena = &occurrences->server->arena;
    const char *role = role_of(analysis, mention);
    if (!role)
        return;
    Link link = link_of(analysis);
    NameSite *hub = labelled_site(occurrences, arena_format(arena, "link %s %s", role, link.program));
    hub->link = hub->link ? hub->link : arena_copy(arena, &link, sizeof link);
    join_sites(site, hub);
}

static NameSite *site_of_new_name(Occurrences *occurrences, const Link *link)
{
    return labelled_site(occurrences, arena_format(&occurrences->server->arena, "new name in %s", link->program));
}

void note_linked_name(Occurrences *occurrences, const Analysis *analysis, const Mention *mention)
{
    bool is_in_named_block = mention->kind == MENTION_MEMBER && occurrences->kind != MENTION_MEMBER;
    if (mention->declares && !is_in_named_block && role_of(analysis, mention)) {
        Link link = link_of(analysis);
        site_of_new_name(occurrences, &link)->declares = true;
    }
}

bool is_taken_in_link(Occurrences *occurrences, const Link *link)
{
    return site_of_new_name(occurrences, link)->declares;
}

static MapKey program_key(Occurrences *occurrences, const char *program)
{
    return (MapKey){intern_name(&occurrences->server->arena, &occurrences->labels, program, strlen(program))->id, 0};
}

static void index_programs(Occurrences *occurrences)
{
    Arena *arena = &occurrences->server->arena;
    WorkspaceFiles files = list_shader_files(occurrences->server);
    FOR_EACH(file, &files) {
        MapKey key = program_key(occurrences, program_of_path(arena, (*file)->key));
        WorkspaceFiles *stages = map_find(&occurrences->programs, key);
        if (!stages)
            map_store(arena, &occurrences->programs, key, stages = NEW(arena, WorkspaceFiles));
        PUSH(arena, stages, *file);
    }
}

void follow_link(Occurrences *occurrences, const Link *link)
{
    FOR_EACH(input, &link->inputs) { /* the database may list only one of a command's inputs */
        const WorkspaceFile *file = file_at(occurrences->server, *input);
        Recipe recipe = link->recipe;
        recipe.path = file->path;
        recipe.key = file->key;
        recipe.guess = (Guess){0};
        search_recipe(occurrences, &recipe);
    }
    if (link->inputs.count)
        return;
    if (!occurrences->programs.count)
        index_programs(occurrences);
    const WorkspaceFiles *stages = map_find(&occurrences->programs, program_key(occurrences, link->program));
    for (uint32_t i = 0; stages && i < stages->count; i++)
        search_shaders_with(occurrences, stages->items[i]);
}
