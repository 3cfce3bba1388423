/* Reads a file's tokens once, and keeps what the workspace may be asked about it. */
#include <stdlib.h>

#include "base/hash.h"
#include "clients/server/workspace/workspace.h"

enum { SMALLEST_TABLE = 32 };

typedef struct {
    Server *server;
    Survey *survey;
    Tokenizer tokenizer;
    uint32_t word_count, conditionals;
    Text includes;
    Declarators declarators;
    const char *placeholder_end; /* of the latest */
    bool in_pragma, in_condition, has_function;
} Surveyor;

static uint32_t *find_entry(const Survey *survey, uint32_t hash)
{
    uint32_t mask = survey->capacity - 1, slot = hash / (USE_BITS + 1) & mask;
    while (survey->words[slot] && (survey->words[slot] ^ hash) > USE_BITS)
        slot = (slot + 1) & mask;
    return &survey->words[slot];
}

static unsigned bits_of(const WorkspaceFile *file, const char *word)
{
    return file->survey.words ? *find_entry(&file->survey, hash_text(word, strlen(word))) & USE_BITS : 0;
}

unsigned use_of(const WorkspaceFile *file, const char *word)
{
    return bits_of(file, word) & ~(unsigned)USE_TESTED;
}

bool tests_outside_macro(const WorkspaceFile *file, const char *word)
{
    return (bits_of(file, word) & (USE_TESTED | USE_DECLARED)) == USE_TESTED;
}

static void grow_table(Server *server, Survey *survey)
{
    Survey old = *survey;
    uint32_t capacity = old.capacity ? old.capacity * 2 : SMALLEST_TABLE;
    survey->words = allocate_lasting(server, capacity * sizeof(uint32_t));
    survey->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.words[i])
            *find_entry(survey, old.words[i]) = old.words[i];
    free(old.words);
}

static void add_word(Surveyor *surveyor, RawToken word, unsigned use)
{
    if (surveyor->word_count * 2 >= surveyor->survey->capacity)
        grow_table(surveyor->server, surveyor->survey);
    uint32_t hash = hash_text(word.text, word.length), *entry = find_entry(surveyor->survey, hash);
    surveyor->word_count += !*entry;
    *entry |= (hash & ~(uint32_t)USE_BITS) | use;
}

Stage stage_of_mark(Arena *arena, RawToken directive, Tokenizer rest)
{
    RawToken word = next_raw_token(&rest);
    if (is_raw(directive, "pragma") && is_raw(word, "stage"))
        word =
            is_raw(peek_raw_token(rest), ":") ? (next_raw_token(&rest), next_raw_token(&rest)) : next_raw_token(&rest);
    else if (!directive.length && is_raw(word, "["))
        word = next_raw_token(&rest);
    else if (!is_raw(directive, "type") && !is_raw(directive, "shader") && !is_raw(directive, "stage"))
        return STAGE_UNKNOWN;
    return stage_of_word(lower_case(arena, arena_string(arena, word.text, word.length)), false);
}

static void add_include(Surveyor *surveyor, const char *requested)
{
    const char *folder = first_folder_of(&surveyor->server->arena, requested);
    text_append(&surveyor->server->arena, &surveyor->includes, requested, strlen(requested) + 1);
    if (folder)
        add_word(surveyor, (RawToken){RAW_WORD, folder, (uint32_t)strlen(folder)}, USE_SPELLED);
}

static void read_directive(Surveyor *surveyor, RawToken name)
{
    Survey *survey = surveyor->survey;
    Arena *arena = &surveyor->server->arena;
    Tokenizer line = surveyor->tokenizer;
    RawToken first = next_raw_token(&line);
    Stage section = stage_of_mark(arena, name, surveyor->tokenizer);
    if (section && survey->section_count < MOST_SECTIONS) {
        survey->section_stages[survey->section_count++] = (uint8_t)section;
    } else if (is_raw(name, "version") && !survey->has_version) {
        survey->has_version = true;
        survey->version = (uint32_t)strtoul(first.text, NULL, 10);
    } else if (first.kind == RAW_HEADER_NAME && first.length) {
        add_include(surveyor, arena_string(arena, first.text, first.length));
    } else if (is_raw(name, "pragma") && is_raw(first, "shader_stage") && is_raw(next_raw_token(&line), "(")) {
        RawToken stage = next_raw_token(&line);
        survey->stage = stage_named(arena_string(arena, stage.text, stage.length));
    }
    surveyor->conditionals += opens_conditional(name) - (is_raw(name, "endif") && surveyor->conditionals);
}

