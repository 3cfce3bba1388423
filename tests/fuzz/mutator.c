/* Mutates whole tokens, expressions and lines, so that most inputs get past the parser and many past sema. */
#include <ctype.h>
#include <stdio.h>

#include "base/availability.h"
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

static int kind_of(const Word *word)
{
    return word->keyword     ? 10 + keyword_rows[word->keyword].kind
           : word->function  ? 1
           : word->variable  ? 2
           : word->layout    ? 3
           : word->extension ? 4
           : word->attribute ? 5
                             : 0;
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
    } else {
        do
            other = &words[below(mutation, 3)
                               ? ((size_t)(word - words) + word_count - 24 + below(mutation, 48)) % word_count
                               : below(mutation, word_count)];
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
    snprintf(line, sizeof line, "\n#extension %s : enable",
             extension_name(1 + (Extension)below(mutation, EXTENSION_COUNT - 1)));
    const char *newline = memchr(mutation->text + HEADER_SIZE, '\n', mutation->size - HEADER_SIZE);
    if (newline)
        replace(mutation, (Span){(size_t)(newline - mutation->text), (size_t)(newline - mutation->text)}, line);
}

static void change_options(Mutation *mutation)
{
    if (below(mutation, 3))
        mutation->text[1] = (char)('0' + below(mutation, 128));
    else
        mutation->text[0] = (char)('a' + below(mutation, STAGE_COUNT - 1));
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    static void (*const changes[])(Mutation *) = {change_word,     change_word,    change_word,    change_word,
                                                  change_operator, change_operand, change_operand, change_operand,
                                                  change_line,     change_line,    add_extension,  change_options};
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
