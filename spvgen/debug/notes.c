/* What lowering notes of scopes, locals and lengths, for the debug information that is written once the code is final.
 */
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

void note_local(Builder *builder, const Variable *variable, Id pointer)
{
    DebugNotes *notes = builder->module->debug;
    if (notes && variable->name)
        PUSH(builder->module->arena, &notes->locals, (DebugLocal){variable, pointer, builder->site, builder->code});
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

/* After a call, its statement goes on. After a block, the branch out of it stays with its last line. */
void end_debug_scope(Builder *builder, uint32_t outer_site)
{
    const DebugNotes *notes = builder->module->debug;
    if (!notes)
        return;
    DebugSite inner = notes->sites.items[builder->site], outer = notes->sites.items[outer_site];
    add_site(builder, notes->scopes.items[inner.scope].function ? outer : (DebugSite){inner.location, outer.scope});
}
