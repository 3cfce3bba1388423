/* The overloads of the call that the cursor is in. The call need not be closed, so it is found in the text. */
#include "clients/server/features/prose.h"
#include "clients/server/features/text.h"

static Signatures list_signatures(const Analysis *analysis, const Name *name)
{
    Context *context = analysis->context;
    Signatures signatures = {0};
    Map macros = macros_at_cursor(analysis);
    const Mention *mention = map_find(&macros, (MapKey){name->id, 0});
    const Macro *macro = mention ? mention->subject : NULL;
    const Symbol *symbol = symbol_at_cursor(analysis, name);
    if (macro && macro->kind == MACRO_FUNCTION) {
        PUSH(context->arena, &signatures, (Signature){"", name->text, .declared = macro->range});
        for (uint32_t i = 0; i < macro->parameter_count; i++)
            PUSH(context->arena, &signatures.items->parameters, macro->parameters[i]->text);
    } else if (symbol && symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_STRUCT) {
        PUSH(context->arena, &signatures, (Signature){"", name->text, .declared = symbol->range});
        FOR_EACH(member, &symbol->type->structure->members)
            PUSH(context->arena, &signatures.items->parameters,
                 describe_variable(context, &member->qualifiers, member->type, member->name));
    } else {
        for (const Function *function = symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL; function;
             function = function->next_overload)
            PUSH(context->arena, &signatures, signature_of_function(context, function));
        Signatures builtins = list_builtin_overloads(analysis, name, NULL);
        FOR_EACH(builtin, &builtins)
            PUSH(context->arena, &signatures, *builtin);
    }
    return signatures;
}

static JsonValue *json_signature(Commentary *commentary, const Signature *signature)
{
    const char *explanation = signature->function ? explain_function(commentary, signature->function)
                              : signature->row
                                  ? sentence_of_function(signature->row)
                                  : explain_declaration(commentary, signature->declared, COMMENTED_ANYTHING);
    JsonValue *parameters = json_array();
    FOR_EACH(parameter, &signature->parameters)
        json_append(parameters, json_pack("{label: %s}", *parameter));
    return json_pack("{label: %s, parameters: %p, documentation: %p}",
                     spell_signature(commentary->analysis->context->arena, signature), parameters,
                     json_prose(commentary, explanation));
}

/* Parentheses that only group, and constructors of built-in types, are passed over. */
JsonValue *help_with_signature(Server *server, const JsonValue *parameters)
{
    const Analysis *analysis = analyze_position(server, parameters);
    Text text = text_before_cursor(analysis);
    uint32_t commas, end = text.count;
    Signatures signatures = {0};
    for (int64_t open; !signatures.count && (open = find_open_parenthesis(text, end, &commas)) >= 0;) {
        end = (uint32_t)open;
        signatures = list_signatures(analysis, intern(analysis->context, word_before(&server->arena, text, &end)));
    }
    if (!signatures.count)
        return NULL;
    Commentary commentary = {analysis, server->markdown.in_signatures};
    JsonValue *list = json_array();
    uint32_t active = 0;
    FOR_EACH(signature, &signatures) {
        if (signatures.items[active].parameters.count <= commas && signature->parameters.count > commas)
            active = (uint32_t)json_array_size(list);
        json_append(list, json_signature(&commentary, signature));
    }
    return json_pack("{signatures: %p, activeSignature: %u, activeParameter: %u}", list, active, commas);
}
