/* NonSemantic.Shader.DebugInfo.100: the compilation unit, functions, blocks and variables. */
#include "spvgen/debug/describer.h"

enum { DWARF_VERSION = 5 };

static const uint32_t *debug_operands(Describer *describer, uint32_t number, const Id *operands, uint32_t count)
{
    uint32_t *words = arena_reserve(describer->module->arena, (2 + count) * sizeof(uint32_t));
    words[0] = describer->set;
    words[1] = number;
    for (uint32_t i = 0; i < count; i++)
        words[2 + i] = operands[i];
    return words;
}

Instruction *add_debug_instruction(Describer *describer, Instructions *list, uint32_t number, const Id *operands,
                                   uint32_t count)
{
    return add_instruction(describer->module, list, SpvOpExtInst, describer->void_type,
                           debug_operands(describer, number, operands, count), 2 + count);
}

Id describe(Describer *describer, uint32_t number, const Id *operands, uint32_t count)
{
    return intern_global(describer->module, SpvOpExtInst, describer->void_type,
                         debug_operands(describer, number, operands, count), 2 + count)
        ->id;
}

/* Like describe, but not interned. Two lexical blocks from one macro, or two inlined copies of a function from one
 * line, have equal operands and must still be distinct scopes. */
static Id describe_anew(Describer *describer, uint32_t number, const Id *operands, uint32_t count)
{
    Instruction *instruction = add_debug_instruction(describer, &describer->module->globals, number, operands, count);
    instruction->effect = EFFECT_PURE;
    return instruction->id;
}

static Id describe_function(Describer *describer, const Function *function)
{
    bool is_optimized = describer->module->context->options.optimization;
    Id name = string_id(describer, function->name->text), type = describe_signature(describer, function);
    DebugPosition position = debug_position(describer, function->range.begin);
    Id line = number_id(describer, position.line), column = number_id(describer, position.column);
    Id flags = number_id(describer,
                         DEBUG(FlagIsPublic) | DEBUG(FlagIsDefinition) | (is_optimized ? DEBUG(FlagIsOptimized) : 0));
    return describe_anew(describer, DEBUG(DebugFunction),
                         OPERANDS(name, type, position.file, line, column, describer->unit, name, flags, line));
}

static ScopeIds describe_inlined(Describer *describer, const DebugScope *scope, ScopeIds caller)
{
    Module *module = describer->module;
    MapKey key = {scope->function->index, 0};
    Instruction *function = map_find(&describer->inlined_functions, key);
    if (!function) {
        function = definition(module, describe_function(describer, scope->function));
        map_store(module->arena, &describer->inlined_functions, key, function);
    }
    Id operands[] = {number_id(describer, debug_position(describer, scope->call).line), caller.scope,
                     caller.inlined_at};
    return (ScopeIds){function->id,
                      describe_anew(describer, DEBUG(DebugInlinedAt), operands, caller.inlined_at ? 3 : 2)};
}

static ScopeIds describe_scope(Describer *describer, const DebugScope *scope)
{
    ScopeIds parent = describer->scopes[scope->parent];
    if (scope->function && scope->parent)
        return describe_inlined(describer, scope, parent);
    if (scope->function)
        return (ScopeIds){describe_function(describer, scope->function), 0};
    DebugPosition position = debug_position(describer, scope->location);
    Id line = number_id(describer, position.line), column = number_id(describer, position.column);
    return (ScopeIds){
        describe_anew(describer, DEBUG(DebugLexicalBlock), OPERANDS(position.file, line, column, parent.scope)),
        parent.inlined_at};
}

static void describe_global(Describer *describer, const Variable *variable, Id id)
{
    Id name = string_id(describer, variable->name ? variable->name->text : "");
    Id type = describe_type(describer, variable->type);
    DebugPosition position = debug_position(describer, variable->builtin ? 0 : variable->range.begin);
    Id line = number_id(describer, position.line), column = number_id(describer, position.column);
    Id flags = number_id(describer, DEBUG(FlagIsDefinition));
    add_debug_instruction(describer, &describer->module->globals, DEBUG(DebugGlobalVariable),
                          OPERANDS(name, type, position.file, line, column, describer->unit, name, id, flags));
}

static void describe_unit(Describer *describer)
{
    bool is_es = describer->module->context->profile == PROFILE_ES;
    Id version = number_id(describer, DEBUG(Version)), dwarf_version = number_id(describer, DWARF_VERSION);
    Id language = number_id(describer, is_es ? SpvSourceLanguageESSL : SpvSourceLanguageGLSL);
    describer->unit =
        DESCRIBE(describer, DebugCompilationUnit, version, dwarf_version, debug_position(describer, 0).file, language);
}

void describe_program(Describer *describer)
{
    Module *module = describer->module;
    const DebugNotes *notes = describer->notes;
    describe_unit(describer);
    describer->scopes = NEW_ARRAY(module->arena, ScopeIds, notes->scopes.count);
    describer->scopes[0].scope = describer->unit;
    for (uint32_t i = 1; i < notes->scopes.count; i++)
        describer->scopes[i] = describe_scope(describer, &notes->scopes.items[i]);
    FOR_EACH(variable, &notes->program->globals) {
        const Instruction *global = definition(module, notes->globals[(*variable)->index]);
        if (global->opcode == SpvOpConstantCompositeReplicateEXT ||
            global->opcode == SpvOpSpecConstantCompositeReplicateEXT)
            continue; /* spirv-val does not accept these as constants here */
        if (global->opcode == SpvOpVariable ? global->flags & FLAG_LIVE
                                            : global->flags & FLAG_CONSTANT && (*variable)->name &&
                                                  (global->flags & FLAG_LIVE || !module->context->options.optimization))
            describe_global(describer, *variable, global->id);
    }
    if (!module->entry_point)
        return;
    Id main = describer->scopes[notes->sites.items[definition(module, module->entry_point)->site].scope].scope;
    Id compiler = string_id(describer, "glslcc"), arguments = string_id(describer, spell_settings(module, "--", " "));
    add_debug_instruction(describer, &module->globals, DEBUG(DebugEntryPoint),
                          OPERANDS(main, describer->unit, compiler, arguments));
}

Id describe_local(Describer *describer, const DebugPart *part)
{
    const Variable *variable = part->variable;
    DebugPosition position = debug_position(describer, variable->range.begin);
    Id operands[8] = {string_id(describer, variable->name->text)};
    operands[1] = describe_type(describer, variable->type);
    operands[2] = position.file;
    operands[3] = number_id(describer, position.line);
    operands[4] = number_id(describer, position.column);
    operands[5] = describer->scopes[part->scope].scope;
    operands[6] = number_id(describer, DEBUG(FlagIsLocal));
    operands[7] = variable->is_parameter ? number_id(describer, variable->index + 1) : 0;
    return describe(describer, DEBUG(DebugLocalVariable), operands, variable->is_parameter ? 8 : 7);
}
