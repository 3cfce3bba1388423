/* #if and its relatives. A group that is not taken is only searched for the directives that end it. */
#include "base/hash.h"
#include "lexer/directive.h"

static bool read_condition(Preprocessor *preprocessor, const char *directive)
{
    const Token *tokens = read_line(preprocessor);
    begin_isolated(preprocessor, tokens, preprocessor->line.count);
    Token token;
    int64_t value = 0;
    next_token(preprocessor, &token);
    bool valid = evaluate_expression(preprocessor, &token, &value);
    if (valid)
        expect_end_of_line(preprocessor, &token, directive);
    end_isolated(preprocessor);
    return valid && value;
}

/* The conditional that #elif, #else or #endif belongs to, or NULL after an error. */
static Conditional *continue_conditional(Preprocessor *preprocessor, Range directive, const char *name)
{
    if (preprocessor->conditionals.count == current_file(preprocessor)->outer_conditionals) {
        report_error(preprocessor->context, directive, "'#%s' has no '#if'", name);
        return NULL;
    }
    Conditional *conditional = &LAST(&preprocessor->conditionals);
    if (conditional->has_else && strcmp(name, "endif") != 0) {
        report_error(preprocessor->context, directive, "'#%s' comes after '#else'", name);
        report_note(preprocessor->context, conditional->range, "the conditional begins here");
    }
    return conditional;
}

/* Each of these three reads its line and returns whether the text after it is compiled. */
static bool enter_elif(Preprocessor *preprocessor, Range directive)
{
    Conditional *conditional = continue_conditional(preprocessor, directive, "elif");
    if (!conditional || conditional->taken) {
        skip_line(preprocessor);
        return !conditional;
    }
    conditional->taken = read_condition(preprocessor, "elif");
    return conditional->taken;
}

static bool enter_else(Preprocessor *preprocessor, Range directive)
{
    Conditional *conditional = continue_conditional(preprocessor, directive, "else");
    expect_end_of_line(preprocessor, read_line(preprocessor), "else");
    if (!conditional)
        return true;
    bool was_taken = conditional->taken;
    conditional->taken = conditional->has_else = true;
    return !was_taken;
}

static bool enter_endif(Preprocessor *preprocessor, Range directive)
{
    if (continue_conditional(preprocessor, directive, "endif"))
        preprocessor->conditionals.count--;
    expect_end_of_line(preprocessor, read_line(preprocessor), "endif");
    return true;
}

typedef bool GroupEntry(Preprocessor *preprocessor, Range directive);

static GroupEntry *entry_named(const Token *name)
{
    return is_spelled(name, "endif")  ? enter_endif
           : is_spelled(name, "else") ? enter_else
           : is_spelled(name, "elif") ? enter_elif
                                      : NULL;
}

/* Reads up to the name of the #elif, #else or #endif that ends this group. Returns the offset at which its line
 * begins, or 0 at the end of the file. */
static uint32_t search_end_of_group(Preprocessor *preprocessor, Token *hash, Token *name)
{
    Scanner *scanner = &current_file(preprocessor)->scanner;
    bool takes_paste = !preprocessor->context->options.pedantic; /* glslc reads '##else' here as '#else' */
    for (uint32_t depth = 0; !scanner->end;) {
        uint32_t line = scanner_offset(scanner);
        scan_skipped_token(scanner, hash);
        if (hash->kind != TOKEN_HASH && !(hash->kind == TOKEN_PASTE && takes_paste)) {
            if (hash->kind != TOKEN_NEWLINE && hash->kind != TOKEN_END)
                scan_to_likely_directive(scanner, hash);
            continue;
        }
        scan_token(scanner, name);
        GroupEntry *enter = entry_named(name);
        if (enter && !depth)
            return line;
        if (enter == enter_endif)
            depth--;
        else if (is_spelled(name, "if") || is_spelled(name, "ifdef") || is_spelled(name, "ifndef"))
            depth++;
        finish_line(preprocessor, name);
    }
    return 0;
}

/* Where a group ends does not depend on any macro, so the scan cache can tell the next compilation. An entry is two
 * slots: the address of the file's text, and the offsets of the group's start and end. A newer entry replaces an older.
 */
static bool find_end_of_group(Preprocessor *preprocessor, Token *hash, Token *name)
{
    const Options *options = &preprocessor->context->options;
    OpenFile *file = current_file(preprocessor);
    Scanner *scanner = &file->scanner;
    if (!options->scan_cache.slots || options->pedantic || strcmp(file->source->path, PREAMBLE_PATH) == 0)
        return search_end_of_group(preprocessor, hash, name);
    uint64_t text = (uintptr_t)file->source->text, start = scanner_offset(scanner);
    uint64_t *entry = &options->scan_cache.slots[hash_combine((uint32_t)start, text) % options->scan_cache.count & ~1u];
    if (entry[0] == text && entry[1] >> 32 == start && (uint32_t)entry[1] < scanner->length)
        skip_to_offset(scanner, (uint32_t)entry[1]);
    uint32_t end = search_end_of_group(preprocessor, hash, name);
    if (end) {
        entry[0] = text;
        entry[1] = start << 32 | end;
    }
    return end;
}

/* Skips groups up to the directive after which text is compiled again. Returns where that begins, or the end of the
 * file. */
static Location find_end_of_groups(Preprocessor *preprocessor)
{
    for (Token hash, name; find_end_of_group(preprocessor, &hash, &name);)
        if (entry_named(&name)(preprocessor, (Range){hash.location, token_range(&name).end}))
            return hash.location;
    return current_file(preprocessor)->scanner.end;
}

static void skip_groups(Preprocessor *preprocessor)
{
    Context *context = preprocessor->context;
    Location begin = current_file(preprocessor)->resume, end = find_end_of_groups(preprocessor);
    if (context->options.warnings.enabled || context->index)
        PUSH(context->arena, &context->sources.skipped, (Range){begin, end});
}

static void open_conditional(Preprocessor *preprocessor, Range directive, bool taken)
{
    PUSH(preprocessor->context->arena, &preprocessor->conditionals, (Conditional){directive, taken, false});
    if (!taken)
        skip_groups(preprocessor);
}

static bool read_is_defined(Preprocessor *preprocessor, Range directive, const char *name)
{
    const Token *token = read_line(preprocessor);
    if (token->kind != TOKEN_IDENTIFIER) {
        report_error(preprocessor->context, directive, "'#%s' needs the name of a macro", name);
        return false;
    }
    expect_end_of_line(preprocessor, token + 1, name);
    return find_macro(preprocessor, token);
}

void handle_if(Preprocessor *preprocessor, Range directive)
{
    open_conditional(preprocessor, directive, read_condition(preprocessor, "if"));
}

void handle_ifdef(Preprocessor *preprocessor, Range directive)
{
    open_conditional(preprocessor, directive, read_is_defined(preprocessor, directive, "ifdef"));
}

void handle_ifndef(Preprocessor *preprocessor, Range directive)
{
    open_conditional(preprocessor, directive, !read_is_defined(preprocessor, directive, "ifndef"));
}

void handle_elif(Preprocessor *preprocessor, Range directive)
{
    if (!enter_elif(preprocessor, directive))
        skip_groups(preprocessor);
}

void handle_else(Preprocessor *preprocessor, Range directive)
{
    if (!enter_else(preprocessor, directive))
        skip_groups(preprocessor);
}

void handle_endif(Preprocessor *preprocessor, Range directive)
{
    enter_endif(preprocessor, directive);
}
