#include "sema/qualifiers/layout.h"

#include <ctype.h>

#include "base/spelling.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/rules.h"
#include "sema/program/overlay.h"

/* GLSL 4.60, 4.4: layout names are not case sensitive. */
static const Word *find_layout_word(Context *context, AstWord written)
{
    const Name *name = written.name;
    if (name->word->layout)
        return name->word;
    Suggestion suggestion = start_suggestion(name->text);
    for (const Word *word = words; word < words + word_count; word++) {
        const char *text = word_text(word);
        uint32_t same = 0;
        while (word->layout && text[same] &&
               tolower((unsigned char)text[same]) == tolower((unsigned char)name->text[same]))
            same++;
        if (same == name->length && !text[same])
            return word;
        if (word->layout)
            offer_suggestion(&suggestion, text);
    }
    report_error(context, written.range, "unknown layout qualifier '%s'", name->text);
    report_suggestion(context, suggestion.best);
    return NULL;
}

static bool suits(const LayoutRow *row, Qualifier storage, Site site)
{
    if (row->group == LAYOUT_format && is_overlay_storage(storage))
        return site & SITE_MEMBER;
    return row->sites & site && (row->storages ? (row->storages & storage_bit(storage)) != 0 : !storage);
}

static const LayoutRow *nearest_row(const Sema *sema, const Word *word, Qualifier storage, Site site, Range range)
{
    for (uint16_t index = word->layout; index; index = layout_rows[index].next)
        if (suits(&layout_rows[index], storage, site) && has_feature(sema, layout_rows[index].availability, range))
            return &layout_rows[index];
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

/* glslc ignores only a name that it knows here. It knows most in the stages that can use them, and a few in all. */
static bool is_known_here(const Sema *sema, const Word *word, Range range)
{
    LayoutName name = layout_rows[word->layout].name;
    bool is_in_all_stages =
        name == LAYOUT_location || name == LAYOUT_input_attachment_index || name == LAYOUT_quad_derivatives;
    for (uint16_t index = word->layout; index; index = layout_rows[index].next)
        if ((is_in_all_stages ? is_in_language : is_available)(sema->context, layout_rows[index].availability,
                                                               range.begin))
            return true;
    return false;
}

/* Whether glslc silently ignores this setting in a place where it has no effect. */
static bool is_tolerated(const LayoutRow *row, Qualifier storage, Site site)
{
    for (const ToleranceRow *known = tolerance_rows; known->sites; known++)
        if (known->group == row->group && known->sites & site &&
            (!known->storages || known->storages & storage_bit(storage)))
            return true;
    if (row->group == LAYOUT_set && (!storage || (site == SITE_DEFAULT && !suits(row, storage, SITE_BLOCK))))
        return true;
    return site & SITE_INERT && row->sites != SITE_DEFAULT;
}

/* Allowed, but with no effect on SPIR-V: a subroutine's index, or a memory layout such as std140 on
 * a built-in block. */
static bool is_allowed_without_effect(const LayoutRow *row, Qualifier storage, Site site)
{
    bool is_of_memory = row->group == LAYOUT_packing || row->group == LAYOUT_matrix_order || row->group == LAYOUT_align;
    return row->sites == SITE_INERT ||
           (site & SITE_INERT && is_of_memory && (storage == QUALIFIER_in || storage == QUALIFIER_out));
}

static void report_misplaced_layout(Sema *sema, const LayoutRow *row, Range range)
{
    static const char *const site_names[] = {
        "declarations with no variable", "variables", "blocks", "block members", "parameters", "functions"};
    Text storages = {0}, sites = {0};
    for (StorageSet set = row->storages; set; set &= set - 1)
        text_format(sema->arena, &storages, "%s'%s' ", storages.count ? "or " : "",
                    qualifier_name(FIRST_STORAGE + first_qualifier(set)));
    for (uint32_t i = 0; i < COUNT_OF(site_names); i++)
        if (row->sites >> i & 1)
            text_format(sema->arena, &sites, "%s%s", sites.count ? " and " : "", site_names[i]);
    report_error(sema->context, range, "the layout qualifier '%s' is not allowed here%s", definition_text + row->text,
                 row->sites == SITE_DEFAULT ? ": it is about the whole shader" : "");
    report_label(sema->context, "it is for %s%s%s", storages.count ? storages.items : "", sites.items,
                 storages.count ? "" : " without a storage qualifier");
}

void prepend_setting(Arena *arena, const LayoutSetting **list, const LayoutSetting *setting)
{
    LayoutSetting *copy = arena_copy(arena, setting, sizeof *setting);
    copy->next = *list;
    *list = copy;
}

static bool evaluate_setting(Sema *sema, const AstSetting *syntax, const LayoutRow *row, int64_t *value)
{
    const AstExpression *expression = syntax->value;
    const char *name = syntax->word.name->text;
    if (!evaluate_integer(sema, expression, name, row->least, row->most, value))
        return false;
    if (expression->kind != AST_NUMBER)
        require_available(sema->context, FEATURE_layout_expressions, expression->range,
                          "a value of '%s' that is not a literal number", name);
    return true;
}

static void add_setting(Sema *sema, Qualifiers *qualifiers, const AstSetting *syntax, const LayoutRow *row,
                        Qualifier storage)
{
    int64_t value = 0;
    const Expression *computed =
        row->traits & TRAIT_computed ? qualifier_rules(row->rules)->read_value(sema, syntax, row) : NULL;
    if (row->traits & TRAIT_computed ? !computed : syntax->value && !evaluate_setting(sema, syntax, row, &value))
        return;
    if (row->group != LAYOUT_packing && row->group != LAYOUT_matrix_order &&
        find_layout(qualifiers->layout, row->group))
        require_available(sema->context, FEATURE_repeated_layouts, syntax->word.range, "'%s' after another of its kind",
                          syntax->word.name->text);
    prepend_setting(sema->arena, &qualifiers->layout,
                    &(LayoutSetting){NULL, row, (uint32_t)value, syntax->word.range, storage, computed});
    use_declares(sema, row->declares);
}

void analyze_setting(Sema *sema, Qualifiers *qualifiers, const AstSetting *syntax, Qualifier storage, Site site)
{
    const char *name = syntax->word.name->text;
    Range range = syntax->word.range;
    const Word *word = find_layout_word(sema->context, syntax->word);
    if (!word)
        return;
    if (word != syntax->word.name->word && is_es(sema->context))
        report_pedantic(sema->context, range, "in GLSL ES the case of a layout qualifier matters: write '%s'",
                        word_text(word));
    const LayoutRow *row = nearest_row(sema, word, storage, site, range);
    /* GL_ARB_bindless_texture: an image may be declared anywhere, so its format qualifier may be too. */
    bool is_misplaced =
        !suits(row, storage, site) && !(row->group == LAYOUT_format && has_feature(sema, FEATURE_bindless, range));
    bool has_no_effect =
        is_misplaced || (is_allowed_without_effect(row, storage, site) && !sema->context->options.without_spirv);
    if (has_no_effect && !sema->context->options.pedantic && is_tolerated(row, storage, site) &&
        is_known_here(sema, word, range))
        return;
    if (!require_available(sema->context, row->availability, range, "the layout qualifier '%s'", name))
        return;
    if (is_misplaced)
        report_misplaced_layout(sema, row, range);
    else if (row->takes_value != (syntax->value != NULL))
        report_error(sema->context, range, row->takes_value ? "'%s' needs a value: add '= N'" : "'%s' takes no value",
                     name);
    else
        add_setting(sema, qualifiers, syntax, row, storage);
}

/* Other declarations may share the list, so what precedes a removed setting is copied. */
void remove_settings(Arena *arena, const LayoutSetting **list, LayoutName group)
{
    for (const LayoutSetting *removed; (removed = find_layout(*list, group)); *list = removed->next)
        while (*list != removed) {
            LayoutSetting *copy = arena_copy(arena, *list, sizeof *copy);
            *list = copy;
            list = &copy->next;
        }
}

void refuse_layout(Sema *sema, Qualifiers *qualifiers, LayoutName group, const char *what)
{
    const LayoutSetting *setting = find_layout(qualifiers->layout, group);
    if (!setting)
        return;
    report_error(sema->context, setting->range, "the layout qualifier '%s' is not allowed on %s", setting_name(setting),
                 what);
    remove_settings(sema->arena, &qualifiers->layout, group);
    qualifiers->has_faulty_layout = true;
}

void check_power_of_two(Context *context, Qualifiers *qualifiers, LayoutName name)
{
    const LayoutSetting *setting = find_layout(qualifiers->layout, name);
    if (setting && setting->value & (setting->value - 1)) {
        report_error(context, setting->range, "'%s' must be a power of two, but is %u", setting_name(setting),
                     setting->value);
        remove_settings(context->arena, &qualifiers->layout, name);
    }
}

const LayoutSetting *inherit_layout(Arena *arena, const LayoutSetting *own, const LayoutSetting *inherited)
{
    if (!inherited)
        return own;
    const LayoutSetting *first = NULL, **link = &first;
    for (; own; own = own->next) {
        LayoutSetting *copy = arena_copy(arena, own, sizeof *own);
        *link = copy;
        link = &copy->next;
    }
    *link = inherited;
    return first;
}