/* As in 'if (' or 'colour *=', outside all brackets. */
static bool begins_statement(const Surveyor *surveyor, RawToken word, RawToken previous)
{
    const Declarators *state = &surveyor->declarators;
    if (state->braces || state->parentheses || state->in_directive || (previous.kind && !strchr(";}", *previous.text)))
        return false;
    RawToken next = peek_raw_token(surveyor->tokenizer);
    return is_raw(word, "if") || is_raw(word, "for") ||
           (!is_raw(previous, "}") && next.kind == RAW_PUNCTUATOR && strchr("=.+-*/", *next.text));
}

size_t placeholder_length(RawToken token)
{
    if (!is_raw(token, "@") && !is_raw(token, "$"))
        return 0;
    if (has_prefix(token.text, "${"))
        return token.text[strcspn(token.text, "}\r\n")] == '}' ? strcspn(token.text, "}") + 1 : 0;
    RawToken name = peek_raw_token((Tokenizer){token.text + 1, token.text + 1 + strcspn(token.text + 1, " \t\r\n/")});
    return name.kind == RAW_WORD && name.text == token.text + 1 ? name.length + 1 : 0;
}

static void read_placeholder(Surveyor *surveyor, RawToken sign)
{
    surveyor->placeholder_end = sign.text + placeholder_length(sign);
    surveyor->survey->has_braced_placeholder |= sign.text[1] == '{';
    add_word(surveyor, (RawToken){RAW_WORD, PLACEHOLDER, 1}, USE_SPELLED);
}

static void read_word(Surveyor *surveyor, RawToken word, Declares declares)
{
    Survey *survey = surveyor->survey;
    add_word(surveyor, word,
             USE_SPELLED | (declares ? USE_DECLARED : 0) | (declares == DECLARES_GLOBAL ? USE_GLOBAL : 0) |
                 (surveyor->in_pragma || word.text < surveyor->placeholder_end ? USE_FROM_HOST : 0) |
                 (surveyor->in_condition ? USE_TESTED : 0));
    survey->has_precision |= is_raw(word, "precision") && !surveyor->conditionals;
    survey->has_set |=
        is_raw(word, "set") && surveyor->declarators.parentheses && is_raw(peek_raw_token(surveyor->tokenizer), "=");
}

void forget_survey(Survey *survey)
{
    free(survey->words);
    free(survey->includes);
    free(survey->global_names);
    *survey = (Survey){0};
}

void survey_text(Server *server, Survey *survey, const char *text, size_t length)
{
    Surveyor surveyor = {server, survey, start_tokenizer(text, length), .placeholder_end = text};
    forget_survey(survey);
    for (RawToken token; (token = next_raw_token(&surveyor.tokenizer)).kind;) {
        if (token.kind == RAW_DIRECTIVE || token.kind == RAW_END_OF_DIRECTIVE) {
            surveyor.in_pragma = is_raw(token, "pragma");
            surveyor.in_condition = opens_conditional(token) || is_raw(token, "elif");
        }
        if (token.kind == RAW_WORD && !surveyor.has_function)
            survey->is_snippet |= begins_statement(&surveyor, token, surveyor.declarators.previous);
        surveyor.has_function |= surveyor.declarators.in_function;
        Declares declares = track_declarators(&surveyor.declarators, token);
        if (token.kind == RAW_DIRECTIVE)
            read_directive(&surveyor, token);
        else if (token.kind == RAW_WORD)
            read_word(&surveyor, token, declares);
        else if (placeholder_length(token))
            read_placeholder(&surveyor, token);
    }
    if (surveyor.includes.count)
        survey->includes = copy_string(server, surveyor.includes.items, surveyor.includes.count);
}
