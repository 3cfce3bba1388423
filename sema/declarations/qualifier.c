/* Reads a list of qualifiers, checking each against its row. What a declaration may carry is for its own file to say.
 */
#include <ctype.h>

#include "base/spelling.h"
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"

QualifierSet qualifiers_of_group(QualifierGroup group)
{
    QualifierSet set = 0;
    for (Qualifier qualifier = 1; qualifier < QUALIFIER_COUNT; qualifier++)
        if (qualifier_rows[qualifier].group == group)
            set |= (QualifierSet)1 << qualifier;
    return set;
}

/* A qualifier already in the set that cannot go with this one (GLSL 4.60, 4.12), or QUALIFIER_NONE. */
static Qualifier find_rival(QualifierSet set, Qualifier qualifier)
{
    QualifierGroup group = qualifier_rows[qualifier].group;
    for (; set; set &= set - 1) {
        Qualifier other = first_qualifier(set);
        if (qualifier_rows[other].group == group &&
            (group <= GROUP_AUXILIARY || (other == qualifier && group != GROUP_MEMORY)))
            return other;
    }
    return QUALIFIER_NONE;
}

static void add_word(Sema *sema, Qualifiers *qualifiers, AstWord word)
{
    Qualifier qualifier = word.keyword->payload, rival = find_rival(qualifiers->words, qualifier);
    if (!require_available(sema->context, word.keyword->availability, word.range, "'%s'", word.name->text))
        return;
    if (rival == qualifier) {
        report_error(sema->context, word.range, "'%s' is written twice", word.name->text);
    } else if (rival) {
        report_error(sema->context, word.range, "'%s' cannot be combined with '%s'", word.name->text,
                     qualifier_name(rival));
    } else {
        qualifiers->words |= (QualifierSet)1 << qualifier;
        use_declares(sema, qualifier_rows[qualifier].declares);
        if (qualifier_rows[qualifier].group == GROUP_STORAGE)
            qualifiers->storage = qualifier;
        else if (qualifier_rows[qualifier].group == GROUP_PRECISION)
            qualifiers->precision = qualifier == QUALIFIER_lowp      ? PRECISION_LOW
                                    : qualifier == QUALIFIER_mediump ? PRECISION_MEDIUM
                                                                     : PRECISION_HIGH;
    }
}

/* GLSL 4.60, 4.4: layout names are not case sensitive. */
static const Word *find_layout_word(const Name *name, Suggestion *suggestion)
{
    if (name->word->layout)
        return name->word;
    for (const Word *word = words; word < words + word_count; word++) {
        const char *text = word_text(word);
        uint32_t same = 0;
        while (word->layout && text[same] &&
               tolower((unsigned char)text[same]) == tolower((unsigned char)name->text[same]))
            same++;
        if (same == name->length && !text[same])
            return word;
        if (word->layout)
            offer_suggestion(suggestion, text);
    }
    return NULL;
}

static bool suits(const LayoutRow *row, Qualifier storage, Site site)
{
    return row->sites & site && (!row->storages || row->storages >> storage & 1);
}

static const LayoutRow *nearest_row(const Sema *sema, const Word *word, Qualifier storage, Site site, Range range)
{
    const LayoutRow *nearest = NULL;
    uint32_t least = UINT32_MAX;
    for (uint16_t index = word->layout; index; index = layout_rows[index].next) {
        const LayoutRow *row = &layout_rows[index];
        uint32_t distance = distance_from_available(sema->context, row->availability, range.begin) +
                            (suits(row, storage, site) ? 0 : 4);
        if (distance < least) {
            least = distance;
            nearest = row;
        }
    }
    return nearest;
}

static void report_misplaced_layout(Sema *sema, const LayoutRow *row, Range range)
{
    static const char *const site_names[] = {"declarations with no variable", "variables", "blocks", "block members"};
    Text storages = {0}, sites = {0};
    for (QualifierSet set = row->storages; set; set &= set - 1)
        text_format(sema->arena, &storages, "%s'%s' ", storages.count ? "or " : "",
                    qualifier_name(first_qualifier(set)));
    for (uint32_t i = 0; i < COUNT_OF(site_names); i++)
        if (row->sites >> i & 1)
            text_format(sema->arena, &sites, "%s%s", sites.count ? " and " : "", site_names[i]);
    report_error(sema->context, range, "the layout qualifier '%s' is not allowed here", definition_text + row->text);
    report_label(sema->context, "it is for %s%s", storages.count ? storages.items : "", sites.items);
}

static void push_setting(Sema *sema, Qualifiers *qualifiers, LayoutSetting setting)
{
    setting.next = qualifiers->layout;
    qualifiers->layout = arena_copy(sema->arena, &setting, sizeof setting);
}

static void add_setting(Sema *sema, Qualifiers *qualifiers, const AstSetting *syntax, Qualifier storage, Site site)
{
    const char *name = syntax->word.name->text;
    Range range = syntax->word.range;
    Suggestion suggestion = start_suggestion(name);
    const Word *word = find_layout_word(syntax->word.name, &suggestion);
    if (!word) {
        report_error(sema->context, range, "unknown layout qualifier '%s'", name);
        if (suggestion.best)
            report_label(sema->context, "did you mean '%s'?", suggestion.best);
        return;
    }
    const LayoutRow *row = nearest_row(sema, word, storage, site, range);
    int64_t value = 0;
    if (!require_available(sema->context, row->availability, range, "the layout qualifier '%s'", name))
        return;
    if (!suits(row, storage, site))
        report_misplaced_layout(sema, row, range);
    else if (row->takes_value != (syntax->value != NULL))
        report_error(sema->context, range, row->takes_value ? "'%s' needs a value" : "'%s' takes no value", name);
    else if (!syntax->value || evaluate_integer(sema, syntax->value, name, row->least, row->most, &value)) {
        push_setting(sema, qualifiers, (LayoutSetting){NULL, row, (uint32_t)value, range, storage});
        use_declares(sema, row->declares);
    }
}

void add_layout(Sema *sema, Qualifiers *qualifiers, const char *name, uint32_t value, Range range)
{
    push_setting(
        sema, qualifiers,
        (LayoutSetting){NULL, &layout_rows[find_word(name, strlen(name))->layout], value, range, qualifiers->storage});
}

Qualifiers analyze_qualifiers(Sema *sema, const AstQualifier *syntax, Site site, Qualifier outer_storage)
{
    Qualifiers qualifiers = {.syntax = syntax};
    for (const AstQualifier *qualifier = syntax; qualifier; qualifier = qualifier->next)
        if (!qualifier->settings)
            add_word(sema, &qualifiers, qualifier->word);
    /* What a layout name means may depend on the storage, which may be written after it. */
    for (const AstQualifier *qualifier = syntax; qualifier; qualifier = qualifier->next)
        for (const AstSetting *setting = qualifier->settings; setting; setting = setting->next)
            add_setting(sema, &qualifiers, setting, outer_storage ? outer_storage : qualifiers.storage, site);
    return qualifiers;
}

void restrict_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet allowed, const char *what)
{
    for (const AstQualifier *syntax = qualifiers->syntax; syntax && qualifiers->words & ~allowed;
         syntax = syntax->next) {
        QualifierSet bit = (QualifierSet)1 << syntax->word.keyword->payload;
        if (syntax->settings || !(bit & qualifiers->words & ~allowed))
            continue;
        report_error(sema->context, syntax->word.range, "'%s' is not allowed on %s", syntax->word.name->text, what);
        qualifiers->words &= ~bit;
        if (qualifiers->storage == syntax->word.keyword->payload)
            qualifiers->storage = QUALIFIER_NONE;
    }
}
