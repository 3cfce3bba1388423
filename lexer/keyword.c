#include "lexer/keyword.h"

#include "lexer/foreign_words.h"

const KeywordRow *classify_word(const Context *context, const Name *name, Location location)
{
    const KeywordRow *reserved = NULL;
    for (uint16_t index = name->word->keyword; index; index = keyword_rows[index].next) {
        const KeywordRow *row = &keyword_rows[index];
        if (row->availability && !is_in_language(context, row->availability, location))
            continue;
        if (row->kind != KEYWORD_RESERVED)
            return row;
        reserved = row;
    }
    return reserved;
}

bool report_unavailable_keyword(Context *context, const Name *name, Range range)
{
    for (uint16_t index = name->word->keyword; index; index = keyword_rows[index].next) {
        const KeywordRow *row = &keyword_rows[index];
        if (row->kind != KEYWORD_RESERVED && !is_in_language(context, row->availability, range.begin))
            return !require_available(context, row->availability, range, "'%s'", name->text);
    }
    if (!classify_word(context, name, range.begin))
        return false;
    report_error(context, range, "'%s' is a reserved word", name->text);
    if (advice_for(name))
        report_label(context, "%s", advice_for(name));
    return true;
}
