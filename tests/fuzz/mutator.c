/* Mutates whole tokens, expressions and lines, so that most inputs get past the parser and many past sema. */
#include <ctype.h>
#include <stdio.h>

#include "base/availability.h"
#include "base/hash.h"
#include "lexer/keyword.h"
#include "tests/fuzz/mutator.h"

enum { LONGEST_PIECE = 400 };

typedef struct {
    char *text;
    size_t size, capacity;
    uint64_t random;
} Mutation;

typedef struct {
    size_t begin, end;
} Span;

static size_t below(Mutation *mutation, size_t bound)
{
    mutation->random = mutation->random * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(mutation->random >> 33) % bound;
}

#define ANY_OF(list) (list)[below(mutation, COUNT_OF(list))]

static bool is_word(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool is_operator(char character)
{
    return character && strchr("+-*/%<>=!&|^", character);
}

static bool is_in_line(char character)
{
    return character != '\n';
}

/* A random run of characters that all pass the test; empty if none turns up. */
static Span pick(Mutation *mutation, bool (*test)(char))
{
    size_t begin = HEADER_SIZE + below(mutation, mutation->size - HEADER_SIZE), end;
    while (begin < mutation->size && !test(mutation->text[begin]))
        begin++;
    for (end = begin; end < mutation->size && test(mutation->text[end]);)
        end++;
    while (begin > HEADER_SIZE && begin < end && test(mutation->text[begin - 1]))
        begin--;
    return (Span){begin, end};
}

/* A word with the calls, indices and fields that follow it. */
static Span pick_operand(Mutation *mutation)
{
    Span span = pick(mutation, is_word);
    for (int depth = 0; span.end < mutation->size; span.end++) {
        char character = mutation->text[span.end];
        if (character == '(' || character == '[')
            depth++;
        else if (depth ? character == ';' : character != '.' && !is_word(character))
            break;
        else if (character == ')' || character == ']')
            depth--;
    }
    return span;
}

static void replace(Mutation *mutation, Span span, const char *text)
{
    size_t length = strlen(text), size = mutation->size - (span.end - span.begin) + length;
    if (size > mutation->capacity)
        return;
    memmove(mutation->text + span.begin + length, mutation->text + span.end, mutation->size - span.end);
    for (size_t i = 0; i < length; i++)
        mutation->text[span.begin + i] = text[i];
    mutation->size = size;
}

/* In the pattern, '$' stands for the span's own text and '@' for that of `other`. */
static void rewrite(Mutation *mutation, Span span, const char *pattern, const char *other_text, Span other)
{
    char text[8 * LONGEST_PIECE] = "";
    for (size_t length = 0; *pattern && length < sizeof text - LONGEST_PIECE - 1; pattern++) {
        Span piece = *pattern == '$' ? span : *pattern == '@' ? other : (Span){0, 1};
        const char *from = *pattern == '$' ? mutation->text : *pattern == '@' ? other_text : pattern;
        size_t count = piece.end - piece.begin < LONGEST_PIECE ? piece.end - piece.begin : LONGEST_PIECE;
        memcpy(text + length, from + piece.begin, count);
        length += count;
    }
    replace(mutation, span, text);
}

/* A keyword's kind is WORD_KEYWORD plus its KeywordKind. */
enum { WORD_OTHER, WORD_FUNCTION, WORD_VARIABLE, WORD_LAYOUT, WORD_EXTENSION, WORD_ATTRIBUTE, WORD_KEYWORD };

static int kind_of(const Word *word)
{
    return word->keyword     ? WORD_KEYWORD + keyword_rows[word->keyword].kind
           : word->function  ? WORD_FUNCTION
           : word->variable  ? WORD_VARIABLE
           : word->layout    ? WORD_LAYOUT
           : word->extension ? WORD_EXTENSION
           : word->attribute ? WORD_ATTRIBUTE
                             : WORD_OTHER;
}

/* The word that draws the lowest lot. A new word in the language then changes few of the mutants that a seed gives. */
static const char *any_word(Mutation *mutation, int kind)
{
    uint32_t salt = (uint32_t)below(mutation, INT32_MAX), lowest = UINT32_MAX;
    const char *chosen = "";
    for (const Word *word = words; word < words + word_count; word++) {
        if (kind == WORD_LAYOUT ? !word->layout : kind_of(word) != kind)
            continue;
        uint32_t lot = (hash_text(word_text(word), strlen(word_text(word))) ^ salt) * 2654435761u;
        if (lot < lowest) {
            lowest = lot;
            chosen = word_text(word);
        }
    }
    return chosen;
}

/* A word of the language becomes another of its kind, most often a near neighbour in the definition files. */
static void change_word(Mutation *mutation)
{
    static const char *const numbers[] = {"0",   "1",     "2",          "3",           "4",    "-1",  "1u", "64",
                                          "0.5", "65536", "2147483647", "0xffffffffu", "1e39", "450", "460"};
    Span span = pick(mutation, is_word);
    if (span.begin == span.end)
        return;
    const Word *word = find_word(mutation->text + span.begin, span.end - span.begin), *other;
    if (isdigit((unsigned char)mutation->text[span.begin])) {
        replace(mutation, span, ANY_OF(numbers));
    } else if (!kind_of(word)) {
        rewrite(mutation, span, "@", mutation->text, pick(mutation, is_word));
    } else if (below(mutation, 3) == 0) {
        replace(mutation, span, any_word(mutation, kind_of(word)));
    } else {
        do
            other = &words[((size_t)(word - words) + word_count - 24 + below(mutation, 48)) % word_count];
        while (kind_of(other) != kind_of(word));
        replace(mutation, span, word_text(other));
    }
}

static void change_operator(Mutation *mutation)
{
    static const char *const operators[] = {"+",  "-",  "*",  "/",  "%",  "<<", ">>", "&",  "|",  "^",   "<",
                                            ">=", "==", "!=", "&&", "||", "^^", "=",  "+=", "*=", ">>=", ","};
    replace(mutation, pick(mutation, is_operator), ANY_OF(operators));
}

static void change_operand(Mutation *mutation)
{
    static const char *const patterns[] = {
        "@",
        "@",
        "@",
        "$.x",
        "$.yx",
        "$[0]",
        "$[@]",
        "$[2]",
        "$[]",
        "$++",
        "-$",
        "($, $)",
        "($ = $)",
        "($ * @)",
        "@($)",
        "int($)",
        "vec4($)",
        "mat2($)",
        "double($)",
        "bool($)",
        "$.length()",
        "$, @",
        "",
        "const $",
        "precise $",
        "@ $",
        "out $",
        "nonuniformEXT($)",
        "(@ == @ ? $ : $)",
        "(true ? $ : @)",
    };
    Span other = pick_operand(mutation);
    rewrite(mutation, pick_operand(mutation), ANY_OF(patterns), mutation->text, other);
}

#define UNROLL "#extension GL_EXT_control_flow_attributes : enable\n[[unroll]] "

static void change_line(Mutation *mutation)
{
    static const char *const patterns[] = {
        "",
        "",
        "@",
        "$\n@",
        "@\n$",
        "$\n$",
        "$ break;",
        "$ continue;",
        "$ return;",
        "$ discard;",
        "{ $ }",
        "if (false) { $ }",
        "for (int i_ = 0; i_ < 3; i_++) { $ @ }",
        UNROLL "for (int i_ = 0; i_ < 3; i_++) { $ @ }",
        UNROLL "for (int i_ = 0; i_++ < 2;) { $ }",
        "do { $ if (true) break; @ } while (true);",
        "switch (1) { case 0: $ default: @ break; }",
        "#define M(a) $\nM(@)",
        "#if 0\n$\n#endif",
        "#include \"tail\"",
    };
    Span other = pick(mutation, is_in_line);
    rewrite(mutation, pick(mutation, is_in_line), ANY_OF(patterns), mutation->text, other);
}

static void add_extension(Mutation *mutation)
{
    char line[160];
    snprintf(line, sizeof line, "\n#extension %s : enable", any_word(mutation, WORD_EXTENSION));
    const char *newline = memchr(mutation->text + HEADER_SIZE, '\n', mutation->size - HEADER_SIZE);
    if (newline)
        replace(mutation, (Span){(size_t)(newline - mutation->text), (size_t)(newline - mutation->text)}, line);
}

/* A keyword or a layout: as often one of those that shaders use most as any other. */
static void make_qualifier(Mutation *mutation, char *text, size_t capacity)
{
    static const char *const common[] = {"const", "in",      "out",      "uniform",   "buffer",    "shared",
                                         "flat",  "smooth",  "centroid", "patch",     "invariant", "precise",
                                         "highp", "mediump", "readonly", "writeonly", "coherent",  "restrict"};
    static const char *const layouts[] = {
        "location = 1",    "location = 7", "component = 1", "binding = 1",    "set = 1",       "offset = 16",
        "align = 16",      "index = 1",    "std140",        "std430",         "row_major",     "push_constant",
        "constant_id = 9", "rgba8",        "r32f",          "xfb_buffer = 0", "xfb_offset = 0"};
    static const char *const values[] = {"", "", "", " = 0", " = 1", " = 4", " = 64"};
    const char *value = ANY_OF(values);
    if (below(mutation, 2))
        snprintf(text, capacity, "%s ",
                 below(mutation, 2) ? ANY_OF(common) : any_word(mutation, WORD_KEYWORD + KEYWORD_QUALIFIER));
    else if (below(mutation, 2))
        snprintf(text, capacity, "layout(%s) ", ANY_OF(layouts));
    else
        snprintf(text, capacity, "layout(%s%s) ", any_word(mutation, WORD_LAYOUT), value);
}

/* Before a type or a qualifier, wherever that stands. */
static void add_qualifier(Mutation *mutation)
{
    char text[LONGEST_PIECE];
    make_qualifier(mutation, text, sizeof text);
    for (int tries = 0; tries < 20; tries++) {
        Span span = pick(mutation, is_word);
        int kind = kind_of(find_word(mutation->text + span.begin, span.end - span.begin)) - WORD_KEYWORD;
        bool is_constructor = span.end < mutation->size && mutation->text[span.end] == '(';
        if (kind == KEYWORD_QUALIFIER || kind == KEYWORD_STRUCT || (kind == KEYWORD_TYPE && !is_constructor)) {
            replace(mutation, (Span){span.begin, span.begin}, text);
            return;
        }
    }
}

/* A new line that declares a variable, a block or a default, or redeclares a built-in variable. */
static void add_declaration(Mutation *mutation)
{
    static const char *const storages[] = {"", "in", "out", "uniform", "buffer"};
    static const char *const types[] = {"float", "int", "uint", "bool", "vec2", "vec4", "mat4"};
    static const char *const sizes[] = {"", "", "", "", "[]", "[2]", "[2][2]"};
    char qualifier[LONGEST_PIECE] = "", text[2 * LONGEST_PIECE];
    if (below(mutation, 2))
        make_qualifier(mutation, qualifier, sizeof qualifier);
    const char *storage = ANY_OF(storages), *size = ANY_OF(sizes);
    const char *type = below(mutation, 2) ? ANY_OF(types) : any_word(mutation, WORD_KEYWORD + KEYWORD_TYPE);
    const char *name = below(mutation, 4) ? "added" : any_word(mutation, WORD_VARIABLE);
    size_t form = below(mutation, 6);
    if (form == 0)
        snprintf(text, sizeof text, "\n%s%s;", qualifier, storage);
    else if (form == 1)
        snprintf(text, sizeof text, "\n%s%s Added { %s %s%s; };", qualifier, storage, type, name, size);
    else
        snprintf(text, sizeof text, "\n%s%s %s %s%s;", qualifier, storage, type, name, size);
    size_t end = pick(mutation, is_in_line).end;
    replace(mutation, (Span){end, end}, text);
}

/* The seeds begin with their '#version'. */
static void change_version(Mutation *mutation)
{
    static const char *const versions[] = {"140", "150", "330", "400",    "410",    "420",     "430",
                                           "440", "450", "460", "310 es", "320 es", "450 core"};
    char line[40];
    snprintf(line, sizeof line, "#version %s", ANY_OF(versions));
    const char *newline = memchr(mutation->text + HEADER_SIZE, '\n', mutation->size - HEADER_SIZE);
    if (newline)
        replace(mutation, (Span){HEADER_SIZE, (size_t)(newline - mutation->text)}, line);
}

static void change_options(Mutation *mutation)
{
    if (below(mutation, 3))
        mutation->text[1] = (char)('0' + below(mutation, 128));
    else
        mutation->text[0] = (char)('a' + below(mutation, STAGE_COUNT - 1));
}

/* Changing single bytes is libFuzzer's part. This stands in for it in the programs that do not link it. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity)
{
    (void)bytes, (void)capacity;
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    static void (*const changes[])(Mutation *) = {
        change_word,    change_word,    change_word,   change_word,     change_operator, change_operand,
        change_operand, change_operand, change_line,   change_line,     add_extension,   change_options,
        add_qualifier,  add_qualifier,  add_qualifier, add_declaration, add_declaration, change_version};
    Mutation state = {(char *)bytes, size, capacity, seed}, *mutation = &state;
    if (size <= HEADER_SIZE || below(mutation, 16) == 0)
        return LLVMFuzzerMutate(bytes, size, capacity);
    ANY_OF(changes)(mutation);
    return mutation->size;
}

/* A line or an operand of the second input goes into the first. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t capacity, unsigned seed)
{
    if (first_size <= HEADER_SIZE || second_size <= HEADER_SIZE || first_size > capacity)
        return 0;
    Mutation donor = {(char *)second, second_size, 0, seed},
             mutation = {memcpy(out, first, first_size), first_size, capacity, ~seed};
    if (below(&donor, 3))
        rewrite(&mutation, pick(&mutation, is_in_line), "$\n@", donor.text, pick(&donor, is_in_line));
    else
        rewrite(&mutation, pick_operand(&mutation), "@", donor.text, pick_operand(&donor));
    return mutation.size;
}
