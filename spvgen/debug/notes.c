/* Records scopes, sites, locals and array lengths during lowering. See debug.h. */
#include "spvgen/debug/debug.h"

void begin_debug_notes(Module *module, const Program *program, const Id *globals)
{
    if (!module->context->options.debug_info)
        return;
    DebugNotes *notes = module->debug = NEW(module->arena, DebugNotes);
    notes->program = program;
    notes->globals = globals;
    PUSH(module->arena, &notes->scopes, (DebugScope){0});
    PUSH(module->arena, &notes->sites, (DebugSite){0});
    PUSH(module->arena, &notes->parts, (DebugPart){0});
}

static void add_site(Builder *builder, DebugSite site)
{
    DebugNotes *notes = builder->module->debug;
    builder->site = notes->sites.count;
    PUSH(builder->module->arena, &notes->sites, site);
}

void note_site(Builder *builder, Location location)
{
    const DebugNotes *notes = builder->module->debug;
    if (notes && location)
        add_site(builder, (DebugSite){location, notes->sites.items[builder->site].scope});
}

uint32_t note_part(Builder *builder, const Variable *variable, const uint32_t *path, uint32_t depth)
{
    Module *module = builder->module;
    DebugNotes *notes = module->debug;
    if (module->context->options.debug_info != DEBUG_INFO_FULL || !variable->name)
        return 0;
    PUSH(module->arena, &notes->parts,
         (DebugPart){variable, notes->sites.items[builder->site].scope,
                     arena_copy(module->arena, path, depth * sizeof *path), depth});
    return notes->parts.count - 1;
}

void note_local(Builder *builder, const Variable *variable, Id content)
{
    uint32_t part = note_part(builder, variable, NULL, 0);
    if (part)
        PUSH(builder->module->arena, &builder->code->debug_locals, (DebugLocal){part, builder->site, content, 0});
}

/* Starts a new site, so that the DebugValue goes after the instructions that compute the value and
 * before those that follow. */
void note_value(Builder *builder, uint32_t part, Id value)
{
    DebugNotes *notes = builder->module->debug;
    if (!part || !builder->block)
        return;
    add_site(builder, notes->sites.items[builder->site]);
    PUSH(builder->module->arena, &builder->code->debug_locals,
         (DebugLocal){part, builder->site, value, builder->block});
}

static void replay_site(Builder *builder, NoteReplay *replay, uint32_t site)
{
    if (site != replay->site)
        add_site(builder, builder->module->debug->sites.items[site]);
    replay->site = site;
}

const DebugLocal *replay_notes(Builder *builder, NoteReplay *replay, uint32_t site)
{
    DebugLocals *locals = &builder->code->debug_locals;
    while (replay->next < replay->locals.count && replay->locals.items[replay->next].site <= site) {
        DebugLocal local = replay->locals.items[replay->next++];
        replay_site(builder, replay, local.site);
        local.site = builder->site;
        PUSH(builder->module->arena, locals, local);
        if (!local.block)
            return &LAST(locals);
    }
    replay_site(builder, replay, site);
    return NULL;
}

void note_length(Module *module, const Type *array, Id length)
{
    if (module->debug)
        map_store(module->arena, &module->debug->lengths, (MapKey){array->id, 0}, definition(module, length));
}

uint32_t begin_debug_scope(Builder *builder, Location location, const Function *function)
{
    DebugNotes *notes = builder->module->debug;
    uint32_t outer = builder->site;
    if (!notes)
        return outer;
    DebugSite site = notes->sites.items[outer];
    PUSH(builder->module->arena, &notes->scopes, (DebugScope){location, site.scope, function, site.location});
    add_site(builder, (DebugSite){location, notes->scopes.count - 1});
    return outer;
}

/* After an inlined call, the location goes back to the statement that made the call. After a block it stays at the
 * block's last line, to which the branch out of the block then belongs. */
void end_debug_scope(Builder *builder, uint32_t outer_site)
{
    const DebugNotes *notes = builder->module->debug;
    if (!notes)
        return;
    DebugSite inner = notes->sites.items[builder->site], outer = notes->sites.items[outer_site];
    add_site(builder, notes->scopes.items[inner.scope].function ? outer : (DebugSite){inner.location, outer.scope});
}
