/* Puts lines, scopes and declarations among the live instructions of each function. A line or scope ends with its
 * block. None may stand before a phi, or between a merge instruction and its branch. */
#include "spvgen/debug/describer.h"

typedef struct {
    Describer *describer;
    Code *code;
    uint32_t next_local;
    DebugSite current; /* what is in force in this block */
} Annotator;

static void add(Annotator *annotator, uint32_t number, const Id *operands, uint32_t count)
{
    add_debug_instruction(annotator->describer, &annotator->code->body, number, operands, count);
}

static void add_line(Annotator *annotator, Instructions *list, Location location)
{
    Describer *describer = annotator->describer;
    Spot spot = find_spot(describer, location);
    if (!describer->is_full) {
        add_instruction(describer->module, list, SpvOpLine, 0, OPERANDS(spot.file, spot.line, spot.column));
        return;
    }
    /* '#line 0' is legal GLSL, but these lines start at 1. */
    Id line = number_id(describer, spot.line ? spot.line : 1), column = number_id(describer, spot.column);
    add(annotator, DEBUG(DebugLine), OPERANDS(spot.file, line, line, column, column));
}

static void move_to_site(Annotator *annotator, uint32_t index)
{
    const Describer *describer = annotator->describer;
    DebugSite site = describer->notes->sites.items[index];
    if (!site.location)
        return;
    site.location = file_location(&describer->module->context->sources, site.location);
    if (describer->is_full && site.scope != annotator->current.scope) {
        ScopeIds ids = describer->scopes[site.scope];
        add(annotator, DEBUG(DebugScope), (Id[]){ids.scope, ids.inlined_at}, ids.inlined_at ? 2 : 1);
    }
    if (site.location != annotator->current.location)
        add_line(annotator, &annotator->code->body, site.location);
    annotator->current = site;
}

/* Those of this function that were declared at or before the site, and are constants or still in memory. */
static void declare_locals(Annotator *annotator, uint32_t site)
{
    Describer *describer = annotator->describer;
    for (; annotator->next_local < describer->notes->locals.count; annotator->next_local++) {
        const DebugLocal *local = &describer->notes->locals.items[annotator->next_local];
        const Instruction *pointer = definition(describer->module, local->pointer);
        if (local->code != annotator->code || local->site > site)
            return;
        if (!describer->is_full || !(pointer->flags & (FLAG_LIVE | FLAG_CONSTANT)))
            continue;
        move_to_site(annotator, local->site);
        Id variable = describe_local(describer, local);
        add(annotator, local->variable->constness ? DEBUG(DebugValue) : DEBUG(DebugDeclare),
            OPERANDS(variable, pointer->id, describe(describer, DEBUG(DebugExpression), NULL, 0)));
    }
}

static void annotate_header(Annotator *annotator)
{
    Describer *describer = annotator->describer;
    Instructions *prologue = &annotator->code->prologue;
    const Instruction *header = prologue->items[0];
    DebugSite site = describer->notes->sites.items[header->site];
    if (describer->is_full) {
        move_to_site(annotator, header->site);
        add(annotator, DEBUG(DebugFunctionDefinition), OPERANDS(describer->scopes[site.scope].scope, header->id));
        return;
    }
    add_line(annotator, prologue, site.location);
    Instruction *line = LAST(prologue);
    memmove(prologue->items + 1, prologue->items, (prologue->count - 1) * sizeof(Instruction *));
    prologue->items[0] = line;
}

static void annotate_function(Annotator *annotator, Code *code)
{
    Instructions input = code->body;
    code->body = (Instructions){0};
    annotator->code = code;
    annotator->current = (DebugSite){0};
    annotate_header(annotator);
    SpvOp previous = SpvOpNop;
    FOR_EACH(entry, &input) {
        SpvOp opcode = (*entry)->opcode;
        if (!((*entry)->flags & FLAG_LIVE))
            continue;
        if (opcode == SpvOpLabel) {
            annotator->current = (DebugSite){0};
        } else if (opcode != SpvOpPhi && previous != SpvOpLoopMerge && previous != SpvOpSelectionMerge) {
            declare_locals(annotator, *entry == LAST(&input) ? UINT32_MAX : (*entry)->site);
            move_to_site(annotator, (*entry)->site);
        }
        PUSH(annotator->describer->module->arena, &code->body, *entry);
        previous = opcode;
    }
}

void add_debug_info(Module *module)
{
    Describer describer = {
        .module = module, .notes = module->debug, .is_full = module->context->options.debug_info == DEBUG_INFO_FULL};
    if (describer.is_full) {
        describer.set = import_set(module, "NonSemantic.Shader.DebugInfo.100");
        describer.void_type = intern_global(module, SpvOpTypeVoid, 0, NULL, 0)->id;
    }
    embed_sources(&describer);
    if (spirv_version(module) > 10)
        record_settings(&describer);
    if (describer.is_full)
        describe_program(&describer);
    Annotator annotator = {.describer = &describer};
    FOR_EACH(code, &module->functions)
        if ((*code)->body.count)
            annotate_function(&annotator, *code);
}
