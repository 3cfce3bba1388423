/* What may be written at the cursor. The text before it says what kind of word is wanted, and the index and the tables
 * of the language say which there are. The editor filters them. */
#include <ctype.h>

#include "clients/server/features/prose.h"
#include "clients/server/features/text.h"

/* The protocol's CompletionItemKind. */
typedef enum {
    ITEM_METHOD = 2,
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_MODULE = 9,
    ITEM_PROPERTY = 10,
    ITEM_KEYWORD = 14,
    ITEM_CONSTANT = 21,
    ITEM_STRUCT = 22,
} ItemKind;

typedef struct {
    const Analysis *analysis;
    Context *context;
    JsonValue *items;
    NameTable labels;
    Commentary commentary;
} Menu;

/* The first meaning of a name hides the rest, and the order is that of the list. */
static void offer_explained(Menu *menu, ItemKind kind, const char *label, const char *detail, const char *explanation)
{
    Arena *arena = &menu->analysis->server->arena;
    if (!add_to_set(arena, &menu->labels, label))
        return;
    json_append(menu->items, json_pack("{label: %s, kind: %d, detail: %s, documentation: %p, sortText: %s}", label,
                                       kind, detail, json_prose(&menu->commentary, explanation),
                                       arena_format(arena, "%05zu", json_array_size(menu->items))));
}

static void offer(Menu *menu, ItemKind kind, const char *label, const char *detail)
{
    offer_explained(menu, kind, label, detail, NULL);
}

static void offer_list(Menu *menu, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        offer(menu, ITEM_KEYWORD, arena_string(menu->context->arena, words, length), NULL);
    }
}

static bool is_usable(const Menu *menu, Availability availability)
{
    return is_available(menu->context, availability, menu->analysis->cursor);
}

/* Offers each component (x, y), each prefix (xy, xyz), and the swizzle typed so far with one more component. */
static void offer_swizzles(Menu *menu, const Type *type, const char *start)
{
    static const char sets[][5] = {"xyzw", "rgba", "stpq"};
    Arena *arena = menu->context->arena;
    for (size_t set = 0; set < COUNT_OF(sets); set++) {
        const char *letters = arena_string(arena, sets[set], type->rows);
        for (uint32_t i = 0; i < type->rows; i++)
            offer(menu, ITEM_FIELD, arena_string(arena, letters + i, 1),
                  type_name(menu->context, component_type(type)));
        for (uint32_t count = 2; count <= type->rows; count++)
            offer(menu, ITEM_FIELD, arena_string(arena, letters, count),
                  type_name(menu->context, vector_type(type->scalar, count)));
        uint32_t length = (uint32_t)strlen(start);
        if (!length || length > 4 || strspn(start, letters) != length)
            continue;
        offer(menu, ITEM_FIELD, start, type_name(menu->context, vector_type(type->scalar, length)));
        for (uint32_t i = 0; length < 4 && i < type->rows; i++)
            offer(menu, ITEM_FIELD, arena_format(arena, "%s%c", start, letters[i]),
                  type_name(menu->context, vector_type(type->scalar, length + 1)));
    }
}

static void offer_fields(Menu *menu, Location operand_end, const char *start)
{
    const Type *type = ERROR_TYPE;
    FOR_EACH(operand, &menu->analysis->index->operands)
        type = operand->end == operand_end && operand->type != ERROR_TYPE ? operand->type : type;
    type = type->kind == TYPE_REFERENCE || is_block_handle(type) ? type->element : type;
    if (type->kind == TYPE_STRUCT)
        FOR_EACH(member, &type->structure->members)
            if (!member->builtin || is_usable(menu, member->builtin->availability))
                offer_explained(menu, ITEM_FIELD, member->name->text, type_name(menu->context, member->type),
                                explain_member(&menu->commentary, member));
    if (type->kind == TYPE_VECTOR || (type->kind == TYPE_SCALAR && is_usable(menu, FEATURE_scalar_swizzle)))
        offer_swizzles(menu, type, start);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX ||
        type->kind == TYPE_CONTAINER)
        offer(menu, ITEM_METHOD, "length", "int length()");
}

static void offer_layouts(Menu *menu)
{
    for (const Word *word = words; word < words + word_count; word++)
        for (uint16_t row = word->layout; row; row = layout_rows[row].next)
            if (is_usable(menu, layout_rows[row].availability))
                offer(menu, ITEM_PROPERTY, definition_text + layout_rows[row].text,
                      layout_rows[row].takes_value ? "= value" : NULL);
}

static void offer_extensions(Menu *menu)
{
    for (Extension extension = 1; extension < EXTENSION_COUNT; extension++)
        if (is_in_language(menu->context, extension_rows[extension].availability, menu->analysis->cursor))
            offer(menu, ITEM_MODULE, extension_name(extension), NULL);
}

static void offer_macros(Menu *menu)
{
    Map latest = macros_at_cursor(menu->analysis);
    FOR_EACH(mention, &menu->analysis->index->mentions)
        if (mention->subject && map_find(&latest, (MapKey){mention->name->id, 0}) == mention)
            offer_explained(menu, ITEM_CONSTANT, mention->name->text, describe_macro(menu->analysis, mention->subject),
                            explain_mention(&menu->commentary, mention));
}

