/* Inserts the debug instructions for lines, scopes and local variables among the live instructions of each function. A
 * line or scope is in force only to the end of its block, so each block states them again. None of these instructions
 * may stand before a phi, or between a merge instruction and its branch. */
#include "base/limit.h"
#include "spvgen/debug/describer.h"
#include "spvgen/ir/structure.h"

/* A part's latest DebugValue. */
typedef struct {
    Id value, block;
} LatestValue;

typedef struct {
    Describer *describer;
    Code *code;
    uint32_t next_local;
    Id block;
    LatestValue *latest; /* by part */
    DebugSite current;   /* what is in force in this block */
} Annotator;

static void add(Annotator *annotator, uint32_t number, const Id *operands, uint32_t count)
{
    add_debug_instruction(annotator->describer, &annotator->code->body, number, operands, count);
}

static void add_line(Annotator *annotator, Instructions *list, Location location)
{
    Describer *describer = annotator->describer;
    DebugPosition position = debug_position(describer, location);
    if (!describer->is_full) {
        add_instruction(describer->module, list, SpvOpLine, 0, OPERANDS(position.file, position.line, position.column));
        return;
    }
    /* '#line 0' is legal GLSL, but these lines start at 1. */
    Id line = number_id(describer, position.line ? position.line : 1), column = number_id(describer, position.column);
    add(annotator, DEBUG(DebugLine), OPERANDS(position.file, line, line, column, column));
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

static void add_content(Annotator *annotator, const DebugLocal *local, uint32_t number, Id content)
{
    Describer *describer = annotator->describer;
    const DebugPart *part = &describer->notes->parts.items[local->part];
    move_to_site(annotator, local->site);
    Id operands[3 + LIMIT_TYPE_DEPTH] = {describe_local(describer, part), content};
    operands[2] = describe(describer, DEBUG(DebugExpression), NULL, 0);
    for (uint32_t i = 0; i < part->depth; i++)
        operands[3 + i] = number_id(describer, part->path[i]);
    add(annotator, number, operands, 3 + part->depth);
}

/* Whether a DebugValue may refer to the value. It must be live, or a constant whose type the module has anyway or can
 * have for free: debug information must not bring in a capability or a specialization constant. */
static bool can_show(const Module *module, const Instruction *value)
{
    const uint32_t plain = 1u << SCALAR_BOOL | 1u << SCALAR_INT | 1u << SCALAR_UINT | 1u << SCALAR_FLOAT;
    const Constant *constant = constant_of(module, value->id);
    return value->flags & FLAG_LIVE || (constant && (definition(module, value->type)->flags & FLAG_LIVE ||
                                                     !(constant->type->contains & ~(plain | CONTAINS_MATRIX))));
}

/* Emits the DebugValue for a write to a promoted variable. A write in a block that the optimizer dropped or flattened
 * is left out; the phi after that block has a DebugValue of its own. A value that was optimized away is shown as
 * OpUndef, so that a debugger does not go on showing the previous value. */
static void add_value(Annotator *annotator, const DebugLocal *local)
{
    Module *module = annotator->describer->module;
    const Instruction *value = definition(module, resolve(module, local->content));
    LatestValue *latest = &annotator->latest[local->part];
    if (resolve(module, local->block) != annotator->block || !(latest->value || can_show(module, value)))
        return;
    Id id = can_show(module, value) ? value->id : undefined_id(module, numeric_type_id(module, SCALAR_TYPE(UINT)));
    if (latest->value != id || latest->block != annotator->block)
        add_content(annotator, local, DEBUG(DebugValue), id);
    *latest = (LatestValue){id, annotator->block};
}

/* Emits the notes of this function's locals that were declared or written at or before the site. */
static void declare_locals(Annotator *annotator, uint32_t site)
{
    const Module *module = annotator->describer->module;
    const DebugLocals *locals = &annotator->code->debug_locals;
    for (; annotator->next_local < locals->count; annotator->next_local++) {
        const DebugLocal *local = &locals->items[annotator->next_local];
        if (local->site > site)
            return;
        if (local->block)
            add_value(annotator, local);
        else if (definition(module, local->content)->flags & (FLAG_LIVE | FLAG_CONSTANT))
            add_content(annotator, local,
                        source_type_of(module, local->content) ? DEBUG(DebugValue) : DEBUG(DebugDeclare),
                        local->content);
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
    annotator->next_local = 0;
    annotator->block = entry_block(code);
    annotator->current = (DebugSite){0};
    annotate_header(annotator);
    SpvOp previous = SpvOpNop;
    FOR_EACH(entry, &input) {
        SpvOp opcode = (*entry)->opcode;
        if (!((*entry)->flags & FLAG_LIVE))
            continue;
        if (opcode == SpvOpLabel) {
            annotator->block = (*entry)->id;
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
    Annotator annotator = {.describer = &describer,
                           .latest = NEW_ARRAY(module->arena, LatestValue, module->debug->parts.count)};
    FOR_EACH(code, &module->functions)
        if ((*code)->body.count)
            annotate_function(&annotator, *code);
}
