/* Looks into the text that conditionals have skipped. */
#include "clients/server/guess/guess.h"

const Range *skipped_range_at(const Analysis *analysis, Location location)
{
    FOR_EACH(range, &analysis->context->sources.skipped)
        if (range->begin <= location && location < range->end)
            return range;
    return NULL;
}

static bool leads_to(const Analysis *analysis, const Sheet *sheet, RawToken header, FileTest *test, const void *wanted)
{
    Server *server = analysis->server;
    const char *path =
        guess_include(server, arena_string(&server->arena, header.text, header.length), sheet->source->path);
    WorkspaceFiles files = path ? list_included(server, file_at(server, path)) : (WorkspaceFiles){0};
    FOR_EACH(file, &files)
        if (test(*file, wanted) && !sheet_with_key(analysis, (*file)->key))
            return true;
    return false;
}

void add_skipped_includes(const Analysis *analysis, LocationList *found, FileTest *test, const void *wanted)
{
    FOR_EACH(range, &analysis->context->sources.skipped) {
        const Sheet *sheet = sheet_at(analysis, range->begin);
        Tokenizer tokenizer = start_tokenizer(text_at(sheet, range->begin), range->end - range->begin);
        for (RawToken token; (token = next_raw_token(&tokenizer)).kind;)
            if (token.kind == RAW_HEADER_NAME && leads_to(analysis, sheet, token, test, wanted))
                PUSH(&analysis->server->arena, found, location_of_text(sheet, token.text));
    }
}

static bool declares_globally(const WorkspaceFile *file, const void *name)
{
    return use_of(file, name) & USE_GLOBAL;
}

/* A local counts only in the function that has `use`. */
static void add_skipped_declarations(const Analysis *analysis, const Sheet *sheet, const char *name, Location use,
                                     LocationList *found)
{
    Arena *arena = &analysis->server->arena;
    Tokenizer tokenizer = start_tokenizer(sheet->source->text, sheet->source->length);
    Declarators declarators = {0};
    LocationList locals = {0};
    for (RawToken token; (token = next_raw_token(&tokenizer)).kind;) {
        Declares declares = track_declarators(&declarators, token);
        Location location = location_of_text(sheet, token.text);
        if (declares && is_raw(token, name) && skipped_range_at(analysis, location))
            PUSH(arena, declares == DECLARES_GLOBAL ? found : &locals, location);
        while (location == use && locals.count)
            PUSH(arena, found, locals.items[--locals.count]);
        if (is_raw(token, "}") && !declarators.braces)
            locals.count = 0;
    }
}

LocationList find_skipped_declarations(const Analysis *analysis, const char *name, Location use)
{
    LocationList found = {0};
    bool is_in_unread_file = false;
    use = use ? file_location(&analysis->context->sources, use) : 0;
    FOR_EACH(file, &analysis->files) {
        const Sheet *sheet = use_of(*file, name) & USE_DECLARED ? sheet_with_key(analysis, (*file)->key) : NULL;
        if (sheet)
            add_skipped_declarations(analysis, sheet, name, use, &found);
        is_in_unread_file |= !sheet && declares_globally(*file, name);
    }
    if (is_in_unread_file)
        add_skipped_includes(analysis, &found, declares_globally, name);
    return found;
}