static void offer_symbol(Menu *menu, const Symbol *symbol)
{
    Context *context = menu->context;
    const char *explanation = explain_symbol(&menu->commentary, symbol);
    if (symbol->kind == SYMBOL_FUNCTION) {
        Signature signature = signature_of_function(context, symbol->function);
        offer_explained(menu, ITEM_FUNCTION, symbol->name->text, spell_signature(context->arena, &signature),
                        explanation);
    } else if (symbol->kind == SYMBOL_TYPE) {
        offer_explained(menu, ITEM_STRUCT, symbol->name->text, NULL, explanation);
    } else {
        const Type *type =
            symbol->kind == SYMBOL_MEMBER ? part_type(symbol->variable->type, symbol->member) : symbol->variable->type;
        offer_explained(menu, symbol->variable->constness ? ITEM_CONSTANT : ITEM_VARIABLE, symbol->name->text,
                        type_name(context, type), explanation);
    }
}

static void offer_builtins(Menu *menu)
{
    for (const Word *word = words; word < words + word_count; word++) {
        for (uint16_t row = word->variable; row; row = variable_rows[row].next)
            if (variable_rows[row].name && variable_rows[row].kind != BUILTIN_FIELD &&
                is_usable(menu, variable_rows[row].availability))
                offer_explained(menu, variable_rows[row].kind == BUILTIN_CONSTANT ? ITEM_CONSTANT : ITEM_VARIABLE,
                                word_text(word),
                                variable_rows[row].kind == BUILTIN_BLOCK
                                    ? NULL
                                    : type_name(menu->context, &builtin_types[variable_rows[row].type]),
                                sentence_of_variable(&variable_rows[row]));
        for (uint16_t row = word->function; row; row = function_rows[row].next)
            if (is_usable(menu, function_rows[row].availability))
                offer_explained(menu, ITEM_FUNCTION, word_text(word), NULL, sentence_of_function(&function_rows[row]));
        for (uint16_t row = word->keyword; row; row = keyword_rows[row].next)
            if (keyword_rows[row].kind != KEYWORD_RESERVED && is_usable(menu, keyword_rows[row].availability))
                offer(menu, ITEM_KEYWORD, word_text(word), NULL);
    }
}

static void offer_names(Menu *menu)
{
    const Index *index = menu->analysis->index;
    for (uint32_t i = index->symbols.count; i-- > 0;)
        if (is_visible(menu->analysis, &index->symbols.items[i]) &&
            !index->symbols.items[i].symbol->name->word->variable)
            offer_symbol(menu, index->symbols.items[i].symbol);
    offer_macros(menu);
    offer_builtins(menu);
}

/* `line` is what stands between the '#' and the word at the cursor. */
static void offer_in_directive(Menu *menu, const char *line)
{
    line += strspn(line, " \t");
    if (!*line)
        offer_list(menu, "define undef if ifdef ifndef elif else endif include extension version pragma error line");
    else if (strncmp(line, "extension", strlen("extension")) == 0 && strchr(line, ':'))
        offer_list(menu, "require enable warn disable");
    else if (strncmp(line, "extension", strlen("extension")) == 0)
        offer_extensions(menu);
    else if (strncmp(line, "define", strlen("define")) == 0)
        offer_names(menu);
    else if (strncmp(line, "if", strlen("if")) == 0 || strncmp(line, "elif", strlen("elif")) == 0 ||
             strncmp(line, "undef", strlen("undef")) == 0)
        offer_macros(menu);
}

/* The opening '"' or '<' of an #include whose path goes on to the end of the line; or NULL. */
static const char *find_header_name(const char *line)
{
    if (*line != '#' || !has_prefix(line += 1 + strspn(line + 1, " \t"), "include"))
        return NULL;
    line += strlen("include") + strspn(line + strlen("include"), " \t");
    return (*line == '"' || *line == '<') && !strpbrk(line + 1, "\">") ? line : NULL;
}

static bool expects_layout_name(Arena *arena, Text text, uint32_t end)
{
    uint32_t commas;
    int64_t open = find_open_parenthesis(text, end, &commas);
    return open >= 0 && strchr("(,", text.items[end - 1]) &&
           strcmp(word_before(arena, text, &(uint32_t){(uint32_t)open}), "layout") == 0;
}

static uint32_t skip_blanks_back(Text text, uint32_t end)
{
    while (end && isspace((unsigned char)text.items[end - 1]))
        end--;
    return end;
}

JsonValue *complete(Server *server, const JsonValue *parameters)
{
    const Analysis *analysis = analyze_position(server, parameters);
    Menu menu = {analysis, analysis->context, json_array(), .commentary = {analysis, server->markdown.in_completion}};
    Text text = text_before_cursor(analysis);
    if (!text.items)
        return menu.items;
    uint32_t start = text.count;
    const char *word = skip_blanks_back(text, start) == start ? word_before(&server->arena, text, &start) : "";
    uint32_t line = start_of_line(text.items, start), end = skip_blanks_back(text, start);
    line += (uint32_t)strspn(text.items + line, " \t");
    const char *header = find_header_name(text.items + line);
    if (header)
        return complete_header(analysis, header + 1, *header == '<');
    const char *trigger = json_string_value(find_value(parameters, "context.triggerCharacter"));
    if (trigger && strpbrk(trigger, "\"</")) /* elsewhere these are operators */
        return menu.items;
    if (line < start && text.items[line] == '#')
        offer_in_directive(&menu, arena_string(&server->arena, text.items + line + 1, start - line - 1));
    else if (end && text.items[end - 1] == '.')
        offer_fields(&menu, analysis->sheet->source->base + skip_blanks_back(text, end - 1), word);
    else if (expects_layout_name(&server->arena, text, end))
        offer_layouts(&menu);
    else if (!isdigit((unsigned char)*word))
        offer_names(&menu);
    return menu.items;
}
