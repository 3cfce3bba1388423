/* What a name is: a line or more of GLSL, and some prose. */
#include "clients/server/features/placement.h"
#include "clients/server/features/prose.h"

enum { MOST_OVERLOADS_SHOWN = 24, MOST_MEMBERS_SHOWN = 32, LONGEST_EXPANSION = 2000 };

typedef struct {
    const Analysis *analysis;
    Context *context;
    Text code, prose, more_code;
} Card;

#define ADD(part, ...) text_format(card->context->arena, &card->part, __VA_ARGS__)

static void add_needs(Card *card, Availability availability)
{
    const char *needs = describe_availability(card->context, availability);
    if (needs)
        ADD(prose, "Needs %s.\n", needs);
}

static void show_macro(Card *card, const Mention *mention)
{
    const SourceTable *sources = &card->context->sources;
    if (!mention->subject) {
        ADD(prose, "'%s' is not defined here.\n", mention->name->text);
        return;
    }
    ADD(code, "%s\n", describe_macro(card->analysis, mention->subject));
    if (!mention->extent.begin || mention->extent.begin >= FIRST_MACRO_LOCATION)
        return;
    Text expansion = {0};
    FOR_EACH(token, &card->analysis->index->tokens) {
        Location location = file_location(sources, token->location);
        if (location >= mention->extent.begin && location < mention->extent.end && expansion.count < LONGEST_EXPANSION)
            text_format(card->context->arena, &expansion, "%s%s", token->after_space && expansion.count ? " " : "",
                        token->spelling);
    }
    if (expansion.count)
        ADD(code, "// expands to\n%s%s\n", expansion.items, expansion.count < LONGEST_EXPANSION ? "" : " ...");
}

static void show_member(Card *card, const Mention *mention)
{
    Arena *arena = card->context->arena;
    const Member *member = &structure_of(mention)->members.items[mention->member];
    ADD(code, "%s\n", describe_variable(card->context, &member->qualifiers, member->type, member->name));
    if (member->builtin)
        add_needs(card, member->builtin->availability);
    Map rules = find_layout_rules(card->analysis);
    Placements placements = place_member(arena, &rules, mention);
    ADD(prose, "%s", describe_placements(arena, &placements, member));
}

static void show_variable(Card *card, const Variable *variable)
{
    const Constant *value = variable->constness && variable->initializer ? variable->initializer->constant : NULL;
    ADD(code, "%s", describe_variable(card->context, &variable->qualifiers, variable->type, variable->name));
    ADD(code, "%s%s\n", value ? " = " : "", value ? describe_constant(card->context, value) : "");
    if (variable->constness == CONSTNESS_SPECIALIZED)
        ADD(prose, "Specialization may change this value.\n");
    if (variable->builtin)
        add_needs(card, variable->builtin->availability);
}

static void show_structure(Card *card, const Structure *structure)
{
    ADD(code, "%s %s {\n", structure->is_block ? qualifier_name(structure->qualifiers.storage) : "struct",
        structure->name ? structure->name->text : "");
    for (uint32_t i = 0; i < structure->members.count && i < MOST_MEMBERS_SHOWN; i++) {
        const Member *member = &structure->members.items[i];
        ADD(code, "    %s;\n", describe_variable(card->context, &member->qualifiers, member->type, member->name));
    }
    ADD(code, "%s}\n", structure->members.count > MOST_MEMBERS_SHOWN ? "    ...\n" : "");
}

static void show_symbol(Card *card, const Mention *mention)
{
    const Symbol *symbol = mention->subject;
    const Type *type = symbol->kind == SYMBOL_TYPE ? symbol->type : NULL;
    type = type && type->kind != TYPE_STRUCT ? type->element : type;
    if (symbol->kind == SYMBOL_VARIABLE)
        show_variable(card, symbol->variable);
    else if (type && type->kind == TYPE_STRUCT)
        show_structure(card, type->structure);
    else if (card->analysis->index->unit)
        FOR_EACH(note, &card->analysis->index->unit->blocks)
            if (note->block->range.begin == symbol->range.begin)
                show_structure(card, note->block);
}

static void show_function(Card *card, const Mention *mention)
{
    Signature signature = signature_of_function(card->context, mention->subject);
    ADD(code, "%s\n", spell_signature(card->context->arena, &signature));
}

/* The overload that the call chose comes first, and the others after the prose, which they would push out of sight. */
static void show_builtin(Card *card, const Mention *mention)
{
    const Expression *call = mention->subject;
    Signatures overloads = list_builtin_overloads(card->analysis, mention->name, call);
    const Signature *first = overloads.items;
    FOR_EACH(overload, &overloads)
        first = overload->is_chosen ? overload : first;
    uint32_t shown = 0;
    FOR_EACH(overload, &overloads)
        if (overload == first)
            ADD(code, "%s\n", spell_signature(card->context->arena, overload));
        else if (shown++ < MOST_OVERLOADS_SHOWN)
            ADD(more_code, "%s%s\n", shown == 1 ? "// other overloads\n" : "",
                spell_signature(card->context->arena, overload));
    if (shown > MOST_OVERLOADS_SHOWN)
        ADD(more_code, "// and %u more\n", shown - MOST_OVERLOADS_SHOWN);
    const FunctionRow *row = call    ? call->builtin->row
                             : first ? first->row
                                     : &function_rows[mention->name->word->function];
    add_needs(card, row->availability);
}

static void show_swizzle(Card *card, const Mention *mention)
{
    const Expression *swizzle = mention->subject;
    ADD(code, "%s %s%s%s\n", type_name(card->context, swizzle->type), mention->name->text,
        swizzle->constant ? " = " : "", swizzle->constant ? describe_constant(card->context, swizzle->constant) : "");
}

static void show_file(Card *card, const Mention *mention)
{
    ADD(code, "%s\n", tidy_path(card->context->arena, mention->subject));
}

JsonValue *hover(Server *server, const JsonValue *parameters)
{
    static void (*const showers[])(Card *, const Mention *) = {
        [MENTION_MACRO] = show_macro,    [MENTION_FILE] = show_file,         [MENTION_SYMBOL] = show_symbol,
        [MENTION_MEMBER] = show_member,  [MENTION_FUNCTION] = show_function, [MENTION_BUILTIN] = show_builtin,
        [MENTION_SWIZZLE] = show_swizzle};
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention;
    if (!find_mention(analysis, &mention))
        return NULL;
    Card card = {analysis, analysis->context};
    showers[mention.kind](&card, &mention);
    Commentary commentary = {analysis, server->markdown.in_hover};
    const char *explanation = explain_mention(&commentary, &mention),
               *fence = commentary.wants_markdown ? "```glsl\n%s```\n" : "%s";
    Text text = {0};
    if (card.code.count)
        text_format(&server->arena, &text, fence, card.code.items);
    if (explanation)
        text_format(&server->arena, &text, "\n%s\n%s", explanation,
                    card.prose.count + card.more_code.count ? "\n" : "");
    if (card.prose.count)
        text_format(&server->arena, &text, "%s", card.prose.items);
    if (card.more_code.count)
        text_format(&server->arena, &text, fence, card.more_code.items);
    return text.count ? json_pack("{contents: %p, range: %p}", json_prose(&commentary, text.items),
                                  json_range(analysis, written_range(analysis, &mention)))
                      : NULL;
}
